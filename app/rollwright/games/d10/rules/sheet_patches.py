"""Changing part of a sheet."""

from typing import Annotated, Any

from rollwright.games.d10.rules.conditions import ConditionPoints
from rollwright.games.d10.rules.formulas import Formula
from rollwright.games.d10.rules.sheets import (
    BY_ATTRIBUTE,
    BY_CONDITION,
    BY_NAME,
    BY_SKILL,
    OUT_OF_RANGE,
    Abilities,
    Amount,
    Attribute,
    D10Meter,
    D10Sheet,
    Effects,
    Number,
    Refill,
    Size,
    Skill,
    Specialties,
    Weapons,
)
from rollwright.games.d10.rules.values import Stats
from rollwright.games.d10.rules.wounds import Points
from rollwright.refusal import bad_field
from rollwright.shapes import Patch, merged
from rollwright.text.matching import match_key
from rollwright.validation import validated

_BY_NAME = ("skills", "specialties", "custom", "meters")


class D10WoundsPatch(Patch):
    """The wounds to set."""

    bashing: Points | None = None
    """Bashing (B)."""
    lethal: Points | None = None
    """Lethal (L)."""
    aggravated: Points | None = None
    """Aggravated (A)."""


class D10MeterPatch(Patch):
    """Changes to a meter. A new one needs a `formula`, or else both numbers."""

    current: Number | None = None
    """What is left, from 0 to `max`. Left out, it is cut to a lowered `max`."""
    max: Number | None = None
    """What it holds when it is full. Setting it removes a `formula`."""
    formula: Formula | None = None
    """What gives its `max`. Null keeps the maximum that it has now."""
    refill: Refill | None = None
    """When it fills by itself."""


class D10ConditionPointsPatch(Patch):
    """The counters of a condition to set."""

    stacking: ConditionPoints | None = None
    """Points that add up."""
    fixed: ConditionPoints | None = None
    """Points of which only the highest count."""


class D10SheetPatch(Patch):
    """Changes to a sheet. Objects merge, a null removes its entry, and a list replaces the whole list."""

    attributes: Annotated[dict[str, Attribute | None], BY_ATTRIBUTE] | None = None
    """New bases, by id."""
    skills: Annotated[dict[str, Skill | None], BY_SKILL] | None = None
    """New bases, by id."""
    specialties: Annotated[dict[str, Specialties | None], BY_SKILL] | None = None
    """The whole new list for each skill that is named."""
    size: Size | None = None
    """5 for an adult."""
    abilities: Abilities | None = None
    """The whole new list."""
    effects: Effects | None = None
    """The whole new list."""
    weapons: Weapons | None = None
    """The whole new list."""
    wounds: D10WoundsPatch | None = None
    """The wounds to set."""
    willpower_spent: Amount | None = None
    """Left out, the willpower left stays as it is, even if the maximum rises."""
    custom: Annotated[dict[str, Number | None], BY_NAME] | None = None
    """Other numbers, by name."""
    meters: Annotated[dict[str, D10MeterPatch | None], BY_NAME] | None = None
    """Meters, by name."""
    conditions: Annotated[dict[str, D10ConditionPointsPatch | None], BY_CONDITION] | None = None
    """Conditions, by id."""
    undead: bool | None = None
    """Whether it is undead."""


def merged_sheet(sheet: D10Sheet, changes: dict[str, Any] | None) -> D10Sheet:
    """A name that the sheet spells another way is the same entry. None clears the whole sheet."""
    if changes is None:
        return D10Sheet()
    stored, respelt = sheet.model_dump(), {}
    for field in _BY_NAME:
        if entries := changes.get(field):
            removed = {match_key(name) for name, value in entries.items() if value is None}
            stored[field] = {
                name: old for name, old in stored[field].items() if match_key(name) not in removed
            }
            spellings = {match_key(name): name for name in stored[field]}
            respelt[field] = {
                spellings.get(match_key(name), name): value
                for name, value in entries.items()
                if value is not None
            }
    sent = respelt.get("meters", {})
    for name, meter in sent.items():
        if "max" in meter and name in stored["meters"] and meter["max"] != stored["meters"][name]["max"]:
            sent[name] = {"formula": None} | meter
    after = validated(D10Sheet, merged(stored, changes | respelt), ("sheet",), is_new=False)
    if changes.get("conditions"):
        after = after.replace(
            conditions={name: each for name, each in after.conditions.items() if each.in_force}
        )
    if not sent:
        return after
    meters = dict(after.meters)
    for name in sent:
        meter = meters[name]
        if sent[name].get("current") is not None:  # as it was sent, and not as a formula cut it
            meters[name] = meter.replace(current=sent[name]["current"])
        elif meter != sheet.meters.get(name):
            meters[name] = meter.replace(current=min(meter.current, meter.max))
    require_in_range(meters, sheet.meters)
    return after.replace(meters=meters)


def require_in_range(meters: dict[str, D10Meter], before: dict[str, D10Meter]) -> None:
    """`D10Meter` cannot check this itself, as earlier releases stored any two numbers."""
    for name, meter in meters.items():
        old = before.get(name)
        least, most = old.bounds_of_a_change() if old and old.max == meter.max else (0, meter.max)
        if not least <= meter.current <= most:
            raise bad_field(OUT_OF_RANGE, "sheet", "meters", name, "max" if meter.max < 0 else "current")


def patched_stats(before: Stats, changes: dict[str, Any] | None) -> Stats:
    sheet = merged_sheet(before.sheet, changes)
    sets_willpower = changes is None or "willpower_spent" in changes
    return Stats(sheet).fitted() if sets_willpower else before.changed_to(sheet)
