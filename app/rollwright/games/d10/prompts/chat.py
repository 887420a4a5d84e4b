"""`.ask` and `.answer`: a GM asks for a roll, and a character answers that or a declared attack."""

from typing import Any

from rollwright.engine.chat.commands import chat_command
from rollwright.engine.chat.conversation import Chat, not_understood
from rollwright.engine.chat.party import ALL, party_among
from rollwright.engine.chat.words import DELETE, LIST, SHOW
from rollwright.engine.table import Named
from rollwright.games.d10.characters.cards import vitals_line
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.checks.sum_reading import SPEND_WILLPOWER, only_in_a_check, read_sum
from rollwright.games.d10.prompts import api
from rollwright.games.d10.prompts.shapes import StoredPrompt
from rollwright.games.d10.rules.sheets import D10Sheet
from rollwright.games.d10.typed_text import TypedText, put_once
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.text.typed_words import Keywords
from rollwright.text.words import translatable

_WORDS = Keywords({"list": f"{LIST} {SHOW}", "del": DELETE})
_VISIBILITIES = Keywords({"private": "private 暗骰 私密 скрыто", "blind": "blind 盲骰 вслепую"})
_MOST_LISTED = 20


@chat_command(
    "ask 要求 запрос",
    help=translatable(
        "For a GM:\n"
        "`.ask Lin, Mei per+investigation dc2`: ask them for a roll, which `.answer` makes\n"
        "`.ask all will`: ask every player's character\n"
        "`.ask blind all will`: only the GMs see the rolls. With `private`, each player sees their own\n"
        "`.ask list`: who has yet to answer\n`.ask del Lin`: withdraw what waits for Lin"
    ),
    example=translatable(".ask all will"),
)
def _ask(chat: Chat, text: str) -> None:
    word, rest = _WORDS.at_start(text)
    if not text or (word == "list" and not rest):
        _list_waiting(chat)
        return
    chat.table.viewer.require_role("gm")
    if word == "del":
        _withdraw(chat, rest)
        return
    visibility, text = _VISIBILITIES.at_start(text)
    asked, text = _whom(chat, text)
    if not text:
        raise not_understood(msg("After the names, say what to roll."))
    read = read_sum(text, D10Sheet())
    if (roll := read.as_sheet_roll()) is None or read.terms.lost_successes:
        raise not_understood(only_in_a_check())
    roll |= read.terms.model_dump(include={"open", "dc", "label", "again", "bonus_successes"})
    fields = {"roll": roll | {"willpower": read.willpower}, "visibility": visibility}
    chat.run(api.ask_d10_rolls.with_fields(characters=[each.id for each in asked], **fields))
    is_secret = all(each.visibility != "public" for each in asked)
    chat.say(chat.words.say("`.answer` rolls it, and `.answer wp` adds willpower."), secret=is_secret)
    for each in asked:
        chat.ping(chat.table.linked(StoredCharacter, each.id))


def _whom(chat: Chat, text: str) -> tuple[list[Named], str]:
    characters = chat.visible(StoredCharacter)
    is_all, rest = ALL.at_start(text)
    if not is_all:
        return chat.find_several_first(characters, text, spaces_separate=True)
    return party_among(characters), rest


def _waiting(chat: Chat) -> list[StoredCharacter]:
    characters = (chat.table.linked(StoredCharacter, each.id) for each in chat.visible(StoredCharacter))
    return [each for each in characters if each.prompts]


def _list_waiting(chat: Chat) -> None:
    words, waiting = chat.words, _waiting(chat)
    for character in waiting[:_MOST_LISTED]:
        asked = [
            api.asked_roll_text(words, each.roll) if each.roll else words.say("a defence")
            for each in character.prompts
        ]
        chat.say_about(character, words.about(words.name(character.name), words.first_of(asked, 3)))
    if not any(each.visibility == "public" for each in waiting):
        chat.say(words.say("Nobody has anything to answer in public."))


def _withdraw(chat: Chat, text: str) -> None:
    if ALL.get(text):
        characters = _waiting(chat)
    else:
        named = chat.find_several(chat.visible(StoredCharacter), text)
        characters = [chat.table.linked(StoredCharacter, each.id) for each in named]
    if not any(each.prompts for each in characters):
        raise _nothing_asked()
    for character in characters:
        for prompt in character.prompts:
            withdrawal = api.withdraw_d10_prompt(character.id, prompt.id)
            chat.run(withdrawal, quiet=prompt is not character.prompts[-1])


@chat_command(
    "answer 回应 应答 ответ",
    help=translatable(
        "`.answer`: make the roll that you are asked for, or meet a declared attack, the oldest first\n"
        "`.answer wp`: spend a point of willpower on it\n"
        "`.answer 2`: against an attack, use only 2 defence successes\n"
        "`.answer all`: answer all that wait, with the same choices"
    ),
    example=translatable(".answer wp"),
    names_a_character=True,
    all_means=None,
    mention_means="actor",
)
def _answer(chat: Chat, text: str) -> None:
    character, choices = chat.character(StoredCharacter), _choices(TypedText(text))
    if not character.prompts:
        raise _nothing_asked()
    chosen = character.prompts if choices.pop("all", False) else character.prompts[:1]
    prompts = {each.id: each for each in chosen}
    if "successes" in choices and not any(each.attacker for each in chosen):
        raise not_understood(msg("A number is for defence successes, but this is a roll: leave it out."))
    chat.for_each(
        [Named("prompt", each, character.name, visibility=character.visibility) for each in prompts],
        lambda named: _answer_one(chat, character, prompts[named.id], choices),
    )


def _choices(typed: TypedText) -> dict[str, Any]:
    choices: dict[str, Any] = {}
    while typed.rest:
        if typed.take(SPEND_WILLPOWER):
            put_once(choices, "willpower", True)
        elif (successes := typed.number()) is not None:
            put_once(choices, "successes", successes)
        elif typed.word(ALL):
            put_once(choices, "all", True)
        else:
            typed.require_end()
    return {"willpower": False} | choices


def _answer_one(
    chat: Chat, character: StoredCharacter, prompt: StoredPrompt, choices: dict[str, Any]
) -> None:
    if prompt.roll:
        chat.roll(api.answer_d10_roll.with_fields(character.id, prompt.id, willpower=choices["willpower"]))
    else:
        chat.roll(api.answer_d10_attack.with_fields(character.id, prompt.id, **choices))
    if prompt.attacker or (choices["willpower"] and not prompt.visibility):
        after = chat.table.linked(StoredCharacter, character.id)
        chat.say_about(after, vitals_line(chat.words, after), topic=after.id)


def _nothing_asked() -> Refusal:
    return Refusal(
        Error.not_found, msg("Nothing waits for an answer. `.ask list` shows who is asked."), example=None
    )
