"""Answers that are sent while they are made, or that wait for news."""

import asyncio
import logging
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, asynccontextmanager, suppress

from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from rollwright.http.calls import CALL, Call
from rollwright.refusal import Refusal

log = logging.getLogger("rollwright.api")


class _Stream(StreamingResponse):
    def __init__(self, first: bytes, rest: AsyncGenerator[bytes], media_type: str) -> None:
        # Without the header, nginx would hold events back.
        super().__init__(rest, media_type=media_type, headers={"X-Accel-Buffering": "no"})
        self._first = [first]
        self._rest = rest

    async def _next_chunk(self) -> bytes:
        return await anext(self._rest)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        call = scope[CALL]
        self._scheduler, self._caller = call.scheduler, call.table_id
        async with aclosing(self._rest):  # however the reader leaves, what it held is let go at once
            if scope["method"] == "HEAD":
                await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
                await send({"type": "http.response.body"})
            else:
                await super().__call__(scope, receive, send)

    async def stream_response(self, send: Send) -> None:
        """Keeps no chunk once it is sent, since a feed then idles for hours."""
        await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
        body = {"type": "http.response.body", "more_body": True}
        try:
            await send({**body, "body": self._first.pop()})
            while True:
                # This waits until the reader has taken the last chunk. Middleware may write to a message.
                await send({**body})
                await send({**body, "body": await self._scheduler.run(self._caller, self._next_chunk())})
        except StopAsyncIteration:
            await send({**body, "more_body": False})
        except Refusal as refusal:  # left unfinished, so that the caller can tell
            log.warning("A streamed answer was cut short: %s", refusal.code.name)


async def streamed(chunks: AsyncGenerator[bytes], media_type: str) -> Response:
    """The first chunk is made before the status is sent, so a refusal there is still a problem answer."""
    return _Stream(await anext(chunks), chunks, media_type)


@asynccontextmanager
async def while_connected(call: Call, seconds: float) -> AsyncIterator[None]:
    """End the block after these seconds, or as soon as the caller hangs up, which a server does not do."""

    async def watch(limit: asyncio.Timeout) -> None:
        while (await call.receive())["type"] != "http.disconnect":
            pass
        if not limit.expired():
            limit.reschedule(0)

    with suppress(TimeoutError):
        async with asyncio.timeout(seconds) as limit:
            watching = asyncio.create_task(watch(limit))
            try:
                yield
            finally:
                watching.cancel()
