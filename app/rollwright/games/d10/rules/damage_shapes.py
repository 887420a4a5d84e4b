"""The types of damage, and what protects against them."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from rollwright.games.d10.rules.formulas import ResultFormula
from rollwright.games.d10.rules.tags import Tags, tag_set
from rollwright.games.d10.rules.vocabularies import Vocabulary
from rollwright.messages import msg
from rollwright.shapes import IfAny, Input, field_error, open_set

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
    },
    {"cold": ["寒冷"], "lightning": ["閃電"], "acid": ["強酸"]},
)
# A blow may have any tag. These mean the same in every language.
DAMAGE_TAGS = Vocabulary(
    {
        "slashing": msg("damage|slashing"),
        "piercing": msg("damage|piercing"),
        "blunt": msg("damage|blunt"),
        "bullet": msg("damage|bullet"),
        "magic": msg("damage|magic"),
    },
    {"bullet": ["實彈", "bullets"], "blunt": ["bludgeoning"], "magic": ["magical"]},
)
PROTECTION_KINDS = Vocabulary(
    {
        "immunity": msg("immunity"),
        "ignore": msg("protection|ignore"),
        "hardness": msg("hardness"),
        "absorption": msg("absorption"),
        "bulletproof": msg("bulletproof"),
        "softening": msg("softening"),
        "reduction": msg("protection|reduction"),
        "resistance": msg("resistance"),
        "cancellation": msg("cancellation"),
        "vulnerability": msg("vulnerability"),
    }
)
_NEED_NO_AMOUNT = ("immunity", "bulletproof", "softening", "vulnerability")

DamageType = Annotated[
    str, AfterValidator(lambda sent: DAMAGE_TYPES.require(sent)), open_set(*DAMAGE_TYPES.names)
]
DamageTypes = Annotated[list[DamageType], Field(max_length=len(DAMAGE_TYPES.names), fail_fast=True)]
ProtectionKind = Literal[
    "immunity",
    "ignore",
    "hardness",
    "absorption",
    "bulletproof",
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
    only: IfAny[Tags] = Field(default_factory=list)
    """If there are any, it works only against a blow with one of these tags, such as `slashing`."""
    amount: IfAny[ResultFormula | None] = None
    """A formula: how many wounds it stops. With none, softening softens all, and a vulnerability doubles."""

    @model_validator(mode="after")
    def _has_its_amount(self) -> Self:
        if self.amount is None and self.kind not in _NEED_NO_AMOUNT:
            raise field_error(msg("Say how many wounds this protection stops."), "amount")
        if self.amount is not None and self.kind == "immunity":
            raise field_error(msg("An immunity stops every wound: leave out the amount."), "amount")
        return self


def damage_tags(tags: Iterable[str]) -> frozenset[str]:
    """In the form in which they are compared."""
    return tag_set([DAMAGE_TAGS.find(tag) or tag for tag in tags])
