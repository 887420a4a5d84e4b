"""Damage, healing, rest and staying awake."""

import pytest

from tests.support.d10 import Character, sheet, wounds_of
from tests.support.group import refused

DAY = 1440
CHECK = {"traits": ["strength"]}


def test_the_log_tells_what_really_changed(group):
    lin = Character(group.ann)
    assert lin.tell("damage", bashing=2, lethal=1, reason="A fall") == (
        "“Lin” takes damage (2 bashing, 1 lethal; health 3/6 (2 bashing, 1 lethal); A fall)"
    )
    assert lin.tell("healing", bashing=10, aggravated=1) == (
        "“Lin” gets healing (2 bashing; 10 bashing, 1 aggravated asked for; health 5/6 (1 lethal))"
    )
    killed = lin.do("damage", aggravated=50)
    assert (wounds_of(killed["applied"]), killed["character"]["derived"]["state"]) == ((0, 0, 6), "dead")
    for verb, body in {"rest": {"minutes": 99_999}, "stay-awake": {}, "checks": {"save": "will"}}.items():
        refused(lin.send(verb, **body), 409, "character_dead")


@pytest.mark.parametrize(
    ("rests", "left", "willpower"),
    [
        ([14], (2, 2, 1), 0),
        ([10, 10], (1, 2, 1), 0),
        ([479], (0, 2, 1), 0),
        ([480], (0, 2, 1), 1),
        ([2 * DAY], (0, 2, 1), 2),
        ([DAY, DAY + 30], (0, 1, 1), 2),
        ([11 * DAY + 29], (0, 0, 1), 4),
        ([11 * DAY + 30], (0, 0, 0), 4),
    ],
)
def test_rest_heals_the_lightest_first(group, rests, left, willpower):
    lin = Character(
        group.ann, sheet(resolve=3, willpower_spent=4, wounds={"bashing": 2, "lethal": 2, "aggravated": 1})
    )
    for minutes in rests:
        derived = lin.do("rest", minutes=minutes)["character"]["derived"]
    assert (wounds_of(derived["wounds"]), derived["willpower_left"]) == (left, willpower)


def test_rest_is_not_saved_up(group):
    lin = Character(group.ann)
    lin.do("rest", minutes=9 * DAY)
    for _ in range(2):
        lin.do("damage", bashing=1)
        assert lin.do("rest", minutes=14)["applied"]["bashing"] == 0


def test_between_films_aggravated_wounds_cost_points(group):
    hurt = sheet(wounds={"bashing": 1, "lethal": 1, "aggravated": 4}, willpower_spent=2)
    lin = Character(group.gm, hurt, purse={"points": 700})
    assert lin.tell("rest", between_films=True, aggravated=1) == (
        "GM: “Lin” rests (between films; healed: 1 bashing, 1 lethal, 1 aggravated; willpower +2; "
        "reward points -200; health 3/6 (3 aggravated))"
    )
    after = lin.do("rest", between_films=True)["character"]
    assert (wounds_of(after["sheet"]["wounds"]), after["purse"]["points"]) == ((0, 0, 1), 100)
    for body in ({}, {"minutes": 1, "between_films": True}, {"minutes": 1, "aggravated": 1}):
        refused(lin.send("rest", **body), 422)


def test_any_player_who_sees_the_dying_gives_first_aid(group):
    lin, hidden = Character(group.ann), Character(group.ann, visibility="private")
    for each in (lin, hidden):
        each.do("damage", lethal=5, aggravated=1)
    assert lin.do("first-aid", group.bob)["character"]["stable"]
    refused(hidden.send("first-aid", group.bob), 404)


def test_one_who_is_down_only_saves_unless_it_stays_awake(group):
    lin, foe = Character(group.ann, sheet(resolve=2)), Character(group.gm, npc=True)
    refused(lin.send("stay-awake"), 409, "not_down")
    lin.do("damage", lethal=6)
    refused(lin.send("first-aid"), 409, "not_dying")
    refused(lin.send("checks", **CHECK), 409, "character_down")
    refused(lin.send("attacks", defender=foe.id), 409, "character_down")
    assert lin.do("checks", save="fortitude")["result"]
    assert lin.do("checks", save="reflex")["result"] is None

    assert lin.tell("stay-awake") == "“Lin” stays awake by force of will (willpower 2/3)"
    refused(lin.send("stay-awake"), 409, "not_down")
    assert lin.do("rest", minutes=59)["character"]["awake"]
    assert lin.do("checks", **CHECK)["result"]
    assert not lin.do("rest", minutes=1)["character"]["awake"]
    lin.do("stay-awake")
    assert not lin.do("damage", bashing=1)["character"]["awake"]
    lin.do("stay-awake")
    lin.do("damage", bashing=1)
    refused(lin.send("stay-awake"), 409, "no_willpower")


def test_the_dead_cannot_buy_their_way_back(group):
    lin = Character(group.gm, sheet(wounds={"aggravated": 6}), owner=group.ann.id, purse={"xp": 9})
    with group.unchanged():
        bought = lin.send("purchases", group.ann, sheet={"attributes": {"stamina": 2}})
        refused(bought, 409, "character_dead")
