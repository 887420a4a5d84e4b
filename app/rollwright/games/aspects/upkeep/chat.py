"""`.hurt`, `.heal`, `.rest`, `.award` and `.approve`: what a GM does to a character."""

import re

from rollwright.engine.chat.conversation import Chat, not_understood
from rollwright.engine.event_texts import SeenEvent
from rollwright.games.aspects.characters.api import CharacterChange, approve_character
from rollwright.games.aspects.characters.cards import points_left, ranks_line, title
from rollwright.games.aspects.characters.prices import points
from rollwright.games.aspects.characters.shapes import Character
from rollwright.games.aspects.chat_refusals import approved
from rollwright.games.aspects.conflicts.chat import telling_the_end
from rollwright.games.aspects.typed_names import require_no_more, take_aspect, tidy
from rollwright.games.aspects.upkeep.api import (
    Award,
    CharacterAdjusted,
    CharacterAwarded,
    RankAdjustment,
    adjust_character,
    award_points,
    rest_character,
)
from rollwright.messages import msg
from rollwright.text.typed_words import Keywords
from rollwright.text.words import Words, escape_for_chat
from rollwright.validation import validated

_AMOUNT_FIRST = re.compile(r"(?P<amount>[0-9]{1,9})(?![0-9]) ?(?P<aspect>.*)", re.DOTALL)
_AMOUNT_LAST = re.compile(r"(?P<aspect>.*[^-+0-9 ]) ?(?P<amount>[0-9]{1,9})", re.DOTALL)
_POINTS = re.compile(r"([-+]?[0-9]{1,9})(?![0-9]) ?(.*)", re.DOTALL)
_UNITS = Keywords({True: "xp point points dice 点 点数 кость кости костей очко очка очков"})


def hurt(chat: Chat, text: str) -> None:
    _adjust(chat, text, -1)


def heal(chat: Chat, text: str) -> None:
    _adjust(chat, text, 1)


def _adjust(chat: Chat, text: str, sign: int) -> None:
    """The amount is never left out: `.hurt Golem 2` may name the copy "Golem 2"."""
    chat.table.viewer.require_role(adjust_character.minimum_role)
    character, text = approved(chat.character(Character)), tidy(text)
    typed = _AMOUNT_FIRST.fullmatch(text) or _AMOUNT_LAST.fullmatch(text)
    if not (typed and int(typed["amount"])):
        raise not_understood(msg("Give the Aspect, the number of ranks, and then the character."))
    aspect, rest = take_aspect(chat, character, typed["aspect"])
    require_no_more(rest)
    fields = {"aspect": aspect.id, "ranks": sign * int(typed["amount"]), "reason": ""}

    def tell(words: Words, event: SeenEvent[CharacterAdjusted]) -> str:
        after = event.data.character
        rank = after.aspect(aspect.id, ()).current_rank
        return words.about(
            title(words, after), f"{escape_for_chat(aspect.name)} {aspect.current_rank} → {rank}"
        )

    with telling_the_end(chat, character):
        chat.run(adjust_character(character.id, validated(RankAdjustment, fields)), tell, says_more=True)


def rest(chat: Chat, text: str) -> None:
    chat.table.viewer.require_role(rest_character.minimum_role)
    require_no_more(text)

    def tell(words: Words, event: SeenEvent[CharacterChange]) -> str:
        return words.say("Rested. {ranks}", ranks=ranks_line(words, event.data.character))

    chat.run(rest_character(approved(chat.character(Character)).id), tell)


def award(chat: Chat, text: str) -> None:
    chat.table.viewer.require_role(award_points.minimum_role)
    if not (typed := _POINTS.fullmatch(tidy(text))):
        raise not_understood(msg("Give the number of points, and then the character."))
    require_no_more("" if _UNITS.get(typed[2]) else typed[2])

    def tell(words: Words, event: SeenEvent[CharacterAwarded]) -> str:
        assert event.data.applied
        after, given = event.data.character, event.data.applied.points
        said = words.say(
            "Award for {name}: {points}",
            name=words.name(after.name),
            points="+" * (given > 0) + points(words, given),
        )
        return words.aside(said, [points_left(words, after)])

    body = validated(Award, {"points": int(typed[1]), "reason": ""})
    chat.run(award_points(approved(chat.character(Character)).id, body), tell, says_more=True)


def approve(chat: Chat, text: str) -> None:
    chat.table.viewer.require_role(approve_character.minimum_role)
    if text:
        chat.only([], chat.visible(Character))
    chat.run(approve_character(chat.character(Character).id))
