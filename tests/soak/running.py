"""One soak on one database: play, kill, let the webhooks catch up, and check."""

import os
import random
import signal
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import Empty, SimpleQueue

import httpx

from tests.soak.checks import Fault, faults_of
from tests.soak.clients import Client, Table
from tests.support.chat import CHAT_KEY
from tests.support.postgres import children_of, free_port
from tests.support.servers import Server, wait_for

PROGRAM = (sys.executable, "-P", Path(__file__).with_name("forking.py"))
# A post costs as much as a request, so a webhook at every table would double the time.
WEBHOOKS = 8
# Retries are spread out, or the webhooks of each new server would wait behind all the clients at once.
PAUSE_FOR_EACH_CLIENT = 0.01
MOST_ANSWERS_BEFORE_A_KILL = 40
# A second post to one webhook shows that its place was stored, but the wait doubles that kill's time.
MOST_POSTS_BEFORE_A_KILL = WEBHOOKS + 1
# Answers leave just after a commit. Without a further wait, every kill would come at that same point.
LONGEST_WAIT_BEFORE_A_KILL = 0.05
LONGEST_WAIT_FOR_POSTS = 5
STALLED_AFTER = 60


@contextmanager
def soaking(database_url, tables, players, cluster=None):
    server = Server(database_url, program=PROGRAM, api_keys=CHAT_KEY, access_log=False)
    server.port = free_port()
    with server:
        server.http.event_hooks = {}  # holding a long export to the schema takes minutes
        yield Soak(server, [Table(server.http, players, n < WEBHOOKS) for n in range(tables)], cluster)


class Soak:
    def __init__(self, server, tables, cluster):
        self.server, self.tables, self._cluster = server, tables, cluster
        seats = [(table, name) for table in tables for name in table.characters]
        self.clients = [Client(server.port, *seat, len(seats) * PAUSE_FOR_EACH_CLIENT) for seat in seats]
        self.kills = Counter()
        self._answer_times = SimpleQueue()

    @property
    def posts(self):
        return sum(len(table.inbox.posts) for table in self.tables[:WEBHOOKS])

    def play(self, victims, on_kill=lambda: None):
        """Kill each of `victims`, "server" or "database", in turn. Ends when every request is answered."""
        stop = threading.Event()
        with ThreadPoolExecutor(len(self.clients)) as threads:
            playing = [threads.submit(each.play, stop, self._answer_times.put) for each in self.clients]
            try:
                for victim in victims:
                    self._kill_at_work(victim)
                    on_kill()
                stop.set()
                for each in playing:
                    each.result(STALLED_AFTER)
            except BaseException:
                stop.set()
                for client in self.clients:
                    client.is_abandoned = True
                raise

    def _kill_at_work(self, victim):
        self._wait_for_work()
        time.sleep(random.uniform(0, LONGEST_WAIT_BEFORE_A_KILL))
        if victim == "server":
            self.kill_server()
        else:
            self._cluster.kill()
            self._cluster.start()
        self.kills[victim] += 1

    def _wait_for_work(self):
        """Only what was sent from now on counts. Webhooks that are stuck are left for the check to report."""
        since, answers = time.monotonic(), random.randint(1, MOST_ANSWERS_BEFORE_A_KILL)
        posts = self.posts + random.randint(1, MOST_POSTS_BEFORE_A_KILL)
        try:
            while answers > 0 or (self.posts < posts and time.monotonic() < since + LONGEST_WAIT_FOR_POSTS):
                answers -= self._answer_times.get(timeout=STALLED_AFTER) > since
        except Empty:
            raise TimeoutError(f"No answers come. The log ends:\n{self.server.log[-3000:]}") from None

    def kill_server(self):
        [pid] = children_of(self.server.process.pid)
        os.kill(pid, signal.SIGKILL)

    def _wait_until_ready(self):
        def is_ready():
            assert self.server.process.poll() is None, f"The server ended:\n{self.server.log[-3000:]}"
            with suppress(httpx.TransportError):
                return self.server.http.get("/readyz").is_success

        wait_for(is_ready, STALLED_AFTER)

    def wait_for_webhooks(self):
        """Until all have caught up, or nothing has come for a long time. The check tells which."""
        self._wait_until_ready()
        posts, give_up = 0, time.monotonic() + STALLED_AFTER
        for table in self.tables[:WEBHOOKS]:
            last_seq = table.gm.get()["seq"]
            while table.gm.get("/webhooks")["items"][0]["delivered_seq"] < last_seq:
                if self.posts > posts:
                    posts, give_up = self.posts, time.monotonic() + STALLED_AFTER
                if time.monotonic() > give_up:
                    return
                time.sleep(0.1)

    def faults(self):
        for table in self.tables:
            for kind, detail in faults_of(table):
                yield Fault(kind, f"table {table.gm.table_id}: {detail}")
        for logged in self.server.log.split("Traceback")[1:]:
            yield Fault("logged", f"Traceback{logged[:5000]}")

    def figures(self):
        firsts = {each.request.key: each for table in self.tables for each in reversed(table.answers)}
        answers = [each for table in self.tables for each in table.answers]
        return Counter(
            answered=len(answers),
            retries=sum(each.retries for each in answers),
            replayed=sum(each.is_replay for each in firsts.values()),
            events=sum(table.gm.get()["seq"] for table in self.tables),
            posts=self.posts,
            deltas=sum(cache.deltas for table in self.tables for cache in table.caches.values()),
            **{
                verb: sum(each.status == 201 and each.request.path.endswith(verb) for each in firsts.values())
                for verb in ("uses", "purchases", "accept")
            },
        )
