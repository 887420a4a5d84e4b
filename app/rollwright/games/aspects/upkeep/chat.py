"""`.hurt`, `.heal`, `.rest`, `.award` and `.approve`: what a GM does to a character."""

import re

from rollwright.engine.chat.commands import chat_command
from rollwright.engine.chat.conversation import Chat, not_understood
from rollwright.engine.chat.party import drafts_among
from rollwright.engine.event_texts import SeenEvent
from rollwright.games.aspects.characters.api import CharacterChange, approve_character
from rollwright.games.aspects.characters.cards import points_left, ranks_line, title
from rollwright.games.aspects.characters.prices import points
from rollwright.games.aspects.characters.shapes import Character
from rollwright.games.aspects.chat_refusals import approved
from rollwright.games.aspects.conflicts.chat import telling_the_end
from rollwright.games.aspects.typed_names import require_no_more, take_aspect, tidy
from rollwright.games.aspects.upkeep import api
from rollwright.messages import msg
from rollwright.text.typed_words import Keywords
from rollwright.text.words import Words, escape_for_chat, translatable
from rollwright.validation import validated

_AMOUNT_FIRST = re.compile(r"(?P<amount>[0-9]{1,9})(?![0-9]) ?(?P<aspect>.*)", re.DOTALL)
_AMOUNT_LAST = re.compile(r"(?P<aspect>.*[^-+0-9 ]) ?(?P<amount>[0-9]{1,9})", re.DOTALL)
_POINTS = re.compile(r"(?:по |各)?([-+]?[0-9]{1,9})(?![0-9]) ?(.*)", re.DOTALL)
_UNITS = Keywords({True: "xp point points dice 点 点数 кость кости костей очко очка очков"})


@chat_command(
    "hurt 伤害 受伤 урон",
    help=translatable("Aspects: `.hurt Running 1 Anya`: a GM takes ranks off an Aspect"),
    example=translatable(".hurt Running 1 Anya"),
    names_a_character=True,
)
def hurt(chat: Chat, text: str) -> None:
    _adjust(chat, text, -1)


@chat_command(
    "heal 治疗 лечить",
    help=translatable("Aspects: `.heal Running 1 Anya`: a GM gives lost ranks back"),
    example=translatable(".heal Running 1 Anya"),
    names_a_character=True,
)
def heal(chat: Chat, text: str) -> None:
    _adjust(chat, text, 1)


def _adjust(chat: Chat, text: str, sign: int) -> None:
    """The amount is required, because in `.hurt Golem 2` the number may be part of a copy's name."""
    chat.table.viewer.require_role(api.adjust_character.minimum_role)
    character, text = approved(chat.character(Character)), tidy(text)
    typed = _AMOUNT_FIRST.fullmatch(text) or _AMOUNT_LAST.fullmatch(text)
    if not (typed and int(typed["amount"])):
        raise not_understood(msg("Give the Aspect, the number of ranks, and then the character."))
    aspect, rest = take_aspect(chat, character, typed["aspect"])
    require_no_more(rest)
    fields = {"aspect": aspect.id, "ranks": sign * int(typed["amount"]), "reason": ""}

    def tell(words: Words, event: SeenEvent[api.CharacterAdjusted]) -> str:
        after = event.data.character
        rank = after.aspect(aspect.id, ()).current_rank
        return words.about(
            title(words, after), f"{escape_for_chat(aspect.name)} {aspect.current_rank} → {rank}"
        )

    with telling_the_end(chat, character):
        chat.run(api.adjust_character.with_fields(character.id, **fields), tell, has_extra_text=True)


@chat_command(
    "rest 休息 отдых",
    help=translatable("Aspects: `.rest Anya`: a GM restores all ranks and epic Aspects"),
    example=translatable(".rest Anya"),
    names_a_character=True,
)
def rest(chat: Chat, text: str) -> None:
    chat.table.viewer.require_role(api.rest_character.minimum_role)
    require_no_more(text)

    def tell(words: Words, event: SeenEvent[CharacterChange]) -> str:
        return words.say("Rested. {ranks}", ranks=ranks_line(words, event.data.character))

    chat.run(api.rest_character(approved(chat.character(Character)).id), tell)


@chat_command(
    "award 奖励 награда",
    help=translatable("Aspects: `.award 3 Anya`: a GM gives points for `.buy`"),
    example=translatable(".award 3 Anya"),
    names_a_character=True,
)
def award(chat: Chat, text: str) -> None:
    chat.table.viewer.require_role(api.award_points.minimum_role)
    if not (typed := _POINTS.fullmatch(tidy(text))):
        raise not_understood(msg("Give the number of points, and then the character."))
    require_no_more("" if _UNITS.get(typed[2]) else typed[2])

    def tell(words: Words, event: SeenEvent[api.CharacterAwarded]) -> str:
        assert event.data.applied
        after, given = event.data.character, event.data.applied.points
        said = words.say(
            "Award for {name}: {points}",
            name=words.name(after.name),
            points="+" * (given > 0) + points(words, given),
        )
        return words.aside(said, [points_left(words, after)])

    body = validated(api.Award, {"points": int(typed[1]), "reason": ""})
    chat.run(api.award_points(approved(chat.character(Character)).id, body), tell, has_extra_text=True)


@chat_command(
    "approve 批准 одобрить",
    help=translatable("Aspects: `.approve Anya`: a GM lets a player's draft into play"),
    example=translatable(".approve Anya"),
    names_a_character=True,
    all_means=drafts_among,
)
def approve(chat: Chat, text: str) -> None:
    chat.table.viewer.require_role(approve_character.minimum_role)
    if text:
        chat.only([], chat.visible(Character))
    chat.run(approve_character(chat.character(Character).id))
