import sqlite3
from contextlib import closing

import pytest

from tests.soak.checks import faults_of
from tests.soak.running import soaking
from tests.support.postgres import Cluster
from tests.support.servers import wait_for

CHARACTERS = "kind = 'd10.character' AND table_id = :id"
# What a faulty server might leave in a table's rows, and the faults that must be found.
HARMS = {
    "UPDATE events SET member_name = 'Zed' WHERE table_id = :id AND seq = :seq": {
        "lost",
        "changed",
        "webhook",
    },
    "DELETE FROM replays WHERE table_id = :id": {"doubled", "changed"},
    f"UPDATE resources SET payload = replace(payload, '\"brawl\":3', '\"brawl\":4') WHERE {CHARACTERS}": {
        "sheet"
    },
    "UPDATE game_tables SET secret = randomblob(32) WHERE id = :id": {"unverified"},
    "UPDATE webhooks SET delivered_seq = :seq + 1 WHERE table_id = :id": {"webhook"},
    "UPDATE member_roles SET role = 'spectator' WHERE table_id = :id AND role = 'player'": {"refused"},
}


def test_postgres_and_its_server_are_killed_and_the_history_is_whole(postgres_binaries):
    with Cluster() as cluster, soaking(cluster.url, 2, 5, cluster) as soak:
        soak.play(["database", "server"])
        soak.wait_for_webhooks()
        assert list(soak.faults()) == []
        assert soak.figures()["retries"] >= 2


@pytest.mark.slow
def test_a_server_on_sqlite_is_killed_and_only_a_harmed_history_has_faults(tmp_path):
    file = tmp_path / "rollwright.db"
    with soaking(f"sqlite:///{file}", len(HARMS), 2) as soak:
        soak.play(["server", "server"])
        players = soak.clients[::2]
        rolls = [player.choices()[0] for player in players]
        for player, roll in zip(players, rolls, strict=True):
            player.send(roll)
        soak.wait_for_webhooks()
        assert list(soak.faults()) == []

        with closing(sqlite3.connect(file)) as database, database:
            for table, harm in zip(soak.tables, HARMS, strict=True):
                assert database.execute(
                    harm, {"id": table.gm.table_id, "seq": table.gm.get()["seq"]}
                ).rowcount
        soak.kill_server()  # it may remember the rows as they were
        for player, roll in zip(players, rolls, strict=True):
            for request in (roll, player.choices()[0], player.choices()[0]):
                player.send(request)
        soak.wait_for_webhooks()
        assert [{fault.kind for fault in faults_of(table)} for table in soak.tables] == list(HARMS.values())

        with closing(sqlite3.connect(file)) as database, database:
            database.execute(
                f"UPDATE resources SET payload = '{{}}' WHERE {CHARACTERS}", {"id": table.gm.table_id}
            )
        assert table.gm.send("GET", table.characters["Ann"].path).status_code == 500
        soak.tables.clear()
        assert wait_for(lambda: {fault.kind for fault in soak.faults()}) == {"logged"}
