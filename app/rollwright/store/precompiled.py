"""Running the statements of every roll without SQLAlchemy's work for each, which costs more than they do."""

import sqlite3
from collections import namedtuple
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple, cast

import psycopg
from sqlalchemy import Connection, Dialect, Row, Select, UpdateBase
from sqlalchemy.exc import DBAPIError, OperationalError
from sqlalchemy.sql.compiler import SQLCompiler
from sqlmodel.sql.sqltypes import UTCDateTime

from rollwright.store.engines import needs_new_connection

Statement = Select[*tuple[Any, ...]] | UpdateBase
AnyRow = Row[*tuple[Any, ...]]


class _Compiled(NamedTuple):
    sql: str
    literals: dict[str, Any]
    names_in_order: Sequence[str]
    times: Sequence[tuple[int, Callable[[Any], Any]]]
    """SQLite keeps a time as text: these are the places of times, and what writes each."""
    make_row: Callable[[Any], Any]


def execute_precompiled(
    connection: Connection, statement: Statement, rows: list[dict[str, Any]]
) -> Sequence[Any]:
    """Run a statement that was built once, for each of these rows, in a transaction that has begun.

    What it selects comes as the driver gives it: on SQLite a boolean is a number, and a time is text.
    """
    compiled = _compiled(statement, connection.dialect, tuple(rows[0]))
    if compiled.literals:
        rows = [compiled.literals | row for row in rows]
    run = _on_sqlite if connection.dialect.name == "sqlite" else _on_postgres
    return list(map(compiled.make_row, run(connection, compiled, rows)))


def first_row(connection: Connection, statement: Statement, /, **values: Any) -> AnyRow | None:
    """What such a statement selects first; None if it finds nothing."""
    rows = execute_precompiled(connection, statement, [values])
    return rows[0] if rows else None


def _on_postgres(connection: Connection, compiled: _Compiled, rows: list[dict[str, Any]]) -> Sequence[Any]:
    pooled = connection.connection
    driver = cast(psycopg.Connection, pooled.driver_connection)
    try:
        # A cursor that runs the same SQL again keeps the adapters that it has looked up.
        if not (cursor := pooled.info.get(compiled.sql)):
            cursor = pooled.info[compiled.sql] = driver.cursor()
        if len(rows) > 1:
            cursor.executemany(compiled.sql, rows)
            return ()
        cursor.execute(compiled.sql, rows[0])
        found = cursor.fetchall() if cursor.rownumber is not None else ()
        if cursor.pgresult:
            cursor.pgresult.clear()  # or it would hold the sheets that it read until its next use
        return found
    except psycopg.Error as error:
        if is_lost := driver.closed or needs_new_connection(error):
            driver.close()
            with suppress(DBAPIError):  # SQLAlchemy must meet the loss itself, to renew its whole pool
                connection.exec_driver_sql("SELECT 1")
        raise DBAPIError.instance(
            compiled.sql, None, error, psycopg.Error, connection_invalidated=is_lost
        ) from error


def _on_sqlite(connection: Connection, compiled: _Compiled, rows: list[dict[str, Any]]) -> Sequence[Any]:
    values = [[row[name] for name in compiled.names_in_order] for row in rows]
    for place, as_text in compiled.times:
        for each in values:
            each[place] = as_text(each[place])
    driver = cast(sqlite3.Connection, connection.connection.driver_connection)
    try:
        if len(values) > 1:
            return driver.executemany(compiled.sql, values).fetchall()
        return driver.execute(compiled.sql, values[0]).fetchall()
    except sqlite3.OperationalError as error:  # such as a full disk, which callers know by SQLAlchemy's class
        raise OperationalError(compiled.sql, None, error) from error


def execute_sql(connection: Connection, sql: str) -> None:
    """For a savepoint. `begin_nested` would spend a round trip more, to release it."""
    if connection.dialect.name == "sqlite":
        cast(sqlite3.Connection, connection.connection.driver_connection).execute(sql)
    else:
        connection.exec_driver_sql(sql)


@lru_cache(maxsize=256)
def _compiled(statement: Statement, dialect: Dialect, names: tuple[str, ...]) -> _Compiled:
    compiled = statement.compile(dialect=dialect, column_keys=list(names))
    assert isinstance(compiled, SQLCompiler)
    in_order, times = compiled.positiontup or (), []
    for place, name in enumerate(in_order):
        kind = compiled.binds[name].type
        if isinstance(kind, UTCDateTime) and (as_text := kind.dialect_impl(dialect).bind_processor(dialect)):
            times.append((place, as_text))
    literals = {
        name: bind.value
        for bind, name in compiled.bind_names.items()
        if name not in names and not bind.required
    }
    columns = list(map(str, statement.exported_columns.keys()))
    row = namedtuple("row", columns)  # type: ignore[misc]
    return _Compiled(compiled.string, literals, in_order, times, row._make)
