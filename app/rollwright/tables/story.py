"""Chapters, which divide the log into evenings of play, and notes, which narrate in it."""

from sqlalchemy import func, select

from rollwright.engine.commands import Outcome, changed
from rollwright.engine.routes import TABLE, Routes
from rollwright.engine.table import TableView
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.store.schema import ResourceRow
from rollwright.tables.models import story as models
from rollwright.tables.stored_table import StoredTable
from rollwright.validation import patched

CHAPTERS = Routes(f"{TABLE}/chapters", "Story", models.Chapter)
CHAPTER = CHAPTERS.by_id("chapter_id")


@Routes(TABLE, "Story").command("POST /notes", models.NOTE)
def add_note(table: TableView, body: models.NewNote) -> Outcome[models.Note]:
    """Write a note in the log.

    It is for narration or talk, and changes nothing else. It is an event, so it reaches the feed and the
    transcript. A private one is seen by its writer and the GMs.
    """
    return Outcome(models.Note.part_of(body), visibility=body.visibility, metadata=body.metadata)


@CHAPTERS.command("POST", models.CHAPTER_CREATED, minimum_role="gm")
def create_chapter(table: StoredTable, body: models.NewChapter) -> Outcome[models.ChapterChange]:
    """Begin a chapter.

    If another goes on, that one ends.
    """
    chapter = models.Chapter(
        **dict(body), id=table.new_id(models.Chapter), version=1, first_seq=table.last_seq + 1
    )
    ids = select(func.max(ResourceRow.id)).filter_by(table_id=table.id, kind=models.Chapter.kind)
    saved = [chapter]
    if last := table.load(models.Chapter, table.connection.scalar(ids) or ""):
        # The last chapter is touched even if it is over. Otherwise undoing its end would leave two active.
        saved.insert(0, _ended(last, table.last_seq) if last.status == "active" else last)
    return Outcome(models.ChapterChange(chapter=chapter), saved)


@CHAPTERS.query("GET")
def list_chapters(table: TableView, query: models.ChapterQuery) -> models.ChapterList:
    """List the chapters.

    At most one is active, and `status=active` finds it. Send a chapter's id as `chapter` to the list of
    events or to the transcript, to get only its part of the log.
    """
    return models.ChapterList(**table.page(models.Chapter, query))


@CHAPTER.query("GET")
def get_chapter(table: TableView, chapter_id: str) -> models.Chapter:
    """Read a chapter.

    A chapter is the events from `first_seq` to `last_seq`, which is null while it goes on.
    """
    return table.get(models.Chapter, chapter_id)


@CHAPTER.command("PATCH", models.CHAPTER_UPDATED, minimum_role="gm")
def update_chapter(
    table: TableView, chapter: models.Chapter, body: models.ChapterPatch
) -> Outcome[models.ChapterEdit]:
    """Change a chapter's name or metadata.

    It is for a GM, and works on a finished chapter too. Which events it holds cannot be changed.
    """
    return changed(models.ChapterEdit, patched(chapter, body.changes()))


@CHAPTER.command("POST /end", models.CHAPTER_ENDED, [Error.chapter_over], minimum_role="gm")
def end_chapter(table: StoredTable, chapter: models.Chapter) -> Outcome[models.ChapterChange]:
    """End a chapter.

    It is for a GM. This event is the chapter's last, and later ones belong to no chapter until another
    begins.
    """
    if chapter.status != "active":
        raise Refusal(Error.chapter_over, msg("This chapter is over already: begin a new one."))
    return changed(models.ChapterChange, _ended(chapter, table.last_seq + 1))


def _ended(chapter: models.Chapter, last_seq: int) -> models.Chapter:
    return chapter.replace(status="finished", last_seq=last_seq)
