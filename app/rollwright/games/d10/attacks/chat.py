"""`.atk` and `.guard`: an attack, and what a defender spends on each."""

from functools import partial
from typing import Any

from rollwright.engine.chat.commands import chat_command
from rollwright.engine.chat.conversation import Chat, not_understood
from rollwright.engine.chat.several import names_one_of
from rollwright.engine.chat.words import CLEAR, OFF
from rollwright.engine.table import Named
from rollwright.games.d10.attacks import api
from rollwright.games.d10.attacks.effort_reading import (
    Effort,
    read_effort,
    take_name,
    targets_at_start,
    unknown_word,
)
from rollwright.games.d10.characters.api import update_d10_character
from rollwright.games.d10.characters.cards import vitals_line
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.checks.chat import say_willpower, worked_out
from rollwright.games.d10.checks.opposed_chat import require_sight_of
from rollwright.games.d10.checks.sum_reading import SPEND_WILLPOWER
from rollwright.games.d10.combats.chat import NEXT_STEP, fighters_with_no_sheet, suggest_ending_the_turn
from rollwright.games.d10.lines.scanning import Scanner
from rollwright.games.d10.prompts.api import declare_d10_attack
from rollwright.games.d10.rules.attacks import D10AttackOdds
from rollwright.games.d10.sheets.text import working_text
from rollwright.games.d10.typed_text import ANY_NUMBER, TypedText, put_once
from rollwright.games.d10.uses.chat import no_such_target, use_on
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.text.odds import chance_text, decimal_text
from rollwright.text.typed_words import Keywords
from rollwright.text.words import translatable
from rollwright.validation import validated

_USUAL_GUARD = Keywords({True: f"{OFF} {CLEAR}"})


@chat_command(
    "atk attack 攻击 атака атакую атаковать",
    help=translatable(
        "Infinite Horror:\n"
        "`.atk Zombie`: attack with bare hands\n"
        "`.atk Zombie Pistol +2 wp`: with a weapon, 2 more dice, and 3 for a point of willpower\n"
        "`.atk Zombie Pistol short burst`, `.atk Zombie grapple`: `.help manoeuvres` lists these\n"
        "`.atk Mei ask`: the defender first chooses its defence, with `.answer`\n"
        "Players can name an NPC once it is in the combat"
    ),
    example=translatable(".atk Zombie"),
    takes_an_actor=lambda chat, text: names_one_of(chat.visible(StoredCharacter), text),
    has_odds=True,
)
def _atk(chat: Chat, text: str) -> None:
    attacker, typed = chat.character(StoredCharacter), Scanner(text)
    defenders = _defenders(chat, typed)
    effort = read_effort(chat, typed, attacker, Effort())
    if typed.rest and ("weapon" in effort.fields or typed.peek(ANY_NUMBER)):
        raise unknown_word(typed)
    if typed.rest:  # taken for a label, a misspelt weapon would become a brawl
        effort.fields["weapon"] = typed.rest
    # A burst or a charge at several is one action, which is paid for once.
    if not effort.is_only_an_attack or (len(defenders) > 1 and "manoeuvres" in effort.fields):
        use_on(chat, attacker, effort, defenders)
    elif effort.asks and not chat.wants_odds:
        chat.for_each(defenders, partial(_declare, chat, attacker, effort.fields))
    else:
        chat.for_each(defenders, partial(_attack, chat, attacker, effort.fields))


def _declare(chat: Chat, attacker: StoredCharacter, effort: dict[str, Any], defender: Named) -> None:
    chat.roll(declare_d10_attack.with_fields(attacker.id, defender=defender.id, **effort))
    chat.ping(chat.table.linked(StoredCharacter, defender.id))
    chat.say(chat.words.say("`.answer` meets it, and `.answer wp` adds willpower."), topic=NEXT_STEP)


def _attack(chat: Chat, attacker: StoredCharacter, effort: dict[str, Any], defender: Named) -> None:
    body = validated(api.D10CharacterAttackRequest, {"defender": defender.id, **effort})
    if chat.wants_odds:
        _odds(chat, attacker, defender, body)
        return
    lines = 1 if chat.is_one_of_several else None
    done = chat.roll(
        api.roll_d10_character_attack(attacker.id, body),
        lambda words, event: "\n".join(api.attack_clauses(words, event)[:lines]),
    )
    if body.willpower:
        say_willpower(chat, attacker.id)
    if done.data.damage:
        _say_health(chat, attacker, chat.table.linked(StoredCharacter, defender.id))
    suggest_ending_the_turn(chat, attacker)


def _say_health(chat: Chat, attacker: StoredCharacter, defender: StoredCharacter) -> None:
    """If a private character takes part, the attack's text lacks the defender's health, so this adds it."""
    if defender.visibility != "public":
        chat.say_to_gms(vitals_line(chat.words, defender), topic=defender.id)
    elif attacker.visibility != "public":
        chat.say(vitals_line(chat.words, defender), topic=defender.id)


def _defenders(chat: Chat, typed: TypedText) -> list[Named]:
    if not typed.rest:
        raise not_understood(msg("Name whom to attack."))
    targets = chat.targets(StoredCharacter)
    entries, rest = targets_at_start(targets, typed.rest)
    if not entries:
        if take_name(typed, fighters_with_no_sheet(chat.table)):
            detail = msg("This fighter has no sheet: roll with `.ww`, and the GM judges the result.")
            raise Refusal(Error.bad_command, detail, example=None)
        raise no_such_target()
    typed.skip_to(rest)
    return chat.only_each(entries, targets)


def _odds(
    chat: Chat, attacker: StoredCharacter, defender: Named, body: api.D10CharacterAttackRequest
) -> None:
    words = chat.words
    require_sight_of(chat, [defender])

    def lines(odds: D10AttackOdds) -> str:
        title = words.say(
            "{attacker} attacks {defender}",
            attacker=words.name(attacker.name),
            defender=words.name(defender.name),
        )
        chances = [
            chance_text(
                words, words.say("any damage"), sum(each.at_least for each in odds.distribution[1:2])
            ),
            words.say("mean damage {mean}", mean=decimal_text(words, odds.mean, 2)),
            chance_text(words, words.say("it goes down"), odds.down),
        ]
        working = worked_out(working_text(words, odds.parts), odds.check)
        return f"{words.aside(title, chances)}\n{working}"

    is_secret = {attacker.visibility, defender.visibility} != {"public"}
    chat.say_later(api.get_d10_character_attack_odds(chat.table, attacker.id, body), lines, secret=is_secret)


@chat_command(
    "guard 防守 оборона",
    help=translatable(
        "`.guard wp`: from now on, spend a point of willpower on each attack on you, for 3 more defence\n"
        "`.guard 1`: use only 1 defence success on each\n`.guard off`: no willpower, and all successes"
    ),
    example=translatable(".guard wp"),
    mention_means="actor",
)
def _guard(chat: Chat, text: str) -> None:
    character, typed, words = chat.character(StoredCharacter), TypedText(text), chat.words
    choices: dict[str, Any] = {}
    while typed.rest and not _USUAL_GUARD.get(text):
        if typed.take(SPEND_WILLPOWER):
            put_once(choices, "willpower", True)
        elif (successes := typed.number()) is not None:
            put_once(choices, "successes", successes)
        else:
            typed.require_end()

    def line(*_: object) -> str:
        guard = chat.table.get(StoredCharacter, character.id).guard
        return words.say(
            "On each attack, {name} spends willpower: {willpower}; defence successes: {successes}",
            name=words.name(character.name),
            willpower=int(guard.willpower),
            successes=words.say("all") if guard.successes is None else guard.successes,
        )

    edit = update_d10_character.with_fields(
        character.id, guard={"willpower": False, "successes": None} | choices
    )
    if not (text and chat.run(edit, line).data):
        chat.say_about(character, line())
