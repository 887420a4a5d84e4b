"""Fair scheduling, so that one caller's heavy work cannot stall the others.

Work is measured by the processor time that it takes, which covers dice, bytes and rows on every route.
After a caller's work has proved heavy, its next requests run one at a time, round-robin with those of other
heavy callers. Light work never waits for a turn. A caller is usually a table.
"""

import asyncio
import time
import types
from collections import deque
from collections.abc import Callable, Coroutine, Generator, Hashable
from typing import Any, TypeVar

from rollwright.messages import msg
from rollwright.refusal import Error, Refusal

T = TypeVar("T")
A = TypeVar("A")

HEAVY_SECONDS = 0.008
# A request stays queued after its client has hung up, so the limit on connections does not bound the queue.
MOST_WAITING_PER_CALLER = 2000
_BRIEF_SECONDS = 0.0005
_STAYS_HEAVY_SECONDS = 0.03  # plus twice what the work took
_POLL_SECONDS = 0.002
_MOST_HEAVY_CALLERS = 10_000


class NeedsTurn:
    """Returned in place of a result when work was not started, because its caller had just become heavy."""


class TimedWork:
    """One request, or one chunk of a streamed answer, with the processor time that it has used."""

    __slots__ = ("began", "caller", "in_database", "seconds", "turn", "turn_is_used")

    def __init__(self, caller: Hashable) -> None:
        self.caller = caller
        self.began = 0.0
        """When the present step began, by `perf_counter`."""
        self.seconds = 0.0
        self.in_database = False
        self.turn: asyncio.Future[float] | None = None
        """Set while this work has the turn. Ending the turn resolves it with the seconds used."""
        self.turn_is_used = False


class Scheduler:
    def __init__(self) -> None:
        self.current: TimedWork | None = None
        """The work whose code the event loop is running now."""
        self.is_crowded = False
        """Whether the latest work began in the same iteration of the event loop as other work."""
        self._has_begun_any = False
        self._clock = self._clock_read_at = 0.0
        self._heavy_until: dict[Hashable, float] = {}
        self._waiting: dict[Hashable, deque[asyncio.Future[asyncio.Future[float] | None]]] = {}
        self._giving_turns: asyncio.Task[None] | None = None
        self._light_in_database = 0

    @types.coroutine
    def run(self, caller: Hashable, work: Coroutine[Any, Any, T]) -> Generator[Any, Any, T]:
        """Await the work, and time each step. Waiting for anything but the database ends its turn."""
        timed, resume, sent = TimedWork(caller), work.send, None
        self.is_crowded = self._has_begun_any
        if not self._has_begun_any:
            self._has_begun_any = True
            asyncio.get_running_loop().call_soon(setattr, self, "_has_begun_any", False)
        try:
            while True:
                outer, self.current, timed.began = self.current, timed, time.perf_counter()
                if timed.began - self._clock_read_at > _BRIEF_SECONDS:
                    self._clock_read_at, self._clock = timed.began, time.thread_time()
                try:
                    waiting_for = resume(sent)
                except StopIteration as done:
                    result: T = done.value
                    return result
                finally:
                    self.current = outer
                    self._count(timed, self._seconds_of_step(timed))
                if not timed.in_database:
                    self._end_turn(timed)
                try:
                    resume, sent = work.send, (yield waiting_for)
                except BaseException as error:  # such as a cancellation, which is the work's to handle
                    resume, sent = work.throw, error
        finally:
            sent = None  # an error's traceback has this frame, and only the garbage collector frees a cycle
            self._end_turn(timed)

    async def end_stage(self) -> None:
        """Let the requests that arrived with this one catch up. Call it only before any die is drawn.

        A whole request's code does not fit in the processor's caches, but one stage's does. So each stage
        runs faster for many requests in a row. Longer work would gain nothing, and might hold much memory.
        """
        timed = self.current
        if self.is_crowded and timed and not timed.turn and self._seconds_of_step(timed) < _BRIEF_SECONDS:
            await asyncio.sleep(0)
            if self._is_heavy(timed.caller):
                await self.wait()

    async def wait(self) -> None:
        """Wait for a turn if the caller is heavy. Call it before slow work on the event loop."""
        timed = self.current
        if timed is None or timed.turn or not self._is_heavy(timed.caller):
            return
        if len(self._waiting.get(timed.caller, ())) >= MOST_WAITING_PER_CALLER:
            detail = msg("Too many heavy requests are waiting: send fewer at once.")
            raise Refusal(Error.unavailable, detail, retry_after=10)
        given: asyncio.Future[asyncio.Future[float] | None] = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(timed.caller, deque()).append(given)
        self._giving_turns = self._giving_turns or asyncio.create_task(self._give_turns())
        try:
            await given
        finally:  # a request that is cancelled just as it gets the turn must still record it, to end it
            timed.turn = given.result() if given.done() and not given.cancelled() else None
            timed.turn_is_used = False

    async def in_thread(
        self, submit: Callable[[Callable[[A], Any]], Coroutine[Any, Any, Any]], work: Callable[[A], T]
    ) -> T:
        """Time work that `submit` runs in a database thread. A heavy caller needs a turn for each call."""
        timed = self.current
        assert timed

        def counted(argument: A) -> T | type[NeedsTurn]:
            if not timed.turn and self._is_heavy(timed.caller):
                return NeedsTurn
            began = time.thread_time()
            try:
                return work(argument)
            finally:
                self._count(timed, time.thread_time() - began)

        while True:
            if timed.turn_is_used or not timed.turn:
                self._end_turn(timed)
                await self.wait()
            is_light = timed.turn is None
            timed.in_database, timed.turn_is_used = True, not is_light
            self._light_in_database += is_light
            try:
                result: T = await submit(counted)
            finally:
                timed.in_database = False
                self._light_in_database -= is_light
            if result is not NeedsTurn:
                return result

    def _seconds_of_step(self, timed: TimedWork) -> float:
        """Its processor time, or at most `_BRIEF_SECONDS` more.

        Reading the thread's clock is a system call. So steps share a recent reading of it, and only a step
        that was not brief by the wall clock reads it again.
        """
        passed = time.perf_counter() - timed.began
        return passed if passed < _BRIEF_SECONDS else min(passed, time.thread_time() - self._clock)

    def _is_heavy(self, caller: Hashable) -> bool:
        if caller in self._waiting:
            return True
        return caller in self._heavy_until and self._heavy_until.get(caller, 0) > time.monotonic()

    def _count(self, timed: TimedWork, seconds: float) -> None:
        timed.seconds += seconds
        if seconds > HEAVY_SECONDS:
            if len(self._heavy_until) > _MOST_HEAVY_CALLERS:
                self._heavy_until.clear()
            self._heavy_until[timed.caller] = time.monotonic() + _STAYS_HEAVY_SECONDS + 2 * seconds

    def _end_turn(self, timed: TimedWork) -> None:
        if timed.turn and not timed.turn.done():
            timed.turn.set_result(timed.seconds)
        timed.turn, timed.seconds = None, 0.0

    async def _give_turns(self) -> None:
        """Give each waiting caller one turn, round-robin. One that is no longer heavy is let go whole."""
        await self._let_light_work_through(HEAVY_SECONDS * 10)
        while self._waiting:
            caller, queue = next(iter(self._waiting.items()))
            turn: asyncio.Future[float] = asyncio.get_running_loop().create_future()
            if (given := queue.popleft()).cancelled():
                seconds = 0.0
            else:
                given.set_result(turn)
                seconds = await turn
            del self._waiting[caller]
            if seconds <= HEAVY_SECONDS and not self._is_heavy(caller):
                for each in queue:
                    if not each.cancelled():
                        each.set_result(None)
            elif queue:
                self._waiting[caller] = queue
            if seconds > HEAVY_SECONDS / 4:
                await self._let_light_work_through(seconds)
        self._giving_turns = None

    async def _let_light_work_through(self, most_seconds: float) -> None:
        """Pause while light work is in the database. The limit leaves heavy work half of the time."""
        until = time.monotonic() + most_seconds
        await asyncio.sleep(_POLL_SECONDS)
        # This polls, because setting an event would add a cost to every light request.
        while self._light_in_database and time.monotonic() < until:  # noqa: ASYNC110
            await asyncio.sleep(_POLL_SECONDS)
