"""Which table a private message is for. With several tables it is never a guess: the sender chooses."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, and_, select, update

from rollwright.chat.channel_tables import numbered_list, table_named, with_names
from rollwright.engine.members import Member
from rollwright.refusal import Refusal
from rollwright.store.schema import chat_seats, game_tables, replays, resources
from rollwright.text.words import Words

MOST_TABLES = 200
_STILL_A_MEMBER = and_(
    resources.c.table_id == chat_seats.c.table_id,
    resources.c.kind == Member.kind,
    resources.c.id == chat_seats.c.member_id,
    resources.c.external_id == chat_seats.c.user_id,
)


class UsersTables(NamedTuple):
    ids: Sequence[str]
    """Those at which the user has given a command, and is still a member."""
    in_use: str | None
    """None if the user has yet to choose."""


def tables_of_user(connection: Connection, key_hash: bytes, user_id: str) -> UsersTables:
    seats = (
        select(*chat_seats.c["table_id", "is_chosen"], game_tables.c.external_id, resources.c.id)
        .join(game_tables, game_tables.c.id == chat_seats.c.table_id)
        .outerjoin(resources, _STILL_A_MEMBER)
        .where(chat_seats.c.user_id == user_id, game_tables.c.key_hash == key_hash)
        .order_by(chat_seats.c.is_chosen.desc(), chat_seats.c.table_id.desc())
    )
    rows = connection.execute(seats.limit(MOST_TABLES)).all()
    ids = [row.table_id for row in rows if row.id]
    # Someone who was removed from a table may not know it yet, and still mean that table.
    meant = [row for row in rows if row.is_chosen] or rows
    # If its channel has moved on, the new table may be meant, and that may have another GM.
    is_clear = len(meant) == 1 and meant[0].id and (meant[0].is_chosen or meant[0].external_id)
    return UsersTables(ids, meant[0].table_id if is_clear else None)


def table_for_message(
    connection: Connection, key_hash: bytes, user_id: str, replay: dict[str, str]
) -> UsersTables:
    """A message that comes again goes to the table where it went first."""
    tables = tables_of_user(connection, key_hash, user_id)
    answered = select(replays.c.table_id).filter_by(**replay).where(replays.c.table_id.in_(tables.ids))
    first: str | None = connection.scalar(answered.limit(1)) if replay else None
    return tables._replace(in_use=first or tables.in_use)


def question(connection: Connection, tables: UsersTables, words: Words) -> str:
    """The reply to a command whose table is not known."""
    asked = words.say("Which table is this for? Choose one, as in `.table 1`, and send the command again.")
    return f"{asked}\n{numbered_list(words, with_names(connection, tables.ids), None)}"


def choose_table(connection: Connection, key_hash: bytes, user_id: str, typed: str, words: Words) -> str:
    """Carry out `.table` in a private chat, and give its reply."""
    ids, in_use = tables_of_user(connection, key_hash, user_id)
    tables = with_names(connection, ids)
    try:
        chosen = table_named(tables, typed)
    except Refusal as refusal:
        return f"{words.render(refusal.message)}\n{numbered_list(words, tables, in_use)}"
    if chosen:
        in_use = chosen.id
        of_this_key = select(game_tables.c.id).filter_by(key_hash=key_hash, id=chat_seats.c.table_id)
        seats = update(chat_seats).filter_by(user_id=user_id).where(of_this_key.exists())
        connection.execute(seats.values(is_chosen=chat_seats.c.table_id == in_use))
    return numbered_list(words, tables, in_use)
