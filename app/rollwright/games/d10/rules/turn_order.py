"""Passing the turn in a combat, with all that it does to the characters."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, TypeVar

from rollwright.games.d10.rules import upkeep
from rollwright.games.d10.rules.combats import CombatState, Fighter
from rollwright.games.d10.rules.gifts import D10Effect
from rollwright.games.d10.rules.upkeep import NO_UPKEEP, Upkeep
from rollwright.games.d10.rules.vitals import Vitals
from rollwright.messages import msg
from rollwright.refusal import bad_field

C = TypeVar("C", bound=CombatState)
V = TypeVar("V", bound=Vitals)


class TurnOrder(Generic[C, V]):
    """One change of a combat, with all that it does to the characters whose turns end and begin."""

    def __init__(self, combat: C, load: Callable[[str], V]) -> None:
        self.combat = combat
        self.characters: dict[str, V] = {}
        """Each that was looked at, changed or not, so that the list tells nothing of their sheets."""
        self.upkeep: dict[str, Upkeep] = {}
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
            self._give_turn(all_have_joined=len({each.group or each.id for each in fighters}) > 1)

    def surprise(self, fighter: Fighter) -> None:
        self.combat = self.combat.with_fighter(fighter.replace(surprised=True, flat_footed=True))
        if not self.combat.started:
            self._give_turn()

    def remove(self, fighter: Fighter) -> None:
        combat = self.combat
        if combat.turn == fighter.id and (others := combat.all_acting()[1:]):
            combat = combat.replace(turn=others[0].id)
        self.combat = combat.replace(fighters=[each for each in combat.fighters if each.id != fighter.id])
        if fighter.character:
            self.characters[fighter.character] = upkeep.not_kept_awake(self.character(fighter.character))
        if not self.combat.started or self.combat.turn == fighter.id:
            self._give_turn()

    def end_turn(self) -> None:
        if self.combat.turn is not None:
            for fighter in self.combat.all_acting():
                if character_id := fighter.character:
                    if fighter.dying == "due" and self.character(character_id).is_worsening():
                        self._apply(character_id, upkeep.worsened)
                    self._apply(character_id, upkeep.at_turn_end)
                self._close_turn(fighter)
            self.combat = self.combat.replace(started=True, turn=None)
        self._give_turn()

    def delay(self, to: int) -> None:
        fighter = self.combat.acting()
        if to >= fighter.initiative:
            detail = msg("A fighter delays to a lower number: send one below {now}.", now=fighter.initiative)
            raise bad_field(detail, "to")
        for each in self.combat.all_acting():
            self.combat = self.combat.with_fighter(each.replace(has_delayed=True))
        self.combat = self.combat.with_group_changed(fighter, initiative=to)
        self._give_turn()

    def set_initiative(self, fighter: Fighter, initiative: int) -> None:
        """Once a turn has ended, the acting fighter keeps its turn, and nobody gains or loses one."""
        self.combat = self.combat.with_group_changed(fighter, initiative=initiative)
        if not self.combat.started:
            self._give_turn()

    def finish(self) -> None:
        for character_id in filter(None, (fighter.character for fighter in self.combat.fighters)):
            self._apply(character_id, lambda each: upkeep.after_span(upkeep.not_kept_awake(each), "scene"))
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

    def _begin_turn(self, first: Fighter, more_may_join: bool) -> bool:
        """False if it is dead, with all of its group, and so is passed over."""
        group, living = self.combat.due_with(first), []
        goes_on = any(each.id == self.combat.turn for each in group)
        for fighter in group:
            if not (fighter.has_delayed or goes_on):
                fighter = self._after_upkeep(fighter, more_may_join)
                fighter = fighter.replace(stance=None, successes_used=0, used_without_legends=0)
            if self._is_dead(fighter):
                self._close_turn(fighter)
            else:
                self.combat = self.combat.with_fighter(fighter.replace(flat_footed=False))
                living.append(fighter)
        if living:
            self.combat = self.combat.replace(turn=living[0].id)
        return bool(living)

    def _after_upkeep(self, fighter: Fighter, more_may_join: bool) -> Fighter:
        """While fighters join one by one, worsening waits for the turn's end: a faster one may join ahead."""
        if not (character_id := fighter.character):
            return fighter
        if self._is_dead(fighter):
            if self.combat.started:  # until then, its place may come up again in the same round
                self._count_effects(character_id, {})
            return fighter
        dying = fighter.dying
        if dying != "counted" and self.character(character_id).is_worsening():
            dying = "due" if more_may_join else "counted"
            if not more_may_join:
                self._apply(character_id, upkeep.worsened)
        elif dying == "due":
            dying = None
        counted = self._count_effects(character_id, fighter.counted_effects)
        self._apply(character_id, upkeep.at_turn_start)
        return fighter.replace(dying=dying, counted_effects={} if self.combat.started else counted)

    def _count_effects(self, cause: str, spared: dict[str, int]) -> dict[str, int]:
        """Take a round off each effect that this character's turns count, and give the rounds left to them.

        An effect is spared if its key and its rounds show that it has been counted for this turn already.
        """
        present = {each.character: each for each in self.combat.fighters if each.character}

        def key_of(bearer: str, effect: D10Effect) -> str | None:
            if (effect.counted_by if effect.counted_by in present else bearer) != cause:
                return None
            return effect.name if bearer == cause else f"{bearer} {effect.name}"

        def is_counted(bearer: str, effect: D10Effect) -> bool:
            return (key := key_of(bearer, effect)) is not None and spared.get(key) != effect.rounds

        left: dict[str, int] = {}
        for bearer in (each for each in present if each == cause or cause in present[each].counted_by):
            self._apply(bearer, partial(upkeep.after_a_round, is_counted=partial(is_counted, bearer)))
            effects = self.character(bearer).sheet.effects
            left |= {key: each.rounds for each in effects if each.rounds and (key := key_of(bearer, each))}
        return left

    def _apply(self, character_id: str, change: Callable[[V], tuple[V, Upkeep]]) -> None:
        self.characters[character_id], done = change(self.character(character_id))
        if done is not NO_UPKEEP and done != NO_UPKEEP:
            self.upkeep[character_id] = self.upkeep.get(character_id, NO_UPKEEP).merged(done)

    def _close_turn(self, fighter: Fighter) -> None:
        self.combat = self.combat.with_fighter(
            fighter.replace(
                next_round=self.combat.round + 1, has_delayed=False, counted_effects={}, dying=None
            )
        )

    def _is_dead(self, fighter: Fighter) -> bool:
        return fighter.character is not None and self.character(fighter.character).stats().state == "dead"

    def character(self, character_id: str) -> V:
        if character_id not in self.characters:
            self.characters[character_id] = self._load(character_id)
        return self.characters[character_id]
