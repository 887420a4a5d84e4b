"""Entries of the catalogue: as they are stored, made and edited."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from rollwright.engine.resources import Id, Owned, TablePage, Tagged, TagsPatch, Visibility
from rollwright.games.d10.rules.sheets import (
    BY_NAME,
    MAX_ATTRIBUTE,
    OUT_OF_RANGE,
    D10Ability,
    D10Cost,
    D10Meter,
    D10Sheet,
    D10Weapon,
)
from rollwright.games.d10.rules.trait_ids import BONUS_IDS
from rollwright.messages import msg
from rollwright.shapes import Description, IfAny, Input, Name, field_error

EntryType = Literal["ability", "weapon", "monster"]
Meters = Annotated[dict[str, D10Meter], BY_NAME, Field(max_length=10)]


class D10LeastTrait(Input):
    """A value that a buyer must have."""

    trait: Annotated[str, AfterValidator(lambda trait: BONUS_IDS.require(trait))]
    """The id of an attribute, a skill or a derived value."""
    least: int = Field(ge=1, le=MAX_ATTRIBUTE)
    """The least that it may be. Abilities count toward it, and passing effects do not."""


class D10Requirements(Input):
    """All that a buyer must have."""

    traits: list[D10LeastTrait] = Field(default_factory=list, max_length=10, fail_fast=True)
    """Values."""
    abilities: list[Name] = Field(default_factory=list, max_length=10, fail_fast=True)
    """The names of abilities, weapons or ladders on its sheet."""


def _own_name(sent: dict[str, Any]) -> str:
    return str(item.name) if (item := sent.get("ability") or sent.get("weapon")) else ""


class _Contents(Input):
    ability: IfAny[D10Ability | None] = None
    """An ability to buy. If it has a `level` and no price, it is bought level by level, up to that one."""
    weapon: IfAny[D10Weapon | None] = None
    """A weapon to buy."""
    sheet: IfAny[D10Sheet | None] = None
    """A monster's sheet."""
    name: Name = Field(default_factory=_own_name)
    """Its name, which its ability or weapon takes too. By default it is theirs."""
    description: IfAny[Description | None] = None
    """What it is."""
    price: D10Cost | None = None
    """By default its ability's, or the book's for a feat or a rank. With none, only a GM hands it out."""
    requires: IfAny[D10Requirements | None] = None
    """What a buyer must have."""
    meters: IfAny[Meters] = Field(default_factory=dict)
    """The pools that come with it, such as ammunition. A buyer keeps any that it has already."""
    team: IfAny[bool] = False
    """Whether it is a team feat, whose levels cost twice as much."""
    public_name: IfAny[Name | None] = None
    """What players call the monsters that are made from it. It does not show the entry to them."""

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if sum(each is not None for each in (self.ability, self.weapon, self.sheet)) != 1:
            raise field_error(msg("Send exactly one of `ability`, `weapon` and `sheet`."))
        if not self.name:
            raise field_error(msg("This field is required: send a value."), "name")
        for field in ("price", "requires", "meters") if self.sheet else ():
            if getattr(self, field):
                raise field_error(msg("Nobody buys a monster: leave this out."), field)
        if self.team and not (self.ability and self.ability.level):
            raise field_error(msg("Only a feat with a level can be a team feat."), "team")
        for name, meter in (self.sheet or self).meters.items():
            if not 0 <= meter.current <= meter.max:
                raise field_error(OUT_OF_RANGE, *["sheet"] * bool(self.sheet), "meters", name)
        if (item := self.item) and item.name != self.name:
            vars(self)[self.type] = item.replace(name=self.name)
        return self

    @property
    def item(self) -> D10Ability | D10Weapon | None:
        """What a buyer's sheet gets."""
        return self.ability or self.weapon

    @property
    def type(self) -> EntryType:
        return "ability" if self.ability else "weapon" if self.weapon else "monster"


class D10PackEntry(_Contents):
    """An entry, with nothing that ties it to a table. It has one of `ability`, `weapon` and `sheet`."""

    visibility: Visibility = Field(default_factory=lambda sent: "private" if sent.get("sheet") else "public")
    """`private` shows it to its owner and the GMs alone. It is the default for a monster."""


class NewD10Entry(D10PackEntry, Tagged):
    """An entry to add, with one of `ability`, `weapon` and `sheet`. A player's is a proposal."""

    owner: Id | None = None
    """GM only: the member who sees it even if it is private. By default, the caller."""


class D10Entry(Owned, _Contents):
    """Something to buy, or a monster to make."""

    kind = "d10.entry"
    noun = msg("catalogue item")
    is_in_bulk = True

    name: Name
    """Its name. No other entry that its maker saw has it."""
    approved: bool
    """False for a proposal, which its owner may still edit, and nobody can use."""

    def listed_status(self) -> str:
        return "approved" if self.approved else "proposed"

    @classmethod
    def listed_statuses(cls) -> list[str]:
        return ["approved", "proposed"]


class D10EntryList(TablePage[D10Entry]):
    """Entries of a table's catalogue."""


class D10EntryPatch(TagsPatch):
    """Changes to an entry. Each field but `metadata` is replaced whole, and null removes it."""

    ability: D10Ability | None = None
    """Its ability."""
    weapon: D10Weapon | None = None
    """Its weapon."""
    sheet: D10Sheet | None = None
    """Its monster's sheet."""
    name: Name | None = None
    """Its name. By default, that of a new `ability` or `weapon`."""
    description: Description | None = None
    """What it is."""
    price: D10Cost | None = None
    """What it costs."""
    requires: D10Requirements | None = None
    """What a buyer must have."""
    meters: Meters | None = None
    """The pools that come with it."""
    team: bool | None = None
    """Whether it is a team feat."""
    public_name: Name | None = None
    """What players call the monsters that are made from it."""
    visibility: Visibility | None = None
    """Who sees it from now on."""
    owner: Id | None = None
    """GM only."""
