"""Deleting tables, on request or when they have been idle for long.

A table is first put out of reach, so that no credential, key or code leads to it. Its rows then go in
batches, so that no transaction holds the others up.
"""

from datetime import UTC, datetime

from sqlalchemy import Connection, Executable, Table, delete, insert, select, tuple_, update

from rollwright.store.queries import AnySelect, bytes_in_row, insert_if_new
from rollwright.store.schema import (
    IS_REACHABLE,
    MADE_A_TABLE,
    NO_GM,
    InvitationCodeRow,
    MemberRoleRow,
    PairingCodeRow,
    RemovalRow,
    TicketRow,
    TokenRow,
    WebhookRow,
    events,
    game_tables,
    metadata,
    removals,
    replays,
)
from rollwright.store.space import release_free_pages

ROWS_AT_ONCE = 500
BYTES_AT_ONCE = 2_000_000
_BEGUN = datetime(2000, 1, 1, tzinfo=UTC)
# Events go first, since a feed that has yet to hear of the deletion needs their bases to read them.
_HOLDING_ITS_ROWS = [events] + [
    table for table in metadata.sorted_tables if "table_id" in table.c and table not in (events, removals)
]


def deletion_of(table_id: str) -> list[Executable]:
    """For a locked table. These few statements put it out of reach, and make its removal due."""
    ways_in = (MemberRoleRow, TokenRow, TicketRow, InvitationCodeRow, PairingCodeRow, WebhookRow)
    return [
        *(delete(rows).filter_by(table_id=table_id) for rows in ways_in),
        delete(replays).filter_by(table_id=table_id).where(MADE_A_TABLE),
        update(game_tables).filter_by(id=table_id).values(key_hash=None, external_id=None, first_gm_id=NO_GM),
        insert(removals).values(table_id=table_id, due=_BEGUN),
    ]


def schedule_removal(connection: Connection, table_id: str, due: datetime = _BEGUN) -> None:
    """By default it is due at once."""
    insert_if_new(connection, RemovalRow, table_id=table_id, due=due)


def move_removal(connection: Connection, table_id: str, due: datetime = _BEGUN) -> bool:
    """False if it is due already, so that rows may be gone. It keeps the removal locked."""
    not_due = (removals.c.table_id == table_id, removals.c.due > datetime.now(UTC))
    return connection.execute(update(removals).where(*not_due).values(due=due)).rowcount == 1


def cancel_removal(connection: Connection, table_id: str) -> None:
    """Only after `move_removal` has succeeded in the same transaction."""
    connection.execute(delete(removals).where(removals.c.table_id == table_id))


def tables_to_remove(connection: Connection) -> list[str]:
    return list(connection.scalars(select(removals.c.table_id).where(removals.c.due <= datetime.now(UTC))))


def remove_some_rows(connection: Connection, table_id: str) -> bool:
    """One batch, if the table's removal is due. True if more may be left."""
    # Once it has begun, it is due by every server's clock.
    is_due = (removals.c.table_id == table_id, removals.c.due <= datetime.now(UTC))
    if not connection.execute(update(removals).where(*is_due).values(due=_BEGUN)).rowcount:
        return False
    had_rows = any(_remove_from(connection, rows, table_id) for rows in _HOLDING_ITS_ROWS)
    if not had_rows:
        connection.execute(delete(game_tables).where(game_tables.c.id == table_id))
    release_free_pages(connection)
    return had_rows


def _remove_from(connection: Connection, rows: Table, table_id: str) -> int:
    """From the end, so that a feed which has yet to hear of the deletion finds no gap in the log."""
    key = rows.primary_key.columns
    last = select(*key).where(rows.c.table_id == table_id).order_by(*(column.desc() for column in key))
    count = size = 0
    with connection.scalars(
        last.with_only_columns(bytes_in_row(connection, rows)).limit(ROWS_AT_ONCE)
    ) as sizes:
        for row_size in sizes:
            count, size = count + 1, size + row_size
            if size >= BYTES_AT_ONCE:
                break
    if count:
        connection.execute(delete(rows).where(tuple_(*key).in_(last.limit(count))))
    return count


def idle_tables(connection: Connection, since: datetime) -> list[str]:
    """It reads every table's row, because an index on the last use would be written again for each roll."""
    return list(connection.scalars(_idle(since)))


def expire(connection: Connection, table_id: str, since: datetime) -> bool:
    """False if the table has been used or deleted meanwhile."""
    if connection.scalar(_idle(since).filter_by(id=table_id).with_for_update()) is None:
        return False
    for statement in deletion_of(table_id):
        connection.execute(statement)
    return True


def _idle(since: datetime) -> AnySelect:
    return select(game_tables.c.id).where(IS_REACHABLE, game_tables.c.used_at < since.timestamp())
