"""What a sheet's abilities add to the cost of a check from it."""

from collections.abc import Iterator
from statistics import median
from typing import Any

from bench.serving.rig import Load, request_line, rollwright
from bench.serving.throughput import SHEET, interleaved, median_ratio
from tests.support.d10 import Character
from tests.support.group import Group

ROLL = {"traits": ["dexterity", "athletics"], "specialty": "攀爬", "dc": 3}
TARGET = 0.8
_TAGS = ("athletics", "fortitude", "attack+gun", "stealth+night", "medicine", "will", "physical", "social")
_VALUES = ("health", "initiative", "speed", "armor", "dodge", "willpower", "strength", "stealth")
_FIREBALL = {
    "costs": [{"meter": "Mana", "amount": "3"}],
    "check": {"traits": ["intelligence", "occult"], "dice": "4", "most": "intelligence + occult + 4"},
    "area": True,
    "save": "reflex",
    "damage": [{"amount": "margin", "wound": "lethal", "types": ["fire"]}],
}
# 8 bonuses to checks, of which 2 fit this one; 8 bonuses to values; 4 protections; 5 spells; 5 notes.
ABILITIES = [
    *({"level": 2, "check_bonuses": [{"on": [tag], "dice": "level / 2"}]} for tag in _TAGS),
    *({"level": 2, "bonuses": [{"to": value, "formula": "level / 2"}]} for value in _VALUES),
    *[{"protections": [{"kind": "resistance", "against": ["fire"], "amount": "3"}]}] * 4,
    *[{"kind": "spell", "use": _FIREBALL}] * 5,
    *[{"description": "Sees in dim light, and never loses its way."}] * 5,
]


def _sheets(count: int, abilities: list[Any]) -> list[dict[str, Any]]:
    """Each is different."""
    named = [{"name": f"Ability {number}", **each} for number, each in enumerate(abilities)]
    common = SHEET | {"abilities": named, "meters": {"Mana": {"current": 7, "max": 9}}}
    return [common | {"custom": {"Luck": number}} for number in range(count)]


def measure(sqlite_url: str, rounds: int, seconds: int) -> Iterator[tuple[str, str, str, bool]]:
    with rollwright(sqlite_url) as server:

        def stored(abilities: list[Any]) -> Load:
            characters = [Character(Group(server.http).gm, each) for each in _sheets(100, abilities)]
            return Load(
                server.port, [request_line(f"{each.path}/checks", ROLL, each.by) for each in characters]
            )

        def sent(count: int, abilities: list[Any]) -> Load:
            bodies = (ROLL | {"sheet": each} for each in _sheets(count, abilities))
            return Load(server.port, [request_line("/v1/d10/sheet-checks", body) for body in bodies])

        # name: the load with abilities, the one without, and the least ratio
        pairs = {
            "at 100 tables": (stored(ABILITIES), stored([]), TARGET),
            "without state, 100 sheets in turn": (sent(100, ABILITIES), sent(100, []), TARGET),
            "without state, each sheet new to the server": (sent(5000, ABILITIES), sent(5000, []), 0),
        }
        for name, (many, none, least) in pairs.items():
            results = interleaved({"many": many, "none": none}, rounds, seconds)
            ratio = median_ratio(results["many"], results["none"])
            errors = sum(run.errors for runs in results.values() for run in runs)
            rate = median(run.rate for run in results["many"])
            figure = f"{ratio:.2f} ({rate:,.0f} a second)" + (f", {errors} errors" if errors else "")
            work = f"A check from a sheet with {len(ABILITIES)} abilities, against one with none, {name}"
            yield work, figure, f"at least {least:.2f}" if least else "", ratio >= least and not errors
