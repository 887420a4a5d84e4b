"""What the server leaves to the garbage collector, and when that walks everything."""

import gc
import subprocess
import sys
from contextlib import ExitStack
from itertools import islice

import httpx
import pytest

from rollwright.http.calls import Call
from rollwright.server import listen
from rollwright.server.background import serving
from rollwright.settings import Settings
from rollwright.tables import feed
from tests.support.apps import app_client
from tests.support.group import Group
from tests.support.servers import wait_for

CHURN = """
import gc, sys
from collections import deque
from rollwright.server import garbage

if sys.argv[1] == "ours, overdue":
    garbage.AT_LEAST_EVERY_SECONDS = 0
if sys.argv[1] != "python's":
    garbage.collect_in_full_only_after_growth()
held = deque(maxlen=50_000)

def replace(count):
    for number in range(count):
        held.append(each := [])
        if sys.argv[2] == "cycles":
            each.append(each)
        if number % 2000 == 0:  # as a request does
            [[] for _ in range(5000)]

replace(50_000)
gc.collect()
before, blocks = gc.get_stats()[2]["collections"], sys.getallocatedblocks()
replace(1_000_000)
print(gc.get_stats()[2]["collections"] - before, sys.getallocatedblocks() - blocks)
"""


def churn(collector, garbage):
    """The full collections and the growth in blocks, while a million objects each live for a while."""
    return list(map(int, subprocess.check_output([sys.executable, "-c", CHURN, collector, garbage]).split()))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("collector", "has_full_collections"), [("python's", True), ("ours", False), ("ours, overdue", True)]
)
def test_objects_that_free_themselves_cause_no_full_collection(collector, has_full_collections):
    assert bool(churn(collector, "no cycles")[0]) == has_full_collections


@pytest.mark.slow
def test_old_cycles_are_still_collected():
    collections, growth = churn("ours", "cycles")
    assert collections
    assert growth < 500_000  # a million cycles take two million blocks


def test_an_idle_feed_has_heartbeats_and_a_closed_one_frees_itself(new_database, monkeypatch):
    monkeypatch.setattr(feed, "HEARTBEAT_SECONDS", 0.02)

    def calls():
        return sum(type(each) is Call and gm.table_id in each.path for each in gc.get_objects())

    with app_client(database := new_database("sqlite")) as http:
        gm = Group(http).gm
    with ExitStack() as stack:
        listener = stack.enter_context(listen("127.0.0.1", 0))
        stack.enter_context(serving(listener, Settings(database_url=database)))
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        gm = gm.via(stack.enter_context(httpx.Client(base_url=url, timeout=30)))
        gc.disable()
        stack.callback(gc.enable)
        for query in ("after=1", "sync=true"):
            with gm.http.stream("GET", f"{gm.base}/events/stream?{query}", headers=gm.headers) as stream:
                heartbeats = (line for line in stream.iter_lines() if line.startswith(":"))
                assert (len(list(islice(heartbeats, 4))), calls()) == (4, 1)
            wait_for(lambda: calls() == 0)
