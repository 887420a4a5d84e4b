"""Combats at a table: who may do what in them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from rollwright.dice.sources import Dice
from rollwright.engine.commands import Outcome, Prepared, changed, roll_if
from rollwright.engine.events import TableDice
from rollwright.engine.routes import TABLE, Routes, dependents_of
from rollwright.engine.table import TableView, new_part_id
from rollwright.engine.viewers import ANYONE
from rollwright.games.d10.characters.api import UNABLE_TO_ACT, to_save
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.combats import events, shapes
from rollwright.games.d10.errors import D10Error
from rollwright.games.d10.rules.combats import Fighter
from rollwright.games.d10.rules.initiative import D10Initiative, roll_initiative
from rollwright.games.d10.rules.turn_order import TurnOrder
from rollwright.games.d10.rules.vitals import require_alive
from rollwright.games.d10.scenes.upkeep import upkeep_lists
from rollwright.messages import msg
from rollwright.refusal import Error, Place, Refusal
from rollwright.shapes import Input

COMBATS = Routes(f"{TABLE}/d10/combats", "d10 combats", shapes.StoredCombat)
COMBAT = COMBATS.by_id("combat_id")
_JOIN = [Error.not_approved, D10Error.character_dead, D10Error.in_combat, Error.limit_reached]

Change = TypeVar("Change", bound=events.D10CombatChange)
Order = TurnOrder[shapes.StoredCombat, StoredCharacter]


class D10Delay(Input):
    """The acting fighter's wait."""

    to: shapes.Initiative
    """A number below its initiative, which it keeps in later rounds."""


def _order_of(table: TableView, combat: shapes.StoredCombat) -> Order:
    return TurnOrder(combat, partial(table.linked, StoredCharacter))


def _active(table: TableView, combat_id: str) -> Order:
    combat = table.get_for_update(shapes.StoredCombat, combat_id)
    combat.require_active()
    return _order_of(table, combat)


def _own_acting(table: TableView, order: Order) -> list[Fighter]:
    return [each for each in order.combat.all_acting() if table.is_gm or each.owner == table.viewer.member_id]


def _able_to_act(order: Order, fighter: Fighter) -> bool:
    character = fighter.character and order.character(fighter.character)
    return not character or character.can_act(character.stats())


def _in_own_turn(table: TableView, combat_id: str) -> Order:
    order = _active(table, combat_id)
    if not table.is_gm and not _own_acting(table, order):
        raise Refusal(Error.forbidden, msg("It is another fighter's turn: wait for yours, or ask a GM."))
    return order


def _with_own_fighter_acting(table: TableView, combat_id: str) -> Order:
    """Unlike `_in_own_turn`, it refuses a GM too while it is nobody's turn."""
    order = _in_own_turn(table, combat_id)
    order.combat.acting()
    return order


def _with_own_fighter_able(table: TableView, combat_id: str) -> Order:
    order = _in_own_turn(table, combat_id)
    own = _own_acting(table, order)
    if not any(_able_to_act(order, each) for each in own):
        character = order.character(str(own[0].character))
        character.require_can_act(character.stats())
    return order


def _with_room(table: TableView, combat_id: str) -> Order:
    order = _active(table, combat_id)
    order.combat.require_room(1)
    return order


@dependents_of(StoredCharacter)
def _its_combat(table: TableView, character: StoredCharacter) -> list[shapes.StoredCombat | None]:
    return [table.load(shapes.StoredCombat, character.combat)] if character.combat else []


ACTIVE = COMBAT.after(_active, D10Error.combat_over)
_IN_OWN_TURN = ACTIVE.after(_in_own_turn, D10Error.no_turn)


@COMBATS.command("POST", events.CREATED, _JOIN)
def create_d10_combat(table: TableView, body: shapes.NewD10Combat) -> Prepared[events.D10FightersJoined]:
    """Start a combat, and roll initiative.

    A player may start one with its own characters.
    """
    if not body.fighters:
        table.require_gm(msg("start a combat with nobody in it"), "fighters")
    tags = body.model_dump(include={"name", "external_id", "metadata"})
    combat = shapes.StoredCombat(**tags, id=table.new_id(shapes.StoredCombat), version=1)
    newcomers = [(("fighters", index), each) for index, each in enumerate(body.fighters)]
    return _join(table, _order_of(table, combat), newcomers, body)


@COMBATS.query("GET")
def list_d10_combats(table: TableView, query: shapes.D10CombatQuery) -> shapes.D10CombatList:
    """List the combats.

    Every member sees every combat, as `GET` of one would show it. Finished ones stay, so send `status=active`
    for a tracker.
    """
    return shapes.D10CombatList(**table.page(shapes.StoredCombat, query))


@COMBAT.query("GET")
def get_d10_combat(table: TableView, combat_id: str) -> shapes.D10Combat:
    """Read a combat.

    `order` has the fighters from the first to act, and `turn` is the id of the one who acts. A private
    character shows its real name, stance, `external_id` and `metadata` only to its owner and the GMs.
    """
    return table.get(shapes.StoredCombat, combat_id).shown_to(table.viewer)


@_IN_OWN_TURN.command("POST /next", events.TURN_ENDED)
def end_d10_turn(table: TableView, order: Order) -> Outcome[events.D10CombatChange]:
    """End the turn, and begin the next.

    It is for the acting fighter's owner or a GM. Burning and bleeding deal their damage, and then the next
    turn begins: effects run out, the dying worsen, and meters refill. The dead are passed over.
    """
    ended = [] if order.combat.turn is None else order.combat.all_acting()
    order.end_turn()
    return outcome_of(table, events.D10CombatChange, order, ended)


@_IN_OWN_TURN.after(_with_own_fighter_acting).command("POST /delay", events.DELAYED)
def delay_d10_turn(table: TableView, order: Order, body: D10Delay) -> Outcome[events.D10CombatChange]:
    """Delay the acting fighter to a lower number.

    It is for that fighter's owner or a GM.
    """
    fighters = order.combat.all_acting()
    order.delay(body.to)
    return outcome_of(table, events.D10CombatChange, order, fighters)


@_IN_OWN_TURN.after(_with_own_fighter_able).command("POST /stance", events.STANCE_TAKEN, UNABLE_TO_ACT)
def take_d10_stance(
    table: TableView, order: Order, body: events.D10StanceChoice
) -> Outcome[events.D10StanceTaken]:
    """Have the acting fighter parry or defend in full, until its next turn.

    It is for that fighter's owner or a GM. A private character's stance is private. In a shared turn, each
    of the caller's fighters that can act takes it.
    """
    fighters = [each for each in _own_acting(table, order) if _able_to_act(order, each)]
    for fighter in fighters:
        order.combat = order.combat.with_fighter(fighter.replace(stance=body.stance))
    outcome = outcome_of(table, events.D10StanceTaken, order, fighters, request=body)
    audiences = {(each.visibility, each.owner) for each in fighters if each.visibility != "public"}
    if len(audiences) > 1:  # only a GM commands the fighters of several owners
        return replace(outcome, visibility="private", owner=table.viewer.member_id)
    visibility, owner = audiences.pop() if audiences else ("public", fighters[0].owner)
    return replace(outcome, visibility=visibility, owner=owner)


@ACTIVE.after(_with_room).command("POST /fighters", events.JOINED, _JOIN)
def add_d10_fighter(
    table: TableView, order: Order, body: shapes.D10Joining
) -> Prepared[events.D10FightersJoined]:
    """Bring a fighter into a combat.

    A player may bring its own character. Once a turn has ended, a latecomer first acts in the next round.
    """
    character = table.load(StoredCharacter, body.character) if body.character else None
    is_private = character and character.visibility == "private"  # the event is public all the same
    return _join(table, order, [((), body)], body.replace(metadata={}) if is_private else body)


@ACTIVE.command("POST /finish", events.FINISHED, minimum_role="gm")
def finish_d10_combat(table: TableView, order: Order) -> Outcome[events.D10CombatChange]:
    """End a combat.

    It is for a GM. The combat stays as a record that takes no more changes, and its characters are free to
    join another. A combat is a scene, so their effects of rounds or of a scene end, and meters refill.
    """
    order.finish()
    release(order, order.combat.fighters)
    order.characters = {key: each.without_prompts() for key, each in order.characters.items()}
    return outcome_of(table, events.D10CombatChange, order, [])


def release(order: Order, fighters: Sequence[Fighter]) -> None:
    for character_id in filter(None, (fighter.character for fighter in fighters)):
        order.characters[character_id] = order.character(character_id).replace(combat=None)


def _join(
    table: TableView, order: Order, newcomers: Sequence[tuple[Place, shapes.NewD10Fighter]], choice: TableDice
) -> Prepared[events.D10FightersJoined]:
    order.combat.require_room(sum(1 + len(new.sharing) for _, new in newcomers))
    fighters: list[Fighter] = []
    rolled_for: dict[str, str | None] = {}  # by a fighter's id, the character whose die it adds
    for place, new in newcomers:
        group = _admitted_together(table, order, new, place)
        require_free_external_id(group[0], [*order.combat.fighters, *fighters], place)
        fighters += group
        rolled_for |= {each.id: new.character for each in group}
    rolling = {
        new.character: new.modifier for _, new in newcomers if new.character and new.initiative is None
    }
    modifiers = list(rolling.values())
    request = D10Initiative(characters=list(rolling), modifiers=modifiers if any(modifiers) else [])

    def run(dice: Dice) -> Outcome[events.D10FightersJoined]:
        result = roll_initiative(request, dice)
        faces = {character: die.face for character, die in zip(request.characters, result.dice, strict=True)}
        totals = {each.id: each.initiative + faces.get(rolled_for[each.id] or "", 0) for each in fighters}
        order.join([each.replace(initiative=totals[each.id]) for each in fighters])
        rolled = {"request": request if faces else None, "result": result if faces else None}
        return outcome_of(table, events.D10FightersJoined, order, fighters, **rolled)

    return roll_if(bool(request.characters), choice, run)


def _admitted_together(
    table: TableView, order: Order, new: shapes.NewD10Fighter, place: Place
) -> list[Fighter]:
    """The fighter, and those who share its turn. They take its place in the order, ties included."""
    usual: dict[str, Any] = {"surprised": False, "name": None, "initiative": None, "sharing": []}
    table.require_gm_to_change(usual, dict(new), *place)
    first = _admitted(table, order, new, (*place, "character"))
    if not new.sharing:
        return [first]
    group = [first]
    for index, character_id in enumerate(new.sharing):
        other = shapes.NewD10Fighter(character=character_id, surprised=new.surprised)
        group.append(_admitted(table, order, other, (*place, "sharing", index)))
    shared = first.model_dump(include={"initiative", "composure", "dexterity"})
    return [each.replace(**shared, group=first.id) for each in group]


def _admitted(table: TableView, order: Order, new: shapes.NewD10Fighter, place: Place) -> Fighter:
    """The fighter, whose initiative does not include its die yet."""
    fields: dict[str, Any] = new.model_dump(include={"surprised", "external_id", "metadata"})
    fields["id"] = new_part_id()
    if new.character is None:
        return Fighter(**fields, name=str(new.name), initiative=new.initiative or 0)
    character = table.get(StoredCharacter, new.character, place)
    table.require_owner(character, *place)
    character.require_approved(place)
    require_alive(stats := character.stats(), place)
    if character.id in order.characters:
        raise Refusal(Error.invalid_request, msg("This character is listed twice: list it once."), place)
    character.require_in_no_combat(place)
    order.characters[character.id] = character.replace(combat=order.combat.id)
    fields |= {name: stats.values[name] for name in ("initiative", "composure", "dexterity")}
    fields["initiative"] += new.modifier
    fields |= shapes.shown_of(character) | new.model_dump(include={"initiative"}, exclude_none=True)
    return Fighter(**fields, character=character.id)


def require_free_external_id(fighter: Fighter, others: Sequence[Fighter], place: Place = ()) -> None:
    taken = {each.external_id for each in others if each.id != fighter.id}
    if fighter.external_id is not None and fighter.external_id in taken:
        detail = msg("Another fighter in this combat has this `external_id`: use another.")
        raise Refusal(Error.external_id_taken, detail, (*place, "external_id"))


def outcome_of(
    table: TableView, data: type[Change], order: Order, about: Sequence[Fighter], **fields: Any
) -> Outcome[Change]:
    """The event touches the characters that it names, so that each reader gets the names that it may see."""
    named = [each for each in order.combat.fighters if each.id == order.combat.turn] + list(about)
    for character_id in filter(None, (fighter.character for fighter in named)):
        order.character(character_id)
    for character in order.characters.values():
        if character.combat:  # a combat that an earlier release stored lacks some of its fighters' looks
            order.combat = order.combat.showing(character)
    save = to_save(table, order.characters.values(), order.combat)
    combat = next(each for each in save if each.id == order.combat.id)
    assert isinstance(combat, shapes.StoredCombat)
    latest = {each.id: each for each in combat.fighters}
    fields["fighters"] = [shapes.D10Fighter.of(latest.get(each.id, each), ANYONE) for each in about]
    fields |= upkeep_lists(order.upkeep, order.characters)
    outcome = changed(data, combat, **fields)
    return replace(outcome, save=save)
