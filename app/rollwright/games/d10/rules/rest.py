"""Resting: what it heals, refills and ends, and the saves that it gives."""

from collections import Counter
from typing import Annotated, NamedTuple, Self, TypeVar

from pydantic import Field, model_validator

from rollwright.dice.sources import Dice
from rollwright.games.d10.rules.checks import Check, CheckResult, resolve_check
from rollwright.games.d10.rules.conditions import REPAIR_PRICE
from rollwright.games.d10.rules.gene_lock import in_pain
from rollwright.games.d10.rules.sheet_changes import relieved
from rollwright.games.d10.rules.sheet_checks import condition_save, plan_check
from rollwright.games.d10.rules.upkeep import Span, Upkeep, after_span, faded
from rollwright.games.d10.rules.values import Stats
from rollwright.games.d10.rules.vitals import Vitals
from rollwright.games.d10.rules.vocabularies import ConditionId
from rollwright.games.d10.rules.wounds import MAX_WOUNDS, D10Track, D10Wounds, Points
from rollwright.messages import msg
from rollwright.shapes import Input, Shape, field_error

V = TypeVar("V", bound=Vitals)

_DAY = 24 * 60
_NIGHT = 8 * 60
_ROUNDS_IN_A_MINUTE = 10
_MINUTES_FOR_A_SAVE = 15
_MINUTES_TO_HEAL = {"bashing": 15, "lethal": 2 * _DAY, "aggravated": 7 * _DAY}
AGGRAVATED_PRICE = 200
MAX_SAVES = _DAY // _MINUTES_FOR_A_SAVE
_MAX_DICE = 5000  # no more saves are rolled after so many dice


class D10Rest(Input):
    """Time to recover in."""

    minutes: Annotated[int, Field(ge=1, le=10_000_000)] | None = None
    """It heals a bashing wound in 15 minutes, then a lethal in 2 days, then an aggravated in 7."""
    between_films: bool = False
    """In place of `minutes`: all heals, and each aggravated wound costs 200 points of the purse."""
    aggravated: Points | None = None
    """Between films, the most aggravated wounds to pay for. By default, all that the purse covers."""
    condition_points: Points | None = None
    """Between films, the most points of conditions to pay for, at 50 each. By default, all that it covers."""
    save_against: ConditionId | None = None
    """The condition to save against first, once in each 15 minutes. By default, the one with most points."""

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if (self.minutes is not None) == self.between_films:
            raise field_error(msg("Send either `minutes` or `between_films`."), "minutes")
        if self.aggravated is not None and not self.between_films:
            raise field_error(msg("Wounds are paid for only between films: leave this out."), "aggravated")
        if self.condition_points is not None and not self.between_films:
            detail = msg("Conditions are paid for only between films: leave this out.")
            raise field_error(detail, "condition_points")
        if self.save_against and self.between_films:
            raise field_error(msg("No saves are rolled between films: leave this out."), "save_against")
        return self


class D10Recovery(D10Wounds):
    """What a rest healed, gave and cost."""

    willpower: int = 0
    """The willpower that came back."""
    points: int = 0
    """The reward points that were paid."""
    conditions: dict[str, int] = {}
    """The points that went, by the id of their condition."""


class D10SaveRoll(Shape):
    """A save against the points of a condition. Each success takes one off."""

    condition: str
    """The condition's id."""
    request: Check
    """The check that it came to."""
    result: CheckResult
    """What it rolled."""


class Rested(NamedTuple):
    recovery: D10Recovery
    upkeep: Upkeep
    rolls: list[D10SaveRoll]


def rest_has_dice(character: Vitals, rest: D10Rest) -> bool:
    character = _after_the_time(character, rest)[0]
    return has_pain_save(character) or bool(_saves_in(rest) and _next_save(character.stats(), rest))


def rested(before: V, rest: D10Rest, dice: Dice) -> tuple[V, Rested]:
    character, upkeep = _after_the_time(before, rest)
    character, rolls = after_pain_save(character, dice)
    character, healed = _healed(character, rest)
    if rest.between_films:
        character = _relieved_for_points(character, rest)
    else:
        character, saves = _after_saves(character, rest, dice)
        rolls += saves
    return character, Rested(_recovery(before, character, healed), upkeep, rolls)


def repaired(before: V, *, may_pay: bool) -> tuple[V, D10Recovery]:
    """What the Lord God does as a film ends: all that is free, and then as much as the purse covers."""
    most = None if may_pay else 0
    rest = D10Rest(between_films=True, aggravated=most, condition_points=most)
    character, healed = _healed(_after_the_time(before, rest)[0], rest)
    character = _relieved_for_points(character, rest)
    return character, _recovery(before, character, healed)


def _recovery(before: Vitals, after: Vitals, healed: D10Wounds) -> D10Recovery:
    old, new = before.stats(), after.stats()
    return D10Recovery(
        **dict(healed),
        willpower=new.willpower_left - old.willpower_left,
        points=before.purse.points - after.purse.points,
        conditions=counted_points(old) - counted_points(new),
    )


def has_pain_save(character: Vitals) -> bool:
    lock = character.gene_lock
    return bool(lock and lock.pain_due and _save_against(character.stats(), "pain"))


def after_pain_save(character: V, dice: Dice) -> tuple[V, list[D10SaveRoll]]:
    """It takes the pain that its gene lock has left due, less the successes of its save."""
    if not ((lock := character.gene_lock) and lock.pain_due):
        return character, []
    stats = character.stats()
    rolls = [_rolled("pain", check, dice)] if (check := _save_against(stats, "pain")) else []
    stats = in_pain(stats, lock.pain_due - sum(each.result.successes for each in rolls))
    return character.replace(gene_lock=lock.replace(pain_due=0)).with_stats(stats), rolls


def _nights_in(minutes: int) -> int:
    return (minutes + _DAY - _NIGHT) // _DAY


def _refills(character: Vitals, rest: D10Rest) -> bool:
    return rest.between_films or not character.stats().forbids("refills")


def _saves_in(rest: D10Rest) -> int:
    return min((rest.minutes or 0) // _MINUTES_FOR_A_SAVE, MAX_SAVES)


def _after_the_time(character: V, rest: D10Rest) -> tuple[V, Upkeep]:
    """All that needs no dice and no payment: effects end, pools refill, and some conditions fade."""
    span: Span = "film" if rest.minutes is None else "day" if _nights_in(rest.minutes) else "pause"
    character, upkeep = after_span(character, span, refills=_refills(character, rest))
    stats = character.stats()
    for condition in counted_points(stats):
        stats = faded(stats, condition, rounds=(rest.minutes or _DAY) * _ROUNDS_IN_A_MINUTE)
    return character.with_stats(stats), upkeep


def _healed(character: V, rest: D10Rest) -> tuple[V, D10Wounds]:
    before, purse = character.stats(), character.purse
    if rest.minutes is None:
        wanted = MAX_WOUNDS if rest.aggravated is None else rest.aggravated
        healing = before.track.wounds.replace(aggravated=min(purse.points // AGGRAVATED_PRICE, wanted))
        spare, nights, awake = 0, character.sheet.willpower_spent, 0
    else:
        healing, spare = _healed_in(character.rested_minutes + rest.minutes, before.track)
        nights = _nights_in(rest.minutes) if _refills(character, rest) else 0
        awake = max(character.awake_minutes - rest.minutes, 0)
    track, healed = before.track.healed(healing)
    if rest.between_films:
        purse = purse.replace(points=purse.points - healed.aggravated * AGGRAVATED_PRICE)
    character = character.replace(purse=purse, rested_minutes=spare, awake_minutes=awake)
    return character.with_stats(before.with_track(track).with_willpower(nights)), healed


def _healed_in(minutes: int, track: D10Track) -> tuple[D10Wounds, int]:
    """The wounds that this rest heals, lightest first, and the minutes to spare."""
    healed = {}
    for wound, each in _MINUTES_TO_HEAL.items():
        healed[wound] = min(getattr(track, wound), minutes // each)
        minutes -= healed[wound] * each
    return D10Wounds(**healed), minutes


def counted_points(stats: Stats) -> Counter[str]:
    """Both counters of each condition together, since a save or a payment takes a point off only one."""
    return +Counter({name: each.stacking + each.fixed for name, each in stats.sheet.conditions.items()})


def _relieved_for_points(character: V, rest: D10Rest) -> V:
    stats, points = character.stats(), character.purse.points
    wanted = MAX_WOUNDS if rest.condition_points is None else rest.condition_points
    for condition, has in counted_points(stats).most_common():
        if removed := min(has, wanted, points // REPAIR_PRICE):
            stats = relieved(stats, condition, removed)
            wanted, points = wanted - removed, points - removed * REPAIR_PRICE
    return character.replace(purse=character.purse.replace(points=points)).with_stats(stats)


def _after_saves(character: V, rest: D10Rest, dice: Dice) -> tuple[V, list[D10SaveRoll]]:
    stats, rolls, drawn = character.stats(), list[D10SaveRoll](), 0
    while len(rolls) < _saves_in(rest) and drawn < _MAX_DICE and (save := _next_save(stats, rest)):
        rolls.append(roll := _rolled(*save, dice))
        drawn += len(roll.result.dice)
        if roll.result.successes:
            stats = relieved(stats, roll.condition, roll.result.successes)
    return character.with_stats(stats), rolls


def _next_save(stats: Stats, rest: D10Rest) -> tuple[str, Check] | None:
    points = counted_points(stats)
    for condition in sorted(points, key=lambda each: (each != rest.save_against, -points[each])):
        if check := _save_against(stats, condition):
            return condition, check
    return None


def _save_against(stats: Stats, condition: str) -> Check | None:
    """None if it fails with no roll. Dice may have been drawn, so a pool past its limits is cut to them."""
    return plan_check(stats, condition_save(stats, condition), clamps=True)[0]


def _rolled(condition: str, check: Check, dice: Dice) -> D10SaveRoll:
    return D10SaveRoll(condition=condition, request=check, result=resolve_check(check, dice))
