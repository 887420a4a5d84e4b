"""The first half of reading a sheet: all that needs only the text. What it gives is small for any text."""

import re
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from rollwright.games.d10.lines import clauses
from rollwright.games.d10.lines.scanning import Scanner
from rollwright.games.d10.lines.vocabulary import VOCABULARIES
from rollwright.games.d10.reader import labels
from rollwright.games.d10.reader.entries import Entry, Scanned, scan
from rollwright.games.d10.reader.folding import folded, plain
from rollwright.games.d10.reader.lines import Line, lines_of
from rollwright.games.d10.reader.lists import LINE_BREAK, MAX_DESCRIPTION, Listed, ListReader
from rollwright.games.d10.reader.placing import MOST_LISTED
from rollwright.games.d10.reader.pools import LONGEST_WITH_POOLS, split_pools
from rollwright.games.d10.reader.sections import FACTS, LISTS, PROSE, Section, sections_of
from rollwright.games.d10.reader.shorthand import with_lacking_attributes
from rollwright.games.d10.reader.warnings import Warnings
from rollwright.games.d10.rules.conditions import MAX_POINTS
from rollwright.games.d10.rules.damage_shapes import D10Protection
from rollwright.games.d10.rules.sheets import MAX_BONUS, MAX_ENTRIES, MAX_NAME_LENGTH, MAX_NUMBER
from rollwright.games.d10.rules.traits import ATTRIBUTES, DERIVED, FAMILIES, SKILLS
from rollwright.games.d10.sheets.price_reading import take_price
from rollwright.games.d10.sheets.trait_names import find_trait, misspelt_trait
from rollwright.games.d10.typed_text import TypedText
from rollwright.messages import msg
from rollwright.refusal import Refusal
from rollwright.text.matching import match_key
from rollwright.validation import validated

# A sheet holds this many skills, custom numbers and meters each, and fewer of all else together.
_MOST_ENTRIES = 4 * MAX_ENTRIES
_OF_A_BESTIARY = re.compile(r"体型\s*+[:\d]|天生防御[\s:]*+\d|点天生防御")
# As in `[怪物]变异狼` and `丧尸犬(体型4)`.
_NAME_OF_A_CREATURE = re.compile(r"(?:\[\w++\] ?)?(\w[^()]*+)(?:\((\D++\d[^()]*+)\))?")
_MAY_BE_A_NAME = re.compile(r"\W*+((?:[^\W\d]++[ '’·.-]{0,2}+){1,4}+)\W*+")
_NO_NAME = re.compile(r"卡|属性|技能|sheet|character|\bstats\b|лист|персонаж|无限恐怖|infinite horror")
_WILL_OF_ANOTHER_EDITION = re.compile(r"意志豁免.{0,20}决心.{0,8}感受")
_UNDEAD = re.compile("undead|不死生物|不死|亡灵|нежить")
# A field with nothing in it, or with a sum that is not worked out.
_BLANK = re.compile(r"[^:]*+:\W*+(?:无|none|нет)?\W*+|\W*+(?:无|none|нет)?\W*+|.*=0?(?:\+0)?|\W*0/0")
_TITLED_WORDS = re.compile(r"\W*+([^:\d]{1,30}+):\s*+[^\W\d]")
_SHORT_PART_OF_THE_DEFENCE = re.compile(r"(基[础礎]|天生)(?=[\s:：]*+\d)")
# What `escape_for_chat` made of an export's signs.
_AS_BEFORE_CHAT = str.maketrans("＠＊‹›［］＆", "@*<>[]&")


@dataclass(slots=True)
class ScannedSheet:
    is_one_line: bool
    """One line is taken for a typed command, and more for a pasted sheet."""
    dash_is_a_minus: bool
    """In `Strength - 3`. In a pasted sheet or a list of such traits, or if it is long, it may be a colon."""
    is_whole: bool = False
    """Whether it is an export, which takes the place of all that a sheet has."""
    is_a_creature: bool = False
    """Whether it is a bestiary's block."""
    is_of_another_edition: bool = False
    name: str | None = None
    is_name_a_guess: bool = False
    """Whether it is only a few words on the first line, which could be any title."""
    description: str | None = None
    entries: dict[tuple[bool, str, bool], tuple[int, Entry]] = field(default_factory=dict)
    """Each with its line, by whether it is the user's own, its match key, and whether it is a change."""
    legends: dict[str, tuple[int, Entry]] = field(default_factory=dict)
    """By the attribute that each follows."""
    pools: dict[str, tuple[int, str, dict[str, Any]]] = field(default_factory=dict)
    """The line, the name and the patch of each that has a formula or refills, by its match key."""
    listed: list[Listed] = field(default_factory=list)
    changes: dict[str, Any] = field(default_factory=dict)
    """Those that do not depend on the sheet."""
    purse: dict[str, int] = field(default_factory=dict)
    saved_rolls: list[Line] = field(default_factory=list)
    """They are no part of a sheet, so they are passed on as they were typed."""
    lines_in_doubt: set[int] = field(default_factory=set)
    """Those with a part that is not understood."""
    warnings: Warnings = field(default_factory=Warnings)


def scan_sheet(text: str) -> ScannedSheet:
    is_one_line = len(text.strip().splitlines()) <= 1
    sheet = ScannedSheet(is_one_line, dash_is_a_minus=is_one_line and "—" not in text)
    lines = lines_of(text)
    sections = sections_of(lines)
    sheet.is_whole = bool(sections) and sections[0].kind == "whole"
    if sheet.is_whole:
        for section in sections:
            section.lines = [
                each._replace(typed=each.typed.translate(_AS_BEFORE_CHAT)) for each in section.lines
            ]
    else:
        has_a_type = any(each.kind == "creature" for each in sections)
        sheet.is_a_creature = has_a_type or any(_OF_A_BESTIARY.search(line.folded) for line in lines)
    _SectionReader(sheet).read(sections)
    dashed = {entry.meaning for _, entry in sheet.entries.values() if entry.follows_a_dash}
    sheet.dash_is_a_minus &= len(dashed & {*ATTRIBUTES, *SKILLS}) < 2
    marked = [line for line, entry in sheet.entries.values() if _is_of_another_edition(entry)]
    sheet.is_of_another_edition = bool(marked)
    if marked := marked + [each.number for each in lines if _WILL_OF_ANOTHER_EDITION.search(each.folded)]:
        told = msg("This sheet is of another edition of the rules: check it against version 2.35.")
        sheet.warnings.add(min(marked), "other_edition", told)
    found = (
        sheet.entries,
        sheet.name,
        sheet.description,
        sheet.pools,
        sheet.listed,
        sheet.changes,
        sheet.purse,
        sheet.saved_rolls,
    )
    if not (any(found) or sheet.warnings.count):
        sheet.warnings.add(
            1, "nothing_read", msg("This text has no names and numbers: check what was pasted.")
        )
    return sheet


def _is_of_another_edition(entry: Entry) -> bool:
    is_own = entry.meaning is None and not entry.is_quoted
    return is_own and labels.unheld_meaning(entry.name) == labels.OTHER_EDITION


class _SectionReader:
    def __init__(self, sheet: ScannedSheet) -> None:
        self.sheet, self.warnings = sheet, sheet.warnings
        self._prose: list[Line] = []
        self._attribute: str | None = None
        """The one just read, to which a legend or a bonus belongs."""
        self._bonuses: dict[str, tuple[int, str, dict[str, int]]] = {}

    def read(self, sections: list[Section]) -> None:
        if self.sheet.is_a_creature and sections and not sections[0].title:
            self._creatures_name(sections[0].lines)
        heading = None if self.sheet.name else self._heading(sections)
        for section in sections:
            if section.kind == "rolls":
                self.sheet.saved_rolls += section.lines
            elif section.kind in (*PROSE, *FACTS):
                self._describe(section)
            elif section.kind == "whole":
                self._name(section.lines[0].number, section.lines[0].typed[:MAX_NAME_LENGTH].strip())
            elif section.kind not in LISTS:
                read = {"conditions": self._conditions, "purse": self._purse}.get(section.kind, self._traits)
                for line in section.lines:
                    read(section, line)
        if heading and not self.sheet.name and self.sheet.entries:
            self.sheet.name, self.sheet.is_name_a_guess = heading.typed, True
        elif heading and heading.typed != self.sheet.name:
            self.warnings.not_understood(heading.number, heading.typed)
        for number, name, amounts in self._bonuses.values():
            bonuses = [{"to": trait, "amount": amount, "type": name} for trait, amount in amounts.items()]
            self.sheet.listed.append(Listed(number, "abilities", {"name": name, "bonuses": bonuses}))
        self._lists([each for each in sections if each.kind in LISTS])
        if prose := sorted(self._prose, key=lambda line: line.number):
            text = "\n".join(each.typed for each in prose).replace(LINE_BREAK, "\n")
            self.sheet.description = self.warnings.cut(prose[-1].number, text, MAX_DESCRIPTION)

    def _name(self, line: int, name: str) -> None:
        if self.sheet.name not in (None, name):
            self.warnings.given_twice(line, name)
        self.sheet.name = name

    def _heading(self, sections: list[Section]) -> Line | None:
        """Take a first line of a few words that mean nothing to a sheet. Most often they are its name."""
        if self.sheet.is_one_line or not sections or sections[0].title or not sections[0].lines:
            return None
        first = sections[0].lines[0]
        words = len(first.typed) <= 50 and not first.is_prose and _MAY_BE_A_NAME.fullmatch(first.folded)
        if not words or ":" in first.folded or _NO_NAME.search(first.folded):
            return None
        name = first.part(*words.span(1))
        if labels.meaning_of(name.typed) or any(
            labels.meaning_of(each) or misspelt_trait(each) for each in name.typed.split()
        ):
            return None
        if not scan(name.typed, is_pasted=True).unread:  # skills that are run together
            return None
        del sections[0].lines[0]
        return name

    def _creatures_name(self, lines: list[Line]) -> None:
        """A bestiary's block starts with it."""
        first = lines[0]
        if len(first.typed) <= 50 and not (first.is_prose or ":" in first.folded or self.sheet.is_one_line):
            heading = _NAME_OF_A_CREATURE.fullmatch(first.folded)
            name = first.part(*heading.span(1)) if heading else first
            found = scan(name.typed, is_pasted=True)
            if not any(each.meaning or each.most is not None for each in found.entries):
                self._name(first.number, name.typed.strip("#[]【】▓= ") or first.typed)
                lines[:1] = [first.part(*heading.span(2))] if heading and heading[2] else []

    def _describe(self, section: Section) -> None:
        lines = [each for each in section.lines if self.sheet.is_whole or not _BLANK.fullmatch(each.folded)]
        if section.kind == "creature" and lines and (undead := _UNDEAD.search(lines[0].folded)):
            self.sheet.changes["undead"] = True
            lines = lines[undead[0] == lines[0].folded :]
        if lines and section.kind != "description":
            title = section.title if plain(section.title[-1]) in ":=" else f"{section.title}:"
            gap = " " if title[-1] == ":" else ""
            lines[0] = lines[0]._replace(typed=title + gap + lines[0].typed)
        is_short = section.kind in FACTS
        self._prose += [
            each._replace(typed=each.typed.rstrip(" ,;|，；")) if is_short else each for each in lines
        ]

    def _lists(self, sections: list[Section]) -> None:
        """They come last, so that a cost may name any pool of the text."""
        sheet = self.sheet
        meters = [
            entry.name for _, entry in sheet.entries.values() if entry.most is not None and not entry.meaning
        ]
        reader = ListReader(self.warnings, [*meters, *(name for _, name, _ in sheet.pools.values())])
        counts = dict.fromkeys(MOST_LISTED, 0)
        for each in (each for section in sections for each in reader.read(section)):
            if isinstance(each, Line):
                self._prose.append(each)
                continue
            counts[each.field] += 1
            if self.warnings.has_room(
                each.line, each.fields["name"], counts[each.field], MOST_LISTED[each.field]
            ):
                sheet.listed.append(each)

    def _conditions(self, _: Section, line: Line) -> None:
        if _BLANK.fullmatch(line.folded):
            return
        read = self.warnings.attempt(
            partial(clauses.read_clauses, Scanner(line.typed), [clauses.infliction], {})
        )
        if isinstance(read, Refusal):
            self.warnings.left_out(line.number, line.typed, read.message.for_people)
            return
        for each in read.get("inflicts", ()):
            if not each.get("amount", "").isdigit():
                self.warnings.not_understood(line.number, line.typed)
            elif self.warnings.is_within(line.number, line.typed, int(each["amount"]), 0, MAX_POINTS):
                points = self.sheet.changes.setdefault("conditions", {}).setdefault(each["condition"], {})
                points["stacking" if each.get("stacks") else "fixed"] = int(each["amount"])

    def _purse(self, section: Section, line: Line) -> None:
        """In the rulebook's notation, as in `DD+1500, 12XP`."""
        typed = TypedText(line.typed)
        price = self.warnings.attempt(partial(take_price, typed, is_alone=True))
        if isinstance(price, Refusal) or not price or any(map(str.isalnum, typed.rest)):
            self._traits(section, line)
            return
        for currency, amount in price.items():
            if self.warnings.is_within(line.number, line.typed, amount, 0, MAX_NUMBER):
                self.sheet.purse[currency] = amount

    def _traits(self, section: Section, line: Line) -> None:
        if folded(section.title).startswith("防御"):
            line = line._replace(typed=_SHORT_PART_OF_THE_DEFENCE.sub(r"\1防御", line.typed))
        sheet, text = self.sheet, line.typed
        if section.kind == "pools" and line.folded[0].isdigit():  # it has no name but the title
            text = "" if _BLANK.fullmatch(line.folded) else section.title + text
        if sheet.is_one_line or not line.is_prose or section.title:
            text = self._without_pools(line.number, text, is_own=section.kind == "pools")
        found = scan(
            with_lacking_attributes(plain(text)) if sheet.is_a_creature else text,
            is_pasted=not (sheet.is_one_line or sheet.is_a_creature),  # a creature's `2L` is its damage
            may_start_with_name=not (sheet.name or sheet.entries),
            is_own=section.kind == "numbers",
        )
        if not sheet.is_one_line and text == line.typed and _is_for_the_description(section, line, found):
            title = section.title if section.kind != "traits" else ""
            self._describe(Section("fact" if title else "description", title, [line]))
            return
        if found.name:
            self._name(line.number, found.name)
        for entry in found.entries:
            if not self._take(line.number, entry):
                found.unread.append(entry.typed)
        if found.unread and not (section.title and _BLANK.fullmatch(line.folded) and not found.entries):
            sheet.lines_in_doubt.add(line.number)
            self.warnings.not_understood(line.number, " … ".join(each.strip(" ,;") for each in found.unread))

    def _without_pools(self, line: int, text: str, is_own: bool) -> str:
        if len(text) > LONGEST_WITH_POOLS or not re.search("[=/]", plain(text)):
            return text
        split = self.warnings.attempt(partial(split_pools, text, is_own))
        if isinstance(split, Refusal):
            self.warnings.left_out(line, text, split.message.for_people)
            return ""
        for name, pool in split[0].items():
            if match_key(name) in self.sheet.pools:
                self.warnings.given_twice(line, name)
            if self.warnings.has_room(line, name, len(self.sheet.pools) + 1, MAX_ENTRIES):
                self.sheet.pools[match_key(name)] = line, name, pool
        return split[1]

    def _take(self, line: int, entry: Entry) -> bool:
        """False if it means nothing here."""
        sheet, meaning, value = self.sheet, entry.meaning, entry.value or 0
        attribute = self._attribute
        if not (meaning or sheet.is_one_line or entry.is_quoted or entry.most is not None):
            meaning = labels.pasted_meaning(entry.name)
        if meaning not in ("legend", labels.BONUS):
            self._attribute = meaning if meaning in ATTRIBUTES else None
        is_plain = entry.most is None and not (entry.is_change or entry.is_loose)
        is_a_protection = meaning == "reduction" and is_plain and (sheet.is_a_creature or entry.notes)
        if meaning == "legend" and attribute and entry.most is None:
            sheet.legends[attribute] = line, entry
        elif meaning == labels.BONUS and attribute and is_plain:
            if value and self.warnings.is_within(line, entry.typed, value, 0, MAX_BONUS // 10):
                self._bonuses.setdefault(match_key(entry.name), (line, entry.name, {}))[2][attribute] = value
        elif meaning in labels.CURRENCIES and is_plain:
            if self.warnings.is_within(line, entry.typed, value, 0, MAX_NUMBER):
                sheet.purse[str(meaning)] = value
        elif (meaning == labels.PROTECTION and is_plain) or is_a_protection:
            self._protection(line, entry)
        elif meaning in ("legend", labels.HEADING, labels.BONUS, labels.PROTECTION, *labels.CURRENCIES):
            return False
        elif entry.is_worked and (meaning in ATTRIBUTES or meaning in SKILLS) and not sheet.is_one_line:
            self._prose.append(Line(line, entry.typed))  # a pool that is named after its trait
        else:
            self._keep(line, _with_branch(entry))
        return True

    def _protection(self, line: int, entry: Entry) -> None:
        kind, against = labels.protection_named(entry.name) or ("reduction", [])
        unless = [VOCABULARIES["damage_tag"].find(each) or each for each in entry.notes]
        fields = {"kind": kind, "against": against, "unless": unless, "amount": str(entry.value)}
        read = self.warnings.attempt(partial(validated, D10Protection, fields))
        if isinstance(read, Refusal):
            self.warnings.left_out(line, entry.typed, read.message.for_people)
        elif self.warnings.has_room(line, entry.typed, len(self.sheet.listed) + 1, MAX_ENTRIES):
            self.sheet.listed.append(Listed(line, "abilities", {"name": entry.name, "protections": [fields]}))

    def _keep(self, line: int, entry: Entry) -> None:
        """Of two numbers for one thing, the later counts. A skill's mere name never replaces its number."""
        sheet = self.sheet
        if entry.meaning in FAMILIES and entry.most is None and not entry.is_worked:
            if entry.value or entry.notes:
                remedy = msg(
                    "“{typed}” is left out: name its branch after a dash, as each is a skill of its own.",
                    typed=entry.typed[:100],
                )
                self.warnings.add(line, "needs_branch", remedy)
            return
        key = entry.meaning is None, match_key(entry.meaning or entry.name), entry.is_change
        if key in sheet.entries:
            earlier = sheet.entries[key][1]
            if sheet.is_one_line or entry.is_change or not _agree(earlier, entry):
                self.warnings.given_twice(line, entry.name)
            elif entry.most is None and not (entry.notes or earlier.value in (0, None)):
                return
            if entry.value is None:
                return
            entry = replace(entry, notes=entry.notes or earlier.notes)
        elif len(sheet.entries) >= _MOST_ENTRIES:
            self.warnings.has_room(line, entry.typed, MAX_ENTRIES + 1, MAX_ENTRIES)
            return
        sheet.entries[key] = line, entry


def _agree(first: Entry, second: Entry) -> bool:
    """As `意志值=5` and `意志力 4/5` do. A template's 0 agrees with any number."""
    if first.most is not None and second.most is not None:
        return (first.value, first.most) == (second.value, second.most)
    most = [each.value if each.most is None else each.most for each in (first, second)]
    return most[0] == most[1] or (first.meaning in DERIVED and 0 in most and first.is_worked)


def _is_for_the_description(section: Section, line: Line, found: Scanned) -> bool:
    """Prose, or words under a title that is no trait's, as in `Home: Kyoto`."""
    if found.name or not (found.unread or found.entries):
        return False
    known = [
        each for each in found.entries if (each.meaning and each.value is not None) or each.most is not None
    ]
    if line.is_prose:
        is_all_marked = not found.unread and all(each.is_marked for each in found.entries)
        starts_with_one = known and folded(line.typed).find(folded(known[0].name)) < 3
        return not (is_all_marked or starts_with_one or (known and not found.unread) or len(known) > 2)
    if section.kind in ("pools", "purse") and not any(map(str.isdigit, line.typed)):
        return True
    titled = _TITLED_WORDS.match(line.folded)
    if not titled or known or not found.unread:
        return False
    name = titled[1].strip()
    is_a_size_class = labels.meaning_of(name) == "size" and not any(map(str.isdigit, line.typed))
    return is_a_size_class or not (
        labels.meaning_of(name) or labels.starts_with_a_trait(name) or misspelt_trait(name)
    )


def _with_branch(entry: Entry) -> Entry:
    """`手艺2(烹饪)` is `手艺-烹饪2`."""
    if entry.meaning in FAMILIES and len(entry.notes) == 1:
        branch = find_trait(f"{entry.meaning}:{entry.notes[0]}")
        return replace(entry, meaning=branch, notes=[]) if branch else entry
    return entry
