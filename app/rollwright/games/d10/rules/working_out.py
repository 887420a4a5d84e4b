"""Working out a sheet's values from its bases, its bonuses, its size, its conditions and its states."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from rollwright.games.d10.rules.conditions import (
    D10Condition,
    Rule,
    StateRule,
    condition_rules,
    conditions_of,
    state_rules,
    states_of,
)
from rollwright.games.d10.rules.formulas import evaluate
from rollwright.games.d10.rules.sheets import USUAL_SIZE, D10Sheet
from rollwright.games.d10.rules.stacking import Giver, effects_in_force, scope_of
from rollwright.games.d10.rules.traits import legend, legend_sum

ERODED_FIRST = ("base_defense", "dodge", "parry")


@dataclass(slots=True)
class WorkedOut:
    """All that follows from a sheet, but for its wounds and what it has spent."""

    values: dict[str, int]
    givers: list[Giver]
    conditions: dict[str, D10Condition]
    states: list[str]
    immunities: frozenset[str]
    bonuses_by_tags: dict[frozenset[str], Any] = field(default_factory=dict)
    """What `bonuses_on` has found, kept for the sheet's next check."""


def inputs_of(sheet: D10Sheet) -> object:
    """All that `work_out` reads."""
    return (
        sheet.attributes,
        sheet.skills,
        sheet.size,
        sheet.abilities,
        sheet.effects,
        sheet.conditions,
        sheet.undead,
    )


def work_out(sheet: D10Sheet) -> WorkedOut:
    givers = sheet.givers()
    bonused = sheet.bonused(givers)
    values, immunities = (
        bonused.values,
        frozenset([each for giver in givers for each in giver.gifts.immunities]),
    )
    conditions, states, rules = {}, [], []
    if sheet.conditions or sheet.effects:
        conditions = conditions_of(sheet.conditions, values)
        given = [state for effect in effects_in_force(sheet.effects) for state in effect.states]
        states = states_of(conditions, given, immunities)
        rules = _rules_in_force(conditions, states)
        givers += rules
    totals = _from_traits(values, sheet.size)
    for trait, bonus in bonused.totals(givers, derived=True).items():
        totals[trait] = max(totals.get(trait, 0) + bonus, 0)
    values |= totals
    if steps := size_steps(sheet.size):
        _apply_size(values, steps)
    if sheet.undead:
        values["health"] *= 2
    for rule, _, level, _ in rules:
        assert isinstance(rule, Rule)
        erode(values, evaluate(rule.erosion, scope_of(values, size=sheet.size, level=level)), ERODED_FIRST)
    if states:
        _apply_states(values, [state_rules()[state] for state in states])
    return WorkedOut(values, givers, conditions, states, immunities)


def size_steps(size: int) -> int:
    """One for each whole 2 above 5, and minus one for each whole 2 under."""
    return int((size - USUAL_SIZE) / 2)


def erode(values: dict[str, int], points: int, order: Iterable[str]) -> None:
    for trait in order:
        taken = min(values[trait], max(points, 0))
        values[trait] -= taken
        points -= taken


def _rules_in_force(conditions: dict[str, D10Condition], states: list[str]) -> list[Giver]:
    points = {each: condition.points for each, condition in conditions.items()}
    of_states = []
    for state in states:
        rule = state_rules()[state]
        of_states.append(Giver(rule, state, points.pop(rule.replaces, 0) if rule.replaces else 1))
    return [Giver(condition_rules()[each], each, level) for each, level in points.items()] + of_states


def _from_traits(values: dict[str, int], size: int) -> dict[str, int]:
    dexterity, perception, stamina = values["dexterity"], values["perception"], values["stamina"]
    resolve, composure = values["resolve"], values["composure"]
    return {
        "health": stamina + size + legend_sum(stamina),
        "willpower": resolve + composure + legend(resolve) + legend(composure),
        "initiative": dexterity + composure + legend(composure),
        "speed": values["strength"] + dexterity + size + 3 * legend(dexterity),
        "base_defense": min(dexterity, perception),
        "dodge": legend(dexterity),
        "insight": legend(perception),
        "defense_successes": legend(dexterity) + legend(perception),
    }


def _apply_size(values: dict[str, int], steps: int) -> None:
    values["natural_armor"] = max(values["natural_armor"] + steps, 0)
    if steps > 0:
        erode(values, steps, ("dodge", "base_defense"))
    else:
        values["dodge"] -= steps


def _apply_states(values: dict[str, int], rules: list[StateRule]) -> None:
    for rule in rules:
        values |= {trait: values[trait] // 2 for trait in rule.halves} | dict.fromkeys(rule.loses, 0)
