"""`.undo`, `.reveal`, `.note` and `.log`: the table's log."""

from collections.abc import Sequence
from contextlib import ExitStack, suppress
from itertools import count

from sqlalchemy import ColumnElement, select, true

from rollwright.chat.commands.characters import new_name
from rollwright.chat.reading import chat_games
from rollwright.chat.recording import recorded_chapter
from rollwright.chat.table_chat import TableChat
from rollwright.chat.transcripts import EXPORT, send_more, send_transcript
from rollwright.engine.chat import names
from rollwright.engine.chat.commands import chat_command
from rollwright.engine.chat.conversation import SECONDS_TO_NOTICE, not_understood, unread
from rollwright.engine.chat.words import END, LIST, NEW, OFF, ON
from rollwright.engine.event_texts import SeenEvent
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.store.schema import events
from rollwright.tables.event_types import EVENT_TYPES, EVENT_UNDONE, event_text, revealed_text
from rollwright.tables.log import last_import
from rollwright.tables.models.events import AboutEvent, Disclosure
from rollwright.tables.models.story import MAX_NOTE_LENGTH, NOTE, Chapter, NewChapter
from rollwright.tables.reveal import reveal_event
from rollwright.tables.story import add_note, create_chapter, end_chapter
from rollwright.tables.undo import PLAY_TYPES, undo_event
from rollwright.text.typed_words import Keywords
from rollwright.text.words import Words, translatable

MOST_EVENTS_SEARCHED = 10_000
_MOST_EVENTS_OF_A_MESSAGE = 1000
_MOST_UNDOS_TOLD = 3
_LONGEST_STEM = 190  # it leaves room in a name for a number
_LOG = {
    "new": NEW,
    "on": ON,
    "off": f"{OFF} 暂停 пауза",
    "end": f"{END} halt",
    "list": LIST,
    "get": "get 获取 получить",
    "export": EXPORT,
    "more": "more 更多 ещё",
}


def _last(chat: TableChat, text: str, *conditions: ColumnElement[bool]) -> int | None:
    """The last standing event that was told where this message was typed."""
    if text:  # `.undo 3` must not undo something else
        raise not_understood(msg("This command takes nothing after it."))
    table = chat.table
    told_here: ColumnElement[bool]
    if table.chat == "direct":
        told_here = (events.c.chat == "direct") & (events.c.member_id == table.viewer.member_id)
    elif table.chat:
        told_here = events.c.chat == table.chat
    else:  # a tabletop follows the feed, so it has shown the console's events too
        told_here = events.c.chat.is_distinct_from("direct")
    standing = select(events.c.seq).where(events.c.table_id == table.id, ~events.c.undone, told_here)
    recent = standing.where(
        events.c.seq > max(table.last_seq - MOST_EVENTS_SEARCHED, last_import(table)), *conditions
    )
    seq: int | None = table.connection.scalar(recent.order_by(events.c.seq.desc()).limit(1))
    return seq


@chat_command(
    "undo 撤销 отмена",
    help=translatable(
        "`.undo`: a GM takes back the last roll or change in this chat, and a player their own last "
        "change. Again takes back the one before"
    ),
    example=translatable(".undo"),
)
def _undo(chat: TableChat, text: str) -> None:
    chat.table.viewer.require_role("player")
    whose = true() if chat.table.is_gm else events.c.member_id == chat.table.viewer.member_id
    seq = _last(chat, text, events.c.type.in_(PLAY_TYPES), whose)
    if seq is None:
        raise Refusal(Error.not_undoable, msg("There is nothing to undo that was done in this chat."))
    _require_no_crossing_undo(chat)

    def tell(words: Words, undo: SeenEvent[AboutEvent]) -> str:
        assert undo.target
        return words.say(
            "{name} undoes this: {event}", name=chat.sender_name, event=event_text(words, undo.target)
        )

    with ExitStack() as stack:
        for game in chat_games():
            stack.enter_context(game.around_an_undo(chat))
        seqs = _made_by_one_message(chat, seq)
        for at, each in enumerate(seqs):
            chat.run(undo_event(each), tell, quiet=at >= _MOST_UNDOS_TOLD)
    if (more := len(seqs) - _MOST_UNDOS_TOLD) > 0:
        said = chat.words.count(
            "{n} more change of that message is undone.", "{n} more changes of that message are undone.", more
        )
        chat.say(said, secret=all(line.user for line in chat.lines))


def _made_by_one_message(chat: TableChat, last_seq: int) -> Sequence[int]:
    """The standing events of the message that made this one, the newest first."""
    last = events.alias()
    alike = select(events.c.seq).where(
        events.c.table_id == chat.table.id,
        events.c.seq.between(last_seq - _MOST_EVENTS_OF_A_MESSAGE, last_seq),
        events.c.type.in_(PLAY_TYPES),
        ~events.c.undone,
        last.c.table_id == events.c.table_id,
        last.c.seq == last_seq,
        events.c.at == last.c.at,
        events.c.request_id.is_not_distinct_from(last.c.request_id),
    )
    return chat.table.connection.scalars(alike.order_by(events.c.seq.desc())).all()


def _require_no_crossing_undo(chat: TableChat) -> None:
    """A player and a GM may both answer one slip, and the later message would undo the event before it."""
    for event_type, member_id in chat.recent_events(SECONDS_TO_NOTICE):
        if member_id == chat.table.viewer.member_id and event_type != NOTE.name:
            return
        if event_type == EVENT_UNDONE.name:
            detail = msg(
                "Someone else has only just undone something, so nothing is changed. "
                "To undo more, send this again in a few seconds."
            )
            raise Refusal(Error.not_undoable, detail)


@chat_command(
    "reveal 公开 раскрыть",
    help=translatable("`.reveal`: a GM shows everyone the last hidden roll"),
    example=translatable(".reveal"),
)
def _reveal(chat: TableChat, text: str) -> None:
    chat.table.viewer.require_role("gm")
    rolls = [name for name, each in EVENT_TYPES.items() if each.scorer]
    seq = _last(chat, text, events.c.type.in_(rolls), events.c.visibility != "public", ~events.c.revealed)
    if seq is None:
        raise Refusal(Error.not_hidden, msg("There is no hidden roll to reveal that was made in this chat."))

    def tell(words: Words, reveal: SeenEvent[Disclosure]) -> str:
        return words.say(
            "{name} reveals this: {event}", name=chat.sender_name, event=revealed_text(words, reveal.data)
        )

    chat.run(reveal_event(seq), tell)


@chat_command(
    "note 笔记 заметка",
    help=translatable("`.note The door gives way`: a line of the story. In a private chat it stays private"),
    example=translatable(".note The door gives way"),
    longest=MAX_NOTE_LENGTH,
)
def _note(chat: TableChat, text: str) -> None:
    if not text:
        raise not_understood(msg("The text is missing."))
    command = add_note.with_fields(text=text, visibility=chat.visibility)
    chat.run(command, lambda words, _: words.about(chat.sender_name, words.say("The note is written.")))


@chat_command(
    "log 日志 журнал",
    help=translatable(
        "`.log new First night`: a GM begins a chapter, which records the chat\n"
        "`.log off`, `.log on`, `.log end`: pause the recording, go on, or end the chapter\n"
        "`.log on First night`: go on with a chapter that has ended\n"
        "`.log list`: the chapters\n`.log get`: the transcript of the last one, or of one that you name\n"
        "`.log export`: the same, as a file for a log-colouring tool"
    ),
    example=translatable(".log new First night"),
    second_words=Keywords(_LOG),
)
def _log(chat: TableChat, text: str) -> None:
    word, rest = Keywords(_LOG).at_start(text)
    words, chapters = chat.words, chat.visible(Chapter)
    if word in ("get", "export"):
        rest = rest.removesuffix(" -f")  # SealDice's flag for a fresh copy, which ours always is
        chapter = chat.find(chapters, rest) if rest else next(reversed(chapters), None)
        send_transcript(chat, chapter, is_export=word == "export")
        return
    if word == "more":
        send_more(chat, rest, chapters)
        return
    if rest and word not in ("new", "on", "end"):
        raise unread(rest)
    if word == "list":
        listed = words.series(words.name(each.name) for each in chapters[-100:])
        chat.say_to_sender(listed or words.say("There is no chapter yet."))
        return
    if word:
        _switch_recording(
            chat, word, rest, next((each.id for each in chapters if each.status == "active"), None)
        )
    if recorded := recorded_chapter(chat):
        message = translatable("All chat here is recorded in the chapter {name}, until `.log off`.")
        chat.say_to_sender(words.say(message, name=words.name(recorded.name)))
    else:
        chat.say_to_sender(words.say("Chat is not recorded. `.log get` sends the transcript."))


def _switch_recording(chat: TableChat, word: str, name: str, chapter_id: str | None) -> None:
    chat.table.viewer.require_role("gm")
    if word in ("new", "on") and chat.origin.is_direct:
        raise not_understood(msg("Start recording in the channel, so that everyone knows of it."))
    if word == "new":
        if names.whole_matches(chat.visible(Chapter), name):  # `.log get` could not tell them apart
            raise not_understood(msg("A chapter has this name already: choose another."))
        if chapter_id:  # ended first, so that the reply says so
            chat.run(end_chapter(chapter_id))
        chapter_id = chat.run(create_chapter(NewChapter(name=new_name(name)))).answer.id
    elif name and (named := chat.find(chat.visible(Chapter), name)).id != chapter_id:
        if word == "end":
            detail = msg("This chapter has ended already. `.log get` and its name sends the transcript.")
            raise Refusal(Error.chapter_over, detail)
        chapter_id = _go_on_with(chat, chat.table.get(Chapter, named.id), chapter_id)
    elif chapter_id is None and word != "off":
        raise not_understood(msg("No chapter goes on. `.log on` and a name goes on with one that has ended."))
    elif word == "end":
        chat.run(end_chapter(str(chapter_id)))
    chat.switch(recording=chapter_id if word in ("new", "on") else None)


def _go_on_with(chat: TableChat, chapter: Chapter, active_id: str | None) -> str:
    """A chapter is one stretch of the log, so only the latest can be opened again. Another gets a sequel."""
    chapters, words = chat.visible(Chapter), chat.words
    if chapter.id == chapters[-1].id:
        with suppress(Refusal):  # as when it has been renamed or imported since
            chat.run(undo_event(chapter.last_seq or 0), quiet=True)
            return chapter.id
    sequels = (f"{chapter.name[:_LONGEST_STEM]} ({number})" for number in count(2))
    name = next(each for each in sequels if not names.whole_matches(chapters, each))
    if active_id:
        chat.run(end_chapter(active_id))
    message = translatable("{old} cannot be opened again, so it goes on as the chapter {new}.")
    said = words.say(message, old=words.name(chapter.name), new=words.name(name))
    return str(chat.run(create_chapter(NewChapter(name=name)), lambda *_: said).answer.id)
