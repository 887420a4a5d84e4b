import json

import pytest

from rollwright import verify
from rollwright.games.aspects.offers import api as offers
from tests.support.group import CHARACTERS, assert_subset, refused
from tests.support.sheets import Sheet, armor, aspects, challenge, conflict_of

ALLY = aspects(Bow=2, Song=1, Shield=armor(2))


@pytest.fixture
def hero(group):
    return Sheet(group, aspects(Blade=4), group.ann, name="Anna")


@pytest.fixture
def ally(group):
    return Sheet(group, ALLY, group.bob, name="Boris")


@pytest.fixture
def wolf(group):
    return Sheet(group, aspects(Fangs=4), npc=True)


def received(caller, sheet):
    return [
        (each["aspect"], each["use"], each["rank"]) for each in caller.get(f"{sheet.path}/offers")["received"]
    ]


def test_an_offer_is_used_once_and_undo_gives_it_back(group, hero, ally, wolf):
    ann, conflict = group.ann, conflict_of(group, [hero, ally], [wolf])
    event = group.bob.post(
        f"{ally.path}/offers", {"aspect": "bow", "to": hero.id, "use": "help"}, locale="en"
    )
    assert event["text"] == "“Boris” offers help to “Anna” (“Bow”)"
    ally.offer(group.bob, "Shield", hero, "armor")
    assert received(ann, hero) == [("Bow", "help", 2), ("Shield", "armor", 2)]
    assert ann.get(f"{ally.path}/offers") == {"made": ally.get()["offers"], "received": []}

    def attack(**move):
        return ann.send("POST", f"{conflict}/rounds", {"attacker": hero(**move), "defender": wolf()})

    with group.unchanged():
        for move in ({"helpers": [ally("Song")]}, {"armor": ally("Bow")}, {"helpers": [ally("Shield")]}):
            refused(attack(**move), 403)
        refused(attack(helpers=[ally("Bow")] * 2), 422)
        refused(ann.send("POST", f"{conflict}/rounds", {"attacker": ally("Bow"), "defender": wolf()}), 403)
    seq = attack(helpers=[ally("Bow")]).json()["seq"]
    assert received(ann, hero) == [("Shield", "armor", 2)]
    refused(attack(helpers=[ally("Bow")]), 403, pointer="/attacker/helpers/0/character")
    group.gm.post(f"/events/{seq}/undo")

    path = challenge(group.gm, conflict, wolf(modifier=99), hero)
    answered = ann.post(f"{path}/answer", {"defender": hero(helpers=[ally("Bow")], armor=ally("Shield"))})
    assert_subset(answered["data"]["losses"], [{"character": ally.id, "aspect": "Shield", "ranks": 1}])
    assert ally.get()["offers"] == []
    assert verify(ann.send("GET", "/export").content).checked == 2


def test_a_contest_and_a_gms_roll_use_an_offer_too_and_no_other_character_can(group, hero, ally):
    other, contest = Sheet(group, aspects(Axe=1), group.ann), {"helpers": [ally("Bow")], "target": 5}
    group.gm.patch("", {"settings": {"manual_dice": True}})
    for caller in (group.ann, group.gm):
        ally.offer(group.bob, "Bow", hero)
        refused(group.ann.send("POST", f"{other.path}/contests", contest), 403)
        refused(group.ann.send("POST", f"{hero.path}/contests", contest | {"faces": [6] * 6}), 403)
        caller.post(f"{hero.path}/contests", contest)
        assert ally.get()["offers"] == []


def test_what_can_be_offered_and_by_whom(group, hero, ally, monkeypatch):
    ann, bob = group.ann, group.bob
    draft = ann.post(CHARACTERS, {"name": "Draft", "aspects": ALLY})["id"]
    secret = Sheet(group, ALLY, ann, visibility="private")
    path = ally.offer(bob, "Bow", hero)
    ally.harm("Shield", 2)
    monkeypatch.setattr(offers, "MAX_OFFERS", 1)
    with group.unchanged():
        for more, status, code in [
            ({}, 409, "already_offered"),
            ({"aspect": "Song"}, 409, "limit_reached"),
            ({"use": "armor"}, 403, "forbidden"),
            ({"aspect": "Shield"}, 422, "invalid_request"),
            ({"aspect": "Shield", "use": "armor"}, 409, "aspect_spent"),
            ({"aspect": "Axe"}, 422, "unknown_aspect"),
            ({"to": ally.id}, 422, "invalid_request"),
            ({"to": draft}, 409, "not_approved"),
            ({"to": secret.id}, 404, "not_found"),
        ]:
            body = {"aspect": "Bow", "to": hero.id, "use": "help"} | more
            refused(bob.send("POST", f"{ally.path}/offers", body), status, code)
        to_the_same = {"aspect": "Bow", "to": hero.id, "use": "help"}
        refused(ann.send("POST", f"{secret.path}/offers", to_the_same), 409, "limit_reached")
        refused(ann.send("POST", f"{ally.path}/offers", to_the_same), 403)
        refused(ann.send("DELETE", path), 403)
    bob.delete(path)
    assert (
        ann.get(f"/events/{group.seq}", locale="en")["text"]
        == "“Boris” takes back an offer to “Anna” (“Bow”)"
    )
    refused(bob.send("DELETE", path), 404)


def test_a_gm_may_offer_as_armour_what_is_not_marked_so(group, hero, ally, wolf):
    conflict = conflict_of(group, [hero, ally], [wolf])
    ally.offer(group.gm, "Song", hero, "armor")
    group.ann.post(f"{conflict}/rounds", {"attacker": hero(armor=ally("Song")), "defender": wolf()})


def test_offers_follow_their_aspects_and_end_with_them_or_with_a_new_owner(group, hero, ally):
    for name in ("Bow", "Song"):
        ally.offer(group.bob, name, hero)
    bow = ally.get()["aspects"][0]["id"]
    group.bob.patch(ally.path, {"aspects": [{"id": bow, "name": "Longbow"}]})
    seq = ally.harm("Song", 1)["seq"]
    assert (received(group.ann, hero), len(ally.get()["offers"])) == ([], 2)
    group.gm.post(f"/events/{seq}/undo")
    [copy] = group.gm.post(f"{ally.path}/copies")["data"]["copies"]
    assert group.gm.get(f"{CHARACTERS}/{copy}")["offers"] == []
    ally.revise(aspects(Longbow=3))
    assert received(group.ann, hero) == [("Longbow", "help", 3)]
    assert group.gm.patch(ally.path, {"owner": group.gm.id})["offers"] == []

    path = ally.offer(group.gm, "Longbow", hero)
    group.ann.delete(hero.path)
    group.gm.delete(path)
    assert group.ann.get(f"/events/{group.seq}", locale="en")["text"].endswith("someone unknown (“Longbow”)")


def test_an_offer_from_a_private_sheet_opens_one_aspect_to_one_player(group, wolf):
    ann, bob, cat = group.ann, group.bob, group.join("Cat")
    hero = Sheet(group, aspects(Blade=4), ann, name="Anna")
    ally = Sheet(group, ALLY, bob, name="Boris", public_name="Hood", visibility="private")
    ally.offer(bob, "Bow", hero)
    assert cat.get(f"/events/{group.seq}", locale="en")["text"] == "“Hood” offers help to “Anna”"
    assert (received(ann, hero), received(bob, hero), received(cat, hero)) == ([("Bow", "help", 2)],) * 2 + (
        [],
    )
    assert "Bow" not in json.dumps(cat.get("/export"))

    def odds(caller, helper):
        return caller.send("POST", f"{hero.path}/contests/odds", {"helpers": [helper], "target": 15})

    assert odds(ann, ally("Bow")).status_code == 200
    missing = refused(odds(ann, {"character": "nobody", "aspect": "Bow"}), 404)
    for caller, helper in ((ann, ally("Song")), (ann, ally("Axe")), (ann, ally()), (cat, ally("Bow"))):
        assert refused(odds(caller, helper), 404) == missing

    group.gm.patch(hero.path, {"visibility": "private"})
    conflict = conflict_of(group, [hero, ally], [wolf])
    ally.offer(bob, "Shield", hero, "armor")
    move = hero(helpers=[ally("Bow")], armor=ally("Shield"))
    ann.post(f"{conflict}/rounds", {"attacker": move, "defender": wolf()})


def test_a_private_npcs_offer_is_for_that_player_alone(group, hero):
    bob, npc = group.bob, Sheet(group, ALLY, npc=True, visibility="private", public_name="A voice")
    npc.offer(group.gm, "Song", hero)
    assert group.ann.get(f"/events/{group.seq}", locale="en")["text"] == "“A voice” offers help to “Anna”"
    assert bob.get(f"/events/{group.seq}")["type"] == "hidden"
    assert group.ann.get(f"{hero.path}/offers")["received"][0]["public_name"] == "A voice"
