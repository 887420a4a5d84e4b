"""The route that makes a table from an export."""

import asyncio
import logging
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from tempfile import TemporaryFile

from starlette.requests import ClientDisconnect

from rollwright.engine.routes import TABLE
from rollwright.http.access import TABLE_MAKER
from rollwright.http.calls import Call
from rollwright.http.operations import Endpoints
from rollwright.http.uploads import save_body
from rollwright.importing.steps import Import, Write
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.tables.models.tables import TableWithToken

_TURN_SECONDS = 0.1
# One thread checks for all imports, which take turns. So they use one core, and hold one large item.
_checker = ThreadPoolExecutor(1, "import")

log = logging.getLogger("rollwright.api")

OPERATIONS = Endpoints("/v1/tables", "Tables")

_EXPORT = {"application/json": {"schema": {"$ref": "#/components/schemas/Export"}}}


@OPERATIONS.add(
    "POST /import",
    TABLE_MAKER,
    status=201,
    creates=True,
    reads_body=True,
    errors=[Error.invalid_export, Error.external_id_taken, Error.quota_exceeded, Error.request_timeout],
    requestBody={"required": True, "content": _EXPORT},
)
async def import_table(call: Call) -> TableWithToken:
    """Make a table from a GM's export, of up to 64 MiB.

    It has the same members, resources, events and proofs, under a new id. The answer has the token of its
    earliest GM, who gives the others new ones. Nothing is kept of an export that is refused.
    """
    try:
        with TemporaryFile() as file:
            await save_body(call, file)
            made = await _run(call, Import(file, call.key_hash, quota=call.services.tables.quota))
    except OSError as error:
        log.warning("An import's temporary file failed: %s", error.strerror)
        detail = msg("The server has no room for the file: tell its operator.")
        raise Refusal(Error.unavailable, detail, retry_after=60) from None
    call.set_location(TABLE.format(table_id=made.table.id))
    return made


async def _run(call: Call, job: Import) -> TableWithToken:
    tables, steps, loop = call.services.tables, job.steps(), asyncio.get_running_loop()
    try:
        while job.made is None:
            write = await loop.run_in_executor(_checker, _take_a_turn, steps)
            if await call.is_disconnected():  # nobody would get the token
                raise ClientDisconnect
            if write:
                await tables.database.write(job.table_id, write)
    except Exception:
        with suppress(Refusal):  # if the database is away, the background chore does this later
            await tables.database.write(job.table_id, job.give_up)
            await tables.remove_rows(job.table_id)
        raise
    return job.made


def _take_a_turn(steps: Iterator[Write]) -> Write:
    """Run steps until one has something to write, or the turn is over."""
    until = time.monotonic() + _TURN_SECONDS
    for write in steps:
        if write or time.monotonic() > until:
            return write
        time.sleep(0)  # lets go of the interpreter, for which a roll would wait 5 ms again and again
    return None
