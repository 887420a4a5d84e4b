"""The routes of tables and their members."""

from functools import partial

from starlette.responses import Response

from rollwright.engine.members import Member
from rollwright.engine.resources import PageQuery
from rollwright.engine.routes import TABLE, Routes
from rollwright.http.calls import Call
from rollwright.http.keyless import require_trusted_caller
from rollwright.http.responding import (
    IDEMPOTENCY_KEY,
    fingerprint_of,
    json_response,
    operation_of,
    raw_operation,
)
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.tables import lifecycle, members as roster
from rollwright.tables.access import unauthorized
from rollwright.tables.models.tables import MemberWithToken, NewTable, Table, TableList, TableWithToken
from rollwright.tables.opening import Attempt, open_table_once


async def create_table(call: Call, body: NewTable) -> Response:
    """Make a table.

    The answer has the token of its first GM, which is shown only here. An API key that makes a table
    acts as that GM. `Idempotency-Key` counts only with an API key, which can replace the token that a
    replay lacks.
    """
    table_id, key_hash = lifecycle.new_table_id(), call.key_hash
    if key_hash and (key := call.idempotency_key()):
        attempt = Attempt(key_hash, key, fingerprint_of("create_table", {"body": body}))
        work = partial(open_table_once, table_id=table_id, body=body, attempt=attempt)
    else:
        work = partial(lifecycle.open_table, table_id=table_id, body=body, key_hash=key_hash)
    made = await call.services.tables.database.write(table_id, work)
    replayed = {} if made.token else {"Idempotent-Replayed": "true"}
    return json_response(made, 201, {"Location": TABLE.format(table_id=made.table.id), **replayed})


async def list_tables(call: Call, query: PageQuery) -> Response:
    """List the tables that an API key made."""
    assert call.key_hash  # the route's guard has seen to that
    work = partial(lifecycle.tables_of, key_hash=call.key_hash, query=query)
    return json_response(await call.services.tables.database.read(work))


def require_key_if_any(call: Call) -> None:
    if call.services.key_hashes:
        _require_key(call)
    else:
        require_trusted_caller(call)


def _require_key(call: Call) -> None:
    if not call.services.key_hashes:
        raise Refusal(
            Error.unauthorized,
            msg("Tables are listed by API key, and this server has none: keep your tables' ids."),
        )
    if call.key_hash is None:
        raise unauthorized(msg("an API key"))


_OF_A_KEY = [Error.unauthorized, Error.rate_limited, Error.unavailable]
KEYED = [*_OF_A_KEY, Error.forbidden]

_tables = Routes("/v1/tables", "Tables")
_CREATE = _tables.add(
    "POST",
    create_table,
    answer=TableWithToken,
    creates=True,
    errors=[*KEYED, Error.external_id_taken, Error.invalid_build, Error.idempotency_mismatch],
)
_LIST = _tables.add("GET", list_tables, answer=TableList, errors=_OF_A_KEY)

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

OPERATIONS = [
    raw_operation(
        _CREATE,
        {"security": [{}, {"api_key": []}], "parameters": [IDEMPOTENCY_KEY]},
        201,
        require_key_if_any,
    ),
    raw_operation(_LIST, {"security": [{"api_key": []}]}, 200, _require_key),
    *map(operation_of, [*table, *members]),
]
