"""Reading Aspects as people list them: `Anya: Telekinesis 4 trump, Cloak 2 (armour)`."""

import re
from dataclasses import dataclass, field
from typing import Any

from rollwright.engine.chat import names
from rollwright.engine.chat.conversation import not_understood
from rollwright.games.aspects.rules.pricing import MAX_ASPECTS
from rollwright.games.aspects.typed_names import QUOTED, require_no_more, tidy
from rollwright.messages import msg
from rollwright.text.typed_words import Keywords

ARMOR = "armor armour 盔甲 护甲 броня броней"
EPIC = "epic 史诗 эпик эпический эпическая эпическое"
TRUMP = "trump 王牌 козырь козырной козырем"
MARKS = Keywords(
    {
        "trump": TRUMP,
        "armor": ARMOR,
        "epic": EPIC,
        "plain": "plain 普通 обычный",
        "limited_by": "limit limited 受限于 ограничен ограничена ограничено",
        "grants": "grants tag 标签 метка дает",
    }
)
_FLAGS = ("trump", "armor", "epic")
# The game's own term for a trump.
_DOUBLE_OVERLOAD = re.compile(
    r"(?:\bс )?двойн(?:ая|ой) перегрузк(?:а|ой)|double overload|[双雙]倍[过過][载載]", re.IGNORECASE
)
_OF_THE_RULES = re.compile(
    r"trump|armou?r|\bepic\b|overload|козыр|брон[яеи]|эпи[кч]|перегруз|王牌|[盔护護]甲|史[诗詩]|[过過][载載]",
    re.IGNORECASE,
)
_TITLES = Keywords({"aspects": "aspects 特质 аспекты", "name": "name 姓名 名字 имя"})
_BULLET = re.compile(r"^(?:[-—*•·]+ ?|[0-9]{1,3}[.)] )", re.MULTILINE)
_TITLE = re.compile(rf"({QUOTED}|[^:,;\n]{{1,200}}?) ?:(?! ?[-+(]?[0-9])\s*")
_SEPARATORS = re.compile(r"(?:[,;|/\s]|\.(?![0-9]))*")
_UP_TO_A_SEPARATOR = re.compile(r"[^,;|/.\n(]{0,200}")
_BRACKETS = re.compile(r" ?\(([^()]*+)\)")
_RANK_WORD = r"(?:rank|ранга?|等[级級])"
# A number that another follows is part of the name, as in "AK-47 3".
_ENTRY = re.compile(
    rf"(?P<name>{QUOTED}|[^,;|\n()\[\]]{{1,200}}?)(?: ?\((?P<marks>[^()0-9]{{1,200}})\))?"
    rf"(?: ?[:=]|(?P<dash> ?—| ?- ))? ?(?:(?<![a-zа-я]){_RANK_WORD} ?)?"
    r"(?:(?P<sign>\+ ?|-?)(?<![0-9])(?P<rank>[0-9]{1,9})|\((?P<bracketed>[0-9]{1,9})\))"
    rf"(?![0-9]| ?[:=—-]? ?\(?[0-9])(?:[级級]| ?ранга?\b(?! ?[0-9]))?",
    re.IGNORECASE,
)
_IS_NO_NAME = re.compile(r"[\W\d_]*|[dкдxх]|[-+0-9].*", re.IGNORECASE)


@dataclass(slots=True)
class TypedAspect:
    name: str
    rank: int
    sign: str = ""
    is_quoted: bool = False
    fields: dict[str, Any] = field(default_factory=dict)
    """Its other fields, of those that were typed."""


def read_sheet(typed: str) -> tuple[str | None, list[TypedAspect]]:
    """The character's name, if that comes first with a colon, and the Aspects."""
    text, name = _BULLET.sub("", tidy(typed)), None
    while (title := _TITLE.match(text)) and not MARKS.get(title[1]):
        kind = _TITLES.get(title[1])
        if kind != "aspects" and name:
            break
        text = text[title.end() :]
        if kind == "name":
            name, text = (*re.split(r"[,;\n]\s*", text, maxsplit=1), "")[:2]
        elif kind is None:
            name = title[1]
    return name and names.without_quotes(name), read_aspects(text)


def read_aspects(text: str) -> list[TypedAspect]:
    aspects: dict[str, TypedAspect] = {}
    last, at = None, 0
    while (start := _end_of(_SEPARATORS, text, at)) < len(text):
        is_run_on = last is not None and not text[at:start].strip(" ")
        is_same_line = last is not None and "\n" not in text[at:start]
        at = _end_of(_UP_TO_A_SEPARATOR, text, start)
        if last and (brackets := _BRACKETS.match(text, start)):
            last.fields |= _in_brackets(brackets[1])
            at = brackets.end()
        elif last and is_same_line and (marks := _flags(text[start:at])) and not _ENTRY.match(text, start):
            last.fields |= marks
        else:
            last, at = _entry(text, start, is_run_on)
            if aspects.setdefault(names.name_key(last.name), last) is not last:
                raise not_understood(msg("“{name}” is listed twice: list it once.", name=last.name))
            if len(aspects) > MAX_ASPECTS:
                raise not_understood(msg("List at most {most} Aspects.", most=MAX_ASPECTS))
    if not aspects:
        raise not_understood(msg("List the Aspects, each with its rank after it."))
    return list(aspects.values())


def _end_of(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at


def _entry(text: str, at: int, is_run_on: bool) -> tuple[TypedAspect, int]:
    entry = _ENTRY.match(text, at)
    if entry is None or _IS_NO_NAME.fullmatch(entry["name"]):
        part = re.split("[,;\n]", text[at : at + 40])[0]
        raise not_understood(msg("“{part}” is not an Aspect with its rank after it.", part=part))
    name, fields = entry["name"].strip(), _in_brackets(entry["marks"] or "")
    is_quoted = re.fullmatch(QUOTED, name) is not None
    if not is_quoted:
        if is_run_on and all(MARKS.at_start(name)):  # is the mark this Aspect's, or the last one's?
            raise not_understood(msg("Put a comma between Aspects, near “{part}”.", part=name[:40]))
        name = _without_marks(name, fields)
    rank = int(entry["rank"] or entry["bracketed"])
    sign = (entry["sign"] or "").strip() or ("-" if entry["dash"] else "")
    return TypedAspect(names.without_quotes(name), rank, sign, is_quoted, fields), entry.end()


def _without_marks(name: str, fields: dict[str, Any]) -> str:
    """`Armour: Cloak` and `Sword trump` have marks, but `Heavy armour` is a name."""
    title, colon, rest = name.partition(":")
    if colon and rest and (marks := _flags(title)):
        fields |= marks
        name = rest.strip()
    elif colon:
        require_no_more(name)
    words = (name if _DOUBLE_OVERLOAD.fullmatch(name) else _DOUBLE_OVERLOAD.sub("trump", name)).split()
    for end in (0, -1):
        if len(words) > 1 and MARKS.get(words[end]) == "trump":
            fields["trump"] = True
            words.pop(end)
    return " ".join(words)


def _flags(text: str) -> dict[str, bool]:
    """Empty unless the text is nothing but such marks."""
    flags: dict[str, bool] = {}
    text = _DOUBLE_OVERLOAD.sub("trump", text)
    while text:
        mark, text = MARKS.at_start(text)
        if mark not in (*_FLAGS, "plain"):
            return {}
        flags |= dict.fromkeys(_FLAGS, False) if mark == "plain" else {mark: True}
    return flags


def _in_brackets(text: str) -> dict[str, Any]:
    """Whatever is no mark describes the Aspect."""
    fields: dict[str, Any] = {}
    described = []
    for part in filter(None, map(str.strip, re.split("[,;\n]", text))):
        mark, value = MARKS.at_start(part)
        value = names.without_quotes(value.lstrip(": ").removeprefix("by "))
        if mark == "limited_by" and value:
            fields[mark] = value
        elif mark == "grants" and value:
            fields.setdefault(mark, []).append(value)
        elif flags := _flags(part):
            fields |= flags
        elif _OF_THE_RULES.search(part) and not names.is_quoted(part):
            detail = msg(
                "“{part}” is no mark, but has a word of the rules. "
                "Give the mark by itself, such as `trump`, or put a description in quotes.",
                part=part[:40],
            )
            raise not_understood(detail)
        else:
            described.append(names.without_quotes(part))
    return fields | ({"description": ", ".join(described)} if described else {})
