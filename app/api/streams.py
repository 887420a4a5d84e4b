"""Answers that are sent while they are made."""

from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing

from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send


class _Stream(StreamingResponse):
    def __init__(self, first: bytes, rest: AsyncGenerator[bytes], media_type: str) -> None:
        async def chunks() -> AsyncIterator[bytes]:
            yield first
            async for chunk in rest:
                yield chunk

        # Without the header, nginx would hold events back.
        super().__init__(chunks(), media_type=media_type, headers={"X-Accel-Buffering": "no"})
        self._rest = rest

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with aclosing(self._rest):  # however the reader leaves, what it held is let go at once
            await super().__call__(scope, receive, send)


async def streamed(chunks: AsyncGenerator[bytes], media_type: str) -> Response:
    """The first chunk is made before the status is sent, so a refusal there is still a problem answer."""
    return _Stream(await anext(chunks), chunks, media_type)
