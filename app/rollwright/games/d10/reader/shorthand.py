"""Rewriting the ways in which sheets give a number, so that a line is only names and numbers."""

import re
from collections.abc import Callable

from rollwright.games.d10.reader.labels import (
    CHINESE,
    NAME_TITLE,
    SPECIALTY_TITLE,
    meaning_of,
    pasted_meaning,
    read_label,
)
from rollwright.games.d10.rules.sheets import MAX_NAME_LENGTH
from rollwright.games.d10.rules.traits import ATTRIBUTES, SKILLS

_WOUNDS = {"b": "bashing", "l": "lethal", "a": "aggravated"}
_WOUND = r"(\d++) ?(完好|[冲衝][击擊]|[严嚴]重|[恶惡]性|intact|bashing|lethal|aggravated|[bla])(?![a-z])"
_TRACK = re.compile(rf"(?<!\d){_WOUND}(?:(?:\s*+[/,]\s*+|(?<! ..)\s++){_WOUND})++(?!\s*+[:=]?\s*+\d)", re.I)
_ONE_WOUND = re.compile(rf"^\W*+{_WOUND}\W*+$", re.I)
_DEFENCE = r"\w\w防[御禦]|DR|硬度|\w{2,4}抗力|[伤傷]害(?:忽略|吸收|抵消|[减減]免)"
THOUSANDS = r"(?<![\d,])\d{1,3}+(?:,\d{3})++(?![\d,])"
_CURRENCY = r"(?:xp|points|[点點]|[数數]|[积積励勵]分|[经經][验驗]值?|опыт|награды|очки)[\s:=]*+"
_UNITS = {"万": 10_000, "萬": 10_000, "千": 1000, "k": 1000, "百": 100}
_SPECIALTY = re.compile(r"([\s,/]*+)([^\s,/]++)")
_LACKING = re.compile(rf"({CHINESE}{{2}}) ?:? ?(?:-++|[无無空])(?=\s*+(?:$|[,;/|])|\s++[^\s\d])")


def _wounds_by_name(track: re.Match[str]) -> str:
    """`2B/1L` becomes `bashing 2, lethal 1`."""
    wounds = re.findall(_WOUND, track[0], re.I)
    return " " + ", ".join(f"{_WOUNDS.get(name.lower(), name)} {number}" for number, name in wounds)


def _specialties_in_brackets(found: re.Match[str]) -> str:
    """The list ends before a word that has a number, and before a skill that only a space parts from it."""
    listed, end = found[1], 0
    has_a_number = found.string[found.end() : found.end() + 1] not in ("", "|", ";")
    for word in _SPECIALTY.finditer(listed):
        is_a_skill = word[1].isspace() and meaning_of(word[2][:MAX_NAME_LENGTH]) in SKILLS
        if (end and is_a_skill) or (has_a_number and not listed[word.end() :].strip()):
            break
        end = word.end()
    return f"({listed[:end]}) {listed[end:]}"


def without_commas(found: re.Match[str]) -> str:
    return found[0].replace(",", "")


def _with_a_colon(found: re.Match[str]) -> str:
    return f" {found[1]}:" if meaning_of(found[1]) or pasted_meaning(found[1]) else found[0]


def _without_level(found: re.Match[str]) -> str:
    """`运动 Lv2` is `运动 2`, but a `Level 2` that follows no trait is a number of the user's own."""
    before = re.split(r"[^\w\s:-]|\d", found.string[max(found.start() - 50, 0) : found.start()])[-1]
    meaning = read_label(before.strip(" :\t")).meaning or ""
    return " " if meaning.partition(":")[0] in (*ATTRIBUTES, *SKILLS) else found[0]


def _multiplied_out(found: re.Match[str]) -> str:
    """`1万2千`, `1万2`, `1.5k`. One digit after a unit counts the next unit down."""
    total, unit = 0.0, 10
    for number, name in re.findall(r"([\d.]++)(\D?)", found[2].lower()):
        unit = _UNITS.get(name, unit // 10 if len(number) == 1 else 1)
        total += float(number) * unit
    return f"{found[1]}{round(total)}"


def _dots_counted(dots: re.Match[str]) -> str:
    return f" {len(dots[1])} " if dots.start() else ""


_REWRITES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"__", ""),
    (r"\[([^\W\d]{1,20}+)\]:?(?=\s*+\d)", _with_a_colon),
    (rf"^\s*+\[({NAME_TITLE})\]:?", r"\1:"),
    (_CURRENCY + THOUSANDS, without_commas),
    (
        rf"({_CURRENCY})((?:\d{{1,4}}+(?:\.\d{{1,3}}+)?[万萬千百k](?![a-z])){{1,3}}+\d{{0,4}}+)",
        _multiplied_out,
    ),
    (r"(?<![a-z])(?:lvl?\.?|level|等[级級])[\s:]*+(?=\d)", _without_level),
    # Armour against close and against ranged attacks.
    (r"(盔甲防[御禦][\s:]*+(\d++))/\2(?!\d)", r"\1"),
    (r"(?<=\d)\.0++(?!\d)", ""),
    (r"(?<=\d)\s*+\[([^\[\]]*+)\]", r"(\1)"),
    # Fields that are not filled in. The rulebook's template has a 0 in each attribute's.
    (r":\s*+基[础礎]\s*+\(\s*+0?\s*+\)\s*+[传傳]奇\s*+\(\s*+0?\s*+\)", ":"),
    (rf":\s*+\(\s*+(?:(?:{SPECIALTY_TITLE})\s*+:\s*+)?\)", ":"),
    (r":\s*+(?:[无無]|none|нет|\?++|_|-++)(?=\s*+(?:$|[|;,]))", ":"),
    (r"子技能\s*+:(?=\s*+[^\s|;])", ""),
    # The rulebook's template.
    (r"(?<=[:=\s])(?:基[础礎]值?|base)\s*+(?::\s*+)?(?:\(\s*+(\d++)\s*+\)|(\d++))", r" \1\2 "),
    (r"=\s*+[标標][准準]\s*+\(\s*+(\d++)\s*+\)(?:\s*+=\s*+\1(?!\d))?", r"=\1"),
    (r"\(\s*+((?:[传傳]奇|legend|легенда)[\s:]*+\d++)\s*+\)", r" \1 "),
    (r":\s*+上限\s*+:?", ":"),
    (rf"(?<=\d)[\s,]++(?:{SPECIALTY_TITLE})\s*+:([^\d():|;]*+)", _specialties_in_brackets),
    # A bestiary: `体型:中型(体积5)`, `3点天生防御和1点DR/魔法`.
    (rf"([体體][型积積])\s*+:\s*+{CHINESE}{{1,6}}+\s*+\((?:[体體][积積]:?)?(\d++)\)", r"\1:\2"),
    (rf"(?:和|(?<![^\s:,;]))(\d++)(?:[点點]|(?=DR))({_DEFENCE})(?![\s:]*+\d++(?![点點])),?", r" \2:\1 "),
    (r"((?:DR|[减減]免)[\s:]*+\d++) ?/(-|[^\W\d]++(?![\s:]*+\d))", r"\1(\2)"),
    (r"(?<=\d)[点點级級米](?![数數别別])", " "),
    (r"(?<![●○])(?=[●○]++(?!\w))(●*+)○*+(?![●○])", _dots_counted),
]
_COMPILED = [(re.compile(pattern, re.I), replacement) for pattern, replacement in _REWRITES]


def written_out(line: str, is_pasted: bool) -> str:
    """A pasted sheet may give each kind of wound a line of its own."""
    line = _TRACK.sub(_wounds_by_name, line)
    if is_pasted:
        line = _ONE_WOUND.sub(_wounds_by_name, line)
    for pattern, replacement in _COMPILED:
        line = pattern.sub(replacement, line)
    return line.strip()


def with_lacking_attributes(line: str) -> str:
    """A bestiary has `-` for an attribute that the creature lacks. It becomes 0, but 0 Stamina is death."""

    def lacking(found: re.Match[str]) -> str:
        trait = meaning_of(found[1])
        return found[0] if trait not in ATTRIBUTES else f"{found[1]}:{'' if trait == 'stamina' else 0};"

    return _LACKING.sub(lacking, line)
