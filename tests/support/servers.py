"""Real `rollwright` processes."""

import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx

from rollwright.store.engines import open_engine
from rollwright.store.urls import parse_url
from rollwright.tables.secret_rotation import retire_secret
from tests.support.contract import check_against_schema
from tests.support.forked import Forked
from tests.support.receivers import shared_receiver

ROLLWRIGHT = Path(sys.executable).with_name("rollwright")


def environment(**settings):
    """This process's environment, with only the given ROLLWRIGHT_* settings."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("ROLLWRIGHT_")}
    return inherited | {f"ROLLWRIGHT_{name.upper()}": str(value) for name, value in settings.items()}


def start_process(program, arguments, **options):
    """Starts `program` anew, or else `rollwright`. That is forked for a test, and never for a benchmark."""
    start = Forked if program is None and "PYTEST_VERSION" in os.environ else subprocess.Popen
    return start([*(program or [ROLLWRIGHT]), *map(str, arguments)], **options)


def run_cli(*arguments, stdin="", program=None, env=None, **settings):
    with ExitStack() as stack:
        typed, out, err = (
            stack.enter_context(tempfile.NamedTemporaryFile("w+", encoding="utf-8")) for _ in range(3)
        )
        Path(typed.name).write_text(stdin, encoding="utf-8")
        env = env or environment(**settings)
        process = start_process(program, arguments, env=env, stdin=typed, stdout=out, stderr=err)
        stack.callback(process.kill)
        code = process.wait(120)
        printed = (Path(each.name).read_text(encoding="utf-8") for each in (out, err))
        return subprocess.CompletedProcess(process.args, code, *printed)


def wait_for(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.02)
    return result


class Server:
    """`rollwright serve` on a free port. After `stop`, `start` brings it back on the same one."""

    def __init__(self, database_url, *arguments, program=None, **settings):
        self.port, self.database_url = 0, database_url
        self._program, self._arguments = program, arguments
        usual = {"database_url": database_url, "rate_limit": "off", "webhook_hosts": shared_receiver().host}
        self._environment = environment(**usual | settings)
        self._folder = tempfile.TemporaryDirectory()
        self._log = Path(self._folder.name, "log")

    @property
    def log(self):
        return self._log.read_text(encoding="utf-8")

    def metric(self, sample):
        """The value of a line of /metrics, such as `rollwright_open_feeds`."""
        found = re.search(rf"^{re.escape(sample)} (.+)$", self.http.get("/metrics").text, re.MULTILINE)
        return found and float(found[1])

    def launch(self):
        with self._log.open("w") as log:
            self.process = start_process(
                self._program,
                ["serve", *self._arguments, "--port", self.port],
                env=self._environment,
                stdout=log,
                stderr=log,
                cwd=self._folder.name,
            )

    def wait_until_up(self):
        def announced():
            assert self.process.poll() is None, self.log
            return re.search(r"Rollwright is at http://.*:(\d+)\n", self.log)

        self.port = int(wait_for(announced, 120)[1])
        self.url = f"http://127.0.0.1:{self.port}"
        self.http = httpx.Client(
            base_url=self.url,
            timeout=60,
            limits=httpx.Limits(max_connections=None, max_keepalive_connections=0),
            event_hooks={"response": [check_against_schema]},
        )
        self.http.get("/healthz").raise_for_status()

    def start(self):
        self.launch()
        self.wait_until_up()

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(30)
        finally:
            self.process.kill()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        self._folder.cleanup()


@contextmanager
def started_together(servers):
    with ExitStack() as stack:
        for server in servers:
            server.launch()
            stack.push(server)
        for server in servers:
            server.wait_until_up()
        yield servers


def restore_table(server, table_id):
    """What `db restore` does, to one table of a shared server."""
    engine = open_engine(parse_url(server.database_url), writes=True)
    with engine.begin() as connection:
        retire_secret(connection, table_id)
    engine.dispose()
