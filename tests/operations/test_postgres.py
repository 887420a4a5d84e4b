"""PostgreSQL's URLs as hosts hand them out, and failovers."""

import logging
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psycopg
import pytest
from pydantic import ValidationError
from sqlalchemy import text
from sqlalchemy.exc import OperationalError

from rollwright.settings import Settings
from rollwright.store.engines import opened
from rollwright.store.urls import describe, parse_url, postgres_parameters
from tests.support.apps import app_client
from tests.support.group import CHECKS, Group, refused
from tests.support.postgres import Cluster, empty_database, free_port
from tests.support.servers import wait_for

PASSWORD = "hunter two+%/?"
LISTENERS = "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN%'"


@pytest.mark.parametrize(
    ("url", "expected", "shown"),
    [
        ("me:a%20b@db:6/x", {"password": "a b", "host": "db", "port": 6}, "me@db:6/x"),
        ("me@corp:a/b?c%@db/x", {"user": "me@corp", "password": "a/b?c%"}, "me%40corp@db/x"),
        ("db/x?options=-c%20search_path%3Dy", {"options": "-c search_path=y"}, "db/x"),
        ("db/x?options=-c+search_path=y&user=a@b", {"options": "-c search_path=y", "user": "a@b"}, "db/x"),
        ("me:pw@a:1,[::1]:2,c/x", {"host": "a,::1,c", "port": "1,2,"}, "me@a:1,[::1]:2,c/x"),
        ("a,b/x?port=6", {"port": "6,6", "target_session_attrs": "read-write"}, "a:6,b:6/x"),
        ("/x?host=a:1&host=b:2&target_session_attrs=any", {"target_session_attrs": "any"}, "a:1,b:2/x"),
        ("me@%2Frun%2Fpg:6/x", {"host": "/run/pg", "port": "6"}, "me@%2Frun%2Fpg:6/x"),
        ("/x?host=/run/pg&password=pw", {"host": "/run/pg", "password": "pw"}, "%2Frun%2Fpg/x"),
    ],
)
def test_a_url_is_read_as_its_writer_meant(url, expected, shown):
    for scheme in ("postgres", "postgresql", "postgresql+psycopg2"):
        parsed = parse_url(f"{scheme}://{url}")
        assert postgres_parameters(parsed).items() >= expected.items()
        assert describe(parsed) == f"postgresql://{shown}"


@pytest.mark.parametrize(
    ("url", "remedy"),
    [
        ("me:a@hunter2@db/x", "%40"),
        ("me:a@hunter2/b@db/x", "%40"),
        ("me:a@hunter2?b@db/x", "%40"),
        ("db:5432/x?password=a@hunter2", "%40"),
        ("db/x?password=a&hunter2=b", "%26"),
        ("me:hunter2/x", "USER:PASSWORD@HOST"),
        ("me:hunter2@a:1,b:c/x", "USER:PASSWORD@HOST"),
    ],
)
def test_a_refused_url_is_not_quoted_even_in_a_traceback(url, remedy):
    with pytest.raises(ValidationError, match=remedy) as raised:
        Settings(database_url=f"postgresql://{url}")
    assert "hunter2" not in "".join(traceback.format_exception(raised.value))


@pytest.fixture(scope="module")
def cluster(postgres_binaries):
    """One of these tests' own, in which the role `player` needs a password."""
    started = Cluster()
    rules = started.folder / "pg_hba.conf"
    rules.write_text(
        "local all player scram-sha-256\nhost all player all scram-sha-256\n" + rules.read_text()
    )
    with started:
        run(started.url, f"CREATE ROLE player LOGIN SUPERUSER PASSWORD '{PASSWORD}'")
        yield started


def run(url, statement):
    with psycopg.connect(url, autocommit=True) as connection:
        done = connection.execute(statement)
        return done.description and done.fetchall()


@pytest.mark.parametrize(
    "place",
    [
        "127.0.0.1:{port}/{name}?options=-c%20statement_timeout%3D60s",
        "127.0.0.1:{closed},127.0.0.1:{port}/{name}",
        "{socket}:{port}/{name}",
    ],
    ids=["options", "several hosts", "socket"],
)
def test_wake_ups_connect_as_the_rest_does_and_log_no_password(cluster, place, caplog):
    caplog.set_level(logging.DEBUG)
    with empty_database(cluster.url) as plain:
        socket = str(cluster.folder).replace("/", "%2F")
        name = parse_url(plain).database
        place = place.format(port=cluster.port, closed=free_port(), socket=socket, name=name)
        with (
            app_client(f"postgresql://player:{PASSWORD}@{place}") as client,
            psycopg.connect(plain, autocommit=True) as other_process,
        ):
            gm = Group(client).gm
            [(listener,)] = wait_for(lambda: run(plain, LISTENERS), 10)
            other_process.execute("LISTEN rollwright")
            gm.post(CHECKS, {"pool": 1})
            assert [each.payload for each in other_process.notifies(timeout=10, stop_after=1)] == [
                gm.table_id
            ]
            run(plain, f"SELECT pg_terminate_backend({listener})")
            wait_for(lambda: "Wake-ups are down" in caplog.text)
    assert "hunter" not in caplog.text


@contextmanager
def read_only(cluster):
    def set_to(value):
        run(cluster.url, f"ALTER SYSTEM SET default_transaction_read_only = {value}")
        run(cluster.url, "SELECT pg_reload_conf()")
        wait_for(lambda: run(cluster.url, "SHOW transaction_read_only") == [(value,)])

    set_to("on")
    try:
        yield
    finally:
        set_to("off")


def test_writes_come_back_after_a_read_only_spell_and_readiness_tells(cluster):
    with empty_database(cluster.url) as url, app_client(url) as client:
        gm, name = Group(client).gm, parse_url(url).database
        # Sessions that begin now stay read-only for life, as on a host that is no longer the primary.
        run(cluster.url, f"ALTER DATABASE {name} SET default_transaction_read_only = on")
        run(
            cluster.url,
            f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'",
        )
        refused(gm.send("POST", CHECKS, {"pool": 1}), 503, "unavailable")
        refused(client.get("/readyz"), 503, "unavailable")
        assert gm.get()["seq"] == 1
        run(cluster.url, f"ALTER DATABASE {name} RESET default_transaction_read_only")
        assert gm.post(CHECKS, {"pool": 1})["seq"] == 2
        assert client.get("/readyz").status_code == 200


def test_reads_writes_and_wake_ups_all_move_to_the_host_that_takes_writes(cluster):
    with Cluster() as second:
        with app_client(second.url) as client:
            on_second = Group(client).gm
        hosts = f"127.0.0.1:{cluster.port},127.0.0.1:{second.port}"
        with app_client(f"postgresql://rollwright@{hosts}/postgres", database_connections=1) as client:
            gm = on_second.via(client)
            refused(gm.send("GET"), 401)
            refused(gm.send("POST", CHECKS, {"pool": 1}), 401)
            with read_only(cluster):
                assert gm.post(CHECKS, {"pool": 1})["seq"] == 2
                assert wait_for(lambda: gm.send("GET").is_success)
                assert wait_for(lambda: run(second.url, f"{LISTENERS} OR query LIKE 'SELECT pg_notify%'"))


def test_the_first_roll_after_all_idle_connections_were_cut_succeeds(cluster):
    with empty_database(cluster.url) as url, app_client(url) as client:
        gms = [Group(client).gm for _ in range(3)]
        waiting = "SELECT pid FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
        with ThreadPoolExecutor() as threads, psycopg.connect(url) as holder:
            holder.execute("SELECT id FROM game_tables FOR UPDATE")  # so each roll takes its own connection
            for gm in gms:
                threads.submit(gm.post, CHECKS, {"pool": 1})
            writers = wait_for(lambda: len(found := run(url, waiting)) == len(gms) and found)
        for (pid,) in writers:
            run(url, f"SELECT pg_terminate_backend({pid}, 5000)")
        assert [gm.post(CHECKS, {"pool": 1})["seq"] for gm in gms] == [3, 3, 3]


@pytest.mark.slow
def test_a_connection_lost_before_its_cursor_is_closed_fails_with_no_traceback_logged(new_database, caplog):
    url = new_database("postgres")
    with opened(parse_url(url), writes=False) as engine, engine.connect() as connection:
        own = connection.execute(text("SELECT pg_backend_pid()"), execution_options={"yield_per": 1})
        run(url, f"SELECT pg_terminate_backend({own.fetchone()[0]}, 5000)")
        own.close()
        with pytest.raises(OperationalError):
            connection.commit()
    assert not caplog.records
