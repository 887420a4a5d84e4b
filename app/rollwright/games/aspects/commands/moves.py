"""Whose Aspects a caller may name in a move, and rolling moves on their sheets."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from rollwright.dice.sources import Dice
from rollwright.engine.commands import Outcome, Roll
from rollwright.engine.events import TableDice
from rollwright.engine.table import TableView
from rollwright.games.aspects.commands.outcomes import with_sheets
from rollwright.games.aspects.models.characters import Character
from rollwright.games.aspects.models.contests import SheetRoll
from rollwright.games.aspects.models.settings import AspectsSettings
from rollwright.games.aspects.rules.contests import resolve_contest
from rollwright.games.aspects.rules.moves import Lineup, Move, Ref, SheetContest, Used, apply_losses
from rollwright.messages import msg
from rollwright.refusal import Error, Place, Refusal

Sheets = dict[str, Character]

_USE_BY_FIELD: dict[str | int, str] = {"helpers": "help", "armor": "armor"}


def controls(table: TableView, character: Character) -> bool:
    return table.is_gm or character.owner == table.viewer.member_id


def visible_sheets(table: TableView, move: Move, *place: str) -> Sheets:
    """The approved characters that a move names. An offer stands in for seeing the sheet that it is from."""
    sheets: Sheets = {}
    for inner, ref in move.refs():
        where = (*place, *inner, "character")
        giver = inner and controls(table, sheets[move.character]) and _giver(table, move, inner, ref)
        sheets[ref.character] = giver or table.get(Character, ref.character, where)
        sheets[ref.character].require_approved(where)
    return sheets


def own_sheets(table: TableView, move: Move, *place: str) -> Sheets:
    """As `visible_sheets`, for a move that the caller may make: nobody spends another's ranks unasked."""
    table.require_gm_to_change({"modifier": 0, "cancel_with": None, "as_target": False}, dict(move), *place)
    sheets = visible_sheets(table, move, *place)
    table.require_owner(sheets[move.character], *place, "character")
    for inner, ref in move.refs():
        if table.is_gm or not inner or _giver(table, move, inner, ref):
            continue
        if not controls(table, sheet := sheets[ref.character]):
            detail = msg("This Aspect is another member's: ask its owner to offer it for this use.")
            raise Refusal(Error.forbidden, detail, (*place, *inner, "character"))
        if inner == ("armor",) and not sheet.aspect(ref.aspect, where := (*place, *inner, "aspect")).armor:
            require_gm_to_shield(table, *where)
    return sheets


def require_gm_to_shield(table: TableView, *place: str | int) -> None:
    table.require_gm(msg("shield with an Aspect that is not armour"), *place)


def lineup_of(table: TableView, sheets: Mapping[str, Character]) -> Lineup:
    house = table.settings(AspectsSettings)
    return Lineup(sheets, house.overload_crosses_access, house.overload_needs_source)


def roll_on_sheets(
    table: TableView,
    sheets: Sheets,
    contest: SheetContest,
    choice: TableDice,
    outcome_of: Callable[[SheetRoll, Sheets], Outcome[Any]],
) -> Roll:
    """`outcome_of` gets the roll and the sheets after it, which are saved."""
    if choice.faces is not None and any(sheet.owner != table.viewer.member_id for sheet in sheets.values()):
        table.require_gm(msg("send `faces` for a roll with another member's character"), "faces")
    private = {sheet.id for sheet in sheets.values() if sheet.visibility == "private"}

    def run(dice: Dice) -> Outcome[Any]:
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
    else:  # whether that is allowed would tell how many Aspects a private sheet has
        is_plain = len(giver.aspects) == 1 and table.viewer.sees(*giver.audience())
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
