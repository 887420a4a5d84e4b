"""The odds of one roll of a pool. What each face and each count is worth comes from `pools`."""

from itertools import accumulate
from math import ceil, fsum, log
from operator import mul
from typing import Any

import numpy as np

from rollwright.dice.distributions import NEGLIGIBLE, Chances, Distribution, binomial, certain, probability
from rollwright.games.d10.rules.checks import Check, OpposedCheck, Opposition
from rollwright.games.d10.rules.odds_shapes import MAX_TAIL, CheckOdds, OpposedOdds
from rollwright.games.d10.rules.pools import SIDES, Pool, PoolDie, scored_faces


def check_odds(check: Check) -> CheckOdds:
    exactly = rolled_successes(check).scored(check.successes_for)
    or_more = or_more_of(exactly)
    rows = listed("successes", exactly)
    return CheckOdds.model_validate(
        {
            "success": None if check.dc is None else or_more[min(check.dc, len(exactly))],
            "dramatic_failure": sum(map(check.is_dramatic_failure, range(1, SIDES + 1))) / SIDES,
            "mean": fsum(or_more[1:]),
            "distribution": rows,
            "tail": or_more[len(rows)],
        }
    )


def listed(counted: str, exactly: list[float]) -> list[Any]:
    """The rows of a distribution, up to where its tail no longer matters."""
    return [
        {counted: count, "probability": min(exactly[count], 1.0), "at_least": at_least}
        for count, at_least in enumerate(or_more_of(exactly))
        if at_least >= MAX_TAIL
    ]


def opposed_odds(check: OpposedCheck) -> OpposedOdds:
    return odds_between(check.active, check.passive, check)


def odds_between(active: Pool | None, passive: Pool | None, terms: Opposition) -> OpposedOdds:
    """A side with no pool has no successes."""
    or_more = or_more_of(rolled_successes(active).scored(active.successes_for) if active else [1.0])
    against = rolled_successes(passive) if passive else certain(0)
    needed = against.scored(
        lambda rolled: terms.needed_against(passive.successes_for(rolled) if passive else 0)
    )
    wins = probability(fsum(map(mul, needed, or_more)) / fsum(needed))
    return OpposedOdds(active=wins, passive=1 - wins)


def rolled_successes(pool: Pool) -> Distribution:
    """The successes on the dice alone."""
    last_die = Distribution.of_faces([int(die.success) for die in _last_faces(pool)])
    return _repeats(pool).plus(last_die).times(pool.size)


def rolled_successes_and_ones(pool: Pool) -> Chances:
    """The joint chances, as `[successes on the dice, 1s]`.

    They are not independent: a run of dice that ends on a 1 does not end on a success.
    """
    last_faces = _last_faces(pool)
    other_last_die = Distribution.of_faces([int(die.success) for die in last_faces if die.face != 1])
    given_ones = [_repeats(pool).times(pool.size)]  # every run ends on a 1; then one fewer does, and so on
    for _ in range(pool.size):
        given_ones.append(given_ones[-1].plus(other_last_die))
    height = max(given.values.stop for given in given_ones)
    joint = np.array([given.within(0, height) for given in reversed(given_ones)]).T
    return joint * binomial(pool.size, 1 / len(last_faces)).within(0, pool.size + 1)


def has_no_ceiling(pool: Pool) -> bool:
    """Whether extra dice put any number of successes within reach."""
    return len(_last_faces(pool)) < SIDES


# Each die of a pool starts a run: some dice that succeed and earn another, then a last one that earns none.


def _last_faces(pool: Pool) -> list[PoolDie]:
    return [die for die in scored_faces(pool.success_from, pool.again_from).values() if not die.again]


def _repeats(pool: Pool) -> Distribution:
    """How many dice of one run earn another."""
    again = (SIDES - len(_last_faces(pool))) / SIDES
    if not again:
        return certain(0)
    longest = ceil(log(NEGLIGIBLE, again))
    return Distribution(0, np.array([(1 - again) * again**count for count in range(longest)]))


def or_more_of(exactly: list[float]) -> list[float]:
    """The chance of at least each count, from 1 for none down to 0 for one past the last."""
    sums = list(accumulate(reversed(exactly), initial=0.0))
    return [chance / sums[-1] for chance in reversed(sums)]
