"""What a game consists of, and looking things up across all games."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any

from rollwright.engine.event_types import EventType, event_types_in
from rollwright.engine.resources import Resource
from rollwright.engine.roll_kinds import RollKind
from rollwright.engine.routes import Route, routes_in
from rollwright.engine.table import HouseRules
from rollwright.games import GAMES
from rollwright.refusal import ErrorCode
from rollwright.shapes import Patch, Shape
from rollwright.text.labels import LabelSets

# Takes a resource's kind or an event's type, and its JSON in one format. Gives the JSON in the next.
FormatUpgrade = Callable[[str, dict[str, Any]], dict[str, Any]]


@dataclass(frozen=True, kw_only=True)
class Game:
    package: str
    """Its folder. That may also have `chat.py`, `notation/reading.py`, and translations in `locales/`."""
    title: str
    rules_version: int
    """Raise it when the same request and dice would score differently. Events record it for the verifier."""
    rules_version_aliases: Mapping[int, int] = field(default_factory=dict)
    """For another number that stored events have, the version that it stands for."""
    features: Sequence[str] = ()
    """The modules that declare its routes and events. `rollwright roll` starts quickly by loading none."""
    rolls: Sequence[RollKind] = ()
    """What a typed command can roll. The `NOTATION` in its `notation/reading.py` reads them."""
    dice_fields: Sequence[str] = ("dice",)
    """The fields of a result that lead to dice, in the order in which those are drawn."""
    errors: Sequence[ErrorCode] = ()
    violations: Sequence[str] = ()
    field_words: Mapping[str, str] = field(default_factory=dict)
    """What its resources' fields and its settings are called, in the text of an edit.

    A key such as `pace=repeated` gives the word for a value.
    """
    labels: LabelSets = field(default_factory=dict)
    """What its fields' values are called on a screen, for `GET /v1/words`."""
    settings: tuple[type[HouseRules], type[Patch]] | None = None
    upgrades: Mapping[int, FormatUpgrade] = field(default_factory=dict)
    """By the stored format that each reads."""

    @property
    def name(self) -> str:
        """Its key in a table's settings."""
        return self.package.rpartition(".")[2]

    @property
    def routes(self) -> list[Route]:
        return routes_in(*(f"{self.package}.{name}" for name in self.features))

    @property
    def events(self) -> list[EventType[Any]]:
        of_commands = [route.command.event for route in self.routes if route.command and route.command.event]
        return list(dict.fromkeys([*event_types_in(*map(self.module, self.features)), *of_commands]))

    def module(self, name: str) -> ModuleType:
        return import_module(f"{self.package}.{name}")

    def rules_version_meant_by(self, stored: int) -> int:
        return self.rules_version_aliases.get(stored, stored)


@cache
def games() -> list[Game]:
    return [import_module(f"{package}.game").GAME for package in GAMES]


@cache
def resource_kinds() -> dict[str, type[Resource]]:
    return {route.kind.kind: route.kind for game in games() for route in game.routes if route.kind}


@cache
def roll_kinds() -> dict[str, RollKind]:
    return {kind.name: kind for game in games() for kind in game.rolls}


@cache
def roll_kind_of(request: type[Shape]) -> RollKind:
    return next(kind for kind in roll_kinds().values() if kind.shape_of("request") is request)


@cache
def _games_by_type() -> dict[str, Game]:
    of_rolls = {kind.name: game for game in games() for kind in game.rolls}
    return of_rolls | {event.name: game for game in games() for event in game.events}


def game_of(event_type_or_roll_kind: str) -> Game | None:
    return _games_by_type().get(event_type_or_roll_kind)
