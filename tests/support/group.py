"""A table and its members, as tests use them."""

import json
from contextlib import contextmanager
from functools import cached_property, partialmethod

CHECKS = "/d10/checks"
ACTIONS = "/d10/extended-actions"
D10_CHARACTERS = "/d10/characters"
COMBATS = "/d10/combats"
CHARACTERS = "/aspects/characters"
CONFLICTS = "/aspects/conflicts"


def refused(response, status, code=None, pointer=None):
    """Assert that the answer is this problem, and return it."""
    assert response.status_code == status, response.text
    assert response.headers["content-type"] == "application/problem+json"
    problem = response.json()
    assert code in (None, problem["code"]), problem
    assert pointer is None or pointer in [error["pointer"] for error in problem["errors"]], problem
    return problem


def for_others(event):
    """The event as members see it who are neither its sender nor a GM."""
    return {name: value for name, value in event.items() if name != "request_id"}


def assert_subset(actual, expected, where="answer"):
    """Lists match item by item, and floats within 1e-9."""
    if isinstance(expected, dict):
        for name, value in expected.items():
            assert name in actual, f"{where} lacks {name}"
            assert_subset(actual[name], value, f"{where}.{name}")
    elif isinstance(expected, list):
        assert len(actual) == len(expected), f"{where} is {actual}"
        for index, pair in enumerate(zip(actual, expected, strict=True)):
            assert_subset(*pair, f"{where}[{index}]")
    elif isinstance(expected, float):
        assert abs(actual - expected) <= 1e-9, f"{where} is {actual}, not {expected}"
    else:
        assert (type(actual), actual) == (type(expected), expected), (
            f"{where} is {actual!r}, not {expected!r}"
        )


class Caller:
    """Calls under one table. `send` gives the response; the others expect success and give its JSON."""

    def __init__(self, http, table_id, token, member_id=None, acting_as=None):
        self.http, self.table_id, self.token, self.id = http, table_id, token, member_id
        self.base = f"/v1/tables/{table_id}"
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}
        if acting_as:
            self.headers["Rollwright-Member"] = acting_as

    def send(self, method, path="", body=None, headers=None, **params):
        headers = self.headers | (headers or {})
        return self.http.request(method, self.base + path, json=body, headers=headers, params=params or None)

    def succeed(self, method, status, /, *arguments, **params):
        response = self.send(method, *arguments, **params)
        assert response.status_code == status, response.text
        return response.json() if response.content else None

    get = partialmethod(succeed, "GET", 200)
    post = partialmethod(succeed, "POST", 201)
    patch = partialmethod(succeed, "PATCH", 200)
    delete = partialmethod(succeed, "DELETE", 204)

    def via(self, http):
        return Caller(http, self.table_id, self.token, self.id)

    def acting_as(self, other):
        return Caller(self.http, self.table_id, self.token, other.id, acting_as=other.id)

    @contextmanager
    def stream(self, headers=None, **params):
        """An iterator of the feed's events. It needs a real server."""
        headers = self.headers | (headers or {})
        with self.http.stream(
            "GET", f"{self.base}/events/stream", headers=headers, params=params
        ) as response:
            assert response.status_code == 200, response.read()
            lines = response.iter_lines()
            yield (json.loads(line.removeprefix("data: ")) for line in lines if line.startswith("data: "))


class Group:
    """A new table with its `gm`. The players `ann` and `bob` and the `spectator` join when first named."""

    def __init__(self, http, settings=None, headers=None, **fields):
        made = http.post("/v1/tables", json={"name": "Test", "settings": settings, **fields}, headers=headers)
        assert made.status_code == 201, made.text
        self.http, self.id = http, made.json()["table"]["id"]
        self.gm = Caller(http, self.id, made.json()["token"], made.json()["member"]["id"])

    def join(self, name, role="player", **fields):
        added = self.gm.post("/members", {"name": name, "role": role, **fields})
        return Caller(self.http, self.id, added["token"], added["member"]["id"])

    @cached_property
    def ann(self):
        return self.join("Ann")

    @cached_property
    def bob(self):
        return self.join("Bob")

    @cached_property
    def spectator(self):
        return self.join("Sam", "spectator")

    @property
    def seq(self):
        return self.gm.get()["seq"]

    @contextmanager
    def unchanged(self):
        """Assert that the block stores nothing and uses up no secret. Name the members before it."""
        before = self.gm.get("/export")
        yield
        assert self.gm.get("/export") == before
