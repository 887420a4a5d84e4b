"""A combat: the order of its fighters, whose turn it is, and what wears their defences."""

from collections.abc import Callable, Sequence
from typing import Annotated, Generic, Literal, Self, TypeVar

from rollwright.engine.resources import Id
from rollwright.games.d10.errors import D10Error
from rollwright.games.d10.rules.attacks import Stance
from rollwright.games.d10.rules.values import Stats
from rollwright.games.d10.rules.vitals import TurnStart, Vitals
from rollwright.games.d10.rules.wounds import Condition
from rollwright.messages import msg
from rollwright.metadata import Metadata
from rollwright.refusal import Error, Refusal, bad_field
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
    external_id: Id | None = None
    metadata: Metadata = {}

    initiative: int
    composure: int = 0
    dexterity: int = 0
    joined: int = 0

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

    def with_fighter(self, fighter: Fighter) -> Self:
        return self.replace(fighters=[fighter if each.id == fighter.id else each for each in self.fighters])

    def in_order(self, fighters: Sequence[Fighter]) -> Self:
        ranked = sorted(
            fighters, key=lambda each: (-each.initiative, -each.composure, -each.dexterity, each.joined)
        )
        return self.replace(fighters=ranked)


C = TypeVar("C", bound=CombatState)
V = TypeVar("V", bound=Vitals)


class TurnOrder(Generic[C, V]):
    """One change of a combat, with all that it does to the characters whose turns end and begin."""

    def __init__(self, combat: C, load: Callable[[str], V]) -> None:
        self.combat = combat
        self.characters: dict[str, V] = {}
        """Each that was looked at, changed or not, so that the list tells nothing of their sheets."""
        self.starts: list[tuple[str, TurnStart]] = []
        self._load = load

    def join(self, fighters: Sequence[Fighter]) -> None:
        combat = self.combat
        count = max((each.joined for each in combat.fighters), default=0)
        late = [
            each.replace(joined=place, flat_footed=each.surprised, next_round=combat.round + 1)
            for place, each in enumerate(fighters, count + 1)
        ]
        self.combat = combat.in_order([*combat.fighters, *late])
        if not combat.started or combat.turn is None:
            self._give_turn(all_have_joined=len(fighters) > 1)

    def surprise(self, fighter: Fighter) -> None:
        self.combat = self.combat.with_fighter(fighter.replace(surprised=True, flat_footed=True))
        if not self.combat.started:
            self._give_turn()

    def remove(self, fighter: Fighter) -> None:
        self.combat = self.combat.replace(
            fighters=[each for each in self.combat.fighters if each.id != fighter.id]
        )
        self._end_staying_awake(fighter)
        if not self.combat.started or self.combat.turn == fighter.id:
            self._give_turn()

    def end_turn(self) -> None:
        combat = self.combat
        if combat.turn is not None:
            self._end_staying_awake(fighter := combat.acting())
            if fighter.character and fighter.dying == "due":
                character = self.character(fighter.character)
                self._count(fighter.character, character.is_worsening(), character.timed_effects())
            self._close_turn(fighter)
            self.combat = self.combat.replace(started=True, turn=None)
        self._give_turn()

    def delay(self, to: int) -> None:
        fighter = self.combat.acting()
        if to >= fighter.initiative:
            detail = msg("A fighter delays to a lower number: send one below {now}.", now=fighter.initiative)
            raise bad_field(detail, "to")
        combat = self.combat.with_fighter(fighter.replace(initiative=to, has_delayed=True))
        self.combat = combat.in_order(combat.fighters)
        self._give_turn()

    def set_initiative(self, fighter: Fighter, initiative: int) -> None:
        """Once a turn has ended, the acting fighter keeps its turn, and nobody gains or loses one."""
        combat = self.combat.with_fighter(fighter.replace(initiative=initiative))
        self.combat = combat.in_order(combat.fighters)
        if not combat.started:
            self._give_turn()

    def finish(self) -> None:
        for fighter in self.combat.fighters:
            self._end_staying_awake(fighter)
        self.combat = self.combat.replace(status="finished", turn=None)

    def _give_turn(self, all_have_joined: bool = False) -> None:
        """To the first in the order who has not had this round's turn, or else in the next round."""
        more_may_join = not (self.combat.started or all_have_joined)
        if not self.combat.started:
            self._reopen()
        for is_next_round in (False, True):
            if is_next_round and (self.combat.started or self.combat.round == 0):
                fresh = [each.replace(earlier_attacks=0) for each in self.combat.fighters]
                self.combat = self.combat.replace(round=self.combat.round + 1, fighters=fresh)
            for fighter in self.combat.fighters:
                if fighter.next_round <= self.combat.round and self._begin_turn(fighter, more_may_join):
                    return
        self.combat = self.combat.replace(turn=None)

    def _reopen(self) -> None:
        fighters = [
            each.replace(next_round=int(each.surprised), flat_footed=each.surprised)
            for each in self.combat.fighters
        ]
        has_surprise = any(each.surprised for each in fighters)
        self.combat = self.combat.replace(round=0 if has_surprise else 1, fighters=fighters)

    def _begin_turn(self, fighter: Fighter, more_may_join: bool) -> bool:
        """False if it is dead, and so is passed over."""
        if not (fighter.has_delayed or self.combat.turn == fighter.id):
            fighter = self._after_upkeep(fighter, more_may_join)
            fighter = fighter.replace(stance=None, successes_used=0, used_without_legends=0)
        if self._is_dead(fighter):
            self._close_turn(fighter)
            return False
        self.combat = self.combat.with_fighter(fighter.replace(flat_footed=False)).replace(turn=fighter.id)
        return True

    def _after_upkeep(self, fighter: Fighter, more_may_join: bool) -> Fighter:
        """While fighters join one by one, worsening waits for the turn's end: a faster one may join ahead."""
        if not fighter.character or self._is_dead(fighter):
            return fighter
        dying = fighter.dying
        if worsens := dying != "counted" and self.character(fighter.character).is_worsening():
            dying = "due" if more_may_join else "counted"
        elif dying == "due":
            dying = None
        self._count(fighter.character, worsens and not more_may_join, fighter.counted_effects)
        counted = {} if self.combat.started else self.character(fighter.character).timed_effects()
        return fighter.replace(dying=dying, counted_effects=counted)

    def _count(self, character_id: str, worsens: bool, spared: dict[str, int]) -> None:
        self.characters[character_id], start = self.character(character_id).at_turn_start(worsens, spared)
        if start.effects_ended or start.worsened:
            self.starts.append((character_id, start))

    def _close_turn(self, fighter: Fighter) -> None:
        self.combat = self.combat.with_fighter(
            fighter.replace(
                next_round=self.combat.round + 1, has_delayed=False, counted_effects={}, dying=None
            )
        )

    def _is_dead(self, fighter: Fighter) -> bool:
        return (
            fighter.character is not None and Stats(self.character(fighter.character).sheet).state == "dead"
        )

    def _end_staying_awake(self, fighter: Fighter) -> None:
        if fighter.character:
            self.characters[fighter.character] = self.character(fighter.character).at_turn_end()

    def character(self, character_id: str) -> V:
        if character_id not in self.characters:
            self.characters[character_id] = self._load(character_id)
        return self.characters[character_id]
