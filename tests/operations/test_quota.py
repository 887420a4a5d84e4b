"""A table's size and last use, the quota, and the expiry of idle tables."""

import json
from datetime import UTC, datetime, timedelta

import pytest
from pydantic import ValidationError
from sqlalchemy import select, update

from rollwright.settings import Settings
from rollwright.store.schema import bases, events, game_tables, resources, touches
from rollwright.tables import removal
from rollwright.tables.quota import size_of
from tests.released import RELEASES
from tests.released.test_stored_data_opens import restore
from tests.support.apps import app_client, connected
from tests.support.campaigns import imported, send_import
from tests.support.chat import Channel, chat_app
from tests.support.clocks import clock_at
from tests.support.d10 import Character
from tests.support.group import CHECKS, Group, refused
from tests.support.servers import wait_for


def assert_counted(client, table_id):
    """Its row has the size of all its rows, and the time of its last event."""
    with connected(client) as connection:
        row = connection.execute(select(game_tables).filter_by(id=table_id)).one()
        held = [
            connection.execute(select(rows).filter_by(table_id=table_id)).mappings().all()
            for rows in (events, touches, resources, bases)
        ]
    assert row.size == sum(map(size_of, held)) > 0
    assert abs(row.used_at - max(held[0], key=lambda event: event["seq"])["at"].timestamp()) < 1


def test_the_size_follows_each_change_and_an_import(group):
    hero = Character(group.gm, name="林")
    hero.edit(name="Лин", metadata={"notes": "無限" * 500}, description="恐怖" * 2000)
    group.ann.post(CHECKS, {"pool": 5, "metadata": {"from": "恐怖"}})
    group.gm.delete(hero.path)
    group.gm.post(f"/events/{group.seq}/undo")
    assert_counted(group.http, group.id)
    assert_counted(group.http, imported(group.http, group.gm.get("/export")).table_id)


def test_the_tables_of_the_first_release_get_their_size(database_url, tmp_path):
    restore(RELEASES[0], database_url, tmp_path)
    with app_client(database_url) as client:
        for table in json.loads((RELEASES[0] / "tables.json").read_bytes()):
            assert_counted(client, table["id"])


def test_a_full_table_takes_no_more_but_can_be_read_and_deleted(group):
    gm, ann, key = group.gm, group.ann, {"Idempotency-Key": "k"}
    hero, code = Character(gm), gm.post("/invitations", {"role": "player"})["code"]
    with connected(group.http) as connection:
        connection.execute(update(game_tables).filter_by(id=group.id).values(size=10**9 - 1))
    last = ann.post(CHECKS, {"pool": 3}, key)
    with group.unchanged():
        problem = refused(ann.send("POST", CHECKS, {"pool": 3}), 409, "quota_exceeded")
        assert (problem["limit"], "1,000 MB" in problem["detail"]) == (10**9, True)
        refused(gm.send("PATCH", hero.path, {"name": "Mei"}), 409, "quota_exceeded")
        joining = group.http.post("/v1/invitations/accept", json={"code": code, "name": "Mei"})
        refused(joining, 409, "quota_exceeded")
        assert ann.post(CHECKS, {"pool": 3}, key) == last == ann.get("/events")["items"][-1]
    assert Group(group.http).gm.post(CHECKS, {"pool": 3})
    gm.post(f"/members/{ann.id}/token")
    for path in (f"/members/{ann.id}", hero.path, ""):
        gm.delete(path)


def test_chat_tells_of_a_full_table_and_starts_a_new_one_once_it_is_deleted(shared):
    channel = Channel(shared(chat_app, "sqlite"))
    ann = channel.person("Ann")
    ann(".r 1d6")
    with connected(channel.http) as connection:
        connection.execute(update(game_tables).filter_by(id=channel.table_id).values(size=10**9))
    for person in (ann, channel.person("Newcomer")):
        assert "used up its 1,000 MB" in person.refused(".r 1d6")
    channel.table.delete()
    assert ann(".r 1d6")["table"] != channel.table_id


@pytest.mark.slow
def test_an_import_past_the_quota_is_refused(api, monkeypatch):
    gm = Group(api).gm
    gm.post("/commands", {"text": "x10 .ww 2000a8"})
    monkeypatch.setattr(api.app_state["services"].tables, "quota", 10**6)
    refused(send_import(api, gm.get("/export")), 409, "quota_exceeded")


def test_only_an_idle_table_expires_and_only_if_that_is_turned_on(database_url):
    now = datetime.now(UTC)
    with app_client(database_url) as client:
        with clock_at(now - timedelta(days=31)):
            idle, revived = Group(client), Group(client)
        with clock_at(now - timedelta(days=29)):
            revived.gm.post(CHECKS, {"pool": 1})
        with connected(client) as connection:  # as if it was used after the search
            assert not removal.expire(connection, revived.id, now - timedelta(days=30))
    with app_client(database_url) as client:
        assert idle.gm.via(client).get()
    with app_client(database_url, expire_idle_days="30") as client:

        def table_ids():
            with connected(client) as connection:
                return connection.scalars(select(game_tables.c.id)).all()

        wait_for(lambda: table_ids() == [revived.id])
        refused(idle.gm.via(client).send("GET"), 401)


def test_the_settings_as_people_write_them(monkeypatch):
    def read(name, text):
        with monkeypatch.context() as changed:
            changed.setenv(f"ROLLWRIGHT_{name.upper()}", text)
            return getattr(Settings(), name)

    sizes = {"500MB": 5 * 10**8, " 1.5 gb ": 15 * 10**8, "2GiB": 2**31, "2000000": 2 * 10**6, "Off": None}
    assert {text: read("table_quota", text) for text in sizes} == sizes
    assert [read("expire_idle_days", text) for text in (" 90 ", "OFF", "")] == [90, None, None]
    for text in ("500", "0", "1,5GB", "1 000 MB", "-1GB", "lots", "9EB"):
        with pytest.raises(ValidationError, match="such as 500MB"):
            read("table_quota", text)
    for text in ("0", "1.5", "3 months"):
        with pytest.raises(ValidationError, match="number of days"):
            read("expire_idle_days", text)
