"""`.ww` with traits: a check or a save from the sheet, help, or a plain pool of the sheet's values."""

import re
from typing import Any

from rollwright.engine.chat import names
from rollwright.engine.chat.commands import chat_command
from rollwright.engine.chat.conversation import Chat, not_understood
from rollwright.engine.event_texts import SeenEvent
from rollwright.engine.table import Named, any_private
from rollwright.games.d10.characters.saved_rolls import with_saved_check
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.checks import from_sheets
from rollwright.games.d10.checks.api import CheckRoll, TableCheck, roll_table_check
from rollwright.games.d10.checks.opposed_chat import read_contest, roll_contest
from rollwright.games.d10.checks.roll_kinds import get_check_odds
from rollwright.games.d10.checks.sum_reading import Sum, names_a_trait, only_in_a_check, read_sum
from rollwright.games.d10.checks.text import check_odds_text, check_summary
from rollwright.games.d10.notation.writing import check_notation
from rollwright.games.d10.rules.checks import Check, CheckResult
from rollwright.games.d10.rules.odds_shapes import CheckOdds
from rollwright.games.d10.rules.sheet_checks import D10SheetCheckOdds
from rollwright.games.d10.rules.values import Stats
from rollwright.games.d10.sheets.text import willpower_text, working_text
from rollwright.games.d10.typed_text import TypedText
from rollwright.messages import msg
from rollwright.text.rolls import titled
from rollwright.text.words import Words, translatable
from rollwright.validation import validated

_FOR = re.compile(r"(?: (?:for|для)(?= |$)|[协協]助)(?![^()]*\))")
# These words could also start a label, as in `help Mei up`.
_HELP = re.compile(r"help(?:s|ing)? |помо(?:щь|гаю|чь) |[帮幫][助忙]?|支援|援助")
_LONGEST_DICE = 300


@chat_command(
    "ww w 检定 проверка",
    help=translatable(
        "`.ww dex+athletics(climb) dc3`: a check from your sheet, with a specialty and a DC\n"
        "`.ww dex+athletics+2 wp`: 2 more dice, and 3 for a point of willpower\n"
        "`.ww (dex+athletics)a9+1`: 9-again, and a bonus success\n"
        "`.ww will`: a save\n`.ww dex+athletics for Mei`: help another\n`.ww 7`: a plain pool\n"
        "`.ww dex+stealth vs Zombie perception`: an opposed check\n"
        "`.wwh` is private, and `.wwb` blind"
    ),
    example=translatable(".ww dex+athletics+2 dc3"),
    takes=names_a_trait,
    has_odds=True,
    is_check=True,
    mention_means="actor",
)
def _ww(chat: Chat, text: str) -> None:
    character = chat.character(StoredCharacter)
    text = with_saved_check(character, text)
    if contest := read_contest(chat, character, text):
        roll_contest(chat, character, contest)
        return
    helped, text = _helped(chat, character, text)
    read = read_sum(text, character.sheet)
    if not helped:
        _require_no_help_in(chat, read.terms.label or "")
    if (roll := read.as_sheet_roll()) is not None:
        _from_the_sheet(chat, character, read, roll | {"helping": helped and helped.id})
    elif helped:
        raise not_understood(only_in_a_check())
    else:
        _plain_pool(chat, character, read)


def _helped(chat: Chat, helper: StoredCharacter, text: str) -> tuple[Named | None, str]:
    """Whom the check is for, and the text without that. In a label, `look for clues` is no help."""
    typed = TypedText(text)
    if (after := typed.cut(_FOR)) is None or re.search('["“«「『]', typed.rest):  # quotes hold a label
        return None, text
    characters = chat.visible(StoredCharacter)
    if not read_sum(typed.rest, helper.sheet).terms.label:
        helped, after = chat.find_first(characters, after)
        return helped, f"{typed.rest} {after}"
    if any(_starts_with_a_name(chat, characters, each) for each in (after, after.rpartition(" ")[2])):
        raise not_understood(msg("To help someone, put `for` and the name before the label."))
    return None, text


def _require_no_help_in(chat: Chat, label: str) -> None:
    typed = TypedText(label)
    if typed.take(_HELP) and _starts_with_a_name(chat, chat.visible(StoredCharacter), typed.rest):
        raise not_understood(
            msg("To help them, put `for` before the name. If this is a label, start it with another word.")
        )


def _starts_with_a_name(chat: Chat, characters: list[Named], text: str) -> bool:
    found = [each for name, _ in names.name_first(text) for each in names.whole_matches(characters, name)]
    chat.is_secret |= any_private(found)
    return bool(found)


def _from_the_sheet(chat: Chat, character: StoredCharacter, read: Sum, roll: dict[str, Any]) -> None:
    if read.terms.lost_successes:
        raise not_understood(msg("A check from a sheet loses no more successes: take off dice instead."))
    roll |= read.terms.model_dump(exclude={"pool", "lost_successes"})
    roll.update(willpower=read.willpower, visibility=None if chat.visibility == "public" else chat.visibility)
    body, words = validated(from_sheets.D10CharacterCheckRequest, roll), chat.words
    if chat.wants_odds:

        def odds_lines(odds: D10SheetCheckOdds) -> str:
            return _odds_lines(words, character, odds, working_text(words, odds.parts), odds.check)

        job = from_sheets.get_d10_character_check_odds(chat.table, character.id, body)
        chat.say_later(job, odds_lines, secret=bool(body.visibility) or character.visibility != "public")
        return
    chat.roll(from_sheets.roll_d10_character_check(character.id, body), _tell)
    if body.willpower and not body.visibility:
        say_willpower(chat, character.id)


def say_willpower(chat: Chat, character_id: str) -> None:
    character, words = chat.table.get(StoredCharacter, character_id), chat.words
    left = willpower_text(words, Stats(character.sheet).derived())
    chat.say_about(
        character, words.about(words.name(character.name), left), topic=f"willpower of {character.id}"
    )


def _plain_pool(chat: Chat, character: StoredCharacter, read: Sum) -> None:
    """The working shows values of the sheet, so a private character's roll is private."""
    stats, words = Stats(character.sheet), chat.words
    visibility = character.visibility if chat.visibility == "public" else chat.visibility
    body = validated(TableCheck, dict(read.terms) | {"pool": read.pool(stats), "visibility": visibility})
    working = read.working(words, stats)
    if chat.wants_odds:
        chat.say_later(
            get_check_odds(body),
            lambda odds: _odds_lines(words, character, odds, working, body),
            secret=visibility != "public",
        )
        return

    def tell(_: Words, event: SeenEvent[CheckRoll]) -> str:
        return _roll_lines(words, words.name(character.name), event.data.request, event.data.result, working)

    chat.roll(roll_table_check(body), tell, has_extra_text=True)


def _tell(words: Words, event: SeenEvent[from_sheets.D10CharacterChecked]) -> str:
    roll, title = event.data, from_sheets.check_title(words, event)
    return _roll_lines(words, title, roll.request, roll.result, working_text(words, roll.parts or ()))


def _roll_lines(
    words: Words, title: str, check: Check | None, result: CheckResult | None, working: str
) -> str:
    """The outcome, and under it how it came about."""
    if check is None or result is None:
        return words.about(title, words.aside(words.say("fails with no roll"), [working]))
    summary = check_summary(words, check, result)
    outcome = words.aside(words.series([summary.verdict or "", summary.score]), summary.remarks)
    dice = f" {summary.dice}" if len(summary.dice) <= _LONGEST_DICE else ""
    heading = titled(words, title, check.label)
    return f"{words.about(heading, outcome)}\n{worked_out(working, check)}{dice}"


def _odds_lines(
    words: Words, character: StoredCharacter, odds: CheckOdds, working: str, check: Check | None
) -> str:
    chances = words.aside(*check_odds_text(words, odds)) if check else words.say("fails with no roll")
    heading = titled(words, words.name(character.name), check.label if check else None)
    return f"{words.about(heading, chances)}\n{worked_out(working, check)}"


def worked_out(working: str, check: Check | None) -> str:
    return " = ".join(filter(None, [working, check_notation(check) if check else ""]))
