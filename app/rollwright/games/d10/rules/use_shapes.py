"""What using an ability costs, rolls and does."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rollwright.games.d10.rules.damage_shapes import DamageTypes
from rollwright.games.d10.rules.formulas import Formula, ResultFormula, Scope, evaluate, names_in
from rollwright.games.d10.rules.gifts import CHECK_FORMULAS, MAX_ROUNDS, D10Effect, Gifts, States, Until
from rollwright.games.d10.rules.pools import Again
from rollwright.games.d10.rules.tags import Tags
from rollwright.games.d10.rules.trait_ids import RolledTraits, Save, require_one_check
from rollwright.games.d10.rules.vocabularies import ConditionId
from rollwright.games.d10.rules.wounds import Wound
from rollwright.messages import msg
from rollwright.shapes import IfAny, Input, Name, field_error

_FEW = Field(max_length=10, fail_fast=True)


class D10MeterCost(Input):
    """What is paid from one meter."""

    meter: Name
    """The name of one of the sheet's meters, or `willpower`."""
    amount: Formula = "1"
    """A formula: how much."""


class D10Infliction(Input):
    """Points of a condition, for a target."""

    condition: ConditionId
    """The condition's id."""
    amount: ResultFormula = "margin"
    """A formula: the points."""
    stacks: bool = False
    """Whether they add to the stacking points. If not, they are fixed points, of which the highest count."""
    save: IfAny[Literal[Save, "usual"] | None] = None
    """A further save, each success of which takes off a point. `usual` is the condition's own."""


Costs = Annotated[list[D10MeterCost], _FEW]
Inflictions = Annotated[list[D10Infliction], _FEW]


class D10UseCheck(Input):
    """The check that a use rolls, once for all its targets."""

    traits: RolledTraits
    """The ids of one or two attributes, or of one attribute and one skill."""
    specialty: IfAny[Name | None] = None
    """The specialty that it calls for."""
    dice: IfAny[Formula | None] = None
    """A formula: the dice that it adds, such as a spell's power."""
    successes: IfAny[Formula | None] = None
    """A formula: the bonus successes that it adds."""
    most: IfAny[Formula | None] = None
    """A formula: the most successes that count."""
    again: IfAny[Again | None] = None
    """A die that shows this or more earns another die; by default 10."""

    @model_validator(mode="after")
    def _is_a_check_of_the_rules(self) -> Self:
        require_one_check(self.traits, "traits")
        return self


class D10UseAttack(Input):
    """An attack on each target. Its weapon deals damage, unless `damage` names `margin` or `successes`."""

    weapon: IfAny[Name | None] = None
    """The name of one of the sheet's weapons. With none, a spell rolls intelligence and occult."""
    dice: IfAny[Formula | None] = None
    """A formula: the dice that it adds."""
    successes: IfAny[Formula | None] = None
    """A formula: the bonus successes that it adds."""
    most: IfAny[Formula | None] = None
    """A formula: what it adds to the most damage."""
    touch: IfAny[bool] = False
    """Whether it ignores the shield and all armour."""
    harmless: IfAny[bool] = False
    """Whether its weapon deals no damage."""


class D10UseDamage(Input):
    """Damage to a target."""

    amount: ResultFormula = "margin"
    """A formula: the points."""
    wound: Wound = "lethal"
    """Their kind."""
    types: IfAny[DamageTypes] = Field(default_factory=list)
    """Its types; by default the weapon's, or else `physical`."""
    tags: IfAny[Tags] = Field(default_factory=list)
    """Such as `slashing`, `magic` or a material."""

    @model_validator(mode="after")
    def _does_not_name_itself(self) -> Self:
        if "damage" in names_in(self.amount):
            raise field_error(msg("Damage cannot depend on `damage`: use `margin` or `successes`."), "amount")
        return self


class D10Healing(Input):
    """Wounds that a target loses."""

    amount: ResultFormula = "margin"
    """A formula: how many."""
    wound: Wound = "lethal"
    """Their kind."""


class D10UseEffect(Gifts):
    """An effect that a use gives. Its formulas read the user's sheet."""

    rounds: IfAny[ResultFormula | None] = None
    """A formula: for how many of the user's turns it lasts, from 1."""
    states: IfAny[States] = Field(default_factory=list)
    """The states that it puts its bearer in, such as `prone`."""
    until: IfAny[Until | None] = None
    """It ends with the scene, or with the film."""

    def worked_out(self, scope: Scope) -> D10Effect:
        """With the amounts that its formulas give."""

        def numbers(entry: Input, fields: tuple[str, ...]) -> dict[str, str]:
            return {name: str(evaluate(each, scope)) for name in fields if (each := getattr(entry, name))}

        return D10Effect(
            name=self.name,
            rank=self.rank,
            immunities=self.immunities,
            bonuses=[
                each.replace(amount=evaluate(each.formula, scope), formula=None) if each.formula else each
                for each in self.bonuses
            ],
            check_bonuses=[each.replace(**numbers(each, CHECK_FORMULAS)) for each in self.check_bonuses],
            protections=[each.replace(**numbers(each, ("amount",))) for each in self.protections],
            rounds=min(max(evaluate(self.rounds, scope), 1), MAX_ROUNDS) if self.rounds else None,
            states=self.states,
            until=self.until,
        )


class D10Use(Input):
    """What using an ability costs, rolls and does."""

    costs: IfAny[Costs] = Field(default_factory=list)
    """What the user pays, whatever comes of it."""
    check: IfAny[D10UseCheck | None] = None
    """The check that the user rolls."""
    attack: IfAny[D10UseAttack | None] = None
    """An attack against each target's defence. With a `check` too, that is rolled after each hit."""
    successes: IfAny[Formula | None] = None
    """A formula, in place of any roll: the successes that it has. With none of the three, it has 1."""
    area: IfAny[bool] = False
    """Whether it fills an area."""
    save: IfAny[Save | None] = None
    """The save that each target rolls. An area that deals damage has a reflex save by default."""
    resist: IfAny[list[RolledTraits]] = Field(default_factory=list, max_length=4, fail_fast=True)
    """In place of `save`: each target rolls the best of these pairs of traits."""
    piercing: IfAny[Formula | None] = None
    """A formula: an area's piercing, or what it adds to an attack's."""
    high_speed: IfAny[Formula | None] = None
    """A formula: an area's high speed, or what it adds to an attack's."""
    damage: IfAny[Annotated[list[D10UseDamage], _FEW]] = Field(default_factory=list)
    """What a target with a margin takes."""
    inflicts: IfAny[Inflictions] = Field(default_factory=list)
    """The conditions that it gets."""
    heals: IfAny[Annotated[list[D10Healing], _FEW]] = Field(default_factory=list)
    """The wounds that it loses."""
    effects: IfAny[Annotated[list[D10UseEffect], _FEW]] = Field(default_factory=list)
    """The effects that it comes under."""
    self_effects: IfAny[Annotated[list[D10UseEffect], _FEW]] = Field(default_factory=list)
    """The effects that the user comes under, whatever comes of it."""

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        if self.successes and (self.check or self.attack):
            raise field_error(msg("A use has either a roll or fixed successes: leave out one."), "successes")
        if self.save and self.resist:
            raise field_error(msg("A target either saves or resists with traits: leave out one."), "resist")
        if self.area and self.attack:
            raise field_error(msg("An area has no defence to attack: give it a check instead."), "attack")
        for at, traits in enumerate(self.resist):
            require_one_check(traits, "resist", at)
        return self
