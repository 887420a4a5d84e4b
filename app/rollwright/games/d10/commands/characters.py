"""Making, reading, editing and copying d10 characters, and who may change what."""

from typing import Any

from rollwright.engine.commands import Outcome, command
from rollwright.engine.copies import copy_identities
from rollwright.engine.public_names import with_usual_visibility
from rollwright.engine.resources import OwnedQuery
from rollwright.engine.table import TableView
from rollwright.engine.violations import require_no
from rollwright.games.d10 import character_events as events
from rollwright.games.d10.commands.saving import changed, in_play, is_priced
from rollwright.games.d10.errors import D10Error
from rollwright.games.d10.models.character_events import (
    D10CharacterChange,
    D10CharacterCopied,
    D10CharacterEdit,
    D10Copies,
)
from rollwright.games.d10.models.characters import (
    D10Character,
    D10CharacterList,
    D10CharacterPatch,
    NewD10Character,
    StoredCharacter,
)
from rollwright.games.d10.models.settings import D10Settings
from rollwright.games.d10.rules.new_characters import judge_new
from rollwright.games.d10.rules.sheet_patches import merged_sheet, patched_stats
from rollwright.games.d10.rules.sheets import D10Cost, D10Sheet
from rollwright.games.d10.rules.values import Stats
from rollwright.games.d10.rules.wounds import D10Wounds
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.validation import patched


@command()
def create_d10_character(table: TableView, body: NewD10Character) -> Outcome[D10CharacterChange]:
    """Make a d10 character.

    Under `priced` bookkeeping a player's must be a valid new character, and is a draft until a GM
    approves it. Any other is approved at once.
    """
    table.require_gm_to_change({"npc": False, "purse": D10Cost()}, dict(body))
    fields: dict[str, Any] = dict(body) | {"sheet": Stats(body.sheet).fitted().sheet}
    fields.update(owner=table.owner_named(body.owner), approved=table.is_gm or not is_priced(table))
    character = StoredCharacter(**fields, id=table.new_id(StoredCharacter), version=1)
    _require_valid_if_draft(table, character)
    return changed(table, events.CREATED, character)


def list_d10_characters(table: TableView, query: OwnedQuery) -> D10CharacterList:
    """List the d10 characters.

    A character's status is `draft`, or else its state: `up`, `unconscious`, `dying` or `dead`.
    """
    return D10CharacterList(**table.page(StoredCharacter, query))


def get_d10_character(table: TableView, character_id: str) -> D10Character:
    """Read a d10 character."""
    return table.get(StoredCharacter, character_id).shown_to(table.viewer)


@command()
def update_d10_character(
    table: TableView, character_id: str, body: D10CharacterPatch
) -> Outcome[D10CharacterEdit]:
    """Edit a d10 character.

    The body merges as in RFC 7396: null restores a default, and a list replaces the whole list.
    """
    before, changes = table.get_for_update(StoredCharacter, character_id), body.changes()
    changes = with_usual_visibility(changes, before.public_name)
    if "owner" in changes:
        changes["owner"] = table.owner_named(body.owner)
    character = patched(before, {name: value for name, value in changes.items() if name != "sheet"})
    table.require_gm_to_change({"npc": before.npc, "purse": before.purse}, dict(character))
    if "sheet" in changes:
        if before.approved:
            stats = patched_stats(Stats(before.sheet), changes["sheet"])
        else:  # a draft has lived through nothing, so a raised maximum of willpower is full
            stats = Stats(merged_sheet(before.sheet, changes["sheet"])).fitted()
        if before.approved and not table.is_gm and is_priced(table):
            _require_only_spending_and_harm(table, before.sheet, stats.sheet)
        character = character.with_stats(stats)
        _require_valid_if_draft(table, character)
    return changed(table, events.UPDATED, character)


@command()
def delete_d10_character(table: TableView, character_id: str) -> Outcome[D10CharacterChange]:
    """Delete a d10 character."""
    character = table.get_for_update(StoredCharacter, character_id)
    if character.combat:
        raise Refusal(D10Error.in_combat, msg("This character is in a combat: have a GM take it out first."))
    return Outcome(
        events.DELETED, D10CharacterChange(character=character.shown_to(table.viewer)), remove=[character]
    )


@command(minimum_role="gm")
def approve_d10_character(table: TableView, character_id: str) -> Outcome[D10CharacterChange]:
    """Approve a draft of a d10 character."""
    before = table.get_for_update(StoredCharacter, character_id)
    if before.approved:
        raise Refusal(Error.already_approved, msg("This character is approved already."))
    return changed(table, events.APPROVED, before.replace(approved=True))


@command(minimum_role="gm")
def copy_d10_character(table: TableView, character_id: str, body: D10Copies) -> Outcome[D10CharacterCopied]:
    """Make copies of a d10 character.

    They are unhurt, and their names are numbered on from 2.
    """
    original = in_play(table, character_id)
    kept = original.model_dump(
        include={"description", "npc", "owner", "visibility", "metadata", "guard", "purse"}
    )
    sheet = original.sheet.replace(wounds=D10Wounds(), willpower_spent=0)
    names = original.model_dump(include={"name", "public_name"})
    copies = [
        StoredCharacter(**kept, **identity, approved=True, sheet=sheet)
        for identity in copy_identities(table, StoredCharacter, names, original.copies_made, body.count)
    ]
    counted = original.replace(copies_made=original.copies_made + body.count)
    data = D10CharacterCopied(character=counted.shown_to(table.viewer), copies=[each.id for each in copies])
    return Outcome(events.COPIED, data, [counted, *copies])


def _require_valid_if_draft(table: TableView, character: StoredCharacter) -> None:
    if not character.approved and is_priced(table):
        require_no(judge_new(character.sheet, table.settings(D10Settings).creation).violations, ("sheet",))


def _require_only_spending_and_harm(table: TableView, before: D10Sheet, after: D10Sheet) -> None:
    old, new = before.wounds, after.wounds
    is_spent = {
        "willpower_spent": after.willpower_spent >= before.willpower_spent,
        "wounds": new.total >= old.total
        and new.total - new.bashing >= old.total - old.bashing
        and new.aggravated >= old.aggravated,
        "meters": after.meters.keys() == before.meters.keys()
        and all(
            meter.max == before.meters[name].max and meter.current <= before.meters[name].current
            for name, meter in after.meters.items()
        ),
    }
    for name, value in after:
        if not is_spent.get(name, value == getattr(before, name)):
            what = msg("change `{name}` this way while bookkeeping is priced", name=name)
            table.require_gm(what, "sheet", name)
