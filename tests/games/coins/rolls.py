from typing import Literal

from pydantic import Field

from rollwright.dice.sources import Die
from rollwright.engine.roll_kinds import RollKind
from rollwright.shapes import Input, Shape
from rollwright.text.rolls import RollSummary, faces_text
from tests.games.coins.rules import Tosses


class Flip(Input):
    coins: int = Field(ge=1, le=9)


class RolledFlip(Shape):
    kind: Literal["coins.flip"] = "coins.flip"
    request: Flip
    result: Tosses


def resolve(flip, dice):
    faces = dice.roll(flip.coins, 2)
    return Tosses(won=faces.count(2), dice=[Die(sides=2, face=face) for face in faces])


def summary(words, flip, tosses):
    return RollSummary(faces_text(tosses.dice), tosses.won, f"{tosses.won} heads", None, None)


FLIP = RollKind(RolledFlip, resolve, lambda flip: flip.coins, lambda flip: f"flip{flip.coins}", summary)
