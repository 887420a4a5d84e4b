"""The contest that a typed command can roll, and its odds.

Odds import their rules only when they are called, since those load numpy.
"""

from functools import partial
from typing import Literal

from rollwright.engine.jobs import Job
from rollwright.engine.roll_kinds import OddsKind, RollKind
from rollwright.engine.routes import Errors, Routes
from rollwright.games.aspects.contests.text import contest_odds_text, contest_summary
from rollwright.games.aspects.errors import AspectsError
from rollwright.games.aspects.notation.writing import contest_notation
from rollwright.games.aspects.rules.contests import (
    Contest,
    ContestResult,
    Side,
    require_playable,
    resolve_contest,
)
from rollwright.games.aspects.rules.ladder import rung_of
from rollwright.games.aspects.rules.odds_shapes import ContestOdds
from rollwright.shapes import Shape

RULES = Routes("/v1/aspects", "Aspects")
OVERLOAD: Errors = [AspectsError.overload_too_high, AspectsError.needs_access]
LIGHT_HELPERS = 4  # with up to this many, an answer takes a millisecond or two


class RolledContest(Shape):
    """A contest that a command rolled."""

    kind: Literal["aspects.contest"] = "aspects.contest"
    """Always `aspects.contest`."""
    request: Contest
    """The contest, with its defaults filled in."""
    result: ContestResult
    """What it rolled."""


@RULES.query("POST /contests/odds", OVERLOAD)
def get_contest_odds(body: Contest) -> Job[ContestOdds]:
    """Work out the odds of a contest.

    It takes the same sides as a roll, and gives the chances that the attacker wins, that the defender wins,
    and of a tie. They are calculated, not sampled.
    """
    from rollwright.games.aspects.rules.odds import contest_odds

    require_playable(body)
    helpers = len(body.attacker.helpers) + len(body.defender.helpers if body.defender else ())
    return Job(partial(contest_odds, body), helpers <= LIGHT_HELPERS)


def _count_dice(contest: Contest) -> int:
    sides: list[Side] = [contest.attacker]
    if contest.defender and not contest.defender.as_target:
        sides.append(contest.defender)
    ranks = [rank for side in sides for rank in (side.effective_rank, *(each.rank for each in side.helpers))]
    return sum(rung_of(rank).dice for rank in ranks)


CONTEST_ROLL = RollKind(
    RolledContest,
    resolve_contest,
    _count_dice,
    contest_notation,
    contest_summary,
    OddsKind(ContestOdds, get_contest_odds, contest_odds_text),
)
