"""Characters of the Aspects game: as they are stored, made and edited."""

from typing import Annotated, Literal, Self

from pydantic import Field, computed_field

from rollwright.engine.characters import (
    AnyCharacter,
    CharacterPatchFields,
    NewCharacterFields,
    usual_visibility,
)
from rollwright.engine.resources import Id, TablePage, Visibility
from rollwright.games.aspects.rules.guards import Guard
from rollwright.games.aspects.rules.ladder import Access, Rank
from rollwright.games.aspects.rules.pricing import MAX_ASPECTS, Aspects, Budget, Build, Tags, price_build
from rollwright.games.aspects.rules.sheets import Sheet, SheetAspect
from rollwright.shapes import Description, IfAny, Input, Name, Patch, Shape

MAX_OFFERS = 100
Use = Literal["help", "armor"]


class OfferTerms(Shape):
    id: Id
    """The offer's id."""
    to: Id
    """The id of the character that may use it."""
    use: Use
    """Whether it goes among a move's `helpers`, or is its `armor`."""


class Offer(OfferTerms):
    """An Aspect that another character's owner may name in one roll."""

    aspect: str
    """The Aspect's name."""


class _Guarded(Input):
    guard: Guard = Guard()
    """How it defends in a round that names none of its Aspects."""


class NewCharacter(NewCharacterFields, _Guarded):
    """A character to make. A player's is a draft until a GM approves it."""

    aspects: Aspects
    """New Aspects, and those of the template at their new ranks."""
    harmed_only_by: Tags = []
    """If not empty, it takes damage only from a winner who has one of these tags."""
    visibility: Visibility = Field(default_factory=usual_visibility)
    """`private` shows the sheet to its owner and the GMs alone. It is the default with a `public_name`."""
    access: Access | None = None
    """GM only: by default, the table's."""
    budget: Budget | None = None
    """GM only: by default, the table's."""
    template: Aspects | None = None
    """GM only: by default, the table's."""
    template_name: Name | None = None
    """One of the table's `templates`, to start from in place of its `template`."""
    npc: bool = False
    """GM only: an NPC is held to no access, budget or template."""


class Character(AnyCharacter, _Guarded, Sheet):
    """A character and its sheet."""

    kind = "aspects.character"

    npc: bool = False
    """An NPC is held to no access, budget or template, and players may attack it."""
    approved: bool
    """False for a draft, which its owner edits freely and nobody can use."""
    template: Aspects = []
    """The Aspects that it was given for free."""
    template_name: IfAny[Name | None] = None
    """The name of the template that it picked."""
    budget: int | None = None
    """All its points, awards included; null for no limit."""
    awarded: int = 0
    """The points awarded in play."""
    spent: int
    """The points spent on its build and its upgrades."""
    offers: list[Offer] = Field(default=[], max_length=MAX_OFFERS)
    """The offers that it has made, and nobody has used."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def remaining(self) -> int | None:
        """The points left; null for an NPC, or with no budget."""
        return None if self.budget is None or self.npc else self.budget - self.spent

    def listed_status(self) -> str:
        if not self.approved:
            return "draft"
        return "standing" if self.standing else "out"

    @classmethod
    def listed_statuses(cls) -> list[str]:
        return ["draft", "standing", "out"]

    def invariants(self) -> dict[str, bool]:
        names = {each.name for each in self.aspects}
        return {
            "guard": {name for _, name in self.guard} <= {None, *names},
            "offers": len({each.id for each in self.offers}) == len(self.offers)
            and all(each.aspect in names and each.to != self.id for each in self.offers),
            "copies_made": self.copies_made >= 0,
            "aspects": len({each.id for each in self.aspects}) == len(self.aspects) <= MAX_ASPECTS
            and all(0 <= each.current_rank <= each.rank and 0 < len(each.id) <= 200 for each in self.aspects)
            and price_build(Build(aspects=[], template=list(self.aspects))).valid,
        }

    def with_aspects(self, aspects: list[SheetAspect]) -> Self:
        """The guard and offers follow a renamed Aspect, and drop one that goes or changes its `armor`."""
        by_id = {aspect.id: aspect for aspect in aspects}

        def continued(name: str | None) -> str | None:
            old = self.named(name) if name else None
            new = by_id.get(old.id) if old else None
            return new.name if old and new and new.armor == old.armor else None

        return self.replace(
            aspects=aspects,
            guard=Guard(**{field: continued(name) for field, name in self.guard}),
            offers=[each.replace(aspect=name) for each in self.offers if (name := continued(each.aspect))],
        )

    def offer_of(self, aspect_name: str, to: str, use: str) -> Offer | None:
        wanted = aspect_name, to, use
        return next((each for each in self.offers if (each.aspect, each.to, each.use) == wanted), None)

    def without_offer(self, offer: Offer) -> Self:
        return self.replace(offers=[each for each in self.offers if each.id != offer.id])


class CharacterList(TablePage[Character]):
    """A table's characters."""


class AspectChange(Input):
    """An Aspect to change or add. Fields left out keep their values."""

    id: Id | None = None
    """The Aspect to change. Left out, it is found by `name`, or is new."""
    name: Name | None = None
    """Its name."""
    rank: Rank | None = None
    """The new total of ranks bought."""
    trump: bool | None = None
    """Whether it is a trump."""
    description: Description | None = None
    """What it means in play."""
    armor: bool | None = None
    """Whether it is armour. GM only, once approved."""
    epic: bool | None = None
    """Whether it is epic. GM only, once approved."""
    grants: Tags | None = None
    """The tags that it grants. GM only, once approved."""
    limited_by: Name | None = None
    """The Aspect that limits it. GM only, once approved."""


class AspectPatch(Patch, AspectChange):
    """An Aspect to change. Once approved, fields left out keep their values, and null clears one."""


class GuardPatch(Patch, Guard):
    """Changes to a character's guard. A field left out stays, and null clears one."""


class CharacterPatch(CharacterPatchFields):
    """Changes to a character."""

    guard: GuardPatch | None = None
    """Changes to its guard, whose Aspects go by the names that they have after this edit."""
    aspects: Annotated[list[AspectPatch], Field(max_length=MAX_ASPECTS)] | None = None
    """In a draft, the whole new list of whole Aspects. Once approved, only what to change, and no rank."""
    harmed_only_by: Tags | None = None
    """GM only, once approved."""
    visibility: Visibility | None = None
    """Who sees the sheet from now on. Past events stay as they were."""
    owner: Id | None = None
    """GM only: the member who plays it. A new owner ends its offers."""
    access: Access | None = None
    """GM only."""
    budget: Budget | None = None
    """GM only."""
    template: Aspects | None = None
    """GM only, and only in a draft. After that, a revision changes it."""
    template_name: Name | None = None
    """Only in a draft: one of the table's `templates`, or null for its `template`."""
