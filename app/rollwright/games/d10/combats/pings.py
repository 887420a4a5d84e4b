"""Whose turn it is, so that chat can ping that player."""

from rollwright.engine.chat.commands import Awaited
from rollwright.engine.table import TableView
from rollwright.games.d10.combats.shapes import StoredCombat


def awaited(table: TableView) -> set[Awaited]:
    return {
        Awaited(each.character, (combat.id, combat.round))
        for combat in table.load_all(StoredCombat, status="active", mentioning="")
        if combat.turn
        for each in combat.all_acting()
        if each.character
    }
