"""However a database comes back, no command is needed to keep a disclosed secret from being rolled again."""

import json
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path
from threading import Event

import psycopg
import pytest

from rollwright import verify
from rollwright.store.urls import parse_url
from tests.support.apps import app_client
from tests.support.commands import failure_of, printed_by
from tests.support.group import CHECKS, Group, refused
from tests.support.needs import lacking
from tests.support.postgres import Cluster, find_binaries
from tests.support.receivers import answer, shared_receiver
from tests.support.servers import Server, started_together, wait_for
from tests.webhooks.hooks import Hook


def file_of(url):
    return Path(parse_url(url).database)


def secret_of_a_roll(gm):
    return gm.post(CHECKS, {"pool": 3})["proof"]["secret"]


def restores_at(gm):
    return verify(json.dumps(gm.get("/export")).encode()).restores


def assert_retired(gm, disclosed):
    """The backup ended at event 1."""
    assert secret_of_a_roll(gm) != disclosed
    assert restores_at(gm) == (2,)


def copy_with_sqlite(source, target):
    """As the `sqlite3` shell's `.backup` and `.restore` do."""
    with closing(sqlite3.connect(source)) as reading, closing(sqlite3.connect(target)) as writing:
        reading.backup(writing)


def postgres_tool(name, *arguments):
    if not (binaries := find_binaries()):
        lacking("PostgreSQL's binaries")
    subprocess.run([binaries / name, *arguments], check=True)


def test_a_served_backup(new_database, tmp_path):
    url, backup = new_database("sqlite"), tmp_path / "backup.db"
    with Server(url) as server:
        gm = Group(server.http).gm
        printed_by(url, "db", "backup", backup)
        disclosed = secret_of_a_roll(gm)
        server.process.kill()
    for log in file_of(url).parent.glob("*.db-[ws][ah][lm]"):
        log.unlink()
    shutil.copyfile(backup, file_of(url))
    for served in (url, f"sqlite:///{backup}"):
        with Server(served) as server:
            assert_retired(gm.via(server.http), disclosed)
            assert "Tables with a new secret: 1" in server.log


@pytest.mark.parametrize("copied_back", ["the folder", "over the folder", "the file"])
def test_files_that_are_copied_back(new_database, tmp_path, copied_back):
    url, saved = new_database("sqlite"), tmp_path / "saved"
    folder = file_of(url).parent
    with app_client(url) as client:
        gm = Group(client).gm
    shutil.copytree(folder, saved)
    with app_client(url) as client:
        disclosed = secret_of_a_roll(gm.via(client))
    if copied_back == "the file":
        shutil.copy2(saved / "rollwright.db", folder)
    else:
        if copied_back == "the folder":
            shutil.rmtree(folder)
        shutil.copytree(saved, folder, dirs_exist_ok=True)
    with app_client(url) as client:
        assert_retired(gm.via(client), disclosed)


@pytest.mark.slow
def test_a_copy_to_postgres_and_the_way_back(new_database):
    source, target = new_database("sqlite"), new_database("postgres")
    with app_client(source) as client:
        gm = Group(client).gm
        assert "is in use" in failure_of(source, "db", "copy", "--to", target)
    printed_by(source, "db", "copy", "--to", target)
    with app_client(target) as client:
        disclosed = gm.via(client).get("/events/2")["proof"]["secret"]
        assert_retired(gm.via(client), disclosed)
    with app_client(source) as client:
        assert_retired(gm.via(client), disclosed)


@pytest.mark.slow
def test_a_dump_under_replicas_that_start_at_once(new_database, tmp_path):
    source, target = new_database("postgres"), new_database("postgres")
    with app_client(source) as client:
        gms = [Group(client).gm for _ in range(250)]
        postgres_tool("pg_dump", "-Fc", "-f", tmp_path / "dump", source)
        disclosed = secret_of_a_roll(gms[-1])
    postgres_tool("pg_restore", "-d", target, tmp_path / "dump")
    assert_each_is_retired_once(target, gms, disclosed)


@pytest.mark.slow
def test_a_file_under_servers_that_start_at_once(new_database, tmp_path):
    with app_client(url := new_database("sqlite")) as client:
        gms = [Group(client).gm for _ in range(250)]
        copy_with_sqlite(file_of(url), tmp_path / "copy.db")
        disclosed = secret_of_a_roll(gms[-1])
    assert_each_is_retired_once(f"sqlite:///{tmp_path}/copy.db", gms, disclosed)


def assert_each_is_retired_once(url, gms, disclosed):
    with started_together([server := Server(url, "--workers", "2"), Server(url)]) as servers:
        assert {gm.via(server.http).get()["seq"] for gm in gms} == {2}
        assert_retired(gms[-1].via(server.http), disclosed)
        assert not any("Traceback" in server.log for server in servers)


def test_a_standby_that_lost_a_roll_and_is_promoted(postgres_binaries):
    with Cluster() as primary, app_client(primary.url) as client:
        gm, standby = Group(client).gm, Cluster(standby_of=primary)
        disclosed = secret_of_a_roll(gm)
    with standby:
        with psycopg.connect(standby.url, autocommit=True) as connection:
            connection.execute("SELECT pg_promote()")
        with app_client(standby.url) as client:
            assert_retired(gm.via(client), disclosed)
        with psycopg.connect(standby.url, autocommit=True) as connection:
            connection.execute("CHECKPOINT")
        with app_client(standby.url) as client:
            assert restores_at(gm.via(client)) == (2,)


def test_a_restore_under_a_running_server(database_url, backend, tmp_path):
    backup, may_answer = tmp_path / "backup", Event()

    def answer_after_the_restore(request):
        may_answer.wait(60)
        answer(204)(request)

    with Server(database_url) as server:
        gm = Group(server.http).gm
        hook = Hook(gm, shared_receiver().inbox(answer(204), answer(204), answer_after_the_restore))
        if backend == "sqlite":
            copy_with_sqlite(file_of(database_url), backup)
            stamps = set(file_of(database_url).parent.glob("*-stamp-*"))
        else:
            postgres_tool("pg_dump", "-Fc", "-f", backup, database_url)
        disclosed, *_ = [secret_of_a_roll(gm) for _ in range(3)]
        wait_for(lambda: len(hook.inbox.posts) == 3)
        if backend == "sqlite":
            wait_for(lambda: not any(map(Path.exists, stamps)))
            copy_with_sqlite(backup, file_of(database_url))
        else:
            postgres_tool("pg_restore", "--clean", "--single-transaction", "-d", database_url, backup)

        assert "restored" in refused(gm.send("POST", CHECKS, {"pool": 3}), 503, "unavailable")["detail"]
        wait_for(lambda: gm.get()["seq"] == 2)
        assert_retired(gm, disclosed)
        may_answer.set()
        assert hook.caught_up() == [2, 3, 4, 2, 3]


def test_a_restart_a_crash_and_housekeeping_write_nothing(database_url, backend):
    with Server(database_url) as server:
        gm = Group(server.http).gm
        for stop in (server.process.terminate, lambda: server.process.kill()):
            secret_of_a_roll(gm)
            stop()
            server.process.wait()
            if backend == "sqlite":
                printed_by(database_url, "db", "compact")
            else:
                with psycopg.connect(database_url, autocommit=True) as connection:
                    connection.execute("VACUUM FULL")
            server.start()
        assert gm.get()["seq"] == 3
    if backend == "sqlite":
        assert len(list(file_of(database_url).parent.glob("*-stamp-*"))) == 1


def test_a_webhooks_ids_are_new_after_each_return_but_a_repeat_keeps_its_own(new_database, tmp_path):
    url, inbox = new_database("sqlite"), shared_receiver().inbox(answer(410))
    with app_client(url) as client:
        hook = Hook(gm := Group(client).gm, inbox)
        secret_of_a_roll(gm)
        hook.when(status="disabled")
    for served in [*(f"sqlite:///{shutil.copy(file_of(url), tmp_path / name)}" for name in "ab"), url]:
        with app_client(served) as client:
            hook.gm = gm.via(client)
            hook.gm.post(f"{hook.path}/resume")
            secret_of_a_roll(hook.gm)
            hook.caught_up()
    assert inbox.seqs == [2, 2, 3, 4, 2, 3, 4, 2, 3]
    ids = {post.headers["webhook-id"] for post in inbox.posts}
    assert len(ids) == len({post.body for post in inbox.posts}) == 6
