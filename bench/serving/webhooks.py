"""What webhooks cost: while their receivers hang and while they are idle, and how far they fall behind."""

import json
import os
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from statistics import median, quantiles

from sqlalchemy import insert, select

from bench.serving.rig import CHECK, Load, request_line, rollwright
from bench.serving.throughput import interleaved, median_ratio
from rollwright.store.engines import open_engine
from rollwright.store.schema import game_tables, webhooks
from rollwright.store.urls import parse_url
from rollwright.webhooks import timing
from tests.support.group import CHECKS, Caller, Group
from tests.support.receivers import hang, shared_receiver
from tests.support.servers import Server, wait_for

IDLE_WEBHOOKS = 10_000
BUSY_TABLES, CONNECTIONS, ROLLS_IN_A_BURST = (1, 16), 32, 1280


def measure(name: str, database_url: str, rounds: int, seconds: int) -> Iterator[tuple[str, str, str, bool]]:
    with rollwright(database_url, webhook_hosts=shared_receiver().host) as server:
        plain, hooked = Group(server.http).gm, Group(server.http).gm
        inboxes = [shared_receiver().inbox(usually=hang) for _ in range(5)]
        for inbox in inboxes:
            hooked.post("/webhooks", {"url": inbox.url})
        loads = {
            each.base: Load(server.port, [request_line(CHECKS, CHECK, each)]) for each in (plain, hooked)
        }
        without, hanging = interleaved(loads, rounds, seconds).values()
        slowness, errors = median_ratio(without, hanging), sum(run.errors for run in without + hanging)
        figure = f"{slowness:.2f} times as slow as with none" + (f", {errors} errors" if errors else "")
        is_met = slowness <= 1.2 and not errors and all(inbox.posts for inbox in inboxes)
        yield f"A stored roll with five webhooks that hang, {name}", figure, "at most 1.2", is_met

        hooked.delete()
        plain.post("/webhooks", {"url": shared_receiver().inbox().url})
        one = _share_of_a_core(server)
        _copy_table_and_webhook(database_url, plain.table_id)
        figure = f"{_share_of_a_core(server):.1%} of the server's core; with one, {one:.1%}"
        yield f"{IDLE_WEBHOOKS:,} idle webhooks, {name}", figure, "", True


def _copy_table_and_webhook(database_url: str, table_id: str) -> None:
    engine = open_engine(parse_url(database_url), writes=True)
    ids = [f"{table_id}-{number}" for number in range(IDLE_WEBHOOKS - 1)]
    with engine.begin() as connection:
        table = connection.execute(select(game_tables).filter_by(id=table_id)).one()._asdict()
        webhook = connection.execute(select(webhooks).filter_by(table_id=table_id)).one()._asdict()
        connection.execute(insert(game_tables), [table | {"id": each} for each in ids])
        connection.execute(insert(webhooks), [webhook | {"table_id": each, "id": each} for each in ids])
    engine.dispose()


def _seconds_used(server: Server) -> float:
    user, system = Path(f"/proc/{server.process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def _share_of_a_core(server: Server) -> float:
    before, seconds = _seconds_used(server), 3 * timing.SWEEP
    time.sleep(seconds)
    return (_seconds_used(server) - before) / seconds


def measure_lag(name: str, database_url: str, rounds: int) -> Iterator[tuple[str, str, str, bool]]:
    with rollwright(database_url, webhook_hosts=shared_receiver().host) as server:
        for tables in BUSY_TABLES:
            bursts = [_burst(server, tables) for _ in range(rounds)]
            middle, p99, rate, cost = map(median, zip(*bursts, strict=True))
            figure = (
                f"median {middle:.2f} s, p99 {p99:.2f} s; {rate:,.0f} rolls a second; "
                f"{1000 * cost:.2f} ms of the core for a roll and its post"
            )
            where = "one table" if tables == 1 else f"{tables} tables"
            yield f"Webhooks' lag after {ROLLS_IN_A_BURST:,} rolls at once, {name}, {where}", figure, "", True


def _burst(server: Server, tables: int) -> tuple[float, float, float, float]:
    """The median and p99 of the seconds from a roll's answer to its post, the rolls' rate, and their cost."""
    inboxes = {Group(server.http).gm: shared_receiver().inbox() for _ in range(tables)}
    for gm, inbox in inboxes.items():
        gm.post("/webhooks", {"url": inbox.url})
    answered: dict[Caller, dict[int, float]] = {gm: {} for gm in inboxes}

    def roll(gm: Caller) -> None:
        with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
            for _ in range(ROLLS_IN_A_BURST // CONNECTIONS):
                connection.request("POST", gm.base + CHECKS, json.dumps(CHECK).encode(), gm.headers)
                seq = json.load(connection.getresponse())["seq"]
                answered[gm][seq] = time.monotonic()

    used, began = _seconds_used(server), time.monotonic()
    with ThreadPoolExecutor(CONNECTIONS) as threads:
        list(threads.map(roll, [*inboxes] * (CONNECTIONS // tables)))
    rate = ROLLS_IN_A_BURST / (time.monotonic() - began)
    wait_for(lambda: sum(len(inbox.posts) for inbox in inboxes.values()) >= ROLLS_IN_A_BURST, 120)
    cost = (_seconds_used(server) - used) / ROLLS_IN_A_BURST
    assert all(inbox.seqs == sorted(answered[gm]) for gm, inbox in inboxes.items()), "once each, in order"
    lags = [post.at - answered[gm][post.json["seq"]] for gm, inbox in inboxes.items() for post in inbox.posts]
    return median(lags), quantiles(lags, n=100)[98], rate, cost
