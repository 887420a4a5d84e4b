"""Plainer forms of a text. Each has the text's own length, so positions do not move."""

import unicodedata
from functools import lru_cache

from rollwright.text.matching import match_key

_SIGNS = {**dict.fromkeys("−‐‑‒–—", "-"), "、": ",", "【": "[", "】": "]", "。": "."}


def plain(typed: str) -> str:
    """With ASCII signs and digits, but ² and ① stay no digits."""
    return typed if typed.isascii() else "".join(map(_plain, typed))


def folded(typed: str) -> str:
    """As `plain`, in lower case and simplified Chinese."""
    return typed.lower() if typed.isascii() else "".join(map(_folded, typed))


@lru_cache(maxsize=8192)
def _plain(character: str) -> str:
    usual = unicodedata.normalize("NFKC", character)
    is_kept = len(usual) != 1 or unicodedata.category(character) == "No"
    return character if is_kept else _SIGNS.get(usual, usual)


@lru_cache(maxsize=8192)
def _folded(character: str) -> str:
    character = _plain(character)
    return key if character.isalpha() and len(key := match_key(character)) == 1 else character
