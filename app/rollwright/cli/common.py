"""What the commands share."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from sqlalchemy import Connection, Engine

    from rollwright.settings import Settings

T = TypeVar("T")

# A server that waits for SQLite's lock looks again only now and then.
_PAUSE_SECONDS = 0.02


class Failure(Exception):
    """Ends a command with one line on standard error, and no traceback."""


def system_locale() -> str | None:
    return next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), None)


def load_settings() -> "Settings":
    from rollwright.settings import Settings

    return from_environment(Settings)


def from_environment(settings: Callable[[], T]) -> T:
    from pydantic import ValidationError

    from rollwright.starting.variables import require_no_misspelling

    try:
        require_no_misspelling()
        return settings()
    except ValidationError as invalid:
        error = invalid.errors()[0]  # its input is left out: it may hold a password
        remedy = error["msg"].removeprefix("Value error, ")
        raise Failure(f"ROLLWRIGHT_{str(error['loc'][0]).upper()} is not valid: {remedy}.") from None
    except ValueError as misspelt:
        raise Failure(str(misspelt)) from None


@contextmanager
def plain_failures() -> Iterator[None]:
    """Turn what the operator can mend into a `Failure`."""
    from sqlalchemy.exc import DBAPIError

    from rollwright.refusal import Refusal
    from rollwright.store.engines import StoreError, cause_of

    try:
        yield
    except (StoreError, Refusal, OSError) as error:
        raise Failure(str(error)) from None
    except DBAPIError as error:
        raise Failure(f"The database failed: {cause_of(error)}") from None


def migrated_settings() -> "Settings":
    from rollwright.starting.database import prepare_database

    settings = load_settings()
    with plain_failures():
        prepare_database(settings.database)
    return settings


@contextmanager
def migrated_engine(*, writes: bool) -> Iterator["Engine"]:
    """A command that only reads refuses a database that is not migrated, and changes nothing."""
    from rollwright.store.engines import opened
    from rollwright.store.migrations import require_current

    url = (migrated_settings() if writes else load_settings()).database
    with plain_failures(), opened(url, writes=writes) as engine:
        if not writes:
            require_current(url)
        yield engine


@contextmanager
def transaction(*, writes: bool) -> Iterator["Connection"]:
    with migrated_engine(writes=writes) as engine, engine.begin() as connection:
        yield connection


def remove_rows(engine: "Engine", table_id: str) -> None:
    """All those of a table whose removal is due. A running server gets its turns between the batches."""
    from rollwright.store.space import checkpoint
    from rollwright.tables.removal import remove_some_rows

    while True:
        with engine.begin() as connection:
            if not remove_some_rows(connection, table_id):
                break
        time.sleep(_PAUSE_SECONDS)
    checkpoint(engine.url)
