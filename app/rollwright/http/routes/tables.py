"""The routes that need no member's token: making, listing and joining tables."""

from functools import partial

from rollwright.engine.resources import PageQuery
from rollwright.engine.routes import TABLE
from rollwright.http.access import TABLE_MAKER, Access, api_key
from rollwright.http.calls import Call
from rollwright.http.headers import IDEMPOTENCY_KEY
from rollwright.http.operations import Endpoints, fingerprint_of
from rollwright.messages import msg
from rollwright.refusal import Error
from rollwright.tables import lifecycle
from rollwright.tables.accepting import accept, table_of_code
from rollwright.tables.lifecycle import Attempt, open_table_once
from rollwright.tables.models.invitations import Acceptance
from rollwright.tables.models.tables import NewTable, TableList, TableWithToken

OPERATIONS = Endpoints("/v1", "Tables")

_KEY = api_key(msg("Tables are listed by API key, and this server has none: keep your tables' ids."))
_CREATE_ERRORS = [Error.external_id_taken, Error.invalid_build, Error.idempotency_mismatch]


@OPERATIONS.add(
    "POST /tables", TABLE_MAKER, status=201, creates=True, errors=_CREATE_ERRORS, headers=[IDEMPOTENCY_KEY]
)
async def create_table(call: Call, body: NewTable) -> TableWithToken:
    """Make a table.

    The answer has the token of its first GM, which is shown only here. An API key that makes a table
    acts as that GM. `Idempotency-Key` counts only with an API key, which can replace the token that a
    replay lacks.
    """
    table_id, key_hash = lifecycle.new_table_id(), call.key_hash
    if key_hash and (key := call.idempotency_key()):
        attempt = Attempt(key_hash, key, fingerprint_of(call, {"body": body}))
        work = partial(open_table_once, table_id=table_id, body=body, attempt=attempt)
    else:
        work = partial(lifecycle.open_table, table_id=table_id, body=body, key_hash=key_hash)
    made = await call.services.tables.database.write(table_id, work)
    call.is_replay = not made.token
    call.set_location(TABLE.format(table_id=made.table.id))
    return made


@OPERATIONS.add("GET /tables", _KEY)
async def list_tables(call: Call, query: PageQuery) -> TableList:
    """List the tables that an API key made.

    Filter by `external_id` to find the table of one of your own groups. A member's token cannot list tables.
    """
    assert call.key_hash  # the route's guard has seen to that
    work = partial(lifecycle.tables_of, key_hash=call.key_hash, query=query)
    return await call.services.tables.database.read(work)


_WITH_A_CODE = Access(None, {"security": [{}]}, [Error.not_found, Error.rate_limited, Error.unavailable])
_ACCEPT_ERRORS = [
    Error.name_taken,
    Error.external_id_taken,
    Error.forbidden,
    Error.limit_reached,
    Error.quota_exceeded,
]


@OPERATIONS.add(
    "POST /invitations/accept", _WITH_A_CODE, tag="Members", status=201, creates=True, errors=_ACCEPT_ERRORS
)
async def accept_invitation(call: Call, body: Acceptance) -> TableWithToken:
    """Join a table with an invitation's code, or sign in with a pairing code.

    It needs no key or token. An invitation makes a new member, and a pairing code gives its member another
    token. The token is shown only here. A code that is unknown, used up or over is `not_found`, and another
    member's name is `name_taken`. With a `retry_secret`, it is safe to send again.
    """
    tables = call.services.tables
    table_id = await tables.database.read(partial(table_of_code, body=body))
    work = partial(accept, table_id=table_id, body=body, quota=tables.quota)
    joined = await tables.database.write(table_id, work)
    tables.announce(table_id)
    call.set_location(f"{TABLE.format(table_id=table_id)}/members/{joined.member.id}")
    return joined
