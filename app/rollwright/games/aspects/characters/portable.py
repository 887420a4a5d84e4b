"""Copying a character from one table to another: an export there, and an import here."""

from typing import Self

from pydantic import Field, model_validator

from rollwright.engine.characters import PortableFields
from rollwright.engine.commands import Outcome
from rollwright.engine.table import TableView, new_part_id
from rollwright.games.aspects.characters import builds
from rollwright.games.aspects.characters.api import CHARACTER, CHARACTERS, CREATED, CharacterChange, saved
from rollwright.games.aspects.characters.shapes import Character
from rollwright.games.aspects.errors import AspectsError
from rollwright.games.aspects.rules.builds import WantedAspect
from rollwright.games.aspects.rules.guards import Guard, guard_on
from rollwright.games.aspects.rules.ladder import Access
from rollwright.games.aspects.rules.pricing import MAX_ASPECTS, Aspect, Aspects, Budget, Tags
from rollwright.games.aspects.rules.sheets import SheetAspect
from rollwright.games.aspects.settings import AspectsSettings
from rollwright.messages import msg
from rollwright.refusal import Error
from rollwright.shapes import Name, field_error


class PortableAspect(Aspect):
    """An Aspect as play has left it."""

    current_rank: int = Field(ge=0)
    """The rank left after damage and exhaustion, from 0 to the rank bought."""
    activated: bool = False
    """Whether this epic Aspect has been used."""

    @model_validator(mode="after")
    def _within_its_rank(self) -> Self:
        if self.current_rank > self.rank:
            raise field_error(msg("Send no more than the rank that was bought."), "current_rank")
        return self


class PortableCharacter(PortableFields):
    """A whole character, with nothing that belongs to its table."""

    aspects: list[PortableAspect] = Field(max_length=MAX_ASPECTS)
    """Its Aspects."""
    guard: Guard = Guard()
    """How it defends in a round that names none of its Aspects."""
    harmed_only_by: Tags = []
    """If not empty, it takes damage only from a winner who has one of these tags."""
    access: Access | None = None
    """With none, it gets the table's."""
    template: Aspects = []
    """The Aspects that it was given for free."""
    template_name: Name | None = None
    """The name of the template that it picked."""
    budget: Budget | None = None
    """All its points. With none, it gets the table's and its awards, or its price if that is more."""
    awarded: int = Field(default=0, ge=-1_000_000, le=1_000_000)
    """The points awarded in play."""


@CHARACTER.query("GET /export", [Error.forbidden])
def export_character(table: TableView, character_id: str) -> PortableCharacter:
    """Export a character, to copy it to another table.

    It is for the owner or a GM. The answer is the body of `imports`, and holds no id.
    """
    character = Character.to_export(table, character_id)
    aspects = [PortableAspect.part_of(each) for each in character.aspects]
    return PortableCharacter.part_of(character).replace(aspects=aspects)


@CHARACTERS.command(
    "POST /imports", CREATED, [Error.invalid_build, AspectsError.unknown_aspect], creates=True
)
def import_character(table: TableView, body: PortableCharacter) -> Outcome[CharacterChange]:
    """Import a character from another table.

    It arrives whole, with its own budget, template and access, and is priced afresh on those. A player's is a
    draft until a GM approves it.
    """
    aspects = [SheetAspect(**dict(each), id=new_part_id()) for each in body.aspects]
    # As one that is approved, it keeps any rank that this table's `max_rank` would not sell.
    fields = body.fields_at(table, Character)
    fields.update(aspects=aspects, guard=Guard(), approved=True)
    wanted_aspects = [WantedAspect(Aspect.part_of(each), each) for each in aspects]
    character = builds.rebuilt(table, Character(**fields, spent=0), wanted_aspects).accepted()
    character = character.replace(approved=table.is_gm, guard=guard_on(character, body.guard))
    return saved(table, CharacterChange(character=_within_limits(table, character)))


def _within_limits(table: TableView, character: Character) -> Character:
    """A character from a table with no budget must not go on buying without limit at one that has."""
    if character.npc:
        return character
    settings, budget = table.settings(AspectsSettings), character.budget
    if budget is None and settings.budget is not None:
        budget = max(settings.budget + character.awarded, character.spent)
    return character.replace(budget=budget, access=character.access or settings.access)
