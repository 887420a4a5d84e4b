"""Contests at a table, with and without sheets."""

from rollwright.dice.sources import Dice
from rollwright.engine.commands import Outcome, Roll, command
from rollwright.engine.jobs import Job
from rollwright.engine.table import TableView
from rollwright.games.aspects import events
from rollwright.games.aspects.commands.moves import (
    Sheets,
    lineup_of,
    own_sheets,
    roll_on_sheets,
    visible_sheets,
)
from rollwright.games.aspects.models.characters import Character
from rollwright.games.aspects.models.contests import (
    CharacterContest,
    CharacterContestTerms,
    ContestRoll,
    TableContest,
)
from rollwright.games.aspects.odds import get_contest_odds
from rollwright.games.aspects.rules.contests import (
    Contest,
    require_allowed,
    require_playable,
    resolve_contest,
)
from rollwright.games.aspects.rules.guards import with_guard
from rollwright.games.aspects.rules.moves import Move, SheetContest, SheetDefender
from rollwright.games.aspects.rules.odds_shapes import ContestOdds


@command()
def roll_table_contest(table: TableView, body: TableContest) -> Roll:
    """Roll a contest at the table, without sheets."""
    require_playable(body)

    def run(dice: Dice) -> Outcome[ContestRoll]:
        roll = ContestRoll(request=Contest.part_of(body), result=resolve_contest(body, dice))
        return Outcome(events.CONTEST, roll, visibility=body.visibility)

    return Roll(body, run)


@command()
def roll_character_contest(table: TableView, character_id: str, body: CharacterContest) -> Roll:
    """Roll one contest from a sheet.

    Overload is paid on the sheets. Nobody takes damage, unless a GM sets `damage`.
    """
    character = table.get_for_update(Character, character_id)
    table.require_gm_to_change({"defender": None, "damage": 0}, dict(body))
    move = body.move_of(character.id)
    sheets = own_sheets(table, move) | _defending_sheets(table, body)
    visibility = body.visibility or character.visibility
    return roll_on_sheets(
        table,
        sheets,
        _contest_of(table, move, body, sheets),
        body,
        lambda roll, _: Outcome(
            events.CHARACTER_CONTESTED, roll, visibility=visibility, owner=character.owner
        ),
    )


def get_character_contest_odds(
    table: TableView, character_id: str, body: CharacterContestTerms
) -> Job[ContestOdds]:
    """Preview a contest from a sheet.

    It is open to any member who may see every sheet in the contest.
    """
    move = body.move_of(table.get(Character, character_id).id)
    sheets = visible_sheets(table, move) | _defending_sheets(table, body)
    return get_contest_odds(_contest_of(table, move, body, sheets))


def _defending_sheets(table: TableView, body: CharacterContestTerms) -> Sheets:
    return visible_sheets(table, body.defender, "defender") if body.defender else {}


def _contest_of(table: TableView, move: Move, body: CharacterContestTerms, sheets: Sheets) -> SheetContest:
    """With damage between two sheets, it is read as a round is: with the guard, and with immunity."""
    lineup, defence, defender = lineup_of(table, sheets), body.defender, None
    attacker = lineup.attacker(move, (), foe=defence.character if defence and body.damage else None)
    if defence and body.damage:
        sheet = sheets[defence.character]
        defender = lineup.defender(with_guard(defence, sheet, sheet.guard), ("defender",), foe=move.character)
    elif defence:
        defender = lineup.defender(defence, ("defender",), foe=None)
    elif body.obstacle:
        require_allowed(body.obstacle, ("obstacle",))
        defender = SheetDefender(**body.obstacle.model_dump())
    return SheetContest(
        attacker=attacker, defender=defender, target=body.target, damage=body.damage, label=body.label
    )
