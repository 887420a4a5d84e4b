"""Answers that are sent while they are made, or that wait for news."""

import asyncio
import logging
from collections.abc import AsyncGenerator
from typing import Any

from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from rollwright.http.calls import CALL
from rollwright.refusal import Refusal

log = logging.getLogger("rollwright.api")


class _Stream(StreamingResponse):
    """A feed idles here for hours, and each object that it holds lengthens the garbage collector's pauses.

    So this keeps no chunk once it is sent, and does without Starlette's task group, which has 50 objects.
    """

    def __init__(self, first: bytes, rest: AsyncGenerator[bytes], media_type: str) -> None:
        # Without the header, nginx would hold events back.
        super().__init__(rest, media_type=media_type, headers={"X-Accel-Buffering": "no"})
        self._chunk: bytes | None = first
        self._rest = rest

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        call, body = scope[CALL], {"type": "http.response.body", "more_body": True}
        try:
            async with WhileConnected(receive):
                await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
                while scope["method"] != "HEAD" and self._chunk is not None:
                    await send({**body, "body": self._chunk})
                    self._chunk = None
                    # This waits until the reader has taken that chunk. Middleware may write to a message.
                    await send({**body})
                    self._chunk = await call.scheduler.run(call.table_id, _next_of(self._rest))
                await send({**body, "more_body": False})
        except Refusal as refusal:  # left unfinished, so that the caller can tell
            log.warning("A streamed answer was cut short: %s", refusal.code.name)
        finally:  # however the reader leaves, what it held is let go at once
            await self._rest.aclose()


async def _next_of(chunks: AsyncGenerator[bytes]) -> bytes | None:
    try:
        return await anext(chunks)
    except StopAsyncIteration:
        return None


async def streamed(chunks: AsyncGenerator[bytes], media_type: str) -> Response:
    """The first chunk is made before the status is sent, so a refusal there is still a problem answer."""
    return _Stream(await anext(chunks), chunks, media_type)


class WhileConnected:
    """Ends its block after any `seconds`, or as soon as the caller hangs up, which a server does not do."""

    def __init__(self, receive: Receive, seconds: float | None = None) -> None:
        self._receive, self._limit = receive, asyncio.timeout(seconds)

    async def __aenter__(self) -> None:
        await self._limit.__aenter__()
        self._watching = asyncio.create_task(self._watch())

    async def __aexit__(self, *raised: Any) -> bool:
        self._watching.cancel()
        del self._watching  # its cancellation's traceback leads back here
        try:
            await self._limit.__aexit__(*raised)
        except TimeoutError:
            return True
        return False

    async def _watch(self) -> None:
        while (await self._receive())["type"] != "http.disconnect":
            pass
        if not self._limit.expired():
            self._limit.reschedule(0)
