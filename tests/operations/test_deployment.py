"""The Docker files, and the docs' recipe for nginx."""

import json
import os
import re
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import httpx
import pytest

from tests.support.group import ACTIONS, Group
from tests.support.postgres import free_port
from tests.support.servers import wait_for

ROOT = Path(__file__).parents[2]


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_the_health_check_goes_past_a_proxy(sqlite_server):
    [_, *arguments] = json.loads(re.search(r"HEALTHCHECK .*\n +CMD (.*)", read("Dockerfile"))[1])
    arguments = [each.replace("http://127.0.0.1:8000", sqlite_server.url) for each in arguments]
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        proxied = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
        proxied["HTTP_PROXY"] = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        assert subprocess.run([sys.executable, *arguments], env=proxied).returncode == 0


def test_compose_overrides_no_setting():
    settings = re.findall(r"^ +(ROLLWRIGHT_\w+): (.*)", read("docker-compose.yml"), re.MULTILINE)
    assert settings
    assert [name for name, value in settings if not value.startswith(f"${{{name}:-")] == []


@pytest.fixture
def nginx(nginx_program, sqlite_server, tmp_path):
    """A client of the server, through the recipe. It compresses, as many sites do."""
    address = f"127.0.0.1:{free_port()}"
    recipe = re.search(r"```nginx\n(.*?)```", read("docs/deployment.md"), re.DOTALL)[1]
    recipe = recipe.replace("listen 8080", f"listen {address}").replace("/var/log/nginx", str(tmp_path))
    recipe = recipe.replace(":8000;", f":{sqlite_server.port};")
    folders = "".join(
        f"{use}_temp_path {use};" for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (tmp_path / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; error_log stderr; events {} "
        f"http {{ access_log off; gzip on; gzip_types application/json; {folders} {recipe} }}"
    )

    def is_up():
        assert process.poll() is None
        with suppress(httpx.ConnectError):
            return http.get("/healthz").is_success

    with (
        subprocess.Popen([nginx_program, "-p", tmp_path, "-c", "nginx.conf"]) as process,
        httpx.Client(base_url=f"http://{address}") as http,
    ):
        try:
            wait_for(is_up)
            yield http
        finally:
            process.terminate()


def test_the_nginx_recipe_passes_on_what_the_server_takes(nginx):
    table = "遭遇\n1D100\n" + "\n".join(f"{row}:{'怪' * 65}" for row in range(1, 101))
    rolled = nginx.post("/bcdice/v2/original_table", params={"table": table})
    assert len(str(rolled.url)) > 58_000
    assert rolled.raise_for_status().json()["ok"]
    assert nginx.post("/v1/d10/checks", content=b'{"pool": 1}'.ljust(2**20)).is_success
    assert nginx.get("/metrics").status_code == 404

    gm = Group(nginx).gm
    assert nginx.post("/v1/tables/import", content=gm.send("GET", "/export").content.ljust(2**21)).is_success
    with gm.stream(after=1) as feed:
        action = f"{ACTIONS}/{gm.post(ACTIONS, {'name': 'Novel', 'pool': 1, 'dc': 9})['id']}"
        assert next(feed)["seq"] == 2
    tag = gm.send("GET", action).headers["etag"]
    assert tag == 'W/"1"'
    assert gm.send("GET", action, None, {"If-None-Match": tag}).status_code == 304
    gm.post(f"{action}/rolls", None, {"If-Match": tag})
