"""Changing one fighter of a combat, or taking it out."""

from dataclasses import replace

from rollwright.engine.commands import Outcome, Prepared, Unlogged
from rollwright.engine.resources import Tagged, TagsPatch
from rollwright.engine.table import TableView
from rollwright.games.d10.combats import events
from rollwright.games.d10.combats.api import ACTIVE, Order, outcome_of, release, require_free_external_id
from rollwright.games.d10.combats.shapes import Initiative
from rollwright.games.d10.rules.combats import Fighter
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.shapes import Input
from rollwright.validation import patched


class D10NewInitiative(Input):
    """A fighter's new place in the order."""

    initiative: Initiative
    """Its new total, which it keeps in later rounds."""


class D10FighterPatch(TagsPatch):
    """Changes to what a caller has attached to a fighter."""


def _fighter_ids(order: Order) -> list[str]:
    return [each.id for each in order.combat.fighters]


def _own_fighter(table: TableView, order: Order, fighter_id: str) -> Fighter:
    fighter = order.combat.fighter(fighter_id)
    if not table.is_gm and fighter.owner != table.viewer.member_id:
        detail = msg("This {noun} is another member's: ask its owner or a GM.", noun=msg("character"))
        raise Refusal(Error.forbidden, detail)
    return fighter


_FIGHTER = ACTIVE.by_part("/fighters/{fighter_id}", _fighter_ids, _own_fighter)


@_FIGHTER.command("DELETE", events.LEFT, minimum_role="gm")
def remove_d10_fighter(table: TableView, order: Order, fighter: Fighter) -> Outcome[events.D10CombatChange]:
    """Take a fighter out of a combat.

    It is for a GM. If it was that fighter's turn, the next one begins. Its character stays at the table, and
    is free to join another combat.
    """
    order.remove(fighter)
    release(order, [fighter])
    return outcome_of(table, events.D10CombatChange, order, [fighter])


@_FIGHTER.command("POST /surprise", events.SURPRISED, minimum_role="gm")
def surprise_d10_fighter(table: TableView, order: Order, fighter: Fighter) -> Outcome[events.D10CombatChange]:
    """Name a fighter as surprised.

    It is flat-footed until its next turn. If no turn has ended yet, it also sits out a round 0.
    """
    order.surprise(fighter)
    return outcome_of(table, events.D10CombatChange, order, [fighter])


@_FIGHTER.command("POST /initiative", events.INITIATIVE_SET, minimum_role="gm")
def set_d10_initiative(
    table: TableView, order: Order, fighter: Fighter, body: D10NewInitiative
) -> Outcome[events.D10CombatChange]:
    """Set the initiative of a fighter, with or without a sheet.

    The order changes at once. Until a turn has ended, the turn goes to whoever is now first. After that, the
    acting fighter keeps its turn, and nobody gains or loses a turn in this round. Those who share its turn
    move with it.
    """
    order.set_initiative(fighter, body.initiative)
    return outcome_of(table, events.D10CombatChange, order, order.combat.group_of(fighter))


@_FIGHTER.command("PATCH", events.FIGHTER_UPDATED)
def update_d10_fighter(
    table: TableView, order: Order, before: Fighter, body: D10FighterPatch
) -> Prepared[events.D10CombatChange]:
    """Change a fighter's `external_id` or `metadata`.

    It is for the fighter's owner or a GM, and answers with the whole combat. Only they see these fields of
    a private character. A GM changes the order at `initiative`.
    """
    fighter = before.replace(**dict(patched(Tagged.part_of(before), body.changes())))
    if fighter.model_dump_json() == before.model_dump_json():  # to Python, 1 is equal to true
        return Unlogged(answer=order.combat)
    require_free_external_id(fighter, order.combat.fighters)
    order.combat = order.combat.with_fighter(fighter)
    outcome = outcome_of(table, events.D10CombatChange, order, [fighter])
    return replace(outcome, visibility=fighter.visibility, owner=fighter.owner)
