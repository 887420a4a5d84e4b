"""The answer to a typed roll, as one line that fits a chat message."""

from collections.abc import Iterator

from rollwright.engine.game import roll_kinds
from rollwright.notation.answers import CommandAnswer, CommandWarning, warning_messages
from rollwright.shapes import Shape
from rollwright.text.rolls import USUAL_LENGTH, WARNING_SIGN, first_that_fits, roll_line, titled
from rollwright.text.words import Words, escape_for_chat


def with_texts(words: Words, answer: CommandAnswer, max_length: int = USUAL_LENGTH) -> CommandAnswer:
    warnings = [warning.replace(text=warning_text(words, warning)) for warning in answer.warnings]
    return answer.replace(text=command_line(words, answer, max_length), warnings=warnings)


def command_line(words: Words, answer: CommandAnswer, max_length: int = USUAL_LENGTH) -> str:
    if not answer.warnings:
        return _outcome(words, answer, max_length)
    warned = f" {WARNING_SIGN} {words.clauses(warning_text(words, each) for each in answer.warnings)}"
    lines = (_outcome(words, answer, max_length - len(end)) + end for end in (warned, f" {WARNING_SIGN}"))
    return first_that_fits(lines, max_length)


def warning_text(words: Words, warning: CommandWarning) -> str:
    message = warning_messages().get(warning.code)  # a newer server has more codes
    text = words.say(message) if message else words.say("this may not be the roll that was meant")
    text = words.aside(text, [escape_for_chat(warning.part or "")])
    example = warning.example and words.say("did you mean {example}?", example=warning.example)
    return words.clauses([text, example or ""])


def odds_text(words: Words, odds: Shape) -> tuple[str, list[str]]:
    kinds = (kind.odds for kind in roll_kinds().values() if kind.odds)
    return next(kind for kind in kinds if isinstance(odds, kind.shape)).text(words, odds)


def _outcome(words: Words, answer: CommandAnswer, max_length: int) -> str:
    if answer.odds:
        return first_that_fits(_odds_ever_shorter(words, answer, *odds_text(words, answer.odds)), max_length)
    summaries = [roll_kinds()[each.kind].summary(words, each.request, each.result) for each in answer.results]
    return roll_line(words, answer.command, answer.label, summaries, max_length)


def _odds_ever_shorter(words: Words, answer: CommandAnswer, main: str, more: list[str]) -> Iterator[str]:
    title = titled(words, answer.command, answer.label)
    yield words.about(title, words.aside(main, more))
    yield words.about(title, main)
    yield words.about(answer.command, main)
    yield main
