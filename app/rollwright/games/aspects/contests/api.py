"""Contests of plain ranks, without state and at a table."""

from rollwright.engine.commands import Roll
from rollwright.engine.events import SingleRoll
from rollwright.engine.routes import TABLE, Routes, answered_as
from rollwright.engine.table import TableView
from rollwright.games.aspects.contests.roll_kinds import CONTEST_ROLL, OVERLOAD, RULES
from rollwright.games.aspects.rules.contests import (
    Contest,
    ContestRequest,
    ContestResult,
    require_playable,
    resolve_contest,
)
from rollwright.games.aspects.rules.ladder import LADDER, Ladder
from rollwright.shapes import Shape

AT_A_TABLE = Routes(f"{TABLE}/aspects", "Rolls at a table")


class TableContest(SingleRoll, Contest):
    """A contest to roll at a table, without sheets."""


@answered_as("ContestEvent")
class ContestRoll(Shape):
    """A contest and its result."""

    request: Contest
    """The contest, with its defaults filled in."""
    result: ContestResult
    """What it rolled."""


CONTEST = CONTEST_ROLL.event_type(ContestRoll)


@RULES.query("POST /contests", OVERLOAD, with_text=CONTEST_ROLL.with_text)
def roll_contest(body: ContestRequest) -> ContestResult:
    """Roll a contest.

    It needs no table or sheet: send the attacker's rank, and a `defender` or a `target` number. The answer
    has the dice, the winner, and the ranks that damage and overload cost. Nothing is stored.
    """
    with body.dice() as dice:
        return resolve_contest(body, dice)


@RULES.query("GET /ladder")
def get_ladder() -> Ladder:
    """Read the ladder of ranks.

    For ranks 1 to 10 it gives the dice, the target number, the price and the access needed. It is the same
    for every table.
    """
    return LADDER


@AT_A_TABLE.command("POST /contests", CONTEST, OVERLOAD)
def roll_table_contest(table: TableView, body: TableContest) -> Roll[ContestRoll]:
    """Roll a contest at the table, without sheets.

    It rolls plain ranks with the table's committed dice, and logs them with a proof. No character loses a
    rank: for that, use a character's `contests` or a conflict's `rounds`.
    """
    require_playable(body)
    return CONTEST_ROLL.roll_at_a_table(ContestRoll, body)
