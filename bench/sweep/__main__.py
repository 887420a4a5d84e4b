"""Prints each request's cost in stored rolls, and its growth. Exits with 1 if one is over its target."""

import argparse
import re
import sys
from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from bench.sweep import chat, cli, operations
from bench.sweep.inputs import CHECK
from bench.sweep.meter import metered
from rollwright.server.garbage import collect_in_full_only_after_growth
from tests.support.group import CHECKS, Group
from tests.tour import API_KEY

MOST_ROLLS = 10
SCHEMA = Path(__file__).parents[2] / "openapi/openapi.json"
FILES = re.compile(r"(export|import)_table|get_transcript|get_d10_pack|\.shop export|\.log get|GET /metrics")
REQUESTS = {"operations": operations.play, "chat": chat.play}


def print_table(title: str, heads: str, rows: list[str]) -> None:
    print(f"\n## {title}\n\n| {heads} |\n|---|{'--:|' * heads.count('|')}", *rows, sep="\n")


def sweep_requests(folder: str, parts: list[str], times: int, rounds: int) -> bool:
    costs, firsts, rolls = defaultdict(lambda: defaultdict(list)), {}, []
    with metered(f"sqlite:///{folder}/sweep.db") as (http, meter):
        collect_in_full_only_after_growth()
        other = Group(http, headers={"Authorization": f"Bearer {API_KEY}"}).gm

        def record(name: str) -> None:
            seconds = meter.seconds
            # The unit is timed beside each request, since a shared machine's speed drifts.
            for _ in range(2):
                other.post(CHECKS, CHECK)
            rolls.append(meter.seconds)
            if name in firsts:
                costs[name][size].append(seconds / median(rolls[-15:]))
            firsts.setdefault(name, seconds)

        for size in [1, *[1, times] * rounds]:
            for part in parts:
                REQUESTS[part](http, size, record)

    usual, large = ({name: median(each[size]) for name, each in costs.items()} for size in (1, times))
    growth = {name: large[name] / usual[name] for name in costs}
    over = [name for name in costs if usual[name] > MOST_ROLLS and not FILES.match(name)]
    over += [name for name in costs if growth[name] > times]

    def rows(by: dict[str, float]) -> list[str]:
        return [
            f"| `{name}`{' **over**' * (name in over)} | {usual[name]:.1f} | {large[name]:.1f} "
            f"| {growth[name]:.1f} | {firsts[name] * 1000:.0f} |"
            for name in sorted(costs, key=by.get, reverse=True)
        ]

    print(f"A stored roll takes {median(rolls) * 1000:.2f} ms of processor time.")
    heads = f"Request | Stored rolls | At {times} times the size | Growth | First use, ms"
    print_table("By cost", heads, rows(usual))
    print_table("The 30 that grow most", heads, rows(growth)[:30])
    print_table("The 15 slowest first uses", heads, rows(firsts)[:15])
    return not over


def sweep_commands(folder: str, times: int) -> None:
    usual, large = (dict(cli.seconds(Path(folder, str(size)), size)) for size in (1, times))
    rows = [
        f"| `{name}` | {usual[name]:.2f} | {large[name]:.2f} | {large[name] / usual[name]:.1f} |"
        for name in sorted(usual, key=usual.get, reverse=True)
    ]
    print_table("`rollwright`", f"Command | Seconds | At {times} times the size | Growth", rows)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--only", nargs="+", choices=[*REQUESTS, "cli"], default=[*REQUESTS, "cli"])
parser.add_argument("--times", type=int, default=10, choices=range(2, 25), help="the larger size")
parser.add_argument("--rounds", type=int, default=5)
asked = parser.parse_args()
# The tour reads the schema. Making it in this process would build every model before its first use.
with TemporaryDirectory() as folder, patch("tests.support.contract.schema_text", SCHEMA.read_bytes):
    parts = [each for each in REQUESTS if each in asked.only]
    is_met = not parts or sweep_requests(folder, parts, asked.times, asked.rounds)
    if "cli" in asked.only:
        sweep_commands(folder, asked.times)
sys.exit(not is_met)
