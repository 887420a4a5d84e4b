"""Who may call an operation: each kind of caller's check, and what the schema says of it."""

import ipaddress
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from rollwright.engine.viewers import Role
from rollwright.http.calls import Call
from rollwright.http.headers import ACTING_AS
from rollwright.messages import Message, msg
from rollwright.refusal import Error, ErrorCode, Refusal
from rollwright.settings import is_loopback
from rollwright.tables.access import hash_of, is_member_token, unauthorized

KEY_OR_TOKEN: list[dict[str, list[str]]] = [{"token": []}, {"api_key": []}]
_ERRORS = (Error.unauthorized, Error.rate_limited, Error.unavailable)


@dataclass(frozen=True)
class Access:
    guard: Callable[[Call], Awaitable[None]] | None
    """Runs before the inputs are read."""
    described: dict[str, Any]
    errors: Sequence[ErrorCode] = ()
    headers: Sequence[dict[str, Any]] = ()
    role: Role | None = None
    """Checked if the inputs are refused. Otherwise the transaction that does the work checks the caller."""


def member(role: Role) -> Access:
    described = {"security": KEY_OR_TOKEN, "x-least-role": role}
    return Access(_require_token, described, (*_ERRORS, Error.forbidden, Error.not_found), [ACTING_AS], role)


def api_key(if_keyless: Message) -> Access:
    async def require_key(call: Call) -> None:
        if not call.services.key_hashes:
            raise Refusal(Error.unauthorized, if_keyless)
        await _require_key_if_keyed(call)

    return Access(require_key, {"security": [{"api_key": []}]}, _ERRORS)


async def _require_token(call: Call) -> None:
    if not call.token:
        raise unauthorized()


async def _require_key_or_token_if_keyed(call: Call) -> None:
    if call.services.key_hashes and not call.key_hash:
        call.relied_on_token = True
        is_known = partial(is_member_token, token_hash=hash_of(call.token))
        if not call.token or not await call.services.tables.database.read(is_known):
            raise unauthorized(msg("an API key or a member's token"))


async def _require_key_if_keyed(call: Call) -> None:
    if not call.services.key_hashes:
        _require_trusted_caller(call)
    elif call.key_hash is None:
        raise unauthorized(msg("an API key"))


ANYONE = Access(None, {})
KEY_OR_TOKEN_IF_KEYED = Access(_require_key_or_token_if_keyed, {"security": [{}, *KEY_OR_TOKEN]}, _ERRORS)
TABLE_MAKER = Access(_require_key_if_keyed, {"security": [{}, {"api_key": []}]}, (*_ERRORS, Error.forbidden))
MEMBER = member("spectator")
MEMBER_CHECKED_LATER = replace(MEMBER, guard=None, role=None)
"""The inputs are validated first. The function then finds out who is calling, which a ticket may tell."""
GM = replace(member("gm"), guard=lambda call: call.require_role("gm"), role=None)


def _require_trusted_caller(call: Call) -> None:
    """Any web page that the operator opens can call a local server, but its browser sends an `Origin`."""
    if not call.services.settings.may_listen_widely and _came_by_the_network(call):
        detail = msg(
            "This server has no API keys, so it makes tables only over loopback: ask the operator to set "
            "ROLLWRIGHT_API_KEYS or ROLLWRIGHT_ALLOW_KEYLESS."
        )
        raise Refusal(Error.forbidden, detail)
    if (origin := call.header(b"origin")) is not None and not _is_trusted(origin, call):
        detail = msg(
            "This server has no API keys, so this site may not make tables: ask the operator to list its "
            "origin in ROLLWRIGHT_CORS_ORIGINS."
        )
        raise Refusal(Error.forbidden, detail)


def _came_by_the_network(call: Call) -> bool:
    """Only under an ASGI server of the operator's own, since `serve` would not have started."""
    host = (call.scope.get("server") or ("",))[0]
    with suppress(ValueError):  # a Unix socket has a path here
        ipaddress.ip_address(host)
        return not is_loopback(host)
    return False


def _is_trusted(origin: str, call: Call) -> bool:
    settings = call.services.settings
    is_set = "cors_origins" in settings.model_fields_set  # the default `*` is for the other routes
    if is_set and {origin, "*"} & set(settings.cors_origins):
        return True
    if settings.public_url and f"{settings.public_url}/".startswith(f"{origin}/"):
        return True
    with suppress(ValueError):
        page = urlsplit(origin)
        # Any site can point its own name at loopback, so `Host` counts only on a server that is open anyway.
        is_our_console = settings.allow_keyless and page.netloc == call.header(b"host")
        return is_our_console or is_loopback(page.hostname or "")
    return False
