"""`.set`: a table's settings, by their names in the API or in any of our languages."""

import re
from collections.abc import Iterator
from functools import reduce
from typing import Any

from rollwright.chat.table_chat import TableChat
from rollwright.engine.chat.commands import chat_command
from rollwright.engine.chat.conversation import new_name, not_understood
from rollwright.engine.chat.words import OFF, ON
from rollwright.engine.edit_texts import field_words, value_text
from rollwright.messages import msg, verbatim
from rollwright.notation.folding import fold
from rollwright.refusal import Refusal
from rollwright.tables.lifecycle import update_table
from rollwright.text.matching import match_key
from rollwright.text.typed_words import Keywords
from rollwright.text.words import LOCALES, translatable, words_for

_NAME_AND_VALUE = re.compile(r"(.*?[^ =:])[ =:]+([^ =:]+)")
_CHANGE = re.compile(r"[-+][ =]*[0-9]")
_VALUES = {
    "true": f"{ON} true yes 开 是 да включено",
    "false": f"{OFF} false no 关 否 нет выключено",
    "null": "default none 默认 预设 无 сброс",
}

Path = tuple[str, ...]


@chat_command(
    "set 设置 设定 правило",
    help=translatable(
        "`.set`: the house rules\n`.set budget 12`, `.set player_vs_player on`: a GM changes one\n"
        "`.set name Friday night`: the table's name"
    ),
    example=translatable(".set player_vs_player on"),
)
def _set(chat: TableChat, text: str) -> None:
    words, settings = chat.words, dict(_leaves(chat.table.state.settings.model_dump(), ()))
    if not text:
        for path, value in settings.items():
            title = words.say(field_words()[path[-1]]) if path[-1] in field_words() else ""
            chat.say(words.about(words.aside(path[-1], [title]), value_text(words, path[-1], value)))
        return
    chat.table.viewer.require_role("gm")
    typed = _NAME_AND_VALUE.fullmatch(match_key(text))
    first, *rest = re.split(r"[\s=:＝：]+", text, maxsplit=1)
    if rest and _plain(first) in _spellings("name"):
        changes: Any = {"name": new_name(rest[0])}
        example = None
    elif _CHANGE.search(fold(text)):
        raise not_understood(msg("Give the new value itself, with no + or -."))
    elif typed and (named := [path for path in settings if _is_named(path, typed[1])]):
        value = _value(named[0][-1], typed[2])
        if value is False and not isinstance(settings[named[0]], bool):  # as in `.set budget off`
            value = None
        changes = reduce(lambda inner, step: {step: inner}, reversed(("settings", *named[0])), value)
        example = verbatim(f".set {named[0][-1]} {_sample(settings[named[0]])}")
    else:
        raise not_understood(msg("Give a house rule and its value. `.set` lists the rules."))
    try:
        chat.run(update_table.with_fields(**changes))
    except Refusal as refusal:
        refusal.example = example
        raise


def _sample(present: object) -> object:
    """A value that the rule takes. One that is unset is a number."""
    return "on" if isinstance(present, bool) else 12 if present is None else present


def _leaves(settings: dict[str, Any], path: Path) -> Iterator[tuple[Path, Any]]:
    """A list, such as a template, is set from the console."""
    for name, value in settings.items():
        if isinstance(value, dict):
            yield from _leaves(value, (*path, name))
        elif not isinstance(value, list):
            yield (*path, name), value


def _plain(name: str) -> str:
    return re.sub(r"[ _.-]", "", match_key(name))


def _spellings(field: str) -> set[str]:
    word = field_words().get(field)
    translations = [words_for(locale).say(word) for locale in LOCALES if word]
    return set(map(_plain, [field.rpartition("=")[2], *translations]))


def _is_named(path: Path, typed: str) -> bool:
    return _plain(typed) in {_plain("".join(path)), *_spellings(path[-1])}


def _value(field: str, typed: str) -> object:
    if re.fullmatch(r"[0-9]{1,9}", typed):
        return int(typed)
    for known in field_words():
        if known.startswith(f"{field}=") and _plain(typed) in _spellings(known):
            return known.rpartition("=")[2]
    return {"true": True, "false": False, "null": None}.get(Keywords(_VALUES).get(_plain(typed)) or "", typed)
