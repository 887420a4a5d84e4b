"""Finding a trait by any of its names, in any language."""

import re
from collections.abc import Container, Iterable
from difflib import get_close_matches
from functools import cache

from rollwright.games.d10.rules.traits import ATTRIBUTES, FAMILIES, NAMES
from rollwright.text.declension import case_forms
from rollwright.text.matching import match_key
from rollwright.text.words import LOCALES, words_for

MAX_BRANCH_LENGTH = 100

# Besides its id and its name in each catalogue. Simplified and traditional forms need only one entry.
ALIASES = {
    **{attribute: [attribute[:3]] for attribute in ATTRIBUTES},
    "manipulation": ["man", "操縱", "Манипуляция"],
    "drive": ["Driving"],
    "firearms": ["Guns"],
    "stealth": ["隱藏"],
    "computer": ["Computers", "計算機", "Компьютеры"],
    "crafts": ["Craft", "Ремёсла"],
    "medicine": ["醫療"],
    "animal_ken": ["馴獸"],
    "intimidation": ["威嚇"],
    "socialize": ["Socialise"],
    "health": ["HP", "生命", "ХП"],
    "willpower": ["WP"],
    "initiative": ["Init", "先攻值"],
    "speed": ["移動速度", "基礎速度"],
    "dodge": ["閃避防禦"],
    "insight": ["洞察防禦"],
    "parry": ["格擋防禦"],
    "shield": ["盾牌防禦"],
    "armor": ["盔甲防禦", "護甲"],
    "natural_armor": ["天生防禦"],
    "reduction": ["DR"],
    "size": ["體型"],
    "will": ["意志豁免"],
    "reflex": ["反射豁免"],
    "fortitude": ["強韌豁免"],
}

_BRANCH = re.compile(r"([^-:：－—–]+)[-:：－—–]+(.+)", re.DOTALL)
_NOT_PART_OF_A_NAME = re.compile("[ _-]")
_SPELLED_WORD = re.compile("[a-zа-я]{5,}")


def find_trait(name: str) -> str | None:
    """The id of the attribute, skill, derived value, save or `size` that has this name.

    Case, width, spaces and simplified or traditional forms do not matter. `手藝-烹飪` is `crafts:烹飪`.
    """
    if trait := _ids_by_key().get(name_key(name)):
        return trait
    if (parts := _BRANCH.fullmatch(name)) and (family := _ids_by_key().get(name_key(parts[1]))) in FAMILIES:
        branch = parts[2].strip()
        return f"{family}:{branch}" if 0 < len(branch) <= MAX_BRANCH_LENGTH else None
    return None


def trait_in_any_case(name: str) -> str | None:
    """For a Russian name of one word with a case ending, as in `.проверка силы`."""
    traits = _ids_by_form().get(match_key(name), set())
    return min(traits) if len(traits) == 1 else None


def nearest_trait(name: str, among: Container[str]) -> str:
    """The id, of these, that has a name most like this one."""
    ids = {key: trait for key, trait in _ids_by_key().items() if trait in among}
    return ids[get_close_matches(name_key(name[:50]), ids, n=1, cutoff=0)[0]]


def misspelt_trait(name: str) -> str | None:
    """The trait that a Latin or Cyrillic name of five letters or more misses by one letter or one swap."""
    if not _SPELLED_WORD.fullmatch(typed := name_key(name)):
        return None
    return next((trait for key, trait in _ids_by_key().items() if one_slip_apart(typed, key)), None)


def names_of(trait: str) -> dict[str, str]:
    return {locale: words_for(locale).render(NAMES[trait]) for locale in LOCALES}


def one_slip_apart(first: str, second: str) -> bool:
    if abs(len(first) - len(second)) > 1:
        return False
    pairs = enumerate(zip(first, second, strict=False))
    same = next((at for at, (one, other) in pairs if one != other), min(len(first), len(second)))
    first, second = first[same:], second[same:]
    swapped = first[1:2] + first[:1] + first[2:]
    return first[1:] in (second, second[1:]) or second in (second[:1] + first, swapped)


def name_key(name: str) -> str:
    return _NOT_PART_OF_A_NAME.sub("", match_key(name))


@cache
def _ids_by_form() -> dict[str, set[str]]:
    ids: dict[str, set[str]] = {}
    for key, trait in _ids_by_key().items():
        for form in case_forms(key):
            ids.setdefault(form, set()).add(trait)
    return ids


@cache
def _ids_by_key() -> dict[str, str]:
    def every_name(trait: str) -> Iterable[str]:
        return trait, *names_of(trait).values(), *ALIASES.get(trait, ())

    return {name_key(name): trait for trait in NAMES for name in every_name(trait)}
