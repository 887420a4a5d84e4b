from fractions import Fraction
from itertools import product

import pytest

from rollwright.verifier import verify
from tests.support.d10 import Character, sheet

SNEAK = {"traits": ["dexterity", "stealth"]}
WATCH = {"traits": ["perception", "investigation"]}
THIEF = sheet(dexterity=1, stealth=1)
WARY = {"name": "Wary", "check_bonuses": [{"on": ["resisting"], "dice": "1"}]}
GUARD = sheet(perception=1, investigation=1, abilities=[WARY])


def test_each_side_has_its_working_and_the_active_rolls_first(ask):
    sides = {"active": {"sheet": THIEF, **SNEAK}, "passive": {"sheet": GUARD, **WATCH}}
    rolled = ask("opposed-sheet-checks", "en", **sides, faces=[8, 2, 9, 1, 1])
    assert rolled["text"] == (
        "active side wins (won on a tie); active side: Dexterity 1, Stealth 1 = 2a10 [8,2] → 1 success; "
        "passive side: Perception 1, Investigation 1, “Wary” +1 = 3a10 [9,1,1] → 1 success"
    )
    assert (
        ask("opposed-sheet-checks", **sides, ties="passive", faces=[8, 2, 9, 1, 1])["result"]["winner"]
        == "passive"
    )


@pytest.mark.parametrize("ties", ["active", "passive"])
@pytest.mark.parametrize(("thief", "guard", "pools"), [(THIEF, GUARD, (2, 3)), (THIEF, {}, (2, 0))])
def test_the_odds_are_those_of_every_way_to_fall(ask, thief, guard, pools, ties):
    sides = {
        "active": {"sheet": thief, **SNEAK, "again": 11},
        "passive": {"sheet": guard, **WATCH, "again": 11},
    }
    wins = Fraction()
    for hits in product((0, 1), repeat=sum(pools)):
        active, passive = sum(hits[: pools[0]]), sum(hits[pools[0] :])
        if active > passive or (active == passive > 0 and ties == "active"):
            wins += Fraction(3, 10) ** sum(hits) * Fraction(7, 10) ** hits.count(0)
    assert ask("opposed-sheet-checks/odds", **sides, ties=ties)["active"] == pytest.approx(float(wins))


def test_a_side_with_no_roll_has_no_successes(ask):
    sides = {
        "active": {"sheet": {}, **WATCH},
        "passive": {"sheet": GUARD | {"wounds": {"lethal": 6}}, **WATCH},
    }
    result = ask("opposed-sheet-checks", **sides)["result"]
    assert (result["active"], result["passive"], result["winner"]) == (None, None, "passive")
    assert ask("opposed-sheet-checks/odds", **sides)["active"] == 0


def test_a_private_opponent_shows_only_its_dice(group):
    lin = Character(group.ann, THIEF)
    guard = Character(group.gm, GUARD, "Vampire", npc=True, public_name="Guard")
    body = {"active": SNEAK | {"willpower": True}, "opponent": guard.id, "passive": WATCH}
    event = group.ann.post(f"{lin.path}/opposed-checks", body, locale="en")
    assert ("parts" in event["data"], event["data"]["request"]["passive"]["pool"]) == (False, 3)
    assert "“Guard”: 3a10" in event["text"]
    assert not [secret for secret in ("Vampire", "Wary") if secret in str(event)]
    assert lin.derived["willpower_left"] == 1
    for change in (
        {"passive": WATCH | {"modifier": -3}},
        {"passive": WATCH | {"willpower": True}},
        {"passive": {"traits": ["strength"]}},
        {"passive": {"traits": ["intelligence", "occult"]}},
        {"faces": [1]},
    ):
        assert lin.send("opposed-checks", **body | change).status_code == 403
    assert lin.send("opposed-checks/odds", **body).status_code == 404
    assert lin.send("opposed-checks", **body | {"opponent": lin.id}).status_code == 422
    hidden = Character(group.bob, GUARD, visibility="private")
    assert lin.send("opposed-checks", **body | {"opponent": hidden.id}).status_code == 404
    lin.do("opposed-checks", group.gm, **body | {"passive": {"traits": ["strength"], "willpower": True}})
    assert guard.derived["willpower_left"] == 1
    for member in (group.gm, group.ann):
        assert verify(member.send("GET", "/export").content).checked == 2
