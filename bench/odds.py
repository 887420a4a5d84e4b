"""Our odds beside icepool's, and the slowest requests that are admitted. Run it with `make bench-odds`.

Every run is cold: our one cache is emptied and icepool's dice are made anew. Ours includes validating the
request and building the whole answer. Times are the best of ten runs, in CPU time.
"""

import itertools
import os
import platform
import sys
import time
import tracemalloc
from functools import partial
from importlib.metadata import version

from threadpoolctl import threadpool_limits

from rollwright.games.aspects.rules.contests import Contest
from rollwright.games.aspects.rules.odds import contest_odds, duel_odds, sum_of_dice
from rollwright.games.aspects.rules.odds_shapes import Duel
from rollwright.games.d10.rules.action_odds import action_odds
from rollwright.games.d10.rules.checks import Check, OpposedCheck
from rollwright.games.d10.rules.odds import check_odds, opposed_odds
from rollwright.games.d10.rules.odds_shapes import ActionOddsRequest
from rollwright.games.d10.rules.use_requests import D10SheetUse
from rollwright.games.d10.uses.api import get_d10_use_odds
from tests.odds import by_icepool

TURNS = 5
MOST_SECONDS, MOST_MEGABYTES = 1, 200


def ours(work_out, shape):
    return lambda body: work_out(shape.model_validate(body))


check, opposed = ours(check_odds, Check), ours(opposed_odds, OpposedCheck)
action = ours(action_odds, ActionOddsRequest)
contest, duel = ours(contest_odds, Contest), ours(duel_odds, Duel)


def icepool_check(pool, dc):
    return {"success": float(by_icepool.successes(pool).probability(">=", dc))}


def sides(attacker, defender):
    return {"attacker": {"rank": attacker}, "defender": {"rank": defender}}


def use(body):
    return get_d10_use_odds(D10SheetUse.model_validate(body)).run().targets[0]


def fireball(dice, save):
    """The target resists 2 points of fire."""
    spell = {"check": {"traits": ["intelligence"], "dice": str(dice - 1), "most": str(dice)}, "area": True}
    ward = {"name": "Ward", "protections": [{"kind": "resistance", "amount": "2"}]}
    target = {"abilities": [ward | {"check_bonuses": [{"on": ["reflex"], "dice": str(save - 2)}]}]}
    return {
        "user": {"abilities": [{"name": "Fireball", "use": spell | {"damage": [{"types": ["fire"]}]}}]},
        "ability": "Fireball",
        "targets": [target | {"skills": {"athletics": 1}}],
    }


NOVEL = {"pool": 6, "dc": 15, "deadline_periods": 10}

# name: (ours, icepool's, the ratio to reach)
RACES = {
    "10 dice": (partial(check, {"pool": 10, "dc": 4}), partial(icepool_check, 10, 4), 20),
    "10d20 against 9d12": (
        partial(contest, sides(10, 9)),
        lambda: by_icepool.contest(by_icepool.total(10), by_icepool.total(9)),
        20,
    ),
    "A duel of 6 against 6": (partial(duel, sides(6, 6)), partial(by_icepool.duel, 6, 6), 20),
    "A use of 12 dice against a save of 6": (
        partial(use, fireball(12, 6)),
        partial(by_icepool.area, 12, 12, 6, 2),
        1,
    ),
    "200 dice": (partial(check, {"pool": 200, "dc": 67}), partial(icepool_check, 200, 67), 1000),
    "Pool 6, DC 15, blunders, 10 periods": (
        partial(action, {**NOVEL, "blunders": True}),
        partial(by_icepool.action, **NOVEL),
        1000,
    ),
}


def actions(**terms):
    names = ("pool", "again", "bonus_successes", "lost_successes")
    pools = itertools.product((0, 1, 5, 25, 50, 200), (8, 11), (0, 500), (0, 10, 60, 1000))
    return [dict(zip(names, pool, strict=True), deadline_periods=10_000, **terms) for pool in pools]


BIGGEST_POOL = {"pool": 2000, "again": 8, "bonus_successes": 1000}
# The most cases that are admitted: each count of successes against each count of a save.
CROWDED_USE = fireball(1500, 1500)
CROWDED_USE["user"]["abilities"][0]["use"]["damage"][0]["amount"] = "margin + successes"
CROWD = {"rank": 10, "helpers": [{"rank": rank} for rank in (6, 7, 8, 9, *[10] * 16)]}

# name: (ours, the requests among which to find the slowest)
EXTREMES = {
    "Check": (check, [BIGGEST_POOL]),
    "Opposed check": (opposed, [{"active": BIGGEST_POOL, "passive": BIGGEST_POOL}]),
    "Use": (use, [CROWDED_USE, fireball(2000, 2000)]),
    "Contest": (contest, [{"attacker": CROWD, "defender": CROWD}]),
    "Duel": (duel, [{"attacker": {"rank": 10, "trump": True}, "defender": {"rank": 10}}]),
    "Extended action, DC 1,000": (action, actions(dc=1000)),
    "Extended action, DC 100, blunders": (action, actions(dc=100, blunders=True)),
}


def timed(job):
    sum_of_dice.cache_clear()
    start = time.process_time()
    job()
    return time.process_time() - start


def race():
    print("| Question | Rollwright | icepool | Ratio | Ratio after other work | Target | Difference |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for name, (our_job, their_job, target) in RACES.items():
        our_times, their_times = [], []
        for _ in range(TURNS):
            our_times += [timed(our_job) for _ in range(2)]
            their_times += [timed(their_job) for _ in range(2)]
        ratio = min(their_times) / min(our_times)
        # The first run of a turn finds the processor's caches full of the other side's work.
        after_other_work = min(their_times[::2]) / min(our_times[::2])
        answer = our_job()
        difference = max(abs(getattr(answer, field) - chance) for field, chance in their_job().items())
        print(
            f"| {name} | {min(our_times) * 1000:.2f} ms | {min(their_times) * 1000:,.1f} ms "
            f"| {ratio:,.0f} | {after_other_work:,.0f} | {target:,} | {difference:.0e} |"
        )
        if ratio < target or difference > 1e-9:
            yield name


def extremes():
    print("\n| Slowest request | Time, with its JSON | Peak memory |\n|---|--:|--:|")
    for name, (work_out, bodies) in EXTREMES.items():
        jobs = [lambda body=body, work_out=work_out: work_out(body).model_dump_json() for body in bodies]
        seconds = max(min(timed(job) for _ in range(2)) for job in jobs)
        tracemalloc.start()
        for job in jobs:
            job()
        megabytes = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        print(f"| {name} | {seconds * 1000:.1f} ms | {megabytes:.1f} MB |")
        if seconds > MOST_SECONDS or megabytes > MOST_MEGABYTES:
            yield name


if __name__ == "__main__":
    versions = ", ".join(f"{name} {version(name)}" for name in ("numpy", "icepool"))
    print(f"Python {platform.python_version()}, {versions}, {os.cpu_count()} {platform.machine()} cores\n")
    with threadpool_limits(1, "blas"):  # as in the server
        missed = [*race(), *extremes()]
    sys.exit(f"Missed: {'; '.join(missed)}" if missed else 0)
