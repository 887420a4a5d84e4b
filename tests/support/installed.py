"""Plays the whole tour against an installed `rollwright`, named by its path."""

import sys
import tempfile

from tests.support.contract import schema
from tests.support.foundry import installed_module
from tests.support.servers import Server
from tests.tour import API_KEY, Tour

with (
    tempfile.TemporaryDirectory() as folder,
    Server(f"sqlite:///{folder}/new.db", program=sys.argv[1:], api_keys=API_KEY) as server,
):
    Tour(server.http).run()
    assert server.http.get("/openapi.json").json() == schema()
    for page in ("/", "/docs", "/docs/vendor/rapidoc-min.js"):
        server.http.get(page).raise_for_status()
    installed_module(server)
    command, key = {"text": "7a10", "locale": "zh-CN"}, {"Authorization": f"Bearer {API_KEY}"}
    assert "成功数" in server.http.post("/v1/commands", json=command, headers=key).json()["text"]
