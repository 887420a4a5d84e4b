"""One caller's heavy work goes in turns with everyone else's. The benchmark has the times."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing

import pytest

from rollwright.scheduler import HEAVY_SECONDS, Scheduler
from rollwright.tables import feed, rendering
from rollwright.tables.access import Bearer, hash_of
from tests.support.group import CHARACTERS, CHECKS, Group
from tests.support.servers import wait_for


def burn(seconds):
    until = time.thread_time() + seconds
    while time.thread_time() < until:
        pass


def order_of(*callers, cancel=None):
    """Each letter is a request of that caller, and capitals are heavy. Gives the order in which they ran."""
    scheduler, ran = Scheduler(), []

    async def request(caller):
        await scheduler.wait()
        ran.append(caller)
        burn(2 * HEAVY_SECONDS * caller.isupper())

    async def serve(caller):
        await scheduler.run(caller.lower(), request(caller))

    async def all_at_once():
        tasks = [asyncio.create_task(serve(caller)) for caller in callers]
        await asyncio.sleep(0)
        if cancel is not None:
            tasks[cancel].cancel()
        await asyncio.wait_for(asyncio.gather(*tasks, return_exceptions=True), 20)
        await asyncio.sleep(0.01)
        assert not scheduler._waiting

    asyncio.run(all_at_once())
    return "".join(ran)


def stages_of(*callers):
    """Each letter is a request of two stages. A capital's first is slow, and `h`'s second is heavy."""
    scheduler, ran = Scheduler(), []

    async def request(caller):
        ran.append(f"{caller}1")
        burn(HEAVY_SECONDS / 4 * caller.isupper())
        await scheduler.end_stage()
        ran.append(f"{caller}2")
        burn(2 * HEAVY_SECONDS * (caller == "h"))

    async def all_at_once():
        await asyncio.gather(*(scheduler.run(caller, request(caller)) for caller in callers))

    asyncio.run(all_at_once())
    return " ".join(ran)


def test_brief_requests_go_through_each_stage_together_and_heavy_ones_still_wait():
    assert stages_of(*"abCd") == "a1 a2 b1 C1 C2 d1 b2 d2"  # the first cannot know that others follow
    assert stages_of(*"ahhc") == "a1 a2 h1 h1 c1 h2 c2 h2"


@pytest.mark.parametrize(("spend", "is_heavy"), [(burn, True), (time.sleep, False)])
def test_only_processor_time_makes_a_caller_heavy(spend, is_heavy):
    scheduler = Scheduler()

    async def request():
        spend(2 * HEAVY_SECONDS)

    async def after_other_work():
        burn(2 * HEAVY_SECONDS)
        await scheduler.run("caller", request())

    asyncio.run(after_other_work())
    assert ("caller" in scheduler._heavy_until) == is_heavy


def test_heavy_callers_take_turns_and_a_light_one_goes_first():
    assert order_of(*"AAAABBBc") == "ABcABABA"


def test_a_caller_that_leaves_holds_nobody_up():
    assert order_of(*"AAAb", cancel=1) == "AbA"


def test_a_callers_light_work_is_all_done_after_its_heavy_work():
    assert order_of(*"Aaaaab") == "Abaaaa"


def test_a_callers_line_has_a_bound_that_spares_the_others(monkeypatch):
    monkeypatch.setattr("rollwright.scheduler.MOST_WAITING_PER_CALLER", 2)
    assert order_of(*"AAAAABB") == "ABABA"


def test_a_feed_that_is_behind_reads_in_its_tables_turns(group, monkeypatch):
    monkeypatch.setattr(feed, "_PAGE_CHARACTERS", 1)
    for _ in range(3):
        group.gm.post(CHECKS, {"pool": 1})
    feeds, bearer = group.http.app_state["services"].tables.feed, Bearer(hash_of(group.gm.token), False)

    async def first_batches():
        async with aclosing(feeds.follow(group.id, bearer, 0, None)) as batches:
            return [[event.seq for event in await anext(batches)] for _ in range(2)]

    assert group.http.portal.call(first_batches) == [[1], [2]]  # a shared read would have taken all the rest


@pytest.mark.slow
@pytest.mark.parametrize("load", ["rolls", "pages"])
def test_a_small_roll_does_not_wait_for_another_tables_backlog(server, load):
    heavy, neighbour = Group(server.http).gm, Group(server.http).gm
    big = {"text": "x2 .ww 2000a8"}
    if load == "rolls":
        requests = [lambda: heavy.post("/commands", big)] * 10
    else:  # each language is work of its own
        seqs = [heavy.post("/commands", big)["seq"] for _ in range(4)]
        requests = [
            lambda seq=seq, locale=locale: heavy.get(f"/events/{seq}", locale=locale)
            for seq in seqs
            for locale in ("en", "ru", "zh-TW")
        ]
    with ThreadPoolExecutor(len(requests)) as threads:
        answers = [threads.submit(request) for request in requests]
        wait_for(lambda: any(answer.done() for answer in answers))
        neighbour.post(CHECKS, {"pool": 3})
        assert not all(answer.done() for answer in answers)
    assert all(answer.result()["type"] == "command" for answer in answers)


def test_an_event_is_rendered_once_for_each_view_and_language(group, monkeypatch):
    gm, ann, bob, spectator = group.gm, group.ann, group.bob, group.spectator
    public = ann.post(CHECKS, {"pool": 3})["seq"]
    private = ann.post(CHECKS, {"pool": 3, "visibility": "private"})["seq"]
    worked_out, project = [], rendering.project
    monkeypatch.setattr(
        rendering, "project", lambda row, viewer: worked_out.append(row["seq"]) or project(row, viewer)
    )

    def types(reader, **query):
        return [event["type"] for event in reader.get("/events", after=public - 1, limit=2, **query)["items"]]

    assert types(gm) == types(ann) == ["d10.check"] * 2
    assert types(bob) == types(spectator) == ["d10.check", "hidden"]
    assert bob.get(f"/events/{private}")["type"] == "hidden"
    assert worked_out == [public, private, public, private]
    assert types(bob, locale="ru") == types(spectator, locale="ru")
    assert len(worked_out) == 6

    gm.post(f"/events/{private}/reveal")
    assert types(bob) == ["d10.check"] * 2
    assert gm.get(f"/events/{private}")["revealed"]


def test_what_was_rendered_for_a_gm_never_reaches_a_player(group):
    gm, ann = group.gm, group.ann
    golem = gm.post(
        CHARACTERS, {"name": "Golem", "aspects": [{"name": "Clay", "rank": 3}], "visibility": "private"}
    )
    made = group.seq
    gm.post(f"/events/{made}/reveal")
    undo = gm.post(f"/events/{made}/undo")["seq"]
    for seq in (made, undo):
        assert golem["name"] in str(gm.get(f"/events/{seq}", locale="en"))
        assert golem["name"] not in str(ann.get(f"/events/{seq}", locale="en"))


def test_the_rendered_events_that_are_kept_have_a_bound(group, monkeypatch):
    monkeypatch.setattr(recent := rendering._recent, "most", 20_000)
    for _ in range(6):
        group.gm.post(CHECKS, {"pool": 100})
    assert len(group.gm.get("/events")["items"]) == 7
    assert 0 < sum(len(event.json) for event in recent.entries.values()) <= 20_000
