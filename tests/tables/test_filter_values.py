"""A filter's value that can match nothing is refused, and the others match what they seem to."""

import pytest

from rollwright.engine.resources import Resource
from rollwright.tables.event_types import ALL_KINDS
from tests.support.group import ACTIONS, CHARACTERS, CHECKS, COMBATS, CONFLICTS, D10_CHARACTERS, refused

ACTION = {"name": "Climb", "pool": 1, "dc": 9}


def ids(caller, path, **query):
    return [each.get("id") or each["type"] for each in caller.get(path, **query)["items"]]


def test_a_type_that_ends_in_a_star_matches_the_visible_types_that_start_so(group):
    gm, ann = group.gm, group.ann
    gm.post(CHECKS, {"pool": 1})
    gm.post(CHECKS, {"pool": 1, "visibility": "blind"})
    gm.post(ACTIONS, ACTION)
    assert ids(ann, "/events", type="d10.*") == ["d10.check", "d10.extended_action.created"]
    assert ids(gm, "/events", type="d10.ch*", before=99) == ["d10.check"] * 2
    assert ids(ann, "/events", type="aspects.*") == []
    assert (
        "`d10.check`" in refused(ann.send("GET", "/events", type="d10.chek"), 422, pointer="/type")["detail"]
    )


@pytest.mark.parametrize(
    ("path", "query", "pointer"),
    [
        ("/events", {"type": "d20.*"}, "/type"),
        ("/events", {"type": "d10.%"}, "/type"),
        ("/events", {"member": "Ann"}, "/member"),
        ("/events", {"resource": "0"}, "/resource"),
        ("/events", {"after": 3, "before": 2}, "/before"),
        ("/statistics", {"after": 3, "before": 2}, "/before"),
        ("/members", {"after": "undefined"}, "/after"),
        ("/sync", {"since": 1, "cursor": "null"}, "/cursor"),
        (ACTIONS, {"owner": "Ann"}, "/owner"),
        (ACTIONS, {"status": "finished"}, "/status"),
        (D10_CHARACTERS, {"status": "standing"}, "/status"),
        (CHARACTERS, {"status": "up"}, "/status"),
        (COMBATS, {"status": "Active"}, "/status"),
        (CONFLICTS, {"status": "over"}, "/status"),
        ("/chapters", {"status": "ended"}, "/status"),
    ],
)
def test_a_value_that_can_match_nothing_is_refused(group, path, query, pointer):
    refused(group.gm.send("GET", path, **query), 422, "invalid_request", pointer)


def test_every_kind_that_is_listed_by_status_names_its_statuses():
    for kind in ALL_KINDS.values():
        assert bool(kind.listed_statuses()) == (kind.listed_status is not Resource.listed_status), kind


def test_me_is_the_caller_and_a_removed_member_can_still_be_named(group):
    gm, ann, bob = group.gm, group.ann, group.bob
    anns, bobs = (each.post(ACTIONS, ACTION)["id"] for each in (ann, bob))
    assert ids(ann, ACTIONS, owner="me") == ids(gm.acting_as(ann), ACTIONS, owner="me") == [anns]
    assert [each["member_id"] for each in bob.get("/events", member="me")["items"]] == [bob.id]
    refused(ann.send("GET", ACTIONS, owner=bobs), 422, pointer="/owner")  # an id, but of no member
    gm.delete(f"/members/{bob.id}")
    assert ids(ann, ACTIONS, owner=bob.id) == [bobs]
    assert ids(ann, "/events", member=bob.id) == ["d10.extended_action.created"]
    assert ids(ann, "/events", resource=bob.id) == ["member.added", "member.removed"]
