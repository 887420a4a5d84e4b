"""Tables, their settings and their members."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any, ClassVar, Self

from pydantic import Field

from rollwright.engine.edit_texts import changes, field_words
from rollwright.engine.edits import Edit
from rollwright.engine.event_texts import SeenEvent
from rollwright.engine.event_types import EventType, ResourceEvents
from rollwright.engine.events import Event, HiddenEvent
from rollwright.engine.game_shapes import GameSettings, GameSettingsPatch
from rollwright.engine.members import Member
from rollwright.engine.resources import Page, Resource, TablePage, Tagged, TagsPatch
from rollwright.engine.table import HouseRules
from rollwright.engine.viewers import Role
from rollwright.messages import msg
from rollwright.metadata import Metadata
from rollwright.shapes import Input, MayBeAbsent, Name, Patch, Shape
from rollwright.tables.models.chat_state import ChatState
from rollwright.tables.models.events import ExportedEvent
from rollwright.text.words import Words, translatable

# In the `metadata` of a table whose first GM stands for a bot, so that an export tells it.
MADE_BY_CHAT = "made_by_chat"


class _CommonSettings(Input):
    manual_dice: bool = False
    """Whether players may send the faces of physical dice."""


class TableSettings(GameSettings, _CommonSettings):
    """A table's house rules, which every member can read."""

    def require_valid(self) -> None:
        for name, part in self:
            if isinstance(part, HouseRules):
                part.require_valid(("settings", name))


class _CommonSettingsPatch(Patch):
    manual_dice: bool | None = None
    """Whether players may send the faces of physical dice."""


class TableSettingsPatch(GameSettingsPatch, _CommonSettingsPatch):
    """Changes to a table's house rules."""


class NewTable(Tagged):
    """A table to make."""

    name: Name
    """The table's name."""
    settings: TableSettings = TableSettings()
    """Its house rules."""
    gm_name: Name = "GM"
    """The name of its first GM."""


class TablePatch(Patch):
    """Changes to a table."""

    name: Name | None = None
    """The table's name."""
    settings: TableSettingsPatch | None = None
    """Changes to its house rules."""
    metadata: Metadata | None = None
    """Merged into the present metadata; a null removes its key."""


class TableState(Resource):
    """The part of a table that has a version."""

    kind = "table"
    noun = msg("table")

    name: Name
    """The table's name."""
    settings: TableSettings = TableSettings()
    """Its house rules."""
    created_at: datetime = Field(strict=False)
    """When it was made."""

    def invariants(self) -> dict[str, bool]:
        return {"created_at": self.created_at.tzinfo is not None}


class Table(TableState):
    """One group's game."""

    seq: int
    """Its last event."""
    commitment: str
    """The hex SHA-256 of the secret that its next roll will use."""


class NewMember(Tagged):
    """A member to add."""

    name: Name
    """The member's name."""
    role: Role
    """A GM may do everything, a player plays what it owns, and a spectator only reads."""


class MemberPatch(TagsPatch):
    """Changes to a member."""

    name: Name | None = None
    """The member's name."""
    role: Role | None = None
    """The member's role."""


class OwnName(Patch):
    """A member's changes to itself."""

    name: Name | None = None
    """The member's name."""
    metadata: Metadata | None = None
    """Merged into the present metadata; a null removes its key. Every member can read it."""


class WithSecret(Shape):
    """An answer with a secret that is shown this once."""

    resource_field: ClassVar[str]
    secret_field: ClassVar[str]

    def without_secret(self) -> Self:
        """What a replay may store."""
        return self.replace(**{self.secret_field: None})


class MemberWithToken(WithSecret):
    """A member, and the token that is shown this once."""

    resource_field, secret_field = "member", "token"

    member: Member
    """The member."""
    token: str | None
    """The member's bearer token; null in a replay."""


class TableWithToken(MemberWithToken):
    """A new table and its first GM."""

    table: Table
    """The table."""


class TableList(Page[Table]):
    """An API key's tables."""


class MemberList(TablePage[Member]):
    """A table's members."""


class Export(Shape):
    """A whole table, as the caller may see it."""

    format: int
    """The version of this document's layout: 1. Release 0.2.0 also wrote the same layout as 2."""
    data_format: int = 1
    """The version of the JSON in its resources and events. A later release upgrades them on import."""
    table: Table
    """The table. Its `seq` is the last event here."""
    chat: MayBeAbsent[ChatState] = None
    """For a GM: the channel's switches, the active characters, and who was removed."""
    members: list[Member]
    """Its present members."""
    resources: list[dict[str, Any]]
    """Its characters, chapters and so on, each with its `kind`. A GM gets them as they are stored."""
    events: list[ExportedEvent | Event | HiddenEvent]
    """Its whole log. A GM gets each as an `ExportedEvent`."""


class MemberChange(Shape):
    """A member after a change."""

    member: Member
    """The member as it now stands, or as it was when it was removed."""


class TableChange(Shape):
    """A table after a change."""

    table: Table
    """The table as it now stands."""


class TableCreated(TableChange):
    """A new table."""

    member: Member
    """Its first GM."""


class TableImported(TableChange):
    """A table that was made from an export. Its `commitment` begins a new chain of secrets."""

    previous_id: str
    """The id of the table that was exported."""
    previous_commitment: str
    """Where that table's chain ended."""


class TableRestored(Shape):
    """A table whose database was restored, moved or upgraded. The proof uses up a secret, with no dice."""


class MemberEdit(Edit, MemberChange):
    pass


class TableEdit(Edit, TableChange):
    pass


def _role(words: Words, event: SeenEvent[MemberChange]) -> Iterator[str]:
    yield words.say(field_words()[f"role={event.data.member.role}"])


_OF_A_TABLE = ResourceEvents(TableState, "table", ("table", "member", "previous_id", "previous_commitment"))
TABLE_CREATED = _OF_A_TABLE("created", TableCreated, translatable("The table {name} is open"))
TABLE_UPDATED = _OF_A_TABLE("updated", TableEdit, translatable("The table {name} is changed"), changes)
TABLE_IMPORTED = _OF_A_TABLE(
    "imported", TableImported, translatable("The table {name} is imported, and a new chain of secrets begins")
)
TABLE_RESTORED = EventType(
    "table.restored",
    TableRestored,
    lambda words, _: words.say("The table has a new secret: its data was restored, moved or upgraded"),
)

_OF_A_MEMBER = ResourceEvents(Member, "member", ("member",))
MEMBER_ADDED = _OF_A_MEMBER("added", MemberChange, translatable("{name} joins the table"), _role)
MEMBER_UPDATED = _OF_A_MEMBER("updated", MemberEdit, translatable("The member {name} is changed"), changes)
MEMBER_REMOVED = _OF_A_MEMBER("removed", MemberChange, translatable("{name} leaves the table"))
TOKEN_REPLACED = _OF_A_MEMBER("token_replaced", MemberChange, translatable("{name} has a new token"))
