"""Telling a command from ordinary chat, with no table."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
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
from rollwright.text.lookalikes import FOLDED, ONE_FOR_ONE
from rollwright.text.typed_words import Keywords

PREFIXES = re.escape("".join(typed for typed, meant in FOLDED.items() if meant in (".", "/", "!")))
# Phones put a space after the prefix. A bot removes a mention of itself, which only it can recognise.
_START = re.compile(rf"[\s\u200b-\u200f\ufeff]*[{PREFIXES}] ?(?=\S)")
_BOTS_NAME = re.compile(r"@[A-Za-z]\w*bot\b\s*", re.ASCII | re.IGNORECASE)
_LONGEST_CLOSING = 30
_CLOSING = re.compile(rf"(?:\s[{PREFIXES}]|。) ?([^{PREFIXES}]+)$")
_WORD_AFTER_A_ROLL = re.compile(rf"(?:{'|'.join([*VERBS, *ODDS_WORDS])})[hb]? (\w+)")
_HIDING: dict[str, RollVisibility] = {"": "public", "h": "private", "b": "blind"}
_LONGEST_READ = LONGEST_SHEET + 1000  # enough for any command's name, and to be refused as too long


class ReadSheet(NamedTuple):
    """A long sheet, which was read before the table was locked."""

    reader: Reader
    text: str
    result: Any
    """What the reader gave, or the `Refusal` that it raised."""


@dataclass(frozen=True, slots=True)
class TypedCommand:
    """A message that is for us."""

    commands: Sequence[tuple[ChatGame | None, ChatCommand]]
    """Those of its name, each with its game. A typed roll has none."""
    text: str
    """What follows the name, or all of a typed roll."""
    visibility: RollVisibility = "public"
    wants_odds: bool = False
    sheet: ReadSheet | None = None
    closing: "TypedCommand | None" = None
    """A second command, such as `.end`, with which the message ends."""

    @property
    def name(self) -> str | None:
        return self.commands[0][1].name if self.commands else None


@cache
def chat_games() -> list[ChatGame]:
    return [game.module("chat").CHAT for game in games() if find_spec(f"{game.package}.chat")]


@cache
def _odds_words() -> Keywords[bool]:
    return Keywords({True: " ".join(ODDS_WORDS)})


@cache
def _help_words() -> Keywords[bool]:
    return Keywords({True: HELP})


@cache
def _blind_verb() -> re.Pattern[str]:
    return re.compile(rf"({'|'.join([*VERBS, *grammar().game_verbs])})b")


class CommandReader:
    """Knows the games' commands and those given, which belong to no game."""

    def __init__(self, common: Sequence[ChatCommand]) -> None:
        self.by_name: dict[str, list[tuple[ChatGame | None, ChatCommand]]] = {}
        for game in [*chat_games(), None]:
            for command in game.commands if game else common:
                self.by_name.setdefault(command.name, []).append((game, command))
        self._second_words = {
            name: each.second_words
            for name, found in self.by_name.items()
            for _, each in found
            if each.second_words
        }
        self._read_again = lru_cache(maxsize=256)(self._read)  # players repeat their rolls

    @cached_property
    def spellings(self) -> Keywords[tuple[str, RollVisibility]]:
        return Keywords(
            ((name, visibility), " ".join(word + letter for word in command.spellings.split()))
            for name, commands in self.by_name.items()
            for _, command in commands
            for letter, visibility in _HIDING.items()
            if command.is_check or not letter
        )

    def read_message(self, text: str) -> TypedCommand | None:
        """As `command_in`, with a long sheet read too. Call it before the table is locked."""
        typed = self.command_in(text)
        if not (
            typed and USUAL_LONGEST < len(typed.text) <= LONGEST_SHEET and (found := self.sheet_in(typed))
        ):
            return typed
        reader, sheet = found
        try:
            result = reader(sheet)
        except Refusal as refusal:
            result = refusal
        return replace(typed, sheet=ReadSheet(reader, sheet, result))

    def sheet_in(self, typed: TypedCommand) -> tuple[Reader, str] | None:
        found = next((each.sheet_in(typed.text) for _, each in typed.commands if each.sheet_in), None)
        if not isinstance(found, str):
            return found
        inner = self.command_in(found)
        return self.sheet_in(inner) if inner and inner.commands and inner.commands[0][0] else None

    def command_in(self, text: str) -> TypedCommand | None:
        """None for ordinary chat, which includes other bots' commands."""
        if not (start := _START.match(text)):
            return None
        text = text[start.end() :].rstrip()
        if len(text) > _LONGEST_READ:  # only its command's name is read, and the rest is refused as too long
            text = text[:USUAL_LONGEST].ljust(_LONGEST_READ, "…")
        return self._read_again(text) if len(text) <= MAX_COMMAND_LENGTH else self._read(text)

    def _read(self, text: str) -> TypedCommand | None:
        last = _CLOSING.search(text, max(len(text) - _LONGEST_CLOSING, 1))
        closing = self._command(last[1]) if last else None
        if last and closing and closing.commands[0][1].may_follow(closing.text):
            typed = self._read_one(text[: last.start()].rstrip())
            if typed and (not typed.commands or typed.commands[0][0]):  # a roll, or a game's command
                return replace(typed, closing=replace(closing, wants_odds=typed.wants_odds))
        return self._read_one(text)

    def _read_one(self, text: str) -> TypedCommand | None:
        roll = _WORD_AFTER_A_ROLL.fullmatch(text[:_LONGEST_CLOSING].translate(ONE_FOR_ONE))
        if roll and _help_words().get(roll[1]):
            return TypedCommand(self.by_name["help"], "r")
        wants_odds, rest = _odds_words().at_start(text)
        typed = self._odds_of(_without_bots_name(text, rest)) if wants_odds else self._command(text)
        return typed or self._loosely_typed(text) or _typed_roll(text) or self._aliased_roll(text)

    def _loosely_typed(self, text: str) -> TypedCommand | None:
        """`.initclr`, and `.stat log`, which is SealDice's other spelling of `.log stat`."""
        start = text[:_LONGEST_CLOSING].translate(ONE_FOR_ONE)
        if start.startswith("stat log"):
            return self._command("log stat")
        for name, second_words in self._second_words.items():
            if start.startswith(name) and second_words.at_start(text[len(name) :])[0]:
                return self._command(f"{name} {text[len(name) :]}")
        return None

    def _command(self, text: str) -> TypedCommand | None:
        found, rest = self.spellings.at_start(text)
        if found is None:
            return None
        rest = _without_bots_name(text, rest)
        name, visibility = found
        if _help_words().get(rest):
            return TypedCommand(self.by_name["help"], name)
        takers = [(game, command) for game, command in self.by_name[name] if command.takes(rest)]
        return TypedCommand(takers, rest, visibility) if takers else None

    def _odds_of(self, text: str) -> TypedCommand | None:
        if prefix := _START.match(text):
            text = text[prefix.end() :]
        if typed := self._command(text):
            with_odds = [(game, command) for game, command in typed.commands if command.has_odds]
            if with_odds or prefix:  # with no prefix, `Guard` in `.odds Guard vs 5` is an Aspect
                return replace(typed, commands=with_odds or typed.commands, wants_odds=True)
        if not text or _fault_of(f"odds {text}") not in (
            Reason.unexpected,
            Reason.not_a_command,
            Reason.leftover,
        ):
            return None
        checks = [each for commands in self.by_name.values() for each in commands if each[1].is_check]
        takers = [(game, command) for game, command in checks if command.takes(text)]
        return TypedCommand(takers, text, wants_odds=True) if takers else None

    def _aliased_roll(self, text: str) -> TypedCommand | None:
        """`.检定 7` is `.ww 7`."""
        found, rest = self.spellings.at_start(text)
        if found is None:
            return None
        letter = next(letter for letter, visibility in _HIDING.items() if visibility == found[1])
        return _typed_roll(f"{found[0]}{letter} {rest}")


def _without_bots_name(text: str, rest: str) -> str:
    """Telegram joins a bot's name to the command. After a space, `@Talbot` is a person."""
    is_joined = not text.removesuffix(rest)[-1:].isspace()
    return rest[name.end() :] if is_joined and (name := _BOTS_NAME.match(rest)) else rest


def _typed_roll(text: str) -> TypedCommand | None:
    text = text[: MAX_COMMAND_LENGTH + 1]  # enough to be refused as too long
    visibility: RollVisibility = "public"
    if blind := _blind_verb().match(text.translate(ONE_FOR_ONE)):
        text, visibility = f"{text[: blind.end(1)]}h{text[blind.end() :]}", "blind"
    return None if _fault_of(f".{text}") is Reason.not_a_command else TypedCommand((), f".{text}", visibility)


def _fault_of(roll: str) -> object:
    try:
        read_command(roll[: MAX_COMMAND_LENGTH + 2])
    except CommandError as error:
        return error.reason
    return None
