"""FastAPI's routing, without its two costs: trying every route in turn, and solving dependencies."""

import asyncio
import logging
from typing import Any

from fastapi.exception_handlers import http_exception_handler
from fastapi.routing import APIRoute, APIRouter
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Match
from starlette.types import ASGIApp, Receive, Scope, Send

from rollwright.engine.routes import Function
from rollwright.http.calls import CALL, Call
from rollwright.http.compression import SMALLEST_COMPRESSED, compress
from rollwright.http.problems import refusal_response
from rollwright.http.tracing import TELEMETRY
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal

log = logging.getLogger("rollwright.api")

# The length of a compressed answer shows when a guess at a secret in it, put there as a name, is right. So
# answers with these fields are never compressed. Chat's `replies` may have a link with a token.
_SECRET_FIELDS = frozenset({"token", "code", "ticket", "replies"})
_SMALL_ANSWER_BYTES = 16 * 1024


class DirectRoute(APIRoute):
    """A route with its own handler, `respond`, which runs under the scheduler."""

    def __init__(self, path: str, endpoint: Function, name: str, methods: list[str], **options: Any) -> None:
        super().__init__(path, endpoint, name=name, operation_id=name, methods=methods, **options)
        self.label = name
        """Its name in the metrics and the log."""
        # HEAD is kept out of `methods`, or the schema would list it. The server leaves the body out.
        self.served_methods = {*methods, "HEAD"} if "GET" in methods else set(methods)
        self.id_places = [(at, segment[1:-1]) for at, segment in enumerate(path.split("/")) if "{" in segment]
        self.router_of_one = APIRouter(routes=[self])
        fields = getattr(self.response_model, "model_fields", ())
        self.shows_a_secret = "/webhooks" in path or not _SECRET_FIELDS.isdisjoint(fields)
        """A webhook's URL may be a secret too."""

    async def respond(self, call: Call) -> Response:
        raise NotImplementedError

    async def error_response(self, call: Call, refusal: Refusal) -> Response:
        return await refusal_response(call, refusal)

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        match, child_scope = super().matches(scope)
        is_served = match is Match.PARTIAL and scope["method"] in self.served_methods
        return Match.FULL if is_served else match, child_scope

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self.methods and scope["method"] not in self.served_methods:
            raise HTTPException(405)
        if (call := scope.get(CALL)) is None:
            raise RuntimeError("Mount Rollwright's app: its routes need its middleware.")
        call.operation = self.label
        # Work is scheduled by table. Elsewhere it is by address and route, as a bot serves many groups.
        caller = scope["path_params"].get("table_id") or (call.address, self.label)
        try:
            response = await call.scheduler.run(caller, self.respond(call))
        except ClientDisconnect:
            return
        except Refusal as refusal:
            response = await self.error_response(call, refusal)
        except Exception:
            log.exception("%s failed", self.name)
            fault = Refusal(Error.internal_error, msg("This is a fault of ours: please report it."))
            response = await self.error_response(call, fault)
        size = len(getattr(response, "body", b""))  # a stream has no `body`
        if size >= SMALLEST_COMPRESSED and not self.shows_a_secret:
            compress(call, response)
        if call.scheduler.is_crowded and 0 < size <= _SMALL_ANSWER_BYTES:
            await asyncio.sleep(0)  # sending is a stage too: see `Scheduler.end_stage`
        await response(scope, receive, send)

    def __hash__(self) -> int:
        return hash(self.path)


class RouteIndex:
    """Finds most requests' routes in a dictionary. The rest are left to FastAPI, which tries every route."""

    def __init__(self, router: APIRouter) -> None:
        self._router = router
        self._fixed_segments: dict[str, str] = {}
        self._by_segments: dict[tuple[str | None, ...], DirectRoute] = {}
        for route in router.routes:
            if not isinstance(route, DirectRoute):  # a user may have put it ahead of ours, to be tried first
                break
            segments = [None if "{" in segment else segment for segment in route.path.split("/")]
            self._fixed_segments |= {segment: segment for segment in segments if segment is not None}
            for method in route.served_methods:
                if self._by_segments.setdefault((method, *segments), route) is not route:
                    raise TypeError(f"{route.name} has the route of another operation")

    def find(self, call: Call) -> ASGIApp | None:
        """An id that is spelt like a fixed segment is not found here, and takes the slow way."""
        scope, segments = call.scope, call.path.split("/")
        route = self._by_segments.get((scope["method"], *map(self._fixed_segments.get, segments)))
        if route is None:
            return None
        scope.setdefault("router", self._router)  # for `url_for`
        if TELEMETRY in scope:  # FastAPI names a span only when one of its own routers picks the route
            return route.router_of_one.app
        scope["route"], scope["path_params"] = route, {name: segments[at] for at, name in route.id_places}
        return route.handle


async def routing_problem(request: Request, error: HTTPException) -> Response:
    """An unknown path or method gets a problem. What a user's own route raises is left to FastAPI."""
    scope = request.scope
    route = scope.get("route")
    was_routed = isinstance(route, APIRoute) and scope["method"] in (route.methods or ())
    # A plain Starlette route leaves no mark in the scope, so its error is known by a detail of its own.
    if was_routed or error.detail not in ("Not Found", "Method Not Allowed"):
        return await http_exception_handler(request, error)
    if error.status_code == 404:
        detail = msg("There is no such route: see /docs for the list.")
        return await refusal_response(scope[CALL], Refusal(Error.not_found, detail))
    methods = set(error.headers["Allow"].split(", ")) if error.headers else set()
    for other in scope["app"].routes:  # FastAPI names only the methods of the first route with this path
        if isinstance(other, DirectRoute) and other.matches(scope)[0] is Match.PARTIAL:
            methods |= other.served_methods
    allowed = ", ".join(sorted(methods)) or "GET"
    detail = msg("Use one of this route's methods: {methods}.", methods=allowed)
    response = await refusal_response(scope[CALL], Refusal(Error.method_not_allowed, detail))
    response.headers["Allow"] = allowed
    return response
