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


class ChatMessage(TableChatMessage):
    """A message from a chat platform."""

    channel: Id | None = None
    """The `external_id` of the channel's table. A `direct` message needs none."""
    user: ChatUser
    """The sender."""
    direct: bool = False
    """Whether it is a private chat with the bot. A sender with several tables chooses one with `.table`."""

    @model_validator(mode="after")
    def _has_a_place(self) -> Any:
        if self.channel is None and not self.direct:
            raise field_error(msg("This field is required: send a value."), "channel")
        return self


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
