"""One command of one system, from its text to the protocol's reply."""

from collections.abc import Awaitable, Callable
from typing import Any

from rollwright.dice.sources import Dice
from rollwright.engine.jobs import Job
from rollwright.http.bcdice.common_commands import CommonCommand, read_common_command
from rollwright.http.bcdice.replies import SEPARATOR, Line, NotedDice, Reply, Unsupported, reply_of, segments
from rollwright.http.bcdice.systems import System
from rollwright.notation.answers import CommandWarning, TypedRoll
from rollwright.notation.errors import CommandError
from rollwright.notation.lines import odds_text, warning_text
from rollwright.notation.parser import CommandParser
from rollwright.notation.reading import read_roll, read_with, repeats_of
from rollwright.text.rolls import WARNING_SIGN
from rollwright.text.words import Words


async def reply_to(
    system: System,
    text: str,
    source: Dice,
    run: Callable[[Job[Any]], Awaitable[Any]],
    end_stage: Callable[[], Awaitable[None]],
) -> Reply:
    """The label is never sent back: clients show the message themselves."""
    words, dice, parser = system.words, NotedDice(source), CommandParser(text, system.grammar)
    try:
        asked, repeats = read_with(parser, _read)
    except CommandError as error:
        if parser.game not in system.grammar.offered:
            raise Unsupported from None
        error.example = _as_bcdice(error.example)
        return Reply(text=error.explained(words), secret=parser.is_private)  # no client shows a 400's reason
    if not (game := parser.game) or game not in system.grammar.offered:
        raise Unsupported
    await end_stage()
    if isinstance(asked, CommonCommand):
        lines = [asked.roll(dice) for _ in range(repeats)]
    elif asked.odds:
        odds = words.aside(*odds_text(words, (await run(asked.odds_job(None))).odds))
        lines = [Line(segments(f"(odds {asked.notation})", odds))]
    else:
        dice.has_d66 = True
        lines = [_line(words, asked, dice, in_capitals=game.is_common) for _ in range(repeats)]
    if parser.doubts:
        lines[0] = _with_warnings(words, lines[0], parser, asked)
    return reply_of(lines, dice, parser.is_private)


def _read(parser: CommandParser) -> tuple[TypedRoll | CommonCommand, int]:
    if common := read_common_command(parser):
        return common, repeats_of(parser, common.dice_each_time)
    command = read_roll(parser)
    return command, command.repeats


def _as_bcdice(command: str) -> str:
    return command.replace(".rh ", "S")


def _with_warnings(words: Words, line: Line, parser: CommandParser, asked: TypedRoll | CommonCommand) -> Line:
    """They go after the echo, since clients look for the total at the end. They quote no label."""
    codes = [CommandWarning(code=doubt.code) for doubt in parser.doubts]
    warnings = asked.warnings if isinstance(asked, TypedRoll) else codes
    texts = (
        warning_text(words, each.replace(part=None, example=each.example and _as_bcdice(each.example)))
        for each in warnings
    )
    echo, *rest = line.text.split(SEPARATOR)
    warned = words.clauses(texts)
    return line._replace(text=segments(echo, warned and f"{WARNING_SIGN} {warned}", *rest))


def _line(words: Words, command: TypedRoll, dice: Dice, in_capitals: bool) -> Line:
    kind, request = command.kind, command.request
    summary, echo = kind.summary(words, request, kind.resolve(request, dice)), command.notation
    remarks = words.clauses(summary.remarks) if summary.remarks else ""
    verdict = summary.verdict and summary.verdict[0].upper() + summary.verdict[1:]
    if verdict and summary.against is not None:
        verdict = words.aside(verdict, [f"{summary.total}:{summary.against}"])
    echo = echo.upper() if in_capitals else echo
    text = segments(f"({echo})", summary.dice, remarks and f"({remarks})", summary.total, verdict)
    return Line(text, summary.success, summary.fumble)
