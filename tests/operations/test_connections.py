"""What one connection can and cannot make the server hold."""

import asyncio
import json
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, suppress

import httpx
import pytest

from rollwright.http.bodies import MAX_LARGE_BODIES_OF_AN_ADDRESS
from rollwright.server.protocol import MAX_PIPELINED
from rollwright.server.slow_readers import STALLED_SECONDS, SlowReaders
from tests.support.group import CHECKS, Group, refused
from tests.support.servers import Server, wait_for

POST = b"POST /v1/d10/checks HTTP/1.1\r\nHost: x\r\n"


def connect(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=60)


def answers_on(connection):
    """The status and JSON of each answer, until the server closes."""
    with connection.makefile("rb") as reader:
        for status_line in reader:
            headers = dict(line.rstrip().split(b": ", 1) for line in iter(reader.readline, b"\r\n"))
            yield int(status_line.split()[1]), json.loads(reader.read(int(headers[b"content-length"])))


def answer_on(connection):
    return next(answers_on(connection))


def head_of(method, caller, path):
    return f"{method} {caller.base}{path} HTTP/1.1\r\nAuthorization: Bearer {caller.token}\r\n".encode()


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


@pytest.mark.parametrize(
    "behind", [b"hello\r\n\r\n", POST + b"Transfer-Encoding: chunked\r\n\r\nxyz\r\n"], ids=["head", "body"]
)
def test_a_roll_is_not_answered_with_the_refusal_of_what_follows_it(sqlite_server, behind):
    gm = Group(sqlite_server.http).gm
    with connect(sqlite_server) as connection:
        connection.sendall(head_of("POST", gm, CHECKS) + b'Content-Length: 11\r\n\r\n{"pool": 1}' + behind)
        answers = list(answers_on(connection))
    assert [status for status, _ in answers] == [201, 400]
    assert answers[0][1] == gm.get("/events")["items"][-1]


def test_an_answer_comes_in_one_piece_and_a_head_with_no_body_is_not_held(sqlite_server):
    with connect(sqlite_server) as connection:
        for _ in range(20):
            connection.sendall(POST + b'Content-Length: 11\r\n\r\n{"pool": 1}')
            assert connection.recv(10_000).endswith(b"}")
        connection.sendall(b"HEAD /healthz HTTP/1.1\r\n\r\n")
        assert connection.recv(10_000).endswith(b"\r\n\r\n")


def test_a_pipeline_is_answered_up_to_its_cap(sqlite_server):
    with connect(sqlite_server) as connection:
        connection.sendall(b"GET /healthz HTTP/1.1\r\n\r\n" * (MAX_PIPELINED + 9))
        *served, (status, problem) = answers_on(connection)
    assert [status for status, _ in served] == [200] * (1 + MAX_PIPELINED)
    assert status == 503
    assert f"{MAX_PIPELINED} requests" in problem["detail"]


def test_a_feed_with_a_request_behind_it_ends_when_its_reader_leaves(new_database):
    with Server(new_database("sqlite")) as server:
        feed = head_of("GET", Group(server.http).gm, "/events/stream") + b"\r\n"
        with connect(server) as connection:
            connection.sendall(feed * 2)
            assert connection.recv(65_536).startswith(b"HTTP/1.1 200")
            assert server.metric("rollwright_open_feeds") == 1
        wait_for(lambda: server.metric("rollwright_open_feeds") == 0)
        assert "Traceback" not in server.log


@pytest.mark.slow
def test_a_full_server_refuses_connections_until_one_closes(new_database):
    small = "import rollwright.cli as c, rollwright.server.protocol as p; p.MAX_CONNECTIONS = 3; c.cli()"
    with (
        Server(new_database("sqlite"), program=(sys.executable, "-c", small)) as server,
        ExitStack() as stack,
    ):
        held = [stack.enter_context(connect(server)) for _ in range(3)]
        for connection in held:
            connection.sendall(b"GET /healthz HTTP/1.1\r\n\r\n")
            assert answer_on(connection)[0] == 200
        with connect(server) as one_more:
            status, problem = answer_on(one_more)
        assert (status, problem["code"]) == (503, "unavailable")
        held[0].close()
        assert wait_for(lambda: server.http.get("/v1/aspects/ladder").is_success)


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


@pytest.mark.slow
def test_large_bodies_wait_in_a_small_room_and_slow_senders_are_dropped(sqlite_server):
    def post(size):
        return sqlite_server.http.post("/v1/d10/checks", content=b'{"pool": 1}'.ljust(size))

    with ExitStack() as stack:
        silent, half_a_head, *uploads = (
            stack.enter_context(connect(sqlite_server)) for _ in range(MAX_LARGE_BODIES_OF_AN_ADDRESS + 2)
        )
        half_a_head.sendall(POST)
        for upload in uploads:
            upload.sendall(POST + b"Content-Length: 50000\r\n\r\n" + b" " * 40_000)
        assert post(100).status_code == 200
        refused(wait_for(lambda: (answer := post(40_000)).is_error and answer), 503, "unavailable")
        with httpx.Client(transport=httpx.HTTPTransport(local_address="127.0.0.2")) as neighbour:
            large = b'{"pool": 1}'.ljust(40_000)
            assert neighbour.post(f"{sqlite_server.url}/v1/d10/checks", content=large).status_code == 200

        assert {answer_on(upload)[1]["code"] for upload in uploads} == {"request_timeout"}
        for connection in (silent, half_a_head):
            with suppress(ConnectionResetError):
                assert connection.recv(1) == b""
    assert post(40_000).status_code == 200


@pytest.fixture(scope="module")
def large_log(new_database):
    """A server, and the GM of a table whose first page of events takes 2 MB."""
    with Server(new_database("sqlite")) as server:
        gm = Group(server.http).gm
        for _ in range(16):
            gm.post(CHECKS, {"pool": 2000})
        yield server, gm


def asking(server, gm, path):
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 16_384)
    connection.settimeout(60)
    connection.connect(("127.0.0.1", server.port))
    connection.sendall(head_of("GET", gm, path) + b"\r\n")
    return connection


def megabytes_of(server):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(server.process.pid)])) / 1024


@pytest.mark.slow
def test_a_slow_reader_that_keeps_reading_gets_the_whole_answer(large_log):
    received = b""
    with asking(*large_log, "/export") as reader:
        slow_until = time.monotonic() + 2.2 * STALLED_SECONDS
        while not received.endswith(b"\r\n0\r\n\r\n"):
            received += (piece := reader.recv(4096))
            assert piece
            time.sleep(0.2 if time.monotonic() < slow_until else 0)
    assert received.count(b'{"seq":') == 17


@pytest.mark.slow
def test_idle_feeds_keep_nothing_of_what_they_sent(large_log):
    server, gm = large_log
    with ExitStack() as stack:
        for number in range(25):
            feed = stack.enter_context(gm.stream())
            assert any(event["seq"] == 17 for event in feed)
            if number == 4:  # by now the allocator has what it needs for one
                before = megabytes_of(server)
        assert megabytes_of(server) - before < 35  # the text alone of 20 pages is 40 MB


def test_an_export_whose_table_is_deleted_midway_is_visibly_cut_short(new_database):
    with Server(new_database("sqlite")) as server:
        gm = Group(server.http).gm
        for _ in range(35):
            gm.post(CHECKS, {"pool": 2000})
        with asking(server, gm, "/export") as reader:
            assert reader.recv(100).startswith(b"HTTP/1.1 200")
            gm.delete()
            assert not b"".join(iter(lambda: reader.recv(65_536), b"")).endswith(b"\r\n0\r\n\r\n")
        assert "cut short" in server.log
        assert "Traceback" not in server.log


def test_past_the_cap_on_unsent_answers_the_stalest_reader_goes(monkeypatch):
    async def stall_three():
        watched, transports = SlowReaders(), []
        with ExitStack() as stack:
            for _ in range(3):
                ours, _theirs = map(stack.enter_context, socket.socketpair())
                transport, _ = await asyncio.get_running_loop().connect_accepted_socket(
                    asyncio.Protocol, ours
                )
                stack.callback(transport.abort)
                transport.write(bytes(10_000_000))
                watched.watch(transport)
                transports.append(transport)
            return [transport.is_closing() for transport in transports]

    monkeypatch.setattr("rollwright.server.slow_readers.MAX_UNSENT_BYTES", 25_000_000)
    assert asyncio.run(stall_three()) == [True, False, False]
