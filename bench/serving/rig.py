"""Servers on one core, and load from another."""

import json
import os
import re
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import text

from rollwright.store.engines import open_engine
from rollwright.store.schema import events
from rollwright.store.urls import parse_url
from tests.support.bots import Bot
from tests.support.group import CHECKS, Caller
from tests.support.postgres import free_port
from tests.support.servers import ROLLWRIGHT, Server, wait_for

CHECK = {"pool": 10, "dc": 3}
SERVER_CORE, *OTHER_CORES = sorted(os.sched_getaffinity(0))
ON_THE_SERVERS_CORE = ("taskset", "-c", str(SERVER_CORE))


@dataclass(frozen=True)
class Result:
    rate: float
    p50: float
    p99: float
    errors: int


@dataclass(frozen=True)
class Load:
    port: int
    lines: Sequence[str]
    connections: int = 32

    def run(self, seconds: int) -> Result:
        with tempfile.NamedTemporaryFile("w") as requests:
            requests.write("\n".join(self.lines))
            requests.flush()
            script, url = Path(__file__).with_name("load.lua"), f"http://127.0.0.1:{self.port}"
            options = ["-t1", f"-c{self.connections}", f"-d{seconds}s", "--timeout", "10s", "-s", str(script)]
            output = subprocess.check_output(["wrk", *options, url, "--", requests.name], text=True)
        return Result(**json.loads(output.splitlines()[-1]))


def request_line(path: str, body: object = None, caller: Caller | None = None) -> str:
    base, token = (caller.base, caller.token) if caller else ("", "")
    return "\t".join(["POST" if body else "GET", base + path, token, json.dumps(body) if body else ""])


def rollwright(database_url: str, core: int = SERVER_CORE, **settings: str) -> Server:
    """Default settings, with only the rate limits lifted."""
    return Server(
        database_url,
        program=("taskset", "-c", str(core), ROLLWRIGHT),
        **{"rate_limit": "off", "webhook_hosts": ""} | settings,
    )


def yardstick() -> AbstractContextManager[int]:
    uvicorn = [sys.executable, "-m", "uvicorn", "bench.serving.yardstick:app"]
    return listening([*uvicorn, "--no-access-log", "--log-level", "error", "--port"])


@contextmanager
def listening(command: list[str]) -> Iterator[int]:
    """Runs a server that takes its port as its last argument, and gives that port."""
    port = free_port()
    with subprocess.Popen([*ON_THE_SERVERS_CORE, *command, str(port)]) as process:
        try:
            wait_for(lambda: _listens(port))
            yield port
        finally:
            process.terminate()


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def peak_megabytes(server: Server | Bot) -> float:
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.findall(r"VmHWM:\s+(\d+)", status)[0]) / 1024


def lengthen(database_url: str, caller: Caller, length: int) -> None:
    """Repeat one real roll's row, since rolling a million would take many minutes."""
    seq = caller.post(CHECKS, CHECK)["seq"]
    columns = ", ".join(
        "numbers.n" if column.name == "seq" else f'"{column.name}"' for column in events.columns
    )
    copy = f"""
        WITH RECURSIVE numbers(n) AS (SELECT {seq + 1} UNION ALL SELECT n + 1 FROM numbers WHERE n < :length)
        INSERT INTO events SELECT {columns} FROM numbers, events WHERE table_id = :id AND seq = {seq}
    """
    engine = open_engine(parse_url(database_url), writes=True)
    with engine.begin() as connection:
        for statement in (copy, "UPDATE game_tables SET seq = :length WHERE id = :id"):
            connection.execute(text(statement), {"id": caller.table_id, "length": length})
    engine.dispose()
