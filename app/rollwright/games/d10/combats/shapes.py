"""Combats: as they are stored, shown and made."""

from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from rollwright.engine.events import TableDice
from rollwright.engine.resources import Id, PageQuery, Resource, TablePage, Tagged
from rollwright.engine.viewers import Viewer
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.rules.attacks import Stance
from rollwright.games.d10.rules.combats import MAX_FIGHTERS, CombatState, Fighter, Status
from rollwright.games.d10.rules.looks import looks_of
from rollwright.games.d10.rules.wounds import Condition
from rollwright.messages import msg
from rollwright.metadata import Metadata
from rollwright.shapes import Input, Name, Shape, field_error

Initiative = Annotated[int, Field(ge=-1000, le=100_000)]


class NewD10Fighter(Input):
    """A character, or someone with no sheet."""

    character: Id | None = None
    """The character's id."""
    sharing: list[Id] = Field(default_factory=list, max_length=MAX_FIGHTERS - 1)
    """GM only: the ids of more characters, such as its copies, that share its initiative and its turn."""
    surprised: bool = False
    """GM only: it sits out round 0, and is flat-footed until its first turn."""
    name: Name | None = None
    """GM only: the name of a fighter with no sheet."""
    initiative: Initiative | None = None
    """GM only: its initiative total. A fighter with no sheet needs one, and a character with none rolls."""
    modifier: int = Field(default=0, ge=-1000, le=1000)
    """Added to the initiative that it rolls. Everyone sees it."""
    external_id: Id | None = None
    """The caller's own id, such as a tabletop's for the combatant. It is unique in the combat."""
    metadata: Metadata = {}
    """Any JSON object of up to 4 KiB. Only those who see its character see this and `external_id`."""

    @model_validator(mode="after")
    def _has_a_sheet_or_none(self) -> Self:
        if (self.character is None) == (self.name is None) or (self.name and self.initiative is None):
            raise field_error(msg("Send either `character`, or both `name` and `initiative`."))
        if self.modifier and self.initiative is not None:
            raise field_error(msg("A `modifier` is for a roll: leave it out, or `initiative`."), "modifier")
        if self.sharing and self.character is None:
            raise field_error(msg("Only characters share a turn: send the first as `character`."), "sharing")
        return self


class D10Joining(TableDice, NewD10Fighter):
    """A fighter to add, and the die to roll its initiative with."""

    metadata: Metadata = {}
    """Any JSON object of up to 4 KiB, for the fighter and, unless its character is private, the event."""


class NewD10Combat(TableDice, Tagged):
    """A combat to start."""

    name: Name
    """The combat's name."""
    fighters: list[NewD10Fighter] = Field(max_length=MAX_FIGHTERS)
    """One die is rolled for each character that has no `initiative`, in this order."""


class D10Fighter(Shape):
    """A place in the order."""

    id: str
    """The fighter's id."""
    character: str | None
    """Its character's id; null if it has no sheet."""
    name: str | None
    """Its name. For a private character that the caller may not see, its `public_name`, if it has one."""
    initiative: int
    """Its total, or the number that it delayed to or was given."""
    condition: Condition | None
    """What others can tell of its wounds; null if it has no sheet."""
    dead: bool = False
    """Whether it is dead, which everyone sees."""
    visible: list[str] = []
    """The ids of its states and conditions that everyone sees, such as `prone` and `burning`."""
    group: str | None = None
    """Fighters with the same value share one initiative and one turn."""
    flat_footed: bool
    """Whether it was surprised, and has not had a turn since."""
    stance: Stance | None
    """Its stance; null if it has none, or the caller may not see its character."""
    external_id: str | None = None
    """The caller's own id; null if it has none, or the caller may not see its character."""
    metadata: dict[str, Any] = {}
    """The caller's own JSON object; empty if the caller may not see its character."""

    @classmethod
    def of(cls, fighter: Fighter, viewer: Viewer) -> Self:
        shown = cls.part_of(fighter)
        is_seen = viewer.sees(fighter.visibility, fighter.owner)
        if is_seen:
            return shown
        return shown.replace(name=fighter.public_name, stance=None, external_id=None, metadata={})


class _Combat(Resource):
    kind = "d10.combat"
    noun = msg("combat")

    name: Name
    """The combat's name."""


class D10Combat(_Combat):
    """A combat, which everyone at the table sees."""

    status: Status
    """`active` until a GM finishes it."""
    round: int
    """The round, from 1; or 0 for a surprise round."""
    turn: str | None
    """The id of the fighter who acts, with the rest of its `group`; null if nobody can, or it is over."""
    order: list[D10Fighter]
    """The fighters, from the first to act."""


class StoredCombat(_Combat, CombatState):
    def shown_to(self, viewer: Viewer) -> D10Combat:
        fields = {name: getattr(self, name) for name in D10Combat.model_fields if name != "order"}
        return D10Combat.model_construct(
            **fields, order=[D10Fighter.of(each, viewer) for each in self.fighters]
        )

    def listed_status(self) -> str:
        return self.status

    def partners(self) -> list[tuple[str, str]]:
        fighters = self.fighters if self.status == "active" else []
        return [(StoredCharacter.kind, each.character) for each in fighters if each.character is not None]

    def invariants(self) -> dict[str, bool]:
        ids = {each.id for each in self.fighters}
        sheets = [each.character for each in self.fighters if each.character is not None]
        tags = [each.external_id for each in self.fighters if each.external_id is not None]
        places = {(each.group, each.initiative) for each in self.fighters if each.group is not None}
        return {
            "status": self.status in ("active", "finished"),
            "round": self.round >= 0,
            "turn": self.turn is None or self.turn in ids,
            "fighters": len(ids) == len(self.fighters) <= MAX_FIGHTERS
            and len(set(sheets)) == len(sheets)
            and len(set(tags)) == len(tags)
            and len(places) == len({group for group, _ in places})
            and all(
                min(each.earlier_attacks, each.successes_used, each.used_without_legends) >= 0
                for each in self.fighters
            ),
        }

    def showing(self, character: StoredCharacter) -> Self:
        """With the character's name and looks copied to its fighter, so that it needs no sheets."""
        fighter, shown = self.fighter_of(character.id), shown_of(character)
        is_in_step = all(getattr(fighter, name) == value for name, value in shown.items())
        return self if is_in_step else self.with_fighter(fighter.replace(**shown))


def shown_of(character: StoredCharacter) -> dict[str, Any]:
    causes = {each.counted_by for each in character.sheet.effects if each.rounds and each.counted_by}
    return {
        "name": character.name,
        "public_name": character.public_name,
        "visibility": character.visibility,
        "owner": character.owner,
        "counted_by": sorted(causes - {character.id}),
        **vars(looks_of(character.stats())),
    }


class D10CombatList(TablePage[D10Combat]):
    """A table's combats."""


class D10CombatQuery(PageQuery):
    status: Id | None = None
    """Only those that are `active`, or `finished`."""
