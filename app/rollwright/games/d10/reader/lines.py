"""A pasted text as lines, with no markup, and with each value on the line of its name."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from rollwright.games.d10.reader.folding import folded, plain
from rollwright.games.d10.reader.labels import CHINESE, HEADING, NAME_TITLE, SPECIALTY_TITLE, meaning_of
from rollwright.games.d10.reader.tables import cells_under, table_head
from rollwright.games.d10.reader.titles import title_at_start
from rollwright.games.d10.rules.sheets import MAX_NAME_LENGTH
from rollwright.games.d10.rules.traits import FAMILIES

# Of forums, web pages, Markdown and terminals.
_MARKUP = re.compile(
    r"\[/?(?:[biu]|color|size|font|align|quote|code|table|tr|td)(?:=[^\[\]]*+)?\]"
    r"|</?(?:[biup]|br|em|strong|span|div|font|li|ul|table|tr|td|th)(?:[ /][^<>]*+)?>"
    r"|```(?:[a-z]++(?=[\r\n]))?|\x1b\[[\d;]*+m|&nbsp;",
    re.I,
)
_HKTRPG_BLOCK = re.compile(r"(name|state|roll|notes) ?\[((?:[^\[\]]|\[[^\[\]]*+\])*+)\]~?", re.I)
# A chat command, a line drawn across the page, and the number of a list.
_BEFORE_A_LINE = re.compile(
    r"(?:\s*+[./!]\s*+(?:st(?![a-z]{2})|st(?=str|sta|dex)|char\s++(?:add|edit)|ch\s++set))?"
    r"(?P<rule>\s*+[-=_~─━]{4,}+)?(?:\s*+\d++[.)](?!\d)|[\s#]*+[一二三四五六七八九十]{1,2}+[,.])?"
)
_UNDER_A_TABLES_HEAD = re.compile(r"(?=.*\|)[-|:\s]*+")
_CELL_BREAK = re.compile(r"[\t,;|]")
_NUMBER = re.compile(r"\d++(?:/\d++)?")
_NUMBERS_ONLY = re.compile(r'[\d\s,;|/"]++')
_VALUE = re.compile(r"-?\d++(?:\.0++|/\d++)?(?: ?\([^()]*+\))?")
_UNIT = re.compile("完好|冲击|严重|恶性|[级点米]|加骰")
_NUMBER_ALONE = re.compile(r"[+*]?\d++(?:/\d*+|[级点米]|dp)?(?:\s*+\([^()]*+\))?")
_GOES_ON = re.compile(r"[):,]|=(?!=)|[-+/×.a-z]$")
_SPECIALTIES = re.compile(rf"\W*+((?:{SPECIALTY_TITLE})\s*+:[^():|]*+)")
_BULLET = re.compile("[▓■●◆·•]")
_NAME_FIELD = re.compile(rf"\W*+(?:{NAME_TITLE})\s*+:?")
_PROSE = re.compile(rf"[。！？…]|[^\W\d][.!?][\"”)]?$|{CHINESE}{{10}}|(?<!\w)(?:[^\W\d]++,? ){{7}}")


class Line(NamedTuple):
    number: int
    """From 1, as in the text."""
    typed: str
    follows_a_rule: bool = False

    @property
    def folded(self) -> str:
        return folded(self.typed)

    @property
    def is_prose(self) -> bool:
        return _PROSE.search(self.typed) is not None

    def part(self, start: int, end: int | None = None) -> "Line":
        return Line(self.number, self.typed[start:end].strip(), self.follows_a_rule and not start)


def lines_of(text: str) -> list[Line]:
    """Those that have a letter or a digit."""
    lines = _joined(_columns_paired(_with_units(_rows_paired(_tables_read(_rows(text))))))
    return [line for line in lines if any(map(str.isalnum, line.typed))]


def _rows(text: str) -> Iterator[Line]:
    # Invisible characters go, so that none splits a number.
    text = "".join(each for each in unicodedata.normalize("NFC", text) if unicodedata.category(each) != "Cf")
    follows_a_rule = False
    for number, row in enumerate(
        _HKTRPG_BLOCK.sub(
            _unwrapped, _MARKUP.sub(" ", text.replace("**", "").replace("\xa0", " "))
        ).splitlines(),
        1,
    ):
        before = _BEFORE_A_LINE.match(key := folded(row))
        assert before  # all of it is optional
        follows_a_rule |= bool(before["rule"])
        if key[before.end() :].strip() and not _UNDER_A_TABLES_HEAD.fullmatch(key):
            yield Line(number, row[before.end() :], follows_a_rule)
            follows_a_rule = False


def _unwrapped(block: re.Match[str]) -> str:
    """Rolls and notes are no part of a sheet. Their title is kept, so that they get a warning."""
    kind, content = block[1].lower(), block[2]
    if kind == "state":
        return f";{content};"
    kept = f"name: {' '.join(content.split())};" if kind == "name" else f";{kind};"
    return kept + "\n" * content.count("\n")


def _tables_read(rows: Iterable[Line]) -> Iterator[Line]:
    table = None
    for row in rows:
        if head := table_head(row.typed):
            table = head
            yield row._replace(typed=head.title)
        elif table and not title_at_start(row.folded) and (entry := table.entry(row.typed)):
            yield row._replace(typed=entry)
        else:
            table = None
            yield row


def _rows_paired(rows: Iterable[Line]) -> list[Line]:
    lines: list[Line] = []
    names = ""
    for row in rows:
        if names and (pairs := _pairs(names, plain(row.typed))):
            lines[-1], names = lines[-1]._replace(typed=pairs), ""
        elif names and (fields := _fields_of_a_row(names, plain(row.typed))):
            lines[-1:], names = [Line(row.number, each) for each in fields], ""
        else:
            lines.append(row.part(0))
            names = "" if any(map(str.isdigit, row.typed)) else plain(row.typed)
    return lines


def _pairs(first: str, second: str) -> str | None:
    """A row of names above a row of their values, as in a spreadsheet."""
    if not any(map(str.isdigit, second)):
        return None
    names, values = ([cell.strip(' ":') for cell in _CELL_BREAK.split(row)] for row in (first, second))
    numbers = _NUMBER.findall(second) if _NUMBERS_ONLY.fullmatch(second) else None
    if not (numbers or any(map(_meaning, [*names, *first.split()]))):
        return None
    for heads, cells in (
        (names, values),
        ([*filter(None, names)], numbers or [*filter(None, values)]),
        (first.split(), numbers or second.split()),
    ):
        if len(heads) == len(cells) > 1:
            pairs = [(head.rstrip(":"), cell) for head, cell in zip(heads, cells, strict=True) if cell]
            if pairs and not _VALUE.fullmatch(pairs[0][1]) and _meaning(pairs[0][0]) == HEADING:
                del pairs[0]  # the row's own title
            if all(_is_a_pair(*each) for each in pairs) and any(_VALUE.fullmatch(cell) for _, cell in pairs):
                pairs.sort(key=lambda pair: not _NAME_FIELD.fullmatch(folded(pair[0])))  # a name comes first
                return "; ".join(f"{head}: {cell}" for head, cell in pairs)
    return None


def _fields_of_a_row(first: str, second: str) -> list[str]:
    """Where some cells are no plain numbers, each gets a line, so that it costs the others nothing."""
    heads, cells = cells_under(first, second)
    pairs = [(head, cell) for head, cell in zip(heads, cells, strict=False) if cell]
    traits = sum(1 for head, cell in pairs if _meaning(head) and _VALUE.fullmatch(cell))
    return [f"{head}: {cell}" for head, cell in pairs] if len(heads) == len(cells) and traits > 1 else []


def _is_a_pair(head: str, cell: str) -> bool:
    return bool(head and _VALUE.fullmatch(cell)) or (_takes_words(folded(head)) and not _meaning(cell))


def _takes_words(key: str) -> bool:
    """Whether it is only a title such as `Name` or `Sex:`."""
    title = title_at_start(key)
    return bool(_NAME_FIELD.fullmatch(key) or (title and title.kind == "fact" and title.end == len(key)))


def _meaning(words: str) -> str | None:
    return meaning_of(words.strip(" :")) if len(words) <= MAX_NAME_LENGTH else None


def _with_units(rows: list[Line]) -> list[Line]:
    lines: list[Line] = []
    for row in rows:
        is_a_unit = lines and lines[-1].typed.isdecimal() and _UNIT.match(row.folded)
        if is_a_unit and not (row.folded[1:2].isalpha() and row.folded[-1].isdigit()):  # not `严重 2`
            lines[-1] = lines[-1]._replace(typed=lines[-1].typed + row.typed)
        else:
            lines.append(row)
    return lines


def _columns_paired(rows: list[Line]) -> list[Line]:
    """Several names and then as many numbers, each on a line, as a copied table often gives them."""
    lines: list[Line] = []
    for is_numbers, group in groupby(rows, lambda row: row.typed.isdecimal()):
        run = list(group)
        names = lines[-len(run) :] if is_numbers and len(run) > 1 else []
        if len(names) == len(run) and all(_meaning(each.typed) for each in names):
            lines[-len(run) :] = [
                name._replace(typed=f"{name.typed} {number.typed}")
                for name, number in zip(names, run, strict=True)
            ]
        else:
            lines += run
    return lines


def _joined(rows: list[Line]) -> Iterator[Line]:
    """Text that is copied from the rulebook has a line break on each side of every number."""
    groups: list[tuple[Line, list[str]]] = []
    for row in rows:
        pieces = groups[-1][1] if groups and not row.follows_a_rule else []
        specialties = pieces and _SPECIALTIES.fullmatch(row.folded)
        if specialties and (pieces[-1][-1].isdigit() or plain(pieces[-1][-1]) == ":"):
            pieces.append(f"({row.typed[specialties.start(1) :]})")
        elif pieces and _goes_on(pieces, row.folded):
            pieces.append(row.typed)
        else:
            groups.append((row, [row.typed]))
    return (first._replace(typed="".join(pieces)) for first, pieces in groups)


def _goes_on(pieces: list[str], text: str) -> bool:
    last = folded(pieces[-1])
    if (
        last in ("/", "+", ",")
        or re.fullmatch(r"\d++/", last)
        or (last == "-" and pieces[1:] and _meaning(pieces[-2]) in FAMILIES)
    ):
        return True
    if title_at_start(text) or _BULLET.match(text):
        return False
    if last == "=" or last[-1] in "(×" or _GOES_ON.match(text):
        return True
    if text[0] == "(":
        return last[-1].isdigit()
    if _NUMBER_ALONE.fullmatch(text):
        return last[-1].isalpha() or last[-1] in ":="
    if text[0].isdigit():
        return last.endswith("伤害") or _takes_words(last)
    is_a_word = not re.search(r"[\d:]", text) and not any(map(_meaning, text.split()))
    return last[-1] == ":" and is_a_word and _takes_words(last)
