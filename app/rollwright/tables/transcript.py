"""The log as a story, read a page at a time. It tells only what the projection gives its reader."""

import sys
from collections.abc import AsyncGenerator, Iterator
from datetime import date, datetime
from functools import cache, partial
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from babel.dates import format_date

from rollwright.engine.event_texts import SeenEvent
from rollwright.engine.events import Event, HiddenEvent
from rollwright.messages import msg
from rollwright.refusal import bad_field
from rollwright.tables.event_types import EVENT_REVEALED, as_seen, event_text, revealed_text, seen_event_text
from rollwright.tables.export import Read
from rollwright.tables.log import rows_between
from rollwright.tables.log_spans import span_of
from rollwright.tables.models.devices import TOKEN_ADDED, TOKEN_ENDED
from rollwright.tables.models.events import EventQuery, UndoWithTarget
from rollwright.tables.models.invitations import INVITATION_CREATED, INVITATION_DELETED
from rollwright.tables.models.story import CHAPTER_CREATED, CHAPTER_UPDATED, NOTE, Chapter, TranscriptQuery
from rollwright.tables.models.tables import TABLE_CREATED, TOKEN_REPLACED
from rollwright.tables.projection import project
from rollwright.tables.stored_table import StoredTable
from rollwright.text.transcripts import FORMATS, Entry
from rollwright.text.words import Words

_PAGE = 250
# These are no part of a story. The title and the headings have the names that a table and a chapter got.
_UNTOLD = {
    each.name
    for each in (
        TABLE_CREATED,
        CHAPTER_UPDATED,
        TOKEN_ADDED,
        TOKEN_ENDED,
        TOKEN_REPLACED,
        INVITATION_CREATED,
        INVITATION_DELETED,
    )
}


async def write_transcript(read: Read, query: TranscriptQuery, words: Words) -> AsyncGenerator[bytes]:
    """It ends where the log did when it began."""
    transcript: _Transcript = await read(partial(_Transcript, query, words))
    yield transcript.format.start(transcript.title).encode()
    while not transcript.is_whole:
        if page := await read(transcript.next_page):
            yield page.encode()
    yield (transcript.hidden_so_far() + transcript.format.end()).encode()


async def transcript_part(
    read: Read, query: TranscriptQuery, words: Words, after: int, length: int
) -> tuple[str, int | None]:
    """From after that `seq` to the event that fills `length` characters. Also the next `after`, if any."""
    transcript: _Transcript = await read(partial(_Transcript, query, words, after=after))
    text = transcript.format.start(transcript.title)
    while not transcript.is_whole and len(text) < length:
        text += await read(partial(transcript.next_page, length=length - len(text)))
    return text + transcript.hidden_so_far(), None if transcript.is_whole else transcript.after


class _Transcript:
    def __init__(self, query: TranscriptQuery, words: Words, table: StoredTable, after: int = 0) -> None:
        self.title = table.state.name
        self.format = FORMATS[query.format](words)
        self._words = words
        self._zone = _zone_named(query.time_zone)
        self._span = span_of(table, EventQuery(chapter=query.chapter))
        self.after = max(after, self._span.after)
        self._day: date | None = None
        self._hidden_at, self._hidden = datetime.now(self._zone), 0

    @property
    def is_whole(self) -> bool:
        return self.after + 1 >= self._span.before

    def next_page(self, table: StoredTable, length: int = sys.maxsize) -> str:
        # All reading comes first, since a read that loses its connection is tried again.
        rows = rows_between(table, self.after, self._span.before, _PAGE)
        shown = [project(row, table.viewer) for row in rows]
        headings = {
            event.seq: chapter.name
            for event in shown
            if isinstance(event, Event) and event.type == CHAPTER_CREATED.name
            if (chapter := table.load(Chapter, as_seen(event).data.chapter.id))
        }
        page = ""
        for row, event in zip(rows, shown, strict=True):
            if len(page) >= length:
                break
            page += "".join(self._tell(event, row["undone"], headings.get(event.seq)))
            self.after = event.seq
        return page

    def hidden_so_far(self) -> str:
        """A run of hidden events makes one line."""
        count, self._hidden = self._hidden, 0
        if not count:
            return ""
        text = self._words.count("{n} hidden event", "{n} hidden events", count)
        return self.format.event(Entry(self._hidden_at, text))

    def _tell(self, event: Event | HiddenEvent, undone: bool, heading: str | None) -> Iterator[str]:
        at = event.at.astimezone(self._zone)
        if heading is not None:
            yield self.hidden_so_far() + self.format.chapter(heading)
            self._day = None
        elif isinstance(event, HiddenEvent):
            yield self._new_day(at)
            self._hidden_at = self._hidden_at if self._hidden else at
            self._hidden += 1
        elif self._is_told(event):
            yield self.hidden_so_far() + self._new_day(at)
            seen = as_seen(event)
            undone = seen.data.undone if event.type == EVENT_REVEALED.name else undone
            entry = Entry(at, self._text(seen), self._remarks(event, undone), undone)
            is_note = event.type == NOTE.name
            yield self.format.note(event.member_name, entry) if is_note else self.format.event(entry)

    def _is_told(self, event: Event) -> bool:
        if isinstance(event, UndoWithTarget):  # what it undid is marked, if that is in this transcript
            return event.target.seq <= self._span.after
        return event.type not in _UNTOLD

    def _new_day(self, at: datetime) -> str:
        if at.date() == self._day:
            return ""
        self._day = at.date()
        day = format_date(self._day, "full", self._words.locale.replace("-", "_"))
        return self.hidden_so_far() + self.format.day(self._words.aside(day, [self._zone.key]))

    def _text(self, event: SeenEvent[Any]) -> str:
        """A transcript shows no `seq`, so an undo and a reveal tell their event without it."""
        words = self._words
        if event.type == NOTE.name:
            return str(event.data.text)
        if event.target:
            return words.say("An earlier event is undone. {event}", event=event_text(words, event.target))
        if event.type == EVENT_REVEALED.name:
            return words.say(
                "The GM reveals an earlier event. {event}", event=revealed_text(words, event.data)
            )
        return seen_event_text(words, event)

    def _remarks(self, event: Event, undone: bool) -> list[str]:
        remarks = [self._words.say("undone")] if undone else []
        if event.visibility != "public" and not event.revealed:
            remarks.append(self._words.say("private"))
        return remarks


@cache
def _zones() -> dict[str, str]:
    return {name.casefold(): name for name in available_timezones()}


def _zone_named(name: str) -> ZoneInfo:
    if (found := _zones().get(name.strip().casefold())) is None:
        detail = msg("There is no such time zone: send a name such as `Asia/Shanghai` or `Europe/Moscow`.")
        raise bad_field(detail, "time_zone")
    return ZoneInfo(found)
