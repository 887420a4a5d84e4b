"""Extended actions at a table: making, changing and ending them, and who may do which."""

from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import Field

from rollwright.engine.commands import Outcome, changed, removed
from rollwright.engine.edit_texts import changes
from rollwright.engine.edits import Edit
from rollwright.engine.event_texts import D, Detail, SeenEvent, amount_applied, reason
from rollwright.engine.event_types import EventType, ResourceEvents
from rollwright.engine.members import Member
from rollwright.engine.resources import OwnedQuery
from rollwright.engine.routes import TABLE, Errors, Routes, answered_as
from rollwright.engine.table import TableView
from rollwright.games.d10.actions.shapes import Action, ActionList, ActionPatch, NewAction, StoredAction
from rollwright.games.d10.actions.sheet_pools import (
    POOL_FIELDS,
    SHEET_FIELDS,
    chosen_sheet_pool,
    require_no_own_pool,
)
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.errors import D10Error
from rollwright.games.d10.rules import actions as rules
from rollwright.games.d10.rules.actions import MAX_DEADLINE
from rollwright.games.d10.settings import D10Settings
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal, bad_field
from rollwright.shapes import Description, Input, Shape
from rollwright.text.words import Words, translatable
from rollwright.validation import patched

ACTIONS = Routes(f"{TABLE}/d10/extended-actions", "Extended actions", StoredAction)
ACTION = ACTIONS.by_id("action_id")
ACTION_EVENTS = ResourceEvents(StoredAction, "action", ("action", "request"))
ENDED: Errors = [D10Error.action_not_active]
FROM_A_SHEET: Errors = [Error.not_approved, D10Error.cannot_roll]

_FOR_A_GM = {"pace", "step_dc", "locked", "deadline_periods"}
_FOR_A_GM_IF_LOCKED = {*_FOR_A_GM, *POOL_FIELDS, *SHEET_FIELDS, "visibility", "collaborators"}
_TERMS = {*rules.ActionTerms.model_fields, *SHEET_FIELDS}
_ENDINGS = {
    "completed": translatable("completed"),
    "blundered": translatable("blundered: all progress is lost"),
    "expired": translatable("the deadline has passed"),
}
_ADJUSTED = {
    "successes": translatable("successes {change}"),
    "ones": translatable("1s {change}"),
    "periods": translatable("periods elapsed {change}"),
}


class Resumption(Input):
    """What happened while an action was set aside."""

    idle_periods: int = Field(default=0, ge=0, le=MAX_DEADLINE)
    """The periods that passed. They count toward the deadline."""
    progress_lost: int = Field(default=0, ge=0, le=10_000)
    """GM only: the successes to take away, down to 0."""


class ActionAdjustment(Input):
    """A GM's change to an action's progress."""

    successes: int = Field(default=0, ge=-10_000, le=10_000)
    """The successes to add or, if negative, to take away, down to 0."""
    ones: int = Field(default=0, ge=-10_000, le=10_000)
    """The 1s to add or, if negative, to forgive, down to 0."""
    periods: int = Field(default=0, ge=0, le=MAX_DEADLINE)
    """The periods that pass with no roll, up to the deadline."""
    reason: Description
    """Why."""


@answered_as("ActionEvent")
class ActionChange(Shape):
    """An action after a change."""

    action: Action
    """The action as it now stands."""


class ActionEdit(Edit, ActionChange):
    """An edited action."""


class ActionResumed(ActionChange):
    """A resumed action."""

    request: Resumption
    """The time and progress lost, as asked."""
    applied: Resumption | None = None
    """What was really lost: no more than there was. Null in events of the first release."""


class AppliedSuccesses(Shape):
    """What an adjustment did to an action."""

    successes: int
    """The successes added or, if negative, taken away."""
    ones: int = 0
    """The 1s added or, if negative, forgiven."""
    periods: int = 0
    """The periods that passed."""


class ActionAdjusted(ActionChange):
    """An adjusted action."""

    request: ActionAdjustment
    """The adjustment, as asked."""
    applied: AppliedSuccesses | None = None
    """What really changed. Null in events of the first release."""


def progress(words: Words, event: SeenEvent[ActionChange]) -> Iterator[str]:
    if not (action := event.data.action):
        return
    yield words.say("progress {successes}/{dc}", successes=action.successes, dc=action.dc)
    if action.status in _ENDINGS:
        yield words.say(_ENDINGS[action.status])
    if not action.under_way:
        return
    if action.deadline_periods is not None:
        left = action.deadline_periods - action.periods_elapsed
        yield words.count("{n} period to the deadline", "{n} periods to the deadline", left)
    if action.blunder_warning:
        yield words.say("a blunder is near, with 1s at {ones}/{dc}", ones=action.ones, dc=action.dc)
    elif action.blunders and action.counts_ones:
        yield words.say("blunders are on, with 1s at {ones}/{dc}", ones=action.ones, dc=action.dc)


def _losses(words: Words, event: SeenEvent[ActionResumed]) -> Iterator[str]:
    applied, asked = event.data.applied, event.data.request
    if idle := (applied or asked).idle_periods:
        yield words.count("{n} idle period", "{n} idle periods", idle)
    if applied and applied.progress_lost:
        yield words.count("{n} success lost", "{n} successes lost", applied.progress_lost)
    elif not applied and asked.progress_lost:
        yield words.say("successes lost: at most {most}", most=asked.progress_lost)


def _amounts(words: Words, event: SeenEvent[ActionAdjusted]) -> Iterator[str]:
    for field in [field for field in _ADJUSTED if getattr(event.data.request, field)] or ["successes"]:
        yield words.say(_ADJUSTED[field], change=amount_applied(words, event, field))


def _player_could(_: TableView, now: StoredAction | None, restored: StoredAction | None) -> bool:
    if restored is None:
        return not (now and now.locked)
    # A player could make a deleted action again, but only with no progress.
    return not restored.locked and (now is not None or restored.periods_elapsed == restored.successes == 0)


def _event(name: str, data: type[D], message: str, *details: Detail[D], undo: bool = False) -> EventType[D]:
    standing: Detail[Any] = progress
    return ACTION_EVENTS(name, data, message, *details, standing, undo=_player_could if undo else None)


CREATED = _event("created", ActionChange, translatable("The extended action {name} begins"), undo=True)
UPDATED = _event(
    "updated", ActionEdit, translatable("The extended action {name} is changed"), changes, undo=True
)
PAUSED = _event("paused", ActionChange, translatable("The extended action {name} is set aside"), undo=True)
RESUMED = _event("resumed", ActionResumed, translatable("The extended action {name} is resumed"), _losses)
ADJUSTED = _event(
    "adjusted", ActionAdjusted, translatable("The GM adjusts the extended action {name}"), _amounts, reason
)
ABANDONED = _event("abandoned", ActionChange, translatable("The extended action {name} is abandoned"))
RESTARTED = _event("restarted", ActionChange, translatable("The extended action {name} starts again"))
DELETED = _event("deleted", ActionChange, translatable("The extended action {name} is deleted"), undo=True)


def _under_way(table: TableView, action_id: str) -> StoredAction:
    rules.require_under_way(action := table.get_for_update(StoredAction, action_id))
    return action


def _paused(table: TableView, action_id: str) -> StoredAction:
    action = table.get_for_update(StoredAction, action_id)
    if action.locked:
        table.require_gm(msg("resume a locked action"))
    rules.require_paused(action)
    return action


@ACTIONS.command("POST", CREATED, FROM_A_SHEET)
def create_action(table: TableView, body: NewAction) -> Outcome[ActionChange]:
    """Start an extended action.

    An extended action gathers successes toward its `dc`, one roll a period, from a plain `pool` or a
    character's sheet. Nothing is rolled until `rolls`. One that a GM makes is `locked` by default, so its
    owner must roll it as it stands.
    """
    return changed(ActionChange, *new_action(table, body, table.new_id(StoredAction)))


def new_action(
    table: TableView, body: NewAction, action_id: str
) -> tuple[StoredAction, list[StoredCharacter]]:
    """The action, and the character whose sheet it rolls from, if any."""
    usual = {"blunders": table.settings(D10Settings).blunders, "locked": table.is_gm}
    sent = body.model_dump(include=set(usual), exclude_unset=True)
    table.require_gm_to_change(usual, sent)
    fields: dict[str, Any] = dict(body) | usual | sent | {"owner": table.owner_named(body.owner)}
    fields["pool"] = body.pool or 0  # with none, the sheet gives it below
    action = StoredAction(**fields, id=action_id, version=1)
    sheets = []
    if terms := body.model_dump(include=SHEET_FIELDS, exclude_none=True):
        from_sheet = chosen_sheet_pool(table, action, terms)
        require_no_own_pool(body.model_dump(exclude_defaults=True))
        action, sheets = from_sheet.applied_to(action), [from_sheet.character]
        if "visibility" not in body.model_fields_set:
            action = action.replace(visibility=from_sheet.character.visibility)
    return _with_collaborators(table, action, ()), sheets


@ACTIONS.query("GET")
def list_actions(table: TableView, query: OwnedQuery) -> ActionList:
    """List the extended actions.

    It has the public ones and the caller's own, and for a GM all. Those that have ended stay until they are
    deleted, so send `status=active` for those that can be rolled.
    """
    return ActionList(**table.page(StoredAction, query))


@ACTION.query("GET")
def get_action(table: TableView, action_id: str) -> Action:
    """Read an extended action.

    It has the terms, the progress and the `status`. Another player's private action is `not_found`. For its
    rolls, list the events with this `resource`.
    """
    return table.get(StoredAction, action_id).shown_to(table.viewer)


@ACTION.command("PATCH", UPDATED, [*ENDED, *FROM_A_SHEET, D10Error.dc_locked])
def update_action(table: TableView, before: StoredAction, body: ActionPatch) -> Outcome[ActionEdit]:
    """Change an extended action's name, pool, character, collaborators, pace or deadline.

    The body merges as in RFC 7396: null restores a default. The DC cannot change.
    """
    if "dc" in body.model_fields_set and body.dc != before.dc:
        detail = msg("The DC is fixed: abandon this action and start another.")
        raise Refusal(D10Error.dc_locked, detail, ("dc",))
    asked = table.with_owner_checked(body.changes())
    if "locked" in asked and body.locked is None:
        asked["locked"] = table.is_gm
    action = patched(before, {name: asked[name] for name in asked.keys() - SHEET_FIELDS})
    action = _with_sheet_terms(table, before, action, asked)
    if before.character and not action.character:  # no edit could clear these afterwards
        action = action.replace(luck=0, halved=False)
    reserved = _FOR_A_GM_IF_LOCKED if before.locked else _FOR_A_GM
    table.require_gm_to_change(before.model_dump(include=reserved), dict(action))
    action = _with_collaborators(table, action, before.collaborators)
    if action.model_dump(include=_TERMS) != before.model_dump(include=_TERMS):
        action = rules.on_new_terms(action)
    return changed(ActionEdit, action, _sheets_in_the_edit(table, before, action))


def _deletable(table: TableView, action_id: str) -> StoredAction:
    action = table.get_for_update(StoredAction, action_id)
    if action.locked:
        table.require_gm(msg("delete a locked action"))
    return action


@ACTION.after(_deletable).command("DELETE", DELETED)
def delete_action(table: TableView, action: StoredAction) -> Outcome[ActionChange]:
    """Delete an extended action.

    It is for the owner or a GM, and for a GM if the action is locked. Its events stay in the log. To end an
    action and keep it in the list, abandon it.
    """
    return removed(ActionChange, action)


@ACTION.command("POST /pause", PAUSED, [*ENDED, D10Error.not_interruptible])
def pause_action(table: TableView, action: StoredAction) -> Outcome[ActionChange]:
    """Set an action aside.

    Its progress is kept, and it cannot be rolled until it is resumed. Only an active action that is
    `interruptible` can be paused.
    """
    return changed(ActionChange, rules.pause(action))


@ACTION.after(_paused, *ENDED, D10Error.action_not_paused).command("POST /resume", RESUMED)
def resume_action(table: TableView, before: StoredAction, body: Resumption) -> Outcome[ActionResumed]:
    """Take up a paused action.

    It expires if the idle periods reach its deadline.
    """
    table.require_gm_to_change({"progress_lost": 0}, dict(body))
    action = rules.resume(before, body.idle_periods, body.progress_lost)
    applied = Resumption(
        idle_periods=action.periods_elapsed - before.periods_elapsed,
        progress_lost=before.successes - action.successes,
    )
    return changed(ActionResumed, action, request=body, applied=applied)


@ACTION.after(_under_way, *ENDED).command("POST /adjustments", ADJUSTED, minimum_role="gm")
def adjust_action(table: TableView, before: StoredAction, body: ActionAdjustment) -> Outcome[ActionAdjusted]:
    """Add or take away successes, forgive 1s, or let time pass.

    It is for a GM, on an active or paused action, and can end the action as a roll would. No count goes below
    0, so the event's `applied` says what really changed.
    """
    action = rules.adjust(before, body.successes, body.ones, body.periods)
    applied = AppliedSuccesses(
        successes=action.successes - before.successes,
        ones=action.ones - before.ones,
        periods=action.periods_elapsed - before.periods_elapsed,
    )
    return changed(ActionAdjusted, action, request=body, applied=applied)


@ACTION.command("POST /abandon", ABANDONED, ENDED)
def abandon_action(table: TableView, action: StoredAction) -> Outcome[ActionChange]:
    """Give an action up.

    An active or paused action ends, and stays in the list with its progress. `restart` makes a new one on the
    same terms.
    """
    return changed(ActionChange, rules.abandon(action))


def _restartable(table: TableView, action_id: str) -> StoredAction:
    action = table.get_for_update(StoredAction, action_id)
    if action.locked:
        table.require_gm(msg("restart a locked action"))
    rules.require_restartable(action)
    return action


@ACTION.after(_restartable, D10Error.not_restartable).command("POST /restart", RESTARTED, creates=True)
def restart_action(table: TableView, old: StoredAction) -> Outcome[ActionChange]:
    """Start a blundered, expired or abandoned action again.

    The new action has the same terms and metadata, and no `external_id`.
    """
    action = rules.restart(old).replace(
        id=table.new_id(StoredAction), version=1, restart_of=old.id, external_id=None
    )
    return changed(ActionChange, action, [old])


def _with_sheet_terms(
    table: TableView, before: StoredAction, action: StoredAction, changes: dict[str, Any]
) -> StoredAction:
    """A field that is sent with the value that the caller sees is no change, so it can be sent back."""
    seen = dict(before.shown_to(table.viewer))
    differing = {name: value for name, value in changes.items() if value != seen.get(name)}
    terms = {name: changes[name] for name in changes.keys() & SHEET_FIELDS}
    if terms.get("character", before.character) is None and not any(terms.values()):
        return action.replace(**dict.fromkeys(SHEET_FIELDS), private_sheet_of=None)
    if not SHEET_FIELDS.isdisjoint(differing):
        action = chosen_sheet_pool(table, before, terms).applied_to(action)
    require_no_own_pool(differing)
    return action


def _sheets_in_the_edit(table: TableView, before: StoredAction, after: StoredAction) -> list[StoredCharacter]:
    """An event that touches a private sheet shows its `changes` only to those who see that sheet."""
    if before.model_dump(include=SHEET_FIELDS) == after.model_dump(include=SHEET_FIELDS):
        return []
    named = (table.load(StoredCharacter, each) for each in (before.character, after.character) if each)
    return [character for character in named if character]


def _with_collaborators(table: TableView, action: StoredAction, earlier: Sequence[str]) -> StoredAction:
    """Only new collaborators must be members, so one who has left the table does not block an edit."""
    if action.collaborators and action.visibility == "private":
        detail = msg("Collaborators cannot see a private action: make it public, or name none.")
        raise bad_field(detail, "visibility" if earlier else "collaborators")
    for index, member_id in enumerate(action.collaborators):
        if member_id not in earlier:
            table.get(Member, member_id, ("collaborators", index))
    return action.replace(collaborators=list(dict.fromkeys(action.collaborators)))
