"""What searching, buying and rolling cost at a table with 2,000 entries, against one with 20."""

import time
from collections.abc import Iterator

from bench.serving.rig import CHECK, Load, request_line, rollwright
from bench.serving.sync import whole_sync
from bench.serving.throughput import interleaved, median_ratio
from tests.support.d10 import Character
from tests.support.group import CHECKS, Caller, Group
from tests.support.servers import Server

SMALL, LARGE = 20, 2000
_LINES = (
    "Charm{n} item: Armour+1, fire resistance 2, requires Resolve 1, price D+{n}",
    "Bolt{n} spell D: Willpower 1, Intelligence+Occult+2, area Reflex, fire L, price {n}",
    "Blade{n} melee: 3L, piercing 1, price {n}",
    "Knack{n} feat 3: Athletics+level dice",
    "Ghoul{n} monster: str3 dex2 sta3 brawl2",
)


def _stocked(server: Server, size: int) -> tuple[Caller, dict[str, list[str]], float]:
    """A player, its requests by their kind, and how long the pack took. What it seeks comes last."""
    group = Group(server.http)
    gm, ann = group.gm, group.ann
    lines = [_LINES[n % len(_LINES)].format(n=n) for n in range(size - 3)]
    lines += [f"Lantern{n} item: Perception+1, price 1" for n in range(3)]
    began = time.perf_counter()
    last = gm.post("/d10/pack", {"text": "\n".join(lines)})["data"]["public"]["added"][-1]
    took = time.perf_counter() - began
    lin = Character(gm, owner=ann.id, purse={"points": 10**9, "branches": 10**6, "xp": 10**6})
    searches = ("/d10/entries?q=lantern", f"{lin.path}/shop?q=lantern&affordable=true")
    assert [
        len(server.http.get(ann.base + each, headers=ann.headers).json()["items"]) for each in searches
    ] == [3, 3]
    emptying = request_line(lin.path, {"sheet": {"abilities": []}}, ann).replace("POST", "PATCH", 1)
    requests = {
        "A search": [request_line(each, None, ann) for each in searches],
        # wrk drops the first request, so a run starts with the edit.
        "A purchase and an edit that drops it": [
            request_line(f"{lin.path}/purchases", {"entry": last}, ann),
            emptying,
        ],
        "A roll": [request_line(CHECKS, CHECK, ann)],
    }
    return ann, requests, took


def measure(name: str, database_url: str, rounds: int, seconds: int) -> Iterator[tuple[str, str, str, bool]]:
    with rollwright(database_url) as server:
        server.http.event_hooks, server.http.timeout = {}, 120
        tables = {size: _stocked(server, size) for size in (SMALL, LARGE)}
        player, requests, took = tables[LARGE]
        yield f"Adding a pack of 2,000 lines, {name}", f"{took:.1f} s", "", True
        yield f"A player's whole `sync` after it, {name}", whole_sync(player), "", True
        for work in requests:
            loads = {str(size): Load(server.port, table[1][work], 1) for size, table in tables.items()}
            runs = interleaved(loads, rounds, seconds)
            ratio = median_ratio(runs[str(SMALL)], runs[str(LARGE)])
            errors = sum(run.errors for each in runs.values() for run in each)
            figure = f"{ratio:.2f} times as slow" + (f"; {errors} errors" if errors else "")
            yield (
                f"{work}, 2,000 entries against 20, {name}",
                figure,
                "within 1.5",
                ratio <= 1.5 and not errors,
            )
