"""Uses and manoeuvres of stored characters."""

import json
import random

import pytest

from rollwright import verify
from rollwright.text.rolls import USUAL_LENGTH
from rollwright.text.words import LOCALES
from rollwright.verifier import BadEvent
from tests.d10.test_undo import as_stored
from tests.support.d10 import Character, Combat, sheet
from tests.support.group import Group, refused
from tests.support.uses import able, mage, moves, random_choice, random_sheet, warded

GHOUL = sheet(dexterity=1, athletics=1, stamina=3)
WRESTLER = sheet(strength=2, dexterity=2, perception=2, brawl=2)
HIT, MISS = 8, 2


def test_a_fireball_is_one_event_and_tells_a_player_only_what_shows(group):
    ann, gm, lin = group.ann, group.gm, Character(group.ann, mage())
    secret = warded({"kind": "resistance", "amount": "1"}, dexterity=1, athletics=1, stamina=3)
    ghoul = Character(gm, secret, "Ghoul king", public_name="Shape", npc=True)
    rat = Character(gm, GHOUL, "Rat", npc=True, visibility="public")
    before, faces = as_stored(group), [HIT] * 4 + [MISS] * 3 + [HIT, MISS]
    body = {"ability": "fireball", "targets": [ghoul.id, rat.id]}
    refused(lin.send("uses", **body, faces=faces), 403, pointer="/faces")
    refused(ann.send("POST", f"{lin.path}/uses/odds", body), 404, pointer="/targets/0")
    assert lin.odds("uses", gm, **body)["costs"] == {"Mana": 3}

    event = gm.post(f"{lin.path}/uses", body | {"faces": faces}, locale="en")
    assert "“Ghoul king”: damage 3 lethal (resistance 1), burning 2, health 5/8" in event["text"]
    seen = ann.get(f"/events/{event['seq']}", locale="en")
    assert seen["text"] == (
        "GM: “Lin” uses “Fireball”, “Mana” -3, 6 left; 5a10: [8,8,8,8,2] → 4 successes | "
        "“Shape”: damage 3 lethal, lightly wounded, burning; resisting roll 2a10: [2,2] → 0 successes | "
        "“Rat”: damage 3 lethal, burning 1, health 5/8 (3 lethal); resisting roll 2a10: [8,2] → 1 success"
    )
    hidden = seen["data"]["targets"][0]
    assert hidden.keys() == {"character", "rolls", "affected", "dealt", "condition", "dead", "visible"}
    assert hidden["rolls"][0].keys() == {"purpose", "request", "result"}
    assert len({ann.get(f"/events/{event['seq']}", locale=locale)["text"] for locale in LOCALES}) == 4
    assert rat.get()["sheet"]["conditions"]["burning"]["stacking"] == 1

    gm.post(f"/events/{event['seq']}/undo")
    assert as_stored(group) == before


def test_each_roll_of_a_use_is_scored_again(group):
    rider = {"condition": "pain", "amount": "2", "save": "usual"}
    sword = {"name": "S", "kind": "melee", "damage": 40, "inflicts": [rider]}
    lin = Character(group.ann, mage(weapons=[sword], weaponry=1))
    foes = [Character(group.gm, sheet(health=200), npc=True, visibility="private").id for _ in range(2)]
    lin.do("uses", ability="Fireball", targets=foes)
    lin.do("attacks", defender=foes[0], weapon="S")
    assert group.ann.post(f"{lin.path}/uses", {"manoeuvres": moves("drop_prone")})["proof"] is None
    for viewer in (group.gm, group.ann):
        assert verify(viewer.send("GET", "/export").content).checked == 2
    for rolls_of in (lambda log: log[-3]["data"]["targets"][1], lambda log: log[-2]["data"]):
        export = group.ann.get("/export")
        rolls_of(export["events"])["rolls"][0]["result"]["successes"] += 1
        with pytest.raises(BadEvent, match="rolls/0/result/successes"):
            verify(json.dumps(export).encode())


def test_a_player_helps_another_players_character_but_does_not_harm_it(group):
    def effect(formula):
        return {
            "effects": [{"name": "E", "rounds": "1", "bonuses": [{"to": "strength", "formula": formula}]}]
        }

    uses = {"heal": {"heals": [{}]}, "bless": effect("3 - level"), "curse": effect("1 - margin")}
    lin = Character(group.ann, mage(*({"name": name, "use": use} for name, use in uses.items())))
    bo, spy = Character(group.bob), Character(group.bob, visibility="private")
    lin.do("uses", ability="bless", targets=[bo.id, lin.id])
    assert [each.get()["sheet"]["effects"][0]["counted_by"] for each in (bo, lin)] == [lin.id] * 2
    with group.unchanged():
        refused(lin.send("uses", ability="curse", targets=[bo.id]), 403, pointer="/targets/0")
        refused(lin.send("uses", ability="Fireball", targets=[lin.id, bo.id]), 403, pointer="/targets/1")
        refused(lin.send("uses", ability="heal", targets=[spy.id]), 404)
        refused(lin.send("uses", ability="heal", targets=[bo.id, bo.id]), 422, pointer="/targets/1")
        refused(lin.send("uses", targets=[lin.id]), 422, pointer="/targets/0")
        refused(lin.send("attacks", defender=bo.id, by=group.gm, manoeuvres=moves("trip")), 422)


def test_a_full_private_sheet_refuses_nothing(group):
    lin = Character(group.ann, able({"effects": [{"name": "Mark"}]}))
    full = {"effects": [{"name": str(n)} for n in range(100)]}
    foe = Character(group.gm, full, npc=True, visibility="private")
    refused(lin.send("uses", group.gm, ability="A", targets=[foe.id]), 422)
    lin.do("uses", ability="A", targets=[foe.id])
    [target] = group.gm.get(f"/events/{group.seq}")["data"]["targets"]
    assert target["private_changes"]["no_room_for"] == ["Mark"]


def test_a_grapple_a_pin_and_two_escapes(group):
    boss, lin, other = (Character(group.gm, WRESTLER, name) for name in ("Boss", "Lin", "Other"))

    def defense(attacker, defender):
        return attacker.odds("attacks", defender=defender.id)["defense"]

    def wins(user, manoeuvre, target, faces):
        user.do("uses", manoeuvres=moves(manoeuvre), targets=[target.id], faces=faces)
        return boss.derived["states"], lin.derived["states"]

    contest = [HIT] * 2 + [MISS] * 6
    assert wins(boss, "grapple", lin, [MISS] * 2) == ([], [])
    assert wins(boss, "grapple", lin, [HIT, MISS, *contest]) == (["grappling"], ["grappled"])
    assert [defense(other, lin), defense(other, boss), defense(boss, lin)] == [0, 0, 2]
    assert lin.odds("attacks", defender=boss.id)["check"]["pool"] == 0
    refused(boss.send("uses", manoeuvres=moves("pin"), targets=[other.id]), 409)
    assert wins(boss, "pin", lin, contest) == (["grappling"], ["grappled", "pinned", "held"])
    assert wins(lin, "escape", boss, contest) == (["grappling"], ["grappled"])
    assert wins(lin, "escape", boss, contest) == ([], [])

    wins(boss, "grapple", lin, [HIT, MISS, *contest])
    fall = group.gm.post(f"{boss.path}/damage", {"lethal": 100})
    assert [each.get()["sheet"]["effects"] for each in (boss, lin)] == [[], []]
    assert fall["data"]["character"] == boss.get()
    group.gm.post(f"/events/{fall['seq']}/undo")
    assert (boss.derived["states"], lin.derived["states"]) == (["grappling"], ["grappled"])
    lin.do("condition-removals", condition="grappled")
    assert lin.get()["sheet"]["effects"] == []


def test_a_feint_opens_its_target_to_one_close_attack_of_its_maker(group):
    lin, other = (Character(group.gm, sheet(subterfuge=1, brawl=1)) for _ in range(2))
    foe = Character(group.gm, sheet(dexterity=2, perception=2))
    lin.do("uses", manoeuvres=moves("feint"), targets=[foe.id], faces=[HIT, MISS, MISS, MISS])
    assert [each.do("attacks", defender=foe.id)["defense"] for each in (other, lin, lin)] == [2, 0, 2]


def test_an_all_out_attack_costs_defence_and_a_use_wears_each_target(group):
    lin = Character(group.gm, sheet(strength=4, dexterity=3, perception=3, brawl=1))
    foes = [Character(group.gm, sheet(dexterity=3, perception=3, health=50), name) for name in "AB"]
    Combat(group.gm, [lin, *foes], [10, 2, 1])
    told = lin.tell("attacks", defender=foes[0].id, manoeuvres=moves("all_out"), faces=[MISS] * 4)
    assert "“Lin” attacks “A” (all-out attack 2, now: off guard), no damage" in told
    lin.do("uses", targets=[foe.id for foe in foes], manoeuvres=moves("all_out"))
    assert lin.derived["values"]["base_defense"] == 1
    assert [lin.odds("attacks", defender=foe.id)["defense"] for foe in foes] == [1, 2]


@pytest.mark.slow
def test_a_use_on_a_hundred_fits_one_message(group):
    lin, foe = Character(group.gm, mage()), Character(group.gm, GHOUL, "Ghoul", npc=True)
    targets = [each for _ in range(5) for each in foe.do("copies", count=20)["copies"]]
    text = lin.tell("uses", ability="Fireball", targets=targets)
    assert len(text) <= USUAL_LENGTH
    assert text.endswith("more targets")


@pytest.mark.slow
def test_random_abilities_are_refused_only_before_the_dice_and_undo_restores_exactly(
    client, backend, monkeypatch
):
    group, pick = Group(client), random.Random(backend)
    monkeypatch.setattr("rollwright.tables.outcome_rows.new_secret", lambda: pick.randbytes(32))
    gm, ann, done = group.gm, group.ann, 0
    for _ in range(3):
        characters = [
            Character(gm, random_sheet(pick), guard={"willpower": True}, visibility=visibility)
            for visibility in ("public", "public", "private", "private")
        ]
        Combat(gm, characters[1:])
        standing = []
        for _ in range(20):
            state, targets = (
                as_stored(group),
                [each.id for each in pick.sample(characters, pick.randint(0, 3))],
            )
            body, locale = random_choice(pick) | {"targets": targets}, pick.choice(LOCALES)
            response = gm.send("POST", f"{pick.choice(characters).path}/uses", body, locale=locale)
            if response.is_success:
                standing.append((response.json()["seq"], state))
            else:  # a refusal after a die would be a 500
                assert response.status_code in (409, 422), response.text
                assert as_stored(group) == state
        for seq, state in reversed(standing):
            gm.post(f"/events/{seq}/undo")
            assert as_stored(group) == state
        done += len(standing)
    assert done >= 15
    assert all(each["text"] for each in ann.get("/events", locale="ru")["items"])
    for viewer in (gm, ann):
        assert verify(viewer.send("GET", "/export").content).checked >= 10


def test_an_enemys_grievous_hit_or_use_gives_a_chance_at_the_gene_lock(group):
    lin, bo = Character(group.ann, sheet(stamina=3)), Character(group.bob, sheet(stamina=3), "Bo")
    boss = Character(group.gm, able({"successes": "4", "damage": [{}]}, strength=4, brawl=1), npc=True)
    assert boss.tell("uses", ability="A", targets=[lin.id]).endswith("with `.gene open`: “Lin”")
    boss.edit(sheet={"weapons": [{"name": "Claw", "kind": "brawl", "wound": "aggravated"}]})
    assert boss.do("attacks", defender=bo.id, weapon="Claw", faces=[HIT, *[MISS] * 3])[
        "gene_lock_chances"
    ] == [bo.id]
    assert [each.get()["gene_lock"]["chance"] for each in (lin, bo)] == [True, True]


def test_an_open_gene_lock_makes_willpower_worth_more_on_defence(group):
    effects = [{"name": "Gene lock", "states": ["gene_lock"]}]
    lin = Character(group.gm, sheet(perception=2, intelligence=4, effects=effects), guard={"willpower": True})
    assert Character(group.gm).odds("attacks", defender=lin.id)["defense"] == 1 + 3 + 2
