"""A channel's tables: making one, listing them, and moving the channel from one to another.

The table that a channel plays at has the channel's id in its row. One that the channel has left keeps that
id only in its state, where `tables_of_channel` finds it.
"""

from collections.abc import Sequence

from sqlalchemy import Connection, or_, select, update

from rollwright.chat import seats
from rollwright.engine.chat import names
from rollwright.engine.chat.words import LIST
from rollwright.engine.table import Named
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.store.queries import json_field
from rollwright.store.schema import chat_seats, game_tables, resources
from rollwright.tables.lifecycle import new_table_id, open_table
from rollwright.tables.models.tables import MADE_BY_CHAT, NewTable, TableState
from rollwright.text.matching import match_key
from rollwright.text.typed_words import Keywords
from rollwright.text.words import Words

KEYS_OWN_MEMBER = "Rollwright"
NEW_CHANNEL = seats.Channel(made_by_chat=True, seat_is_free=True)


def make_table(
    connection: Connection, key_hash: bytes, channel_id: str, name: str, channel: seats.Channel = NEW_CHANNEL
) -> str:
    body = NewTable(name=name, external_id=channel_id, gm_name=KEYS_OWN_MEMBER, metadata={MADE_BY_CHAT: True})
    table_id = open_table(connection, new_table_id(), body, key_hash).table.id
    seats.save_channel(connection, table_id, channel)
    return table_id


def set_channel(connection: Connection, table_id: str, channel_id: str | None) -> None:
    """With None, the channel leaves the table, and those who chose it for private chats are asked again."""
    connection.execute(update(game_tables).filter_by(id=table_id).values(external_id=channel_id))
    if channel_id is None:
        connection.execute(update(chat_seats).filter_by(table_id=table_id).values(is_chosen=False))


def tables_of_channel(connection: Connection, key_hash: bytes, channel_id: str) -> list[Named]:
    is_its_state = (resources.c.table_id == game_tables.c.id) & (resources.c.kind == TableState.kind)
    ids = (
        select(game_tables.c.id)
        .join(resources, is_its_state)
        .where(or_(game_tables.c.external_id == channel_id, game_tables.c.external_id.is_(None)))
        .where(game_tables.c.key_hash == key_hash, resources.c.external_id == channel_id)
    )
    return with_names(connection, connection.scalars(ids).all())


def with_names(connection: Connection, table_ids: Sequence[str]) -> list[Named]:
    """The oldest first."""
    name = json_field(connection.dialect.name, resources.c.payload, "name").as_string()
    states = select(resources.c.kind, resources.c.id, name).filter_by(kind=TableState.kind)
    rows = connection.execute(states.where(resources.c.table_id.in_(table_ids)).order_by(resources.c.id))
    return [Named(*row) for row in rows]


def numbered_list(words: Words, tables: Sequence[Named], in_use: str | None) -> str:
    return "\n".join(
        words.aside(f"{number}. {words.name(each.name)}", [words.say("in use")] * (each.id == in_use))
        for number, each in enumerate(tables, 1)
    )


def table_named(tables: Sequence[Named], typed: str) -> Named | None:
    """By its number in the list, or its whole name. None if the text asks only for the list."""
    if not typed or Keywords({True: LIST}).get(typed):
        return None
    by_number = [each for number, each in enumerate(tables, 1) if str(number) == match_key(typed)]
    found = by_number or names.whole_matches(tables, typed)
    if len(found) != 1:
        raise Refusal(Error.not_found, msg("Give a table's number. `.table` lists them."), example=None)
    return found[0]
