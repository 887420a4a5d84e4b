"""Damage, and the protections that it goes through."""

import pytest

from tests.support.d10 import sheet, wounds_of
from tests.support.group import refused
from tests.support.uses import warded


def stop(kind, amount=None, *against, **fields):
    return {"kind": kind, "amount": amount, "against": against, **fields}


def blow(amount, *types, wound="lethal", tags=()):
    return {"amount": amount, "types": types, "wound": wound, "tags": tags}


@pytest.mark.parametrize(
    ("protections", "damage", "taken"),
    [
        ([stop("ignore", 2), stop("absorption", 2), stop("cancellation", 2)], [blow(5, "poison")], (0, 5, 0)),
        ([stop("hardness", 2)], [blow(5, "cold"), blow(5, "acid"), blow(5, "force")], (0, 13, 0)),
        ([stop("absorption", 3, "physical"), stop("absorption", 1)], [blow(5, "falling")], (0, 2, 0)),
        ([stop("reduction", 3)], [blow(5, "force"), blow(5, "falling")], (0, 7, 0)),
        ([stop("reduction", 3, unless=["magic"])], [blow(5, "force"), blow(5, tags=["魔法"])], (0, 10, 0)),
        ([stop("resistance", 3)], [blow(5, "fire", "unholy"), blow(5, "mental")], (0, 7, 0)),
        ([stop("resistance", 3, "fire")], [blow(5, "fire", "physical")], (0, 5, 0)),
        (
            [stop("absorption", 2, "physical"), stop("resistance", 3)],
            [blow(5, "fire", "physical")],
            (0, 3, 0),
        ),
        ([stop("reduction", 3)], [blow(2, wound="bashing"), blow(2), blow(2, wound="aggravated")], (0, 1, 2)),
        ([stop("softening", 3)], [blow(2), blow(2, wound="aggravated")], (1, 3, 0)),
        ([stop("bulletproof")], [blow(4, tags=["實彈"])], (4, 0, 0)),
        ([stop("bulletproof")], [blow(4)], (0, 4, 0)),
        ([stop("immunity", only=["slashing"])], [blow(4, tags=["揮砍"]), blow(1, "fire")], (0, 1, 0)),
        (
            [stop("vulnerability"), stop("vulnerability", 3)],
            [blow(2), blow(1, wound="aggravated")],
            (0, 7, 2),
        ),
        ([stop("resistance", 9), stop("vulnerability", 3)], [blow(2, "fire")], (0, 0, 0)),
    ],
)
def test_each_protection_stops_what_the_rules_say(ask, protections, damage, taken):
    assert wounds_of(ask("damage", sheet=warded(*protections, health=40), damage=damage)["taken"]) == taken


@pytest.mark.parametrize(("piercing", "taken"), [(1, (3, 0, 0)), (2, (0, 3, 0)), (4, (0, 5, 0))])
def test_piercing_gets_through_bulletproof_armour_and_then_hardness(ask, piercing, taken):
    vest = warded(stop("bulletproof"), stop("hardness", 2), armor=2)
    dealt = ask("damage", sheet=vest, damage=[blow(5, tags=["bullet"])], piercing=piercing)
    assert wounds_of(dealt["taken"]) == taken


def test_the_undead_take_aggravated_wounds_as_lethal_and_end_when_all_is_lethal(ask):
    hurt = ask("damage", sheet={"undead": True}, damage=[blow(11, wound="aggravated")])
    assert (wounds_of(hurt["wounds"]), hurt["state"]) == ((0, 11, 0), "up")
    assert ask("damage", sheet={"undead": True}, damage=[blow(12)])["state"] == "dead"
    assert wounds_of(ask("sheets/derive", sheet={"undead": True}, damage={"aggravated": 2})["wounds"]) == (
        0,
        2,
        0,
    )


def test_the_steps_are_told(ask):
    dealt = ask("damage", "en", sheet=warded(stop("hardness", 1), reduction=2), damage=[blow(5)])
    steps = [(step["kind"], step["name"], step["amount"], step["left"]["lethal"]) for step in dealt["steps"]]
    assert steps == [("hardness", "Ward", 1, 4), ("reduction", None, 2, 2)]
    assert dealt["text"] == "damage 2 lethal (hardness 1, reduction 2); health 4/6 (2 lethal)"


def test_a_protection_with_no_amount_is_refused(api):
    body = {"sheet": warded(stop("absorption")), "damage": [blow(1)]}
    refused(api.post("/v1/d10/damage", json=body), 422, pointer="/sheet/abilities/0/protections/0/amount")
    refused(api.post("/v1/d10/damage", json={"sheet": sheet(), "damage": [blow(1, "fier")]}), 422)
