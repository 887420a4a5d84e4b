"""Uses and damage with no table. Odds import their rules when called, as those load numpy."""

from functools import cache, partial
from math import isqrt, prod

from rollwright.engine.jobs import Job
from rollwright.engine.routes import Routes
from rollwright.games.d10.errors import D10Error
from rollwright.games.d10.rules.damage import D10DamageRequest, D10DamageResult, damage_sheet
from rollwright.games.d10.rules.defense import Target
from rollwright.games.d10.rules.manoeuvres import MANOEUVRES, manoeuvre_rules
from rollwright.games.d10.rules.sheet_changes import overflow
from rollwright.games.d10.rules.use_choices import chosen_action
from rollwright.games.d10.rules.use_plans import Planned, TargetPlan, UsePlan, plan_use
from rollwright.games.d10.rules.use_requests import (
    D10SheetUse,
    D10SheetUseRequest,
    D10TargetResult,
    D10UseOdds,
    D10UseResult,
)
from rollwright.games.d10.rules.use_shapes import D10Use
from rollwright.games.d10.rules.uses import Hit, roll_use
from rollwright.games.d10.rules.values import Stats
from rollwright.games.d10.uses import text
from rollwright.messages import msg
from rollwright.refusal import bad_field
from rollwright.shapes import Shape
from rollwright.text.words import LOCALES, words_for

USES = Routes("/v1/d10", "d10 sheets")
ATTACK_ERRORS = [D10Error.no_willpower, D10Error.cannot_afford, D10Error.forbidden_by_state]
USE_ERRORS = [*ATTACK_ERRORS, D10Error.unknown_ability, D10Error.unknown_weapon]
# The odds take some microseconds for each case.
_LIGHT_CASES = 200
_MOST_CASES = 200_000


class D10Manoeuvre(Shape):
    """One of the manoeuvres that every character has."""

    id: str
    """What requests call it."""
    names: dict[str, str]
    """Its name in each language, by locale."""
    rides: bool
    """True if it goes with an attack, and false if it is a use of its own."""
    group: str | None
    """An attack takes at most one of a group."""
    needs: list[str]
    """The weapon must be of one of these kinds, or be `close` or `ranged`. With none, any will do."""
    requires: str | None
    """The state that its user must be in."""
    most_level: str | None
    """A formula: the highest `level`; null if it has no level."""
    most_targets: int | None
    """The most targets; null if it sets no limit."""
    use: D10Use
    """What it rolls and does, as on an ability."""


class D10Manoeuvres(Shape):
    """Every manoeuvre."""

    items: list[D10Manoeuvre]
    """Those that go with an attack, and then the others."""


@USES.query("GET /manoeuvres")
@cache
def list_d10_manoeuvres() -> D10Manoeuvres:
    """List the manoeuvres, with their names in each language.

    An attack or a use takes their ids in `manoeuvres`. The list is the same for every table, so read it once.
    """
    items = [
        D10Manoeuvre.read(
            dict(rule)
            | {"id": each, "names": {to: words_for(to).render(MANOEUVRES.names[each]) for to in LOCALES}}
        )
        for each, rule in manoeuvre_rules().items()
    ]
    return D10Manoeuvres(items=items)


@USES.query("POST /damage", with_text=text.damage_with_text)
def damage_d10_sheet(body: D10DamageRequest) -> D10DamageResult:
    """Put damage through a sheet's protections.

    The answer has what got through, what each protection did, and the wounds afterwards. Nothing is stored.
    """
    return damage_sheet(body)


@USES.query("POST /uses", USE_ERRORS, with_text=text.use_with_text)
def roll_d10_use(body: D10SheetUseRequest) -> D10UseResult:
    """Roll one sheet's use of an ability or a manoeuvre on others.

    It needs no table: send all the sheets. Nothing is stored, so the caller saves the sheets in the answer.
    The dice go to the user's check, and then to each target's rolls in turn.
    """
    plan = _plan_of(body)
    with body.dice() as dice:
        used = roll_use(plan, dice)
    return D10UseResult(
        check=plan.roll.check if plan.roll else None,
        parts=plan.roll.parts if plan.roll else [],
        result=used.result,
        user=used.user.stats.sheet,
        user_changes=used.user.changes(),
        targets=list(map(_result_of, used.hits)),
    )


@USES.query("POST /uses/odds", USE_ERRORS)
def get_d10_use_odds(body: D10SheetUse) -> Job[D10UseOdds]:
    """Work out the odds of a use on each of its targets.

    It takes the same sheets as a use, and gives the exact chance that each target is affected, and its mean
    damage. No die is rolled.
    """
    return use_odds_job(_plan_of(body))


def use_odds_job(plan: UsePlan) -> Job[D10UseOdds]:
    from rollwright.games.d10.rules.use_odds import use_odds

    return Job(partial(use_odds, plan), has_light_odds(plan))


def has_light_odds(plan: UsePlan) -> bool:
    """It refuses those that would take too long."""
    cases = sum(_cases(plan, target) for target in plan.targets)
    if cases > _MOST_CASES:
        raise bad_field(
            msg("These odds have too many cases to count: ask about fewer targets or dice."), "targets"
        )
    return cases <= _LIGHT_CASES


def _cases(plan: UsePlan, target: TargetPlan) -> int:
    payload = plan.payload
    rolls = [
        _counts(target.check or (target.attack.roll if target.attack else plan.roll)),
        _counts(target.save),
    ]
    overflowing = [
        _counts(save)
        for rider, save in zip(payload.riders, target.rider_saves, strict=True)
        if overflow(target.target.stats, rider.infliction.condition)
    ]
    for_each = max(len(payload.entries), 1) + sum(overflowing) * sum(overflowing[1:], 1)
    return (prod(rolls) if payload.reads_successes else sum(rolls)) * for_each


def _counts(roll: Planned | None) -> int:
    """About how many counts of successes are likely enough to matter."""
    return 20 + 10 * isqrt(roll.check.size) if roll and roll.check else 1


def _plan_of(body: D10SheetUse) -> UsePlan:
    user = Stats(body.user)
    action = chosen_action(user, body, body.ability, body.weapon)
    return plan_use(user, action, body, [Target(Stats(sheet)) for sheet in body.targets])


def _result_of(hit: Hit) -> D10TargetResult:
    return D10TargetResult(
        rolls=hit.rolls,
        save=next((roll.result for roll in hit.rolls if roll.purpose in ("save", "resistance")), None),
        margin=hit.margin,
        taken=hit.dealt,
        steps=hit.steps,
        changes=hit.sheet.changes(),
        sheet=hit.sheet.stats.sheet,
    )
