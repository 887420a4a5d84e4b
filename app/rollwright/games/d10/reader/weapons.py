"""Weapons in free text: `长剑 3L 破甲1`, a name above `武器伤害3L`, or `武器伤害3L，拥有2点破甲的长剑`."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from rollwright.games.d10.reader.folding import folded
from rollwright.games.d10.reader.lines import Line
from rollwright.games.d10.rules.damage_shapes import DAMAGE_TAGS
from rollwright.games.d10.rules.sheets import MAX_NAME_LENGTH

_DAMAGE = re.compile(r"(?:(?:武器)?伤害|damage|урон)?[ :]{0,3}+(?<![\da-z+-])(\d{1,3}+) ?([bla])(?![a-z])")
_RATINGS = {
    "piercing": re.compile(r"(?:破甲|piercing)[ :]{0,2}(\d{1,3}+)|(?<!\d)(\d{1,3}+)点?破甲"),
    "high_speed": re.compile(r"(?:高速|high speed)[ :]{0,2}(\d{1,3}+)|(?<!\d)(\d{1,3}+)点?高速"),
    "again": re.compile(r"(?<!\d)([89])(?:加骰|-again)"),
}
# A bestiary gives the numbers first. In its text as typed, `、` joins the names of one attack.
_NAME_AFTER = re.compile(
    r"(?:的(?:(?:天生|近[战戰]|[远遠]程)武器)?|天生武器[:：]? ?)([^\s,;(，；（。的]{1,20})"
)
_NO_NAME = re.compile(r"(?:体积\d++\W*+|和?[一二两三四][把门柄支对只])?")
_POOL = re.compile(r"(?<!\d)\d++ ?dp", re.I)
_IN_BRACKETS = re.compile(r"\[(\w{1,20}+)\]")
# The first that a weapon's name or its numbers mention. 长枪 is a spear, and a 弩炮 is a crossbow.
_KINDS = {
    "brawl": re.compile("天生武器|肉搏|拳套|指虎|claw|bite|fist|knuckle|когти|укус|кастет"),
    "bow": re.compile(r"[弓弩]|bow\b|\bлук\b|арбалет"),
    "cannon": re.compile("炮|cannon|пушка"),
    "gun": re.compile(
        "[手步机锋弹击猎轮]枪|枪械|载弹量|pistol|rifle|gun|revolver|пистолет|винтовка|автомат|ружье"
    ),
    "thrown": re.compile("投掷|飞刀|飞镖|throw|метательн"),
    "melee": re.compile(
        "[剑刀斧锤棍棒矛戟鞭匕]|长枪|白刃|近战|sword|knife|axe|club|spear|dagger|меч|нож|топор|копье"
    ),
}
_WOUNDS = {"b": "bashing", "l": "lethal", "a": "aggravated"}


class FreeWeapon(NamedTuple):
    name: str
    """Empty if the text gives none."""
    kind: str | None
    numbers: dict[str, Any]
    text: list[Line]
    """Its own line, if that says more than these hold."""


def weapons_in(head: Line, details: str) -> Iterator[FreeWeapon]:
    """`details` are the folded lines under it, which give the numbers of its last weapon."""
    parts = _one_weapon_each(head)
    for part in parts:
        key = f"{part.folded}\n{details if part is parts[-1] else ''}"
        if not (damage := _DAMAGE.search(key)):
            continue
        name = _name_in(part, damage.start())
        numbers: dict[str, Any] = {"damage": int(damage[1]), "wound": _WOUNDS[damage[2]]}
        unread = part.folded.replace(folded(name), "", 1).replace(damage[0], "")
        for rating, pattern in _RATINGS.items():
            if found := pattern.search(key):
                numbers[rating], unread = int(found[found.lastindex or 0]), unread.replace(found[0], "")
        numbers["tags"] = [*dict.fromkeys(filter(None, map(DAMAGE_TAGS.find, _IN_BRACKETS.findall(key))))]
        kind = next((kind for kind, words in _KINDS.items() if words.search(key)), None)
        says_more = any(map(str.isalnum, unread.replace("的天生武器", "")))
        yield FreeWeapon(name, kind, numbers, [part] * says_more)


def _name_in(part: Line, damage_at: int) -> str:
    before = _POOL.split(part.typed[:damage_at])[0].strip(" :：,，(（|\t")
    if not _NO_NAME.fullmatch(folded(before)) and "天生武器" not in before:
        return before[:MAX_NAME_LENGTH].strip()
    after = _NAME_AFTER.search(part.typed)
    return after[1] if after else ""


def _one_weapon_each(head: Line) -> list[Line]:
    """`Sword 3L, piercing 1, Knife 1L` is two. The second starts after a semicolon, if one is between."""
    starts, at, semicolon, has_damage = [0], 0, None, False
    for part in re.split("(?<=[,;])", head.folded):
        if _DAMAGE.search(part):
            starts += [semicolon or at] * has_damage
            semicolon, has_damage = None, True
        at += len(part)
        semicolon = at if part.endswith(";") else semicolon
    return [head.part(start, end) for start, end in zip(starts, [*starts[1:], None], strict=True)]
