from tests.support.group import CHECKS, Caller


def named(request_id):
    return {"X-Request-Id": request_id}


def test_the_sender_and_the_gms_see_which_request_made_an_event(group):
    ann, bob = group.ann, group.bob
    made = ann.post(CHECKS, {"pool": 1}, named("tap-1"))
    assert made["request_id"] == "tap-1"
    # Both orders, since readers with the same view share an event's JSON.
    for reader in (ann, bob, group.gm, bob, ann):
        [event] = reader.get("/events", after=made["seq"] - 1)["items"]
        assert event.get("request_id", "absent") == ("absent" if reader is bob else "tap-1")
    assert "tap-1" not in bob.send("GET", "/export").text


def test_an_event_has_the_servers_own_id_if_the_caller_sent_none(group):
    answer = group.gm.send("POST", CHECKS, {"pool": 1})
    assert answer.json()["request_id"] == answer.headers["x-request-id"]


def test_a_replay_names_the_first_request(group):
    for request_id in ("first", "second"):
        event = group.gm.post(CHECKS, {"pool": 1}, named(request_id) | {"Idempotency-Key": "one"})
        assert event["request_id"] == "first"


def test_a_hidden_event_does_not_tell_a_player_that_it_was_made_in_its_name(group):
    blind = {"pool": 1, "visibility": "blind"}
    seq = group.gm.acting_as(group.ann).post(CHECKS, blind, named("secret"))["seq"]
    assert "request_id" not in group.ann.get(f"/events/{seq}")


def test_chat_and_an_import_keep_the_id(group):
    group.gm.succeed("POST", 200, "/chat", {"text": ".ww 3"}, named("line-1"))
    made = group.http.post("/v1/tables/import", json=group.gm.get("/export")).json()
    moved = Caller(group.http, made["table"]["id"], made["token"])
    assert moved.get(f"/events/{group.seq}")["request_id"] == "line-1"
