"""The game systems on offer, with the patterns by which clients pick commands out of chat."""

from dataclasses import dataclass
from functools import cached_property

from rollwright.notation.games import Grammar, Notation, grammar, notations
from rollwright.notation.vocabulary import ODDS_WORDS, VERBS
from rollwright.text.lookalikes import FOLDED
from rollwright.text.words import Words, translatable, words_for

_COMMON_HELP = translatable(
    "5B10>=8: count the dice that pass\n"
    "D66, C(1+2*3), choice[a,b]: two digits, a sum, a random pick\n"
    "S2D6: a secret roll\n"
    "x3 2D6: three rolls"
)
_DIGIT = "[0-9０-９]"


def _one_of(characters: str) -> str:
    """Every way to type these, spelled out: Java ignores case only in ASCII, and its \\d is ASCII too."""
    typed = sorted({*characters, *(each for each, meant in FOLDED.items() if meant and meant in characters)})
    return (
        "[" + "".join(f"\\{each}" if each == "-" else each for each in typed if not "A" <= each <= "Z") + "]"
    )


def _words(*words: str) -> str:
    return "|".join("".join(map(_one_of, word)) for word in words)


@dataclass(frozen=True)
class System:
    game: Notation
    id: str
    name: str
    locale: str

    @property
    def sort_key(self) -> str:
        return f"*{self.id}" if self.game.is_common else self.id

    @cached_property
    def words(self) -> Words:
        return words_for(self.locale)

    @cached_property
    def grammar(self) -> Grammar:
        return grammar(self.game)

    @property
    def help_message(self) -> str:
        helps = [self.words.say(game.bcdice_help) for game in self.grammar.offered]
        return "\n\n".join(helps) + f"\n{self.words.say(_COMMON_HELP)}\n"

    @cached_property
    def command_pattern(self) -> str:
        """It matches the start of every command that this system takes, and little of ordinary chat."""
        verbs, prefix = _words(*VERBS, *self.game.verbs), _one_of("./!")
        odds = () if self.game.is_common else ODDS_WORDS
        before = [r"[\s\u00a0\u2000-\u200b\u3000]", prefix, verbs, _words("s", "h", *odds)]
        starts = [
            _DIGIT,
            _one_of("(+-"),
            f"{_one_of('dкд')}(?:{_DIGIT}|{_one_of('%')})",
            f"(?:{_words('repeat', 'rep')}|{_one_of('xх*')}){_DIGIT}",
            f"{_one_of('c')}(?:{_DIGIT}|{_one_of('(+-')})",
            _words("choice", *self.game.keywords),
            f"{prefix}(?:{verbs}){_one_of('h')}?{_one_of('d')}?(?![a-zА-я])",  # .r by itself
        ]
        return f"^S?(?:{'|'.join(before)}){{0,30}}(?:{'|'.join(starts)})"


_ALL = (System(game, *each) for game in notations() for each in game.bcdice_systems)
SYSTEMS = {system.id: system for system in sorted(_ALL, key=lambda system: system.sort_key)}
