"""Dividing a sheet's lines into sections. The kind of a section decides how its lines are read."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import get_args

from rollwright.games.d10.reader.entries import NAMES_IN_QUOTES, scan
from rollwright.games.d10.reader.labels import meaning_of
from rollwright.games.d10.reader.lines import Line
from rollwright.games.d10.reader.titles import Title, title_at_start, titles_after
from rollwright.games.d10.rules.sheets import AbilityKind
from rollwright.games.d10.rules.traits import DERIVED

GEAR = ("weapon", "attack", "item")
LISTS = (*GEAR, "effect", "ability", "abilities", *get_args(AbilityKind))
PROSE = ("description", "prose", "pack")
FACTS = ("fact", "detail", "creature")
_ENDED_BY_A_TITLE = (*GEAR, "feat", "pools", "purse")
_WITHIN_A_LIST = ("detail", "spell")  # a weapon may be of the kind `法术:`

_NAME_AND_NUMBER = re.compile(r"(?<=[\s,;|\d])([^\W\d]++(?: [a-zа-я]++)?)\s*+[:=]?\s*+\d")
_SAYS_MORE = re.compile(r"\W*+(?:\d++ ?(?:[级点]|[bla]\b)|level \d|(?:武器)?伤害|damage\b|урон\b)")
_OF_AN_ITEM = re.compile(r"\W*+(?:体积|硬度|结构|size\b|hardness\b|размер\b|твердость\b|\d++[bla]$)")


@dataclass(slots=True)
class Section:
    kind: str
    title: str = ""
    """As it was typed, with its colon."""
    lines: list[Line] = field(default_factory=list)
    starts_in_its_title: bool = False
    """As `Feats: Tough 2` does."""
    is_one_thing: bool = False
    """As after `[武器]步枪`, where all that follows is about that rifle."""

    def says_more(self, line: Line) -> bool:
        """Whether this line is a detail of the item or the ability above it."""
        title = title_at_start(key := line.folded)
        if title:
            return title.kind in ("detail", "description", "traits")
        return bool(_SAYS_MORE.match(key) or (self.kind in (*GEAR, "pack") and _OF_AN_ITEM.match(key)))


def sections_of(lines: list[Line]) -> list[Section]:
    sections = [Section("traits")]
    for line, title in chain.from_iterable(map(_fields, lines)):
        current = sections[-1]
        if title and not _holds(current, line, title):
            sections.append(_opened(line, title))
        elif not title and current.kind != "traits" and _ends(current, line):
            sections.append(Section("traits", lines=[line]))
        else:
            current.lines.append(line)
    return [each for each in sections if each.lines]


def _fields(line: Line) -> Iterator[tuple[Line, Title | None]]:
    """The parts of a line such as `Strength 3 Age: 20 Sex: male`. Prose runs to its end."""
    key = NAMES_IN_QUOTES.sub(lambda name: "x" * len(name[0]), line.folded)
    start, title, is_prose = 0, title_at_start(key), line.is_prose
    is_plain = not (is_prose or "#" in key)
    while True:
        value = title.end if title else start
        if title.kind in ("traits", "fact", "creature") if title else not is_prose:
            following = next(titles_after(key, value), None)
        elif title and title.kind in _ENDED_BY_A_TITLE and is_plain:
            following = next(
                (each for each in titles_after(key, value) if each.kind not in _WITHIN_A_LIST), None
            )
        else:
            following = None
        end = following.start if following else len(key)
        cut = _where_traits_start(key, value, end) if title and title.kind in ("fact", "creature") else end
        moved = title and title._replace(start=title.start - start, end=min(title.end, cut) - start)
        parts = [(line.part(start, cut), moved), (line.part(cut, end), None)]
        yield from (each for each in parts if any(map(str.isalnum, each[0].typed)))
        if not following:
            return
        start, title = end, following


def _where_traits_start(key: str, start: int, end: int) -> int:
    if "=" in key[start - 2 : end]:  # a worked sum names traits too
        return end
    for found in _NAME_AND_NUMBER.finditer(key, start, end):
        if meaning_of(found[1][:50]):
            return found.start()
    return end


def _opened(line: Line, title: Title) -> Section:
    value = line.part(title.end)
    if '"' in line.typed[title.start : title.end]:  # as JSON and a spreadsheet write it
        value = value._replace(typed=value.typed.strip('",; '))
    lines = [value] if any(map(str.isalnum, value.typed)) or (title.kind == "whole" and value.typed) else []
    names_a_thing = title.is_in_brackets and bool(lines)
    is_a_technique = title.kind == "traits" and names_a_thing and not _has_traits(value)  # `[技能]火球`
    return Section(
        "abilities" if is_a_technique else title.kind,
        line.typed[title.start : title.end].replace('"', "").strip(" ]】#=\t|,;"),
        lines,
        starts_in_its_title=bool(lines),
        is_one_thing=names_a_thing,
    )


def _holds(section: Section, line: Line, title: Title) -> bool:
    """Whether a line with a title is still a part of this section."""
    value = line.part(title.end)
    if line.follows_a_rule or title.is_in_brackets:
        return False
    if section.kind in PROSE:
        return title.kind in ("fact", "detail")
    if section.kind not in LISTS or not section.lines:
        return False
    if title.kind == "traits":  # a bloodline's `属性:耐力+3`
        return "+" in value.folded and not _has_traits(value)
    is_a_block = section.is_one_thing or not section.starts_in_its_title
    return title.kind == "detail" or (title.kind == "description" and is_a_block)


def _ends(section: Section, line: Line) -> bool:
    """Whether the traits go on at a line that has no title."""
    if section.kind in LISTS or section.kind in PROSE:
        if section.says_more(line):
            return False
        if (line.follows_a_rule and section.lines) or _has_traits(line):
            return True
        is_complete = section.starts_in_its_title and section.lines[-1].folded[-1] != ","
        return section.kind in LISTS and is_complete and not line.is_prose and line.folded[0] not in "·•-"
    return section.kind in (*FACTS, "whole") or section.starts_in_its_title or _has_traits(line)


def _has_traits(line: Line) -> bool:
    found = scan(line.typed, is_pasted=True)
    known = [each for each in found.entries if each.meaning or each.most is not None]
    if any(each.is_change or (each.is_worked and each.meaning not in DERIVED) for each in found.entries):
        return False
    if found.unread or len(known) < len(found.entries):
        return len(known) > 1 and not line.is_prose
    return bool(known or found.has_a_blank_trait)
