"""Backups of a SQLite database. The files' names are the schedule's only record, so a restart loses none."""

import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import URL

from rollwright.store.copy_ids import stamps
from rollwright.store.engines import StoreError
from rollwright.store.urls import describe, is_sqlite

_MOMENT = "%Y%m%dT%H%M%SZ"


def back_up(url: URL, target: Path) -> None:
    """Write one consistent snapshot, while a server goes on writing."""
    source = existing_file(url, "back up; for PostgreSQL, use pg_dump")
    if target.exists():
        raise StoreError(f"{target} exists: name a new file.")
    unfinished = target.with_name(f"{target.name}.part")
    try:
        unfinished.unlink(missing_ok=True)
        unfinished.touch(mode=0o600)
        with closing(sqlite3.connect(source)) as reading, closing(sqlite3.connect(unfinished)) as writing:
            writing.execute("PRAGMA journal_mode = OFF")  # an unfinished file is thrown away whole
            reading.backup(writing)
            writing.execute("PRAGMA journal_mode = DELETE")  # in WAL mode, even reading it would make files
            if writing.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [stamps.name]).fetchall():
                writing.executescript(f"DELETE FROM {stamps.name}")  # it must never pass for the live file
        unfinished.rename(target)
    except sqlite3.Error as error:
        raise StoreError(f"The backup failed: {error}.") from error
    finally:
        unfinished.unlink(missing_ok=True)


def back_up_before_upgrade(url: URL) -> Path:
    source = existing_file(url, "back up")
    target = source.with_name(f"{source.stem}-before-upgrade-{datetime.now(UTC):{_MOMENT}}.db")
    back_up(url, target)
    return target


def back_up_if_due(url: URL, folder: Path, every: timedelta, keep: int) -> None:
    """Old backups go only after a new one is whole. Of several processes, one does the work."""
    source = existing_file(url, "back up")
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    with suppress(Timeout), FileLock(folder / f".{source.stem}.lock", blocking=False):
        now = datetime.now(UTC)
        # One from the future was made under a wrong clock, and must not put the next one off.
        earlier = {at: file for at, file in _files_in(folder, source, ".db").items() if at <= now}
        if earlier and now - max(earlier) < every:
            return
        for unfinished in _files_in(folder, source, ".db.part").values():
            unfinished.unlink()
        if shutil.disk_usage(folder).free < source.stat().st_size:  # the database may be on the same disk
            raise StoreError(f"{folder} has too little room.")
        back_up(url, folder / f"{source.stem}-{now:{_MOMENT}}.db")
        for at in sorted(earlier, reverse=True)[keep - 1 :]:
            earlier[at].unlink()


def existing_file(url: URL, purpose: str) -> Path:
    if not is_sqlite(url) or not Path(url.database or "").is_file():
        raise StoreError(f"ROLLWRIGHT_DATABASE_URL is {describe(url)}, which is no SQLite file to {purpose}.")
    return Path(url.database or "")


def _files_in(folder: Path, source: Path, suffix: str) -> dict[datetime, Path]:
    """Only those that the schedule made of this database, by their times."""
    found = {}
    for file in folder.iterdir():
        if file.name.startswith(prefix := f"{source.stem}-"):
            with suppress(ValueError):
                at = datetime.strptime(file.name.removeprefix(prefix), _MOMENT + suffix).replace(tzinfo=UTC)
                found[at] = file
    return found
