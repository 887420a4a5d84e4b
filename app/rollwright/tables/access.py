"""Tokens, keys and tickets: finding out who is calling."""

import hashlib
import hmac
import secrets
from base64 import urlsafe_b64encode
from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, literal_column, select

from rollwright.engine.viewers import Viewer
from rollwright.messages import Message, msg
from rollwright.refusal import Error, Refusal
from rollwright.store.precompiled import AnyRow, first_row
from rollwright.store.schema import game_tables, member_roles, tokens


def new_token() -> str:
    return f"rw_{secrets.token_urlsafe(32)}"


def derived_token(code: str, secret: str) -> str:
    """A token that whoever knows both can have again, though only its hash is stored."""
    digest = hmac.digest(code.encode(), secret.encode(), "sha256")
    return f"rw_{urlsafe_b64encode(digest).decode().rstrip('=')}"


def hash_of(secret: str) -> bytes:
    """Tokens are 256 random bits, so a fast hash is enough."""
    return hashlib.sha256(secret.encode()).digest()


@dataclass(frozen=True, slots=True)
class Bearer:
    """A member's token or an API key, and the member that it asks to act as."""

    hash: bytes
    is_key: bool
    acting_as: str | None = None


_A_TOKEN = msg("a member's token")


def unauthorized(what: Message = _A_TOKEN) -> Refusal:
    return Refusal(
        Error.unauthorized, msg("Send {what} that is still valid, as `Authorization: Bearer …`.", what=what)
    )


def no_such_table() -> Refusal:
    return Refusal(Error.not_found, msg("There is no such table for this token or key: check the id."))


_ROLES = select(*member_roles.c["member_id", "role", "name"])
# `game_tables` comes first, so PostgreSQL locks it first, as every other change of the table does.
_TABLE_AND_MEMBER = select(game_tables, *_ROLES.selected_columns).where(
    game_tables.c.id == bindparam("table_id"), member_roles.c.table_id == game_tables.c.id
)
_BY_TOKEN = _TABLE_AND_MEMBER.add_columns(tokens.c.token_hash.label("bearer_hash"), tokens.c.gm_ids).where(
    tokens.c.token_hash == bindparam("hash"),
    tokens.c.table_id == game_tables.c.id,
    tokens.c.member_id == member_roles.c.member_id,
)
_BY_KEY = _TABLE_AND_MEMBER.add_columns(
    game_tables.c.key_hash.label("bearer_hash"), literal_column("'[]'").label("gm_ids")
).where(game_tables.c.key_hash == bindparam("hash"), member_roles.c.member_id == game_tables.c.first_gm_id)
# Locking the token and the role too makes PostgreSQL read them again after a wait, so a change holds at once.
_STATEMENTS = {
    (is_key, lock): statement.with_for_update() if lock else statement
    for is_key, statement in ((False, _BY_TOKEN), (True, _BY_KEY))
    for lock in (False, True)
}
_TOKEN = select(*tokens.c["table_id", "member_id"]).where(tokens.c.token_hash == bindparam("hash"))
_MEMBER = _ROLES.where(
    member_roles.c.table_id == bindparam("table_id"), member_roles.c.member_id == bindparam("member_id")
)


def holder_of(connection: Connection, token_hash: bytes) -> AnyRow | None:
    """The `table_id` and `member_id` of the member whose token this is."""
    return connection.execute(_TOKEN, {"hash": token_hash}).first()


def is_member_token(connection: Connection, token_hash: bytes) -> bool:
    return holder_of(connection, token_hash) is not None


def authenticate(
    connection: Connection, table_id: str, bearer: Bearer, *, lock: bool
) -> tuple[AnyRow, Viewer]:
    """The table's row, locked if asked, and the member whose rights and view the call has.

    The row also says who really calls, whomever it acts as: its `member_id`, `bearer_hash` and `gm_ids`.
    """
    statement = _STATEMENTS[bearer.is_key, lock]
    if not (row := first_row(connection, statement, table_id=table_id, hash=bearer.hash)):
        raise no_such_table() if bearer.is_key or is_member_token(connection, bearer.hash) else unauthorized()
    viewer = Viewer(row.member_id, row.role, row.name)
    if bearer.acting_as not in (None, viewer.member_id):
        if viewer.role != "gm":
            raise Refusal(
                Error.forbidden, msg("Only a GM may act as another member: leave out `Rollwright-Member`.")
            )
        member = connection.execute(_MEMBER, {"table_id": table_id, "member_id": bearer.acting_as}).first()
        if member is None:
            raise Refusal(
                Error.not_found, msg("`Rollwright-Member` names no member of this table: check the id.")
            )
        viewer = Viewer(*member)
    return row, viewer
