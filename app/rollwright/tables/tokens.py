"""A member's tokens: storing, listing and ending them."""

from datetime import UTC, datetime

from pydantic_core import from_json, to_json
from sqlalchemy import ColumnElement, Executable, bindparam, delete, exists, func, insert, select
from sqlmodel import col

from rollwright.engine.commands import Outcome
from rollwright.engine.members import Member
from rollwright.engine.resources import Paging
from rollwright.engine.routes import TABLE, Routes
from rollwright.engine.table import id_made_at
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.store.precompiled import first_row
from rollwright.store.schema import PairingCodeRow, TicketRow, TokenRow, member_roles, tokens
from rollwright.tables.access import hash_of
from rollwright.tables.models import devices as models
from rollwright.tables.stored_table import StoredTable

OWN_MEMBER = Routes(f"{TABLE}/members/me", "Members")

_siblings = tokens.alias()
_OF_A_GM = (
    select(tokens.c.id)
    .where(tokens.c.table_id == bindparam("table_id"), member_roles.c.table_id == tokens.c.table_id)
    .where(member_roles.c.member_id == tokens.c.member_id, member_roles.c.role == "gm")
    .limit(1)
)
_LOSES_ONE = exists().where(
    _siblings.c.table_id == tokens.c.table_id,
    _siblings.c.member_id == tokens.c.member_id,
    _siblings.c.gm_ids.contains(bindparam("quoted_id")),
)
# Built once and stopped at the first row, since `sync` runs it for each GM.
_KEPT_BY_ANOTHER_GM = _OF_A_GM.where(
    tokens.c.member_id != bindparam("gm_id"),
    ~tokens.c.gm_ids.contains(bindparam("quoted_id")),
    (tokens.c.token_hash == bindparam("sent")) | ~_LOSES_ONE,
)


@OWN_MEMBER.query("GET /tokens")
def list_own_tokens(table: StoredTable, query: Paging) -> models.TokenList:
    """List the caller's own tokens.

    There is one for each device that is signed in. The tokens themselves are never shown again.
    """
    own = select(tokens).filter_by(table_id=table.id, member_id=table.viewer.member_id)
    rows = table.connection.execute(own.where(tokens.c.id > (query.after or "")).order_by(tokens.c.id)).all()
    items = [
        models.TokenInfo(
            id=row.id,
            device=row.device,
            created_at=row.created_at,
            gm_ids=from_json(row.gm_ids),
            current=row.token_hash == table.row.bearer_hash,
        )
        for row in rows[: query.limit]
    ]
    return models.TokenList(items=items, next=items[-1].id if len(rows) > query.limit else None)


@OWN_MEMBER.command(
    "DELETE /tokens/{token_id}", models.TOKEN_ENDED, [Error.last_gm], minimum_role="spectator"
)
def end_own_token(table: StoredTable, token_id: str) -> Outcome[models.TokenChange]:
    """End one of the caller's own tokens.

    That signs its device out at once: its tickets, streams and unused pairing codes end too. The last
    token of a table's GMs cannot be ended, unless an API key owns the table.
    """
    member = table.get_for_update(Member, str(table.viewer.member_id))
    own = select(tokens).filter_by(table_id=table.id, member_id=member.id, id=token_id)
    if (row := table.connection.execute(own).first()) is None:
        raise Refusal(Error.not_found, msg("You have no such token: check the id."))
    is_another = tokens.c.token_hash != row.token_hash
    kept = _OF_A_GM.where(is_another)
    if table.row.key_hash is None and not table.connection.scalar(kept, {"table_id": table.id}):
        raise Refusal(Error.last_gm, msg("No GM would be signed in after this: pair another device first."))
    data = models.TokenChange(member=member, token_id=row.id, device=row.device, gm_ids=from_json(row.gm_ids))
    return token_change(data, _end_tokens(table, ~is_another))


def token_change(data: models.TokenChange, statements: list[Executable]) -> Outcome[models.TokenChange]:
    """Which devices someone uses is only for that member and the GMs to know."""
    return Outcome(data, visibility="private", owner=data.member.id, statements=statements)


def new_token_id(table: StoredTable) -> str:
    return id_made_at(table.last_seq + 1)


def new_token_row(
    table: StoredTable,
    member: Member,
    token_id: str,
    token: str,
    device: str | None = None,
    gm_ids: str = "[]",
) -> Executable:
    return insert(tokens).values(
        table_id=table.id,
        member_id=member.id,
        id=token_id,
        token_hash=hash_of(token),
        device=device,
        created_at=datetime.now(UTC),
        gm_ids=gm_ids,
    )


def count_tokens(table: StoredTable, member_id: str) -> int:
    own = select(func.count()).select_from(tokens).filter_by(table_id=table.id, member_id=member_id)
    return table.connection.execute(own).scalar_one()


def end_tokens_of(table: StoredTable, member: Member) -> list[Executable]:
    """All its tokens, and every pairing code that would give it another."""
    codes = delete(PairingCodeRow).filter_by(table_id=table.id, member_id=member.id)
    return [codes, *_end_tokens(table, tokens.c.member_id == member.id)]


def end_tokens_paired_by(table: StoredTable, gm: Member) -> list[Executable]:
    """A GM may have used a code that it made for someone else, so the tokens end as well as the codes."""
    codes = delete(PairingCodeRow).filter_by(table_id=table.id).where(_paired_by(PairingCodeRow, gm))
    return [codes, *_end_tokens(table, _paired_by(TokenRow, gm))]


def require_another_gm_signed_in(table: StoredTable, gm: Member) -> None:
    """Refuse to take this GM's role away if that could leave nobody able to run the table.

    A GM who was given a pairing code may have lost its older tokens. So of a GM who is about to lose a
    token, only the one that sent this request is known to be in someone's hands.
    """
    key = {"table_id": table.id, "gm_id": gm.id, "quoted_id": f'"{gm.id}"', "sent": table.row.bearer_hash}
    if not first_row(table.connection, _KEPT_BY_ANOTHER_GM, **key):
        detail = msg(
            "This could leave no GM signed in, as tokens from this GM's pairing codes end with its role: "
            "first replace the token of a GM who stays."
        ).in_chat(msg("This could leave no GM signed in: first give a new link to a GM who stays."))
        raise Refusal(Error.last_gm, detail)


def _paired_by(rows: type[TokenRow | PairingCodeRow], gm: Member) -> ColumnElement[bool]:
    return col(rows.gm_ids).contains(to_json(gm.id).decode(), autoescape=True)


def _end_tokens(table: StoredTable, which: ColumnElement[bool]) -> list[Executable]:
    """With their tickets and pairing codes. Their feeds end at the `member.` event that goes with this."""
    hashes = select(tokens.c.token_hash).filter_by(table_id=table.id).where(which)
    return [
        *(
            delete(rows).filter_by(table_id=table.id).where(col(rows.bearer_hash).in_(hashes))
            for rows in (TicketRow, PairingCodeRow)
        ),
        delete(tokens).filter_by(table_id=table.id).where(which),
    ]
