"""A table with a row for each skill, feat or weapon, under a head such as `Skill | Level | Specialty`."""

import re
from typing import NamedTuple

from rollwright.games.d10.reader.folding import folded
from rollwright.games.d10.reader.titles import title_at_start

# How a column's cell is written after the name.
_COLUMNS = {
    "{}": "level, rank, value, damage, type, kind, "
    "等级, 数值, 点数, 伤害, 类型, 分类, уровень, значение, урон, тип",
    "({})": "specialty, specialties, 专业, специализация, специализации",
    "piercing {}": "piercing, 破甲, пробивание",
    "high speed {}": "high speed, 高速",
}
_FORMS = {name: form for form, names in _COLUMNS.items() for name in names.split(", ")}
_DAMAGE = {"damage", "伤害", "урон"}
_TRAIT = {"skill", "attribute", "trait", "技能", "属性", "навык", "атрибут"}
_NAMES = {*_TRAIT, "name", "weapon", "feat", "名称", "武器", "专长", "название", "оружие", "черта"}
_CELLS = {sign: re.compile(rf'[{sign}] *+(?:"([^"]*+)"|([^{sign}]*+))') for sign in "\t|;,"}


class TableHead(NamedTuple):
    title: str
    """Of the section that its rows make."""
    sign: str
    forms: dict[int, str]
    """By column, in the order in which they are written. The first is the name's."""

    def entry(self, row: str) -> str | None:
        """The row as one would type it. None if the table has ended."""
        cells = dict(enumerate(_cells(row, self.sign)))
        if self.sign not in row or any(cells[at] for at in cells.keys() - self.forms):
            return None
        filled = [form.replace("{}", cells[at]) for at, form in self.forms.items() if cells.get(at)]
        return " ".join(filled) if cells.get(next(iter(self.forms))) else None


def table_head(row: str) -> TableHead | None:
    sign = _sign_in(row)
    if not sign or re.search(r"[\d:：]", row):
        return None
    columns = _cells(row.rstrip(" \t|;,"), sign)
    keys = [*map(folded, columns)]
    known = {at: _FORMS[key] for at, key in enumerate(keys) if key in _FORMS}
    others = [at for at, key in enumerate(keys) if key not in _FORMS]
    if not (known and others):
        return None
    named = next((at for at in others if keys[at] in _NAMES), others[0])
    others.remove(named)
    if not _DAMAGE.isdisjoint(keys):  # what else it says of a weapon is kept as text
        title, rest = "weapons", {at: f"({columns[at]} {{}})" for at in others}
    elif keys[named] in _TRAIT:  # and what else it says of a trait gets a warning
        title, rest = "skills", dict.fromkeys(others, "; {}")
    elif title_at_start(keys[named]) and not others:
        title, rest = columns[named], {}
    else:
        return None
    in_order = dict(sorted(known.items(), key=lambda column: column[1] != "{}"))
    return TableHead(title, sign, {named: "{}"} | in_order | rest)


def cells_under(head: str, row: str) -> tuple[list[str], list[str]]:
    """The cells of both rows, as the first one parts them."""
    sign = _sign_in(head) or "\t"
    return _cells(head, sign), _cells(row, sign)


def _sign_in(row: str) -> str | None:
    return next((each for each in _CELLS if each in row), None)


def _cells(row: str, sign: str) -> list[str]:
    """A cell in quotes may hold the sign itself, as a spreadsheet saves it."""
    cells = _CELLS[sign].findall(sign + row.strip(" ").removeprefix("|").removesuffix("|"))
    return [(quoted or bare).strip() for quoted, bare in cells]
