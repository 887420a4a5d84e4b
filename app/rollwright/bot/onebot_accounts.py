"""The QQ accounts that are connected, and calling their OneBot programs."""

import asyncio
import json
import random
import time
from collections import defaultdict
from contextlib import suppress
from itertools import count
from typing import Any

from websockets.asyncio.connection import Connection
from websockets.exceptions import ConnectionClosed

from rollwright.bot.log import log
from rollwright.bot.platform import MaybeSent, NotSentYet

ANSWER_SECONDS = 60


class Accounts:
    """A call goes out on its account's newest socket."""

    def __init__(self, pause: float) -> None:
        self.sockets: dict[str, Connection] = {}
        self._pause = pause
        self._next_send: dict[str, float] = defaultdict(float)
        self._logged_out: set[str] = set()
        self._connected = asyncio.Condition()
        self._echoes = map(str, count())
        self._asked: dict[str, tuple[Connection, asyncio.Future[dict[str, Any]]]] = {}

    async def join(self, account: str, socket: Connection) -> None:
        async with self._connected:
            self.sockets[account] = socket
            self._connected.notify_all()
        self._logged_out.discard(account)
        log.info("QQ: joined as %s.", account)

    def leave(self, socket: Connection) -> None:
        self.sockets = {account: each for account, each in self.sockets.items() if each is not socket}
        for asked_on, answer in self._asked.values():
            if asked_on is socket and not answer.done():
                answer.set_exception(NotSentYet("the connection was lost"))

    def note_status(self, account: str, *, is_online: bool) -> None:
        """NapCat keeps its socket open when QQ logs the account out."""
        if is_online and account in self._logged_out:
            self._logged_out.remove(account)
            log.info("QQ: %s is logged in again.", account)
        elif not is_online and account not in self._logged_out:
            self._logged_out.add(account)
            log.warning("QQ: %s is logged out, so nothing arrives. Log it in again in its program.", account)

    def take_answer(self, frame: dict[str, Any]) -> bool:
        """False if no call waits for it."""
        asked = self._asked.get(str(frame.get("echo")))
        if asked and not asked[1].done():
            asked[1].set_result(frame)
        return asked is not None

    async def wait_to_send(self, account: str) -> None:
        """QQ freezes an account that sends in bursts, or at an even pace."""
        now = time.monotonic()
        turn = max(now, self._next_send[account])
        self._next_send[account] = turn + self._pause * random.uniform(1, 2)
        await asyncio.sleep(turn - now)

    async def call(self, account: str, action: str, **params: Any) -> Any:
        """Gives the answer's `data`."""
        echo = next(self._echoes)
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                async with self._connected:
                    socket = await self._connected.wait_for(lambda: self.sockets.get(account))
                assert socket
                waiting: asyncio.Future[dict[str, Any]] = asyncio.get_running_loop().create_future()
                self._asked[echo] = socket, waiting
                with suppress(ConnectionClosed):  # its reader then fails the answer
                    await socket.send(json.dumps({"action": action, "params": params, "echo": echo}))
                answer = await waiting
        except TimeoutError:
            raise MaybeSent(f"no answer came in {ANSWER_SECONDS} s") from None
        finally:
            self._asked.pop(echo, None)
        if answer.get("status") in ("ok", "async"):
            return answer.get("data")
        # NapCat has one code for every failure. After this one, the message has often arrived.
        if "Timeout" in str(answer.get("message")):
            raise MaybeSent("QQ did not confirm it in time")
        raise NotSentYet(f"QQ refused it, with code {answer.get('retcode')}")  # it may be throttling
