from rollwright.dice.sources import Die
from rollwright.engine.table import HouseRules
from rollwright.refusal import ErrorCode
from rollwright.shapes import Patch, Shape


class CoinsError(ErrorCode):
    purse_empty = 409, "The purse is empty"


class CoinsSettings(HouseRules):
    starting_gold: int = 3


class CoinsSettingsPatch(Patch):
    starting_gold: int | None = None


class Tosses(Shape):
    won: int
    dice: list[Die]


def toss_twice(dice):
    faces = [*dice.roll(1, 1000), *dice.roll(1, 1000)]
    return Tosses(won=sum(face % 2 for face in faces), dice=[Die(sides=1000, face=face) for face in faces])
