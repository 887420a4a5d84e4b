"""Which stretch of the log a page covers."""

from bisect import bisect_left
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import bindparam, select

from rollwright.store.schema import events
from rollwright.tables.models.events import EventQuery
from rollwright.tables.models.story import Chapter
from rollwright.tables.stored_table import StoredTable

# No index serves a member, a time or a type's start, as every roll would pay for it. A page searches this
# many events instead.
MOST_SEARCHED = 50_000
# Times rise with `seq`, unless servers' clocks differ or one was set back. This much of that does no harm.
_CLOCK_SLACK = timedelta(days=1)
_TIME = select(events.c.at).where(
    events.c.table_id == bindparam("table_id"), events.c.seq == bindparam("seq")
)


class Span(NamedTuple):
    """The events between these two."""

    after: int
    before: int
    next: int | None = None
    """Where the search goes on, if the span is only a part of what was asked for."""


def span_of(table: StoredTable, query: EventQuery) -> Span:
    after = query.after or 0
    before = table.last_seq + 1 if query.before is None else min(query.before, table.last_seq + 1)
    if query.chapter is not None:
        chapter = table.get(Chapter, query.chapter)
        after = max(after, chapter.first_seq - 1)
        before = before if chapter.last_seq is None else min(before, chapter.last_seq + 1)
    if query.since is not None:
        after = _first_from(table, query.since - _CLOCK_SLACK, after, before) - 1
    if query.until is not None:
        before = _first_from(table, query.until + _CLOCK_SLACK, after, before)
    if not query.searches or before - after - 1 <= MOST_SEARCHED:
        return Span(after, before)
    if query.backwards:
        return Span(before - MOST_SEARCHED - 1, before, before - MOST_SEARCHED)
    return Span(after, after + MOST_SEARCHED + 1, after + MOST_SEARCHED)


def _first_from(table: StoredTable, moment: datetime, after: int, before: int) -> int:
    """The first event between these two that is no earlier than the moment, or else `before`."""

    def time_of(seq: int) -> datetime:
        at: datetime = table.connection.execute(_TIME, {"table_id": table.id, "seq": seq}).scalar_one()
        return at

    return after + 1 + bisect_left(range(after + 1, before), moment, key=time_of)
