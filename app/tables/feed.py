"""Waking the readers of a table's log.

Readers fetch from the log at their own pace, so nothing queues up for a slow one,
and a lost wake-up loses no event.
"""

import asyncio
from collections import defaultdict
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from sqlalchemy import Connection, select

from app.refusal import Refusal
from app.store.database import Database
from app.store.schema import game_tables
from app.tables.access import Bearer
from app.tables.models.events import EventPage
from app.tables.views import Shown

MAX_FEEDS_PER_TABLE = 300
MAX_FEEDS_PER_TOKEN = 100
HEARTBEAT_SECONDS = 15
_TABLES_PER_POLL = 500


@dataclass(eq=False, slots=True)
class _Reader:
    bearer: Bearer
    cursor: int
    woken: asyncio.Event = field(default_factory=asyncio.Event)


class Feed:
    def __init__(self, database: Database) -> None:
        self.closed = False
        self._database = database
        self._readers: defaultdict[str, set[_Reader]] = defaultdict(set)

    def wake(self, table_ids: Iterable[str]) -> None:
        for table_id in table_ids:
            for reader in self._readers.get(table_id, ()):
                reader.woken.set()

    def close(self) -> None:
        self.closed = True
        self.wake(self._readers)

    async def follow(
        self, table_id: str, bearer: Bearer, after: int, read_after: Callable[[int], Awaitable[EventPage]]
    ) -> AsyncGenerator[list[Shown]]:
        """Runs of events, and an empty one as a heartbeat. Only the first run can raise a refusal."""
        page = await read_after(after)
        others = self._readers[table_id]
        own = sum(other.bearer.hash == bearer.hash for other in others)
        if len(others) >= MAX_FEEDS_PER_TABLE or own >= MAX_FEEDS_PER_TOKEN:
            detail = (
                f"This table has {len(others)} open feeds, {own} on this token: close one, then try again."
            )
            raise Refusal("rate_limited", detail, retry_after=10)
        reader = _Reader(bearer, after)
        reader.woken.set()  # for an event that came between the first read and now
        others.add(reader)
        try:
            run = page.items
            while True:
                if run:
                    reader.cursor = run[-1].seq
                yield run
                if (fetched := await self._next_run(reader, read_after)) is None:
                    return
                run = fetched
        finally:
            self._readers[table_id].discard(reader)
            if not self._readers[table_id]:
                del self._readers[table_id]

    async def _next_run(
        self, reader: _Reader, read_after: Callable[[int], Awaitable[EventPage]]
    ) -> list[Shown] | None:
        with suppress(TimeoutError):
            async with asyncio.timeout(HEARTBEAT_SECONDS):
                await reader.woken.wait()
        if self.closed:
            return None
        if not reader.woken.is_set():
            return []
        reader.woken.clear()
        try:
            page = await read_after(reader.cursor)  # it authenticates again, so a revoked token ends here
        except Refusal as refusal:
            return [] if refusal.code == "unavailable" else None  # after an outage, the poll wakes it
        if page.next is not None:
            reader.woken.set()
        return page.items

    async def poll(self) -> None:
        """Wake the readers that are behind, with one query for many tables."""
        watched = list(self._readers)
        for start in range(0, len(watched), _TABLES_PER_POLL):
            table_ids = watched[start : start + _TABLES_PER_POLL]
            last_seqs = await self._database.read(partial(_last_seqs, table_ids=table_ids))
            for table_id in table_ids:
                for reader in self._readers.get(table_id, ()):
                    if reader.cursor != last_seqs.get(table_id):
                        reader.woken.set()


def _last_seqs(connection: Connection, table_ids: list[str]) -> dict[str, int]:
    rows = connection.execute(
        select(game_tables.c.id, game_tables.c.seq).where(game_tables.c.id.in_(table_ids))
    )
    return {row.id: row.seq for row in rows}
