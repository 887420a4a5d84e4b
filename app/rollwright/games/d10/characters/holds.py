"""A grapple is an effect on two sheets, and ends on both when its holder falls."""

from collections.abc import Iterable

from rollwright.engine.table import TableView
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.rules.sheet_changes import without_effects


def with_holds_lost(table: TableView, characters: Iterable[StoredCharacter]) -> Iterable[StoredCharacter]:
    """These characters, and any whom one of them no longer holds."""
    by_id = {each.id: each for each in characters}
    for holder in list(by_id.values()):
        for hold in (each for each in holder.sheet.effects if "grappling" in each.states):
            if hold.counted_by and holder.stats().is_helpless:
                by_id[holder.id] = _without(by_id[holder.id], hold.counted_by, "grappling")
                if held := by_id.get(hold.counted_by) or table.load(StoredCharacter, hold.counted_by):
                    by_id[held.id] = _without(held, holder.id, "grappled", "pinned")
    return by_id.values()


def _without(character: StoredCharacter, cause: str, *states: str) -> StoredCharacter:
    before = character.stats()
    after = without_effects(before, lambda each: each.counted_by == cause and {*states} & {*each.states})
    return character if after is before else character.with_stats(after)
