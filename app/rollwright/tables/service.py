"""The tables of one running process: its database, its feed and its background chores."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import TypeVar

from sqlalchemy import Connection

from rollwright.refusal import Refusal
from rollwright.settings import Settings
from rollwright.shapes import Shape
from rollwright.store.backups import back_up_if_due
from rollwright.store.copy_ids import remove_stamps, replace_stamp
from rollwright.store.database import Database
from rollwright.store.engines import StoreError
from rollwright.store.space import checkpoint, never_shrinks
from rollwright.store.urls import is_sqlite
from rollwright.store.wakeups import Wakeups
from rollwright.tables import removal, secret_rotation, write_path
from rollwright.tables.access import Bearer
from rollwright.tables.etags import etag_of
from rollwright.tables.feed import Feed, read_table
from rollwright.tables.lifecycle import delete_table
from rollwright.tables.replays import forget_old_replays
from rollwright.tables.stored_table import StoredTable

_SWEEP_SECONDS = 600
_REMOVAL_SECONDS = 60
_RESTORE_CHECK_SECONDS = 60
_SECONDS_BETWEEN_STAMPS = 1

T = TypeVar("T")
log = logging.getLogger("rollwright.tables")


class Tables:
    def __init__(self, settings: Settings) -> None:
        self.database = Database(settings.database, settings.database_connections, settings.database_prepare)
        self.feed = Feed(self.database)
        self.on_change: Callable[[str], None] = lambda table_id: None
        self.quota: int | None = settings.table_quota
        self._settings = settings
        self._wakeups: Wakeups | None = None
        self._deleted = asyncio.Event()
        self._changed = asyncio.Event()

    @asynccontextmanager
    async def running(self) -> AsyncIterator["Tables"]:
        if self._settings.feed_notify and not is_sqlite(self.database.url):
            loop = asyncio.get_running_loop()
            self._wakeups = Wakeups(
                self.database.url, lambda ids: loop.call_soon_threadsafe(self.feed.wake, ids)
            )
        chores = [
            asyncio.create_task(_repeat(self.feed.poll, self._settings.feed_poll_seconds)),
            asyncio.create_task(_repeat(self._forget_old_replays, _SWEEP_SECONDS)),
            asyncio.create_task(_repeat(self._remove_due_tables, _REMOVAL_SECONDS, self._deleted)),
            asyncio.create_task(
                _repeat(self._retire_secrets, _RESTORE_CHECK_SECONDS, self.database.restored)
            ),
        ]
        if is_sqlite(self.database.url):
            chores.append(asyncio.create_task(_repeat(self._follow_with_stamp, None, self._changed)))
        if days := self._settings.expire_idle_days:
            chores.append(asyncio.create_task(_repeat(partial(self._expire, days), _SWEEP_SECONDS)))
        if folder := self._settings.backup_folder:
            chores.append(asyncio.create_task(_repeat(partial(self._back_up, folder), _SWEEP_SECONDS)))
        try:
            yield self
        finally:
            self.feed.close()
            for chore in chores:
                chore.cancel()
            if self._wakeups:
                self._wakeups.close()
            if is_sqlite(self.database.url):
                with suppress(Refusal, OSError):
                    await self._replace_stamp()
            self.database.close()

    async def read(self, table_id: str, bearer: Bearer, query: Callable[[StoredTable], T]) -> T:
        return await read_table(self.database, table_id, bearer, query)

    async def change(self, change: write_path.Change) -> tuple[Shape | None, bool, str | None]:
        """The answer, once it is committed, whether it is a replay, and any ETag."""

        def work(connection: Connection) -> tuple[Shape | None, bool, str | None]:
            shown, is_replay = write_path.apply(connection, change, self.quota)
            return shown, is_replay, etag_of(connection, change.table_id, shown)

        answer = await self.database.write(change.table_id, work)
        self.announce(change.table_id)
        if change.command.type is delete_table:
            self._deleted.set()
        return answer

    def announce(self, table_id: str) -> None:
        """Wake the table's feeds, in every process."""
        self.feed.wake((table_id,))
        if self._wakeups:
            self._wakeups.announce(table_id)
        self.on_change(table_id)
        self._changed.set()

    async def remove_rows(self, table_id: str) -> None:
        """All those of a table whose removal is due. Other changes get their turns between the batches."""
        while True:
            began = time.monotonic()
            if not await self.database.write(table_id, partial(removal.remove_some_rows, table_id=table_id)):
                break
            await asyncio.sleep(time.monotonic() - began)  # another process must get SQLite's lock too
        await asyncio.to_thread(checkpoint, self.database.url)

    async def _remove_due_tables(self) -> None:
        if not (due := await self.database.read(removal.tables_to_remove)):
            return
        for table_id in due:
            await self.remove_rows(table_id)
        if await self.database.read(never_shrinks):
            log.warning(
                "A deleted table's space is reused, but this file shrinks only after `rollwright db compact`"
            )

    async def _retire_secrets(self) -> None:
        """For a database that is restored, or fails over, while this process runs."""
        count, after = 0, ""
        while ids := await self.database.write("", partial(secret_rotation.retire_some_secrets, after=after)):
            count, after = count + len(ids), ids[-1]
            for table_id in ids:
                self.announce(table_id)
        secret_rotation.report_retired(count)

    async def _follow_with_stamp(self) -> None:
        await self._replace_stamp()
        await asyncio.sleep(_SECONDS_BETWEEN_STAMPS)

    async def _replace_stamp(self) -> None:
        """From here on, any copy of the SQLite file that was made so far is known for one."""
        remove_stamps(await self.database.write("", replace_stamp))

    async def _expire(self, days: int) -> None:
        await self._retire_secrets()  # or a backup's tables would count as idle since it was made
        since = datetime.now(UTC) - timedelta(days=days)
        for table_id in await self.database.read(partial(removal.idle_tables, since=since)):
            if await self.database.write(table_id, partial(removal.expire, table_id=table_id, since=since)):
                log.warning("Table %s is deleted, as it had no change for %s days", table_id, days)
                self.announce(table_id)
                self._deleted.set()

    async def _back_up(self, folder: Path) -> None:
        every, keep = timedelta(hours=self._settings.backup_hours), self._settings.backup_keep
        try:
            await asyncio.to_thread(back_up_if_due, self.database.url, folder, every, keep)
        except (StoreError, OSError) as error:
            log.error("No backup was made: %s", error)

    async def _forget_old_replays(self) -> None:
        while await self.database.write("", forget_old_replays):
            pass


async def _repeat(
    chore: Callable[[], Awaitable[None]], seconds: float | None, sooner: asyncio.Event | None = None
) -> None:
    sooner = sooner or asyncio.Event()
    while True:
        sooner.clear()
        try:
            await chore()
        except Refusal:
            pass  # the database is away, which it has logged; the next turn tries again
        except Exception:
            log.exception("A background chore failed")
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await sooner.wait()
