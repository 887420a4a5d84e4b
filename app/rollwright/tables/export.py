"""A whole table as one JSON document, read a page at a time and written an item a line."""

from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable
from functools import partial
from typing import Any

from pydantic_core import from_json, to_json
from sqlmodel import select

from rollwright.engine.event_types import Json
from rollwright.engine.events import AnyEvent
from rollwright.engine.formats import current_format
from rollwright.engine.members import Member
from rollwright.engine.resources import PageQuery, Resource
from rollwright.store.schema import EventRow
from rollwright.tables.chat_state import read_chat_state
from rollwright.tables.event_types import EXPORTED_KINDS, with_event_text
from rollwright.tables.lifecycle import get_table
from rollwright.tables.log import rows_between, state_at
from rollwright.tables.models.events import ExportedEvent, ExportedTouch
from rollwright.tables.projection import project
from rollwright.tables.stored_table import StoredTable
from rollwright.text.words import Words

_PAGE = 250

Read = Callable[[Callable[[StoredTable], Any]], Awaitable[Any]]
# A page's items as lines of JSON, and the next page's cursor.
_Lines = tuple[list[bytes], Any]


async def export_table(read: Read, words: Words | None = None) -> AsyncGenerator[bytes]:
    """The log ends at the table's `seq`, even if play goes on. For a GM, all else is as of then too."""
    table = await read(get_table)
    yield b'{"format":1,"data_format":%d,\n"table":%b' % (current_format(), to_json(table))
    if chat := await read(lambda table: read_chat_state(table) if table.is_gm else None):
        yield b',\n"chat":%b' % to_json(chat)
    sections = {
        b"members": [partial(_resources, table.seq, Member)],
        b"resources": [partial(_resources, table.seq, kind) for kind in EXPORTED_KINDS.values()],
        b"events": [partial(_events, table.seq, words)],
    }
    for name, pagers in sections.items():
        yield b',\n"%b":[' % name
        separator = b"\n"
        for pager in pagers:
            async for lines in _pages(read, pager):
                yield separator + b",\n".join(lines)
                separator = b",\n"
        yield b"\n]"
    yield b"}\n"


async def _pages(read: Read, pager: Callable[[Any, StoredTable], _Lines]) -> AsyncIterator[list[bytes]]:
    after = None
    while True:
        lines, after = await read(partial(pager, after))
        if lines:
            yield lines
        if after is None:
            return


def _resources(last_seq: int, kind: type[Resource], after: str | None, table: StoredTable) -> _Lines:
    page = table.page(kind, PageQuery(after=after, limit=_PAGE))
    items = page["items"]
    if table.is_gm:
        # An import needs the stored form, which may have more than any answer shows. It also needs
        # resources that agree with the log and with each other, though each page is read at its own time.
        by_id: dict[str, Resource | None] = {item.id: table.get(kind, item.id) for item in items}
        for each in _touched_since(table, kind, last_seq):
            if each > (after or "") and (page["next"] is None or each <= page["next"]):
                by_id[each] = state_at(table, kind, each, last_seq)
        items = [item for each in sorted(by_id) if (item := by_id[each])]
    tag = {} if kind is Member else {"kind": kind.kind}
    return [to_json(tag | item.model_dump()) for item in items], page["next"]


def _events(last_seq: int, words: Words | None, after: int | None, table: StoredTable) -> _Lines:
    rows = rows_between(table, after or 0, last_seq + 1, _PAGE)
    events = [with_event_text(project(row, table.viewer), words) for row in rows]
    if table.is_gm:
        events = list(map(_with_audiences, events, rows))
    return list(map(to_json, events)), None if rows[-1]["seq"] == last_seq else rows[-1]["seq"]


def _with_audiences(event: AnyEvent, stored: Json) -> ExportedEvent:
    touched = [ExportedTouch.read(each) for each in from_json(stored["resources"])]
    more = {"resources": touched, "owner": stored["owner"], "undone": stored["undone"]}
    return ExportedEvent.model_construct(**dict(event) | more)


def _touched_since(table: StoredTable, kind: type[Resource], seq: int) -> set[str]:
    """The ids of this kind that the events after this one touched."""
    if seq == table.last_seq:
        return set()
    later = select(EventRow.resources).where(EventRow.table_id == table.id, EventRow.seq > seq)
    mentions = (each for text in table.connection.scalars(later) for each in from_json(text))
    return {each["id"] for each in mentions if each["kind"] == kind.kind}
