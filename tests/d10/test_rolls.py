"""Checks from a sheet and attacks, with no table, and their odds."""

import pytest
from hypothesis import given, settings, strategies as st

from rollwright.games.d10.attacks.between_sheets import get_d10_attack_odds, plan_attack
from rollwright.games.d10.rules.attacks import D10Attack
from rollwright.games.d10.rules.checks import resolve_check
from rollwright.games.d10.rules.sheet_checks import D10SheetCheck, plan_check
from rollwright.games.d10.rules.use_plans import working_of
from rollwright.games.d10.rules.uses import roll_use
from rollwright.games.d10.rules.values import Stats
from rollwright.games.d10.sheets.api import get_d10_sheet_check_odds
from tests.odds.brute_force import alike_faces, close_to, every_roll
from tests.support.d10 import sheet, sheets
from tests.support.group import refused

CLIMB = ["athletics", "dexterity"]
CLIMBER = sheet(dexterity=3, athletics=5, specialties={"athletics": ["Rock Climbing", "閃避"]})
KINDS = ("brawl", "melee", "thrown", "heavy_thrown", "bow", "gun", "cannon", "spell")


def pool_of(answer):
    return tuple(answer["check"][name] for name in ("pool", "bonus_successes", "lost_successes"))


@pytest.mark.parametrize(
    ("sent", "roll", "pool"),
    [
        (CLIMBER, {"traits": CLIMB}, (8, 1, 0)),
        (CLIMBER, {"traits": CLIMB, "specialty": "ｒock  CLIMBING"}, (9, 1, 0)),
        (CLIMBER, {"traits": CLIMB, "specialty": "swimming"}, (5, 0, 0)),
        (CLIMBER, {"traits": CLIMB, "help_dice": 2, "modifier": -1, "bonus_successes": 2}, (9, 3, 0)),
        (CLIMBER, {"save": "reflex", "specialty": "闪避"}, (9, 1, 0)),
        (sheet(athletics=1), {"traits": CLIMB, "specialty": "swimming"}, (1, 0, 0)),
        (sheet(stamina=6), {"save": "fortitude"}, (6, 1, 1)),
        (sheet(athletics=15), {"traits": CLIMB}, (16, 5, 0)),
        (sheet(strength=6, stamina=11), {"traits": ["stamina", "strength"]}, (18, 3, 0)),
        (sheet(willpower_spent=1), {"save": "will", "willpower": True}, (5, 0, 0)),
        (
            {"skills": {"crafts:烹飪": 4}},
            {"traits": ["dexterity", "crafts:烹饪"], "specialty": "湯"},
            (6, 0, 0),
        ),
    ],
)
def test_the_pool_of_a_check(ask, sent, roll, pool):
    assert pool_of(ask("sheet-checks", sheet=sent, **roll)) == pool


@pytest.mark.parametrize(
    ("sent", "roll", "why"),
    [
        ({}, {"traits": ["intelligence", "crafts:cooking"], "willpower": True}, "no_training"),
        (sheet(wounds={"bashing": 6}), {"save": "reflex"}, "down"),
    ],
)
def test_some_checks_fail_with_no_roll(ask, sent, roll, why):
    rolled, odds = (ask(path, sheet=sent, **roll) for path in ("sheet-checks", "sheet-checks/odds"))
    assert (rolled["check"], rolled["result"], rolled["parts"][-1]["source"]) == (None, None, why)
    assert (odds["success"], odds["distribution"]) == (0, [{"successes": 0, "probability": 1, "at_least": 1}])


@pytest.mark.parametrize(
    ("roll", "pointer"),
    [
        ({}, "/traits"),
        ({"traits": ["strength"], "save": "will"}, "/traits"),
        ({"traits": ["brawl"]}, "/traits"),
        ({"traits": ["strength", "strength"]}, "/traits"),
        ({"traits": ["strength", "health"]}, "/traits/1"),
        ({"traits": ["strength"], "specialty": "lifting"}, "/specialty"),
        ({"traits": ["strength"], "help_dice": 1}, "/help_dice"),
        ({"save": "reflex", "help_dice": 1}, "/help_dice"),
        ({"traits": ["strength"], "open": True, "dc": 2}, "/dc"),
        ({"traits": CLIMB, "modifier": 1000, "help_dice": 1000}, None),
    ],
)
def test_what_is_no_check_is_refused(api, roll, pointer):
    refused(api.post("/v1/d10/sheet-checks", json={"sheet": {}, **roll}), 422, "invalid_request", pointer)


ARMED = sheet(
    strength=6, dexterity=3, intelligence=2, brawl=1, weaponry=2, athletics=3, archery=4, firearms=5, occult=6
)


@pytest.mark.parametrize(
    ("kind", "pool", "most"),
    list(zip(KINDS, (18, 19, 16, 20, 17, 18, 17, 18), (18, 19, 19, 20, 31, 25, 25, 18), strict=True)),
)
def test_each_kind_of_weapon(ask, kind, pool, most):
    weapon = {"name": "w", "kind": kind, "damage": 10, "strength": 7}
    odds = ask("attacks/odds", attacker=ARMED, defender=sheet(dexterity=0), weapon=weapon)
    assert (odds["check"]["pool"], odds["most"], odds["check"]["open"]) == (pool, most, True)


# Base defence 6, dodge 1, insight 1, and two defence successes from legends: 22 in all, and three successes.
GUARDED = sheet(
    dexterity=6,
    perception=6,
    brawl=2,
    weaponry=3,
    parry=2,
    shield=2,
    armor=3,
    natural_armor=4,
    other_defense=3,
    defense_successes=1,
)


@pytest.mark.parametrize(
    ("weapon", "defense", "dice", "successes"),
    [
        ({}, {}, 22, 3),
        ({}, {"successes": 1}, 22, 1),
        ({}, {"successes": 9}, 22, 3),
        ({"high_speed": 4}, {"earlier_attacks": 4}, 14, 3),
        ({"high_speed": 5}, {"earlier_attacks": 4}, 13, 1),
        ({"high_speed": 50}, {}, 13, 1),
        ({"piercing": 50}, {}, 13, 3),
        ({"touch": True}, {"willpower": True}, 16, 3),
        ({}, {"flat_footed": True, "stance": "full"}, 12, 1),
        ({}, {"stance": "parry"}, 25, 3),
        ({"high_speed": 5}, {"stance": "full"}, 28, 3),
        ({"high_speed": 5, "kind": "bow"}, {"stance": "full"}, 23, 3),
        ({}, {"modifier": -99}, 0, 3),
    ],
)
def test_the_defence(ask, weapon, defense, dice, successes):
    weapon = {"name": "w", "kind": "gun", "high_speed": 0, **weapon}
    odds = ask("attacks/odds", attacker=ARMED, defender=GUARDED, weapon=weapon, defense=defense)
    assert (odds["defense"], odds["check"]["lost_successes"]) == (dice, successes)


def test_the_edges_of_an_attack(api, ask):
    gun = {"name": "w", "kind": "gun", "high_speed": 0}
    body = {"attacker": ARMED, "weapon": gun}
    assert ask("attacks", **body, defender=GUARDED | {"wounds": {"bashing": 6}})["defense"] == 12
    halved = ask("attacks", attacker=ARMED, defender={}, weapon=gun | {"specialty": "rifles"})
    assert (pool_of(halved), halved["most"]) == ((4, 0, 0), 5)
    hit = {"defender": sheet(reduction=2), "faces": [8] * 7}
    assert [ask("attacks", **body, **hit, defense={"reduction": n})["damage"] for n in (None, 0, 9)] == [
        3,
        5,
        0,
    ]
    wall = ask("attacks", **body, defender=sheet(armor=10_000, defense_successes=10_000))
    assert (pool_of(wall), wall["damage"]) == ((-2000, 1, 1000), 0)
    spell = ask("attacks", attacker={}, defender={}, weapon={"name": "w", "kind": "spell", "damage": 9})
    assert (spell["check"], spell["result"], spell["damage"]) == (None, None, 0)
    spent = body | {"defender": {"willpower_spent": 2}, "defense": {"willpower": True}}
    refused(api.post("/v1/d10/attacks", json=spent), 409, "no_willpower", "/defense/willpower")


def attack_of(attacker, defender, kind, **weapon):
    return D10Attack(attacker=attacker, defender=defender, weapon={"name": "w", "kind": kind, **weapon})


@given(sheets, sheets, st.sampled_from(KINDS), st.sampled_from([None, "kicks"]))
def test_the_parts_add_up_to_the_check(attacker, defender, kind, specialty):
    working = working_of(
        plan_attack(attack_of(attacker, defender, kind, specialty=specialty, bonus_successes=1))
    )
    if check := working.check:
        totals = [
            sum(getattr(each, name) for each in working.parts)
            for name in ("dice", "bonus_successes", "lost_successes")
        ]
        assert totals == [check.pool, check.bonus_successes, check.lost_successes]
    else:
        assert kind == "spell"


@settings(max_examples=40)
@given(sheets, sheets, st.sampled_from(KINDS), st.integers(-1, 4), st.data())
def test_the_odds_of_an_attack_are_those_of_every_roll(attacker, defender, kind, pool, data):
    again = data.draw(st.sampled_from([10, 11] if pool <= 2 else [11]))
    attack = attack_of(attacker, defender, kind, again=again, damage=2)
    if check := working_of(plan_attack(attack)).check:
        attack = attack.replace(modifier=pool - check.pool)
    plan = plan_attack(attack)

    def outcome(dice):
        [hit] = roll_use(plan, dice).hits
        return hit.dealt.total, hit.sheet.stats.is_down

    rolls = every_roll(
        outcome, alike_faces(working_of(plan).check) or {1: 1, 2: 6, 8: 2, 10: 1} if check else None
    )
    odds = get_d10_attack_odds(attack).run()
    assert [row.damage for row in odds.distribution] == list(range(len(odds.distribution)))
    for row in odds.distribution:
        assert row.probability == close_to(sum(p for (damage, _), p in rolls.items() if damage == row.damage))
        assert row.at_least == close_to(sum(p for (damage, _), p in rolls.items() if damage >= row.damage))
    assert sum(row.probability for row in odds.distribution) == close_to(1)
    assert odds.mean == close_to(sum(damage * p for (damage, _), p in rolls.items()))
    assert odds.down == close_to(sum(p for (_, is_down), p in rolls.items() if is_down))


@pytest.mark.parametrize(
    "roll",
    [
        {"traits": CLIMB, "modifier": -6, "dc": 3},
        {"traits": ["dexterity", "socialize"], "again": 11},
        {"save": "fortitude", "modifier": -1},
    ],
)
def test_the_odds_of_a_check_are_those_of_every_roll(roll):
    request = D10SheetCheck(sheet=CLIMBER, **roll)
    check, parts = plan_check(Stats(request.sheet), request)
    rolls = every_roll(lambda dice: resolve_check(check, dice).successes, alike_faces(check))
    odds = get_d10_sheet_check_odds(request).run()
    assert (odds.check, odds.parts) == (check, parts)
    assert odds.success == close_to(sum(p for successes, p in rolls.items() if successes >= check.dc))
    assert [row.probability for row in odds.distribution] == close_to(
        [rolls[n] for n in range(len(odds.distribution))]
    )


def test_rolls_in_words(ask):
    roll = {
        "sheet": CLIMBER,
        "traits": CLIMB,
        "specialty": "@swim",
        "willpower": True,
        "modifier": -6,
        "faces": [8, 2],
    }
    assert ask("sheet-checks", "en", **roll)["text"] == (
        "Dexterity 3, Athletics 5, no specialty “＠swim” -3, dice modifier -6, willpower spent +3 = 2a10>=1: "
        "[8,2] → 1 success against DC 1, success"
    )
    assert ask("sheet-checks", "zh-CN", sheet={}, traits=["intelligence", "medicine"])["text"] == (
        "不掷骰，直接失败（智力 1，医学 0，未受训）"
    )
    attack = {"attacker": sheet(strength=2, brawl=1), "defender": sheet(reduction=1), "faces": [10, 9, 10, 8]}
    assert ask("attacks", "en", **attack, weapon={"name": "fist", "kind": "brawl"})["text"] == (
        "damage 2 bashing (held to the most, 3; reduced by 1); health 4/6 (2 bashing); "
        "Strength 2, Brawl 1, defence -1 = 2a10: [10,9]+[10,8] → 4 successes"
    )
