"""A route as it is served. It binds its own arguments: FastAPI's dependencies cost more than a roll."""

import logging
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel
from starlette.requests import ClientDisconnect
from starlette.responses import Response

from rollwright.engine.events import Seq
from rollwright.engine.routes import TABLE, Route
from rollwright.http.bodies import read_json
from rollwright.http.calls import Call, bad_parameter
from rollwright.http.streams import refusal_response
from rollwright.messages import msg
from rollwright.refusal import Error, ErrorCode, Refusal
from rollwright.shapes import Shape, is_storable
from rollwright.validation import validated

_BODY_ERRORS = (Error.malformed_json, Error.body_too_large, Error.unsupported_media_type)

log = logging.getLogger("rollwright.api")


class _EventPath(Shape):
    seq: Seq


@dataclass
class Operation:
    route: Route
    respond: Callable[["Operation", Call], Coroutine[Any, Any, Response]]
    status: int
    shared_errors: Sequence[ErrorCode]
    """Those of every route of its kind."""
    described: dict[str, Any]
    """What the schema says of it beyond its route, such as `security` and headers."""

    def __post_init__(self) -> None:
        route = self.route
        self.name = route.name
        self.body_type = route.parameters.get("body")
        self.query_type = route.parameters.get("query")
        self.id_places = [(at, step[1:-1]) for at, step in enumerate(route.path.split("/")) if "{" in step]
        self.takes_body = route.method in ("POST", "PATCH")
        bindable = {*route.id_names, "query", *(["body"] if self.takes_body else [])}
        bindable |= {"table"} if route.path.startswith(TABLE) else set()
        bindable |= set() if route.command else {"call"}
        if unbound := (route.parameters.keys() - bindable) or (set(route.id_names) - route.parameters.keys()):
            raise TypeError(
                f"{self.name} and its route {route.method} {route.path} differ in `{min(unbound)}`"
            )
        for shape in filter(None, (self.body_type, self.query_type)):
            if not (isinstance(shape, type) and issubclass(shape, BaseModel)):
                raise TypeError(f"{self.name} must annotate its `body` and `query` with their shapes")

    @property
    def errors(self) -> set[ErrorCode]:
        errors = {*self.route.errors, *self.shared_errors, *(_BODY_ERRORS if self.takes_body else ())}
        return errors | {Error.invalid_request} if self.route.path.startswith("/v1/") else errors

    async def arguments(self, call: Call) -> dict[str, Any]:
        """The validated inputs that the function asks for."""
        arguments = {name: call.path_params[name] for name in self.route.id_names}
        if "seq" in arguments:
            arguments["seq"] = validated(_EventPath, arguments).seq
        elif not all(map(is_storable, arguments.values())):
            raise Refusal(Error.not_found, msg("No id has such characters: check the path."))
        if call.scope["query_string"] and self.route.path.startswith("/v1/"):
            self._require_known_parameters(call)
        if self.query_type:
            arguments["query"] = validated(self.query_type, dict(call.query_params))
        if self.body_type:
            arguments["body"] = validated(self.body_type, await read_json(call))
        elif call.method == "POST" and not self.route.reads_body and await read_json(call) != {}:
            raise Refusal(Error.invalid_request, msg("This route takes no fields: send no body."), ())
        return arguments

    async def answer(self, call: Call) -> Response | None:
        """None if the caller has left."""
        try:
            return await call.scheduler.run(call.caller_at(self.name), self.respond(self, call))
        except Refusal as refusal:
            return await refusal_response(call, refusal)
        except ClientDisconnect:
            return None
        except Exception:
            log.exception("%s failed", self.name)
            return await refusal_response(
                call, Refusal(Error.internal_error, msg("This is a fault of ours: please report it."))
            )

    def _require_known_parameters(self, call: Call) -> None:
        """Or `?visibility=private` would roll in public, and a misspelt filter would match everything."""
        known = [*(self.query_type.model_fields if self.query_type else ()), "locale"]
        for name in call.query_params:
            if name.startswith("_"):  # cache busters
                continue
            if name not in known:
                raise bad_parameter(
                    name, msg("This route's query takes only {known}: remove it.", known=", ".join(known))
                )
            if len(call.query_params.getlist(name)) > 1:
                raise bad_parameter(name, msg("Send it once."))
