"""`.pc copy`: bringing a character from another table at which the same account plays, with the same bot."""

from typing import NamedTuple

from sqlalchemy import select

from rollwright.chat.channel_tables import with_names
from rollwright.chat.character_chat import game_of
from rollwright.chat.private_chats import tables_of_user
from rollwright.chat.reading import chat_games
from rollwright.chat.seats import sender_at
from rollwright.chat.table_chat import TableChat
from rollwright.engine.chat import names
from rollwright.engine.table import Named
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.store.queries import json_field
from rollwright.store.schema import chat_seats, game_tables, resources
from rollwright.tables.stored_table import StoredTable
from rollwright.text.matching import match_key
from rollwright.text.words import escape_for_chat

_MOST_FOUND = 1000
_MOST_LISTED = 50


class _Found(NamedTuple):
    table_id: str
    character: Named


def copy_from_another_table(chat: TableChat, typed: str) -> None:
    """By its whole name, or its number in the list. With neither, the list is sent."""
    chat.table.viewer.require_role("player")
    if not (found := _own_characters_elsewhere(chat)):
        detail = msg(
            "You have no character at another table with this bot. "
            "The console copies one between any two of your tables."
        )
        raise Refusal(Error.not_found, detail, example=None)
    if typed:
        _copy(chat, _named(found, typed))
    else:
        _list(chat, found)


def _own_characters_elsewhere(chat: TableChat) -> list[_Found]:
    if not chat.origin.user:
        return []
    connection = chat.table.connection
    tables = set(tables_of_user(connection, chat.table.row.key_hash, chat.sender_id).ids) - {chat.table.id}
    name, npc = (json_field(connection.dialect.name, resources.c.payload, field) for field in ("name", "npc"))
    is_owner = (chat_seats.c.table_id == resources.c.table_id) & (chat_seats.c.member_id == resources.c.owner)
    rows = connection.execute(
        select(*resources.c["table_id", "kind", "id"], name.as_string())
        .join(chat_seats, is_owner)
        .where(chat_seats.c.user_id == chat.sender_id, resources.c.table_id.in_(tables), ~npc.as_boolean())
        .where(resources.c.kind.in_([game.character.kind for game in chat_games()]))
        .order_by(*resources.c["table_id", "id"])
        .limit(_MOST_FOUND)
    )
    return [_Found(table_id, Named(*named)) for table_id, *named in rows]


def _list(chat: TableChat, found: list[_Found]) -> None:
    """In private, since the channel need not know where else the sender plays."""
    words, listed = chat.words, found[:_MOST_LISTED]
    tables = with_names(chat.table.connection, [each.table_id for each in listed])
    table_names = {each.id: words.name(each.name) for each in tables}
    lines = [
        words.aside(f"{number}. {words.name(character.name)}", [table_names[table_id]])
        for number, (table_id, character) in enumerate(listed, 1)
    ]
    lines += [words.say("and more")] * (len(found) > len(listed))
    lines.append(words.say("Bring one by its name or number: `.pc copy 1`"))
    text = "\n".join(lines)
    chat.say(text, secret=True)


def _named(found: list[_Found], typed: str) -> _Found:
    by_name = names.whole_matches([each.character for each in found], typed)
    by_number = [each for number, each in enumerate(found, 1) if str(number) == match_key(typed)]
    meant = by_number or [each for each in found if each.character in by_name]
    if len(meant) == 1:
        return meant[0]
    if meant:
        detail = msg("You have several of this name: give a number. `.pc copy` lists them.")
    else:
        detail = msg("None of your characters at other tables has this name. `.pc copy` lists them.")
    raise Refusal(Error.not_found, detail, example=None)


def _copy(chat: TableChat, found: _Found) -> None:
    """The other table is read without its lock, so that two copies in opposite directions cannot deadlock."""
    connection, game = chat.table.connection, game_of(found.character.kind)
    row = connection.execute(select(game_tables).filter_by(id=found.table_id)).first()
    sender = sender_at(connection, found.table_id, chat.sender_id, is_user_id=True)
    if not (row and sender):
        raise Refusal(Error.not_found, msg("No such name is here."))
    portable = game.export_character(StoredTable(connection, row, sender.viewer), found.character.id)
    chat.is_secret |= portable.visibility != "public"
    name = chat.free_name(chat.seat.reserved_name or portable.name)
    character = chat.run(game.import_character(portable.replace(name=name))).answer
    chat.made(character)
    if not character.approved:
        said = chat.words.say("It is a draft. A GM types: `.approve {name}`", name=escape_for_chat(name))
        chat.say_about(character, said)
