"""A change to a table, as a value. It checks the caller's rights and says what should happen.

Only `rollwright.tables.write_path` draws its dice and stores its outcome.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, ParamSpec, cast

from rollwright.dice.sources import Dice, ManualDice
from rollwright.engine.event_texts import D
from rollwright.engine.event_types import EventType
from rollwright.engine.events import TableDice
from rollwright.engine.resources import Resource
from rollwright.engine.table import TableView
from rollwright.engine.viewers import ANYONE, Role
from rollwright.shapes import Shape, fields_holding
from rollwright.validation import validated

P = ParamSpec("P")
# Takes the table and the id of the command's resource. Gives that resource, or something that holds it.
FirstStep = Callable[[TableView, str], Any]


@dataclass(frozen=True, slots=True)
class Outcome(Generic[D]):
    """The data of a command's event, and all that changes with it. The write path sets the versions."""

    data: D
    save: Sequence[Resource] = ()
    """New and changed resources. If one is listed twice, the later state is stored."""
    remove: Sequence[Resource] = ()
    rely_on: Sequence[Resource] = ()
    """Unchanged resources that the outcome depends on. While it stands, their changes cannot be undone."""
    visibility: str | None = None
    """By default the subject's, or else public."""
    owner: str | None = None
    """Who sees it besides the GMs, if it is private. By default the subject's owner, or else the caller."""
    revealed: bool = False
    metadata: dict[str, Any] | None = None
    """The caller's own, for the event. A roll gets that of its request."""
    answer: Shape | None = None
    """What the caller gets if the route does not answer with the event. By default, the event's subject."""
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
class Roll(Generic[D]):
    """A command that has made all its checks, and needs dice to finish.

    `run` may draw as often as it likes, under one proof. It may not refuse: that would leak the next roll.
    """

    choice: TableDice
    run: Callable[[Dice], Outcome[D]]


Prepared = Outcome[D] | Roll[D] | Unlogged


@dataclass(frozen=True, slots=True)
class PartStep:
    """The second step of a command whose path also names a part of its resource, such as a fighter."""

    id_name: str
    ids_in: Callable[[Any], Iterable[str]]
    """Takes what the first step gave, and gives the ids of all such parts."""
    find: Callable[[TableView, Any, str], Any]
    """Takes that and one id. Gives the part, after the checks of it that need no request body."""


@dataclass(frozen=True, eq=False)
class CommandType(Generic[P, D]):
    """Calling it changes nothing: it gives a `Command`."""

    function: Callable[..., Prepared[D]]
    minimum_role: Role
    event: EventType[D] | None = None
    """None for a change that is not logged."""
    first_step: FirstStep | None = None
    """Finds the resource by its id, and makes the checks of owner and state that need no request body.

    A screen's buttons come from these steps, so whether one refuses must not depend on anything private.
    """
    part_step: PartStep | None = None
    has_own_errors: bool = False
    """Whether it declares error codes beyond its steps'. If so, its function makes further checks."""

    def __call__(self, *positional: P.args, **named: P.kwargs) -> "Command[D]":
        return Command(self, positional, named)

    def with_fields(self, /, *ids: str, **fields: Any) -> "Command[D]":
        """Its body is made from these fields, and a bad one is refused as in a request."""
        return Command(self, (*ids, validated(self.function.__annotations__["body"], fields)), {})


@dataclass(frozen=True, slots=True)
class Command(Generic[D]):
    type: CommandType[..., D]
    positional: tuple[Any, ...]
    named: dict[str, Any]

    def prepare(self, table: TableView) -> Prepared[D]:
        """Makes all the checks, of the role, the state and the limits, and raises any refusal."""
        table.viewer.require_role(self.type.minimum_role)
        arguments, named = list(self.positional), dict(self.named)
        if first_step := self.type.first_step:
            arguments[0] = first_step(table, arguments[0])
        if step := self.type.part_step:
            part_id = named.pop(step.id_name) if step.id_name in named else arguments.pop(1)
            arguments.insert(1, step.find(table, arguments[0], part_id))
        return self.type.function(table, *arguments, **named)


def changed(data: type[D], resource: Resource, rely_on: Sequence[Resource] = (), **fields: Any) -> Outcome[D]:
    """The outcome of a change to one resource. The event's `data` holds it as a spectator would see it."""
    [field] = fields_holding(cast(Any, data), Resource)
    shown = data(**{field: resource.shown_to(ANYONE)}, **fields)
    return Outcome(shown, [resource], rely_on=rely_on, answer=resource)


def removed(data: type[D], resource: Resource) -> Outcome[D]:
    return Outcome(changed(data, resource).data, remove=[resource])


def roll_if(has_dice: bool, choice: TableDice, run: Callable[[Dice], Outcome[D]]) -> Prepared[D]:
    """With no dice to roll there is no proof, and any `faces` are too many."""
    if has_dice or choice.faces:
        return Roll(choice, run)
    return replace(run(ManualDice([])), metadata=choice.metadata)
