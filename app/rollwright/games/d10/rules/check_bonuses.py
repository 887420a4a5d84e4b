"""What a character's abilities, effects, size, conditions and states do to one check."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from rollwright.games.d10.rules.conditions import ConditionRule, StateRule
from rollwright.games.d10.rules.formulas import evaluate
from rollwright.games.d10.rules.gifts import CHECK_FORMULAS, D10CheckBonus, Gifts
from rollwright.games.d10.rules.parts import D10Part
from rollwright.games.d10.rules.sheets import USUAL_SIZE
from rollwright.games.d10.rules.stacking import Claim, Giver, counted
from rollwright.games.d10.rules.tags import STORY_TAGS
from rollwright.games.d10.rules.values import Stats
from rollwright.games.d10.rules.working_out import size_steps

_MOST_KEPT = 16


class CheckBonuses(NamedTuple):
    parts: tuple[D10Part, ...] = ()
    """One for each source that changes the dice or the successes."""
    piercing: int = 0
    high_speed: int = 0
    most: int = 0
    again: int = 11
    """The lowest again value that anything gives. Use the lower of this and the check's own."""


_NONE = CheckBonuses()


def bonuses_on(stats: Stats, tags: frozenset[str]) -> CheckBonuses:
    if not stats.givers and stats.sheet.size == USUAL_SIZE:
        return _NONE
    known = stats.worked_out.bonuses_by_tags
    if (bonuses := known.get(tags)) is None:
        bonuses = _bonuses_on(stats, tags)
        if len(known) < _MOST_KEPT:
            known[tags] = bonuses
    return bonuses


def _bonuses_on(stats: Stats, tags: frozenset[str]) -> CheckBonuses:
    givers = [giver for giver in stats.givers if giver.gifts.check_bonuses]
    if steps := size_steps(stats.sheet.size):
        givers.append(Giver(_size(), "size", steps))
    claims: dict[str, list[Claim]] = {field: [] for field in CHECK_FORMULAS}
    again = _NONE.again
    for giver in givers:
        if fitting := [bonus for bonus in giver.gifts.check_bonuses if bonus.fits(tags)]:
            again = min(again, *(bonus.again or again for bonus in fitting))
            for field, each in claims.items():
                each += _claims(stats, giver, fitting, field)
    dice, successes, *to_attacks = (counted(claims[field]) for field in CHECK_FORMULAS)
    totals: dict[int, dict[str, int]] = {}
    for claim in dice:
        totals.setdefault(id(claim.giver), {}).setdefault("dice", 0)
        totals[id(claim.giver)]["dice"] += claim.amount
    for claim in successes:
        total = totals.setdefault(id(claim.giver), {})
        field = "bonus_successes" if claim.amount > 0 else "lost_successes"
        total[field] = total.get(field, 0) + abs(claim.amount)
    parts = [_part(giver, totals[id(giver)]) for giver in givers if any(totals.get(id(giver), {}).values())]
    piercing, high_speed, most = (sum(claim.amount for claim in each) for each in to_attacks)
    return CheckBonuses((*parts, *_remarks(stats, tags)), piercing, high_speed, most, again)


def _claims(stats: Stats, giver: Giver, bonuses: list[D10CheckBonus], field: str) -> list[Claim]:
    claims = [
        Claim(evaluate(formula, stats.scope(giver.level)), bonus.type, giver)
        for bonus in bonuses
        if (formula := getattr(bonus, field))
    ]
    if isinstance(giver.gifts, ConditionRule):  # a condition counts once in a check, at its worst
        return sorted(claims, key=lambda claim: claim.amount)[:1]
    return claims


def _part(giver: Giver, totals: dict[str, int]) -> D10Part:
    name = giver.gifts.name if giver.source in ("ability", "effect") else None
    return D10Part.model_validate({"source": giver.source, "name": name, **totals})


def _remarks(stats: Stats, tags: frozenset[str]) -> Iterator[D10Part]:
    """The states that fail or halve the check, and the conditions that only the story could bring to bear."""
    for rule, source, _, _ in stats.givers:
        if isinstance(rule, StateRule):
            if any(each.fits(tags) for each in rule.fails):
                yield D10Part(source=source, fails=True)
            elif any(each.fits(tags) for each in rule.half_successes):
                yield D10Part(source=source, halves=True)
        elif isinstance(rule, ConditionRule) and (needed := _missing_tag(rule, tags)):
            yield D10Part(source=source, needs_tag=needed)


def _missing_tag(rule: ConditionRule, tags: frozenset[str]) -> str | None:
    if _fits(rule, tags):
        return None
    return next((tag for tag in STORY_TAGS if _fits(rule, tags | {tag})), None)


def _fits(gifts: Gifts, tags: frozenset[str]) -> bool:
    return any(bonus.fits(tags) for bonus in gifts.check_bonuses)


@cache
def _size() -> Gifts:
    """Its `level` is the steps of size."""
    return Gifts(
        name="size",
        check_bonuses=[
            D10CheckBonus(on=["strength"], dice="level", type="size"),
            D10CheckBonus(on=["attack+close"], dice="-level", most="level", type="size"),
        ],
    )
