"""Tracing: the caller's place in its trace, and keeping a stream's ticket out of OpenTelemetry's spans."""

import re

from starlette.datastructures import QueryParams
from starlette.types import Scope

from rollwright.http.calls import Call, route_path

TELEMETRY = "fastapi.telemetry"
"""The key that FastAPI adds to the scope of a request that it observes."""
_HIDDEN_QUERY = "rollwright.hidden_query"
# W3C Trace Context: a version, the ids of the trace and of the caller's span, and flags. Neither id may be
# all zeros, and only a later version may have more parts.
_TRACEPARENT = re.compile(
    r"(?!ff|00-.{52}.)([0-9a-f]{2}-(?!0{32})[0-9a-f]{32}-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2})(?:-.*)?"
)


def traceparent_of(call: Call) -> str | None:
    """None unless the header is valid, so that a caller can put nothing else in the log."""
    sent = call.header(b"traceparent")
    return valid[1] if sent and (valid := _TRACEPARENT.fullmatch(sent)) else None


def hide_ticket(scope: Scope) -> bool:
    """FastAPI calls this as its `exclude` just before it starts a span, so no processor sees the ticket."""
    if scope["type"] == "http" and _is_ours(scope) and "ticket" in QueryParams(scope["query_string"]):
        scope[_HIDDEN_QUERY], scope["query_string"] = scope["query_string"], b""
    return False


def keep_query_out_of_span(scope: Scope) -> None:
    """Give the routes a hidden query back, and blank any that the span has recorded.

    It has one if a FastAPI app that mounts ours started the span, or if a caller put a token in the query.
    """
    scope["query_string"] = scope.pop(_HIDDEN_QUERY, scope["query_string"])
    if scope["query_string"] and _is_ours(scope) and (telemetry := scope[TELEMETRY]) and telemetry.span:
        telemetry.span.set_attribute("url.query", "REDACTED")


def _is_ours(scope: Scope) -> bool:
    return route_path(scope).startswith(("/v1/", "/bcdice/"))
