"""What every request passes through: CORS, its id, the rate limits, the metrics and the access log."""

import random
import re
import time
from functools import partial

from fastapi import APIRouter
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rollwright import logs
from rollwright.http.calls import CALL, Call
from rollwright.http.metrics import durations_of, requests_of
from rollwright.http.problems import refusal_response
from rollwright.http.rate_limits import RateLimits
from rollwright.http.routing import RouteIndex
from rollwright.http.tracing import TELEMETRY, keep_query_out_of_span, traceparent_of
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.settings import Settings

_PROBES = frozenset({"/healthz", "/readyz", "/metrics"})
_PLAIN_ID = re.compile(r"[\w.:-]{1,64}", re.ASCII)
_TABLE_ID = re.compile(r"[0-9a-f]{32}")
_EXPOSED = [
    *("ETag", "Location", "Retry-After", "Idempotent-Replayed", "X-Request-Id"),
    *("RateLimit", "RateLimit-Policy"),
]


class ServiceMiddleware:
    """It makes the request's one `Call`. Its jobs share a layer, because each layer adds to every request."""

    def __init__(self, app: ASGIApp, settings: Settings, router: APIRouter) -> None:
        self.app = app
        self._routes = RouteIndex(router)
        self._access_log = settings.access_log
        self._limits = None if settings.rate_limit == "off" else RateLimits(settings)
        self._cors = CORSMiddleware(  # tokens are not cookies, so any origin is safe by default
            app,
            allow_origins=settings.cors_origins,
            allow_methods=["*"],
            allow_headers=["*"],
            expose_headers=_EXPOSED,
            allow_private_network=True,
            max_age=86_400,
        )
        self._fixed_headers = [(b"x-content-type-options", b"nosniff")]
        if self._cors.allow_all_origins:  # every caller gets the same, so no request header need be read
            cors_headers = self._cors.simple_headers.items()
            self._fixed_headers += [(name.lower().encode(), value.encode()) for name, value in cors_headers]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        if TELEMETRY in scope:
            keep_query_out_of_span(scope)
        started, call = time.perf_counter(), Call(scope, receive)
        if scope["method"] == "OPTIONS" and (preflight := await self._preflight_response(call)):
            return await preflight(scope, receive, send)
        if not self._cors.allow_all_origins:
            send = partial(self._cors.send, send=send, request_headers=call.headers)
        request_id = call.header(b"x-request-id")
        if not request_id or not _PLAIN_ID.fullmatch(request_id):
            request_id = f"{random.getrandbits(64):016x}"
        logs.request_id.set(request_id)

        async def send_and_record(message: Message) -> None:
            if message["type"] == "http.response.start":
                added = [(b"x-request-id", request_id.encode()), *self._fixed_headers, *call.rate_headers]
                if call.path.startswith(("/v1/tables", "/v1/invitations", "/v1/chat")):
                    added.append((b"cache-control", b"no-store"))
                message["headers"] = [*message.get("headers", ()), *added]
                self._record(call, message["status"], time.perf_counter() - started)
            await send(message)

        # Our routes handle their errors and have no dependencies, so they skip FastAPI's layers for both.
        answer = self._routes.find(call) or self.app
        try:
            # One load of the console asks for dozens of files, and a group often shares an address.
            if self._limits and call.path not in _PROBES and not call.path.startswith(("/console/", "/sdk/")):
                self._limits.admit(call)
        except Refusal as refusal:
            answer = await refusal_response(call, refusal)
        scope[CALL] = call
        try:
            return await answer(scope, receive, send_and_record)
        finally:
            # Both refer back to the call, which would leave it to the garbage collector.
            del scope[CALL]
            call.admit_channel = None

    async def _preflight_response(self, call: Call) -> Response | None:
        if "origin" not in call.headers or "access-control-request-method" not in call.headers:
            return None
        if (response := self._cors.preflight_response(call.headers)).status_code < 400:
            return response
        detail = msg(
            "This origin or method is not allowed: ask the operator to list it in ROLLWRIGHT_CORS_ORIGINS."
        )
        return await refusal_response(call, Refusal(Error.forbidden, detail))

    def _record(self, call: Call, status: int, seconds: float) -> None:
        durations_of(call.operation, status).observe(seconds)
        if call.key_id:
            requests_of(call.key_id, status).inc()
        if self._limits and status < 400:
            self._limits.note_success(call)
        if self._access_log and (status >= 400 or call.path not in _PROBES):
            table_id = call.path_params.get("table_id")
            table_id = table_id if isinstance(table_id, str) and _TABLE_ID.fullmatch(table_id) else None
            logs.log_request(
                call.operation, status, seconds, call.address, table_id, call.key_id, traceparent_of(call)
            )
