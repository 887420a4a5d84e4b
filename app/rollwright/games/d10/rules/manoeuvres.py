"""The rulebook's manoeuvres: the format of their data, and how a request chooses one."""

from functools import cache
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from rollwright.games.d10.data import read_data
from rollwright.games.d10.rules.conditions import Forbidden
from rollwright.games.d10.rules.formulas import Formula
from rollwright.games.d10.rules.tags import Tags
from rollwright.games.d10.rules.trait_ids import RolledTraits
from rollwright.games.d10.rules.use_shapes import D10Use, D10UseEffect
from rollwright.games.d10.rules.vocabularies import STATES, StateId, Vocabulary
from rollwright.messages import msg
from rollwright.shapes import IfAny, Input, open_set

MANOEUVRES = Vocabulary.of_data("manoeuvres")
# The effects that the rules make are stored under these English names, and are shown translated.
EFFECT_NAMES = {
    name.template: name for name in (*MANOEUVRES.names.values(), *STATES.names.values(), msg("Gene lock"))
}

ManoeuvreId = Annotated[
    str, AfterValidator(lambda sent: MANOEUVRES.require(sent)), open_set(*MANOEUVRES.names)
]


class D10ManoeuvreChoice(Input):
    """A manoeuvre to make."""

    id: ManoeuvreId
    """Its id, such as `all_out` or `grapple`."""
    level: IfAny[Annotated[int, Field(ge=1, le=1000)] | None] = None
    """The dice of an all-out attack or a charge, by default all; the turns of aim; or cover from 1 to 3."""


ManoeuvreChoices = Annotated[list[D10ManoeuvreChoice], Field(max_length=6, fail_fast=True)]


class Manoeuvre(Input):
    name: str
    aliases: list[str] = []
    """Other names by which it may be typed."""
    use: D10Use
    rides: bool = False
    """Whether it adds its `attack`, `inflicts` and `self_effects` to another attack."""
    group: str | None = None
    """An attack takes at most one of a group."""
    needs: Tags = []
    """The attack must have one of these tags."""
    forbidden_as: Forbidden | None = None
    requires: StateId | None = None
    """The state that its user must be in. With a target, that must be who caused it."""
    most_level: Formula | None = None
    usual_level: int | None = None
    """By default the most."""
    most_targets: int | None = None
    dice_for_each_more_target: int = 0
    shots: int | None = None
    """How many times the weapon's costs are paid, whatever the number of targets."""
    dodge: int = 0
    """The dodge that it gives a target who has its base defence."""
    finishes_the_helpless: bool = False
    other_traits: RolledTraits | None = None
    """They replace those of its first roll, if they are higher."""
    smaller_loses: list[Literal["user", "target"]] = []
    """Who loses a die in the contest for each point of size by which it is the smaller."""
    if_it_works: list[D10UseEffect] = []
    """The effects that its user comes under, as caused by the target."""
    ends: list[StateId] = []
    ends_on_target: list[StateId] = []
    """If it works, the states that end on its user and on its target, if the other caused them."""
    ends_first: StateId | None = None
    """If its user is in this state, that does not hinder the roll, and is all that ends."""


@cache
def manoeuvre_rules() -> dict[str, Manoeuvre]:
    return {each: Manoeuvre.model_validate(entry) for each, entry in read_data("manoeuvres").items()}
