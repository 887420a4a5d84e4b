"""The damage and the points that a use comes to, given its dice. The roll and the odds share this."""

from collections.abc import Iterator
from typing import NamedTuple

from rollwright.games.d10.rules.damage import D10Damage
from rollwright.games.d10.rules.formulas import RESULTS, evaluate, names_in
from rollwright.games.d10.rules.sheets import D10Weapon
from rollwright.games.d10.rules.use_choices import Action
from rollwright.games.d10.rules.use_shapes import D10Infliction, D10UseDamage, D10UseEffect

_SHOOTS_BULLETS = ("bow", "gun", "cannon")


class Rider(NamedTuple):
    infliction: D10Infliction
    level: int


class Payload:
    """The damage and the conditions of an ability, its weapon and its manoeuvres together."""

    def __init__(self, action: Action) -> None:
        self._user, self._level = action.user, action.main.level
        use, weapon = action.main.use, action.weapon
        self.entries = list(use.damage)
        self.riders = [Rider(each, piece.level) for piece in action.pieces for each in piece.use.inflicts]
        self._types: list[str] = []
        self._tags = action.tags
        self._known: dict[tuple[int, int], list[D10Damage]] = {}
        if weapon and use.attack and not use.attack.harmless:
            self._types, self._tags = weapon.types, [*_tags_of(weapon), *action.tags]
            self.riders += [Rider(each, 1) for each in weapon.inflicts]
            if all(RESULTS.isdisjoint(names_in(each.amount)) for each in self.entries):
                self.entries.insert(0, D10UseDamage.model_construct(wound=weapon.wound, types=[], tags=[]))

    @property
    def is_mental(self) -> bool:
        return bool(self.entries) and all((each.types or self._types) == ["mental"] for each in self.entries)

    @property
    def reads_successes(self) -> bool:
        """Whether an amount depends on more of the dice than the margin."""
        amounts = [each.amount for each in self.entries] + [each.infliction.amount for each in self.riders]
        return any("successes" in names_in(amount) for amount in amounts)

    def damage(self, successes: int, margin: int) -> list[D10Damage]:
        if (known := self._known.get((successes, margin))) is None:
            scope = self._user.scope(self._level, successes, margin)
            known = self._known[successes, margin] = [
                D10Damage.model_construct(
                    amount=max(evaluate(each.amount, scope), 0),
                    wound=each.wound,
                    types=each.types or self._types,
                    tags=[*each.tags, *self._tags],
                )
                for each in self.entries
            ]
        return known

    def points(self, rider: Rider, successes: int, margin: int, damage: int) -> int:
        """Before any save of its own. What rides on a blow needs a wound."""
        if self.entries and not damage:
            return 0
        return evaluate(rider.infliction.amount, self._user.scope(rider.level, successes, margin, damage))


def overflowing(points: int, damage_type: str) -> list[D10Damage]:
    """The damage that takes the place of a condition's points, as for the frozen."""
    return [D10Damage(amount=points, wound="lethal", types=[damage_type])]


def is_hostile(action: Action) -> bool:
    """Whether it could harm a target, whatever the dice show."""
    use = action.main.use
    if use.attack or use.save or use.resist or use.damage or use.inflicts:
        return True
    return any(_can_harm(action, effect) for effect in use.effects)


def _can_harm(action: Action, effect: D10UseEffect) -> bool:
    if effect.states or any(each.kind == "vulnerability" for each in effect.protections):
        return True
    # No name is ever negative, so a formula needs a minus to be.
    return any(bonus.amount < 0 for bonus in effect.bonuses) or any(
        not RESULTS.isdisjoint(names_in(formula)) or action.amount(formula, action.main) < 0
        for *_, formula in effect.formulas()
        if "-" in formula
    )


def _tags_of(weapon: D10Weapon) -> Iterator[str]:
    yield from weapon.tags
    if weapon.kind in _SHOOTS_BULLETS and "physical" in (weapon.types or ["physical"]):
        yield from ("bullet", "piercing")
