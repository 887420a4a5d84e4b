"""Serving each kind of route. Each kind brings its own guard, so that no route can forget one."""

import hashlib
import json
from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from starlette.responses import Response

from rollwright.engine.events import EventOf
from rollwright.engine.jobs import Job
from rollwright.engine.members import Role
from rollwright.engine.resources import Resource
from rollwright.engine.routes import TABLE, Function, Route
from rollwright.engine.table import TableView
from rollwright.http.calls import MAX_KEY_LENGTH, Call
from rollwright.http.headers import is_unchanged
from rollwright.http.operations import Operation
from rollwright.http.texts import with_text
from rollwright.refusal import Error, Refusal
from rollwright.shapes import Shape
from rollwright.tables.access import unauthorized
from rollwright.tables.models.tables import Table, WithSecret
from rollwright.tables.writing import Change

TABLE_ERRORS = (Error.unauthorized, Error.forbidden, Error.not_found, Error.rate_limited, Error.unavailable)
KEY_OR_TOKEN: list[dict[str, list[str]]] = [{"token": []}, {"api_key": []}]


def header(name: str, description: str, **schema: Any) -> dict[str, Any]:
    return {"name": name, "in": "header", "description": description, "schema": {"type": "string", **schema}}


ACTING_AS = header("Rollwright-Member", "For a GM: the id of the member to act as, with its rights and view.")
_IF_MATCH = header("If-Match", "Refuse the change unless the resource still has this ETag.")
_IF_NONE_MATCH = header("If-None-Match", "Answer 304, with no body, if the resource still has this ETag.")
IDEMPOTENCY_KEY = header(
    "Idempotency-Key",
    "Any unique text. The same request with the same key gets the first answer again, for 48 hours.",
    minLength=1,
    maxLength=MAX_KEY_LENGTH,
)
ANY_MEMBER: dict[str, Any] = {
    "security": KEY_OR_TOKEN,
    "parameters": [ACTING_AS],
    "x-least-role": "spectator",
}


def operation_of(route: Route) -> Operation:
    if route.command:
        return command_operation(route)
    return _query_at_a_table(route) if route.path.startswith(TABLE) else _query_without_state(route)


def _query_without_state(route: Route) -> Operation:
    async def respond(operation: Operation, call: Call) -> Response:
        await call.require_key_or_token()
        arguments = await operation.arguments(call)
        answer = (
            route.function(call, **arguments) if "call" in route.parameters else route.function(**arguments)
        )
        return await _query_response(route, call, answer, arguments)

    errors = (Error.unauthorized, Error.rate_limited, Error.unavailable)
    return Operation(route, respond, 200, errors, {"security": [{}, *KEY_OR_TOKEN]})


def _query_at_a_table(route: Route) -> Operation:
    """A function that needs several transactions is async, takes the `call`, and uses `call.read`."""

    def answer_at(arguments: dict[str, Any], table: TableView) -> Any:
        table.viewer.require_role(route.minimum_role)
        return route.function(table, **arguments)

    async def respond(operation: Operation, call: Call) -> Response:
        arguments = await _arguments_at_a_table(operation, call, route.minimum_role)
        if "call" in route.parameters:
            await call.require_role(route.minimum_role)
            answer = await route.function(call, **arguments)
        else:
            answer = await call.read(partial(answer_at, arguments))
        return await _query_response(route, call, answer, arguments)

    described = ANY_MEMBER | {"x-least-role": route.minimum_role}
    if route.method == "GET" and isinstance(route.answer, type) and issubclass(route.answer, Resource):
        unchanged = {"304": {"description": "It is as `If-None-Match` has it."}}
        described = described | {"parameters": [ACTING_AS, _IF_NONE_MATCH], "responses": unchanged}
    return Operation(route, respond, 200, TABLE_ERRORS, described)


def json_operation(route: Route) -> Operation:
    """For any member: an async function that uses `call.read`, and gives JSON that is written already."""

    async def respond(operation: Operation, call: Call) -> Response:
        response: Response = await route.function(
            call, **await _arguments_at_a_table(operation, call, "spectator")
        )
        return response

    return Operation(route, respond, 200, TABLE_ERRORS, ANY_MEMBER)


def command_operation(
    route: Route, answer_without_change: Function | None = None, **described: Any
) -> Operation:
    """The async `answer_without_change` sees the call first. If it answers, the command is not executed."""
    command_type, status = route.command, {"POST": 201, "PATCH": 200, "DELETE": 204}[route.method]
    assert command_type
    collection = TABLE + route.path.removeprefix(TABLE).partition("/{")[0]
    answers_with_event = issubclass((get_args(route.answer) or [route.answer or object])[0], EventOf)

    async def respond(operation: Operation, call: Call) -> Response:
        arguments = await _arguments_at_a_table(operation, call, command_type.minimum_role)
        if answer_without_change and (instead := await answer_without_change(call, **arguments)):
            return await _query_response(route, call, instead, arguments)
        key = call.idempotency_key()
        change = Change(
            table_id=call.table_id,
            bearer=call.bearer(),
            command=command_type(**arguments),
            answer="event" if answers_with_event else route.answer,
            if_match=call.if_match(),
            idempotency_key=key,
            fingerprint=fingerprint_of(operation.name, arguments) if key else b"",
        )
        answer, replayed = await call.services.tables.change(change)
        headers = {"Idempotent-Replayed": "true"} if replayed else {}
        created = answer.resource if isinstance(answer, WithSecret) else answer
        if route.creates and isinstance(created, Resource):
            headers["Location"] = f"{collection.format(table_id=call.table_id)}/{created.id}"
        return json_response(with_text(route, call, answer, arguments.get("body")), status, headers)

    errors, parameters = [*TABLE_ERRORS, Error.idempotency_mismatch], [ACTING_AS, IDEMPOTENCY_KEY]
    if route.path != TABLE or route.method != "DELETE":
        errors += (Error.quota_exceeded, Error.no_gm)
    if route.creates:
        errors += (Error.external_id_taken, Error.limit_reached)
    if route.method != "POST" or set(route.id_names) - {"seq"}:
        errors.append(Error.stale_version)
        parameters.append(_IF_MATCH)
    described = ANY_MEMBER | {"parameters": parameters, "x-least-role": command_type.minimum_role} | described
    return Operation(route, respond, status, errors, described)


def raw_operation(
    route: Route, described: dict[str, Any], status: int = 200, guard: Callable[[Call], None] | None = None
) -> Operation:
    """For an async function from the `call` to a `Response`. It guards itself, or names a `guard`."""

    async def respond(operation: Operation, call: Call) -> Response:
        if guard:
            guard(call)
        response: Response = await route.function(call, **await operation.arguments(call))
        return response

    return Operation(route, respond, status, (), described)


async def _query_response(route: Route, call: Call, answer: Any, arguments: dict[str, Any]) -> Response:
    if isinstance(answer, Job):
        answer = await call.services.workers.run(answer)
    elif _caller_has(call, answer):
        return Response(None, 304, {"ETag": f'"{answer.version}"'})
    return json_response(with_text(route, call, answer, arguments.get("body")))


def _caller_has(call: Call, answer: Any) -> bool:
    if not isinstance(answer, Resource) or call.method == "POST":
        return False
    # A table's `seq` and commitment move on under one version, once its log has any other event.
    if isinstance(answer, Table) and answer.seq != answer.version:
        return False
    return is_unchanged(call.header(b"if-none-match"), str(answer.version))


async def _arguments_at_a_table(operation: Operation, call: Call, minimum_role: Role) -> dict[str, Any]:
    if not call.token:
        raise unauthorized()
    try:
        return await operation.arguments(call)
    except Refusal:
        await call.require_role(minimum_role)  # who is calling matters before what they sent
        raise


def json_response(answer: Shape | None, status: int = 200, headers: dict[str, str] | None = None) -> Response:
    if answer is None:
        return Response(None, status, headers)
    if isinstance(answer, Resource):
        headers = {"ETag": f'"{answer.version}"', **(headers or {})}
    return Response(answer.__pydantic_serializer__.to_json(answer), status, headers, "application/json")


def fingerprint_of(operation_name: str, arguments: dict[str, Any]) -> bytes:
    """The same for the same request, however its JSON is spaced or ordered."""
    sent = {
        name: value.model_dump(mode="json", exclude_unset=True) if isinstance(value, Shape) else value
        for name, value in arguments.items()
        if name != "query"
    }
    return hashlib.sha256(json.dumps([operation_name, sent], sort_keys=True).encode()).digest()
