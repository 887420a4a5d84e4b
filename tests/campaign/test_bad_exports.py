"""An import takes nothing on trust, and keeps nothing of what it refuses."""

import json
import random
from functools import cache

import pytest
from sqlalchemy import func, select

from rollwright.engine.members import Member
from rollwright.store.schema import metadata
from tests.support.apps import app_client, connected
from tests.support.campaigns import GONE, IMPORT, as_member, changed, play_with_secrets, send_import
from tests.support.group import Caller, Group, refused

STRANGER = "00000099" + "f" * 12


@cache
def evening(api):
    """Each member's export of one table, by role."""
    group = Group(api)
    play_with_secrets(group)
    group.gm.post("/chapters", {"name": "One"})
    return group.gm.get("/export"), group.ann.get("/export")


def row_counts(client):
    with connected(client) as connection:
        return [
            connection.scalar(select(func.count()).select_from(table)) for table in metadata.sorted_tables
        ]


CHECK, UNDO, MADE = (("events", each) for each in ("d10.check", "event.undone", "aspects.character.created"))
ACTION, SHEET, FIGHT = (
    ("resources", each) for each in ("d10.extended_action", "aspects.character", "aspects.conflict")
)
FAULTS = [
    (("format",), 3, "newer release"),
    (("data_format",), 99, "newer release"),
    (("table",), GONE, "no table's export"),
    (("table", "name"), "", "/table/name"),
    (("table", "settings", "aspects", "template"), [{"name": "A", "rank": 1, "limited_by": "B"}], "template"),
    (("table", "commitment"), "0" * 64, "a later roll may be missing"),
    (("events", -1), GONE, "it is missing"),
    (("events", 5), GONE, "it is missing"),
    (("events",), GONE, "Event 1 does not verify"),
    ((*CHECK, "data", "result", "dice", 0, "face"), lambda face: face % 10 + 1, "but the proof gives"),
    ((*CHECK, "data", "result", "successes"), lambda count: count + 1, "but the rules give"),
    ((*CHECK, "data", "result", "ones"), str, "/data/result/ones"),
    ((*CHECK, "data", "request", "again"), None, "/data/request/again"),
    ((*CHECK, "rules_version"), 2, "newer release"),
    ((*CHECK, "type"), "d10.future", "newer release"),
    ((*CHECK, "at"), "2031-05-01T12:00:00", "its zone"),
    ((*CHECK, "member_id"), STRANGER, "never had this member"),
    ((*CHECK, "visibility"), "secret", "/visibility"),
    ((*CHECK, "member_name"), "a\0", "NUL"),
    ((*CHECK, "metadata"), {"a": "x" * 5000}, "/metadata"),
    ((*MADE, "data", "extra"), {"sides": 0, "face": 1}, "/data/extra"),
    ((*MADE, "data", "character"), GONE, "/data/character"),
    ((*MADE, "resources"), [], "/resources"),
    ((*MADE, "resources", 0, "visibility"), "public", "/resources/0"),
    ((*MADE, "resources", 0, "version"), 2**31, "/version"),
    ((*UNDO, "data", "seq"), 999, "undoes no event"),
    ((*UNDO, "data", "type"), "command", "undoes no event"),
    ((*UNDO, "visibility"), "public", "/visibility"),
    (("events", "member.added", "data", "member", "role"), "king", "/data"),
    (("members", 0, "role"), "player", "needs a GM"),
    (("members", 1, "role"), "king", "/members/1/role"),
    (("members", 1, "id"), "me", "/members/1/id"),
    (("members", 1), GONE, "lacks the member or resource"),
    (("members",), lambda members: [*members, members[0]], "Another has this too"),
    (("resources",), GONE, "lacks the member or resource"),
    (SHEET, GONE, "needs a resource"),
    (("resources",), lambda all_: [each | {"external_id": "same"} for each in all_], "Another has this too"),
    ((*SHEET, "kind"), "invitation", "newer release"),
    ((*SHEET, "owner"), STRANGER, "never had this member"),
    ((*SHEET, "version"), 1, "a later state"),
    ((*SHEET, "aspects"), [], "/aspects"),
    ((*SHEET, "aspects", 0, "rank"), 11, "at most 10"),
    ((*SHEET, "aspects", 0, "current_rank"), 7, "/aspects"),
    ((*SHEET, "aspects", 0, "limited_by"), "Nothing", "/aspects"),
    ((*SHEET, "spent"), 10**20, "/spent"),
    ((*ACTION, "pool"), 2001, "at most 2000"),
    ((*ACTION, "successes"), 99, "/status"),
    ((*ACTION, "ones"), -1, "/ones"),
    ((*FIGHT, "winner"), 2, "/winner"),
    (("resources", "chapter", "last_seq"), 1, "/status"),
]


@pytest.mark.slow
def test_each_fault_is_named_and_leaves_no_row(api, monkeypatch):
    monkeypatch.setattr("rollwright.importing.steps._ROWS_AT_ONCE", 20)
    export, before = evening(api)[0], row_counts(api)
    for place, value, cause in FAULTS:
        response = send_import(api, changed(export, place, value))
        assert response.status_code == 422, place
        assert cause in refused(response, 422, "invalid_export")["detail"], place
    assert row_counts(api) == before


def test_a_late_refusal_leaves_no_row_on_either_database(api, client, monkeypatch):
    monkeypatch.setattr("rollwright.importing.steps._ROWS_AT_ONCE", 5)
    monkeypatch.setattr("rollwright.tables.removal.ROWS_AT_ONCE", 7)
    (export, of_a_player), before = evening(api), row_counts(client)
    assert "only a GM's export" in refused(send_import(client, of_a_player), 422, "invalid_export")["detail"]
    monkeypatch.setattr(Member, "most_at_a_table", 3)
    assert "at most 3" in refused(send_import(client, export), 422, "invalid_export", "/members/3")["detail"]
    assert row_counts(client) == before


def test_what_is_no_export_is_refused(api, monkeypatch):
    monkeypatch.setattr("rollwright.importing.reading.MAX_ITEM_VALUES", 100_000)
    whole = json.dumps(evening(api)[0]).encode()
    for body, cause in (
        (b"", "empty or cut short"),
        (whole[:-1], "empty or cut short"),
        (whole[: len(whole) // 2], "empty or cut short"),
        (whole + b"{}", "not valid JSON"),
        (b"<html>", "not valid JSON"),
        (b"[1]", "no table's export"),
        (b"[" * 5000, "too deeply"),
        (whole.replace(b'"half": 0.5', b'"half": 1e999'), "too large"),
        (whole.replace(b'"Spy"', b'"Spy\\udc00"'), "not valid JSON"),
        (b'{"events": [[' + b"[]," * 100_000, "too large to be real"),
    ):
        assert cause in refused(send_import(api, body), 422, "invalid_export")["detail"], body[:50]
    refused(send_import(api, whole, {"Content-Type": "multipart/form-data"}), 415)


def test_an_export_has_its_own_limit_of_size(api, monkeypatch):
    padded = json.dumps(Group(api).gm.get("/export")).encode().ljust(2 * 2**20)
    monkeypatch.setattr("rollwright.http.uploads.MAX_UPLOAD_BYTES", len(padded))
    assert send_import(api, padded).status_code == 201
    refused(send_import(api, padded + b" "), 413, "body_too_large")
    refused(api.post(IMPORT, content=iter([padded, b" "])), 413, "body_too_large")


def test_an_import_counts_as_a_new_table(new_database):
    with app_client(new_database("sqlite"), rate_limit="999/minute", rate_limit_tables="1/hour") as client:
        refused(send_import(client, Group(client).gm.get("/export")), 429)


def places_in(node, place=()):
    for step, inner in node.items() if isinstance(node, dict) else enumerate(node):
        yield (*place, step)
        if isinstance(inner, dict | list):
            yield from places_in(inner, (*place, step))


ODD_VALUES = [GONE, None, True, False, -1, 0, 2, 7.5, 2**40, "", "7", "private", STRANGER, [], {}, [{}]]


def read_everything(gm, export):
    for event in export["events"]:
        if event["visibility"] != "public":
            assert gm.send("POST", f"/events/{event['seq']}/reveal").status_code in (201, 409)
    for member in gm.get("/members")["items"]:
        for path in ("/export", "/statistics", "/transcript"):
            assert as_member(gm, member["id"]).send("GET", path, locale="ru").status_code == 200


@pytest.mark.slow
def test_no_changed_value_breaks_a_later_reading(api, toured_exports, rounds=80):
    chance, taken = random.Random(14), 0
    exports = [(each, list(places_in(each))) for each in (evening(api)[0], *toured_exports)]
    for _ in range(rounds):
        [(export, places)] = chance.choices(exports, [len(places) for _, places in exports])
        place, value = chance.choice(places), chance.choice(ODD_VALUES)
        response = send_import(api, changed(export, place, value))
        assert response.status_code in (201, 422), (place, value)
        if response.status_code == 201:
            taken += 1
            read_everything(Caller(api, response.json()["table"]["id"], response.json()["token"]), export)
    assert 0 < taken < rounds / 2
