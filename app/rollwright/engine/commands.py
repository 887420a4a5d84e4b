"""A change to a table, as a value. It checks its own rights and says what should happen.

Only `rollwright.tables.writing` draws its dice and stores its outcome.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Concatenate, Generic, ParamSpec

from rollwright.dice.sources import Dice
from rollwright.engine.event_types import D, EventType
from rollwright.engine.events import TableDice
from rollwright.engine.members import Role
from rollwright.engine.resources import Resource
from rollwright.engine.table import TableView
from rollwright.shapes import Shape

P = ParamSpec("P")


@dataclass(frozen=True, slots=True)
class Outcome(Generic[D]):
    """One event, and all that changes with it. The write path gives each changed resource its version."""

    event: EventType[D]
    data: D
    save: Sequence[Resource] = ()
    """New and changed resources. Of two states of one, the later is stored."""
    remove: Sequence[Resource] = ()
    rely_on: Sequence[Resource] = ()
    """Unchanged resources that the outcome depends on. What led to their state can no longer be undone."""
    visibility: str | None = None
    """By default the subject's, or else public."""
    owner: str | None = None
    """Who sees it besides the GMs, if it is private. By default the subject's owner, or else the caller."""
    revealed: bool = False
    metadata: dict[str, Any] | None = None
    """The caller's own, for the event. A roll gets that of its request."""
    answer: Shape | None = None
    """What the caller gets, if it is neither the event nor its subject."""
    roll_kind: str | None = None
    """For a typed roll: its kind, whose game's rules scored it."""
    statements: Sequence[Any] = ()
    """SQL for rows that are no resource, such as credentials. Games have none."""


@dataclass(frozen=True, slots=True)
class Unlogged:
    """An outcome with no event."""

    statements: Sequence[Any] = ()
    answer: Shape | None = None


@dataclass(frozen=True, slots=True)
class Roll:
    """A command that has made all its checks, and needs dice to finish.

    `run` may draw as often as it likes, under one proof. It may not refuse: that would leak the next roll.
    """

    choice: TableDice
    run: Callable[[Dice], Outcome[Any]]


Prepared = Outcome[Any] | Roll | Unlogged


@dataclass(frozen=True)
class CommandType(Generic[P]):
    """Calling it changes nothing: it gives a `Command`."""

    function: Callable[..., Prepared]
    minimum_role: Role

    def __call__(self, *positional: P.args, **named: P.kwargs) -> "Command":
        return Command(self, positional, named)


@dataclass(frozen=True, slots=True)
class Command:
    type: CommandType[...]
    positional: tuple[Any, ...]
    named: dict[str, Any]

    def prepare(self, table: TableView) -> Prepared:
        """Makes every refusal, whoever the caller is: of the role, the state and the limits."""
        table.viewer.require_role(self.type.minimum_role)
        return self.type.function(table, *self.positional, **self.named)


def command(
    *, minimum_role: Role = "player"
) -> Callable[[Callable[Concatenate[Any, P], Prepared]], CommandType[P]]:
    """Make a command of a function that takes a `TableView` first."""
    return lambda function: CommandType(function, minimum_role)
