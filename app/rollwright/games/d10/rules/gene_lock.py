"""The gene lock: its stages, its roll, and the strain of keeping it open."""

from functools import cache
from typing import Annotated, Literal, Self

from pydantic import Field

from rollwright.dice.sources import Dice, Die, Source
from rollwright.games.d10.data import read_data
from rollwright.games.d10.rules.conditions import condition_rules
from rollwright.games.d10.rules.gifts import D10Bonus, D10CheckBonus, D10Effect
from rollwright.games.d10.rules.pools import SIDES
from rollwright.games.d10.rules.sheet_changes import inflicted, without_effects
from rollwright.games.d10.rules.values import Stats
from rollwright.shapes import Input, Shape

EFFECT_NAME = "Gene lock"
PROFICIENCY_STEP = 2
MAX_ROUNDS = 10_000
_ROUNDS_TO_LOSE_STAMINA = 3
_STAMINA_LOST = 2

StageNumber = Annotated[int, Field(ge=0, le=4)]
Proficiency = Annotated[int, Field(ge=0, le=36)]
Rounds = Annotated[int, Field(ge=0, le=MAX_ROUNDS)]
PhysicalAttribute = Literal["strength", "dexterity", "stamina"]


class Stage(Input):
    """An entry of `data/gene_lock.toml`."""

    dice: int = 0
    """The d10 that are added up. A stage with none is given by a GM."""
    opens_on: int = 0
    """The total that opens it. As much proficiency masters it."""
    willpower: int = 0
    """What opening it costs once it is mastered."""
    stake: int = 0
    """The XP that is lost if an attempt to force it fails."""
    stamina_lost: int = 0
    """The damage to stamina from such a failure."""
    safe_for: list[str]
    """It is safe for as many rounds as the lowest of these attributes."""
    pain: int = 0
    """The points for each round after that."""
    states: list[str]
    attribute_bonus: int = 0
    """What it adds to one physical attribute, of its bearer's choice."""
    attribute_successes: int = 0
    """The bonus successes on checks of that attribute."""


@cache
def stages() -> dict[int, Stage]:
    return {int(number): Stage(**fields) for number, fields in read_data("gene_lock").items()}


class D10GeneLock(Input):
    """How far a character has come with its gene lock, and whether that is open."""

    stage: StageNumber = 0
    """The highest stage that it has opened. It has mastered those below."""
    proficiency: Proficiency = 0
    """Its proficiency in that stage."""
    chance: bool = False
    """Whether it may roll for free now. The chance lapses with its turn, or with the scene."""
    open: StageNumber = 0
    """The stage that is open; 0 if the lock is closed."""
    rounds: Rounds = 0
    """The turns that it has ended with the lock open."""
    pain_due: Rounds = 0
    """The points of pain, from a lock that closed by itself, against which it has yet to roll its save."""

    def has_mastered(self, stage: int) -> bool:
        return stage < self.stage or (
            stage == self.stage > 0 and self.proficiency >= stages()[stage].opens_on
        )

    @property
    def stage_to_roll(self) -> int | None:
        """What a chance is a chance of. Stage 3 has no roll, so a GM gives it."""
        stage = self.stage + 1 if not self.stage or self.has_mastered(self.stage) else self.stage
        return stage if stage in stages() and stages()[stage].dice else None

    @property
    def highest_mastered(self) -> int:
        return self.stage if self.has_mastered(self.stage) else max(self.stage - 1, 0)

    @property
    def could_use_a_chance(self) -> bool:
        return self.open < (self.stage_to_roll or self.stage)

    def proficiency_in(self, stage: int) -> int:
        return self.proficiency if stage == self.stage else 0

    def practised(self, stage: int) -> Self:
        """After it has opened this stage by a roll, or has lived through a film."""
        if not stage or self.has_mastered(stage):
            return self
        proficiency = min(self.proficiency_in(stage) + PROFICIENCY_STEP, stages()[stage].opens_on)
        return self.replace(stage=stage, proficiency=proficiency)

    def safe_rounds(self, stats: Stats) -> int:
        lowest = min(stats.values[attribute] for attribute in stages()[self.open].safe_for)
        return lowest * (2 if self.open < self.stage else 1)

    def strain(self, stats: Stats) -> "D10Strain":
        """What closing it now would bring."""
        pain = stages()[self.open].pain
        past = max(self.rounds - self.safe_rounds(stats), 0) if pain else 0
        return D10Strain(
            pain=pain * past,
            stamina_damage=past // _ROUNDS_TO_LOSE_STAMINA * _STAMINA_LOST,
            pain_to_save=0 if self.has_mastered(self.open) else self.rounds,
        )

    def is_ruinous(self, stats: Stats) -> bool:
        """Whether the pain that waits has come to its ruin, which closes the lock at once."""
        return condition_rules()["pain"].level_of(self.strain(stats).pain, stats.values) == "ruin"


NEVER_OPENED = D10GeneLock()


class D10Strain(Shape):
    """The harm that a gene lock did."""

    pain: int
    """The points of pain that were added, with no save."""
    stamina_damage: int
    """The damage to stamina, which is for the GM to apply."""
    pain_to_save: int = 0
    """The further points of pain, against which it has a save."""


class D10GeneLockRoll(Shape):
    """A roll to open a gene lock."""

    stage: Annotated[int, Field(ge=1, le=4)]
    """The stage, which decides the dice and the total that is needed."""
    bonus: int
    """Its proficiency in that stage, and its legend of presence."""


class D10GeneLockResult(Shape):
    """A rolled attempt to open a gene lock."""

    dice: list[Die]
    """The d10, which are added up."""
    total: int
    """Their sum, with the bonus."""
    needed: int
    """The total that opens this stage."""
    success: bool
    """Whether it opened."""
    source: Source
    """Where the faces came from."""


def roll_gene_lock(roll: D10GeneLockRoll, dice: Dice) -> D10GeneLockResult:
    stage = stages()[roll.stage]
    faces = dice.roll(stage.dice, SIDES)
    total = sum(faces) + roll.bonus
    return D10GeneLockResult(
        dice=[Die(sides=SIDES, face=face) for face in faces],
        total=total,
        needed=stage.opens_on,
        success=total >= stage.opens_on,
        source=dice.source,
    )


def gives_a_chance(before: Stats, after: Stats) -> bool:
    """The wounds count as they land on the track, so bashing that overflows into lethal is lethal."""
    old, new = before.track, after.track
    return new.aggravated > old.aggravated or 0 < before.values["health"] <= 2 * (new.lethal - old.lethal)


def is_mortal(before: Stats, after: Stats) -> bool:
    return after.state in ("dying", "dead") and after.state != before.state


def effect_of(stage: int, attribute: PhysicalAttribute) -> D10Effect:
    gifts = stages()[stage]
    effect = D10Effect(name=EFFECT_NAME, states=gifts.states, until="scene")
    if not gifts.attribute_bonus:
        return effect
    return effect.replace(
        bonuses=[D10Bonus(to=attribute, amount=gifts.attribute_bonus, type="perfect")],
        check_bonuses=[D10CheckBonus(on=[attribute], successes=str(gifts.attribute_successes))],
    )


def closed(lock: D10GeneLock, stats: Stats) -> tuple[D10GeneLock, Stats, D10Strain]:
    """The gifts go, and the strain lands. The pain that allows a save is left in `pain_due`."""
    strain = lock.strain(stats)
    due = min(lock.pain_due + strain.pain_to_save, MAX_ROUNDS)
    stats = in_pain(without_effects(stats, lambda effect: effect.name == EFFECT_NAME), strain.pain)
    return lock.replace(open=0, rounds=0, pain_due=due), stats, strain


def in_pain(stats: Stats, points: int) -> Stats:
    return inflicted(stats, "pain", points, stacks=True)
