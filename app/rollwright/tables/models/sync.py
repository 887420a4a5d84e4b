"""All that a screen needs in one answer, and what has changed since an earlier one."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from rollwright.engine.events import Event, HiddenEvent, Seq
from rollwright.engine.members import Member
from rollwright.engine.resources import Cursor, Id
from rollwright.messages import msg
from rollwright.shapes import STORABLE, Shape, field_error
from rollwright.tables.models.game_resources import GameResources
from rollwright.tables.models.invitations import Invitation
from rollwright.tables.models.story import Chapter
from rollwright.tables.models.tables import Table

MAX_WAIT_SECONDS = 50


class SyncPlace(Shape):
    """What the caller has already, as its last answer named it."""

    since: Seq | None = None
    """The `as_of_seq` of the last answer. Without it, the answer is whole."""
    epoch: Annotated[str, Field(max_length=200), STORABLE] | None = None
    """The `epoch` of the last answer. Without it, a table that was ever restored is sent whole."""
    cursor: Cursor | None = None
    """The `next` of the last answer, if that was not null."""

    @model_validator(mode="after")
    def _cursor_needs_since(self) -> Self:
        if self.cursor is not None and self.since is None:
            raise field_error(msg("Send the last answer's `as_of_seq` as `since` too."), "cursor")
        return self


class SyncQuery(SyncPlace):
    wait: int = Field(default=0, ge=0, le=MAX_WAIT_SECONDS)
    """The most seconds to wait while there is nothing new."""


class StreamQuery(SyncPlace):
    after: Seq = 0
    """Start after this `seq`. The header `Last-Event-ID` overrides it."""
    ticket: Id | None = None
    """A stream ticket, in place of the `Authorization` header."""
    sync: bool = False
    """Send the answers of `GET /sync` in place of events. It starts from `since`, `epoch` and `cursor`."""

    @model_validator(mode="after")
    def _one_kind_of_start(self) -> Self:
        if self.sync and self.after:
            raise field_error(msg("With `sync=true`, send `since` and `epoch` instead."), "after")
        if not self.sync and (self.since is not None or self.epoch is not None):
            name = "epoch" if self.since is None else "since"
            raise field_error(msg("This needs `sync=true`. A stream of events starts from `after`."), name)
        return self


class SyncResources(GameResources):
    """Resources by their kind, oldest first. Every kind is here, and a later release may have more."""

    member: list[Member]
    """The members."""
    chapter: list[Chapter]
    """The chapters."""
    invitation: list[Invitation]
    """The invitations, which only a GM sees."""


class Sync(Shape):
    """A table as the caller may see it: all of it, or what differs from the caller's last answer."""

    as_of_seq: int
    """The last event that this answer reflects. Send it back as `since`."""
    epoch: str
    """Send it back as `epoch`. It changes when the table is restored, as its `seq`s are then used again."""
    whole: bool
    """If true, empty the cache before applying this answer."""
    next: str | None
    """Null, unless more resources follow. Then ask again at once, and send this as `cursor`."""
    table: Table
    """The table."""
    me: Member
    """The caller's own member."""
    resources: SyncResources
    """What the caller may see or, unless `whole`, what is new or different for it. Keep each by its id."""
    gone: list[str]
    """The ids that the caller could see at `since`, and cannot now. Drop them from `allowed` too."""
    allowed: dict[str, list[str]]
    """By the id of the table or of a resource: the ids of the operations that the caller may send for it.

    Unless `whole`, an id that is left out keeps its list.
    """
    events: list[Event | HiddenEvent]
    """The events after `since`, oldest first; or, if `whole`, the latest 50."""
