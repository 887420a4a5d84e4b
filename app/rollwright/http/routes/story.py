"""The routes of notes, chapters and the transcript."""

from starlette.responses import Response

from rollwright.engine.routes import TABLE, Routes
from rollwright.http.access import MEMBER_CHECKED_LATER
from rollwright.http.calls import Call
from rollwright.http.operations import Endpoints, operation_of
from rollwright.http.streams import streamed
from rollwright.http.texts import words_of
from rollwright.refusal import Error
from rollwright.tables import chapters
from rollwright.tables.models.story import Chapter, ChapterEvent, NoteEvent, TranscriptQuery
from rollwright.tables.notes import add_note
from rollwright.tables.transcript import write_transcript
from rollwright.text.transcripts import FORMATS

_story = Routes(TABLE, "Story")
_story.command("POST /notes", add_note, NoteEvent)

_chapters = Routes(f"{TABLE}/chapters", "Story")
_chapters.command("POST", chapters.create_chapter, Chapter, creates=True)
_chapters.query("GET", chapters.list_chapters)
_chapters.query("GET /{chapter_id}", chapters.get_chapter)
_chapters.command("PATCH /{chapter_id}", chapters.update_chapter, Chapter, [Error.external_id_taken])
_chapters.command("POST /{chapter_id}/end", chapters.end_chapter, ChapterEvent, [Error.chapter_over])

_TEXTS = {each.media_type: {"schema": {"type": "string"}} for each in FORMATS.values()}

OPERATIONS = Endpoints(TABLE, "Story")
OPERATIONS.extend(map(operation_of, [*_story, *_chapters]))


@OPERATIONS.add("GET /transcript", MEMBER_CHECKED_LATER, responses={"200": {"content": _TEXTS}})
async def get_transcript(call: Call, query: TranscriptQuery) -> Response:
    """Read the log as a story.

    It is streamed, shows no more than the log shows the caller, and marks what was undone.
    Its language is that of `locale`, or else of `Accept-Language`.
    """
    return await streamed(
        write_transcript(call.read, query, words_of(call)), FORMATS[query.format].media_type
    )
