"""What the characters of all games share: an owner, a public name, approval, copies and their events."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

from pydantic import Field

from rollwright.engine.commands import Outcome, changed
from rollwright.engine.edit_texts import changes
from rollwright.engine.event_texts import D, Detail, SeenEvent
from rollwright.engine.event_types import EventType, ResourceEvents, UndoCheck
from rollwright.engine.events import TableDice
from rollwright.engine.resources import Id, Owned, Tagged, TagsPatch, Visibility
from rollwright.engine.routes import ResourceRoutes, Routes
from rollwright.engine.table import TableView
from rollwright.messages import msg
from rollwright.refusal import Error, Place, Refusal
from rollwright.shapes import Description, IfAny, Input, Name
from rollwright.text.words import Words, translatable

_LONGEST_NAME = 200


class Described(Input):
    name: Name
    """The character's name."""
    description: Description | None = None
    """Who it is."""
    public_name: Name | None = None
    """What those who may not see it call it. With none, it stays unnamed."""


class AnyCharacter(Owned, Described):
    noun = msg("character")

    npc: bool = False
    approved: bool
    copies_made: int = 0
    """How many copies have been made of it."""
    imported: IfAny[bool] = False
    """Whether it came from another table."""

    @classmethod
    def in_play(cls, table: TableView, character_id: str) -> Self:
        """The first step of most commands: the character is the caller's to change, and is approved."""
        character = table.get_for_update(cls, character_id)
        character.require_approved()
        return character

    @classmethod
    def awaiting_approval(cls, table: TableView, character_id: str) -> Self:
        character = table.get_for_update(cls, character_id)
        if character.approved:
            raise Refusal(Error.already_approved, msg("This character is approved already."))
        return character

    @classmethod
    def to_export(cls, table: TableView, character_id: str) -> Self:
        character = table.get(cls, character_id)
        table.require_owner(character)
        return character

    def require_approved(self, place: Place | None = None) -> None:
        if not self.approved:
            detail = msg("This character is a draft: a GM must approve it first.")
            raise Refusal(Error.not_approved, detail, place)

    @property
    def name_in_public(self) -> str | None:
        return self.name if self.visibility == "public" else self.public_name


def character_routes(
    prefix: str, tag: str, kind: type[AnyCharacter]
) -> tuple[Routes, ResourceRoutes, ResourceRoutes, ResourceRoutes]:
    """For a game's characters, for any one of them, for a draft, and for one that is in play."""
    routes = Routes(prefix, tag, kind)
    one = routes.by_id("character_id")
    drafts = one.after(kind.awaiting_approval, Error.already_approved)
    return routes, one, drafts, one.after(kind.in_play, Error.not_approved)


class NewCharacterFields(Tagged, Described):
    owner: Id | None = None
    """GM only: the member who plays it. By default, the caller."""


def usual_visibility(sent: dict[str, Any]) -> Visibility:
    """A public name is there to keep the real one from the players, so it makes a new character private."""
    return "private" if sent.get("public_name") else "public"


class PortableFields(Described):
    """What goes to another table. `external_id` and `metadata` are the first table's, and stay there."""

    visibility: Visibility = Field(default_factory=usual_visibility)
    """`private` shows it to its owner and the GMs alone. It is the default with a `public_name`."""
    npc: bool = False
    """Only a GM imports an NPC."""

    def fields_at(self, table: TableView, kind: type[AnyCharacter]) -> dict[str, Any]:
        """The fields of the character that it becomes, which is the caller's."""
        if self.npc:
            table.require_gm(msg("bring an NPC"), "npc")
        own = {"id": table.new_id(kind), "version": 1, "owner": table.owner_named(None), "imported": True}
        return dict(self) | own


class CharacterPatchFields(TagsPatch):
    name: Name | None = None
    """The character's name."""
    description: Description | None = None
    """Who it is."""
    public_name: Name | None = None
    """What those who may not see it call it. Its first one makes it private, unless `visibility` is sent."""
    npc: bool | None = None
    """GM only."""

    def changes_to(self, table: TableView, character: AnyCharacter) -> dict[str, Any]:
        changes = table.with_owner_checked(self.changes())
        gets_first_public_name = self.public_name and not character.public_name
        return {"visibility": "private"} | changes if gets_first_public_name else changes


class CopiesFields(Input):
    count: int = Field(default=1, ge=1, le=50)
    """How many."""


def numbered_name(name: str | None, number: int) -> str | None:
    """The first of its name has no number."""
    return f"{name[: _LONGEST_NAME - len(f' {number}')]} {number}" if name and number > 1 else name


def copied(
    table: TableView, data: type[D], original: AnyCharacter, model: AnyCharacter, count: int
) -> Outcome[D]:
    """Each copy is like `model`, but has its own id, and names that are numbered on from 2."""
    ids, copies = table.new_ids(type(original), count), []
    for number, copy_id in enumerate(ids, original.copies_made + 2):
        name, public_name = (numbered_name(each, number) for each in (model.name, model.public_name))
        own = {"id": copy_id, "version": 1, "external_id": None, "copies_made": 0}
        copies.append(model.replace(**own, name=name, public_name=public_name))
    outcome = changed(data, original.replace(copies_made=original.copies_made + count), copies=ids)
    return replace(outcome, save=[*outcome.save, *copies])


def require_gm_for_faces(table: TableView, choice: TableDice, characters: Iterable[AnyCharacter]) -> None:
    """How many faces a roll needs would tell a player of another member's sheet."""
    if choice.faces is not None and any(each.owner != table.viewer.member_id for each in characters):
        what = msg("send `faces` for a roll with another member's character")
        table.require_gm(what, "faces", in_chat=msg("Only a GM may enter physical dice for this roll."))


@dataclass(frozen=True)
class CharacterEvents(ResourceEvents):
    """Also makes the events that every game's characters have."""

    def created(self, data: type[D], *details: Detail[D]) -> EventType[D]:
        """A player may always undo it, since an owner may delete a character."""
        message = translatable("The character {name} is made")
        return self("created", data, message, _origin, *details, undo=lambda *_: True)

    def updated(self, data: type[D], undo: UndoCheck) -> EventType[D]:
        return self("updated", data, translatable("The character {name} is changed"), changes, undo=undo)

    def deleted(self, data: type[D], player_could_make: Callable[[TableView, Any], bool]) -> EventType[D]:
        message = translatable("The character {name} is deleted")
        return self("deleted", data, message, undo=lambda table, _, gone: player_could_make(table, gone))

    def approved(self, data: type[D]) -> EventType[D]:
        return self("approved", data, translatable("The character {name} is approved"))

    def copied(self, data: type[D]) -> EventType[D]:
        return self("copied", data, translatable("The character {name} is copied"), _number_of_copies)


def _origin(words: Words, event: SeenEvent[Any]) -> Iterator[str]:
    if event.data.character and event.data.character.imported:
        yield words.say("from another table")


def _number_of_copies(words: Words, event: SeenEvent[Any]) -> Iterator[str]:
    if event.data.copies:
        yield words.count("{n} copy", "{n} copies", len(event.data.copies))
