"""Finding things by the names that people type: the whole, in any Russian case, or else a start."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import islice, takewhile
from operator import contains

from rollwright.engine.table import Named
from rollwright.text.declension import case_forms
from rollwright.text.lookalikes import PLAIN_SIGNS
from rollwright.text.matching import match_key

_MOST_WORDS = 12
_LONGEST_TYPED = 400  # a name has at most 200 characters, and may be typed with more spaces
_DOUBLE = '"“”«»「」『』＂'
_QUOTES = f"{_DOUBLE}'‘’"
# Between double quotes, an apostrophe is part of the name.
_QUOTED = re.compile(rf"[{_DOUBLE}][^{_DOUBLE}]+[{_DOUBLE}]|[{_QUOTES}][^{_QUOTES}]+[{_QUOTES}]")
_RUSSIAN_WORD = re.compile("([а-я])[а-я]*")
# `@5` is an obstacle in the Aspects game, and `lin@example.com` is an address.
MENTION = re.compile(
    r'["“«「『][^"“”«»「」『』\n]{1,200}["”»」』]'
    r"|(?<=[a-z0-9])@[\w-]{1,63}\.[a-z]{2,}\b"
    r"|(?P<mention>[@＠﹫](?!\d{1,4}(?!\d))(?:\w{1,200}|\S)|\[CQ:at,|\(met\))"
)


class CutShort(Named):
    """Something that was found by only the start of its name."""

    __slots__ = ()


class Names(list[Named]):
    """Candidates that are indexed at the first search, so that further ones do not go through them all."""

    @cached_property
    def indexes(self) -> list[dict[str, list[Named]]]:
        """By name, and by public name."""
        by_name: dict[str, list[Named]] = {}
        by_public_name: dict[str, list[Named]] = {}
        for each in self:
            by_name.setdefault(name_key(each.name), []).append(each)
            if each.public_name:
                by_public_name.setdefault(name_key(each.public_name), []).append(each)
        return [by_name, by_public_name]

    @cached_property
    def sorted_keys(self) -> list[list[str]]:
        return [sorted(index) for index in self.indexes]

    @cached_property
    def by_initials(self) -> list[dict[str, list[tuple[str, Named]]]]:
        """As `indexes`, by what no case ending changes. Each comes with the name that it is listed for."""
        indexes: list[dict[str, list[tuple[str, Named]]]] = [{}, {}]
        for each in self:
            for index, name in zip(indexes, (each.name, each.public_name), strict=True):
                if name:
                    index.setdefault(_initials(name), []).append((name, each))
        return indexes


def indexed(candidates: Iterable[Named]) -> Names:
    return candidates if isinstance(candidates, Names) else Names(candidates)


@lru_cache(maxsize=16_384)
def name_key(name: str) -> str:
    """Spaces do not count, so `僵屍2` finds the copy `僵屍 2`."""
    key = match_key(name).translate(PLAIN_SIGNS).replace(" ", "")
    return key.strip(f"{_QUOTES}@,") or key


def _initials(name: str) -> str:
    return name_key(_RUSSIAN_WORD.sub(r"\1", match_key(name)))


def _russian_words(name: str) -> list[str]:
    return [each[0] for each in _RUSSIAN_WORD.finditer(match_key(name))]


def is_quoted(text: str) -> bool:
    return _QUOTED.fullmatch(text.strip()) is not None


def as_typed_whole(name: str) -> str:
    """In quotes, so that no part is read as a number or a command. With quotes of its own, after `@`."""
    return f'"{name}"' if is_quoted(f'"{name}"') else f"@{name}"


def without_quotes(name: str) -> str:
    """A new name, on one line."""
    name = " ".join(name.split())
    return name[1:-1].strip() if is_quoted(name) else name


def mentions_in(text: str) -> list[str]:
    """The first word of each mention that is not inside quotes. No command has a use for more than 200."""
    return list(islice(filter(None, (each["mention"] for each in MENTION.finditer(text))), 200))


def starts_with_a_mention(text: str) -> bool:
    found = MENTION.match(text)
    return text.startswith("<@") or bool(found and found["mention"])


def first_name(text: str) -> tuple[str, str]:
    """The first word, or the words in quotes with their quotes, and the rest."""
    if quoted := _QUOTED.match(text):
        return quoted[0], text[quoted.end() :].strip()
    name, *rest = text.split(maxsplit=1) or [""]
    return name, "".join(rest)


def whole_matches(candidates: Iterable[Named], typed: str) -> list[Named]:
    """Spaces count only where nothing else tells two names apart, as with `Orc2` and the copy `Orc 2`."""
    key = name_key(typed)
    found = next((index[key] for index in indexed(candidates).indexes if key in index), [])
    return [each for each in found if match_key(each.name) == match_key(without_quotes(typed))] or found


def matches_in_any_case(candidates: Iterable[Named], typed: str) -> list[Named]:
    """As `whole_matches`, or else all that it may be with Russian case endings: `Серого Волка`.

    A name in quotes and a mention are exact. `Ани` may be `Аня` or the start of `Анисим`, so it gives both.
    """
    names, words = indexed(candidates), _russian_words(typed)
    found = whole_matches(names, typed)
    if found or not words or is_quoted(typed) or match_key(typed).startswith("@"):
        return found

    def fits(name: str) -> bool:
        own = _russian_words(name)
        return len(own) == len(words) and all(map(contains, map(case_forms, own), words))

    for index in names.by_initials:
        if found := [each for name, each in index.get(_initials(typed), ()) if fits(name)]:
            return found + [each for each in start_matches(names, typed) if each not in found]
    return []


def start_matches(candidates: Iterable[Named], typed: str) -> list[Named]:
    """`Orc1` is not the start of `Orc10`, and a mention is always a whole name."""
    names, start = indexed(candidates), name_key(typed)
    if not start or match_key(typed).startswith("@"):
        return []
    for index, keys in zip(names.indexes, names.sorted_keys, strict=True):
        following = (keys[at] for at in range(bisect_left(keys, start), len(keys)))
        longer = takewhile(lambda key: key.startswith(start), following)
        meant = (key for key in longer if not key[len(start) - 1 : len(start) + 1].isdigit())
        if found := [CutShort(*each) for key in meant for each in index[key]]:
            return list(found)
    return []


def first_match(
    candidates: Iterable[Named], readings: Sequence[tuple[str, str]], *, longest: bool = False
) -> tuple[list[Named], str]:
    """Each reading is a name and the rest, and the longest name comes first.

    Any whole name goes before any start of one, unless the `longest` reading is asked for.
    """
    names, ways = indexed(candidates), (matches_in_any_case, start_matches)
    if longest:
        tries = [(matches, reading) for reading in readings for matches in ways]
    else:
        tries = [(matches, reading) for matches in ways for reading in readings]
    for matches, (name, rest) in tries:
        if found := matches(names, name):
            return found, rest
    return [], ""


def name_first(text: str) -> Iterator[tuple[str, str]]:
    """The ways to read a text as a name and the rest, the longest name first. Quotes leave only one way."""
    if _QUOTED.match(text, 0, _LONGEST_TYPED):
        yield first_name(text)
        return
    words = text.split(maxsplit=_MOST_WORDS)
    for count in range(min(len(words), _MOST_WORDS), 0, -1):
        if len(name := " ".join(words[:count])) <= _LONGEST_TYPED:
            yield name, "".join(text.split(maxsplit=count)[count:])


def name_after_an_amount(text: str) -> Iterator[tuple[str, str]]:
    """As `name_first`, for `2B 林`. The names follow a word with a digit in it, or are all of the text."""
    words = text.split()
    for at in range(len(words)):
        is_near_an_end = min(at, len(words) - at) <= _MOST_WORDS
        if is_near_an_end and (any(map(str.isdigit, "".join(words[:at]))) or not at):
            yield " ".join(words[at:]), " ".join(words[:at])
