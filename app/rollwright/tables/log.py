"""Reading the log."""

from collections.abc import Iterator
from typing import Any

from pydantic_core import from_json
from sqlalchemy import Connection, SQLColumnExpression, bindparam, func, select
from sqlmodel import col

from rollwright.engine.event_types import Json
from rollwright.engine.events import AnyEvent
from rollwright.engine.resources import R
from rollwright.engine.viewers import Viewer
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.store.precompiled import AnyRow, first_row
from rollwright.store.queries import PAGE_CHARACTERS, AnySelect, take_page
from rollwright.store.schema import EventRow, TouchRow, events, touches
from rollwright.tables.compression import expanded, length_of
from rollwright.tables.event_types import EVENT_UNDONE
from rollwright.tables.filters import Filters, types_matching
from rollwright.tables.log_spans import span_of
from rollwright.tables.models.events import EventQuery
from rollwright.tables.models.tables import TABLE_IMPORTED
from rollwright.tables.payloads import from_payload
from rollwright.tables.projection import project, visible_events
from rollwright.tables.rendering import Rendered, rendered
from rollwright.tables.stored_table import StoredTable
from rollwright.text.words import Words

TOUCH_OF_EVENT = (col(TouchRow.table_id) == EventRow.table_id) & (col(TouchRow.seq) == EventRow.seq)
_FEW, _SMALL = 10, 20_000


def _in_span(statement: AnySelect, seq: SQLColumnExpression[int], backwards: bool) -> AnySelect:
    span = (events.c.table_id == bindparam("table_id"), seq > bindparam("after"), seq < bindparam("before"))
    return statement.where(*span).order_by(seq.desc() if backwards else seq)


# Built once, since feeds run it for every event.
_ALL = {backwards: _in_span(select(events), events.c.seq, backwards) for backwards in (False, True)}
_EVENT = select(events).where(events.c.table_id == bindparam("table_id"), events.c.seq == bindparam("seq"))
_NEXT_CHANGE = (
    select(touches.c.seq, touches.c.before, events.c.format)
    .where(touches.c.table_id == bindparam("table_id"), touches.c.resource_id == bindparam("resource_id"))
    .where(touches.c.seq > bindparam("after"), touches.c.changed, TOUCH_OF_EVENT)
    .order_by(touches.c.seq)
    .limit(1)
)


def stored_event(table: StoredTable, seq: int) -> dict[str, Any]:
    row = table.connection.execute(_EVENT, {"table_id": table.id, "seq": seq}).first()
    if row is None:
        detail = msg("There is no such event: the log runs from 1 to {last}.", last=table.last_seq)
        raise Refusal(Error.not_found, detail)
    return event_in(table.connection, row)


def event_in(connection: Connection, row: AnyRow) -> Json:
    """A row of `events`, ready to be projected."""
    return with_target(connection, _expanded(connection, row))


def data_length(row: AnyRow) -> int:
    """A page is bounded by what its events come to, however they are stored."""
    return length_of(row.data)


def _expanded(connection: Connection, row: AnyRow) -> Json:
    event = row._asdict()
    event["data"] = expanded(connection, event["table_id"], event["data"])
    return event


def with_target(connection: Connection, event: Json) -> Json:
    """An undo's row gains the row of what it undid, which its text tells."""
    if event["type"] != EVENT_UNDONE.name:
        return event
    key = {"table_id": event["table_id"], "seq": from_json(event["data"])["seq"]}
    return event | {"target": _expanded(connection, connection.execute(_EVENT, key).one())}


def _length_with_target(event: Json) -> int:
    return len(event["data"]) + (len(event["target"]["data"]) if "target" in event else 0)


def _take_events(
    connection: Connection, statement: AnySelect, limit: int, most_characters: int | None = None, **span: Any
) -> tuple[list[Json], bool]:
    """As `take_page`. An undo's own row is tiny, but it is as much work as what it undid."""
    rows, more = take_page(connection, statement, limit, data_length, most_characters, **span)
    taken: list[Json] = []
    characters = 0
    for row in rows:
        if characters > (most_characters or PAGE_CHARACTERS):
            return taken, True
        taken.append(event := event_in(connection, row))
        characters += _length_with_target(event)
    return taken, more


def get_event(table: StoredTable, seq: int) -> AnyEvent:
    return project(stored_event(table, seq), table.viewer)


def page_of_events(
    table: StoredTable, query: EventQuery, words: Words | None, most_characters: int | None = None
) -> tuple[list[Rendered], int | None]:
    """The events, and where the next page starts."""
    query = Filters(table.connection, table.id, table.viewer).of_log(query)
    after, before, searched_to = span_of(table, query)
    if before - after <= 1:
        return [], None

    filtered = query.type is not None or query.resource is not None or query.searches
    statement = _filtered(table.viewer, query) if filtered else _ALL[query.backwards]
    span: dict[str, Any] = {"table_id": table.id, "after": after, "before": before}
    limit = min(query.limit, before - after - 1)
    rows, more = _take_events(table.connection, statement, limit, most_characters, **span)
    in_order = reversed(rows) if query.backwards else rows
    shown = [rendered(row, table.viewer, words) for row in in_order]
    return shown, rows[-1]["seq"] if more else searched_to


def rows_between(table: StoredTable, after: int, before: int, limit: int) -> list[Json]:
    """The first stored events between these two. They are yet to be projected."""
    span: dict[str, Any] = {"table_id": table.id, "after": after, "before": before}
    return _take_events(table.connection, _ALL[False], limit, **span)[0]


def earlier_states(table: StoredTable, kind: type[R], resource_id: str, seq: int) -> Iterator[R | None]:
    """The resource before each change that came after this event; None where it did not exist.

    These are the states that are kept for an undo, so the event must not come before an import.
    """
    key = {"table_id": table.id, "resource_id": resource_id}
    while change := first_row(table.connection, _NEXT_CHANGE, **key, after=seq):
        before = change.before and expanded(table.connection, table.id, change.before)
        yield from_payload(kind, before, change.format) if before else None
        seq = change.seq


def state_at(table: StoredTable, kind: type[R], resource_id: str, seq: int) -> R | None:
    """The resource just after this event; None if it did not exist."""
    return next(earlier_states(table, kind, resource_id, seq), table.load(kind, resource_id))


def last_import(table: StoredTable) -> int:
    """The `seq` of the last `table.imported`; 0 if there is none."""
    latest = select(func.max(EventRow.seq)).filter_by(table_id=table.id, type=TABLE_IMPORTED.name)
    return table.connection.execute(latest).scalar() or 0


def small_events_after(connection: Connection, table_id: str, after: int) -> list[dict[str, Any]]:
    """The stored events after this one, if they are few and small, and none changed who may see what."""
    span: dict[str, Any] = {"table_id": table_id, "after": after, "before": 2**53}
    rows, more = _take_events(connection, _ALL[False], _FEW, _FEW * _SMALL, **span)
    if more or any(row["type"].startswith("member.") or _length_with_target(row) > _SMALL for row in rows):
        return []
    return rows


def _filtered(viewer: Viewer, query: EventQuery) -> AnySelect:
    statement, seq, visible = select(EventRow), col(EventRow.seq), visible_events(viewer)
    if query.type == "hidden":
        statement = statement.where(~visible)
    elif query.type is not None:
        statement = statement.where(visible, col(EventRow.type).in_(types_matching(query.type)))
    if query.member is not None:
        statement = statement.where(visible, col(EventRow.member_id) == query.member)
    if query.since is not None:
        statement = statement.where(col(EventRow.at) >= query.since)
    if query.until is not None:
        statement = statement.where(col(EventRow.at) < query.until)
    if query.resource is not None:
        seq = col(TouchRow.seq)  # so that the resource's own index drives the query
        statement = statement.join(TouchRow, TOUCH_OF_EVENT).where(
            visible, col(TouchRow.resource_id) == query.resource
        )
    return _in_span(statement, seq, query.backwards)
