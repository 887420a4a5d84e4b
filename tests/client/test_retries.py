import json
import socket
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from rollwright.client.transports import AsyncTransport, BlockingTransport
from tests.client.failures import failure
from tests.client.proxy import Proxy, answer, drop_answer, drop_request, problem, relay, stall
from tests.support.receivers import shared_receiver
from tests.tour import API_KEY


def rolls(table):
    return list(table.iter_events(type="d10.check"))


@pytest.fixture
def pauses(monkeypatch):
    """The seconds that the client would have slept."""
    asked = []

    async def sleep(_, seconds):
        asked.append(seconds)

    for transport in (AsyncTransport, BlockingTransport):
        monkeypatch.setattr(transport, "sleep", sleep)
    return asked


def test_it_rolls_exactly_once_however_answers_are_lost(table, made, proxy):
    proxy.expect(drop_request, drop_answer, relay(cut_after=40), answer(504, after=drop_answer))
    event = table.roll_check(pool=7)
    assert len(proxy.seen) == 5
    assert len({(seen.headers["idempotency-key"], seen.body) for seen in proxy.seen}) == 1
    [stored] = rolls(table)
    assert (stored.seq, stored.data) == (event.seq, event.data.model_dump())
    assert event.proof.commitment == made.table.commitment
    assert event.proof.next_commitment == table.get().commitment


def test_it_rolls_once_after_a_timeout(connect, made, proxy, table):
    proxy.expect(stall)
    event = connect(proxy.url, made.token, timeout=0.5).table(made.table.id).roll_check(pool=7)
    assert len(proxy.seen) >= 2
    assert [each.seq for each in rolls(table)] == [event.seq]


def test_each_call_is_a_roll_of_its_own_with_a_fresh_seed(table):
    seeds = [table.roll_check(pool=1).proof.client_seed for _ in range(2)]
    assert len(set(seeds)) == len(rolls(table)) == 2
    assert all(len(seed) == 32 for seed in seeds)
    assert table.roll_check(pool=1, client_seed="").proof.client_seed == ""
    assert table.roll_check(pool=1, faces=[3]).proof is None


def test_a_key_of_ones_own_replays_from_another_client(connect, made, proxy, table):
    first = table.with_idempotency_key("消息 1", seed_secret="ours").roll_check(pool=7)
    later = connect(proxy.url, made.token).table(made.table.id)
    later = later.with_idempotency_key("消息 1", seed_secret="ours")
    assert later.roll_check(pool=7) == first
    failure("idempotency_mismatch", later.roll_check, pool=8)


def test_the_server_cannot_guess_a_seed_from_a_key_of_ones_own(service, made, table, proxy):
    def seed(seat, key="1", secret="our secret"):
        proxy.expect(problem(403, "forbidden"))
        failure("forbidden", seat.with_idempotency_key(key, seed_secret=secret).roll_check, pool=1)
        [seen] = proxy.seen
        assert secret not in f"{seen.headers} {seen.body}"
        return json.loads(seen.body)["client_seed"]

    others = [table.acting_as("ann"), service.table(made.table.id, "bob"), service.table("far", made.token)]
    seeds = [seed(table), seed(table, key="2"), seed(table, secret="another one"), *map(seed, others)]
    assert len(set(seeds)) == 6


def test_a_roll_under_ones_own_key_needs_a_secret_or_a_seed(table, proxy):
    keyed = table.with_idempotency_key("1")
    with pytest.raises(ValueError, match="seed_secret"):
        keyed.roll_check(pool=1)
    assert not proxy.seen
    assert keyed.roll_check(pool=1, client_seed="kept").proof.client_seed == "kept"


def test_giving_up_says_whether_the_change_may_have_been_made(table, proxy):
    proxy.expect(*[drop_answer] * 5)
    error = failure("no_answer", table.roll_check, pool=1)
    assert error.in_doubt and "may have been made" in str(error)
    assert len(rolls(table)) == 1
    proxy.expect(*[drop_answer] * 5)
    assert not failure("no_answer", table.get).in_doubt
    proxy.expect(*[problem(429, "rate_limited")] * 5)
    assert not failure("rate_limited", table.roll_check, pool=1).in_doubt
    proxy.expect(drop_answer)
    assert not failure("invalid_request", table.roll_check, pool=9999).in_doubt


def test_a_change_that_ends_its_own_token_is_in_doubt(table, made, proxy):
    proxy.expect(drop_answer)
    assert failure("unauthorized", table.replace_token, made.member.id).in_doubt


def test_a_patch_with_a_version_is_replayed_and_not_stale(table, proxy):
    proxy.expect(drop_answer)
    assert table.if_match(1).update(name="New").version == 2


@pytest.mark.parametrize(
    "fault",
    [drop_answer, answer(502, after=drop_answer), answer(503, after=drop_answer)],
    ids=["drop", "502", "503"],
)
def test_a_table_is_never_made_twice(service, proxy, fault):
    proxy.expect(fault)
    made = service.create_table(name="Once", external_id=proxy.url)
    assert [table.id for table in service.list_tables(external_id=proxy.url).items] == [made.table.id]
    assert service.table(made.table.id, made.token).get_own_member() == made.member


def test_with_no_api_key_a_table_is_not_asked_for_again(connect, sqlite_server):
    with Proxy(sqlite_server.url) as proxy:
        proxy.expect(drop_answer)
        assert failure("no_answer", connect(proxy.url).create_table, name="Once").in_doubt
        assert len(proxy.seen) == 1


def test_making_a_table_is_retried_while_it_cannot_be_sent(connect, pauses):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        client = connect(f"http://127.0.0.1:{deaf.getsockname()[1]}", retries=3)
        assert not failure("unreachable", client.create_table, name="Never").in_doubt
    assert len(pauses) == 3
    assert pauses == sorted(pauses)


@pytest.mark.parametrize("with_key", [False, True])
def test_deleting_a_table_survives_a_lost_answer(service, made, proxy, with_key):
    table = service.table(made.table.id, API_KEY if with_key else made.token)
    proxy.expect(relay(), drop_answer)
    assert table.delete() is None
    assert [seen.method for seen in proxy.seen] == ["GET", "DELETE", "DELETE"]
    failure("not_found", service.table(made.table.id).get)


def test_a_wrong_token_is_not_taken_for_a_deleted_table(service, made, proxy):
    proxy.expect(drop_answer)
    failure("unauthorized", service.table(made.table.id, "wrong").delete)


def test_a_token_lost_on_the_way_is_replaced(service, made, table, proxy):
    proxy.expect(drop_answer, relay(), drop_answer)
    added = table.add_member(name="Ann", role="player")
    assert service.table(made.table.id, added.token).get_own_member() == added.member
    assert [member.name for member in table.iter_members()] == ["GM", "Ann"]
    proxy.expect(drop_answer)
    renewed = table.if_match(added.member.version).replace_token(added.member.id)
    assert service.table(made.table.id, renewed.token).get_own_member().name == "Ann"


def test_a_replay_under_ones_own_key_leaves_the_first_token_alone(service, made, table):
    first, again = (table.with_idempotency_key("k").add_member(name="Ann", role="player") for _ in range(2))
    assert again.token is None
    assert service.table(made.table.id, first.token).get_own_member() == again.member


def test_a_webhook_whose_secret_is_lost_is_replaced(table, proxy):
    proxy.expect(drop_answer)
    made = table.create_webhook(url=shared_receiver().inbox().url)
    assert (made.secret[:6], list(table.iter_webhooks())) == ("whsec_", [made.webhook])
    proxy.expect(drop_answer)
    table.delete_webhook(made.webhook.id)
    assert table.list_webhooks().items == []


@pytest.mark.slow
def test_it_really_waits_for_retry_after(table, proxy):
    proxy.expect(problem(429, "rate_limited", {"Retry-After": "1"}))
    table.roll_check(pool=1)
    assert proxy.seen[1].at - proxy.seen[0].at >= 1


def test_retry_after_may_be_a_date_or_nonsense(table, proxy, pauses):
    date = format_datetime(datetime.now(UTC) + timedelta(seconds=50), usegmt=True)
    proxy.expect(*(answer(503, headers={"Retry-After": when}) for when in (date, "soon", "-5")))
    table.get()
    assert 30 < pauses[0] < 51
    assert all(0 < pause < 1 for pause in pauses[1:])


def test_a_long_wait_is_left_to_the_caller(table, proxy, pauses):
    proxy.expect(problem(429, "rate_limited", {"Retry-After": "3600"}))
    assert failure("rate_limited", table.get).retry_after == 3600
    assert not pauses


@pytest.mark.parametrize(
    ("fault", "status", "code"),
    [
        (answer(403), 403, "bad_answer"),
        (answer(200), 200, "bad_answer"),
        (answer(200, json.dumps({"hello": "world"})), 200, "bad_answer"),
        (answer(404, json.dumps(["no"])), 404, "bad_answer"),
        (answer(204, ""), 204, "bad_answer"),
        (answer(301, headers={"Location": "/elsewhere"}), 301, "bad_answer"),
        (problem(500, "internal_error"), 500, "internal_error"),
        (problem(418, "from_the_future"), 418, "from_the_future"),
    ],
)
def test_a_lasting_failure_is_raised_at_once(table, proxy, fault, status, code):
    proxy.expect(fault)
    error = failure(code, table.roll_check, pool=1)
    assert (error.status, len(proxy.seen)) == (status, 1)
    assert (error.problem is None) == (code == "bad_answer")
