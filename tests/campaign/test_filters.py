from datetime import UTC, datetime, timedelta, timezone

import pytest

from tests.support.clocks import clock_at
from tests.support.group import CHECKS, refused

NOON = datetime(2031, 5, 1, 12, tzinfo=UTC)


def seqs(caller, **query):
    return [event["seq"] for event in caller.get("/events", **query)["items"]]


def test_the_member_filter_never_tells_who_wrote_a_hidden_event(group):
    ann, bob, gm = group.ann, group.bob, group.gm
    public, private, blind = (
        ann.post(CHECKS, {"pool": 1, "visibility": each})["seq"] for each in ("public", "private", "blind")
    )
    assert seqs(gm, member=ann.id) == [public, private, blind]
    assert seqs(ann, member=ann.id) == [public, private]
    page = bob.get("/events", member=ann.id, limit=1)
    assert ([each["seq"] for each in page["items"]], page["next"]) == ([public], None)
    refused(bob.send("GET", "/events", member=ann.id, type="hidden"), 422, pointer="/type")
    gm.post(f"/events/{blind}/reveal")
    assert seqs(bob, member=ann.id, before=999) == [public, blind]


def test_times_and_chapters_choose_hidden_events_too(group):
    gm, bob = group.gm, group.bob
    chapter = gm.post("/chapters", {"name": "One"})["id"]
    # One server's clock is an hour behind.
    for hours in (0, 72, 71, 73, 200):
        with clock_at(NOON + timedelta(hours=hours)):
            gm.post(CHECKS, {"pool": 1, "visibility": "blind"})
    since, until = (NOON + timedelta(hours=hours) for hours in (72, 200))
    assert seqs(bob, since=since.isoformat()) == [5, 7, 8]
    assert seqs(bob, until=since.isoformat()) == [1, 2, 3, 4, 6]
    in_shanghai = since.astimezone(timezone(timedelta(hours=8))).isoformat()
    assert seqs(bob, since=in_shanghai, until=f"{until:%Y-%m-%dt%H:%M:%Sz}") == [5, 7]
    refused(
        bob.send("GET", "/events", since=until.isoformat(), until=since.isoformat()), 422, pointer="/until"
    )

    gm.post("/chapters", {"name": "Two"})
    assert seqs(bob, chapter=chapter) == [3, 4, 5, 6, 7, 8]
    assert seqs(bob, chapter=chapter, before=99, limit=2) == [7, 8]
    assert seqs(gm, chapter=chapter, type="d10.check", after=6) == [7, 8]
    refused(bob.send("GET", "/events", chapter="nothing"), 404)


@pytest.mark.parametrize(
    "sent", ["2031", "2031-05-01", "2031-05-01T12:00", "2031-05-01T12:00:00 08:00", "0001-01-01T00:00Z"]
)
def test_a_time_with_no_zone_is_refused(group, sent):
    assert "its zone" in refused(group.gm.send("GET", "/events", since=sent), 422, pointer="/since")["detail"]


@pytest.mark.parametrize("backwards", [False, True])
def test_a_search_is_bounded_and_goes_on_from_next(group, monkeypatch, backwards):
    monkeypatch.setattr("rollwright.tables.log_spans.MOST_SEARCHED", 3)
    ann, gm = group.ann, group.gm
    made = [(each, each.post("/notes", {"text": "…"})["seq"]) for each in (ann, *[gm] * 7, ann, ann, gm)]
    cursor, pages = 99 if backwards else 0, []
    while cursor is not None:
        page = gm.get("/events", member=ann.id, **{"before" if backwards else "after": cursor})
        pages.append([event["seq"] for event in page["items"]])
        cursor = page["next"]
    assert len(pages) == 5
    assert sorted(seq for page in pages for seq in page) == [seq for each, seq in made if each is ann]
