"""The one way of dealing damage: each blow goes through its target's protections, in the rulebook's order."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Annotated, NamedTuple

from pydantic import Field

from rollwright.games.d10.rules.damage_shapes import D10Protection, DamageTypes, ProtectionKind, damage_tags
from rollwright.games.d10.rules.sheet_changes import woken
from rollwright.games.d10.rules.sheets import D10Sheet
from rollwright.games.d10.rules.tags import Tags
from rollwright.games.d10.rules.values import Stats
from rollwright.games.d10.rules.wounds import (
    MAX_WOUNDS,
    NO_WOUNDS,
    WOUNDS,
    D10Track,
    D10Wounds,
    Points,
    State,
    Wound,
)
from rollwright.shapes import IfAny, Input, Shape, Text

MAX_DAMAGE_ENTRIES = 20

_PHYSICAL = frozenset({"physical"})
_ENERGIES = frozenset({"energy", "fire", "cold", "lightning", "acid", "sonic", "light", "holy", "unholy"})
_ALL_BUT_POISON = _PHYSICAL | _ENERGIES | {"mental", "force", "falling"}
_ALL = _ALL_BUT_POISON | {"poison"}
# The types that a protection with no `against` works on.
_USUAL_TYPES: dict[ProtectionKind, frozenset[str]] = {
    "immunity": _ALL,
    "ignore": _ALL_BUT_POISON,
    "hardness": _PHYSICAL | {"energy", "fire", "cold", "holy", "unholy"},
    "absorption": _ALL_BUT_POISON,
    "bulletproof": _PHYSICAL,
    "softening": _ALL,
    "reduction": _PHYSICAL,
    "resistance": _ENERGIES,
    "cancellation": _ALL_BUT_POISON,
    "vulnerability": _ALL,
}


class D10Damage(Input):
    """Points of damage of one kind."""

    amount: Points
    """How many."""
    wound: Wound = "lethal"
    """Their kind."""
    types: IfAny[DamageTypes] = Field(default_factory=list)
    """By default `physical`. Entries with the same types are one blow."""
    tags: IfAny[Tags] = Field(default_factory=list)
    """Such as `slashing`, `bullet`, `magic` or a material."""


class D10DamageRequest(Input):
    """A sheet, and damage for it to take."""

    sheet: D10Sheet
    """The sheet."""
    damage: Annotated[list[D10Damage], Field(min_length=1, max_length=MAX_DAMAGE_ENTRIES, fail_fast=True)]
    """The damage."""
    piercing: Annotated[int, Field(ge=0, le=1000)] = 0
    """It can get through what is bulletproof, and what is left after the armour wears down hardness."""


class D10DamageStep(Shape):
    """What one protection did to one blow."""

    kind: ProtectionKind
    """The protection's kind."""
    name: str | None
    """The ability or effect that gives it; null for the sheet's `reduction`."""
    types: list[str]
    """The blow's types."""
    amount: int
    """The wounds that it stopped, softened or, as a vulnerability, added."""
    left: D10Wounds
    """What is left of the blow."""


class D10DamageResult(Shape):
    """What damage did to a sheet."""

    taken: D10Wounds
    """What got through the protections."""
    steps: list[D10DamageStep]
    """Each protection that changed it, in order."""
    wounds: D10Track
    """Its health afterwards."""
    state: State
    """Its state afterwards."""
    text: Text = None
    """With `?locale=`: the same in words, ready to post."""


class Dealt(NamedTuple):
    stats: Stats
    damage: D10Wounds
    """What got through the protections."""
    taken: D10Wounds
    """That, less what was left over when the health ran out."""
    steps: Sequence[D10DamageStep] = ()


class _Stop(NamedTuple):
    kind: ProtectionKind
    name: str | None
    amount: int | None
    """None stops or softens it all, and as a vulnerability doubles it."""


class _Blow(NamedTuple):
    types: frozenset[str]
    tags: frozenset[str]


class Protections:
    """What one character has against damage. A GM's `reduction` replaces its reduction and resistance."""

    def __init__(self, stats: Stats, piercing: int = 0, reduction: int | None = None) -> None:
        self.stats, self._piercing, self._reduction = stats, piercing, reduction
        self._stops: dict[_Blow, list[_Stop]] = {}

    def reduction_of(self, damage: D10Damage) -> int:
        stops = self._stops_of(_blow_of(damage))
        return sum(stop.amount or 0 for stop in stops if stop.kind in ("reduction", "resistance"))

    def let_through(self, damage: Iterable[D10Damage], steps: list[D10DamageStep] | None = None) -> list[int]:
        """The bashing, lethal and aggravated points. It adds to `steps` what each protection did."""
        total = [0, 0, 0]
        for blow, points in _blows_of(damage):
            for stop in self._stops_of(blow):
                if (amount := _apply(stop, points)) and steps is not None:
                    types, left = sorted(blow.types), wounds_of(points)
                    steps.append(
                        D10DamageStep(kind=stop.kind, name=stop.name, types=types, amount=amount, left=left)
                    )
            total = [so_far + more for so_far, more in zip(total, points, strict=True)]
        return total

    def deal(self, damage: Iterable[D10Damage], to: Stats | None = None) -> Dealt:
        """`to` is the same character, if it has changed since."""
        steps: list[D10DamageStep] = []
        return _wounded(to or self.stats, self.let_through(damage, steps), steps)

    def _stops_of(self, blow: _Blow) -> list[_Stop]:
        if blow not in self._stops:
            self._stops[blow] = [stop for stop in self._chain(blow) if stop.amount != 0]
        return self._stops[blow]

    def _chain(self, blow: _Blow) -> Iterator[_Stop]:
        # For each kind, the protections that this blow's tags do not get past, with their types.
        fitting: dict[str, list[tuple[_Stop, frozenset[str]]]] = defaultdict(list)
        if own := self.stats.values["reduction"]:
            fitting["reduction"].append((_Stop("reduction", None, own), _PHYSICAL | {"force"}))
        for giver, protection, amount in self.stats.protections():
            if _works_against(protection, blow.tags):
                stop = _Stop(protection.kind, giver.gifts.name, amount)
                fitting[protection.kind].append((stop, _types_of(protection)))
        if not fitting and self._reduction is None:
            return

        types = blow.types
        for stop, covered in fitting["immunity"]:
            if not (types := types - covered):
                yield stop._replace(amount=None)
                return
        yield from _least(fitting["ignore"], types)
        for stop in _least(fitting["hardness"], types):
            yield stop._replace(amount=max((stop.amount or 0) - self._piercing_past_armor(), 0))
        yield from (absorbed := list(_least(fitting["absorption"], types)))
        if "bullet" in blow.tags and not self._pierces_bulletproof():
            yield from _least(fitting["bulletproof"], types)
        for name in dict.fromkeys(stop.name for stop, _ in fitting["softening"]):
            yield from _least([each for each in fitting["softening"] if each[0].name == name], types)
        if self._reduction is not None:
            yield _Stop("reduction", None, self._reduction)
        else:
            # Physical absorption that a mixed blow got past counts here, beside resistance to the rest.
            physical = [stop.amount or 0 for stop in _least(fitting["absorption"], types & _PHYSICAL)]
            deferred = sum(physical) - sum(stop.amount or 0 for stop in absorbed) if physical else 0
            yield from _least([*fitting["reduction"], *fitting["resistance"]], types, deferred)
        yield from _least(fitting["cancellation"], types)
        weaknesses = [stop for stop, covered in fitting["vulnerability"] if covered & types]
        yield from [stop for stop in weaknesses if stop.amount is None][:1]
        yield from sorted((stop for stop in weaknesses if stop.amount), key=_size)[-1:]

    def _piercing_past_armor(self) -> int:
        return max(self._piercing - armor_of(self.stats.values), 0)

    def _pierces_bulletproof(self) -> bool:
        values = self.stats.values
        return self._piercing >= max(values["shield"] + (values["armor"] or values["natural_armor"]), 1)


def deal(stats: Stats, damage: Iterable[D10Damage], *, unavoidable: bool = False) -> Dealt:
    """No protection works against what is unavoidable."""
    if not unavoidable:
        return Protections(stats).deal(damage)
    blows = [points for _, points in _blows_of(damage)]
    return _wounded(stats, [sum(points[at] for points in blows) for at in range(len(WOUNDS))], [])


def wounded(stats: Stats, wounds: D10Wounds) -> Dealt:
    """For wounds by someone's word, which have no type."""
    return _wounded(stats, [getattr(wounds, wound) for wound in WOUNDS], [])


def damage_sheet(request: D10DamageRequest) -> D10DamageResult:
    dealt = Protections(Stats(request.sheet), request.piercing).deal(request.damage)
    return D10DamageResult(
        taken=dealt.damage, steps=list(dealt.steps), wounds=dealt.stats.track, state=dealt.stats.state
    )


def armor_of(values: dict[str, int]) -> int:
    return values["shield"] + values["armor"] + values["natural_armor"]


def wounds_of(points: Sequence[int]) -> D10Wounds:
    return _wounds_of(*points)


@lru_cache(maxsize=1024)
def _wounds_of(*points: int) -> D10Wounds:
    bashing, lethal, aggravated = (min(each, MAX_WOUNDS) for each in points)
    return D10Wounds(bashing=bashing, lethal=lethal, aggravated=aggravated)


def _wounded(stats: Stats, points: list[int], steps: list[D10DamageStep]) -> Dealt:
    if not any(points):
        return Dealt(stats, NO_WOUNDS, NO_WOUNDS, steps)
    bashing, lethal, aggravated = points
    damage = wounds_of((bashing, lethal + aggravated, 0) if stats.sheet.undead else points)
    track, taken = stats.track.damaged(damage)
    return Dealt(woken(stats.with_track(track)), damage, taken, steps)


def _blow_of(damage: D10Damage) -> _Blow:
    return _blow(tuple(damage.types), tuple(damage.tags))


@lru_cache(maxsize=256)
def _blow(types: tuple[str, ...], tags: tuple[str, ...]) -> _Blow:
    return _Blow(frozenset(types) or _PHYSICAL, damage_tags(tags))


def _blows_of(damage: Iterable[D10Damage]) -> Iterable[tuple[_Blow, list[int]]]:
    """Entries with the same types are one blow, which has all their tags."""
    blows: dict[frozenset[str], tuple[_Blow, list[int]]] = {}
    for entry in damage:
        types, tags = blow = _blow_of(entry)
        earlier, points = blows.get(types) or (blow, [0, 0, 0])
        points[WOUNDS.index(entry.wound)] += entry.amount
        blows[types] = _Blow(types, tags | earlier.tags), points
    return blows.values()


def _works_against(protection: D10Protection, tags: frozenset[str]) -> bool:
    is_meant = not protection.only or not tags.isdisjoint(damage_tags(protection.only))
    return is_meant and tags.isdisjoint(damage_tags(protection.unless))


def _types_of(protection: D10Protection) -> frozenset[str]:
    types = frozenset(protection.against) or _USUAL_TYPES[protection.kind]
    if "physical" in types and protection.kind == "absorption":
        return types | {"falling"}
    if "physical" in types and protection.kind == "reduction" and not protection.unless:
        return types | {"force"}
    return types


def _size(stop: _Stop) -> int:
    return MAX_WOUNDS if stop.amount is None else stop.amount


def _least(
    rivals: list[tuple[_Stop, frozenset[str]]], types: frozenset[str], more_physical: int = 0
) -> Iterator[_Stop]:
    """The highest against each type, and of those the least; nothing if a type gets past them all."""
    best = []
    for each in sorted(types):
        stop = max((stop for stop, covered in rivals if each in covered), key=_size, default=None)
        if each == "physical" and more_physical:
            stop = (stop or _Stop("absorption", None, 0))._replace(
                amount=(_size(stop) if stop else 0) + more_physical
            )
        if stop is None:
            return
        best.append(stop)
    yield from sorted(best, key=_size)[:1]


def _apply(stop: _Stop, points: list[int]) -> int:
    """Changes the points, which are listed from the lightest, and gives how many it touched."""
    if not (total := sum(points)):
        return 0
    if stop.kind == "vulnerability":
        if stop.amount is None:
            points[:] = [2 * each for each in points]
        else:
            points[next(at for at, each in enumerate(points) if each)] += stop.amount
        return sum(points) - total
    left = most = total if stop.amount is None else stop.amount
    if stop.kind in ("softening", "bulletproof"):
        aggravated = min(points[2], left)
        lethal = min(points[1], left - aggravated)
        points[:] = points[0] + lethal, points[1] - lethal + aggravated, points[2] - aggravated
        return aggravated + lethal
    for at, each in enumerate(points):
        points[at], left = max(each - left, 0), max(left - each, 0)
    return most - left
