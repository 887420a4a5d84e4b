"""How soon a roll reaches its table's open feeds, and how long the garbage collector holds it up."""

import asyncio
import gc
import re
import signal
import sys
import time
from collections.abc import Callable, Iterator
from itertools import product
from pathlib import Path
from statistics import median, quantiles

import httpx

from bench.serving.rig import ON_THE_SERVERS_CORE, OTHER_CORES, lengthen, peak_megabytes, rollwright
from tests.support.group import CHECKS, Caller, Group
from tests.support.servers import Server

FEEDS_PER_TABLE = 5
# The open feeds, and the megabytes that the server may take.
SIZES = ((1000, 250), (10_000, 600))
EARLIER_EVENTS = 100
ROLLS, ROLLS_A_SECOND = 4500, 100  # long enough for three heartbeats of every feed
WALKS, ROLLS_FOR_A_WALK = 3, 700


Connection = tuple[asyncio.StreamReader, asyncio.StreamWriter]


async def _send(port: int, method: str, path: str, caller: Caller, body: str = "") -> Connection:
    reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=2**20)
    head = f"{method} {caller.base}{path} HTTP/1.1\r\nHost: bench\r\nAuthorization: Bearer {caller.token}"
    writer.write(f"{head}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())
    return reader, writer


async def _open_feed(port: int, caller: Caller, last_seq: int) -> Connection:
    reader, writer = await _send(port, "GET", "/events/stream", caller)
    await reader.readuntil(b"\nid: %d\n" % last_seq)
    return reader, writer


async def _delays(
    roll_port: int,
    feed_port: int,
    groups: list[list[Caller]],
    rolls: int = ROLLS,
    before_roll: Callable[[int], None] = lambda number: None,
) -> list[float]:
    """For each roll, the milliseconds from sending it until the last of its table's feeds has it."""
    last_seq = groups[0][0].get()["seq"]
    feeds = [[await _open_feed(feed_port, caller, last_seq) for caller in group] for group in groups]
    one_reader = [asyncio.Lock() for _ in groups]  # a slow roll may be overtaken by its table's next
    async with asyncio.timeout(120):

        async def roll(number: int) -> float:
            await asyncio.sleep(number / ROLLS_A_SECOND)
            earlier_rolls, table = divmod(number, len(groups))
            caller, message = groups[table][0], b"\nid: %d\n" % (last_seq + earlier_rolls + 1)
            before_roll(number)
            sent = time.perf_counter()
            async with one_reader[table]:
                answer, request = await _send(roll_port, "POST", CHECKS, caller, '{"pool": 10}')
                for reader, _ in feeds[table]:
                    await reader.readuntil(message)
            delay = 1000 * (time.perf_counter() - sent)
            assert b" 201 " in await answer.readline()
            request.close()
            return delay

        gc.disable()  # this process's pauses would count against the server
        delays = await asyncio.gather(*map(roll, range(rolls)))
        gc.enable()
    for _, writer in (feed for table in feeds for feed in table):
        writer.close()
    return delays


def _members_of(group: Group, database_url: str, is_one_of_many: bool) -> list[Caller]:
    """Of many tables, each has one player on four devices, since adding 8,000 members would take minutes."""
    if is_one_of_many:
        return [group.gm, *[group.ann] * (FEEDS_PER_TABLE - 1)]
    members = [group.gm, *(group.join("Player") for _ in range(FEEDS_PER_TABLE - 1))]
    lengthen(database_url, group.gm, EARLIER_EVENTS)
    return members


def measure(sqlite_url: str, postgres_url: str) -> Iterator[tuple[str, str, str, bool]]:
    places = (("SQLite", sqlite_url, False), ("PostgreSQL, rolled on another process", postgres_url, True))
    for (feeds, most_megabytes), (name, url, apart) in product(SIZES, places):
        with (
            rollwright(url) as follows,
            rollwright(url, OTHER_CORES[-1]) as other,
            httpx.Client(base_url=follows.url) as http,
        ):
            groups = [_members_of(Group(http), url, feeds > 1000) for _ in range(feeds // FEEDS_PER_TABLE)]
            delays = asyncio.run(_delays((other if apart else follows).port, follows.port, groups))
            p99, megabytes = quantiles(delays, n=100)[98], peak_megabytes(follows)
        figure = f"median {median(delays):.0f} ms, p99 {p99:.0f} ms; {megabytes:.0f} MB"
        yield (
            f"{feeds:,} feeds, {name}",
            figure,
            f"100 ms; {most_megabytes} MB",
            p99 < 100 and megabytes < most_megabytes,
        )


def measure_pauses(database_url: str) -> Iterator[tuple[str, str, str, bool]]:
    feeds, _ = SIZES[-1]
    program = (*ON_THE_SERVERS_CORE, sys.executable, "-P", Path(__file__).with_name("walking.py"))
    with (
        Server(database_url, program=program, webhook_hosts="") as server,
        httpx.Client(base_url=server.url) as http,
    ):

        def walk_now_and_then(number: int) -> None:
            if number % ROLLS_FOR_A_WALK == ROLLS_FOR_A_WALK // 2:
                server.process.send_signal(signal.SIGUSR1)

        groups = [_members_of(Group(http), database_url, True) for _ in range(feeds // FEEDS_PER_TABLE)]
        rolls = WALKS * ROLLS_FOR_A_WALK
        delays = asyncio.run(_delays(server.port, server.port, groups, rolls, walk_now_and_then))
        walks = [1000 * float(each) for each in re.findall(r"Walked for (\S+) s", server.log)]
        megabytes = peak_megabytes(server)
    assert len(walks) == WALKS
    slowest = quantiles(delays, n=1000)[998]
    figure = f"p99.9 {slowest:.0f} ms; a walk takes {median(walks):.0f} ms of the core; {megabytes:.0f} MB"
    yield f"{feeds:,} feeds while the collector walks the heap, SQLite", figure, "500 ms", slowest < 500
