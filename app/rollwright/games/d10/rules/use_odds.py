"""The exact odds of a planned use or attack."""

from collections import defaultdict
from collections.abc import Iterator
from math import fsum

import numpy as np

from rollwright.dice.distributions import probability
from rollwright.games.d10.rules.attacks import D10AttackOdds, D10AttackWorking
from rollwright.games.d10.rules.checks import Check
from rollwright.games.d10.rules.odds import listed, or_more_of, rolled_successes
from rollwright.games.d10.rules.sheet_changes import overflow
from rollwright.games.d10.rules.use_payloads import overflowing
from rollwright.games.d10.rules.use_plans import Planned, TargetPlan, UsePlan
from rollwright.games.d10.rules.use_requests import D10TargetOdds, D10UseOdds

Chances = dict[int, float]
# Rarer counts are below a float's own rounding, and each would cost a pass through the protections.
_TOO_RARE = 1e-17


def use_odds(plan: UsePlan) -> D10UseOdds:
    odds = _Odds(plan)
    return D10UseOdds(
        check=plan.roll.check if plan.roll else None,
        parts=plan.roll.parts if plan.roll else [],
        costs=plan.costs,
        targets=[odds.of_target(each) for each in plan.targets],
    )


def attack_odds(plan: UsePlan, working: D10AttackWorking) -> D10AttackOdds:
    [target] = plan.targets
    _, damage = _Odds(plan).outcomes(target)
    exactly = [damage.get(points, 0.0) for points in range(max(damage) + 1)]
    return D10AttackOdds(
        **dict(working),
        mean=fsum(or_more_of(exactly)[1:]),
        distribution=listed("damage", exactly),
        down=_down(target, damage),
    )


class _Odds:
    def __init__(self, plan: UsePlan) -> None:
        self.plan, self.payload = plan, plan.payload
        self._rolled: dict[Check, list[float]] = {}

    def of_target(self, target: TargetPlan) -> D10TargetOdds:
        affected, damage = self.outcomes(target)
        return D10TargetOdds(
            affected=probability(affected),
            mean_damage=fsum(points * chance for points, chance in damage.items()),
            down=_down(target, damage),
            attack=target.attack.roll.check if target.attack else None,
            save=target.save.check if target.save else None,
        )

    def outcomes(self, target: TargetPlan) -> tuple[float, Chances]:
        """The chance of a margin, and of each amount of damage."""
        damage: Chances = defaultdict(float)
        cases = list(self._margins(target))
        for successes, margin, chance in cases:
            for points, share in self._damage(target, successes, margin).items():
                damage[points] += chance * share
        affected = fsum(chance for *_, chance in cases)
        damage[0] += max(1 - affected, 0)
        return affected, damage

    def _margins(self, target: TargetPlan) -> Iterator[tuple[int, int, float]]:
        """The successes, the margin and the chance, of each case that has a margin."""
        own = target.check or (target.attack.roll if target.attack else self.plan.roll)
        assert own
        hits = 1 - self._chances(target.attack.roll).get(0, 0) if target.attack and target.check else 1
        rolled, saved = self._chances(own), self._chances(target.save) if target.save else {0: 1.0}
        if self.payload.reads_successes:
            cases = ((each, each - save, a * b) for each, a in rolled.items() for save, b in saved.items())
        else:
            margins = np.convolve(_dense(rolled), _dense(saved)[::-1]).tolist()
            cases = ((0, margin, chance) for margin, chance in enumerate(margins, min(rolled) - max(saved)))
        return (
            (each, margin, hits * chance)
            for each, margin, chance in cases
            if margin > 0 and chance > _TOO_RARE
        )

    def _damage(self, target: TargetPlan, successes: int, margin: int) -> Chances:
        payload, through = self.payload, target.protections.let_through
        dealt = sum(through(payload.damage(successes, margin)))
        totals = {dealt: 1.0}
        for rider, save in zip(payload.riders, target.rider_saves, strict=True):
            if damage_type := overflow(target.target.stats, rider.infliction.condition):
                points, before = payload.points(rider, successes, margin, dealt), totals
                totals = defaultdict(float)
                for saved, chance in (self._chances(save) if save else {0: 1.0}).items():
                    more = sum(through(overflowing(points - saved, damage_type))) if points > saved else 0
                    for total, share in before.items():
                        totals[total + more] += chance * share
        return totals

    def _chances(self, roll: Planned) -> Chances:
        if (check := roll.check) is None:
            return {roll.counted(roll.sure or 0): 1.0}
        if check not in self._rolled:
            self._rolled[check] = rolled_successes(check).scored(check.successes_for)
        chances: Chances = defaultdict(float)
        for successes, chance in enumerate(self._rolled[check]):
            if chance > _TOO_RARE:
                chances[roll.counted(successes)] += chance
        return chances


def _dense(chances: Chances) -> list[float]:
    return [chances.get(count, 0.0) for count in range(min(chances), max(chances) + 1)]


def _down(target: TargetPlan, damage: Chances) -> float:
    stats = target.target.stats
    if stats.is_down:
        return 1
    return probability(fsum(chance for points, chance in damage.items() if points >= stats.track.intact))
