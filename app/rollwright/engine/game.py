"""What a game consists of, and looking things up across all games."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from rollwright.games import GAMES
from rollwright.refusal import ErrorCode, Place
from rollwright.shapes import Input, Patch

if TYPE_CHECKING:
    from rollwright.engine.chat.commands import ChatGame
    from rollwright.engine.event_types import EventType, ReverseCheck
    from rollwright.engine.resources import Resource
    from rollwright.engine.roll_kinds import RollKind
    from rollwright.engine.routes import Route
    from rollwright.notation.games import Notation

# Takes a resource's kind or an event's type, and its JSON in one format. Gives the JSON in the next.
FormatUpgrade = Callable[[str, dict[str, Any]], dict[str, Any]]


class HouseRules(Input):
    """A game's part of a table's settings."""

    def require_valid(self, place: Place) -> None:
        """Refuse what the fields' own types cannot."""


@dataclass(frozen=True, kw_only=True)
class Game:
    """What it has at a table is loaded on first use, so that `rollwright roll` starts quickly."""

    package: str
    """Its folder. That may have `routes.py`, `events.py`, `chat/`, and translations in `locales/`."""
    title: str
    rules_version: int
    """Raise it when the same request and dice would score differently. Events record it for the verifier."""
    rules_version_aliases: Mapping[int, int] = field(default_factory=dict)
    """For another number that stored events have, the version that it stands for."""
    rolls: Sequence["RollKind"] = ()
    """What a typed command can roll. The `NOTATION` in its `notation/reading.py` reads them."""
    dice_fields: Sequence[str] = ("dice",)
    """The fields of a result that lead to dice, in the order in which those are drawn."""
    errors: Sequence[ErrorCode] = ()
    violations: Sequence[str] = ()
    field_words: Mapping[str, str] = field(default_factory=dict)
    """What its resources' fields and its settings are called, in the text of an edit.

    A key such as `pace=repeated` gives the word for a value.
    """
    settings: tuple[type[HouseRules], type[Patch]] | None = None
    upgrades: Mapping[int, FormatUpgrade] = field(default_factory=dict)
    """By the stored format that each reads."""

    @property
    def name(self) -> str:
        """Its key in a table's settings."""
        return self.package.rpartition(".")[2]

    def rules_version_meant_by(self, stored: int) -> int:
        return self.rules_version_aliases.get(stored, stored)

    @property
    def routes(self) -> Sequence["Route"]:
        return self._in_module("routes", "ROUTES")

    @property
    def resources(self) -> Sequence[type["Resource"]]:
        return self._in_module("events", "RESOURCES")

    @property
    def events(self) -> Sequence["EventType[Any]"]:
        return self._in_module("events", "EVENT_TYPES")

    @property
    def players_undo(self) -> Mapping[str, "ReverseCheck"]:
        return dict(self._in_module("undo", "PLAYERS_UNDO"))

    @property
    def notation(self) -> "Notation | None":
        return import_module(f"{self.package}.notation.reading").NOTATION if self.rolls else None

    @property
    def chat(self) -> "ChatGame | None":
        return import_module(f"{self.package}.chat").CHAT if find_spec(f"{self.package}.chat") else None

    def _in_module(self, module: str, name: str) -> Sequence[Any]:
        path = f"{self.package}.{module}"
        return getattr(import_module(path), name, ()) if find_spec(path) else ()


@cache
def games() -> list[Game]:
    return [import_module(f"{package}.game").GAME for package in GAMES]


@cache
def resource_kinds() -> dict[str, type["Resource"]]:
    return {kind.kind: kind for game in games() for kind in game.resources}


@cache
def roll_kinds() -> dict[str, "RollKind"]:
    return {kind.name: kind for game in games() for kind in game.rolls}


@cache
def _games_by_type() -> dict[str, Game]:
    of_rolls = {kind.name: game for game in games() for kind in game.rolls}
    return of_rolls | {event.name: game for game in games() for event in game.events}


def game_of(event_type_or_roll_kind: str) -> Game | None:
    return _games_by_type().get(event_type_or_roll_kind)
