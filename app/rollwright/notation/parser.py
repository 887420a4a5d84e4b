"""A typed command: the words before the roll, the roll as its game reads it, and the label."""

from typing import NamedTuple

from rollwright.notation.errors import MAX_COMMAND_LENGTH, CommandError, Reason, ReasonCode, within
from rollwright.notation.games import Grammar, Notation
from rollwright.notation.labels import read_label
from rollwright.notation.scanner import Pattern, Token, pattern
from rollwright.notation.sums import Binary, Number, SumParser, Term
from rollwright.notation.vocabulary import DC, NUMERAL, VERSUS, number_in
from rollwright.shapes import Shape

GOAL = pattern(
    rf"(?P<dc>(?:{VERSUS} ?)?{DC}(?= ?(?:(?:[+-] ?)?[\d(]|{NUMERAL})))|[<>!=]=|=[<>]|<>|[>=]"
    r"|(?<! )<|<(?![^ \d].*>)"  # after a space, "<@1>" and "《三体》" are labels
)
_NUMERAL = pattern(NUMERAL)
_SAME_COMPARISON = {"==": "=", "<>": "!=", "=>": ">=", "=<": "<="}


class Goal(NamedTuple):
    sign: Token
    comparison: str
    amount: Term

    def number_to_reach(self, limits: tuple[int, int], reason: ReasonCode) -> int:
        """A DC or a target. In `>=3+2` the 2 could be meant for either side, so it is one number."""
        number = self.amount.constant()
        if self.comparison != ">=" or (isinstance(self.amount, Binary) and self.amount.sign in "+-"):
            raise CommandError(Reason.goal, self.sign.start())
        return within(number, limits, reason, self.amount.start)


class Doubt(NamedTuple):
    """The grounds for a warning."""

    code: str
    guess: str | None = None
    """The roll that was more likely meant, as it could be typed."""
    part: str | None = None


class CommandParser(SumParser):
    """It reads the words before the roll at once. A game's reader goes on from there, and calls `finish`."""

    def __init__(self, typed: str, grammar: Grammar) -> None:
        super().__init__(typed[:MAX_COMMAND_LENGTH], grammar.term_readers, may_round=grammar.is_bcdice)
        self.grammar = grammar
        self.is_too_long = len(typed) > MAX_COMMAND_LENGTH
        self.head: dict[str | None, Token] = {}
        self.label: str | None = None
        self.doubts: list[Doubt] = []
        self._first_sum: Term | None = None
        self._error: CommandError | None = None
        head = self.head
        while word := self.take(grammar.head):
            if (earlier := head.get(word.lastgroup)) and not self._error:
                if word.lastgroup != "prefix":
                    self._error = CommandError(Reason.repeated, word.start())
                elif earlier.end() == word.start():
                    self._error = CommandError(Reason.unexpected, word.start())
            head[word.lastgroup] = word
        self.start = self.end = self.position
        """Where the roll is."""
        verb = head["verb"][0] if "verb" in head else ""
        self.verb = verb.removesuffix("h")
        self.has_game_verb = self.verb in grammar.game_verbs
        self.is_private = verb != self.verb or "secret" in head
        self.is_addressed = "prefix" in head and ("verb" in head or "odds" in head)

    def request(self) -> Shape:
        """As the first game that takes the roll reads it."""
        for game in self.grammar.games:
            if request := game.read(self):
                return request
        return self.fail()

    def first_sum(self) -> Term:
        """The games whose rolls are sums share it, and each looks among `terms` for its own."""
        self._first_sum = self._first_sum or self.sum()
        return self._first_sum

    def goal(self) -> Goal | None:
        if not (sign := self.take(GOAL)):
            return None
        if not sign["dc"]:
            return Goal(sign, _SAME_COMPARISON.get(sign[0], sign[0]), self.sum())
        numeral = self.take(_NUMERAL)
        return Goal(sign, ">=", Number(numeral.start(), number_in(numeral[0])) if numeral else self.sum())

    def finish(self, own_mechanics: Pattern | None = None) -> None:
        """Read the label. A reader calls this before it checks any value, so that chat is known as chat.

        `own_mechanics` are pieces of a roll that in another game's label would be ordinary words.
        """
        self.end = self.position
        if self.position < len(self.text):
            self.label, pieces = read_label(self, self.grammar, own_mechanics)
            if pieces:
                guess = " ".join([self.roll_text, *(piece[0] for piece in pieces)])
                part = ", ".join(self.as_typed(*piece.span()).rstrip(".。") for piece in pieces)
                self.doubts.append(Doubt("mechanics_in_label", guess, part))
        if self._error:
            raise self._error

    @property
    def roll_text(self) -> str:
        return self.text[self.start : self.end].rstrip()

    @property
    def looks_like_chat(self) -> bool:
        return "prefix" not in self.head and self.grammar.chat.match(self.text) is not None

    @property
    def game(self) -> Notation | None:
        """The game that the text is clearly meant for; None for ordinary chat."""
        if not self.looks_like_chat:
            for game in self.grammar.games:
                if game.is_meant(self):
                    return game
        return None
