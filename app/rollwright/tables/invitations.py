"""Invitations. A code is as strong as a token, and only its hash is stored."""

import secrets
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from sqlalchemy import Connection, delete, insert
from sqlmodel import select

from rollwright.engine.commands import Outcome, changed, removed
from rollwright.engine.members import Member
from rollwright.engine.resources import PageQuery, Tagged
from rollwright.engine.routes import TABLE, Routes
from rollwright.engine.table import TableView
from rollwright.engine.viewers import Viewer
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.store.schema import InvitationCodeRow
from rollwright.tables.access import derived_token, hash_of, holder_of, new_token
from rollwright.tables.lifecycle import get_table, lock_table
from rollwright.tables.members import admission_of, free_name
from rollwright.tables.models import invitations as models
from rollwright.tables.models.tables import MEMBER_ADDED, MemberChange, TableWithToken
from rollwright.tables.outcome_rows import store
from rollwright.tables.quota import require_under_quota
from rollwright.tables.stored_table import StoredTable

INVITATIONS = Routes(f"{TABLE}/invitations", "Members", models.Invitation)
INVITATION = INVITATIONS.by_id("invitation_id")


@INVITATIONS.command(
    "POST", models.INVITATION_CREATED, minimum_role="gm", answers_with=models.InvitationWithCode
)
def create_invitation(table: StoredTable, body: models.NewInvitation) -> Outcome[models.InvitationChange]:
    """Make an invitation.

    The code is shown only in this answer. Whoever has it joins at `POST /v1/invitations/accept`.
    """
    invitation = models.Invitation(
        **dict(Tagged.part_of(body)),
        id=table.new_id(models.Invitation),
        version=1,
        role=body.role,
        uses=body.uses,
        uses_left=body.uses,
        expires_at=datetime.now(UTC) + timedelta(seconds=body.expires_in) if body.expires_in else None,
    )
    code = f"rwi_{secrets.token_urlsafe(32)}"
    keep_hash = insert(InvitationCodeRow).values(
        table_id=table.id, invitation_id=invitation.id, code_hash=hash_of(code)
    )
    answer = models.InvitationWithCode(invitation=invitation, code=code)
    return replace(changed(models.InvitationChange, invitation), answer=answer, statements=[keep_hash])


@INVITATIONS.query("GET", minimum_role="gm")
def list_invitations(table: TableView, query: PageQuery) -> models.InvitationList:
    """List the invitations.

    One that is used up or has expired stays until it is deleted.
    """
    return models.InvitationList(**table.page(models.Invitation, query))


@INVITATION.query("GET", minimum_role="gm")
def get_invitation(table: TableView, invitation_id: str) -> models.Invitation:
    """Read an invitation."""
    return table.get(models.Invitation, invitation_id)


@INVITATION.command("DELETE", models.INVITATION_DELETED, minimum_role="gm")
def delete_invitation(table: StoredTable, invitation: models.Invitation) -> Outcome[models.InvitationChange]:
    """Delete an invitation.

    Its code ends at once. Those who joined with it stay.
    """
    forget_code = delete(InvitationCodeRow).filter_by(table_id=table.id, invitation_id=invitation.id)
    return replace(removed(models.InvitationChange, invitation), statements=[forget_code])


def find_invitation(connection: Connection, code: str) -> tuple[str, str]:
    """The ids of the code's table and invitation."""
    ids = select(InvitationCodeRow.table_id, InvitationCodeRow.invitation_id)
    if (row := connection.execute(ids.filter_by(code_hash=hash_of(code.strip()))).first()) is None:
        raise _no_such_invitation()
    return row.table_id, row.invitation_id


def join_table(
    connection: Connection, table_id: str, invitation_id: str, body: models.Acceptance, quota: int | None
) -> TableWithToken:
    """The invitation is read under the table's lock, so its last use admits one."""
    table = lock_table(connection, table_id)
    token = derived_token(body.code.strip(), body.retry_secret) if body.retry_secret else new_token()
    if earlier_id := holder_of(connection, hash_of(token)):
        member = table.get(Member, earlier_id)
        table.viewer = Viewer(member.id, member.role, member.name)
        return TableWithToken(table=get_table(table), member=member, token=token)
    invitation = table.load(models.Invitation, invitation_id)
    if invitation is None or not invitation.admits_at(datetime.now(UTC)):
        raise _no_such_invitation()
    require_under_quota(table.row.size, quota)
    member = Member(
        id=table.new_id(Member), version=1, name=free_name(table, body.name), role=invitation.role
    )
    table.viewer = Viewer(member.id, member.role, member.name)
    save = [member, invitation.replace(uses_left=invitation.uses_left - 1)]
    statements = admission_of(table, member, token)
    store(table, MEMBER_ADDED, Outcome(MemberChange(member=member), save, statements=statements))
    return TableWithToken(table=get_table(table), member=member, token=token)


def _no_such_invitation() -> Refusal:
    detail = msg("This invitation is unknown, used up or over: ask a GM for a new one.")
    return Refusal(Error.not_found, detail, ("code",))
