"""Going on from a backup. A roll made after it has disclosed its table's secret, so that is never rolled."""

import logging
import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL, Connection, select, update

from rollwright.engine.commands import Outcome
from rollwright.store.backups import back_up
from rollwright.store.copy_ids import UNKNOWN_COPY, current_copy_id
from rollwright.store.copying import copy_to_postgres
from rollwright.store.engines import StoreError, opened
from rollwright.store.migrations import upgrade
from rollwright.store.schema import IS_REACHABLE, game_tables
from rollwright.store.urls import is_sqlite
from rollwright.tables.lifecycle import lock_table
from rollwright.tables.models.tables import TABLE_RESTORED, TableRestored
from rollwright.tables.outcome_rows import store

_TABLES_AT_ONCE = 100

log = logging.getLogger("rollwright.tables")


def retire_secret(connection: Connection, table_id: str) -> None:
    """Use the table's secret up in an event that rolls no dice."""
    connection.execute(update(game_tables).filter_by(id=table_id).values(copy_id=None))
    store(lock_table(connection, table_id), TABLE_RESTORED, Outcome(TableRestored()), client_seed="")


def retire_some_secrets(connection: Connection, after: str) -> Sequence[str]:
    """Retire the secrets of the next batch of tables that came from another copy, and give their ids.

    Each row is checked under its lock, so a table gets one event however many processes do this at once.
    """
    restored = select(game_tables.c.id).where(
        IS_REACHABLE, game_tables.c.id > after, game_tables.c.copy_id != current_copy_id(connection)
    )
    if connection.scalar(restored.limit(1)) is None:  # with no lock, so a read-only database can be served
        return []
    table_ids = connection.scalars(
        restored.order_by(game_tables.c.id).limit(_TABLES_AT_ONCE).with_for_update()
    ).all()
    for table_id in table_ids:
        retire_secret(connection, table_id)
    return table_ids


def report_retired(count: int) -> None:
    if count:
        log.warning("The database was restored, moved or upgraded. Tables with a new secret: %s", count)


def retire_restored_secrets(url: URL) -> int:
    """Gives the number of tables. After an interruption, it goes on with the rest."""
    count, after = 0, ""
    with opened(url, writes=True) as engine:
        while True:
            began = time.monotonic()
            with engine.begin() as connection:
                table_ids = retire_some_secrets(connection, after)
            if not table_ids:
                return count
            count, after = count + len(table_ids), table_ids[-1]
            if is_sqlite(url):
                time.sleep(time.monotonic() - began)  # another process must get the lock too


def mark_as_restored(url: URL) -> None:
    """For a restored snapshot of a whole disk or machine, which looks just like a restart after a crash."""
    with opened(url, writes=True) as engine, engine.begin() as connection:
        connection.execute(update(game_tables).values(copy_id=UNKNOWN_COPY))


def restore_file(backup: Path, target: URL) -> None:
    """Into a new database."""
    file = Path(target.database or "") if is_sqlite(target) else None
    if file:
        # SQLite would play an old write-ahead log into the new file.
        if taken := [each for each in (file, Path(f"{file}-wal"), Path(f"{file}-shm")) if each.exists()]:
            names = ", ".join(map(str, taken))
            raise StoreError(f"A restore overwrites nothing: stop the server, and move away {names}.")
        file.parent.mkdir(parents=True, exist_ok=True)
    _require_whole_backup(backup)
    with TemporaryDirectory(prefix="restoring-", dir=file and file.parent) as folder:
        copy = Path(folder, backup.name)
        back_up(_url_of(backup), copy)
        upgrade(_url_of(copy), keep_copy=False)
        if file:
            copy.rename(file)
        else:
            copy_to_postgres(_url_of(copy), target, lambda done, total: None)


def _url_of(file: Path) -> URL:
    return URL.create("sqlite", database=str(file))


def _require_whole_backup(file: Path) -> None:
    if not file.is_file():
        raise StoreError(f"There is no file {file}.")
    try:
        with closing(sqlite3.connect(file)) as connection:
            connection.execute(f"SELECT id FROM {game_tables.name} LIMIT 1")
            [(verdict,)] = connection.execute("PRAGMA quick_check(1)")
    except sqlite3.Error as error:
        verdict = str(error)
    if verdict != "ok":
        raise StoreError(
            f"{file} is no whole SQLite backup of Rollwright ({' '.join(verdict.split())}). "
            "For a dump of PostgreSQL, use pg_restore."
        )
