"""A typed roll in chat, such as `.ww 7` or `.odds 7a10>=3`."""

import re
from contextlib import suppress
from functools import partial

from rollwright.chat.character_chat import CharacterChat, game_of
from rollwright.chat.reading import TypedCommand
from rollwright.engine.characters import AnyCharacter
from rollwright.engine.chat.conversation import Done
from rollwright.engine.resources import RollVisibility
from rollwright.messages import msg, verbatim
from rollwright.notation.answers import CommandAnswer, TypedRoll
from rollwright.notation.errors import CommandError
from rollwright.notation.games import grammar
from rollwright.notation.labels import MAX_LABEL_LENGTH
from rollwright.notation.lines import command_line
from rollwright.notation.parser import CommandParser
from rollwright.notation.reading import read_command
from rollwright.refusal import Error, Refusal
from rollwright.tables.members import member_name_key, names_in_use
from rollwright.tables.typed_rolls import roll_table_command
from rollwright.text.words import Words, escape_for_chat

_WORD = re.compile(r"[^\W\d_]{2}|[^\W\d_a-zа-яё]", re.IGNORECASE)  # more than the `d` of dice
_QUOTES = re.compile('["“”«»「」『』]')


def roll_typed(chat: CharacterChat, text: str) -> None:
    visibility = chat.visibility
    if filled := _filled_in(chat, text):
        text, is_secret = filled
        visibility = "private" if is_secret and visibility == "public" else visibility
    typed = _read(chat, text)
    _require_no_doubt(typed)
    name = _roller(chat)
    if typed.odds:
        line = partial(_line, chat.words, name, chat.origin.message.max_length)
        chat.say_later(typed.odds_job(None), line, secret=bool(filled and filled[1]))
    else:
        _roll(chat, text, name, visibility)


def _roll(chat: CharacterChat, text: str, name: str, visibility: RollVisibility) -> Done:
    command = roll_table_command.with_fields(text=text, visibility=visibility)
    line = partial(_line, chat.words, name, chat.origin.message.max_length)
    return chat.roll(command, lambda _, event: line(event.data), has_extra_text=chat.named is not None)


def roll_sum(chat: CharacterChat, roll: str, label: str, visibility: RollVisibility) -> int:
    _read(chat, text := _with_label(f".r {roll}", label))
    return int(_roll(chat, text, chat.sender_name, visibility).data.results[0].result.total)


def _with_label(roll: str, label: str) -> str:
    """It gets quotes if a part of it would be read as the roll's."""
    with suppress(CommandError):
        if (typed := read_command(f"{roll} {label}")).label == label and not typed.warnings:
            return f"{roll} {label}"
    return f'{roll} "{_QUOTES.sub("", label)[: MAX_LABEL_LENGTH - 2].strip() or "?"}"'


def _read(chat: CharacterChat, text: str) -> TypedRoll:
    try:
        return read_command(text)
    except CommandError as error:
        error.example = _with_prefix(error.example)
        raise error.refusal(chat.words) from None


def _filled_in(chat: CharacterChat, text: str) -> tuple[str, bool] | None:
    """The roll with a sheet's saved rolls and values in it, and whether that tells of a private sheet."""
    if (start := _where_names_may_start(text)) is None or not (character := chat.subject()):
        return None
    if not (filled := game_of(character.kind).fill_in(chat, character, text[start:])):
        return None
    text = f"{text[:start]} {filled.text}"
    is_secret = filled.shows_values and character.visibility != "public"
    return text if _read(chat, text).label else _with_label(text, filled.named), is_secret


def _where_names_may_start(text: str) -> int | None:
    """After the verb. None for a roll that is plainly dice, which so needs no look at a sheet."""
    parser = CommandParser(text, grammar())
    start = parser.origin(parser.start)
    first_word = re.split(r"(?<![-+*/(])\s+(?![-+*/\s])", text[start:], maxsplit=1)[0]
    return None if parser.has_game_verb or not _WORD.search(first_word) else start


def reads_a_sheet(chat: CharacterChat, text: str, character: AnyCharacter) -> bool:
    start = _where_names_may_start(text)
    return start is not None and bool(game_of(character.kind).fill_in(chat, character, text[start:]))


def as_a_check(chat: CharacterChat, typed: TypedCommand) -> TypedCommand | None:
    """`.r Running vs 3` is `.asp Running vs 3`."""
    if (start := _where_names_may_start(typed.text)) is None or not (character := chat.subject()):
        return None
    game, text = game_of(character.kind), typed.text[start:].strip()
    parser = CommandParser(typed.text, grammar())
    if "repeat" in parser.head or not game.starts_a_check(character, text):
        return None
    is_hidden = parser.is_private and typed.visibility == "public"
    commands = [(game, each) for each in game.commands if each.is_check]
    return TypedCommand(commands, text, "private" if is_hidden else typed.visibility, "odds" in parser.head)


def _roller(chat: CharacterChat) -> str:
    """Most messages are rolls, so only a character that was made or chosen in chat is looked for."""
    roller = chat.subject() if chat.named or chat.seat.character_id else None
    if roller and not chat.named:
        is_shown = roller.visibility == "public" and roller.name != chat.table.viewer.name
        name = escape_for_chat(roller.name)
        return chat.words.aside(name, [chat.sender_name]) if is_shown else chat.sender_name
    rolls_as = (roller and roller.name_in_public) or ""
    name = escape_for_chat(rolls_as) or chat.sender_name
    if rolls_as and member_name_key(rolls_as) in names_in_use(chat.table, but=chat.table.viewer.member_id):
        return chat.words.about(chat.sender_name, name)  # so that a character cannot pass for that member
    return name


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
