"""The first half of reading a sheet: all that needs only the text. What it gives is small for any text."""

import re
from dataclasses import dataclass, field, replace

from rollwright.games.d10.reader.entries import Entry, names_in, scan
from rollwright.games.d10.reader.labels import HEADING, OTHER_EDITION, unheld_meaning
from rollwright.games.d10.reader.lines import lines_of
from rollwright.games.d10.reader.warnings import Warnings
from rollwright.games.d10.rules.sheets import MAX_ENTRIES
from rollwright.games.d10.rules.traits import ATTRIBUTES, FAMILIES, SKILLS
from rollwright.games.d10.sheets.trait_names import find_trait
from rollwright.messages import msg
from rollwright.text.matching import match_key

# A sheet holds this many skills, custom numbers and meters each, and fewer of all else together.
_MOST_ENTRIES = 4 * MAX_ENTRIES
_GEAR = re.compile(
    r"\W*+(?:武器|[装裝][备備]|物品|[护護]具|(?:weapons?|gear|items?|equipment|оружие|снаряжение)\b)",
    re.IGNORECASE,
)


@dataclass(slots=True)
class ScannedSheet:
    is_one_line: bool
    """One line is taken for a typed command, and more for a pasted sheet."""
    dash_is_a_minus: bool
    """In `Strength - 3`. In a pasted sheet or a list of such traits, or if it is long, it may be a colon."""
    name: str | None = None
    entries: dict[tuple[bool, str, bool], tuple[int, Entry]] = field(default_factory=dict)
    """Each with its line, by whether it is the user's own, its match key, and whether it is a change."""
    legends: dict[str, tuple[int, Entry]] = field(default_factory=dict)
    """By the attribute that each follows."""
    lines_in_doubt: set[int] = field(default_factory=set)
    """Those with a part that is not understood."""
    is_of_another_edition: bool = False
    warnings: Warnings = field(default_factory=Warnings)


def scan_sheet(text: str) -> ScannedSheet:
    is_one_line = len(text.strip().splitlines()) <= 1
    sheet = ScannedSheet(is_one_line, dash_is_a_minus=is_one_line and "—" not in text)
    last_meaning, is_in_gear = None, False
    for line, tidied in lines_of(text):
        found = scan(tidied, may_start_with_name=not (sheet.name or sheet.entries))
        if found.name:
            if sheet.name not in (None, found.name):
                sheet.warnings.given_twice(line, found.name)
            sheet.name = found.name
        is_in_gear |= _GEAR.match(tidied) is not None
        for entry in found.entries:
            if entry.meaning == "legend" and last_meaning in ATTRIBUTES and entry.most is None:
                sheet.legends[str(last_meaning)] = line, entry
            elif entry.meaning in (HEADING, "legend") or (entry.meaning == "size" and is_in_gear):
                found.unread.append(entry.typed)  # a weapon has a size too
            else:
                _keep(sheet, line, _with_branch(entry))
            last_meaning = entry.meaning
        if found.unread:
            sheet.lines_in_doubt.add(line)
            sheet.warnings.not_understood(line, " … ".join(each.strip(" ,;") for each in found.unread))
    dashed = {entry.meaning for _, entry in sheet.entries.values() if entry.follows_a_dash}
    sheet.dash_is_a_minus &= len(dashed & {*ATTRIBUTES, *SKILLS}) < 2
    if not (sheet.entries or sheet.name or sheet.warnings.count):
        sheet.warnings.add(
            1, "nothing_read", msg("This text has no names and numbers: check what was pasted.")
        )
    return sheet


def _keep(sheet: ScannedSheet, line: int, entry: Entry) -> None:
    """Of two numbers for one thing, the later counts. A skill's mere name never replaces its number."""
    if entry.meaning in FAMILIES and entry.most is None and not entry.is_worked:
        if entry.value or entry.notes:
            remedy = msg(
                "“{typed}” is left out: name its branch after a dash, as each is a skill of its own.",
                typed=entry.typed[:100],
            )
            sheet.warnings.add(line, "needs_branch", remedy)
        return
    key = entry.meaning is None, match_key(entry.meaning or entry.name), entry.is_change
    if key in sheet.entries:
        sheet.warnings.given_twice(line, entry.name)
        if entry.value is None:
            return
    elif len(sheet.entries) >= _MOST_ENTRIES:
        sheet.warnings.has_room(line, entry, MAX_ENTRIES + 1, MAX_ENTRIES)
        return
    sheet.entries[key] = line, entry
    sheet.is_of_another_edition |= entry.meaning is None and unheld_meaning(entry.name) == OTHER_EDITION


def _with_branch(entry: Entry) -> Entry:
    """`手艺2(烹饪)` is `手艺-烹饪2`."""
    if entry.meaning in FAMILIES and len(names := names_in(entry.notes)) == 1:
        branch = find_trait(f"{entry.meaning}:{names[0]}")
        return replace(entry, meaning=branch, notes=[]) if branch else entry
    return entry
