"""The routes of the log: pages, `sync`, the live stream, the export, statistics and the transcript."""

import re
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from functools import partial
from typing import TypeVar

from fastapi.sse import KEEPALIVE_COMMENT
from starlette.responses import Response

from rollwright.engine.events import AnyEvent
from rollwright.engine.routes import TABLE
from rollwright.http.access import KEY_OR_TOKEN, MEMBER, MEMBER_CHECKED_LATER
from rollwright.http.calls import Call, bad_parameter
from rollwright.http.headers import header
from rollwright.http.metrics import OPEN_FEEDS
from rollwright.http.operations import Endpoints
from rollwright.http.streams import WhileConnected, streamed
from rollwright.http.texts import words_asked_for, words_of
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.tables.access import Bearer
from rollwright.tables.export import export_table as export_chunks
from rollwright.tables.log import page_of_events, stored_event
from rollwright.tables.models.events import EventPage, EventQuery, Ticket
from rollwright.tables.models.statistics import Statistics, StatisticsQuery
from rollwright.tables.models.story import TranscriptQuery
from rollwright.tables.models.sync import StreamQuery, Sync, SyncPlace, SyncQuery
from rollwright.tables.models.tables import Export
from rollwright.tables.rendering import Rendered, page_json, rendered
from rollwright.tables.statistics import count_faces
from rollwright.tables.sync import SyncAnswer, sync_answer
from rollwright.tables.tickets import bearer_of, issue_ticket
from rollwright.tables.transcript import write_transcript
from rollwright.text.transcripts import FORMATS

OPERATIONS = Endpoints(TABLE, "Events")

# An event's `seq`; or a `sync` answer's `as_of_seq`, `epoch` and any `next`.
_MESSAGE_ID = re.compile(
    r"(?P<since>[0-9]{1,15})(\.(?P<epoch>[0-9a-f]{1,64})(\.(?P<cursor>[0-9a-f]{1,64}))?)?"
)

T = TypeVar("T")


@OPERATIONS.add("GET /events", MEMBER, answers_with=EventPage)
async def list_events(call: Call, query: EventQuery) -> Response:
    """List events, oldest first.

    For the latest ones, send a `before` past the end. Filters match only what the caller may see, and a
    value that can match nothing is refused. With `member`, `since`, `until` or a `type` that ends in `*`, a
    page searches 50,000 events at most: go on until `next` is null.
    """
    words = words_asked_for(call)
    page = await call.read(lambda table: page_json(*page_of_events(table, query, words), table.last_seq))
    return Response(page, media_type="application/json")


@OPERATIONS.add("GET /sync", MEMBER, answers_with=Sync)
async def sync_table(call: Call, query: SyncQuery) -> Response:
    """Get all that a screen shows, or what has changed in it.

    The first call gives everything that the caller may see, and the operations that it may send. Later
    calls send back `as_of_seq` as `since`, with `epoch`, and get only what differs. A cache that applies each
    answer stays equal to a fresh one. An answer holds up to 1,000 resources, or about 2 MB of them: while
    `next` is not null, ask again with it as `cursor`. A call with `wait` counts as an open feed.
    """
    words = words_asked_for(call)
    answer = None
    if query.wait:
        answers = call.services.tables.feed.follow_sync(call.table_id, call.bearer(), query, words)
        answer = await _first_news(call, answers, query.wait)
    answer = answer or await call.read(partial(sync_answer, place=query, words=words))
    return Response(answer.json, media_type="application/json")


async def _first_news(
    call: Call, answers: AsyncGenerator[SyncAnswer | None], seconds: int
) -> SyncAnswer | None:
    """Or else the first answer, which says that there is none.

    None if the news builds on a whole answer that the caller was not sent, and so must be read again.
    """
    with OPEN_FEEDS.track_inprogress():
        async with aclosing(answers):
            first = await anext(answers)
            assert first
            if not first.is_news:
                async with WhileConnected(call.receive, seconds):
                    async for answer in answers:
                        if answer:
                            return None if first.is_whole else answer
            return first


@OPERATIONS.add(
    "GET /events/stream",
    MEMBER_CHECKED_LATER,
    errors=[Error.past_end_of_log],
    headers=[header("Last-Event-ID", "Resume after the message with this `id`.")],
    security=[*KEY_OR_TOKEN, {"ticket": []}],
    responses={"200": {"content": {"text/event-stream": {"schema": {"type": "string"}}}}},
)
async def stream_events(call: Call, query: StreamQuery) -> Response:
    """Follow the log, as server-sent events.

    Each message's `id` is the event's `seq`, and its `data` is the event. With `sync=true`, each message is
    named `sync`, and its `data` is an answer of `GET /sync`; the first comes at once. Either way, a reader
    that comes back with `Last-Event-ID` gets no gap and no duplicate.
    """
    feed, words = call.services.tables.feed, words_asked_for(call)
    bearer = await _bearer(call, query.ticket)
    if query.sync:
        answers = feed.follow_sync(call.table_id, bearer, _resumed(call) or query, words)
        return await streamed(_messages(answers, _sync_message), "text/event-stream")
    after = place.since or 0 if (place := _resumed(call)) else query.after
    batches = feed.follow(call.table_id, bearer, after, words)
    return await streamed(_messages(batches, _event_messages), "text/event-stream")


async def _bearer(call: Call, ticket: str | None) -> Bearer:
    if ticket is None:
        return call.bearer()
    find = partial(bearer_of, table_id=call.table_id, ticket=ticket, key_hashes=call.services.key_hashes)
    return await call.services.tables.database.read(find)


def _resumed(call: Call) -> SyncPlace | None:
    if not (last_id := call.header(b"last-event-id")):
        return None
    if not (parts := _MESSAGE_ID.fullmatch(last_id)):
        raise bad_parameter("Last-Event-ID", msg("Send the `id` of the last message that you received."))
    return SyncPlace.model_validate(parts.groupdict())


async def _messages(items: AsyncGenerator[T], write: Callable[[T], bytes]) -> AsyncGenerator[bytes]:
    """A refusal is the answer at first. Later it ends the stream, and the reader meets it on coming back."""
    OPEN_FEEDS.inc()
    try:  # each `with` would be two more objects for the garbage collector to walk, in every feed
        yield write(await anext(items)) or KEEPALIVE_COMMENT
        try:
            while True:  # a loop's variable would keep the last item for as long as the feed idles
                yield write(await anext(items)) or KEEPALIVE_COMMENT
        except (Refusal, StopAsyncIteration):
            return
    finally:
        OPEN_FEEDS.dec()
        await items.aclose()


def _event_messages(batch: list[Rendered]) -> bytes:
    # The JSON has no line break, so it is one `data` line.
    return b"".join([b"data: %b\nid: %d\n\n" % (each.json, each.seq) for each in batch])


def _sync_message(answer: SyncAnswer | None) -> bytes:
    if answer is None:
        return b""
    message_id = ".".join(str(part) for _, part in answer.place if part is not None)
    return b"event: sync\ndata: %b\nid: %b\n\n" % (answer.json, message_id.encode())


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
