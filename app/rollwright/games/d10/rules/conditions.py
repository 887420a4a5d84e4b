"""Conditions and states: the format of their data, and which of them a character is under."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Annotated, Literal

from pydantic import Field

from rollwright.games.d10.data import read_data
from rollwright.games.d10.rules.damage_shapes import DamageType
from rollwright.games.d10.rules.formulas import Formula
from rollwright.games.d10.rules.gifts import LastingGifts, OnChecks
from rollwright.games.d10.rules.trait_ids import AttributeId, DerivedId, RolledTraits, Save
from rollwright.games.d10.rules.vocabularies import ConditionId, StateId
from rollwright.shapes import Input, Shape

MAX_POINTS = 10_000
REPAIR_PRICE = 50  # the reward points that the Lord God takes for a point

ConditionPoints = Annotated[int, Field(ge=0, le=MAX_POINTS)]
Level = Literal["light", "heavy", "ruin"]
Forbidden = Literal["actions", "attacks", "reflex", "all_out", "extended", "long_actions", "refills"]


class D10ConditionPoints(Input):
    """The two counters of one condition. The larger is in force."""

    stacking: ConditionPoints = 0
    """Points that add up."""
    fixed: ConditionPoints = 0
    """Points of which only the highest count."""

    @property
    def in_force(self) -> int:
        return max(self.stacking, self.fixed)


class D10Condition(Shape):
    """A condition that a character has."""

    points: int
    """The points in force."""
    level: Level
    """`heavy` from the highest key attribute, and `ruin` above twice their sum, if its kind has those."""


class WhenAttacked(OnChecks):
    """A change to each attack on the bearer that has these tags."""

    defense: Formula = "0"
    """What it adds to the whole defence."""
    erosion: Formula = "0"
    """What it takes from base defence, then dodge, then parry."""
    dice: Formula = "0"
    """The dice that it gives the attacker."""


class Rule(LastingGifts):
    aliases: list[str] = []
    """Other names by which it may be typed."""
    erosion: Formula = "0"
    """What it takes from base defence, then dodge, then parry."""
    when_attacked: list[WhenAttacked] = []


class ConditionRule(Rule):
    keys: list[AttributeId] = Field(min_length=1)
    """The attributes that decide its level."""
    heavy: StateId | None = None
    """The state that it brings once it is heavy. With none, it stays light."""
    has_ruin: bool = False
    save: Save | None = None
    save_traits: RolledTraits | None = None
    """With neither this nor `save`, it is saved against with the lowest key attribute and survival."""
    cancels: ConditionId | None = None
    """New points first take off as many of this one."""
    fades: int = 0
    """The points that it loses each round."""
    wounds: DamageType | None = None
    """Each point deals a lethal wound of this type as the bearer's turn ends."""

    def level_of(self, points: int, values: Mapping[str, int]) -> Level:
        keys = [values[key] for key in self.keys]
        if self.has_ruin and points > 2 * sum(keys):
            return "ruin"
        return "heavy" if self.heavy and points >= max(keys) else "light"


class StateRule(Rule):
    implies: list[StateId] = []
    replaces: ConditionId | None = None
    """That condition has no effect of its own meanwhile, and its points are this state's `level`."""
    forbids: list[Forbidden] = []
    loses: list[DerivedId] = []
    """These values are 0."""
    halves: list[DerivedId] = []
    wear: int = 1
    """What each earlier attack of a round takes off the defence."""
    fails: list[OnChecks] = []
    """These checks fail with no roll."""
    half_successes: list[OnChecks] = []
    trains: bool = False
    """Whether it lifts the penalties for an untrained skill and for a missing specialty."""
    opening: Literal["no_base_defense", "next_close_attack", "other_attackers"] | None = None
    """When it loses `opening_loses`. The next close attack is its cause's, and the others are not."""
    opening_loses: list[DerivedId] = []
    ends_with_damage: bool = False
    overflows: dict[ConditionId, DamageType] = {}
    """More points of these conditions are lethal wounds of these types instead."""


@cache
def condition_rules() -> dict[str, ConditionRule]:
    return {each: ConditionRule.model_validate(entry) for each, entry in read_data("conditions").items()}


@cache
def state_rules() -> dict[str, StateRule]:
    return {each: StateRule.model_validate(entry) for each, entry in read_data("states").items()}


def conditions_of(
    counters: Mapping[str, D10ConditionPoints], values: Mapping[str, int]
) -> dict[str, D10Condition]:
    return {
        each: D10Condition(points=points, level=condition_rules()[each].level_of(points, values))
        for each, counter in counters.items()
        if (points := counter.in_force)
    }


def states_of(
    conditions: Mapping[str, D10Condition], given: Iterable[str], immune: frozenset[str]
) -> list[str]:
    """Those that effects give, those of heavy conditions, and all that they imply."""
    heavy = [condition_rules()[each].heavy for each, had in conditions.items() if had.level != "light"]
    found = [*given, *filter(None, heavy)]
    states: list[str] = []
    for state in found:  # the list grows as it is read
        if state not in states and state not in immune:
            states.append(state)
            found += state_rules()[state].implies
    return states
