"""Notes and chapters, and the transcript that tells a log as a story."""

from typing import Annotated, Literal

from pydantic import Field

from rollwright.engine.edit_texts import changes
from rollwright.engine.edits import Edit
from rollwright.engine.event_texts import SeenEvent
from rollwright.engine.event_types import EventType, ResourceEvents
from rollwright.engine.events import Seq
from rollwright.engine.resources import (
    Id,
    PageQuery,
    Resource,
    TablePage,
    Tagged,
    TagsPatch,
    Visibility,
)
from rollwright.engine.routes import answered_as
from rollwright.messages import msg
from rollwright.metadata import Metadata
from rollwright.shapes import NOT_BLANK, STORABLE, Input, Name, Shape, open_set
from rollwright.text.rolls import USUAL_LENGTH
from rollwright.text.words import Words, escape_for_chat, translatable

MAX_NOTE_LENGTH = 10_000


class Note(Input):
    """A piece of narration."""

    text: Annotated[str, Field(min_length=1, max_length=MAX_NOTE_LENGTH), STORABLE, NOT_BLANK]
    """What is told. It may have several lines."""


class NewNote(Note):
    """A note to write in the log."""

    visibility: Visibility = "public"
    """`private` shows it to its writer and the GMs alone."""
    metadata: Metadata = {}
    """Any JSON object of up to 4 KiB. It comes back on the event."""


class NewChapter(Tagged):
    """A chapter to begin."""

    name: Name
    """The chapter's name."""


class Chapter(Resource):
    """A stretch of the log, such as an evening of play."""

    kind = "chapter"
    noun = msg("chapter")

    name: Name
    """The chapter's name."""
    status: Annotated[str, open_set("active", "finished")] = "active"
    """Whether it goes on. At most one chapter does."""
    first_seq: Seq
    """The event that began it."""
    last_seq: Seq | None = None
    """Its last event; null while it goes on."""

    def listed_status(self) -> str:
        return self.status

    def invariants(self) -> dict[str, bool]:
        return {
            "status": self.status == ("active" if self.last_seq is None else "finished"),
            "first_seq": 1 < self.first_seq <= (self.first_seq if self.last_seq is None else self.last_seq),
        }


class ChapterPatch(TagsPatch):
    """Changes to a chapter."""

    name: Name | None = None
    """The chapter's name."""


class ChapterQuery(PageQuery):
    status: Id | None = None
    """Only those with this status: `active` finds the one that goes on."""


class ChapterList(TablePage[Chapter]):
    """A table's chapters."""


@answered_as("ChapterEvent")
class ChapterChange(Shape):
    """A chapter after a change."""

    chapter: Chapter
    """The chapter as it now stands."""


class ChapterEdit(Edit, ChapterChange):
    """An edited chapter."""


def _note_text(words: Words, event: SeenEvent[Note]) -> str:
    text = escape_for_chat(event.data.text)
    text = words.about(escape_for_chat(event.member_name), text) if event.member_name else text
    return text if len(text) <= USUAL_LENGTH else text[: USUAL_LENGTH - 1] + "…"


_EVENTS = ResourceEvents(Chapter, "chapter", ("chapter",))
CHAPTER_CREATED = _EVENTS("created", ChapterChange, translatable("The chapter {name} begins"))
CHAPTER_UPDATED = _EVENTS("updated", ChapterEdit, translatable("The chapter {name} is changed"), changes)
CHAPTER_ENDED = _EVENTS("ended", ChapterChange, translatable("The chapter {name} ends"))
NOTE = EventType("note", Note, _note_text, public=("text",))


class TranscriptQuery(Shape):
    format: Literal["text", "markdown", "html", "sealdice"] = "text"
    """Plain text, Markdown, a whole HTML page, or the text that SealDice's log-colouring tools read."""
    chapter: Id | None = None
    """Only the chapter with this id."""
    time_zone: Id = "UTC"
    """The zone of its days and times, such as `Asia/Shanghai`."""
