"""What a game tells the reader of typed rolls, and the grammar that all games make together."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import TYPE_CHECKING

from rollwright.engine.game import games
from rollwright.notation import vocabulary
from rollwright.notation.errors import ReasonCode
from rollwright.notation.scanner import Pattern, pattern
from rollwright.notation.sums import TermReader
from rollwright.notation.vocabulary import SHORT_VERSUS, VERBS, VERSUS, WORD_END, WORD_START, Repair
from rollwright.shapes import Shape

if TYPE_CHECKING:
    from rollwright.notation.parser import CommandParser

_NOTHING = "(?!)"


@dataclass(frozen=True, kw_only=True, eq=False)
class Notation:
    """How a game's rolls are typed. Its patterns are for the folded text."""

    read: Callable[["CommandParser"], Shape | None]
    """Gives the request, or None if the roll is not this game's."""
    is_meant: Callable[["CommandParser"], bool]
    """Whether what has been read shows that the text is for this game."""
    example: str
    examples: Mapping[ReasonCode, str] = field(default_factory=dict)
    """For the reasons that all games share, where the usual example would not show the remedy."""
    verbs: Sequence[str] = ()
    """Its own words for "roll". An `h` after one makes the roll private."""
    keywords: Sequence[str] = ()
    """The words that its rolls start with, unless they are sums."""
    read_term: TermReader | None = None
    roll_start: str = _NOTHING
    """How its rolls begin, so that a second one is noticed."""
    mechanics: Sequence[str] = ()
    label_starts: Sequence[str] = ()
    repairs: Sequence[Repair] = ()
    """These three add to those in `vocabulary.py`."""
    chat: str = _NOTHING
    """Ordinary chat that starts as its rolls do."""
    is_common: bool = False
    """It reads the sums that no other game takes, and every BCDice system has its rolls."""
    bcdice_systems: Sequence[tuple[str, str, str]] = ()
    """Each one's id, name and locale."""
    bcdice_help: str = ""


@cache
def notations() -> list[Notation]:
    """In the order in which they are tried."""
    found = [game.module("notation.reading").NOTATION for game in games() if game.rolls]
    return sorted(found, key=lambda notation: (notation.is_common, notation.read_term is not None))


class Grammar:
    """With `bcdice`, it is the dialect of that game's BCDice systems, which has `S2D6` and `3D6/2U`."""

    def __init__(self, bcdice: Notation | None = None) -> None:
        self.is_bcdice = bcdice is not None
        self.games = notations()
        self.offered = [game for game in self.games if bcdice in (None, game) or game.is_common]
        self.term_readers = [game.read_term for game in self.games if game.read_term]
        self.game_verbs = [verb for game in self.games for verb in game.verbs]
        self._verbs = "|".join([*VERBS, *self.game_verbs])
        keywords = "|".join(keyword for game in self.games for keyword in game.keywords) or _NOTHING
        # "/who" and "/rank" are for other bots.
        after_verb = rf"(?=[^a-zа-я]|$|[dxкдх](?![a-zа-я])|{keywords})"
        before_the_roll = {
            "prefix": r"[./!]",
            "repeat": r"\d+(?:#| # )|(?:repeat|rep|[xх*])\d+ ",
            "odds": "|".join(vocabulary.ODDS_WORDS),
            "verb": f"(?:{self._verbs})h?{after_verb}",
            "bot": r"(?<=[^ ])@[a-z]\w*|^(?:<@!?\d+>|@\S+ |\[cq:at,[^\]]*\])(?= ?[./!])",
            "secret": "s" if bcdice else _NOTHING,
        }
        self.head = pattern("|".join(f"(?P<{name}>{words})" for name, words in before_the_roll.items()))
        # A word is part of the roll only if a number follows it, so "vs the guard" is a label.
        self.versus = pattern(rf"{VERSUS}(?= ?([\d(+-]|{keywords}))|{SHORT_VERSUS}")
        self.chat = pattern("|".join(game.chat for game in self.games))

    @cached_property
    def mechanics(self) -> Pattern:
        pieces = [*vocabulary.MECHANICS, *(piece for game in self.games for piece in game.mechanics)]
        rolls = "|".join(game.roll_start for game in self.games)
        command = rf"(?<![a-zа-я])[./!](?:{self._verbs})h?(?:d?{WORD_END}|(?=[dкд]?\d))"
        return pattern(
            rf"{WORD_START}(?:(?P<command>{command})|(?P<roll>(?:\d+#)?(?:{rolls}))|{'|'.join(pieces)})"
        )

    @cached_property
    def label_starts(self) -> Pattern:
        own = (piece for game in self.games for piece in game.label_starts)
        return pattern("|".join([*vocabulary.LABEL_STARTS, *own]))


grammar = cache(Grammar)
