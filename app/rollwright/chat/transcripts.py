"""Sending a transcript to whoever asked for it: as a file, or else as messages."""

import re
from bisect import bisect_right

from rollwright.chat.conversation import Conversation
from rollwright.chat.models import ChatFile
from rollwright.chat.replies import AfterCommit, Line
from rollwright.engine.chat.conversation import not_understood
from rollwright.engine.table import Named
from rollwright.messages import msg
from rollwright.tables.models.story import Chapter, TranscriptQuery
from rollwright.tables.transcript import transcript_part
from rollwright.text.matching import match_key
from rollwright.text.words import escape_for_chat

EXPORT = "export 导出 汇出 экспорт"
TRANSCRIPT_PART = 40_000
TRANSCRIPT_FILE = 1_000_000  # at most 4 MB, which every platform takes
_LONGEST_FILE_NAME = 60
_MORE = re.compile("([0-9]{1,15})( export)?")


def send_more(chat: Conversation, text: str, chapters: list[Named]) -> None:
    if not (typed := _MORE.fullmatch(match_key(text))):
        raise not_understood(msg("Give the number with which the last part of the transcript ended."))
    after = int(typed[1])
    begun = bisect_right(chapters, after, key=lambda each: chat.table.get(Chapter, each.id).first_seq)
    send_transcript(chat, chapters[begun - 1] if begun else None, after, is_export=bool(typed[2]))


def send_transcript(chat: Conversation, chapter: Named | None, after: int = 0, *, is_export: bool) -> None:
    words, as_a_file = chat.words, chat.origin.takes_files
    is_export &= as_a_file  # in messages, only the plain form is of use
    query = TranscriptQuery(
        chapter=chapter.id if chapter else None, format="sealdice" if is_export else "text"
    )
    title = chapter.name if chapter else chat.table.state.name

    async def part(committed: AfterCommit) -> str:
        length = TRANSCRIPT_FILE if as_a_file else TRANSCRIPT_PART
        text, next_after = await transcript_part(committed.read, query, words, after, length)
        if not text:  # a platform refuses an empty file
            return words.say("Nothing is recorded yet.")
        if as_a_file:
            line.file = ChatFile(name=_file_name(title, after, is_export), text=text)
            lines = [words.say("The transcript of {name}", name=words.name(title))]
        else:
            lines = [escape_for_chat(each) for each in text.splitlines()]
        if next_after is not None:
            number = f"{next_after} export" if is_export else next_after
            lines.append(words.say("`.log more {number}` sends the next part.", number=number))
        return "\n".join(lines)

    line = Line(chat.sender_id, later=part)
    chat.lines.append(line)


def _file_name(title: str, after: int, is_export: bool) -> str:
    """Its prefix keeps it from being a name that Windows reserves, such as `con`."""
    stem = re.sub(r"\W+", "_", title)[:_LONGEST_FILE_NAME].strip("_")
    return "-".join(filter(None, ["sealdice" if is_export else "log", stem, str(after or "")])) + ".txt"
