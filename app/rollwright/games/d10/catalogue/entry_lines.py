"""Entries as text: the line of an ability or a weapon with its terms of sale, or a monster and its sheet."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from rollwright.engine.chat.names import name_key
from rollwright.games.d10.catalogue.index import price_of
from rollwright.games.d10.catalogue.packs import MAX_ENTRIES
from rollwright.games.d10.catalogue.shapes import D10Entry, D10PackEntry
from rollwright.games.d10.lines import clauses
from rollwright.games.d10.lines.clauses import Fields, merge, read_clauses
from rollwright.games.d10.lines.reading import ability_fields, split_name, weapon_fields, without_description
from rollwright.games.d10.lines.scanning import QUOTED, Scanner, refused
from rollwright.games.d10.lines.writing import Writer, line_of
from rollwright.games.d10.reader.pools import take_pool, usual_refill
from rollwright.games.d10.reader.sheets import read_sheet
from rollwright.games.d10.reader.writing import pool_text, sheet_text
from rollwright.games.d10.rules.ladders import LADDER_KINDS
from rollwright.games.d10.rules.sheets import D10Cost
from rollwright.games.d10.sheets.prices import price_notation
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.text.typed_words import Keywords
from rollwright.text.words import LOCALES, Words, escape_for_chat, words_for
from rollwright.validation import validated

_LONGEST_SHEET = 50_000
_LONGEST_HEADING = 500
# Each with its spellings other than its translations.
_WORDS = {
    "requires": (msg("line|requires"), "needs 需要 нужно"),
    "pool": (msg("line|pool"), ""),
    "team": (msg("line|team"), "小队"),
    "weapon": (msg("weapon"), ""),
    "monster": (msg("line|monster"), "монстр"),
    "alias": (msg("line|alias"), ""),
    "private": (msg("line|private"), "hidden"),
    "public": (msg("line|public"), ""),
}
_BULLET = re.compile(r"^(?:[-·•●*]|[0-9]{1,4}[.)、](?![0-9]))\s*")
_COMMENT = re.compile("[#＃]|//|```")
_END_OF_A_CLAUSE = re.compile("[,;]|$")
_COLON = re.compile(":")
_HEADING = re.compile(rf"(?:{QUOTED.pattern}|[^:：])++[:：]")
_AFTER_A_NAME = re.compile(r"(?<=\S) |(?<=\S)(?=怪物)")
_BETWEEN_REQUIREMENTS = re.compile(r"(?:&|and |и |和)?")


@cache
def _keywords() -> Keywords[str]:
    return Keywords(
        (word, " ".join([others, *(words_for(each).render(name) for each in LOCALES)]))
        for word, (name, others) in _WORDS.items()
    )


def read_pack(text: str) -> list[D10PackEntry]:
    """A fault names its line and its entry."""
    entries, seen = list[D10PackEntry](), set[str]()
    for number, head, sheet in _blocks(text):
        try:
            if len(entries) == MAX_ENTRIES:
                raise refused(msg("A pack has at most {most:,} entries: split it.", most=MAX_ENTRIES))
            entry = _monster(head, sheet) or _on_sale(head)
            if name_key(entry.name) in seen:
                raise refused(msg("The pack has “{name}” twice: keep one.", name=entry.name))
        except Refusal as refusal:
            number += refusal.facts.get("lines_below", 0)
            fault = refusal.facts["errors"][0][1] if "errors" in refusal.facts else refusal.message
            quoted = QUOTED.match(head)
            name = (quoted[0][1:-1] if quoted else re.split("[:：,，]", head)[0])[:50].strip()
            detail = msg("Line {line}, “{name}”: {fault}", line=number, name=name, fault=fault.for_people)
            raise Refusal(Error.bad_command, detail, ("text",)) from None
        entries.append(entry)
        seen.add(name_key(entry.name))
    if not entries:
        raise Refusal(Error.bad_command, msg("This pack has no entry."), ("text",))
    return entries


def _blocks(text: str) -> Iterator[tuple[int, str, str]]:
    """Each entry's number and line. If a monster's ends at its colon, its sheet runs to an empty line."""
    lines = enumerate((each.strip(" \t\u3000\ufeff\u200b") for each in text.splitlines()), 1)
    for number, line in lines:
        if not any(map(str.isalnum, line)) or _COMMENT.match(line):
            continue
        head, sheet = _BULLET.sub("", line), []
        if head.endswith((":", "：")) and _monsters_heading(head):
            while more := next(lines, (0, ""))[1]:
                sheet.append(more)
        yield number, head, "\n".join(sheet)


def _monsters_heading(line: str) -> tuple[Fields, str] | None:
    """What `Ghoul monster, alias Shadow:` gives, and the rest of the line."""
    if not (found := _HEADING.match(line, 0, _LONGEST_HEADING)):
        return None
    head = found[0][:-1].rstrip()
    quoted = QUOTED.match(head)
    for gap in _AFTER_A_NAME.finditer(head, quoted.end() if quoted else 0):
        if _keywords().at_start(head[gap.end() :])[0] == "monster":
            words = Scanner(head[gap.end() :])
            words.word(_keywords())
            name = quoted[0][1:-1].strip() if quoted else " ".join(head[: gap.start()].split())
            try:
                return read_clauses(words, [_audience], {"name": name}), line[found.end() :].strip()
            except Refusal:  # as in `Iron monster hide item:`
                continue
    return None


def _monster(line: str, more: str) -> D10PackEntry | None:
    if not (heading := _monsters_heading(line)):
        return None
    fields, text = heading[0], heading[1] or more
    if not text:
        raise refused(msg("The sheet is missing."))
    if len(text) > _LONGEST_SHEET:
        raise refused(msg("A sheet has at most {most:,} characters.", most=_LONGEST_SHEET))
    reading = read_sheet(text, known_as=fields["name"])
    if faults := [each for each in reading.warnings if each.code != "derived_differs"]:
        raise Refusal(Error.bad_command, faults[0].message, lines_below=faults[0].line if more else 0)
    return validated(D10PackEntry, fields | {"sheet": reading.sheet, "description": reading.description})


def _on_sale(line: str) -> D10PackEntry:
    """A weapon's kind is also a skill or a tag, so the line is tried both ways, the likelier first."""
    rest = split_name(line, [clauses.weapon_kind])[1].lstrip()
    readers: list[Callable[[str], Fields]] = [_ability]
    if (kind := Scanner(rest.lstrip(":： "))).sees("weapon_kind"):
        if rest.startswith((":", "：")) or kind.sees("weapon_kind", "spell"):
            readers.append(_weapon)
        elif kind.name("weapon_kind") and kind.peek(_COLON):
            readers = [_weapon]
        else:
            readers.insert(0, _weapon)
    faults = []
    for read in readers:
        try:
            return validated(D10PackEntry, read(line))
        except Refusal as fault:
            faults.append(fault)
    raise faults[0]


def _ability(line: str) -> Fields:
    fields = ability_fields(line, more=[_terms, _visibility])
    terms = _terms_in(fields)
    if not (terms or any(value for name, value in fields.items() if name != "name")):
        raise refused(msg("This line has only a name. Put `#` before a title."))
    # The ranks of one bloodline may all be written with its name.
    if fields.get("kind") in LADDER_KINDS and "rank" in fields and "ladder" not in fields:
        fields["ladder"] = fields["name"].removesuffix(f" {fields['rank']}")
        fields["name"] = f"{fields['ladder']} {fields['rank']}"
    return terms | {"ability": fields}


def _weapon(line: str) -> Fields:
    line, description = without_description(line)
    fields = weapon_fields(line, more=[_terms, _visibility, clauses.price, _word_weapon])
    return _terms_in(fields) | {"weapon": fields, "description": description}


def _terms_in(fields: Fields) -> Fields:
    """Take out those that are the entry's own."""
    terms: Fields = {name: fields.pop(name) for name in ("price", "team", "visibility") if name in fields}
    if requires := {name: fields.pop(name) for name in ("traits", "abilities") if name in fields}:
        terms["requires"] = requires
    for name, pool in fields.pop("pools", ()):
        merge(terms.setdefault("meters", {}), {name: pool})
    return terms


def _terms(line: Scanner) -> Fields | None:
    """`requires Stamina 3 “Iron skin”`, `pool Ammo 12 per scene`, `team`."""
    word = line.word(_keywords())
    line.take(_COLON)
    if word == "requires":
        return _requirements(line)
    if word == "pool":
        is_quoted, name = line.peek(QUOTED), line.free_name()
        pool = name and take_pool(line)
        return (
            {"pools": [(name, ({} if is_quoted else usual_refill(name)) | pool)]} if name and pool else None
        )
    return {"team": True} if word == "team" else None


def _requirements(line: Scanner) -> Fields | None:
    """They run to the next comma, so a name of one word needs no quotes."""

    def trait() -> Fields | None:
        name, least = line.name("value"), line.digits()
        return {"traits": [{"trait": name, "least": int(least)}]} if name and least else None

    def ability() -> Fields | None:
        is_a_keyword = line.sees("keyword") or line.sees("value") or _keywords().at_start(line.rest)[0]
        name = line.quoted() if is_a_keyword else line.free_name()
        return {"abilities": [name]} if name else None

    fields: Fields = {}
    for each in line.several(lambda: line.attempt(trait) or ability(), _BETWEEN_REQUIREMENTS):
        merge(fields, each)
    return fields


def _word_weapon(line: Scanner) -> Fields | None:
    """It tells a weapon of the kind `spell` from a spell."""
    return {"tags": []} if line.word(_keywords()) == "weapon" and line.peek(_END_OF_A_CLAUSE) else None


def _visibility(line: Scanner) -> Fields | None:
    word = line.word(_keywords())
    return {"visibility": word} if word in ("private", "public") else None


def _audience(line: Scanner) -> Fields | None:
    alias = line.attempt(lambda: line.word(_keywords()) == "alias" and line.free_name())
    return {"public_name": alias} if alias else _visibility(line)


def entry_line(words: Words, entry: D10Entry | D10PackEntry, *, is_brief: bool = False) -> str:
    """A brief one has no description or price. A monster's lines end with an empty one."""
    writer = Writer(words)

    def word(name: str, text: object = True) -> str:
        return "" if not text else words.render(_WORDS[name][0]) + ("" if text is True else f" {text}")

    if entry.sheet:
        heading = [word("monster"), word("public", entry.visibility == "public")]
        heading.append(word("alias", entry.public_name and writer.quoted(entry.public_name)))
        title = " ".join(filter(None, [writer.free_name(entry.name), *heading]))
        sheet = sheet_text(words, entry.name, entry.description, entry.sheet, D10Cost())
        return f"{words.about(title, '').rstrip()}\n{sheet}\n"
    item: Any = entry.ability.replace(price=None) if entry.ability else entry.weapon
    needs = entry.requires
    required = needs and [
        *(f"{writer.word('value', each.trait)} {each.least}" for each in needs.traits),
        *map(writer.quoted, needs.abilities),
    ]
    price = None if is_brief else price_of(entry)
    terms = [
        word("weapon", bool(entry.weapon and entry.weapon.kind == "spell")),
        word("team", entry.team),
        *(word("pool", pool_text(writer, *each, is_on_a_sheet=False)) for each in entry.meters.items()),
        word("requires", " ".join(required or ())),
        word("private", entry.visibility == "private"),
        writer.after("price", price and price_notation(price)),
    ]
    line = line_of(words, item, with_description=False, more=terms)
    description = (entry.ability and entry.ability.description) or entry.description
    return f"{line} # {escape_for_chat(description)}" if description and not is_brief else line
