"""Telling a command from ordinary chat, with no table."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from importlib.util import find_spec
from typing import Any, NamedTuple

from rollwright.engine.chat.commands import LONGEST_SHEET, USUAL_LONGEST, ChatCommand, ChatGame, Reader
from rollwright.engine.chat.words import HELP
from rollwright.engine.game import games
from rollwright.engine.resources import RollVisibility
from rollwright.notation.errors import MAX_COMMAND_LENGTH, CommandError, Reason
from rollwright.notation.games import grammar
from rollwright.notation.reading import read_command
from rollwright.notation.vocabulary import ODDS_WORDS, VERBS
from rollwright.refusal import Refusal
from rollwright.text.lookalikes import FOLDED
from rollwright.text.typed_words import Keywords

PREFIXES = re.escape("".join(typed for typed, meant in FOLDED.items() if meant in (".", "/", "!")))
# Phones put a space after the prefix. A bot removes a mention of itself, which only it can recognise.
_START = re.compile(rf"[\s\u200b-\u200f\ufeff]*[{PREFIXES}] ?(?=\S)")
_BOTS_NAME = re.compile(r"@[A-Za-z]\w*bot\b\s*", re.ASCII | re.IGNORECASE)
_HIDING: dict[str, RollVisibility] = {"": "public", "h": "private", "b": "blind"}
_LONGEST_READ = LONGEST_SHEET + 1000  # enough for any command's name, and to be refused as too long


class ReadSheet(NamedTuple):
    """A long sheet, which was read before the table was locked."""

    reader: Reader
    text: str
    result: Any
    """What the reader gave, or the `Refusal` that it raised."""


@dataclass(frozen=True, slots=True)
class Typed:
    """A message that is for us."""

    commands: Sequence[tuple[ChatGame | None, ChatCommand]]
    """Those of its name, each with its game. A typed roll has none."""
    text: str
    """What follows the name, or all of a typed roll."""
    visibility: RollVisibility = "public"
    wants_odds: bool = False
    sheet: ReadSheet | None = None

    @property
    def name(self) -> str | None:
        return self.commands[0][1].name if self.commands else None


@cache
def chat_games() -> list[ChatGame]:
    return [game.module("chat").CHAT for game in games() if find_spec(f"{game.package}.chat")]


@cache
def commands_by_name() -> dict[str, list[tuple[ChatGame | None, ChatCommand]]]:
    from rollwright.chat.commands import COMMANDS  # `.as` and `.help` read commands themselves

    by_name: dict[str, list[tuple[ChatGame | None, ChatCommand]]] = {}
    for game in [*chat_games(), None]:
        for command in game.commands if game else COMMANDS:
            by_name.setdefault(command.name, []).append((game, command))
    return by_name


@cache
def command_words() -> Keywords[tuple[str, RollVisibility]]:
    return Keywords(
        ((name, visibility), " ".join(word + letter for word in command.spellings.split()))
        for name, commands in commands_by_name().items()
        for _, command in commands
        for letter, visibility in _HIDING.items()
        if command.is_check or not letter
    )


@cache
def _odds_words() -> Keywords[bool]:
    return Keywords({True: " ".join(ODDS_WORDS)})


@cache
def _help_words() -> Keywords[bool]:
    return Keywords({True: HELP})


@cache
def _blind_verb() -> re.Pattern[str]:
    return re.compile(rf"({'|'.join([*VERBS, *grammar().game_verbs])})b")


def read_message(text: str) -> Typed | None:
    """As `command_in`, with a long sheet read too. Call it before the table is locked."""
    typed = command_in(text)
    if not (typed and USUAL_LONGEST < len(typed.text) <= LONGEST_SHEET and (found := sheet_in(typed))):
        return typed
    reader, sheet = found
    try:
        result = reader(sheet)
    except Refusal as refusal:
        result = refusal
    return replace(typed, sheet=ReadSheet(reader, sheet, result))


def sheet_in(typed: Typed) -> tuple[Reader, str] | None:
    return next((each.sheet_in(typed.text) for _, each in typed.commands if each.sheet_in), None)


def command_in(text: str) -> Typed | None:
    """None for ordinary chat, which includes other bots' commands."""
    if not (start := _START.match(text)):
        return None
    text = text[start.end() :].rstrip()
    if len(text) > _LONGEST_READ:  # only its command's name is read, and the rest is refused as too long
        text = text[:USUAL_LONGEST].ljust(_LONGEST_READ, "…")
    return _read_again(text) if len(text) <= MAX_COMMAND_LENGTH else _read(text)


def _read(text: str) -> Typed | None:
    wants_odds, rest = _odds_words().at_start(text)
    typed = _odds_of(_without_bots_name(text, rest)) if wants_odds else _command(text)
    return typed or _typed_roll(text) or _aliased_roll(text)


_read_again = lru_cache(maxsize=256)(_read)  # players repeat their rolls


def _command(text: str) -> Typed | None:
    found, rest = command_words().at_start(text)
    if found is None:
        return None
    rest = _without_bots_name(text, rest)
    name, visibility = found
    if _help_words().get(rest):
        return Typed(commands_by_name()["help"], name)
    takers = [(game, command) for game, command in commands_by_name()[name] if command.takes(rest)]
    return Typed(takers, rest, visibility) if takers else None


def _without_bots_name(text: str, rest: str) -> str:
    """Telegram joins a bot's name to the command. After a space, `@Talbot` is a person."""
    is_joined = not text.removesuffix(rest)[-1:].isspace()
    return rest[name.end() :] if is_joined and (name := _BOTS_NAME.match(rest)) else rest


def _odds_of(text: str) -> Typed | None:
    if prefix := _START.match(text):
        text = text[prefix.end() :]
    if typed := _command(text):
        with_odds = [(game, command) for game, command in typed.commands if command.has_odds]
        if with_odds or prefix:  # with no prefix, `Guard` in `.odds Guard vs 5` is an Aspect
            return replace(typed, commands=with_odds or typed.commands, wants_odds=True)
    if not text or _fault_of(f"odds {text}") not in (
        Reason.unexpected,
        Reason.not_a_command,
        Reason.leftover,
    ):
        return None
    checks = [each for commands in commands_by_name().values() for each in commands if each[1].is_check]
    takers = [(game, command) for game, command in checks if command.takes(text)]
    return Typed(takers, text, wants_odds=True) if takers else None


def _typed_roll(text: str) -> Typed | None:
    text = text[: MAX_COMMAND_LENGTH + 1]  # enough to be refused as too long
    visibility: RollVisibility = "public"
    if blind := _blind_verb().match(text.translate(_ONE_FOR_ONE)):
        text, visibility = f"{text[: blind.end(1)]}h{text[blind.end() :]}", "blind"
    return None if _fault_of(f".{text}") is Reason.not_a_command else Typed((), f".{text}", visibility)


def _aliased_roll(text: str) -> Typed | None:
    """`.检定 7` is `.ww 7`."""
    found, rest = command_words().at_start(text)
    if found is None:
        return None
    letter = next(letter for letter, visibility in _HIDING.items() if visibility == found[1])
    return _typed_roll(f"{found[0]}{letter} {rest}")


_ONE_FOR_ONE = str.maketrans({typed: meant for typed, meant in FOLDED.items() if len(meant) == 1})


def _fault_of(roll: str) -> object:
    try:
        read_command(roll[: MAX_COMMAND_LENGTH + 2])
    except CommandError as error:
        return error.reason
    return None
