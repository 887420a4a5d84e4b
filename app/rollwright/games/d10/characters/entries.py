"""Adding one effect, weapon or ability to a sheet, or removing one, without sending its whole list."""

from typing import Any, Self

from pydantic import model_validator

from rollwright.engine.commands import Outcome
from rollwright.engine.table import TableView
from rollwright.games.d10.characters.api import CHARACTER, UPDATED, D10CharacterEdit, saved, with_sheet_edited
from rollwright.games.d10.characters.shapes import D10Character, StoredCharacter
from rollwright.games.d10.errors import D10Error
from rollwright.games.d10.rules.sheets import D10Ability, D10Effect, D10Weapon
from rollwright.games.d10.settings import is_priced
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal, bad_field
from rollwright.shapes import Input, Name, field_error
from rollwright.text.matching import match_key

Entry = D10Effect | D10Weapon | D10Ability

_LIST_BY_FIELD = {"effect": "effects", "weapon": "weapons", "ability": "abilities"}


class _OneEntry(Input):
    @model_validator(mode="after")
    def _names_one_list(self) -> Self:
        if sum(getattr(self, name) is not None for name in _LIST_BY_FIELD) != 1:
            raise field_error(msg("Send exactly one of `effect`, `weapon` and `ability`."))
        return self

    @property
    def field(self) -> str:
        return next(name for name in _LIST_BY_FIELD if getattr(self, name) is not None)


class D10OneEntry(_OneEntry):
    """Exactly one of `effect`, `weapon` and `ability`."""

    effect: D10Effect | None = None
    """An effect."""
    weapon: D10Weapon | None = None
    """A weapon."""
    ability: D10Ability | None = None
    """An ability."""


class D10Addition(D10OneEntry):
    """What to add to a sheet: exactly one of `effect`, `weapon` and `ability`."""

    overwrite: bool = False
    """Whether it takes the place of one with the same name, such as to renew an effect's rounds."""


class D10Removal(_OneEntry):
    """What to remove from a sheet: exactly one name. Case, width and Chinese script do not matter."""

    effect: Name | None = None
    """An effect's name."""
    weapon: Name | None = None
    """A weapon's name."""
    ability: Name | None = None
    """An ability's name."""


def _with_editable_lists(table: TableView, character_id: str) -> StoredCharacter:
    character = table.get_for_update(StoredCharacter, character_id)
    if character.has_been_played and is_priced(table):
        table.require_gm(msg("change effects, weapons or abilities while bookkeeping is priced"))
    return character


_EDITABLE = CHARACTER.after(_with_editable_lists, Error.invalid_build)


@_EDITABLE.command("POST /additions", UPDATED, [D10Error.already_on_sheet], answers_with=D10Character)
def add_to_d10_sheet(
    table: TableView, before: StoredCharacter, body: D10Addition
) -> Outcome[D10CharacterEdit]:
    """Add one effect, weapon or ability to a d10 character.

    Unlike a `PATCH` of the list, it keeps what others have added meanwhile. Its limits, event and answer
    are those of a `PATCH`. Under `priced` bookkeeping it is for a GM, once the character is approved.
    """
    entries, new = _entries(before, body), getattr(body, body.field)
    if not (namesakes := _indexes_named(entries, new.name)):
        entries.append(new)
    elif body.overwrite:
        entries[_the_one_meant(entries, namesakes, body)] = new
    else:
        detail = msg("The sheet has one of this name already: use another name, or send `overwrite`.")
        raise Refusal(D10Error.already_on_sheet, detail, (body.field, "name"))
    return _with_entries(table, before, body, entries)


@_EDITABLE.command("POST /removals", UPDATED, answers_with=D10Character)
def remove_from_d10_sheet(
    table: TableView, before: StoredCharacter, body: D10Removal
) -> Outcome[D10CharacterEdit]:
    """Remove one effect, weapon or ability from a d10 character, by its name.

    The rest of the list stays, and nothing is refunded. Its event and answer are those of a `PATCH`.
    Under `priced` bookkeeping it is for a GM, once the character is approved.
    """
    entries = _entries(before, body)
    if not (namesakes := _indexes_named(entries, getattr(body, body.field))):
        detail = msg("The sheet has none of this name: it may have ended or been removed.")
        raise Refusal(Error.not_found, detail, (body.field,))
    del entries[_the_one_meant(entries, namesakes, body)]
    return _with_entries(table, before, body, entries)


def _entries(character: StoredCharacter, body: _OneEntry) -> list[Entry]:
    return list(getattr(character.sheet, _LIST_BY_FIELD[body.field]))


def _indexes_named(entries: list[Entry], name: str) -> list[int]:
    key = match_key(name)
    return [index for index, each in enumerate(entries) if match_key(each.name) == key]


def _the_one_meant(entries: list[Entry], namesakes: list[int], body: _OneEntry) -> int:
    """A `PATCH` can give several entries one name. If they are alike, any of them will do."""
    if any(entries[index] != entries[namesakes[0]] for index in namesakes):
        detail = msg("The sheet has several of this name, which differ: send the whole list in a `PATCH`.")
        raise bad_field(detail, body.field)
    return namesakes[-1]


def _with_entries(
    table: TableView, before: StoredCharacter, body: _OneEntry, entries: list[Entry]
) -> Outcome[D10CharacterEdit]:
    changes: dict[str, Any] = {_LIST_BY_FIELD[body.field]: [each.model_dump() for each in entries]}
    try:
        character = with_sheet_edited(table, before, changes)
    except Refusal as refusal:
        refusal.facts.pop("errors", None)  # they point into a `sheet`, which this request does not have
        refusal.place = (body.field,)
        raise
    return saved(table, D10CharacterEdit, character)
