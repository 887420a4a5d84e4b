"""An attack: how it is asked for and answered, and what each kind of weapon rolls."""

from typing import Annotated, Literal

from pydantic import Field

from rollwright.dice.choice import DiceChoice
from rollwright.games.d10.rules.checks import CheckResult
from rollwright.games.d10.rules.damage import D10DamageStep
from rollwright.games.d10.rules.manoeuvres import ManoeuvreChoices
from rollwright.games.d10.rules.pools import Again, SuccessModifier
from rollwright.games.d10.rules.sheet_checks import D10Working, Modifier
from rollwright.games.d10.rules.sheets import MAX_BONUS, D10Sheet, D10Weapon
from rollwright.games.d10.rules.tags import Tags
from rollwright.games.d10.rules.traits import legend_sum
from rollwright.games.d10.rules.use_results import D10Changes, D10TargetRoll
from rollwright.games.d10.rules.wounds import D10Track, D10Wounds, State, Wound
from rollwright.metadata import Echo
from rollwright.shapes import IfAny, Input, Label, MayBeAbsent, Probability, Shape, Text

Stance = Literal["parry", "full"]
Count = Annotated[int, Field(ge=0, le=MAX_BONUS)]

WEAPON_TRAITS = {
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


class D10AttackOptions(Input):
    modifier: Modifier = 0
    """Dice to add to the roll or, if negative, to take away."""
    willpower: bool = False
    """Whether to spend 1 willpower for 3 dice."""
    label: Label | None = None
    """What it is for."""
    bonus_successes: IfAny[SuccessModifier] = 0
    """Bonus successes besides the sheet's."""
    again: IfAny[Again | None] = None
    """In place of the weapon's or the ability's: a die that shows this or more earns another die."""
    tags: IfAny[Tags] = Field(default_factory=list)
    """What the story makes true of it, for the bonuses and the protections that ask."""
    manoeuvres: IfAny[ManoeuvreChoices] = Field(default_factory=list)
    """Those that go with an attack, such as `all_out`. A use also takes one of its own, such as `grapple`."""
    point_blank: IfAny[bool] = False
    """Whether the target is within 5 metres, and so ignores a gun's high speed."""


class D10Attack(D10AttackOptions):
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
    """Their kind or, if protections softened only some, the worst."""
    wounds: D10Track
    """The defender's health afterwards."""
    state: State
    """The defender's state afterwards."""
    dealt: MayBeAbsent[D10Wounds] = None
    """The same points, by their kinds."""
    sure_successes: MayBeAbsent[int] = None
    """The successes of a coup de grace, which rolls nothing."""
    steps: IfAny[list[D10DamageStep]] = Field(default_factory=list)
    """Each protection that changed the damage, in order."""
    rolls: IfAny[list[D10TargetRoll]] = Field(default_factory=list)
    """The defender's saves against conditions, whose dice follow the attack's."""
    changes: MayBeAbsent[D10Changes] = None
    """What changed on the defender's sheet, if more than its wounds did."""
    user_changes: MayBeAbsent[D10Changes] = None
    """What the attacker paid and came under, if anything. A use answers with the whole sheets."""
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


def reach_of(weapon: D10Weapon) -> str:
    is_close = weapon.kind in ("brawl", "melee") or (weapon.kind == "spell" and weapon.touch)
    return "close" if is_close else "ranged"


def most_damage(values: dict[str, int], weapon: D10Weapon) -> int:
    attribute, skill = WEAPON_TRAITS[weapon.kind]
    if weapon.kind in ("bow", "gun", "cannon"):
        return 2 * weapon.damage + values[skill] + (weapon.strength if weapon.kind == "bow" else 0)
    force = values["strength" if weapon.kind == "thrown" else attribute]
    return weapon.damage + values[skill] + force + (legend_sum(force) if attribute == "strength" else 0)
