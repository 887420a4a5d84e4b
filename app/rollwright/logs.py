"""Logs as one JSON object a line, on standard error. No credential, query or body is ever logged."""

import asyncio
import json
import logging
import sys
import time
from contextlib import suppress
from contextvars import ContextVar
from functools import lru_cache
from json.encoder import encode_basestring_ascii

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)
_unwritten: list[str] = []


@lru_cache(maxsize=1)
def _second(epoch: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(epoch))


def _timestamp(milliseconds: int) -> str:
    return f"{_second(milliseconds // 1000)}.{milliseconds % 1000:03}Z"


class _JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "at": _timestamp(int(record.created * 1000)),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage().strip(),
            "request_id": request_id.get(),
            "traceback": record.exc_info and self.formatException(record.exc_info),
        }
        return json.dumps({name: value for name, value in entry.items() if value})


CONFIG = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": _JsonFormatter}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
}


def log_request(
    operation: str,
    status: int,
    seconds: float,
    address: str,
    table_id: str | None,
    key_id: str | None,
    traceparent: str | None,
) -> None:
    """A pass through `logging` costs as much as a roll, so these lines go out once a turn of the loop.

    Only the address is escaped: the caller has checked the rest.
    """
    table = f', "table_id": "{table_id}"' if table_id else ""
    key = f', "key": "{key_id}"' if key_id else ""
    trace = f', "traceparent": "{traceparent}"' if traceparent else ""
    at = _timestamp(time.time_ns() // 1_000_000)
    if not _unwritten:
        asyncio.get_running_loop().call_soon(_write_requests)
    _unwritten.append(
        f'{{"at": "{at}", "level": "info", "logger": "rollwright.access", '
        f'"request_id": "{request_id.get()}", "operation": "{operation}", "status": {status}, '
        f'"ms": {seconds * 1000:.1f}, "address": {encode_basestring_ascii(address)}{table}{key}{trace}}}\n'
    )


def _write_requests() -> None:
    with suppress(OSError):  # a full disk must not stop play
        sys.stderr.write("".join(_unwritten))
    _unwritten.clear()
