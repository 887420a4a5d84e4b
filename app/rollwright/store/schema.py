"""The SQL tables. JSON is stored as text, because `jsonb` reorders keys.

A `format` is the version of the JSON in its row. A touch is in the format of its event.
An event's `data`, a touch's `before` and a replay's `answer` may be compressed: see tables/compression.py.
"""

from datetime import datetime
from typing import Any

from sqlalchemy import BigInteger, Double, Index, Table, UniqueConstraint, false, text
from sqlmodel import Field, SQLModel


def _table_id(*, primary_key: bool = True, index: bool = False) -> Any:
    return Field(foreign_key="game_tables.id", ondelete="CASCADE", primary_key=primary_key, index=index)


def _flag() -> Any:
    return Field(sa_column_kwargs={"server_default": false()})


class TableRow(SQLModel, table=True):
    """The row that every change of a table locks. Its name and settings are a resource, to keep it small."""

    __tablename__ = "game_tables"
    __table_args__ = (UniqueConstraint("key_hash", "external_id", name="uq_game_tables_external_id"),)

    id: str = Field(primary_key=True)
    key_hash: bytes | None
    external_id: str | None
    first_gm_id: str
    seq: int = Field(sa_type=BigInteger)
    secret: bytes
    size: int = Field(sa_type=BigInteger, sa_column_kwargs={"server_default": "0"})
    used_at: float | None = Field(sa_type=Double)  # the Unix time of its last event
    copy_id: str | None  # where its secret was made (store/copy_ids.py); its next event fills in a NULL


class MemberRoleRow(SQLModel, table=True):
    """It repeats a member's role and name, so that a roll needs no second read."""

    __tablename__ = "member_roles"

    table_id: str = _table_id()
    member_id: str = Field(primary_key=True)
    role: str
    name: str


class TokenRow(SQLModel, table=True):
    """One of a member's tokens. Each of its devices has its own."""

    __tablename__ = "tokens"

    table_id: str = _table_id()
    member_id: str = Field(primary_key=True)
    id: str = Field(primary_key=True)
    token_hash: bytes = Field(unique=True, index=True)
    device: str | None
    created_at: datetime | None  # releases 0.1.0 and 0.2.0 did not keep it
    gm_ids: str  # a JSON list: the token ends when one of these members stops being a GM


class PairingCodeRow(SQLModel, table=True):
    """A code that has not been used yet. It ends with the token or key that made it, `bearer_hash`."""

    __tablename__ = "pairing_codes"

    table_id: str = _table_id()
    code_hash: bytes = Field(primary_key=True, unique=True, index=True)
    member_id: str
    bearer_hash: bytes
    gm_ids: str  # as a token's, and passed on to the token that it gives
    epoch: str  # a restored backup may hold a code that was used since, so a restore ends it
    expires_at: datetime


class TicketRow(SQLModel, table=True):
    """Stands in for the token or key with `bearer_hash`, on the stream alone."""

    __tablename__ = "tickets"

    table_id: str = _table_id()
    ticket_hash: bytes = Field(primary_key=True)
    bearer_hash: bytes
    member_id: str


class InvitationCodeRow(SQLModel, table=True):
    __tablename__ = "invitation_codes"

    table_id: str = _table_id()
    invitation_id: str = Field(primary_key=True)
    code_hash: bytes = Field(unique=True, index=True)


class WebhookRow(SQLModel, table=True):
    """Its `Double`s are Unix times, by the database's clock. The secret is kept whole, since it signs."""

    __tablename__ = "webhooks"

    table_id: str = _table_id()
    id: str = Field(primary_key=True)
    url: str
    secret: bytes
    types: str | None
    member_id: str | None
    sees_as_gm: bool = _flag()  # only while its member has been a GM ever since it was made
    gm_id: str  # who made it, or last resumed it
    format: str
    locale: str | None
    delivered_seq: int = Field(sa_type=BigInteger)
    lease: str | None
    leased_until: float = Field(sa_type=Double)
    retry_at: float = Field(sa_type=Double)
    failures: int
    failing_since: float | None = Field(sa_type=Double)
    disabled: bool
    error: str | None
    error_at: datetime | None


class ResourceRow(SQLModel, table=True):
    __tablename__ = "resources"
    # Were it not partial, a planner with no statistics would search it for an id, and so read a whole kind.
    __table_args__ = (
        Index(
            "ix_resources_external_id",
            *("table_id", "kind", "external_id"),
            unique=True,
            postgresql_where=text("external_id IS NOT NULL"),
            sqlite_where=text("external_id IS NOT NULL"),
        ),
    )

    table_id: str = _table_id()
    kind: str = Field(primary_key=True)
    id: str = Field(primary_key=True)
    owner: str | None
    visibility: str
    status: str | None
    external_id: str | None
    format: int
    payload: str


class EventRow(SQLModel, table=True):
    __tablename__ = "events"
    __table_args__ = (Index("ix_events_type", "table_id", "type", "seq"),)

    table_id: str = _table_id()
    seq: int = Field(primary_key=True, sa_type=BigInteger)
    type: str
    at: datetime
    member_id: str | None
    owner: str | None
    visibility: str
    revealed: bool
    undone: bool
    rules_version: int
    format: int
    resources: str
    proof: str | None
    data: str
    member_name: str | None
    caller_metadata: str | None
    chat: str | None  # "channel" or "direct", if a message from a chat platform made it
    request_id: str | None


class TouchRow(SQLModel, table=True):
    """That an event changed or relied on a resource, and what undoing it would put back."""

    __tablename__ = "touches"

    table_id: str = _table_id()
    resource_id: str = Field(primary_key=True)
    seq: int = Field(primary_key=True, sa_type=BigInteger)
    version: int
    changed: bool
    before: str | None


class BaseRow(SQLModel, table=True):
    """A state of a large resource, against which events, touches and replays are compressed.

    Its `frame` is compressed against the base before it, unless its `depth` is 0.
    """

    __tablename__ = "bases"

    table_id: str = _table_id()
    resource_id: str = Field(primary_key=True)
    id: str = Field(primary_key=True)
    depth: int
    frame: bytes


# A literal, or the planners would not see that the index serves it.
MADE_A_TABLE = text("seq = 1")


class ReplayRow(SQLModel, table=True):
    """The first answer to an idempotency key. With no `answer`, the answer was the event itself or empty.

    `seq` is 0 if the request wrote no event. If it made the table, `member_id` is its API key's hash, in hex.
    """

    __tablename__ = "replays"
    __table_args__ = (
        Index(
            "ix_replays_new_tables",
            "member_id",
            "key",
            sqlite_where=MADE_A_TABLE,
            postgresql_where=MADE_A_TABLE,
        ),
    )

    table_id: str = _table_id()
    member_id: str = Field(primary_key=True)
    key: str = Field(primary_key=True)
    fingerprint: bytes
    seq: int = Field(sa_type=BigInteger)
    at: datetime = Field(index=True)
    answer: str | None
    format: int = Field(sa_column_kwargs={"server_default": "1"})


class RemovalRow(SQLModel, table=True):
    """A table that nobody can reach. Once this is `due`, its rows are removed in batches."""

    __tablename__ = "removals"

    table_id: str = _table_id()
    due: datetime


class ChatChannelRow(SQLModel, table=True):
    """How the bot behaves at a table. None of it is part of the game, so it is in no event."""

    __tablename__ = "chat_channels"

    table_id: str = _table_id()
    made_by_chat: bool
    seat_is_free: bool = _flag()
    locale: str | None
    silent: bool
    recording: str | None


class ChatSeatRow(SQLModel, table=True):
    """A member's active character, and whether its user chose this table for private messages."""

    __tablename__ = "chat_seats"

    table_id: str = _table_id()
    member_id: str = Field(primary_key=True)
    user_id: str | None = Field(index=True)
    is_chosen: bool = _flag()
    character_kind: str | None
    character_id: str | None
    reserved_name: str | None


class RemovedUserRow(SQLModel, table=True):
    """The `external_id` of a removed member. Chat makes no new member for that user."""

    __tablename__ = "removed_users"

    table_id: str = _table_id()
    user_id: str = Field(primary_key=True)
    name: str


class ServerSecretRow(SQLModel, table=True):
    """Its one row is the secret from which the dice of a keyed roll without state are derived."""

    __tablename__ = "server_secrets"

    secret: bytes = Field(primary_key=True)


metadata = SQLModel.metadata
# For the statements of the write path and the feed, which run for every event. Core costs less.

game_tables: Table = metadata.tables["game_tables"]
member_roles: Table = metadata.tables["member_roles"]
tokens: Table = metadata.tables["tokens"]
webhooks: Table = metadata.tables["webhooks"]
resources: Table = metadata.tables["resources"]
events: Table = metadata.tables["events"]
touches: Table = metadata.tables["touches"]
bases: Table = metadata.tables["bases"]
replays: Table = metadata.tables["replays"]
removals: Table = metadata.tables["removals"]
chat_channels: Table = metadata.tables["chat_channels"]
chat_seats: Table = metadata.tables["chat_seats"]
removed_users: Table = metadata.tables["removed_users"]

# A table that is being imported or removed has no first GM. The mark is on the row itself, so that
# PostgreSQL reads it again after a wait for the row's lock.
NO_GM = ""
IS_REACHABLE = game_tables.c.first_gm_id != NO_GM
