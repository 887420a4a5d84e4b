"""Idempotency keys: each request's first answer is kept, so that a retry gets it again."""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta

from sqlalchemy import Connection, bindparam, delete, insert, select, tuple_

from rollwright.engine.formats import current_format
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.store.precompiled import AnyRow, execute_precompiled, first_row
from rollwright.store.schema import replays

KEEP_REPLAYS = timedelta(hours=48)
_FORGET_AT_ONCE = 2000
_REMEMBER = insert(replays)
_RECALL = select(replays).where(
    replays.c.table_id == bindparam("table_id"),
    replays.c.member_id == bindparam("member_id"),
    replays.c.key == bindparam("key"),
)
Key = Mapping[str, str | None]  # the `member_id` and the `key`


def recall(connection: Connection, table_id: str, key: Key) -> AnyRow | None:
    return first_row(connection, _RECALL, table_id=table_id, **key)


def remember(
    connection: Connection,
    table_id: str,
    key: Key,
    answer: str | None,
    seq: int = 0,
    fingerprint: bytes = b"",
) -> None:
    row = {"answer": answer, "seq": seq, "fingerprint": fingerprint, "at": datetime.now(UTC)}
    execute_precompiled(
        connection, _REMEMBER, [{"table_id": table_id, "format": current_format(), **key, **row}]
    )


def require_same_request(first: AnyRow, fingerprint: bytes) -> None:
    if first.fingerprint != fingerprint:
        detail = msg("This Idempotency-Key was used for another request: send a new key.")
        raise Refusal(Error.idempotency_mismatch, detail)


def forget_old_replays(connection: Connection) -> bool:
    """Clear a batch of expired keys; true if more may be left."""
    key = (replays.c.table_id, replays.c.member_id, replays.c.key)
    expired = select(*key).where(replays.c.at < datetime.now(UTC) - KEEP_REPLAYS).limit(_FORGET_AT_ONCE)
    return connection.execute(delete(replays).where(tuple_(*key).in_(expired))).rowcount == _FORGET_AT_ONCE
