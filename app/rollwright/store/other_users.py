"""Finding out whether a server or another command has the database open."""

import sqlite3
import time
from contextlib import closing

from sqlalchemy import URL

from rollwright.store.engines import opened
from rollwright.store.urls import is_sqlite, postgres_parameters

# Long enough for a server that is stopping to close its connections.
_WAIT_SECONDS = 2
_CONNECTIONS_NAMED = (
    "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND application_name = %s"
)


def unnoticed(url: URL) -> URL:
    """The URL for a connection that `is_in_use` must not take for a server's."""
    return url if is_sqlite(url) else url.update_query_dict({"application_name": "rollwright starting"})


def is_in_use(url: URL) -> bool:
    """Servers of every release keep connections open while idle. The caller must have none of its own."""
    give_up = time.monotonic() + _WAIT_SECONDS
    while is_open := (_file_is_open(url) if is_sqlite(url) else _has_connections(url)):
        if time.monotonic() > give_up:
            break
        time.sleep(0.1)
    return is_open


def _file_is_open(url: URL) -> bool:
    """In WAL mode, each connection holds a shared lock on the file until it closes."""
    with closing(sqlite3.connect(url.database or "", timeout=0, isolation_level=None)) as connection:
        try:
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
            connection.execute("BEGIN IMMEDIATE")
        except sqlite3.Error as error:
            return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def _has_connections(url: URL) -> bool:
    name = postgres_parameters(url)["application_name"]
    with opened(unnoticed(url), writes=False) as engine, engine.begin() as connection:
        return connection.exec_driver_sql(_CONNECTIONS_NAMED, (name,)).first() is not None
