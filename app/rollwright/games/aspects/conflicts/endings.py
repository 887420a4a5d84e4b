"""Saving changed sheets, and ending each conflict in which that leaves a side with nobody standing."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from rollwright.engine.commands import Outcome
from rollwright.engine.event_texts import D
from rollwright.engine.table import TableView
from rollwright.games.aspects.characters.shapes import Character
from rollwright.games.aspects.conflicts.shapes import StoredConflict


class Settled(NamedTuple):
    conflict: StoredConflict
    deciding: list[Character]
    """The sheets that decided it. While the result stands, an undo must not change who was standing."""


def settle(table: TableView, conflict: StoredConflict, changed: Mapping[str, Character]) -> Settled:
    """The conflict, finished if a side has nobody standing once these sheets are changed."""
    deciding = []

    def is_standing(character_id: str) -> bool:
        deciding.append(participant(table, character_id))
        return changed.get(character_id, deciding[-1]).standing

    return Settled(conflict.settled(is_standing), deciding)


def settled_by(table: TableView, *sheets: Character) -> list[Settled]:
    """The active conflicts in which someone falls once these sheets are saved."""
    changed = {sheet.id: sheet for sheet in sheets}
    fallen = [sheet.id for sheet in sheets if not sheet.standing and participant(table, sheet.id).standing]
    conflicts = {each.id: each for character in fallen for each in active_conflicts(table, character)}
    return [settle(table, conflict, changed) for conflict in conflicts.values()]


def with_sheets(table: TableView, outcome: Outcome[D], *sheets: Character) -> Outcome[D]:
    """The outcome, which also saves these sheets, and ends each conflict that a side loses by them."""
    results = settled_by(table, *sheets)
    save = [*sheets, *(each.conflict for each in results), *outcome.save]
    return replace(outcome, save=save, rely_on=[sheet for each in results for sheet in each.deciding])


def active_conflicts(table: TableView, of_character: str = "") -> list[StoredConflict]:
    likely = table.load_all(StoredConflict, status="active", mentioning=of_character)
    return [conflict for conflict in likely if not of_character or of_character in conflict.characters]


def participant(table: TableView, character_id: str) -> Character:
    """A character of an active conflict, whether or not the caller may see it."""
    return table.linked(Character, character_id)
