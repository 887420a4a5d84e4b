"""What one connection can and cannot make the server hold."""

import json
import socket
from contextlib import ExitStack, suppress

import pytest

from app.api.bodies import MAX_LARGE_BODIES
from tests.support.group import refused
from tests.support.servers import wait_for

POST = b"POST /v1/d10/checks HTTP/1.1\r\nHost: x\r\n"


def connect(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=60)


def answer_on(connection):
    """The status and JSON of the next answer."""
    with connection.makefile("rb") as reader:
        status = int(reader.readline().split()[1])
        headers = dict(line.rstrip().split(b": ", 1) for line in iter(reader.readline, b"\r\n"))
        return status, json.loads(reader.read(int(headers[b"content-length"])))


@pytest.mark.parametrize(
    ("request_bytes", "status", "code"),
    [
        (b"hello\r\n\r\n", 400, "malformed_request"),
        (b"CONNECT x:1 HTTP/1.1\r\n\r\n", 400, "malformed_request"),
        (POST + b"Content-Length: 9999999999\r\n\r\n", 413, "body_too_large"),
        (POST + b"Transfer-Encoding: chunked\r\n\r\n200000\r\n" + b" " * (2**20 + 1), 413, "body_too_large"),
        (POST + b"X-Endless: " + b"a" * 66_000, 431, "headers_too_large"),
    ],
    ids=["not HTTP", "CONNECT", "declared length", "chunked", "endless header"],
)
def test_a_refusal_comes_before_the_request_ends(sqlite_server, request_bytes, status, code):
    with connect(sqlite_server) as connection:
        connection.sendall(request_bytes)
        answered, problem = answer_on(connection)
    assert (answered, problem["code"]) == (status, code)


@pytest.mark.parametrize("in_one_piece", [True, False])
def test_an_offer_of_h2c_does_not_lose_the_body(sqlite_server, in_one_piece):
    body = b'{"pool": 1, "faces": [8]}'
    offer = b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AA\r\n"
    head = POST + offer + b"Content-Length: %d\r\n\r\n" % len(body)
    with connect(sqlite_server) as connection:
        for _ in range(2):
            for piece in [head + body] if in_one_piece else [head, body]:
                connection.sendall(piece)
                sqlite_server.http.get("/healthz")  # by now the piece has been read
            assert answer_on(connection)[1]["successes"] == 1


def test_large_bodies_wait_in_a_small_room_and_slow_senders_are_dropped(sqlite_server):
    def post(size):
        return sqlite_server.http.post("/v1/d10/checks", content=b'{"pool": 1}'.ljust(size))

    with ExitStack() as stack:
        silent, half_a_head, *uploads = (
            stack.enter_context(connect(sqlite_server)) for _ in range(MAX_LARGE_BODIES + 2)
        )
        half_a_head.sendall(POST)
        for upload in uploads:
            upload.sendall(POST + b"Content-Length: 50000\r\n\r\n" + b" " * 40_000)
        assert post(100).status_code == 200
        refused(wait_for(lambda: (answer := post(40_000)).is_error and answer), 503, "unavailable")

        assert {answer_on(upload)[1]["code"] for upload in uploads} == {"request_timeout"}
        for connection in (silent, half_a_head):
            with suppress(ConnectionResetError):
                assert connection.recv(1) == b""
    assert post(40_000).status_code == 200
