"""Answers that are sent while they are made."""

from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing

from fastapi.sse import format_sse_event
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from app.api.calls import Call
from app.api.problems import problem_response
from app.refusal import Refusal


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


def refusal_response(call: Call, refusal: Refusal) -> Response:
    """A problem; but EventSource gives up for good on any status but 200, so it is told when to retry."""
    wait = refusal.facts.get("retry_after")
    if wait and call.scope["path"].endswith("/events/stream") and "ticket" in call.query_params:
        retry = format_sse_event(comment=refusal.code, retry=1000 * wait)
        return Response(retry, media_type="text/event-stream")
    return problem_response(refusal)


async def streamed(chunks: AsyncGenerator[bytes], media_type: str) -> Response:
    """The first chunk is made before the status is sent, so a refusal there is still a problem answer."""
    return _Stream(await anext(chunks), chunks, media_type)
