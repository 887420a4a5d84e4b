"""The second half of reading a sheet: from entries to changes, with a warning for all that is in doubt."""

import re
from dataclasses import dataclass, replace
from typing import Any

from rollwright.games.d10.reader import labels
from rollwright.games.d10.reader.entries import Entry
from rollwright.games.d10.reader.placing import placed, replacing
from rollwright.games.d10.reader.pools import usual_refill
from rollwright.games.d10.reader.scanning import ScannedSheet, scan_sheet
from rollwright.games.d10.reader.shapes import D10Warning
from rollwright.games.d10.reader.stated import StatedValues
from rollwright.games.d10.reader.warnings import Warnings
from rollwright.games.d10.rules import sheets as limits
from rollwright.games.d10.rules.sheet_patches import merged_sheet
from rollwright.games.d10.rules.sheets import D10Sheet
from rollwright.games.d10.rules.traits import ATTRIBUTES, FAMILIES, SKILLS, is_branch, trait_name
from rollwright.games.d10.rules.values import Stats
from rollwright.games.d10.sheets.trait_names import misspelt_trait
from rollwright.messages import Message, msg
from rollwright.text.matching import match_key, same_name_in

_UNHELD = {
    labels.PART_OF_A_VALUE: msg("give the whole of a trait, or a part of the defence such as armour."),
    labels.OTHER_EDITION: msg("it is a skill of another edition of the rules."),
}
_NO_PLAIN_NAME = re.compile(r"\w[ :-]+\w|^[xх]$", re.IGNORECASE)  # several words, or the x of `x3`


@dataclass(frozen=True, slots=True)
class Reading:
    name: str | None
    changes: dict[str, Any]
    """Just what the text sets, in the shape of a `D10SheetPatch`."""
    sheet: D10Sheet
    warnings: list[D10Warning]
    new_numbers: list[Entry]
    """Those that became custom numbers, and were none before."""
    description: str | None
    purse: dict[str, int]
    """The currencies that the text gives."""


def read_sheet(text: str, onto: D10Sheet | None = None, *, known_as: str | None = None) -> Reading:
    """If the sheet is `known_as` something already, other words on its first line are no name."""
    scanned = scan_sheet(text)
    if known_as and scanned.is_name_a_guess and match_key(str(scanned.name)) != match_key(known_as):
        scanned.warnings.not_understood(1, str(scanned.name))
    for line in scanned.saved_rolls:
        scanned.warnings.left_out(line.number, line.typed, msg("only `.st` in chat saves a roll."))
    return read_scanned(scanned, onto)


def read_scanned(scanned: ScannedSheet, onto: D10Sheet | None) -> Reading:
    """With a sheet to read `onto`, the rest of it stays, and `力量+1` or `意志力-1` changes a number."""
    reader = _Reader(scanned, None if scanned.is_whole else onto)
    for line, entry in scanned.entries.values():
        reader.apply(line, entry)
    for line, name, pool in scanned.pools.values():
        reader.set_pool(line, name, pool)
    changes = reader.changes | scanned.changes
    meters = [*reader.base.meters, *changes.get("meters", ())]
    changes |= placed(scanned.listed, reader.base, meters, reader.warnings)
    # Wounds, what is left of a pool and the stated values all depend on the rest.
    sheet = merged_sheet(reader.base, changes)
    changes |= reader.stated.changes(sheet)
    for name, left in reader.left_of_formulas.items():
        changes["meters"][name]["current"] = min(
            left, sheet.meters[same_name_in(sheet.meters, name) or name].max
        )
    sheet = merged_sheet(reader.base, changes)
    return Reading(
        scanned.name,
        replacing(onto, sheet) if scanned.is_whole and onto else changes,
        sheet,
        reader.warnings.listed(),
        reader.new_numbers,
        scanned.description,
        dict.fromkeys(labels.CURRENCIES if scanned.is_whole else (), 0) | scanned.purse,
    )


class _Reader:
    def __init__(self, scanned: ScannedSheet, onto: D10Sheet | None) -> None:
        self.scanned, self.base, self.takes_changes = scanned, onto or D10Sheet(), onto is not None
        self.changes: dict[str, Any] = {}
        self.new_numbers: list[Entry] = []
        self.left_of_formulas: dict[str, int] = {}
        self.warnings = Warnings(scanned.warnings)
        self.stated = StatedValues(self.warnings, scanned.legends, all_hold=scanned.is_a_creature)
        self._values = Stats(onto).values if onto else {}
        self._skills, self._meters, self._custom = (
            {match_key(name): name for name in names}
            for names in (self.base.skills, self.base.meters, self.base.custom)
        )

    def apply(self, line: int, entry: Entry) -> None:
        is_also_set = entry.is_change and (entry.meaning is None, _key(entry), False) in self.scanned.entries
        if entry.follows_a_dash and self.takes_changes and self.scanned.dash_is_a_minus:
            entry = replace(entry, value=-(entry.value or 0), is_change=True, is_loose=False)
        elif entry.follows_a_dash and self._may_be_a_minus(entry):
            cause = msg("the dash may be a minus. Write `mana-1` to change a number, or `mana: 1` to set it.")
            self.warnings.left_out(line, entry.typed, cause)
            return
        trait = entry.meaning
        is_in_doubt = entry.is_loose or entry.value is None or line in self.scanned.lines_in_doubt
        if is_also_set or (trait and entry.is_change and not self.takes_changes):
            self.warnings.not_understood(line, entry.typed)
        elif is_in_doubt and self._would_lower(entry):
            self.warnings.left_out(line, entry.typed, msg("it is in doubt, and would lower a number."))
        elif trait == "insight" and self.scanned.is_of_another_edition:
            self.warnings.left_out(line, entry.typed, _UNHELD[labels.OTHER_EDITION])
        elif trait is None:
            self._set_custom(line, entry)
        elif trait not in (*ATTRIBUTES, *SKILLS, "size") and not is_branch(trait):
            self.stated.add(line, entry)
        elif entry.most is not None or entry.is_worked or trait in FAMILIES:
            self.warnings.not_understood(line, entry.typed)
        else:
            self._set_trait(line, entry, trait)

    def set_pool(self, line: int, name: str, pool: dict[str, Any]) -> None:
        """It takes the place of a plain number of its name."""
        pool, meter = dict(pool), self._meters.get(match_key(name), name)
        left = pool.pop("current") if "formula" in pool and "current" in pool else None
        is_in_range = self.warnings.is_within(line, name, pool.get("current", 0), 0, pool.get("max", 0))
        if is_in_range and self._set(line, name, "meters", meter, pool):
            self.left_of_formulas |= {} if left is None else {meter: left}
            if custom := self._custom.get(match_key(name)):
                self.changes.setdefault("custom", {})[custom] = None

    def _own_number(self, entry: Entry) -> int | None:
        """What the sheet has now for a meter or a custom number."""
        if meter := self._meters.get(_key(entry)):
            return self.base.meters[meter].current
        return self.base.custom.get(self._custom.get(_key(entry), ""))

    def _may_be_a_minus(self, entry: Entry) -> bool:
        """The user's own numbers are spent all the time, so `ammo - 6` does not raise one either."""
        is_own = entry.meaning is None and entry.most is None
        return self._would_lower(entry) or (is_own and self._own_number(entry) not in (None, entry.value))

    def _would_lower(self, entry: Entry) -> bool:
        key, base, value = _key(entry), self.base, entry.value or 0
        if entry.is_change or not self.takes_changes:
            return entry.is_change and value < 0
        if entry.meaning is None:
            return (present := self._own_number(entry)) is not None and value < present
        if key in self._skills or key in SKILLS:
            return value < base.skills.get(self._skills.get(key, key), 0)
        return value < (self._values | {"size": base.size} | base.attributes).get(key, 0)

    def _set_trait(self, line: int, entry: Entry, trait: str) -> None:
        if trait == "size":
            field, old, most = None, self.base.size, limits.MAX_SIZE
        elif trait in ATTRIBUTES:
            field, old, most = "attributes", self.base.attributes.get(trait, 1), limits.MAX_ATTRIBUTE
        else:
            trait = self._skills.get(match_key(trait), trait)
            field, old, most = "skills", self.base.skills.get(trait, 0), limits.MAX_SKILL
        value = (entry.value or 0) + old * entry.is_change
        if not self.warnings.is_within(line, entry.typed, value, 0, most):
            return
        if field is None:
            self.changes["size"] = value
        else:
            self._set(line, entry.typed, field, trait, value)
        if entry.notes and (trait in SKILLS or (is_branch(trait) and entry.is_quoted)):
            self._set_specialties(line, entry, trait)
        else:
            self._report_notes(line, entry)

    def _set_specialties(self, line: int, entry: Entry, skill: str) -> None:
        names = entry.notes
        if entry.is_change:  # `athletics+1(swim)` only adds
            had = self.base.specialties.get(skill, [])
            names = had + [name for name in names if not same_name_in(had, name)]
        if any(len(name) > limits.MAX_NAME_LENGTH or not re.search(r"[^\W\d]", name) for name in names):
            self._report_notes(line, entry)
        elif names and self.warnings.has_room(line, entry.typed, len(names), limits.MAX_SPECIALTIES):
            self._set(line, entry.typed, "specialties", skill, names)

    def _set_custom(self, line: int, entry: Entry) -> None:
        meter, custom = self._meters.get(_key(entry)), self._custom.get(_key(entry))
        if not (meter or custom) and (cause := self._why_no_new_number(line, entry)):
            self.warnings.left_out(line, entry.typed, cause)
            return
        value, most = (
            entry.value or 0,
            self.base.meters[meter].max if meter and entry.most is None else entry.most,
        )
        bounds = 0, most or 0
        if entry.is_change:
            if entry.most is not None:
                self.warnings.not_understood(line, entry.typed)
                return
            if meter:
                bounds = self.base.meters[meter].bounds_of_a_change()
                value = min(value + self.base.meters[meter].current, bounds[1])  # it fills up, and no further
            else:
                value += self.base.custom[str(custom)]
        largest = max(value, most or 0, key=abs)
        if not self.warnings.is_within(line, entry.typed, largest, -limits.MAX_NUMBER, limits.MAX_NUMBER):
            return
        if most is None:
            is_set = self._set(line, entry.typed, "custom", custom or entry.name, value)
            self.new_numbers += [entry] * (is_set and not (custom or entry.is_quoted))
        else:
            pool = {"current": value, "max": most} | ({} if meter else usual_refill(entry.name))
            is_set = self.warnings.is_within(line, entry.typed, value, *bounds) and self._set(
                line, entry.typed, "meters", meter or entry.name, pool
            )
            if is_set and custom:
                self.changes.setdefault("custom", {})[custom] = None
        self._report_notes(line, entry)
        if is_set and not (meter or custom or entry.is_quoted) and (meant := misspelt_trait(entry.name)):
            remedy = msg(
                "“{name}” is kept as a number of its own: did you mean {trait}?",
                name=entry.name,
                trait=trait_name(meant),
            )
            self.warnings.add(line, "misspelt_trait", remedy)

    def _why_no_new_number(self, line: int, entry: Entry) -> Message | None:
        """Prose has words before numbers too, and so has `内力减1`."""
        if entry.is_change:
            return msg("the sheet has no such number to change. A colon sets one, as in `karma: -2`.")
        if entry.is_quoted and entry.is_marked:
            return None
        if meaning := labels.unheld_meaning(entry.name):
            return _UNHELD[meaning]
        key = _key(entry)
        if not entry.is_marked and (
            line in self.scanned.lines_in_doubt
            or (entry.is_loose and not entry.follows_a_dash)
            or _NO_PLAIN_NAME.search(entry.name)
            or labels.starts_with_a_trait(entry.name)
            or any(len(own) > 1 and own in key for own in (*self._meters, *self._custom))
        ):
            return msg("if it is a new number of your own, put a colon after its name.")
        return None

    def _set(self, line: int, typed: str, field: str, name: str, value: Any) -> bool:
        count = len({*getattr(self.base, field), *self.changes.get(field, ()), name})
        if fits := self.warnings.has_room(line, typed, count, limits.MAX_ENTRIES):
            self.changes.setdefault(field, {})[name] = value
        return fits

    def _report_notes(self, line: int, entry: Entry) -> None:
        if entry.notes:
            self.warnings.not_understood(line, f"({', '.join(entry.notes)})")


def _key(entry: Entry) -> str:
    return match_key(entry.meaning or entry.name)
