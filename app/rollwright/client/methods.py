"""A route as a method, which blocks on one client and is awaited on the other.

A method takes the path's ids, then the fields of the service's own request model as keywords.
Type checkers get those from the model's constructor.
"""

import inspect
from collections.abc import AsyncGenerator, Callable, Coroutine, Generator, Sequence
from functools import cache
from types import NoneType
from typing import Any, ClassVar, Concatenate, Generic, ParamSpec, Protocol, TypeVar, cast, overload

from rollwright.client.exchanges import EXCHANGES, STREAM_EXCHANGES, Fields, Route, ask, each_item
from rollwright.client.session import Session, Transport
from rollwright.client.transports import AsyncTransport, BlockingTransport, finish, finish_each
from rollwright.engine.game import games
from rollwright.engine.routes import TABLE
from rollwright.shapes import Shape

P = ParamSpec("P")
R = TypeVar("R")
Answer = TypeVar("Answer", covariant=True)
Other = TypeVar("Other")

_METHODS: dict[str, "Method[..., Any]"] = {}  # by the operation's id


class Caller(Generic[Transport]):
    _blocks: ClassVar[bool] = False

    def __init__(self, session: Session[Transport]) -> None:
        self._session = session

    def call(self, operation_id: str, /, *ids: object, **fields: Any) -> Any:
        """Call any route of a game by its id in the schema, even one that has no typed method here."""
        method = _method_of_a_game(operation_id, self._session.table_id is not None)
        return method.bound_to(self)(*ids, **fields)


class Nothing(Shape):
    """No fields."""


def by_id(takes: Callable[P, object]) -> Callable[Concatenate[str, P], object]:
    """Tell type checkers that an id comes first."""
    return takes  # type: ignore[return-value]


def by_seq(takes: Callable[P, object]) -> Callable[Concatenate[int, P], object]:
    return takes  # type: ignore[return-value]


def either(first: type[R], second: type[Other]) -> type[R | Other]:
    return first | second  # type: ignore[return-value]


class _Declared:
    def __init__(self, operation_id: str, route: str, takes: Any, answer: Any) -> None:
        method, _, path = route.partition(" ")
        self.name = self.operation_id = operation_id
        self.route = Route(method, path, answer, takes)
        self._function = cast(Any, cache(self._described_function))

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def bound_to(self, caller: Caller[Any]) -> Any:
        return self._function(type(caller)).__get__(caller)

    def _plain_function(self, blocks: bool) -> Any:
        raise NotImplementedError

    def _described_function(self, owner: type[Caller[Any]]) -> Any:
        """A real function, so that `help`, `inspect` and mocks see an ordinary method."""
        function = self._plain_function(owner._blocks)
        self.route.takes.model_rebuild()  # gives it its signature
        names = ("self", *self.route.id_names)
        ids = [inspect.Parameter(name, inspect.Parameter.POSITIONAL_ONLY) for name in names]
        fields = inspect.signature(self.route.takes).parameters.values()
        function.__signature__ = inspect.Signature([*ids, *fields])
        function.__name__, function.__qualname__ = self.name, f"{owner.__name__}.{self.name}"
        described = (f"{name}: {field.description}" for name, field in self.route.takes.model_fields.items())
        function.__doc__ = "\n".join([f"{self.route.method} {self.route.path}", "", *described]).strip()
        return function

    def _check(self, ids: Sequence[object], fields: Fields) -> None:
        """A body is left for the server to judge. It ignores what a query should not have."""
        if len(ids) != len(self.route.id_names):
            wanted = ", ".join(self.route.id_names) or "nothing"
            raise TypeError(f"{self.name}() takes {wanted} by position, and its fields by keyword.")
        unknown = fields.keys() - self.route.takes.model_fields.keys()
        if unknown and self.route.method in ("GET", "DELETE"):
            raise TypeError(f"{self.name}() has no keyword {min(unknown)!r}.")


class Method(_Declared, Generic[P, Answer]):
    """A route with one answer."""

    def __init__(
        self, operation_id: str, route: str, takes: Callable[P, object], answer: type[Answer]
    ) -> None:
        super().__init__(operation_id, route, takes, answer)
        self._exchange = EXCHANGES.get(operation_id, ask)
        _METHODS[operation_id] = self

    @overload
    def __get__(self, caller: Caller[BlockingTransport], owner: Any) -> Callable[P, Answer]: ...
    @overload
    def __get__(
        self, caller: Caller[AsyncTransport], owner: Any
    ) -> Callable[P, Coroutine[Any, Any, Answer]]: ...
    @overload
    def __get__(self, caller: None, owner: Any) -> Callable[..., Any]: ...
    def __get__(self, caller: Any, owner: Any) -> Any:
        return self._function(owner).__get__(caller, owner)

    def _plain_function(self, blocks: bool) -> Any:
        async def awaited(caller: Caller[Any], /, *ids: object, **fields: Any) -> Any:
            self._check(ids, fields)
            session = caller._session
            if session.dry_run and session.is_change(self.route.method, self.route.path):
                await session.send(self.route.request(session, ids, fields))
                return None
            return await self._exchange(session, self.route, ids, fields)

        def blocking(caller: Caller[Any], /, *ids: object, **fields: Any) -> Any:
            return finish(awaited(caller, *ids, **fields))

        return blocking if blocks else awaited


class Stream(_Declared, Generic[P, R]):
    """A route whose answer is read an item at a time."""

    def __init__(self, operation_id: str, route: str, takes: Callable[P, object], item: type[R]) -> None:
        super().__init__(operation_id, route, takes, item)
        self._exchange = STREAM_EXCHANGES.get(operation_id, each_item)

    @overload
    def __get__(self, caller: Caller[BlockingTransport], owner: Any) -> Callable[P, Generator[R]]: ...
    @overload
    def __get__(self, caller: Caller[AsyncTransport], owner: Any) -> Callable[P, AsyncGenerator[R]]: ...
    @overload
    def __get__(self, caller: None, owner: Any) -> Callable[..., Any]: ...
    def __get__(self, caller: Any, owner: Any) -> Any:
        return self._function(owner).__get__(caller, owner)

    def _plain_function(self, blocks: bool) -> Any:
        def stream(caller: Caller[Any], /, *ids: object, **fields: Any) -> Any:
            self._check(ids, fields)
            items = self._exchange(caller._session, self.route, fields)
            return finish_each(items) if blocks else items

        return stream


class _Page(Protocol[Answer]):
    @property
    def items(self) -> Sequence[Answer]: ...


def all_pages(method: Method[P, _Page[R]]) -> Stream[P, R]:
    """The items of a list, from page to page."""
    route = method.route
    return Stream(method.operation_id, f"{route.method} {route.path}", route.takes, route.answer)


@cache
def _method_of_a_game(operation_id: str, at_table: bool) -> Method[..., Any]:
    for route in (route for game in games() for route in game.routes):
        if route.name == operation_id and route.path.startswith(TABLE) == at_table:
            path = f"{route.method} {route.path.removeprefix(TABLE)}"
            takes = route.parameters.get("body") or route.parameters.get("query", Nothing)
            return _METHODS.get(operation_id) or Method(operation_id, path, takes, route.answer or NoneType)
    where = "at a table" if at_table else "without a table"
    raise ValueError(f"No game has the operation {operation_id!r:.60} {where}: see the schema for their ids.")
