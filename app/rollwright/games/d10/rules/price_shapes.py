"""Questions and answers about what a sheet costs."""

from typing import Annotated, Literal

from pydantic import Field

from rollwright.engine.violations import Violation
from rollwright.games.d10.rules.creation import D10Creation
from rollwright.games.d10.rules.sheets import D10Cost, D10Sheet
from rollwright.messages import Message
from rollwright.shapes import Input, Shape, Text, open_set

Currency = Literal["xp", "points"]
CURRENCIES = ("xp", "points", "branches")


class D10Build(Input):
    """A new character to judge, or growth to price."""

    sheet: D10Sheet
    """The sheet as it is wanted."""
    before: D10Sheet | None = None
    """The sheet that it grows from. Left out, `sheet` is a new character."""
    creation: D10Creation = Field(default_factory=D10Creation)
    """The terms of a new character. Its free specialties last into growth."""
    pay_attributes_with: Currency = "xp"
    """The currency for attributes."""
    in_film: bool = False
    """During a film XP prices double, and nothing can be bought with points or branches."""


class D10PriceItem(Shape):
    """One thing that is bought."""

    kind: Annotated[
        str, open_set("attribute", "skill", "specialties", "free_specialty", "feat", "ability", "weapon")
    ]
    """What sort of thing it is."""
    name: str | None
    """A trait's id, or the name of what is bought; null for specialties that are paid for."""
    before: int
    """Its base or level before; for specialties, how many had been paid for."""
    after: int
    """The same afterwards."""
    cost: D10Cost
    """What it costs."""


class D10PointsLeft(Shape):
    """What a new character has not spent; below 0 if it is overspent."""

    attribute_points: int
    """Free points for attributes."""
    skill_points: int
    """Free points for skills."""
    specialties: int
    """Free specialties."""
    feat_levels: int
    """Free levels of feats."""


class D10Price(Shape):
    """A judged or priced sheet."""

    valid: bool
    """Whether it breaks no rule."""
    cost: D10Cost
    """What the growth costs; zero for a new character."""
    items: list[D10PriceItem]
    """What that is made of."""
    violations: list[Violation]
    """Every rule that it breaks."""
    left: D10PointsLeft | None
    """For a new character, what is unspent; null for growth."""
    text: Text = None
    """With `?locale=`: the price in words, ready to post."""


def violation(code: str, trait: str | None, remedy: Message) -> Violation:
    return Violation.saying(remedy, code=code, aspect=None, trait=trait)
