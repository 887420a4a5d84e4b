"""A member's tokens, one for each device, and the pairing codes that give it another."""

from datetime import datetime

from rollwright.engine.event_types import ResourceEvents
from rollwright.engine.members import Member
from rollwright.engine.resources import Page
from rollwright.shapes import Name, Shape
from rollwright.tables.models.tables import MemberChange, WithSecret
from rollwright.text.words import translatable


class PairingCode(WithSecret):
    """A code that signs another device in as the same member. It is shown this once."""

    resource_field = secret_field = "code"  # it belongs to no resource

    code: str | None
    """Ten letters and digits, to type on the other device; null in a replay."""
    expires_at: datetime
    """When it ends, unless it is used before then."""


class TokenInfo(Shape):
    """What is known of one of a member's tokens. The token itself is not stored."""

    id: str
    """An opaque id."""
    device: str | None
    """The label that was sent with its code, if any."""
    created_at: datetime | None
    """When it was made; null if release 0.1.0 or 0.2.0 made it."""
    gm_ids: list[str]
    """The GMs whose pairing codes led to it. It ends when one of them loses that role."""
    current: bool
    """Whether this request was sent with it."""


class TokenList(Page[TokenInfo]):
    """A member's tokens."""


class TokenChange(MemberChange):
    """One token of a member, which was added or ended."""

    token_id: str
    """Its `id` in the member's list of tokens."""
    device: Name | None
    """Its label, if any."""
    gm_ids: list[str]
    """The GMs whose pairing codes led to it."""


_OF_A_MEMBER = ResourceEvents(Member, "member", tuple(TokenChange.model_fields))
TOKEN_ADDED = _OF_A_MEMBER("token_added", TokenChange, translatable("{name} signs in on another device"))
TOKEN_ENDED = _OF_A_MEMBER("token_ended", TokenChange, translatable("{name} is signed out on one device"))
