"""Which of several bonuses count. Those to one value and those to one check stack in the same way."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from rollwright.games.d10.rules.formulas import Scope, evaluate
from rollwright.games.d10.rules.gifts import MAX_BONUS, RANKS, D10Bonus, D10Effect, Gifts
from rollwright.games.d10.rules.traits import DERIVED, is_branch
from rollwright.text.matching import match_key, same_name_in

_TYPES_THAT_ADD = (
    "perfect performance dodge size 完美 表演 閃避 體積 體型 совершенный актёрский уклонение размер"
)
_TYPES_WHOSE_PENALTIES_ADD = "equipment speed environment 器械 助動 速度 環境 снаряжение скорость окружение"
_VALUES_THAT_ADD = frozenset({"base_defense", "initiative", "speed"})
_VALUES_WORN_ONCE = frozenset({"armor", "shield", "reduction"})
_KIND_OF_CHANGE = re.compile("(?<=.)(?: ?[加减]值| bonus| penalty)$")


class Giver(NamedTuple):
    """An ability, an effect, a condition or a state that is in force."""

    gifts: Gifts
    source: str
    """`ability`, `effect`, or the id of a condition or a state."""
    level: int = 1
    ladder: str | None = None


class Claim(NamedTuple):
    """A bonus that may or may not count."""

    amount: int
    type: str | None
    giver: Giver


def effects_in_force(effects: Sequence[D10Effect]) -> Sequence[D10Effect]:
    """Of those with one name, the one of the highest rank, or else the newest."""
    if len(effects) < 2:
        return effects
    kept = {match_key(each.name): each for each in sorted(effects, key=rank_of)}
    return [each for each in effects if kept.get(key := match_key(each.name)) is each and kept.pop(key)]


def rank_of(gifts: Gifts) -> int:
    return RANKS.index(gifts.rank) if gifts.rank else -1


def counted(claims: Sequence[Claim], value: str | None = None) -> Sequence[Claim]:
    """Those that count, of all the bonuses to one value or, with none, to one check."""
    if len(claims) < 2 or value in _VALUES_THAT_ADD:
        return claims
    adding: list[Claim] = []
    rivals: dict[tuple[str, bool], list[Claim]] = defaultdict(list)
    for claim in claims:
        is_bonus = claim.amount > 0
        kind = _type_key(claim.type) if claim.type else ""
        adds = kind in _adding_types(is_bonus) if kind else not (is_bonus and value in _VALUES_WORN_ONCE)
        (adding if adds else rivals[kind, is_bonus]).append(claim)
    return adding + [claim for each in rivals.values() for claim in _strongest(each)]


def _strongest(rivals: list[Claim]) -> list[Claim]:
    """The ranks of one ladder add up, and compete with the rest as one."""
    ladders: dict[str | int, dict[str, Claim]] = defaultdict(dict)
    for index, claim in enumerate(sorted(rivals, key=lambda claim: abs(claim.amount))):
        gifts, ladder = claim.giver.gifts, claim.giver.ladder
        ladders[match_key(ladder) if ladder else index][gifts.rank or gifts.name] = claim
    strongest = max(ladders.values(), key=lambda ranks: abs(sum(each.amount for each in ranks.values())))
    return list(strongest.values())


@lru_cache(maxsize=1024)
def _type_key(name: str) -> str:
    return _KIND_OF_CHANGE.sub("", match_key(name))


@cache
def _adding_types(is_bonus: bool) -> frozenset[str]:
    names = _TYPES_THAT_ADD if is_bonus else f"{_TYPES_THAT_ADD} {_TYPES_WHOSE_PENALTIES_ADD}"
    return frozenset(map(match_key, names.split()))


def value_in(values: dict[str, int], trait: str) -> int:
    """A branch may be spelt another way there, or be missing."""
    if trait in values:
        return values[trait]
    spelling = same_name_in(filter(is_branch, values), trait)
    return values[spelling] if spelling else 0


def scope_of(values: dict[str, int], **others: int) -> Scope:
    return lambda name: others[name] if name in others else value_in(values, name)


class Bonused:
    """A sheet's attributes and skills with their bonuses, which is all that a bonus or a meter may read."""

    def __init__(self, bases: dict[str, int], size: int, givers: Sequence[Giver]) -> None:
        self._bases, self._size, self.values = bases, size, bases.copy()
        for trait, total in self.totals(givers, derived=False).items():
            self.values[trait] = max(bases.get(trait, 0) + total, 0)

    def amount_of(self, bonus: D10Bonus, level: int) -> int:
        if not bonus.formula:
            return bonus.amount
        values = self.values if bonus.to in DERIVED else self._bases
        return evaluate(bonus.formula, scope_of(values, size=self._size, level=level))

    def maximum_of(self, formula: str) -> int:
        return max(evaluate(formula, scope_of(self.values, size=self._size, level=1)), 0)

    def totals(self, givers: Sequence[Giver], *, derived: bool) -> dict[str, int]:
        """What is added to each derived value, or else to each attribute and skill."""
        claims: dict[str, list[Claim]] = {}
        spellings: dict[str, str] | None = None
        for giver in givers:
            for bonus in giver.gifts.bonuses:
                if ((trait := bonus.to) in DERIVED) is derived:
                    if is_branch(trait):
                        spellings = spellings or {
                            match_key(each): each for each in self._bases if is_branch(each)
                        }
                        trait = spellings.setdefault(match_key(trait), trait)
                    claim = Claim(self.amount_of(bonus, giver.level), bonus.type, giver)
                    claims.setdefault(trait, []).append(claim)
        return {
            trait: min(sum([claim.amount for claim in counted(each, trait)]), MAX_BONUS)
            for trait, each in claims.items()
        }
