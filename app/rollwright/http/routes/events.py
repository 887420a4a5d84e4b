"""The routes of the log: pages, the live stream, the export, statistics and the transcript."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from functools import partial

from fastapi.sse import KEEPALIVE_COMMENT
from starlette.responses import Response

from rollwright.engine.events import AnyEvent
from rollwright.engine.routes import TABLE
from rollwright.http.access import KEY_OR_TOKEN, MEMBER, MEMBER_CHECKED_LATER
from rollwright.http.calls import Call, bad_parameter
from rollwright.http.headers import header
from rollwright.http.metrics import OPEN_FEEDS
from rollwright.http.operations import Endpoints
from rollwright.http.streams import streamed
from rollwright.http.texts import words_asked_for, words_of
from rollwright.messages import msg
from rollwright.tables.export import export_table as export_chunks
from rollwright.tables.log import page_of_events, stored_event
from rollwright.tables.models.events import EventPage, EventQuery, StreamQuery, Ticket
from rollwright.tables.models.statistics import Statistics, StatisticsQuery
from rollwright.tables.models.story import TranscriptQuery
from rollwright.tables.models.tables import Export
from rollwright.tables.rendering import Rendered, page_json, rendered
from rollwright.tables.statistics import count_faces
from rollwright.tables.tickets import bearer_of, issue_ticket
from rollwright.tables.transcript import write_transcript
from rollwright.text.transcripts import FORMATS

OPERATIONS = Endpoints(TABLE, "Events")


@OPERATIONS.add("GET /events", MEMBER, answers_with=EventPage)
async def list_events(call: Call, query: EventQuery) -> Response:
    """List events, oldest first.

    For the latest ones, send a `before` past the end. Filters match only what the caller may see.
    With `member`, `since` or `until`, a page searches 50,000 events at most: go on until `next` is null.
    """
    words = words_asked_for(call)
    page = await call.read(lambda table: page_json(*page_of_events(table, query, words), table.last_seq))
    return Response(page, media_type="application/json")


@OPERATIONS.add(
    "GET /events/stream",
    MEMBER_CHECKED_LATER,
    headers=[header("Last-Event-ID", "Resume after this `seq`.")],
    security=[*KEY_OR_TOKEN, {"ticket": []}],
    responses={"200": {"content": {"text/event-stream": {"schema": {"type": "string"}}}}},
)
async def stream_events(call: Call, query: StreamQuery) -> Response:
    """Follow the log, as server-sent events.

    Each message's `id` is the event's `seq`, and its `data` is the event. A reader that comes back with
    `Last-Event-ID` gets no gap and no duplicate.
    """
    return await streamed(_messages(await _follow(call, query)), "text/event-stream")


async def _follow(call: Call, query: StreamQuery) -> AsyncGenerator[list[Rendered]]:
    tables, table_id = call.services.tables, call.table_id
    if query.ticket is None:
        bearer = call.bearer()
    else:
        key_hashes = call.services.key_hashes
        bearer = await tables.database.read(
            partial(bearer_of, table_id=table_id, ticket=query.ticket, key_hashes=key_hashes)
        )
    last_id = call.header(b"last-event-id") or str(query.after)
    if not (last_id.isascii() and last_id.isdecimal() and len(last_id) < 16):
        raise bad_parameter("Last-Event-ID", msg("Send the `seq` of the last event that you received."))
    return tables.feed.follow(table_id, bearer, int(last_id), words_asked_for(call))


async def _messages(batches: AsyncGenerator[list[Rendered]]) -> AsyncGenerator[bytes]:
    with OPEN_FEEDS.track_inprogress():
        async with aclosing(batches):
            async for batch in batches:
                # The JSON has no line break, so it is one `data` line.
                yield (
                    b"".join([b"data: %b\nid: %d\n\n" % (each.json, each.seq) for each in batch])
                    or KEEPALIVE_COMMENT
                )


@OPERATIONS.add("GET /events/{seq}", MEMBER, answers_with=AnyEvent)
async def get_event(call: Call, seq: int) -> Response:
    """Read one event.

    One that the caller may not see comes in its hidden form, with status 200.
    """
    words = words_asked_for(call)
    event = await call.read(lambda table: rendered(stored_event(table, seq), table.viewer, words))
    return Response(event.json, media_type="application/json")


@OPERATIONS.add("POST /stream-tickets", MEMBER_CHECKED_LATER, status=201)
async def create_stream_ticket(call: Call) -> Ticket:
    """Get a ticket for the stream.

    EventSource sends no headers, so it takes `?ticket=`. A ticket opens nothing else, and lasts as long
    as the token that asked for it.
    """
    work = partial(issue_ticket, table_id=call.table_id, bearer=call.bearer(), token=call.token)
    return await call.services.tables.database.write(call.table_id, work)


@OPERATIONS.add("GET /export", MEMBER_CHECKED_LATER, answers_with=Export)
async def export_table(call: Call) -> Response:
    """Export the whole table, as the caller may see it.

    The document is streamed, with one member, resource or event on each line.
    """
    return await streamed(export_chunks(call.read, words_asked_for(call)), "application/json")


@OPERATIONS.add("GET /statistics", MEMBER)
async def get_statistics(call: Call, query: StatisticsQuery) -> Statistics:
    """Count the faces of each kind of die, for the table and each member.

    Only rolls that the caller may see count, undone ones included. One request reads the latest 20,000
    events at most, and fewer if they are very large: `next` leads to the earlier ones.
    """
    return await count_faces(call.read, query)


_TEXTS = {each.media_type: {"schema": {"type": "string"}} for each in FORMATS.values()}


@OPERATIONS.add("GET /transcript", MEMBER_CHECKED_LATER, tag="Story", responses={"200": {"content": _TEXTS}})
async def get_transcript(call: Call, query: TranscriptQuery) -> Response:
    """Read the log as a story.

    It is streamed, shows no more than the log shows the caller, and marks what was undone.
    Its language is that of `locale`, or else of `Accept-Language`.
    """
    chunks = write_transcript(call.read, query, words_of(call))
    return await streamed(chunks, FORMATS[query.format].media_type)
