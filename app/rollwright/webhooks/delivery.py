"""Finding the webhooks that are behind their log, and running one task for each until it has caught up.

An idle webhook has no task, no connection and no timer: it is only a row.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Collection, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import cached_property, partial
from ssl import SSLContext
from typing import TYPE_CHECKING, TypeVar

import httpx
from sqlalchemy import Connection

from rollwright.refusal import Refusal
from rollwright.store.database import Database
from rollwright.store.precompiled import AnyRow
from rollwright.webhooks import timing
from rollwright.webhooks.leases import Attempt, Lease, due_webhooks
from rollwright.webhooks.pending import Pending, next_pending
from rollwright.webhooks.urls import address_of

if TYPE_CHECKING:
    from aiohttp import ClientSession

MAX_AT_ONCE_PER_ADDRESS = 500
# So that a backlog never fills the database's queue, which rolls wait in too.
_TRANSACTIONS_AT_ONCE = 8
_TABLES_PER_SEARCH = 500

T = TypeVar("T")
log = logging.getLogger("rollwright.webhooks")


class Deliveries:
    def __init__(
        self, database: Database, hosts: Collection[str], on_attempt: Callable[[bool], None]
    ) -> None:
        self._database = database
        self._hosts = hosts
        self._on_attempt = on_attempt
        self._changed_tables: set[str] = set()
        self._woken = asyncio.Event()
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._closing = False
        self._transactions = asyncio.Semaphore(_TRANSACTIONS_AT_ONCE)
        self._turns = defaultdict[str, asyncio.Semaphore](lambda: asyncio.Semaphore(MAX_AT_ONCE_PER_ADDRESS))

    def wake(self, table_id: str) -> None:
        """Only the process that changed a table hears of it. If that crashes, another's sweep takes over."""
        if self._hosts:
            self._changed_tables.add(table_id)
            self._woken.set()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        search = asyncio.create_task(self._search())
        try:
            yield
        finally:
            self._closing = True
            search.cancel()
            if tasks := list(self._tasks.values()):
                await asyncio.wait(tasks, timeout=timing.SHUTDOWN)
                for task in tasks:
                    task.cancel()
                await asyncio.wait(tasks, timeout=timing.SHUTDOWN / 2)  # each gives up its lease

    async def _search(self) -> None:
        loop, next_sweep = asyncio.get_running_loop(), 0.0
        while True:
            table_ids: list[str] | None = list(self._changed_tables)
            if loop.time() >= next_sweep or not 0 < len(self._changed_tables) <= _TABLES_PER_SEARCH:
                table_ids, next_sweep = None, loop.time() + timing.SWEEP
            self._changed_tables.clear()
            self._woken.clear()
            with _faults_logged():
                for due in await self._database.read(partial(due_webhooks, table_ids=table_ids)):
                    if due.id not in self._tasks:
                        self._tasks[due.id] = asyncio.create_task(self._run(due))
            await asyncio.sleep(timing.BETWEEN_SEARCHES)
            with suppress(TimeoutError):
                async with asyncio.timeout_at(next_sweep):
                    await self._woken.wait()

    async def _run(self, due: AnyRow) -> None:
        from rollwright.webhooks.posting import new_session  # most servers never need aiohttp

        lease = Lease(due.table_id, due.id)
        try:
            with _faults_logged():
                async with (
                    self._turns[address_of(httpx.URL(due.url))],
                    new_session(self._tls) as session,
                ):
                    wait = await self._catch_up(lease, session)
                # Even with no wait, since a search that ran meanwhile has passed this webhook over.
                if wait is not None:
                    asyncio.get_running_loop().call_later(wait + 0.01, self.wake, due.table_id)
                return
            await asyncio.sleep(timing.SWEEP)  # or each change of a busy table would meet the fault again
        finally:
            del self._tasks[due.id]

    async def _catch_up(self, lease: Lease, session: "ClientSession") -> float | None:
        """Gives the seconds until it should be looked at again; None if it is deleted or disabled."""
        while pending := await self._next_pending(lease):
            lease.place, has_work = pending.place, bool(pending.events) and not self._closing
            deadline = _deadline()
            if not await self._write(lease, partial(lease.advance, hold=has_work)):
                return 0
            attempt = await self._post_all(lease, session, pending, deadline)
            if attempt.error or attempt.wait:
                wait = await self._write(lease, partial(lease.release, attempt=attempt))
                if wait is None:
                    ids = lease.webhook_id, lease.table_id
                    log.warning("Webhook %s of table %s is disabled: %s", *ids, attempt.error)
                return wait
        return None

    async def _post_all(
        self, lease: Lease, session: "ClientSession", pending: Pending, deadline: float
    ) -> Attempt:
        """Gives the last attempt. The place is stored between posts, so a crash repeats one event at most."""
        from rollwright.webhooks.posting import post

        renew = partial(lease.renew, sees_as_gm=pending.webhook.sees_as_gm)
        for event in pending.events:
            try:
                attempt = await post(session, self._hosts, pending.webhook, event, pending.epoch, deadline)
            except asyncio.CancelledError:
                await self._write(lease, partial(lease.release, attempt=Attempt()))
                raise
            self._on_attempt(not attempt.error)
            if not attempt.error:
                lease.place = event.seq
            is_last = attempt.error or attempt.wait or self._closing or event is pending.events[-1]
            deadline = _deadline()
            if is_last or not await self._write(lease, renew):
                break
        return attempt

    async def _next_pending(self, lease: Lease) -> Pending | None:
        async with self._transactions:
            read = self._database.read(partial(next_pending, lease=lease))
            return await self._database.scheduler.run(("webhooks", lease.table_id), read)

    async def _write(self, lease: Lease, work: Callable[[Connection], T]) -> T:
        """In the webhook's own lane, so on PostgreSQL no roll waits behind it."""
        async with self._transactions:
            return await self._database.write(lease.webhook_id, work)

    @cached_property
    def _tls(self) -> SSLContext:
        return httpx.create_ssl_context()


def _deadline() -> float:
    """Counted from before the lease is taken, so the attempt ends before another process can begin."""
    return asyncio.get_running_loop().time() + timing.ATTEMPT


@contextmanager
def _faults_logged() -> Iterator[None]:
    try:
        yield
    except Refusal:
        pass  # the database is away, which it has logged; a sweep tries again
    except Exception:
        log.exception("The delivery of webhooks failed")
