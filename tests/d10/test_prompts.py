"""Asked rolls and declared attacks."""

import json

from rollwright import verify
from rollwright.games.d10.prompts.shapes import MAX_PROMPTS
from tests.support.d10 import PISTOL, Character, sheet
from tests.support.group import Caller, refused

SPOT = {"traits": ["perception"], "dc": 2, "label": "Spot"}


def ask(group, *characters, roll=SPOT, **fields):
    body = {"characters": [each.id for each in characters], "roll": roll, **fields}
    return group.gm.post("/d10/prompts", body, locale="en")


def test_each_who_is_asked_answers_once(group):
    lin, mei = Character(group.ann, sheet(perception=2)), Character(group.bob, name="Mei")
    refused(group.ann.send("POST", "/d10/prompts", {"characters": [mei.id], "roll": SPOT}), 403)
    asked = ask(group, lin, mei)
    assert asked["text"] == "A roll is asked of “Lin”, “Mei”: Perception (DC 2; Spot)"
    answer = f"prompts/{asked['data']['prompt']}/roll"
    refused(lin.send(answer, group.bob), 403)
    refused(lin.send(answer.replace("roll", "defense")), 404)
    rolled = lin.do(answer, willpower=True)
    assert (rolled["request"]["pool"], rolled["request"]["dc"], lin.derived["willpower_left"]) == (5, 2, 1)
    assert [len(each.get()["prompts"]) for each in (lin, mei)] == [0, 1]
    refused(lin.send(answer), 404)
    group.gm.post(f"/events/{group.seq}/undo")
    assert (len(lin.get()["prompts"]), lin.derived["willpower_left"]) == (1, 2)
    path = f"{mei.path}/prompts/{asked['data']['prompt']}"
    refused(group.bob.send("DELETE", path), 403)
    group.gm.delete(path)
    assert mei.get()["prompts"] == []
    group.gm.post("/d10/scene/end", {})
    assert lin.get()["prompts"] == []
    assert verify(group.gm.send("GET", "/export").content).checked == 1


def test_a_blind_answer_and_a_private_character_stay_hidden(group):
    lin, spy = Character(group.ann), Character(group.bob, name="Spy", public_name="Stranger")
    prompt = ask(group, lin, spy, visibility="blind")["data"]["prompt"]
    seen = json.dumps(group.ann.get(f"/events/{group.seq}", locale="en"))
    assert not any(secret in seen for secret in (spy.id, "Spy", "Stranger"))
    assert "data" not in group.ann.post(f"{lin.path}/prompts/{prompt}/roll", {})
    ask(group, spy)
    assert ["data" in each.get(f"/events/{group.seq}") for each in (group.ann, group.bob)] == [False, True]


def test_what_cannot_be_asked(group):
    lin = Character(group.ann)
    for fields, pointer in (
        ({"characters": [lin.id, lin.id]}, "/characters/1"),
        ({"roll": SPOT | {"willpower": True}}, "/roll/willpower"),
    ):
        refused(
            group.gm.send("POST", "/d10/prompts", {"characters": [lin.id], "roll": SPOT} | fields),
            422,
            pointer=pointer,
        )
    for _ in range(MAX_PROMPTS):
        ask(group, lin)
    refused(
        group.gm.send("POST", "/d10/prompts", {"characters": [lin.id], "roll": SPOT}), 409, "limit_reached"
    )


def test_a_defender_chooses_before_the_attack_is_rolled(group):
    lin = Character(group.ann, sheet(stamina=5))
    gun = PISTOL | {"name": "暗器"}
    foe = Character(
        group.gm, sheet(dexterity=5, firearms=3, weapons=[gun]), "Real name", npc=True, public_name="Thug"
    )
    refused(foe.send("declared-attacks", defender=lin.id, weapon="Axe"), 422, "unknown_weapon")
    attack = {"defender": lin.id, "weapon": "暗器", "defense": {"modifier": 1}}
    pool = foe.odds("attacks", **attack)["check"]["pool"]
    first, second = (f"prompts/{foe.do('declared-attacks', **attack)['prompt']}/defense" for _ in range(2))
    seen = group.ann.get(f"/events/{group.seq}", locale="en")
    assert seen["text"] == "“Thug” is about to attack “Lin”, who chooses a defence"
    refused(lin.send(first, faces=[1]), 403)
    answer = lin.do(first, willpower=True)
    assert (answer["request"]["pool"], lin.derived["willpower_left"], len(lin.get()["prompts"])) == (
        pool - 3,
        1,
        1,
    )
    foe.edit(sheet={"weapons": []})
    lapsed = lin.send(second)
    refused(lapsed, 409, "prompt_lapsed")
    assert not any(
        secret in json.dumps([seen, answer, lin.get(), lapsed.json()], ensure_ascii=False)
        for secret in ("暗器", "Real name")
    )


def test_a_player_declares_only_what_it_could_attack(group):
    lin, mei = Character(group.ann), Character(group.bob, name="Mei")
    refused(lin.send("declared-attacks", defender=mei.id), 403)
    ghoul = Character(group.gm, name="Ghoul", npc=True)
    refused(lin.send("declared-attacks", defender=ghoul.id, defense={"modifier": -9}), 403)
    prompt = lin.do("declared-attacks", defender=ghoul.id)["prompt"]
    assert ghoul.do(f"prompts/{prompt}/defense")["attacker"] == lin.id


def test_prompts_move_with_a_table_and_a_players_export_has_no_declared_weapon(group):
    lin = Character(group.ann)
    foe = Character(group.gm, sheet(firearms=1, weapons=[PISTOL]), "Foe", npc=True, public_name="Thug")
    prompt = foe.do("declared-attacks", defender=lin.id, weapon=PISTOL["name"])["prompt"]
    ask(group, lin, roll={"save": "will", "open": True})
    lin.do("gene-lock/adjustments", group.gm, stage=2, proficiency=4)
    assert PISTOL["name"] not in json.dumps(group.ann.get("/export"), ensure_ascii=False)
    made = group.http.post("/v1/tables/import", json=group.gm.get("/export")).json()
    gm = Caller(group.http, made["table"]["id"], made["token"])
    assert all(lin.get(gm)[field] == lin.get()[field] for field in ("prompts", "gene_lock"))
    assert PISTOL["name"] in [part["name"] for part in lin.do(f"prompts/{prompt}/defense", gm)["parts"]]
