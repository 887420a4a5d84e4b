"""What play does to a sheet: conditions come and go, effects are added, and meters are paid from and filled.

Only the functions named `require_…` refuse, so the others are safe once dice have been drawn.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence

from rollwright.games.d10.errors import D10Error
from rollwright.games.d10.rules.conditions import MAX_POINTS, D10ConditionPoints, condition_rules, state_rules
from rollwright.games.d10.rules.gifts import MAX_BONUS, D10Effect, Gifts
from rollwright.games.d10.rules.sheets import MAX_BONUSES, MAX_EFFECTS, WILLPOWER, meter_named
from rollwright.games.d10.rules.stacking import rank_of
from rollwright.games.d10.rules.traits import NAMES
from rollwright.games.d10.rules.values import Stats
from rollwright.games.d10.rules.vocabularies import STATES
from rollwright.messages import msg
from rollwright.refusal import Error, Place, Refusal
from rollwright.text.matching import match_key

_NO_POINTS = D10ConditionPoints()


def overflow(stats: Stats, condition: str) -> str | None:
    """The type of the lethal damage that it takes in place of more points, as the frozen do."""
    types = (state_rules()[state].overflows.get(condition) for state in stats.states)
    return next(filter(None, types), None)


def inflicted(stats: Stats, condition: str, points: int, stacks: bool) -> Stats:
    if points <= 0 or condition in stats.immunities or overflow(stats, condition):
        return stats
    if (opposite := condition_rules()[condition].cancels) and (held := stats.sheet.conditions.get(opposite)):
        stats = _with_counters(stats, opposite, held.stacking - points, held.fixed - points)
        points = max(points - held.in_force, 0)
    old = stats.sheet.conditions.get(condition, _NO_POINTS)
    if stacks:
        return _with_counters(stats, condition, old.stacking + points, old.fixed)
    return _with_counters(stats, condition, old.stacking, max(old.fixed, points))


def points_of(stats: Stats, condition: str) -> int:
    """Those of both counters, each of which has to be removed."""
    counters = stats.sheet.conditions.get(condition, _NO_POINTS)
    return counters.stacking + counters.fixed


def relieved(stats: Stats, condition: str, points: int | None = None) -> Stats:
    """Each point comes off whichever counter is then the larger. None removes them all."""
    old = stats.sheet.conditions.get(condition, _NO_POINTS)
    left = 0 if points is None else max(points_of(stats, condition) - max(points, 0), 0)
    # They end as near to even as they can. A spare point is a fixed one, to which nothing will add.
    fixed = min(old.fixed, max(left - left // 2, left - old.stacking))
    return _with_counters(stats, condition, left - fixed, fixed)


def _with_counters(stats: Stats, condition: str, stacking: int, fixed: int) -> Stats:
    stacking, fixed = (min(max(points, 0), MAX_POINTS) for points in (stacking, fixed))
    conditions = stats.sheet.conditions | {condition: _NO_POINTS.replace(stacking=stacking, fixed=fixed)}
    if not (stacking or fixed):
        del conditions[condition]
    if conditions == stats.sheet.conditions:
        return stats
    return stats.changed_to(stats.sheet.replace(conditions=conditions))


def woken(stats: Stats) -> Stats:
    """After damage. A condition that put it to sleep falls to its highest light level."""
    for state in (each for each in stats.states if state_rules()[each].ends_with_damage):
        stats = without_state(stats, state)
        for condition, old in stats.sheet.conditions.items():
            if (rule := condition_rules()[condition]).heavy == state:
                most = max(stats.values[key] for key in rule.keys) - 1
                stats = _with_counters(stats, condition, min(old.stacking, most), min(old.fixed, most))
    return stats


def without_state(stats: Stats, state: str) -> Stats:
    """As far as effects give it. An effect that did nothing else ends."""
    effects = [each for old in stats.sheet.effects if (each := _without_state(old, state))]
    return stats.changed_to(stats.sheet.replace(effects=effects))


def _without_state(effect: D10Effect, state: str) -> D10Effect | None:
    """None if that was all that it did, or if it is named after the state, as a grapple's penalties are."""
    if state not in effect.states:
        return effect
    if effect.name == STATES.names[state].template:
        return None
    left = effect.replace(states=[each for each in effect.states if each != state])
    return left if left.states or left.immunities or left.entries() else None


def require_room(stats: Stats, effects: Sequence[Gifts], place: Place | None = None) -> None:
    """For all of these, whichever of them it then gets."""
    sheet = stats.sheet
    added = {match_key(each.name) for each in effects} - {match_key(each.name) for each in sheet.effects}
    entries = sum(each.entries() for each in (*sheet.abilities, *sheet.effects, *effects))
    if len(sheet.effects) + len(added) > MAX_EFFECTS or entries > MAX_BONUSES:
        detail = msg("A sheet has no room for more effects: remove some first.")
        raise Refusal(Error.invalid_request, detail, place)


def with_effect(stats: Stats, effect: D10Effect) -> Stats:
    """In place of any of its name, unless that has a higher rank. Call `require_room` before the dice."""
    key = match_key(effect.name)
    others = [each for each in stats.sheet.effects if match_key(each.name) != key]
    if any(match_key(each.name) == key and rank_of(each) > rank_of(effect) for each in stats.sheet.effects):
        return stats
    totals, bonuses = stats.sheet.replace(effects=others).bonus_totals(), []
    for bonus in effect.bonuses:  # a sheet past its limit could not be read again
        bonuses.append(bonus.replace(amount=min(bonus.amount, MAX_BONUS - totals[bonus.to])))
        totals[bonus.to] += max(bonuses[-1].amount, 0)
    return stats.changed_to(stats.sheet.replace(effects=[*others, effect.replace(bonuses=bonuses)]))


def without_effects(stats: Stats, ends: Callable[[D10Effect], object]) -> Stats:
    left = [each for each in stats.sheet.effects if not ends(each)]
    return (
        stats
        if len(left) == len(stats.sheet.effects)
        else stats.changed_to(stats.sheet.replace(effects=left))
    )


def require_affordable(stats: Stats, costs: Iterable[tuple[str, int]], place: Place | None = None) -> None:
    for name, amount in summed_costs(stats, costs).items():
        meter = stats.sheet.meters.get(name)
        is_willpower = meter is None and name == WILLPOWER
        left = stats.willpower_left if is_willpower else max(meter.current, 0) if meter else 0
        if amount > left:
            detail = msg(
                "This costs {amount} of {meter}, and {left} is left: refill it first.",
                amount=amount,
                meter=NAMES[WILLPOWER] if is_willpower else msg("“{name}”", name=name),
                left=left,
            )
            raise Refusal(D10Error.cannot_afford, detail, place)


def paid(stats: Stats, costs: Iterable[tuple[str, int]]) -> Stats:
    """Each is a meter's name or `willpower`, and an amount. A negative amount costs nothing."""
    for name, amount in summed_costs(stats, costs).items():
        stats = filled(stats, name, -amount)
    return stats


def summed_costs(stats: Stats, costs: Iterable[tuple[str, int]]) -> Counter[str]:
    totals: Counter[str] = Counter()
    for name, amount in costs:
        totals[meter_named(stats.sheet.meters, name) or name] += max(amount, 0)
    return totals


def filled(stats: Stats, name: str, amount: int) -> Stats:
    """It stays between empty and full."""
    meters, found = stats.sheet.meters, meter_named(stats.sheet.meters, name)
    if found not in meters:
        return stats.with_willpower(amount) if found else stats
    least, most = meters[found].bounds_of_a_change()
    meter = meters[found].replace(current=max(min(meters[found].current + amount, most), least))
    return stats.with_sheet(stats.sheet.replace(meters=meters | {found: meter}))


def refilled(stats: Stats, periods: Collection[str]) -> Stats:
    """With every meter full whose `refill` is one of these."""
    full = {
        name: meter.replace(current=meter.max)
        for name, meter in stats.sheet.meters.items()
        if meter.refill in periods and meter.current < meter.max
    }
    return stats.with_sheet(stats.sheet.replace(meters=stats.sheet.meters | full)) if full else stats
