"""Checking the ids of traits in a request."""

from collections.abc import Collection
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from rollwright.games.d10.rules.traits import ATTRIBUTES, DERIVED, FAMILIES, SKILLS
from rollwright.games.d10.sheets.trait_names import MAX_BRANCH_LENGTH, find_trait, nearest_trait
from rollwright.messages import Message, msg
from rollwright.shapes import field_error, is_storable


class TraitIds:
    """The ids that one field takes."""

    def __init__(self, *kinds: Collection[str]) -> None:
        self._all = frozenset().union(*kinds)
        self._whole = self._all - set(FAMILIES)

    def require(self, trait: str, *place: str | int) -> str:
        if trait not in self._whole and not self._is_branch(trait):
            raise field_error(self._remedy(trait), *place)
        return trait

    def branches_in(self, keys: Collection[str]) -> list[str]:
        """Refuses any key that is no id."""
        if self._whole.issuperset(keys):
            return []
        return [self.require(key, key if is_storable(key) else "?") for key in keys if key not in self._whole]

    def _is_branch(self, trait: str) -> bool:
        family, _, branch = trait.partition(":")
        is_named = 0 < len(branch) <= MAX_BRANCH_LENGTH and branch == branch.strip() and is_storable(branch)
        return family in FAMILIES and family in self._all and is_named

    def _remedy(self, trait: str) -> Message:
        found = find_trait(trait[:200]) if is_storable(trait) else None
        if found and (found in self._whole or self._is_branch(found)):
            return msg("A trait goes by its id here: send `{trait}`.", trait=found)
        if found and found.partition(":")[0] not in self._all:
            return msg("`{trait}` is not the kind of trait that this field takes: move it.", trait=found)
        nearest = found or nearest_trait(trait.partition(":")[0], self._all)
        if nearest in FAMILIES:
            return msg(
                "Name a branch of up to {most} characters, as in `{family}:cooking`.",
                most=MAX_BRANCH_LENGTH,
                family=nearest,
            )
        return msg("There is no such trait: did you mean `{trait}`?", trait=nearest)


ATTRIBUTE_IDS = TraitIds(ATTRIBUTES)
SKILL_IDS = TraitIds(SKILLS)
ROLLED_IDS = TraitIds(ATTRIBUTES, SKILLS)
BONUS_IDS = TraitIds(ATTRIBUTES, SKILLS, DERIVED)
_DERIVED_IDS = TraitIds(DERIVED)

AttributeId = Annotated[str, AfterValidator(lambda trait: ATTRIBUTE_IDS.require(trait))]
DerivedId = Annotated[str, AfterValidator(lambda trait: _DERIVED_IDS.require(trait))]
RolledTrait = Annotated[str, AfterValidator(lambda trait: ROLLED_IDS.require(trait))]
RolledTraits = Annotated[list[RolledTrait], Field(min_length=1, max_length=2)]
Save = Literal["will", "reflex", "fortitude"]


def require_one_check(traits: list[str], *place: str | int) -> None:
    if ATTRIBUTES.keys().isdisjoint(traits) or traits[:1] == traits[1:]:
        remedy = msg("Name one attribute, two different ones, or one attribute and one skill.")
        raise field_error(remedy, *place)
