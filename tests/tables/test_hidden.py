import json

import pytest

from tests.support.contract import operations
from tests.support.group import ACTIONS, CHARACTERS, CHECKS, Group, for_others, refused
from tests.support.sheets import Sheet, aspects, conflict_of

MARKER = "MARKER"


def everything_fetched_by(caller, ids):
    """The text of every GET under the table, for every id, and of the stream."""
    last = caller.get()["seq"]
    texts = []
    for operation in operations().values():
        path = operation["path"].removeprefix("/v1/tables/{table_id}")
        if operation["method"] != "GET" or path == operation["path"] or path.endswith("/stream"):
            continue
        values = range(1, last + 1) if "{seq}" in path else ids if "{" in path else [None]
        for value in values:
            filled = path.replace("{" + path.partition("{")[2].partition("}")[0] + "}", str(value))
            texts += [caller.send("GET", filled, **params).text for params in ({}, {"locale": "en"})]
    for resource in ids:
        texts.append(caller.send("GET", "/events", resource=resource).text)
    texts += [caller.send("GET", path, external_id=MARKER).text for path in (ACTIONS, CHARACTERS)]
    with caller.stream(locale="en") as events:
        texts += [json.dumps(next(events)) for _ in range(last)]
    return "\n".join(texts)


@pytest.mark.slow
def test_a_marker_reaches_no_other_player(server):
    group = Group(server.http)
    gm, ann, bob, spectator = group.gm, group.ann, group.bob, group.spectator
    secret = {"name": MARKER, "visibility": "private", "metadata": {MARKER: 1}, "external_id": MARKER}
    rolls = [
        ann.post(
            CHECKS,
            {
                "pool": 3,
                "label": MARKER,
                "client_seed": MARKER,
                "metadata": {MARKER: 1},
                "visibility": visibility,
            },
        )
        for visibility in ("private", "blind")
    ]
    ann.post("/notes", {"text": MARKER, "visibility": "private"})
    gm.post("/invitations", {"role": "gm", "metadata": {MARKER: 1}})
    action = ann.post(ACTIONS, {"pool": 3, "dc": 99, **secret})["id"]
    gm.post(f"/events/{ann.post(f'{ACTIONS}/{action}/rolls')['seq']}/reveal")
    gm.post(f"/events/{ann.post(f'{ACTIONS}/{action}/pause')['seq']}/undo")
    build = aspects(Blade={"rank": 3, "description": MARKER, "grants": [MARKER]}, **{MARKER: 1})
    sheet = Sheet(group, build, ann, harmed_only_by=[MARKER], **secret)
    gm.post(f"/events/{group.seq}/reveal")
    ann.post(f"{sheet.path}/contests", {"aspect": MARKER, "target": 3})
    npc = Sheet(group, aspects(Maw=5, **{MARKER: 1}), npc=True, name=MARKER, visibility="private")
    bobs = Sheet(group, aspects(Bow=3), bob)
    conflict = conflict_of(group, [sheet, bobs], [npc])
    ann.post(f"{conflict}/rounds", {"attacker": sheet("Blade"), "defender": npc()})

    answers = [
        bob.send("POST", f"{conflict}/rounds", {"attacker": attacker, "defender": defender})
        for attacker, defender in (
            (bobs(), npc()),
            (bobs(), npc("Nothing")),
            (bobs(helpers=[sheet()]), npc()),
        )
    ]
    answers.append(bob.send("POST", ACTIONS, {"name": "A", "pool": 1, "dc": 1, "external_id": MARKER}))
    assert [answer.status_code for answer in answers] == [201, 403, 404, 409]
    assert not any(MARKER in answer.text for answer in answers)

    ids = [action, sheet.id, npc.id, ann.id, conflict.rpartition("/")[2]]
    used_secret = gm.get(f"/events/{rolls[1]['seq']}")["proof"]["secret"]
    for viewer in (bob, spectator, gm.acting_as(bob)):
        seen = everything_fetched_by(viewer, ids)
        assert MARKER not in seen
        assert used_secret not in seen
    assert MARKER in everything_fetched_by(ann, ids)


@pytest.mark.parametrize(("visibility", "roller_sees"), [("private", True), ("blind", False)])
def test_a_hidden_roll_shows_only_its_place_in_the_chain_until_revealed(group, visibility, roller_sees):
    ann, bob, key = group.ann, group.bob, {"Idempotency-Key": "k"}
    answer = ann.post(CHECKS, {"pool": 3, "visibility": visibility}, key)
    path = f"/events/{answer['seq']}"
    whole = group.gm.get(path)
    commitments = {name: whole["proof"][name] for name in ("commitment", "next_commitment")}
    hidden = {"seq": whole["seq"], "type": "hidden", "at": whole["at"], "proof": commitments}
    assert bob.get(path) == hidden
    assert (
        answer
        == ann.post(CHECKS, {"pool": 3, "visibility": visibility}, key)
        == (whole if roller_sees else hidden)
    )
    assert bob.get("/events", type="d10.check")["items"] == []
    assert bob.get("/events", type="hidden")["items"] == [hidden]

    reveal = group.gm.post(f"{path}/reveal")
    assert bob.get(path) == for_others(whole) | {"revealed": True}
    assert bob.get("/events", type="d10.check")["items"] == [for_others(whole) | {"revealed": True}]
    about = {
        name: whole[name]
        for name in ("seq", "type", "member_id", "member_name", "names", "rules_version", "proof")
    } | {"undone": False, "metadata": {}}
    assert bob.get(f"/events/{reveal['seq']}")["data"] == whole["data"] | about
    refused(group.gm.send("POST", f"{path}/reveal"), 409, "not_hidden")


def test_a_revealed_roll_keeps_its_private_action_closed(group):
    bob = group.bob
    action = group.ann.post(ACTIONS, {"name": "A", "pool": 1, "dc": 99, "visibility": "private"})["id"]
    seq = group.gm.post(f"{ACTIONS}/{action}/rolls")["seq"]
    group.gm.post(f"/events/{seq}/reveal")
    assert set(bob.get(f"/events/{seq}")["data"]) == {"request", "results"}
    assert bob.get(f"/events/{seq}")["resources"] == []
    assert group.ann.get(f"/events/{seq}")["data"]["action"]["id"] == action


def test_a_private_thing_is_refused_just_like_a_missing_one(group):
    action = group.ann.post(ACTIONS, {"name": "A", "pool": 1, "dc": 9, "visibility": "private"})["id"]
    for method, suffix in (("GET", ""), ("PATCH", ""), ("POST", "/rolls"), ("POST", "/abandon")):
        hidden, missing = (
            group.bob.send(method, f"{ACTIONS}/{each}{suffix}", None, {"If-Match": '"9"'})
            for each in (action, "0")
        )
        assert refused(hidden, 404) == refused(missing, 404)
    assert group.bob.get(ACTIONS, limit=1)["items"] == []
    hidden, missing = (group.bob.send("GET", "/events", resource=each) for each in (action, "0"))
    assert refused(hidden, 422) == refused(missing, 422)


def test_a_replay_shows_no_more_than_the_member_may_now_see(group):
    other_gm, key = group.join("Second", "gm"), {"Idempotency-Key": "k"}
    body = {"name": "A", "pool": 1, "dc": 9, "visibility": "private", "owner": group.ann.id}
    other_gm.post(ACTIONS, body, key)
    group.gm.patch(f"/members/{other_gm.id}", {"role": "player"})
    refused(other_gm.send("POST", ACTIONS, body, key), 404)


@pytest.mark.parametrize("order", [("reveal", "undo"), ("undo", "reveal")])
def test_whoever_is_shown_a_roll_is_shown_that_it_was_undone(group, order):
    seq = group.gm.post(CHECKS, {"pool": 1, "visibility": "blind"})["seq"]
    for step in order:
        group.gm.post(f"/events/{seq}/{step}")
    [undo], [reveal] = (
        group.bob.get("/events", type=f"event.{what}")["items"] for what in ("undone", "revealed")
    )
    assert (undo["visibility"], undo["data"]["seq"]) == ("blind", seq)
    assert reveal["data"]["undone"] is (order[0] == "undo")


def test_an_undo_is_revealed_only_with_its_target(group):
    seq = group.gm.post(CHECKS, {"pool": 1, "visibility": "blind"})["seq"]
    undo = group.gm.post(f"/events/{seq}/undo")["seq"]
    with group.unchanged():
        problem = refused(group.gm.send("POST", f"/events/{undo}/reveal"), 409, "not_revealable")
    assert f"reveal event {seq}" in problem["detail"]
