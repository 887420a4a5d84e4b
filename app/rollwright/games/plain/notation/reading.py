"""Reading a sum of dice, such as `4d6kh3+2>=12`."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from rollwright.dice.sources import MAX_DICE, MAX_SIDES
from rollwright.games.plain.notation import vocabulary
from rollwright.games.plain.notation.vocabulary import ADVANTAGE, SELECTION, SHORT_SELECTION
from rollwright.games.plain.rules import Handful, PlainRoll
from rollwright.notation.errors import CommandError, Reason, ReasonCode, within
from rollwright.notation.games import Notation
from rollwright.notation.parser import GOAL, CommandParser, Doubt, Goal
from rollwright.notation.scanner import Token, pattern
from rollwright.notation.sums import Binary, Term
from rollwright.notation.vocabulary import HAN, NUMERAL, number_in
from rollwright.text.words import translatable

# Dice touch their count, so that in "2d6+3 d20" nothing becomes 3d20. Only the Latin d may lack its sides.
_DICE = pattern(r"(?<! )(?:[dкд](\d+|%)|d(?=k|d[hl]|max|min|f\b|[^a-z]|$))")
_ONE_DIE = pattern(r"[dкд](\d+|%)")
# As in SealDice: ".rd", ".r", and ".r" with a Chinese label that says nothing of dice.
_USUAL_DIE = pattern(r"d(?![a-z(])()")
_NO_DIE = pattern(rf"(?!{NUMERAL}[百千]?$)(?=(?:(?![骰面])[{HAN}])*$)()")
_OPTION = pattern(rf"(?P<advantage>{ADVANTAGE})|(?P<short>{SHORT_SELECTION})|{SELECTION}")
_UNSUPPORTED = pattern(vocabulary.UNSUPPORTED)
_SIGNED_DIE = pattern(r"\+([dкд]\d+)|-([dкд]20)(?!\d)")
_SHORT_SELECTIONS = {"k": "kh", "q": "kl", "max": "kh", "min": "kl"}
_handful = lru_cache(maxsize=1024)(Handful)  # few kinds are ever rolled


class PlainReason(ReasonCode):
    selection = (
        translatable("Keep or drop at least one die, no more than are rolled, and leave at least one"),
        "4d6kh3",
    )
    which_dice = translatable("Say how many dice to roll, and right after them how many to keep"), "2d20kh1+5"
    no_dice = translatable("A roll needs dice")
    unsupported = translatable(
        "Plain dice are only added up: they do not explode, and none is rerolled or counted"
    )


@dataclass(slots=True)
class _Dice(Term):
    count: Term | None
    die: Token
    option: Token | None = None

    @property
    def sides(self) -> int:
        typed = self.die[1]
        return 6 if typed is None else 100 if typed in ("", "%") else int(typed)

    def evaluate(self, steps: list[Any]) -> tuple[int | None, int]:
        count = within(self.count.constant(), (1, MAX_DICE), Reason.count, self.start) if self.count else 1
        sides = within(self.sides, (1, MAX_SIDES), Reason.sides, self.die.start() + 1)
        if not (option := self.option):
            steps.append(_handful(count=count, sides=sides))
            return None, count * sides
        if option["advantage"]:
            if count != 1 and (count, sides) != (2, 20):
                raise CommandError(PlainReason.which_dice, option.start())
            count = 2
        elif not self.count and option[0] in ("kh", "kl"):  # SealDice's "d20kh" is the higher of two
            count = 2
        elif count == 1 and not (self.count and option[0][:2] in ("kh", "kl")):
            raise CommandError(PlainReason.which_dice, option.start())
        select, selected = _selection(option)
        within(selected, (1, count if select[0] == "k" else count - 1), PlainReason.selection, option.start())
        steps.append(_handful(count=count, sides=sides, select=select, selected=selected))
        return None, count * sides


def _selection(option: Token) -> tuple[Any, int]:
    word = option[0]
    if option["advantage"]:
        return "kl" if re.search(vocabulary.DISADVANTAGE, word) else "kh", 1
    if option["short"]:
        letters = word.rstrip("0123456789")
        return _SHORT_SELECTIONS.get(letters, letters), number_in(word, 1)
    is_low = option["low"] or (option["drop"] and not option["high"])  # "drop 1" drops the lowest
    return ("d" if option["drop"] else "k") + ("l" if is_low else "h"), number_in(word, 1)


def _read_dice(parser: CommandParser, count: Term | None) -> Term | None:
    die = parser.take(_DICE if count else _ONE_DIE)
    if not die and not count and parser.is_addressed and parser.verb and not parser.has_game_verb:
        die = parser.take(_USUAL_DIE) or (parser.peek(_NO_DIE) if parser.position == parser.start else None)
    if not die:
        return None
    dice = _Dice(count.start if count else die.start(), count, die)
    # In "d20+1d4 adv" the advantage is not the d4's.
    option = parser.next.isalpha() and parser.peek(_OPTION)
    if option and (not option["advantage"] or option.start() == die.end()):
        dice.option = parser.take(_OPTION)
    return dice


def _read(parser: CommandParser) -> PlainRoll:
    amount, goal = parser.first_sum(), None
    while parser.next:
        if parser.next.isalpha() and parser.terms and (option := parser.take(_OPTION)):
            _apply(option, parser.terms)
            amount = amount if goal else parser.sum(amount)
        elif goal or not (goal := parser.goal()):
            _refuse_the_rest(parser, goal)
            break
    parser.finish()
    steps: list[Any] = []
    if amount.evaluate(steps)[0] is not None:
        raise CommandError(PlainReason.no_dice, amount.start)
    verdict: Any = {"comparison": goal.comparison, "target": goal.amount.constant()} if goal else {}
    # The JSON form has no rounding. Only BCDice's rolls do, which never become JSON.
    roll = (PlainRoll.model_construct if parser.has_rounding else PlainRoll)(steps=steps, **verdict)
    _note_doubts(parser, roll, goal)
    return roll


def _refuse_the_rest(parser: CommandParser, goal: Goal | None) -> None:
    if word := parser.take(_UNSUPPORTED):
        raise CommandError(PlainReason.unsupported, word.start())
    if goal:
        parser.reject(GOAL, parser.grammar.versus)
    elif word := parser.take(parser.grammar.versus):
        raise CommandError(Reason.goal, word.start())  # d20 vs 15


def _apply(option: Token, terms: list[Term]) -> None:
    """An option after the sum is for its only dice. An advantage is also for its only d20."""
    every = [term for term in terms if isinstance(term, _Dice)]
    meant = [dice for dice in every if len(every) == 1 or (option["advantage"] and dice.sides == 20)]
    if len(meant) != 1:
        raise CommandError(PlainReason.which_dice, option.start())
    if meant[0].option and _selection(meant[0].option) != _selection(option):
        raise CommandError(Reason.repeated, option.start())
    meant[0].option = meant[0].option or option


def _note_doubts(parser: CommandParser, roll: PlainRoll, goal: Goal | None) -> None:
    """Each is a valid sum here, and another roll for a well-known bot or to a player's eye."""
    if signed := _SIGNED_DIE.match(parser.text, parser.start):
        kept = f"2{signed[1]}kh1" if signed[1] else f"2{signed[2]}kl1"
        parser.doubts.append(Doubt("sign_is_no_advantage", kept + parser.text[signed.end() : parser.end]))
    if parser.is_addressed and any(isinstance(term, _Dice) and term.die[1] is None for term in parser.terms):
        parser.doubts.append(
            Doubt("six_sides", re.sub(r"(?<=[\d)])d(?![\d%hla-j])", "d100", parser.roll_text))
        )
    if not goal:
        return
    if isinstance(goal.amount, Binary) and goal.amount.sign in "+-":
        sign = parser.text.rindex(goal.amount.sign, 0, goal.amount.right.start)
        if parser.text[sign - 1] == " " != parser.text[sign + 1] or goal.sign["dc"]:
            before, target = (
                parser.text[parser.start : goal.sign.start()],
                parser.text[goal.sign.start() : sign],
            )
            parser.doubts.append(
                Doubt("added_to_target", f"{before}{parser.text[sign : parser.end]} {target}")
            )
    if len(roll.steps) == 1 and roll.target and not goal.sign["dc"] and not (dice := roll.handfuls[0]).select:
        is_pool = (dice.sides, goal.comparison, roll.target) == (10, ">=", 8)
        if goal.comparison in (">=", ">", "=") and roll.target <= dice.sides and dice.count > 2 - is_pool:
            parser.doubts.append(Doubt("added_not_counted", f"{dice.count}d10>=8!" if is_pool else None))


NOTATION = Notation(
    read=_read,
    is_meant=lambda parser: parser.is_addressed or _Dice in map(type, parser.terms),
    example="2d6+3",
    examples={
        Reason.too_deep: "(1d6+2)*3",
        Reason.division_by_zero: "2d6/2",
        Reason.repeats: "3#2d6",
        Reason.goal: "2d6>=7",
    },
    read_term=_read_dice,
    roll_start=vocabulary.ROLL_START,
    mechanics=vocabulary.MECHANICS,
    label_starts=vocabulary.LABEL_STARTS,
    repairs=vocabulary.REPAIRS,
    chat=vocabulary.CHAT,
    is_common=True,
    bcdice_systems=[("DiceBot", "DiceBot", "en")],
    bcdice_help=translatable("2D6+3, 4D6KH3, 2D6>=7: dice, with + - * / and brackets"),
)
