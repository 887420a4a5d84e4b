"""Generated requests, valid and not, against every operation of a real server."""

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from tests.support.contract import schema
from tests.support.d10 import Character, Combat
from tests.support.group import ACTIONS, CHARACTERS, CONFLICTS, Group
from tests.support.receivers import shared_receiver

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
    checks.response_headers_conformance,
]

config = schemathesis.Config.from_dict(
    {"phases": {"coverage": {"enabled": False}, "examples": {"enabled": False}}}
)
# The stream never ends; tests/tables/test_feed.py covers it.
described = schemathesis.openapi.from_dict(schema(), config=config).exclude(operation_id="stream_events")


@pytest.fixture
def table(sqlite_server):
    group = Group(sqlite_server.http)
    gm = group.gm
    heroes = [
        gm.post(CHARACTERS, {"name": name, "aspects": [{"name": "A", "rank": 3}]})["id"] for name in "XY"
    ]
    sides = [{"name": "Side", "characters": [hero]} for hero in heroes]
    return gm, {
        "table_id": group.id,
        "member_id": group.ann.id,
        "webhook_id": gm.post("/webhooks", {"url": shared_receiver().inbox().url})["webhook"]["id"],
        "character_id": heroes[0],
        "chapter_id": gm.post("/chapters", {"name": "One"})["id"],
        "action_id": gm.post(ACTIONS, {"name": "Work", "pool": 3, "dc": 50})["id"],
        "conflict_id": gm.post(CONFLICTS, {"name": "Fight", "sides": sides})["id"],
    }


def d10_ids(gm):
    lin = Character(gm)
    combat = Combat(gm, [lin])
    return {"character_id": lin.id, "combat_id": combat.id, "fighter_id": combat.made["turn"]}


@pytest.mark.slow
@described.parametrize()
@settings(max_examples=8, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
def test_answers_keep_to_the_schema(case, sqlite_server, table):
    gm, ids = table
    if "/d10/c" in case.path and "combat_id" not in ids:
        ids.update(d10_ids(gm))
    case.path_parameters = {name: ids.get(name, value) for name, value in case.path_parameters.items()}
    case.headers = {}
    case.call_and_validate(base_url=sqlite_server.url, headers=gm.headers, checks=CHECKS)
