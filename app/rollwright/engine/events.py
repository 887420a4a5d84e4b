"""Events, their proofs, and how a request at a table chooses its dice."""

from datetime import datetime
from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import Field, model_validator

from rollwright.dice.choice import Faces, Seed
from rollwright.engine.resources import RollVisibility
from rollwright.messages import msg
from rollwright.metadata import Metadata
from rollwright.shapes import Input, MayBeAbsent, Shape, Text, field_error, open_set

Seq = Annotated[int, Field(ge=0, le=2**53)]


class TableDice(Input):
    """The table's committed dice, unless the request has faces."""

    client_seed: Seed = ""
    """Any text, mixed into the dice. A fresh one keeps even the operator from knowing the roll."""
    faces: Faces | None = None
    """The faces of physical dice, in the rules' order. A player needs the setting `manual_dice`."""
    metadata: Metadata = {}
    """Any JSON object of up to 4 KiB. It comes back on the event, for whoever sees that."""

    @model_validator(mode="before")
    @classmethod
    def _no_seed(cls, sent: Any) -> Any:
        if type(sent) is not dict or "seed" not in sent:
            return sent
        if sent["seed"] is not None:
            raise field_error(
                msg("A `seed` would choose the dice, so a table takes none: send `client_seed`."), "seed"
            )
        return {name: value for name, value in sent.items() if name != "seed"}


class SingleRoll(TableDice):
    visibility: RollVisibility = "public"
    """`private`: the roller and the GMs see it. `blind`: only the GMs do."""


class Commitments(Shape):
    """The links of a roll in the table's chain of secrets."""

    commitment: str
    """The hex SHA-256 of the secret that this roll used, shown before the roll."""
    next_commitment: str
    """The commitment to the secret of the next roll."""


class Proof(Commitments):
    """All that is needed to draw a roll's dice again."""

    secret: str
    """The secret that this roll used up, in hex."""
    client_seed: str
    """The caller's own seed."""


class Touched(Shape):
    """A resource that an event changed or relied on."""

    kind: Annotated[str, open_set("table", "member", "chapter", "invitation")]  # and the games' kinds
    """What it is."""
    id: str
    """Its id."""
    version: int
    """Its version after the event."""


Data = TypeVar("Data")


class EventOf(Shape, Generic[Data]):
    seq: int
    """Its place in the table's log: 1, 2, 3 and so on, with no gaps."""
    type: str
    """What happened, such as `d10.check`. New types may appear."""
    at: datetime
    """When it happened."""
    member_id: str | None
    """Who did it; null for the server's operator, and for a recorded line of someone who is no member."""
    member_name: str | None = None
    """That member's name at the time."""
    visibility: Annotated[str, open_set("public", "private", "blind")]
    """Who it was for."""
    revealed: bool
    """Whether a GM has since shown it to everyone."""
    resources: list[Touched]
    """The resources that it touched, of those that the caller may see."""
    names: dict[str, str] = {}
    """Their names at the time, by id. One that the caller may not see is here only by its `public_name`."""
    rules_version: int
    """The version of the rules that scored it."""
    data: Data
    """The details, which depend on `type`."""
    metadata: dict[str, Any] = {}
    """What the caller sent with a roll or a note."""
    request_id: MayBeAbsent[str] = None
    """For its sender and the GMs: the `X-Request-Id` of the request that made it."""
    proof: Proof | None
    """Null if no committed dice were drawn."""
    text: Text = None
    """With `?locale=`: the event in words, ready to post."""


class Event(EventOf[dict[str, Any]]):
    """One change of a table."""


class HiddenEvent(Shape):
    """All that is shown of an event that the caller may not see."""

    seq: int
    """Its place in the table's log."""
    type: Literal["hidden"] = "hidden"
    """Always `hidden`."""
    at: datetime
    """When it happened."""
    proof: Commitments | None
    """Null if no committed dice were drawn."""
    text: Text = None
    """With `?locale=`: the event in words, ready to post."""


AnyEvent = Event | HiddenEvent
