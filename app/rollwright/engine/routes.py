"""Declaring a command or a query. The server, the schema and the clients are made from the declarations."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from importlib import import_module
from inspect import signature
from typing import Any, Concatenate, Self, TypeVar, cast, get_args, get_origin

from rollwright.engine.commands import CommandType, FirstStep, P, PartStep, Prepared
from rollwright.engine.event_texts import D
from rollwright.engine.event_types import EventType
from rollwright.engine.events import EventOf, HiddenEvent
from rollwright.engine.jobs import Job
from rollwright.engine.resources import Resource, RollVisibility
from rollwright.engine.seen_shapes import new_shape
from rollwright.engine.table import TableView
from rollwright.engine.viewers import Role
from rollwright.refusal import ErrorCode
from rollwright.shapes import Shape
from rollwright.text.words import Words

TABLE = "/v1/tables/{table_id}"

Function = Callable[..., Any]
F = TypeVar("F", bound=Function)
Errors = Sequence[ErrorCode]
Dependents = Callable[[Any, Any], Iterable[Resource | None]]

_ROUTES_BY_MODULE: defaultdict[str, list["Route"]] = defaultdict(list)
_EVENT_CLASS_NAMES: dict[type[Shape], str] = {}
_DEPENDENTS_BY_KIND: defaultdict[type[Resource], list[Dependents]] = defaultdict(list)


@dataclass(frozen=True, kw_only=True)
class Route:
    """The function's name is the operation's id, and its docstring is the summary and description.

    The function asks for what it needs by name: the path's ids, and `body` or `query` with their shapes.
    """

    method: str
    path: str
    tag: str
    function: Function
    kind: type[Resource] | None = None
    """The kind that the path's first id names or, if it has no id, that the route lists or makes."""
    errors: Errors = ()
    """The codes that are particular to it. The server adds those that all such routes share."""
    command: CommandType[..., Any] | None = None
    minimum_role: Role = "spectator"
    creates: bool = False
    """Whether it makes a resource, and so answers with that and a `Location`."""
    answers_with: Any = None
    """The shape of the answer, where `answer` cannot work it out."""
    may_be_blind: bool = False
    """Whether its roll may be blind, though its body has no `visibility` to ask for that."""
    reads_body: bool = False
    """Whether the function reads the body itself, as a stream."""
    reads_first: Callable[[Any], Job[Any]] | None = None
    """For slow work that needs no lock: it takes a command's body, and gives the one for its function."""
    with_text: Callable[[Words, Any, Any], Shape] | None = None
    """Takes the answer and the body, and gives the answer its `text`. Events get theirs anyway."""

    @property
    def name(self) -> str:
        return self.function.__name__

    @cached_property
    def id_names(self) -> list[str]:
        return [name for name in re.findall(r"{(\w+)}", self.path) if name != "table_id"]

    @cached_property
    def parameters(self) -> dict[str, Any]:
        """The function's, with their annotations. What a step gives is listed as the id it takes."""
        found = [(name, each.annotation) for name, each in signature(self.function).parameters.items()]
        if self.command and self.command.first_step:
            found[1] = self.id_names[0], str
        if self.command and self.command.part_step:
            found[2] = self.id_names[1], str
        return dict(found)

    @property
    def answering_event(self) -> EventType[Any] | None:
        """A command answers with its event, unless it makes, edits or deletes its resource."""
        is_plain = self.method == "POST" and not (self.creates or self.answers_with)
        return self.command.event if self.command and is_plain else None

    @cached_property
    def answer(self) -> Any:
        """The shape of the answer; None for an empty one."""
        if self.answers_with or self.method == "DELETE":
            return self.answers_with
        if event := self.answering_event:
            visibility = self.parameters.get("body", Shape).model_fields.get("visibility")
            may_be_blind = visibility and visibility.annotation in (RollVisibility, RollVisibility | None)
            event_class = _event_class(cast(Any, event.data))
            return event_class | HiddenEvent if may_be_blind or self.may_be_blind else event_class
        if self.command and self.kind:
            return self.kind.shown_as()
        returned = signature(self.function).return_annotation
        return get_args(returned)[0] if get_origin(returned) is Job else returned


@dataclass(frozen=True)
class _RouteGroup:
    """Routes under one prefix. One is written as `"POST /checks"`, or as `"GET"` for the prefix itself."""

    prefix: str
    tag: str
    kind: type[Resource] | None = None
    first_step: FirstStep | None = None
    errors: Errors = ()
    part_step: PartStep | None = None

    def route(self, method_and_path: str, function: Function, **fields: Any) -> Route:
        method, _, path = method_and_path.partition(" ")
        fields.setdefault("tag", "Odds" if path.endswith("/odds") else self.tag)
        return Route(method=method, path=self.prefix + path, function=function, kind=self.kind, **fields)

    def query(self, route: str, errors: Errors = (), **fields: Any) -> Callable[[F], F]:
        """Declare a route that stores nothing. `fields` are those of `Route`.

        At a table, the function takes a `TableView` first. It may give a `Job` in place of its answer.
        """

        def declare(function: F) -> F:
            declared = self.route(route, function, errors=[*self.errors, *errors], **fields)
            _ROUTES_BY_MODULE[function.__module__].append(declared)
            return function

        return declare

    def _command(self, route: str, event: Any, errors: Errors, fields: dict[str, Any]) -> Function:
        def declare(function: Function) -> CommandType[..., Any]:
            role = fields.setdefault("minimum_role", "player")
            command: CommandType[..., Any] = CommandType(
                function, role, event, self.first_step, self.part_step, has_own_errors=bool(errors)
            )
            self.query(route, errors, command=command, **fields)(function)
            return command

        return declare


class Routes(_RouteGroup):
    def command(
        self, route: str, event: EventType[D] | None, errors: Errors = (), **fields: Any
    ) -> Callable[[Callable[Concatenate[Any, P], Prepared[D]]], CommandType[P, D]]:
        """Declare a change at a table, by default for players. The function takes a `TableView` first."""
        return self._command(route, event, errors, {"creates": route == "POST"} | fields)

    def by_id(self, id_name: str) -> "ResourceRoutes":
        """The routes of one resource. Their first step gives it, if the caller may change it."""
        kind, prefix = cast(type[Resource], self.kind), f"{self.prefix}/{{{id_name}}}"
        return ResourceRoutes(prefix, self.tag, kind, lambda table, each: table.get_for_update(kind, each))


class ResourceRoutes(_RouteGroup):
    def command(
        self, route: str, event: EventType[D], errors: Errors = (), **fields: Any
    ) -> Callable[[Callable[Concatenate[Any, Any, P], Prepared[D]]], CommandType[Concatenate[str, P], D]]:
        """As `Routes.command`. Callers give the id, and the function gets what the first step makes of it."""
        return self._command(route, event, errors, fields)

    def after(self, first_step: FirstStep, *errors: ErrorCode) -> Self:
        """The same routes with another first step, which may also refuse with these codes."""
        return replace(self, first_step=first_step, errors=[*self.errors, *errors])

    def by_part(
        self,
        path: str,
        ids_in: Callable[[Any], Iterable[str]],
        find: Callable[[TableView, Any, str], Any],
    ) -> "PartRoutes":
        """The routes of one part of the resource, under a path such as `/fighters/{fighter_id}`."""
        step = PartStep(path.partition("{")[2].removesuffix("}"), ids_in, find)
        return PartRoutes(self.prefix + path, self.tag, self.kind, self.first_step, self.errors, step)


class PartRoutes(_RouteGroup):
    def command(
        self, route: str, event: EventType[D], errors: Errors = (), **fields: Any
    ) -> Callable[
        [Callable[Concatenate[Any, Any, Any, P], Prepared[D]]], CommandType[Concatenate[str, str, P], D]
    ]:
        """As `ResourceRoutes.command`. Callers give both ids, and the function also gets the part."""
        return self._command(route, event, errors, fields)


def dependents_of(kind: type[Resource]) -> Callable[[Dependents], Dependents]:
    """Declare a function that gives, for a resource of this kind, the others whose commands' steps read it.

    When the resource changes, `sync` sends their lists of allowed operations again.
    """

    def declare(function: Dependents) -> Dependents:
        _DEPENDENTS_BY_KIND[kind].append(function)
        return function

    return declare


def declared_dependents(table: TableView, resource: Resource) -> Iterator[Resource]:
    for function in _DEPENDENTS_BY_KIND[type(resource)]:
        yield from filter(None, function(table, resource))


def declared_routes() -> list[Route]:
    """Those of every module that has been imported. A server has imported them all."""
    return [route for routes in _ROUTES_BY_MODULE.values() for route in routes]


def routes_in(*modules: str) -> list[Route]:
    """Imports each module, so that its declarations are made."""
    return [route for module in map(import_module, modules) for route in _ROUTES_BY_MODULE[module.__name__]]


def answered_as(name: str) -> Callable[[type[D]], type[D]]:
    """Name the schema's class for events with this `data`. By default it is the data's name and `Event`."""

    def decorate(data: type[D]) -> type[D]:
        _EVENT_CLASS_NAMES[data] = name
        return data

    return decorate


@cache
def _event_class(data: Any) -> Any:
    """Its description lists the types that routes answer with: "`d10.character.damaged` or `.healed`."."""
    events = (route.answering_event for route in declared_routes())
    first, *others = dict.fromkeys(event.name for event in events if event and event.data is data)
    *listed, last = [f"`{first}`", *(f"`.{name.rpartition('.')[2]}`" for name in others)]
    description = f"{', '.join(listed)} or {last}." if listed else f"{last}."
    return new_shape(_EVENT_CLASS_NAMES.get(data, f"{data.__name__}Event"), description, EventOf[data], {})
