"""Ladders: a bloodline or the like, whose ranks are bought one after another."""

from rollwright.games.d10.rules.gifts import RANKS
from rollwright.games.d10.rules.sheets import D10Ability, D10Cost

ONE_OF_EACH = ("bloodline", "modification", "eye", "cultivation", "grimoire")
LADDER_KINDS = (*ONE_OF_EACH, "title")
# From D to S. Each rank also costs a branch of its own letter.
_USUAL_POINTS = {
    "bloodline": (600, 1200, 3600, 7200, 14_400),
    "eye": (600, 1200, 2400, 3600, 7200),
    "title": (1000, 2000, 4000, 8000, 16_000),
}


def ladder_of(ability: D10Ability) -> str | None:
    """A bloodline that names no ladder is the one of its own name, less any rank at the end."""
    if ability.ladder or ability.kind not in LADDER_KINDS:
        return ability.ladder
    return ability.name.removesuffix(f" {ability.rank}")


def usual_price(ability: D10Ability) -> D10Cost | None:
    if ability.kind not in _USUAL_POINTS or not ability.rank:
        return None
    step = RANKS.index(ability.rank)
    return D10Cost(points=_USUAL_POINTS[ability.kind][step], branches=3**step)
