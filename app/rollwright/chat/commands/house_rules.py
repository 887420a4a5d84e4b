"""`.set`: a table's settings, by their names in the API or in any of our languages."""

import re
from collections.abc import Iterator
from functools import reduce
from typing import Any

from rollwright.chat.reading import chat_games
from rollwright.chat.table_chat import TableChat
from rollwright.engine.chat.commands import chat_command
from rollwright.engine.chat.conversation import new_name, not_understood
from rollwright.engine.chat.words import LIST, OFF, ON
from rollwright.engine.edit_texts import field_words, value_text
from rollwright.messages import msg, verbatim
from rollwright.notation.folding import fold
from rollwright.refusal import Error, Refusal
from rollwright.tables.lifecycle import update_table
from rollwright.text.matching import match_key
from rollwright.text.typed_words import Keywords
from rollwright.text.words import LOCALES, Words, translatable, words_for

_LONGEST_NAME = 80
_CHANGE = re.compile(r"[-+][ =]*[0-9]")
_LIST = Keywords({True: LIST})
_VALUES = Keywords(
    {
        "true": f"{ON} true yes 开 是 允许 启用 да включено включить можно",
        "false": f"{OFF} false no 关 否 禁止 禁用 нет выключено выключить нельзя",
        "null": "default none 默认 预设 无 сброс",
    }
)

Path = tuple[str, ...]


@chat_command(
    "set 设置 设定 房规 правило правила",
    help=translatable(
        "`.set`: the house rules\n`.set budget 12`, `.set player_vs_player on`: a GM changes one\n"
        "`.set name Friday night`: the table's name"
    ),
    example=translatable(".set player_vs_player on"),
)
def _set(chat: TableChat, text: str) -> None:
    words, settings = chat.words, dict(_leaves(chat.table.state.settings.model_dump(), ()))
    if not text or _LIST.get(text):
        others = {game.name for game in chat_games() if game not in chat.games_played()}
        for path in (each for each in settings if each[0] not in others):
            chat.say(_line(words, path[-1], settings[path]))
        return
    lists = {field: run for game in chat_games() for field, run in game.list_rules.items()}
    path, typed = _rule_and_value([*settings, *((each,) for each in ("name", *lists))], text)
    if (field := path[-1]) in lists:
        lists[field](chat, typed)
        return
    if path in settings and not typed:
        chat.say(_line(words, field, settings[path]))
        return
    chat.table.viewer.require_role("gm")
    if field == "name":
        changes: Any = {"name": new_name(typed)}
        example = None
    else:
        value = _value(words, field, typed, settings[path])
        changes = reduce(lambda inner, step: {step: inner}, reversed(("settings", *path)), value)
        sample = True if isinstance(settings[path], bool) else settings[path] or 12
        example = verbatim(f".set {_title(words, field)} {value_text(words, field, sample)}")
    try:
        chat.run(update_table.with_fields(**changes))
    except Refusal as refusal:
        refusal.example = example
        raise


def _leaves(settings: dict[str, Any], path: Path) -> Iterator[tuple[Path, Any]]:
    """A list, such as a template, is in its game's `list_rules`."""
    for name, value in settings.items():
        if isinstance(value, dict):
            yield from _leaves(value, (*path, name))
        elif not isinstance(value, list):
            yield (*path, name), value


def _title(words: Words, field: str) -> str:
    return words.say(field_words().get(field, field))


def _choices(field: str) -> list[str]:
    return [known.removeprefix(f"{field}=") for known in field_words() if known.startswith(f"{field}=")]


def _line(words: Words, field: str, value: Any) -> str:
    others = words.series(value_text(words, field, each) for each in _choices(field) if each != value)
    said = words.about(_title(words, field), value_text(words, field, value))
    return words.aside(said, [others and words.say("or: {choices}", choices=others)])


def _plain(name: str) -> str:
    return re.sub(r"[ _.-]", "", match_key(name))


def _spellings(field: str) -> set[str]:
    """Of a rule or, after `=`, of one of its values."""
    word = field_words().get(field)
    translations = [words_for(locale).say(word) for locale in LOCALES if word]
    others = [each for game in chat_games() for each in game.rule_spellings.get(field, "").split()]
    others += ["название", "桌名"] if field == "name" else []
    return set(map(_plain, [field.rpartition("=")[2], *translations, *others]))


def _rule_and_value(paths: list[Path], text: str) -> tuple[Path, str]:
    """A name and a value may each have several words, and in Chinese no space parts them."""
    named = {name: path for path in paths for name in (_plain("".join(path)), *_spellings(path[-1]))}
    for end in range(min(len(text), _LONGEST_NAME), 0, -1):
        is_inside_a_word = re.fullmatch("[a-zа-я]{2}", match_key(text[end - 1 : end + 1]))
        if text[end - 1].isalpha() and not is_inside_a_word and (path := named.get(_plain(text[:end]))):
            return path, re.sub(r"^[\s=:＝：]+", "", text[end:])
    raise not_understood(msg("Give a house rule and its value. `.set` lists the rules."))


def _value(words: Words, field: str, typed: str, present: object) -> object:
    if _CHANGE.search(fold(typed)):
        raise not_understood(msg("Give the new value itself, with no + or -."))
    for choice in (choices := _choices(field)):
        if _plain(typed) in _spellings(f"{field}={choice}"):
            return choice
    word = _VALUES.get(_plain(typed))
    if word == "null" or (word == "false" and not isinstance(present, bool)):  # as in `.set budget off`
        return None
    if isinstance(present, bool) and word:
        return word == "true"
    if choices or isinstance(present, bool):
        values: list[Any] = [*choices] or [True, False]
        listed = words.series(value_text(words, field, each) for each in values)
        raise Refusal(
            Error.bad_command, msg("Give one of: {choices}", choices=verbatim(listed)), example=None
        )
    return int(number) if re.fullmatch(r"[0-9]{1,9}", number := match_key(typed)) else typed
