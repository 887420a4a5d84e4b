"""Query helpers that work alike on both databases."""

import hashlib
from collections.abc import Callable
from functools import lru_cache, reduce
from operator import add
from typing import Any

from sqlalchemy import (
    JSON,
    ColumnElement,
    Connection,
    Integer,
    LargeBinary,
    Select,
    String,
    Table,
    bindparam,
    cast as sql_cast,
    func,
    insert,
    select,
    type_coerce,
    update,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlmodel import AutoString, SQLModel

from rollwright.store.copy_ids import POSTGRES_COPY_ID, SQLITE_COPY_ID, RestoredError
from rollwright.store.precompiled import AnyRow, execute_precompiled
from rollwright.store.schema import events, game_tables

PAGE_CHARACTERS = 2_000_000
_ROWS_PER_FETCH = 25
# A page of huge rows ends after one or two, so the first fetches are small. SQLite fetches row by row.
_FETCHES_THAT_GROW = {"stream_results": True, "max_row_buffer": _ROWS_PER_FETCH}

AnySelect = Select[*tuple[Any, ...]]

_ADD_EVENT = insert(events)
_ADVANCE = (
    update(game_tables)
    .where(game_tables.c.id == bindparam("at_table"))
    .values(
        seq=bindparam("to_seq"),
        secret=bindparam("next_secret"),
        size=game_tables.c.size + bindparam("growth"),
        used_at=bindparam("now"),
    )
)
_ADVANCE_ON_SQLITE = _ADVANCE.values(copy_id=func.coalesce(game_tables.c.copy_id, SQLITE_COPY_ID))
_IS_LIVE_ON_SQLITE = select((game_tables.c.copy_id == SQLITE_COPY_ID).label("is_live")).where(
    game_tables.c.id == bindparam("at_table")
)
# One statement, since a round trip costs more than the roll.
_ADVANCED = (
    _ADVANCE.values(copy_id=func.coalesce(game_tables.c.copy_id, POSTGRES_COPY_ID))
    .returning((game_tables.c.copy_id == POSTGRES_COPY_ID).label("is_live"))
    .cte()
)
_ADD_EVENT_AND_ADVANCE = _ADD_EVENT.add_cte(_ADVANCED).returning(
    select(_ADVANCED.c.is_live).scalar_subquery().label("is_live")
)


def insert_if_new(connection: Connection, table: type[SQLModel], **row: Any) -> bool:
    """Insert the row, unless that would break a unique constraint."""
    upsert = sqlite.insert if connection.dialect.name == "sqlite" else postgresql.insert
    statement = upsert(table).on_conflict_do_nothing().execution_options(preserve_rowcount=True)
    return connection.execute(statement, row).rowcount == 1


def lock_name(connection: Connection, name: bytes) -> None:
    """Hold a lock on this name until the commit. A writer on SQLite has the whole file already."""
    if connection.dialect.name != "sqlite":
        number = int.from_bytes(hashlib.sha256(name).digest()[:8], signed=True)
        connection.execute(select(func.pg_advisory_xact_lock(number)))


def append_event(connection: Connection, event: dict[str, Any], next_secret: bytes, growth: int) -> None:
    """Add the event, and move its table on to that `seq` and time, the next secret and its new size.

    Every event passes here, so none is stored with a secret that a restore brought back under a server.
    """
    advance = {"at_table": event["table_id"], "to_seq": event["seq"], "next_secret": next_secret}
    advance |= {"growth": growth, "now": event["at"].timestamp()}
    if connection.dialect.name == "sqlite":
        execute_precompiled(connection, _ADD_EVENT, [event])
        execute_precompiled(connection, _ADVANCE_ON_SQLITE, [advance])
        [table] = execute_precompiled(connection, _IS_LIVE_ON_SQLITE, [advance])
    else:
        [table] = execute_precompiled(connection, _ADD_EVENT_AND_ADVANCE, [event | advance])
    if not table.is_live:
        raise RestoredError("The database was restored just now: try again.")


def json_field(dialect: str, column: ColumnElement[str], name: str) -> Any:
    """A field of the JSON in a column of text. SQLite's CAST would make a number of the text."""
    return (type_coerce if dialect == "sqlite" else sql_cast)(column, JSON)[name]


@lru_cache(maxsize=64)
def _limited(statement: AnySelect) -> AnySelect:
    """Cached, so that a statement that is built once is also analysed once."""
    return statement.limit(bindparam("rows", type_=Integer))


def take_page(
    connection: Connection,
    statement: AnySelect,
    limit: int,
    length_of: Callable[[AnyRow], int],
    most_characters: int | None = None,
    **parameters: Any,
) -> tuple[list[AnyRow], bool]:
    """Up to `limit` rows, or fewer if they are large, and whether more follow."""
    options = _FETCHES_THAT_GROW if limit > _ROWS_PER_FETCH else {}
    rows: list[AnyRow] = []
    characters = 0
    with connection.execute(
        _limited(statement), {**parameters, "rows": limit + 1}, execution_options=options
    ) as found:
        for row in found:
            if len(rows) == limit or characters > (most_characters or PAGE_CHARACTERS):
                return rows, True
            rows.append(row)
            characters += length_of(row)
    return rows, False


def bytes_in_row(connection: Connection, rows: Table) -> ColumnElement[int]:
    """Those of its texts and binary values, as SQL."""
    is_sqlite = connection.dialect.name == "sqlite"
    lengths = (
        func.length(column.cast(LargeBinary)) if is_sqlite else func.octet_length(column)
        for column in rows.columns
        if isinstance(column.type, AutoString | String | LargeBinary)
    )
    return reduce(add, (func.coalesce(length, 0) for length in lengths))
