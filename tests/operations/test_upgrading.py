"""A migration never happens unasked, unsaved or under an earlier release's server."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from rollwright.store.urls import parse_url
from tests.released import RELEASES
from tests.released.test_stored_data_opens import restore
from tests.support.commands import failure_of, printed_by
from tests.support.servers import Server, started_together


def connect_as_a_released_server(url):
    if url.startswith("postgres"):
        return psycopg.connect(url, autocommit=True, application_name="rollwright")
    connection = sqlite3.connect(parse_url(url).database)
    connection.execute("PRAGMA journal_mode = WAL")
    revision_in(connection)
    return connection


def revision_in(connection):
    return connection.execute("SELECT version_num FROM alembic_version").fetchall()


def contents_of(file):
    with closing(sqlite3.connect(file)) as connection:
        return list(connection.iterdump())


@pytest.mark.slow
@pytest.mark.parametrize("release", RELEASES[:2], ids=lambda release: release.name)
def test_a_command_that_reads_leaves_an_old_file_as_it_is(release, new_database, tmp_path):
    file = Path(shutil.copy(release / "rollwright.sqlite", tmp_path))
    for command in (["admin", "tables"], ["db", "copy", "--to", new_database("postgres")]):
        assert "rollwright db upgrade" in failure_of(f"sqlite:///{file}", *command)
    assert list(tmp_path.iterdir()) == [file]
    assert file.read_bytes() == (release / "rollwright.sqlite").read_bytes()


def test_a_command_that_reads_makes_no_database(database_url, backend):
    cause = "no SQLite file" if backend == "sqlite" else "no data of Rollwright"
    for _ in range(2):
        assert cause in failure_of(database_url, "admin", "tables")


@pytest.mark.slow
def test_a_migration_waits_for_the_earlier_server_to_stop(database_url, tmp_path):
    restore(RELEASES[0], database_url, tmp_path)
    with closing(connect_as_a_released_server(database_url)) as connection:
        before = revision_in(connection)
        assert "stop that first" in failure_of(database_url, "db", "upgrade")
        assert revision_in(connection) == before
    printed_by(database_url, "db", "upgrade")
    with closing(connect_as_a_released_server(database_url)):
        assert "up to date" in printed_by(database_url, "db", "upgrade")


def test_servers_that_start_together_migrate_once_and_keep_one_copy(database_url, backend, tmp_path):
    restore(RELEASES[0], database_url, tmp_path)
    with started_together([Server(database_url) for _ in range(3)]) as servers:
        logs = "".join(server.log for server in servers)
    if backend == "sqlite":
        [copy] = Path(parse_url(database_url).database).parent.glob("*-before-upgrade-*.db")
        assert logs.count(str(copy)) == 1
        assert contents_of(copy) == contents_of(shutil.copy(RELEASES[0] / "rollwright.sqlite", tmp_path))
        assert copy.stat().st_mode & 0o077 == 0


def test_a_migration_that_fails_changes_nothing_and_leaves_no_copy(tmp_path):
    file = shutil.copy(RELEASES[0] / "rollwright.sqlite", tmp_path)
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("CREATE TABLE bases (in_the_way)")
    before = contents_of(file)
    assert "already exists" in failure_of(f"sqlite:///{file}", "db", "upgrade")
    assert contents_of(file) == before
    assert not list(tmp_path.glob("*.db"))
