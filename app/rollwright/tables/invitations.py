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
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.store.precompiled import AnyRow
from rollwright.store.schema import InvitationCodeRow
from rollwright.tables.access import hash_of
from rollwright.tables.members import admission_of, free_name
from rollwright.tables.models import invitations as models
from rollwright.tables.models.tables import MemberChange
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
    code = models.CODE_PREFIX + secrets.token_urlsafe(32)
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
    """Read an invitation.

    It shows the uses that are left and when it ends, and never the code.
    """
    return table.get(models.Invitation, invitation_id)


@INVITATION.command("DELETE", models.INVITATION_DELETED, minimum_role="gm")
def delete_invitation(table: StoredTable, invitation: models.Invitation) -> Outcome[models.InvitationChange]:
    """Delete an invitation.

    Its code ends at once. Those who joined with it stay.
    """
    forget_code = delete(InvitationCodeRow).filter_by(table_id=table.id, invitation_id=invitation.id)
    return replace(removed(models.InvitationChange, invitation), statements=[forget_code])


def table_of_invitation(connection: Connection, code: str) -> str:
    return str(_code_row(connection, code).table_id)


def join(table: StoredTable, body: models.Acceptance, token: str) -> Outcome[MemberChange]:
    """The invitation is read under the table's lock, so its last use admits one."""
    invitation = table.load(models.Invitation, _code_row(table.connection, body.code.strip()).invitation_id)
    if invitation is None or not invitation.admits_at(datetime.now(UTC)):
        raise _no_such_invitation()
    if body.external_id is not None and table.row.key_hash is not None:
        # Chat finds a user's member by this id, so a newcomer could take over another person's seat.
        detail = msg(
            "An API key owns this table, so only a GM may set a member's `external_id`: leave it out."
        )
        raise Refusal(Error.forbidden, detail, ("external_id",))
    name = free_name(table, str(body.name))
    if name != body.name and not body.another_person:
        detail = msg(
            "Someone here has this name. If that is you, enter a pairing code from your other device or "
            "from a GM. If not, choose another name, or send `another_person`."
        ).in_chat(
            msg("Someone at this table has this name already. If that is you, sign in with a pairing code.")
        )
        raise Refusal(Error.name_taken, detail, ("name",))
    member = Member(
        id=table.new_id(Member), version=1, name=name, role=invitation.role, external_id=body.external_id
    )
    save = [member, invitation.replace(uses_left=invitation.uses_left - 1)]
    return Outcome(
        MemberChange(member=member), save, statements=admission_of(table, member, token, body.device)
    )


def _code_row(connection: Connection, code: str) -> AnyRow:
    if row := connection.execute(select(InvitationCodeRow).filter_by(code_hash=hash_of(code))).first():
        return row
    raise _no_such_invitation()


def _no_such_invitation() -> Refusal:
    detail = msg("This invitation is unknown, used up or over: ask a GM for a new one.")
    return Refusal(Error.not_found, detail, ("code",))
