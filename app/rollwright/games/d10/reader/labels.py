"""What the words before a number mean."""

import re
from functools import cache
from typing import NamedTuple

from rollwright.games.d10.lines.vocabulary import VOCABULARIES
from rollwright.games.d10.reader.titles import HEADINGS
from rollwright.games.d10.rules.traits import FAMILIES, SKILLS, is_branch
from rollwright.games.d10.sheets.trait_names import find_trait, name_key
from rollwright.text.matching import match_key

HEADING, PROTECTION, BONUS = "heading", "protection", "bonus"
PART_OF_A_VALUE, OTHER_EDITION = "part of a value", "other edition"
CURRENCIES = ("xp", "points", "branches")
CHINESE = "[\u3400-\u9fff]"
NAME_TITLE = "姓名|名字|名[称稱]|角色名|(?:character )?name|имя"
SPECIALTY_TITLE = "[专專][业業]|specialt(?:y|ies)|специализаци[яи]"

# What a sheet has besides traits. Simplified and traditional forms need only one entry.
_OTHER_NAMES = {
    "intact": "intact, 完好, целые",
    "bashing": "bashing, 衝擊, 衝擊傷害, ударные",
    "lethal": "lethal, 嚴重, 嚴重傷害, летальные",
    "aggravated": "aggravated, 惡性, 惡性傷害, тяжёлые",
    "legend": "legend, 傳奇, легенда",
    "health": "生命值上限, 生命上限, max hp",
    "willpower": "意志值, 意志力上限",
    "speed": "基礎移動速度",
    "xp": "xp, exp, experience, 經驗, 經驗值, опыт",
    "points": "reward points, 獎勵點, 獎勵點數, 分數, очки награды",
    "branches": "branches, 支線, 支線劇情",
    # The types of a bonus that follows an attribute's base.
    BONUS: "innate, perfect, 內在, 完美, 修行, 增強, 內在加值, 完美加值, 修行加值, 增強加值",
    HEADING: HEADINGS,
}
# The rules have a use for these, which they would not get as numbers of the user's own.
_UNHELD_NAMES = {
    PART_OF_A_VALUE: "defence, defense, 防禦, 防禦值, защита",
    OTHER_EDITION: "射擊, 生存",
}
_OF_ALL_DAMAGE = ("伤害忽略", "伤害吸收", "伤害抵消")
# In a typed line these stay numbers of the user's own, which a player may set.
_IN_A_PASTED_SHEET = {
    "points": "points, points left, 積分, 獎勵分, 點數, 剩餘積分, 剩餘分數, 剩餘獎勵點, 剩餘獎勵點數, очки",
    "xp": "xp left, unspent xp, 剩餘xp, 剩餘經驗, 剩餘經驗值",
}
_BREAK = re.compile(r"[\s:-]+")
_BREAK_IN_A_CUSTOM_NAME = re.compile(rf"\s*:\s*|(?<={CHINESE})\s+|\s+(?={CHINESE})")
_LAST_BREAKS_TRIED = 4


class Label(NamedTuple):
    before: str
    """The words that belong to something else."""
    name: str
    meaning: str | None
    """None for a name of the user's own."""


def meaning_of(name: str) -> str | None:
    """A trait's id, `size`, or a key of `_OTHER_NAMES`. A sheet's `意志` is its willpower."""
    trait = find_trait(name) or _meanings()[0].get(match_key(name))
    if not trait and protection_named(name):
        return PROTECTION
    return {"will": "willpower", "reflex": None, "fortitude": None}.get(trait, trait) if trait else None


def protection_named(name: str) -> tuple[str, list[str]] | None:
    """The kind of `hardness` or `火焰抗力`, and the types of damage that it stops."""
    return _protections().get(name_key(name))


def unheld_meaning(name: str) -> str | None:
    return _meanings()[1].get(match_key(name))


def pasted_meaning(name: str) -> str | None:
    return _meanings()[2].get(match_key(name))


def starts_with_a_trait(name: str) -> bool:
    """As `力量提升` and `str up` do. Chinese needs no space after it."""
    starts = [name[:length] for length in (2, 3, 4)] if re.match(CHINESE, name) else _BREAK.split(name)[:1]
    return any(map(find_trait, starts))


def read_label(words: str) -> Label:
    """The name that a number belongs to is the longest ending that means something."""
    whole = meaning_of(words)
    if whole and not (is_branch(whole) and re.search(rf"{CHINESE}\s+{CHINESE}", whole)):
        return Label("", words, whole)
    for gap in list(_BREAK.finditer(words))[-_LAST_BREAKS_TRIED:]:
        if meaning := meaning_of(words[gap.end() :]):
            return Label(words[: gap.start()], words[gap.end() :], meaning)
    first, _, rest = words.partition(" ")
    if meaning_of(first) in FAMILIES and (branch := find_trait(f"{first}:{rest}")):
        return Label("", words, branch)
    for cut in range(max(len(words) - 6, 2), len(words) - 1):  # Chinese needs no spaces
        if (meaning := meaning_of(words[cut:])) and bare_skills(words[:cut]):
            return Label(words[:cut], words[cut:], meaning)
    gaps = list(_BREAK_IN_A_CUSTOM_NAME.finditer(words))
    return Label(words[: gaps[-1].start()], words[gaps[-1].end() :], None) if gaps else Label("", words, None)


def bare_skills(words: str) -> list[str] | None:
    """The skills that these words list with no number. None if they say anything else, headings aside."""
    whole = meaning_of(words)
    found = (
        [whole] if whole else [each for word in _BREAK.split(words) if word for each in _run_together(word)]
    )
    skills = [str(each) for each in found if each != HEADING]
    return skills if all(skill.partition(":")[0] in SKILLS for skill in skills) else None


def _run_together(word: str) -> list[str | None]:
    if (whole := meaning_of(word)) or not re.fullmatch(f"{CHINESE}+", word):
        return [whole]
    found: list[str | None] = []
    while word:
        length = next((length for length in (4, 3, 2) if meaning_of(word[:length])), 0)
        if not length:
            return [None]
        found.append(meaning_of(word[:length]))
        word = word[length:]
    return found


@cache
def _meanings() -> list[dict[str, str]]:
    return [
        {match_key(name): key for key, names in spellings.items() for name in names.split(", ")}
        for spellings in (_OTHER_NAMES, _UNHELD_NAMES, _IN_A_PASTED_SHEET)
    ]


@cache
def _protections() -> dict[str, tuple[str, list[str]]]:
    kinds, types = VOCABULARIES["protection"].ids_by_key, VOCABULARIES["type"].ids_by_key
    # A short word such as `ignore` may be a number of the user's own.
    untyped = {name: kind for name, kind in kinds.items() if kind == "hardness" or name in _OF_ALL_DAMAGE}
    untyped |= dict.fromkeys(("能量抗力", "全能量抗力"), "resistance")
    typed = {
        joined: (kind, [against])
        for name, kind in kinds.items()
        if kind in ("resistance", "absorption")
        for word, against in types.items()
        for joined in (word + name, name + word, f"{word}能量{name}")
    }
    return typed | {name: (kind, []) for name, kind in untyped.items()}
