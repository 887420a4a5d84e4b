"""`.lang`, `.bot` and `.table`: how the bot behaves in a channel, and which table it plays at."""

from dataclasses import replace

from rollwright.chat import channel_tables
from rollwright.chat.commands.characters import new_name
from rollwright.chat.table_chat import TableChat
from rollwright.engine.chat import names
from rollwright.engine.chat.commands import chat_command
from rollwright.engine.chat.conversation import not_understood
from rollwright.engine.chat.words import NEW, OFF, ON
from rollwright.engine.table import Named
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.text.matching import match_key
from rollwright.text.typed_words import Keywords
from rollwright.text.words import locale_of, translatable, words_for

MOST_TABLES = 20
_LANGUAGES = {
    "en": "english 英文 英语 английский",
    "zh-Hans": "中文 简体 简体中文 简中 cn chs китайский",
    "zh-Hant": "繁体 繁体中文 繁中 正体 正体中文 tw cht",
    "ru": "russian 俄文 俄语 русский рус ру",
}


@chat_command(
    "lang 语言 язык",
    help=translatable("`.lang en`, `.lang zh-CN`, `.lang zh-TW`, `.lang ru`: the language of this table"),
    example=translatable(".lang zh-TW"),
)
def _lang(chat: TableChat, text: str) -> None:
    if text:
        chat.table.viewer.require_role("player")
        if not (locale := Keywords(_LANGUAGES).get(text) or locale_of(match_key(text))):
            raise not_understood(msg("The languages are `en`, `zh-CN`, `zh-TW` and `ru`."))
        chat.switch(locale=locale)
        chat.words = words_for(locale)
    chat.say_to_sender(chat.words.say("This table speaks English."))


@chat_command(
    "bot 机器人 бот",
    help=translatable("`.bot off`, `.bot on`: silence the bot here, if you are a GM or manage the channel"),
    example=translatable(".bot on"),
)
def _bot(chat: TableChat, text: str) -> None:
    if text:
        if (word := Keywords({"on": ON, "off": OFF}).get(text)) is None:
            raise not_understood()
        if not (chat.origin.user and chat.origin.user.admin) or chat.origin.is_direct:
            chat.table.viewer.require_role("gm")
        chat.switch(silent=word == "off")
    off = translatable("The bot is silent, and records nothing, until `.bot on`.")
    chat.say_to_sender(chat.words.say(off) if chat.channel.silent else chat.words.say("The bot is on."))


@chat_command(
    "table 桌子 стол",
    help=translatable(
        "`.table`, `.table 2`: in a private chat with the bot, list your tables, and act at the second\n"
        "`.table new Second film`: in the channel, a GM or whoever manages it starts a new table. "
        "There `.table` and `.table 1` list the channel's tables, and go back to one"
    ),
    example=translatable(".table 1"),
)
def _table(chat: TableChat, text: str) -> None:
    """In a private chat, `.table` needs no table, and `private_chats.py` answers it."""
    words, table, user = chat.words, chat.table, chat.origin.user
    if not (user and chat.channel.made_by_chat):
        if text:
            raise not_understood(msg("This command takes nothing after it."))
        chat.say_to_sender(words.say("This is the table {name}.", name=words.name(table.state.name)))
        return
    tables = channel_tables.tables_of_channel(table.connection, table.row.key_hash, table.row.external_id)
    is_new, name = Keywords({True: NEW}).at_start(text)
    chosen = None if is_new else channel_tables.table_named(tables, text)
    if not is_new and (chosen is None or chosen.id == table.id):
        chat.say(channel_tables.numbered_list(words, tables, table.id))
        return
    if not user.admin:
        table.viewer.require_role("gm")
    chat.switch(recording=None)
    channel_tables.set_channel(table.connection, table.id, None)
    if chosen:
        chat.moved_to, name = chosen.id, chosen.name
        channel_tables.set_channel(table.connection, chosen.id, table.row.external_id)
    else:
        chat.moved_to = _start_table(chat, tables, name := new_name(name))
    moved = translatable(
        "This channel now plays at the table {name}. The last one is kept: `.table` lists them, "
        "and `.table 1` goes back to the first."
    )
    chat.say(words.say(moved, name=words.name(name)))
    if is_new:
        chat.say(words.say("Nobody is the GM yet: `.gm` in the channel takes the seat."))


def _start_table(chat: TableChat, tables: list[Named], name: str) -> str:
    if names.whole_matches(tables, name):
        raise not_understood(msg("This channel has a table of this name already."))
    if len(tables) >= MOST_TABLES:
        raise Refusal(Error.limit_reached, msg("A channel has at most {most} tables.", most=MOST_TABLES))
    row, channel = chat.table.row, replace(channel_tables.NEW_CHANNEL, locale=chat.channel.locale)
    return channel_tables.make_table(chat.table.connection, row.key_hash, row.external_id, name, channel)
