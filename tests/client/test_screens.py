"""What a screen or a service needs of the client: snapshots, dry runs, request ids and repeatable rolls."""

from contextlib import closing

import pytest

from rollwright import models
from tests.client.failures import failure
from tests.client.proxy import drop_answer, relay


def caught_up(snapshots, table):
    seq = table.get().seq
    return next(each for each in snapshots if each.table.seq >= seq)


def test_a_watched_table_equals_a_fresh_one_after_each_change(service, table, made):
    added = table.add_member(name="Mei", role="player")
    mei = service.table(made.table.id, added.token)
    action = table.create_action(name="Ritual", pool=3, dc=20)
    with closing(mei.watch()) as snapshots:
        first = next(snapshots)
        assert (first.me.name, first.all(models.Action)) == ("Mei", [action])
        for change, names in [
            (lambda: table.update_action(action.id, visibility="private"), []),
            (lambda: table.undo_event(table.get().seq), ["Ritual"]),
            (lambda: table.create_action(name="Trap", pool=1, dc=2, visibility="private"), ["Ritual"]),
            (lambda: table.update_member(added.member.id, role="gm"), ["Ritual", "Trap"]),
        ]:
            change()
            kept = caught_up(snapshots, table)
            with closing(mei.watch()) as again:
                fresh = next(again)
            assert [each.name for each in kept.all(models.Action)] == names
            assert (kept.resources, kept.allowed, kept.me) == (fresh.resources, fresh.allowed, fresh.me)
    assert first.all(models.Action) == [action]  # a snapshot does not change


def test_a_watch_resumes_from_its_place_when_it_is_cut(table, proxy):
    whole = len(table.sync().model_dump_json(by_alias=True))
    proxy.expect(relay(cut_after=whole + 200))
    with closing(table.watch()) as snapshots:
        assert next(snapshots).table.seq == 1
        for _ in range(3):
            table.roll_check(pool=9)
        assert [event.seq for event in caught_up(snapshots, table).events] == [1, 2, 3, 4]
    assert any("since=1&" in seen.path for seen in proxy.seen)


def test_a_long_poll_outlasts_the_timeout(connect, proxy, made):
    table = connect(proxy.url, timeout=0.9, retries=0).table(made.table.id, made.token)
    assert table.sync(since=1, wait=1).events == []


def test_a_dry_run_raises_the_refusal_or_returns_none(table):
    dry = table.dry_run()
    assert [dry.roll_check(pool=3), dry.add_member(name="Mei", role="player"), dry.delete()] == [None] * 3
    failure("invalid_request", dry.roll_check, pool=9999)
    failure("invalid_request", dry.send_chat, text=".ww 3")
    assert dry.get().seq == 1


def test_an_event_carries_the_request_id(table):
    assert table.with_request_id("tap-1").roll_check(pool=1).request_id == "tap-1"
    with pytest.raises(ValueError, match="request id"):
        table.with_request_id("a tap")


def test_a_roll_without_state_is_retried_under_one_key(service, proxy):
    proxy.expect(drop_answer)
    service.roll_check(pool=1)
    lost, retried = (seen.headers["Idempotency-Key"] for seen in proxy.seen)
    assert lost == retried
    once = service.with_idempotency_key("order 7")
    assert once.roll_check(pool=60) == once.roll_check(pool=60) != service.roll_check(pool=60)


def test_a_lost_roll_without_state_leaves_nothing_in_doubt(connect, proxy):
    proxy.expect(drop_answer)
    assert not failure("no_answer", connect(proxy.url, retries=0).roll_check, pool=1).in_doubt


def test_a_phone_is_paired_though_both_answers_are_lost(service, table, proxy):
    proxy.expect(drop_answer)
    code = table.create_pairing_code().code
    proxy.expect(drop_answer)
    phone = service.accept_invitation(code=code, device="Phone")
    tokens = service.table(phone.table.id, phone.token).list_own_tokens().items
    assert [(each.device, each.current) for each in tokens] == [(None, False), ("Phone", True)]
