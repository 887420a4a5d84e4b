"""Several names in one text: a list (`Lin, Mei`), a range of copies (`Ghoul3-6`), or all (`Ghoul*`)."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice

from rollwright.engine.chat import names
from rollwright.engine.table import Named
from rollwright.text.lookalikes import ONE_FOR_ONE

MOST_AT_ONCE = 100

_MOST_READINGS = 24
_BETWEEN_NAMES = re.compile(r"\s*[,;][\s,;]*|(?:and|и)\s+|[和与與](?=.)\s*")
_AND = re.compile("[和与與](?=.)")
_LIST_GOES_ON = re.compile(r"(?:[,;和与與]| (?:and|и))$")
_AFTER_A_NAME = re.compile(r"(?<![\s,;])(?=[\s,;+#-]|$)")
_HAN = re.compile("[\u4e00-\u9fff]")
_NUMBERED = re.compile(r"(.*?\S) ?([0-9]{1,9})")
_ALL = re.compile(r"(.*?\S) ?\*")
# With a space before its dash, `Ghoul 3 -6` is one ghoul and 6 dice less.
_RANGE = re.compile(r"(.*?\S) ?([0-9]{1,9})(?:(?:[-—~〜到至]|\.\.)(?:\1 ?)?([0-9]{1,9}))?")
_ONLY_NUMBERS = re.compile(r"[0-9][-—~〜到至.0-9]*")

Entries = list[list[Named]]
"""For each name, all that it fits. `Chat.only` refuses an entry that has none or several."""


class OneOfAll(Named):
    """Something that was not named itself, but is in a range or under a star."""

    __slots__ = ()


def numbered(name: str) -> tuple[str, int]:
    """The name of its original, and its number. Copies count from 2, so the original is 1."""
    found = _NUMBERED.fullmatch(name)
    return (found[1], int(found[2])) if found else (name, 1)


class ListReader:
    """A whole name goes first, so `AK-47` and `Smith, John` are one name each if something is called so."""

    def __init__(
        self, candidates: Iterable[Named], *, takes_starts: bool = True, runs_on: bool = False
    ) -> None:
        """With `runs_on`, a Chinese word may follow a name with no space. Refuse any unknown one."""
        self._runs_on = runs_on
        self._candidates, self._takes_starts = names.indexed(candidates), takes_starts

    def at_start(self, text: str, *, spaces_separate: bool = False) -> tuple[Entries, str]:
        """The names that the text starts with, and the rest. It stops just past `MOST_AT_ONCE`."""
        entries, rest = self._next(text.strip(), may_be_a_start=True)
        while entries and entries[-1] and rest and len(entries) <= MOST_AT_ONCE:
            comma = _BETWEEN_NAMES.match(rest.translate(ONE_FOR_ONE))
            if comma:
                more, after = self._next(rest[comma.end() :], may_be_a_start=True, last=entries[-1][0])
            else:
                more, after = self._next(rest) if spaces_separate else ([], rest)
            if not more and not self._runs_on and _AND.match(rest) and not text.endswith(f" {rest}"):
                return [], text  # `林和尚` is one name, which nobody has
            if not more:
                return entries, "" if comma and comma.end() == len(rest) else rest
            entries, rest = entries + more, after
        return entries, rest

    def whole(self, text: str) -> Entries:
        """Empty unless the text has nothing but names."""
        entries, rest = self.at_start(text, spaces_separate=True)
        return [] if rest and len(entries) <= MOST_AT_ONCE else entries

    def has_copies(self, original: Named) -> bool:
        return any(number > 1 for number, _ in self._family(original.name))

    def _next(
        self, text: str, *, may_be_a_start: bool = False, last: Named | None = None
    ) -> tuple[Entries, str]:
        readings = list(_readings(text))
        for name, rest in readings:
            if found := names.matches_in_any_case(self._candidates, name):
                return [found], rest
            typed = " ".join(name.translate(ONE_FOR_ONE).split())
            if last and _ONLY_NUMBERS.fullmatch(typed):  # `Ghoul2,5-6`
                typed = f"{numbered(last.name)[0]} {typed}"
            if copies := self._copies(typed):
                return copies, rest
        for name, rest in readings if may_be_a_start and self._takes_starts else ():
            if found := names.start_matches(self._candidates, name):
                return [found], rest
        joints = (_HAN if self._runs_on else _AND).finditer(text, 1)
        for end in reversed([each.start() for each in islice(joints, _MOST_READINGS)]):
            if found := names.whole_matches(self._candidates, text[:end]):
                return [found], text[end:]
            if copies := self._copies(text[:end].translate(ONE_FOR_ONE)):
                return copies, text[end:]
        return [], text

    def _copies(self, typed: str) -> Entries:
        if star := _ALL.fullmatch(typed):
            return [[OneOfAll(*each)] for _, each in self._family(star[1])]
        if not (span := _RANGE.fullmatch(typed)):
            return []
        family, first, last = self._family(span[1]), int(span[2]), int(span[3] or span[2])
        numbers = {number for number, _ in family}
        if first > last or numbers <= {1}:  # `Ghoul3-2` takes off 2 dice
            return []
        if not span[3]:
            return [[each for number, each in family if number == first]] if first in numbers else []
        if not {first, last} <= numbers:
            return [[]]
        return [[OneOfAll(*each)] for number, each in family if first <= number <= last]

    def _family(self, original: str) -> list[tuple[int, Named]]:
        found = names.matches_in_any_case(self._candidates, original)
        is_declined = len(found) == 1 and not names.whole_matches(found, original)
        key = names.name_key(found[0].name if is_declined else original)
        return sorted(next((index[key] for index in self._families if key in index), []))

    @cached_property
    def _families(self) -> list[dict[str, list[tuple[int, Named]]]]:
        """By its original's name, and then by its public name, each thing with its number."""
        indexes: list[dict[str, list[tuple[int, Named]]]] = [{}, {}]
        for each in self._candidates:
            for index, name in zip(indexes, (each.name, each.public_name), strict=True):
                for original, number in {(name, 1), numbered(name)} if name else ():
                    index.setdefault(names.name_key(original), []).append((number, each))
        return indexes


def names_one_of(candidates: Iterable[Named], text: str) -> bool:
    """Whether a word of the text starts a whole name, and the text does not end in the middle of a list."""
    reader, words = ListReader(candidates, takes_starts=False, runs_on=True), text.split()
    texts = (" ".join(words[at:]) for at in range(min(len(words), _MOST_READINGS)))
    is_open = _LIST_GOES_ON.search(text.translate(ONE_FOR_ONE))
    return not is_open and any(reader.at_start(each)[0] for each in texts)


def _readings(text: str) -> Iterator[tuple[str, str]]:
    """The ways to read a text as a name and the rest, the longest name first."""
    name, rest = names.first_name(text)
    if names.is_quoted(name):
        yield name, rest
        return
    ends = _AFTER_A_NAME.finditer(text.translate(ONE_FOR_ONE), 1)
    for end in reversed([each.start() for each in islice(ends, _MOST_READINGS)]):
        yield text[:end], text[end:].lstrip()
