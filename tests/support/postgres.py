"""A throwaway PostgreSQL cluster, from the installed binaries."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psycopg
from sqlalchemy import make_url


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def children_of(pid):
    return [int(each) for each in subprocess.check_output(["pgrep", "-P", str(pid)]).split()]


def find_binaries():
    on_path = [Path(found).resolve()] if (found := shutil.which("initdb")) else []
    candidates = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True), *on_path]
    return next((each.parent for each in candidates if (each.parent / "pg_isready").exists()), None)


class Cluster:
    def __init__(self, *, durable=False, standby_of=None):
        self.binaries = find_binaries()
        self.folder = Path(tempfile.mkdtemp(prefix="rollwright-pg-"))
        self.port = free_port()
        self.url = f"postgresql://rollwright@127.0.0.1:{self.port}/postgres"
        self.process = None
        self._command = [
            self.binaries / "postgres",
            "-D",
            self.folder,
            "-p",
            str(self.port),
            "-k",
            self.folder,
        ]
        self._command += ["-h", "127.0.0.1", *([] if durable else ["-F"])]
        # PostgreSQL refuses to run as root.
        self._as = {"user": "nobody"} if hasattr(os, "geteuid") and os.geteuid() == 0 else {}
        if self._as:
            shutil.chown(self.folder, "nobody")
        initdb = [
            self.binaries / "initdb",
            "-U",
            "rollwright",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--no-locale",
            "-N",
        ]
        copy = [
            self.binaries / "pg_basebackup",
            "-d",
            standby_of and standby_of.url,
            "-c",
            "fast",
            "-N",
            "-D",
        ]
        command = [*(copy if standby_of else initdb), self.folder]
        subprocess.run(command, check=True, capture_output=True, cwd=self.folder, **self._as)
        if standby_of:  # it is cut off from its primary, and gets nothing more
            (self.folder / "standby.signal").touch()

    def start(self):
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline:
            if self.process is None or self.process.poll() is not None:  # after a kill, old backends linger
                self.process = subprocess.Popen(
                    self._command, stderr=subprocess.DEVNULL, cwd=self.folder, **self._as
                )
            try:
                psycopg.connect(self.url).close()
                return
            except psycopg.OperationalError:
                time.sleep(0.05)
        raise TimeoutError("PostgreSQL did not start")

    def kill(self):
        """As in a crash: no process of the cluster gets to clean up."""
        self.process.send_signal(signal.SIGSTOP)  # so that it starts no new child meanwhile
        for pid in [*children_of(self.process.pid), self.process.pid]:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        self.process.wait()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGQUIT)  # at once, with no checkpoint
        self.process.wait(60)
        shutil.rmtree(self.folder, ignore_errors=True)


@contextmanager
def empty_database(server_url, options=""):
    name = f"rollwright_test_{secrets.token_hex(6)}"
    with psycopg.connect(server_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} {options}")
    try:
        yield make_url(server_url).set(database=name).render_as_string(hide_password=False)
    finally:
        with psycopg.connect(server_url, autocommit=True) as connection:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")
