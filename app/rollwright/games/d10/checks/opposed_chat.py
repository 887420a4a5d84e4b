"""`.ww dex+stealth vs Ghoul perception+investigation`: a check against another character's."""

import re
from typing import Any, NamedTuple

from rollwright.engine.chat.conversation import Chat, not_understood
from rollwright.engine.chat.several import ListReader
from rollwright.engine.table import Named, any_private
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.checks import opposed
from rollwright.games.d10.checks.sum_reading import VERSUS_WORD, Sum, names_a_trait, only_in_a_check, read_sum
from rollwright.games.d10.rules.opposed_sheets import D10OpposedSheetsOdds
from rollwright.games.d10.rules.sheets import D10Sheet
from rollwright.games.d10.typed_text import TypedText
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.text.odds import chance_text
from rollwright.validation import validated

_OPENS_A_LABEL = re.compile('["“«「『]')


class Contest(NamedTuple):
    active: Sum
    opponents: list[Named]
    passive: Sum


def read_contest(chat: Chat, character: StoredCharacter, text: str) -> Contest | None:
    """None unless a name and traits follow `vs`. In `.ww will against Ghoul`, the last words are a label."""
    typed = TypedText(text)
    if not (after := typed.cut(VERSUS_WORD)) or _OPENS_A_LABEL.search(typed.rest):
        return None
    candidates = chat.targets(StoredCharacter)
    entries, rest = ListReader(candidates).at_start(after.lstrip(". "))
    if not (entries and names_a_trait(rest)):
        return None
    # The opponent's sheet may be secret, so no refusal may depend on the names in it.
    active, passive = read_sum(typed.rest, character.sheet), read_sum(rest, D10Sheet())
    return Contest(active, chat.only_each(entries, candidates), passive)


def roll_contest(chat: Chat, character: StoredCharacter, contest: Contest) -> None:
    fields = {
        "active": _side(contest.active),
        "passive": _side(contest.passive),
        "label": " ".join(filter(None, [contest.active.terms.label, contest.passive.terms.label])) or None,
        "visibility": None if chat.visibility == "public" else chat.visibility,
    }

    def against(opponent: Named) -> None:
        body = validated(opposed.D10CharacterOpposedCheckRequest, fields | {"opponent": opponent.id})
        if chat.wants_odds:
            _odds(chat, character, opponent, body)
        else:
            chat.roll(opposed.roll_d10_character_opposed_check(character.id, body))

    chat.for_each(contest.opponents, against)


def require_sight_of(chat: Chat, others: list[Named]) -> None:
    """For odds."""
    if not set(others) <= set(chat.visible(StoredCharacter)):
        raise Refusal(Error.forbidden, msg("The odds would tell of a private sheet: ask a GM."))


def _side(read: Sum) -> dict[str, Any]:
    if (roll := read.as_sheet_roll()) is None:
        raise not_understood(only_in_a_check())
    if not read.terms.open or read.terms.lost_successes:
        raise not_understood(msg("An opposed check has no DC, and loses no successes."))
    return roll | read.terms.model_dump(include={"again", "bonus_successes"}) | {"willpower": read.willpower}


def _odds(
    chat: Chat, character: StoredCharacter, opponent: Named, body: opposed.D10CharacterOpposedCheck
) -> None:
    words = chat.words
    require_sight_of(chat, [opponent])

    def line(odds: D10OpposedSheetsOdds) -> str:
        sides = ((character.name, odds.active), (opponent.name, odds.passive))
        return words.series(
            chance_text(words, words.say("{side} wins", side=words.name(name)), chance)
            for name, chance in sides
        )

    is_secret = bool(body.visibility) or character.visibility != "public" or any_private([opponent])
    chat.say_later(
        opposed.get_d10_character_opposed_check_odds(chat.table, character.id, body), line, secret=is_secret
    )
