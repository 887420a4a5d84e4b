import sqlite3
from contextlib import closing
from itertools import product

import pytest

from rollwright.tables.access import hash_of
from tests.soak.checks import faults_of
from tests.soak.clients import ACCEPT_CODE, MAKE_CODE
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
        "sheet",
        "sync",
    },
    f"UPDATE resources SET payload = json_set(payload, '$.purse.points', 5000) WHERE {CHARACTERS}": {
        "sheet",
        "sync",
    },
    "UPDATE pairing_codes SET code_hash = :used_code WHERE code_hash = :unused_code": {"pairing"},
    "UPDATE game_tables SET secret = randomblob(32) WHERE id = :id": {"unverified"},
    "UPDATE webhooks SET delivered_seq = :seq + 1 WHERE table_id = :id": {"webhook"},
    "UPDATE member_roles SET role = 'spectator' WHERE table_id = :id AND role = 'player'": {
        "refused",
        "sync",
    },
}


def request_to(client, path):
    return next(each for each in client.choices() if each.path.endswith(path))


def new_code(table):
    table.codes[table.gm.post(MAKE_CODE)["code"]] = table.gm.id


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
        players = soak.clients[::2]
        for player, path in product(players, ("/uses", "/transfers", "/purchases")):
            player.send(request_to(player, path))
        soak.play(["server", "server"])
        rolls, used_codes = [player.choices()[0] for player in players], []
        for player, roll in zip(players, rolls, strict=True):
            new_code(player.table)
            player.send(request_to(player, ACCEPT_CODE))
            used_codes.append(request_to(player, ACCEPT_CODE))
            new_code(player.table)
            player.send(roll)
        soak.wait_for_webhooks()
        assert list(soak.faults()) == []

        with closing(sqlite3.connect(file)) as database, database:
            for table, harm in zip(soak.tables, HARMS, strict=True):
                *_, used, unused = map(hash_of, table.codes)
                values = {"id": table.gm.table_id, "seq": table.gm.get()["seq"]}
                assert database.execute(harm, values | {"used_code": used, "unused_code": unused}).rowcount
        soak.kill_server()  # it may remember the rows as they were
        for player, roll, used_code in zip(players, rolls, used_codes, strict=True):
            for request in (roll, player.choices()[0], player.choices()[0], used_code):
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
