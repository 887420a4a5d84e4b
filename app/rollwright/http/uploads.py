"""A body that is too large to hold in memory, and too slow for the usual time limit."""

import asyncio
import time
from typing import IO

from rollwright.http.bodies import ConcurrencyLimit, require_declared_size, require_plain_json, too_large
from rollwright.http.calls import Call
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal

MAX_UPLOAD_BYTES = 64 * 1024 * 1024
MAX_UPLOADS = 8
MAX_UPLOADS_OF_AN_ADDRESS = 2
UPLOAD_WITHIN_SECONDS = 600
# In a request's scope: more of its upload has come, so `rollwright.server.protocol` waits on.
STILL_ARRIVING = "rollwright.still_arriving"

_TOO_MANY = msg("Too many imports are under way: try again shortly.")
_uploads = ConcurrencyLimit(MAX_UPLOADS, MAX_UPLOADS_OF_AN_ADDRESS, _TOO_MANY, retry_after=10)


async def save_body(call: Call, file: IO[bytes]) -> None:
    _uploads.admit(call)
    require_declared_size(call, MAX_UPLOAD_BYTES)
    require_plain_json(call)
    size, deadline = 0, time.monotonic() + UPLOAD_WITHIN_SECONDS
    async for chunk in call.stream():
        if (size := size + len(chunk)) > MAX_UPLOAD_BYTES:
            raise too_large(MAX_UPLOAD_BYTES)
        if time.monotonic() > deadline:
            detail = msg("Send the export within {seconds} seconds.", seconds=UPLOAD_WITHIN_SECONDS)
            raise Refusal(Error.request_timeout, detail)
        call.scope[STILL_ARRIVING] = True
        await asyncio.to_thread(file.write, chunk)
