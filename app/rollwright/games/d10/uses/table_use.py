"""A stored character's use or attack: who may be a target, how each defends, and what is saved afterwards.

A target may be private, so no refusal depends on its sheet.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rollwright.dice.sources import Dice
from rollwright.engine.commands import Outcome
from rollwright.engine.event_texts import D
from rollwright.engine.resources import Resource
from rollwright.engine.table import TableView
from rollwright.games.d10.characters.api import to_save
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.combats.shapes import StoredCombat
from rollwright.games.d10.gene_lock.chances import with_chances
from rollwright.games.d10.rules.attacks import D10AttackOptions, D10Defense
from rollwright.games.d10.rules.defense import NO_DEFENSE, Target, UsedSuccesses
from rollwright.games.d10.rules.use_choices import Action, chosen_action
from rollwright.games.d10.rules.use_payloads import is_hostile
from rollwright.games.d10.rules.use_plans import plan_use
from rollwright.games.d10.rules.uses import Hit, Used, draws_dice, roll_use
from rollwright.games.d10.settings import D10Settings
from rollwright.messages import msg, verbatim
from rollwright.refusal import Error, Place, Refusal, bad_field


class Done(NamedTuple):
    used: Used
    save: list[Resource]
    gene_lock_chances: list[str] | None


def able_to_act(table: TableView, character_id: str) -> StoredCharacter:
    character = StoredCharacter.in_play(table, character_id)
    character.require_can_act(character.stats())
    return character


def action_of(
    user: StoredCharacter, options: D10AttackOptions, ability: str | None, weapon: str | None
) -> Action:
    user.require_approved()
    user.require_can_act(stats := user.stats())
    return chosen_action(stats, options, ability, weapon)


def open_targets(table: TableView, action: Action, places: Mapping[str, Place]) -> list[StoredCharacter]:
    """`places` says where the request names each id."""
    hostile = is_hostile(action)
    return [open_target(table, each, place, hostile=hostile) for each, place in places.items()]


def open_target(table: TableView, target_id: str, place: Place, *, hostile: bool) -> StoredCharacter:
    """A private character that may not be a target is refused as not found, unless a combat shows it."""
    found = table.load(StoredCharacter, target_id)
    if found and found.approved:
        is_known = table.sees(found) or found.combat
        if table.controls(found) or found.npc or (is_known and not hostile):
            return found
        if table.settings(D10Settings).player_vs_player:
            return found
    if not (found and found.combat):
        table.get(StoredCharacter, target_id, place).require_approved(place)
    detail = msg("Players do not attack each other at this table: ask a GM to turn on `player_vs_player`.")
    raise Refusal(Error.forbidden, detail, place, example=verbatim(".set player_vs_player on"))


def require_others(user: StoredCharacter, action: Action, places: Mapping[str, Place]) -> None:
    if user.id in places and (action.weapon or action.main.manoeuvre):
        raise bad_field(msg("A character cannot attack itself: name another."), *places[user.id])


class TableUse:
    """`defenses` has, by a target's id, the fields that replace what its guard and its combat would give."""

    def __init__(
        self,
        table: TableView,
        user: StoredCharacter,
        action: Action,
        options: D10AttackOptions,
        targets: Sequence[StoredCharacter],
        defenses: Mapping[str, D10Defense | None],
    ) -> None:
        self.table, self.user, self.targets = table, user, targets
        in_combats = {each.combat for each in targets if each.combat}
        self._combats = [table.linked(StoredCombat, each) for each in sorted(in_combats)]
        self._fighters = {each.character: each for combat in self._combats for each in combat.fighters}
        planned = [self._target(each, defenses.get(each.id)) for each in targets]
        self.plan = plan_use(user.stats(), action, options, planned, user.id)

    @property
    def has_dice(self) -> bool:
        return draws_dice(self.plan)

    def roll(self, dice: Dice) -> Done:
        used = roll_use(self.plan, dice)
        after = {self.user.id: (self.user, used.user.stats)}
        for target, hit in zip(self.targets, used.hits, strict=True):
            after.setdefault(target.id, (target, hit.sheet.stats))
        characters = [
            each if stats.sheet is each.sheet else each.with_stats(stats) for each, stats in after.values()
        ]
        characters, chances = with_chances(self.table, self.user, characters)
        return Done(used, to_save(self.table, characters, *self._worn_by(used.hits)), chances)

    def outcome(self, data: D, save: Sequence[Resource]) -> Outcome[D]:
        """If all the characters are one member's and private, and no combat shows a target, it is private."""
        own = ("private", self.user.owner)
        is_private = self.user.audience() == own and all(
            each.id == self.user.id or (each.audience() == own and not each.combat) for each in self.targets
        )
        return Outcome(data, save, visibility="private" if is_private else "public", owner=self.user.owner)

    def _target(self, character: StoredCharacter, sent: D10Defense | None) -> Target:
        stats, guard, fighter = character.stats(), character.guard, self._fighters.get(character.id)
        can_spend = guard.willpower and stats.willpower_left > 0 and character.can_act(stats)
        fields = {"willpower": can_spend, "successes": guard.successes}
        gone = UsedSuccesses()
        if fighter:
            fields |= {name: getattr(fighter, name) for name in ("earlier_attacks", "flat_footed", "stance")}
            gone = UsedSuccesses(fighter.successes_used, fighter.used_without_legends)
        if sent:
            fields |= sent.model_dump(exclude_unset=True)
        defense = (
            NO_DEFENSE.replace(**fields)
            if sent or any(fields.values()) or guard.successes == 0
            else NO_DEFENSE
        )
        return Target(stats, character.id, defense, gone, is_secret=not self.table.sees(character))

    def _worn_by(self, hits: list[Hit]) -> list[StoredCombat]:
        """Each combat in which an attack was made, with that counted against its target."""
        worn = {}
        for hit in hits:
            fighter = self._fighters.get(hit.plan.target.id)
            if fighter and hit.plan.attack and (used := hit.plan.attack.used_afterwards):
                worn[fighter.id] = fighter.replace(
                    earlier_attacks=fighter.earlier_attacks + 1,
                    successes_used=used.in_all,
                    used_without_legends=used.without_legends,
                )
        return [
            combat.replace(fighters=[worn.get(each.id, each) for each in combat.fighters])
            for combat in self._combats
            if any(each.id in worn for each in combat.fighters)
        ]
