"""The dice of initiative."""

from rollwright.dice.sources import Dice, Die, Source
from rollwright.games.d10.rules.pools import SIDES
from rollwright.shapes import IfAny, Shape


class D10Initiative(Shape):
    """Who rolls initiative."""

    characters: list[str]
    """Their ids, in the order of their dice."""
    modifiers: IfAny[list[int]] = []
    """What each adds to its roll, in the same order; left out if none adds anything."""


class D10InitiativeResult(Shape):
    """What they rolled. Each adds its sheet's `initiative` to its die."""

    dice: list[Die]
    """One d10 for each character."""
    source: Source
    """Where the faces came from."""


def roll_initiative(request: D10Initiative, dice: Dice) -> D10InitiativeResult:
    faces = dice.roll(len(request.characters), SIDES)
    return D10InitiativeResult(dice=[Die(sides=SIDES, face=face) for face in faces], source=dice.source)
