"""A combat: the order of its fighters, whose turn it is, and what wears their defences."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self

from rollwright.engine.resources import Id
from rollwright.games.d10.errors import D10Error
from rollwright.games.d10.rules.attacks import Stance
from rollwright.games.d10.rules.wounds import Condition
from rollwright.messages import msg
from rollwright.metadata import Metadata
from rollwright.refusal import Error, Refusal
from rollwright.shapes import Shape, open_set

MAX_FIGHTERS = 100

Status = Annotated[str, open_set("active", "finished")]


class Fighter(Shape):
    """All that a combat keeps of a fighter. Much of it tells of a sheet that may be private."""

    id: str
    character: str | None = None
    name: str
    public_name: str | None = None
    visibility: str = "public"
    owner: str | None = None
    condition: Condition | None = None
    dead: bool = False
    visible: list[str] = []
    counted_by: list[str] = []
    """The other characters whose turns count its effects, so that a turn need not load every sheet."""
    external_id: Id | None = None
    metadata: Metadata = {}

    initiative: int
    composure: int = 0
    dexterity: int = 0
    joined: int = 0
    group: str | None = None
    """Fighters with the same one share their initiative and their turn."""

    surprised: bool = False
    next_round: int = 0
    """The first round in which it may still have a turn."""
    has_delayed: bool = False
    counted_effects: dict[str, int] = {}
    """The rounds left to those counted for a first turn, which may yet be taken from it and begin again."""
    dying: Literal["due", "counted"] | None = None
    """Whether it worsens as this turn ends, or has done so for this turn already."""

    flat_footed: bool = False
    stance: Stance | None = None
    earlier_attacks: int = 0
    successes_used: int = 0
    used_without_legends: int = 0


class CombatState(Shape):
    status: Status = "active"
    round: int = 1
    turn: str | None = None
    started: bool = False
    """Whether a turn has ended. Until then nobody is a latecomer."""
    fighters: list[Fighter] = []
    """In the order in which they act."""

    def require_active(self) -> None:
        if self.status != "active":
            raise Refusal(D10Error.combat_over, msg("This combat is over: start another."))

    def require_room(self, more: int) -> None:
        if len(self.fighters) + more > MAX_FIGHTERS:
            detail = msg("A combat holds at most {most} fighters: remove one first.", most=MAX_FIGHTERS)
            raise Refusal(Error.limit_reached, detail, limit=MAX_FIGHTERS)

    def fighter(self, fighter_id: str) -> Fighter:
        if found := next((each for each in self.fighters if each.id == fighter_id), None):
            return found
        raise Refusal(Error.not_found, msg("There is no such fighter in this combat: check the id."))

    def fighter_of(self, character_id: str) -> Fighter:
        return next(each for each in self.fighters if each.character == character_id)

    def acting(self) -> Fighter:
        if self.turn is None:
            raise Refusal(D10Error.no_turn, msg("Nobody in this combat can act: add a fighter."))
        return self.fighter(self.turn)

    def group_of(self, fighter: Fighter) -> list[Fighter]:
        """It and those who share its turn."""
        if fighter.group is None:
            return [self.fighter(fighter.id)]
        return [each for each in self.fighters if each.group == fighter.group]

    def due_with(self, fighter: Fighter) -> list[Fighter]:
        """Those of its group who may still act in this round."""
        return [each for each in self.group_of(fighter) if each.next_round <= self.round]

    def all_acting(self) -> list[Fighter]:
        acting = self.acting()
        return [acting, *(each for each in self.due_with(acting) if each.id != acting.id)]

    def is_turn_of(self, character_id: str) -> bool:
        return self.turn is not None and any(each.character == character_id for each in self.all_acting())

    def with_group_changed(self, fighter: Fighter, **changes: object) -> Self:
        changed = {each.id: each.replace(**changes) for each in self.group_of(fighter)}
        return self.in_order([changed.get(each.id, each) for each in self.fighters])

    def with_fighter(self, fighter: Fighter) -> Self:
        return self.replace(fighters=[fighter if each.id == fighter.id else each for each in self.fighters])

    def in_order(self, fighters: Sequence[Fighter]) -> Self:
        ranked = sorted(
            fighters, key=lambda each: (-each.initiative, -each.composure, -each.dexterity, each.joined)
        )
        return self.replace(fighters=ranked)
