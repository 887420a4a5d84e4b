"""Starts the `rollwright` command as a fork of a process that has done nothing but its imports.

Those take most of a start's two seconds, and the tests start it some two hundred times.
"""

import gc
import multiprocessing
import os
import signal
import subprocess
import sys

_FORK_SERVER = multiprocessing.get_context("forkserver")
_FORK_SERVER.set_forkserver_preload(
    [
        *(f"rollwright.{name}" for name in ("cli", "client", "server", "starting.database", "verifier")),
        "sqlalchemy.dialects.postgresql.psycopg",
        "sqlalchemy.dialects.sqlite",
        "psycopg",
        "uvloop",
    ]
)


class Forked:
    """A real process, with the part of `subprocess.Popen` that tests use. Its streams are open files."""

    def __init__(self, command, *, env, stdout, stderr, stdin=None, cwd="."):
        self.args = list(map(str, command))
        files = stdin.name if stdin else os.devnull, stdout.name, stderr.name
        self._process = _FORK_SERVER.Process(target=_run, args=(self.args, env, cwd, *files), daemon=True)
        self._process.start()
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    returncode = property(poll)

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.returncode is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode

    def send_signal(self, number):
        if self.returncode is None:
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _run(command, env, cwd, stdin, stdout, stderr):
    from rollwright.cli import main

    gc.freeze()  # or the first full collection would copy all of the parent's memory
    multiprocessing.current_process().daemon = False  # a daemon may not start workers
    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    sys.argv, sys.stdin = command, open(stdin, encoding="utf-8")  # noqa: PTH123, SIM115
    for number, path in ((1, stdout), (2, stderr)):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND), number)
    main()
