"""Reading the log, and the events about other events."""

from contextlib import suppress
from datetime import UTC, datetime
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field

from rollwright.engine.events import AnyEvent, Event, HiddenEvent, Proof, Seq, Touched
from rollwright.engine.resources import Id
from rollwright.engine.routes import answered_as
from rollwright.messages import msg
from rollwright.shapes import Shape, field_error, open_set


def _moment(sent: Any) -> datetime:
    """pydantic would take `2027` for a count of seconds."""
    with suppress(ValueError):
        moment = sent if isinstance(sent, datetime) else datetime.fromisoformat(str(sent).upper())
        if moment.tzinfo and 1970 <= moment.year < 9000:
            return moment.astimezone(UTC)
    raise field_error(
        msg("Send a time with its zone, such as `2027-01-31T19:00:00Z`. In a URL, `+` is `%2B`.")
    )


Moment = Annotated[datetime, BeforeValidator(_moment)]


@answered_as("UndoEvent")
class AboutEvent(Shape):
    """The event that was acted on."""

    seq: int
    """Its `seq`."""
    type: str
    """Its type."""


@answered_as("RevealEvent")
class Disclosure(AboutEvent):
    """A revealed event. The fields of its `data` stand here too, as everyone now sees them."""

    model_config = {"extra": "allow"}

    member_id: str | None
    """Who made the revealed event."""
    member_name: str | None = None
    """That member's name at the time."""
    names: dict[str, str] = {}
    """The names in the revealed event, as everyone may see them."""
    metadata: dict[str, Any] = {}
    """What the caller sent with the revealed event."""
    undone: bool
    """Whether it had been undone by then."""
    rules_version: int
    """The version of the rules that scored the revealed event."""
    proof: Proof | None
    """The revealed event's proof."""

    @classmethod
    def read(cls, stored: Any) -> Self:
        """It keeps the fields that it does not declare."""
        return cls.model_validate(stored)


class ExportedTouch(Touched):
    """A resource that an event touched, with who could see it then."""

    visibility: Annotated[str, open_set("public", "private", "blind")]
    """Who could see it."""
    owner: str | None
    """The member who owned it, if any did."""
    public_name: str | None = None
    """What the others knew it as."""


class ExportedEvent(Event):
    """An event in a GM's export, with all that an import needs to show each member the same."""

    resources: list[ExportedTouch]  # type: ignore[assignment]
    """The resources that it touched."""
    owner: str | None
    """Who sees it besides the GMs, if it is private."""
    undone: bool
    """Whether it has been undone."""


class EventQuery(Shape):
    after: Seq | None = None
    """Only events after this `seq`. The page starts there, and `next` is the next `after`."""
    before: Seq | None = None
    """Only events before this `seq`. Alone, it pages backwards: `next` is then the next `before`."""
    limit: int = Field(default=100, ge=1, le=1000)
    """The most events to return. A page of very large events holds fewer."""
    type: Id | None = None
    """Only events of this type, as the caller sees it. `d10.*` matches every type that starts with `d10.`."""
    resource: Id | None = None
    """Only events that touched the resource with this id."""
    member: Id | None = None
    """Only events by the member with this id, or `me`. It matches no hidden event."""
    since: Moment | None = None
    """Only events at this time or later."""
    until: Moment | None = None
    """Only events before this time."""
    chapter: Id | None = None
    """Only events in the chapter with this id."""

    @property
    def searches(self) -> bool:
        """Whether it has a filter that no index serves."""
        return bool(self.member or self.since or self.until or (self.type or "").endswith("*"))

    @property
    def backwards(self) -> bool:
        return self.before is not None and self.after is None


class EventPage(Shape):
    """Part of the log, oldest first."""

    items: list[Event | HiddenEvent]
    """The events."""
    next: int | None
    """Where the next page starts; null at the end."""
    as_of_seq: int
    """The table's last event."""


class Ticket(Shape):
    """A pass for the stream alone."""

    ticket: str
    """Send it as `?ticket=`. It lasts as long as the token that asked for it."""


class UndoWithTarget(Event):
    """An undo on its way out. It carries what it undid, as the same viewer sees that, for its text alone."""

    target: AnyEvent = Field(exclude=True)
