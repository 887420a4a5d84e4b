from dataclasses import replace

import pytest
from sqlalchemy import select

from rollwright.store.engines import open_engine
from rollwright.store.schema import metadata
from rollwright.store.urls import parse_url
from tests.support.contract import operations
from tests.support.d10 import Character
from tests.support.group import ACTIONS, CHECKS, COMBATS, Caller, Group, refused
from tests.support.servers import Server
from tests.tour import API_KEY, Tour

NO_CHANGES = ("/odds", "/price", "/stream-tickets", "/chat")
NOVEL = {"name": "Novel", "pool": 2, "dc": 99}


def is_a_change(operation):
    path = operation["path"]
    return "{table_id}" in path and operation["method"] != "GET" and not path.endswith(NO_CHANGES)


def test_every_change_has_a_dry_run_that_stores_nothing(database_url):
    tried, players = set(), {}
    engine = open_engine(parse_url(database_url), writes=False)
    # The server moves these on by itself.
    watched = [each for each in metadata.sorted_tables if each.name not in ("stamps", "webhooks")]

    def rows(table_id):
        with engine.begin() as connection:
            hooks = connection.execute(select(metadata.tables["webhooks"].c.id)).all()
            return hooks, [
                set(
                    connection.execute(
                        select(each).where(each.c.get("table_id", each.c.get("id")) == table_id)
                    )
                )
                for each in watched
                if {"table_id", "id"} & set(each.c.keys())
            ]

    def try_dry(tour, step):
        if not is_a_change(step.operation):
            return
        tried.add(step.operation["operationId"])
        if tour.table_id not in players:
            gm = Caller(tour.http, tour.table_id, tour.token)
            players[tour.table_id] = gm.post("/members", {"name": "Onlooker", "role": "player"})["token"]
        dry, player = replace(step, query=step.query | {"dry_run": "true"}), players[tour.table_id]
        before = rows(tour.table_id)
        passed = dry.send(tour.http, tour.token)
        assert (passed.status_code, passed.content) == (204, b""), step
        if (answer := dry.send(tour.http, player)).status_code != 204:
            assert answer.json() == step.send(tour.http, player).json()
        assert rows(tour.table_id) == before, step

    with Server(database_url, api_keys=API_KEY) as server:
        Tour(server.http, try_dry).run()
    engine.dispose()
    assert tried == {name for name, each in operations().items() if is_a_change(each)}


def test_a_dry_run_gets_the_refusal_of_the_real_request(group):
    ann, action = group.ann, group.gm.post(ACTIONS, NOVEL | {"external_id": "novel"})
    combat = {"name": "Brawl", "external_id": "brawl", "fighters": []}
    group.gm.post(COMBATS, combat)
    rolling = combat | {"fighters": [{"character": Character(ann).id}]}
    for code, caller, *request in [
        ("external_id_taken", ann, "POST", COMBATS, rolling),
        ("invalid_request", ann, "POST", CHECKS, {"pool": "many"}),
        ("forbidden", ann, "POST", CHECKS, {"pool": 1, "faces": [5]}),
        ("faces_mismatch", group.gm, "POST", CHECKS, {"pool": 2, "faces": [5]}),
        ("external_id_taken", ann, "POST", ACTIONS, NOVEL | {"external_id": "novel"}),
        ("stale_version", group.gm, "PATCH", f"{ACTIONS}/{action['id']}", {"dc": 5}, {"If-Match": '"9"'}),
        ("bad_command", ann, "POST", "/commands", {"text": ".ww 7+"}),
    ]:
        dry, real = caller.send(*request, dry_run="true"), caller.send(*request)
        assert dry.json()["code"] == code
        assert (dry.status_code, dry.json()) == (real.status_code, real.json())


def test_a_dry_run_neither_keeps_nor_replays_a_key(group):
    key = {"Idempotency-Key": "one"}
    assert group.gm.send("POST", CHECKS, {"pool": 1}, key, dry_run="true").status_code == 204
    assert "idempotent-replayed" not in group.gm.send("POST", CHECKS, {"pool": 2}, key).headers
    for pool in (2, 3):
        dry = group.gm.send("POST", CHECKS, {"pool": pool}, key, dry_run="true")
        assert (dry.status_code, dry.headers.get("idempotent-replayed")) == (204, None)


def test_a_dry_run_meets_the_quota(new_database):
    with Server(new_database("sqlite"), table_quota="1MB") as server:
        gm = Group(server.http).gm
        while gm.send("POST", "/notes", {"text": "字" * 2000}).is_success:
            pass
        assert gm.send("POST", CHECKS, {"pool": 1}, dry_run="true").json()["code"] == "quota_exceeded"


@pytest.mark.parametrize("value", ["", "maybe", "tru"])
def test_an_unclear_dry_run_changes_nothing(group, value):
    with group.unchanged():
        refused(group.gm.send("POST", CHECKS, {"pool": 1}, dry_run=value), 422, "invalid_request")


def test_dry_run_false_is_a_real_request(group):
    assert group.gm.post(CHECKS, {"pool": 1}, dry_run="false")["seq"] == group.seq


def test_a_route_with_no_dry_run_refuses_one(group):
    with group.unchanged():
        refused(group.gm.send("POST", "/chat", {"text": ".ww 3"}, dry_run="true"), 422, "invalid_request")
    refused(group.http.post("/v1/tables?dry_run=true", json={"name": "A"}), 422, "invalid_request")
