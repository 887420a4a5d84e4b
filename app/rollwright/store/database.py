"""Running transactions off the event loop, with bounded queues and bounded waits."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context, copy_context
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import URL, Connection, Engine, select
from sqlalchemy.exc import InterfaceError, InternalError, OperationalError
from sqlmodel import col

from rollwright.messages import Message, msg
from rollwright.refusal import Error, Refusal
from rollwright.scheduler import Scheduler
from rollwright.store.copy_ids import RestoredError
from rollwright.store.engines import LOCK_WAIT_SECONDS, cause_of, open_engine
from rollwright.store.schema import ServerSecretRow, game_tables
from rollwright.store.urls import is_sqlite

MAX_WAITING = 2000
MAX_BATCH = 64
ANSWER_WITHIN_SECONDS = 3 * LOCK_WAIT_SECONDS

_READ_PROBE = select(game_tables.c.id).limit(1)
_WRITE_PROBE = select(game_tables.c.id).limit(0).with_for_update()  # locks no row, but fails if read-only

T = TypeVar("T")
log = logging.getLogger("rollwright.store")


def unavailable(cause: Message) -> Refusal:
    return Refusal(
        Error.unavailable,
        msg("The database {cause}: try again shortly, with the same Idempotency-Key.", cause=cause),
        retry_after=1,
    )


class _Lane(NamedTuple):
    writes: bool
    name: Hashable


@dataclass(slots=True)
class _Job:
    work: Callable[[Connection], Any]
    start_by: float
    answer: asyncio.Future[Any]


class Database:
    """Each piece of work gets a connection inside a transaction, and must not keep it."""

    def __init__(self, url: URL, connections: int, prepare: bool) -> None:
        self.url = url
        writers = 1 if is_sqlite(url) else connections
        self._one_lane = is_sqlite(url)
        # Reads have their own threads and connections, so that a held lock does not stall them.
        self._read_engine = open_engine(url, writes=False, connections=connections, prepare=prepare)
        self._write_engine = open_engine(url, writes=True, connections=writers, prepare=prepare)
        self._readers = ThreadPoolExecutor(connections, "read")
        self._writers = ThreadPoolExecutor(writers, "write")
        self._lanes: dict[_Lane, deque[_Job]] = {}
        self._waiting = 0
        self._server_secret = b""
        self.scheduler = Scheduler()
        self.restored = asyncio.Event()
        """Set when a change finds that the database was restored under this process."""

    async def read(self, work: Callable[[Connection], T], seconds: float = ANSWER_WITHIN_SECONDS) -> T:
        """A caller's reads run one at a time, so the first heavy one makes the rest wait their turns."""
        timed = self.scheduler.current
        return await self._in_lane(_Lane(False, timed.caller if timed else object()), work, seconds)

    async def write(
        self, table_id: str, work: Callable[[Connection], T], seconds: float = ANSWER_WITHIN_SECONDS
    ) -> T:
        """Work that waits in one lane is committed together, so it may refuse only before it writes.

        A lane is a table on PostgreSQL, and the whole file on SQLite.
        """
        return await self._in_lane(_Lane(True, "" if self._one_lane else table_id), work, seconds)

    async def _in_lane(self, lane: _Lane, work: Callable[[Connection], T], seconds: float) -> T:
        submit = partial(self._submit, lane, seconds)
        if lane.writes:  # an event records the id of its request, which is a context variable
            work = partial(_in_context, copy_context(), work)
        result: T = await (self.scheduler.in_thread(submit, work) if self.scheduler.current else submit(work))
        return result

    async def _submit(self, lane: _Lane, seconds: float, work: Callable[[Connection], Any]) -> Any:
        job = self._admit(work)
        if lane in self._lanes:
            self._lanes[lane].append(job)
        else:
            self._lanes[lane] = deque([job])
            if lane.writes:  # others that arrived with it can share its commit
                asyncio.get_running_loop().call_soon(self._advance, lane)
            else:
                self._advance(lane)
        return await self._answer(job, seconds)

    async def server_secret(self) -> bytes:
        """The one that every process on this database shares. It never changes, so it is read once."""
        if not self._server_secret:
            statement = select(col(ServerSecretRow.secret))
            self._server_secret = await self.read(lambda connection: connection.scalars(statement).one())
        return self._server_secret

    async def require_ready(self, seconds: float) -> None:
        """Refuse unless it answers a read and, on PostgreSQL, would take a write."""
        probes = [self.read(lambda connection: connection.execute(_READ_PROBE).all(), seconds)]
        if not is_sqlite(self.url):
            probes.append(
                self.write("probe", lambda connection: connection.execute(_WRITE_PROBE).all(), seconds)
            )
        await asyncio.gather(*probes)

    def close(self) -> None:
        for threads, engine in ((self._readers, self._read_engine), (self._writers, self._write_engine)):
            threads.shutdown(wait=False, cancel_futures=True)
            engine.dispose()

    def _admit(self, work: Callable[[Connection], Any]) -> _Job:
        if self._waiting >= MAX_WAITING:
            raise unavailable(msg("has too much work waiting"))
        self._waiting += 1
        return _Job(work, time.monotonic() + LOCK_WAIT_SECONDS, asyncio.get_running_loop().create_future())

    async def _answer(self, job: _Job, seconds: float) -> Any:
        try:
            async with asyncio.timeout(seconds):
                return await job.answer
        except TimeoutError:
            log.warning("The database did not answer in %s seconds", seconds)
            raise unavailable(msg("did not answer in time")) from None
        except RestoredError:
            self.restored.set()
            raise unavailable(msg("has just been restored")) from None

    def _advance(self, lane: _Lane) -> None:
        waiting = self._lanes[lane]
        if not waiting:
            del self._lanes[lane]
            return
        batch = [waiting.popleft() for _ in range(min(len(waiting), MAX_BATCH if lane.writes else 1))]
        where = (self._writers, self._write_engine) if lane.writes else (self._readers, self._read_engine)
        self._start(*where, batch).add_done_callback(lambda _: self._advance(lane))

    def _start(self, threads: ThreadPoolExecutor, engine: Engine, jobs: list[_Job]) -> asyncio.Future[Any]:
        def deliver(done: asyncio.Future[list[Any]]) -> None:
            self._waiting -= len(jobs)
            outcomes = [unavailable(msg("is closing"))] * len(jobs) if done.cancelled() else done.result()
            for job, outcome in zip(jobs, outcomes, strict=True):
                if job.answer.done():
                    continue
                if isinstance(outcome, Exception):
                    job.answer.set_exception(outcome)
                else:
                    job.answer.set_result(outcome)

        running = asyncio.get_running_loop().run_in_executor(threads, _transact, engine, jobs)
        running.add_done_callback(deliver)
        return running


def _in_context(context: Context, work: Callable[[Connection], T], connection: Connection) -> T:
    return context.run(work, connection)


def _transact(engine: Engine, jobs: Sequence[_Job], *, may_reconnect: bool = True) -> list[Any]:
    """Each job's result or exception, once all are committed."""
    now = time.monotonic()
    if all(now > job.start_by for job in jobs):
        return [unavailable(msg("is busy")) for _ in jobs]
    outcomes: list[Any] = []
    try:
        with engine.begin() as connection:
            for job in jobs:
                try:
                    outcomes.append(job.work(connection))
                except Refusal as refusal:
                    outcomes.append(refusal)
    except (OperationalError, InterfaceError, InternalError) as error:
        # Hosts cut idle connections. But a commit that got no answer may have happened: never retry that.
        if may_reconnect and error.connection_invalidated and len(outcomes) < len(jobs):
            return _transact(engine, jobs, may_reconnect=False)
        log.warning("The database is unavailable: %s", cause_of(error))
        return [unavailable(msg("is unavailable")) for _ in jobs]
    except Exception as error:
        if len(jobs) in (1, len(outcomes)):  # a commit that failed may have happened here too
            return [error] * len(jobs)
        # One job's fault must not fail its neighbours.
        return [outcome for job in jobs for outcome in _transact(engine, [job])]
    return outcomes
