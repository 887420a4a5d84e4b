"""The routes of invitations."""

from functools import partial

from rollwright.engine.routes import TABLE, Routes
from rollwright.http.access import Access
from rollwright.http.calls import Call
from rollwright.http.operations import Endpoints, operation_of
from rollwright.refusal import Error
from rollwright.tables import invitations
from rollwright.tables.models.invitations import Acceptance, InvitationWithCode
from rollwright.tables.models.tables import TableWithToken

_at_a_table = Routes(f"{TABLE}/invitations", "Members")
_at_a_table.command("POST", invitations.create_invitation, InvitationWithCode, creates=True)
_at_a_table.query("GET", invitations.list_invitations, minimum_role="gm")
_at_a_table.query("GET /{invitation_id}", invitations.get_invitation, minimum_role="gm")
_at_a_table.command("DELETE /{invitation_id}", invitations.delete_invitation)

OPERATIONS = Endpoints("/v1/invitations", "Members")
OPERATIONS.extend(map(operation_of, _at_a_table))

_WITH_A_CODE = Access(None, {"security": [{}]}, [Error.not_found, Error.rate_limited, Error.unavailable])


@OPERATIONS.add(
    "POST /accept", _WITH_A_CODE, status=201, creates=True, errors=[Error.limit_reached, Error.quota_exceeded]
)
async def accept_invitation(call: Call, body: Acceptance) -> TableWithToken:
    """Join a table with an invitation's code.

    It needs no key or token. The answer has the new member's token, which is shown only here.
    A code that is unknown, used up or over is `not_found`. With a `retry_secret`, it is safe to send again.
    """
    tables = call.services.tables
    table_id, invitation_id = await tables.database.read(partial(invitations.find_invitation, code=body.code))
    join = partial(
        invitations.join_table,
        table_id=table_id,
        invitation_id=invitation_id,
        body=body,
        quota=tables.quota,
    )
    joined = await tables.database.write(table_id, join)
    tables.announce(table_id)
    call.set_location(f"{TABLE.format(table_id=table_id)}/members/{joined.member.id}")
    return joined
