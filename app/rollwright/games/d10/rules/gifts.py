"""What an ability or an effect gives its bearer: bonuses to values, bonuses to checks, and protections."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from rollwright.games.d10.rules.damage_shapes import D10Protection
from rollwright.games.d10.rules.formulas import ResultFormula, require_no_derived, require_no_results
from rollwright.games.d10.rules.pools import Again
from rollwright.games.d10.rules.tags import JoinedTags, needed_by
from rollwright.games.d10.rules.trait_ids import BONUS_IDS
from rollwright.games.d10.rules.vocabularies import AilmentId, StateId
from rollwright.messages import msg
from rollwright.shapes import STORABLE, IfAny, Input, Name, field_error

MAX_BONUS = 10_000
MAX_ROUNDS = 10_000
RANKS = ("D", "C", "B", "A", "S")
CHECK_FORMULAS = ("dice", "successes", "piercing", "high_speed", "most")

Rank = Literal["D", "C", "B", "A", "S"]
Until = Literal["scene", "film"]
States = Annotated[list[StateId], Field(max_length=10, fail_fast=True)]


class D10Bonus(Input):
    """What an ability or an effect adds to one value."""

    to: Annotated[str, AfterValidator(lambda trait: BONUS_IDS.require(trait))]
    """The id of an attribute, a skill or a derived value."""
    amount: int = Field(default_factory=lambda: 0, ge=-MAX_BONUS, le=MAX_BONUS)
    """How much; negative for a penalty. With a `formula` it is worked out, and may be left out."""
    type: Name | None = None
    """Of most types, only the largest bonus and the largest penalty count. Most with no type add up."""
    formula: IfAny[ResultFormula | None] = None
    """In place of `amount`, such as `level / 2`. In a bonus to an attribute or a skill it reads bases."""

    @model_validator(mode="after")
    def _has_an_amount(self) -> Self:
        if not (self.amount or self.formula or "amount" in self.model_fields_set):
            raise field_error(msg("This field is required: send a value."), "amount")
        return self


class OnChecks(Input):
    on: JoinedTags = Field(min_length=1)
    """It applies, once, if the check has any of these tags. `attack+melee` needs both."""
    unless: IfAny[JoinedTags] = Field(default_factory=list)
    """It does not apply if the check has any of these."""

    def fits(self, tags: frozenset[str]) -> bool:
        return any(needed_by(entry) <= tags for entry in self.on) and not any(
            needed_by(entry) <= tags for entry in self.unless
        )


class D10CheckBonus(OnChecks):
    """What an ability or an effect adds to some checks. It moves no value, and so earns no legend."""

    dice: IfAny[ResultFormula | None] = None
    """A formula: the dice to add or, if negative, to take away."""
    successes: IfAny[ResultFormula | None] = None
    """A formula: bonus successes or, if negative, lost ones."""
    type: IfAny[Name | None] = None
    """Bonuses to one check stack by their types, as those to one value do."""
    piercing: IfAny[ResultFormula | None] = None
    """A formula: what it adds to an attack's piercing."""
    high_speed: IfAny[ResultFormula | None] = None
    """A formula: what it adds to an attack's high speed."""
    most: IfAny[ResultFormula | None] = None
    """A formula: what it adds to an attack's most damage."""
    again: IfAny[Again | None] = None
    """The again value that it gives, if that is lower."""

    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        if not (self.dice or self.successes or self.piercing or self.high_speed or self.most or self.again):
            raise field_error(msg("Say what this bonus gives, such as `dice` or `successes`."), "dice")
        return self


# These lists stop at their first fault, as finding the nearest trait for thousands would take minutes.
Bonuses = Annotated[list[D10Bonus], Field(max_length=100, fail_fast=True)]


class Gifts(Input):
    name: Name
    """Its name."""
    bonuses: Bonuses = Field(default_factory=list)
    """What it adds to values."""
    check_bonuses: IfAny[list[D10CheckBonus]] = Field(default_factory=list, max_length=20, fail_fast=True)
    """What it adds to checks."""
    protections: IfAny[list[D10Protection]] = Field(default_factory=list, max_length=20, fail_fast=True)
    """How it changes the damage that its bearer takes."""
    immunities: IfAny[list[AilmentId]] = Field(default_factory=list, max_length=50, fail_fast=True)
    """The conditions of which its bearer gains no points, and the states that it never enters."""
    rank: IfAny[Rank | None] = None
    """Its rank. Of two effects with one name, only the higher counts, or else the newer."""

    def entries(self) -> int:
        """How many it has of what a sheet has a limit on."""
        return len(self.bonuses) + len(self.check_bonuses) + len(self.protections)

    def formulas(self) -> Iterator[tuple[str, int, str, str]]:
        """Each one's list, index, field and text."""
        lists: dict[str, tuple[Any, tuple[str, ...]]] = {
            "bonuses": (self.bonuses, ("formula",)),
            "check_bonuses": (self.check_bonuses, CHECK_FORMULAS),
            "protections": (self.protections, ("amount",)),
        }
        for name, (entries, fields) in lists.items():
            for index, entry in enumerate(entries):
                for field in fields:
                    if formula := getattr(entry, field):
                        yield name, index, field, formula


class LastingGifts(Gifts):
    """Gifts on a sheet, where no use has a result for them to name."""

    @model_validator(mode="after")
    def _names_no_result(self) -> Self:
        if self.check_bonuses or self.protections or any(bonus.formula for bonus in self.bonuses):
            for name, index, field, formula in self.formulas():
                require_no_results(formula, name, index, field)
                if name == "bonuses":
                    require_no_derived(formula, name, index, field)
        return self


class D10Effect(LastingGifts):
    """Something passing, such as a blessing or a charge."""

    rounds: Annotated[int, Field(ge=1, le=MAX_ROUNDS)] | None = None
    """It ends as this many more turns of `counted_by` have begun. With no `until` either, it stays."""
    states: IfAny[States] = Field(default_factory=list)
    """The states that it puts its bearer in, such as `prone`."""
    until: IfAny[Until | None] = None
    """It ends with the scene, or with the film."""
    counted_by: IfAny[Annotated[str, Field(min_length=1, max_length=64), STORABLE] | None] = None
    """The id of the character whose turns count its `rounds`; by default its bearer."""
