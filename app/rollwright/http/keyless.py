"""Who may make a table on a server that has no API keys."""

import ipaddress
from contextlib import suppress
from urllib.parse import urlsplit

from rollwright.http.calls import Call
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.settings import is_loopback


def require_trusted_caller(call: Call) -> None:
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
