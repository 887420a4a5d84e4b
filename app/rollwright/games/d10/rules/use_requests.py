"""A use between sheets, and its odds, as they are asked for and answered."""

from typing import Annotated

from pydantic import Field

from rollwright.dice.choice import DiceChoice
from rollwright.games.d10.rules.attacks import D10AttackOptions
from rollwright.games.d10.rules.checks import Check, CheckResult
from rollwright.games.d10.rules.damage import D10DamageStep
from rollwright.games.d10.rules.parts import D10Part
from rollwright.games.d10.rules.sheets import D10Sheet
from rollwright.games.d10.rules.use_results import D10Changes, D10TargetRoll
from rollwright.games.d10.rules.wounds import D10Wounds
from rollwright.metadata import Echo
from rollwright.shapes import Name, Probability, Shape, Text

MAX_TARGETS = 100


class D10UseOptions(D10AttackOptions):
    ability: Name | None = None
    """The name of one of the user's abilities. With none, it makes a manoeuvre, or attacks each target."""
    weapon: Name | None = None
    """For an attack, the name of one of the user's weapons. By default the ability's, or else bare hands."""


class D10SheetUse(D10UseOptions):
    """One sheet's use of an ability or a manoeuvre on others."""

    user: D10Sheet
    """The user's sheet."""
    targets: Annotated[list[D10Sheet], Field(max_length=MAX_TARGETS, fail_fast=True)] = Field(
        default_factory=list
    )
    """The targets' sheets, in the order in which they roll."""


class D10SheetUseRequest(DiceChoice, D10SheetUse):
    """A use, and the dice to roll it with."""


class D10UseWorking(Shape):
    check: Check | None
    """The user's one check for all the targets; null if it attacks each, or rolls nothing."""
    parts: list[D10Part]
    """How it comes to that."""


class D10TargetResult(Shape):
    """What a use did to one sheet."""

    rolls: list[D10TargetRoll]
    """Any attack on it and its saves, in the order of their dice."""
    save: CheckResult | None
    """What it rolled to save or to resist; null if it rolled neither."""
    margin: int
    """The user's successes less that, from 0."""
    taken: D10Wounds
    """The damage that got through its protections."""
    steps: list[D10DamageStep]
    """Each protection that changed the damage, in order."""
    changes: D10Changes
    """What changed on its sheet."""
    sheet: D10Sheet
    """Its sheet afterwards."""


class D10UseResult(D10UseWorking):
    """A rolled use."""

    result: CheckResult | None
    """What `check` rolled."""
    user: D10Sheet
    """The user's sheet afterwards."""
    user_changes: D10Changes
    """What changed on it."""
    targets: list[D10TargetResult]
    """One for each target, in order."""
    metadata: Echo = None
    text: Text = None
    """With `?locale=`: the working and the results in words, ready to post."""


class D10TargetOdds(Shape):
    """The odds of a use on one target."""

    affected: Probability
    """The chance that there is a margin."""
    mean_damage: float
    """The average damage that gets through its protections."""
    down: Probability
    """The chance that the damage leaves it down, or that it is down already."""
    attack: Check | None
    """The attack on it, less its defence; null if none is rolled."""
    save: Check | None
    """What it rolls to save or to resist; null if it rolls neither."""


class D10UseOdds(D10UseWorking):
    """The odds of a use, with its working."""

    costs: dict[str, int]
    """What the ability and the weapon cost, by the names of the meters."""
    targets: list[D10TargetOdds]
    """One for each target, in order."""
