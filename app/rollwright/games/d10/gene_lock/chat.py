"""`.gene`: the gene lock."""

from typing import Any, get_args

from rollwright.engine.chat.commands import chat_command
from rollwright.engine.chat.conversation import Chat, not_understood, unread
from rollwright.engine.chat.words import OFF, ON, SHOW
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.gene_lock import api
from rollwright.games.d10.rules.gene_lock import NEVER_OPENED, PhysicalAttribute
from rollwright.games.d10.rules.sheets import D10Sheet
from rollwright.games.d10.typed_text import TypedText, put_once
from rollwright.messages import msg
from rollwright.text.typed_words import Keywords
from rollwright.text.words import translatable

_WORDS = Keywords(
    {
        "show": SHOW,
        "open": f"open {ON} 解开 открыть",
        "force": "force 强开 主动 主动开启 силой",
        "close": f"close {OFF} 解除 закрыть",
        "chance": "chance 机会 шанс",
        "set": "set 设置 设定 задать",
    }
)


@chat_command(
    "gene 基因锁 ген",
    help=translatable(
        "`.gene`: your gene lock's stage and proficiency\n"
        "`.gene open`: roll for a chance that you have, or else open what you have mastered\n"
        "`.gene open dex`: choose what stage 2 raises. `.gene open 1`: only that stage\n"
        "`.gene force`: spend 1 willpower, and stake XP on a roll\n"
        "`.gene close`: close it, and roll the save against its pain\n"
        "For a GM: `.gene chance Lin` gives a chance, and `.gene set 1 6 Lin` a stage and proficiency"
    ),
    example=translatable(".gene open"),
    names_a_character=True,
)
def _gene(chat: Chat, text: str) -> None:
    character, typed = chat.character(StoredCharacter), TypedText(text)
    word = typed.word(_WORDS)
    if word in ("open", "force"):
        choice = _choice(typed, character.sheet)
        chat.run(api.open_d10_gene_lock.with_fields(character.id, force=word == "force", **choice))
        return
    numbers = {"stage": typed.number(), "proficiency": typed.number()} if word == "set" else {}
    typed.require_end()
    if word == "close":
        chat.run(api.close_d10_gene_lock.with_fields(character.id))
    elif word == "chance":
        chat.run(api.adjust_d10_gene_lock.with_fields(character.id, chance=True))
        chat.ping(character)
    elif word == "set":
        if numbers["stage"] is None:
            raise not_understood(msg("Give the stage, and then any proficiency in it."))
        chat.run(api.adjust_d10_gene_lock.with_fields(character.id, **numbers))
    else:
        words = chat.words
        remarks = api.gene_lock_remarks(words, character.gene_lock or NEVER_OPENED)
        title = words.say("The gene lock of {name}", name=words.name(character.name))
        chat.say_about(character, words.about(title, words.series(remarks)))


def _choice(typed: TypedText, sheet: D10Sheet) -> dict[str, Any]:
    choice: dict[str, Any] = {}
    while typed.rest:
        if (stage := typed.number()) is not None:
            put_once(choice, "stage", stage)
        elif trait := typed.trait(sheet):
            if trait.key not in get_args(PhysicalAttribute):
                raise not_understood(msg("The gene lock raises Strength, Dexterity or Stamina: choose one."))
            put_once(choice, "attribute", trait.key)
        else:
            raise unread(typed.rest)
    return choice
