"""Reading a request's body: bounded in size, and parsed once."""

import asyncio
import json
from collections import Counter
from typing import Any, NoReturn

from starlette.requests import ClientDisconnect

from rollwright.http.calls import Call
from rollwright.messages import Message, msg
from rollwright.refusal import Error, Refusal
from rollwright.text.quoting import quoted

MAX_BODY_BYTES = 1024 * 1024
MAX_LARGE_BODIES = 48
MAX_LARGE_BODIES_OF_AN_ADDRESS = 12
_LARGE_BODY_BYTES = 32 * 1024


class ConcurrencyLimit:
    """Bounds how many requests of one kind are under way at once, in all and from one address."""

    def __init__(self, most: int, most_of_an_address: int, message: Message, retry_after: int) -> None:
        self._most, self._most_of_an_address = most, most_of_an_address
        self._message, self._retry_after = message, retry_after
        self._addresses: dict[asyncio.Task[Any], str] = {}

    def admit(self, call: Call) -> None:
        """Each request is a task, and counts until that task ends."""
        request = asyncio.current_task()
        if request is None or request in self._addresses:
            return
        senders = list(self._addresses.values())
        if len(senders) >= self._most or senders.count(call.address) >= self._most_of_an_address:
            raise Refusal(Error.unavailable, self._message, retry_after=self._retry_after)
        self._addresses[request] = call.address
        request.add_done_callback(self._addresses.pop)


_TOO_MANY = msg("Too many large requests are waiting: try again shortly.")
_large_bodies = ConcurrencyLimit(MAX_LARGE_BODIES, MAX_LARGE_BODIES_OF_AN_ADDRESS, _TOO_MANY, retry_after=1)


async def read_body(call: Call) -> bytes:
    """`rollwright.server.protocol` bounds the time that this takes."""
    require_declared_size(call, MAX_BODY_BYTES)
    body, call.began_body = bytearray(), True
    while True:
        message = await call.receive()
        if message["type"] == "http.disconnect":
            raise ClientDisconnect
        body += message.get("body", b"")
        if len(body) > MAX_BODY_BYTES:
            raise too_large(MAX_BODY_BYTES)
        if len(body) > _LARGE_BODY_BYTES:
            _large_bodies.admit(call)
        if not message.get("more_body"):
            await call.scheduler.wait()
            return bytes(body)


async def read_json(call: Call) -> Any:
    """The parsed body. No body at all is an empty object."""
    body = await read_body(call)
    if not body:
        return {}
    require_plain_json(call)
    sent = parse_json(body)
    if isinstance(sent, dict) and isinstance(locale := sent.get("locale"), str):
        call.sent_locale = locale
    return {} if sent in ([], None) else sent  # Lua and PHP write an empty object as []


def require_plain_json(call: Call) -> None:
    media_type = (call.header(b"content-type") or "application/json").partition(";")[0].strip().lower()
    if media_type != "application/json" and not media_type.endswith("+json"):
        raise Refusal(
            Error.unsupported_media_type, msg("Send JSON, with the header `Content-Type: application/json`.")
        )
    if (call.header(b"content-encoding") or "identity").lower() != "identity":
        raise Refusal(
            Error.unsupported_media_type, msg("Send the body uncompressed, with no `Content-Encoding`.")
        )


def parse_json(body: bytes) -> Any:
    if b"\0" in body[:4]:
        raise _malformed(msg("The body looks like UTF-16 or UTF-32: send it as UTF-8."))
    try:
        return _DECODER.decode(body.decode().removeprefix("\ufeff"))
    except UnicodeDecodeError as error:
        raise _malformed(
            msg("The body is not UTF-8 at byte {byte}: send it as UTF-8.", byte=error.start)
        ) from None
    except json.JSONDecodeError as error:
        where = msg("line {line}, column {column}", line=error.lineno, column=error.colno)
        detail = f"The body is not JSON at {where} ({error.msg.removesuffix(' at')}): mend it there."
        message = msg("The body is not JSON at {where}: mend it there.", where=where)
        raise _malformed(message.with_detail(detail)) from None
    except RecursionError:
        raise _malformed(msg("The body is nested too deeply: flatten it.")) from None
    except ValueError:
        raise _malformed(msg("The body has a number with thousands of digits: shorten it.")) from None


def require_declared_size(call: Call, most: int) -> None:
    if (declared := call.header(b"content-length") or "").isdecimal() and int(declared) > most:
        raise too_large(most)


def too_large(most: int) -> Refusal:
    return Refusal(Error.body_too_large, msg("Send at most {most:,} bytes.", most=most))


def _malformed(message: Message) -> Refusal:
    return Refusal(Error.malformed_json, message)


def _object_of(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):  # keeping the last would change a roll in silence
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise _malformed(msg("The body has the field {name} twice: send it once.", name=quoted(name)))
    return fields


def _no_constant(name: str) -> NoReturn:
    raise _malformed(msg("The body has {name}, which JSON lacks: send a number.", name=name))


_DECODER = json.JSONDecoder(object_pairs_hook=_object_of, parse_constant=_no_constant)
