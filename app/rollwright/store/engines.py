"""Engines, set up for each database."""

import logging
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import DBAPIError
from sqlalchemy.pool import ConnectionPoolEntry

from rollwright.store.urls import is_sqlite, postgres_parameters

LOCK_WAIT_SECONDS = 4
_WAL_BYTES_KEPT = 16 * 2**20
_READ_ONLY_TRANSACTION = "25006"


class StoreError(Exception):
    """The database cannot be used. The message is one line for the operator, with no password."""


def cause_of(error: BaseException) -> str:
    """The driver's own first line, without the statement."""
    cause = error.orig if isinstance(error, DBAPIError) else error
    return " ".join(str(cause).strip().partition("\n")[0].split())


def is_read_only(connection: Any) -> bool:
    """For a psycopg connection. PostgreSQL 14 and later report this unasked, so it costs no query."""
    return bool(connection.pgconn.parameter_status(b"default_transaction_read_only") == b"on")


def needs_new_connection(error: BaseException) -> bool:
    """After a failover, only a new connection finds the host that takes writes."""
    return getattr(error, "sqlstate", None) == _READ_ONLY_TRANSACTION


def open_engine(url: URL, *, writes: bool, connections: int = 1, prepare: bool = False) -> Engine:
    """A writing engine can lock rows; a reading one sees one snapshot in each transaction."""
    pool: dict[str, Any] = {"pool_size": connections, "max_overflow": 0, "hide_parameters": True}
    if not is_sqlite(url):
        engine = create_engine(
            "postgresql+psycopg://",
            isolation_level="READ COMMITTED" if writes else "REPEATABLE READ",
            connect_args=postgres_parameters(url) | ({} if prepare else {"prepare_threshold": None}),
            **pool,
        )
        event.listen(engine, "connect", _prepare_postgres)
        event.listen(engine, "checkin", _drop_if_read_only)
        event.listen(engine, "handle_error", _reconnect_if_read_only)
        logging.getLogger("sqlalchemy.pool.impl.QueuePool").addFilter(_is_news)
        return engine

    engine = create_engine(url, creator=lambda: _connect_sqlite(Path(url.database or ""), writes), **pool)
    # SQLite ignores FOR UPDATE, so a writer takes the file's lock before it reads.
    begin = "BEGIN IMMEDIATE" if writes else "BEGIN"

    @event.listens_for(engine, "begin")
    def _begin(connection: Connection) -> None:
        connection.exec_driver_sql(begin)

    return engine


@contextmanager
def opened(url: URL, *, writes: bool) -> Iterator[Engine]:
    """An engine with one connection, which is closed at the end."""
    engine = open_engine(url, writes=writes)
    try:
        yield engine
    finally:
        engine.dispose()


def _prepare_postgres(connection: Any, _: object) -> None:
    connection.execute(f"SET lock_timeout = '{LOCK_WAIT_SECONDS}s'")
    connection.execute("SET idle_in_transaction_session_timeout = '60s'")  # a frozen process lets go
    connection.commit()


def _drop_if_read_only(connection: Any, entry: ConnectionPoolEntry) -> None:
    if connection and not connection.closed and is_read_only(connection):
        entry.invalidate()


def _reconnect_if_read_only(context: ExceptionContext) -> None:
    if needs_new_connection(context.original_exception):
        context.is_disconnect = True


def _is_news(record: logging.LogRecord) -> bool:
    """A cursor cannot be closed once its connection is lost. The transaction then fails, and says so."""
    return record.msg != "Error closing cursor"


def _connect_sqlite(path: Path, writes: bool) -> sqlite3.Connection:
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)  # it holds each table's next secret
    connection = sqlite3.connect(
        path, timeout=LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False
    )
    give_up = time.monotonic() + LOCK_WAIT_SECONDS
    while writes:  # a command that only reads leaves a backup as it is
        try:
            if not path.stat().st_size:  # only a new file can take this, which lets it shrink
                connection.execute("PRAGMA auto_vacuum = INCREMENTAL")
            connection.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.Error as error:  # the first switch to WAL does not wait for another process
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                connection.close()
                raise
            time.sleep(0.01)
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute(f"PRAGMA journal_size_limit = {_WAL_BYTES_KEPT}")
    connection.execute("PRAGMA foreign_keys = ON")
    connection.create_function("change_time_of_stamp", 1, partial(_change_time_of_stamp, path.resolve()))
    return connection


def _change_time_of_stamp(database: Path, suffix: str) -> int | None:
    """See copy_ids.py. It runs for each command, and making a `Path` would cost more than the system call."""
    try:
        return os.stat(f"{database}{suffix}").st_ctime_ns  # noqa: PTH116
    except FileNotFoundError:
        return None
