"""One message as one transaction: finding or making its table and member, and all or nothing after that."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import starmap

from sqlalchemy import Connection

from rollwright.chat import seats
from rollwright.chat.channel_tables import KEYS_OWN_MEMBER, NEW_CHANNEL, make_table
from rollwright.chat.commands import COMMANDS
from rollwright.chat.conversation import Origin
from rollwright.chat.joining import join, name_of, was_removed
from rollwright.chat.models import ChatPing
from rollwright.chat.reading import TypedCommand
from rollwright.chat.recording import record
from rollwright.chat.replies import Line
from rollwright.chat.seats import Channel, Seat, Sender
from rollwright.chat.table_chat import TableChat
from rollwright.engine.events import AnyEvent
from rollwright.engine.viewers import ANYONE, Viewer
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.store.precompiled import AnyRow, execute_sql
from rollwright.store.queries import lock_name
from rollwright.tables.access import Bearer, authenticate
from rollwright.tables.log import get_event
from rollwright.tables.replays import recall, remember
from rollwright.tables.stored_table import StoredTable
from rollwright.text.words import Words, on_one_line, words_for


@dataclass(slots=True)
class Answered:
    words: Words | None = None
    """None for ordinary chat."""
    table_id: str | None = None
    viewer: Viewer | None = None
    lines: list[Line] = field(default_factory=list)
    events: list[AnyEvent] = field(default_factory=list)
    has_written: bool = False
    is_replay: bool = False
    table_name: str | None = None
    """Each private reply names its table."""
    pings: list[ChatPing] = field(default_factory=list)
    is_skipped: bool = False


def skipped(origin: Origin, locale: str | None = None, table_id: str | None = None) -> Answered:
    """The answer to a late command."""
    assert origin.user
    words = words_for(locale) if locale else origin.words
    said = words.say(
        "Commands that waited more than a few minutes are skipped. Send again any that you still want."
    )
    reader = origin.user.id if origin.is_direct else None
    return Answered(words, table_id, lines=[Line(reader, said)], is_skipped=True)


def replay_key(origin: Origin, member_id: str | None = None) -> dict[str, str]:
    """Message ids are kept apart from a member's idempotency keys, and direct messages' from a channel's."""
    if origin.message.message_id is None:
        return {}
    sender = f"user:{origin.user.id}" if origin.user else f"member:{member_id}"
    return {
        "member_id": f"{'direct' if origin.is_direct else 'chat'}:{sender}",
        "key": origin.message.message_id,
    }


def answer_in_channel(
    connection: Connection, key_hash: bytes, channel: str, origin: Origin, typed: TypedCommand | None
) -> Answered:
    row = seats.lock_channel(connection, key_hash, channel)
    if row is None and typed:
        lock_name(connection, key_hash + channel.encode())  # another first message waits here
        row = seats.lock_channel(connection, key_hash, channel)
    if row or not typed:
        return _answer_user(connection, row, origin, typed)
    if origin.is_late:
        return skipped(origin)

    def new_table() -> AnyRow | None:
        make_table(connection, key_hash, channel, on_one_line(channel).strip() or KEYS_OWN_MEMBER)
        return seats.lock_channel(connection, key_hash, channel)

    return _carry_out(connection, new_table, None, NEW_CHANNEL, origin, typed)


def answer_direct(
    connection: Connection, key_hash: bytes, table_id: str, origin: Origin, typed: TypedCommand
) -> Answered:
    return _answer_user(connection, seats.lock_table(connection, key_hash, table_id), origin, typed)


def answer_member(
    connection: Connection, table_id: str, bearer: Bearer, origin: Origin, typed: TypedCommand | None
) -> Answered:
    row, viewer = authenticate(connection, table_id, bearer, lock=True)
    sender = seats.sender_at(connection, table_id, str(viewer.member_id), is_user_id=False)
    return _answer_once(connection, row, sender, origin, typed)


def _answer_user(
    connection: Connection, row: AnyRow | None, origin: Origin, typed: TypedCommand | None
) -> Answered:
    assert origin.user
    if row is None:
        return Answered()
    sender = seats.sender_at(connection, row.id, origin.user.id, is_user_id=True)
    return _answer_once(connection, row, sender, origin, typed)


def _answer_once(
    connection: Connection, row: AnyRow, sender: Sender | None, origin: Origin, typed: TypedCommand | None
) -> Answered:
    key = replay_key(origin, sender and sender.viewer.member_id)
    if key and (first := recall(connection, row.id, key)):
        return _replay(connection, row, sender, first.answer)
    channel = seats.channel_at(connection, row.id)
    is_silent = channel.silent and not origin.is_direct and not (typed and typed.name == "bot")
    if is_silent or not (typed or channel.recording):
        return Answered(table_id=row.id)
    if typed and origin.is_late:
        return skipped(origin, channel.locale, row.id)
    answered = _carry_out(connection, lambda: row, sender, channel, origin, typed)
    if not answered.has_written:
        answered.table_id = row.id
        _remember(connection, row.id, key, answered)
    return answered


def _carry_out(
    connection: Connection,
    table_row: Callable[[], AnyRow | None],
    sender: Sender | None,
    channel: Channel,
    origin: Origin,
    typed: TypedCommand | None,
) -> Answered:
    """A refusal rolls back to a savepoint, since other requests share the transaction."""
    execute_sql(connection, "SAVEPOINT message")
    row, words = table_row(), words_for(channel.locale) if channel.locale else origin.words
    assert row
    # Someone with no member gets the empty id, which owns nothing.
    viewer = (
        sender.viewer if sender else Viewer("", "spectator", name_of(origin.user) if origin.user else None)
    )
    table = StoredTable(connection, row, viewer)
    chat = TableChat(table, origin, channel, words, (sender and sender.seat) or Seat())
    try:
        if typed:
            _perform(chat, sender, typed)
        else:
            record(chat)
    except Refusal as refusal:
        name = table.state.name  # read first, since the rollback may take a new table away
        connection.exec_driver_sql("ROLLBACK TO SAVEPOINT message")
        if typed:
            chat.refuse(refusal, _example_for(chat, refusal))
            chat.finish()
        elif refusal.code is not Error.forbidden:
            chat.switch(recording=None)
            chat.say(words.say("The recording has stopped. {cause}", cause=words.render(refusal.message)))
        return Answered(words if chat.lines else None, lines=chat.lines, table_name=name)
    events = [] if chat.moved_to else chat.events
    answered = Answered(
        chat.words if typed else None, chat.moved_to or row.id, table.viewer, chat.lines, events
    )
    answered.has_written, answered.table_name = True, _name_if_needed(table, chat.lines)
    answered.pings = list(chat.pings.values())
    _remember(connection, chat.moved_to or row.id, replay_key(origin, viewer.member_id), answered)
    return answered


def _perform(chat: TableChat, sender: Sender | None, typed: TypedCommand) -> None:
    user = chat.origin.user
    # Whoever manages the channel keeps the commands about the channel, even after being removed.
    needs_no_member = user and user.admin and typed.name in ("table", "bot")
    if user and not sender and not (needs_no_member and was_removed(chat.table, user.id)):
        sender = join(chat, user)
    chat.perform(typed, COMMANDS)
    if sender:
        in_channel = user.id if user and not chat.origin.is_direct else None
        seats.save_seat(chat.table.connection, chat.table.id, sender, chat.seat, in_channel)
    chat.finish()


def _name_if_needed(table: StoredTable, lines: list[Line]) -> str | None:
    return table.state.name if any(line.user for line in lines) else None


def _example_for(chat: TableChat, refusal: Refusal) -> str | None:
    """An example helps with what was typed wrongly. Someone who lacks the right needs a GM instead."""
    if refusal.code is not Error.forbidden:
        return chat.words.say(chat.command.example) if chat.command and refusal.code.status != 409 else None
    if chat.origin.user and chat.channel.seat_is_free and refusal.example is ...:
        no_gm = msg("Nobody is the GM yet: `.gm` in the channel takes the seat.")
        refusal.message = msg("{sentence} {next}", sentence=refusal.message, next=no_gm)
    return None


def _remember(connection: Connection, table_id: str, key: dict[str, str], answered: Answered) -> None:
    """Odds and transcripts change nothing, so they are worked out again."""
    if not key or any(line.later for line in answered.lines):
        return
    kept = {
        "locale": answered.words and answered.words.locale,
        "lines": [(line.user, line.in_a_replay or line.text, line.seq) for line in answered.lines],
        "events": [event.seq for event in answered.events],
        "pings": [each.model_dump() for each in answered.pings],
    }
    remember(connection, table_id, key, json.dumps(kept, ensure_ascii=False))


def _replay(connection: Connection, row: AnyRow, sender: Sender | None, stored: str) -> Answered:
    kept = json.loads(stored)
    table = StoredTable(connection, row, sender.viewer if sender else ANYONE)
    events = [get_event(table, seq) for seq in kept["events"]]
    # Someone who has been removed since is not sent a secret again.
    lines = [line for line in starmap(Line, kept["lines"]) if sender or not line.user]
    answered = Answered(kept["locale"] and words_for(kept["locale"]), row.id, None, lines, events)
    answered.is_replay, answered.table_name = True, _name_if_needed(table, lines)
    answered.pings = [ChatPing(**each) for each in kept.get("pings", ())]
    return answered
