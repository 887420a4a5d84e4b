"""Every word of a line, in all languages at once. One spelling may have a meaning in several roles."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import cache
from typing import Literal, get_args

from rollwright.games.d10.labels import LABELS
from rollwright.games.d10.rules.damage_shapes import DAMAGE_TAGS, DAMAGE_TYPES, PROTECTION_KINDS
from rollwright.games.d10.rules.formulas import FORMULA_WORDS
from rollwright.games.d10.rules.tags import TAGS
from rollwright.games.d10.rules.traits import ATTRIBUTES, DERIVED, NAMES, SAVES, SKILLS
from rollwright.games.d10.rules.vocabularies import CONDITIONS, STATES, Vocabulary
from rollwright.games.d10.sheets.trait_names import ALIASES, name_key
from rollwright.messages import Message, msg
from rollwright.text.words import Words

Role = Literal[
    "keyword",
    "value",
    "tag",
    "condition",
    "state",
    "type",
    "protection",
    "save",
    "formula",
    "damage_tag",
    "kind",
    "weapon_kind",
    "wound",
    "meter",
]
Meanings = Mapping[Role, str]


def _vocabulary(entries: Mapping[str, tuple[Message, str]]) -> Vocabulary:
    """Each id has its name, and its other spellings with spaces between them."""
    return Vocabulary(
        {each: name for each, (name, _) in entries.items()},
        {each: others.split() for each, (_, others) in entries.items()},
    )


def _labelled(field: str, others: Mapping[str, str]) -> Vocabulary:
    return _vocabulary(
        {each: (Message(name, {}), others.get(each, "")) for each, name in LABELS[field].items()}
    )


def _traits(ids: Iterable[str]) -> Vocabulary:
    return Vocabulary({each: NAMES[each] for each in ids}, ALIASES)


_KEYWORDS = {
    "cost": (msg("line|cost"), "costs 消耗 花费 стоимость"),
    "roll": (msg("line|roll"), "check 判定 проверка"),
    "strike": (msg("line|strike"), "attack_with 进行攻击 атаковать"),
    "dice": (msg("line|dice"), "die dp 骰 个骰 кость кости куб куба кубов"),
    "bonus_successes": (
        msg("line|bonus successes"),
        "bonus_success bonus 附加 个附加成功 бонус автоуспех автоуспеха",
    ),
    "cap": (msg("line|cap"), "most 伤害上限 максимум"),
    "no_cap": (msg("line|no cap"), ""),
    "piercing": (msg("piercing"), "pierce ap"),
    "high_speed": (msg("high speed"), ""),
    "touch": (msg("touch attack"), "touch 接触 касание"),
    "area": (msg("tag|area"), "зона"),
    "save": (msg("tag|save"), ""),
    "resist": (msg("line|resisted by"), "vs versus против"),
    "stacks": (msg("line|stacks"), "stacking 叠加 可以叠加"),
    "fixed": (msg("line|fixed"), "不可叠加 无法叠加"),
    "heals": (msg("line|heals"), "heal 恢复 лечение"),
    "effect": (msg("line|effect"), "target 目标 цель"),
    "self": (msg("line|self"), "自己 себе"),
    "for": (msg("line|for"), "for_the for_a until lasts"),
    "rounds": (msg("line|rounds"), "r round turn turns 回合 раунд раунда р"),
    "scene": (msg("line|scene"), "一场景 一个场景 个场景 сцену"),
    "film": (msg("line|film"), "一部影片 部影片"),
    "unless": (msg("line|unless"), "except 除了"),
    "only": (msg("line|only"), "仅限"),
    "harmless": (msg("line|harmless"), "no_damage 不造成伤害"),
    "tags": (msg("line|tags"), "tag тег"),
    "rank": (msg("line|rank"), ""),
    "ladder": (msg("line|ladder"), ""),
    "price": (msg("price"), "价格"),
    "source": (msg("line|source"), ""),
    "points": (msg("line|points"), "point 点数 очко очка"),
    "specialty": (msg("specialty"), ""),
}
_KINDS = {
    "feat": (msg("Feat"), ""),
    "spell": (msg("spell"), ""),
    "technique": (msg("technique"), "招式"),
    "item": (msg("line|item"), "道具"),
    "bloodline": (msg("line|bloodline"), ""),
    "modification": (msg("line|modification"), ""),
    "eye": (msg("line|eye"), ""),
    "cultivation": (msg("line|cultivation"), "修真"),
    "grimoire": (msg("line|grimoire"), ""),
    "title": (msg("line|title"), ""),
}
_PROTECTIONS = {
    "immunity": "immune immune_to",
    "ignore": "伤害忽略",
    "absorption": "absorb 伤害吸收 全伤害吸收",
    "softening": "伤害转化",
    "reduction": "dr damage_reduction 伤害减免 снижение_урона",
    "resistance": "resist 抗性",
    "cancellation": "伤害抵消",
    "vulnerability": "vulnerable vulnerable_to 弱点",
}
_WEAPON_KINDS = {
    "melee": "weaponry melee_weapon 白刃 白刃武器 近战 холодное",
    "thrown": "投掷 轻投掷 轻投掷武器 метательное",
    "heavy_thrown": "heavy 重投掷 重投掷武器 тяжёлое",
    "bow": "弓 弓箭 лук",
    "gun": "firearms 枪 枪械 огнестрельное огнестрел",
    "cannon": "炮 砲 火炮 火砲 орудие",
}
WOUND_SPELLINGS = {
    "bashing": "b bashing 冲击 点冲击 冲击伤害 点冲击伤害 у ударная ударные ударных",
    "lethal": "l lethal 严重 点严重 严重伤害 点严重伤害 л летальная летальные летальных",
    "aggravated": "a agg aggravated 恶性 点恶性 恶性伤害 点恶性伤害 а т тяжёлая тяжёлые тяжёлых",
}
BOOK_POOLS = "mana qi ki chakra 魔力 内力 灵力 妖力 真元 斗气 源能 精神力 查克拉 мана ци"
# These are costs even on no sheet. Any other needs the word `cost`, so that a slip is never taken for one.
_USUAL_METERS = f"{BOOK_POOLS} ammo 弹药 патроны"

VOCABULARIES: dict[Role, Vocabulary] = {
    "keyword": _vocabulary(_KEYWORDS),
    "value": _traits([*ATTRIBUTES, *SKILLS, *DERIVED]),
    "tag": TAGS,
    "condition": CONDITIONS,
    "state": STATES,
    "type": DAMAGE_TYPES,
    "protection": Vocabulary(
        PROTECTION_KINDS.names, {kind: others.split() for kind, others in _PROTECTIONS.items()}
    ),
    "save": _traits(SAVES),
    "formula": FORMULA_WORDS,
    "damage_tag": DAMAGE_TAGS,
    "kind": _vocabulary(_KINDS),
    "weapon_kind": _labelled("weapon.kind", _WEAPON_KINDS),
    "wound": _labelled("wound", WOUND_SPELLINGS),
}


class Lexicon:
    """Spellings, as `name_key` gives them, with what each means."""

    def __init__(self, entries: Iterable[tuple[Role, str, str]]) -> None:
        self.meanings: dict[str, dict[Role, str]] = {}
        for role, key, meaning in entries:
            self.meanings.setdefault(key, {})[role] = meaning
        self.starts = {key[:end] for key in self.meanings for end in range(1, len(key) + 1)}


@cache
def built_in() -> Lexicon:
    known = [(role, *each) for role, words in VOCABULARIES.items() for each in words.ids_by_key.items()]
    return Lexicon([*known, *(("meter", name_key(each), "") for each in _USUAL_METERS.split())])


@cache
def spelling(words: Words, role: Role, meaning: str) -> str:
    """Its name in this language or, if that would be read as something else, its id."""
    name = words.render(VOCABULARIES[role].names[meaning])
    is_readable = VOCABULARIES[role].find(name) == meaning and name_key(name).isalpha()
    return name if is_readable else meaning


def nearest(typed: str, roles: Iterable[Role]) -> Message | None:
    """The name most like this one, of those that have one of these roles."""
    wanted = set(roles)
    by_key = {
        key: VOCABULARIES[role].names[meaning]
        for role in reversed(get_args(Role))
        if role in wanted and role in VOCABULARIES
        for key, meaning in VOCABULARIES[role].ids_by_key.items()
    }
    close = get_close_matches(name_key(typed[:50]), by_key, n=1, cutoff=0.5)
    return by_key[close[0]] if close else None
