"""Real processes, sharing one database."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from tests.support.group import ACTIONS, CHECKS, Group
from tests.support.servers import Server
from tests.support.sheets import Sheet, aspects, challenge, conflict_of


@contextmanager
def two_servers(database_url, **settings):
    """Both start at once, on an empty database."""
    servers = [Server(database_url, **settings) for _ in range(2)]
    try:
        for server in servers:
            server.launch()
        for server in servers:
            server.wait_until_up()
        yield servers
    finally:
        for server in servers:
            server.stop()


@pytest.fixture
def pair(shared, backend):
    return shared(two_servers, backend)


def at_once(count, call):
    with ThreadPoolExecutor(count) as threads:
        return list(threads.map(call, range(count)))


def test_200_rolls_on_one_action_add_up_exactly(pair):
    gm = Group(pair[0].http).gm
    action = f"{ACTIONS}/{gm.post(ACTIONS, {'name': 'Epic', 'pool': 5, 'dc': 10_000})['id']}"
    events = at_once(200, lambda number: gm.via(pair[number % 2].http).post(f"{action}/rolls"))
    events.sort(key=lambda event: event["seq"])
    assert [event["seq"] for event in events] == list(range(3, 203))
    assert gm.get("/events", after=2, limit=1000)["items"] == events
    results = [result for event in events for result in event["data"]["results"]]
    assert [result["period"] for result in results] == list(range(1, 201))
    final = gm.get(action)
    assert (final["successes"], final["ones"]) == tuple(
        sum(result[name] for result in results) for name in ("successes", "ones")
    )


def test_twenty_requests_with_one_key_roll_once(pair):
    group = Group(pair[0].http)
    key = {"Idempotency-Key": "once"}
    answers = at_once(
        20, lambda number: group.gm.via(pair[number % 2].http).send("POST", CHECKS, {"pool": 9}, key)
    )
    assert len({(answer.status_code, answer.text) for answer in answers}) == 1
    assert sum("idempotent-replayed" in answer.headers for answer in answers) == 19
    assert group.seq == 2


def test_answers_at_once_roll_once_and_an_offer_goes_to_one_of_them(pair):
    group = Group(pair[0].http)
    ann, bob = group.ann, group.bob
    hero, ally = Sheet(group, aspects(Blade=4), ann), Sheet(group, aspects(Bow=2), bob)
    wolf = Sheet(group, aspects(Fangs=4), npc=True)
    conflict = conflict_of(group, [hero, ally], [wolf])

    def answer(paths, body=None):
        callers = [ann.via(pair[0].http), ann.via(pair[1].http), group.gm.via(pair[1].http)][
            : 2 if body else 3
        ]
        sent = at_once(
            len(paths), lambda n: callers[n % len(callers)].send("POST", f"{paths[n]}/answer", body)
        )
        return sorted(each.status_code for each in sent)

    assert answer([challenge(group.gm, conflict, wolf(), hero)] * 12) == [201] + [404] * 11
    ally.offer(bob, "Bow", hero)
    paths = [challenge(group.gm, conflict, wolf(), hero) for _ in range(6)]
    assert answer(paths, {"defender": hero(helpers=[ally("Bow")])}) == [201] + [403] * 5
    assert (
        group.gm.get(conflict)["round"]
        == len(ann.get("/events", type="aspects.conflict.round")["items"])
        == 2
    )


def test_refusals_among_waiting_commands_spoil_none_of_the_others(pair):
    group = Group(pair[0].http)
    answers = at_once(
        60, lambda number: group.gm.send("POST", CHECKS, {"pool": 1, "faces": [10 - number % 2]})
    )
    assert [answer.status_code for answer in answers] == [422, 201] * 30
    assert group.seq == 31


def test_two_gms_cannot_remove_each_other(pair):
    for _ in range(5):
        group = Group(pair[0].http)
        gms = [group.gm, group.join("Second", "gm").via(pair[1].http)]
        answers = at_once(2, lambda me, gms=gms: gms[me].send("DELETE", f"/members/{gms[1 - me].id}"))
        assert sorted(answer.status_code for answer in answers) == [204, 401]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("backend", "settings"),
    [("postgres", {"feed_poll_seconds": 60}), ("postgres", {"feed_notify": "false"}), ("sqlite", {})],
    ids=["by NOTIFY", "by the poll", "on SQLite"],
)
def test_a_roll_on_one_process_reaches_a_stream_on_the_other(database_url, settings):
    with two_servers(database_url, **settings) as (one, other):
        other.http.timeout = 12  # well short of the slow poll
        gm = Group(one.http).gm
        with gm.via(other.http).stream(after=1) as events:
            for _ in range(2):
                assert gm.post(CHECKS, {"pool": 3}) == next(events)
