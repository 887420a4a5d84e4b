"""Giving the space of deleted rows back to the disk. PostgreSQL's autovacuum does that by itself."""

import sqlite3
from contextlib import closing
from typing import cast

from sqlalchemy import URL, Connection

from rollwright.store.backups import existing_file
from rollwright.store.engines import LOCK_WAIT_SECONDS, StoreError
from rollwright.store.urls import is_sqlite

_PAGES_AT_ONCE = 2000
_INCREMENTAL = 2


def never_shrinks(connection: Connection) -> bool:
    """True of a SQLite file that the first release made, until it is compacted."""
    if connection.dialect.name != "sqlite":
        return False
    return connection.exec_driver_sql("PRAGMA auto_vacuum").scalar() != _INCREMENTAL


def release_free_pages(connection: Connection) -> None:
    """Some of them, in a transaction that writes. The file shrinks at the next checkpoint."""
    if connection.dialect.name != "sqlite" or never_shrinks(connection):
        return
    free = cast(int, connection.exec_driver_sql("PRAGMA freelist_count").scalar())
    driver = cast(sqlite3.Connection, connection.connection.driver_connection)
    # SQLite frees a page for each step of the statement, and Python's driver takes only the first step.
    with closing(driver.cursor()) as cursor:
        for _ in range(min(free, _PAGES_AT_ONCE)):
            cursor.execute("PRAGMA incremental_vacuum(1)")


def checkpoint(url: URL) -> None:
    """SQLite does this by itself only after enough writes, which a quiet server may not have for days."""
    if is_sqlite(url):
        with closing(sqlite3.connect(url.database or "", timeout=LOCK_WAIT_SECONDS)) as connection:
            connection.execute("PRAGMA wal_checkpoint(PASSIVE)")


def compact(url: URL) -> tuple[int, int]:
    """Rewrite a SQLite file, which then shrinks after each deletion too. Gives its old and new sizes."""
    file = existing_file(url, "compact; PostgreSQL reuses space by itself")
    before = file.stat().st_size
    try:
        with closing(sqlite3.connect(file, timeout=LOCK_WAIT_SECONDS, isolation_level=None)) as connection:
            connection.execute("PRAGMA auto_vacuum = INCREMENTAL")
            connection.execute("VACUUM")
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    except sqlite3.Error as error:
        raise StoreError(f"Compacting failed, and nothing was lost: {error}.") from error
    return before, file.stat().st_size
