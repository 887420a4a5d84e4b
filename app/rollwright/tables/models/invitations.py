"""Invitations, with which people join a table by themselves."""

from datetime import datetime
from typing import Annotated, Self

from pydantic import Field, model_validator

from rollwright.engine.event_types import EventType
from rollwright.engine.resources import Id, Resource, TablePage, Tagged
from rollwright.engine.viewers import Role
from rollwright.messages import msg
from rollwright.shapes import STORABLE, Input, Name, Shape, field_error, open_set
from rollwright.tables.models.tables import WithSecret
from rollwright.text.words import translatable

CODE_PREFIX = "rwi_"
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
    """Someone who takes up an invitation, or signs another device in with a pairing code."""

    code: Annotated[str, Field(max_length=200), STORABLE]
    """An invitation's code, or a pairing code as it was typed. Spaces around it are ignored."""
    name: Name | None = None
    """The new member's name. An invitation needs it, and a pairing code ignores it."""
    another_person: bool = False
    """Join even if a member has this name. The new member's name then gets a number, as in `Mei (2)`."""
    external_id: Id | None = None
    """The caller's own id for the new member. A table that an API key owns refuses it."""
    device: Name | None = None
    """A label for the new token, such as `Mei's phone`. Only the member and the GMs see it."""
    retry_secret: Annotated[str, Field(min_length=32, max_length=200), STORABLE] | None = None
    """A random text, as secret as a token. Sent again with the code, it gives the same member and token."""

    @property
    def is_invitation(self) -> bool:
        return self.code.lstrip().startswith(CODE_PREFIX)

    @model_validator(mode="after")
    def _newcomer_has_a_name(self) -> Self:
        if self.is_invitation and self.name is None:
            raise field_error(msg("This field is required: send a value."), "name")
        return self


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
