"""Comparing names as people type them."""

import unicodedata
from collections.abc import Callable, Iterable
from functools import cache, lru_cache

# OpenCC leaves the two Chinese ones, which simplified Chinese also uses.
_OWN_FOLDS = {"ё": "е", "著": "着", "暱": "昵"}


@lru_cache(maxsize=4096)
def match_key(name: str) -> str:
    """The same for names that differ only in case, width, spaces, ё, or simplified and traditional forms."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return "".join(map(_plain, " ".join(folded.split())))


def same_name_in(names: Iterable[str], name: str) -> str | None:
    """The first of these that matches, in its own spelling."""
    key = match_key(name)
    return next((each for each in names if match_key(each) == key), None)


def in_traditional_forms(text: str) -> str:
    return _converter("s2tw")(text)


@lru_cache(maxsize=8192)
def _plain(character: str) -> str:
    """One character at a time, so that a name has the same key alone and inside a longer one."""
    if character in _OWN_FOLDS:
        return _OWN_FOLDS[character]
    return _converter("t2s")(character) if unicodedata.name(character, "").startswith("CJK") else character


@cache
def _converter(direction: str) -> Callable[[str], str]:
    from opencc import OpenCC  # its dictionaries take a moment to load

    return OpenCC(direction).convert
