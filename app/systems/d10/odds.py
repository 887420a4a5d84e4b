"""The odds of one roll of a pool. What each face and each count is worth comes from `pools`."""

from math import ceil, log

import numpy as np

from app.dice.distributions import NEGLIGIBLE, Chances, Distribution, at_least, binomial, certain, probability
from app.systems.d10.checks import Check, OpposedCheck
from app.systems.d10.odds_shapes import MAX_TAIL, CheckOdds, OpposedOdds
from app.systems.d10.pools import SIDES, Pool, PoolDie, scored_faces


def check_odds(check: Check) -> CheckOdds:
    chances = rolled_successes(check).scored(check.successes_for)
    exactly, or_more = np.minimum(chances, 1).tolist(), [*_at_least(chances).tolist(), 0.0]
    listed = next(count for count, tail in enumerate(or_more) if tail < MAX_TAIL)
    return CheckOdds.model_validate(
        {
            "success": None if check.dc is None else or_more[min(check.dc, len(chances))],
            "dramatic_failure": sum(map(check.is_dramatic_failure, range(1, SIDES + 1))) / SIDES,
            "mean": float(chances @ np.arange(len(chances))),
            "distribution": [
                {"successes": count, "probability": exactly[count], "at_least": or_more[count]}
                for count in range(listed)
            ],
            "tail": or_more[listed],
        }
    )


def opposed_odds(check: OpposedCheck) -> OpposedOdds:
    active = rolled_successes(check.active).scored(check.active.successes_for)
    needed = rolled_successes(check.passive).scored(
        lambda rolled: min(check.needed_against(check.passive.successes_for(rolled)), len(active))
    )
    wins = needed @ np.append(_at_least(active), 0)[: len(needed)]
    loses = needed @ np.append(0, active.cumsum())[: len(needed)]
    return OpposedOdds(active=probability(wins / (wins + loses)), passive=probability(loses / (wins + loses)))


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
    return Distribution(0, (1 - again) * again ** np.arange(ceil(log(NEGLIGIBLE, again))))


def _at_least(chances: Chances) -> Chances:
    sums = at_least(chances)
    return sums / float(sums[0])
