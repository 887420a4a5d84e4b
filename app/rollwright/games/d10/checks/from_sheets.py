"""Checks from a stored sheet, and help with them. Their events hold ids, and never a sheet."""

from typing import Self

from pydantic import model_validator

from rollwright.dice.sources import Dice
from rollwright.engine.commands import Outcome, Prepared, roll_if
from rollwright.engine.event_texts import SeenEvent, name_of
from rollwright.engine.event_types import EventType, scored_if_rolled
from rollwright.engine.events import TableDice
from rollwright.engine.jobs import Job
from rollwright.engine.resources import Id, RollVisibility
from rollwright.engine.routes import answered_as
from rollwright.engine.table import TableView
from rollwright.games.d10.characters.api import ALIVE, IN_PLAY, UNABLE_TO_ACT, to_save
from rollwright.games.d10.characters.shapes import StoredCharacter, WaitingHelp, dice_of
from rollwright.games.d10.errors import D10Error
from rollwright.games.d10.rules.checks import Check, CheckResult, resolve_check
from rollwright.games.d10.rules.sheet_checks import (
    D10Attempt,
    D10Part,
    D10Roll,
    D10SheetCheckOdds,
    plan_check,
    resolve_if_rolled,
)
from rollwright.games.d10.rules.values import Stats
from rollwright.games.d10.rules.vitals import require_alive
from rollwright.games.d10.sheets.api import check_odds_job
from rollwright.games.d10.sheets.text import roll_text, save_text
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal, bad_field
from rollwright.shapes import MayBeAbsent, Shape, field_error
from rollwright.text.matching import match_key
from rollwright.text.words import Words

MAX_HELPERS = 100
_ERRORS = [*UNABLE_TO_ACT, D10Error.no_willpower, Error.limit_reached]


class D10CharacterCheck(D10Roll):
    """A check from a stored sheet. Help that waits for these traits is added, and used up."""

    helping: Id | None = None
    """Another character. The successes wait as its `help_dice`, in place of this helper's earlier ones."""
    visibility: RollVisibility | None = None
    """Who sees the roll. By default, whoever sees the character, or the one that it helps."""

    @model_validator(mode="after")
    def _can_help(self) -> Self:
        if self.helping:
            self.require_takes_help("helping")
        if self.helping and self.visibility == "blind":
            raise field_error(
                msg("Help shows in its dice, so it is never blind: leave this out."), "visibility"
            )
        return self


class D10CharacterCheckRequest(TableDice, D10CharacterCheck):
    """A check from a stored sheet, and the dice to roll it with."""


class RolledFromSheets(Shape):
    request: Check | None
    """The check that it came to; null if it fails with no roll."""
    result: CheckResult | None
    """What it rolled; null if it fails with no roll."""
    parts: MayBeAbsent[list[D10Part]] = None
    """The working. Only for a caller who may see every character in the event."""


@answered_as("D10CheckEvent")
class D10CharacterChecked(RolledFromSheets):
    """A check from a stored sheet, and its result."""

    character: str
    """The id of the character that rolled."""
    helping: str | None
    """The id of the character that it helps."""
    save: MayBeAbsent[str] = None
    """Which save it was, if any. Shown as `parts` is."""


def check_title(words: Words, event: SeenEvent[D10CharacterChecked]) -> str:
    check = event.data
    who = name_of(words, event, check.character)
    if check.helping:
        who = words.say("{helper} helps {name}", helper=who, name=name_of(words, event, check.helping))
    return words.series([who, save_text(words, check.save) if check.save else ""])


def _text(words: Words, event: SeenEvent[D10CharacterChecked]) -> str:
    roll = roll_text(words, event.data.request, event.data.result, event.data.parts or ())
    return words.series([check_title(words, event), roll])


CHECKED = EventType(
    "d10.character.checked",
    D10CharacterChecked,
    _text,
    public=("character", "helping", "request", "result"),
    scorer=scored_if_rolled(resolve_check, Check),
)


@ALIVE.command("POST /checks", CHECKED, _ERRORS)
def roll_d10_character_check(
    table: TableView, before: StoredCharacter, body: D10CharacterCheckRequest
) -> Prepared[D10CharacterChecked]:
    """Roll a check or a save from a d10 character's sheet.

    One who is down rolls only saves, unless it stays awake.
    """
    stats, helped, used = able_to_roll(before, body), _helped(table, before, body), help_for(before, body)
    check, parts = plan_check(stats, body, dice_of(used))
    # If the roll helps a private character, that one's owner must be able to see it.
    owner = (helped if helped and helped.visibility == "private" else before).owner
    visibility = body.visibility or (helped or before).visibility

    def run(dice: Dice) -> Outcome[D10CharacterChecked]:
        result = resolve_if_rolled(check, dice)
        roller = after_rolling(before, body, used) if result else before
        characters = [roller]
        if helped:
            characters = _with_help(table, roller, helped, body, result.successes if result else 0)
        data = D10CharacterChecked(
            character=before.id,
            helping=body.helping,
            save=body.save,
            request=check,
            result=result,
            parts=parts,
        )
        return Outcome(data, to_save(table, characters), visibility=visibility, owner=owner)

    return roll_if(check is not None, body, run)


@IN_PLAY.query("POST /checks/odds", _ERRORS)
def get_d10_character_check_odds(
    table: TableView, character_id: str, body: D10CharacterCheck
) -> Job[D10SheetCheckOdds]:
    """Preview a check from a d10 character's sheet.

    It is open to any member who may see the sheet.
    """
    character = table.get(StoredCharacter, character_id)
    character.require_approved()
    _helped(table, character, body)
    return check_odds_job(able_to_roll(character, body), body, dice_of(help_for(character, body)))


def able_to_roll(character: StoredCharacter, roll: D10Attempt) -> Stats:
    require_alive(stats := character.stats())
    if not roll.save:
        character.require_can_act(stats)
    return stats


def after_rolling(roller: StoredCharacter, roll: D10Attempt, used: list[WaitingHelp]) -> StoredCharacter:
    """Without the willpower and the help that the roll spent."""
    if roll.willpower:
        roller = roller.replace(sheet=Stats(roller.sheet).with_willpower(-1).sheet)
    return roller.replace(help=[each for each in roller.help if each not in used]) if used else roller


def _traits_of(roll: D10Attempt) -> list[str]:
    return sorted(map(match_key, roll.traits or ()))


def help_for(character: StoredCharacter, roll: D10Attempt) -> list[WaitingHelp]:
    return [each for each in character.help if each.traits == _traits_of(roll)]


def _helped(table: TableView, helper: StoredCharacter, roll: D10CharacterCheck) -> StoredCharacter | None:
    if roll.helping is None:
        return None
    if roll.helping == helper.id:
        raise bad_field(msg("A character cannot help itself: name another."), "helping")
    helped = table.get(StoredCharacter, roll.helping, ("helping",))
    helped.require_approved(("helping",))
    if len(_without_help_of(helper, helped)) >= MAX_HELPERS:
        detail = msg(
            "At most {most} helpers can wait for one character: let it roll first.", most=MAX_HELPERS
        )
        raise Refusal(Error.limit_reached, detail, ("helping",), limit=MAX_HELPERS)
    return helped


def _with_help(
    table: TableView, helper: StoredCharacter, helped: StoredCharacter, roll: D10CharacterCheck, dice: int
) -> list[StoredCharacter]:
    """The characters that change. A helper's new help takes the place of what it had waiting for anyone."""
    waiting = [WaitingHelp(helper=helper.id, traits=_traits_of(roll), dice=dice)] if dice else []
    characters = [
        helper.replace(helping=helped.id),
        helped.replace(help=[*_without_help_of(helper, helped), *waiting]),
    ]
    earlier = helper.helping and helper.helping != helped.id and table.load(StoredCharacter, helper.helping)
    if earlier and (left := _without_help_of(helper, earlier)) != earlier.help:
        characters.append(earlier.replace(help=left))
    return characters


def _without_help_of(helper: StoredCharacter, helped: StoredCharacter) -> list[WaitingHelp]:
    return [each for each in helped.help if each.helper != helper.id]
