"""`KnownEvent` holds for every real event, whoever reads it."""

import json

import pytest

from rollwright import Client, events, known_event
from rollwright.tables.event_types import EVENT_TYPES
from tests.released import RELEASES
from tests.support.apps import app_client
from tests.support.contract import schema, validate
from tests.support.group import CHECKS, Caller, Group, assert_subset
from tests.support.servers import restore_table
from tests.tour import Tour

SHAPES = schema()["components"]["schemas"]
UNION = "#/components/schemas/KnownEvent"


def assert_known(event):
    """By the schema, and by Python, which must lose none of the data."""
    if event["type"] == "hidden":
        assert known_event(event) is None
        return
    for reference in (SHAPES["KnownEvent"]["discriminator"]["mapping"][event["type"]], UNION):
        validate(event, {"$ref": reference})  # its own member comes first, for an error that names the field
    known = known_event(event)
    assert isinstance(known, events.KnownEvent)
    sent = {name: value for name, value in event["data"].items() if value is not None}
    assert_subset(known.model_dump(mode="json", warnings="error")["data"], sent, event["type"])


def as_everyone_sees_them(gm):
    """A table's events for each member and two outsiders, before and after all are revealed."""
    for role in ("player", "spectator"):
        gm.post("/members", {"name": "Outsider", "role": role})
    members = gm.get("/members")["items"]
    viewers = [Caller(gm.http, gm.table_id, gm.token, acting_as=member["id"]) for member in members]
    before = [event for viewer in viewers for event in viewer.get("/export")["events"]]
    for seq in {event["seq"] for event in before if event["type"] == "hidden"}:
        gm.send("POST", f"/events/{seq}/reveal")
    return before + [event for viewer in viewers for event in viewer.get("/export", locale="ru")["events"]]


class SecretiveTour(Tour):
    """Makes private all that can be, and deletes no table."""

    def __init__(self, http):
        super().__init__(http)
        self.tokens = {}

    def answer(self, step, token):
        if "table_id" in step.path:
            self.tokens[step.path["table_id"]] = token
        body = step.operation.get("requestBody", {}).get("content", {}).get("application/json", {})
        shape = SHAPES.get(body.get("schema", {}).get("$ref", "").rpartition("/")[2], {})
        if "visibility" in shape.get("properties", ()):
            step.body = {"visibility": "private", **(step.body or {})}
        return None if step.operation["operationId"] == "delete_table" else super().answer(step, token)


def test_every_type_holds_for_every_viewer(keyed_server):
    tour = SecretiveTour(keyed_server.http)
    tour.run()
    restore_table(keyed_server, tour.table_id)
    gms = [Caller(tour.http, table_id, token) for table_id, token in tour.tokens.items()]
    seen = [event for gm in gms for event in as_everyone_sees_them(gm)]
    for event in {json.dumps(event): event for event in seen}.values():
        assert_known(event)
    assert {event["type"] for event in seen} == {*EVENT_TYPES, "hidden"}, "make each one in tests/tour"
    adjusted = {frozenset(event["data"]) for event in seen if event["type"] == "d10.extended_action.adjusted"}
    assert adjusted == {frozenset({"action", "request", "applied"}), frozenset({"request"})}


@pytest.mark.slow
@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_the_events_of_a_release_hold(release, tmp_path):
    (tmp_path / "old.db").write_bytes((release / "rollwright.sqlite").read_bytes())
    with app_client(f"sqlite:///{tmp_path}/old.db") as http:
        for table in json.loads((release / "tables.json").read_bytes()):
            for event in as_everyone_sees_them(Caller(http, table["id"], next(iter(table["exports"])))):
                assert_known(event)
            for export in table["exports"].values():  # as that release wrote them to a file
                shown = [event for event in export["events"] if event["type"] != "hidden"]
                assert [known_event(event).seq for event in shown] == [event["seq"] for event in shown]


def test_the_union_promises_what_nobody_can_miss_and_no_more():
    def required(name):
        return SHAPES[SHAPES[name]["properties"]["data"]["$ref"].rpartition("/")[2]].get("required", [])

    assert required("KnownD10Check") == ["request", "result"]
    assert required("KnownD10ExtendedActionRolled") == ["request", "results"]
    assert required("KnownAspectsConflictJoined") == ["conflict", "request"]
    assert required("KnownMemberUpdated") == ["member"]
    assert SHAPES["KnownEventType"]["enum"] == list(EVENT_TYPES)
    assert SHAPES["Event"]["properties"]["data"]["additionalProperties"] is True


def test_one_call_takes_an_event_in_any_form(sqlite_server):
    gm = Group(sqlite_server.http).gm
    sent = gm.send("POST", CHECKS, {"pool": 2, "faces": [8, 3]})
    with Client(sqlite_server.url) as client:
        listed = client.table(gm.table_id, gm.token).get_event(2)
    assert type(listed.data) is dict
    known = known_event(listed)
    assert (type(known), known.data.result.successes) == (events.KnownD10Check, 1)
    assert [known_event(form) for form in (sent.content, sent.text, sent.json(), known)] == [known] * 4
    assert known_event(sent.json() | {"type": "newer.type"}) is None
    for no_event in ("[]", {"type": 1}):
        with pytest.raises(ValueError, match="JSON object with a `type`"):
            known_event(no_event)
    with pytest.raises(ValueError, match="CheckRoll lacks `request`"):
        known_event(sent.json() | {"data": {}})
