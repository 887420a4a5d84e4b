"""Taking words, names and formulas from a line. A method that finds nothing takes nothing."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple, TypeVar

from rollwright.games.d10.lines.vocabulary import Lexicon, Meanings, Role, built_in, nearest
from rollwright.games.d10.rules.traits import FAMILIES
from rollwright.games.d10.sheets.trait_names import name_key
from rollwright.games.d10.typed_text import WORD, TypedText
from rollwright.messages import Message, msg, sentences
from rollwright.notation.vocabulary import HAN
from rollwright.refusal import Error, Refusal

T = TypeVar("T")

QUOTES = {"“": "”", "「": "」", "«": "»", '"': '"', "『": "』", "‘": "’", "'": "'"}
QUOTED = re.compile("|".join(f"{opens}[^{closes}]+{closes}" for opens, closes in QUOTES.items()) + "|”[^”]+”")
SIGN = re.compile(r"[-+—]")
SLASH = re.compile("/")
NOTHING = re.compile("")
OPEN, CLOSE = re.compile(r"\("), re.compile(r"\)")

_MOST_IN_A_LIST = 50
_MOST_BRACKETS = 30
_LONGEST_WORD = 400
_IS_HAN = re.compile(f"[{HAN}]").match
_COLON = re.compile(":")
_COMMA = re.compile(",")
_TIMES = re.compile("[*/]")
_NUMBER = re.compile(r"[0-9]{1,9}+(?![0-9]|\.[0-9]|[dкд][0-9])")
_DICE = re.compile(r"[0-9]*[dкд][0-9]")
_BRANCH = re.compile(rf"(?<! )(?:-|: ?)(?={WORD.pattern}|{QUOTED.pattern})")
_OF_A_TRAIT = re.compile("值")
_AGAIN = re.compile(r"(?:[aа]|(?:加骰|again|доброс) ?)([0-9]{1,2})|([0-9]{1,2})[- ]?(?:加骰|again)(?![0-9])")


class Term(NamedTuple):
    """One part of a sum, with its sign."""

    formula: str
    unit: str | None
    """`dice` or `bonus_successes`, if such a word follows it."""


def sum_of(terms: Iterable[Term]) -> str | None:
    return "".join(term.formula for term in terms).removeprefix("+") or None


@lru_cache(maxsize=256)
def _meters(names: tuple[str, ...]) -> Lexicon:
    return Lexicon(("meter", name_key(name), name) for name in names)


class Scanner(TypedText):
    """It remembers the furthest place at which it missed a word, which is where a line has its fault."""

    def __init__(self, text: str, meters: Iterable[str] = ()) -> None:
        super().__init__(text)
        self._lexicons = (built_in(), _meters(tuple(meters)))
        self._words: dict[int, tuple[Meanings, int]] = {}
        self._furthest, self._wanted = 0, set[Role]()
        self._brackets = 0

    @property
    def is_done(self) -> bool:
        return self._at >= len(self._typed)

    def attempt(self, read: Callable[[], T | None]) -> T | None:
        """If it gives nothing, all that it took is put back."""
        start = self._at
        if not (found := read()):
            self._at = start
        return found

    def sees(self, role: Role, *only: str) -> bool:
        meaning = self._word()[0].get(role)
        return meaning is not None and (not only or meaning in only)

    def name(self, role: Role, *only: str) -> str | None:
        """The id of the longest known word here, if it has this role. A family's branch comes with it."""
        if not self.sees(role, *only):
            self._miss(role)
            return None
        meanings, end = self._word()
        found = meanings[role] or self._typed[self._at : end]
        self._go_to(end)
        if found in FAMILIES and role != "meter" and self.take(_BRANCH):
            return f"{found}:{self.free_name()}"
        return found

    def keyword(self, *only: str) -> str | None:
        found = self.name("keyword", *only)
        if found:
            self.take(_COLON)
        return found

    def quoted(self) -> str | None:
        found = self.take(QUOTED)
        return self._typed[found.start() + 1 : found.end() - 1].strip() if found else None

    def free_name(self) -> str | None:
        """A word of the user's own, or several in quotes."""
        return self.quoted() or ((found := self.take(WORD)) and self._typed[slice(*found.span())])

    def whole_name(self, role: Role) -> str | None:
        """As `name`, but not the start of a longer Chinese word."""
        word = self.peek(WORD)
        return self.name(role) if not word or word.end() <= self._word()[1] else None

    def several(self, read: Callable[[], T | None], between: re.Pattern[str] = SLASH) -> list[T]:
        found: list[T] = []
        while len(found) < _MOST_IN_A_LIST and (
            one := self.attempt(lambda: ((not found or self.take(between)) and read()) or None)
        ):
            found.append(one)
        return found

    def again(self) -> int | None:
        return int(found[1] or found[2]) if (found := self.take(_AGAIN)) else None

    def sees_again(self) -> bool:
        return bool(self.peek(_AGAIN))

    def digits(self) -> str | None:
        return found[0] if (found := self.take(_NUMBER)) else None

    def formula(self) -> str | None:
        """One that starts with no sign, in the ids that the rules read."""
        first = self.product()
        return first and first + "".join(self.several(self._signed_product, NOTHING))

    def terms(self) -> list[Term]:
        """A sum that starts with a sign, such as `+2 dice +1 bonus successes`."""

        def term() -> Term | None:
            if not (formula := self._signed_product()):
                return None
            unit = self.name("keyword", "dice", "bonus_successes")
            if not unit and self.name("formula", "successes"):
                unit = "bonus_successes"
            return Term(formula, unit)

        return self.several(term, NOTHING)

    def product(self) -> str | None:
        def factor() -> str | None:
            sign = self.take(_TIMES)
            operand = sign and self._signed(self.operand)
            return sign[0] + operand if sign and operand else None

        first = self.operand()
        return first and first + "".join(self.several(factor, NOTHING))

    def operand(self) -> str | None:
        return self.digits() or self.attempt(self._bracketed) or self.attempt(self._named)

    def fault(self) -> Refusal:
        self._miss("keyword")
        self._at = self._furthest
        if self.is_done:
            return refused(
                msg("The line ends too soon: something is missing after “{part}”.", part=self._typed[-30:])
            )
        if self.peek(_DICE):
            return refused(msg("A formula has no dice: give a number, or name a trait."))
        word = self.peek(WORD)
        if not word or self._knows_all_to(word.end()):
            part = re.split("[,;，；]", self.rest[:40])[0] or self.rest[:40]
            return refused(msg("“{part}” does not fit at this place in the line.", part=part))
        typed = self._typed[slice(*word.span())][:40]
        if meant := nearest(typed, self._wanted):
            first = msg("“{typed}” is not known: did you mean “{name}”?", typed=typed, name=meant)
        else:
            first = msg("“{typed}” is not known.", typed=typed)
        hint = msg("Put a tag of your own in quotes, and `cost` before a meter.")
        return refused(sentences([first, hint] if "meter" in self._wanted else [first]))

    def _knows_all_to(self, end: int) -> bool:
        meanings, known_end = self._word()
        return bool(meanings) and known_end >= end

    def _signed_product(self) -> str | None:
        """`-level/2` takes off half the level, rounded down, which `(-level)/2` would not."""
        sign = self.take(SIGN)
        if not (sign and (product := self._signed(self.product))):
            return None
        if sign[0] == "+":
            return f"+{product}"
        return f"-({product})" if "/" in product else f"-{product}"

    def _signed(self, read: Callable[[], str | None]) -> str | None:
        signs = "".join(each[0] for each in self.several(lambda: self.take(SIGN), NOTHING))
        return (found := read()) and signs.replace("—", "-") + found

    def _bracketed(self) -> str | None:
        if not self.take(OPEN):
            return None
        if self._brackets >= _MOST_BRACKETS:
            raise refused(
                msg("A formula has at most {most} brackets inside each other.", most=_MOST_BRACKETS)
            )
        self._brackets += 1
        inside = self.several(lambda: self._signed(self.formula), _COMMA)
        self._brackets -= 1
        return f"({','.join(inside)})" if inside and self.take(CLOSE) else None

    def _named(self) -> str | None:
        name = self.name("formula")
        if name in ("legend", "min", "max"):
            inside = self._bracketed() if self.peek(OPEN) else (trait := self.name("value")) and f"({trait})"
            return inside and f"{name}{inside}"
        self.take(_OF_A_TRAIT)
        return name

    def _miss(self, role: Role) -> None:
        if self._at > self._furthest:
            self._furthest, self._wanted = self._at, set()
        if self._at == self._furthest:
            self._wanted.add(role)

    def _word(self) -> tuple[Meanings, int]:
        if self._at not in self._words:
            self._words[self._at] = self._longest_word(self._at)
        return self._words[self._at]

    def _longest_word(self, start: int) -> tuple[Meanings, int]:
        """A space may be inside a name such as `Base Defence`, but it ends a Chinese one."""
        text, key, (known, own) = self._folded, "", self._lexicons
        longest: tuple[Meanings, int] = ({}, start)
        for at in range(start, min(len(text), start + _LONGEST_WORD)):
            if not (letter := name_key(text[at])):
                if not key or _IS_HAN(text[at - 1]):
                    break
                continue
            key += letter
            if key not in known.starts and key not in own.starts:
                break
            is_inside_a_word = all(map(_is_alphabetic, text[at : at + 2].ljust(2)))
            meanings = known.meanings.get(key, {}) | own.meanings.get(key, {})
            if meanings and not is_inside_a_word:
                longest = meanings, at + 1
        return longest


def refused(detail: Message) -> Refusal:
    return Refusal(Error.bad_command, detail, ("line",))


def _is_alphabetic(letter: str) -> bool:
    return letter.isalpha() and not _IS_HAN(letter)
