"""A table of 1,000,000 events against one of 1,000."""

import time
from collections.abc import Iterator
from pathlib import Path

import httpx
from sqlalchemy import text

from bench.serving.rig import CHECK, Load, lengthen, peak_megabytes, request_line, rollwright
from bench.serving.throughput import interleaved, median_ratio
from rollwright.store.engines import open_engine
from rollwright.store.urls import parse_url
from tests.support.group import CHECKS, Caller, Group
from tests.support.servers import Server

SHORT, LONG = 1000, 1_000_000


def settle(database_url: str) -> None:
    """As a database does by itself in time; here, so that no flush of the filling lands in a measured run."""
    engine = open_engine(parse_url(database_url), writes=True)
    with engine.begin() as connection:
        if engine.dialect.name == "postgresql":
            connection.execute(text("ANALYZE"))
            connection.execute(text("CHECKPOINT"))
    engine.dispose()


def _streamed_bytes(server: Server, caller: Caller, path: str) -> int:
    with httpx.stream("GET", server.url + caller.base + path, headers=caller.headers, timeout=60) as response:
        return sum(map(len, response.raise_for_status().iter_raw()))


def _streaming(server: Server, short: Caller, long: Caller, path: str) -> tuple[str, str, bool]:
    _streamed_bytes(server, short, path)
    Path(f"/proc/{server.process.pid}/clear_refs").write_text("5")  # the peak starts again from here
    before, started = peak_megabytes(server), time.perf_counter()
    size = _streamed_bytes(server, long, path)
    took, growth = time.perf_counter() - started, peak_megabytes(server) - before
    return (
        f"{size / 2**20:,.0f} MB in {took:.0f} s; peak memory grew {growth:.0f} MB",
        "flat memory",
        growth < 25,
    )


def measure(name: str, database_url: str, rounds: int, seconds: int) -> Iterator[tuple[str, str, str, bool]]:
    with rollwright(database_url) as server:
        long = Group(server.http).gm
        lengthen(database_url, long, LONG)
        # Rolling lengthens a log, so each round gets a short table of its own.
        shorts = [Group(server.http).gm for _ in range(rounds + 1)]
        for short in shorts:
            lengthen(database_url, short, SHORT)
        settle(database_url)

        streams = {each: _streaming(server, shorts[0], long, f"/{each}") for each in ("export", "transcript")}

        def pages(caller: Caller, length: int) -> Load:
            """As many for either log, or only the short one's events would stay rendered."""
            starts = range(0, length - 100, length // 100)
            return Load(
                server.port, [request_line(f"/events?after={after}", None, caller) for after in starts], 4
            )

        def rolls(caller: Caller) -> Load:
            return Load(server.port, [request_line(CHECKS, CHECK, caller)])

        reads = interleaved({"short": pages(shorts[0], SHORT), "long": pages(long, LONG)}, rounds, seconds)
        writes = [(rolls(short).run(seconds), rolls(long).run(seconds)) for short in shorts][1:]

    page = median_ratio(reads["short"], reads["long"])
    roll = median_ratio([short for short, _ in writes], [long for _, long in writes])
    errors = sum(run.errors for runs in (*reads.values(), *writes) for run in runs)
    figure = f"a roll {roll:.2f} times as slow, a page {page:.2f}" + (f"; {errors} errors" if errors else "")
    yield (
        f"1,000,000 events against 1,000, {name}",
        figure,
        "within 1.3",
        max(roll, page) <= 1.3 and not errors,
    )
    for stream, result in streams.items():
        yield f"Their {stream}, {name}", *result
