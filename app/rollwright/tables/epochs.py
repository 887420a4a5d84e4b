"""Telling apart the events that share a `seq`, because a restore lost the first of them."""

from pydantic_core import from_json
from sqlalchemy import Connection, bindparam, select

from rollwright.store.precompiled import first_row
from rollwright.store.schema import events
from rollwright.tables.models.tables import TABLE_RESTORED

_LAST_RESTORE = (
    select(events.c.proof)
    .where(events.c.table_id == bindparam("table_id"), events.c.type == TABLE_RESTORED.name)
    .where(events.c.seq <= bindparam("seq"))
    .order_by(events.c.seq.desc())
    .limit(1)
)


def epoch_at(connection: Connection, table_id: str, seq: int) -> str:
    """A text that each restore changes, from its `table.restored` on. It is empty before the first.

    It is the start of that event's new commitment, which is public, and random for each restore.
    """
    found = first_row(connection, _LAST_RESTORE, table_id=table_id, seq=seq)
    return str(from_json(found.proof)["next_commitment"][:16]) if found else ""
