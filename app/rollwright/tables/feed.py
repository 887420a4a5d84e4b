"""Following a table's log.

Readers fetch from the log at their own pace, so nothing queues up for a slow one,
and a lost wake-up loses no event.
"""

import asyncio
from collections.abc import AsyncGenerator, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import Connection
from sqlmodel import col, select

from rollwright.engine.viewers import Viewer
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.store.database import Database
from rollwright.store.schema import IS_REACHABLE, TableRow
from rollwright.tables.access import Bearer, authenticate
from rollwright.tables.log import page_of_events, small_events_after
from rollwright.tables.models.events import EventQuery
from rollwright.tables.rendering import Rendered, rendered
from rollwright.tables.stored_table import StoredTable
from rollwright.text.words import Words

MAX_FEEDS_PER_TABLE = 300
MAX_FEEDS_PER_TOKEN = 100
HEARTBEAT_SECONDS = 15
_TABLES_PER_POLL = 500
_PAGE_CHARACTERS = 100_000  # and one event more: all that a feed holds at once


class _Page(NamedTuple):
    viewer: Viewer
    items: list[Rendered]
    has_more: bool
    as_of_seq: int

    def rules_out_sharing(self, cursor: int) -> bool:
        """Past the end, a reader would skip the event that revokes its token, so it authenticates each time.

        Far behind, it would fetch many large events in vain, and outside its table's turns.
        """
        return self.has_more or cursor > self.as_of_seq


@dataclass(eq=False, slots=True)
class _Reader:
    bearer: Bearer
    viewer: Viewer
    words: Words | None
    cursor: int
    reads_alone: bool
    woken: asyncio.Event = field(default_factory=asyncio.Event)


@dataclass(slots=True)
class _TableReaders:
    """One table's readers. Those at the same cursor share one read after each wake-up."""

    table_id: str
    readers: set[_Reader] = field(default_factory=set)
    shared_reads: dict[int, asyncio.Future[list[dict[str, Any]]]] = field(default_factory=dict)

    def wake(self) -> None:
        self.shared_reads.clear()  # a read that has already begun may miss the new event
        for reader in self.readers:
            reader.woken.set()

    def admit(self, reader: _Reader) -> None:
        own = sum(other.bearer.hash == reader.bearer.hash for other in self.readers)
        if len(self.readers) >= MAX_FEEDS_PER_TABLE or own >= MAX_FEEDS_PER_TOKEN:
            detail = msg(
                "This table has {feeds} open feeds, {own} on this token: close one first.",
                feeds=len(self.readers),
                own=own,
            )
            raise Refusal(Error.rate_limited, detail, retry_after=10)
        self.readers.add(reader)


class Feed:
    def __init__(self, database: Database) -> None:
        self._closed = False
        self._database = database
        self._tables: dict[str, _TableReaders] = {}

    def wake(self, table_ids: Iterable[str]) -> None:
        for table_id in table_ids:
            if table := self._tables.get(table_id):
                table.wake()

    def close(self) -> None:
        self._closed = True
        self.wake(self._tables)

    async def follow(
        self, table_id: str, bearer: Bearer, after: int, words: Words | None
    ) -> AsyncGenerator[list[Rendered]]:
        """Batches of events, and an empty one as a heartbeat. Only the first can raise a refusal."""
        page = await self._database.read(partial(_page_after, after, table_id, bearer, words))
        reader = _Reader(bearer, page.viewer, words, after, page.rules_out_sharing(after))
        table = self._tables.setdefault(table_id, _TableReaders(table_id))
        batch: list[Rendered] | None = page.items
        table.admit(reader)
        table.shared_reads.clear()
        reader.woken.set()  # for an event that came between the first read and now
        try:
            while batch is not None:
                reader.cursor = batch[-1].seq if batch else reader.cursor
                yield batch
                batch.clear()  # or each idle feed would hold on to a page
                batch = await self._next_events(table, reader)
        finally:
            table.readers.remove(reader)
            if not table.readers:
                del self._tables[table_id]

    async def poll(self) -> None:
        """Wake the tables whose readers are behind, with one query for many."""
        watched = list(self._tables)
        for start in range(0, len(watched), _TABLES_PER_POLL):
            table_ids = watched[start : start + _TABLES_PER_POLL]
            last_seqs = await self._database.read(partial(_last_seqs, table_ids))
            for table in filter(None, map(self._tables.get, table_ids)):
                if any(reader.cursor != last_seqs.get(table.table_id) for reader in table.readers):
                    table.wake()

    async def _next_events(self, table: _TableReaders, reader: _Reader) -> list[Rendered] | None:
        with suppress(TimeoutError):
            async with asyncio.timeout(HEARTBEAT_SECONDS):
                await reader.woken.wait()
        if self._closed:
            return None
        if not reader.woken.is_set():
            return []
        reader.woken.clear()
        try:
            if not reader.reads_alone and (events := await self._shared_read(table, reader.cursor)):
                return [rendered(stored, reader.viewer, reader.words) for stored in events]
            # This authenticates again, so a revoked token ends here, and a new role takes hold.
            read = partial(_page_after, reader.cursor, table.table_id, reader.bearer, reader.words)
            page = await self._database.read(read)
        except Refusal as refusal:
            return [] if refusal.code is Error.unavailable else None  # after an outage, the poll wakes it
        reader.viewer, reader.reads_alone = page.viewer, page.rules_out_sharing(reader.cursor)
        if page.has_more:
            reader.woken.set()
        return page.items

    def _shared_read(self, table: _TableReaders, after: int) -> asyncio.Future[list[dict[str, Any]]]:
        if after not in table.shared_reads:
            read = partial(small_events_after, table_id=table.table_id, after=after)
            table.shared_reads[after] = asyncio.create_task(self._database.read(read))
        return asyncio.shield(
            table.shared_reads[after]
        )  # a reader that leaves must not cancel it for the rest


def _page_after(
    after: int, table_id: str, bearer: Bearer, words: Words | None, connection: Connection
) -> _Page:
    table = StoredTable(connection, *authenticate(connection, table_id, bearer, lock=False))
    items, next_seq = page_of_events(table, EventQuery(after=after), words, _PAGE_CHARACTERS)
    return _Page(table.viewer, items, next_seq is not None, table.last_seq)


def _last_seqs(table_ids: list[str], connection: Connection) -> dict[str, int]:
    watched = select(TableRow.id, TableRow.seq).where(col(TableRow.id).in_(table_ids), IS_REACHABLE)
    return {row.id: row.seq for row in connection.execute(watched)}
