"""A table with a row for each skill, feat or weapon, under a head such as `Skill | Level | Specialty`."""

import re
from typing import NamedTuple

from rollwright.games.d10.reader.folding import folded
from rollwright.games.d10.reader.titles import title_at_start

# How a column's cell is written after the name in the row's first one.
_COLUMNS = {
    "{}": "level, rank, value, damage, type, kind, "
    "等级, 数值, 点数, 伤害, 类型, 分类, уровень, значение, урон, тип",
    "({})": "specialty, specialties, 专业, специализация, специализации",
    "piercing {}": "piercing, 破甲, пробивание",
    "high speed {}": "high speed, 高速",
}
_FORMS = {name: form for form, names in _COLUMNS.items() for name in names.split(", ")}
_DAMAGE = {"damage", "伤害", "урон"}
_TRAIT = {"skill", "attribute", "trait", "навык", "атрибут"}
_CELLS = {sign: re.compile(rf'(?:^|{re.escape(sign)}) *+(?:"([^"]*+)"|([^{sign}]*+))') for sign in "\t|;,"}


class TableHead(NamedTuple):
    title: str
    """Of the section that its rows make."""
    sign: str
    forms: list[str]

    def entry(self, row: str) -> str | None:
        """The row as one would type it. None if the table has ended."""
        name, *cells = _cells(row, self.sign)
        if not (name and self.sign in row) or any(cells[len(self.forms) :]):
            return None
        filled = [form.replace("{}", cell) for form, cell in zip(self.forms, cells, strict=False) if cell]
        return " ".join([name, *filled])


def table_head(row: str) -> TableHead | None:
    sign = next((each for each in _CELLS if each in row), None)
    if not sign or re.search(r"[\d:：]", row):
        return None
    first, *columns = _cells(row.rstrip(" \t|;,"), sign)
    keys = [*map(folded, columns)]
    if is_of_weapons := not _DAMAGE.isdisjoint(keys):  # what else it says of a weapon is kept as text
        forms = [_FORMS.get(key, f"({column} {{}})") for key, column in zip(keys, columns, strict=True)]
    elif keys and all(key in _FORMS for key in keys):
        forms = [_FORMS[key] for key in keys]
    else:
        return None
    if is_of_weapons or folded(first) in _TRAIT:
        return TableHead("weapons" if is_of_weapons else "skills", sign, forms)
    return TableHead(first, sign, forms) if title_at_start(folded(first)) else None


def _cells(row: str, sign: str) -> list[str]:
    """A cell in quotes may hold the sign itself, as a spreadsheet saves it."""
    return [(quoted or bare).strip() for quoted, bare in _CELLS[sign].findall(row.strip().strip("|"))]
