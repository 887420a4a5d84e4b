"""A chat message, and the replies to post."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, model_validator

from rollwright.dice.choice import Seed
from rollwright.engine.events import Event, HiddenEvent
from rollwright.engine.resources import Id
from rollwright.messages import msg
from rollwright.shapes import STORABLE, UNSTORABLE, Input, Shape, field_error, open_set
from rollwright.text.rolls import USUAL_LENGTH
from rollwright.text.words import LOCALES

MOST_MENTIONS = 200

# A bot passes on whatever people type, and cannot ask them to type it again.
AnyText = Annotated[
    str, BeforeValidator(lambda text: UNSTORABLE.sub("\ufffd", text) if isinstance(text, str) else text)
]


class TableChatMessage(Input):
    """A line that a member typed."""

    text: AnyText
    """The message, of any length. A command starts with `.`, `。`, `/` or `!`."""
    message_id: Id | None = None
    """The same id from the same sender gets the same replies, for 48 hours. By default, `Idempotency-Key`."""
    locale: Annotated[str, Field(max_length=100), STORABLE] | None = None
    """The language of the replies, until `.lang` sets one. By default, `?locale=` or `Accept-Language`."""
    max_length: int = Field(default=USUAL_LENGTH, ge=1, le=1_000_000)
    """The most characters in a reply. A longer one is split at its lines."""
    client_seed: Seed = ""
    """Any text, mixed into the dice of what the message rolls."""


class ChatUser(Input):
    """Who sent a message."""

    id: Id
    """The `external_id` of their member."""
    name: AnyText
    """What to call them, if they are new at the table. It is cut to 200 characters."""
    admin: bool = False
    """Whether they manage the channel. They may then silence the bot, and move the channel to a new table."""


class ChatPerson(Input):
    """Someone whom a message mentions."""

    id: Id
    """Their `user.id`."""
    name: AnyText
    """What to call them in a text. It is cut to 200 characters."""


class ChatMessage(TableChatMessage):
    """A message from a chat platform."""

    channel: Id | None = None
    """The `external_id` of the channel's table. A `direct` message needs none."""
    user: ChatUser
    """The sender."""
    direct: bool = False
    """Whether it is a private chat with the bot. A sender with several tables chooses one with `.table`."""
    mentions: list[ChatPerson] = Field(default=[], max_length=MOST_MENTIONS)
    """Those whom `text` mentions. Write each mention there as `<@`, the person's `id` and `>`."""
    late: bool = False
    """Whether it was typed too long ago. A command is then skipped, but ordinary chat is still recorded."""
    files: bool = False
    """Whether you can send a reply's `file`. A transcript then comes as one."""

    @model_validator(mode="after")
    def _has_a_place(self) -> Any:
        if self.channel is None and not self.direct:
            raise field_error(msg("This field is required: send a value."), "channel")
        return self


class ChatFile(Shape):
    """A text file to send."""

    name: str
    """A file name that is valid on any system."""
    text: str
    """Its content. Encode it as UTF-8."""


class ChatPing(Shape):
    """A player whom the game waits for."""

    id: str
    """Their `user.id`."""
    name: str
    """Their name at the table, safe to post."""


class ChatReply(Shape):
    """A text to post."""

    to: Literal["channel", "user"]
    """Where to post it. One for a user must never go to the channel."""
    user: str | None
    """For a user: their `user.id`, or at a table's own route their member's id."""
    text: str
    """It mentions nobody, and is no longer than `max_length`. One for a `user.id` first names its table."""
    seq: int | None = None
    """The event that it tells, if it tells nothing else."""
    pings: list[ChatPing] = []
    """Those to notify, as it is their turn or their defence. Only a reply to the channel has any."""
    file: ChatFile | None = None
    """Send it after the text. Only a reply to a user has one, and only if the message had `files`."""


class ChatAnswer(Shape):
    """What came of a message."""

    handled: bool
    """False for ordinary chat."""
    replies: list[ChatReply] = []
    """Post them in this order."""
    table: str | None = None
    """The id of the table, if there is one."""
    events: list[Event | HiddenEvent] = []
    """What the message asked for and got, as its sender may see it."""
    locale: Annotated[str, open_set(*LOCALES)] | None = None
    """The language of the replies; null for ordinary chat."""
    skipped: bool = False
    """Whether it was a `late` command. Its reply says so: of several in a row, post only the first."""


class ChatTablesQuery(Shape):
    user: Id
    """A `user.id`."""


class ChatTables(Shape):
    """Where someone plays by chat."""

    tables: list[str]
    """The ids of up to 200 of the API key's tables at which they gave a command, and are still a member."""
