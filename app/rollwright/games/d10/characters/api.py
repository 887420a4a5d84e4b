"""Making, reading, editing and copying d10 characters, and who may change what."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from pydantic import computed_field

from rollwright.engine.characters import CharacterEvents, CopiesFields, character_routes, copied
from rollwright.engine.commands import Outcome, changed, removed
from rollwright.engine.edits import Edit
from rollwright.engine.event_texts import D, SeenEvent
from rollwright.engine.resources import OwnedQuery, Resource
from rollwright.engine.routes import TABLE, Errors, answered_as
from rollwright.engine.table import TableView
from rollwright.engine.violations import require_no
from rollwright.games.d10.characters.holds import with_holds_lost
from rollwright.games.d10.characters.shapes import (
    D10Character,
    D10CharacterList,
    D10CharacterPatch,
    NewD10Character,
    StoredCharacter,
)
from rollwright.games.d10.combats.shapes import StoredCombat
from rollwright.games.d10.errors import D10Error
from rollwright.games.d10.rules.new_characters import judge_new
from rollwright.games.d10.rules.sheet_patches import merged_sheet, patched_stats, require_in_range
from rollwright.games.d10.rules.sheets import D10Cost, D10Sheet
from rollwright.games.d10.rules.values import Stats
from rollwright.games.d10.rules.vitals import require_alive
from rollwright.games.d10.rules.wounds import D10Wounds
from rollwright.games.d10.settings import D10Settings, is_priced
from rollwright.games.d10.sheets.prices import cost_text
from rollwright.messages import Message, msg
from rollwright.refusal import Error
from rollwright.shapes import Shape
from rollwright.text.words import Words, translatable
from rollwright.validation import patched

CHARACTERS, CHARACTER, DRAFT, IN_PLAY = character_routes(
    f"{TABLE}/d10/characters", "d10 characters", StoredCharacter
)
CHARACTER_EVENTS = CharacterEvents(
    StoredCharacter, "character", ("character", "character_id", "request"), translatable("someone unknown")
)
UNABLE_TO_ACT: Errors = [D10Error.character_dead, D10Error.character_down, D10Error.forbidden_by_state]


def _alive(table: TableView, character_id: str) -> StoredCharacter:
    character = StoredCharacter.in_play(table, character_id)
    require_alive(Stats(character.sheet))
    return character


ALIVE = IN_PLAY.after(_alive, D10Error.character_dead)


class D10Copies(CopiesFields):
    """Copies to make of a character."""


@answered_as("D10CharacterEvent")
class D10CharacterChange(Shape):
    """A character after a change."""

    character: D10Character
    """The character as it now stands."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def character_id(self) -> str:
        """Its id, which a revealed event shows even if the character stays private."""
        return self.character.id


class D10CharacterEdit(Edit, D10CharacterChange):
    pass


@answered_as("D10CopiesEvent")
class D10CharacterCopied(D10CharacterChange):
    """The character that was copied."""

    copies: list[str]
    """The ids of the copies, in the order of their numbers."""


def _draft(words: Words, event: SeenEvent[D10CharacterChange]) -> Iterator[str]:
    if event.data.character and not event.data.character.approved:
        yield words.say("a draft, for a GM to approve")


def _purse_brought(words: Words, event: SeenEvent[D10CharacterChange]) -> Iterator[str]:
    if (character := event.data.character) and character.imported and character.purse != D10Cost():
        yield words.say("the purse has {purse}", purse=cost_text(words, character.purse))


def player_could_edit(table: TableView, now: StoredCharacter, restored: StoredCharacter) -> bool:
    if restored.has_been_played and is_priced(table) and (field := _field_to_buy(now.sheet, restored.sheet)):
        table.require_gm(_priced_change(field), "sheet", field)
    return True


def _player_could_make(table: TableView, character: StoredCharacter) -> bool:
    needs_approval = character.approved and is_priced(table)
    return not (needs_approval or character.npc) and (character.imported or character.purse == D10Cost())


CREATED = CHARACTER_EVENTS.created(D10CharacterChange, _purse_brought, _draft)
UPDATED = CHARACTER_EVENTS.updated(D10CharacterEdit, player_could_edit)
DELETED = CHARACTER_EVENTS.deleted(D10CharacterChange, _player_could_make)
APPROVED = CHARACTER_EVENTS.approved(D10CharacterChange)
COPIED = CHARACTER_EVENTS.copied(D10CharacterCopied)


@CHARACTERS.command("POST", CREATED, [Error.invalid_build])
def create_d10_character(table: TableView, body: NewD10Character) -> Outcome[D10CharacterChange]:
    """Make a d10 character.

    Under `priced` bookkeeping a player's must be a valid new character, and is a draft until a GM
    approves it. Any other is approved at once.
    """
    table.require_gm_to_change({"npc": False, "purse": D10Cost()}, dict(body))
    require_in_range(body.sheet.meters, before={})
    fields: dict[str, Any] = dict(body) | {"sheet": Stats(body.sheet).fitted().sheet}
    fields.update(owner=table.owner_named(body.owner), approved=table.is_gm or not is_priced(table))
    character = StoredCharacter(**fields, id=table.new_id(StoredCharacter), version=1)
    _require_valid_if_draft(table, character)
    return saved(table, D10CharacterChange, character)


@CHARACTERS.query("GET")
def list_d10_characters(table: TableView, query: OwnedQuery) -> D10CharacterList:
    """List the d10 characters.

    A character's status is `draft`, or else its state: `up`, `unconscious`, `dying` or `dead`.
    """
    return D10CharacterList(**table.page(StoredCharacter, query))


@CHARACTER.query("GET")
def get_d10_character(table: TableView, character_id: str) -> D10Character:
    """Read a d10 character.

    `sheet` has the base numbers, and `derived` has the values with all bonuses, the health track and the
    willpower left. Another player's private character is `not_found`.
    """
    return table.get(StoredCharacter, character_id).shown_to(table.viewer)


@CHARACTER.command("PATCH", UPDATED, [Error.invalid_build])
def update_d10_character(
    table: TableView, before: StoredCharacter, body: D10CharacterPatch
) -> Outcome[D10CharacterEdit]:
    """Edit a d10 character.

    The body merges as in RFC 7396: null restores a default, and a list replaces the whole list.
    """
    changes = body.changes_to(table, before)
    character = patched(before, {name: value for name, value in changes.items() if name != "sheet"})
    table.require_gm_to_change({"npc": before.npc, "purse": before.purse}, dict(character))
    if "sheet" in changes:
        character = with_sheet_edited(table, character, changes["sheet"])
    return saved(table, D10CharacterEdit, character)


def with_sheet_edited(
    table: TableView, before: StoredCharacter, changes: dict[str, Any] | None
) -> StoredCharacter:
    """The character after a merge patch of its sheet, if the table's bookkeeping lets the caller make it."""
    if before.has_been_played:
        stats = patched_stats(Stats(before.sheet), changes)
    else:  # a draft has not been played, so a raised maximum of willpower starts full
        stats = Stats(merged_sheet(before.sheet, changes)).fitted()
    if before.has_been_played and not table.is_gm and (field := _field_to_buy(before.sheet, stats.sheet)):
        require_gm_to_edit_sheet(table, field)
    character = before.with_stats(stats)
    _require_valid_if_draft(table, character)
    return character


@CHARACTER.command("DELETE", DELETED, [D10Error.in_combat])
def delete_d10_character(table: TableView, character: StoredCharacter) -> Outcome[D10CharacterChange]:
    """Delete a d10 character.

    It is for the owner or a GM. A character in an active combat must be taken out of it first. Its events
    stay in the log, and undoing this one brings it back.
    """
    character.require_in_no_combat()
    return removed(D10CharacterChange, character)


@DRAFT.command("POST /approve", APPROVED, minimum_role="gm")
def approve_d10_character(table: TableView, draft: StoredCharacter) -> Outcome[D10CharacterChange]:
    """Approve a draft of a d10 character.

    It is for a GM. Under `priced` bookkeeping a player's new character is a draft, which cannot roll or fight
    until then. Afterwards its owner buys growth at `purchases`.
    """
    return saved(table, D10CharacterChange, draft.replace(approved=True))


@IN_PLAY.command("POST /copies", COPIED, [Error.limit_reached], minimum_role="gm")
def copy_d10_character(
    table: TableView, original: StoredCharacter, body: D10Copies
) -> Outcome[D10CharacterCopied]:
    """Make copies of a d10 character.

    They are unhurt and have no conditions, and their names are numbered on from 2. Only an NPC's copies get
    its purse, since a player could pass theirs back to the original.
    """
    kept = original.model_dump(include={*NewD10Character.model_fields, "id", "version"} - {"sheet"})
    kept["purse"] = original.purse if original.npc else D10Cost()
    sheet = original.sheet.replace(wounds=D10Wounds(), willpower_spent=0, conditions={})
    unhurt = StoredCharacter(**kept, approved=True, sheet=sheet)
    return copied(table, D10CharacterCopied, original, unhurt, body.count)


def saved(table: TableView, data: type[D], character: StoredCharacter, **fields: Any) -> Outcome[D]:
    """As `changed`, and it also keeps the character's combat in step."""
    save = to_save(table, [character])
    return replace(changed(data, save[0], **fields), save=save)


def to_save(
    table: TableView, characters: Iterable[StoredCharacter], *changed: StoredCombat | None
) -> list[Resource]:
    """The characters, and each combat that has to show them differently. `changed` have already changed.

    A private character always counts as changed. Otherwise, whether a later undo restores it would tell
    others a secret, such as that it spent willpower on its defence.
    """
    combats, resources = {each.id: each for each in changed if each}, []
    for character in with_holds_lost(table, characters):
        is_unchanged = character is table.load(StoredCharacter, character.id)
        resources.append(
            character.replace() if is_unchanged and character.visibility == "private" else character
        )
        if character.combat and not is_unchanged:
            old = combats.get(character.combat) or table.linked(StoredCombat, character.combat)
            if (new := old.showing(character)) is not old:
                combats[new.id] = new
    return [*resources, *combats.values()]


def _require_valid_if_draft(table: TableView, character: StoredCharacter) -> None:
    if not character.has_been_played and is_priced(table):
        require_no(judge_new(character.sheet, table.settings(D10Settings).creation).violations, ("sheet",))


def require_gm_to_edit_sheet(table: TableView, field: str) -> None:
    """For a change that a player must buy under `priced` bookkeeping."""
    if is_priced(table):
        in_chat = msg("At this table only a GM makes this change. `.buy` raises a trait.")
        table.require_gm(_priced_change(field), "sheet", field, in_chat=in_chat)


def _priced_change(field: str) -> Message:
    return msg("change `{name}` this way while bookkeeping is priced", name=field)


def _field_to_buy(before: D10Sheet, after: D10Sheet) -> str | None:
    """The first field that changes other than by spending or by harm."""
    old, new, was, now = before.wounds, after.wounds, before.without_results(), after.without_results()
    is_spent = {
        "willpower_spent": after.willpower_spent >= before.willpower_spent,
        "wounds": new.total >= old.total
        and new.total - new.bashing >= old.total - old.bashing
        and new.aggravated >= old.aggravated,
        "meters": after.meters.keys() == before.meters.keys()
        and all(
            meter.replace(current=0) == was.meters[name].replace(current=0)
            and after.meters[name].current <= before.meters[name].current
            for name, meter in now.meters.items()
        ),
        "conditions": all(
            name in after.conditions
            and after.conditions[name].stacking >= had.stacking
            and after.conditions[name].fixed >= had.fixed
            for name, had in before.conditions.items()
        ),
    }
    return next((name for name, value in now if not is_spent.get(name, value == getattr(was, name))), None)
