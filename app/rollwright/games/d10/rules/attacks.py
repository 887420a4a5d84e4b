"""An attack: the attacker's check less the defence, and the damage that its successes deal."""

from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from rollwright.dice.choice import DiceChoice
from rollwright.dice.sources import Dice
from rollwright.games.d10.rules.checks import Check, CheckResult
from rollwright.games.d10.rules.pools import MAX_POOL_SIZE, MAX_SUCCESS_MODIFIER
from rollwright.games.d10.rules.sheet_checks import (
    WILLPOWER_DICE,
    D10Part,
    D10Working,
    Modifier,
    extra_parts,
    is_rolled,
    resolve_if_rolled,
    totals_of,
    trait_parts,
)
from rollwright.games.d10.rules.sheets import BARE_HANDS, MAX_BONUS, D10Sheet, D10Weapon
from rollwright.games.d10.rules.traits import legend, legend_sum
from rollwright.games.d10.rules.values import Stats
from rollwright.games.d10.rules.wounds import NO_WOUNDS, D10Track, D10Wounds, State, Wound
from rollwright.metadata import Echo
from rollwright.shapes import Input, Label, Probability, Shape, Text

Stance = Literal["parry", "full"]
Count = Annotated[int, Field(ge=0, le=MAX_BONUS)]

_TRAITS = {
    "brawl": ("strength", "brawl"),
    "melee": ("strength", "weaponry"),
    "thrown": ("dexterity", "athletics"),
    "heavy_thrown": ("strength", "athletics"),
    "bow": ("dexterity", "archery"),
    "gun": ("dexterity", "firearms"),
    "cannon": ("intelligence", "firearms"),
    "spell": ("intelligence", "occult"),
}


class D10Guard(Input):
    """What a defender spends on each attack."""

    willpower: bool = False
    """Whether to spend 1 willpower for 3 more defence."""
    successes: Count | None = None
    """How many defence successes to use. By default all that it has; more counts as all."""


class D10Defense(D10Guard):
    """How a defender meets one attack."""

    modifier: Modifier = 0
    """Defence to add or, if negative, to take away, down to 0."""
    earlier_attacks: Count = 0
    """The attacks on it so far in this round. Each takes 1 off parry, then dodge, then base defence."""
    flat_footed: bool = False
    """If so, it has no base defence, dodge, insight or parry."""
    stance: Stance | None = None
    """`parry` adds its better close-combat skill to parry, and `full` its base defence to dodge."""
    reduction: Count | None = None
    """The damage to take off, in place of the sheet's."""


class D10Effort(Input):
    modifier: Modifier = 0
    """Dice to add to the attack or, if negative, to take away."""
    willpower: bool = False
    """Whether the attacker spends 1 willpower for 3 dice."""
    label: Label | None = None
    """What the attack is for."""


class D10Attack(D10Effort):
    """One sheet's attack on another."""

    attacker: D10Sheet
    """The attacker's sheet."""
    defender: D10Sheet
    """The defender's sheet."""
    weapon: D10Weapon
    """The weapon."""
    defense: D10Defense = Field(default_factory=D10Defense)
    """How the defender meets it."""


class D10AttackRequest(DiceChoice, D10Attack):
    """An attack, and the dice to roll it with."""


class D10AttackWorking(D10Working):
    defense: int
    """The dice that the defence took off."""
    most: int
    """The most damage, before reduction."""
    reduction: int
    """The damage that is taken off after that."""


class D10AttackResult(D10AttackWorking):
    """A rolled attack."""

    result: CheckResult | None
    """What it rolled; null if it fails with no roll."""
    damage: int
    """The points of damage."""
    wound: Wound
    """Their kind."""
    wounds: D10Track
    """The defender's health afterwards."""
    state: State
    """The defender's state afterwards."""
    metadata: Echo = None
    text: Text = None
    """With `?locale=`: the working and the result in words, ready to post."""


class D10DamageOdds(Shape):
    """The chance of one amount of damage."""

    damage: int
    """The points of damage, after reduction."""
    probability: Probability
    """The chance of exactly this much."""
    at_least: Probability
    """The chance of this much or more."""


class D10AttackOdds(D10AttackWorking):
    """The odds of an attack, with its working."""

    mean: float
    """The average damage."""
    distribution: list[D10DamageOdds]
    """Every amount from 0 up, with no holes, until less than 1e-12 is left."""
    down: Probability
    """The chance that the defender is down afterwards."""


class UsedSuccesses(NamedTuple):
    """Defence successes that are gone. Those from legends go first, where they can be used."""

    in_all: int = 0
    without_legends: int = 0
    """Those of them that were used with no base defence left, and so cannot have come from legends."""


NONE_USED = UsedSuccesses()


@dataclass(frozen=True, slots=True)
class Blow:
    """What an attack did."""

    result: CheckResult | None
    damage: int
    defender: Stats
    taken: D10Wounds


@dataclass(frozen=True, slots=True)
class AttackPlan:
    working: D10AttackWorking
    wound: Wound
    defender: Stats
    used_afterwards: UsedSuccesses

    def damage_for(self, successes: int) -> int:
        return max(min(successes, self.working.most) - self.working.reduction, 0)

    def roll(self, dice: Dice) -> Blow:
        result = resolve_if_rolled(self.working.check, dice)
        damage = self.damage_for(result.successes if result else 0)
        if not damage:
            return Blow(result, damage, self.defender, NO_WOUNDS)
        track, taken = self.defender.track.damaged(NO_WOUNDS.replace(**{self.wound: damage}))
        return Blow(result, damage, self.defender.with_track(track), taken)


def plan_attack(
    attacker: Stats,
    defender: Stats,
    weapon: D10Weapon,
    effort: D10Effort,
    defense: D10Defense,
    gone: UsedSuccesses = NONE_USED,
) -> AttackPlan:
    """`gone` are the defence successes used since the defender's last turn.

    Unless the defence asks for willpower, no refusal depends on the defender, whose sheet may be secret.
    """
    if effort.willpower:
        attacker.require_willpower(("willpower",))
    if defense.willpower:
        defender.require_willpower(("defense", "willpower"))
    parts = list(trait_parts(attacker, _TRAITS[weapon.kind], weapon.specialty, halves=True))
    check, dice = None, 0
    if is_rolled(parts):
        name = None if weapon is BARE_HANDS else weapon.name
        parts.append(
            D10Part(source="weapon", name=name, dice=weapon.damage, bonus_successes=weapon.bonus_successes)
        )
        parts += extra_parts(effort.modifier, 0, effort.willpower)
        totals = totals_of(parts)
        dice, has_base = _defense_of(defender, weapon, defense)
        used = _successes_of(defender.values, defense, gone, has_base)
        # Past the limits of a pool, more defence changes nothing that matters.
        dice = min(dice, totals["pool"] + MAX_POOL_SIZE)
        used = min(used, MAX_SUCCESS_MODIFIER - totals["lost_successes"])
        parts.append(D10Part(source="defense", dice=-dice, lost_successes=used))
        totals.update(pool=totals["pool"] - dice, lost_successes=totals["lost_successes"] + used)
        gone = UsedSuccesses(gone.in_all + used, gone.without_legends + (0 if has_base else used))
        check = Check(**totals, again=weapon.again, open=True, label=effort.label)
    working = D10AttackWorking(
        check=check,
        parts=parts,
        defense=dice,
        most=_most_damage(attacker.values, weapon),
        reduction=defender.values["reduction"] if defense.reduction is None else defense.reduction,
    )
    return AttackPlan(working, weapon.wound, defender, gone)


def _defense_of(defender: Stats, weapon: D10Weapon, defense: D10Defense) -> tuple[int, bool]:
    """The dice that the defender takes off, and whether it has any base defence left."""
    values = defender.values
    base = reflexes = 0
    if not (defense.flat_footed or defender.is_down):
        outer = values["parry"] + values["dodge"]
        if defense.stance == "parry":
            outer += max(values["brawl"], values["weaponry"])
        elif defense.stance == "full":
            outer += values["base_defense"]
        ignores_speed = defense.stance == "full" and weapon.kind == "gun"
        wear = defense.earlier_attacks + (0 if ignores_speed else weapon.high_speed)
        worn = max(outer + values["base_defense"] - wear, 0)
        base, reflexes = min(worn, values["base_defense"]), worn + values["insight"]
    worn_armor = max(values["shield"] + values["armor"] + values["natural_armor"] - weapon.piercing, 0)
    dice = reflexes + (0 if weapon.touch else worn_armor) + values["other_defense"]
    dice += defense.modifier + WILLPOWER_DICE * defense.willpower
    return max(dice, 0), base > 0


def _successes_of(values: dict[str, int], defense: D10Defense, gone: UsedSuccesses, has_base: bool) -> int:
    from_legends = legend(values["dexterity"]) + legend(values["perception"])
    lacking = gone.in_all if has_base else max(gone.in_all, from_legends + gone.without_legends)
    left = max(values["defense_successes"] - lacking, 0)
    return left if defense.successes is None else min(left, defense.successes)


def _most_damage(values: dict[str, int], weapon: D10Weapon) -> int:
    attribute, skill = _TRAITS[weapon.kind]
    if weapon.kind in ("bow", "gun", "cannon"):
        return 2 * weapon.damage + values[skill] + (weapon.strength if weapon.kind == "bow" else 0)
    force = values["strength" if weapon.kind == "thrown" else attribute]
    return weapon.damage + values[skill] + force + (legend_sum(force) if attribute == "strength" else 0)
