"""Finding the dice in a roll's JSON."""

from collections.abc import Iterable, Sequence
from typing import Any

Die = dict[str, Any]


def dice_in(value: Any, fields: Sequence[str] | None = None) -> list[Die]:
    """Each `{sides, face}` under these fields, in their order; by default, under any, in document order."""
    found: list[Die] = []
    _search([value], fields, found)
    return found


def _search(parts: Iterable[Any], fields: Sequence[str] | None, found: list[Die]) -> None:
    for part in parts:
        if isinstance(part, list):
            _search(part, fields, found)
        elif isinstance(part, dict) and not ("id" in part and "version" in part):  # a resource holds no dice
            if "face" in part and "sides" in part:
                found.append(part)
            else:  # callers write `metadata`, so what looks like a die there is none
                _search([part.get(name) for name in fields or part if name != "metadata"], fields, found)
