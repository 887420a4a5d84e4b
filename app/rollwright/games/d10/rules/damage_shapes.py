"""The types of damage, and what protects against them."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from rollwright.games.d10.rules.formulas import ResultFormula
from rollwright.games.d10.rules.tags import Tags
from rollwright.games.d10.rules.vocabularies import Vocabulary
from rollwright.messages import msg
from rollwright.shapes import IfAny, Input, open_set

DAMAGE_TYPES = Vocabulary(
    {
        "physical": msg("damage|physical"),
        "energy": msg("damage|energy"),
        "fire": msg("damage|fire"),
        "cold": msg("damage|cold"),
        "lightning": msg("damage|lightning"),
        "acid": msg("damage|acid"),
        "sonic": msg("damage|sonic"),
        "light": msg("damage|light"),
        "holy": msg("damage|holy"),
        "unholy": msg("damage|unholy"),
        "mental": msg("damage|mental"),
        "force": msg("damage|force"),
        "poison": msg("damage|poison"),
        "falling": msg("damage|falling"),
    }
)

DamageType = Annotated[
    str, AfterValidator(lambda sent: DAMAGE_TYPES.require(sent)), open_set(*DAMAGE_TYPES.names)
]
DamageTypes = Annotated[list[DamageType], Field(max_length=len(DAMAGE_TYPES.names), fail_fast=True)]
ProtectionKind = Literal[
    "immunity",
    "ignore",
    "hardness",
    "absorption",
    "softening",
    "reduction",
    "resistance",
    "cancellation",
    "vulnerability",
]


class D10Protection(Input):
    """Something that changes the damage that its bearer takes."""

    kind: ProtectionKind
    """Its step in the order of protections."""
    against: IfAny[DamageTypes] = Field(default_factory=list)
    """The types of damage. With none, all that its kind stops."""
    unless: IfAny[Tags] = Field(default_factory=list)
    """Its weaknesses: it does nothing against a blow with one of these tags."""
    amount: IfAny[ResultFormula | None] = None
    """A formula: how many wounds it stops."""
