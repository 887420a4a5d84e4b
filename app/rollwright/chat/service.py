"""Chat in one running process: from a message to its answer, with no more database work than it needs."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from sqlalchemy import Connection, select

from rollwright.chat import answering, seats
from rollwright.chat.answering import Answered
from rollwright.chat.commands import COMMANDS
from rollwright.chat.commands.help import help_text
from rollwright.chat.conversation import Origin
from rollwright.chat.models import ChatAnswer
from rollwright.chat.private_chats import (
    UsersTables,
    choose_table,
    question,
    table_for_message,
    tables_of_user,
)
from rollwright.chat.reading import TypedCommand, chat_games
from rollwright.chat.recording import ChannelFinder
from rollwright.chat.replies import Layout, Line, replies_of
from rollwright.engine.chat.commands import USUAL_LONGEST
from rollwright.engine.jobs import Job
from rollwright.refusal import Refusal
from rollwright.store.schema import game_tables
from rollwright.tables.access import Bearer, no_such_table
from rollwright.tables.service import Tables
from rollwright.tables.stored_table import StoredTable
from rollwright.text.words import words_for

_LONGEST_NAME_SHOWN = 60
RunJob = Callable[[Job[Any]], Awaitable[Any]]


class Chats:
    """For a message, each method gives the answer, and whether it is a replay."""

    def __init__(self, tables: Tables, run_job: RunJob) -> None:
        self._tables, self._run_job = tables, run_job
        self._channels = ChannelFinder(tables.database)

    async def in_channel(self, key_hash: bytes, channel: str, origin: Origin) -> tuple[ChatAnswer, bool]:
        if (typed := await self._read(origin.message.text)) is None:
            found = await self._channels.find(key_hash, channel)
            if not found.is_recording:
                return ChatAnswer(handled=False, table=found.table_id), False
        work = partial(
            answering.answer_in_channel, key_hash=key_hash, channel=channel, origin=origin, typed=typed
        )
        return await self._write(key_hash.hex() + channel, work, origin)

    async def direct(self, key_hash: bytes, user_id: str, origin: Origin) -> tuple[ChatAnswer, bool]:
        if (typed := await self._read(origin.message.text)) is None:
            return ChatAnswer(handled=False), False
        database, replay = self._tables.database, answering.replay_key(origin)
        tables = await database.read(
            partial(table_for_message, key_hash=key_hash, user_id=user_id, replay=replay)
        )
        if tables.in_use is None or typed.name == "table":
            if origin.is_late:
                return await self._finish(answering.skipped(origin), origin)
            reply = partial(
                _reply_without_a_table,
                key_hash=key_hash,
                user_id=user_id,
                tables=tables,
                origin=origin,
                typed=typed,
            )
            is_a_choice = tables.ids and typed.name == "table"
            answered = await (database.write(user_id, reply) if is_a_choice else database.read(reply))
            return await self._finish(answered, origin)
        table_id = tables.in_use
        work = partial(
            answering.answer_direct, key_hash=key_hash, table_id=table_id, origin=origin, typed=typed
        )
        return await self._write(table_id, work, origin)

    async def at_table(self, table_id: str, bearer: Bearer, origin: Origin) -> tuple[ChatAnswer, bool]:
        if (typed := await self._read(origin.message.text)) is None:
            channel = await self._tables.read(
                table_id, bearer, lambda at: seats.channel_at(at.connection, at.id)
            )
            if not channel.recording:
                return ChatAnswer(handled=False, table=table_id), False
        work = partial(answering.answer_member, table_id=table_id, bearer=bearer, origin=origin, typed=typed)
        return await self._write(table_id, work, origin)

    async def tables_of(self, key_hash: bytes, user_id: str) -> list[str]:
        found = await self._tables.database.read(partial(tables_of_user, key_hash=key_hash, user_id=user_id))
        return list(found.ids)

    async def _read(self, text: str) -> TypedCommand | None:
        """A long sheet takes a good part of a second, which the event loop cannot spare."""
        if len(text) <= USUAL_LONGEST or not COMMANDS.command_in(text[:USUAL_LONGEST]):
            return COMMANDS.read_message(text)
        typed: TypedCommand | None = await self._run_job(
            Job(partial(COMMANDS.read_message, text), is_light=False)
        )
        return typed

    async def _write(
        self, lane: str, work: Callable[[Connection], Answered], origin: Origin
    ) -> tuple[ChatAnswer, bool]:
        answered = await self._tables.database.write(lane, work)
        if answered.has_written and answered.table_id:
            self._tables.announce(answered.table_id)
        return await self._finish(answered, origin)

    async def _finish(self, answered: Answered, origin: Origin) -> tuple[ChatAnswer, bool]:
        for line in answered.lines:
            if line.later and answered.words:
                try:
                    line.text = await line.later(_AfterCommit(self._tables, self._run_job, answered))
                except Refusal as refusal:
                    line.text = answered.words.render(refusal.message)
        layout = Layout(origin.message.max_length, origin.user is not None, _heading(answered, origin))
        answer = ChatAnswer(
            handled=answered.words is not None,
            replies=replies_of(answered.lines, layout, answered.pings),
            table=answered.table_id,
            events=answered.events,
            locale=answered.words.locale if answered.words else None,
            skipped=answered.is_skipped,
        )
        return answer, answered.is_replay


@dataclass(frozen=True, slots=True)
class _AfterCommit:
    tables: Tables
    run_job: RunJob
    answered: Answered

    async def run(self, job: Job[Any]) -> Any:
        return await self.run_job(job)

    async def read(self, query: Callable[[StoredTable], Any]) -> Any:
        def work(connection: Connection) -> Any:
            row = connection.execute(select(game_tables).filter_by(id=self.answered.table_id)).first()
            if row is None or self.answered.viewer is None:
                raise no_such_table()
            return query(StoredTable(connection, row, self.answered.viewer))

        return await self.tables.database.read(work)


def _reply_without_a_table(
    connection: Connection,
    key_hash: bytes,
    user_id: str,
    tables: UsersTables,
    origin: Origin,
    typed: TypedCommand,
) -> Answered:
    """In the language of one of the sender's tables, since a private chat has none of its own."""
    locale = seats.channel_at(connection, tables.ids[0]).locale if tables.ids else None
    words = words_for(locale) if locale else origin.words
    if not tables.ids:
        text = words.say(
            "First give any command in your group, such as `.help`. Then I know which table is yours."
        )
    elif typed.name == "table":
        text = choose_table(connection, key_hash, user_id, typed.text, words)
    else:
        text = question(connection, tables, words)
    lines = [text, help_text(COMMANDS, words, typed.text, chat_games())] if typed.name == "help" else [text]
    return Answered(words, lines=[Line(user_id, each) for each in lines])


def _heading(answered: Answered, origin: Origin) -> str:
    if not (origin.user and answered.words and (name := answered.table_name)):
        return ""
    name = name if len(name) <= _LONGEST_NAME_SHOWN else name[: _LONGEST_NAME_SHOWN - 1] + "…"
    return answered.words.say("At the table {name}:", name=answered.words.name(name))
