"""The abilities, weapons and effects in a section: as one line each, or as the rulebook writes them."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple, get_args

from rollwright.games.d10.lines.reading import Entry, EntryKind, read_line
from rollwright.games.d10.lines.scanning import QUOTED
from rollwright.games.d10.reader.folding import folded
from rollwright.games.d10.reader.lines import Line
from rollwright.games.d10.reader.sections import GEAR, Section
from rollwright.games.d10.reader.warnings import Warnings, quoted
from rollwright.games.d10.reader.weapons import FreeWeapon, weapons_in
from rollwright.games.d10.rules.sheets import MAX_NAME_LENGTH, AbilityKind
from rollwright.messages import Message, msg
from rollwright.refusal import Refusal

LINE_BREAK = "↵"
"""In a description that is written on one line."""
MAX_DESCRIPTION = 4000

_FIELDS: dict[EntryKind, str] = {"ability": "abilities", "weapon": "weapons", "effect": "effects"}
_BULLET = re.compile(r"[-·•●■◆▓*\s]*+")
_NOTHING = re.compile(r"\W*+(?:无|none|нет)?\W*+")
_NAMED = re.compile(r"([^:,.]{1,30}+):")
_LEVEL = re.compile(r"(?<=[^\d\s(])[ (]{0,3}+(?:lv\.? ?|level )?([1-5])级?\)?$")
_COLON_BEFORE_A_LEVEL = re.compile(r"[:：] ?(?=\d[级級]? ?(?:$|[,;，；、]))")
_SHORT_NAMES = re.compile(r"(?:(?:[\w'-]{1,15}+ ?){1,3}+(?:, ?|$)){3,}+")
_BETWEEN_NAMES = re.compile(r"[,;|](?![^()]{0,50}+\))|(?:(?<=[1-5])|(?<=[1-5]级)) (?=[\u3400-\u9fff])")
_ARMOR = re.compile(r"(?:盔甲防御|armou?r|броня):? ?(\d{1,3}+)")
_WITH_A_NOTE = re.compile(r"([^()\s][^()]*+)\([^()]++\)")


class Listed(NamedTuple):
    line: int
    field: str
    """The sheet's list that it joins."""
    fields: dict[str, Any]
    is_whole: bool = True
    """False for a name and a text, which take no mechanics from an ability that has the name already."""


class ListReader:
    def __init__(self, warnings: Warnings, meters: Iterable[str]) -> None:
        self._warnings, self._meters = warnings, tuple(meters)

    def read(self, section: Section) -> Iterator[Listed | Line]:
        """A line that it gives is prose that belongs to no entry."""
        for first, *more in _blocks(section):
            is_a_feat = section.kind == "feat"
            head = first._replace(typed=_COLON_BEFORE_A_LEVEL.sub(" ", first.typed)) if is_a_feat else first
            if _NOTHING.fullmatch(head.folded) and not QUOTED.match(head.typed):
                yield from more
            else:
                yield from self._block(section, head, more)

    def _block(self, section: Section, head: Line, more: list[Line]) -> Iterator[Listed | Line]:
        fault = None
        weapons = list(weapons_in(head, _numbers_in(more))) if section.kind in GEAR else []
        is_only_a_weapon = weapons and not any(each.text for each in weapons)  # `Sabre: 3L` is no ability
        for kind in _kinds_to_try(section, head):
            if kind == "ability" and is_only_a_weapon:
                continue
            read = self._warnings.attempt(partial(read_line, head.typed, kind, self._meters))
            if not isinstance(read, Refusal):
                yield from self._from_a_line(section, head, more, kind, read)
                return
            fault = fault or read.message.for_people
        if weapons:
            for each in weapons:
                yield from self._weapon(section, head.number, each, more if each is weapons[-1] else [])
        elif section.kind == "effect" and fault:
            self._warnings.left_out(head.number, head.typed, fault)
            yield from more
        elif section.kind == "effect":
            yield from (Listed(head.number, "effects", {"name": name}) for name in _names_in(head))
            yield from more
        else:
            yield from self._as_text(section, head, more, fault)

    def _from_a_line(
        self, section: Section, head: Line, more: list[Line], kind: EntryKind, entry: Entry
    ) -> Iterator[Listed | Line]:
        fields = entry.model_dump()
        if kind != "ability":
            yield Listed(head.number, _FIELDS[kind], fields)
            yield from more
            return
        text = [head._replace(typed=fields["description"] or ""), *more]
        said = self._ability(section, head.number, entry.name, text).fields
        given = {
            name: value for name, value in fields.items() if value and name not in ("name", "description")
        }
        yield Listed(head.number, "abilities", fields | said | given)

    def _as_text(
        self, section: Section, head: Line, more: list[Line], fault: Message | None
    ) -> Iterator[Listed | Line]:
        named = _NAMED.match(head.folded)
        names = [head.typed[: named.end(1)].strip()] if named else _names_in(head)
        if (
            section.kind == "attack"
            or not names
            or (_is_prose(head) and not named and not section.is_one_thing)
        ):
            yield from (head, *more)
            is_lost = section.kind == "attack" and any(map(str.isdigit, head.typed))
        else:
            yield from (self._ability(section, head.number, name, []) for name in names[:-1])
            text = [head.part(named.end()), *more] if named else more
            yield self._ability(section, head.number, names[-1], text)
            has_mechanics = re.search(r"\+|:.*\d" if section.kind == "item" else r"[+\d]", head.folded)
            is_lost = section.kind == "weapon" or bool(fault and has_mechanics)
        if is_lost:
            cause = fault or msg("a weapon needs its damage, as in `3L`.")
            told = msg("“{typed}” is kept only as text: {cause}", typed=quoted(head.typed), cause=cause)
            self._warnings.add(head.number, "kept_as_text", told)

    def _ability(self, section: Section, line: int, name: str, text: list[Line]) -> Listed:
        kind = "item" if section.kind in GEAR else section.kind
        if kind == "item" and not text and (noted := _WITH_A_NOTE.fullmatch(folded(name))):
            name, text = name[: noted.end(1)].strip(), [Line(line, name[noted.end(1) + 1 : -1])]
        fields: dict[str, Any] = {"name": name} | ({"kind": kind} if kind in get_args(AbilityKind) else {})
        if kind == "feat" and (level := _LEVEL.search(folded(name))):
            fields |= {"name": name[: level.start()], "level": int(level[1])}
        elif kind == "feat" and text and _is_prose(text[0]):
            del fields["kind"]  # a bestiary lists a creature's powers after its feats
        if description := "\n".join(filter(None, (each.typed for each in text))).replace(LINE_BREAK, "\n"):
            fields["description"] = self._warnings.cut(line, description, MAX_DESCRIPTION)
        if kind == "item" and (armor := _ARMOR.search(_numbers_in(text))):
            fields["bonuses"] = [{"to": "armor", "amount": int(armor[1])}]
        return Listed(line, "abilities", fields, is_whole=False)

    def _weapon(self, section: Section, line: int, weapon: FreeWeapon, more: list[Line]) -> Iterator[Listed]:
        """What a weapon cannot hold is kept as an item of its name."""
        name, is_an_attack = weapon.name or section.title.rstrip(" :："), section.kind == "attack"
        if not (weapon.kind or is_an_attack):
            told = msg("“{name}” does not say what kind of weapon it is, so it is taken as melee.", name=name)
            self._warnings.add(line, "weapon_kind_unknown", told)
        kind = weapon.kind or ("brawl" if is_an_attack else "melee")
        yield Listed(line, "weapons", {"name": name, "kind": kind} | weapon.numbers)
        if text := weapon.text + more:
            yield self._ability(section, line, name, text)


def _blocks(section: Section) -> list[list[Line]]:
    """Each entry's first line, and the lines that say more about it."""
    blocks: list[list[Line]] = []
    for line in section.lines:
        bullet = _BULLET.findall(line.folded)[0]
        is_one_with_it = section.is_one_thing or section.kind in GEAR or not _NAMED.match(line.folded)
        if blocks and (section.says_more(line) or (_is_prose(line) and is_one_with_it and not bullet)):
            blocks[-1].append(line)
        else:
            blocks.append([line.part(len(bullet))])
    return blocks


def _is_prose(line: Line) -> bool:
    """The description after a `#` does not count, and nor does a long list of short names."""
    start = line.part(0, len(line.folded.partition("#")[0]))
    return start.is_prose and not _SHORT_NAMES.fullmatch(start.typed)


def _kinds_to_try(section: Section, head: Line) -> list[EntryKind]:
    """A mere name is not read as a line, or `Fire immunity` would be an ability Fire that stops all harm."""
    is_marked = bool(re.search(r"[+#]|:.", head.folded) or QUOTED.match(head.typed)) and not _is_prose(head)
    has_a_number = any(map(str.isdigit, head.typed)) and not _is_prose(head)
    is_titled = section.starts_in_its_title and head.number == section.lines[0].number
    if section.kind == "effect":
        return ["effect"] if is_titled or is_marked or has_a_number else []
    if section.kind in ("weapon", "attack"):
        return ["weapon"] if has_a_number or (is_titled and ":" in head.folded) else []
    if section.kind == "item":
        return (
            ["weapon", "ability"] if is_marked else ["weapon"] if has_a_number and " " in head.typed else []
        )
    return ["ability"] if is_marked or (is_titled and section.kind == "ability") else []


def _names_in(line: Line) -> list[str]:
    gaps = [each.span() for each in _BETWEEN_NAMES.finditer(line.folded)]
    starts, ends = [0, *(end for _, end in gaps)], [*(start for start, _ in gaps), None]
    names = [line.typed[start:end].strip() for start, end in zip(starts, ends, strict=True)]
    return [*filter(None, names)] if max(map(len, names)) <= MAX_NAME_LENGTH else []


def _numbers_in(lines: list[Line]) -> str:
    """The folded lines that give an item's own numbers. Its prose has numbers that hold only at times."""
    return "\n".join(each.folded for each in lines if "。" not in each.typed and not each.typed.endswith("."))
