"""The protocol's routes. Its clients retry any status but 200 and 400, so bad input is always a 400."""

import logging
from collections.abc import AsyncGenerator
from functools import cache
from importlib.metadata import version
from typing import Any
from urllib.parse import parse_qsl

from pydantic_core import to_json
from starlette.formparsers import MultiPartException, MultiPartParser
from starlette.requests import ClientDisconnect
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from rollwright.dice.sources import random_dice
from rollwright.http.bcdice.commands import reply_to
from rollwright.http.bcdice.original_table import roll_table
from rollwright.http.bcdice.replies import Unsupported
from rollwright.http.bcdice.systems import SYSTEMS, System
from rollwright.http.bodies import parse_json, read_body
from rollwright.http.calls import Call, route_path
from rollwright.refusal import Refusal
from rollwright.shapes import is_storable

PREFIX = "/bcdice/"
PROTOCOL_VERSION = "2.0.0"
_MAX_FIELDS = 20

log = logging.getLogger("rollwright.api")


class Bcdice:
    """Serves its paths, and passes any other on. A mount would pay for FastAPI's routing."""

    name = "bcdice"  # in the metrics and the log

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and route_path(scope).startswith(PREFIX):
            scope["route"] = self
            await _serve(scope, receive, send)
        else:
            await self._app(scope, receive, send)


async def _serve(scope: Scope, receive: Receive, send: Send) -> None:
    try:
        call = Call(scope, receive)
        response = await call.scheduler.run((call.address, Bcdice.name), _respond(call))
    except Unsupported as unsupported:
        response = _failure(400, unsupported.reason)
    except Refusal:
        response = _failure(503, "busy")  # the queue of heavy odds is full
    except ClientDisconnect:
        return
    except Exception:
        log.exception("A BCDice request failed")
        response = _failure(500, "internal error")
    await response(scope, receive, send)


async def _respond(call: Call) -> Response:
    await call.scheduler.wait()
    answer = await _answer(call)
    return _failure(404, "not found") if answer is None else _response(200, answer)


async def _answer(call: Call) -> object | None:
    settings = call.services.settings
    if settings.api_keys and not settings.bcdice_public:
        return None
    # A URL that was pasted with a slash at its end makes some clients send two.
    steps = filter(None, route_path(call.scope).removeprefix(PREFIX).split("/"))
    match ["GET" if call.method == "HEAD" else call.method, *steps]:
        case ["GET" | "POST", "v2", "game_system", system_id, "roll"]:
            system, command = _system(system_id), await _parameter(call, "command")
            return await reply_to(system, command, random_dice(), call.services.workers.run)
        case ["GET", "v2", "game_system", system_id]:
            system = _system(system_id)
            details = {"command_pattern": system.command_pattern, "help_message": system.help_message}
            return {"ok": True} | _listed(system) | details
        case ["GET", "v2", "game_system"]:
            return {"game_system": [_listed(system) for system in SYSTEMS.values()]}
        case ["POST", "v2", "original_table"]:
            reply = roll_table(await _parameter(call, "table"), random_dice())
            return {"ok": reply.ok, "text": reply.text, "rands": reply.rands}
        case ["GET", "v2", "version"]:
            return {"api": PROTOCOL_VERSION, "bcdice": _our_version()}
        case ["GET", "v2", "admin"]:
            return {"name": "", "url": "", "email": ""}
    return None


@cache
def _our_version() -> str:
    return f"{version('rollwright')}+rollwright"


def _system(system_id: str) -> System:
    if system_id not in SYSTEMS:
        raise Unsupported("unsupported game system")
    return SYSTEMS[system_id]


def _listed(system: System) -> dict[str, Any]:
    return {"id": system.id, "name": system.name, "sort_key": system.sort_key}


async def _parameter(call: Call, name: str) -> str:
    value: Any = dict(parse_qsl(call.scope["query_string"].decode("latin-1"), keep_blank_values=True)).get(
        name
    )
    if value is None and call.method == "POST":
        try:
            value = await _field_of(call, name)
        except (Refusal, ValueError, MultiPartException):
            raise Unsupported from None
    if not isinstance(value, str) or not is_storable(value):
        raise Unsupported
    return value


async def _field_of(call: Call, name: str) -> Any:
    body, content_type = await read_body(call), call.headers.get("content-type", "").lower()
    if content_type.startswith("multipart/"):
        parser = MultiPartParser(call.headers, _in_one_piece(body), max_files=0, max_fields=_MAX_FIELDS)
        return (await parser.parse()).get(name)
    if "json" in content_type or body.lstrip().startswith(b"{"):
        sent = parse_json(body)
        return sent.get(name) if isinstance(sent, dict) else None
    return dict(parse_qsl(body.decode(), errors="strict", max_num_fields=_MAX_FIELDS)).get(name)


async def _in_one_piece(body: bytes) -> AsyncGenerator[bytes, None]:
    yield body


def _failure(status: int, reason: str) -> Response:
    return _response(status, {"ok": False, "reason": reason})


def _response(status: int, answer: object) -> Response:
    # Repeats arrive as identical GETs, and a cached roll would be the same roll.
    return Response(to_json(answer), status, {"Cache-Control": "no-store"}, "application/json; charset=utf-8")
