import json
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from threading import Barrier

import pytest
from sqlalchemy import select

from rollwright.engine.members import Member
from rollwright.store.schema import metadata
from tests.support.apps import app_client, connected
from tests.support.campaigns import imported
from tests.support.clocks import clock_at
from tests.support.group import CHECKS, Caller, Group, refused


def accept(http, code, name="Mei", **more):
    return http.post("/v1/invitations/accept", json={"code": code, "name": name, **more})


def test_a_code_admits_as_many_as_it_was_made_for(group):
    gm, bob = group.gm, group.bob
    made = gm.send("POST", "/invitations", {"role": "player", "uses": 2})
    code, path = made.json()["code"], f"/invitations/{made.json()['invitation']['id']}"
    assert made.headers["location"] == gm.base + path
    assert len(code) > len(gm.token)

    answer = accept(group.http, f" {code}\r\n")
    joined = answer.json()
    assert (answer.status_code, answer.headers["cache-control"]) == (201, "no-store")
    assert joined["table"] == gm.get()
    mei = Caller(group.http, group.id, joined["token"])
    assert mei.get("/members/me") == joined["member"]
    assert mei.post(CHECKS, {"pool": 1})["member_name"] == "Mei"

    made_it, added, _ = bob.get("/events", after=2)["items"]
    assert made_it["type"] == "hidden"
    assert (added["member_id"], added["data"]) == (joined["member"]["id"], {"member": joined["member"]})
    assert [each["kind"] for each in added["resources"]] == ["member"]

    assert accept(group.http, code, "Lin").json()["member"]["role"] == "player"
    assert gm.get(path)["uses_left"] == 0
    with group.unchanged():
        assert refused(accept(group.http, code), 404) == refused(accept(group.http, "rwi_made_up"), 404)
        assert "invitation" in refused(gm.send("POST", "/events/3/undo"), 409, "not_undoable")["detail"]
        refused(Caller(group.http, group.id, code).send("GET"), 401)


@pytest.mark.parametrize(
    "change", [("DELETE", None), ("PATCH", {"role": "player"})], ids=["removed", "demoted"]
)
def test_a_gm_who_loses_the_role_loses_its_invitations(group, change):
    rogue, (method, body) = group.join("Rogue", "gm"), change
    theirs, ours = (each.post("/invitations", {"role": "gm"}) for each in (rogue, group.gm))
    rogue.patch("/members/me", {"name": "Rogue GM"})
    assert group.gm.send(method, f"/members/{rogue.id}", body).is_success
    refused(accept(group.http, theirs["code"]), 404)
    assert group.gm.get("/invitations")["items"] == [ours["invitation"]]
    assert "invitation" not in str(group.bob.get("/events", locale="en"))
    assert accept(group.http, ours["code"]).status_code == 201
    assert (
        imported(group.http, group.gm.get("/export")).get("/members")["items"]
        == group.gm.get("/members")["items"]
    )


def test_a_retry_secret_gives_the_same_seat_again(group):
    gm, http, secret = group.gm, group.http, "s" * 32
    code, other = (gm.post("/invitations", {"role": "player"})["code"] for _ in "ab")
    refused(accept(http, code, retry_secret=secret[1:]), 422, pointer="/retry_secret")
    joined = accept(http, code, retry_secret=secret).json()
    assert len(joined["token"]) == len(gm.token)
    assert Caller(http, group.id, joined["token"]).get("/members/me") == joined["member"]
    with group.unchanged():  # though the last use is gone
        assert accept(http, f"{code} ", "Lin", retry_secret=secret).json() == joined
        refused(accept(http, code, retry_secret="t" * 32), 404)
    assert accept(http, other, "Lin", retry_secret=secret).json()["token"] != joined["token"]

    gm.post(f"/members/{joined['member']['id']}/token")
    refused(accept(http, code, retry_secret=secret), 404)


def test_a_code_ends_with_its_time_its_invitation_or_its_table(group):
    gm = group.gm
    timed, deleted, last = (
        gm.post("/invitations", {"role": "gm", "uses": 9, "expires_in": 60}) for _ in "abc"
    )
    ends = datetime.fromisoformat(timed["invitation"]["expires_at"])
    with clock_at(ends - timedelta(seconds=1)):
        assert accept(group.http, timed["code"]).status_code == 201
    with clock_at(ends):
        refused(accept(group.http, timed["code"], "Lin"), 404)
    gm.delete(f"/invitations/{deleted['invitation']['id']}")
    refused(accept(group.http, deleted["code"]), 404)
    gm.delete()
    refused(accept(group.http, last["code"]), 404)


def test_a_refused_acceptance_uses_nothing_up(group, monkeypatch):
    code = group.gm.post("/invitations", {"role": "spectator"})["code"]
    refused(accept(group.http, code, " "), 422, pointer="/name")
    with monkeypatch.context() as full:
        full.setattr(Member, "most_at_a_table", 1)
        refused(accept(group.http, code), 409, "limit_reached")
    assert accept(group.http, code).status_code == 201


def test_no_row_export_or_replay_holds_a_code_or_a_token(group):
    key, body = {"Idempotency-Key": "invite"}, {"role": "player"}
    made = group.gm.post("/invitations", body, key)
    assert group.gm.post("/invitations", body, key) == made | {"code": None}
    token = accept(group.http, made["code"]).json()["token"]
    reveal = group.gm.post("/events/2/reveal", locale="en")
    assert "invitation" not in reveal["data"]
    with connected(group.http) as connection:
        tables = (table for table in metadata.sorted_tables if "table_id" in table.c)
        rows = [connection.execute(select(table).filter_by(table_id=group.id)).all() for table in tables]
    stored = repr(rows) + json.dumps(group.gm.get("/export"))
    assert made["invitation"]["id"] in stored
    assert made["code"] not in stored
    assert token not in stored


def test_the_last_use_admits_one_of_many_and_wakes_the_feed(server):
    gm = Group(server.http).gm
    code, start = gm.post("/invitations", {"role": "player"})["code"], Barrier(8)

    def race(number):
        start.wait()
        return accept(server.http, code, f"Racer {number}").status_code

    with gm.stream(after=2) as feed, ThreadPoolExecutor(8) as threads:
        assert sorted(threads.map(race, range(8))) == [201] + [404] * 7
        assert next(feed)["type"] == "member.added"
    assert len(gm.get("/members")["items"]) == 2
    assert code not in server.log


def test_codes_need_no_key_and_are_limited_by_address(new_database):
    settings = {"api_keys": ["key"], "rate_limit": "1000/minute", "rate_limit_invitations": "2/hour"}
    with app_client(new_database("sqlite"), **settings) as client:
        gm = Group(client, headers={"Authorization": "Bearer key"}).gm
        code = gm.post("/invitations", {"role": "player", "uses": 5})["code"]
        assert [accept(client, each).status_code for each in ("guess", code)] == [404, 201]
        assert "invitation codes" in refused(accept(client, code), 429)["detail"]
        own_token = client.post(
            "/v1/invitations/accept", json={"code": code, "name": "A"}, headers=gm.headers
        )
        refused(own_token, 429)
        assert gm.get()


def test_a_taken_name_is_refused_unless_it_is_another_person(group):
    code, _ = group.gm.post("/invitations", {"role": "player"})["code"], group.ann
    with group.unchanged():
        for name in ("Ann", " ＡＮＮ\N{ZERO WIDTH SPACE}"):
            problem = refused(accept(group.http, code, name), 409, "name_taken", "/name")
            assert "pairing code" in problem["detail"]
        refused(accept(group.http, code, None), 422, pointer="/name")
        refused(accept(group.http, "rwi_made_up", "Ann"), 404)
    assert accept(group.http, code, "ANN", another_person=True).json()["member"]["name"] == "ANN (2)"


def test_a_newcomer_brings_an_external_id_and_a_label_for_its_token(group):
    code = group.gm.post("/invitations", {"role": "player", "uses": 2})["code"]
    joined = accept(group.http, code, external_id="user-7", device="Tablet").json()
    assert group.gm.get("/members", external_id="user-7")["items"] == [joined["member"]]
    [token] = Caller(group.http, group.id, joined["token"]).get("/members/me/tokens")["items"]
    assert token["device"] == "Tablet"
    with group.unchanged():
        refused(accept(group.http, code, "Lin", external_id="user-7"), 409, "external_id_taken")
