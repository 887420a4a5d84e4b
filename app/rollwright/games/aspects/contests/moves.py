"""Whose Aspects a caller may name in a move, rolling moves on their sheets, and scoring those again."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from rollwright.dice.sources import Dice
from rollwright.engine.characters import require_gm_for_faces
from rollwright.engine.commands import Outcome, Roll
from rollwright.engine.event_texts import D, SeenEvent, name_of
from rollwright.engine.event_types import Json
from rollwright.engine.events import TableDice
from rollwright.engine.routes import Errors, answered_as
from rollwright.engine.table import TableView
from rollwright.games.aspects.characters.api import ASPECT_USE
from rollwright.games.aspects.characters.builds import require_gm_to_shield
from rollwright.games.aspects.characters.shapes import Character
from rollwright.games.aspects.conflicts.endings import with_sheets
from rollwright.games.aspects.contests.roll_kinds import CONTEST_ROLL, OVERLOAD
from rollwright.games.aspects.errors import AspectsError
from rollwright.games.aspects.rules.contests import ContestResult, Used, resolve_contest
from rollwright.games.aspects.rules.moves import Lineup, Loss, Move, Ref, SheetContest, apply_losses
from rollwright.games.aspects.rules.sheets import Sheet, SheetAspect
from rollwright.games.aspects.settings import AspectsSettings
from rollwright.messages import msg
from rollwright.refusal import Error, Place, Refusal
from rollwright.shapes import Shape
from rollwright.text.rolls import versus
from rollwright.text.words import Words

Sheets = dict[str, Character]
MOVE: Errors = [*OVERLOAD, *ASPECT_USE, AspectsError.overload_needs_source]
_USE_BY_FIELD: dict[str | int, str] = {"helpers": "help", "armor": "armor"}


@answered_as("SheetContestEvent")
class SheetRoll(Shape):
    """A contest between sheets. It discloses the Aspects used and their ranks, and nothing else."""

    request: SheetContest
    """The contest, as it was read off the sheets."""
    result: ContestResult
    """What it rolled."""
    losses: list[Loss]
    """The ranks lost: to damage first, then to overload."""


def sheet_roll_text(words: Words, event: SeenEvent[SheetRoll]) -> str:
    contest = event.data.request
    who = name_of(words, event, contest.attacker.character)
    if contest.defender and contest.defender.character:
        who = versus(words, who, name_of(words, event, contest.defender.character))
    return words.series([who, CONTEST_ROLL.line(words, contest, event.data.result)])


def visible_sheets(table: TableView, move: Move, *place: str) -> Sheets:
    """The approved characters that a move names. One that has offered its Aspect need not be visible."""
    sheets: Sheets = {}
    for inner, ref in move.refs():
        where = (*place, *inner, "character")
        giver = inner and table.controls(sheets[move.character]) and _giver(table, move, inner, ref)
        sheets[ref.character] = giver or table.get(Character, ref.character, where)
        sheets[ref.character].require_approved(where)
    return sheets


def own_sheets(table: TableView, move: Move, *place: str) -> Sheets:
    """As `visible_sheets`, for a move that the caller may make. Another member's Aspect needs an offer."""
    table.require_gm_to_change({"modifier": 0, "cancel_with": None, "as_target": False}, dict(move), *place)
    sheets = visible_sheets(table, move, *place)
    table.require_owner(sheets[move.character], *place, "character")
    for inner, ref in move.refs():
        if table.is_gm or not inner or _giver(table, move, inner, ref):
            continue
        if not table.controls(sheet := sheets[ref.character]):
            detail = msg("This Aspect is another member's: ask its owner to offer it for this use.")
            raise Refusal(Error.forbidden, detail, (*place, *inner, "character"))
        if inner == ("armor",) and not sheet.aspect(ref.aspect, where := (*place, *inner, "aspect")).armor:
            require_gm_to_shield(table, *where)
    return sheets


def lineup_of(table: TableView, sheets: Mapping[str, Character]) -> Lineup:
    house = table.settings(AspectsSettings)
    return Lineup(sheets, house.overload_crosses_access, house.overload_needs_source)


def roll_on_sheets(
    table: TableView,
    sheets: Sheets,
    contest: SheetContest,
    choice: TableDice,
    outcome_of: Callable[[SheetRoll, Sheets], Outcome[D]],
) -> Roll[D]:
    """`outcome_of` gets the roll and the sheets after it, which are saved."""
    require_gm_for_faces(table, choice, sheets.values())
    private = {sheet.id for sheet in sheets.values() if sheet.visibility == "private"}

    def run(dice: Dice) -> Outcome[D]:
        result = resolve_contest(contest, dice)
        after, losses = apply_losses(sheets, contest, result)
        for used, receiver, use in _support_in(contest):
            giver = after[str(used.character)]
            if offer := giver.offer_of(str(used.aspect), receiver, use):
                after[giver.id] = giver.without_offer(offer)
        roll = SheetRoll(request=contest.disclosed(result, private), result=result, losses=losses)
        return with_sheets(table, outcome_of(roll, after), *after.values())

    return Roll(choice, run)


def _giver(table: TableView, move: Move, inner: Place, ref: Ref) -> Character | None:
    """The character whose Aspect this is, if it has offered it to the mover for this place in the move."""
    giver = table.load(Character, ref.character)
    if not (giver and giver.offers and inner[0] in _USE_BY_FIELD):
        return None
    if ref.aspect:
        aspect = giver.lookup(ref.aspect)
    else:  # on a private sheet it must be named, or the answer would show that there is only one
        is_plain = len(giver.aspects) == 1 and table.sees(giver)
        aspect = giver.aspects[0] if is_plain else None
    return giver if aspect and giver.offer_of(aspect.name, move.character, _USE_BY_FIELD[inner[0]]) else None


def _support_in(contest: SheetContest) -> Iterator[tuple[Used, str, str]]:
    """Each Aspect that helps or shields, with the character that it serves, and how."""
    for side in (contest.attacker, contest.defender):
        if side and side.character:
            for helper in side.helpers:
                yield helper, side.character, "help"
            if side.armor:
                yield side.armor, side.character, "armor"


def score_on_sheets(data: Json, dice: Dice, _: Any) -> Json:
    contest = SheetContest.read(data["request"])
    result = resolve_contest(contest, dice)
    _, losses = apply_losses(_sheets_disclosed_by(contest), contest, result)
    return {"result": result, "losses": losses}


def _sheets_disclosed_by(contest: SheetContest) -> dict[str, Sheet]:
    """Sheets with just the Aspects that can lose ranks in this contest."""
    aspects: dict[str, list[SheetAspect]] = {}
    for side in filter(None, (contest.attacker, contest.defender)):
        for used, rank in ((side, side.rank), (side.armor, side.armor_rank)):
            if used and used.character:
                fields = {"id": used.aspect_id, "name": used.aspect, "rank": rank, "current_rank": rank}
                aspects.setdefault(used.character, []).append(SheetAspect.model_validate(fields))
    return {character: Sheet.model_construct(name="", aspects=found) for character, found in aspects.items()}
