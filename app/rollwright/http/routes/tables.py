"""The routes of tables and their members."""

from functools import partial

from rollwright.engine.members import Member
from rollwright.engine.resources import PageQuery
from rollwright.engine.routes import TABLE, Routes
from rollwright.http.access import TABLE_MAKER, api_key
from rollwright.http.calls import Call
from rollwright.http.headers import IDEMPOTENCY_KEY
from rollwright.http.operations import Endpoints, fingerprint_of, operation_of
from rollwright.messages import msg
from rollwright.refusal import Error
from rollwright.tables import lifecycle, members as roster
from rollwright.tables.models.tables import MemberWithToken, NewTable, Table, TableList, TableWithToken
from rollwright.tables.opening import Attempt, open_table_once

OPERATIONS = Endpoints("/v1/tables", "Tables")

_KEY = api_key(msg("Tables are listed by API key, and this server has none: keep your tables' ids."))
_CREATE_ERRORS = [Error.external_id_taken, Error.invalid_build, Error.idempotency_mismatch]


@OPERATIONS.add(
    "POST", TABLE_MAKER, status=201, creates=True, errors=_CREATE_ERRORS, headers=[IDEMPOTENCY_KEY]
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


@OPERATIONS.add("GET", _KEY)
async def list_tables(call: Call, query: PageQuery) -> TableList:
    """List the tables that an API key made."""
    assert call.key_hash  # the route's guard has seen to that
    work = partial(lifecycle.tables_of, key_hash=call.key_hash, query=query)
    return await call.services.tables.database.read(work)


table = Routes(TABLE, "Tables")
table.query("GET", lifecycle.get_table)
table.command("PATCH", lifecycle.update_table, Table, [Error.invalid_build])
table.command("DELETE", lifecycle.delete_table)

STAYS = [Error.last_gm, Error.first_gm]
members = Routes(f"{TABLE}/members", "Members")
members.command("POST", roster.add_member, MemberWithToken, creates=True)
members.query("GET", roster.list_members)
members.query("GET /me", roster.get_own_member)
members.command("PATCH /me", roster.update_own_member, Member, [Error.name_taken])
members.query("GET /{member_id}", roster.get_member)
members.command("PATCH /{member_id}", roster.update_member, Member, [*STAYS, Error.external_id_taken])
members.command("DELETE /{member_id}", roster.remove_member, None, STAYS)
members.command("POST /{member_id}/token", roster.replace_token, MemberWithToken)

OPERATIONS.extend(map(operation_of, [*table, *members]))
