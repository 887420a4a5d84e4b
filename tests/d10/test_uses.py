"""Uses, manoeuvres and what attacks share with them, with no table."""

import random

import pytest

from rollwright.dice.sources import seeded_dice
from rollwright.games.d10.rules.defense import Target
from rollwright.games.d10.rules.manoeuvres import EFFECT_NAMES, manoeuvre_rules
from rollwright.games.d10.rules.sheets import D10Sheet
from rollwright.games.d10.rules.use_choices import chosen_action
from rollwright.games.d10.rules.use_odds import use_odds
from rollwright.games.d10.rules.use_plans import plan_use
from rollwright.games.d10.rules.use_requests import D10SheetUse
from rollwright.games.d10.rules.uses import roll_use
from rollwright.games.d10.rules.values import Stats
from rollwright.refusal import Refusal
from tests.odds.brute_force import close_to, every_roll
from tests.support.d10 import sheet, wounds_of
from tests.support.group import refused
from tests.support.uses import able, mage, moves, random_choice, random_sheet, warded

GUN = {"name": "槍", "kind": "gun", "damage": 2, "high_speed": 0}
SWORD = {"name": "刀", "kind": "melee", "damage": 2}
FIGHTER = sheet(strength=4, dexterity=3, perception=3, brawl=2, weaponry=2, firearms=3)
NIMBLE = {"dexterity": 3, "perception": 3}


def state(*states):
    return [{"name": "State", "states": list(states)}]


def plan_of(**body):
    request = D10SheetUse(**body)
    user = Stats(request.user)
    action = chosen_action(user, request, request.ability, request.weapon)
    return plan_use(user, action, request, [Target(Stats(each)) for each in request.targets])


@pytest.mark.parametrize(
    ("weapon", "defender", "options", "pool", "most"),
    [
        (SWORD, sheet(**NIMBLE), {}, 5, 8),
        (SWORD, sheet(**NIMBLE), {"manoeuvres": moves("all_out")}, 7, 8),
        (SWORD, sheet(**NIMBLE), {"manoeuvres": moves("charge")}, 8, 8),
        (SWORD, sheet(**NIMBLE), {"manoeuvres": moves(charge=1)}, 6, 8),
        (SWORD, sheet(**NIMBLE), {"manoeuvres": moves("called_head")}, -3, 8),
        (
            SWORD,
            sheet(**NIMBLE),
            {"manoeuvres": moves("called_head"), "defense": {"flat_footed": True}},
            4,
            8,
        ),
        (SWORD, sheet(**NIMBLE, effects=state("prone")), {}, 7, 8),
        (GUN, sheet(**NIMBLE, effects=state("prone")), {}, 3, 7),
        (SWORD, sheet(**NIMBLE, effects=state("blind")), {}, 12, 8),
        (SWORD, sheet(**NIMBLE, effects=state("deaf")), {"defense": {"earlier_attacks": 1}}, 7, 8),
        (SWORD, sheet(**NIMBLE, effects=state("held")), {"defense": {"stance": "full"}}, 8, 8),
        (SWORD, sheet(**NIMBLE, parry=1, effects=state("fooled")), {}, 7, 8),
        (GUN, sheet(**NIMBLE, effects=state("fooled")), {}, 5, 7),
        (GUN, sheet(**NIMBLE), {"manoeuvres": moves("full_auto", aim=2)}, 10, 9),
        (GUN | {"high_speed": 2}, sheet(**NIMBLE), {}, 7, 7),
        (GUN | {"high_speed": 2}, sheet(**NIMBLE), {"point_blank": True}, 5, 7),
        (GUN | {"high_speed": 2}, sheet(**NIMBLE, parry=3, effects=state("exposed")), {}, 4, 7),
        (GUN | {"high_speed": 3}, sheet(**NIMBLE, parry=3, effects=state("exposed")), {}, 8, 7),
        (GUN | {"types": ["mental"]}, sheet(resolve=3, armor=9), {}, 3, 7),
    ],
)
def test_what_bears_on_an_attack(ask, weapon, defender, options, pool, most):
    odds = ask("attacks/odds", attacker=FIGHTER, defender=defender, weapon=weapon, **options)
    assert (odds["check"]["pool"], odds["most"]) == (pool, most)
    assert sum(part["dice"] for part in odds["parts"]) == pool


def test_a_burst_pays_its_rounds_and_a_rider_needs_a_wound(ask):
    rider = {"condition": "paralysis", "amount": "2", "save": "fortitude"}
    gun = GUN | {"costs": [{"meter": "Ammo"}], "inflicts": [rider]}
    user = sheet(firearms=1, weapons=[gun], meters={"Ammo": {"current": 6, "max": 6}})
    targets = [warded({"kind": "bulletproof"}, survival=1), sheet(reduction=5)]
    faces = [8, 8, 2, 2, 8, 2, 8, 8, 2, 2]
    used = ask("uses", user=user, weapon="槍", manoeuvres=moves("long_burst"), targets=targets, faces=faces)
    hit, stopped = used["targets"]
    assert used["user"]["meters"]["Ammo"]["current"] == 1
    assert (wounds_of(hit["taken"]), hit["sheet"]["conditions"]["paralysis"]["fixed"]) == ((2, 0, 0), 1)
    assert (stopped["margin"], stopped["sheet"]["conditions"], len(stopped["rolls"])) == (2, {}, 1)


@pytest.mark.parametrize(
    ("damage", "taken"),
    [
        ([], (0, 2, 0)),
        ([{"amount": "3", "wound": "bashing"}], (3, 2, 0)),
        ([{"wound": "aggravated"}], (0, 0, 2)),
    ],
)
def test_damage_adds_to_the_weapons_unless_it_names_the_margin(ask, damage, taken):
    user = able({"attack": {"weapon": "刀"}, "damage": damage}, weaponry=1, weapons=[SWORD])
    [target] = ask("uses", user=user, ability="a", targets=[{}], faces=[8, 8, 2])["targets"]
    assert wounds_of(target["taken"]) == taken


def test_a_coup_de_grace_rolls_nothing_against_the_helpless(ask):
    body = {"attacker": FIGHTER, "weapon": SWORD, "manoeuvres": moves("coup_de_grace")}
    finished = ask("attacks", "en", **body, defender=sheet(armor=3, effects=state("asleep")), faces=[])
    assert (finished["damage"], finished["changes"]["states_ended"]) == (5, ["asleep", "helpless"])
    assert finished["text"].endswith("5 successes with no roll")
    assert ask("attacks", **body, defender={})["result"]["dice"]


def test_armour_cover_and_high_speed_bear_on_a_save_against_an_area(ask):
    grenade = able({"successes": "5", "area": True, "piercing": "1", "high_speed": "5", "damage": [{}]})
    covered = ask("uses", user=sheet(athletics=1), manoeuvres=moves(take_cover=3))["user"]
    targets = [sheet(dexterity=4, athletics=2, armor=3), covered, sheet(effects=state("asleep"))]
    odds = ask("uses/odds", user=grenade, ability="A", targets=targets)["targets"]
    assert [each["save"] and each["save"]["pool"] for each in odds] == [3, 5, None]
    assert ask("uses", user=covered, manoeuvres=moves("leave_cover"))["user"]["effects"] == []


def test_a_trip_costs_the_smaller_dice_and_the_target_stands_up(ask):
    target = sheet(size=6, strength=2, athletics=1, armor=5)
    used = ask("uses", user=FIGHTER, manoeuvres=moves("trip"), targets=[target], faces=[8, 8, 8, 2, 8, 2, 2])
    [tripped] = used["targets"]
    derived = ask("sheets/derive", sheet=tripped["sheet"])
    assert (tripped["margin"], derived["states"], derived["values"]["speed"]) == (2, ["prone"], 7)
    assert derived["condition"] == "unhurt"
    assert ask("uses", user=tripped["sheet"], manoeuvres=moves("stand_up"))["user_changes"][
        "states_ended"
    ] == ["prone"]


def test_healing_and_effects_read_the_users_sheet(ask):
    blessing = {"name": "Blessing", "rounds": "margin", "bonuses": [{"to": "armor", "formula": "resolve"}]}
    user = able({"successes": "2", "heals": [{"amount": "margin + 1"}], "effects": [blessing]}, resolve=4)
    targets = [{"wounds": {"lethal": 4}}, {"wounds": {"aggravated": 6}}]
    used = ask("uses", "en", user=user, ability="A", targets=targets)
    [effect] = used["targets"][0]["sheet"]["effects"]
    assert (effect["rounds"], effect["bonuses"][0]["amount"]) == (2, 4)
    assert (
        "target 1: healed: 3 lethal, now: “Blessing”, health 5/6 (1 lethal) | target 2: nothing to heal"
        in used["text"]
    )


@pytest.mark.parametrize(
    ("body", "status", "pointer"),
    [
        ({"ability": "冰"}, 422, "/ability"),
        ({"ability": "A", "targets": []}, 422, "/targets"),
        ({"ability": "A", "weapon": "刀"}, 422, "/weapon"),
        ({"ability": "A", "willpower": True}, 422, None),
        ({"ability": "A", "manoeuvres": moves("all_out")}, 422, "/manoeuvres"),
        ({"ability": "A", "manoeuvres": moves("trip")}, 422, "/manoeuvres/0"),
        ({"manoeuvres": moves("all_out", "charge")}, 422, "/manoeuvres/1"),
        ({"manoeuvres": moves("al_out")}, 422, "/manoeuvres/0/id"),
        ({"manoeuvres": moves(all_out=3)}, 422, "/manoeuvres/0/level"),
        ({"manoeuvres": moves(trip=1)}, 422, "/manoeuvres/0/level"),
        ({"manoeuvres": moves("short_burst")}, 422, "/manoeuvres"),
        ({"manoeuvres": moves("grapple"), "targets": [{}, {}]}, 422, "/targets"),
        ({"manoeuvres": moves("pin")}, 409, "/manoeuvres"),
        ({"manoeuvres": moves("charge"), "user": FIGHTER | {"effects": state("exhausted")}}, 409, None),
        ({"user": {"effects": state("held")}}, 409, None),
        ({"targets": [{}] * 101}, 422, "/targets"),
        ({"targets": [{}] * 100, "modifier": 300}, 422, "/targets"),
    ],
)
def test_what_cannot_be_done_is_refused_with_its_cause(api, body, status, pointer):
    user = FIGHTER | {"abilities": [{"name": "A", "use": {"heals": [{}]}}], "weapons": [SWORD]}
    refused(api.post("/v1/d10/uses", json={"user": user, "targets": [{}], **body}), status, pointer=pointer)


@pytest.mark.parametrize(
    ("use", "field"),
    [
        ({"attack": {}, "area": True}, "attack"),
        ({"attack": {}, "successes": "2"}, "successes"),
        ({"save": "will", "resist": [["resolve"]]}, "resist"),
        ({"resist": [["brawl"]]}, "resist/0"),
        ({"damage": [{"amount": "damage"}]}, "damage/0/amount"),
    ],
)
def test_a_use_that_contradicts_itself_is_refused_when_it_is_saved(api, use, field):
    response = api.post("/v1/d10/sheets/derive", json={"sheet": able(use)})
    refused(response, 422, pointer=f"/sheet/abilities/0/use/{field}")


def test_the_effects_of_manoeuvres_have_names_that_are_translated():
    rules = manoeuvre_rules().values()
    effects = [
        each for rule in rules for each in (*rule.use.effects, *rule.use.self_effects, *rule.if_it_works)
    ]
    assert len(effects) > 5
    assert {each.name for each in effects} <= EFFECT_NAMES.keys()


CHECK = {"traits": ["strength"], "dice": "2", "successes": "1", "most": "3", "again": 11}
FROST = {"condition": "freezing", "amount": "damage + 1", "save": "fortitude"}


@pytest.mark.parametrize(
    "body",
    [
        {"user": mage(), "ability": "Fireball", "modifier": -2, "again": 11},
        {"user": able({"check": CHECK, "save": "reflex", "damage": [{"amount": "successes + 2 * margin"}]})},
        {
            "user": able({"check": CHECK, "damage": [{"types": ["cold"]}], "inflicts": [FROST]}),
            "frozen": True,
        },
        {"user": able({"attack": {"dice": "2"}, "check": CHECK, "damage": [{}]}, brawl=1), "again": 11},
        {"user": able({"successes": "2", "resist": [["stamina"]], "heals": [{}]})},
    ],
)
def test_the_odds_of_a_use_are_those_of_every_roll(body):
    body, protections = dict(body), [{"kind": "hardness", "amount": "1"}, {"kind": "vulnerability"}]
    effects = state("frozen") if body.pop("frozen", False) else []
    target = warded(*protections, athletics=1, survival=1, dexterity=0, wounds={"lethal": 2}, effects=effects)
    plan = plan_of(**{"ability": "A"} | body, targets=[target])

    def outcome(dice):
        [hit] = roll_use(plan, dice).hits
        return hit.margin > 0, hit.dealt.total, hit.sheet.stats.is_down

    rolls = every_roll(outcome, {2: 7, 8: 2, 10: 1}, rarest=1e-14)
    [odds] = use_odds(plan).targets
    means = [sum(each[at] * chance for each, chance in rolls.items()) for at in range(3)]
    assert [odds.affected, odds.mean_damage, odds.down] == close_to(means)
    assert 0 < odds.affected < 1


def test_no_random_use_is_refused_after_its_plan_or_leaves_a_sheet_that_cannot_be_read():
    pick, rolled = random.Random(24), 0
    for _ in range(12):
        sheets = [D10Sheet(**random_sheet(pick)) for _ in range(4)]
        for turn in range(25):
            pick.shuffle(sheets)
            try:
                plan = plan_of(user=sheets[0], targets=sheets[1 : pick.randint(2, 3)], **random_choice(pick))
            except Refusal:
                continue
            used, rolled = roll_use(plan, seeded_dice(str(turn))), rolled + 1
            for at, changing in enumerate([used.user, *(hit.sheet for hit in used.hits)]):
                stored = changing.stats.sheet.model_dump_json()
                sheets[at] = D10Sheet.model_validate_json(stored)
                assert sheets[at].model_dump_json() == stored
    assert rolled > 120
