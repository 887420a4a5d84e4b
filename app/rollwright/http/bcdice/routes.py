"""The protocol's routes. Its clients retry any status but 200 and 400, so bad input is always a 400."""

import re
from collections.abc import AsyncGenerator, Awaitable, Callable
from functools import cache
from importlib.metadata import version
from typing import Any
from urllib.parse import parse_qsl

from pydantic_core import to_json
from starlette.formparsers import MultiPartException, MultiPartParser
from starlette.responses import Response

from rollwright.dice.sources import random_dice
from rollwright.http.bcdice.commands import reply_to
from rollwright.http.bcdice.original_table import roll_table
from rollwright.http.bcdice.replies import Unsupported
from rollwright.http.bcdice.systems import SYSTEMS, System
from rollwright.http.bodies import parse_json, read_body
from rollwright.http.calls import Call
from rollwright.http.routing import DirectRoute
from rollwright.refusal import Error, Refusal
from rollwright.shapes import is_storable

PROTOCOL_VERSION = "2.0.0"
_MAX_FIELDS = 20
_ANY_PATH = "{rest:path}"


class BcdiceRoute(DirectRoute):
    def __init__(self, path: str, methods: list[str], answer: Callable[[Call], Awaitable[object]]) -> None:
        name = f"bcdice_{answer.__name__}"
        super().__init__(f"/bcdice/{path}", lambda: None, name, methods, include_in_schema=False)
        self.label, self._answer = "bcdice", answer
        # A URL that was pasted with a slash at its end makes some clients send two, so any number will do.
        pattern = path.replace("/", "/+").replace("{system_id}", "(?P<system_id>[^/]+)")
        self.path_regex = re.compile("/bcdice/" if path == _ANY_PATH else rf"/bcdice/+{pattern}/*\Z")

    async def respond(self, call: Call) -> Response:
        await call.scheduler.wait()
        settings = call.services.settings
        is_off = settings.api_keys and not settings.bcdice_public
        try:
            return _response(200, await (not_found if is_off else self._answer)(call))
        except Unsupported as unsupported:
            return _failure(unsupported.status, unsupported.reason)

    async def error_response(self, call: Call, refusal: Refusal) -> Response:
        """Any refusal but a fault of ours means that a queue of heavy work is full."""
        is_fault = refusal.code is Error.internal_error
        return _failure(500, "internal error") if is_fault else _failure(503, "busy")


async def roll(call: Call) -> object:
    system, command = _system(call), await _parameter(call, "command")
    await call.scheduler.end_stage()
    return await reply_to(system, command, random_dice(), call.services.workers.run, call.scheduler.end_stage)


async def get_system(call: Call) -> object:
    system = _system(call)
    details = {"command_pattern": system.command_pattern, "help_message": system.help_message}
    return {"ok": True} | _listed(system) | details


async def list_systems(call: Call) -> object:
    return {"game_system": [_listed(system) for system in SYSTEMS.values()]}


async def roll_original_table(call: Call) -> object:
    reply = roll_table(await _parameter(call, "table"), random_dice())
    return {"ok": reply.ok, "text": reply.text, "rands": reply.rands}


async def get_version(call: Call) -> object:
    return {"api": PROTOCOL_VERSION, "bcdice": _our_version()}


async def get_admin(call: Call) -> object:
    return {"name": "", "url": "", "email": ""}


async def not_found(call: Call) -> object:
    raise Unsupported("not found", 404)


BCDICE_ROUTES = [
    BcdiceRoute("v2/game_system/{system_id}/roll", ["GET", "POST"], roll),
    BcdiceRoute("v2/game_system/{system_id}", ["GET"], get_system),
    BcdiceRoute("v2/game_system", ["GET"], list_systems),
    BcdiceRoute("v2/original_table", ["POST"], roll_original_table),
    BcdiceRoute("v2/version", ["GET"], get_version),
    BcdiceRoute("v2/admin", ["GET"], get_admin),
    BcdiceRoute(_ANY_PATH, [], not_found),  # with no methods listed, it takes any
]


@cache
def _our_version() -> str:
    return f"{version('rollwright')}+rollwright"


def _system(call: Call) -> System:
    if (system_id := call.path_params["system_id"]) not in SYSTEMS:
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
