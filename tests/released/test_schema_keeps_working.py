import json
from copy import deepcopy

import pytest

from tests.released import RELEASES
from tests.released.breaks import breaks
from tests.support.contract import schema

# Each is in the changelog, with the step to upgrade.
MEANT = {
    f"POST /v1/tables/{{table_id}}/{path}.body.visibility has another default"
    for path in ("aspects/characters", "d10/characters", "d10/extended-actions")
} | {"GET /v1/tables/{table_id}/events/stream 200.text/event-stream has another type"}
A_GUN_IS_FAST = ".high_speed has another default"


def test_no_change_breaks_a_client_of_a_release():
    assert RELEASES
    for release in RELEASES:
        found = breaks(json.loads((release / "openapi.json").read_text(encoding="utf-8")), schema())
        assert {each for each in found if not each.endswith(A_GUN_IS_FAST)} - MEANT == set()


def test_a_renamed_component_is_found():
    renamed = json.loads(json.dumps(schema()).replace('PoolDie"', 'D10Die"'))
    assert breaks(schema(), renamed) == ["the component PoolDie is gone"]


def changed(place, value):
    """The schema with one value set or, for None, removed. A place is a shape's name or a path, then keys."""
    document = deepcopy(schema())
    *outer, last = place
    node = document["paths"] if place[0].startswith("/") else document["components"]["schemas"]
    for key in outer:
        node = node[key]
    if value is None:
        del node[last]
    else:
        node[last] = value
    return document


@pytest.mark.slow
@pytest.mark.parametrize(
    ("place", "value", "found"),
    [
        (("/v1/aspects/ladder",), None, "GET /v1/aspects/ladder is gone"),
        (("/healthz", "get", "operationId"), "ping", "another id"),
        (("/v1/new",), {"get": {"operationId": "roll_check"}}, "roll_check is the id of 2 operations"),
        (("/healthz", "get", "security"), [{"token": []}], "other credentials"),
        (("/v1/tables", "post", "responses", "201"), None, "no longer answers 201"),
        (("/v1/tables", "post", "responses", "201", "headers"), None, "Location is gone"),
        (("/v1/tables", "get", "parameters"), [], "after is gone"),
        (("CheckRequest", "properties", "label"), None, "label is gone"),
        (("CheckRequest", "required"), ["pool", "dc"], "dc is now required"),
        (("CheckRequest", "properties", "pool", "maximum"), 100, "tighter maximum"),
        (("CheckRequest", "properties", "again", "anyOf", 0, "default"), 9, "another default"),
        (("CheckRequest", "properties", "again", "anyOf", 1), None, "again has another type"),
        (("NewMember", "properties", "role", "enum"), ["gm", "player"], "role has other values"),
        (("PoolDie", "properties", "face", "type"), "string", "dice[].face has another type"),
        (("NewMember", "properties", "name", "pattern"), "^[a-z]+$", "new pattern"),
        (("PoolDie", "required"), ["face"], "sides is no longer sure"),
        (
            ("ContestResult", "properties", "winner", "enum"),
            ["attacker", "defender", "tie", "both"],
            "other values",
        ),
        (("Problem", "properties", "code", "x-extensible-enum"), ["not_found"], "lost a known value"),
    ],
)
def test_a_breaking_change_is_found(place, value, found):
    assert any(found in each for each in breaks(schema(), changed(place, value)))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("place", "value"),
    [
        (("/v1/new",), {"get": {}}),
        (("CheckRequest", "properties", "rote"), {"type": "boolean"}),
        (("CheckRequest", "properties", "pool", "maximum"), 5000),
        (("NewMember", "properties", "role", "enum"), ["gm", "player", "spectator", "guest"]),
        (("PoolDie", "properties", "colour"), {"type": "string"}),
    ],
)
def test_growth_is_no_break(place, value):
    assert breaks(schema(), changed(place, value)) == []
