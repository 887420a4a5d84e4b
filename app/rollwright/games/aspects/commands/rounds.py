"""The rounds of a conflict."""

from rollwright.engine.commands import Outcome, Roll, command
from rollwright.engine.events import TableDice
from rollwright.engine.jobs import Job
from rollwright.engine.members import ANYONE
from rollwright.engine.table import TableView
from rollwright.games.aspects import events
from rollwright.games.aspects.commands.conflicts import active_conflict
from rollwright.games.aspects.commands.moves import (
    Sheets,
    lineup_of,
    own_sheets,
    roll_on_sheets,
    visible_sheets,
)
from rollwright.games.aspects.commands.outcomes import settle
from rollwright.games.aspects.models.characters import Character
from rollwright.games.aspects.models.conflicts import Round, RoundRequest, RoundRolled, StoredConflict
from rollwright.games.aspects.models.contests import SheetRoll
from rollwright.games.aspects.odds import get_contest_odds
from rollwright.games.aspects.rules.guards import with_guard
from rollwright.games.aspects.rules.moves import Defence, SheetContest
from rollwright.games.aspects.rules.odds_shapes import ContestOdds
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal


@command()
def roll_round(table: TableView, conflict_id: str, body: RoundRequest) -> Roll:
    """Roll a round.

    A player may attack an NPC, with its own characters' Aspects and those offered to it. Any other
    character it challenges. All else is for a GM.
    """
    conflict = active_conflict(table, conflict_id)
    sheets = _sheets_in(table, body) if table.is_gm else _sheets_for_a_player(table, conflict, body)
    return roll_in(table, conflict, body, sheets, body)


def get_round_odds(table: TableView, conflict_id: str, body: Round) -> Job[ContestOdds]:
    """Preview a round of a conflict.

    It is open to any member who may see every sheet in the round.
    """
    conflict = table.get(StoredConflict, conflict_id)
    conflict.require_active()
    return get_contest_odds(contest_of(table, conflict, body, _sheets_in(table, body)))


def roll_in(
    table: TableView,
    before: StoredConflict,
    round_: Round,
    sheets: Sheets,
    choice: TableDice,
    challenge_id: str | None = None,
) -> Roll:
    def outcome_of(roll: SheetRoll, after: Sheets) -> Outcome[RoundRolled]:
        conflict = before.replace(round=before.round + 1)
        if not all(sheet.standing for sheet in after.values()):
            conflict = settle(table, conflict, after).conflict
        data = RoundRolled(**dict(roll), conflict=conflict.shown_to(ANYONE), challenge_id=challenge_id)
        return Outcome(events.ROUND, data, [conflict])

    contest = contest_of(table, before, round_, sheets)
    return roll_on_sheets(table, sheets, contest, choice, outcome_of)


def contest_of(table: TableView, conflict: StoredConflict, round_: Round, sheets: Sheets) -> SheetContest:
    attack, defence = round_.attacker, round_.defender
    conflict.require_opponents(attack, defence)
    lineup, sheet = lineup_of(table, sheets), sheets[defence.character]
    return SheetContest(
        attacker=lineup.attacker(attack, ("attacker",), foe=defence.character),
        defender=lineup.defender(
            with_guard(defence, sheet, sheet.guard), ("defender",), foe=attack.character
        ),
        damage=round_.damage,
        label=round_.label,
    )


def _sheets_in(table: TableView, round_: Round) -> Sheets:
    """Every sheet in a round, for a caller who may see them all."""
    attacking = visible_sheets(table, round_.attacker, "attacker")
    return attacking | visible_sheets(table, round_.defender, "defender")


def _sheets_for_a_player(table: TableView, conflict: StoredConflict, body: Round) -> Sheets:
    """The NPC's sheet may be private, so nothing is refused here that would tell of its Aspects."""
    target_id = body.defender.character
    table.require_gm_to_change({"damage": 1}, dict(body))
    table.require_gm_to_change(dict(Defence(character=target_id)), dict(body.defender), "defender")
    sheets = own_sheets(table, body.attacker, "attacker")

    place = ("defender", "character")
    target = table.load(Character, target_id) if target_id in conflict.characters else None
    target = target or table.get(Character, target_id, place)
    if not target.npc:
        detail = msg("Only a GM may roll against a character that is not an NPC: challenge it instead.")
        raise Refusal(Error.forbidden, detail, place)
    target.require_approved(place)
    return sheets | {target_id: target}
