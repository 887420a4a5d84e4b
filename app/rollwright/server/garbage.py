"""Keeping the garbage collector's long pauses rare."""

import gc
import sys
import time

AT_LEAST_EVERY_SECONDS = 600  # growth is counted in blocks, so a few large ones would not show
_GROWTH = 1.25
_NEVER = 2**30
# Python's first is 700, which is fewer objects than the requests in flight hold, so it would walk them all.
# The second is lowered to match, so that a walk of the middle generation stays about as short.
_THRESHOLDS = 4000, 1, 10


def collect_in_full_only_after_growth() -> None:
    """Python walks every object once enough new ones have lived for a while, even if those are freed by now.

    Each heartbeat of a feed makes such objects, so 10,000 idle feeds would stop the process every 20 seconds.
    """
    gc.freeze()  # models and statements are never walked
    young, middle, old = _THRESHOLDS
    gc.set_threshold(young, middle, old)
    at_start, least, last_full = sys.getallocatedblocks(), 0, time.monotonic()

    def after_a_collection(phase: str, info: dict[str, int]) -> None:
        nonlocal least, last_full
        if phase == "stop" and info["generation"]:
            blocks, now = sys.getallocatedblocks() - at_start, time.monotonic()
            if info["generation"] == 2:
                least, last_full = blocks, now
            least = min(least, blocks)
            is_due = blocks >= _GROWTH * least or now - last_full >= AT_LEAST_EVERY_SECONDS
            gc.set_threshold(young, middle, old if is_due else _NEVER)

    gc.callbacks.append(after_a_collection)
