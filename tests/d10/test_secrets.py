"""A player who fights a private NPC learns its dice, its damage and its condition, and nothing else."""

import json
import re

from rollwright.text.words import LOCALES
from tests.support.d10 import PISTOL, Character, Combat, effect, sheet
from tests.support.group import COMBATS, D10_CHARACTERS, Group, refused
from tests.support.twins import fix_the_dice, without_ids_and_times

# Two NPCs that differ in all that is secret, and come to the same checks, initiative and condition.
FIRST = {
    "name": "Tyrant",
    "guard": {"willpower": True},
    "sheet": sheet(strength=4, brawl=2, dexterity=2, perception=2, health=55, armor=4, willpower_spent=2)
    | {"weapons": [{"name": "claw", "kind": "brawl"}]},
}
SECOND = {
    "name": "Licker",
    "description": "It hunts by sound.",
    "guard": {"willpower": True},
    "sheet": sheet(strength=1, weaponry=3, composure=2, resolve=5, health=75, shield=1, parry=1)
    | {
        "weapons": [{"name": "tongue", "kind": "melee", "damage": 2, "wound": "bashing"}],
        "effects": [effect("frenzy", 1, speed=2)],
    },
}


def all_that_a_player_gets(client, npc, monkeypatch):
    fix_the_dice(monkeypatch)
    group = Group(client, {"manual_dice": True})
    gm, ann, seen = group.gm, group.ann, []
    lin = Character(ann, sheet(dexterity=5, firearms=5, health=15, weapons=[PISTOL]))
    foe = Character(gm, **npc, public_name="Shape", npc=True, visibility="private")
    combat = Combat(gm, [lin, foe], [9, 1])

    def send(method, path, body=None, headers=None, **query):
        response = ann.send(method, path, body, headers, **{"locale": "en"} | query)
        seen.append([path, response.status_code, response.headers.get("etag"), response.json()])
        return response.json()

    shot = {"defender": foe.id, "weapon": "手槍"}
    for _ in range(2):  # the second is a replay
        send("POST", f"{lin.path}/attacks", shot, {"Idempotency-Key": "shot"})
    missed = send("POST", f"{lin.path}/attacks", shot | {"modifier": -99})
    assert missed["data"]["damage"] == 0
    gm.post(f"/events/{missed['seq']}/undo")
    send("POST", f"{lin.path}/attacks", shot | {"faces": []})
    send("POST", f"{lin.path}/attacks/odds", shot)
    send("POST", f"{lin.path}/checks", {"traits": ["dexterity", "firearms"], "helping": foe.id})
    send("POST", f"{combat.path}/next")
    send("POST", f"{combat.path}/next")
    combat.do("stance", stance="full" if npc is FIRST else "parry")
    foe.do("attacks", defender=lin.id, weapon=npc["sheet"]["weapons"][0]["name"])
    skill = "brawl" if npc is FIRST else "weaponry"
    foe.do("checks", traits=["strength", skill], modifier=2 * (npc is SECOND), helping=lin.id)
    for verb, body in {
        "damage": {"bashing": 1},
        "awards": {"willpower": 1},
        "rest": {"minutes": 480},
        "healing": {"lethal": 1},
    }.items():
        gm.post(f"/events/{gm.post(f'{foe.path}/{verb}', body)['seq']}/reveal")
    foe.edit(sheet={"custom": {npc["name"]: 1}})
    gm.post(f"/events/{group.seq}/reveal")
    gm.post("/events/4/reveal")
    for path in (foe.path, lin.path, combat.path, D10_CHARACTERS, COMBATS, "/statistics"):
        send("GET", path)
    send("GET", D10_CHARACTERS, status="up")
    send("GET", "/events", resource=foe.id)
    gm.delete(f"{combat.path}/fighters/{combat.fighter(npc['name'])['id']}")
    for locale in LOCALES:
        send("GET", "/export", locale=locale)

    return without_ids_and_times(seen)


def test_nothing_that_a_player_gets_depends_on_the_secret_parts_of_a_sheet(client, monkeypatch):
    first, second = (all_that_a_player_gets(client, npc, monkeypatch) for npc in (FIRST, SECOND))
    assert first == second
    attack = first[0][-1]
    assert attack["data"].keys() == {
        *("attacker", "defender", "weapon", "request", "result", "damage", "wound", "condition", "state"),
        *("dealt", "dead"),
    }
    assert attack["text"].startswith("Ann: “Lin” attacks “Shape” with “手槍”, damage ")
    revealed = [each["text"] for each in first[-len(LOCALES)][-1]["events"] if each.get("revealed")]
    assert "“Shape” takes damage (1 bashing asked for)" in revealed
    assert "lightly wounded; 6a10+1: [" in attack["text"]


def test_the_feed_tells_no_more_than_the_log(sqlite_server):
    group = Group(sqlite_server.http)
    lin, foe = Character(group.ann), Character(group.gm, **SECOND, npc=True, visibility="private")
    Combat(group.gm, [lin, foe]).next()
    foe.do("attacks", defender=lin.id, weapon="tongue")
    log = group.ann.get("/events", locale="en")["items"]
    with group.ann.stream(locale="en") as feed:
        assert [next(feed) for _ in log] == log
    assert "someone unknown attacks “Lin”" in log[-1]["text"]
    assert not re.search("Licker|tongue|frenzy|weaponry|composure.: 2", json.dumps(log[3:]))


def test_only_its_owner_and_the_gms_see_a_fighters_real_name(group):
    ann, bob, second_gm = group.ann, group.bob, group.join("Gus", "gm")
    spy = Character(ann, name="Agent K", public_name="A stranger", visibility="private")
    foe = Character(group.gm, sheet(effects=[effect("frenzy", 1)]), "Tyrant", visibility="private")
    body, key = (
        {"name": "F", "fighters": [{"character": spy.id}, {"character": foe.id}], "faces": [9, 1]},
        {"Idempotency-Key": "k"},
    )

    def names(combat):
        return [each["name"] for each in combat["order"]]

    made = second_gm.post(COMBATS, body, key)
    assert names(made) == ["Agent K", "Tyrant"]
    path = f"{COMBATS}/{made['id']}"
    for viewer, shown in {
        group.gm: ["Agent K", "Tyrant"],
        ann: ["Agent K", None],
        bob: ["A stranger", None],
    }.items():
        assert names(viewer.get(path)) == names(viewer.get(COMBATS)["items"][0]) == shown
        exported = viewer.get("/export")["resources"][-1]  # a GM gets it as it is stored
        assert [each["name"] for each in exported["fighters" if viewer is group.gm else "order"]] == shown
    assert (
        group.gm.post(f"{path}/next", locale="en")["text"]
        == "Round 1: the turn of “Tyrant”; “Tyrant”: the effect “frenzy” ends"
    )
    group.gm.patch(f"/members/{second_gm.id}", {"role": "player"})
    assert names(second_gm.post(COMBATS, body, key)) == ["A stranger", None]
    refused(Character(bob).send("attacks", defender=spy.id), 403)
    foe.edit(visibility="public")
    assert names(bob.get(path)) == ["A stranger", "Tyrant"]


def test_a_roll_is_as_private_as_its_characters(group):
    ann, bob = group.ann, group.bob
    spy, foe, rival = (
        Character(by, visibility="private", npc=by is group.gm) for by in (ann, group.gm, group.gm)
    )

    def seen_by(character, verb, **body):
        seq = group.gm.post(f"{character.path}/{verb}", body)["seq"]
        return [each.get(f"/events/{seq}")["type"] != "hidden" for each in (ann, bob)]

    assert seen_by(spy, "checks", save="will") == [True, False]
    assert seen_by(spy, "checks", save="will", visibility="public") == [True, True]
    assert seen_by(foe, "checks", traits=["strength", "brawl"], helping=spy.id) == [True, False]
    assert seen_by(foe, "attacks", defender=rival.id) == [False, False]
    assert seen_by(foe, "attacks", defender=spy.id) == [True, True]


def test_taking_back_help_does_not_tell_of_the_private_character_that_had_it(group):
    lin, guide = Character(group.ann), Character(group.gm, sheet(athletics=1), "Guide", npc=True)
    lurker = Character(group.gm, public_name="A lurker", npc=True, visibility="private")
    for helped in (lurker, lin):
        guide.do("checks", traits=["dexterity", "athletics"], helping=helped.id, faces=[8, 8])
    assert (lurker.get()["help_dice"], lin.get()["help_dice"]) == (0, 2)
    group.gm.post(f"/events/{group.seq}/undo")
    assert not re.search(f"lurker|{lurker.id}", group.ann.send("GET", "/export", locale="en").text)


def test_a_private_attackers_weapon_is_named_to_those_who_see_the_working(group):
    lin = Character(group.ann)
    foe = Character(group.gm, sheet(weapons=[PISTOL]), "Tyrant", visibility="private")
    assert foe.tell("attacks", defender=lin.id).startswith("GM: “Tyrant” attacks “Lin”, ")
    assert "attacks “Lin” with “手槍”" in foe.tell("attacks", defender=lin.id, weapon="手槍")
    assert "手槍" not in group.ann.send("GET", "/export", locale="en").text
