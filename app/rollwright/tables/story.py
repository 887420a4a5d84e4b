"""Chapters, which divide the log into evenings of play, and notes, which narrate in it."""

from sqlalchemy import func, select

from rollwright.engine.commands import Outcome, changed
from rollwright.engine.routes import TABLE, Routes
from rollwright.engine.table import TableView
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.store.schema import ResourceRow
from rollwright.tables.models.story import (
    CHAPTER_CREATED,
    CHAPTER_ENDED,
    CHAPTER_UPDATED,
    NOTE,
    Chapter,
    ChapterChange,
    ChapterEdit,
    ChapterList,
    ChapterPatch,
    ChapterQuery,
    NewChapter,
    NewNote,
    Note,
)
from rollwright.tables.stored_table import StoredTable
from rollwright.validation import patched

CHAPTERS = Routes(f"{TABLE}/chapters", "Story", Chapter)
CHAPTER = CHAPTERS.by_id("chapter_id")


@Routes(TABLE, "Story").command("POST /notes", NOTE)
def add_note(table: TableView, body: NewNote) -> Outcome[Note]:
    """Write a note in the log."""
    return Outcome(Note.part_of(body), visibility=body.visibility, metadata=body.metadata)


@CHAPTERS.command("POST", CHAPTER_CREATED, minimum_role="gm")
def create_chapter(table: StoredTable, body: NewChapter) -> Outcome[ChapterChange]:
    """Begin a chapter.

    If another goes on, that one ends.
    """
    chapter = Chapter(**dict(body), id=table.new_id(Chapter), version=1, first_seq=table.last_seq + 1)
    ids = select(func.max(ResourceRow.id)).filter_by(table_id=table.id, kind=Chapter.kind)
    saved = [chapter]
    if last := table.load(Chapter, table.connection.scalar(ids) or ""):
        # The last chapter is touched even if it is over. Otherwise undoing its end would leave two active.
        saved.insert(0, _ended(last, table.last_seq) if last.status == "active" else last)
    return Outcome(ChapterChange(chapter=chapter), saved)


@CHAPTERS.query("GET")
def list_chapters(table: TableView, query: ChapterQuery) -> ChapterList:
    """List the chapters."""
    return ChapterList(**table.page(Chapter, query))


@CHAPTER.query("GET")
def get_chapter(table: TableView, chapter_id: str) -> Chapter:
    """Read a chapter."""
    return table.get(Chapter, chapter_id)


@CHAPTER.command("PATCH", CHAPTER_UPDATED, minimum_role="gm")
def update_chapter(table: TableView, chapter: Chapter, body: ChapterPatch) -> Outcome[ChapterEdit]:
    """Change a chapter's name or metadata."""
    return changed(ChapterEdit, patched(chapter, body.changes()))


@CHAPTER.command("POST /end", CHAPTER_ENDED, [Error.chapter_over], minimum_role="gm")
def end_chapter(table: StoredTable, chapter: Chapter) -> Outcome[ChapterChange]:
    """End a chapter."""
    if chapter.status != "active":
        raise Refusal(Error.chapter_over, msg("This chapter is over already: begin a new one."))
    return changed(ChapterChange, _ended(chapter, table.last_seq + 1))


def _ended(chapter: Chapter, last_seq: int) -> Chapter:
    return chapter.replace(status="finished", last_seq=last_seq)
