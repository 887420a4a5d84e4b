"""Taking numbers, keywords and the names of traits from a command, piece by piece."""

import re
from collections.abc import Iterator
from typing import NamedTuple, TypeVar

from rollwright.engine.chat.conversation import not_understood, unread
from rollwright.games.d10.rules.sheets import D10Sheet
from rollwright.games.d10.rules.traits import FAMILIES, is_branch, trait_name
from rollwright.games.d10.rules.values import Stats
from rollwright.games.d10.rules.vocabularies import Vocabulary
from rollwright.games.d10.sheets.trait_names import find_trait, misspelt_trait, trait_in_any_case
from rollwright.messages import Message, msg
from rollwright.notation.vocabulary import HAN
from rollwright.refusal import Refusal
from rollwright.text.lookalikes import FOLDED, ONE_FOR_ONE
from rollwright.text.matching import match_key, same_name_in
from rollwright.text.typed_words import Keywords
from rollwright.text.words import Words, escape_for_chat

T = TypeVar("T")

# A number that goes on, as 1.5 does, is none.
NUMBER = re.compile(r"[0-9]{1,10}+(?![0-9]|[.,][0-9])")
SIGNED = re.compile(rf"[+-] ?{NUMBER.pattern}")
ANY_NUMBER = re.compile(rf"(?:[+-] ?)?{NUMBER.pattern}")
COMMA = re.compile(r"[,;]")
LETTER = r"[^\W\d_]"
WORD = re.compile(rf"[{HAN}]+|(?:(?![{HAN}]){LETTER})+")

_MOST_TRAITS = 30
_SIGNS = re.escape("".join(typed for typed, meant in FOLDED.items() if meant))
_UNSEEN = "".join(typed for typed, meant in FOLDED.items() if not meant)
_INVISIBLE = re.compile(rf"(?<![^\w\s{_SIGNS}])[{_UNSEEN}]+")  # those inside an emoji stay
_NAME = re.compile(rf"{LETTER}(?:[^\W\d]|[-:'·]|(?<![{HAN}]) (?![{HAN}])){{0,120}}")
_INSIDE_A_WORD = re.compile(r"[a-zа-яё]{2}")
_BRANCH = re.compile(rf"[-:] ?({WORD.pattern})|\( ?([^()]+?) ?\)")
_IN_BRACKETS = re.compile(r"\( ?([^()]+?) ?\)")


class Trait(NamedTuple):
    """Something on a sheet that has a number."""

    key: str
    """A trait's id, or the user's own name."""
    field: str | None = None
    """`custom` or `meters`, for the user's own."""

    def value(self, stats: Stats) -> int:
        if self.field == "custom":
            return stats.sheet.custom[self.key]
        if self.field == "meters":
            return stats.sheet.meters[self.key].current
        return stats.sheet.size if self.key == "size" else stats.value(self.key)

    def name(self, words: Words) -> str:
        return escape_for_chat(self.key) if self.field else words.render(trait_name(self.key))


class TypedText:
    """Patterns see the text in lower case and ASCII signs. Names come out as they were typed."""

    def __init__(self, text: str) -> None:
        self._typed = " ".join(_INVISIBLE.sub("", text).split()).rstrip(".。 ")
        self._folded = self._typed.translate(ONE_FOR_ONE)
        self._at = self._traits_taken = 0

    @property
    def rest(self) -> str:
        return self._typed[self._at :]

    def peek(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self._folded, self._at)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := self.peek(pattern):
            self._go_to(found.end())
        return found

    def skip_to(self, rest: str) -> None:
        """Go on with this ending of the text."""
        self._go_to(len(self._typed) - len(rest))

    def cut(self, pattern: re.Pattern[str]) -> str | None:
        """Remove the first match and all after it, and return what came after it."""
        if not (found := pattern.search(self._folded, self._at)):
            return None
        after, end = self._typed[found.end() :], len(self._typed[: found.start()].rstrip())
        self._typed, self._folded = self._typed[:end], self._folded[:end]
        return after.strip()

    def number(self, pattern: re.Pattern[str] = NUMBER) -> int | None:
        return int(found[0].replace(" ", "")) if (found := self.take(pattern)) else None

    def word(self, keywords: Keywords[T]) -> T | None:
        meaning, rest = keywords.at_start(self.rest)
        self.skip_to(rest)
        return meaning

    def one_of(self, vocabulary: Vocabulary) -> str | None:
        """The id of the longest name here."""
        for end in self._ends_of_names():
            if found := vocabulary.find(self._typed[self._at : end]):
                self._go_to(end)
                return found
        return None

    def _ends_of_names(self) -> Iterator[int]:
        name = self.peek(_NAME)
        for end in range(name.end() if name else 0, self._at, -1):
            if self._folded[end - 1].isalpha() and not _INSIDE_A_WORD.match(self._folded, end - 1):
                yield end

    def in_brackets(self) -> str | None:
        return self._typed[slice(*found.span(1))] if (found := self.take(_IN_BRACKETS)) else None

    def trait(self, sheet: D10Sheet) -> Trait | None:
        """The longest name that is a trait's, or on this sheet."""
        own = _own_names(sheet)
        for end in self._ends_of_names():
            if found := _trait_named(own, self._typed[self._at : end]):
                self._traits_taken += 1
                if self._traits_taken > _MOST_TRAITS:
                    raise not_understood(msg("Name at most {most} traits in a command.", most=_MOST_TRAITS))
                self._go_to(end)
                if found.field is None and found.key in FAMILIES and (branch := self.take(_BRANCH)):
                    key = f"{found.key}:{self._typed[slice(*branch.span(branch.lastindex or 0))]}"
                    return Trait(same_name_in(sheet.skills, key) or key)
                return found
        return None

    def require_trait(self, sheet: D10Sheet) -> Trait:
        if trait := self.trait(sheet):
            return trait
        if not (word := self.peek(WORD)):
            raise unread(self.rest)
        if meant := misspelt_trait(word[0]):
            raise not_understood(
                msg("No trait has this name: did you mean {trait}?", trait=trait_name(meant))
            )
        raise not_understood(msg("A name here is no trait, and is not on the sheet. `.st show` lists those."))

    def require_end(self, message: Message | None = None) -> None:
        if self.rest:
            raise not_understood(message) if message else unread(self.rest)

    def _go_to(self, position: int) -> None:
        self._at = position + self._folded.startswith(" ", position)


def given_twice() -> Refusal:
    return not_understood(msg("Something is given twice here: keep one."))


def put_once(fields: dict[str, T], name: str, value: T) -> None:
    if name in fields:
        raise given_twice()
    fields[name] = value


def amounts_in(text: str, units: Keywords[str], hint: Message) -> dict[str, int]:
    """By unit, the numbers of a text such as `3L 2B`. Any other word may be a name that was not found."""
    typed, amounts = TypedText(text), dict[str, int]()
    while (amount := typed.number(ANY_NUMBER)) is not None:
        if (unit := typed.word(units)) is None:
            raise not_understood(hint)
        put_once(amounts, unit, amount)
        typed.take(COMMA)
    if not amounts:
        raise not_understood(hint)
    typed.require_end(msg("No such name is here."))
    return amounts


def _own_names(sheet: D10Sheet) -> dict[tuple[str, str], str]:
    """By its field and its match key, each name as the sheet spells it."""
    fields = ("skills", "custom", "meters")
    return {(field, match_key(name)): name for field in fields for name in getattr(sheet, field)}


def _trait_named(own: dict[tuple[str, str], str], name: str) -> Trait | None:
    if (trait := find_trait(name)) and not is_branch(trait):
        return Trait(trait)
    if trait and (branch := own.get(("skills", match_key(trait)))):
        return Trait(branch)
    key = match_key(name)
    for field in ("custom", "meters"):
        if (field, key) in own:
            return Trait(own[field, key], field)
    branches = [each for family in FAMILIES if (each := own.get(("skills", f"{family}:{key}")))]
    trait = branches[0] if len(branches) == 1 else trait_in_any_case(name)
    return Trait(trait) if trait else None
