"""Rolling an extended action's periods, and its odds."""

from contextlib import suppress
from typing import Any

from rollwright.dice.sources import Dice
from rollwright.engine.commands import Outcome, Roll, command
from rollwright.engine.jobs import Job
from rollwright.engine.members import ANYONE
from rollwright.engine.table import TableView
from rollwright.games.d10 import events
from rollwright.games.d10.commands.action_sheets import (
    POOL_FIELDS,
    SHEET_FIELDS,
    SheetPool,
    chosen_sheet_pool,
    own_sheet_pool,
    require_no_own_pool,
)
from rollwright.games.d10.models.action_events import ActionRolled, ActionRolls
from rollwright.games.d10.models.actions import StoredAction
from rollwright.games.d10.odds import get_extended_action_odds
from rollwright.games.d10.rules import actions as rules
from rollwright.games.d10.rules.odds_shapes import ActionOdds, ActionOddsRequest
from rollwright.games.d10.rules.values import Stats
from rollwright.messages import msg
from rollwright.refusal import Refusal

_CHOICES = POOL_FIELDS | SHEET_FIELDS


@command()
def roll_action(table: TableView, action_id: str, body: ActionRolls) -> Roll:
    """Roll one or more periods.

    It is for the action's owner and its collaborators. Unless it is locked, each may roll its own pool or
    character in place of the action's.
    """
    before = table.get(StoredAction, action_id)
    if table.viewer.member_id not in before.collaborators:
        table.require_owner(before)
    table.require_version(before)
    chosen = _chosen(table, before, body)
    rules.require_active(before)

    pool, sheet = {name: chosen[name] for name in chosen.keys() & POOL_FIELDS}, None
    if not SHEET_FIELDS.isdisjoint(chosen):
        require_no_own_pool(pool)
        sheet = chosen_sheet_pool(table, before, chosen)
        sheet.character.require_can_act(Stats(sheet.character.sheet))
    elif before.character and "pool" in pool:
        pool = {"bonus_successes": 0, "lost_successes": 0} | pool  # the action's were the sheet's
    elif before.character:
        require_no_own_pool(pool)
        sheet = own_sheet_pool(table, before, must_act=True)
    plan = rules.plan_periods(before, body.periods, pool | sheet.given if sheet else pool, body.label)
    if sheet and body.faces is not None and sheet.character.owner != table.viewer.member_id:
        table.require_gm(msg("send `faces` for a roll with another member's character"), "faces")
    rolled = sheet.kept_by(before) if sheet and _is_the_actions_own(sheet, before) else before

    def run(dice: Dice) -> Outcome[ActionRolled]:
        action, results = rules.roll_periods(rolled, plan, dice)
        data = ActionRolled(action=action.shown_to(ANYONE), request=plan, results=results)
        return Outcome(
            events.ACTION_ROLLED,
            data.replace(character=sheet.character.id, parts=sheet.parts) if sheet else data,
            [action],
            rely_on=[sheet.character] if sheet else (),
        )

    return Roll(body, run)


def get_action_odds(table: TableView, action_id: str) -> Job[ActionOdds]:
    """Work out an extended action's odds from where it stands.

    One that has ended has certain odds, and a paused one is taken as resumed with nothing lost.
    An abandoned one has none. The limits are pool 200 and DC 1,000, or DC 100 where blunders can end it.
    A character's pool is what its sheet gives now or, for a caller who may not see that, what it last gave.
    """
    action = table.get(StoredAction, action_id)
    if action.character:
        with suppress(Refusal):
            sheet = own_sheet_pool(table, action, must_act=False)
            action = sheet.kept_by(action) if table.viewer.sees(*sheet.character.audience()) else action
    try:
        return get_extended_action_odds(ActionOddsRequest.of(action))
    except Refusal as refusal:
        refusal.place = None  # there is no body to point into
        raise


def _chosen(table: TableView, action: StoredAction, body: ActionRolls) -> dict[str, Any]:
    """The fields that these rolls take from the request, and not from the action."""
    sent = body.model_dump(include=_CHOICES, exclude_none=True)
    if sent and action.locked and not table.is_gm:
        # It is held to what the caller sees, or a refusal would confirm a guess at a private working.
        table.require_gm_to_change(action.shown_to(table.viewer).model_dump(include=_CHOICES), sent)
        return {}
    if sent.get("character") == action.character and sent.keys() & SHEET_FIELDS == {"character"}:
        del sent["character"]
    return sent


def _is_the_actions_own(sheet: SheetPool, action: StoredAction) -> bool:
    return sheet.kept_by(action).model_dump(include=SHEET_FIELDS) == action.model_dump(include=SHEET_FIELDS)
