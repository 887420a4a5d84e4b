"""One valid call of every operation. It gives the schema its examples, and the guard tests their requests.

Each module here has `play(tour)`, and starts at a new table.
"""

import pkgutil
from dataclasses import dataclass
from importlib import import_module

from tests.support.contract import operations

API_KEY = "tour-key"


@dataclass
class Step:
    operation: dict
    path: dict
    body: dict | None
    query: dict

    def send(self, http, token):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        url = self.operation["path"].format(**self.path)
        return http.request(self.operation["method"], url, json=self.body, params=self.query, headers=headers)


class Tour:
    """Calls operations by their ids, as the GM. `before(tour, step)` runs ahead of each call."""

    def __init__(self, http, before=None):
        self.http, self.before = http, before
        self.examples = {}
        self.table_id = self.token = None

    def __call__(self, operation_id, body=None, *, query=None, **path):
        operation = operations()[operation_id]
        at_table = "{table_id}" in operation["path"]
        step = Step(operation, {"table_id": self.table_id, **path} if at_table else path, body, query or {})
        if self.before:
            self.before(self, step)
        answer = self.answer(step, self.token if at_table else API_KEY)
        self.examples.setdefault(operation_id, {"path": step.path, "request": body, "answer": answer})
        return answer

    def answer(self, step, token):
        if step.operation["operationId"] == "stream_events":
            url, headers = step.operation["path"].format(**step.path), {"Authorization": f"Bearer {token}"}
            with self.http.stream("GET", url, params=step.query, headers=headers) as response:
                return next(response.raise_for_status().iter_text())
        response = step.send(self.http, token)
        assert response.is_success, response.text
        return response.json() if "json" in response.headers.get("content-type", "") else response.text

    def new_table(self):
        made = self("create_table", {"name": "Friday night", "settings": {"aspects": {"budget": 12}}})
        self.table_id, self.token = made["table"]["id"], made["token"]

    def run(self):
        for module in modules():
            self.new_table()
            module.play(self)
        return self.examples


def modules():
    names = [each.name for each in pkgutil.iter_modules(__path__) if not each.name.startswith("_")]
    return [import_module(f"{__name__}.{name}") for name in names]
