"""Members and their roles."""

import re
import unicodedata
from datetime import UTC, datetime
from itertools import count
from typing import Any

from pydantic_core import from_json
from sqlalchemy import Executable, delete, func, insert, update
from sqlmodel import select

from rollwright.engine.commands import Outcome
from rollwright.engine.members import Member
from rollwright.engine.resources import PageQuery
from rollwright.engine.routes import TABLE, Routes
from rollwright.engine.table import TableView
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.store.schema import (
    ChatChannelRow,
    EventRow,
    InvitationCodeRow,
    MemberRoleRow,
    RemovedUserRow,
    WebhookRow,
)
from rollwright.tables import tokens
from rollwright.tables.access import new_token
from rollwright.tables.free_seat import close_seat
from rollwright.tables.lazy_statements import lazily
from rollwright.tables.models import tables as models
from rollwright.tables.models.invitations import INVITATION_CREATED, Invitation
from rollwright.tables.stored_table import StoredTable
from rollwright.text.matching import match_key
from rollwright.validation import patched

MEMBERS = Routes(f"{TABLE}/members", "Members", Member)
MEMBER = MEMBERS.by_id("member_id")
_A_GM_MUST_STAY = [Error.last_gm, Error.first_gm]

# Why a change of members disabled a webhook.
ITS_MEMBER_REMOVED, GM_LEFT = "member_removed", "gm_left"
LONGEST_NAME = 200
# Variation selectors, and the Hangul and Braille blanks that people use for an empty nickname.
_BLANK = re.compile("[\ufe00-\ufe0f\u115f\u1160\u2800]")


def admission_of(
    table: StoredTable, member: Member, token: str, device: str | None = None
) -> list[Executable]:
    """The statements that go with a new member."""
    return [
        insert(MemberRoleRow).values(**_key(table, member), role=member.role, name=member.name),
        tokens.new_token_row(table, member, tokens.new_token_id(table), token, device),
        _forget_removal(table, member),
        *([close_seat(table)] if member.role == "gm" else []),
    ]


def member_name_key(name: str) -> str:
    """The same for names that a reader would take for one: spaces and invisible characters do not count."""
    key = _BLANK.sub("", match_key(name))
    return "".join(each for each in key if unicodedata.category(each) not in ("Zs", "Cf", "Cc"))


def names_in_use(table: StoredTable, but: str | None = None) -> set[str]:
    """The names of all members but one, as `member_name_key` gives them."""
    members = table.connection.execute(
        select(MemberRoleRow.member_id, MemberRoleRow.name).filter_by(table_id=table.id)
    )
    return {member_name_key(name) for member_id, name in members if member_id != but}


def free_name(table: StoredTable, wanted: str) -> str:
    """For a newcomer. Texts show who spoke by name, so a second `Gil` becomes `Gil (2)`."""
    taken = names_in_use(table)
    numbered = (wanted[: LONGEST_NAME - 6] + f" ({number})" if number > 1 else wanted for number in count(1))
    return next(name for name in numbered if member_name_key(name) not in taken)


def _removable(table: Any, member_id: str) -> Member:
    member: Member = table.get_for_update(Member, member_id)
    _require_another_gm(table, member)
    return member


@MEMBERS.command("POST", models.MEMBER_ADDED, minimum_role="gm", answers_with=models.MemberWithToken)
def add_member(table: StoredTable, body: models.NewMember) -> Outcome[models.MemberChange]:
    """Add a member.

    The token is shown only in this answer.
    """
    member, token = Member(**dict(body), id=table.new_id(Member), version=1), new_token()
    return _with_token(member, token, admission_of(table, member, token))


@MEMBERS.query("GET")
def list_members(table: TableView, query: PageQuery) -> models.MemberList:
    """List the members.

    Every member sees the others' names, roles, `external_id`s and `metadata`.
    """
    return models.MemberList(**table.page(Member, query))


@MEMBERS.query("GET /me")
def get_own_member(table: TableView) -> Member:
    """Read the caller's own member.

    It tells an app whose token it holds, and with which role.
    """
    return table.get(Member, str(table.viewer.member_id))


@MEMBERS.command("PATCH /me", models.MEMBER_UPDATED, [Error.name_taken], minimum_role="spectator")
def update_own_member(table: StoredTable, body: models.OwnName) -> Outcome[models.MemberEdit]:
    """Change the caller's own name or metadata.

    Texts say who rolled by name, so another member's name is refused.
    """
    before = table.get_for_update(Member, str(table.viewer.member_id))
    member = patched(before, body.changes())
    if member.name != before.name and member_name_key(member.name) in names_in_use(table, but=before.id):
        raise Refusal(Error.name_taken, msg("Someone here has this name: choose another."), ("name",))
    return _edited(table, member)


@MEMBERS.command("DELETE /me", models.MEMBER_REMOVED, _A_GM_MUST_STAY, minimum_role="spectator")
def leave_table(table: StoredTable) -> Outcome[models.MemberChange]:
    """Leave the table.

    It is like being removed, but someone who plays by chat can come back with any command there.
    The last GM cannot leave.
    """
    member = _removable(table, str(table.viewer.member_id))
    if member.role == "gm":
        # The first GM of a table that chat made stands for the bot, and can give nobody the seat.
        by_chat = select(ChatChannelRow.made_by_chat).filter_by(table_id=table.id)
        if table.row.key_hash and table.connection.scalar(by_chat) and _count_gms(table) == 2:
            raise _last_gm()
    return _removal(table, member, keep_out=False)


@MEMBER.query("GET")
def get_member(table: TableView, member_id: str) -> Member:
    """Read a member.

    One who has left is `not_found`. Its events still have its name, as `member_name`.
    """
    return table.get(Member, member_id)


@MEMBER.command("PATCH", models.MEMBER_UPDATED, _A_GM_MUST_STAY, minimum_role="gm")
def update_member(table: StoredTable, before: Member, body: models.MemberPatch) -> Outcome[models.MemberEdit]:
    """Change a member's name or role.

    A GM who loses that role loses its invitations too, and its webhooks are disabled. The pairing codes
    that it made for others end, with the tokens that came of them.
    """
    member = patched(before, body.changes())
    if member.role != "gm":
        _require_another_gm(table, before)
    return _edited(table, member)


def _edited(table: StoredTable, member: Member) -> Outcome[models.MemberEdit]:
    copy = update(MemberRoleRow).filter_by(**_key(table, member)).values(role=member.role, name=member.name)
    invitations, statements = _loss_of_gm_role(table, member) if member.role != "gm" else ([], [])
    if member.role == "gm" and table.get(Member, member.id).role != "gm":
        statements = [close_seat(table)]
    return Outcome(models.MemberEdit(member=member), [member], invitations, statements=[copy, *statements])


@MEMBER.after(_removable, *_A_GM_MUST_STAY).command("DELETE", models.MEMBER_REMOVED, minimum_role="gm")
def remove_member(table: StoredTable, member: Member) -> Outcome[models.MemberChange]:
    """Remove a member.

    Its tokens and its invitations end, and chat makes no new member for its `external_id`. What it owned
    stays, and a GM can give that a new `owner`.
    """
    return _removal(table, member, keep_out=member.external_id is not None)


def _removal(table: StoredTable, member: Member, *, keep_out: bool) -> Outcome[models.MemberChange]:
    invitations, as_gm = _loss_of_gm_role(table, member)

    def statements() -> list[Executable]:
        user = {"table_id": table.id, "user_id": member.external_id, "name": member.name}
        return [
            *as_gm,
            *tokens.end_tokens_of(table, member),
            _disable_webhooks(table, ITS_MEMBER_REMOVED, member_id=member.id),
            delete(MemberRoleRow).filter_by(**_key(table, member)),
            *([_forget_removal(table, member), insert(RemovedUserRow).values(user)] if keep_out else []),
        ]

    data = models.MemberChange(member=member)
    return Outcome(data, remove=[member, *invitations], statements=lazily(statements))


def _loss_of_gm_role(table: StoredTable, member: Member) -> tuple[list[Invitation], list[Executable]]:
    """The invitations to remove, and the statements that end every other way back to a GM's view."""
    if table.get(Member, member.id).role != "gm":
        return [], []
    made = select(EventRow.resources).filter_by(**_key(table, member), type=INVITATION_CREATED.name)
    ids = [from_json(touched)[0]["id"] for touched in table.connection.scalars(made)]
    invitations = [found for each in ids if (found := table.load(Invitation, each))]
    codes = delete(InvitationCodeRow).filter_by(table_id=table.id)
    return invitations, [
        *(codes.filter_by(invitation_id=each.id) for each in invitations),
        *tokens.end_tokens_paired_by(table, member),
        _disable_webhooks(table, GM_LEFT, gm_id=member.id),
        update(WebhookRow).filter_by(**_key(table, member)).values(sees_as_gm=False),
    ]


def _forget_removal(table: StoredTable, member: Member) -> Executable:
    return delete(RemovedUserRow).filter_by(table_id=table.id, user_id=member.external_id)


@MEMBER.command("POST /token", models.TOKEN_REPLACED, minimum_role="gm", answers_with=models.MemberWithToken)
def replace_token(table: StoredTable, member: Member) -> Outcome[models.MemberChange]:
    """Give a member a new token.

    All its earlier tokens end at once, with their tickets, streams and pairing codes. So a GM who replaces
    its own token and loses the answer needs another GM, the API key or the operator.
    """
    token, token_id = new_token(), tokens.new_token_id(table)
    statements = lazily(
        lambda: [*tokens.end_tokens_of(table, member), tokens.new_token_row(table, member, token_id, token)]
    )
    # A copy counts as a change, so the member gets a new version.
    return _with_token(member.replace(), token, statements)


def earliest_gm_id(table: StoredTable) -> str:
    gms = select(func.min(MemberRoleRow.member_id)).filter_by(table_id=table.id, role="gm")
    return str(table.connection.execute(gms).scalar_one())


def _with_token(member: Member, token: str, statements: list[Executable]) -> Outcome[models.MemberChange]:
    answer = models.MemberWithToken(member=member, token=token)
    return Outcome(models.MemberChange(member=member), [member], answer=answer, statements=statements)


def _key(table: StoredTable, member: Member) -> dict[str, str]:
    return {"table_id": table.id, "member_id": member.id}


def _disable_webhooks(table: StoredTable, error: str, **whose: str) -> Executable:
    theirs = update(WebhookRow).filter_by(table_id=table.id, **whose)
    return theirs.values(disabled=True, error=error, error_at=datetime.now(UTC))


def _require_another_gm(table: StoredTable, member: Member) -> None:
    if member.role != "gm":
        return
    if _count_gms(table) == 1:
        raise _last_gm()
    if table.row.key_hash is None:
        tokens.require_another_gm_signed_in(table, member)
    elif member.id == table.row.first_gm_id:
        detail = msg(
            "The table's API key acts as this GM, who must stay: replace its token instead."
        ).in_chat(msg("The table's bot or service acts as this GM, who must stay."))
        raise Refusal(Error.first_gm, detail)


def _count_gms(table: StoredTable) -> int:
    gms = select(func.count()).select_from(MemberRoleRow).filter_by(table_id=table.id, role="gm")
    return table.connection.execute(gms).scalar_one()


def _last_gm() -> Refusal:
    return Refusal(Error.last_gm, msg("A table never loses its last GM: add another GM first."))
