"""When the server's garbage collector walks everything. Each case has a process of its own."""

import subprocess
import sys

import pytest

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
