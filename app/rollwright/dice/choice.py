"""The fields with which a request chooses its dice."""

from typing import Annotated, Self, TypeVar

from pydantic import BeforeValidator, Field, model_validator

from rollwright.dice.sources import MAX_DICE, Dice, ManualDice, random_dice, seeded_dice
from rollwright.messages import msg
from rollwright.metadata import Metadata
from rollwright.shapes import STORABLE, Input, Shape, field_error, whole_number

Seed = Annotated[str, Field(max_length=1000), STORABLE]
# Twice the limit on dice leaves room for the extra dice of 8-again.
Faces = Annotated[
    list[Annotated[int, BeforeValidator(whole_number)]], Field(max_length=2 * MAX_DICE, fail_fast=True)
]
S = TypeVar("S", bound=Shape)


class Echoed(Input):
    """The request of a roll without state."""

    metadata: Metadata | None = None
    """Any JSON object of up to 4 KiB. It comes back on the answer."""

    def echoed_on(self, answer: S) -> S:
        return answer.replace(metadata=self.metadata) if self.metadata else answer


class DiceChoice(Echoed):
    """Secure random dice, unless the request has a seed or faces."""

    seed: Seed | None = None
    """Any text. The same seed gives the same dice for ever."""
    faces: Faces | None = None
    """The faces of physical dice, in the rules' order of dice."""

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if self.seed is not None and self.faces is not None:
            raise field_error(msg("Send either `seed` or `faces`, not both."), "seed")
        return self

    def dice(self) -> Dice:
        if self.faces is not None:
            return ManualDice(self.faces)
        return random_dice() if self.seed is None else seeded_dice(self.seed)
