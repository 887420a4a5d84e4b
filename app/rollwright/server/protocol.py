"""uvicorn's HTTP, with bounds on what one connection can hold."""

import asyncio
import socket
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import Any, cast

import httptools
import uvicorn
from starlette.datastructures import Headers, QueryParams
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol, RequestResponseCycle

from rollwright.http.problems import problem_response
from rollwright.http.uploads import STILL_ARRIVING
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.server.one_write import OneWrite
from rollwright.server.slow_readers import SlowReaders
from rollwright.text.words import Words, words_for

MAX_CONNECTIONS = 12_000
MAX_HEAD_BYTES = 64 * 1024
MAX_PIPELINED = 256
REQUEST_WITHIN_SECONDS = 20
_ACCEPT_AT_ONCE = 128

_BAD_HTTP = msg("Send well-formed HTTP/1.1, with anything outside ASCII in the URL percent-encoded.")
_LARGE_HEAD = msg("Keep the URL and headers to {most:,} bytes.", most=MAX_HEAD_BYTES)
_CLOSING_HEADERS = [(b"access-control-allow-origin", b"*"), (b"connection", b"close")]

_joining: set[asyncio.Task[Any]] = set()
_slow_readers = SlowReaders()


class Config(uvicorn.Config):
    listener: socket.socket


class Protocol(HttpToolsProtocol):
    config: Config

    _in_body = False
    _head_bytes = 0  # those since the last part of a body, so trailers count too
    _request_timer: asyncio.TimerHandle | None = None
    _answering: RequestResponseCycle | None = None  # `cycle` is the last request read, which may be waiting
    _refusal: Refusal | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if self.config.listener.fileno() < 0:  # accepted just as the server began to shut down
            self.shutdown()
        elif len(self.connections) > MAX_CONNECTIONS:
            self._refuse(
                Refusal(Error.unavailable, msg("The server is full: try again shortly."), retry_after=5)
            )
        else:
            self._wait_for_the_rest()
            self._accept_the_others()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        _slow_readers.forget(self.transport)
        self.cycle = self._answering or self.cycle  # uvicorn tells only this one that the caller has left
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self._refusal:
            return
        if not (self._in_body or self._head_bytes) and data.isspace():  # a stray line end starts no request
            return
        self._head_bytes += len(data)
        self._unset_keepalive_if_required()
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserUpgrade as upgrade:
            self._decline_upgrade(data[upgrade.args[0] :])
        except httptools.HttpParserError:
            self._refuse(Refusal(Error.malformed_request, _BAD_HTTP))
        if self._head_bytes > MAX_HEAD_BYTES:
            self._refuse(Refusal(Error.headers_too_large, _LARGE_HEAD))
        elif self._head_bytes or self._in_body:
            self._wait_for_the_rest()

    def on_message_begin(self) -> None:
        self._head_bytes = self._head_bytes or 1  # it may begin in the data that ended the one before
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        if len(self.pipeline) >= MAX_PIPELINED:
            detail = msg("Keep at most {most} requests waiting on one connection.", most=MAX_PIPELINED)
            self._refuse(Refusal(Error.unavailable, detail, retry_after=1))
        elif self._size_of_head() > MAX_HEAD_BYTES:  # one read may have brought its end
            self._refuse(Refusal(Error.headers_too_large, _LARGE_HEAD))
        if self._refusal:
            raise httptools.HttpParserError  # stops the parser
        super().on_headers_complete()
        self._in_body, self._head_bytes = True, 0
        self.headers = []  # uvicorn would add a body's trailers to the request's headers

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._in_body, self._head_bytes = False, 0
        self._stop_waiting()
        super().on_message_complete()

    def on_response_complete(self) -> None:
        super().on_response_complete()
        if self._refusal:
            self._refuse(self._refusal)

    def pause_writing(self) -> None:
        super().pause_writing()
        _slow_readers.watch(self.transport)

    def resume_writing(self) -> None:
        super().resume_writing()
        _slow_readers.forget(self.transport)

    def _size_of_head(self) -> int:
        first_line = len(self.parser.get_method()) + len(self.url) + len(b"  HTTP/1.1\r\n")
        return first_line + sum([len(name) + len(value) + 4 for name, value in self.headers]) + 2

    def _accept_the_others(self) -> None:
        """uvloop accepts one connection a turn, so under load the last of a crowd would wait seconds."""
        self.config.listener.setblocking(False)
        factory = partial(Protocol, self.config, self.server_state, self.app_state, self.loop)
        with suppress(OSError):  # none is waiting
            for _ in range(_ACCEPT_AT_ONCE):
                accepted, _ = self.config.listener.accept()
                joining = self.loop.create_task(self.loop.connect_accepted_socket(factory, accepted))
                _joining.add(joining)
                joining.add_done_callback(_joining.discard)

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        self._answering = cycle
        cycle.transport = cast(asyncio.Transport, OneWrite(cycle))
        if cycle.scope["http_version"] < "1.1":
            app = partial(_answer_http_1_0, cycle, app)
        super()._start_asgi_task(cycle, app)

    def _should_upgrade(self) -> bool:
        return True  # so that uvicorn leaves the request to `_decline_upgrade`

    def _decline_upgrade(self, rest: bytes) -> None:
        """Java's HTTP client offers h2c by default, and the parser would drop the body of such a request."""
        method = self.parser.get_method()
        if method == b"CONNECT":
            self._refuse(Refusal(Error.malformed_request, _BAD_HTTP))
            return
        first_line = b"%b %b HTTP/%b\r\n" % (method, self.url, self.parser.get_http_version().encode())
        headers = _lines(header for header in self.scope["headers"] if header[0] != b"upgrade")
        self.parser = httptools.HttpRequestParser(self)
        self.data_received(first_line + headers + rest)

    def _wait_for_the_rest(self) -> None:
        if self._request_timer is None:
            self._request_timer = self.loop.call_later(REQUEST_WITHIN_SECONDS, self._time_out)

    def _stop_waiting(self) -> None:
        if self._request_timer is not None:
            self._request_timer.cancel()
            self._request_timer = None

    def _time_out(self) -> None:
        if self._in_body and not self.cycle.response_started:
            if cast(Any, self.cycle.scope).pop(STILL_ARRIVING, False):
                self._request_timer = self.loop.call_later(REQUEST_WITHIN_SECONDS, self._time_out)
                return
            self._refuse(
                Refusal(
                    Error.request_timeout,
                    msg("Send the request within {seconds} seconds.", seconds=REQUEST_WITHIN_SECONDS),
                )
            )
        else:
            self.transport.abort()

    def _words_asked_for(self) -> Words | None:
        """From as much of the request as was read."""
        query = QueryParams(getattr(self, "url", b"").partition(b"?")[2])
        if "locale" not in query:
            return None
        return words_for(query["locale"], Headers(raw=list(self.scope["headers"])).get("accept-language"))

    def _refuse(self, refusal: Refusal) -> None:
        """The first refusal ends the connection, once the whole requests before it have their answers."""
        self._refusal = self._refusal or refusal
        current = self._answering
        if current and not current.response_complete and not (self._in_body and current is self.cycle):
            return
        if self.transport.is_closing():
            return
        response = problem_response(self._refusal, self._words_asked_for())
        headers = _lines(self.server_state.default_headers + response.raw_headers + _CLOSING_HEADERS)
        is_head = self.scope and self.url and self.parser.get_method() == b"HEAD"
        self.transport.write(
            STATUS_LINE[response.status_code] + headers + (b"" if is_head else response.body)
        )
        self.transport.close()


def _lines(headers: Iterable[tuple[bytes, bytes]]) -> bytes:
    return b"".join(b"%b: %b\r\n" % header for header in headers) + b"\r\n"


async def _answer_http_1_0(
    cycle: RequestResponseCycle, app: ASGIApp, scope: Scope, receive: Receive, send: Send
) -> None:
    """It knows neither chunks nor `100 Continue`. A streamed answer ends when the connection does."""
    cycle.chunked_encoding = cycle.waiting_for_100_continue = False

    async def send_unchunked(message: Message) -> None:
        cycle.expected_content_length = len(message.get("body", b""))
        await send(message)

    await app(scope, receive, send_unchunked)
