"""A typed roll in chat, such as `.ww 7` or `.odds 7a10>=3`."""

from functools import partial

from rollwright.chat.conversation import Conversation
from rollwright.engine.characters import AnyCharacter
from rollwright.messages import msg, verbatim
from rollwright.notation.answers import CommandAnswer, TypedRoll
from rollwright.notation.errors import CommandError
from rollwright.notation.lines import command_line
from rollwright.notation.reading import read_command
from rollwright.refusal import Error, Refusal
from rollwright.tables.members import member_name_key, names_in_use
from rollwright.tables.typed_rolls import roll_table_command
from rollwright.text.words import Words, escape_for_chat


def roll_typed(chat: Conversation, text: str, roller: AnyCharacter | None) -> None:
    try:
        typed = read_command(text)
    except CommandError as error:
        error.example = _with_prefix(error.example)
        raise error.refusal(chat.words) from None
    _require_no_doubt(typed)
    rolls_as = (roller and roller.name_in_public) or ""
    name = escape_for_chat(rolls_as) or chat.sender_name
    if rolls_as and member_name_key(rolls_as) in names_in_use(chat.table, but=chat.table.viewer.member_id):
        name = chat.words.about(chat.sender_name, name)  # so that a character cannot pass for that member
    line = partial(_line, chat.words, name, chat.origin.message.max_length)
    if typed.odds:
        chat.say_later(typed.odds_job(None), line)
        return

    command = roll_table_command.with_fields(text=text, visibility=chat.visibility)
    chat.roll(command, lambda _, event: line(event.data), has_extra_text=roller is not None)


def _with_prefix(command: str) -> str:
    return command if command.startswith(".") else ("." if command.startswith("odds") else ".r ") + command


def _require_no_doubt(typed: TypedRoll) -> None:
    """The API rolls these with a warning. In chat, everyone would have seen the dice of the wrong roll."""
    for warning in typed.warnings:
        if warning.part:
            detail = msg(
                "“{part}” looks like part of the roll, but is in its label. "
                "Move it, or put the whole label in quotes.",
                part=warning.part,
            )
        elif warning.example:
            detail = msg(
                "This would be rolled as {roll}, which is seldom meant.", roll=verbatim(typed.notation)
            )
        else:
            continue
        example = verbatim(_with_prefix(warning.example)) if warning.example else None
        raise Refusal(Error.bad_command, detail, example=example)


def _line(words: Words, name: str, max_length: int, answer: CommandAnswer) -> str:
    """A roll stays one reply: it loses its dice before it is split."""
    return words.about(name, command_line(words, answer, max_length - len(words.about(name, ""))))
