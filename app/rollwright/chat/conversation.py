"""A command at a locked table: running what it asks for, and deciding who is told what."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from typing import Any, TypeVar

from sqlalchemy import select

from rollwright.chat import seats
from rollwright.chat.models import ChatPing, ChatUser, TableChatMessage
from rollwright.chat.replies import AfterCommit, Line
from rollwright.chat.seats import Channel
from rollwright.engine.characters import AnyCharacter
from rollwright.engine.chat.conversation import Chat, Done
from rollwright.engine.commands import Command
from rollwright.engine.event_texts import D, EventText
from rollwright.engine.event_types import Json
from rollwright.engine.events import AnyEvent, HiddenEvent
from rollwright.engine.jobs import Job
from rollwright.engine.members import Member
from rollwright.engine.resources import Owned
from rollwright.engine.table import Named, any_private
from rollwright.engine.viewers import ANYONE, Viewer
from rollwright.refusal import Error, Refusal
from rollwright.store.schema import events
from rollwright.tables.event_types import EVENT_TYPES, as_seen, seen_event_text
from rollwright.tables.lifecycle import update_table
from rollwright.tables.outcome_rows import Stored
from rollwright.tables.projection import project
from rollwright.tables.stored_table import StoredTable
from rollwright.tables.write_path import execute
from rollwright.text.words import Words, escape_for_chat

T = TypeVar("T")
_MOST_RECENT = 100


@dataclass(frozen=True, slots=True)
class Origin:
    """Where a message came from."""

    message: TableChatMessage
    words: Words
    """Its language, unless the channel has one."""
    user: ChatUser | None = None
    """None at a table's own route."""
    is_direct: bool = False
    own_token: str | None = None
    public_url: str | None = None
    quota: int | None = None
    mentioned: Mapping[str, str] = field(default_factory=dict)
    """The names of those whom the platform says that it mentions, by their `user.id`."""
    is_late: bool = False
    takes_files: bool = False


class Conversation(Chat):
    """Whatever goes to the channel is worded from a spectator's view of the event."""

    table: StoredTable

    def __init__(self, table: StoredTable, origin: Origin, channel: Channel, words: Words) -> None:
        self.table, self.origin, self.channel, self.words = table, origin, channel, words
        self.lines: list[Line] = []
        self.events: list[AnyEvent] = []
        self.pings: dict[str, ChatPing] = {}
        self.sender_id = origin.user.id if origin.user else str(table.viewer.member_id)
        self.moved_to: str | None = None
        """The table at which the channel plays from now on, if this message changed that."""
        self.has_drawn_dice = False
        self.refused_for: Named | None = None
        """The one of several characters for which the message is refused."""
        if origin.user:
            table.chat = "direct" if origin.is_direct else "channel"

    @property
    def sender_name(self) -> str:
        return escape_for_chat(self.table.viewer.name or "")

    def run(
        self,
        command: Command[D],
        tell: EventText[D] | None = None,
        *,
        quiet: bool = False,
        has_extra_text: bool = False,
    ) -> Done:
        stored = execute(self.table, command, self.origin.quota, self.origin.message.client_seed)
        if stored.event:
            self.events.append(stored.event)
            self.has_drawn_dice |= stored.row["proof"] is not None
            self.table.moment = stored.row["at"]
            if not quiet:
                self._tell(stored, stored.event, tell or seen_event_text, has_extra_text)
            if self.channel.seat_is_free and stored.row["visibility"] != "public":
                said = self.words.say("Nobody is the GM yet. Whoever becomes the GM will see this roll.")
                self.say(said, topic="free seat")
        return Done(stored.data, stored.answer)

    def run_as_first_gm(self, command: Command[Any]) -> Done:
        """Run it with the rights of the member that the API key acts as. It gives no reply."""
        sender, first_gm_id = self.table.viewer, self.table.row.first_gm_id
        first_gm = seats.sender_at(self.table.connection, self.table.id, first_gm_id, is_user_id=False)
        assert first_gm and self.origin.user
        self.table.viewer = first_gm.viewer
        try:
            stored = execute(self.table, command, self.origin.quota)
        finally:
            self.table.viewer = sender
        self.events += [project(stored.row, sender)] if stored.event else []
        return Done(stored.data, stored.answer)

    def change_settings(self, changes: dict[str, Any]) -> None:
        self.run(update_table.with_fields(settings=changes))

    def say(self, text: str, *, secret: bool = False, topic: str | None = None) -> None:
        self._add(Line(self.recipient(secret), text, topic=topic))

    def _add(self, line: Line) -> None:
        if line.topic:
            self.lines = [each for each in self.lines if (each.user, each.topic) != (line.user, line.topic)]
        self.lines += [line] if line.text else []

    def say_later(self, job: Job[T], text: Callable[[T], str], *, secret: bool = False) -> None:
        async def later(after: AfterCommit) -> str:
            return text(await after.run(job))

        self.lines.append(Line(self.recipient(secret), later=later))

    def say_to_gms(self, text: str, *, topic: str | None = None) -> None:
        if self.origin.user and not self.origin.is_direct:
            for gm in seats.gms_at(self.table.connection, self.table.id):
                if gm.external_id is not None:
                    self._add(Line(gm.external_id, text, topic=topic))
        elif self.table.is_gm:
            self.say(text, secret=True, topic=topic)

    @property
    def can_ping(self) -> bool:
        return self.origin.user is not None and not self.origin.is_direct

    def ping(self, character: AnyCharacter) -> None:
        if not (self.can_ping and character.owner) or character.npc or character.visibility != "public":
            return
        if (player := self.table.load(Member, character.owner)) and player.external_id:
            self.pings[player.id] = ChatPing(id=player.external_id, name=escape_for_chat(player.name))

    def recipient(self, secret: bool) -> str | None:
        return self.sender_id if secret or self.origin.is_direct else None

    def say_to_sender(self, text: str, *, secret: bool = False) -> None:
        """In a busy channel, a reply must say whom it answers."""
        self.say(text if self.recipient(secret) else self.words.about(self.sender_name, text), secret=secret)

    def recent_events(self, seconds: float) -> Sequence[tuple[str, str | None]]:
        recent = select(events.c.type, events.c.member_id).where(
            events.c.table_id == self.table.id,
            events.c.seq > self.table.last_seq - _MOST_RECENT,
            events.c.at > datetime.now(UTC) - timedelta(seconds=seconds),
            ~events.c.undone,
        )
        return [
            (row.type, row.member_id)
            for row in self.table.connection.execute(recent.order_by(events.c.seq.desc()))
        ]

    def switch(self, **changes: Any) -> None:
        self.channel = replace(self.channel, **changes)
        seats.save_channel(self.table.connection, self.table.id, self.channel)

    def refuse(self, refusal: Refusal, example: str | None) -> None:
        """Replace all replies with the refusal. It is secret if the command has read anything private."""
        self.lines, self.events = [], []
        text = self.words.render(refusal.message)
        if self.refused_for and refusal.code is not Error.bad_command:
            text = self.words.about(self.words.name(self.refused_for.name), text)
            self.is_secret |= any_private([self.refused_for])
        if refusal.example is not ...:
            example = self.words.render(refusal.example) if refusal.example else None
        if example:
            text += "\n" + self.words.say("Example: {example}", example=example)
        self.say_to_sender(text, secret=self.refusal_is_secret)

    def finish(self) -> None:
        """The channel always hears something, so that nobody types the command again."""
        if not self.lines:
            self.say_to_sender(self.words.say("Nothing changes."))
        if not self.origin.is_direct and all(line.user for line in self.lines) and self.origin.user:
            self.say_to_sender(self.words.say("The answer is sent in private."))

    @property
    def refusal_is_secret(self) -> bool:
        return self.is_secret or self._has_read_a_private_thing()

    def _has_read_a_private_thing(self) -> bool:
        audiences = (each.audience() for each in self.table.loaded.values() if isinstance(each, Owned))
        return any(audience[0] != "public" and self.table.viewer.sees(*audience) for audience in audiences)

    def _tell(self, stored: Stored, own_view: AnyEvent, tell: EventText[Any], has_extra_text: bool) -> None:
        row = stored.row

        def add(user: str | None, event: AnyEvent) -> None:
            if isinstance(event, HiddenEvent):
                self.lines.append(Line(user, self._secret_roll(row), event.seq))
            else:
                text = tell(self.words, as_seen(event, stored.data if stored.touches_only_public else None))
                self.lines.append(Line(user, text, None if has_extra_text else event.seq))

        if self.origin.is_direct:
            add(self.sender_id, own_view)
        elif row["visibility"] == "public" or row["revealed"]:
            # An undo tells of its target, which may name a private character that it did not change.
            is_alike_for_all = stored.touches_only_public and "target" not in row
            add(None, own_view if is_alike_for_all else project(row, ANYONE))
        elif EVENT_TYPES[row["type"]].scorer is None:
            add(self.sender_id, own_view)
        else:
            add(None, project(row, ANYONE))
            if not isinstance(own_view, HiddenEvent):
                add(self.sender_id, own_view)
            for gm in seats.gms_at(self.table.connection, self.table.id) if self.origin.user else ():
                if gm.external_id not in (None, self.sender_id):
                    add(gm.external_id, project(row, Viewer(gm.member_id, "gm")))

    def _secret_roll(self, row: Json) -> str:
        if EVENT_TYPES[row["type"]].scorer is None:
            return self.words.about(self.sender_name, self.words.say("A hidden event"))
        return self.words.say("{name} rolls in secret.", name=self.sender_name)
