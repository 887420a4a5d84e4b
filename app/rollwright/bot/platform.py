"""What a platform's transport is written against."""

import asyncio
import re
import time
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeVar

import httpx

from rollwright.messages import Message
from rollwright.models import ChatFile

T = TypeVar("T")

# Replies put an example of a command between backticks.
CODE = re.compile(r"(?<!`)`([^`\n]+)`(?!`)")

RETRY_PAUSES = (1, 3, 9)  # where the platform names none
LONGEST_WAIT_SECONDS = 600


class Misconfigured(Exception):
    """Trying again would not help. The message tells the operator what to change."""


class NotSent(Exception):
    """The platform did not take a message. `advice` is for the channel, if the usual would be wrong."""

    def __init__(self, cause: str, advice: Message | None = None) -> None:
        super().__init__(cause)
        self.advice = advice


class NotSentYet(NotSent):
    """The same, for a cause that may pass."""

    def __init__(self, cause: str, retry_after: float = 0) -> None:
        super().__init__(cause)
        self.retry_after = retry_after


class MaybeSent(NotSent):
    """The platform gave no clear answer. The message may have arrived, so it is not tried again."""


class PlatformClock:
    """Tells how long ago a message was sent, even if this computer's clock is wrong.

    Each timestamp proves that the platform's clock has got that far, so a wait is never overstated.
    """

    def __init__(self) -> None:
        self._latest, self._learnt_at = 0.0, time.monotonic()

    def as_monotonic(self, timestamp: float) -> float:
        now = time.monotonic()
        # Counting a little slowly keeps a clock that runs fast from making every message late in the end.
        self._latest = max(timestamp, self._latest + (now - self._learnt_at) * 0.999)
        self._learnt_at = now
        return now - (self._latest - timestamp)


class Transport(Protocol):
    name: str

    async def run(self) -> None:
        """Pass on messages until the connection fails. It is then called again."""


@dataclass(frozen=True, slots=True)
class Outgoing:
    text: str
    pings: Mapping[str, str] = field(default_factory=dict)
    """The names of those to notify, by their ids. They go after the text, which itself mentions nobody."""
    file: ChatFile | None = None
    """Only a private reply has one."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Incoming:
    """One message, and the ways to answer it. Its ids are the platform's own."""

    platform: str
    channel: str | None
    """None in a direct chat."""
    user: str
    name: str
    admin: bool
    text: str
    mentions: Mapping[str, str] = field(default_factory=dict)
    """The names of those whom the text mentions as `<@id>`, by their ids."""
    sent_at: float = field(default_factory=time.monotonic)
    message_id: str
    """The same when it is delivered again, and unique on the platform."""
    locale: str | None
    max_length: int
    post: Callable[[Outgoing], Awaitable[None]]
    """Sends to its channel."""
    send_direct: Callable[[str, Outgoing], Awaitable[None]]
    """Sends to a user in a direct chat."""
    show_sender: Callable[[list[Outgoing]], Awaitable[None]] | None = None
    """For a slash command: shows replies to its sender alone, and ends their wait. It is called once."""


async def with_retries(attempt: Callable[[], Awaitable[T]]) -> T:
    pauses, waited = iter(RETRY_PAUSES), 0.0
    while True:
        try:
            return await attempt()
        except NotSentYet as failure:
            pause = failure.retry_after or next(pauses, None)
            if pause is None or (waited := waited + pause) > LONGEST_WAIT_SECONDS:
                raise
            await asyncio.sleep(pause)


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def split_to_fit(
    text: str, limit: int, escape: Callable[[str], str] = str, length: Callable[[str], int] = utf16_length
) -> list[str]:
    """The server counts characters, but a platform counts escapes too, and an emoji as two or more."""
    if length(escaped := escape(text)) <= limit:
        return [escaped] if text.strip() else []
    middle = len(text) // 2
    cut = text.rfind("\n", 0, middle) + 1 or text.find("\n", middle, -1) + 1 or middle
    halves = text[:cut].removesuffix("\n"), text[cut:]
    return [part for half in halves for part in split_to_fit(half, limit, escape, length)]


class QueuedHttp(httpx.AsyncClient):
    """Requests wait for their turn here: in httpx's pool, each would slow down all the others."""

    def __init__(self, at_once: int, proxy: str | None, **options: Any) -> None:
        transport = httpx.AsyncHTTPTransport(limits=httpx.Limits(max_connections=at_once), proxy=proxy)
        super().__init__(transport=transport, **options)
        self._turns = asyncio.Semaphore(at_once)

    async def send(self, request: httpx.Request, **options: Any) -> httpx.Response:
        async with self._turns:
            return await super().send(request, **options)
