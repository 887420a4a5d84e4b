"""Finding known words in what someone typed, whatever its case, width or form of Chinese."""

from collections.abc import Iterable, Mapping
from typing import Generic, TypeVar

from rollwright.text.matching import match_key

T = TypeVar("T")


class Keywords(Generic[T]):
    """Each meaning has its spellings in one text, with spaces between them."""

    def __init__(self, spellings: Mapping[T, str] | Iterable[tuple[T, str]]) -> None:
        pairs = spellings.items() if isinstance(spellings, Mapping) else spellings
        self._meanings = {match_key(word): meaning for meaning, words in pairs for word in words.split()}
        self._longest = max(map(len, self._meanings), default=0)

    def get(self, typed: str) -> T | None:
        """The meaning of a text that is one of the words, and no more."""
        could_be_one = len(typed.strip()) <= 4 * self._longest  # a long text is not worth folding
        return self._meanings.get(match_key(typed)) if could_be_one else None

    def at_start(self, typed: str) -> tuple[T | None, str]:
        """The meaning of the longest word that the text starts with, and the rest. Else None, and all of it.

        Chinese needs no space after it, but `start` does not start with `st`.
        """
        typed = typed.strip()
        letters = [match_key(each) or " " for each in typed[: self._longest + 1]]
        for end in range(min(len(typed), self._longest), 0, -1):
            goes_on = end < len(letters) and _is_alphabetic(letters[end - 1]) and _is_alphabetic(letters[end])
            if not goes_on and (meaning := self._meanings.get("".join(letters[:end]))) is not None:
                return meaning, typed[end:].strip()
        return None, typed


def _is_alphabetic(letter: str) -> bool:
    return letter.isalpha() and letter < "\u0530"  # Latin, Greek and Cyrillic
