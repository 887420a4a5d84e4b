"""One contest from a character's sheet, outside any conflict."""

from typing import Self

from pydantic import Field, model_validator

from rollwright.engine.commands import Outcome, Roll
from rollwright.engine.event_types import EventType
from rollwright.engine.events import TableDice
from rollwright.engine.jobs import Job
from rollwright.engine.resources import RollVisibility
from rollwright.engine.table import TableView
from rollwright.games.aspects.characters.api import CHARACTER
from rollwright.games.aspects.characters.shapes import Character
from rollwright.games.aspects.contests import moves
from rollwright.games.aspects.contests.roll_kinds import get_contest_odds
from rollwright.games.aspects.rules.contests import (
    MAX_HELPERS,
    Damage,
    Defender,
    Modifier,
    Overload,
    Target,
    require_allowed,
)
from rollwright.games.aspects.rules.guards import with_guard
from rollwright.games.aspects.rules.moves import Defence, Move, Ref, SheetContest, SheetDefender
from rollwright.games.aspects.rules.odds_shapes import ContestOdds
from rollwright.messages import msg
from rollwright.shapes import Input, Label, Name, field_error


class CharacterContestTerms(Input):
    """A contest from a sheet, against exactly one of `obstacle`, `target` and `defender`."""

    aspect: Name | None = None
    """The Aspect's id or name. It may be left out if the character has only one."""
    overload: Overload = 0
    """Ranks added for this roll, and paid for on the sheet."""
    helpers: list[Ref] = Field(default=[], max_length=MAX_HELPERS)
    """The Aspects that help. A player names its own characters', or those offered to this one."""
    modifier: Modifier = 0
    """GM only: added to the character's total."""
    damage: Damage = 0
    """GM only: the ranks that the loser loses. It needs an `obstacle` or a `defender`."""
    armor: Ref | None = None
    """With `damage`: the Aspect that takes this character's damage first."""
    cancel_with: Ref | None = None
    """With `damage`: an Aspect that cancels this character's, if its rank is at least the winner's."""
    obstacle: Defender | None = None
    """An opponent with no sheet."""
    target: Target | None = None
    """A number to meet."""
    defender: Defence | None = None
    """GM only: another character's move."""
    visibility: RollVisibility | None = None
    """Who sees the roll; by default, whoever sees the character."""
    label: Label | None = None
    """What the roll is for."""

    @model_validator(mode="after")
    def _one_opponent(self) -> Self:
        sent = [name for name in ("obstacle", "target", "defender") if getattr(self, name) is not None]
        if len(sent) != 1:
            place = sent[-1] if sent else "obstacle"
            raise field_error(msg("Send exactly one of `obstacle`, `target` and `defender`."), place)
        if self.damage and self.target is not None:
            raise field_error(msg("Failing a bare `target` costs no damage: send an `obstacle`."), "damage")
        if not self.damage and (self.armor or self.cancel_with):
            detail = msg("Nobody is harmed in a contest with no `damage`: leave this out.")
            raise field_error(detail, "armor" if self.armor else "cancel_with")
        return self

    def move_of(self, character_id: str) -> Move:
        fields = {name: getattr(self, name) for name in Move.model_fields if name != "character"}
        return Move(character=character_id, **fields)


class CharacterContest(TableDice, CharacterContestTerms):
    """A contest from a sheet, and the dice to roll it with."""


CONTESTED = EventType(
    "aspects.character.contested",
    moves.SheetRoll,
    moves.sheet_roll_text,
    public=("request", "result", "losses"),
    scorer=moves.score_on_sheets,
)


def _able_to_roll(table: TableView, character_id: str) -> Character:
    character = Character.in_play(table, character_id)
    character.require_can_roll(("aspect",))
    return character


@CHARACTER.after(_able_to_roll).command("POST /contests", CONTESTED, moves.MOVE)
def roll_character_contest(
    table: TableView, character: Character, body: CharacterContest
) -> Roll[moves.SheetRoll]:
    """Roll one contest from a sheet.

    Overload is paid on the sheets. Nobody takes damage, unless a GM sets `damage`.
    """
    table.require_gm_to_change({"defender": None, "damage": 0}, dict(body))
    move = body.move_of(character.id)
    sheets = moves.own_sheets(table, move) | _defending_sheets(table, body)

    def outcome_of(roll: moves.SheetRoll, _: moves.Sheets) -> Outcome[moves.SheetRoll]:
        return Outcome(roll, visibility=body.visibility or character.visibility, owner=character.owner)

    return moves.roll_on_sheets(table, sheets, _contest_of(table, move, body, sheets), body, outcome_of)


@CHARACTER.query("POST /contests/odds", moves.MOVE)
def get_character_contest_odds(
    table: TableView, character_id: str, body: CharacterContestTerms
) -> Job[ContestOdds]:
    """Preview a contest from a sheet.

    It is open to any member who may see every sheet in the contest.
    """
    move = body.move_of(table.get(Character, character_id).id)
    sheets = moves.visible_sheets(table, move) | _defending_sheets(table, body)
    return get_contest_odds(_contest_of(table, move, body, sheets))


def _defending_sheets(table: TableView, body: CharacterContestTerms) -> moves.Sheets:
    return moves.visible_sheets(table, body.defender, "defender") if body.defender else {}


def _contest_of(
    table: TableView, move: Move, body: CharacterContestTerms, sheets: moves.Sheets
) -> SheetContest:
    """If two sheets deal damage, the defender's guard and immunity apply, as they do in a round."""
    lineup, defence, defender = moves.lineup_of(table, sheets), body.defender, None
    attacker = lineup.attacker(move, (), foe=defence.character if defence and body.damage else None)
    if defence and body.damage:
        sheet = sheets[defence.character]
        defender = lineup.defender(with_guard(defence, sheet, sheet.guard), ("defender",), foe=move.character)
    elif defence:
        defender = lineup.defender(defence, ("defender",), foe=None)
    elif body.obstacle:
        require_allowed(body.obstacle, ("obstacle",))
        defender = SheetDefender(**body.obstacle.model_dump())
    return SheetContest(
        attacker=attacker, defender=defender, target=body.target, damage=body.damage, label=body.label
    )
