"""Spending a character's willpower outside a roll, or giving it back."""

from rollwright.engine.commands import Outcome
from rollwright.engine.table import TableView
from rollwright.games.d10.characters.api import IN_PLAY, UPDATED, D10CharacterEdit, saved, with_sheet_edited
from rollwright.games.d10.characters.shapes import D10Character, StoredCharacter
from rollwright.games.d10.errors import D10Error
from rollwright.games.d10.rules.sheets import Number
from rollwright.games.d10.rules.values import Stats
from rollwright.messages import msg
from rollwright.refusal import Refusal
from rollwright.shapes import Input


class D10WillpowerChange(Input):
    """An amount to add to a character's willpower."""

    amount: Number
    """What to add or, below 0, to spend. Willpower rises only to its maximum."""


@IN_PLAY.command("POST /willpower-changes", UPDATED, [D10Error.no_willpower], answers_with=D10Character)
def change_d10_willpower(
    table: TableView, before: StoredCharacter, body: D10WillpowerChange
) -> Outcome[D10CharacterEdit]:
    """Change a d10 character's willpower by an amount.

    Unlike a `PATCH` of `willpower_spent`, it keeps what was spent meanwhile. Its event and answer are those
    of a `PATCH`. Under `priced` bookkeeping its owner only spends.
    """
    stats = Stats(before.sheet)
    if stats.willpower_left + body.amount < 0:
        detail = msg("This character has only {left} willpower left: spend less.", left=stats.willpower_left)
        raise Refusal(D10Error.no_willpower, detail, ("amount",))
    spent = stats.with_willpower(body.amount).sheet.willpower_spent
    try:
        character = with_sheet_edited(table, before, {"willpower_spent": spent})
    except Refusal as refusal:
        refusal.place = ("amount",)  # this request has no `sheet` to point into
        raise
    return saved(table, D10CharacterEdit, character)
