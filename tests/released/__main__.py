"""Take this release's snapshot: its schema, a database with every kind of event, and how that read."""

import json
import sys
import tempfile
from importlib.metadata import version

from rollwright.store.backups import back_up
from rollwright.store.urls import parse_url
from tests.released import FOLDER
from tests.support.contract import schema
from tests.support.d10 import Character
from tests.support.group import Caller
from tests.support.servers import Server
from tests.tour import API_KEY, Tour


class KeepingTour(Tour):
    """The tour, with no table deleted."""

    def __init__(self, http):
        super().__init__(http)
        self.tokens = {}

    def answer(self, step, token):
        if "table_id" in step.path:
            self.tokens[self.table_id] = token
        return None if step.operation["operationId"] == "delete_table" else super().answer(step, token)


def without_prose(node, key=None):
    if not isinstance(node, dict):
        return [without_prose(item) for item in node] if isinstance(node, list) else node
    prose = {name for name in ("description", "summary", "title") if isinstance(node.get(name), str)}
    left_out = set() if key == "properties" else {*prose, "example"}  # a field may have such a name
    return {name: without_prose(value, name) for name, value in node.items() if name not in left_out}


def as_stored(gm):
    added = gm.post("/members", {"name": "Onlooker", "role": "player"}, {"Idempotency-Key": "snapshot"})
    large = Character(gm, description="Large enough to be stored as differences. " * 90)
    gm.post(f"{large.path}/damage", {"bashing": 1})
    tokens = (gm.token, added["token"])
    return {
        "id": gm.table_id,
        "ticket": gm.post("/stream-tickets")["ticket"],
        "exports": {token: Caller(gm.http, gm.table_id, token).get("/export") for token in tokens},
    }


target = FOLDER / version("rollwright")
if target.exists():
    sys.exit(f"{target} exists: raise the version in pyproject.toml first.")
target.mkdir()
with tempfile.TemporaryDirectory() as folder:
    url = f"sqlite:///{folder}/snapshot.db"
    with Server(url, api_keys=API_KEY) as server:
        tour = KeepingTour(server.http)
        tour.run()
        tables = [as_stored(Caller(server.http, table_id, token)) for table_id, token in tour.tokens.items()]
    back_up(parse_url(url), target / "rollwright.sqlite")
for name, content in (("tables.json", tables), ("openapi.json", without_prose(schema()))):
    (target / name).write_text(json.dumps(content, ensure_ascii=False) + "\n", encoding="utf-8")
