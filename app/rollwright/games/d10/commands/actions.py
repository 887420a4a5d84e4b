"""Extended actions at a table: who may do what with them."""

from collections.abc import Sequence
from typing import Any, TypeVar

from rollwright.engine.commands import Outcome, command
from rollwright.engine.event_types import EventType
from rollwright.engine.members import ANYONE, Member
from rollwright.engine.resources import OwnedQuery
from rollwright.engine.table import TableView
from rollwright.games.d10 import events
from rollwright.games.d10.commands.action_sheets import (
    POOL_FIELDS,
    SHEET_FIELDS,
    chosen_sheet_pool,
    require_no_own_pool,
)
from rollwright.games.d10.errors import D10Error
from rollwright.games.d10.models.action_events import (
    ActionAdjusted,
    ActionAdjustment,
    ActionChange,
    ActionEdit,
    ActionResumed,
    AppliedSuccesses,
    Resumption,
)
from rollwright.games.d10.models.actions import Action, ActionList, ActionPatch, NewAction, StoredAction
from rollwright.games.d10.models.characters import StoredCharacter
from rollwright.games.d10.models.settings import D10Settings
from rollwright.games.d10.rules import actions as rules
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.validation import patched

Change = TypeVar("Change", bound=ActionChange)

_FOR_A_GM = {"pace", "step_dc", "locked", "deadline_periods"}
_FOR_A_GM_IF_LOCKED = {*_FOR_A_GM, *POOL_FIELDS, *SHEET_FIELDS, "visibility", "collaborators"}
_TERMS = {*rules.ActionTerms.model_fields, *SHEET_FIELDS}


@command()
def create_action(table: TableView, body: NewAction) -> Outcome[ActionChange]:
    """Start an extended action."""
    usual = {"blunders": table.settings(D10Settings).blunders, "locked": table.is_gm}
    sent = body.model_dump(include=set(usual), exclude_unset=True)
    table.require_gm_to_change(usual, sent)
    fields: dict[str, Any] = dict(body) | usual | sent | {"owner": table.owner_named(body.owner)}
    fields["pool"] = body.pool or 0  # with none, the sheet gives it below
    action = StoredAction(**fields, id=table.new_id(StoredAction), version=1)
    sheets = []
    if terms := body.model_dump(include=SHEET_FIELDS, exclude_none=True):
        from_sheet = chosen_sheet_pool(table, action, terms)
        require_no_own_pool(body.model_dump(exclude_defaults=True))
        action, sheets = from_sheet.kept_by(action), [from_sheet.character]
        if "visibility" not in body.model_fields_set:
            action = action.replace(visibility=from_sheet.character.visibility)
    return _saved(events.ACTION_CREATED, _with_collaborators(table, action, ()), sheets)


def list_actions(table: TableView, query: OwnedQuery) -> ActionList:
    """List the extended actions."""
    return ActionList(**table.page(StoredAction, query))


def get_action(table: TableView, action_id: str) -> Action:
    """Read an extended action."""
    return table.get(StoredAction, action_id).shown_to(table.viewer)


@command()
def update_action(table: TableView, action_id: str, body: ActionPatch) -> Outcome[ActionEdit]:
    """Change an extended action's name, pool, character, collaborators, pace or deadline.

    The body merges as in RFC 7396: null restores a default. The DC cannot change.
    """
    before, changes = table.get_for_update(StoredAction, action_id), body.changes()
    if changes.get("dc", before.dc) != before.dc:
        raise Refusal(
            D10Error.dc_locked, msg("The DC is fixed: abandon this action and start another."), ("dc",)
        )
    if "owner" in changes:
        changes["owner"] = table.owner_named(body.owner)
    if "locked" in changes and body.locked is None:
        changes["locked"] = table.is_gm
    action = patched(before, {name: changes[name] for name in changes.keys() - SHEET_FIELDS})
    action = _with_sheet_terms(table, before, action, changes)

    reserved = _FOR_A_GM_IF_LOCKED if before.locked else _FOR_A_GM
    table.require_gm_to_change(before.model_dump(include=reserved), dict(action))
    action = _with_collaborators(table, action, before.collaborators)
    if action.model_dump(include=_TERMS) != before.model_dump(include=_TERMS):
        action = rules.on_new_terms(action)
    return _saved(events.ACTION_UPDATED, action, _sheets_told_of(table, before, action))


@command()
def delete_action(table: TableView, action_id: str) -> Outcome[ActionChange]:
    """Delete an extended action."""
    action = table.get_for_update(StoredAction, action_id)
    if action.locked:
        table.require_gm(msg("delete a locked action"))
    return Outcome(events.ACTION_DELETED, ActionChange(action=action.shown_to(ANYONE)), remove=[action])


@command()
def pause_action(table: TableView, action_id: str) -> Outcome[ActionChange]:
    """Set an action aside."""
    return _saved(events.ACTION_PAUSED, rules.pause(table.get_for_update(StoredAction, action_id)))


@command()
def resume_action(table: TableView, action_id: str, body: Resumption) -> Outcome[ActionResumed]:
    """Take up a paused action.

    It expires if the idle periods reach its deadline.
    """
    before = table.get_for_update(StoredAction, action_id)
    if before.locked:
        table.require_gm(msg("resume a locked action"))
    table.require_gm_to_change({"progress_lost": 0}, dict(body))
    action = rules.resume(before, body.idle_periods, body.progress_lost)
    applied = Resumption(
        idle_periods=action.periods_elapsed - before.periods_elapsed,
        progress_lost=before.successes - action.successes,
    )
    return _saved(events.ACTION_RESUMED, action, request=body, applied=applied)


@command(minimum_role="gm")
def adjust_action(table: TableView, action_id: str, body: ActionAdjustment) -> Outcome[ActionAdjusted]:
    """Add or take away successes, forgive 1s, or let time pass."""
    before = table.get_for_update(StoredAction, action_id)
    action = rules.adjust(before, body.successes, body.ones, body.periods)
    applied = AppliedSuccesses(
        successes=action.successes - before.successes,
        ones=action.ones - before.ones,
        periods=action.periods_elapsed - before.periods_elapsed,
    )
    return _saved(events.ACTION_ADJUSTED, action, request=body, applied=applied)


@command()
def abandon_action(table: TableView, action_id: str) -> Outcome[ActionChange]:
    """Give an action up."""
    return _saved(events.ACTION_ABANDONED, rules.abandon(table.get_for_update(StoredAction, action_id)))


@command()
def restart_action(table: TableView, action_id: str) -> Outcome[ActionChange]:
    """Start a blundered, expired or abandoned action again.

    The new action has the same terms and metadata, and no `external_id`.
    """
    old = table.get_for_update(StoredAction, action_id)
    if old.locked:
        table.require_gm(msg("restart a locked action"))
    action = rules.restart(old).replace(
        id=table.new_id(StoredAction), version=1, restart_of=old.id, external_id=None
    )
    return _saved(events.ACTION_RESTARTED, action, [old])


def _saved(
    event: EventType[Change],
    action: StoredAction,
    rely_on: Sequence[StoredAction | StoredCharacter] = (),
    **data: Any,
) -> Outcome[Change]:
    shown = event.data(action=action.shown_to(ANYONE), **data)
    return Outcome(event, shown, [action], rely_on=rely_on, answer=action)


def _with_sheet_terms(
    table: TableView, before: StoredAction, action: StoredAction, changes: dict[str, Any]
) -> StoredAction:
    """What is sent just as the caller sees it is no change, so a client may send back what it read."""
    seen = dict(before.shown_to(table.viewer))
    changed = {name: value for name, value in changes.items() if value != seen.get(name)}
    terms = {name: changes[name] for name in changes.keys() & SHEET_FIELDS}
    if terms.get("character", before.character) is None and not any(terms.values()):
        return action.replace(**dict.fromkeys(SHEET_FIELDS), private_sheet_of=None)
    if not SHEET_FIELDS.isdisjoint(changed):
        action = chosen_sheet_pool(table, before, terms).kept_by(action)
    require_no_own_pool(changed)
    return action


def _sheets_told_of(table: TableView, before: StoredAction, after: StoredAction) -> list[StoredCharacter]:
    """An event that touches a private sheet shows its `changes` only to those who see that sheet."""
    if before.model_dump(include=SHEET_FIELDS) == after.model_dump(include=SHEET_FIELDS):
        return []
    named = (table.load(StoredCharacter, each) for each in (before.character, after.character) if each)
    return [character for character in named if character]


def _with_collaborators(table: TableView, action: StoredAction, earlier: Sequence[str]) -> StoredAction:
    """One who has left the table may stay on the list."""
    if action.collaborators and action.visibility == "private":
        detail = msg("Collaborators cannot see a private action: make it public, or name none.")
        raise Refusal(Error.invalid_request, detail, ("visibility" if earlier else "collaborators",))
    for index, member_id in enumerate(action.collaborators):
        if member_id not in earlier:
            table.get(Member, member_id, ("collaborators", index))
    return action.replace(collaborators=list(dict.fromkeys(action.collaborators)))
