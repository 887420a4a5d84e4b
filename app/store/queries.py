"""Query helpers that work alike on both databases."""

from collections.abc import Callable
from typing import Any

from sqlalchemy import Connection, Row, Select, Table
from sqlalchemy.dialects import postgresql, sqlite

PAGE_CHARACTERS = 2_000_000
_ROWS_PER_FETCH = 25

AnyRow = Row[*tuple[Any, ...]]
AnySelect = Select[*tuple[Any, ...]]


def insert_if_new(connection: Connection, table: Table, **row: Any) -> bool:
    """Insert the row, unless that would break a unique constraint."""
    insert = sqlite.insert if connection.dialect.name == "sqlite" else postgresql.insert
    statement = insert(table).on_conflict_do_nothing().execution_options(preserve_rowcount=True)
    return connection.execute(statement, row).rowcount == 1


def take_page(
    connection: Connection, statement: AnySelect, limit: int, json_of: Callable[[AnyRow], str]
) -> tuple[list[AnyRow], bool]:
    """Up to `limit` rows, or fewer if they are large, and whether more follow."""
    options = {"yield_per": _ROWS_PER_FETCH} if limit > _ROWS_PER_FETCH else {}
    rows: list[AnyRow] = []
    characters = 0
    with connection.execute(statement.limit(limit + 1), execution_options=options) as found:
        for row in found:
            if len(rows) == limit or characters > PAGE_CHARACTERS:
                return rows, True
            rows.append(row)
            characters += len(json_of(row))
    return rows, False
