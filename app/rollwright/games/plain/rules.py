"""A sum of dice and numbers, and how it is rolled."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rollwright.dice.operators import COMPARISONS, MAX_VALUE, OPERATIONS
from rollwright.dice.sources import MAX_DICE, MAX_SIDES, Dice, Die, Source
from rollwright.messages import msg
from rollwright.shapes import Input, Shape, field_error

Operator = Literal["+", "-", "*", "/", "negate"]
Comparison = Literal[">=", ">", "<=", "<", "=", "!="]
Selection = Literal["kh", "kl", "dh", "dl"]


class Handful(Input):
    """Dice of one size, which are added up."""

    count: int = Field(ge=1, le=MAX_DICE)
    """How many are rolled."""
    sides: int = Field(ge=1, le=MAX_SIDES)
    """How many sides they have."""
    select: Selection | None = None
    """Keep (`k`) or drop (`d`) the highest (`h`) or the lowest (`l`); null keeps all."""
    selected: int = Field(default=0, ge=0, le=MAX_DICE)
    """How many are kept or dropped."""

    def kept_of(self, faces: Sequence[int]) -> set[int]:
        """The indexes of the faces that count. Of equal faces, the first is selected first."""
        every = range(len(faces))
        if self.select is None:
            return set(every)
        chosen = set(sorted(every, key=faces.__getitem__, reverse=self.select[1] == "h")[: self.selected])
        return chosen if self.select[0] == "k" else set(every) - chosen


Step = Handful | Annotated[int, Field(ge=0, le=MAX_VALUE)] | Operator


class PlainRoll(Input):
    """A sum of dice and numbers."""

    steps: list[Step] = Field(max_length=1000)
    """The sum in postfix order: `2d6+3` is the dice, `3`, `+`. Division rounds down."""
    comparison: Comparison | None = None
    """How the total must compare with `target`; null for a roll with no verdict."""
    target: int | None = None
    """The number to compare with."""

    @model_validator(mode="after")
    def _is_one_sum(self) -> Self:
        waiting = 0
        for step in self.steps:
            waiting += 1 if not isinstance(step, str) else 0 if step == "negate" else -1
            if waiting < 1:
                break
        if waiting != 1:
            raise field_error(msg("These steps do not make one sum."), "steps")
        if (self.comparison is None) != (self.target is None):
            raise field_error(msg("Send both `comparison` and `target`, or neither."), "target")
        return self

    @property
    def handfuls(self) -> list[Handful]:
        return [step for step in self.steps if type(step) is Handful]

    def extremes(self) -> tuple[int, int]:
        """The least and the greatest total."""
        spans: list[tuple[int, int]] = []
        for step in self.steps:
            if isinstance(step, int):
                spans.append((step, step))
            elif not isinstance(step, str):
                kept = len(step.kept_of(range(step.count)))
                spans.append((kept, kept * step.sides))
            elif step == "negate":
                spans[-1] = -spans[-1][1], -spans[-1][0]
            else:
                right = spans.pop()
                corners = [OPERATIONS[step](one, other) for one in spans[-1] for other in right]
                spans[-1] = min(corners), max(corners)
        return spans[0]


class PlainDie(Die):
    """One die of a sum."""

    kept: bool
    """False if it was dropped."""


class PlainResult(Shape):
    """A rolled sum."""

    total: int
    """The sum."""
    success: bool | None
    """Whether the comparison holds; null if there is none."""
    dice: list[PlainDie]
    """Every die, in the order rolled: from left to right."""
    source: Source
    """Where the faces came from."""


@lru_cache(maxsize=1024)  # as the d10 game's dice, they are shared rather than made anew
def _die(sides: int, face: int, kept: bool) -> PlainDie:
    return PlainDie(sides=sides, face=face, kept=kept)


def resolve_plain(roll: PlainRoll, dice: Dice) -> PlainResult:
    rolled: list[PlainDie] = []
    values: list[int] = []
    for step in roll.steps:
        if isinstance(step, int):
            values.append(step)
        elif not isinstance(step, str):
            faces, sides = dice.roll(step.count, step.sides), step.sides
            kept = step.kept_of(faces)
            rolled += [_die(sides, face, index in kept) for index, face in enumerate(faces)]
            values.append(sum([faces[index] for index in kept]))
        elif step == "negate":
            values[-1] = -values[-1]
        else:
            right = values.pop()
            values[-1] = OPERATIONS[step](values[-1], right)
    [total] = values
    success = None
    if roll.comparison is not None and roll.target is not None:
        success = COMPARISONS[roll.comparison](total, roll.target)
    return PlainResult(total=total, success=success, dice=rolled, source=dice.source)


class RolledPlain(Shape):
    """Plain dice that a command rolled."""

    kind: Literal["dice"] = "dice"
    """Always `dice`."""
    request: PlainRoll
    """The sum."""
    result: PlainResult
    """What it rolled."""
