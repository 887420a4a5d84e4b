"""Prometheus metrics. With several workers, they share a folder that `rollwright serve` makes."""

import os
from functools import cache
from pathlib import Path

from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    generate_latest,
    multiprocess,
)
from starlette.requests import Request
from starlette.responses import Response

from rollwright.http.calls import CALL
from rollwright.http.compression import compress

SHARED_FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"

_REGISTRY = CollectorRegistry()
_DURATION = Histogram(
    "rollwright_request_duration_seconds",
    "The time until an answer starts.",
    ["operation", "status"],
    buckets=(0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10),
    registry=_REGISTRY,
)
OPEN_FEEDS = Gauge(
    "rollwright_open_feeds", "The event streams now open.", multiprocess_mode="livesum", registry=_REGISTRY
)
_WEBHOOK_ATTEMPTS = Counter(
    "rollwright_webhook_attempts", "The attempts to post an event.", ["outcome"], registry=_REGISTRY
)
_KEY_REQUESTS = Counter(
    "rollwright_key_requests", "The requests made with each API key.", ["key", "status"], registry=_REGISTRY
)


def count_webhook_attempt(delivered: bool) -> None:
    _WEBHOOK_ATTEMPTS.labels("delivered" if delivered else "failed").inc()


@cache
def durations_of(operation: str, status: int) -> Histogram:
    return _DURATION.labels(operation, str(status))


@cache
def requests_of(key_id: str, status: int) -> Counter:
    return _KEY_REQUESTS.labels(key_id, str(status))


def metrics(request: Request) -> Response:
    registry = _REGISTRY
    if folder := os.environ.get(SHARED_FOLDER_VARIABLE):
        _forget_dead_workers(folder)
        registry = CollectorRegistry()
        multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return compress(request.scope[CALL], Response(generate_latest(registry), media_type=CONTENT_TYPE_LATEST))


def _forget_dead_workers(folder: str) -> None:
    """A killed worker cannot take back its open feeds."""
    if os.name != "posix":  # on Windows, signal 0 is not a mere question
        return
    for path in Path(folder).glob("gauge_live*.db"):
        pid = int(path.stem.rpartition("_")[2])
        try:
            os.kill(pid, 0)
        except OSError:
            path.unlink(missing_ok=True)
