import pytest
from sqlalchemy import select

from rollwright.store.engines import open_engine
from rollwright.store.schema import metadata
from rollwright.store.urls import parse_url
from tests.support.apps import app_client
from tests.support.d10 import Character
from tests.support.group import ACTIONS, CHECKS, Caller, Group, assert_subset, refused
from tests.support.receivers import shared_receiver
from tests.support.servers import wait_for

KEY, OTHER_KEY = {"Authorization": "Bearer key-1"}, {"Authorization": "Bearer key-2"}


@pytest.fixture
def keyed(database_url):
    with app_client(database_url, api_keys="key-1, key-2") as client:
        yield client


def test_settings_merge_and_null_restores_a_default(group):
    group.gm.patch("", {"settings": {"manual_dice": True, "aspects": {"budget": 9, "access": "mundane"}}})
    table = group.gm.patch("", {"name": "Renamed", "settings": {"aspects": {"access": None, "max_rank": 6}}})
    aspects = {"budget": 9, "access": "ether", "max_rank": 6}
    assert_subset(
        table, {"name": "Renamed", "version": 3, "settings": {"manual_dice": True, "aspects": aspects}}
    )
    assert group.gm.get() == table
    assert group.gm.patch("", {"settings": None})["settings"]["manual_dice"] is False
    refused(group.gm.send("PATCH", "", {"name": None}), 422, pointer="/name")
    twins = {"aspects": {"template": [{"name": "A", "rank": 1}, {"name": "a", "rank": 2}]}}
    refused(group.gm.send("PATCH", "", {"settings": twins}), 422, "invalid_build")


def test_a_replaced_or_revoked_token_ends_at_once(group):
    ann = group.ann
    again = Caller(group.http, group.id, group.gm.post(f"/members/{ann.id}/token")["token"])
    refused(ann.send("GET"), 401)
    assert again.get("/members/me")["id"] == ann.id
    group.gm.delete(f"/members/{ann.id}")
    refused(again.send("GET"), 401)


def test_a_table_never_loses_its_last_gm(group):
    me = f"/members/{group.gm.id}"
    refused(group.gm.send("DELETE", me), 409, "last_gm")
    refused(group.gm.send("PATCH", me, {"role": "player"}), 409, "last_gm")
    group.gm.patch(f"/members/{group.ann.id}", {"role": "gm"})
    group.ann.delete(me)
    refused(group.ann.send("DELETE", f"/members/{group.ann.id}"), 409, "last_gm")


def test_a_gm_acts_as_a_member_with_just_its_rights_and_view(group):
    as_ann = group.gm.acting_as(group.ann)
    assert as_ann.post(CHECKS, {"pool": 1})["member_id"] == group.ann.id
    assert as_ann.post(CHECKS, {"pool": 1, "visibility": "blind"})["type"] == "hidden"
    refused(as_ann.send("PATCH", "", {"name": "Mine"}), 403)
    refused(group.ann.acting_as(group.gm).send("GET"), 403)
    refused(group.gm.acting_as(Group(group.http).ann).send("GET"), 404)


def test_what_a_removed_member_owned_can_be_handed_on(group):
    made = group.ann.post(ACTIONS, {"name": "A", "pool": 1, "dc": 9, "visibility": "private"})
    action = f"{ACTIONS}/{made['id']}"
    group.gm.delete(f"/members/{group.ann.id}")
    refused(group.gm.send("PATCH", action, {"owner": "nobody"}), 404, pointer="/owner")
    group.gm.patch(action, {"owner": group.bob.id})
    assert group.bob.post(f"{action}/rolls")["data"]["action"]["owner"] == group.bob.id


def test_lists_page_in_order(group):
    ids = [group.gm.id] + [group.join(f"P{number}").id for number in range(4)]
    first = group.gm.get("/members", limit=3)
    rest = group.gm.get("/members", limit=2, after=first["next"])
    assert [member["id"] for member in first["items"] + rest["items"]] == ids
    assert (rest["next"], rest["as_of_seq"]) == (None, 5)


def test_a_table_has_room_for_so_many(group, monkeypatch):
    monkeypatch.setattr("rollwright.engine.members.Member.most_at_a_table", 2)
    monkeypatch.setattr("rollwright.engine.resources.Resource.most_at_a_table", 1)
    group.ann.post(ACTIONS, {"name": "A", "pool": 1, "dc": 1})
    refused(group.gm.send("POST", "/members", {"name": "B", "role": "player"}), 409, "limit_reached")
    refused(group.gm.send("POST", ACTIONS, {"name": "B", "pool": 1, "dc": 1}), 409, "limit_reached")


def test_api_keys_guard_new_tables_and_the_routes_without_state(keyed):
    member = Group(keyed, headers=KEY).spectator
    for headers in ({}, {"Authorization": "Bearer key-3"}):
        refused(keyed.post("/v1/d10/checks", json={"pool": 1}, headers=headers), 401)
        refused(keyed.post("/v1/tables", json={}, headers=headers), 401)
    refused(keyed.post("/v1/tables", json={"name": "T"}, headers=member.headers), 401)
    for headers in (KEY, OTHER_KEY, member.headers):
        assert keyed.get("/v1/aspects/ladder", headers=headers).status_code == 200
    assert keyed.get("/healthz").status_code == 200


def test_a_bot_needs_only_its_key_and_its_own_ids(keyed):
    group = Group(keyed, headers=KEY, external_id="guild-7", metadata={"locale": "ru"})
    Group(keyed, headers=KEY, external_id="guild-8")
    Group(keyed, headers=OTHER_KEY, external_id="guild-7")
    refused(
        keyed.post("/v1/tables", json={"name": "T", "external_id": "guild-7"}, headers=KEY),
        409,
        "external_id_taken",
    )
    first = keyed.get("/v1/tables", params={"limit": 1}, headers=KEY).json()
    rest = keyed.get("/v1/tables", params={"after": first["next"]}, headers=KEY).json()
    assert [table["external_id"] for table in first["items"] + rest["items"]] == ["guild-7", "guild-8"]
    [table] = keyed.get("/v1/tables", params={"external_id": "guild-7"}, headers=KEY).json()["items"]
    assert (table["id"], table["metadata"]) == (group.id, {"locale": "ru"})

    bot = Caller(keyed, table["id"], "key-1")
    bot.post("/members", {"name": "Mei", "role": "gm", "external_id": "user-1"})
    refused(
        bot.send("POST", "/members", {"name": "X", "role": "gm", "external_id": "user-1"}),
        409,
        "external_id_taken",
    )
    [mei] = bot.get("/members", external_id="user-1")["items"]
    assert bot.post(CHECKS, {"pool": 1}, {"Rollwright-Member": mei["id"]})["member_id"] == mei["id"]
    refused(bot.send("DELETE", f"/members/{group.gm.id}"), 409, "first_gm")
    refused(Caller(keyed, group.id, "key-2").send("GET"), 404)


def test_secrets_are_stored_as_hashes_and_a_deleted_table_leaves_nothing(keyed, database_url):
    def dump():
        engine = open_engine(parse_url(database_url), writes=False)
        with engine.begin() as connection:
            rows = {name: connection.execute(select(table)).all() for name, table in metadata.tables.items()}
        engine.dispose()
        del rows["stamps"], rows["server_secrets"]  # these hold nothing of a table
        return rows

    group = Group(keyed, headers=KEY)
    token = group.gm.post("/members", {"name": "Ann", "role": "player"}, {"Idempotency-Key": "k"})["token"]
    group.gm.post("/webhooks", {"url": shared_receiver().inbox().url})
    ticket = group.gm.post("/stream-tickets")["ticket"]
    code = group.gm.post("/invitations", {"role": "player"})["code"]
    group.gm.post("/members/me/pairing-codes")
    group.gm.succeed("POST", 200, "/chat", {"text": ".bot off"})
    group.gm.delete(f"/members/{group.join('Bob', external_id='bob').id}")
    Character(group.gm, description="Large enough to have a base. " * 120)
    assert all(rows for name, rows in dump().items() if name != "removals")
    stored = repr([tuple(row) for rows in dump().values() for row in rows])
    assert [secret for secret in (group.gm.token, token, ticket, code, "key-1") if secret in stored] == []
    group.gm.delete()
    wait_for(lambda: not any(dump().values()))
    refused(group.gm.send("GET"), 401)
