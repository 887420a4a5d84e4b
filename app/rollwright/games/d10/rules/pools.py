"""A pool of d10 and how it scores. The dice and the odds both read it from here."""

from functools import cache, lru_cache
from typing import Annotated, Any

from pydantic import Field

from rollwright.dice.sources import Dice, Die
from rollwright.shapes import IfAny, Input, Shape

SIDES = 10
MAX_POOL_SIZE = 2000
MAX_SUCCESS_MODIFIER = 1000
MAX_LUCK = 8

PoolSize = Annotated[int, Field(ge=-MAX_POOL_SIZE, le=MAX_POOL_SIZE)]
Again = Annotated[int, Field(ge=8, le=11)]
SuccessModifier = Annotated[int, Field(ge=0, le=MAX_SUCCESS_MODIFIER)]
Luck = Annotated[int, Field(ge=0, le=MAX_LUCK)]
Dc = Annotated[int, Field(ge=1, le=10_000)]


class Pool(Input):
    """Some d10, and what modifies their successes."""

    pool: PoolSize
    """How many d10 to roll. 0 or less rolls one chance die."""
    again: Again = 10
    """A die that shows this or more earns another die. 11 turns that off."""
    bonus_successes: SuccessModifier = 0
    """Added only if a rolled success is left after `lost_successes`, and never to a chance die."""
    lost_successes: SuccessModifier = 0
    """Taken off the rolled successes, down to 0."""
    luck: IfAny[Luck] = 0
    """Added to the face of a chance die, as legendary presence is. It earns no extra die."""
    halved: IfAny[bool] = False
    """Whether the final successes are halved, rounding down, as they are for the blind."""

    @property
    def chance_die(self) -> bool:
        return self.pool <= 0

    @property
    def size(self) -> int:
        """The dice rolled at first."""
        return max(self.pool, 1)

    @property
    def success_from(self) -> int:
        return 10 - self.luck if self.chance_die else 8

    @property
    def again_from(self) -> int:
        return max(self.again, 10) if self.chance_die else self.again

    def bonus_for(self, rolled_successes: int) -> int:
        earned = rolled_successes > self.lost_successes and not self.chance_die
        return self.bonus_successes if earned else 0

    def successes_for(self, rolled_successes: int) -> int:
        successes = max(rolled_successes - self.lost_successes, 0) + self.bonus_for(rolled_successes)
        return successes // 2 if self.halved else successes

    def is_dramatic_failure(self, first_face: int) -> bool:
        return self.chance_die and first_face + self.luck == 1


class PoolDie(Die):
    """One d10 of a pool."""

    success: bool
    """Whether it is a success."""
    again: bool
    """Whether it earned another die."""
    parent: int | None
    """The index of the die that earned this one; null for the pool's own dice."""


class PoolResult(Shape):
    """What a pool rolled."""

    successes: int
    """The final count, after lost and bonus successes."""
    rolled_successes: int
    """The successes on the dice alone."""
    bonus_applied: int
    """The bonus successes that counted."""
    ones: int
    """How many dice show 1, extra dice included."""
    chance_die: bool
    """Whether the pool was 0 or less, so that a chance die was rolled."""
    dramatic_failure: bool
    """Whether the first chance die shows 1, with no `luck`."""
    dice: list[PoolDie]
    """The pool's dice, then the extra dice in the order in which they were earned."""


def roll_pool(pool: Pool, dice: Dice) -> dict[str, Any]:
    """The fields of a `PoolResult`, for the caller to build that or a larger result from."""
    limits = pool.success_from, pool.again_from
    faces = dice.roll(pool.size, SIDES)
    rolled, ones, start = list(map(scored_faces(*limits).__getitem__, faces)), faces.count(1), 0
    while earners := [index for index, die in enumerate(rolled[start:], start) if die.again]:
        start = len(rolled)
        faces = dice.roll(len(earners), SIDES)  # drawn together, so that a refusal counts all that are owed
        rolled += [_extra_die(limits, face, parent) for face, parent in zip(faces, earners, strict=True)]
        ones += faces.count(1)
    successes = sum([die.success for die in rolled])
    return {
        "successes": pool.successes_for(successes),
        "rolled_successes": successes,
        "bonus_applied": pool.bonus_for(successes),
        "ones": ones,
        "chance_die": pool.chance_die,
        "dramatic_failure": pool.is_dramatic_failure(rolled[0].face),
        "dice": rolled,
    }


@lru_cache(maxsize=1024)
def _extra_die(limits: tuple[int, int], face: int, parent: int) -> PoolDie:
    return scored_faces(*limits)[face].replace(parent=parent)


@cache
def scored_faces(success_from: int, again_from: int) -> dict[int, PoolDie]:
    """What each face of one die is worth."""
    return {
        face: PoolDie(
            sides=SIDES, face=face, success=face >= success_from, again=face >= again_from, parent=None
        )
        for face in range(1, SIDES + 1)
    }
