"""`.atk` and `.def`: a round, or a challenge and its answer."""

import re

from rollwright.engine.chat.commands import chat_command
from rollwright.engine.chat.conversation import Chat
from rollwright.engine.chat.several import names_one_of
from rollwright.engine.chat.words import DELETE
from rollwright.engine.table import Named
from rollwright.games.aspects.characters.shapes import Character
from rollwright.games.aspects.chat_refusals import about, approved, require_no_roll_options
from rollwright.games.aspects.conflicts import challenges
from rollwright.games.aspects.conflicts.chat import (
    challenge_prompt,
    is_seen_to_be_out,
    known_as,
    no_fight,
    telling_the_end,
)
from rollwright.games.aspects.conflicts.endings import active_conflicts, participant
from rollwright.games.aspects.conflicts.rounds import RoundRequest, get_round_odds, roll_round
from rollwright.games.aspects.conflicts.shapes import NewChallenge, StoredChallenge, StoredConflict
from rollwright.games.aspects.contests.chat import chances, say_odds
from rollwright.games.aspects.contests.chat_lines import sheet_roll_lines
from rollwright.games.aspects.contests.move_reading import (
    CLAUSES,
    is_all_public,
    read_move,
    require_aspect,
    wear_armor,
)
from rollwright.games.aspects.typed_names import MOST_LISTED, aspect_names, matches, matches_after, tidy
from rollwright.messages import Message, msg, verbatim
from rollwright.refusal import Error, Refusal
from rollwright.text.typed_words import Keywords
from rollwright.text.words import Words, translatable
from rollwright.validation import validated

_DELETE = Keywords({True: DELETE})
_AT = re.compile(r"(?:^| )(?:at|on|vs|against|в|на|по|против) |[对對]", re.IGNORECASE)

Waiting = tuple[StoredConflict, StoredChallenge]


@chat_command(
    "atk attack 攻击 атака атакую атаковать",
    help=translatable(
        "Aspects: `.atk Golem Telekinesis`: an NPC defends at once, and a player is asked how\n"
        "`.atk Golem Telekinesis^1 & Running`: overloaded by 1, with another Aspect's help\n"
        "`.atk del`: withdraw an attack that is not answered yet"
    ),
    example=translatable(".atk Golem Telekinesis"),
    takes_an_actor=lambda chat, text: names_one_of(chat.visible(Character), text),
    has_odds=True,
)
def attack(chat: Chat, text: str) -> None:
    character = approved(chat.character(Character))
    if _DELETE.get(text):
        own = [each for each in _waiting(chat) if each[1].attacker.character == character.id]
        if not own:
            raise _without_example(
                msg("“{name}” has no attack that waits for an answer.", name=character.name)
            )
        _withdraw(chat, *own[-1])
        return
    conflict, foe, text = _foe(chat, character, tidy(text))
    move, roll = read_move(chat, character, text, "damage", "label")
    require_aspect(chat, character, move)
    wear_armor(character, move)
    defence = {"character": foe.id}
    body = validated(RoundRequest, {"attacker": move, "defender": defence} | roll)

    def tell(words: Words, _: object) -> str:
        waiting = chat.table.get(StoredConflict, conflict.id).challenges
        prompt = challenge_prompt(chat, waiting[-1])
        is_first = sum(each.defender == foe.id for each in waiting) == 1
        return words.aside(prompt, [] if is_first else [words.say("earlier attacks are answered first")])

    with about(foe.name, "defender"), about(character.name, "attacker"), telling_the_end(chat, character):
        if chat.wants_odds:
            job = get_round_odds(chat.table, conflict.id, body)
            say_odds(chat, job, character.name, secret=not is_all_public(chat, move, defence))
        elif participant(chat.table, foe.id).npc:
            chat.roll(roll_round(conflict.id, body), sheet_roll_lines)
        else:
            challenge = validated(NewChallenge, {"attacker": move, "defender": foe.id} | roll)
            chat.roll(challenges.create_challenge(conflict.id, challenge), tell, has_extra_text=True)


def _foe(chat: Chat, character: Character, text: str) -> tuple[StoredConflict, Named, str]:
    """The conflict, the foe and the rest of the text. The only foe that stands need not be named."""
    fought = {
        each: conflict
        for conflict in active_conflicts(chat.table, character.id)
        for side in conflict.sides
        if character.id not in side.characters
        for each in side.characters
    }
    if not fought and active_conflicts(chat.table):
        raise _without_example(
            msg(
                "“{name}” is not in the fight. A GM types `.fight add {name} vs` and a foe.",
                name=character.name,
            )
        )
    if not fought:
        raise no_fight()
    foes = [each for each in chat.targets(Character) if each.id in fought]
    found, rest = matches_after(_AT, foes, text)
    own, after_it = matches(aspect_names(character.aspects), text, longest=True)
    if own and not found and (later := matches(foes, after_it))[0]:  # `Мечом Тень`
        found, rest = later[0], f"{text.removesuffix(after_it)} {later[1]}".strip()
    standing = [each for each in fought if not is_seen_to_be_out(participant(chat.table, each))]
    is_a_move = not text or own or CLAUSES.at_start(text)[0]
    if not found and len(standing) == 1 and is_a_move:
        found = [each for each in foes if each.id in standing] or [Named(Character.kind, standing[0], "?")]
    if not found:
        listed = chat.words.series(known_as(chat, each) for each in standing[:MOST_LISTED])
        raise Refusal(Error.not_found, msg("First name whom to attack: {names}.", names=verbatim(listed)))
    foe = chat.only(found, foes)
    return fought[foe.id], foe, rest


@chat_command(
    "def defend 防御 защита защищаюсь",
    help=translatable(
        "`.def Running`, `.def Running^1 & Telekinesis`: answer an attack\n"
        "`.def`: answer with your usual defence, which `.guard` sets"
    ),
    example=translatable(".def Running"),
    has_odds=True,
    mention_means="actor",
)
def defend(chat: Chat, text: str) -> None:
    character = chat.character_if_any(Character)
    own = [each for each in _waiting(chat) if character and each[1].defender == character.id]
    if not (character and own):
        raise _nothing_to_answer(chat)
    conflict, challenge = own[0]
    if _DELETE.get(text):
        _withdraw(chat, conflict, challenge)
        return
    move, _ = read_move(chat, character, tidy(text))
    if move["aspect"] or "helpers" in move:
        wear_armor(character, move)
    elif "armor" in move and not move["armor"]:  # a defence that names nothing would get the guard's armour
        require_aspect(chat, character, move)
    body = validated(challenges.ChallengeAnswerRequest, {"defender": move})
    if chat.wants_odds:
        job = challenges.get_challenge_odds(chat.table, conflict.id, challenge.id, body)
        is_public = is_all_public(chat, move, {"character": challenge.attacker.character})
        secret = challenges.knows_the_move(chat.table, challenge) or not is_public
        chat.say_later(job, lambda odds: _odds_text(chat, character, odds), secret=secret)
        return
    with telling_the_end(chat, character):
        chat.roll(challenges.answer_challenge(conflict.id, challenge.id, body), sheet_roll_lines)
    if next_one := next((each for _, each in _waiting(chat) if each.defender == character.id), None):
        chat.say(challenge_prompt(chat, next_one))


def _odds_text(chat: Chat, defender: Character, odds: challenges.ChallengeOdds) -> str:
    words = chat.words
    said = words.about(words.name(defender.name), chances(chat, odds.defender, odds.tie, odds.attacker))
    if odds.assumed_aspect is None:
        return said
    return words.aside(
        said, [words.say("if the attack is a plain {name}", name=words.name(odds.assumed_aspect))]
    )


def _waiting(chat: Chat) -> list[Waiting]:
    return [(conflict, each) for conflict in active_conflicts(chat.table) for each in conflict.challenges]


def _nothing_to_answer(chat: Chat) -> Refusal:
    for _, challenge in _waiting(chat):
        if chat.table.controls(defender := participant(chat.table, challenge.defender)):
            return _without_example(
                msg("To answer for “{name}”, type: `.as {name} .def`", name=defender.name)
            )
    return _without_example(msg("No attack waits for your answer. `.guard` sets your usual defence."))


def _without_example(detail: Message) -> Refusal:
    """Its message has the next step, so it needs no example."""
    return Refusal(Error.not_found, detail, example=None)


def _withdraw(chat: Chat, conflict: StoredConflict, challenge: StoredChallenge) -> None:
    require_no_roll_options(chat)
    said = chat.words.say(
        "The attack is withdrawn: {attacker} vs {defender}",
        attacker=known_as(chat, challenge.attacker.character),
        defender=known_as(chat, challenge.defender),
    )
    chat.run(challenges.withdraw_challenge(conflict.id, challenge.id), lambda *_: said)
