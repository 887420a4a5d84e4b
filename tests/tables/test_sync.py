"""`GET T/sync`: its answers, its long poll, and the same answers on the feed."""

import json
import re
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import pytest
from sqlalchemy import Engine, event

from rollwright.tables import sync
from rollwright.tables.event_types import ALL_KINDS
from rollwright.tables.feed import MAX_FEEDS_PER_MEMBER
from tests.support.apps import app_client
from tests.support.campaigns import imported
from tests.support.commands import printed_by
from tests.support.d10 import Character, Combat
from tests.support.group import CHECKS, Caller, Group, refused
from tests.support.screens import Screen
from tests.support.servers import Server, restore_table, wait_for
from tests.support.sheets import Sheet, aspects, conflict_of

ROOT = Path(__file__).parents[2]


def sent(answer):
    return [each["id"] for items in answer["resources"].values() for each in items]


def screen_of(caller):
    (screen := Screen(caller)).catch_up()
    return screen


def test_a_whole_answer_has_every_kind_and_the_latest_events_with_their_texts(group):
    ann = group.ann
    for _ in range(50):
        group.gm.post(CHECKS, {"pool": 1, "visibility": "blind"})
    answer = ann.get("/sync", locale="ru")
    assert answer["resources"].keys() == ALL_KINDS.keys() - {"table"}
    assert (answer["whole"], answer["next"], answer["as_of_seq"]) == (True, None, 52)
    assert (answer["table"], answer["me"]) == (ann.get(), ann.get("/members/me"))
    assert answer["events"] == ann.get("/events", after=2, locale="ru")["items"]
    assert answer["events"][0]["text"]


def test_what_turns_private_is_gone_and_an_undo_brings_it_back(group):
    lin = Character(group.ann)
    bobs = screen_of(group.bob)
    lin.edit(visibility="private")
    answer = bobs.step()
    assert (answer["whole"], answer["gone"], answer["events"][0]["type"]) == (False, [lin.id], "hidden")
    group.gm.post(f"/events/{answer['as_of_seq']}/undo")
    assert bobs.step()["resources"]["d10.character"] == [lin.get()]


def test_changes_to_hidden_things_look_like_so_many_blind_rolls(group):
    gm = group.gm
    foe = Character(gm, name="Ghoul", public_name="Shape", npc=True, visibility="private")
    Combat(gm, [foe], [5])
    anns = screen_of(group.ann)
    start = anns.place
    foe.edit(description="It hunts by sound.")
    gm.delete(Character(gm, npc=True, visibility="private").path)
    gm.post("/invitations", {"role": "gm"})
    answer = anns.step()
    assert (sent(answer), answer["gone"], list(answer["allowed"])) == ([], [], [])
    assert {each["type"] for each in answer["events"]} == {"hidden"}
    # No choice of `since` finds the one that was made and deleted in secret.
    for since in range(answer["as_of_seq"] + 2):
        assert group.ann.get("/sync", **start | {"since": since})["gone"] == []


def test_a_list_of_operations_is_resent_when_another_resource_alters_it(group):
    gm, ann = group.gm, group.ann
    blade, other = (Sheet(group, aspects(Blade=2), each) for each in (ann, group.bob))
    screen = screen_of(gm)
    assert "delete_character" in screen.view["allowed"][blade.id]
    conflict_of(group, [blade], [other])
    answer = screen.step()
    assert blade.id not in sent(answer)
    assert "delete_character" not in answer["allowed"][blade.id]


def test_a_player_learns_nothing_of_a_gms_devices(group):
    screen, code = screen_of(group.ann), group.gm.post("/members/me/pairing-codes")["code"]
    assert group.http.post("/v1/invitations/accept", json={"code": code}).status_code == 201
    group.gm.delete(f"/members/me/tokens/{group.gm.get('/members/me/tokens')['items'][1]['id']}")
    answer = screen.step()
    assert ([each["type"] for each in answer["events"]], sent(answer)) == (["hidden"] * 2, [])


def test_the_lists_follow_which_gms_are_signed_in(group):
    gm, gil = group.gm, group.join("Gil", "gm")
    screen = screen_of(gm)
    assert "leave_table" in screen.view["allowed"][group.id]
    [token] = gil.get("/members/me/tokens")["items"]
    gil.delete(f"/members/me/tokens/{token['id']}")  # it changes no resource
    screen.assert_law()
    assert "leave_table" not in screen.view["allowed"][group.id]


def test_a_former_gm_cannot_ask_what_it_has_lost_sight_of(group):
    gil = group.join("Gil", "gm")
    Character(group.gm, npc=True, visibility="private")
    screen = screen_of(gil)
    group.gm.patch(f"/members/{gil.id}", {"role": "player"})
    answer = screen.step()
    assert (answer["whole"], answer["resources"]["d10.character"]) == (True, [])


def test_it_is_whole_when_the_place_cannot_be_trusted_or_is_far_behind(group, monkeypatch):
    monkeypatch.setattr(sync, "MOST_EVENTS_BEHIND", 2)
    ann, place = group.ann, screen_of(group.ann).place
    assert not ann.get("/sync", since=2)["whole"]
    for change in ({"epoch": "other"}, {"since": 3}, {"since": 1}, {"since": 0}):
        assert ann.get("/sync", **place | change)["whole"]
    for is_whole in (False, False, True):
        ann.post(CHECKS, {"pool": 1})
        assert ann.get("/sync", **place)["whole"] == is_whole


def test_an_import_voids_a_cache_of_the_original(group):
    Character(group.gm)
    copy = imported(group.http, group.gm.get("/export"))
    assert copy.get("/sync", since=1)["whole"]
    assert copy.get("/sync", **screen_of(group.gm).place | {"since": 3})["whole"]


def test_a_restore_voids_a_cache_even_once_the_log_is_as_long_again(new_database, database_url, tmp_path):
    source, file = new_database("sqlite"), tmp_path / "backup.db"
    with app_client(source) as client:
        gm = Group(client).gm
        printed_by(source, "db", "backup", file)
        Character(gm), Character(gm)
        screen = screen_of(gm)
    printed_by(database_url, "db", "restore", file)
    with app_client(database_url) as client:
        screen.caller = gm = gm.via(client)
        assert gm.post(CHECKS, {"pool": 1})["seq"] == screen.place["since"]
        assert gm.get("/sync", since=3)["whole"]  # with no epoch, it could be of either history
        answer = screen.step()
        assert (answer["whole"], answer["resources"]["d10.character"]) == (True, [])
        assert not screen.step()["whole"]


def test_large_resources_come_in_parts_and_too_large_a_delta_starts_again(group, monkeypatch):
    gm, screen = group.gm, screen_of(group.gm)
    made = [Character(gm).id for _ in range(3)]
    monkeypatch.setattr(sync, "MOST_RESOURCE_BYTES", 1000)
    parts = [screen.step() for _ in range(3)]
    assert [(each["whole"], sent(each)[0], each["next"]) for each in parts] == [
        (True, made[0], made[0]),
        (False, made[1], made[1]),
        (False, made[2], None),
    ]


def test_a_delta_reads_no_more_at_a_large_table(api):
    group = Group(api)

    def statements_of_a_delta():
        screen, run = screen_of(group.gm), []
        lin.do("damage", bashing=1)

        def count(connection):
            connection.connection.driver_connection.set_trace_callback(run.append)

        event.listen(Engine, "begin", count)
        try:
            assert sent(screen.step()) == [lin.id]
            # Other threads begin transactions too, as when a change has the table's webhooks looked for.
            return sum(group.gm.base.rpartition("/")[2] in each and "webhooks" not in each for each in run)
        finally:
            event.remove(Engine, "begin", count)

    lin = Character(group.gm)
    few = statements_of_a_delta()
    lin.do("copies", count=20)
    assert 0 < statements_of_a_delta() == few


@pytest.mark.parametrize(
    ("path", "query", "pointer"),
    [
        ("/sync", {"wait": 51}, "/wait"),
        ("/sync", {"since": -1}, "/since"),
        ("/sync", {"cursor": "00"}, "/cursor"),
        ("/sync", {"after": 1}, "/after"),
        ("/events/stream", {"since": 1}, "/since"),
        ("/events/stream", {"sync": "true", "after": 1}, "/after"),
    ],
)
def test_a_bad_query_names_its_fault(api, path, query, pointer):
    refused(Group(api).gm.send("GET", path, **query), 422, pointer=pointer)


def open_feeds_are(server, count):
    wait_for(lambda: server.metric("rollwright_open_feeds") == count)


def test_a_long_poll_waits_for_news_and_no_longer(server):
    group = Group(server.http)
    ann, place = group.ann, screen_of(group.ann).place
    began = time.monotonic()
    assert ann.get("/sync", **place, wait=1)["events"] == []
    assert time.monotonic() - began >= 1
    assert ann.get("/sync", **place | {"epoch": "other"}, wait=50)["whole"]
    with ThreadPoolExecutor() as threads:
        poll = threads.submit(ann.get, "/sync", **place, wait=50)
        open_feeds_are(server, 1)
        lin = Character(group.gm)
        assert sent(poll.result(30)) == [lin.id]
        poll = threads.submit(ann.send, "GET", "/sync", since=3, wait=50)
        open_feeds_are(server, 1)
        group.gm.delete(f"/members/{ann.id}")
        refused(poll.result(30), 401)


def test_a_long_poll_with_no_epoch_is_whole_after_a_restore(sqlite_server):
    gm = Group(sqlite_server.http).gm
    restore_table(sqlite_server, gm.table_id)
    with ThreadPoolExecutor() as threads:
        poll = threads.submit(gm.get, "/sync", since=2, wait=50)  # the lost history had an event 2 as well
        open_feeds_are(sqlite_server, 1)
        lin = Character(gm)
        answer = poll.result(30)
    assert (answer["whole"], set(sent(answer))) == (True, {gm.id, lin.id})


def test_the_docs_follower_keeps_up(sqlite_server):
    [source] = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/sync.md").read_text(encoding="utf-8"), re.DOTALL
    )
    exec(source, names := {})
    group = Group(sqlite_server.http)
    lin, bob = Character(group.ann), group.bob
    with closing(names["follow"](sqlite_server.url + bob.base, bob.token)) as views:
        assert lin.id in next(views)[0]
        lin.edit(visibility="private")
        resources, allowed = next(views)
    assert (lin.id in resources, allowed) == (False, screen_of(bob).view["allowed"])


def test_long_polls_hold_no_connection_count_as_feeds_and_end_with_their_callers(database_url):
    with Server(database_url, database_connections="1") as server:
        gm = Group(server.http).gm
        request = f"GET {gm.base}/sync?since=1&wait=50 HTTP/1.1\r\nAuthorization: Bearer {gm.token}\r\n\r\n"
        with ExitStack() as stack:
            for _ in range(MAX_FEEDS_PER_MEMBER):
                stack.enter_context(socket.create_connection(("127.0.0.1", server.port))).sendall(
                    request.encode()
                )
            open_feeds_are(server, MAX_FEEDS_PER_MEMBER)
            wait_for(lambda: gm.send("GET", "/sync", wait=1).status_code == 429)
            refused(gm.send("GET", "/events/stream"), 429, "rate_limited")
            assert gm.get("/sync")["whole"]
        wait_for(lambda: server.metric("rollwright_open_feeds") == 0, 20)
        with ThreadPoolExecutor() as threads:
            poll = threads.submit(gm.get, "/sync", since=1, wait=50)
            open_feeds_are(server, 1)
            server.stop()
            assert poll.result()["events"] == []
        assert "Traceback" not in server.log


@contextmanager
def sync_stream(caller, last_id=None, **params):
    """Gives each message's id and answer."""

    def messages(lines):
        for line in lines:
            if line and not line.startswith(":"):
                assert line == "event: sync"
                answer = json.loads(next(lines).removeprefix("data: "))
                yield next(lines).removeprefix("id: "), answer

    headers = caller.headers | ({"Last-Event-ID": last_id} if last_id else {})
    url = f"{caller.base}/events/stream"
    with caller.http.stream("GET", url, headers=headers, params={"sync": "true", **params}) as response:
        yield messages(response.raise_for_status().iter_lines())


def test_the_feed_carries_the_same_answers_and_resumes(server):
    group = Group(server.http)
    gm, ann = group.gm, group.ann
    screen, ticket = screen_of(ann), ann.post("/stream-tickets")["ticket"]
    browser, query = Caller(server.http, group.id, None), screen.place | {"ticket": ticket, "locale": "en"}
    with sync_stream(browser, **query) as messages:
        assert screen.apply(next(messages)[1])["events"] == []
        lin = Character(gm)
        last_id, answer = next(messages)
        assert answer == ann.get("/sync", **screen.place, locale="en")
        screen.apply(answer)
    lin.edit(visibility="private")
    with sync_stream(browser, last_id, **query) as messages:  # a browser comes back with its first URL
        assert screen.apply(next(messages)[1])["gone"] == [lin.id]
        gm.patch(f"/members/{ann.id}", {"role": "gm"})
        assert screen.apply(next(messages)[1])["whole"]
        assert screen.view == Screen(ann).catch_up()
        gm.delete(f"/members/{ann.id}")
        assert list(messages) == []


@pytest.mark.slow
def test_the_feed_sends_every_part_of_a_large_table_and_resumes_between_them(sqlite_server):
    gm = Group(sqlite_server.http).gm
    first = Character(gm, npc=True)
    for _ in range(50):
        first.do("copies", count=20)
    screen = Screen(gm)
    with sync_stream(gm) as messages:
        last_id, answer = next(messages)
        assert screen.apply(answer)["next"]
        assert not next(messages)[1]["whole"]
    first.edit(name="Changed between the parts")
    with sync_stream(gm, last_id) as messages:
        while screen.apply(next(messages)[1])["next"]:
            pass
    assert len(screen.view["resources"]) == 1002
    assert screen.view == Screen(gm).catch_up()


def test_a_feed_from_past_the_end_of_the_log_is_told_to_start_again(sqlite_server):
    gm = Group(sqlite_server.http).gm
    refused(gm.send("GET", "/events/stream", None, {"Last-Event-ID": "2"}), 409, "past_end_of_log")
    refused(gm.send("GET", "/events/stream", after=2), 409, "past_end_of_log")
    with sync_stream(gm, "2") as messages:
        assert next(messages)[1]["whole"]
