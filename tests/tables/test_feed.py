import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import islice

import pytest

from rollwright.tables.feed import MAX_FEEDS_PER_MEMBER
from tests.support.group import CHECKS, Caller, Group, for_others, refused
from tests.support.servers import Server, wait_for


@pytest.fixture
def group(server):
    return Group(server.http)


def test_the_feed_resumes_with_no_gap_and_no_duplicate_while_play_goes_on(group):
    seen = []
    with ThreadPoolExecutor(4) as threads:
        rolls = [threads.submit(group.gm.post, CHECKS, {"pool": 2}) for _ in range(149)]
        while len(seen) < 150:
            with group.gm.stream({"Last-Event-ID": str(len(seen))}, after=0) as events:
                seen += islice(events, min(35, 150 - len(seen)))
    assert seen[1:] == sorted((roll.result() for roll in rolls), key=lambda event: event["seq"])
    with group.gm.stream() as events:  # a backlog of more than a page
        assert list(islice(events, 150)) == seen


def test_a_message_has_the_seq_as_its_id(group):
    with group.http.stream("GET", f"{group.gm.base}/events/stream", headers=group.gm.headers) as response:
        assert response.headers["content-type"].startswith("text/event-stream")
        assert next(response.iter_text()).endswith("\nid: 1\n\n")
    refused(
        group.gm.send("GET", "/events/stream", None, {"Last-Event-ID": "x"}), 422, pointer="/Last-Event-ID"
    )


def test_a_ticket_opens_its_members_stream_and_nothing_else(group, server):
    ticket = group.gm.acting_as(group.ann).post("/stream-tickets")["ticket"]
    seq = group.gm.post(CHECKS, {"pool": 1, "visibility": "private"})["seq"]
    anonymous = Caller(group.http, group.id, None)
    with anonymous.stream(ticket=ticket, after=seq - 1) as events:
        assert next(events)["type"] == "hidden"
    refused(anonymous.send("GET", "/events", ticket=ticket), 401)
    refused(Caller(group.http, group.id, ticket).send("GET"), 401)
    refused(Caller(group.http, Group(group.http).id, None).send("GET", "/events/stream", ticket=ticket), 401)
    assert ticket not in server.log
    assert group.gm.token not in server.log


@pytest.mark.parametrize("method_and_path", ["POST /members/{}/token", "DELETE /members/{}", "DELETE "])
def test_a_revoked_reader_is_dropped(group, method_and_path):
    ann, anonymous = group.ann, Caller(group.http, group.id, None)
    ticket = ann.post("/stream-tickets")["ticket"]
    with ann.stream(after=2) as by_token, anonymous.stream(after=2, ticket=ticket) as by_ticket:
        assert group.gm.send(*method_and_path.format(ann.id).split(" ")).is_success
        assert (list(by_token), list(by_ticket)) == ([], [])
    refused(anonymous.send("GET", "/events/stream", ticket=ticket), 401)


def test_readers_of_one_roll_each_get_their_own_view_as_roles_change(group):
    second, ann = group.join("Second", "gm"), group.ann
    with second.stream(after=3) as seconds, ann.stream(after=3) as anns:
        for roles, types in (
            ({}, ["d10.check", "hidden"]),
            ({second: "player", ann: "gm"}, ["hidden", "d10.check"]),
        ):
            for member, role in roles.items():
                group.gm.patch(f"/members/{member.id}", {"role": role})
                assert for_others(next(seconds)) == for_others(next(anns))
            group.gm.post(CHECKS, {"pool": 1, "visibility": "blind"})
            assert [next(seconds)["type"], next(anns)["type"]] == types


def test_idle_feeds_hold_no_connection_and_are_capped(group):
    ann, ticket = group.ann, group.gm.post("/stream-tickets")["ticket"]
    with ExitStack() as stack:
        feeds = [stack.enter_context(group.gm.stream(after=2)) for _ in range(MAX_FEEDS_PER_MEMBER)]
        refused(group.gm.send("GET", "/events/stream"), 429, "rate_limited")
        for_event_source = Caller(group.http, group.id, None).send("GET", "/events/stream", ticket=ticket)
        assert (for_event_source.status_code, "retry: 10000" in for_event_source.text) == (200, True)
        feeds.append(stack.enter_context(ann.stream(after=2)))
        event = group.gm.post(CHECKS, {"pool": 1})
        assert all(for_others(next(feed)) == for_others(event) for feed in feeds)

    def has_room_again():
        with group.http.stream("GET", f"{group.gm.base}/events/stream", headers=group.gm.headers) as response:
            return response.is_success

    assert wait_for(has_room_again)


@pytest.mark.slow
def test_a_reader_that_stalls_is_dropped(sqlite_server):
    gm = Group(sqlite_server.http).gm
    with socket.socket() as reader:
        reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        reader.connect(("127.0.0.1", sqlite_server.port))
        request = f"GET {gm.base}/events/stream HTTP/1.1\r\nAuthorization: Bearer {gm.token}\r\n\r\n"
        reader.sendall(request.encode())
        wait_for(lambda: sqlite_server.metric("rollwright_open_feeds") == 1)
        for _ in range(50):  # about 7 MB, more than the kernel buffers
            sqlite_server.http.post(gm.base + CHECKS, json={"pool": 2000}, headers=gm.headers)
        assert wait_for(lambda: sqlite_server.metric("rollwright_open_feeds") == 0, 60)


def test_open_feeds_do_not_hold_up_shutdown(database_url):
    with Server(database_url) as server, Group(server.http).gm.stream(after=1) as events:
        server.stop()
        assert list(events) == []  # a clean end; a cut connection would raise
        assert "Traceback" not in server.log
