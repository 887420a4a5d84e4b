"""A character's sheet, and its limits."""

from collections import Counter
from collections.abc import Iterable
from difflib import get_close_matches
from functools import partial
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from rollwright.games.d10.rules.conditions import D10ConditionPoints
from rollwright.games.d10.rules.damage_shapes import DamageTypes
from rollwright.games.d10.rules.formulas import Formula, require_no_derived
from rollwright.games.d10.rules.gifts import (
    MAX_BONUS as MAX_BONUS,
    D10Bonus as D10Bonus,
    D10Effect as D10Effect,
    LastingGifts,
)
from rollwright.games.d10.rules.pools import Again
from rollwright.games.d10.rules.stacking import Bonused, Giver, effects_in_force
from rollwright.games.d10.rules.tags import Tags
from rollwright.games.d10.rules.trait_ids import ATTRIBUTE_IDS, SKILL_IDS, TraitIds
from rollwright.games.d10.rules.traits import ATTRIBUTES, DERIVED, PLAIN_SKILLS, trait_name
from rollwright.games.d10.rules.use_shapes import Costs, D10Use, Inflictions
from rollwright.games.d10.rules.vocabularies import CONDITIONS
from rollwright.games.d10.rules.wounds import NO_WOUNDS, D10Wounds, Wound
from rollwright.games.d10.sheets.trait_names import find_trait
from rollwright.messages import msg
from rollwright.shapes import Description, IfAny, Input, Name, field_error, is_storable, whole_number
from rollwright.text.matching import match_key, same_name_in

MAX_ATTRIBUTE = 200
MAX_SKILL = 15
MAX_SIZE = 10_000
MAX_ENTRIES = 200
MAX_SPECIALTIES = 50
MAX_NAME_LENGTH = 200
MAX_ABILITIES = 500
MAX_NUMBER = 10**9
MAX_EFFECTS = 100
MAX_WEAPONS = 100
MAX_BONUSES = 2000
MAX_DESCRIPTIONS = 200_000
USUAL_SIZE = 5
GUN_HIGH_SPEED = 5
WILLPOWER = "willpower"
OUT_OF_RANGE = msg("A meter runs from 0 to its maximum: send a number in that range.")
_STARTING = dict.fromkeys(ATTRIBUTES, 1) | dict.fromkeys([*PLAIN_SKILLS, *DERIVED], 0)

Attribute = Annotated[int, Field(ge=0, le=MAX_ATTRIBUTE)]
Skill = Annotated[int, Field(ge=0, le=MAX_SKILL)]
Size = Annotated[int, Field(ge=0, le=MAX_SIZE)]
Number = Annotated[int, Field(ge=-MAX_NUMBER, le=MAX_NUMBER)]
Amount = Annotated[int, Field(ge=0, le=MAX_NUMBER)]
Rating = Annotated[int, Field(ge=0, le=1000)]
Specialties = Annotated[list[Name], Field(max_length=MAX_SPECIALTIES)]
WeaponKind = Literal["brawl", "melee", "thrown", "heavy_thrown", "bow", "gun", "cannon", "spell"]
AbilityKind = Literal[
    "feat",
    "spell",
    "technique",
    "item",
    "bloodline",
    "modification",
    "eye",
    "cultivation",
    "grimoire",
    "title",
]
Refill = Literal["turn", "scene", "day", "film", "never"]
AnyGifts = TypeVar("AnyGifts", bound=LastingGifts)


def _checked_entries(ids: TraitIds | None, sent: Any) -> Any:
    """Checks the keys before the values, so that a huge object is refused at once."""
    if type(sent) is not dict:
        return sent
    if len(sent) > MAX_ENTRIES:
        raise field_error(msg("Send at most {most} entries in this object.", most=MAX_ENTRIES))
    free_names = ids.branches_in(sent) if ids else sent
    if not ids and not all(
        name.strip() and len(name) <= MAX_NAME_LENGTH and is_storable(name) for name in sent
    ):
        raise field_error(msg("Give each entry a name of 1 to {most} characters.", most=MAX_NAME_LENGTH))
    # A patch respells an entry by removing one spelling and setting another.
    if free_names and (twice := _repeated(name for name in free_names if sent[name] is not None)):
        raise field_error(msg("This name is used twice: keep one."), twice)
    has_floats = float in map(type, sent.values())
    return {name: whole_number(value) for name, value in sent.items()} if has_floats else sent


def _repeated(names: Iterable[str]) -> str | None:
    seen = set()
    for name in names:
        if (key := match_key(name)) in seen:
            return name
        seen.add(key)
    return None


def _checked_conditions(sent: Any) -> Any:
    for condition in sent if type(sent) is dict else ():
        CONDITIONS.require(condition, condition if is_storable(condition) else "?")
    return sent


BY_CONDITION = BeforeValidator(_checked_conditions)
BY_ATTRIBUTE = BeforeValidator(partial(_checked_entries, ATTRIBUTE_IDS))
BY_SKILL = BeforeValidator(partial(_checked_entries, SKILL_IDS))
BY_NAME = BeforeValidator(partial(_checked_entries, None))


class D10Cost(Input):
    """An amount of each currency."""

    xp: Amount = 0
    """Experience points."""
    points: Amount = 0
    """Reward points."""
    branches: Amount = 0
    """Branches, counted in D: a C is 3, a B 9, an A 27 and an S 81."""


class D10Ability(LastingGifts):
    """A feat, a bloodline, a spell or an item."""

    description: Description | None = None
    """What it does."""
    level: Annotated[int, Field(ge=1, le=5)] | None = None
    """Only a feat has one, and is priced by it. In the formulas of any other ability, `level` is 1."""
    price: D10Cost | None = None
    """What it costs, if it is no feat."""
    kind: IfAny[AbilityKind | None] = None
    """What sort of thing it is."""
    ladder: IfAny[Name | None] = None
    """The bloodline or the like of which it is one rank. The bonuses of one ladder's ranks add up."""
    tags: IfAny[Tags] = Field(default_factory=list)
    """The tags of the checks that using it rolls."""
    use: IfAny[D10Use | None] = None
    """What using it costs, rolls and does."""
    source: IfAny[Name | None] = None
    """Where it came from, such as a book or an entry of a catalogue."""


class D10Weapon(Input):
    """A way to attack."""

    name: Name
    """Its name."""
    kind: WeaponKind
    """It decides the traits that are rolled, and the most damage."""
    damage: Rating = 0
    """The dice that it adds."""
    wound: Wound = Field(default_factory=lambda sent: "bashing" if sent.get("kind") == "brawl" else "lethal")
    """The wounds that it deals: by default bashing for a brawl, and else lethal."""
    specialty: Name | None = None
    """The specialty that it calls for."""
    again: Again = 10
    """A die that shows this or more earns another die."""
    piercing: Rating = 0
    """Wears down the shield, then armour, then natural armour."""
    high_speed: Rating = Field(
        default_factory=lambda sent: GUN_HIGH_SPEED if sent.get("kind") == "gun" else 0
    )
    """Wears down parry, then dodge, then base defence. By default 5 for a gun, and else 0."""
    touch: bool = False
    """Whether it ignores the shield and all armour."""
    strength: Rating = 0
    """A bow's own strength, which raises its most damage."""
    bonus_successes: Rating = 0
    """Added to a roll that has a success."""
    types: IfAny[DamageTypes] = Field(default_factory=list)
    """The types of its damage; by default `physical`."""
    tags: IfAny[Tags] = Field(default_factory=list)
    """The tags of its attacks and its damage, such as `slashing` or `silver`."""
    costs: IfAny[Costs] = Field(default_factory=list)
    """What each attack costs, such as ammunition."""
    inflicts: IfAny[Inflictions] = Field(default_factory=list)
    """The conditions that ride on a wound."""


class D10Meter(Input):
    """A store of mana or the like. It needs a `formula`, or else both numbers."""

    current: Number = Field(default_factory=lambda: MAX_NUMBER)
    """What is left. At a table it is set only from 0 to `max`. With a `formula` it is full by default."""
    max: Number = Field(default_factory=lambda: MAX_NUMBER)
    """What it holds when it is full. With a `formula` it is worked out, and `current` is cut to it."""
    formula: IfAny[Annotated[Formula, AfterValidator(lambda each: require_no_derived(each))] | None] = None
    """In place of `max`, such as `intelligence + resolve`."""
    refill: Refill = Field(default="never", exclude_if=lambda refill: refill == "never")
    """When it fills by itself: as its bearer's turn begins, or with each scene, day or film."""

    @model_validator(mode="after")
    def _has_its_numbers(self) -> Self:
        for name in ("current", "max"):
            if not self.formula and name not in self.model_fields_set:
                raise field_error(msg("This field is required: send a value."), name)
        return self

    def bounds_of_a_change(self) -> tuple[int, int]:
        """0 and its maximum. A meter that was set outside those may move only towards them."""
        return min(0, self.current), max(self.max, self.current)


Abilities = Annotated[list[D10Ability], Field(max_length=MAX_ABILITIES, fail_fast=True)]
Effects = Annotated[list[D10Effect], Field(max_length=MAX_EFFECTS, fail_fast=True)]
Weapons = Annotated[list[D10Weapon], Field(max_length=MAX_WEAPONS, fail_fast=True)]
BARE_HANDS = D10Weapon(name="brawl", kind="brawl")


class D10Sheet(Input):
    """All the numbers of a character. Each object in it has at most 200 entries."""

    attributes: Annotated[dict[str, Attribute], BY_ATTRIBUTE] = Field(default_factory=dict)
    """The base of each attribute, by its id. One left out is 1."""
    skills: Annotated[dict[str, Skill], BY_SKILL] = Field(default_factory=dict)
    """The base of each skill, by its id, such as `brawl` or `crafts:cooking`. One left out is 0."""
    specialties: Annotated[dict[str, Specialties], BY_SKILL] = Field(default_factory=dict)
    """The specialties of each skill, by its id."""
    size: Size = USUAL_SIZE
    """5 for an adult."""
    abilities: Abilities = Field(default_factory=list)
    """Feats, bloodlines, spells and items."""
    effects: Effects = Field(default_factory=list)
    """What it is under for now."""
    weapons: Weapons = Field(default_factory=list)
    """Its weapons, each with a name of its own."""
    wounds: D10Wounds = Field(default_factory=lambda: NO_WOUNDS)
    """Its wounds. If there are more than it has health, the lightest do not count."""
    willpower_spent: Amount = 0
    """How much of its willpower is gone."""
    custom: Annotated[dict[str, Number], BY_NAME] = Field(default_factory=dict)
    """Any other numbers, by name."""
    meters: Annotated[dict[str, D10Meter], BY_NAME] = Field(default_factory=dict)
    """Stores of mana and the like, by name."""
    conditions: Annotated[dict[str, D10ConditionPoints], BY_CONDITION] = Field(default_factory=dict)
    """The points that it has of each condition, by its id, such as `paralysis`."""
    undead: IfAny[bool] = False
    """The undead have twice the health, take aggravated wounds as lethal, and end when all is lethal."""

    @model_validator(mode="after")
    def _within_limits(self) -> Self:
        if len(self.weapons) > 1 and _repeated([weapon.name for weapon in self.weapons]):
            raise field_error(msg("Two weapons have one name: rename one."), "weapons")
        if sum([len(ability.description or "") for ability in self.abilities]) > MAX_DESCRIPTIONS:
            remedy = msg("Keep the descriptions to {most} characters in all.", most=MAX_DESCRIPTIONS)
            raise field_error(remedy, "abilities")
        if self.abilities or self.effects:
            self._require_few_bonuses()
        for name, index, inner, costs in self._costs():
            for at, cost in enumerate(costs):
                _require_meter(self.meters, cost.meter, name, index, *inner, "costs", at, "meter")
        if changes := self.formula_changes():
            _require_within(self.meters, changes["meters"])
            vars(self).update(changes)
        return self

    def _require_few_bonuses(self) -> None:
        givers = [*self.abilities, *self.effects]
        if sum([giver.entries() for giver in givers]) > MAX_BONUSES:
            raise field_error(msg("Keep a sheet to {most} bonuses in all.", most=MAX_BONUSES))
        if sum([abs(bonus.amount) for giver in givers for bonus in giver.bonuses]) > MAX_BONUS:
            [(trait, total)] = self.bonus_totals().most_common(1)
            if total > MAX_BONUS:
                name = trait_name(trait)
                raise field_error(
                    msg("Keep the bonuses to {trait} to {most} in all.", trait=name, most=MAX_BONUS)
                )

    def _costs(self) -> list[tuple[str, int, tuple[str, ...], Costs]]:
        """Each list of costs, and where it is."""
        return [
            *[
                ("abilities", at, ("use",), each.use.costs)
                for at, each in enumerate(self.abilities)
                if each.use
            ],
            *[("weapons", at, (), each.costs) for at, each in enumerate(self.weapons) if each.costs],
        ]

    def bonuses(self) -> list[D10Bonus]:
        return [bonus for giver in (*self.abilities, *self.effects) for bonus in giver.bonuses]

    def bonus_totals(self) -> Counter[str]:
        """With no penalty and no formula, so that the sheet stays valid however those change."""
        totals: Counter[str] = Counter()
        for bonus in self.bonuses():
            totals[bonus.to] += 0 if bonus.formula else max(bonus.amount, 0)
        return totals

    def givers(self) -> list[Giver]:
        givers = [Giver(each, "ability", each.level or 1, each.ladder) for each in self.abilities]
        return givers + [Giver(each, "effect") for each in effects_in_force(self.effects)]

    def bonused(self, givers: list[Giver]) -> Bonused:
        return Bonused(_STARTING | self.attributes | self.skills, self.size, givers)

    def formula_changes(self) -> dict[str, Any]:
        """Its lists and its meters, with the amounts that their formulas give now; nothing if it has none."""
        if not any(
            [each.formula for each in self.bonuses()] + [each.formula for each in self.meters.values()]
        ):
            return {}
        bonused = self.bonused(self.givers())
        return {
            "abilities": [_with_amounts(each, bonused, each.level or 1) for each in self.abilities],
            "effects": [_with_amounts(each, bonused, 1) for each in self.effects],
            "meters": {name: _with_maximum(meter, bonused) for name, meter in self.meters.items()},
        }

    def without_results(self) -> Self:
        """With 0 for all that its formulas give, so that what follows from a change is not taken for one."""
        meters = {
            name: meter.replace(current=0, max=0) if meter.formula else meter
            for name, meter in self.meters.items()
        }
        lists = {name: list(map(_without_amounts, getattr(self, name))) for name in ("abilities", "effects")}
        return self.replace(meters=meters, **lists)


def _without_amounts(giver: AnyGifts) -> AnyGifts:
    if not any(bonus.formula for bonus in giver.bonuses):
        return giver
    return giver.replace(bonuses=[each.replace(amount=0) if each.formula else each for each in giver.bonuses])


def _with_amounts(giver: AnyGifts, bonused: Bonused, level: int) -> AnyGifts:
    amounts = [bonused.amount_of(bonus, level) for bonus in giver.bonuses]
    if amounts == [bonus.amount for bonus in giver.bonuses]:
        return giver
    pairs = zip(giver.bonuses, amounts, strict=True)
    return giver.replace(bonuses=[bonus.replace(amount=amount) for bonus, amount in pairs])


def _with_maximum(meter: D10Meter, bonused: Bonused) -> D10Meter:
    """A raised maximum is not filled, and a lowered one loses the excess."""
    if not meter.formula:
        return meter
    most = bonused.maximum_of(meter.formula)
    return meter.replace(max=most, current=min(meter.current, most))


def _require_within(sent: dict[str, D10Meter], worked_out: dict[str, D10Meter]) -> None:
    """A meter that came with a `max` may be from before its formula fell, but one without is a mistake."""
    for name, meter in sent.items():
        if (
            meter.model_fields_set & {"current", "max"} == {"current"}
            and meter.current > worked_out[name].max
        ):
            raise field_error(OUT_OF_RANGE, "meters", name, "current")


def meter_named(meters: dict[str, D10Meter], name: str) -> str | None:
    """As the sheet spells it. If it has no meter of that name, any name of willpower gives `willpower`."""
    if found := name if name in meters else same_name_in(meters, name):
        return found
    return WILLPOWER if name == WILLPOWER or find_trait(name) in (WILLPOWER, "will") else None


def _require_meter(meters: dict[str, D10Meter], name: str, *place: str | int) -> None:
    if meter_named(meters, name):
        return
    if not meters:
        raise field_error(
            msg("The sheet has no meter “{name}” to pay from: add it first.", name=name), *place
        )
    [nearest] = get_close_matches(name, meters, n=1, cutoff=0)
    remedy = msg(
        "The sheet has no meter “{name}” to pay from: did you mean “{nearest}”?", name=name, nearest=nearest
    )
    raise field_error(remedy, *place)
