"""The API's operations: for each declared `Route`, the FastAPI route that serves and describes it."""

import hashlib
import inspect
import json
import re
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from types import CoroutineType
from typing import Annotated, Any, TypeVar, get_args

import fastapi
from pydantic import BaseModel
from starlette.responses import Response

from rollwright.dice.choice import Echoed
from rollwright.dice.sources import repeatable_dice
from rollwright.engine.commands import Command
from rollwright.engine.events import Seq
from rollwright.engine.jobs import Job
from rollwright.engine.resources import Resource
from rollwright.engine.routes import TABLE, Function, Route, Routes
from rollwright.http.access import KEY_OR_TOKEN_IF_KEYED, Access, member
from rollwright.http.bodies import read_json
from rollwright.http.calls import Call, bad_parameter
from rollwright.http.headers import (
    DRY_RUN,
    IDEMPOTENCY_KEY,
    IF_MATCH,
    IF_NONE_MATCH,
    REPEATABLE_DICE,
    is_unchanged,
)
from rollwright.http.routing import DirectRoute
from rollwright.http.texts import LOCALE, with_text
from rollwright.messages import msg
from rollwright.refusal import Error, ErrorCode, Refusal
from rollwright.shapes import Shape, is_storable
from rollwright.tables import write_path
from rollwright.tables.etags import etag_of
from rollwright.tables.models.tables import WithSecret
from rollwright.tables.stored_table import StoredTable
from rollwright.validation import validated

F = TypeVar("F", bound=Function)

_BODY_ERRORS = (Error.malformed_json, Error.body_too_large, Error.unsupported_media_type)
_ANY_DICE: AbstractContextManager[None] = nullcontext()


class _EventPath(Shape):
    seq: Seq


class _DryRunQuery(Shape):
    dry_run: bool = False


class DryRunPassed(Exception):
    """Ends an operation whose change would be accepted, before it goes on to build its answer."""


class Operation(DirectRoute):
    """Checks the caller, validates the inputs, and awaits the function with the `call` and those inputs.

    `errors` and `headers` are added to the schema, as is anything `described`.
    """

    def __init__(
        self,
        route: Route,
        access: Access,
        errors: Sequence[ErrorCode] = (),
        headers: Sequence[dict[str, Any]] = (),
        status: int = 200,
        **described: Any,
    ) -> None:
        self.route, self.access, self.status = route, access, status
        self.body_type = route.parameters.get("body")
        self.query_type = route.parameters.get("query")
        self.errors = {*route.errors, *access.errors, *errors}
        self._require_bindable_parameters()
        if route.method in ("POST", "PATCH"):
            self.errors.update(_BODY_ERRORS)
        if "faces" in getattr(self.body_type, "model_fields", ()):
            self.errors.add(Error.faces_mismatch)
        if route.path.startswith("/v1/"):
            self.errors.add(Error.invalid_request)
            described["parameters"] = [*access.headers, *headers, LOCALE]
        self._takes_dry_run = DRY_RUN in (*access.headers, *headers)
        if self._takes_dry_run and status != 204:
            passed = {"204": {"description": "With `dry_run`: it would be accepted."}}
            described["responses"] = described.get("responses", {}) | passed
        summary, _, description = inspect.cleandoc(route.function.__doc__ or "").partition("\n\n")
        super().__init__(
            route.path,
            self._signature_for_fastapi(),
            route.name,
            [route.method],
            summary=summary.removesuffix("."),
            description=description,
            tags=[route.tag],
            response_model=None if route.answer is Response else route.answer,
            status_code=status,
            openapi_extra=access.described | described,
        )

    async def respond(self, call: Call) -> Response:
        if self.access.guard:
            await self.access.guard(call)
        try:
            arguments = await self._arguments(call)
        except Refusal:
            if self.access.role:  # a caller who may not be here is told that, and not what is wrong
                await call.require_role(self.access.role)
            raise
        try:
            answer = await self.answer(call, arguments)
        except DryRunPassed:
            return Response(None, 204)
        return answer if isinstance(answer, Response) else json_response(call, answer, self.status)

    async def answer(self, call: Call, arguments: dict[str, Any]) -> Any:
        """A shape, None for an empty answer, or a whole response."""
        return await self.route.function(call, **arguments)

    async def _arguments(self, call: Call) -> dict[str, Any]:
        arguments = {name: call.path_params[name] for name in self.route.id_names}
        if "seq" in arguments:
            arguments["seq"] = validated(_EventPath, arguments).seq
        elif not all(map(is_storable, arguments.values())):
            raise Refusal(Error.not_found, msg("No id has such characters: check the path."))
        if call.scope["query_string"] and self.path.startswith("/v1/"):
            self._require_known_query(call)
            call.is_dry_run = self._takes_dry_run and validated(_DryRunQuery, dict(call.query_params)).dry_run
        if self.query_type:
            arguments["query"] = validated(self.query_type, dict(call.query_params))
        if self.body_type:
            arguments["body"] = validated(self.body_type, await read_json(call))
        elif self.route.method == "POST" and not self.route.reads_body and await read_json(call) != {}:
            raise Refusal(Error.invalid_request, msg("This route takes no fields: send no body."), ())
        return arguments

    def _require_known_query(self, call: Call) -> None:
        """Or `?visibility=private` would roll in public, and a misspelt filter would match everything."""
        known = [*(self.query_type.model_fields if self.query_type else ()), "locale"]
        known += ["dry_run"] * self._takes_dry_run
        for name in call.query_params:
            if name.startswith("_"):  # cache busters
                continue
            if name not in known:
                raise bad_parameter(
                    name, msg("This route's query takes only {known}: remove it.", known=", ".join(known))
                )
            if len(call.query_params.getlist(name)) > 1:
                raise bad_parameter(name, msg("Send it once."))

    def _require_bindable_parameters(self) -> None:
        route = self.route
        bindable = {*route.id_names, "query", *(["body"] if route.method in ("POST", "PATCH") else [])}
        bindable |= {"table"} if route.path.startswith(TABLE) else set()
        bindable |= set() if route.command else {"call"}
        if unbound := (route.parameters.keys() - bindable) or (set(route.id_names) - route.parameters.keys()):
            raise TypeError(f"{route.name} and {route.method} {route.path} differ in `{min(unbound)}`")
        for shape in filter(None, (self.body_type, self.query_type)):
            if not (isinstance(shape, type) and issubclass(shape, BaseModel)):
                raise TypeError(f"{route.name} must annotate its `body` and `query` with their shapes")

    def _signature_for_fastapi(self) -> Function:
        """FastAPI reads a route's inputs from its endpoint's signature. It never calls this endpoint."""
        inputs: dict[str, Any] = {
            name: Annotated[str, fastapi.Path(description=f"The {name.removesuffix('_id')}'s id.")]
            for name in re.findall(r"{(\w+)}", self.route.path)
        }
        if "seq" in inputs:
            inputs["seq"] = Annotated[int, fastapi.Path(description="The event's `seq`.", ge=0, le=2**53)]
        if self.query_type:
            inputs["query"] = Annotated[self.query_type, fastapi.Query()]
        if self.body_type:
            inputs["body"] = self.body_type

        def endpoint() -> None: ...

        endpoint.__name__ = self.route.name
        parameter = partial(inspect.Parameter, kind=inspect.Parameter.KEYWORD_ONLY)
        signature = inspect.Signature([parameter(name, annotation=each) for name, each in inputs.items()])
        endpoint.__signature__ = signature  # type: ignore[attr-defined]
        return endpoint


class StatelessOperation(Operation):
    def __init__(self, route: Route) -> None:
        self._rolls = issubclass(route.parameters.get("body", Shape), Echoed)
        super().__init__(route, KEY_OR_TOKEN_IF_KEYED, headers=[REPEATABLE_DICE] * self._rolls)

    async def answer(self, call: Call, arguments: dict[str, Any]) -> Any:
        await call.scheduler.end_stage()
        function, dice = self.route.function, _ANY_DICE
        if self._rolls and (key := call.idempotency_key()):
            request = json.dumps([call.token, key, fingerprint_of(call, arguments).hex()])
            dice = repeatable_dice(await call.services.tables.database.server_secret(), request)
        with dice:
            answer = function(call, **arguments) if "call" in self.route.parameters else function(**arguments)
            if isinstance(answer, CoroutineType):
                answer = await answer
        if isinstance(answer, Job):
            answer = await call.services.workers.run(answer)
        if self._rolls:
            answer = arguments["body"].echoed_on(answer)
        return with_text(self.route, call, answer, arguments.get("body"))


class TableQueryOperation(Operation):
    def __init__(self, route: Route) -> None:
        self._has_etag = route.method == "GET" and answer_extends(route, Resource)
        unchanged = {"304": {"description": "It is as `If-None-Match` has it."}}
        extra: dict[str, Any] = {"headers": [IF_NONE_MATCH], "responses": unchanged} if self._has_etag else {}
        super().__init__(route, member(route.minimum_role), **extra)

    async def answer(self, call: Call, arguments: dict[str, Any]) -> Any:
        def query(table: StoredTable) -> Any:
            table.viewer.require_role(self.route.minimum_role)
            found = self.route.function(table, **arguments)
            call.etag = etag_of(table.connection, table.id, found)
            return found

        if isinstance(answer := await call.read(query), Job):
            answer = await call.services.workers.run(answer)
        elif self._has_etag and is_unchanged(call.header(b"if-none-match"), str(call.etag)):
            return Response(None, 304, {"ETag": f'"{call.etag}"'})
        return with_text(self.route, call, answer, arguments.get("body"))


class CommandOperation(Operation):
    def __init__(self, route: Route, **described: Any) -> None:
        assert route.command
        self._command_type = route.command
        self._answer_type = "event" if route.answering_event else route.answer
        self._collection = TABLE + route.path.removeprefix(TABLE).partition("/{")[0]
        errors, headers = [Error.idempotency_mismatch], [IDEMPOTENCY_KEY, DRY_RUN]
        if route.path != TABLE or route.method != "DELETE":
            errors += (Error.quota_exceeded, Error.no_gm)
        if route.creates:
            errors.append(Error.limit_reached)
        if route.creates or "external_id" in route.parameters.get("body", Shape).model_fields:
            errors.append(Error.external_id_taken)
        if route.method != "POST" or set(route.id_names) - {"seq"}:
            errors.append(Error.stale_version)
            headers.append(IF_MATCH)
        status = {"POST": 201, "PATCH": 200, "DELETE": 204}[route.method]
        super().__init__(route, member(route.minimum_role), errors, headers, status, **described)

    async def answer(self, call: Call, arguments: dict[str, Any]) -> Any:
        named = dict(arguments)
        if self.route.reads_first:
            await call.require_role(self.route.minimum_role)
            named["body"] = await call.services.workers.run(self.route.reads_first(named["body"]))
        first_id = [named.pop(name) for name in self.route.id_names[:1]]
        command = self._command_type(*first_id, **named)
        answer = await execute(call, command, arguments, self._answer_type, call.if_match())
        created = getattr(answer, answer.resource_field) if isinstance(answer, WithSecret) else answer
        if self.route.creates and isinstance(created, Resource):
            call.set_location(f"{self._collection.format(table_id=call.table_id)}/{created.id}")
        return with_text(self.route, call, answer, arguments.get("body"))


def operation_of(route: Route) -> Operation:
    """Each kind of route brings its own check of the caller, so that no declaration can forget one."""
    if route.command:
        return CommandOperation(route)
    return TableQueryOperation(route) if route.path.startswith(TABLE) else StatelessOperation(route)


class Endpoints(list[Operation]):
    """Operations under one prefix whose functions need the `call`, and so are written in this package."""

    def __init__(self, prefix: str, tag: str) -> None:
        self._routes = Routes(prefix, tag)

    def add(self, route: str, access: Access, **options: Any) -> Callable[[F], F]:
        """Takes the options of `Operation`. It also takes some fields of `Route`."""

        def decorate(function: F) -> F:
            of_the_route = options.keys() & {"answers_with", "creates", "reads_body", "tag"}
            fields = {name: options.pop(name) for name in of_the_route}
            self.append(Operation(self._routes.route(route, function, **fields), access, **options))
            return function

        return decorate


async def execute(
    call: Call,
    command: Command[Any],
    sent: dict[str, Any],
    answer: Any,
    if_match: frozenset[str] | None = None,
) -> Any:
    """Hand a command to the write path, under the request's idempotency key if it has one."""
    key = call.idempotency_key()
    if call.is_dry_run:

        def check(table: StoredTable) -> None:
            table.if_match = if_match
            write_path.execute(table, command, call.services.tables.quota, dry_run=True)

        await call.read(check)
        raise DryRunPassed
    fingerprint = fingerprint_of(call, sent) if key else b""
    change = write_path.Change(call.table_id, call.bearer(), command, answer, if_match, key, fingerprint)
    result, call.is_replay, call.etag = await call.services.tables.change(change)
    return result


def fingerprint_of(call: Call, arguments: dict[str, Any]) -> bytes:
    """The same for the same request, however its JSON is spaced or ordered."""
    sent = {
        name: value.model_dump(mode="json", exclude_unset=True) if isinstance(value, Shape) else value
        for name, value in arguments.items()
        if name != "query"
    }
    return hashlib.sha256(json.dumps([call.operation, sent], sort_keys=True).encode()).digest()


def answer_extends(route: Route, base: type) -> bool:
    """Whether the answer's shape, or the first one of a union, extends `base`."""
    return issubclass((get_args(route.answer) or [route.answer or object])[0], base)


def json_response(call: Call, answer: Shape | None, status: int) -> Response:
    headers = {"Location": call.location} if call.location else {}
    if call.is_replay:
        headers["Idempotent-Replayed"] = "true"
    if answer is None:
        return Response(None, status, headers)
    if isinstance(answer, Resource):
        headers["ETag"] = f'"{call.etag or answer.version}"'
    return Response(
        answer.__pydantic_serializer__.to_json(answer), status, headers or None, "application/json"
    )
