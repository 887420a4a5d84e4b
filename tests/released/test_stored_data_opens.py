import json
import shutil

import pytest
from alembic import command
from sqlalchemy import MetaData, create_engine, insert, select, text

from rollwright import verify
from rollwright.store.engines import open_engine
from rollwright.store.migrations import alembic_config
from rollwright.store.urls import parse_url
from tests.released import RELEASES
from tests.support.group import CHECKS, Caller, assert_subset
from tests.support.servers import Server
from tests.tour import API_KEY


def restore(release, database_url, tmp_path):
    """Lay the rows down in the release's own schema, so that later migrations run on both databases."""
    url = parse_url(database_url)
    file = shutil.copy(
        release / "rollwright.sqlite", url.database if url.drivername == "sqlite" else tmp_path
    )
    if url.drivername == "sqlite":
        return
    old, new, tables = create_engine(f"sqlite:///{file}"), open_engine(url, writes=True), MetaData()
    with old.begin() as source, new.begin() as target:
        command.upgrade(
            alembic_config(target), source.scalar(text("SELECT version_num FROM alembic_version"))
        )
        target.execute(text("SET LOCAL TIME ZONE 'UTC'"))
        tables.reflect(source)
        for table in tables.sorted_tables:
            rows = [row._asdict() for row in source.execute(select(table))]
            if rows and table.name != "alembic_version":
                target.execute(insert(table), rows)
    old.dispose()
    new.dispose()


def before_the_new_secret(export):
    """A snapshot is a copy, so its tables each gain that one event."""
    *events, last = export["events"]
    assert last["type"] == "table.restored"
    table = export["table"] | {"seq": last["seq"] - 1, "commitment": last["proof"]["commitment"]}
    return export | {"table": table, "events": events}


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_released_database_opens_whole_and_play_goes_on(release, database_url, tmp_path):
    restore(release, database_url, tmp_path)
    with Server(database_url, api_keys=API_KEY) as server:
        for table in json.loads((release / "tables.json").read_text(encoding="utf-8")):
            for token, export in table["exports"].items():
                now = Caller(server.http, table["id"], token).get("/export")
                assert_subset(before_the_new_secret(now), export | {"format": 1})  # 2 was the same layout
            with Caller(server.http, table["id"], None).stream(ticket=table["ticket"], locale="ru") as feed:
                assert all(next(feed)["text"] for _ in export["events"])

            gm = Caller(server.http, table["id"], API_KEY)
            for event in reversed(gm.get("/export")["events"][:-1]):
                assert event["member_name"]
                assert event["names"].keys() == {
                    each["id"] for each in event["resources"] if each["kind"] != "invitation"
                }
                for part in event["data"].values():
                    if isinstance(part, dict) and "version" in part:
                        assert event["names"].get(part["id"]) == part.get("name")
                answer = gm.send("POST", f"/events/{event['seq']}/undo").json()
                assert answer.get("code") in (None, "not_undoable", "already_undone")
            assert gm.post(CHECKS, {"pool": 5})["proof"]["commitment"] == now["table"]["commitment"]
            undone = gm.send("GET", "/export")
            assert undone.json()["resources"] == []
            (tmp_path / "export.json").write_bytes(undone.content)
            assert verify(tmp_path / "export.json").checked

            old = Caller(server.http, table["id"], token)
            code = old.post("/members/me/pairing-codes")["code"]
            new = server.http.post("/v1/invitations/accept", json={"code": code}).json()["token"]
            listed = old.get("/members/me/tokens")["items"]
            assert [(each["current"], bool(each["created_at"])) for each in listed] == [
                (True, release.name not in ("0.1.0", "0.2.0")),  # they kept no time for a token
                (False, True),
            ]
            Caller(server.http, table["id"], new).delete(f"/members/me/tokens/{listed[0]['id']}")
            assert old.send("GET").status_code == 401
