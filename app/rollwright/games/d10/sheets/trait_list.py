"""The list of traits, for a client that shows sheets."""

from functools import cache
from typing import Annotated

from rollwright.games.d10.rules.traits import ATTRIBUTES, DERIVED, FAMILIES, SKILLS
from rollwright.games.d10.sheets.trait_names import ALIASES, names_of
from rollwright.shapes import Shape, open_set


class D10Trait(Shape):
    """An attribute, a skill or a derived value."""

    id: str
    """What requests call it."""
    group: Annotated[str, open_set("physical", "mental", "social", "general", "defense")]
    """Its group."""
    family: bool
    """Whether only its branches are skills, with ids such as `crafts:cooking`."""
    names: dict[str, str]
    """Its name in each language, by locale."""
    aliases: list[str]
    """Other names that the sheet reader knows it by."""


class D10Traits(Shape):
    """Every trait, in the rulebook's order."""

    attributes: list[D10Trait]
    """The nine attributes."""
    skills: list[D10Trait]
    """The skills, and the two families of skills."""
    derived: list[D10Trait]
    """The values that follow from those and from bonuses."""


@cache
def all_traits() -> D10Traits:
    def listed(groups: dict[str, str]) -> list[D10Trait]:
        return [
            D10Trait(
                id=id, group=group, family=id in FAMILIES, names=names_of(id), aliases=ALIASES.get(id, [])
            )
            for id, group in groups.items()
        ]

    return D10Traits(attributes=listed(ATTRIBUTES), skills=listed(SKILLS), derived=listed(DERIVED))
