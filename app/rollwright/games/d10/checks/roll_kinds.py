"""The checks that a typed command can roll, and their odds.

Odds import their rules only when they are called, since those load numpy.
"""

from functools import partial
from typing import Literal

from rollwright.engine.jobs import Job
from rollwright.engine.roll_kinds import OddsKind, RollKind
from rollwright.engine.routes import Routes
from rollwright.games.d10.checks.text import (
    check_odds_text,
    check_summary,
    opposed_odds_text,
    opposed_summary,
)
from rollwright.games.d10.notation.writing import check_notation, opposed_notation
from rollwright.games.d10.rules.checks import (
    Check,
    CheckResult,
    OpposedCheck,
    OpposedResult,
    resolve_check,
    resolve_opposed,
)
from rollwright.games.d10.rules.odds_shapes import CheckOdds, OpposedOdds
from rollwright.shapes import Shape
from rollwright.text.words import translatable

RULES = Routes("/v1/d10", "d10")
LIGHT_POOL = 200  # up to this size, odds take a millisecond or two


class RolledCheck(Shape):
    """A check that a command rolled."""

    kind: Literal["d10.check"] = "d10.check"
    """Always `d10.check`."""
    request: Check
    """The check, with its defaults filled in."""
    result: CheckResult
    """What it rolled."""


class RolledOpposed(Shape):
    """An opposed check that a command rolled."""

    kind: Literal["d10.opposed_check"] = "d10.opposed_check"
    """Always `d10.opposed_check`."""
    request: OpposedCheck
    """The check, with its defaults filled in."""
    result: OpposedResult
    """What it rolled."""


@RULES.query("POST /checks/odds")
def get_check_odds(body: Check) -> Job[CheckOdds]:
    """Work out the odds of a check.

    It takes the same pool and DC as a roll, and gives the chance of success and of each number of successes.
    They are calculated, not sampled.
    """
    from rollwright.games.d10.rules.odds import check_odds

    return Job(partial(check_odds, body), body.size + body.bonus_successes <= LIGHT_POOL)


@RULES.query("POST /opposed-checks/odds")
def get_opposed_check_odds(body: OpposedCheck) -> Job[OpposedOdds]:
    """Work out the odds of an opposed check.

    It gives each side's chance to win. The two add up to 1, as `ties` decides a draw.
    """
    from rollwright.games.d10.rules.odds import opposed_odds

    return Job(partial(opposed_odds, body), body.active.size + body.passive.size <= LIGHT_POOL)


CHECK_ROLL = RollKind(
    RolledCheck,
    resolve_check,
    lambda check: check.size,
    check_notation,
    check_summary,
    OddsKind(CheckOdds, get_check_odds, check_odds_text),
    {"signed_pool": translatable("this is a new pool, and adds to no earlier one")},
)
OPPOSED_ROLL = RollKind(
    RolledOpposed,
    resolve_opposed,
    lambda check: check.active.size + check.passive.size,
    opposed_notation,
    opposed_summary,
    OddsKind(OpposedOdds, get_opposed_check_odds, opposed_odds_text),
)
