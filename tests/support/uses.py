"""Abilities for the tests of uses, and random ones."""

from rollwright.games.d10.rules.damage_shapes import DAMAGE_TYPES
from rollwright.games.d10.rules.manoeuvres import manoeuvre_rules
from rollwright.games.d10.rules.vocabularies import CONDITIONS, STATES
from tests.support.d10 import sheet

FIREBALL = {
    "name": "Fireball",
    "kind": "spell",
    "use": {
        "costs": [{"meter": "Mana", "amount": "3"}],
        "check": {"traits": ["intelligence", "occult"], "dice": "2"},
        "area": True,
        "damage": [{"amount": "margin", "types": ["fire"]}],
        "inflicts": [{"condition": "burning", "amount": "margin / 2", "stacks": True}],
    },
}
WOUNDS = ["bashing", "lethal", "aggravated"]


def mage(*abilities, **fields):
    meters = {"Mana": {"current": 9, "max": 9}}
    return sheet(intelligence=2, occult=1, meters=meters, abilities=[FIREBALL, *abilities], **fields)


def able(use, **fields):
    """A sheet with one ability, named A."""
    return sheet(abilities=[{"name": "A", "use": use}], **fields)


def warded(*protections, **fields):
    made = sheet(**fields)
    return made | {
        "abilities": [*made.get("abilities", []), {"name": "Ward", "protections": list(protections)}]
    }


def moves(*ids, **levels):
    return [{"id": each} for each in ids] + [{"id": each, "level": level} for each, level in levels.items()]


def _some(pick, make, most=2):
    return [make(pick) for _ in range(pick.randint(0, most))]


def _amount(pick, *names):
    name = pick.choice(["2", "level", "strength", "legend(stamina)", "10000", *names, *names])
    return pick.choice(["{}", "{}", "{}", "{} / 2", "3 - {}", "{0} * {0}", "-{}", "min({}, 3)"]).format(name)


def _result(pick):
    return _amount(pick, "margin", "successes", "damage")


def _types(pick):
    return pick.sample(list(DAMAGE_TYPES.names), pick.randint(0, 2))


def _protection(pick):
    kinds = ["ignore", "hardness", "absorption", "softening", "reduction", "resistance", "vulnerability"]
    return {"kind": pick.choice(kinds), "against": _types(pick), "amount": _amount(pick)}


def _infliction(pick):
    return {
        "condition": pick.choice([*CONDITIONS.names, "freezing", "burning"]),
        "amount": _result(pick),
        "stacks": pick.random() < 0.5,
        "save": pick.choice([None, "usual", "will", "reflex"]),
    }


def _effect(pick):
    traits = ["stamina", "strength", "resolve", "health", "armor", "willpower", "crafts:cooking"]
    return {
        "name": pick.choice("XYZ"),
        "rounds": pick.choice([None, _result(pick)]),
        "states": pick.sample(list(STATES.names), pick.random() < 0.3),
        "bonuses": _some(pick, lambda _: {"to": pick.choice(traits), "formula": _result(pick)}),
        "check_bonuses": _some(pick, lambda _: {"on": ["check"], "dice": _result(pick)}, 1),
        "protections": _some(pick, _protection, 1),
    }


def _damage(pick):
    return {
        "amount": _amount(pick, "margin", "successes"),
        "wound": pick.choice(WOUNDS),
        "types": _types(pick),
    }


def random_use(pick):
    check = {
        "check": {"traits": ["strength", "brawl"], "dice": "3", "most": pick.choice([None, _amount(pick)])}
    }
    attack = {"attack": {"weapon": pick.choice([None, "gun"]), "dice": "3", "harmless": pick.random() < 0.2}}
    rolls = [check, check | {"area": True}, attack, attack | check, {"successes": _amount(pick)}, {}]
    against = [
        {},
        {"save": "reflex"},
        {"save": "will"},
        {"resist": [["stamina"], ["intelligence", "occult"]]},
    ]
    return {
        **pick.choice(rolls),
        **pick.choice(against),
        "costs": _some(pick, lambda _: {"meter": pick.choice(["魔力", "willpower"]), "amount": "1"}, 1),
        "damage": _some(pick, _damage),
        "inflicts": _some(pick, _infliction),
        "heals": _some(pick, lambda _: {"amount": _result(pick), "wound": pick.choice(WOUNDS)}, 1),
        "effects": _some(pick, _effect),
        "self_effects": _some(pick, _effect, 1),
    }


def random_sheet(pick):
    gun = {"name": "gun", "kind": "gun", "damage": 3, "costs": [{"meter": "魔力"}], "types": _types(pick)}
    abilities = [
        {"name": name, "use": random_use(pick), "protections": _some(pick, _protection, 1)} for name in "ABC"
    ]
    return sheet(
        **{
            trait: pick.randint(2, 7)
            for trait in ("strength", "dexterity", "stamina", "perception", "resolve")
        },
        brawl=pick.randint(0, 4),
        firearms=2,
        size=pick.randint(3, 8),
        undead=pick.random() < 0.2,
        meters={"魔力": {"formula": "strength * 4"}},
        abilities=abilities,
        weapons=[gun | {"inflicts": _some(pick, _infliction, 1)}],
    )


def random_choice(pick):
    """The part of a request that says what to do."""
    if pick.random() < 0.7:
        return {"ability": pick.choice("ABC"), "willpower": pick.random() < 0.1}
    return {
        "manoeuvres": moves(pick.choice(list(manoeuvre_rules()))),
        "weapon": pick.choice([None, None, "gun"]),
    }
