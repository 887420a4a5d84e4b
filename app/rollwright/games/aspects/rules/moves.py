"""Contests between sheets: from named Aspects to plain ranks, and from the result back to the sheets."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field

from rollwright.games.aspects.errors import ARMOR_IS_NEVER_ROLLED, AspectsError
from rollwright.games.aspects.rules import ladder
from rollwright.games.aspects.rules.contests import (
    MAX_HELPERS,
    Contest,
    ContestResult,
    Defender,
    Helper,
    Modifier,
    Overload,
    Side,
    Used,
    require_allowed,
)
from rollwright.games.aspects.rules.sheets import Sheet, SheetAspect
from rollwright.messages import msg
from rollwright.refusal import Error, Place, Refusal
from rollwright.shapes import STORABLE, Input, Name, Shape
from rollwright.validation import validated


class Ref(Input):
    """An Aspect of a stored character."""

    character: Annotated[str, Field(min_length=1, max_length=200), STORABLE]
    """The character's id."""
    aspect: Name | None = None
    """The Aspect's id or name. It may be left out if the character has only one."""


class Move(Ref):
    """What one side does in a contest."""

    overload: Overload = 0
    """Ranks added for this roll, and paid for on the sheet."""
    helpers: list[Ref] = Field(default=[], max_length=MAX_HELPERS)
    """The character's other Aspects, or an ally's."""
    armor: Ref | None = None
    """The Aspect that takes the damage first."""
    cancel_with: Ref | None = None
    """GM only: an Aspect that cancels the damage, if its rank is at least the winner's."""
    modifier: Modifier = 0
    """GM only: added to the side's total or target."""

    def refs(self) -> Iterator[tuple[Place, Ref]]:
        """Every Aspect that it names, and where."""
        yield (), self
        for index, helper in enumerate(self.helpers):
            yield ("helpers", index), helper
        if self.armor:
            yield ("armor",), self.armor
        if self.cancel_with:
            yield ("cancel_with",), self.cancel_with


class Defence(Move):
    """The defender's move. If it names no Aspect, it rolls its highest or, in a round, uses its `guard`."""

    as_target: bool = False
    """GM only: stand as a target number, and roll nothing."""

    @property
    def names_an_aspect(self) -> bool:
        return bool(self.aspect or self.armor or self.helpers or self.cancel_with)


class SheetHelper(Used, Helper):
    """A helper, at the rank that it rolled."""


class SheetSide(Used, Side):
    """A side, as it was read off the sheets."""

    helpers: Sequence[SheetHelper] = []
    """The Aspects that helped."""
    armor: Used | None = None
    """The Aspect with `armor_rank`."""
    cancel_with: Used | None = None
    """The Aspect with `cancel_rank`."""


class SheetDefender(SheetSide, Defender):
    """The defending side, as it was read off the sheets."""


class SheetContest(Contest):
    """A contest, as it was read off the sheets."""

    attacker: SheetSide
    """The side that acted."""
    defender: SheetDefender | None = None
    """The side that resisted."""

    def disclosed(self, result: ContestResult, private: Container[str]) -> "SheetContest":
        """It scores the same, but tells nothing of a private sheet that made no difference."""
        sides = {}
        for name, side, rolled in (
            ("attacker", self.attacker, result.attacker),
            ("defender", self.defender, result.defender),
        ):
            if not (side and rolled):
                continue
            beaten = result.winner not in (name, "tie")
            if side.character in private:
                side = side.replace(immune=side.immune and beaten, trump=side.trump and side.overload > 0)
            if side.armor and side.armor.character in private and not rolled.armor_damage:
                side = side.replace(armor=None, armor_rank=None)
            if (
                side.cancel_with
                and side.cancel_with.character in private
                and not (beaten and result.cancelled)
            ):
                side = side.replace(cancel_with=None, cancel_rank=None)
            sides[name] = side
        return self.replace(**sides)


AnySide = TypeVar("AnySide", bound=SheetSide)
AnySheet = TypeVar("AnySheet", bound=Sheet)


class Loss(Shape):
    """Ranks that an Aspect lost."""

    character: str
    """The character's id."""
    aspect: str
    """The Aspect's name."""
    aspect_id: str
    """The Aspect's id."""
    cause: Literal["damage", "overload"]
    """Why."""
    ranks: int
    """How many it lost."""
    rank_after: int
    """Its current rank after this loss."""


@dataclass
class Lineup:
    """Reads the moves of one roll off the sheets, and refuses what the rules forbid."""

    sheets: Mapping[str, Sheet]
    overload_crosses_access: bool
    overload_needs_source: bool
    _taken: set[tuple[str, str]] = field(default_factory=set)

    def attacker(self, move: Move, place: Place, foe: str | None) -> SheetSide:
        return self._side(SheetSide, move, place, foe)

    def defender(self, move: Defence, place: Place, foe: str | None) -> SheetDefender:
        sheet = self.sheets[move.character]
        if move.aspect is None:
            move = move.replace(aspect=sheet.best_defence(place).id)
        return self._side(
            SheetDefender, move, place, foe, cornered=sheet.is_cornered, as_target=move.as_target
        )

    def _side(
        self,
        shape: type[AnySide],
        move: Move,
        place: Place,
        foe: str | None,
        cornered: bool = False,
        **more: Any,
    ) -> AnySide:
        sheet = self.sheets[move.character]
        aspect, used = self._take(move, place, rolled=True, even_if_spent=cornered)
        helpers = []
        for index, ref in enumerate(move.helpers):
            helper, helper_used = self._take(ref, (*place, "helpers", index), rolled=True)
            rank = self.sheets[ref.character].limit_on(helper) or helper.current_rank
            helpers.append(SheetHelper(**helper_used, rank=rank))
        if move.armor:
            armor, more["armor"] = self._take(move.armor, (*place, "armor"), rolled=False)
            more["armor_rank"] = armor.current_rank
        if move.cancel_with:
            canceller, more["cancel_with"] = self._take(
                move.cancel_with, (*place, "cancel_with"), rolled=False
            )
            more["cancel_rank"] = canceller.current_rank
        limit = sheet.limit_on(aspect)
        more.update(
            used,
            rank=aspect.current_rank,
            trump=aspect.trump,
            overload=move.overload,
            helpers=helpers,
            modifier=move.modifier,
            limit=None if limit is None else max(limit, 1),  # 0 only when cornered
            immune=foe is not None and sheet.is_immune_to(self.sheets[foe]),
        )
        side = validated(shape, more, place)
        require_allowed(side, place)
        if side.overload:
            self._require_may_overload(sheet, side, (*place, "overload"))
        return side

    def _take(
        self, ref: Ref, place: Place, *, rolled: bool, even_if_spent: bool = False
    ) -> tuple[SheetAspect, dict[str, Any]]:
        sheet, place = self.sheets[ref.character], (*place, "aspect")
        aspect = sheet.aspect(ref.aspect, place)
        if (ref.character, aspect.id) in self._taken:
            raise Refusal(
                Error.invalid_request, msg("An Aspect takes part only once in a roll: name another."), place
            )
        self._taken.add((ref.character, aspect.id))
        if rolled and aspect.armor:
            raise Refusal(Error.invalid_request, ARMOR_IS_NEVER_ROLLED, place)
        if not even_if_spent:
            sheet.require_usable(aspect, place)
        return aspect, {"character": ref.character, "aspect": aspect.name, "aspect_id": aspect.id}

    def _require_may_overload(self, sheet: Sheet, side: Side, place: Place) -> None:
        if self.overload_needs_source and "overload" not in sheet.tags:
            raise Refusal(
                AspectsError.overload_needs_source,
                msg("At this table, overload needs an Aspect that grants “overload”: roll without it."),
                place,
            )
        if sheet.npc or sheet.access is None or self.overload_crosses_access:
            return
        if not ladder.reaches(sheet.access, side.effective_rank):
            raise Refusal(
                AspectsError.needs_access,
                msg(
                    "With {access} access, overload cannot lift a roll to rank {rank}: lower it.",
                    access=ladder.ACCESS_NAMES[sheet.access],
                    rank=side.effective_rank,
                ),
                place,
                required_access=ladder.access_for(side.effective_rank),
            )


def apply_losses(
    sheets: Mapping[str, AnySheet], contest: SheetContest, result: ContestResult
) -> tuple[dict[str, AnySheet], list[Loss]]:
    """The sheets after the damage, and then after each side's overload."""
    after, losses = dict(sheets), []

    def lose(used: Used | None, cause: Literal["damage", "overload"], ranks: int) -> None:
        if used is None or used.character is None:
            return
        aspect = after[used.character].aspect(used.aspect_id, ())
        if ranks := min(ranks, aspect.current_rank):
            after[used.character] = after[used.character].adjusted(aspect.id, -ranks)
            losses.append(
                Loss(
                    character=used.character,
                    aspect=aspect.name,
                    aspect_id=aspect.id,
                    cause=cause,
                    ranks=ranks,
                    rank_after=aspect.current_rank - ranks,
                )
            )

    sides = [(contest.attacker, result.attacker)]
    if contest.defender and result.defender:
        sides.append((contest.defender, result.defender))
    for side, rolled in sides:
        lose(side.armor, "damage", rolled.armor_damage)
        lose(side, "damage", rolled.damage_taken)
    for side, rolled in sides:
        lose(side, "overload", rolled.overload_cost)
    return after, losses
