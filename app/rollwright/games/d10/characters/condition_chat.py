"""`.cond`: giving, removing and saving against conditions and states."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rollwright.engine.chat.commands import chat_command
from rollwright.engine.chat.conversation import Chat, not_understood
from rollwright.engine.chat.party import ALL, party_among
from rollwright.engine.chat.several import Entries, ListReader
from rollwright.engine.chat.words import DELETE, LIST, SHOW
from rollwright.engine.table import Named
from rollwright.games.d10.characters import conditions as api
from rollwright.games.d10.characters.cards import vitals_line
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.checks.sum_reading import SPEND_WILLPOWER
from rollwright.games.d10.growth.repairs import repair_d10_condition
from rollwright.games.d10.lines import clauses
from rollwright.games.d10.lines.scanning import Scanner
from rollwright.games.d10.rules.vocabularies import AILMENTS
from rollwright.games.d10.typed_text import SIGNED, WORD, put_once
from rollwright.messages import msg
from rollwright.text.typed_words import Keywords
from rollwright.text.words import translatable

_WORDS = Keywords(
    {
        "show": f"{LIST} {SHOW}",
        "del": f"{DELETE} remove 移除 解除 снять",
        "save": "save 豁免 спасбросок",
        "repair": "repair 修复 исцелить",
    }
)
_TAKES = {
    None: {"points", "stacks", "rounds", "until"},
    "del": {"points"},
    "save": {"modifier", "willpower"},
    "repair": {"points"},
}


@chat_command(
    "cond condition 状态 不良 состояние",
    help=translatable(
        "`.cond paralysis 3 Mei`: fixed points of a condition. With no name, for your own character\n"
        "`.cond burning+2`, `.cond burning-1`: add points that stack, or take some off\n"
        "`.cond prone`, `.cond stunned 1 round`: a state\n`.cond del prone`: end it\n"
        "`.cond save burning wp`: roll its usual save\n"
        "`.cond repair burning`: between films, pay the Lord God 50 for each point\n"
        "`.cond`: what you are under. `.help conditions` lists them all"
    ),
    example=translatable(".cond paralysis 3"),
)
def _cond(chat: Chat, text: str) -> None:
    characters, typed = chat.visible(StoredCharacter), Scanner(text)
    first = _names_first(characters, typed)
    word = typed.word(_WORDS)
    act: Callable[[str], object]
    if word == "show" or not (word or typed.rest):
        act = partial(_show, chat)
    else:
        act = _action(chat, word, _fields(chat, typed, word))
    if first and typed.rest:
        raise not_understood(msg("Name the characters before the condition or after it, but not both."))
    chosen = chat.only_each(first, characters) if first else []
    chosen = _named_last(chat, characters, typed.rest) if typed.rest else chosen
    if chosen and chat.names_its_character and word != "repair":
        raise not_understood(msg("Name the characters after `.as` or after the command, but not both."))
    if chosen:
        chat.for_each(chosen, lambda each: act(each.id))
    else:
        act(chat.character(StoredCharacter).id)


def _names_first(characters: list[Named], typed: Scanner) -> Entries:
    """A monster that is called Fear must not hide that condition."""
    if AILMENTS.find(typed.rest.partition(" ")[0]):
        return []
    entries, rest = ListReader(characters, takes_starts=False).at_start(typed.rest, spaces_separate=True)
    typed.skip_to(rest)
    return entries


def _named_last(chat: Chat, characters: list[Named], text: str) -> list[Named]:
    if chat.table.is_gm and ALL.get(text) and not ListReader(characters, takes_starts=False).whole(text):
        return party_among(characters)
    return chat.find_several(characters, text)


def _fields(chat: Chat, typed: Scanner, word: str | None) -> dict[str, Any]:
    before = typed.attempt(lambda: (number := typed.digits()) and typed.keyword("points") and number)
    if not (condition := typed.one_of(AILMENTS)):
        unknown = typed.peek(WORD)
        meant = AILMENTS.names[AILMENTS.nearest(unknown[0] if unknown else typed.rest)]
        raise not_understood(msg("Name a condition or a state: did you mean “{name}”?", name=meant))
    fields: dict[str, Any] = {"condition": condition} | ({"points": int(before)} if before else {})
    while not ListReader(chat.visible(StoredCharacter), takes_starts=False).whole(typed.rest):
        if lasting := typed.attempt(lambda: clauses.duration(typed)):
            clauses.merge(
                fields, {name: int(each) if each.isdigit() else each for name, each in lasting.items()}
            )
        elif typed.take(SPEND_WILLPOWER):
            put_once(fields, "willpower", True)
        elif (change := typed.number(SIGNED)) is not None:
            put_once(fields, "modifier" if word == "save" else "change", change)
        elif (points := typed.number()) is not None:
            put_once(fields, "points", points)
        elif stacking := typed.keyword("stacks", "fixed"):
            put_once(fields, "stacks", stacking == "stacks")
        elif not typed.keyword("points"):
            break
    return fields


def _action(chat: Chat, word: str | None, fields: dict[str, Any]) -> Callable[[str], object]:
    if word is None and "change" in fields:
        change = fields.pop("change")
        word = "del" if change < 0 else None
        clauses.merge(fields, {"points": abs(change)})
        if change >= 0:
            fields.setdefault("stacks", True)
    if fields.keys() - {"condition", *_TAKES[word]}:
        raise not_understood(msg("These words do not go together. `.help cond` shows each use."))
    if word == "save":
        return lambda character: chat.roll(api.roll_d10_condition_save.with_fields(character, **fields))
    if word == "repair":
        payer = chat.character(StoredCharacter).id
        return lambda patient: chat.run(repair_d10_condition.with_fields(payer, patient=patient, **fields))
    if word == "del":
        return lambda character: chat.run(api.remove_d10_condition.with_fields(character, **fields))
    return lambda character: chat.run(api.inflict_d10_condition.with_fields(character, **fields))


def _show(chat: Chat, character_id: str) -> None:
    character = chat.table.get(StoredCharacter, character_id)
    chat.say_about(character, vitals_line(chat.words, character))
