import asyncio
import threading
import time
from collections import defaultdict
from functools import cache
from itertools import count

from aiohttp import web

from tests.support.servers import wait_for


@cache
def _loop():
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop


def on_the_loop(work):
    return asyncio.run_coroutine_threadsafe(work, _loop()).result(60)


def utf16_length(text):
    return len(text.encode("utf-16-le")) // 2


class StandIn:
    """Groups and users are positive numbers, and a user is called `names[user]`. Group 0 is a direct chat.

    In what is said, `<@5>` is a mention of user 5, and `age` is the seconds since it was sent.
    """

    def __init__(self):
        self.names = defaultdict(lambda: "Player")
        self.admins = set()
        self.reachable = set()  # the users who take direct messages from the bot
        self.limited = set()  # the groups whose rate limit is used up
        self.refusals = defaultdict(int)
        self.faults = []  # what the bot should not have done
        self.posts, self.direct = defaultdict(list), defaultdict(list)  # as a reader sees them
        self.pings, self.files = defaultdict(list), defaultdict(list)  # by group; a name and a text by user
        self.closed = set()  # the groups in which the bot may not write
        self.numbers = count(1000)
        self._not_before = {}

    def __enter__(self):
        async def start():
            app = web.Application()
            app.add_routes(self.routes())
            self._runner = web.AppRunner(app, shutdown_timeout=0.1, handler_cancellation=True)
            await self._runner.setup()
            await web.TCPSite(self._runner, "127.0.0.1", 0).start()

        on_the_loop(start())
        self.address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    def __exit__(self, *_):
        on_the_loop(self._runner.cleanup())

    def say(self, group, user, text, **more):
        """Gives the event, which `deliver` can send again."""
        if not group:
            self.reachable.add(user)
        event = self.event(group, user, text, **more)
        self.deliver(event)
        return event

    def ask(self, group, user, text, **more):
        """Gives the next text in that chat."""
        texts = self.posts[group] if group else self.direct[user]
        before = len(texts)
        self.say(group, user, text, **more)
        return wait_for(lambda: texts[before:])[0]

    def is_limited(self, group, retry_after):
        if time.monotonic() < self._not_before.get(group, 0):
            self.faults.append("tried again before the time that was asked for")
        if group in self.limited:
            self._not_before[group] = time.monotonic() + retry_after - 0.02
            self.refusals[group] += 1
        return group in self.limited
