"""Who is on which side of a conflict, and when it is over."""

from collections.abc import Callable
from typing import Annotated, Self

from pydantic import Field

from rollwright.games.aspects.errors import AspectsError
from rollwright.games.aspects.rules.moves import Move
from rollwright.messages import Message, msg
from rollwright.refusal import Error, Place, Refusal
from rollwright.shapes import STORABLE, Input, Name, open_set

MAX_PER_SIDE = 100

SideIndex = Annotated[int, Field(ge=0, le=1)]


def wrong_side(right_one: int) -> Message:
    detail = msg("This character is on the wrong side: name one of side {side}.", side=right_one)
    return detail.in_chat(msg("Someone named here is on the wrong side. `.fight` shows the sides."))


class ConflictSide(Input):
    """One group in a conflict."""

    name: Name
    """The group's name."""
    characters: list[Annotated[str, Field(max_length=200), STORABLE]] = Field(max_length=MAX_PER_SIDE)
    """The ids of its characters."""


Sides = Annotated[list[ConflictSide], Field(min_length=2, max_length=2)]


class ConflictState(Input):
    """What the rules know of a conflict."""

    sides: Sides
    """The two sides."""
    round: int = 0
    """The rounds rolled."""
    status: Annotated[str, open_set("active", "finished")] = "active"
    """Whether it goes on."""
    outcome: Annotated[str, open_set("victory", "draw", "stopped")] | None = None
    """How it ended; null while it is active."""
    winner: int | None = None
    """The index of the side that won, if one did."""

    @property
    def characters(self) -> list[str]:
        return [character for side in self.sides for character in side.characters]

    def side_of(self, character: str) -> int | None:
        return next((index for index, side in enumerate(self.sides) if character in side.characters), None)

    def require_active(self) -> None:
        if self.status != "active":
            raise Refusal(AspectsError.conflict_over, msg("This conflict is over: start a new one."))

    def require_opponents(self, attacker: Move, defender: Move) -> None:
        """The two stand on different sides, and all who support them stand with them."""
        side = self.require_may_attack(attacker, defender.character, ("defender", "character"))
        for place, ref in defender.refs():
            self._require_on(side, ref.character, ("defender", *place, "character"))

    def require_may_attack(self, attacker: Move, foe: str, foe_place: Place) -> int:
        """Gives the foe's side."""
        side = self._side_in_play(attacker.character, ("attacker", "character"))
        for place, ref in attacker.refs():
            self._require_on(side, ref.character, ("attacker", *place, "character"))
        self._require_on(1 - side, foe, foe_place)
        return 1 - side

    def joined(self, character: str, side: int) -> Self:
        if character in self.characters:
            raise Refusal(
                AspectsError.in_conflict, msg("This character is in the conflict already."), ("character",)
            )
        if len(self.sides[side].characters) >= MAX_PER_SIDE:
            raise Refusal(
                Error.limit_reached,
                msg("A side holds {most} characters: withdraw one first.", most=MAX_PER_SIDE),
            )
        return self._with_side(side, [*self.sides[side].characters, character])

    def left(self, character: str, side: int) -> Self:
        return self._with_side(side, [each for each in self.sides[side].characters if each != character])

    def settled(self, is_standing: Callable[[str], bool]) -> Self:
        """Finished, if a side has nobody standing."""
        standing = [index for index, side in enumerate(self.sides) if any(map(is_standing, side.characters))]
        if len(standing) == 2:
            return self
        return self.finished("victory", standing[0]) if standing else self.finished("draw", None)

    def finished(self, outcome: str, winner: int | None) -> Self:
        return self.replace(status="finished", outcome=outcome, winner=winner)

    def _require_on(self, side: int, character: str, place: Place) -> None:
        if self._side_in_play(character, place) != side:
            raise Refusal(Error.invalid_request, wrong_side(side), place)

    def _side_in_play(self, character: str, place: Place) -> int:
        if (side := self.side_of(character)) is None:
            raise Refusal(
                Error.invalid_request, msg("This character is not in the conflict: a GM can add it."), place
            )
        return side

    def _with_side(self, index: int, characters: list[str]) -> Self:
        sides = list(self.sides)
        sides[index] = sides[index].replace(characters=characters)
        return self.replace(sides=sides)
