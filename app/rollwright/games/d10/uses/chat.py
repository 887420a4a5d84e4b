"""`.use`: an ability or a manoeuvre, on any number of targets."""

from rollwright.engine.chat import names
from rollwright.engine.chat.commands import chat_command
from rollwright.engine.chat.conversation import Chat, not_understood
from rollwright.engine.chat.several import ListReader
from rollwright.engine.table import Named, any_private
from rollwright.games.d10.attacks.effort_reading import (
    Effort,
    read_effort,
    take_action,
    targets_at_start,
    unknown_word,
    usable_abilities,
)
from rollwright.games.d10.characters.cards import vitals_line
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.checks.chat import worked_out
from rollwright.games.d10.checks.opposed_chat import require_sight_of
from rollwright.games.d10.combats.chat import suggest_ending_the_turn
from rollwright.games.d10.lines.scanning import Scanner
from rollwright.games.d10.rules.use_requests import D10UseOdds
from rollwright.games.d10.sheets.text import working_text
from rollwright.games.d10.typed_text import COMMA
from rollwright.games.d10.uses import at_table
from rollwright.games.d10.uses.text import use_lines, use_odds_lines
from rollwright.messages import msg, verbatim
from rollwright.refusal import Error, Refusal
from rollwright.text.rolls import USUAL_LENGTH
from rollwright.text.typed_words import Keywords
from rollwright.text.words import translatable
from rollwright.validation import validated

_SELF = Keywords({True: "me self myself 自己 自身 себя себе"})
_MOST_LISTED = 10
_ROOM_FOR_A_TARGET = 120


@chat_command(
    "use cast 使用 施展 施法 施放 применить",
    help=translatable(
        "`.use Fireball Zombie, Mei`: use an ability on its targets, and pay its cost\n"
        "`.use Blessing me`: on yourself\n"
        "`.use Fireball Zombie +2 wp`: with 2 more dice, and 3 for a point of willpower\n"
        "`.use grapple Zombie`, `.use stand up`: a manoeuvre. `.help manoeuvres` lists them\n"
        "`.odds .use Fireball Zombie`: the odds"
    ),
    example=translatable(".use Fireball Zombie"),
    has_odds=True,
)
def _use(chat: Chat, text: str) -> None:
    user, typed, effort = chat.character(StoredCharacter), Scanner(text), Effort()
    abilities = names.Names(usable_abilities(user))
    if not take_action(chat, typed, effort, abilities):
        raise _nothing_to_use(chat, abilities)
    targets = _targets(chat, typed, user)
    read_effort(chat, typed, user, effort)
    if typed.rest:
        raise unknown_word(typed) if targets else no_such_target()
    use_on(chat, user, effort, targets)


def _nothing_to_use(chat: Chat, abilities: list[Named]) -> Refusal:
    listed = chat.words.first_of([chat.words.name(each.name) for each in abilities], _MOST_LISTED)
    detail = msg(
        "First name a manoeuvre, or an ability that has a use: {names}. `.ability` adds one.",
        names=verbatim(listed) if listed else msg("none"),
    )
    return Refusal(Error.not_found, detail)


def _targets(chat: Chat, typed: Scanner, user: StoredCharacter) -> list[Named]:
    candidates = chat.targets(StoredCharacter)
    is_a_name = ListReader(candidates, takes_starts=False).at_start(typed.rest)[0]
    own = [each for each in candidates if each.id == user.id] if not is_a_name and typed.word(_SELF) else []
    typed.take(COMMA)
    entries, rest = targets_at_start(candidates, typed.rest, spaces_separate=True)
    typed.skip_to(rest)
    return own + (chat.only_each(entries, candidates) if entries else [])


def no_such_target() -> Refusal:
    detail = msg(
        "No such name is here. Name the foe first, and the weapon after a space. "
        "`.init` lists the fighters, and a GM adds an NPC with `.ri`."
    )
    return Refusal(Error.not_found, detail, example=None)


def use_on(chat: Chat, user: StoredCharacter, effort: Effort, targets: list[Named]) -> None:
    if effort.asks:
        raise not_understood(msg("Only a plain attack can ask for a defence. `.guard` sets one beforehand."))
    fields = effort.fields | {"targets": [each.id for each in targets]}
    body = validated(at_table.D10CharacterUseRequest, fields)
    if chat.wants_odds:
        _odds(chat, user, body, targets)
        return
    room = max(USUAL_LENGTH, _ROOM_FOR_A_TARGET * len(targets))
    done = chat.roll(
        at_table.use_d10_ability(user.id, body), lambda words, event: "\n".join(use_lines(words, event, room))
    )
    for target in (
        chat.table.linked(StoredCharacter, each.character) for each in done.data.targets if each.affected
    ):
        if target.visibility != "public":  # the channel has heard only how it looks
            chat.say_to_gms(vitals_line(chat.words, target), topic=target.id)
    suggest_ending_the_turn(chat, user)


def _odds(chat: Chat, user: StoredCharacter, body: at_table.D10CharacterUse, targets: list[Named]) -> None:
    words = chat.words
    require_sight_of(chat, targets)

    def lines(odds: D10UseOdds) -> str:
        working = worked_out(working_text(words, odds.parts), odds.check)
        own = words.about(words.name(user.name), working) if working else words.name(user.name)
        return "\n".join([own, *use_odds_lines(words, odds, [each.name for each in targets])])

    job = at_table.get_d10_character_use_odds(chat.table, user.id, body)
    chat.say_later(job, lines, secret=user.visibility != "public" or any_private(targets))
