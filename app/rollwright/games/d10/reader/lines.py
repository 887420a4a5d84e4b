"""Tidying a pasted sheet, so that each format becomes lines of names and numbers."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

_SIGNS = str.maketrans({**dict.fromkeys("−‐‑‒–—", "-"), "、": ",", "【": "[", "】": "]", "。": "."})
# Of forums, web pages, Markdown and terminals.
_MARKUP = re.compile(
    r"\[/?(?:[biu]|color|size|font|align|quote|code|table|tr|td)(?:=[^\[\]]*+)?\]"
    r"|</?(?:[biup]|br|em|strong|span|div|font|li|ul|table|tr|td|th)(?:[ /][^<>]*+)?>"
    r"|```(?:[a-z]++(?=[\r\n]))?|\x1b\[[\d;]*+m",
    re.I,
)
_HKTRPG_BLOCK = re.compile(r"(name|state|roll|notes) ?\[((?:[^\[\]]|\[[^\[\]]*+\])*+)\]~?", re.I)
_COMMAND = re.compile(
    r"^\s*+[./!]\s*+(?:st(?![a-z]{2})|st(?=str|sta|dex)|char\s++(?:add|edit)|ch\s++set)", re.I
)
_LIST_NUMBER = re.compile(r"^\s*+\d++[.)](?!\d)")
_NUMBERS_ONLY = re.compile(r'[\d\s,;|/"]+')
_CELL_BREAK = re.compile(r"[\t,;|]")
_NUMBER = re.compile(r"\d+(?:/\d+)?")
NAME_TITLE = "姓名|名字|角色名|(?:character )?name|имя"

_WOUNDS = {"b": "bashing", "l": "lethal", "a": "aggravated"}
_WOUND = r"(\d++) ?(完好|[冲衝][击擊]|[严嚴]重|[恶惡]性|intact|bashing|lethal|aggravated|[bla])(?![a-z])"
_TRACK = re.compile(rf"(?<!\d){_WOUND}(?:(?:\s*+[/,]\s*+|(?<! ..)\s++){_WOUND})++(?!\s*+[:=]?\s*+\d)", re.I)
_WOUND_ON_A_LINE = rf"[^\w\r\n]{{0,5}}+{_WOUND}[ \t]*+(?=[\r\n]|\Z)"
_TRACK_ON_LINES = re.compile(rf"^{_WOUND_ON_A_LINE}(?:\r?\n{_WOUND_ON_A_LINE}){{1,3}}+", re.I | re.M)
_SPECIALTIES = r"(?:[专專][业業]|specialt(?:y|ies)|специализаци[яи])\s*+:"
_ONLY_SPECIALTIES = re.compile(rf"\W*+({_SPECIALTIES}[^\d():]*+)", re.I)
# The forum's template, and other ways to write what follows a number.
_REWRITES = [
    (r"\*\*|__", ""),
    (r"&nbsp;", " "),
    (r"(?<=\d)\.0++(?!\d)", ""),
    (r"(?<=\d)\s*+\[([^\[\]]*+)\]", r"(\1)"),
    (r"(?<=[:=\s])(?:基[础礎]值?|base)\s*+(?::\s*+)?(?:\(\s*+(\d++)\s*+\)|(\d++))", r" \1\2 "),
    (r"\(\s*+((?:[传傳]奇|legend|легенда)[\s:]*+\d++)\s*+\)", r" \1 "),
    (rf"(?<=\d)[\s,]++({_SPECIALTIES}\s*+[^\s\d()]++)", r"(\1)"),
    (r":\s*+(?=\(\s*+[专專][业業]\s*+:\s*+\))", ""),  # a field that is not filled in
    (r"(?<!\w)防[御禦]\s*+:\s*+(\d++)[点點]?\s*+(\w\w防[御禦])(?![\s:]*+\d)", r"\2: \1"),
    (r"子技能\s*+:", ""),
    (r"(?<=\d)[点點级級](?![数數别別])", " "),
    (r"(?<![●○])(?=[●○]++(?!\w))(●*+)○*+(?![●○])", None),
]
_COMPILED = [(re.compile(pattern, re.I), replacement) for pattern, replacement in _REWRITES]


class Line(NamedTuple):
    number: int
    text: str


def lines_of(typed: str) -> Iterator[Line]:
    """The lines that have a letter or a digit, numbered from 1 as in the text."""
    text = _HKTRPG_BLOCK.sub(_unwrapped, _MARKUP.sub(" ", _in_plain_characters(typed)))
    text = _TRACK_ON_LINES.sub(lambda track: _wounds_by_name(track) + "\n" * track[0].count("\n"), text)
    tidied = (Line(number, _tidied(line)) for number, line in enumerate(text.splitlines(), 1))
    waiting = None
    for line in (line for line in tidied if any(map(str.isalnum, line.text))):
        if waiting and (pairs := _as_one_line(waiting.text, line.text)):
            yield Line(waiting.number, pairs)
            waiting = None
            continue
        if waiting:
            yield waiting
        waiting = line
    if waiting:
        yield waiting


def _in_plain_characters(typed: str) -> str:
    """NFKC, but ² and ① stay no digits. Invisible characters go, so that none splits a number."""
    kept = (each for each in unicodedata.normalize("NFC", typed) if unicodedata.category(each) != "Cf")
    plain = (
        each if unicodedata.category(each) == "No" else unicodedata.normalize("NFKC", each) for each in kept
    )
    return "".join(plain).translate(_SIGNS)


def _unwrapped(block: re.Match[str]) -> str:
    """Rolls and notes are no part of a sheet. Their title is kept, so that they get a warning."""
    kind, content = block[1].lower(), block[2]
    if kind == "state":
        return f";{content};"
    return (f"name: {' '.join(content.split())};" if kind == "name" else f";{kind};") + "\n" * content.count(
        "\n"
    )


def _tidied(line: str) -> str:
    line = _TRACK.sub(_wounds_by_name, _LIST_NUMBER.sub("", _COMMAND.sub("", line)))
    for pattern, replacement in _COMPILED:
        line = pattern.sub(_dots_counted if replacement is None else replacement, line)
    return line.strip()


def _dots_counted(dots: re.Match[str]) -> str:
    return f" {len(dots[1])} " if dots.start() else ""


def _wounds_by_name(track: re.Match[str]) -> str:
    """`2B/1L` becomes `bashing 2, lethal 1`."""
    wounds = re.findall(_WOUND, track[0], re.I)
    return " " + ", ".join(f"{_WOUNDS.get(name.lower(), name)} {number}" for number, name in wounds)


def _as_one_line(first: str, second: str) -> str | None:
    """A skill with its specialties under it; or a row of names above their values, as in a spreadsheet."""
    if first[-1].isdigit() and (specialties := _ONLY_SPECIALTIES.fullmatch(second)):
        return f"{first}({specialties[1]})"
    if any(map(str.isdigit, first)):
        return None
    names, values = (
        [cell.strip(' "') for cell in _CELL_BREAK.split(row) if any(map(str.isalnum, cell))]
        for row in (first, second)
    )
    if _NUMBERS_ONLY.fullmatch(second):
        values = _NUMBER.findall(second)
        names = names if len(names) == len(values) else first.split()
    elif not (
        names[1:] and re.fullmatch(NAME_TITLE, names[0], re.I) and all(map(_NUMBER.fullmatch, values[1:]))
    ):
        return None
    if len(names) != len(values):
        return None
    return "; ".join(f"{name.rstrip(':')}: {value}" for name, value in zip(names, values, strict=True))
