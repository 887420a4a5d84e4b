"""Scheduled backups."""

import shutil
from datetime import UTC, datetime, timedelta

import pytest
from filelock import FileLock
from pydantic import ValidationError

from rollwright.settings import Settings
from rollwright.store.backups import back_up_if_due
from rollwright.store.engines import StoreError
from rollwright.store.migrations import upgrade
from rollwright.store.urls import parse_url
from tests.support.apps import app_client
from tests.support.group import Group
from tests.support.servers import wait_for


def made_hours_ago(folder, hours, suffix=".db"):
    file = folder / f"rollwright-{datetime.now(UTC) - timedelta(hours=hours):%Y%m%dT%H%M%SZ}{suffix}"
    file.touch()
    return file


def test_the_server_makes_a_backup_that_opens(new_database, tmp_path, caplog):
    url, folder = new_database("sqlite"), tmp_path / "new" / "backups"
    (tmp_path / "file").touch()
    with app_client(url, backup_folder=tmp_path / "file") as client:
        wait_for(lambda: "No backup was made" in caplog.text)
        gm = Group(client).gm
        export = gm.get("/export")
    with app_client(url, backup_folder=folder):
        [file] = wait_for(lambda: list(folder.glob("*.db")))
    assert file.stat().st_mode & 0o077 == 0
    with app_client(f"sqlite:///{file}") as client:
        assert gm.via(client).get("/export")["events"][:-1] == export["events"]


def test_one_is_made_when_it_is_due_and_only_then_do_old_ones_go(new_database, tmp_path, monkeypatch):
    def after_a_turn(hours):
        back_up_if_due(url, tmp_path, timedelta(hours=hours), keep=2)
        return set(tmp_path.glob("[!.]*"))

    upgrade(url := parse_url(new_database("sqlite")))
    newest, *older = (made_hours_ago(tmp_path, hours) for hours in (5, 30, 60))
    others = {made_hours_ago(tmp_path, -100), made_hours_ago(tmp_path, 90, "-mine.db")}
    before = {newest, *older, *others}
    assert after_a_turn(6) == before
    with FileLock(tmp_path / ".rollwright.lock"):  # another worker is at it
        assert after_a_turn(4) == before
    with monkeypatch.context() as changed, pytest.raises(StoreError, match="too little room"):
        changed.setattr(shutil, "disk_usage", lambda _, real=shutil.disk_usage: real(_)._replace(free=1000))
        after_a_turn(4)
    assert after_a_turn(6) == before

    made_hours_ago(tmp_path, 1, ".db.part")  # by a server that was killed
    [new] = after_a_turn(4) - before
    assert after_a_turn(4) == {new, newest, *others}


def test_a_folder_is_refused_for_postgres():
    with pytest.raises(ValidationError, match="pg_dump"):
        Settings(database_url="postgresql://me@127.0.0.1/x", backup_folder="backups")
