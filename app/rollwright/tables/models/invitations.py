"""Invitations, with which people join a table by themselves."""

from datetime import datetime
from typing import Annotated

from pydantic import Field

from rollwright.engine.event_types import EventType
from rollwright.engine.resources import Resource, TablePage, Tagged
from rollwright.engine.viewers import Role
from rollwright.messages import msg
from rollwright.shapes import STORABLE, Input, Name, Shape, open_set
from rollwright.tables.models.tables import WithSecret
from rollwright.text.words import translatable

MAX_USES = 1000
MAX_SECONDS = 366 * 24 * 3600


class NewInvitation(Tagged):
    """An invitation to make."""

    role: Role
    """The role of whoever accepts it."""
    uses: int = Field(default=1, ge=1, le=MAX_USES)
    """How many people may accept it."""
    expires_in: int | None = Field(default=None, ge=1, le=MAX_SECONDS)
    """The seconds until it ends. Left out, it lasts until it is used up or deleted."""


class Invitation(Resource):
    """A way to join the table. Only the GMs see it."""

    kind = "invitation"
    noun = msg("invitation")

    role: Annotated[str, open_set("gm", "player", "spectator")]
    """The role of whoever accepts it."""
    uses: int
    """How many people it was made for."""
    uses_left: int
    """How many may still accept it."""
    expires_at: datetime | None = Field(default=None, strict=False)
    """When it ends; null for never."""

    def audience(self) -> tuple[str, str | None]:
        return "blind", None

    def admits_at(self, moment: datetime) -> bool:
        return self.uses_left > 0 and (self.expires_at is None or moment < self.expires_at)


class InvitationList(TablePage[Invitation]):
    """A table's invitations."""


class InvitationWithCode(WithSecret):
    """An invitation, and the code that is shown this once."""

    resource_field, secret_field = "invitation", "code"

    invitation: Invitation
    """The invitation."""
    code: str | None
    """What to give to those invited; null in a replay."""


class Acceptance(Input):
    """Someone who takes up an invitation."""

    code: Annotated[str, Field(max_length=200), STORABLE]
    """The invitation's code. Spaces around it are ignored."""
    name: Name
    """The new member's name."""
    retry_secret: Annotated[str, Field(min_length=32, max_length=200), STORABLE] | None = None
    """A random text, as secret as a token. Sent again with the code, it gives the same member and token."""


class InvitationChange(Shape):
    """An invitation that was made or deleted."""

    invitation: Invitation
    """The invitation."""


def _event(name: str, message: str) -> EventType[InvitationChange]:
    return EventType(
        f"invitation.{name}", InvitationChange, lambda words, _: words.say(message), "invitation"
    )


INVITATION_CREATED = _event("created", translatable("An invitation is made"))
INVITATION_DELETED = _event("deleted", translatable("An invitation is deleted"))
