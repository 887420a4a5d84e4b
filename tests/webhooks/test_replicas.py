"""Real server processes that share a database, and are killed, frozen or stopped in mid-delivery."""

import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import pytest

from rollwright.webhooks import timing
from tests.support.apps import app_client
from tests.support.group import Group
from tests.support.receivers import answer, hang
from tests.support.servers import Server, wait_for
from tests.webhooks.hooks import Hook, roll

LEASE = 2.5
QUICK = f"""
from rollwright.webhooks import timing
timing.ATTEMPT, timing.LEASE, timing.SWEEP = {LEASE - 0.5}, {LEASE}, 0.1
timing.BETWEEN_SEARCHES = timing.FIRST_RETRY = 0.005
from rollwright.cli import main; main()
"""


@contextmanager
def frozen(server):
    server.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        server.process.send_signal(signal.SIGCONT)


def test_the_real_times_let_a_crash_delay_a_webhook_by_under_30_seconds():
    assert timing.ATTEMPT + 1 < timing.LEASE < 30 - timing.SWEEP


@pytest.mark.slow
def test_each_event_arrives_in_order_whatever_becomes_of_the_sender(database_url, receiver):
    with ExitStack() as stack:
        one, two = (Server(database_url, program=(sys.executable, "-c", QUICK)) for _ in range(2))
        for server in (one, two):
            server.launch()
            stack.push(server)
        for server in (one, two):
            server.wait_until_up()
        gm = Group(one.http).gm

        # Both are busy with one table, and a receiver fails now and then.
        flaky = [answer(500) if number % 7 == 3 else answer(204) for number in range(40)]
        with Hook(gm, receiver.inbox(*flaky)) as shaky, Hook(gm, receiver.inbox()) as steady:
            with ThreadPoolExecutor(2) as threads:
                rolled = threads.map(roll, (gm, gm.via(two.http)), (20, 20))
                seqs = sorted(seq for each in rolled for seq in each)
            assert steady.caught_up() == seqs
            posted = shaky.caught_up()
            assert (posted, len(posted)) == (sorted(posted), 46)
            assert set(posted) == set(seqs)

        # The sender freezes. It wakes with an answer, long after the other has gone on.
        def freeze_the_sender(request):
            one.process.send_signal(signal.SIGSTOP)
            answer(204)(request)

        hook = Hook(gm, receiver.inbox(freeze_the_sender))
        hook.gm = gm.via(two.http)
        stack.callback(one.process.send_signal, signal.SIGCONT)
        with frozen(two):  # so that the first is the sender
            [first] = roll(gm)
            wait_for(lambda: hook.inbox.posts)
        later = roll(hook.gm, 2)
        assert hook.caught_up() == [first, first, *later]
        assert hook.inbox.posts[1].at - hook.inbox.posts[0].at > LEASE / 2
        one.process.send_signal(signal.SIGCONT)
        later += roll(gm)
        assert hook.caught_up() == [first, first, *later]

        # The sender is killed while it waits for an answer.
        hook = Hook(gm, receiver.inbox(answer(204), usually=hang))
        hook.gm = gm.via(two.http)
        with frozen(two):
            seqs = roll(gm, 4)
            wait_for(lambda: hook.inbox.posts[1:])
            one.process.kill()
            one.process.wait()
            hook.inbox.usually, before = answer(204), hook.inbox.seqs
        assert (set(before), hook.caught_up()) == ({*seqs[:2]}, [*before, *seqs[1:]])
        assert "Traceback" not in one.log + two.log


def test_a_server_that_stops_hands_its_webhooks_over_at_once(new_database, receiver, quick):
    quick(LEASE=1000, SHUTDOWN=0.5)
    database = new_database("sqlite")
    with app_client(database) as http:
        hook = Hook(Group(http).gm, receiver.inbox(answer(204), hang))
        roll(hook.gm, 3)
        wait_for(lambda: hook.inbox.seqs == [2, 3])
    with app_client(database) as http:
        hook.gm = hook.gm.via(http)
        assert hook.caught_up() == [2, 3, 3, 4]
