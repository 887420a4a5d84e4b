"""Bringing a database to this release's schema."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from filelock import FileLock
from sqlalchemy import URL, Connection
from sqlalchemy.exc import SQLAlchemyError
from sqlmodel import select

from rollwright.engine.formats import current_format
from rollwright.store.backups import back_up_before_upgrade, existing_file
from rollwright.store.engines import StoreError, cause_of, opened
from rollwright.store.other_users import is_in_use, unnoticed
from rollwright.store.schema import EventRow, ResourceRow, TableRow
from rollwright.store.urls import describe, is_sqlite

_ADVISORY_LOCK = 0x526F6C6C  # "Roll"

log = logging.getLogger("rollwright.store")


def alembic_config(connection: Connection | None = None) -> Config:
    package = Path(__file__).parent.parent
    in_wheel, in_checkout = package / "_migrations", package.parents[1] / "alembic"
    config = Config(attributes={"connection": connection})
    location = in_wheel if in_wheel.is_dir() else in_checkout
    config.set_main_option("script_location", str(location).replace("%", "%%"))
    return config


def upgrade(url: URL, *, keep_copy: bool = True) -> None:
    """Migrate in one transaction, under a lock, so that servers may start together."""
    with _transaction(url, writes=False) as connection:
        if _schema_of(connection, url) == "current":
            _require_known_formats(connection, url)
            return
    if is_sqlite(url):
        # SQLite's own lock will not do: a process that waited for it would look like an older server.
        lock = Path(f"{url.database}-lock")
        with _as_store_errors(url), FileLock(lock):
            _upgrade_file(url, keep_copy)
        with suppress(OSError):  # whoever still waits for it will find nothing to do
            lock.unlink()
        return
    with _transaction(url, writes=True) as connection:
        _require_unicode(connection, url)
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_ADVISORY_LOCK})")
        if _schema_of(connection, url) == "older":
            _require_no_server(url)
        _migrate(connection, url)


def _upgrade_file(url: URL, keep_copy: bool) -> None:
    with _transaction(url, writes=False) as connection:
        is_older = _schema_of(connection, url) == "older"
    copy = None
    if is_older and keep_copy:
        _require_no_server(url)
        copy = back_up_before_upgrade(url)
    try:
        with _transaction(url, writes=True) as connection:
            _migrate(connection, url)
    except StoreError:
        if copy:  # nothing has changed, and a server that is restarted again and again would fill the disk
            copy.unlink()
        raise
    if copy:
        log.warning("The database is upgraded. A copy of it from before is in %s", copy)


def require_current(url: URL) -> None:
    """For a command that only reads, and so neither makes nor migrates a database."""
    if is_sqlite(url):
        existing_file(url, "read")
    with _transaction(url, writes=False) as connection:
        if (schema := _schema_of(connection, url)) == "empty":
            raise StoreError(f"{describe(url)} has no data of Rollwright: check ROLLWRIGHT_DATABASE_URL.")
        if schema == "older":
            raise StoreError(
                f"The database {describe(url)} is from an earlier release, and this command does not migrate "
                "it: stop that release's server, and run `rollwright db upgrade`."
            )
        _require_known_formats(connection, url)


@contextmanager
def _transaction(url: URL, *, writes: bool) -> Iterator[Connection]:
    with _as_store_errors(url), opened(unnoticed(url), writes=writes) as engine, engine.begin() as connection:
        yield connection


@contextmanager
def _as_store_errors(url: URL) -> Iterator[None]:
    try:
        yield
    except (SQLAlchemyError, OSError) as error:
        raise StoreError(f"Cannot use the database {describe(url)}: {cause_of(error)}") from error


def _schema_of(connection: Connection, url: URL) -> Literal["empty", "older", "current"]:
    scripts = ScriptDirectory.from_config(alembic_config())
    revision = MigrationContext.configure(connection).get_current_revision()
    if revision is None:
        return "empty"
    if revision not in {script.revision for script in scripts.walk_revisions()}:
        raise _from_a_newer_release(url)
    return "current" if revision == scripts.get_current_head() else "older"


def _migrate(connection: Connection, url: URL) -> None:
    command.upgrade(alembic_config(connection), "head")
    _require_known_formats(connection, url)


def _require_no_server(url: URL) -> None:
    if is_in_use(url):
        raise StoreError(
            f"The database {describe(url)} needs a migration, but an earlier release or another program is "
            "using it: stop that first. Nothing was changed."
        )


def _require_unicode(connection: Connection, url: URL) -> None:
    encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
    if encoding not in ("UTF8", "SQL_ASCII"):  # SQL_ASCII stores any bytes as they come
        raise StoreError(f"The database {describe(url)} is in {encoding}: create it with ENCODING 'UTF8'.")


def _require_known_formats(connection: Connection, url: URL) -> None:
    """Of a log, which may be long, only the last event is read: formats never fall."""
    last_events = select(EventRow.format).where(
        EventRow.table_id == TableRow.id, EventRow.seq == TableRow.seq
    )
    for rows in (
        last_events.where(EventRow.format > current_format()),
        select(ResourceRow.format).where(ResourceRow.format > current_format()),
    ):
        if connection.execute(rows.limit(1)).first():
            raise _from_a_newer_release(url)


def _from_a_newer_release(url: URL) -> StoreError:
    return StoreError(f"The database {describe(url)} was written by a newer release: upgrade Rollwright.")
