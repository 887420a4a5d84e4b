"""What a delta of `sync` costs at a table of 2,000 resources, against one of 20."""

import time
from collections.abc import Iterator

from bench.serving.rig import Load, request_line, rollwright
from bench.serving.throughput import interleaved, median_ratio
from tests.support.d10 import PISTOL, Character, Combat, sheet
from tests.support.group import Caller, Group
from tests.support.screens import Screen
from tests.support.servers import Server

SMALL, LARGE = 20, 2000
_COPIES_AT_ONCE = 20


def _after_an_attack(server: Server, resources: int) -> tuple[Caller, str]:
    """A player at a table of this size, and its request for what another's attack in a combat changed."""
    group = Group(server.http)
    gm, ann, bob = group.gm, group.ann, group.bob
    lin = Character(ann, sheet(dexterity=5, firearms=5, weapons=[PISTOL]))
    foe = Character(gm, sheet(stamina=5, size=20), name="Ghoul", npc=True, visibility="public")
    Combat(gm, [lin, foe], [10, 1])
    screen = Screen(bob)
    missing = resources - len(screen.catch_up()["resources"])
    for made in range(0, missing, _COPIES_AT_ONCE):
        foe.do("copies", count=min(_COPIES_AT_ONCE, missing - made))
    assert len(screen.catch_up()["resources"]) == resources
    path = "/sync?since={since}&epoch={epoch}".format(**screen.place)
    lin.do("attacks", gm, defender=foe.id, weapon=PISTOL["name"])
    assert not screen.step()["whole"]
    return bob, path


def whole_sync(caller: Caller) -> str:
    began, size, calls, place = time.perf_counter(), 0, 0, {}
    while not calls or place["cursor"]:
        response = caller.send("GET", "/sync", **place).raise_for_status()
        answer, size, calls = response.json(), size + len(response.content), calls + 1
        place = {"since": answer["as_of_seq"], "epoch": answer["epoch"], "cursor": answer["next"]}
    return f"{size / 1000:,.0f} KB in {(time.perf_counter() - began) * 1000:,.0f} ms; calls: {calls}"


def measure(name: str, database_url: str, rounds: int, seconds: int) -> Iterator[tuple[str, str, str, bool]]:
    with rollwright(database_url) as server:
        server.http.event_hooks = {}
        asked = {size: _after_an_attack(server, size) for size in (SMALL, LARGE)}
        loads = {
            str(size): Load(server.port, [request_line(path, None, caller)], 4)
            for size, (caller, path) in asked.items()
        }
        runs = interleaved(loads, rounds, seconds)
        wholes = {size: whole_sync(caller) for size, (caller, _) in asked.items()}
    ratio = median_ratio(runs[str(SMALL)], runs[str(LARGE)])
    errors = sum(run.errors for each in runs.values() for run in each)
    figure = (
        f"{ratio:.2f} times as slow, at {max(run.rate for run in runs[str(LARGE)]):,.0f} a second at best"
    )
    figure += f"; {errors} errors" if errors else ""
    yield (
        f"A `sync` delta, 2,000 resources against 20, {name}",
        figure,
        "within 1.3",
        ratio <= 1.3 and not errors,
    )
    for size, whole in wholes.items():
        yield f"A whole `sync` of {size:,} resources, {name}", whole, "", True
