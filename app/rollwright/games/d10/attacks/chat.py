"""`.atk`: an attack, with its wounds."""

import re
from functools import partial
from typing import Any

from rollwright.engine.chat import names
from rollwright.engine.chat.commands import chat_command
from rollwright.engine.chat.conversation import Chat, not_understood
from rollwright.engine.chat.several import ListReader
from rollwright.engine.table import Named
from rollwright.games.d10.attacks import api
from rollwright.games.d10.characters.cards import vitals_line
from rollwright.games.d10.characters.gear_chat import named
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.checks.chat import say_willpower, worked_out
from rollwright.games.d10.checks.sum_reading import SPEND_WILLPOWER
from rollwright.games.d10.combats.chat import NEXT_STEP, fighters_with_no_sheet
from rollwright.games.d10.combats.shapes import StoredCombat
from rollwright.games.d10.rules.attacks import D10AttackOdds
from rollwright.games.d10.sheets.text import working_text
from rollwright.games.d10.typed_text import ANY_NUMBER, SIGNED, TypedText, put_once
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.text.odds import chance_text, decimal_text
from rollwright.text.words import translatable
from rollwright.validation import validated

_BEFORE_A_LABEL = re.compile("#")


@chat_command(
    "atk attack 攻击 атака",
    help=translatable(
        "Infinite Horror:\n"
        "`.atk Zombie`: attack with bare hands\n"
        "`.atk Zombie Pistol +2 wp`: with a weapon, 2 more dice, and 3 for a point of willpower\n"
        "Players can name an NPC once it is in the combat"
    ),
    example=translatable(".atk Zombie"),
    has_odds=True,
)
def _atk(chat: Chat, text: str) -> None:
    attacker, typed = chat.character(StoredCharacter), TypedText(text)
    defenders = _defenders(chat, typed)
    effort = _effort(chat, typed, attacker)
    chat.for_each(defenders, partial(_attack, chat, attacker, effort))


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
    combat = chat.table.linked(StoredCombat, attacker.combat) if attacker.combat else None
    if combat and not combat.started and combat.turn == combat.fighter_of(attacker.id).id:
        chat.say(chat.words.say("`.init end` passes the turn on."), topic=NEXT_STEP)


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
    entries, rest = ListReader(targets).at_start(typed.rest)
    if not entries:
        if _take_name(typed, fighters_with_no_sheet(chat.table)):
            detail = msg("This fighter has no sheet: roll with `.ww`, and the GM judges the result.")
            raise Refusal(Error.bad_command, detail, example=None)
        detail = msg(
            "No such name is here. Name the foe first, and the weapon after a space. "
            "`.init` lists the fighters, and a GM adds an NPC with `.ri`."
        )
        raise Refusal(Error.not_found, detail, example=None)
    typed.skip_to(rest)
    return chat.only_each(entries, targets)


def _take_name(typed: TypedText, candidates: list[Named]) -> list[Named]:
    """A modifier needs no space before it, but `AK-47` may be a name."""
    text = typed.rest
    before_a_sign = [(text[:at], text[at:]) for at in range(1, len(text)) if text[at] in "+-＋－"]
    readings = sorted([*names.name_first(text), *before_a_sign], key=lambda reading: len(reading[1]))
    found, rest = names.first_match(candidates, readings)
    if found:
        typed.skip_to(rest)
    return found


def _effort(chat: Chat, typed: TypedText, attacker: StoredCharacter) -> dict[str, Any]:
    fields: dict[str, Any] = {"modifier": 0}
    weapons = names.Names(named(attacker, "weapons"))
    while typed.rest:
        if typed.take(SPEND_WILLPOWER):
            put_once(fields, "willpower", True)
        elif (dice := typed.number(SIGNED)) is not None:
            fields["modifier"] += dice
        elif typed.take(_BEFORE_A_LABEL):
            return fields | {"label": typed.rest or None}
        elif "weapon" in fields:  # most words after a weapon are manoeuvres, which must not become a label
            detail = msg(
                "“{part}” is not read in an attack, which takes a weapon, dice to add or take, and `wp`. "
                "If it is a label, put # before it.",
                part=typed.rest[:40],
            )
            raise not_understood(detail)
        elif found := _take_name(typed, weapons):
            fields["weapon"] = chat.only(found, weapons).name
        elif typed.peek(ANY_NUMBER):
            raise not_understood(msg("Put + or - before the dice to add or take."))
        else:  # taken for a label, a misspelt weapon would become a brawl
            return fields | {"weapon": typed.rest}
    return fields


def _odds(
    chat: Chat, attacker: StoredCharacter, defender: Named, body: api.D10CharacterAttackRequest
) -> None:
    words = chat.words
    if defender not in chat.visible(StoredCharacter):
        raise Refusal(Error.forbidden, msg("The odds would tell of a private sheet: ask a GM."))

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
