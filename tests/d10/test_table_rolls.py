"""Checks, help and attacks of stored characters."""

import json

import pytest

from rollwright import verify
from rollwright.verifier import BadEvent
from tests.support.d10 import PISTOL, Character, Combat, sheet, wounds_of
from tests.support.group import refused

CLIMB = {"traits": ["dexterity", "athletics"]}
CLIMBER = sheet(dexterity=2, athletics=1)
GUNNER = sheet(dexterity=3, firearms=3, weapons=[PISTOL])


def test_a_check_spends_willpower_only_if_it_is_rolled(group):
    lin = Character(group.ann, sheet(dexterity=2, athletics=1, willpower_spent=1))
    unrolled = group.ann.post(f"{lin.path}/checks", {"traits": ["intelligence", "occult"], "willpower": True})
    assert (unrolled["data"]["request"], unrolled["data"]["result"], unrolled["proof"]) == (None, None, None)
    refused(lin.send("checks", traits=["intelligence", "occult"], faces=[8]), 422, "faces_mismatch")
    assert lin.odds("checks", group.spectator, **CLIMB, willpower=True)["check"]["pool"] == 6
    assert lin.tell("checks", **CLIMB, willpower=True, label="wall", faces=[8, 1, 2, 3, 4, 5]) == (
        "Ann: “Lin”, Dexterity 2, Athletics 1, willpower spent +3 = 6a10>=1 (wall): [8,1,2,3,4,5] → "
        "1 success against DC 1, success"
    )
    with group.unchanged():
        refused(lin.send("checks", **CLIMB, willpower=True), 409, "no_willpower")
        refused(lin.send("checks", **CLIMB, help_dice=3), 422)
    assert group.ann.post(f"{lin.path}/checks", CLIMB | {"visibility": "blind"})["type"] == "hidden"


def test_help_waits_for_the_next_check_of_the_same_traits(group):
    lin, mei = Character(group.ann, CLIMBER), Character(group.ann, CLIMBER, "Mei")
    helper, other = Character(group.bob, CLIMBER, "Bo"), Character(group.gm, CLIMBER, "Kai")
    assert helper.tell("checks", **CLIMB, helping=lin.id, faces=[8, 9, 8]).startswith(
        "Bob: “Bo” helps “Lin”, "
    )
    helper.do("checks", **CLIMB, helping=lin.id, faces=[8, 9, 1])
    other.do("checks", traits=["athletics", "dexterity"], helping=lin.id, faces=[8, 1, 1])
    assert lin.get()["help_dice"] == 3

    assert lin.do("checks", traits=["strength", "athletics"])["request"]["pool"] == 2
    assert lin.do("checks", save="reflex")["request"]["pool"] == 3
    assert lin.odds("checks", **CLIMB)["check"]["pool"] == 6
    helper.do("checks", **CLIMB, helping=mei.id, faces=[8, 1, 1])
    assert (lin.get()["help_dice"], mei.get()["help_dice"]) == (1, 1)
    assert [lin.do("checks", **CLIMB)["request"]["pool"] for _ in range(2)] == [4, 3]

    hidden = Character(group.gm, visibility="private")
    with group.unchanged():
        refused(helper.send("checks", **CLIMB, helping=hidden.id), 404)
        refused(helper.send("checks", **CLIMB, helping=helper.id), 422)
        refused(helper.send("checks", **CLIMB, helping=lin.id, visibility="blind"), 422)
        refused(helper.send("checks", save="reflex", helping=lin.id), 422)
        refused(helper.send("checks", traits=["strength"], helping=lin.id), 422)


def test_an_attack_is_the_one_without_state_and_changes_both_sheets(group, ask):
    target = sheet(dexterity=6, perception=2, armor=1, reduction=1)
    lin, zombie = (
        Character(group.ann, GUNNER),
        Character(group.gm, target, "Zombie", guard={"willpower": True}),
    )
    rolled = {"willpower": True, "modifier": 1, "faces": [8, 9, 8, 9, 1]}
    data = lin.do("attacks", group.gm, defender=zombie.id, weapon="手枪", **rolled)
    expected = ask(
        "attacks", attacker=GUNNER, defender=target, weapon=PISTOL, defense={"willpower": True}, **rolled
    )
    assert {name: data["request" if name == "check" else name] for name in expected} == expected
    assert (data["damage"], data["condition"], wounds_of(zombie.derived["wounds"])) == (2, "light", (0, 2, 0))
    assert (lin.derived["willpower_left"], zombie.derived["willpower_left"]) == (1, 1)


def test_a_guard_spends_only_what_is_there_and_a_gm_overrides_it(group):
    lin = Character(group.ann, GUNNER)
    guard = {"willpower": True, "successes": 1}
    zombie = Character(
        group.gm, sheet(defense_successes=3, willpower_spent=1, health=94), npc=True, guard=guard
    )

    def defence(by=None, **body):
        data = lin.do("attacks", by, defender=zombie.id, **body)
        return data["defense"], data["request"]["lost_successes"] - 1, data["wound"]

    assert defence(group.gm, defense={"willpower": False, "modifier": 1}) == (2, 1, "bashing")
    assert [defence(), defence()] == [(4, 1, "bashing"), (1, 1, "bashing")]
    assert lin.odds("attacks", group.spectator, defender=zombie.id, weapon="手槍")["check"]["pool"] == 7


def test_who_may_attack_whom(group):
    lin, own, bo = Character(group.ann, GUNNER), Character(group.ann), Character(group.bob)
    npc, unseen = Character(group.gm, npc=True), Character(group.bob, visibility="private")
    lin.do("attacks", defender=own.id, faces=[1])
    with group.unchanged():
        refused(lin.send("attacks", defender=bo.id), 403, pointer="/defender")
        refused(lin.send("attacks", defender=unseen.id), 404)
        refused(lin.send("attacks", group.bob, defender=npc.id), 403)
        refused(lin.send("attacks", defender=npc.id, defense={"flat_footed": True}), 403, pointer="/defense")
        refused(lin.send("attacks", defender=npc.id, faces=[1]), 403, pointer="/faces")
        refused(lin.send("attacks", defender=lin.id), 422)
        assert (
            "手槍"
            in refused(lin.send("attacks", defender=npc.id, weapon="axe"), 422, "unknown_weapon")["detail"]
        )
        refused(own.send("attacks", defender=npc.id, weapon="axe"), 422, "unknown_weapon")
    group.gm.patch("", {"settings": {"d10": {"player_vs_player": True}}})
    assert lin.do("attacks", defender=bo.id)["defender"] == bo.id


def test_every_roll_is_scored_again_by_the_verifier(group):
    lin, zombie = Character(group.ann, GUNNER), Character(group.gm, npc=True, visibility="private")
    combat = Combat(group.gm, [lin, {"name": "Guard", "initiative": 3}])
    combat.do("fighters", character=zombie.id)
    lin.do("attacks", defender=zombie.id, weapon="手槍")
    lin.do("checks", traits=["intelligence", "occult"])
    group.gm.post(f"/events/{group.gm.post(f'{zombie.path}/checks', {'save': 'will'})['seq']}/reveal")
    for viewer in (group.gm, group.ann):
        assert verify(viewer.send("GET", "/export").content).checked == 4
    for kind, field in {
        "character.attacked": "successes",
        "character.checked": "ones",
        "combat.created": "dice",
    }.items():
        export = group.ann.get("/export")
        result = [each for each in export["events"] if each["type"] == f"d10.{kind}"][-1]["data"]["result"]
        result[field] += result[field] if field == "dice" else 1
        with pytest.raises(BadEvent):
            verify(json.dumps(export).encode())
