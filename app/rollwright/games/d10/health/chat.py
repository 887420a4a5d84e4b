"""`.hurt`, `.heal`, `.rest`, `.meditate`, `.aid` and `.awake`."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rollwright.engine.chat import names
from rollwright.engine.chat.commands import chat_command
from rollwright.engine.chat.conversation import Chat, not_understood
from rollwright.engine.commands import Command, CommandType
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.checks.sum_reading import Sum, read_sum
from rollwright.games.d10.health import api
from rollwright.games.d10.health.rest import meditate_d10_character, rest_d10_character
from rollwright.games.d10.lines import clauses
from rollwright.games.d10.lines.scanning import Scanner
from rollwright.games.d10.lines.vocabulary import WOUND_SPELLINGS
from rollwright.games.d10.rules.vocabularies import CONDITIONS
from rollwright.games.d10.typed_text import ANY_NUMBER, TypedText, amounts_in
from rollwright.messages import msg
from rollwright.text.matching import same_name_in
from rollwright.text.typed_words import Keywords
from rollwright.text.words import translatable

WOUND_WORDS = Keywords(WOUND_SPELLINGS)
_SPANS = Keywords(
    {
        "minute": "m min minute minutes 分 分钟 м мин минута минуты минут",
        "hour": "h hour hours 时 小时 个小时 ч час часа часов",
        "day": "d day days 天 日 д день дня дней",
        "week": "w week weeks 周 週 星期 н неделя неделю недели недель",
    }
)
_MINUTES = {"minute": 1, "hour": 60, "day": 24 * 60, "week": 7 * 24 * 60}
_LONGEST_CONDITION = 30
_BETWEEN_FILMS = Keywords({True: "film films 影片之间 影片 主神 фильм"})


def _wounds(command: CommandType[..., Any], chat: Chat, text: str) -> None:
    hint = msg("Give each number its kind of wound: B for bashing, L for lethal or A for aggravated.")
    amounts = amounts_in(text, WOUND_WORDS, hint)
    chat.run(command.with_fields(chat.character(StoredCharacter).id, **amounts))


@chat_command(
    "rest 休息 отдых",
    help=translatable(
        "Infinite Horror:\n"
        "`.rest 8h`, `.rest 2d Mei`: wounds, willpower and pools come back with time\n"
        "`.rest 30m pain`: each 15 minutes give a save against a condition, this one first\n"
        "`.rest film`: between films, where each aggravated wound costs 200 points, "
        "and a condition's point 50"
    ),
    example=translatable(".rest 8h"),
    names_a_character=True,
)
def _rest(chat: Chat, text: str) -> None:
    is_between_films, rest = _BETWEEN_FILMS.at_start(text)
    if is_between_films:
        on_the_character(partial(rest_d10_character.with_fields, between_films=True), chat, rest)
        return
    hint = msg("Say how long: m for minutes, h for hours, d for days or w for weeks.")
    text, condition = _without_a_condition(text)
    spans = amounts_in(text, _SPANS, hint)
    if min(spans.values()) < 0:
        raise not_understood(hint)
    minutes = sum(_MINUTES[unit] * amount for unit, amount in spans.items())
    character = chat.character(StoredCharacter)
    chat.run(rest_d10_character.with_fields(character.id, minutes=minutes, save_against=condition))


def _without_a_condition(text: str) -> tuple[str, str | None]:
    """The text up to the name of a condition at its end, and that condition's id."""
    for start in range(max(len(text) - _LONGEST_CONDITION, 1), len(text)):
        if condition := CONDITIONS.find(text[start:]):
            return text[:start], condition
    return text, None


@chat_command(
    "meditate 冥想 打坐 медитация",
    help=translatable(
        "`.meditate Mana`: roll the attributes of a pool's maximum, and regain a point for each success\n"
        "`.meditate Mana int+resolve`: roll these instead"
    ),
    example=translatable(".meditate Mana int+resolve"),
    names_a_character=True,
)
def _meditate(chat: Chat, text: str) -> None:
    character = chat.character(StoredCharacter)
    meters = character.sheet.meters
    readings = [(name, "") for name in meters] if not text and len(meters) == 1 else names.name_first(text)
    meter, rest = next((each for each in readings if same_name_in(meters, each[0])), (None, ""))
    if meter is None:
        raise not_understood(msg("Name one of this character's pools. `.st show` lists them."))
    traits = None
    if rest:
        read = read_sum(rest, character.sheet)
        traits = (read.as_sheet_roll() or {}).get("traits")
        if not traits or read != Sum(traits=read.traits):
            raise not_understood(msg("After the pool, name only the one or two traits to roll."))
    chat.run(meditate_d10_character.with_fields(character.id, meter=meter, traits=traits))


def on_the_character(command: Callable[[str], Command[Any]], chat: Chat, text: str) -> None:
    """For a command that takes nothing but a name."""
    TypedText(text).require_end(msg("No such name is here."))
    chat.run(command(chat.character(StoredCharacter).id))


@chat_command(
    "hurt 伤害 受伤 урон",
    help=translatable(
        "Infinite Horror: `.hurt 3L`, `.hurt 2B 1A Mei`: bashing (B), lethal (L) or aggravated (A) wounds\n"
        "`.hurt 3L fire Mei`: with a type, her protections apply"
    ),
    example=translatable(".hurt 3L"),
    names_a_character=True,
)
def _hurt(chat: Chat, text: str) -> None:
    if blow := _typed_blow(text):
        chat.run(api.damage_d10_character.with_fields(chat.character(StoredCharacter).id, **blow))
    else:
        _wounds(api.damage_d10_character, chat, text)


def _typed_blow(text: str) -> dict[str, Any] | None:
    """Such as `3L fire`. None if the damage has no type or tag."""
    line = Scanner(text)
    found = line.attempt(partial(clauses.damage, line))
    [blow] = found["damage"] if found else [{}]
    if not (blow.get("types") or blow.get("tags")):
        return None
    if not blow.get("amount", "").isdigit() or line.peek(ANY_NUMBER):
        raise not_understood(
            msg("Damage with a type takes one number and one kind of wound, as in `3L fire`.")
        )
    line.require_end(msg("No such name is here."))
    return {blow.pop("wound"): int(blow.pop("amount")), **blow}


@chat_command(
    "heal 治疗 лечить",
    help=translatable("Infinite Horror: `.heal 2B`, `.heal 1L Mei`: heal wounds of that kind"),
    example=translatable(".heal 2B"),
    names_a_character=True,
)
def _heal(chat: Chat, text: str) -> None:
    _wounds(api.heal_d10_character, chat, text)


@chat_command(
    "aid 急救 перевязать",
    help=translatable("`.aid Mei`: first aid stops a character's dying, until it is next hurt"),
    example=translatable(".aid Mei"),
    names_a_character=True,
)
def _aid(chat: Chat, text: str) -> None:
    on_the_character(api.give_d10_first_aid, chat, text)


@chat_command(
    "awake 清醒 держаться",
    help=translatable("`.awake`: spend 1 willpower to act while you are down"),
    example=translatable(".awake"),
    names_a_character=True,
)
def _awake(chat: Chat, text: str) -> None:
    on_the_character(api.keep_d10_character_awake, chat, text)
