"""The titles that divide a sheet into sections, in every language."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from rollwright.games.d10.reader.folding import folded
from rollwright.messages import msg
from rollwright.text.words import LOCALES, Words, words_for

# Those that an export and the template write, each with the kind of section that it opens.
WRITTEN = {
    "whole": (msg("title|Whole sheet"), "whole"),
    "description": (msg("title|Description"), "description"),
    "creature": (msg("title|Creature type"), "creature"),
    "attributes": (msg("title|Attributes"), "traits"),
    "skills": (msg("title|Skills"), "traits"),
    "state": (msg("title|Current state"), "traits"),
    "numbers": (msg("title|Own numbers"), "numbers"),
    "pool": (msg("title|Pool"), "pools"),
    "feats": (msg("title|Feats"), "feat"),
    "ability": (msg("title|Ability"), "ability"),
    "weapon": (msg("title|Weapon"), "weapon"),
    "effect": (msg("title|Active effect"), "effect"),
    "conditions": (msg("title|Conditions"), "conditions"),
    "rolls": (msg("Saved rolls"), "rolls"),
    "purse": (msg("title|Purse"), "purse"),
}
HEADINGS = (
    "attributes, skills, physical, mental, social, wounds, derived values, 属性, 技能, 生理, 心智, 互动, "
    "生理系, 心智系, 互动系, 衍生属性, 基本属性, 伤势, 计量槽, 防御预设, 防御特殊属性, "
    "生理属性, 心智属性, 互动属性, 生理技能, 心智技能, 互动技能, "
    "生理系属性, 心智系属性, 互动系属性, 生理系技能, 心智系技能, 互动系技能, "
    "character sheet, 人物卡, 角色卡, 基本信息, 基本资料, 个人信息, 基本能力, лист персонажа, "
    "атрибуты, характеристики, навыки, физические, ментальные, социальные, раны"
)
# These need no colon before their number.
_MEASURES = "age, height, weight, 年龄, 身高, 体重, 身高体重, возраст, рост, вес"
# Chinese ones are in simplified characters, as `folded` gives them.
_SPELLINGS = {
    "traits": f"{HEADINGS}, 防御",
    # A fact is a few words for the description. So is what the rules work out, or have no number for.
    "fact": f"{_MEASURES}, sex, gender, race, nationality, language, languages, virtue, vice, "
    "occupation, player, "
    "性别, 种族, 国籍, 语言, 美德, 恶德, 职业, 玩家, 生日, 陆行速度, 飞行速度, 敏感范围, 模糊范围, 触及范围, "
    "意志检定, 意志豁免, 反射豁免, 强韧豁免, 全力防御, 白刃格挡, 肉搏格挡, "
    "пол, раса, национальность, язык, языки, добродетель, порок, профессия, игрок",
    "prose": "concept, appearance, personality, background, backstory, history, notes, flaws, quirks, "
    "talents, "
    "概念, 概述, 外貌, 性格, 背景, 经历, 简介, 备注, 缺陷, 天赋, 怪癖, "
    "检定速查, 攻击预设, 其他防御模式, 施法者职能, "
    "внешность, характер, биография, предыстория, заметки, недостатки, причуды, таланты",
    # Under an item or an ability, these say more about it.
    "detail": "price, source, range, damage, category, "
    "本质, 来源, 出自, 价格, 分类, 类别, 重量, 前提, 动作, 能耗, 消耗, "
    "射程, 目标, 范围, 持续, 持续时间, 效果, 特殊, 注, 注意, 伤害, 武器伤害, 武器基本属性, 武器特殊属性, "
    "盔甲基本属性, 盔甲特殊属性, цена, источник, дальность, урон, категория",
    "pack": "backpack, purchases, 包裹物品, 背包, 购买记录, рюкзак, покупки",
    "pools": "pools, 能量池, запасы",
    "purse": "wallet, branches, 支线, 支线剧情, 资产, 余额, 货币",
    "effect": "active effects, effects, эффекты",
    "weapon": "weapons",
    "attack": "attack, attacks, 攻击, атака, атаки",
    "item": "items, gear, equipment, inventory, 物品, 装备, 装备物品, 护具, 防具, снаряжение, предметы",
    "abilities": "abilities, powers, 特性, 特殊能力, способности",
    "feat": "feat, черта",
    "spell": "spells, 法术, заклинания",
    "technique": "techniques, 技艺, 招式, приёмы",
    "bloodline": "bloodline, 血统, родословная",
    "modification": "modification, 改造, модификация",
    "eye": "瞳术",
    "cultivation": "cultivation, 修真, 修真功法",
    "grimoire": "grimoire, 魔导书, гримуар",
    "title": "称号",
}
_ONLY_IN_BRACKETS = {"盔甲": "item", "护甲": "item", "盾牌": "item"}
_AFTER_A_WORD = re.compile("(?<=[a-zа-я] )")
_NUMBER = re.compile(r"[\s\"]*+[+-]?\s*+\d++(?![\w/])")


class Title(NamedTuple):
    kind: str
    start: int
    end: int
    """Where its value starts."""
    is_in_brackets: bool


def title_in(words: Words, name: str) -> str:
    return words.render(WRITTEN[name][0])


def title_at_start(text: str) -> Title | None:
    """Such as `Feats:`, `## Feats` or `[武器]步枪`, in a folded text."""
    found = _patterns()[0].match(text)
    return _title(found) if found else None


def titles_after(text: str, start: int) -> Iterator[Title]:
    """Those inside a folded line."""
    for title in filter(None, map(_title, _patterns()[1].finditer(text, start))):
        # The skill `холодное оружие:` only ends in a title.
        if title.kind == "fact" or not _AFTER_A_WORD.match(text, title.start):
            yield title


def _title(found: re.Match[str]) -> Title | None:
    is_in_brackets = found[0].rstrip().endswith("]")
    kind = _kinds().get(found["name"]) or (is_in_brackets and _ONLY_IN_BRACKETS[found["name"]])
    # `Items: 3` is a number of the user's own.
    is_a_number = _NUMBER.match(found.string, found.end()) and kind not in ("fact", "detail", "description")
    is_a_sum = found[0].rstrip().endswith("=") and found.end() < len(found.string)
    if not kind or (is_a_sum and kind != "fact"):
        return None
    if (
        is_a_number
        and kind != "whole"
        and (kind != "purse" or found["name"].startswith(("支线", "branches")))
    ):
        return None
    return Title(kind, found.start("name"), found.end(), is_in_brackets)


@cache
def _kinds() -> dict[str, str]:
    spelled = {folded(name): kind for kind, names in _SPELLINGS.items() for name in names.split(", ")}
    return spelled | {
        folded(title_in(words_for(locale), name)): kind
        for name, (_, kind) in WRITTEN.items()
        for locale in LOCALES
    }


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    names = "|".join(sorted([*_kinds(), *_ONLY_IN_BRACKETS], key=len, reverse=True))
    # As in `身高/体重:`, `美德/恶德(角色特性):` and `属性段:`.
    name = rf"(?P<name>{names})段?(?:/[^\W\d]{{1,12}}+)?(?:\([^()\d]{{1,12}}+\))?"
    measure = "|".join(f"(?<={each})" for each in _MEASURES.split(", "))
    mark = rf'(?:"?\s*+[:=]|(?:{measure})[\s,;|"]*+(?=\d)|"? *+[\t|])\s*+'
    before_one_cell = r'"?[,;](?:"|(?=[^,;]++[,;]*+$))'  # a row that a spreadsheet saved
    return (
        re.compile(rf"[^\w;]*+{name}(?:[^\w;:]*+$|\]:?\s*+|{mark}|{before_one_cell})"),
        re.compile(rf"(?<=[\s,;|\d]){name}{mark}"),
    )
