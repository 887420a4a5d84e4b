"""Drills with real processes: crashes, outages, full disks and held locks."""

import asyncio
import os
import resource
import signal
import socket
import sqlite3
import subprocess
import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import islice

import httpx
import psycopg
import pytest
from sqlalchemy import event

from rollwright.store.database import Database
from rollwright.store.urls import parse_url
from tests.support.apps import app_client
from tests.support.group import ACTIONS, CHECKS, Group, assert_subset, refused
from tests.support.postgres import Cluster
from tests.support.servers import Server, wait_for

CUT_CONNECTIONS = (
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'rollwright'"
)


class Players:
    """Eight players who keep rolling on one action, and retry with the same key until they are answered."""

    def __init__(self, gm):
        self.gm = gm
        self.action = f"{ACTIONS}/{gm.post(ACTIONS, {'name': 'Epic', 'pool': 1, 'dc': 10_000})['id']}"
        self.answered, self.setbacks = [], []
        self._stop = threading.Event()

    def _try(self, key):
        try:
            response = self.gm.send("POST", f"{self.action}/rolls", None, {"Idempotency-Key": key})
        except httpx.TransportError:
            self.setbacks.append("no answer")
            return None
        if response.status_code == 201:
            return response.json()
        refused(response, 503, "unavailable")
        assert response.headers["retry-after"] == "1"
        self.setbacks.append(503)
        return None

    def _play(self):
        while not self._stop.is_set():
            key = str(uuid.uuid4())
            self.answered.append(wait_for(lambda key=key: self._try(key), 120))

    def wait_for_more(self):
        goal = len(self.answered) + 30
        wait_for(lambda: len(self.answered) >= goal, 120)

    @contextmanager
    def playing(self):
        with ThreadPoolExecutor(8) as threads:
            players = [threads.submit(self._play) for _ in range(8)]
            try:
                self.wait_for_more()
                yield
                self.wait_for_more()
            finally:
                self._stop.set()
        for player in players:
            player.result()

    def assert_each_rolled_once(self):
        export = self.gm.get("/export")
        assert_subset(export["events"][2:], sorted(self.answered, key=lambda event: event["seq"]))
        assert [event["seq"] for event in export["events"]] == list(range(1, len(self.answered) + 3))
        assert export["resources"][0]["periods_elapsed"] == len(self.answered)


def test_kill_9_under_load_loses_no_answered_roll_and_repeats_none(database_url):
    with Server(database_url) as server:
        players = Players(Group(server.http).gm)
        with players.playing():
            for _ in range(2):
                server.process.kill()
                server.process.wait()
                server.start()
                players.wait_for_more()
        assert "no answer" in players.setbacks
        players.assert_each_rolled_once()


def test_postgres_killed_under_load_gives_503_and_then_recovers_with_the_feeds(postgres_binaries):
    with Cluster(durable=True) as cluster, Server(cluster.url) as server:
        gm = Group(server.http).gm
        players, ticket = Players(gm), gm.post("/stream-tickets")["ticket"]
        with gm.stream(after=2) as feed:
            with players.playing():
                cluster.kill()
                wait_for(lambda: 503 in players.setbacks)
                refused(server.http.get("/readyz"), 503, "unavailable")
                assert server.http.get("/healthz").status_code == 200
                assert server.http.post("/v1/d10/checks", json={"pool": 3}).status_code == 200
                assert "retry: 1000" in server.http.get(f"{gm.base}/events/stream?ticket={ticket}").text
                cluster.start()
                players.wait_for_more()
                with psycopg.connect(cluster.url, autocommit=True) as admin:
                    for _ in range(3):
                        assert admin.execute(CUT_CONNECTIONS).rowcount
                        players.wait_for_more()
            players.assert_each_rolled_once()
            followed = list(islice(feed, len(players.answered)))
        assert followed == sorted(players.answered, key=lambda event: event["seq"])
        assert server.http.get("/readyz").status_code == 200
        assert "no answer" not in players.setbacks
        assert "Traceback" not in server.log


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_disk_with_no_room_gives_503_and_writes_nothing_by_half(new_database):
    with Server(new_database("sqlite")) as server:
        players = Players(Group(server.http).gm)
        with players.playing():
            # Past this size a write fails as on a full disk, to the log file too.
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (4096, resource.RLIM_INFINITY))
            wait_for(lambda: players.setbacks.count(503) > 20)
            assert players.gm.get(players.action)["status"] == "active"
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        assert "no answer" not in players.setbacks
        players.assert_each_rolled_once()


@contextmanager
def lock_held(database_url, table_id):
    if database_url.startswith("sqlite"):
        with closing(sqlite3.connect(parse_url(database_url).database)) as connection:
            connection.execute("BEGIN IMMEDIATE")
            yield
    else:
        with psycopg.connect(database_url) as connection:
            connection.execute("SELECT FROM game_tables WHERE id = %s FOR UPDATE", (table_id,))
            yield


@pytest.mark.slow
def test_a_lock_held_for_long_gives_503_and_stops_nothing_else(database_url, backend):
    with Server(database_url) as server, ThreadPoolExecutor(20) as threads:
        stuck, other = Group(server.http), Group(server.http)
        with stuck.unchanged(), lock_held(database_url, stuck.id):
            rolls = [threads.submit(stuck.gm.send, "POST", CHECKS, {"pool": 1}) for _ in range(20)]
            assert stuck.seq == 1
            if backend == "postgres":  # tables never lock each other
                assert other.gm.post(CHECKS, {"pool": 1})["seq"] == 2
            for roll in rolls:
                refused(roll.result(), 503, "unavailable")
        assert stuck.gm.post(CHECKS, {"pool": 1})["seq"] == 2


def test_a_full_queue_refuses_at_once(database_url, monkeypatch):
    with app_client(database_url) as client, ThreadPoolExecutor(8) as threads:
        group = Group(client)
        monkeypatch.setattr("rollwright.store.database.MAX_WAITING", 3)
        with lock_held(database_url, group.id):
            rolls = [threads.submit(group.gm.send, "POST", CHECKS, {"pool": 1}) for _ in range(8)]
            wait_for(lambda: sum(roll.done() for roll in rolls) >= 5)
        answers = [roll.result() for roll in rolls]
        assert sum("too much work" in answer.text for answer in answers) == 5
        assert group.seq == 1 + sum(answer.status_code == 201 for answer in answers)


def test_sigterm_finishes_the_requests_in_flight(database_url):
    with Server(database_url) as server, socket.create_connection(("127.0.0.1", server.port)) as slow:
        gm, body = Group(server.http).gm, b'{"pool": 3}'
        head = f"POST {gm.base}{CHECKS} HTTP/1.1\r\nAuthorization: Bearer {gm.token}\r\nExpect: 100-continue"
        slow.sendall(f"{head}\r\nContent-Length: {len(body)}\r\n\r\n".encode())
        assert b"100 Continue" in slow.recv(100)
        with gm.stream(after=1) as feed:
            server.process.terminate()
            assert list(feed) == []
        slow.sendall(body)
        assert slow.recv(100).startswith(b"HTTP/1.1 201")
        server.process.wait(30)
        assert "Traceback" not in server.log


@pytest.mark.slow
@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGINT])
def test_shutting_down_while_connections_arrive_is_clean(new_database, ending):
    def knock(_):
        with suppress(OSError):
            for number in range(20_000):
                with socket.create_connection(("127.0.0.1", server.port)) as connection:
                    connection.sendall(b"GET /v1/aspects/ladder HTTP/1.1\r\n\r\n")
                    if number % 100 == 99:  # or a slow server would fall ever further behind
                        connection.recv(1)

    with Server(new_database("sqlite")) as server, ThreadPoolExecutor(4) as threads:
        threads.map(knock, range(4))
        wait_for(lambda: server.log.count("get_ladder") > 200)
        server.process.send_signal(ending)
        server.process.wait(30)
        assert '"error"' not in server.log


@pytest.mark.slow
def test_workers_end_with_a_supervisor_that_is_killed(new_database):
    def port_is_free():
        with suppress(OSError), socket.create_server(("127.0.0.1", server.port)):
            return True

    with Server(new_database("sqlite"), "--workers", "2") as server:
        server.process.kill()
        assert wait_for(port_is_free, 60)


@pytest.mark.slow
def test_a_worker_that_dies_at_its_start_is_replaced_at_once(new_database):
    def workers():
        command = ["pgrep", "-P", str(server.process.pid), "-f", "spawn_main"]
        return list(map(int, subprocess.run(command, capture_output=True).stdout.split()))

    server = Server(new_database("sqlite"), "--workers", "2")
    server.launch()
    with ExitStack() as stack:
        stack.push(server)
        first, *_ = wait_for(workers, 120)
        os.kill(first, signal.SIGSTOP)
        time.sleep(1)  # the supervisor's first health check is now waiting for it
        os.kill(first, signal.SIGKILL)
        assert wait_for(lambda: len(set(workers()) - {first}) == 2, 15)  # that check would give up after 30


def test_work_whose_commit_failed_in_any_way_is_not_done_again(database_url):
    database, done = Database(parse_url(database_url), 1, True), []

    def fail(_):
        raise RuntimeError("no answer")

    def work(connection):
        done.append(connection)
        event.listen(connection, "commit", fail)

    async def two_in_one_commit():
        return await asyncio.gather(
            *(database.write("table", work) for _ in range(2)), return_exceptions=True
        )

    with closing(database):
        assert list(map(str, asyncio.run(two_in_one_commit()))) == ["no answer"] * 2
    assert len(done) == 2
