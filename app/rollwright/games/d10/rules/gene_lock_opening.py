"""The three ways to open a gene lock: by a chance, at will once it is mastered, and by force."""

from typing import Annotated, NamedTuple, TypeVar

from pydantic import Field

from rollwright.dice.sources import Dice
from rollwright.games.d10.errors import D10Error
from rollwright.games.d10.rules.gene_lock import (
    NEVER_OPENED,
    D10GeneLock,
    D10GeneLockResult,
    D10GeneLockRoll,
    D10Strain,
    PhysicalAttribute,
    effect_of,
    in_pain,
    roll_gene_lock,
    stages,
)
from rollwright.games.d10.rules.gifts import D10Effect
from rollwright.games.d10.rules.sheet_changes import require_room, with_effect
from rollwright.games.d10.rules.traits import legend
from rollwright.games.d10.rules.vitals import Vitals
from rollwright.messages import msg
from rollwright.refusal import Refusal, bad_field
from rollwright.shapes import Input

V = TypeVar("V", bound=Vitals)

_WILLPOWER_TO_FORCE = 1


class D10GeneLockChoice(Input):
    """How to open a gene lock. By default it uses its chance, or else opens what it has mastered."""

    force: bool = False
    """Roll for a stage that it has opened before, for 1 willpower. A failure costs XP, and hurts."""
    stage: Annotated[int, Field(ge=1, le=4)] | None = None
    """A mastered stage to open with no roll, which leaves any chance unused."""
    attribute: PhysicalAttribute | None = None
    """What stage 2 and above raise; by default strength. Sent while one is open, it moves that bonus."""


class Opening(NamedTuple):
    """An attempt that nothing can refuse any more."""

    stage: int
    effect: D10Effect
    roll: D10GeneLockRoll | None = None
    willpower: int = 0
    stake: int = 0
    uses_chance: bool = False


def plan_opening(character: Vitals, choice: D10GeneLockChoice) -> Opening:
    lock, stats = character.gene_lock or NEVER_OPENED, character.stats()
    if choice.force and choice.stage:
        raise bad_field(msg("Only the highest stage is forced: leave out the stage."), "stage")
    attribute = choice.attribute or "strength"
    uses_chance = lock.chance and lock.could_use_a_chance and not (choice.force or choice.stage)
    if uses_chance:
        stage = lock.stage_to_roll or lock.stage
    else:
        character.require_can_act(stats)
        stage = _stage_to_force(lock) if choice.force else _stage_at_will(lock, choice)
    opening = Opening(stage, effect_of(stage, attribute), uses_chance=uses_chance)
    if choice.force:
        opening = opening._replace(willpower=_WILLPOWER_TO_FORCE, stake=stages()[stage].stake)
    elif not (uses_chance or lock.open):
        opening = opening._replace(willpower=stages()[lock.highest_mastered].willpower)
    if opening.willpower:
        stats.require_willpower(None)
    if opening.stake > character.purse.xp:
        detail = msg("Forcing this stage stakes {xp} XP, which the purse does not have.", xp=opening.stake)
        raise Refusal(D10Error.cannot_afford, detail)
    require_room(stats, [opening.effect])
    if not (choice.force or (uses_chance and lock.stage_to_roll)):
        return opening
    bonus = lock.proficiency_in(stage) + legend(stats.values["presence"])
    return opening._replace(roll=D10GeneLockRoll(stage=stage, bonus=bonus))


def attempted(
    character: V, opening: Opening, dice: Dice
) -> tuple[V, D10GeneLockResult | None, D10Strain | None]:
    """The character afterwards, its roll, and the harm of a forced attempt that failed."""
    lock, stats = character.gene_lock or NEVER_OPENED, character.stats().with_willpower(-opening.willpower)
    result, strain = roll_gene_lock(opening.roll, dice) if opening.roll else None, None
    lock = lock.replace(chance=lock.chance and not opening.uses_chance)
    if result is None or result.success:
        lock = (lock.practised(opening.stage) if result else lock).replace(open=opening.stage)
        stats = with_effect(stats, opening.effect)
    elif opening.stake:
        strain = D10Strain(pain=stats.values["stamina"], stamina_damage=stages()[opening.stage].stamina_lost)
        stats = in_pain(stats, strain.pain)
        character = character.replace(purse=character.purse.replace(xp=character.purse.xp - opening.stake))
    return character.replace(gene_lock=lock).with_stats(stats), result, strain


def _stage_at_will(lock: D10GeneLock, choice: D10GeneLockChoice) -> int:
    if choice.attribute and not choice.stage and lock.open and stages()[lock.open].attribute_bonus:
        return lock.open
    stage = choice.stage or lock.highest_mastered
    if lock.open and lock.open >= stage:
        raise _open_already()
    if not lock.has_mastered(stage) or not stage:
        detail = msg("This gene lock opens at will only at a mastered stage: wait for a chance, or force it.")
        raise Refusal(D10Error.gene_lock_closed, detail)
    return stage


def _stage_to_force(lock: D10GeneLock) -> int:
    if not lock.stage or lock.has_mastered(lock.stage):
        detail = msg("Only a stage that has opened before, and is not mastered yet, can be forced.")
        raise Refusal(D10Error.gene_lock_closed, detail)
    if lock.open >= lock.stage:
        raise _open_already()
    if lock.open < lock.stage - 1:
        detail = msg("To force this stage, first open stage {stage}.", stage=lock.stage - 1)
        raise Refusal(D10Error.gene_lock_closed, detail)
    return lock.stage


def _open_already() -> Refusal:
    return Refusal(D10Error.gene_lock_open, msg("This gene lock is open already."))
