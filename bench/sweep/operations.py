"""Every operation, as the tour calls it, but at a table that is in use."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count

import httpx

from bench.sweep.inputs import enlarged, furnish, sheet
from rollwright.http.bcdice.routes import BCDICE_ROUTES
from tests.support.group import D10_CHARACTERS, Caller
from tests.tour import Tour, modules

PAGES = ("/", "/docs", "/openapi.json", "/foundry/module.zip", "/metrics")


class _Enlarging:
    """Gives every d10 character that the tour makes its size, and every member a name that is free."""

    def __init__(self, http: httpx.Client, size: int) -> None:
        self.size, self.http, self.post, self.stream = size, http, http.post, http.stream
        self.numbers = count()

    def request(self, method: str, url: str, json: dict | None, **more) -> httpx.Response:
        if method == "POST" and url.endswith(D10_CHARACTERS):
            json = json | {"sheet": sheet(self.size, json["sheet"])}
        if json and "name" in json and ("/members" in url or "/invitations" in url):
            json = json | {"name": f"{json['name']} {next(self.numbers)}"}
        return self.http.request(method, url, json=json, **more)


class _Sized(Tour):
    def __init__(self, http: httpx.Client, size: int, record: Callable[[str], None]) -> None:
        super().__init__(_Enlarging(http, size))
        self.size, self.record, self.seen = size, record, set()

    def answer(self, step, token):
        name = step.operation["operationId"]
        answer = super().answer(replace(step, body=enlarged(name, step.body, self.size)), token)
        if name not in self.seen:
            self.seen.add(name)
            self.record(name)
        return answer


def play(http: httpx.Client, size: int, record: Callable[[str], None]) -> None:
    """`record` is called with a row's name just after its request."""
    tour = _Sized(http, size, record)
    tour.new_table()
    furnish(Caller(http, tour.table_id, tour.token), size)
    # One table serves them all, so the part that deletes it comes last.
    for module in sorted(modules(), key=lambda each: each.__name__.endswith(".tables")):
        module.play(tour)
    for path in PAGES:
        http.get(path).raise_for_status()
        record(f"GET {path}")
    fields = {
        "command": f"{7 * size}a10+1>=2",
        "table": "\n".join(["Rooms", f"1D{6 * size}", *(f"{n}:Room {n}" for n in range(1, 6 * size + 1))]),
    }
    for route in (each for each in BCDICE_ROUTES if each.methods):
        path = route.path.format(system_id="InfiniteHorror")
        (http.post(path, data=fields) if "POST" in route.methods else http.get(path)).raise_for_status()
        record(route.path)
