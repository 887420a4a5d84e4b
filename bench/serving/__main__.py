"""Prints a Markdown table, and exits with 1 if a target is missed."""

import argparse
import os
import resource
import shutil
import sys
import tempfile
from collections.abc import Iterator

from bench.serving import (
    abilities,
    catalogue,
    channels,
    chat,
    feeds,
    long_logs,
    neighbours,
    peer,
    replicas,
    sync,
    throughput,
    webhooks,
)
from bench.serving.rig import OTHER_CORES
from tests.support.postgres import Cluster, empty_database, find_binaries

PARTS = (
    "throughput",
    "abilities",
    "uses",
    "chat",
    "channels",
    "feeds",
    "pauses",
    "sync",
    "catalogue",
    "replicas",
    "neighbours",
    "long-logs",
    "webhooks",
    "lag",
)


def rows(parts: list[str], rounds: int, seconds: int) -> Iterator[tuple[str, str, str, bool]]:
    with Cluster(durable=True) as cluster:
        for part in parts:
            with tempfile.TemporaryDirectory() as folder, empty_database(cluster.url) as postgres:
                sqlite = f"sqlite:///{folder}/bench.db"
                if part == "throughput":
                    yield from throughput.measure(sqlite, postgres, rounds, seconds)
                elif part == "peer":
                    yield from peer.measure(sqlite, rounds, seconds)
                elif part == "abilities":
                    yield from abilities.measure(sqlite, rounds, seconds)
                elif part == "uses":
                    yield from throughput.measure_uses(sqlite, rounds, seconds)
                elif part == "chat":
                    yield from chat.measure(sqlite, rounds, seconds)
                elif part == "neighbours":
                    yield from neighbours.measure("SQLite", sqlite)
                    yield from neighbours.measure("PostgreSQL", postgres)
                elif part == "replicas":
                    yield from replicas.measure(postgres, cluster.process.pid, rounds, seconds)
                elif part == "feeds":
                    yield from feeds.measure(sqlite, postgres)
                elif part == "pauses":
                    yield from feeds.measure_pauses(sqlite)
                elif part == "lag":
                    yield from webhooks.measure_lag("SQLite", sqlite, rounds)
                    yield from webhooks.measure_lag("PostgreSQL", postgres, rounds)
                elif part == "sync":
                    yield from sync.measure("SQLite", sqlite, rounds, seconds)
                    yield from sync.measure("PostgreSQL", postgres, rounds, seconds)
                elif part == "catalogue":
                    yield from catalogue.measure("SQLite", sqlite, rounds, seconds)
                    yield from catalogue.measure("PostgreSQL", postgres, rounds, seconds)
                elif part == "channels":
                    yield from channels.measure(sqlite)
                elif part == "webhooks":
                    yield from webhooks.measure("SQLite", sqlite, rounds, seconds)
                    yield from webhooks.measure("PostgreSQL", postgres, rounds, seconds)
                else:
                    yield from long_logs.measure("SQLite", sqlite, rounds, seconds)
                    yield from long_logs.measure("PostgreSQL", postgres, rounds, seconds)


def main() -> None:
    parser = argparse.ArgumentParser(prog="make bench", description=__doc__)
    parser.add_argument("--only", action="append", choices=[*PARTS, "peer"], help="`peer` needs Node and npm")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seconds", type=int, default=3, help="the length of one run")
    chosen = parser.parse_args()
    if not (OTHER_CORES and shutil.which("wrk") and find_binaries()):
        sys.exit("The benchmark needs two cores, wrk and PostgreSQL's binaries.")
    os.sched_setaffinity(0, OTHER_CORES)  # wrk and PostgreSQL inherit it
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)

    print("| Work | Measured | Target |\n|---|---|---|")
    all_met = True
    for work, figure, target, met in rows(chosen.only or list(PARTS), chosen.rounds, chosen.seconds):
        print(f"| {work} | {figure} | {target}{'' if met else ': **missed**'} |", flush=True)
        all_met &= met
    sys.exit(not all_met)


main()
