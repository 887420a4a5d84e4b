"""The events that a player may undo, because the player could make the reverse change too."""

from rollwright.engine.event_types import ReverseCheck
from rollwright.engine.table import TableView
from rollwright.games.d10 import character_events, events
from rollwright.games.d10.commands.characters import _require_only_spending_and_harm
from rollwright.games.d10.commands.saving import is_priced
from rollwright.games.d10.models.actions import StoredAction
from rollwright.games.d10.models.characters import StoredCharacter
from rollwright.games.d10.rules.sheets import D10Cost


def _of_character(table: TableView, now: StoredCharacter | None, restored: StoredCharacter | None) -> bool:
    if restored is None:
        return True
    needs_approval = restored.approved and is_priced(table)
    if now is None:
        return not (needs_approval or restored.npc) and restored.purse == D10Cost()
    if needs_approval:
        _require_only_spending_and_harm(table, now.sheet, restored.sheet)
    return True


def _of_action(table: TableView, now: StoredAction | None, restored: StoredAction | None) -> bool:
    if restored is None:
        return not (now and now.locked)
    # An action that is made again starts from nothing.
    return not restored.locked and (now is not None or restored.periods_elapsed == restored.successes == 0)


PLAYERS_UNDO: dict[str, ReverseCheck] = {
    **{
        each.name: _of_character
        for each in (
            character_events.CREATED,
            character_events.UPDATED,
            character_events.DELETED,
            character_events.DAMAGED,
            character_events.HEALED,
        )
    },
    **{
        each.name: _of_action
        for each in (
            events.ACTION_CREATED,
            events.ACTION_UPDATED,
            events.ACTION_PAUSED,
            events.ACTION_DELETED,
        )
    },
}
