"""A character's sheet, and its limits."""

from collections import Counter
from collections.abc import Iterable
from functools import partial
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from rollwright.games.d10.rules.pools import Again
from rollwright.games.d10.rules.trait_ids import ATTRIBUTE_IDS, BONUS_IDS, SKILL_IDS, TraitIds
from rollwright.games.d10.rules.traits import trait_name
from rollwright.games.d10.rules.wounds import NO_WOUNDS, D10Wounds, Wound
from rollwright.messages import msg
from rollwright.shapes import Description, Input, Name, field_error, is_storable, whole_number
from rollwright.text.matching import match_key

MAX_ATTRIBUTE = 200
MAX_SKILL = 15
MAX_SIZE = 10_000
MAX_ENTRIES = 200
MAX_SPECIALTIES = 50
MAX_NAME_LENGTH = 200
MAX_ABILITIES = 500
MAX_NUMBER = 10**9
MAX_BONUS = 10_000
MAX_BONUSES = 2000
MAX_DESCRIPTIONS = 200_000

Attribute = Annotated[int, Field(ge=0, le=MAX_ATTRIBUTE)]
Skill = Annotated[int, Field(ge=0, le=MAX_SKILL)]
Size = Annotated[int, Field(ge=0, le=MAX_SIZE)]
Number = Annotated[int, Field(ge=-MAX_NUMBER, le=MAX_NUMBER)]
Amount = Annotated[int, Field(ge=0, le=MAX_NUMBER)]
Rating = Annotated[int, Field(ge=0, le=1000)]
Specialties = Annotated[list[Name], Field(max_length=MAX_SPECIALTIES)]
WeaponKind = Literal["brawl", "melee", "thrown", "heavy_thrown", "bow", "gun", "cannon", "spell"]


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


class D10Bonus(Input):
    """What an ability or an effect adds to one value."""

    to: Annotated[str, AfterValidator(lambda trait: BONUS_IDS.require(trait))]
    """The id of an attribute, a skill or a derived value."""
    amount: int = Field(ge=-MAX_BONUS, le=MAX_BONUS)
    """How much; negative for a penalty."""
    type: Name | None = None
    """Of one type, only the largest bonus and the largest penalty count. Those with none add up."""


# These lists stop at their first fault, as finding the nearest trait for thousands would take minutes.
Bonuses = Annotated[list[D10Bonus], Field(max_length=100, fail_fast=True)]


class D10Ability(Input):
    """A feat, a bloodline, a spell or an item."""

    name: Name
    """Its name."""
    description: Description | None = None
    """What it does."""
    bonuses: Bonuses = Field(default_factory=list)
    """What it adds."""
    level: Annotated[int, Field(ge=1, le=5)] | None = None
    """Only a feat has one, and is priced by it."""
    price: D10Cost | None = None
    """What it costs, if it is no feat."""


class D10Effect(Input):
    """Something passing, such as a blessing or a charge."""

    name: Name
    """Its name."""
    bonuses: Bonuses = Field(default_factory=list)
    """What it adds."""
    rounds: Annotated[int, Field(ge=1, le=10_000)] | None = None
    """It ends as this many more of its bearer's turns have begun. Left out, it lasts until it is removed."""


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
    high_speed: Rating = 0
    """Wears down parry, then dodge, then base defence."""
    touch: bool = False
    """Whether it ignores the shield and all armour."""
    strength: Rating = 0
    """A bow's own strength, which raises its most damage."""
    bonus_successes: Rating = 0
    """Added to a roll that has a success."""


class D10Meter(Input):
    """A store of mana or the like."""

    current: Number
    """What is left. At a table it is set only from 0 to `max`."""
    max: Number
    """What it holds when it is full."""

    def bounds_of_a_change(self) -> tuple[int, int]:
        """0 and its maximum. A meter that was set outside those may move only towards them."""
        return min(0, self.current), max(self.max, self.current)


Abilities = Annotated[list[D10Ability], Field(max_length=MAX_ABILITIES, fail_fast=True)]
Effects = Annotated[list[D10Effect], Field(max_length=100, fail_fast=True)]
Weapons = Annotated[list[D10Weapon], Field(max_length=100)]
BARE_HANDS = D10Weapon(name="brawl", kind="brawl")


class D10Sheet(Input):
    """All the numbers of a character. Each object in it has at most 200 entries."""

    attributes: Annotated[dict[str, Attribute], BY_ATTRIBUTE] = Field(default_factory=dict)
    """The base of each attribute, by its id. One left out is 1."""
    skills: Annotated[dict[str, Skill], BY_SKILL] = Field(default_factory=dict)
    """The base of each skill, by its id, such as `brawl` or `crafts:cooking`. One left out is 0."""
    specialties: Annotated[dict[str, Specialties], BY_SKILL] = Field(default_factory=dict)
    """The specialties of each skill, by its id."""
    size: Size = 5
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

    @model_validator(mode="after")
    def _within_limits(self) -> Self:
        if len(self.weapons) > 1 and _repeated([weapon.name for weapon in self.weapons]):
            raise field_error(msg("Two weapons have one name: rename one."), "weapons")
        if sum([len(ability.description or "") for ability in self.abilities]) > MAX_DESCRIPTIONS:
            remedy = msg("Keep the descriptions to {most} characters in all.", most=MAX_DESCRIPTIONS)
            raise field_error(remedy, "abilities")
        bonuses = self.bonuses()
        if len(bonuses) > MAX_BONUSES:
            raise field_error(msg("Keep a sheet to {most} bonuses in all.", most=MAX_BONUSES))
        if sum([abs(bonus.amount) for bonus in bonuses]) > MAX_BONUS:
            _require_bounded(bonuses)
        return self

    def bonuses(self) -> list[D10Bonus]:
        givers: list[D10Ability | D10Effect] = [*self.abilities, *self.effects]
        return [bonus for giver in givers for bonus in giver.bonuses]


def _require_bounded(bonuses: Iterable[D10Bonus]) -> None:
    """Penalties are left out, so that the sheet stays valid when any of them ends."""
    totals: Counter[str] = Counter()
    for bonus in bonuses:
        totals[bonus.to] += max(bonus.amount, 0)
    [(trait, total)] = totals.most_common(1)
    if total > MAX_BONUS:
        remedy = msg("Keep the bonuses to {trait} to {most} in all.", trait=trait_name(trait), most=MAX_BONUS)
        raise field_error(remedy)
