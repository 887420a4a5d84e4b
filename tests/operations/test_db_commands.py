from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.apps import app_client
from tests.support.group import ACTIONS, CHECKS, Group
from tests.support.receivers import answer, shared_receiver
from tests.support.servers import Server, run_cli
from tests.webhooks.hooks import Hook


def test_upgrade_builds_an_empty_database_and_is_safe_to_repeat(database_url):
    for _ in range(2):
        assert "up to date" in run_cli("db", "upgrade", database_url=database_url).stdout


def test_a_backup_taken_under_load_is_a_whole_database(new_database, tmp_path):
    url, file = new_database("sqlite"), tmp_path / "backup.db"
    with Server(url) as server, ThreadPoolExecutor(1) as threads:
        gm = Group(server.http).gm
        gm.post(CHECKS, {"pool": 3})
        backup = threads.submit(run_cli, "db", "backup", file, database_url=url)
        while not backup.done():
            gm.post(CHECKS, {"pool": 3})
        assert backup.result().returncode == 0
        events = gm.get("/export")["events"]
    assert "exists" in run_cli("db", "backup", file, database_url=url).stderr
    assert [path.name for path in tmp_path.iterdir()] == ["backup.db"]
    with app_client(f"sqlite:///{file}") as client:
        restored = gm.via(client).get("/export")
    *kept, retirement = restored["events"]
    assert kept == events[: len(kept)]
    assert kept[-1]["proof"]["next_commitment"] == retirement["proof"]["commitment"]


@pytest.mark.slow
def test_a_copy_to_postgres_keeps_tokens_keys_proofs_and_undo(new_database):
    source, target, key = new_database("sqlite"), new_database("postgres"), {"Idempotency-Key": "k"}
    with app_client(source) as client:
        group = Group(client, name="無限\t\\N\n恐怖")
        ann = group.ann
        action = ann.post(ACTIONS, {"name": "A", "pool": 3, "dc": 99, "visibility": "private"})
        rolls = f"{ACTIONS}/{action['id']}/rolls"
        hook = Hook(group.gm, shared_receiver().inbox(answer(410)), member=ann.id)
        roll, export = ann.post(rolls, None, key), group.gm.get("/export")
        webhook = hook.when(status="disabled")

    assert "Copied" in run_cli("db", "copy", "--to", target, database_url=source).stdout
    assert "empty database" in run_cli("db", "copy", "--to", target, database_url=source).stderr
    assert "pg_dump" in run_cli("db", "backup", "x", database_url=target).stderr
    with app_client(target) as client:
        gm, ann = group.gm.via(client), ann.via(client)
        copied = gm.get("/export")
        *kept, retirement = copied["events"]
        assert (kept, copied["resources"]) == (export["events"], export["resources"])
        assert retirement["proof"]["commitment"] == roll["proof"]["next_commitment"]
        assert ann.post(rolls, None, key) == roll
        hook.gm = gm
        assert hook.read() == webhook
        gm.post(f"{hook.path}/resume")
        assert hook.caught_up() == [roll["seq"], roll["seq"], retirement["seq"]]
        gm.post(f"/events/{roll['seq']}/undo")
        assert ann.post(rolls)["proof"]["commitment"] == retirement["proof"]["next_commitment"]
