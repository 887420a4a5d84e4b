"""What a use or an attack rolled, and what it changed on a sheet."""

from typing import Annotated

from pydantic import Field

from rollwright.games.d10.rules.checks import Check, CheckResult
from rollwright.games.d10.rules.conditions import Level
from rollwright.games.d10.rules.parts import D10Part
from rollwright.games.d10.rules.wounds import D10Track, D10Wounds, State
from rollwright.shapes import IfAny, MayBeAbsent, Shape, open_set


class D10TargetRoll(Shape):
    """One roll against a target, or by it."""

    purpose: Annotated[str, open_set("attack", "check", "save", "resistance", "condition_save")]
    """The user rolls an `attack`, or a `check` after a hit. The target rolls the others."""
    request: Check | None
    """The check that it came to; null if it needs no dice."""
    result: CheckResult | None
    """What it rolled; null if it needs no dice."""
    sure_successes: MayBeAbsent[int] = None
    """The successes of a coup de grace. Any other with no dice has none."""
    parts: MayBeAbsent[list[D10Part]] = None
    """The working. At a table, only for a caller who may see every character in the event."""
    against: MayBeAbsent[str] = None
    """The id of the save or, for a `condition_save`, of the condition. Shown as `parts` is."""
    most: MayBeAbsent[int] = None
    """The most successes that count. Shown as `parts` is."""


class D10Inflicted(Shape):
    """A condition that a character was given points of."""

    condition: str
    """The condition's id."""
    points: int
    """The points that were left after any save."""
    in_force: int
    """The points that are now in force; 0 if it is immune, or they were cancelled."""
    level: Level | None
    """Its level now; null with no points in force."""


class D10Paid(Shape):
    """What was paid from one meter."""

    meter: str
    """The meter's name, or `willpower`."""
    amount: int
    """How much."""
    left: int
    """What is left."""


class D10Changes(Shape):
    """What a use or an attack changed on one sheet."""

    wounds: D10Track
    """Its health afterwards."""
    state: State
    """Its state afterwards."""
    paid: IfAny[list[D10Paid]] = Field(default_factory=list)
    """The costs of the ability and the weapon."""
    inflicted: IfAny[list[D10Inflicted]] = Field(default_factory=list)
    """The conditions that it was given."""
    healed: MayBeAbsent[D10Wounds] = None
    """The wounds that it lost."""
    effects: IfAny[list[str]] = Field(default_factory=list)
    """The names of the effects that it came under."""
    no_room_for: IfAny[list[str]] = Field(default_factory=list)
    """The names of those that its sheet had no room for."""
    states: IfAny[list[str]] = Field(default_factory=list)
    """The ids of the states that it entered."""
    states_ended: IfAny[list[str]] = Field(default_factory=list)
    """The ids of the states that it left."""
