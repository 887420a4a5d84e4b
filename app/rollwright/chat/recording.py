"""Ordinary chat: finding out cheaply whether a chapter records it, and writing it as notes if so."""

import asyncio
from collections.abc import Collection
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select

from rollwright.chat.conversation import Conversation
from rollwright.chat.joining import name_of
from rollwright.chat.mentions import with_names
from rollwright.chat.replies import split_at_lines
from rollwright.engine.viewers import Viewer
from rollwright.store.database import Database
from rollwright.store.schema import chat_channels, game_tables
from rollwright.tables.members import free_name
from rollwright.tables.models.story import MAX_NOTE_LENGTH, Chapter, NewNote
from rollwright.tables.story import add_note

_MOST_AT_ONCE = 500
_FIND = (
    select(game_tables.c.key_hash, game_tables.c.external_id, game_tables.c.id, chat_channels.c.recording)
    .outerjoin(chat_channels)
    .where(
        game_tables.c.key_hash.in_(bindparam("keys")), game_tables.c.external_id.in_(bindparam("channels"))
    )
)

_Asked = tuple[bytes, str]


class Found(NamedTuple):
    table_id: str | None = None
    is_recording: bool = False


class ChannelFinder:
    """Most messages are ordinary chat. Those that arrive during one read share the next."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[tuple[_Asked, asyncio.Future[Found]]] = []
        self._reader: asyncio.Task[None] | None = None

    async def find(self, key_hash: bytes, channel: str) -> Found:
        answer: asyncio.Future[Found] = asyncio.get_running_loop().create_future()
        self._waiting.append(((key_hash, channel), answer))
        self._reader = self._reader or asyncio.create_task(self._read_all())
        return await answer

    async def _read_all(self) -> None:
        while batch := self._waiting[:_MOST_AT_ONCE]:
            del self._waiting[:_MOST_AT_ONCE]
            failure, found = None, {}
            try:
                found = await self._database.read(partial(_find, wanted={asked for asked, _ in batch}))
            except Exception as error:
                failure = error
            for asked, answer in batch:
                if answer.done():  # its caller has left
                    continue
                if failure:
                    answer.set_exception(failure)
                else:
                    answer.set_result(found.get(asked, Found()))
        self._reader = None


def _find(connection: Connection, wanted: Collection[_Asked]) -> dict[_Asked, Found]:
    keys, channels = (list(set(part)) for part in zip(*wanted, strict=True))
    rows = connection.execute(_FIND, {"keys": keys, "channels": channels})
    return {(row.key_hash, row.external_id): Found(row.id, row.recording is not None) for row in rows}


def recorded_chapter(chat: Conversation) -> Chapter | None:
    """The chapter may have been ended from the console, or undone."""
    chapter = chat.table.load(Chapter, chat.channel.recording) if chat.channel.recording else None
    return chapter if chapter and chapter.status == "active" else None


def record(chat: Conversation) -> None:
    """All that is said in the channel is recorded. Only a command makes someone a member."""
    if recorded_chapter(chat) is None:
        chat.switch(recording=None)
        return
    if chat.origin.user:
        speaker = chat.table.viewer
        name = speaker.name if speaker.member_id else free_name(chat.table, name_of(chat.origin.user))
        chat.table.viewer = Viewer(speaker.member_id or None, "player", name)
    for part in split_at_lines(with_names(chat.origin.message.text, chat.origin.mentioned), MAX_NOTE_LENGTH):
        chat.run(add_note(NewNote(text=part)), quiet=True)
