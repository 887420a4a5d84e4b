"""Serving under uvicorn: ours, whose private parts we override, and a user's own."""

import inspect
import subprocess
import sys

import httpx
import pytest
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from rollwright.server.protocol import Protocol
from tests.support.group import CHECKS, Group
from tests.support.postgres import free_port
from tests.support.servers import environment


def test_the_private_parts_of_uvicorn_that_we_rely_on_exist():
    source = inspect.getsource(HttpToolsProtocol)
    for name in ("_start_asgi_task", "_should_upgrade"):
        ours, theirs = (inspect.signature(getattr(each, name)) for each in (Protocol, HttpToolsProtocol))
        assert list(ours.parameters) == list(theirs.parameters)
        assert f"self.{name}(" in source, "uvicorn no longer calls it"
    for name in (
        "_unset_keepalive_if_required",
        "cycle",
        "pipeline",
        "parser",
        "headers",
        "url",
        "connections",
    ):
        assert f"self.{name}" in source


@pytest.mark.slow
def test_the_factory_serves_beside_a_users_own_app_and_under_a_prefix(new_database, tmp_path):
    (tmp_path / "app.py").write_text(
        "from starlette.applications import Starlette\n"
        "from starlette.routing import Mount\n"
        "from rollwright.asgi import create_app\n"
        "dice = create_app()\n"
        "app = Starlette(routes=[Mount('/dice', dice)], lifespan=dice.router.lifespan_context)\n"
    )
    port = free_port()
    command = [sys.executable, "-m", "uvicorn", "app:app", "--port", str(port)]
    with subprocess.Popen(
        command, cwd=tmp_path, env=environment(database_url=new_database("sqlite"))
    ) as server:
        try:
            with httpx.Client(
                base_url=f"http://127.0.0.1:{port}/dice", transport=httpx.HTTPTransport(retries=8)
            ) as http:
                assert Group(http).gm.post(CHECKS, {"pool": 3})["seq"] == 2
                assert http.get("/bcdice/v2/version").status_code == http.get("/").status_code == 200
        finally:
            server.terminate()
