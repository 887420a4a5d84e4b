"""Running the app under uvicorn."""

import asyncio
import socket
from contextlib import suppress

import uvicorn
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.supervisors import Multiprocess

from app.api.problems import MEDIA_TYPE, problem_of
from app.refusal import Refusal

STALLED_READER_SECONDS = 10
SHUTDOWN_SECONDS = 5


class Protocol(HttpToolsProtocol):
    """uvicorn's HTTP, which here drops a reader that has stalled, and answers bad HTTP with a problem."""

    _stalled: asyncio.TimerHandle | None = None

    def pause_writing(self) -> None:
        super().pause_writing()
        self._stalled = self.loop.call_later(STALLED_READER_SECONDS, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._stalled:
            self._stalled.cancel()

    def send_400_response(self, msg: str) -> None:
        detail = "Send well-formed HTTP/1.1, with anything outside ASCII in the URL percent-encoded."
        body = problem_of(Refusal("malformed_request", detail)).model_dump_json()
        head = f"content-type: {MEDIA_TYPE}\r\ncontent-length: {len(body)}\r\nconnection: close"
        self.transport.write(f"HTTP/1.1 400 Bad Request\r\n{head}\r\n\r\n{body}".encode())
        self.transport.close()


def listen(host: str, port: int) -> socket.socket:
    [(family, *_, address), *_] = sorted(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
    listener = socket.create_server(address, family=family, backlog=2048)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # accepted sockets inherit it
    listener.set_inheritable(True)
    return listener


def serve(listener: socket.socket, workers: int) -> None:
    config = uvicorn.Config(
        "app.main:create_app",
        factory=True,
        workers=workers,
        http=Protocol,
        ws="none",
        access_log=False,  # it would log tickets
        log_level="warning",
        server_header=False,
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
    )
    with suppress(KeyboardInterrupt):
        if workers > 1:
            Multiprocess(config, sockets=[listener]).run()
        else:
            uvicorn.Server(config).run([listener])
