"""What turns, scenes, films and rests do."""

import json

import pytest

from rollwright import verify
from tests.support.d10 import Character, Combat, effect, sheet, wounds_of
from tests.support.group import COMBATS, refused

METERS = {
    each: {"current": 0, "max": 3, "refill": each} for each in ("turn", "scene", "day", "film", "never")
}
EFFECTS = [
    effect("rounds", 50),
    effect("scene") | {"until": "scene"},
    effect("film") | {"until": "film"},
    effect("kept"),
]


def effects_of(character):
    return [each["name"] for each in character.get()["sheet"]["effects"]]


def points_of(character):
    return {name: each["points"] for name, each in character.derived["conditions"].items()}


def blessed_by(caster, ally, rounds=1):
    ally.edit(sheet={"effects": [effect("Blessing", rounds) | {"counted_by": caster.id}]})


def test_an_effect_is_counted_by_the_turns_of_its_cause(group):
    caster, ally, foe = (Character(group.gm, name=name) for name in ("Caster", "Ally", "Foe"))
    combat = Combat(group.gm, [caster, ally, foe], [9, 5, 1])
    blessed_by(caster, ally)
    assert [(combat.next(), effects_of(ally)) for _ in range(2)] == [
        ((1, "Ally"), ["Blessing"]),
        ((1, "Foe"), ["Blessing"]),
    ]
    assert combat.tell("next") == "Round 2: the turn of “Caster”; “Ally”: the effect “Blessing” ends"


@pytest.mark.parametrize(("fate", "turns_left"), [("leaves", 2), ("dies", 1)])
def test_an_effect_runs_out_without_its_cause(group, fate, turns_left):
    caster, foe, ally, last = (Character(group.gm, name=name) for name in ("Caster", "Foe", "Ally", "Last"))
    combat = Combat(group.gm, [caster, foe, ally, last], [9, 7, 5, 1])
    blessed_by(caster, ally)
    for _ in range(3):
        combat.next()
    if fate == "dies":
        caster.do("damage", aggravated=99)
    else:
        group.gm.delete(f"{combat.path}/fighters/{combat.fighter('Caster')['id']}")
    for _ in range(turns_left):
        assert effects_of(ally) == ["Blessing"]
        combat.next()
    assert effects_of(ally) == []


def test_burning_and_bleeding_wound_as_the_turn_ends_and_cold_fades(group):
    ward = {"name": "Ward", "protections": [{"kind": "resistance", "against": ["fire"], "amount": "1"}]}
    hurt = {"burning": {"stacking": 2, "fixed": 2}, "bleeding": {"fixed": 1}}
    lin = Character(group.gm, sheet(stamina=5, conditions=hurt, abilities=[ward]))
    mei = Character(
        group.gm, sheet(strength=4, conditions={"freezing": {"stacking": 2}}, meters=METERS), "Mei"
    )
    combat = Combat(group.gm, [lin, mei], [9, 1])
    first, second = combat.do("next")["upkeep"]
    assert {name: each["lethal"] for name, each in first["damage"].items()} == {"burning": 1, "bleeding": 1}
    assert (wounds_of(lin.derived["wounds"]), points_of(lin)) == ((0, 2, 0), {"burning": 1, "bleeding": 1})
    assert second["refilled"] == ["turn"]
    combat.next()
    assert points_of(mei) == {"freezing": 1}
    combat.next()
    assert (wounds_of(lin.derived["wounds"]), points_of(lin)) == ((0, 3, 0), {"bleeding": 1})


def test_players_see_a_private_monster_burn_and_die_and_nothing_else(group):
    secret = sheet(
        conditions={"burning": {"stacking": 20}, "fear": {"fixed": 1}}, effects=[effect("Secret", 9)]
    )
    ghoul = Character(group.gm, secret, "Real name", npc=True, public_name="Ghoul")
    combat = Combat(group.gm, [ghoul, Character(group.ann)], [9, 1])
    assert combat.get(group.ann)["order"][0]["visible"] == ["burning"]
    combat.next()
    seen = group.ann.get(f"/events/{group.seq}", locale="en")
    assert seen["text"] == "Round 1: the turn of “Lin”; “Ghoul”: damage 20 lethal (burning), dead"
    fighter = seen["data"]["combat"]["order"][0]
    assert (fighter["dead"], fighter["condition"], fighter["visible"]) == (True, "severe", [])
    assert not any(word in json.dumps(seen) for word in ("Real name", "Secret", "fear"))


def test_like_monsters_share_one_die_and_one_turn(group):
    bleeds = sheet(stamina=5, conditions={"bleeding": {"fixed": 1}})
    first, second, third = (Character(group.gm, bleeds, f"Ghoul {n}", npc=True) for n in (1, 2, 3))
    lin = Character(group.ann)
    pack = {"character": first.id, "sharing": [second.id, third.id]}
    refused(
        group.ann.send(
            "POST", COMBATS, {"name": "F", "fighters": [{"character": lin.id, "sharing": [first.id]}]}
        ),
        403,
    )
    twice = {"name": "F", "fighters": [pack, {"character": third.id}]}
    refused(group.gm.send("POST", COMBATS, twice), 422, pointer="/fighters/1/character")
    combat = Combat(group.gm, [pack, lin], [8, 3])
    assert [each["initiative"] for each in combat.get()["order"]] == [10, 10, 10, 5]
    assert [each["character"] for each in combat.do("next")["upkeep"]] == [first.id, second.id, third.id]
    first.do("damage", aggravated=99)
    assert combat.tell("next") == "Round 2: the turn of “Ghoul 2” with 1 other"
    combat.do("stance", stance="full")
    assert [each["stance"] for each in combat.get()["order"]] == [None, "full", "full", None]
    group.gm.delete(f"{combat.path}/fighters/{combat.fighter('Ghoul 2')['id']}")
    assert combat.turn == (2, "Ghoul 3")
    combat.do("delay", to=1)
    assert [combat.turn, combat.next(), combat.next()] == [(2, "Lin"), (2, "Ghoul 3"), (3, "Lin")]
    assert verify(group.gm.send("GET", "/export").content).physical == 1


@pytest.mark.parametrize(
    ("end", "effects", "full"),
    [
        ({"minutes": 5}, ["scene", "film", "kept"], ["turn"]),
        ("finish", ["film", "kept"], ["turn", "scene"]),
        ("scene", ["film", "kept"], ["turn", "scene"]),
        ({"minutes": 480}, ["film", "kept"], ["turn", "scene", "day"]),
        ({"between_films": True}, ["kept"], ["turn", "scene", "day", "film"]),
        ("film", ["kept"], ["turn", "scene", "day", "film"]),
    ],
)
def test_each_span_ends_its_effects_and_refills_its_meters_until_it_is_undone(group, end, effects, full):
    lin = Character(group.ann, sheet(effects=EFFECTS, meters=METERS))
    combat = end == "finish" and Combat(group.gm, [lin])
    before = lin.get()["sheet"]
    if combat:
        combat.do("finish")
    elif isinstance(end, dict):
        lin.do("rest", **end)
    else:
        refused(group.ann.send("POST", f"/d10/{end}/end", {}), 403)
        group.gm.post(f"/d10/{end}/end", {})
    assert effects_of(lin) == effects
    assert [name for name, each in lin.get()["sheet"]["meters"].items() if each["current"]] == full
    group.gm.post(f"/events/{group.seq}/undo")
    assert lin.get()["sheet"] == before


def test_a_film_rewards_only_living_players_and_names_no_private_character(group):
    clever = sheet(intelligence=11, effects=EFFECTS)
    lin, dead = (
        Character(group.ann, clever),
        Character(group.bob, clever | {"wounds": {"aggravated": 99}}, "Mo"),
    )
    boss = Character(group.gm, clever, "Real name", npc=True, public_name="Unmet boss")
    combat = Combat(group.gm, [lin])
    refused(group.gm.send("POST", "/d10/film/end", {}), 409, "in_combat")
    combat.do("finish")
    group.gm.post("/d10/film/end", {})
    assert [each.get()["purse"]["xp"] for each in (lin, dead, boss)] == [6, 0, 0]
    assert effects_of(boss) == ["kept"]
    seen = json.dumps(group.ann.get(f"/events/{group.seq}", locale="en"))
    assert lin.id in seen
    assert not any(secret in seen for secret in (boss.id, "Real name", "Unmet boss"))


def test_each_quarter_hour_of_rest_gives_one_save(group):
    ill = sheet(
        stamina=3, resolve=4, survival=1, conditions={"pain": {"stacking": 3}, "bleeding": {"fixed": 1}}
    )
    lin = Character(group.ann, ill)
    assert lin.do("rest", minutes=14)["rolls"] == []
    refused(lin.send("rest", between_films=True, save_against="pain"), 422, pointer="/save_against")
    rested = lin.do("rest", minutes=30, save_against="bleeding", faces=[8, 1, 1, 8, 9, 1, 1])
    assert [(each["condition"], each["request"]["pool"]) for each in rested["rolls"]] == [
        ("bleeding", 3),
        ("pain", 4),
    ]
    assert (rested["applied"]["conditions"], points_of(lin)) == ({"bleeding": 1, "pain": 2}, {"pain": 1})
    assert 1 <= len(lin.do("rest", minutes=10_000_000)["rolls"]) <= 96
    report = verify(group.gm.send("GET", "/export").content)
    assert (report.checked, report.physical, points_of(lin)) == (1, 1, {})


def test_the_lord_god_takes_50_points_for_a_point(group):
    lin = Character(group.gm, sheet(conditions={"fear": {"stacking": 5}}), purse={"points": 170})
    assert lin.do("rest", between_films=True, condition_points=1)["applied"]["points"] == 50
    lin.do("rest", between_films=True)
    assert (points_of(lin), lin.get()["purse"]["points"]) == ({"fear": 2}, 20)


def test_meditation_refills_a_point_for_each_success(group):
    mana = {"Mana": {"formula": "intelligence + resolve", "current": 1}, "Ammo": {"current": 0, "max": 6}}
    lin = Character(group.ann, sheet(intelligence=2, resolve=2, meters=mana))
    assert lin.do("meditations", meter="mana", faces=[8, 9, 1, 2])["applied"] == 2
    assert lin.do("meditations", meter="Mana", faces=[8, 9, 8, 2])["applied"] == 1
    refused(lin.send("meditations", meter="Ammo"), 422, pointer="/traits")
    refused(lin.send("meditations", meter="Chi"), 422, pointer="/meter")


def test_the_manic_neither_meditate_nor_regain_anything_but_health(group):
    manic = sheet(effects=[effect("Mania") | {"states": ["manic"]}], meters=METERS, willpower_spent=1)
    lin = Character(group.ann, manic | {"wounds": {"bashing": 1}})
    refused(lin.send("meditations", meter="day", traits=["resolve"]), 409, "forbidden_by_state")
    rested = lin.do("rest", minutes=480)
    assert (rested["applied"]["bashing"], rested["applied"]["willpower"], "upkeep" in rested) == (1, 0, False)


def test_one_who_stays_conscious_keeps_its_defence(group):
    lin = Character(group.gm, sheet(dexterity=3, perception=3, wounds={"lethal": 6}))
    foe = Character(group.gm, sheet(strength=5, brawl=3), "Foe")
    assert foe.odds("attacks", defender=lin.id)["defense"] == 0
    lin.do("stay-awake")
    assert foe.odds("attacks", defender=lin.id)["defense"] == 3


@pytest.mark.parametrize(
    ("wounds", "wakes"), [({"lethal": 6}, True), ({"lethal": 5, "aggravated": 1}, False)]
)
def test_regaining_willpower_wakes_one_with_no_aggravated_wound(group, wounds, wakes):
    lin = Character(group.gm, sheet(wounds=wounds, willpower_spent=1))
    assert lin.send("willpower-changes", amount=1).json()["awake"] is wakes
    assert (lin.send("checks", traits=["strength"]).status_code == 201) is wakes
    assert not lin.do("damage", lethal=1)["character"]["awake"]


def test_damage_with_a_type_meets_protections(group):
    ward = {"name": "Ward", "protections": [{"kind": "resistance", "against": ["fire"], "amount": "2"}]}
    lin = Character(group.gm, sheet(stamina=5, abilities=[ward]))
    assert [
        lin.do("damage", lethal=3, **more)["applied"]["lethal"] for more in ({"types": ["fire"]}, {})
    ] == [1, 3]
