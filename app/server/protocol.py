"""uvicorn's HTTP, with bounds on what one connection can hold."""

import asyncio
import socket
from contextlib import suppress
from functools import partial
from typing import Any, ClassVar

import httptools
import uvicorn
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from app.api.problems import problem_response
from app.refusal import Refusal

MAX_CONNECTIONS = 10_000
MAX_HEAD_BYTES = 64 * 1024
MAX_PIPELINED = 100
REQUEST_WITHIN_SECONDS = 20
STALLED_READER_SECONDS = 10
MAX_UNSENT_BYTES = 128 * 1024 * 1024
_ACCEPT_AT_ONCE = 128

_joining: set[asyncio.Task[Any]] = set()
_BAD_HTTP = "Send well-formed HTTP/1.1, with anything outside ASCII in the URL percent-encoded."


class Config(uvicorn.Config):
    listener: socket.socket


class Protocol(HttpToolsProtocol):
    config: Config
    _unsent_in_all: ClassVar[int] = 0

    _unsent = 0
    _head_bytes: int | None = 0  # None while a body is read
    _request_timer: asyncio.TimerHandle | None = None
    _stall_timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._accept_the_others()
        if len(self.connections) > MAX_CONNECTIONS:
            self._refuse(Refusal("unavailable", "The server is full: try again shortly.", retry_after=5))
        else:
            self._wait_for_the_rest()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        self._stop_watching_reader()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        if self._head_bytes is not None:
            self._head_bytes += len(data)
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserUpgrade as upgrade:
            self._decline_upgrade(data[upgrade.args[0] :])
        except httptools.HttpParserError:
            self._refuse(Refusal("malformed_request", _BAD_HTTP))
        if self._head_bytes != 0:  # the data ended in the middle of a request
            self._wait_for_the_rest()
        if (self._head_bytes or 0) > MAX_HEAD_BYTES:
            self._refuse(
                Refusal("headers_too_large", f"Keep the URL and headers to {MAX_HEAD_BYTES:,} bytes.")
            )

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        if len(self.pipeline) > MAX_PIPELINED:
            raise httptools.HttpParserError
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._stop_waiting()
        self._head_bytes = 0
        super().on_message_complete()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._watch_reader()
        if Protocol._unsent_in_all > MAX_UNSENT_BYTES:
            self.transport.abort()

    def resume_writing(self) -> None:
        super().resume_writing()
        self._stop_watching_reader()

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

    def _should_upgrade(self) -> bool:
        return True  # so that uvicorn leaves the request to `_decline_upgrade`

    def _decline_upgrade(self, rest: bytes) -> None:
        """Java's HTTP client offers h2c by default, and the parser would drop the body of such a request."""
        method = self.parser.get_method()
        if method == b"CONNECT":
            self._refuse(Refusal("malformed_request", _BAD_HTTP))
            return
        headers = b"".join(b"%b: %b\r\n" % header for header in self.headers if header[0] != b"upgrade")
        self.parser = httptools.HttpRequestParser(self)
        self.data_received(b"%b %b HTTP/1.1\r\n%b\r\n%b" % (method, self.url, headers, rest))

    def _wait_for_the_rest(self) -> None:
        if self._request_timer is None:
            self._request_timer = self.loop.call_later(REQUEST_WITHIN_SECONDS, self._time_out)

    def _time_out(self) -> None:
        if self._head_bytes is None and not self.cycle.response_started:
            self._refuse(
                Refusal("request_timeout", f"Send the request within {REQUEST_WITHIN_SECONDS} seconds.")
            )
        else:
            self.transport.abort()

    def _stop_waiting(self) -> None:
        if self._request_timer is not None:
            self._request_timer.cancel()
            self._request_timer = None

    def _watch_reader(self) -> None:
        """A slow reader is served for as long as it takes something; one that has stalled is dropped."""
        before, unsent = self._unsent, self.transport.get_write_buffer_size()
        if 0 < before <= unsent:
            self.transport.abort()
            return
        self._unsent = unsent
        Protocol._unsent_in_all += unsent - before
        self._stall_timer = self.loop.call_later(STALLED_READER_SECONDS, self._watch_reader)

    def _stop_watching_reader(self) -> None:
        Protocol._unsent_in_all -= self._unsent
        self._unsent = 0
        if self._stall_timer is not None:
            self._stall_timer.cancel()

    def _refuse(self, refusal: Refusal) -> None:
        if self.transport.is_closing():
            return
        response = problem_response(refusal)
        headers = b"".join(b"%b: %b\r\n" % header for header in response.raw_headers)
        self.transport.write(
            b"HTTP/1.1 %d \r\n%bconnection: close\r\n\r\n%b"
            % (response.status_code, headers, bytes(response.body))
        )
        self.transport.close()
