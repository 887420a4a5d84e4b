"""Running the app under uvicorn."""

import multiprocessing
import os
import signal
import socket
import sys
import threading
from contextlib import suppress
from multiprocessing.process import BaseProcess
from tempfile import TemporaryDirectory
from typing import Any

import uvicorn
from fastapi import FastAPI
from uvicorn.supervisors import Multiprocess

from rollwright import logs
from rollwright.http.app import create_app
from rollwright.http.metrics import SHARED_FOLDER_VARIABLE
from rollwright.server.garbage import collect_in_full_only_after_growth
from rollwright.server.protocol import MAX_CONNECTIONS, Config, Protocol
from rollwright.settings import Settings

SHUTDOWN_SECONDS = 8  # Docker kills after 10


class _Supervisor(Multiprocess):
    def keep_subprocess_alive(self) -> None:
        # uvicorn keeps the worker's end of the pipe open here too. So a health check would miss the death of
        # a worker that has yet to answer it, and wait out its whole timeout.
        for worker in self.processes:
            worker.child_conn.close()
        super().keep_subprocess_alive()


def listen(host: str, port: int) -> socket.socket:
    [(family, *_, address), *_] = sorted(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
    listener = socket.create_server(address, family=family, backlog=2048)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # accepted sockets inherit it
    if hasattr(socket, "TCP_NOTSENT_LOWAT"):  # or the kernel takes megabytes, and hides a reader's progress
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, 32 * 1024)
    listener.set_inheritable(True)
    return listener


def configured(app: FastAPI | str, listener: socket.socket, settings: Settings, **options: Any) -> Config:
    _allow_many_files()
    config = Config(
        app,
        http=Protocol,
        ws="none",
        access_log=False,  # uvicorn's would log tickets
        server_header=False,
        proxy_headers=bool(settings.trusted_proxies),
        forwarded_allow_ips=settings.trusted_proxies,
        timeout_keep_alive=75,  # longer than proxies keep theirs, so that they close first
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        timeout_worker_healthcheck=30,
        **options,
    )
    config.listener = listener
    return config


def serve(listener: socket.socket, workers: int, settings: Settings) -> None:
    app = "rollwright.server:app_of_a_worker"
    # Each worker reads its settings anew, and these may have gained the bot's key.
    os.environ["ROLLWRIGHT_API_KEYS"] = ",".join(settings.api_keys)
    config = configured(app, listener, settings, factory=True, workers=workers, log_config=logs.CONFIG)
    if workers == 1:
        # Ctrl-C then ends as SIGTERM does, without waiting for a thread that a frozen database holds.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        uvicorn.Server(config).run([listener])
        return
    with TemporaryDirectory(prefix="rollwright-metrics-") as folder:
        os.environ[SHARED_FOLDER_VARIABLE] = folder
        _Supervisor(config, sockets=[listener]).run()


def app_of_a_worker() -> FastAPI:
    if supervisor := multiprocessing.parent_process():
        threading.Thread(target=_end_with, args=(supervisor,), daemon=True).start()
    app = create_app()
    collect_in_full_only_after_growth()
    return app


def _end_with(supervisor: BaseProcess) -> None:
    """A worker that outlived a killed supervisor would keep the port from the next start."""
    supervisor.join()
    signal.raise_signal(signal.SIGTERM)


def _allow_many_files() -> None:
    """The usual limit of 1,024 would be used up by feeds alone."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = MAX_CONNECTIONS + 1000
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))
