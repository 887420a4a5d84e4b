"""Copying a d10 character from one table to another: an export there, and an import here."""

from typing import Annotated, Any

from pydantic import AfterValidator, Field

from rollwright.engine.characters import PortableFields
from rollwright.engine.commands import Outcome
from rollwright.engine.table import TableView
from rollwright.games.d10.characters.api import CHARACTER, CHARACTERS, CREATED, D10CharacterChange, saved
from rollwright.games.d10.characters.shapes import SAVED_ROLLS, StoredCharacter, saved_rolls
from rollwright.games.d10.rules.attacks import D10Guard
from rollwright.games.d10.rules.sheet_patches import require_in_range
from rollwright.games.d10.rules.sheets import D10Sheet
from rollwright.games.d10.rules.vitals import Vitals
from rollwright.games.d10.settings import is_priced
from rollwright.metadata import small_json
from rollwright.refusal import Error
from rollwright.shapes import IfAny

_Minutes = Annotated[int, Field(ge=0, le=1_000_000)]
_SavedRolls = Annotated[
    dict[str, str], AfterValidator(lambda rolls: small_json({SAVED_ROLLS: rolls})[SAVED_ROLLS])
]


class D10PortableCharacter(Vitals, PortableFields):
    """A whole character, with nothing that belongs to its table."""

    guard: D10Guard = Field(default_factory=D10Guard)
    """What it spends on each attack on it, as far as it has any."""
    awake_minutes: _Minutes = 0
    """How much longer it stays awake though it is down."""
    rested_minutes: _Minutes = 0
    """Rest that has not yet healed a wound."""
    saved_rolls: IfAny[_SavedRolls] = Field(default_factory=dict)
    """The rolls that it has saved in chat, by their names."""


@CHARACTER.query("GET /export", [Error.forbidden])
def export_d10_character(table: TableView, character_id: str) -> D10PortableCharacter:
    """Export a d10 character, to copy it to another table.

    It is for the owner or a GM. The answer is the body of `imports`, and holds no id.
    """
    character = StoredCharacter.to_export(table, character_id)
    whole: dict[str, Any] = dict(character)
    whole |= {"sheet": _without_ids(character.sheet), SAVED_ROLLS: saved_rolls(character)}
    return D10PortableCharacter(**{name: whole[name] for name in D10PortableCharacter.model_fields})


@CHARACTERS.command("POST /imports", CREATED, creates=True)
def import_d10_character(table: TableView, body: D10PortableCharacter) -> Outcome[D10CharacterChange]:
    """Import a d10 character from another table.

    It arrives whole, with its purse. Under `priced` bookkeeping a player's is a draft, which its owner cannot
    improve and a GM must approve.
    """
    require_in_range(body.sheet.meters, before={})
    fields = body.fields_at(table, StoredCharacter)
    fields["sheet"] = _without_ids(body.sheet)
    if rolls := fields.pop(SAVED_ROLLS):
        fields["metadata"] = {SAVED_ROLLS: rolls}
    character = StoredCharacter(**fields, approved=table.is_gm or not is_priced(table))
    return saved(table, D10CharacterChange, character.with_stats(character.stats().fitted()))


def _without_ids(sheet: D10Sheet) -> D10Sheet:
    """The bearer's own turns count an effect whose cause stays behind."""
    return sheet.replace(effects=[each.replace(counted_by=None) for each in sheet.effects])
