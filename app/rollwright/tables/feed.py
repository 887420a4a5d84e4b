"""Following a table's log.

Readers fetch from the log at their own pace, so nothing queues up for a slow one,
and a lost wake-up loses no event. An idle reader holds few objects, since the garbage collector stops
the process while it walks those of thousands.
"""

import asyncio
from collections.abc import AsyncGenerator, Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Connection
from sqlmodel import col, select

from rollwright.engine.viewers import Viewer
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.store.database import Database
from rollwright.store.schema import IS_REACHABLE, TableRow
from rollwright.tables.access import Bearer, authenticate
from rollwright.tables.export import Read
from rollwright.tables.log import page_of_events, small_events_after
from rollwright.tables.models.events import EventQuery
from rollwright.tables.models.sync import SyncPlace
from rollwright.tables.rendering import Rendered, rendered
from rollwright.tables.stored_table import StoredTable
from rollwright.tables.sync import SyncAnswer, news_for, sync_answer
from rollwright.text.words import Words

MAX_FEEDS_PER_TABLE = 300
MAX_FEEDS_PER_MEMBER = 100
HEARTBEAT_SECONDS = 15
_TABLES_PER_POLL = 500
_PAGE_CHARACTERS = 100_000  # and one event more: all that a feed holds at once

T = TypeVar("T")


class _Page(NamedTuple):
    viewer: Viewer
    items: list[Rendered]
    has_more: bool


@dataclass(eq=False, slots=True)
class _Reader:
    holder: str | bytes
    cursor: int
    is_woken: bool = True  # for an event that came between its first read and its admission
    _idling: asyncio.Future[None] | None = None

    def idle(self) -> asyncio.Future[None]:
        """Until it is woken, or it is time for a heartbeat."""
        self._idling = asyncio.get_running_loop().create_future()
        if self.is_woken:
            self.stir()
        return self._idling

    def stir(self) -> None:
        if self._idling and not self._idling.done():
            self._idling.set_result(None)

    def take_wake_up(self) -> bool:
        was_woken, self.is_woken = self.is_woken, False
        return was_woken


class _TableReaders:
    """One table's readers. They share a heartbeat's timer, and those at one cursor share each read."""

    __slots__ = ("heartbeat", "readers", "shared_reads", "table_id")

    def __init__(self, table_id: str) -> None:
        self.table_id = table_id
        self.readers: set[_Reader] = set()
        self.shared_reads: dict[int, asyncio.Future[list[dict[str, Any]]]] = {}
        self._beat()

    def _beat(self) -> None:
        self.heartbeat = asyncio.get_running_loop().call_later(HEARTBEAT_SECONDS, self._beat)
        for reader in self.readers:
            reader.stir()

    def wake(self) -> None:
        self.shared_reads.clear()  # a read that has already begun may miss the new event
        for reader in self.readers:
            reader.is_woken = True
            reader.stir()

    def admit(self, reader: _Reader) -> None:
        own = sum(other.holder == reader.holder for other in self.readers)
        if len(self.readers) >= MAX_FEEDS_PER_TABLE or own >= MAX_FEEDS_PER_MEMBER:
            detail = msg(
                "This table has {feeds} open feeds, {own} of them yours: close one first.",
                feeds=len(self.readers),
                own=own,
            )
            raise Refusal(Error.rate_limited, detail, retry_after=10)
        self.readers.add(reader)
        self.shared_reads.clear()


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
        """Batches of events, and an empty one as a heartbeat. A refusal ends it."""
        read: Read = partial(read_table, self._database, table_id, bearer)
        holder, (viewer, batch, is_behind) = await read(
            partial(_with_holder, partial(_page_after, after, words))
        )
        table = self._admit(table_id, reader := _Reader(holder, after))
        try:
            while True:
                reader.cursor = batch[-1].seq if batch else reader.cursor
                yield batch
                batch.clear()  # or each idle feed would hold on to a page
                await reader.idle()
                if self._closed:
                    return
                if not reader.take_wake_up():
                    continue
                with _outage_ignored():
                    # A reader that is far behind would fetch many large events in vain, and out of turn.
                    if not is_behind:
                        batch = _all_rendered(await self._shared_read(table, reader.cursor), viewer, words)
                    if not batch:  # this authenticates again: a revoked token ends, and a new role takes hold
                        viewer, batch, is_behind = await read(partial(_page_after, reader.cursor, words))
                        reader.is_woken |= is_behind
        finally:
            self._dismiss(table, reader)

    async def follow_sync(
        self, table_id: str, bearer: Bearer, place: SyncPlace, words: Words | None
    ) -> AsyncGenerator[SyncAnswer | None]:
        """The answer from this place, then one for each change, and None as a heartbeat."""
        read: Read = partial(read_table, self._database, table_id, bearer)
        answer: SyncAnswer | None
        holder, answer = await read(partial(_with_holder, partial(sync_answer, place=place, words=words)))
        table = self._admit(table_id, reader := _Reader(holder, 0))
        try:
            while answer or not self._closed:
                if answer:
                    place, reader.cursor = answer.place, answer.place.since or 0
                    if place.cursor:  # more parts follow, so it is behind, and the poll must think so too
                        reader.cursor, reader.is_woken = 0, True
                yield answer
                answer = None
                await reader.idle()
                if reader.take_wake_up() and not self._closed:
                    with _outage_ignored():
                        answer = await read(partial(news_for, place=place, words=words))
        finally:
            self._dismiss(table, reader)

    async def poll(self) -> None:
        """Wake the tables whose readers are behind, with one query for many."""
        watched = list(self._tables)
        for start in range(0, len(watched), _TABLES_PER_POLL):
            table_ids = watched[start : start + _TABLES_PER_POLL]
            last_seqs = await self._database.read(partial(_last_seqs, table_ids))
            for table in filter(None, map(self._tables.get, table_ids)):
                if any(reader.cursor != last_seqs.get(table.table_id) for reader in table.readers):
                    table.wake()

    def _admit(self, table_id: str, reader: _Reader) -> _TableReaders:
        if table_id not in self._tables:
            self._tables[table_id] = _TableReaders(table_id)
        self._tables[table_id].admit(reader)
        return self._tables[table_id]

    def _dismiss(self, table: _TableReaders, reader: _Reader) -> None:
        table.readers.remove(reader)
        if not table.readers:
            table.heartbeat.cancel()
            del self._tables[table.table_id]

    def _shared_read(self, table: _TableReaders, after: int) -> asyncio.Future[list[dict[str, Any]]]:
        if after not in table.shared_reads:
            read = partial(small_events_after, table_id=table.table_id, after=after)
            table.shared_reads[after] = asyncio.create_task(self._database.read(read))
        return asyncio.shield(
            table.shared_reads[after]
        )  # a reader that leaves must not cancel it for the rest


async def read_table(
    database: Database, table_id: str, bearer: Bearer, query: Callable[[StoredTable], T]
) -> T:
    """Run a query as the bearer's member, on one snapshot of the database."""

    def work(connection: Connection) -> T:
        return query(StoredTable(connection, *authenticate(connection, table_id, bearer, lock=False)))

    return await database.read(work)


@contextmanager
def _outage_ignored() -> Iterator[None]:
    """The reader stays, and the poll wakes it once the database is back."""
    try:
        yield
    except Refusal as refusal:
        if refusal.code is not Error.unavailable:
            raise


def _with_holder(query: Callable[[StoredTable], T], table: StoredTable) -> tuple[str | bytes, T]:
    """A member's tokens share one cap, or a spectator could pair devices until it had every feed."""
    caller = table.row
    holder: str | bytes = caller.key_hash if caller.bearer_hash == caller.key_hash else caller.member_id
    return holder, query(table)


def _all_rendered(events: list[dict[str, Any]], viewer: Viewer, words: Words | None) -> list[Rendered]:
    return [rendered(stored, viewer, words) for stored in events]


def _page_after(after: int, words: Words | None, table: StoredTable) -> _Page:
    if after > table.last_seq:
        detail = msg(
            "The log ends at event {last}, as it may after a restore: read the table again, and follow "
            "from there.",
            last=table.last_seq,
        )
        raise Refusal(Error.past_end_of_log, detail)
    items, next_seq = page_of_events(table, EventQuery(after=after), words, _PAGE_CHARACTERS)
    return _Page(table.viewer, items, next_seq is not None)


def _last_seqs(table_ids: list[str], connection: Connection) -> dict[str, int]:
    watched = select(TableRow.id, TableRow.seq).where(col(TableRow.id).in_(table_ids), IS_REACHABLE)
    return {row.id: row.seq for row in connection.execute(watched)}
