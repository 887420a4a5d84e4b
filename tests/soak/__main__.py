"""`make soak`."""

import argparse
import random
import sys
import time
from collections import Counter
from tempfile import TemporaryDirectory

from tests.soak.running import soaking
from tests.support.postgres import Cluster, find_binaries

TABLES, PLAYERS = 40, 5
FIGURES = (
    "Kills: {SQLite server} of the server on SQLite, {PostgreSQL server} of the server on PostgreSQL, "
    "{PostgreSQL database} of PostgreSQL. {answered:,} requests answered, {retries:,} retries, "
    "{replayed:,} lost answers replayed, {events:,} events, {uses:,} uses, {purchases:,} purchases, "
    "{accept:,} pairings, {deltas:,} deltas of sync, {posts:,} webhook posts, {faults:,} faults, "
    "in {seconds:,} s."
)

parser = argparse.ArgumentParser(prog="make soak", description="Kill under load, then check the history.")
parser.add_argument("--kills", type=int, default=1000, help="how many in all; a third are of each sort")
kills = parser.parse_args().kills
if kills < 3:
    parser.error("--kills must be at least 3, for one of each sort")
if not find_binaries():
    parser.error("PostgreSQL's binaries are not installed")
began, figures = time.monotonic(), Counter()


def run(name, database_url, victims, cluster=None):
    def say(text):
        print(f"{time.monotonic() - began:4.0f} s  {name}: {text}", flush=True)

    def on_kill():
        if (done := soak.kills.total()) % 10 == 0 or done == len(victims):
            answers = sum(len(table.answers) for table in soak.tables)
            say(f"{done} of {len(victims)} kills, {answers:,} answers, {soak.posts:,} webhook posts")

    with soaking(database_url, TABLES, PLAYERS, cluster) as soak:
        say(f"{len(soak.clients)} clients begin")
        soak.play(victims, on_kill)
        say("the webhooks catch up")
        soak.wait_for_webhooks()
        say("checking the history")
        for fault in soak.faults():
            say(f"FAULT, {fault.kind}: {fault.detail}")
            figures["faults"] += 1
        figures.update(soak.figures() + Counter({f"{name} {each}": n for each, n in soak.kills.items()}))


third = kills // 3
with TemporaryDirectory() as folder:
    run("SQLite", f"sqlite:///{folder}/rollwright.db", ["server"] * (kills - 2 * third))
with Cluster() as cluster:
    run("PostgreSQL", cluster.url, random.sample(["server", "database"] * third, 2 * third), cluster)
figures["seconds"] = round(time.monotonic() - began)
print(FIGURES.format_map(figures))
sys.exit(figures["faults"] > 0)
