"""The derived values that a text states. Each is kept if a sheet can hold it, and else checked."""

from bisect import bisect_left
from typing import Any

from rollwright.games.d10.reader.entries import Entry
from rollwright.games.d10.reader.warnings import Warnings, quoted
from rollwright.games.d10.rules.sheets import (
    MAX_ABILITIES,
    MAX_BONUS,
    MAX_NUMBER,
    D10Ability,
    D10Bonus,
    D10Sheet,
)
from rollwright.games.d10.rules.traits import DERIVED, legend, trait_name
from rollwright.games.d10.rules.values import Stats
from rollwright.games.d10.rules.wounds import MAX_WOUNDS, WOUNDS
from rollwright.games.d10.sheets.trait_names import find_trait
from rollwright.messages import Message, msg

_STANDING = {part for part, group in DERIVED.items() if group == "defense"} - {
    "base_defense",
    "defense_successes",
}


class StatedValues:
    def __init__(self, warnings: Warnings, legends: dict[str, tuple[int, Entry]], all_hold: bool) -> None:
        """In a bestiary's block all of them hold, since a creature is not built as a character is."""
        self._legends = legends
        self._held = DERIVED.keys() if all_hold else _STANDING
        self._warnings = warnings
        self._stated: dict[str, tuple[int, Entry, int]] = {}

    def add(self, line: int, entry: Entry) -> None:
        takes_most = entry.meaning in ("health", "willpower") and not entry.is_change
        takes_change = entry.meaning == "willpower" or entry.meaning in _STANDING
        if (entry.most is not None and not takes_most) or (entry.is_change and not takes_change):
            self._warnings.not_understood(line, entry.typed)
        elif not _is_blank(entry):
            self._stated[str(entry.meaning)] = line, entry, entry.value or 0

    def changes(self, sheet: D10Sheet) -> dict[str, Any]:
        """`sheet` has the text's traits already."""
        standing = self._standing_bonuses(Stats(sheet))
        stats = Stats(sheet.replace(abilities=standing))
        for attribute, (line, entry) in self._legends.items():
            name = msg("the legend of {trait}", trait=trait_name(attribute))
            self._compare(line, name, entry.value or 0, legend(stats.values[attribute]))
        for trait, (line, entry, value) in self._stated.items():
            if trait in DERIVED and trait not in _STANDING and not entry.is_change:
                stated = value if entry.most is None else entry.most
                self._compare(line, trait_name(trait), stated, stats.values[trait])
        abilities = (
            {} if standing == sheet.abilities else {"abilities": [each.model_dump() for each in standing]}
        )
        return abilities | self._willpower(stats) | self._wounds(stats)

    def _compare(self, line: int, what: Message, stated: int, ours: int) -> None:
        if stated != ours:
            remedy = msg(
                "The text has {stated} for {what}, but its traits give {ours}: check for a missing bonus.",
                what=what,
                stated=stated,
                ours=ours,
            )
            self._warnings.add(line, "derived_differs", remedy)

    def _standing_bonuses(self, stats: Stats) -> list[D10Ability]:
        """The abilities, with one for each value that holds, which brings it to the number given."""
        # What passes must not leave its mark on them.
        effects = [each.replace(states=[]) for each in stats.sheet.effects]
        stats = Stats(stats.sheet.replace(conditions={}, effects=effects))
        abilities = stats.sheet.abilities
        # A large creature loses dodge before base defence, so that comes last.
        for part in sorted(self._stated, key=lambda part: part == "base_defense"):
            line, entry, value = self._stated[part]
            if part not in self._held or (entry.is_change and part not in _STANDING):
                continue
            value = value + stats.values[part] * entry.is_change if entry.most is None else entry.most
            is_within = self._warnings.is_within(line, entry.typed, value, 0, MAX_BONUS)
            if is_within and value != Stats(stats.sheet.replace(abilities=abilities)).values[part]:
                abilities = [each for each in abilities if standing_part(each) != part]
                name = entry.name if find_trait(entry.name) == part else str(trait_name(part))
                amount = _bonus_needed(stats.sheet.replace(abilities=abilities), part, value)
                if amount and self._warnings.has_room(line, entry.typed, len(abilities) + 1, MAX_ABILITIES):
                    abilities.append(D10Ability(name=name, bonuses=[D10Bonus(to=part, amount=amount)]))
        return abilities

    def _willpower(self, stats: Stats) -> dict[str, Any]:
        if "willpower" not in self._stated:
            return {}
        line, entry, left = self._stated["willpower"]
        most = entry.most
        if entry.is_change:
            most = stats.values["willpower"]
            left = min(stats.willpower_left + left, most)
        if most is None or not self._warnings.is_within(line, entry.typed, most, 0, MAX_NUMBER):
            return {}
        return (
            {"willpower_spent": most - left}
            if self._warnings.is_within(line, entry.typed, left, 0, most)
            else {}
        )

    def _wounds(self, stats: Stats) -> dict[str, Any]:
        track = {
            name: (line, value)
            for name, (line, entry, value) in self._stated.items()
            if name in ("intact", *WOUNDS)
            and self._warnings.is_within(line, entry.typed, value, 0, MAX_WOUNDS)
        }
        if not track or ("intact" in track and not any(value for _, value in track.values())):
            return self._wounds_of_no_kind()
        health, total = stats.values["health"], sum(value for _, value in track.values())
        if "intact" in track or total > health:
            self._compare(min(line for line, _ in track.values()), trait_name("health"), total, health)
        wounds = dict.fromkeys(WOUNDS, 0) if "intact" in track else {}
        return {"wounds": wounds | {name: value for name, (_, value) in track.items() if name != "intact"}}

    def _wounds_of_no_kind(self) -> dict[str, Any]:
        """`HP 6/9`."""
        if "health" not in self._stated:
            return {}
        line, entry, left = self._stated["health"]
        if entry.most is None or not self._warnings.is_within(line, entry.typed, entry.most, 0, MAX_WOUNDS):
            return {}
        if not self._warnings.is_within(line, entry.typed, left, 0, entry.most):
            return {}
        if left < entry.most:
            remedy = msg(
                "“{typed}” does not say what kind the wounds are, so they are taken as lethal.",
                typed=quoted(entry.typed),
            )
            self._warnings.add(line, "wound_kind_unknown", remedy)
        return {"wounds": dict.fromkeys(WOUNDS, 0) | {"lethal": entry.most - left}}


def _bonus_needed(sheet: D10Sheet, part: str, value: int) -> int:
    """It is more than the difference where bonuses do not add, as with a second armour."""

    def value_with(amount: int) -> int:
        added = D10Ability(name=part, bonuses=[D10Bonus(to=part, amount=amount)])
        return Stats(sheet.replace(abilities=[*sheet.abilities, added])).values[part]

    difference = value - Stats(sheet).values[part]
    if abs(difference) <= MAX_BONUS and value_with(difference) == value:
        return difference
    return bisect_left(range(-MAX_BONUS, MAX_BONUS), value, key=value_with) - MAX_BONUS


def standing_part(ability: D10Ability) -> str | None:
    """The value that it holds at a stated number, if that is what it is for."""
    part = find_trait(ability.name)
    return part if [bonus.to for bonus in ability.bonuses] == [part] else None


def _is_blank(entry: Entry) -> bool:
    """The rulebook's template has 0 in each sum and each maximum that is not filled in."""
    is_a_maximum = entry.meaning == "health" and entry.most is None
    return entry.value == 0 and (entry.most == 0 or entry.is_worked or is_a_maximum)
