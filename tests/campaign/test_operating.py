"""Imports and keys, with real processes."""

import json
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import httpx
import pytest
from sqlalchemy import func, select, update
from typer.testing import CliRunner

from rollwright.cli import cli
from rollwright.cli.common import Failure
from rollwright.importing.steps import Import
from rollwright.refusal import Refusal
from rollwright.store.engines import open_engine
from rollwright.store.migrations import upgrade
from rollwright.store.schema import events, game_tables, metadata, removals
from rollwright.store.urls import parse_url
from rollwright.tables import removal
from tests.support.apps import app_client, connected
from tests.support.campaigns import assert_same_game, imported, send_import
from tests.support.group import CHECKS, Caller, Group, refused
from tests.support.servers import Server, run_cli, wait_for


def with_many_notes(http, count):
    gm = Group(http).gm
    gm.post("/notes", {"text": "On and on."})
    export = gm.get("/export")
    export["events"][1:] = (export["events"][1] | {"seq": seq} for seq in range(2, count + 2))
    export["table"]["seq"] = count + 1
    return export


@pytest.fixture
def run(database_url):
    """Runs a function of a connection in a transaction of its own."""
    engine = open_engine(parse_url(database_url), writes=True)

    def run(work):
        with engine.begin() as connection:
            return work(connection)

    yield run
    engine.dispose()


def count(rows):
    return lambda connection: connection.scalar(select(func.count()).select_from(rows))


def make_due(connection):
    connection.execute(update(removals).values(due=datetime.now(UTC) - timedelta(seconds=1)))


@pytest.mark.slow
def test_a_killed_import_is_never_seen_and_its_rows_go(database_url, run):
    key = {"Authorization": "Bearer key"}
    with Server(database_url, api_keys="key") as server, ThreadPoolExecutor(1) as thread:
        server.http.headers.update(key)
        export, other = with_many_notes(server.http, 10_000), Group(server.http).gm
        other.post(CHECKS, {"pool": 1})
        tables, before = (
            server.http.get("/v1/tables").json(),
            [run(count(each)) for each in metadata.sorted_tables],
        )
        sending = thread.submit(send_import, server.http, export)
        wait_for(lambda: run(count(events)) > 1000)
        assert server.http.get("/v1/tables").json() == tables
        half_made = run(lambda connection: connection.scalar(select(removals.c.table_id)))
        refused(Caller(server.http, half_made, "key").send("GET"), 404)
        assert other.post(CHECKS, {"pool": 1})["seq"] == 3  # other tables play on
        before[metadata.sorted_tables.index(events)] += 1
        server.process.kill()
        with pytest.raises(httpx.TransportError):
            sending.result()

    # To another server it might still be under way, until it has written nothing for some minutes.
    assert run(removal.tables_to_remove) == []
    assert not run(lambda connection: removal.remove_some_rows(connection, half_made))
    run(make_due)
    with app_client(database_url):
        wait_for(lambda: not run(count(removals)))
    assert [run(count(each)) for each in metadata.sorted_tables] == before


def test_an_import_that_was_taken_for_dead_is_never_published(api, database_url, run, tmp_path):
    upgrade(parse_url(database_url))
    (path := tmp_path / "export.json").write_text(json.dumps(with_many_notes(api, 1)))
    with path.open("rb") as file:
        job = Import(file, None)
        *writes, publish = filter(None, job.steps())
    for write in (*writes, make_due):
        run(write)
    with pytest.raises(Refusal, match="stood still"):
        run(publish)
    assert job.made is None


def test_the_external_id_is_checked_again_when_it_is_published(client, tmp_path):
    (path := tmp_path / "export.json").write_text(
        json.dumps(Group(client, external_id="x").gm.get("/export"))
    )
    with path.open("rb") as file, connected(client) as connection:
        first, second = (list(filter(None, Import(file, b"key").steps())) for _ in "ab")
        for write in (*second[:-1], *first):
            write(connection)
        with pytest.raises(Refusal, match="external_id"):
            second[-1](connection)
        assert (
            connection.scalar(select(func.count()).select_from(game_tables).filter_by(key_hash=b"key")) == 1
        )
        connection.rollback()


def test_the_operator_imports_a_table_and_moves_it_to_a_new_key(api, database_url, tmp_path):
    source = Group(api, external_id="channel")
    source.ann.post(CHECKS, {"pool": 3})
    export, path = source.gm.get("/export"), tmp_path / "export.json"
    path.write_text(json.dumps(export))
    done = run_cli("admin", "import", path, "--key", stdin="old\n", database_url=database_url)
    table_id, token = done.stdout.split()

    with app_client(database_url, api_keys=["old", "new", "other"]) as client:
        gm, by_old, by_new = (Caller(client, table_id, each) for each in (token, "old", "new"))
        assert_same_game(by_old.get("/export"), export)
        ticket = by_old.post("/stream-tickets")["ticket"]
        retry = {"json": {"name": "Second"}, "headers": {"Idempotency-Key": "second"}}
        second = client.post(
            "/v1/tables", json=retry["json"], headers=retry["headers"] | by_old.headers
        ).json()
        untouched = imported(client, export, {"Authorization": "Bearer other"})

        clash = run_cli("admin", "rekey", stdin="old\nother\n", database_url=database_url)
        assert (
            clash.stderr
            == 'rollwright: Both keys have a table with the external id "channel": delete one of them.\n'
        )
        done = run_cli("admin", "rekey", stdin="\ufeff old \r\n\r\nnew", database_url=database_url)
        assert done.stdout.startswith("Tables moved: 2."), done.stderr
        assert by_new.get() == gm.get()
        refused(by_old.send("GET"), 404)
        refused(client.get(f"{gm.base}/events/stream", params={"ticket": ticket}), 401)
        again = client.post("/v1/tables", json=retry["json"], headers=retry["headers"] | by_new.headers)
        assert again.json() == second | {"token": None}
        assert Caller(client, untouched.table_id, "other").get()


def test_the_operators_mistakes_get_one_line_and_leave_nothing(api, new_database, tmp_path, monkeypatch):
    database_url, export = new_database("sqlite"), with_many_notes(api, 500)
    monkeypatch.setenv("ROLLWRIGHT_DATABASE_URL", database_url)
    (path := tmp_path / "export.json").write_text(json.dumps(export | {"members": []}))
    for arguments, typed, cause in (
        (["import", str(path)], "", "lacks the member"),
        (["import", str(tmp_path / "none.json")], "", "No such file"),
        (["rekey"], "old\n", "one key a line"),
        (["rekey"], "old\nold\n", "the same"),
        (["rekey"], "old\na,b\n", "no spaces or commas"),
        (["rekey"], "old\nnew\n", "no tables"),
    ):
        failure = CliRunner().invoke(cli, ["admin", *arguments], typed).exception
        assert isinstance(failure, Failure), failure
        assert cause in str(failure)
    engine = open_engine(parse_url(database_url), writes=False)
    with engine.begin() as connection:
        assert count(game_tables)(connection) == count(events)(connection) == 0
    engine.dispose()


@pytest.mark.slow
def test_an_upload_may_be_slow_while_it_keeps_coming(api, new_database):
    quick = "import rollwright.server.protocol as p; p.REQUEST_WITHIN_SECONDS = 2"
    program = (sys.executable, "-c", f"{quick}; from rollwright.cli import main; main()")
    body = json.dumps(with_many_notes(api, 10_000)).encode()
    head = (
        b"POST /v1/tables/import HTTP/1.1\r\nHost: here\r\nExpect: 100-continue\r\nContent-Length: %d\r\n\r\n"
    )
    database_url = new_database("sqlite")
    with Server(database_url, program=program) as server:

        def started(content, length):
            connection = socket.create_connection(("127.0.0.1", server.port), 30)
            connection.sendall(head % length)
            assert connection.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"  # so it has been let in
            connection.sendall(content)
            return connection

        small = json.dumps(with_many_notes(api, 1)).encode()
        assert send_import(server.http, b"").status_code != 503
        with started(small, len(small) + 45) as slow, started(small, len(small) + 1) as stalled:
            assert send_import(server.http, b"").status_code == 503  # two at once for an address
            for _ in range(45):
                time.sleep(0.1)
                slow.sendall(b" ")
            assert [each.recv(12) for each in (slow, stalled)] == [b"HTTP/1.1 201", b"HTTP/1.1 408"]

        # One whose caller has left is given up, since nobody would get its token.
        engine = open_engine(parse_url(database_url), writes=False)

        def rows(table):
            with engine.begin() as connection:
                return count(table)(connection)

        with started(body, len(body)):
            wait_for(lambda: rows(removals))
        wait_for(lambda: not rows(removals))
        assert rows(game_tables) == 1
        engine.dispose()
