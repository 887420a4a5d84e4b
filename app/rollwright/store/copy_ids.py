"""Telling the live database from a backup or another copy of it.

A backup holds secrets that later rolls have disclosed. So each table's row has the id of the copy in which
its secret was made, and that id depends on something that copying does not keep:

- On PostgreSQL, it is the cluster, its timeline, and the OIDs of the database and of `game_tables`.
- On SQLite, it is random, and holds only while the database's stamp exists with the recorded change time. The
  stamp is an empty file beside the database. No program can set a change time, so a copied stamp does not
  count. A server replaces the stamp as play goes on, so an earlier state of the file has none.
"""

import glob
import os
import secrets
from pathlib import Path

from sqlalchemy import (
    URL,
    BigInteger,
    Column,
    ColumnElement,
    Connection,
    String,
    Table,
    delete,
    func,
    insert,
    literal_column,
    select,
)

from rollwright.store.engines import StoreError
from rollwright.store.schema import metadata

stamps = Table(
    "stamps",
    metadata,
    Column("copy_id", String, primary_key=True),
    Column("suffix", String, nullable=False),
    Column("changed_at", BigInteger, nullable=False),
)

# Both are SQL, so that the statement which stores an event can make the check. The first is NULL in a copy.
SQLITE_COPY_ID = (
    select(stamps.c.copy_id)
    .where(stamps.c.changed_at == func.change_time_of_stamp(stamps.c.suffix))
    .scalar_subquery()
)
# After a promotion, the new timeline is the recovery's until the first checkpoint ends.
POSTGRES_COPY_ID: ColumnElement[str] = literal_column(
    """concat_ws('/',
        (pg_control_system()).system_identifier,
        greatest((pg_control_checkpoint()).timeline_id, (pg_control_recovery()).min_recovery_end_timeline),
        (SELECT oid FROM pg_database WHERE datname = current_database()),
        'game_tables'::regclass::oid)"""
)
UNKNOWN_COPY = ""
_STAMP = "-stamp-"


class RestoredError(StoreError):
    """A table's secret was made in another copy, so the transaction must be rolled back."""


def current_copy_id(connection: Connection) -> str:
    """In a transaction that writes, since a copy of a SQLite file gets its new id here."""
    if connection.dialect.name != "sqlite":
        return connection.execute(select(POSTGRES_COPY_ID)).scalar_one()
    if connection.scalar(select(SQLITE_COPY_ID)) is None:
        replace_stamp(connection)
    return str(connection.execute(select(stamps.c.copy_id)).scalar_one())


def replace_stamp(connection: Connection) -> list[Path]:
    """Gives the earlier stamps. They may be removed only after the commit, or a crash would leave none."""
    copy_id = connection.scalar(select(SQLITE_COPY_ID)) or secrets.token_hex(8)
    url, suffix = connection.engine.url, _STAMP + secrets.token_hex(8)
    earlier, stamp = stamps_beside(url), Path(f"{_real_file(url)}{suffix}")
    with stamp.open("x") as file:
        os.fsync(file.fileno())
    connection.execute(delete(stamps))
    connection.execute(
        insert(stamps).values(copy_id=copy_id, suffix=suffix, changed_at=stamp.stat().st_ctime_ns)
    )
    return earlier


def stamps_beside(url: URL) -> list[Path]:
    file = _real_file(url)
    return list(file.parent.glob(f"{glob.escape(file.name)}{_STAMP}*"))


def remove_stamps(files: list[Path]) -> None:
    for file in files:
        file.unlink(missing_ok=True)


def _real_file(url: URL) -> Path:
    return Path(url.database or "").resolve()
