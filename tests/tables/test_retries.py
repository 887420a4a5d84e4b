from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from alembic import command
from sqlalchemy import text

from rollwright.store.engines import open_engine
from rollwright.store.migrations import alembic_config
from rollwright.store.urls import parse_url
from rollwright.tables import replays
from tests.support.apps import app_client
from tests.support.group import ACTIONS, CHECKS, Caller, Group, refused
from tests.support.sheets import Sheet, aspects

KEY = {"Idempotency-Key": "one"}
NOVEL = {"name": "Novel", "pool": 2, "dc": 99}


def test_the_same_request_gets_the_first_answer_again(group):
    sheet = Sheet(group, aspects(A=1))
    for number, request in enumerate(
        [
            ("POST", CHECKS, {"pool": 9}),
            ("POST", ACTIONS, NOVEL),
            ("PATCH", "", {"name": "New"}),
            ("DELETE", sheet.path, None),
        ]
    ):
        key = {"Idempotency-Key": str(number)}
        first = group.gm.send(*request, key)
        with group.unchanged():
            again = group.gm.send(*request, key)
        assert first.is_success
        assert (again.status_code, again.content) == (first.status_code, first.content)
        assert [again.headers.get(name) for name in ("location", "etag")] == [
            first.headers.get(name) for name in ("location", "etag")
        ]
        assert (first.headers.get("idempotent-replayed"), again.headers["idempotent-replayed"]) == (
            None,
            "true",
        )


def test_a_key_belongs_to_one_request_of_one_member(group):
    first = group.ann.post(CHECKS, {"pool": 9, "dc": 2}, KEY)
    assert group.ann.post(CHECKS, {"dc": 2.0, "pool": 9}, KEY) == first
    refused(group.ann.send("POST", CHECKS, {"pool": 8, "dc": 2}, KEY), 422, "idempotency_mismatch")
    refused(group.ann.send("POST", ACTIONS, NOVEL, KEY), 422, "idempotency_mismatch")
    assert group.bob.post(CHECKS, {"pool": 9, "dc": 2}, KEY)["seq"] > first["seq"]

    one, other = (group.gm.post(ACTIONS, NOVEL)["id"] for _ in range(2))
    group.gm.post(f"{ACTIONS}/{one}/rolls", None, KEY)
    refused(group.gm.send("POST", f"{ACTIONS}/{other}/rolls", None, KEY), 422, "idempotency_mismatch")


def test_a_refusal_is_not_stored_and_a_replay_has_no_token(group):
    refused(group.gm.send("POST", CHECKS, {"pool": 1, "faces": []}, KEY), 422)
    first = group.gm.post("/members", {"name": "Ann", "role": "player"}, KEY)
    assert first["token"]
    assert group.gm.post("/members", {"name": "Ann", "role": "player"}, KEY) == first | {"token": None}


def test_if_match_stops_a_stale_change_but_not_its_own_replay(group):
    action = f"{ACTIONS}/{group.gm.post(ACTIONS, NOVEL)['id']}"
    headers = {"If-Match": group.gm.send("GET", action).headers["etag"]}
    first = group.gm.post(f"{action}/rolls", None, headers | KEY)
    with group.unchanged():
        assert (
            refused(group.gm.send("POST", f"{action}/rolls", None, headers), 412, "stale_version")["version"]
            == 2
        )
        refused(group.gm.send("DELETE", "", None, {"If-Match": '"7"'}), 412)
        assert group.gm.post(f"{action}/rolls", None, headers | KEY) == first
    for tag in ('W/"2"', "3", '"1", "4"', "*"):
        group.gm.post(f"{action}/rolls", None, {"If-Match": tag})


def test_keys_outlive_a_restart_and_are_cleared_away_later(database_url, monkeypatch):
    with app_client(database_url) as client:
        gm = Group(client).gm
        first = gm.post(CHECKS, {"pool": 9}, KEY)
    engine = open_engine(parse_url(database_url), writes=True)
    with app_client(database_url) as client:
        for keep, replayed in ((timedelta(hours=24), True), (timedelta(0), False)):
            monkeypatch.setattr(replays, "KEEP_REPLAYS", keep)
            with engine.begin() as connection:
                replays.forget_old_replays(connection)
            assert (gm.via(client).post(CHECKS, {"pool": 9}, KEY) == first) is replayed
    engine.dispose()


def test_a_key_in_quotes_is_the_same_key(group):
    for bare, in_quotes in (("one", '"one"'), ('a"\\b', r'"a\"\\b"'), ("k" * 255, f'"{"k" * 255}"')):
        first = group.gm.post(CHECKS, {"pool": 9}, {"Idempotency-Key": bare})
        assert group.gm.post(CHECKS, {"pool": 9}, {"Idempotency-Key": in_quotes}) == first


def test_a_key_that_was_stored_in_quotes_is_still_found(database_url):
    engine = open_engine(parse_url(database_url), writes=True)
    with engine.begin() as connection:
        command.upgrade(alembic_config(connection), "0002")
        connection.execute(text("INSERT INTO game_tables VALUES ('t', NULL, NULL, 'm', 2, 'secret')"))
        connection.execute(
            text("INSERT INTO replays VALUES ('t', 'm', :key, 'print', 2, '2026-01-01', NULL, 1)"),
            [{"key": key} for key in ('"one"', '"two"', "two", '"')],
        )
        command.upgrade(alembic_config(connection), "0003")
        assert set(connection.scalars(text("SELECT key FROM replays"))) == {"one", '"two"', "two", '"'}
    engine.dispose()


def test_an_api_keys_retry_makes_no_second_table(database_url):
    def make(api_key, key="one", **fields):
        headers = {"Authorization": f"Bearer {api_key}", "Idempotency-Key": key}
        return client.post("/v1/tables", json={"name": "T", "external_id": key, **fields}, headers=headers)

    with app_client(database_url, api_keys=["ours", "theirs"]) as client, ThreadPoolExecutor(8) as threads:
        answers = list(threads.map(make, ["ours"] * 8))
        [first] = [answer for answer in answers if "idempotent-replayed" not in answer.headers]
        made = first.json()
        gm = Caller(client, made["table"]["id"], made["token"])
        gm.patch("", {"name": "Renamed"}, KEY)
        for again in (*(answer for answer in answers if answer is not first), make("ours")):
            assert (again.status_code, again.json()) == (201, made | {"token": None})
            assert again.headers["location"] == first.headers["location"]
        refused(make("ours", name="Other"), 422, "idempotency_mismatch")
        assert make("ours", "two").json()["token"]
        assert make("theirs").json()["token"]
        assert len(client.get("/v1/tables", headers={"Authorization": "Bearer ours"}).json()["items"]) == 2

    engine = open_engine(parse_url(database_url), writes=False)
    with engine.begin() as connection:
        assert made["token"] not in repr(connection.execute(text("SELECT * FROM replays")).all())
    engine.dispose()


def test_strangers_with_one_idempotency_key_each_get_a_table(api):
    one, other = Group(api, headers=KEY), Group(api, headers=KEY)
    assert one.gm.get()["id"] != other.gm.get()["id"]
