"""Extended actions that roll from sheets, have collaborators, and are given more time."""

import json

import pytest

from rollwright import verify
from rollwright.text.words import LOCALES
from rollwright.verifier import BadEvent
from tests.support.campaigns import imported
from tests.support.d10 import Character, Stored, effect, sheet
from tests.support.group import ACTIONS, Group, assert_subset, refused
from tests.support.twins import fix_the_dice, without_ids_and_times

CLIMB = {"traits": ["dexterity", "athletics"], "specialty": "攀爬", "modifier": -1}
LIN = sheet(dexterity=3, athletics=2, specialties={"athletics": ["攀爬"]})


class Action(Stored):
    def __init__(self, by, **terms):
        super().__init__(by, ACTIONS, {"name": "Wall", "dc": 900, **terms})

    def edit(self, by=None, **body):
        return (by or self.by).send("PATCH", self.path, body)

    def pool(self, by=None, **body):
        request = self.do("rolls", by, **body)["request"]
        return request["pool"], request["bonus_successes"], request["lost_successes"]


def export_of(caller):
    return caller.send("GET", "/export").content


def test_each_period_rolls_from_the_sheet_as_it_then_is(group):
    ann, lin = group.ann, Character(group.ann, LIN)
    wall = Action(ann, character=lin.id, again=9, period={"label": "scene"}, **CLIMB)
    assert_subset(wall.made, {"pool": 5, "character": lin.id, **CLIMB})
    told = wall.tell("rolls", label="In the rain", faces=[8, 1, 2, 3, 4])
    assert told.startswith("Ann: “Wall”, “scene” 1, “Lin”, Dexterity 3, Athletics 2, specialty “攀爬” +1, ")
    assert "= 5a9 (In the rain): [8,1,2,3,4]" in told

    lin.edit(sheet={"effects": [effect("Blessing", dexterity=3)]})
    odds = ann.get(f"{wall.path}/odds")
    data = wall.do("rolls", label="Blessed", periods=2)
    assert_subset(data, {"request": {"pool": 8, "bonus_successes": 1, "again": 9}, "character": lin.id})
    assert data["action"] == wall.get() | {"pool": 8, "bonus_successes": 1}
    assert (data["request"]["label"], [each["label"] for each in data["results"]]) == ("Blessed", [None] * 2)
    group.gm.post(f"/events/{group.seq}/undo")
    terms = {"pool": 8, "bonus_successes": 1, "again": 9, "dc": 900, "successes": 1, "periods_elapsed": 1}
    assert odds == group.http.post("/v1/d10/extended-actions/odds", json=terms).json()
    assert wall.get()["pool"] == 5


def test_a_roll_that_changes_the_pool_verifies_under_either_rules_version(group):
    lin = Character(group.ann, LIN)
    wall = Action(group.ann, character=lin.id, **CLIMB)
    for dexterity, body in ((3, {}), (4, {"modifier": 2}), (4, {"pool": 2}), (4, {}), (4, {}), (6, {})):
        lin.edit(sheet={"attributes": {"dexterity": dexterity}})
        wall.do("rolls", **body)
    export = json.loads(export_of(group.gm))
    rolls = [event for event in export["events"] if event["proof"]]
    assert [(event["rules_version"], event["data"]["action"]["pool"]) for event in rolls] == [
        *((1, 5), (1, 5), (1, 5), (1, 6), (1, 6), (1, 8))
    ]
    assert verify(json.dumps(export).encode()).checked == 6

    export["format"] = 2  # as release 0.2.0 may have written all this
    rolls[3]["rules_version"] = rolls[5]["rules_version"] = 101
    assert verify(json.dumps(export).encode()).checked == 6
    assert verify(export_of(imported(group.gm.http, export))).checked == 6
    rolls[-1]["data"]["action"]["pool"] = 9
    with pytest.raises(BadEvent, match="/data/action/pool"):
        verify(json.dumps(export).encode())


def test_an_action_has_a_pool_or_a_sheet_that_its_maker_may_roll(group):
    lin, other = Character(group.ann, LIN), Character(group.bob, LIN)
    with group.unchanged():
        for terms, status, pointer in [
            ({}, 422, "/pool"),
            ({"pool": 3, "character": lin.id, **CLIMB}, 422, "/pool"),
            ({"pool": 3, **CLIMB}, 422, "/character"),
            ({"character": lin.id}, 422, "/traits"),
            ({"character": lin.id, "traits": ["athletics"]}, 422, "/traits"),
            ({"character": lin.id, "traits": ["dexterity"], "specialty": "x"}, 422, "/specialty"),
            ({"character": lin.id, "bonus_successes": 1, **CLIMB}, 422, "/bonus_successes"),
            ({"character": lin.id, "traits": ["intelligence", "science"]}, 409, "/traits"),
            ({"character": other.id, **CLIMB}, 403, "/character"),
            ({"character": "nobody", **CLIMB}, 404, "/character"),
        ]:
            refused(group.ann.send("POST", ACTIONS, {"name": "A", "dc": 5, **terms}), status, pointer=pointer)


def test_an_edit_moves_an_action_between_a_pool_and_a_sheet(group):
    ann, lin = group.ann, Character(group.ann, LIN)
    wall = Action(ann, pool=2, bonus_successes=3)
    assert_subset(wall.edit(character=lin.id, **CLIMB).json(), {"pool": 5, "bonus_successes": 0})
    assert "character: none → “Lin”" in ann.get(f"/events/{group.seq}", locale="en")["text"]
    with group.unchanged():
        assert wall.edit(character=lin.id, pool=5, bonus_successes=0, **CLIMB).status_code == 200
        refused(wall.edit(pool=7), 422, pointer="/pool")
        refused(wall.edit(traits=None), 422, pointer="/traits")
        refused(wall.send("rolls", bonus_successes=1), 422, pointer="/bonus_successes")
    brawl = {"pool": 0, "lost_successes": 1, "specialty": None, "modifier": -1}
    assert_subset(wall.edit(traits=["strength", "brawl"]).json(), brawl)
    assert wall.pool(pool=4) == (4, 0, 0)
    assert_subset(wall.edit(character=None, pool=7).json(), {"pool": 7, "traits": None, "modifier": None})
    assert wall.pool() == (7, 0, 1)


def test_an_action_is_as_private_as_its_character_unless_the_request_says(group):
    secret, open_ = Character(group.gm, LIN, visibility="private"), Character(group.gm, LIN, name="Mei")
    Action(group.gm, name="Ritual", character=secret.id, **CLIMB)
    Action(group.gm, name="Chant", character=secret.id, visibility="public", **CLIMB)
    Action(group.gm, name="Climb", character=open_.id, **CLIMB)
    assert [each["name"] for each in group.ann.get(ACTIONS)["items"]] == ["Chant", "Climb"]
    assert b"Ritual" not in export_of(group.ann)


def test_a_character_that_cannot_act_rolls_no_period(group):
    lin = Character(group.ann, LIN, visibility="private")
    wall = Action(group.ann, character=lin.id, collaborators=[group.bob.id], visibility="public", **CLIMB)
    lin.do("damage", bashing=6)
    refused(wall.send("rolls"), 409, "character_down")
    refused(wall.send("rolls", modifier=1), 409, "character_down")
    unexplained = refused(wall.send("rolls", group.bob), 409, "cannot_roll")
    group.ann.delete(lin.path)
    assert refused(wall.send("rolls"), 409) == unexplained
    assert wall.pool(pool=2) == (2, 0, 0)
    assert group.ann.get(f"{wall.path}/odds")["completed"] == pytest.approx(1)
    wall.edit(character=None)
    assert "攀爬" not in group.bob.send("GET", "/export", locale="en").text


def test_collaborators_roll_the_actions_pool_or_their_own(group):
    ann, bob, cat = group.ann, group.bob, group.join("Cat")
    lin, mei = Character(ann, LIN), Character(bob, sheet(dexterity=6, athletics=4, strength=2), name="Mei")
    wall = Action(ann, character=lin.id, **CLIMB)
    refused(wall.send("rolls", bob), 403)
    assert wall.edit(collaborators=[bob.id, bob.id]).json()["collaborators"] == [bob.id]
    assert ann.get(f"/events/{group.seq}", locale="en")["text"].count("collaborators: none → “Bob”") == 1
    assert wall.pool(bob) == wall.pool(bob, character=lin.id) == (5, 0, 0)
    assert wall.pool(bob, pool=2) == (2, 0, 0)
    assert wall.pool(bob, character=mei.id) == (7, 1, 0)  # it lacks the specialty
    assert wall.pool(bob, character=mei.id, traits=["strength", "athletics"], modifier=0) == (6, 0, 0)
    assert_subset(wall.get(), {"pool": 5, "character": lin.id, "periods_elapsed": 5})
    with group.unchanged():
        refused(wall.send("rolls", cat), 403)
        refused(wall.send("rolls", bob, modifier=5), 403, pointer="/character")
        refused(wall.send("rolls", bob, faces=[8] * 5), 403, pointer="/faces")
        refused(wall.send("rolls", bob, character=mei.id, pool=3), 422, pointer="/pool")
        refused(bob.send("POST", f"{wall.path}/rolls", None, {"If-Match": '"1"'}), 412)
        for response in (wall.send("pause", bob), wall.edit(bob, name="Mine"), bob.send("DELETE", wall.path)):
            refused(response, 403)
        refused(wall.edit(visibility="private"), 422, pointer="/visibility")
        refused(wall.edit(collaborators=["nobody"]), 404, pointer="/collaborators/0")
        private = {"name": "A", "pool": 1, "dc": 1, "visibility": "private", "collaborators": [bob.id]}
        refused(ann.send("POST", ACTIONS, private), 422, pointer="/collaborators")

    wall.edit(group.gm, locked=True)
    lin.edit(sheet={"attributes": {"dexterity": 1}})
    assert wall.pool(bob, pool=5) == (3, 0, 0)  # sending the last pool does not dodge the sheet
    for response in (wall.send("rolls", bob, pool=9), wall.send("rolls", bob, character=mei.id)):
        refused(response, 403)
    for changes in ({"collaborators": []}, {"modifier": 3}, {"character": None}):
        refused(wall.edit(**changes), 403)
    group.gm.delete(f"/members/{bob.id}")
    assert wall.edit(group.gm, collaborators=[bob.id, cat.id]).status_code == 200
    assert verify(export_of(cat)).checked == 6


def all_that_a_collaborator_gets(client, monkeypatch, traits, first, second):
    fix_the_dice(monkeypatch)
    group, seen = Group(client), []
    bob, mei = group.bob, Character(group.bob, LIN, name="Mei")
    lin = Character(group.ann, traits, name=first["traits"][0], visibility="private", public_name="Hood")
    wall = Action(group.ann, character=lin.id, collaborators=[bob.id], visibility="public", **first)

    def send(method, path, body=None, headers=None, **query):
        response = bob.send(method, path, body, headers, **{"locale": "en"} | query)
        seen.append([response.status_code, response.json()])

    for _ in range(2):  # the second is a replay
        send("POST", f"{wall.path}/rolls", None, {"Idempotency-Key": "k"})
    send("POST", f"{wall.path}/rolls", {"character": mei.id})
    send("POST", f"{wall.path}/rolls", {"character": mei.id, "traits": ["dexterity"]})
    wall.edit(**second)
    assert_subset(wall.get(), second)
    wall.edit(group.gm, locked=True)
    send("POST", f"{wall.path}/rolls", {"traits": ["dexterity", "athletics"]})
    lin.edit(sheet={"effects": [effect("Secret", **{first["traits"][0]: 1})]})
    for path in (wall.path, ACTIONS, f"{wall.path}/odds"):
        send("GET", path)
    wall.do("abandon")
    group.gm.post(f"{wall.path}/restart")
    group.gm.delete(wall.path)
    for locale in LOCALES:
        send("GET", "/export", locale=locale)
    return without_ids_and_times(seen)


def test_nothing_that_others_get_depends_on_a_private_sheets_working(client, monkeypatch):
    climbing = LIN, CLIMB, {"modifier": 0}
    lifting = sheet(strength=1, brawl=1), {"traits": ["strength", "brawl"], "modifier": 3}, {"modifier": 4}
    seen = all_that_a_collaborator_gets(client, monkeypatch, *climbing)
    assert all_that_a_collaborator_gets(client, monkeypatch, *lifting) == seen
    assert [status for status, _ in seen[:5]] == [201, 201, 422, 201, 403]
    assert seen[0][1]["text"].startswith("Bob: “Wall”, period 1, “Hood”, 5a10: [")


def test_a_gm_moves_the_deadline(group):
    novel = Action(group.ann, pool=1, deadline_periods=3)
    novel.do("rolls", periods=2)
    refused(novel.edit(deadline_periods=9), 403, pointer="/deadline_periods")
    refused(novel.edit(group.gm, deadline_periods=2), 422, pointer="/deadline_periods")
    assert novel.edit(group.gm, deadline_periods=None).json()["deadline_periods"] is None
    novel.edit(group.gm, deadline_periods=5)
    assert "deadline: none → 5" in group.ann.get(f"/events/{group.seq}", locale="en")["text"]
    assert_subset(novel.do("rolls", periods=9)["action"], {"status": "expired", "periods_elapsed": 5})
    refused(novel.edit(group.gm, deadline_periods=9), 409, "action_not_active")
    assert verify(export_of(group.ann)).checked == 2


def test_an_adjustment_forgives_1s_and_lets_time_pass(group):
    novel = Action(group.gm, pool=2, dc=3, blunders=True, deadline_periods=6)
    assert novel.do("rolls", faces=[1, 1])["action"]["blunder_warning"]
    told = novel.tell("adjustments", ones=-5, periods=2, reason="A holiday")
    assert "(1s -2, -5 asked for; periods elapsed +2; A holiday; progress 0/3" in told
    assert_subset(novel.get(), {"ones": 0, "periods_elapsed": 3, "blunder_warning": False})
    novel.do("rolls", faces=[1, 2])
    for body, status, applied in [
        ({"periods": 9}, "expired", {"successes": 0, "ones": 0, "periods": 2}),
        ({"periods": 9, "ones": 2}, "blundered", {"ones": 2}),
        ({"periods": 9, "ones": 2, "successes": 3}, "completed", {"successes": 3}),
    ]:
        data = novel.do("adjustments", reason="", **body)
        assert_subset(data, {"action": {"status": status}, "request": body, "applied": applied})
        group.gm.post(f"/events/{group.seq}/undo")
    novel.edit(pace="repeated")
    novel.do("adjustments", ones=2, reason="")
    assert novel.edit(pace="extended").json()["status"] == "blundered"
    assert verify(export_of(group.gm)).physical == 2


def test_an_action_is_deleted_by_a_gm_or_by_its_owner_if_it_is_not_locked(group):
    ann = group.ann
    own, given = Action(ann, pool=1), Action(group.gm, pool=1, owner=ann.id)
    refused(ann.send("DELETE", given.path), 403)
    group.gm.delete(given.path)
    ann.delete(own.path)
    assert ann.get(ACTIONS)["items"] == []
    assert ann.get(f"/events/{group.seq}", locale="en")["text"].startswith(
        "The extended action “Wall” is deleted"
    )
    group.gm.post(f"/events/{group.seq}/undo")
    own.do("rolls")
    assert verify(export_of(ann)).checked == 1
