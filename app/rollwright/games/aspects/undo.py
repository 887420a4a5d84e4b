"""The events that a player may undo, because the player could make the reverse change too."""

from rollwright.engine.event_types import ReverseCheck
from rollwright.engine.table import TableView
from rollwright.games.aspects import events
from rollwright.games.aspects.commands.builds import _TERMS, _guarded, _table_terms
from rollwright.games.aspects.models.characters import Character


def _of_character(table: TableView, now: Character | None, restored: Character | None) -> bool:
    if restored is None:
        return True
    if now is None:
        return not restored.approved and restored.model_dump(include=_TERMS) == _table_terms(table)
    _guarded(table, restored.replace(guard=now.guard), restored.guard)
    return True


PLAYERS_UNDO: dict[str, ReverseCheck] = {
    each.name: _of_character
    for each in (events.CHARACTER_CREATED, events.CHARACTER_UPDATED, events.CHARACTER_DELETED, events.OFFERED)
}
