"""A restore uses up each table's secret, and the chain holds."""

import json
import shutil
from copy import deepcopy

import pytest

from rollwright import verify
from rollwright.verifier import BadEvent
from tests.released import RELEASES
from tests.support.apps import app_client
from tests.support.campaigns import imported
from tests.support.commands import failure_of, printed_by
from tests.support.group import CHECKS, Caller, Group, refused

RELEASED = RELEASES[0] / "rollwright.sqlite"


def verified(export):
    return verify(json.dumps(export).encode())


def test_the_secret_that_a_lost_roll_disclosed_is_never_rolled_again(new_database, database_url, tmp_path):
    source, file = new_database("sqlite"), tmp_path / "backup.db"
    with app_client(source) as client:
        group, _ = Group(client), Group(client)
        group.ann.post(CHECKS, {"pool": 3})
        printed_by(source, "db", "backup", file)
        lost, backup = group.ann.post(CHECKS, {"pool": 3}), file.read_bytes()

    assert printed_by(database_url, "db", "restore", file).endswith("secret: 2.\n")
    again = failure_of(database_url, "db", "restore", file)
    assert "overwrites nothing" in again or "has tables of its own" in again
    assert (list(tmp_path.iterdir()), file.read_bytes()) == ([file], backup)
    printed_by(database_url, "db", "restore", "--in-place")
    with app_client(database_url) as client:
        gm, ann = group.gm.via(client), group.ann.via(client)
        restored = ann.get("/events/4")
        assert (restored["type"], restored["data"], restored["member_id"]) == ("table.restored", {}, None)
        assert restored["proof"]["secret"] == lost["proof"]["secret"]
        assert restored["proof"]["next_commitment"] != lost["proof"]["next_commitment"]
        assert ann.post(CHECKS, {"pool": 3})["proof"]["secret"] != lost["proof"]["secret"]
        refused(gm.send("POST", "/events/4/undo"), 409, "not_undoable")
        assert "restored, moved or upgraded" in gm.send("GET", "/transcript").text

        report = verified(export := gm.get("/export"))
        assert (report.restores, report.checked, report.dice_only) == ((4, 5), 2, 0)
        assert verified(imported(client, export).get("/export")).restores == (4, 5)

    (tmp_path / "export.json").write_text(json.dumps(export))
    assert "restored, moved or upgraded at event 5" in printed_by("", "verify", tmp_path / "export.json")
    for change in ({"proof": None}, {"proof": restored["proof"] | {"secret": "00" * 32}}):
        forged = deepcopy(export)
        forged["events"][3] |= change
        with pytest.raises(BadEvent, match="Event 4"):
            verified(forged)


def test_a_backup_of_the_first_release_is_restored(tmp_path):
    url = f"sqlite:///{tmp_path}/new/rollwright.db"
    printed_by(url, "db", "restore", shutil.copy(RELEASED, tmp_path))
    [file, stamp] = sorted((tmp_path / "new").iterdir())
    assert (file.name, file.stat().st_mode & 0o077, stamp.stat().st_size) == ("rollwright.db", 0, 0)
    with app_client(url) as client:
        for table in json.loads((RELEASES[0] / "tables.json").read_bytes()):
            token, old = next(iter(table["exports"].items()))
            report = verified(Caller(client, table["id"], token).get("/export"))
            assert report.restores == (old["table"]["seq"] + 1,)


def test_a_mistake_gets_one_line_and_makes_no_database(tmp_path):
    url, whole = f"sqlite:///{tmp_path}/new.db", RELEASED.read_bytes()
    for content in (b"", b"PGDMP" * 100, whole[: len(whole) // 2], whole[:-8192] + bytes(8192)):
        (tmp_path / "bad").write_bytes(content)
        assert "no whole SQLite backup" in failure_of(url, "db", "restore", tmp_path / "bad")
    assert "no file" in failure_of(url, "db", "restore", tmp_path / "none")
    for arguments in ([], ["bad", "--in-place"]):
        assert "Name a SQLite backup" in failure_of(url, "db", "restore", *arguments)
    (tmp_path / "new.db-wal").touch()
    assert "new.db-wal" in failure_of(url, "db", "restore", RELEASED)
    assert "no SQLite file" in failure_of(url, "db", "restore", "--in-place")
    assert not (tmp_path / "new.db").exists()
    (tmp_path / "other.db").touch()
    assert "has no tables" in failure_of(f"sqlite:///{tmp_path}/other.db", "db", "restore", "--in-place")
