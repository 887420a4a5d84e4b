"""A resource as it was some events ago, from what those events keep for an undo."""

from pydantic_core import from_json
from sqlmodel import col, select

from rollwright.engine.resources import R, Resource
from rollwright.store.schema import EventRow, TouchRow
from rollwright.tables.compression import expanded
from rollwright.tables.log import TOUCH_OF_EVENT
from rollwright.tables.payloads import from_payload
from rollwright.tables.stored_table import StoredTable


def touched_since(table: StoredTable, kind: type[Resource], seq: int) -> set[str]:
    """The ids of this kind that the events after this one touched."""
    if seq == table.last_seq:
        return set()
    later = select(EventRow.resources).where(EventRow.table_id == table.id, EventRow.seq > seq)
    mentions = (each for text in table.connection.scalars(later) for each in from_json(text))
    return {each["id"] for each in mentions if each["kind"] == kind.kind}


def state_at(table: StoredTable, kind: type[R], resource_id: str, seq: int) -> R | None:
    """Just after this event, which must not come before an import. None if it did not exist then."""
    changes = (
        select(TouchRow.before, EventRow.format)
        .where(TouchRow.table_id == table.id, TouchRow.resource_id == resource_id, TouchRow.seq > seq)
        .where(col(TouchRow.changed), TOUCH_OF_EVENT)
    )
    change = table.connection.execute(changes.order_by(col(TouchRow.seq)).limit(1)).first()
    if change is None:
        return table.load(kind, resource_id)
    if change.before is None:
        return None
    return from_payload(kind, expanded(table.connection, table.id, change.before), change.format)
