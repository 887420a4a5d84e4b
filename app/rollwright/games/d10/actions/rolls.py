"""Rolling an extended action's periods, scoring them again for the verifier, and its odds."""

from contextlib import suppress
from functools import partial
from typing import Any

from rollwright.dice.sources import Dice
from rollwright.engine.characters import require_gm_for_faces
from rollwright.engine.commands import Outcome, Roll, changed
from rollwright.engine.event_texts import SeenEvent, name_in, name_of
from rollwright.engine.event_types import Json, Mismatch
from rollwright.engine.events import TableDice
from rollwright.engine.jobs import Job
from rollwright.engine.table import TableView
from rollwright.games.d10.actions import sheet_pools
from rollwright.games.d10.actions.api import (
    ACTION,
    ACTION_EVENTS,
    ENDED,
    FROM_A_SHEET,
    ActionChange,
    progress,
)
from rollwright.games.d10.actions.shapes import PoolChanges, SheetTerms, StoredAction
from rollwright.games.d10.characters.api import UNABLE_TO_ACT
from rollwright.games.d10.checks.roll_kinds import RULES
from rollwright.games.d10.checks.text import check_summary
from rollwright.games.d10.notation.writing import pool_notation
from rollwright.games.d10.rules import actions as rules
from rollwright.games.d10.rules.actions import (
    ActionState,
    PeriodResult,
    Periods,
    PeriodsAtOnce,
    roll_periods,
)
from rollwright.games.d10.rules.checks import roll_against
from rollwright.games.d10.rules.odds_shapes import ActionOdds, ActionOddsRequest
from rollwright.games.d10.rules.pools import Pool
from rollwright.games.d10.rules.sheet_checks import D10Part
from rollwright.games.d10.sheets.text import working_text
from rollwright.refusal import Refusal
from rollwright.shapes import Label, MayBeAbsent
from rollwright.text.rolls import USUAL_LENGTH, roll_line
from rollwright.text.words import Words

_CHOICES = sheet_pools.POOL_FIELDS | sheet_pools.SHEET_FIELDS
_LIGHT_ACTION = 20  # up to this pool, DC and number of periods, odds take a millisecond or two


class ActionRolls(TableDice, SheetTerms, PoolChanges):
    """Periods to roll. A pool, a character, or any of their fields hold for these rolls only."""

    periods: PeriodsAtOnce = 1
    """How many periods to roll. It stops early when the action ends."""
    label: Label | None = None
    """What these rolls are for."""


class ActionRolled(ActionChange):
    """The periods rolled for an action."""

    request: Periods
    """What was rolled, with the action's own pool filled in."""
    results: list[PeriodResult]
    """One result for each period rolled."""
    character: MayBeAbsent[str] = None
    """The id of the character whose sheet gave the pool, if one did."""
    parts: MayBeAbsent[list[D10Part]] = None
    """That sheet's working. Only for a caller who may see the sheet and the action."""


def periods_in_parts(words: Words, event: SeenEvent[ActionRolled]) -> tuple[str, str, str]:
    """What was rolled for, the rolls, and where the action stands."""
    data, plan = event.data, event.data.request
    character = name_of(words, event, data.character) if data.character else ""
    title = words.series([name_in(words, event, "action"), _periods(words, data), character])
    pool = " = ".join(filter(None, [working_text(words, data.parts or ()), pool_notation(plan)]))
    state = words.clauses(progress(words, event))
    summaries = [check_summary(words, plan, result) for result in data.results]
    return title, roll_line(words, pool, plan.label, summaries, USUAL_LENGTH - len(title + state) - 4), state


def _periods(words: Words, data: ActionRolled) -> str:
    first, last = data.results[0].period, data.results[-1].period
    numbers = first if first == last else f"{first}–{last}"
    label = data.action.period.label if data.action else None
    return f"{words.name(label)} {numbers}" if label else words.say("period {period}", period=numbers)


def _text(words: Words, event: SeenEvent[ActionRolled]) -> str:
    title, rolls, state = periods_in_parts(words, event)
    return words.clauses([words.series([title, rolls]), state])


def score_periods(data: Json, dice: Dice, earlier: Json | None) -> Json:
    plan, shown = Periods.read(data["request"]), data["results"]
    if not 1 <= len(shown) <= plan.periods:
        raise Mismatch(f"it shows {len(shown)} periods, and asked for {plan.periods}")
    if "action" not in data:  # a revealed roll of a private action: only its periods can be checked
        numbers = range(shown[0]["period"], shown[0]["period"] + len(shown))
        results = [PeriodResult(**roll_against(plan, plan.step_dc, dice), period=each) for each in numbers]
        return {"results": results}

    before = ActionState.read(earlier) if earlier else _worked_back(data["action"], shown)
    if before.status != "active" or before.ending_at(before.successes, before.ones, before.periods_elapsed):
        raise Mismatch("its action was not active")
    rolled = rules.given_by(plan)
    if data["action"].get("character") and rolled == rules.given_by(ActionState.read(data["action"])):
        before = before.replace(**rolled)  # the sheet may have changed the pool, which no event shows
    after, results = roll_periods(before, plan, dice)
    return {
        "request": {"step_dc": before.step_dc if before.pace == "repeated" else None},
        "results": results,
        "action": after,
    }


def _worked_back(action: Json, results: list[Json]) -> ActionState:
    """The action before these periods, where the log does not show it, as after an undo."""
    after = ActionState.read(action)
    gained = sum(after.progress_for(result["successes"]) for result in results)
    ones = sum(result["ones"] for result in results) if after.counts_ones else 0
    return after.replace(
        status="active",
        successes=max(after.successes - gained, 0),
        ones=max(after.ones - ones, 0),
        periods_elapsed=max(after.periods_elapsed - len(results), 0),
    )


ROLLED = ACTION_EVENTS.with_text(
    "rolled", ActionRolled, _text, public=("action", "request", "results", "character"), scorer=score_periods
)


def _rollable(table: TableView, action_id: str) -> StoredAction:
    action = table.get(StoredAction, action_id)
    if table.viewer.member_id not in action.collaborators:
        table.require_owner(action)
    table.require_version(action)
    rules.require_active(action)
    return action


@ACTION.after(_rollable, *ENDED).command("POST /rolls", ROLLED, [*FROM_A_SHEET, *UNABLE_TO_ACT])
def roll_action(table: TableView, before: StoredAction, body: ActionRolls) -> Roll[ActionRolled]:
    """Roll one or more periods.

    It is for the action's owner and its collaborators. Unless it is locked, each may roll its own pool or
    character in place of the action's.
    """
    chosen = _chosen(table, before, body)
    pool, sheet = {name: chosen[name] for name in chosen.keys() & sheet_pools.POOL_FIELDS}, None
    if not sheet_pools.SHEET_FIELDS.isdisjoint(chosen):
        sheet_pools.require_no_own_pool(pool)
        sheet = sheet_pools.chosen_sheet_pool(table, before, chosen)
        sheet_pools.require_can_work(sheet.character, before)
    elif before.character and "pool" in pool:
        pool = rules.given_by(Pool(pool=0)) | pool  # the action has these from its sheet
    elif before.character:
        sheet_pools.require_no_own_pool(pool)
        sheet = sheet_pools.own_sheet_pool(table, before, must_act=True)
    if sheet:
        pool |= sheet.given | {"again": min(pool.get("again", before.again), sheet.again)}
    plan = rules.plan_periods(before, body.periods, pool, body.label)
    characters = [sheet.character] if sheet else []
    require_gm_for_faces(table, body, characters)
    rolled = sheet.applied_to(before) if sheet and _is_the_actions_own(sheet, before) else before
    working = {"character": sheet.character.id, "parts": sheet.parts} if sheet else {}

    def run(dice: Dice) -> Outcome[ActionRolled]:
        action, results = rules.roll_periods(rolled, plan, dice)
        return changed(ActionRolled, action, characters, request=plan, results=results, **working)

    return Roll(body, run)


@RULES.query("POST /extended-actions/odds")
def get_extended_action_odds(body: ActionOddsRequest) -> Job[ActionOdds]:
    """Work out how an extended action will end, and by which period.

    It needs no table: send the action's terms, and any progress so far. The limits are pool 200 and DC 1,000,
    or DC 100 where blunders can end it.
    """
    from rollwright.games.d10.rules.action_odds import action_odds

    body.require_within_limits()
    is_light = bool(body.ending) or max(body.size, body.dc, body.periods_left or 0) <= _LIGHT_ACTION
    return Job(partial(action_odds, body), is_light)


@ACTION.query("GET /odds", ENDED)
def get_action_odds(table: TableView, action_id: str) -> Job[ActionOdds]:
    """Work out an extended action's odds from where it stands.

    One that has ended has certain odds, and a paused one is taken as resumed with nothing lost.
    An abandoned one has none. The limits are pool 200 and DC 1,000, or DC 100 where blunders can end it.
    A character's pool is what its sheet gives now or, for a caller who may not see that, what it last gave.
    """
    return odds_of(table, table.get(StoredAction, action_id))


def odds_of(table: TableView, action: StoredAction) -> Job[ActionOdds]:
    if action.character:
        with suppress(Refusal):
            sheet = sheet_pools.own_sheet_pool(table, action, must_act=False)
            if table.viewer.sees(*sheet.character.audience()):
                action = sheet.applied_to(action).replace(again=min(action.again, sheet.again))
    try:
        return get_extended_action_odds(ActionOddsRequest.of(action))
    except Refusal as refusal:
        refusal.place = None  # there is no body to point into
        raise


def _chosen(table: TableView, action: StoredAction, body: ActionRolls) -> dict[str, Any]:
    """The fields that these rolls take from the request, and not from the action."""
    sent = body.model_dump(include=_CHOICES, exclude_none=True)
    if sent and action.locked and not table.is_gm:
        # Compare with what the caller sees. Otherwise a refusal would confirm a guess at private traits.
        table.require_gm_to_change(action.shown_to(table.viewer).model_dump(include=_CHOICES), sent)
        return {}
    if sent.get("character") == action.character and sent.keys() & sheet_pools.SHEET_FIELDS == {"character"}:
        del sent["character"]
    return sent


def _is_the_actions_own(sheet: sheet_pools.SheetPool, action: StoredAction) -> bool:
    return sheet.applied_to(action).model_dump(include=sheet_pools.SHEET_FIELDS) == action.model_dump(
        include=sheet_pools.SHEET_FIELDS
    )
