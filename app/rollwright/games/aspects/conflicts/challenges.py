"""Challenges: the attacker chooses in secret, the defender answers, and the round is rolled."""

from functools import partial

from rollwright.engine.commands import Outcome, Roll, changed
from rollwright.engine.event_texts import SeenEvent, name_in, name_of
from rollwright.engine.event_types import EventType
from rollwright.engine.events import TableDice
from rollwright.engine.jobs import Job
from rollwright.engine.routes import answered_as
from rollwright.engine.table import TableView, new_part_id
from rollwright.engine.viewers import OPERATOR, Viewer
from rollwright.games.aspects.characters.shapes import Character
from rollwright.games.aspects.conflicts import rounds
from rollwright.games.aspects.conflicts.api import ACTIVE, CONFLICT_EVENTS, ConflictChange, active
from rollwright.games.aspects.conflicts.endings import participant
from rollwright.games.aspects.conflicts.rounds import Round, RoundRolled, contest_of, roll_in
from rollwright.games.aspects.conflicts.shapes import Challenge, NewChallenge, StoredChallenge, StoredConflict
from rollwright.games.aspects.contests.moves import MOVE, Sheets, lineup_of, own_sheets, visible_sheets
from rollwright.games.aspects.contests.roll_kinds import get_contest_odds
from rollwright.games.aspects.errors import AspectsError
from rollwright.games.aspects.rules.moves import Defence, Move, Ref
from rollwright.games.aspects.rules.odds_shapes import ContestOdds
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal, bad_field
from rollwright.shapes import Input
from rollwright.text.words import Words, translatable

_ANSWER = [*MOVE, AspectsError.challenge_lapsed]


class ChallengeAnswer(Input):
    """How a challenged character defends."""

    defender: Defence | None = None
    """Its move. If that is left out or names no Aspect, it uses its `guard`."""


class ChallengeAnswerRequest(TableDice, ChallengeAnswer):
    """A defence, and the dice to roll the round with."""


class ChallengeOdds(ContestOdds):
    """The odds of one answer to a challenge. The three chances add up to 1."""

    assumed_aspect: str | None
    """Null if they are against the real move. Otherwise, the name of the attacker's highest usable Aspect,
    which they assume is rolled with no overload, help or modifier."""


@answered_as("ChallengeEvent")
class ChallengeChange(ConflictChange):
    """A conflict in which a challenge was made or withdrawn."""

    challenge: Challenge
    """That challenge, without its move."""


def _event(name: str, message: str) -> EventType[ChallengeChange]:
    def text(words: Words, event: SeenEvent[ChallengeChange]) -> str:
        challenge = event.data.challenge
        attacker, defender = (
            name_of(words, event, each) for each in (challenge.attacker, challenge.defender)
        )
        said = words.say(message, attacker=attacker, defender=defender)
        return words.series([name_in(words, event, "conflict"), said])

    return CONFLICT_EVENTS.with_text(name, ChallengeChange, text, public=("conflict", "challenge"))


CHALLENGED = _event("challenged", translatable("{attacker} challenges {defender}"))
WITHDRAWN = _event("challenge_withdrawn", translatable("{attacker} no longer challenges {defender}"))


def _with_own_attacker(table: TableView, conflict_id: str) -> StoredConflict:
    rounds.attacking_sides(table, conflict := active(table, conflict_id))
    return conflict


def _to_own_character(table: TableView, conflict: StoredConflict, challenge_id: str) -> StoredChallenge:
    challenge = conflict.challenge(challenge_id)
    table.require_owner(defender := participant(table, challenge.defender))
    defender.require_standing(("defender", "aspect"))
    return challenge


def _with_own_character(table: TableView, conflict: StoredConflict, challenge_id: str) -> StoredChallenge:
    """Whether the defender may dismiss it is left to the command, as that tells of the hidden move."""
    challenge = conflict.challenge(challenge_id)
    if not any(map(table.controls, _rivals(table, challenge))):
        raise _only_the_challenger()
    return challenge


def _only_the_challenger() -> Refusal:
    detail = msg("Only the challenger or a GM may withdraw a challenge that can still be answered.")
    return Refusal(Error.forbidden, detail)


_challenge_routes = partial(
    ACTIVE.by_part, "/challenges/{challenge_id}", lambda conflict: [each.id for each in conflict.challenges]
)


@ACTIVE.after(_with_own_attacker).command("POST /challenges", CHALLENGED, [*MOVE, Error.limit_reached])
def create_challenge(
    table: TableView, before: StoredConflict, body: NewChallenge
) -> Outcome[ChallengeChange]:
    """Challenge a character on the other side, who then chooses its own defence.

    Nothing is rolled or spent until the answer. Until then, everyone learns only who challenges whom.
    """
    table.require_gm_to_change({"damage": 1}, dict(body))
    sheets = _attacking_sheets(table, before, body)
    if table.sees(defender := participant(table, body.defender)):
        defender.require_standing(("defender",))
    challenge = StoredChallenge(
        **dict(body.replace(attacker=_by_ids(body.attacker, sheets))),
        id=new_part_id(),
        player=None if table.is_gm else table.viewer.member_id,
    )
    return _outcome(table, before.with_challenge(challenge), challenge)


@_challenge_routes(_to_own_character).command("POST /answer", rounds.ROUND, _ANSWER)
def answer_challenge(
    table: TableView, conflict: StoredConflict, challenge: StoredChallenge, body: ChallengeAnswerRequest
) -> Roll[RoundRolled]:
    """Answer a challenge, which rolls its round.

    It is for the defender's owner or a GM. The attacker's move is checked again first.
    """
    defence = _defence_in(body, challenge)
    sheets = _require_holds(table, conflict, challenge) | own_sheets(table, defence, "defender")
    round_ = Round(
        attacker=challenge.attacker, defender=defence, damage=challenge.damage, label=challenge.label
    )
    return roll_in(table, conflict.without_challenge(challenge), round_, sheets, body, challenge.id)


@ACTIVE.query("POST /challenges/{challenge_id}/answer/odds", _ANSWER)
def get_challenge_odds(
    table: TableView, conflict_id: str, challenge_id: str, body: ChallengeAnswer
) -> Job[ChallengeOdds]:
    """Preview an answer to a challenge.

    It is open to any member who may see both characters. Odds would give the hidden move away, so only the
    challenger and the GMs get them against that. Everyone else gets them against the attacker's highest
    usable Aspect, with nothing added.
    """
    conflict = table.get(StoredConflict, conflict_id)
    conflict.require_active()
    challenge = conflict.challenge(challenge_id)
    attacker, defender = _rivals(table, challenge)
    # The challenger learns of a lapse even if the defender's sheet is private.
    sheets = _require_holds(table, conflict, challenge) if knows_the_move(table, challenge) else None
    if not (table.sees(attacker) and table.sees(defender)):
        raise Refusal(Error.forbidden, msg("These odds would tell of a private sheet: go without them."))
    if sheets:
        attack, assumed = challenge.attacker, None
    else:
        highest = attacker.best_defence(None)
        attack, sheets = Move(character=attacker.id, aspect=highest.id), {attacker.id: attacker}
        assumed = highest.name
    defence = _defence_in(body, challenge)
    sheets |= visible_sheets(table, defence, "defender")
    job = get_contest_odds(contest_of(table, conflict, Round(attacker=attack, defender=defence), sheets))
    return Job(lambda: ChallengeOdds(**dict(job.run()), assumed_aspect=assumed), job.is_light)


@_challenge_routes(_with_own_character).command("DELETE", WITHDRAWN)
def withdraw_challenge(
    table: TableView, before: StoredConflict, challenge: StoredChallenge
) -> Outcome[ChallengeChange]:
    """Withdraw a challenge.

    It is for the attacker's owner or a GM. The defender's owner may dismiss one that cannot be answered.
    """
    attacker = participant(table, challenge.attacker.character)
    if not table.controls(attacker) and _can_be_answered(table, before, challenge):
        raise _only_the_challenger()
    return _outcome(table, before.without_challenge(challenge), challenge)


def _rivals(table: TableView, challenge: StoredChallenge) -> list[Character]:
    return [participant(table, each) for each in (challenge.attacker.character, challenge.defender)]


def _outcome(
    table: TableView, conflict: StoredConflict, challenge: StoredChallenge
) -> Outcome[ChallengeChange]:
    """It touches only the two characters. Otherwise its `resources` and `names` would tell who helps."""
    return changed(ChallengeChange, conflict, _rivals(table, challenge), challenge=challenge.shown())


def _attacking_sheets(table: TableView, conflict: StoredConflict, challenge: NewChallenge) -> Sheets:
    """Checks all of the attacker's move, but nothing that depends on the defender's sheet."""
    sheets = own_sheets(table, challenge.attacker, "attacker")
    conflict.require_may_attack(challenge.attacker, challenge.defender, ("defender",))
    lineup_of(table, sheets).attacker(challenge.attacker, ("attacker",), foe=None)
    return sheets


def _require_holds(table: TableView, conflict: StoredConflict, challenge: StoredChallenge) -> Sheets:
    """The attacking sheets, if the challenger could still make this move."""
    challenger = Viewer(challenge.player, "player") if challenge.player else OPERATOR
    try:
        return _attacking_sheets(table.seen_by(challenger), conflict, challenge)
    except Refusal as cause:
        detail = msg("This challenge no longer holds: withdraw it, and the attacker may make another.")
        if not knows_the_move(table, challenge):
            raise Refusal(AspectsError.challenge_lapsed, detail) from None
        detail = msg("{sentence} {next}", sentence=detail, next=cause.message)
        raise Refusal(AspectsError.challenge_lapsed, detail, cause=cause.code.name) from None


def _can_be_answered(table: TableView, conflict: StoredConflict, challenge: StoredChallenge) -> bool:
    try:
        _require_holds(table, conflict, challenge)
    except Refusal:
        return False
    return participant(table, challenge.defender).standing


def knows_the_move(table: TableView, challenge: StoredChallenge) -> bool:
    return table.is_gm or challenge.player == table.viewer.member_id


def _defence_in(body: ChallengeAnswer, challenge: StoredChallenge) -> Defence:
    if body.defender and body.defender.character != challenge.defender:
        detail = msg("Another character was challenged: name that one, or leave this out.")
        raise bad_field(detail, "defender", "character")
    return body.defender or Defence(character=challenge.defender)


def _by_ids(move: Move, sheets: Sheets) -> Move:
    def id_of(ref: Ref) -> str:
        return sheets[ref.character].aspect(ref.aspect, ()).id

    def by_id(ref: Ref | None) -> Ref | None:
        return ref and ref.replace(aspect=id_of(ref))

    return move.replace(
        aspect=id_of(move),
        helpers=list(map(by_id, move.helpers)),
        armor=by_id(move.armor),
        cancel_with=by_id(move.cancel_with),
    )
