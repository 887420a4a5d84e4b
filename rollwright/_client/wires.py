"""All that differs between the sync client and the async one."""

import asyncio
import time
from collections.abc import AsyncGenerator, Awaitable, Generator
from dataclasses import dataclass
from typing import TypeVar, cast

import httpx

T = TypeVar("T")


@dataclass(frozen=True)
class AsyncWire:
    http: httpx.AsyncClient

    async def send(self, request: httpx.Request, *, stream: bool) -> httpx.Response:
        return await self.http.send(request, stream=stream)

    async def chunks(self, response: httpx.Response) -> AsyncGenerator[bytes]:
        try:
            async for chunk in response.aiter_bytes():
                yield chunk
        finally:
            await response.aclose()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)


@dataclass(frozen=True)
class BlockingWire:
    """Its coroutines block and never suspend, so `finish` runs them without an event loop."""

    http: httpx.Client

    async def send(self, request: httpx.Request, *, stream: bool) -> httpx.Response:
        return self.http.send(request, stream=stream)

    async def chunks(self, response: httpx.Response) -> AsyncGenerator[bytes]:
        try:
            for chunk in response.iter_bytes():
                yield chunk
        finally:
            response.close()

    async def sleep(self, seconds: float) -> None:
        time.sleep(seconds)  # noqa: ASYNC251


def finish(work: Awaitable[T]) -> T:
    """The result of work that uses only a `BlockingWire`."""
    try:
        next(work.__await__())
    except StopIteration as done:
        return cast(T, done.value)
    raise AssertionError("blocking work was suspended")


def finish_each(items: AsyncGenerator[T]) -> Generator[T]:
    try:
        while True:
            yield finish(anext(items))
    except StopAsyncIteration:
        return
    finally:
        finish(items.aclose())
