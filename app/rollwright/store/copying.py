"""Moving a SQLite database to PostgreSQL."""

from collections.abc import Callable
from typing import Any

from sqlalchemy import URL, Connection, Table, delete, func, select

from rollwright.store.backups import existing_file
from rollwright.store.copy_ids import remove_stamps, stamps_beside
from rollwright.store.engines import StoreError, cause_of, open_engine
from rollwright.store.migrations import require_current, upgrade
from rollwright.store.other_users import is_in_use
from rollwright.store.schema import ServerSecretRow, game_tables, metadata
from rollwright.store.urls import describe, is_sqlite

_ROWS_AT_ONCE = 1000

# Told the rows copied so far, and the rows in all.
Progress = Callable[[int, int], object]


def copy_to_postgres(source_url: URL, target_url: URL, progress: Progress) -> int:
    """Copy one snapshot in one transaction, so that a failure leaves the target empty. Returns the rows."""
    existing_file(source_url, "copy from")
    if is_sqlite(target_url):
        raise StoreError("Copy to a postgresql:// URL; for another SQLite file, use `rollwright db backup`.")
    require_current(source_url)
    if is_in_use(source_url):
        raise StoreError(
            f"{describe(source_url)} is in use: stop the server, or the copy misses its changes."
        )
    upgrade(target_url)
    reader, writer = open_engine(source_url, writes=False), open_engine(target_url, writes=True)
    try:
        with reader.begin() as source, writer.begin() as target:
            target.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
            target.exec_driver_sql(f"LOCK TABLE {game_tables.name} IN EXCLUSIVE MODE")
            if _count(target, game_tables):
                raise StoreError(f"{describe(target_url)} has tables of its own: copy to an empty database.")
            target.execute(delete(ServerSecretRow))  # a retry must get the dice that the source gave
            copied, total = 0, sum(_count(source, table) for table in metadata.sorted_tables)
            driver: Any = target.connection.driver_connection
            for table in metadata.sorted_tables:
                columns = ", ".join(f'"{column.name}"' for column in table.columns)
                with driver.cursor().copy(f"COPY {table.name} ({columns}) FROM STDIN") as copy:
                    for row in source.execute(select(table)):
                        copy.write_row(row)
                        copied += 1
                        if copied % _ROWS_AT_ONCE == 0 or copied == total:
                            progress(copied, total)
            target.exec_driver_sql(f"ANALYZE {', '.join(metadata.tables)}")
    except writer.dialect.loaded_dbapi.Error as error:
        raise StoreError(f"The copy failed, and nothing was kept: {cause_of(error)}") from error
    finally:
        reader.dispose()
        writer.dispose()
    remove_stamps(stamps_beside(source_url))  # the target discloses the secrets that this file still holds
    return total


def _count(connection: Connection, table: Table) -> int:
    return connection.execute(select(func.count()).select_from(table)).scalar_one()
