"""From a typed text to the JSON API's own request, with its warnings; or to a refusal, with its example."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

from rollwright.dice.sources import MAX_DICE
from rollwright.engine.game import roll_kind_of
from rollwright.notation.answers import MAX_REPEATS, CommandWarning, TypedRoll
from rollwright.notation.errors import MAX_COMMAND_LENGTH, CommandError, Reason, ReasonCode, within
from rollwright.notation.games import Grammar, grammar
from rollwright.notation.parser import CommandParser
from rollwright.notation.vocabulary import REPAIRS, number_in

T = TypeVar("T")


@lru_cache(maxsize=128)  # at a table, a command is read before the write path and again in it
def read_command(text: str) -> TypedRoll:
    """The command, or a `CommandError`. Every refusal is made here, before any die is drawn."""
    return read_with(CommandParser(text, grammar()), read_roll)


def read_with(parser: CommandParser, read: Callable[[CommandParser], T]) -> T:
    """An error from `read` comes out with an example, and with its position as typed."""
    try:
        result = read(parser)  # even of a text that is too long, to learn its game
        if not parser.is_too_long:
            return result
    except CommandError as error:
        if not parser.is_too_long:
            raise _completed(error, parser) from None
    raise _completed(CommandError(Reason.command_too_long, len(parser.text), most=MAX_COMMAND_LENGTH), parser)


def read_roll(parser: CommandParser) -> TypedRoll:
    command = _without_warnings(parser)
    return replace(command, warnings=tuple(_warnings(parser, command))) if parser.doubts else command


def repeats_of(parser: CommandParser, dice_each_time: int) -> int:
    repeats, start = 1, parser.start
    if word := parser.head.get("repeat"):
        start = word.start()
        repeats = within(number_in(word[0]), (1, MAX_REPEATS), Reason.repeats, start)
    if repeats * dice_each_time > MAX_DICE:
        raise CommandError(Reason.too_many_dice, start, most=MAX_DICE)
    return repeats


def _without_warnings(parser: CommandParser) -> TypedRoll:
    request = parser.request()
    kind, odds = roll_kind_of(type(request)), parser.head.get("odds")
    repeats = repeats_of(parser, kind.count_dice(request))
    if odds and (repeats > 1 or not kind.odds):
        raise CommandError(Reason.no_odds, odds.start())
    command = TypedRoll(request, parser.label, repeats, parser.is_private, odds is not None)
    if len(command.canonical) > MAX_COMMAND_LENGTH:  # d6 grows to 1d6, and the echo must be a command too
        raise CommandError(Reason.command_too_long, parser.start, most=MAX_COMMAND_LENGTH)
    return command


def _warnings(parser: CommandParser, command: TypedRoll) -> Iterator[CommandWarning]:
    for code, guess, part in parser.doubts:
        meant = guess and (_read_guess(parser, _repaired(parser, guess)) or _read_guess(parser, guess))
        if meant != command.canonical:  # "2d20kh1 attack with advantage" only says what it does
            yield CommandWarning(code=code, part=part, example=meant)


def _completed(error: CommandError, parser: CommandParser) -> CommandError:
    typed = parser.text[parser.start :]
    if not parser.game:
        error.reason = Reason.not_a_command
    elif error.reason is Reason.second_roll:
        error.example = _canonical(parser.text[error.position :], parser.grammar) or ""
    elif (repaired := _repaired(parser, typed)) != typed:
        error.example = _read_guess(parser, repaired) or ""
    error.example = error.example or _example_for(error.reason, parser)
    error.position = parser.origin(error.position)
    return error


def _example_for(reason: ReasonCode, parser: CommandParser) -> str:
    games = [*filter(None, [parser.game]), *parser.grammar.offered]
    examples = (game.examples[reason] for game in games if reason in game.examples)
    return reason.example or next(examples, games[0].example)


def _repaired(parser: CommandParser, roll: str) -> str:
    game = parser.game
    for mistake, remedy in (*REPAIRS, *(game.repairs if game else ())):
        roll = re.sub(mistake, remedy, roll, flags=re.ASCII)
    return roll


def _read_guess(parser: CommandParser, roll: str) -> str | None:
    return _canonical(f"{parser.text[: parser.start]} {roll}", parser.grammar)


def _canonical(text: str, dialect: Grammar) -> str | None:
    """None if the text would be refused, or warned of."""
    parser = CommandParser(text, dialect)
    with suppress(CommandError):
        command = _without_warnings(parser)
        if not parser.doubts and not parser.is_too_long and parser.game in dialect.offered:
            return command.canonical
    return None
