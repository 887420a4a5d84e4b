"""A check from a sheet: its working, and the plain check that it comes to."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from rollwright.dice.choice import DiceChoice
from rollwright.dice.sources import Dice
from rollwright.games.d10.rules.check_bonuses import bonuses_on as bonuses_on
from rollwright.games.d10.rules.checks import Check, CheckResult, Goal, resolve_check
from rollwright.games.d10.rules.conditions import condition_rules, state_rules
from rollwright.games.d10.rules.odds_shapes import CheckOdds
from rollwright.games.d10.rules.parts import D10Part as D10Part, is_rolled as is_rolled
from rollwright.games.d10.rules.pools import (
    MAX_LUCK,
    MAX_POOL_SIZE,
    MAX_SUCCESS_MODIFIER,
    Again,
    SuccessModifier,
)
from rollwright.games.d10.rules.sent_sheets import SentSheet
from rollwright.games.d10.rules.sheets import USUAL_SIZE
from rollwright.games.d10.rules.tags import Tags, check_tags
from rollwright.games.d10.rules.trait_ids import RolledTraits as RolledTraits, Save, require_one_check
from rollwright.games.d10.rules.traits import ATTRIBUTES, is_branch, legend, skill_group, skill_successes
from rollwright.games.d10.rules.values import Stats
from rollwright.messages import msg
from rollwright.metadata import Echo
from rollwright.refusal import Error, Refusal
from rollwright.shapes import IfAny, Input, Name, Shape, Text, field_error
from rollwright.text.matching import same_name_in

WILLPOWER_DICE = 3
MAX_HELP_DICE = 1000

Modifier = Annotated[int, Field(ge=-1000, le=1000)]

_SAVES = {"reflex": ("dexterity", "athletics"), "fortitude": ("stamina", "survival")}
_LOST_IF_UNTRAINED = {"physical": 1, "social": 2}


class D10Attempt(Input):
    """Which traits to roll, and what modifies them."""

    traits: RolledTraits | None = None
    """The ids of one or two attributes, or of one attribute and one skill."""
    save: Save | None = None
    """A save, in place of `traits`."""
    specialty: Name | None = None
    """It adds a die if the sheet has it. If not, it halves the skill, except in a save."""
    modifier: Modifier = 0
    """Dice to add or, if negative, to take away."""
    bonus_successes: SuccessModifier = 0
    """Bonus successes besides the sheet's."""
    willpower: bool = False
    """Whether to spend 1 willpower for 3 dice."""
    again: Again = 10
    """A die that shows this or more earns another die. 11 turns that off."""
    tags: IfAny[Tags] = Field(default_factory=list)
    """What the story makes true of it, such as `listening` or a group's own word. Bonuses may need these."""

    @model_validator(mode="after")
    def _is_a_check_of_the_rules(self) -> Self:
        if (self.traits is None) == (self.save is None):
            raise field_error(msg("Send either `traits` or `save`."), "traits")
        if self.traits:
            require_one_check(self.traits, "traits")
        if self.specialty and self.save not in _SAVES and not self.takes_help:
            raise field_error(msg("A specialty needs a skill: name one, or leave this out."), "specialty")
        return self

    @property
    def takes_help(self) -> bool:
        return any(trait not in ATTRIBUTES for trait in self.traits or ())

    def require_takes_help(self, field: str) -> None:
        if not self.takes_help:
            raise field_error(msg("Help is only for a check with a skill, and never for a save."), field)


class D10Roll(D10Attempt, Goal):
    """Which traits to roll, what modifies them, and the goal."""


class D10SheetCheck(D10Roll):
    """A sheet, and a check to make from it."""

    sheet: SentSheet
    """The sheet."""
    help_dice: int = Field(default=0, ge=0, le=MAX_HELP_DICE)
    """The successes that helpers rolled on the same check."""

    @model_validator(mode="after")
    def _can_be_helped(self) -> Self:
        if self.help_dice:
            self.require_takes_help("help_dice")
        return self


class D10SheetCheckRequest(DiceChoice, D10SheetCheck):
    """A check from a sheet, and the dice to roll it with."""


class D10Working(Shape):
    check: Check | None
    """The check that it comes to; null if it fails with no roll."""
    parts: list[D10Part]
    """How it comes to that."""


class D10SheetCheckResult(D10Working):
    """A rolled check from a sheet."""

    result: CheckResult | None
    """What it rolled; null if it fails with no roll."""
    metadata: Echo = None
    text: Text = None
    """With `?locale=`: the working and the result in words, ready to post."""


class D10SheetCheckOdds(CheckOdds, D10Working):
    """The odds of a check from a sheet, with its working."""


def plan_check(
    stats: Stats,
    roll: D10Roll,
    help_dice: int = 0,
    *,
    tags: Iterable[str] = (),
    clamps: bool = False,
    more_parts: Iterable[D10Part] = (),
) -> tuple[Check | None, list[D10Part]]:
    """`tags` are besides the roll's own. With `clamps`, a pool past its limits is cut instead of refused."""
    if roll.willpower:
        stats.require_willpower(("willpower",))
    traits: Sequence[str] = roll.traits or _SAVES.get(str(roll.save)) or ()
    if roll.save == "will":
        parts = list(_will_parts(stats))
    elif roll.save == "reflex" and stats.is_down and not stats.awake:
        parts = [D10Part(source="down")]
    else:
        halves = roll.save is None and "save" not in roll.tags
        parts = list(trait_parts(stats, traits, roll.specialty, halves=halves))
    if not is_rolled(parts):
        return None, parts
    again = roll.again
    if stats.givers or stats.sheet.size != USUAL_SIZE:
        more = (*roll.tags, *tags, *(["spent_willpower"] if roll.willpower else []))
        bonuses = bonuses_on(stats, check_tags(traits, roll.save, more))
        if failing := [part for part in bonuses.parts if part.fails]:
            return None, [*parts, failing[0]]
        parts += bonuses.parts
        again = min(again, bonuses.again)
    parts += more_parts
    parts += extra_parts(roll.modifier, roll.bonus_successes, roll.willpower)
    if help_dice:
        parts.append(D10Part(source="help", dice=help_dice))
    return check_of(
        stats, parts, clamps=clamps, again=again, open=roll.open, dc=roll.dc, label=roll.label
    ), parts


def condition_save(stats: Stats, condition: str) -> D10Roll:
    """The usual save against a condition: an open check, each success of which takes off a point."""
    rule = condition_rules()[condition]
    if rule.save:
        return D10Roll(save=rule.save, open=True, tags=[condition])
    traits = rule.save_traits or [min(rule.keys, key=stats.value), "survival"]
    return D10Roll(traits=traits, open=True, tags=["save", condition])


def check_of(stats: Stats, parts: Sequence[D10Part], *, clamps: bool = False, **rest: Any) -> Check:
    """The check that these parts come to. `rest` are its other fields, such as `again` and `dc`."""
    totals = totals_of(parts, clamps=clamps)
    if totals["pool"] <= 0:
        totals["luck"] = luck_of(stats)
    return Check(**totals, **rest)


def luck_of(stats: Stats) -> int:
    return min(legend(stats.values["presence"]), MAX_LUCK)


def resolve_if_rolled(check: Check | None, dice: Dice) -> CheckResult | None:
    return resolve_check(check, dice) if check else None


def trait_parts(
    stats: Stats, traits: Sequence[str], specialty: str | None, *, halves: bool
) -> Iterator[D10Part]:
    for attribute in (trait for trait in traits if trait in ATTRIBUTES):
        value = stats.values[attribute]
        yield D10Part(source=attribute, dice=value, bonus_successes=legend(value))
        if attribute == "strength" and legend(value):
            yield D10Part(source="strength_legend", dice=legend(value))
    for skill in (trait for trait in traits if trait not in ATTRIBUTES):
        yield from _skill_parts(stats, skill, specialty, halves)


def extra_parts(modifier: int, bonus_successes: int, willpower: bool) -> Iterator[D10Part]:
    if modifier or bonus_successes:
        yield D10Part(source="modifier", dice=modifier, bonus_successes=bonus_successes)
    if willpower:
        yield D10Part(source="spent_willpower", dice=WILLPOWER_DICE)


def totals_of(parts: Sequence[D10Part], *, clamps: bool = False) -> dict[str, Any]:
    """The fields of a `Pool`, if they are within its limits."""
    pool = bonus = lost = 0
    for part in parts:
        pool, bonus, lost = pool + part.dice, bonus + part.bonus_successes, lost + part.lost_successes
    if (pool > MAX_POOL_SIZE or bonus > MAX_SUCCESS_MODIFIER) and not clamps:
        detail = msg(
            "This comes to {pool} dice and {bonus} bonus successes: keep them to {most} and {most_bonus}.",
            pool=pool,
            bonus=bonus,
            most=MAX_POOL_SIZE,
            most_bonus=MAX_SUCCESS_MODIFIER,
        )
        raise Refusal(Error.invalid_request, detail)
    return {
        "pool": max(min(pool, MAX_POOL_SIZE), -MAX_POOL_SIZE),
        "bonus_successes": max(min(bonus, MAX_SUCCESS_MODIFIER), 0),
        "lost_successes": min(lost, MAX_SUCCESS_MODIFIER),
        "halved": any(part.halves for part in parts),
    }


def _skill_parts(stats: Stats, skill: str, specialty: str | None, halves: bool) -> Iterator[D10Part]:
    value = stats.value(skill)
    yield D10Part(source=skill, dice=value, bonus_successes=skill_successes(value))
    trains = bool(stats.states) and any(state_rules()[state].trains for state in stats.states)
    is_untrained = not (value or trains)
    if is_untrained and skill_group(skill) not in _LOST_IF_UNTRAINED:
        yield D10Part(source="no_training")
        return
    if is_branch(skill):
        yield D10Part(source="specialty", name=skill.partition(":")[2], dice=1)
    elif specialty and (known := same_name_in(stats.sheet.specialties.get(skill, ()), specialty)):
        yield D10Part(source="specialty", name=known, dice=1)
    elif specialty and halves and not trains:
        bonus = skill_successes(value // 2) - skill_successes(value)
        yield D10Part(
            source="missing_specialty", name=specialty, dice=value // 2 - value, bonus_successes=bonus
        )
    if is_untrained:
        yield D10Part(source="untrained", lost_successes=_LOST_IF_UNTRAINED[skill_group(skill)])


def _will_parts(stats: Stats) -> Iterator[D10Part]:
    yield D10Part(source="willpower", dice=stats.values["willpower"])
    if of_resolve := legend(stats.values["resolve"]):
        yield D10Part(source="resolve_legend", dice=of_resolve, bonus_successes=of_resolve)
    if of_composure := legend(stats.values["composure"]):
        yield D10Part(source="composure_legend", bonus_successes=of_composure)
