"""The rounds of a conflict, and the odds of a duel."""

from rollwright.engine.commands import Outcome, Roll, changed
from rollwright.engine.event_texts import SeenEvent, name_in
from rollwright.engine.event_types import EventType
from rollwright.engine.events import TableDice
from rollwright.engine.jobs import Job
from rollwright.engine.routes import answered_as
from rollwright.engine.table import TableView
from rollwright.games.aspects.characters.shapes import Character
from rollwright.games.aspects.conflicts.api import ACTIVE, ConflictChange, active, how_it_ended
from rollwright.games.aspects.conflicts.endings import participant, settle
from rollwright.games.aspects.conflicts.shapes import StoredConflict
from rollwright.games.aspects.contests import moves
from rollwright.games.aspects.contests.roll_kinds import RULES, get_contest_odds
from rollwright.games.aspects.errors import AspectsError
from rollwright.games.aspects.rules.contests import Damage
from rollwright.games.aspects.rules.guards import with_guard
from rollwright.games.aspects.rules.moves import Defence, Move, SheetContest
from rollwright.games.aspects.rules.odds_shapes import ContestOdds, Duel, DuelOdds
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.shapes import Input, Label
from rollwright.text.words import Words


class Round(Input):
    """One contest of a conflict."""

    attacker: Move
    """The attacker's move."""
    defender: Defence
    """The defender's move. A player names only the character, which must be an NPC."""
    damage: Damage = 1
    """GM only: the ranks that the loser loses."""
    label: Label | None = None
    """What happens in this round."""


class RoundRequest(TableDice, Round):
    """A round to roll."""


@answered_as("RoundEvent")
class RoundRolled(ConflictChange, moves.SheetRoll):
    """A rolled round."""

    challenge_id: str | None = None
    """The challenge that it answered, if any."""


def _text(words: Words, event: SeenEvent[RoundRolled]) -> str:
    number = words.say("round {round}", round=event.data.conflict.round)
    rolled = words.series([name_in(words, event, "conflict"), number, moves.sheet_roll_text(words, event)])
    return words.clauses([rolled, *how_it_ended(words, event)])


_PUBLIC = ("conflict", "challenge_id", "request", "result", "losses")
ROUND = EventType("aspects.conflict.round", RoundRolled, _text, public=_PUBLIC, scorer=moves.score_on_sheets)


def attacking_sides(table: TableView, conflict: StoredConflict) -> set[int]:
    """The sides on which the caller has a character that can attack. With none, it refuses."""
    sides = set()
    refusal = Refusal(Error.forbidden, msg("You have no character in this conflict: a GM can add one."))
    for index, side in enumerate(conflict.sides):
        for character in filter(table.controls, (participant(table, each) for each in side.characters)):
            try:
                character.require_can_roll(("attacker", "aspect"))
            except Refusal as unable:
                refusal = unable
            else:
                sides.add(index)
                break
    if not sides:
        raise refusal
    return sides


def _open_to_a_round(table: TableView, conflict_id: str) -> StoredConflict:
    """A foe whose sheet is hidden counts as a standing NPC, or this would tell whether it is one."""
    conflict = active(table, conflict_id)
    sides = [conflict.sides[1 - index] for index in attacking_sides(table, conflict)]
    foes = (participant(table, each) for side in sides for each in side.characters)
    if not (table.is_gm or any(not table.sees(foe) or (foe.npc and foe.standing) for foe in foes)):
        raise _not_an_npc()
    return conflict


def _not_an_npc() -> Refusal:
    detail = msg("Only a GM may roll against a character that is not an NPC: challenge it instead.")
    return Refusal(Error.forbidden, detail, ("defender", "character"))


@ACTIVE.after(_open_to_a_round).command("POST /rounds", ROUND, moves.MOVE)
def roll_round(table: TableView, conflict: StoredConflict, body: RoundRequest) -> Roll[RoundRolled]:
    """Roll a round.

    A player may attack an NPC, with its own characters' Aspects and those offered to it. Any other
    character it challenges. All else is for a GM.
    """
    sheets = _sheets_in(table, body) if table.is_gm else _sheets_for_a_player(table, conflict, body)
    return roll_in(table, conflict, body, sheets, body)


@ACTIVE.query("POST /rounds/odds", moves.MOVE)
def get_round_odds(table: TableView, conflict_id: str, body: Round) -> Job[ContestOdds]:
    """Preview a round of a conflict.

    It is open to any member who may see every sheet in the round.
    """
    conflict = table.get(StoredConflict, conflict_id)
    conflict.require_active()
    return get_contest_odds(contest_of(table, conflict, body, _sheets_in(table, body)))


@RULES.query("POST /conflicts/odds", [AspectsError.needs_access])
def get_duel_odds(body: Duel) -> DuelOdds:
    """Work out the odds of a duel to the end, and the best overload for this round.

    Two Aspects fight at damage 1 until one is at 0. It gives each side's chance if nobody overloads, and the
    attacker's chance after each overload in this round, with best play afterwards.
    """
    from rollwright.games.aspects.rules.odds import duel_odds

    return duel_odds(body)


def roll_in(
    table: TableView,
    before: StoredConflict,
    round_: Round,
    sheets: moves.Sheets,
    choice: TableDice,
    challenge_id: str | None = None,
) -> Roll[RoundRolled]:
    def outcome_of(roll: moves.SheetRoll, after: moves.Sheets) -> Outcome[RoundRolled]:
        conflict = before.replace(round=before.round + 1)
        if not all(sheet.standing for sheet in after.values()):
            conflict = settle(table, conflict, after).conflict
        return changed(RoundRolled, conflict, **dict(roll), challenge_id=challenge_id)

    return moves.roll_on_sheets(table, sheets, contest_of(table, before, round_, sheets), choice, outcome_of)


def contest_of(
    table: TableView, conflict: StoredConflict, round_: Round, sheets: moves.Sheets
) -> SheetContest:
    attack, defence = round_.attacker, round_.defender
    conflict.require_opponents(attack, defence)
    lineup, sheet = moves.lineup_of(table, sheets), sheets[defence.character]
    return SheetContest(
        attacker=lineup.attacker(attack, ("attacker",), foe=defence.character),
        defender=lineup.defender(
            with_guard(defence, sheet, sheet.guard), ("defender",), foe=attack.character
        ),
        damage=round_.damage,
        label=round_.label,
    )


def _sheets_in(table: TableView, round_: Round) -> moves.Sheets:
    """Every sheet in a round, for a caller who may see them all."""
    attacking = moves.visible_sheets(table, round_.attacker, "attacker")
    return attacking | moves.visible_sheets(table, round_.defender, "defender")


def _sheets_for_a_player(table: TableView, conflict: StoredConflict, body: Round) -> moves.Sheets:
    """The NPC's sheet may be private, so no refusal here may depend on its Aspects."""
    target_id = body.defender.character
    table.require_gm_to_change({"damage": 1}, dict(body))
    table.require_gm_to_change(dict(Defence(character=target_id)), dict(body.defender), "defender")
    sheets = moves.own_sheets(table, body.attacker, "attacker")

    place = ("defender", "character")
    target = table.load(Character, target_id) if target_id in conflict.characters else None
    target = target or table.get(Character, target_id, place)
    if not target.npc:
        raise _not_an_npc()
    target.require_approved(place)
    return sheets | {target_id: target}
