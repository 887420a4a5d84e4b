"""Putting what a text lists on a sheet, beside what is there or in its place."""

from collections.abc import Sequence
from typing import Any

from rollwright.games.d10.reader.lists import Listed
from rollwright.games.d10.reader.warnings import Warnings
from rollwright.games.d10.rules.sheets import MAX_ABILITIES, MAX_EFFECTS, MAX_WEAPONS, WILLPOWER, D10Sheet
from rollwright.messages import msg
from rollwright.text.matching import match_key

MOST_LISTED = {"abilities": MAX_ABILITIES, "effects": MAX_EFFECTS, "weapons": MAX_WEAPONS}


def placed(
    listed: Sequence[Listed], sheet: D10Sheet, meters: list[str], warnings: Warnings
) -> dict[str, Any]:
    """The lists that change. An entry takes the place of one that has its name."""
    payable, changes = {WILLPOWER, *map(match_key, meters)}, {}
    for field in dict.fromkeys(each.field for each in listed):
        entries = [each.model_dump() for each in getattr(sheet, field)]
        places = {match_key(each["name"]): at for at, each in enumerate(entries)}
        weapons: dict[str, int] = {}  # only they need names of their own
        for line, _, fields, is_whole in (each for each in listed if each.field == field):
            name, costs = fields["name"], (fields.get("use") or fields).get("costs", ())
            key = match_key(name)
            if unknown := [each["meter"] for each in costs if match_key(each["meter"]) not in payable]:
                warnings.left_out(
                    line, name, msg("the sheet has no pool “{name}” to pay from.", name=unknown[0])
                )
                continue
            if key in weapons:
                warnings.given_twice(line, name)
            if (at := places.pop(key, weapons.get(key))) is not None:
                entries[at] = _updated(entries[at], fields, is_whole)
            elif warnings.has_room(line, name, (at := len(entries)) + 1, MOST_LISTED[field]):
                entries.append(fields)
            if field == "weapons" and at < len(entries):
                weapons[key] = at
        changes[field] = entries
    return changes


def _updated(old: dict[str, Any], fields: dict[str, Any], is_whole: bool) -> dict[str, Any]:
    """As with `.ability`, a description and a price stay until others are given."""
    kept = {name: old[name] for name in ("description", "price") if old.get(name) and not fields.get(name)}
    return (fields if is_whole else old | fields) | kept


def replacing(old: D10Sheet, new: D10Sheet) -> dict[str, Any]:
    """A patch that leaves nothing of the old sheet."""
    patch: dict[str, Any] = {"undead": False} | new.model_dump()
    patch["meters"] = {
        name: {"formula": None, "refill": None} | each for name, each in patch["meters"].items()
    }
    for field in ("attributes", "skills", "specialties", "custom", "meters", "conditions"):
        patch[field] = dict.fromkeys(getattr(old, field)) | patch[field]
    return patch


def with_description(old: str | None, new: str) -> str:
    """A line such as `Age: 21` takes the place of the old one with that title. Any other is added."""

    def title(line: str) -> str:
        return match_key(line).partition(":")[0]

    lines = new.split("\n")
    titles = set(map(title, lines))
    return "\n".join(
        [*(each for each in (old.split("\n") if old else ()) if title(each) not in titles), *lines]
    )
