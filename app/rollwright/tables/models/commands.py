"""Chat commands, without state and at a table."""

from typing import Annotated

from pydantic import Field

from rollwright.dice.choice import DiceChoice
from rollwright.engine.event_types import EventType
from rollwright.engine.events import SingleRoll
from rollwright.notation.answers import CommandAnswer, score_typed_roll
from rollwright.notation.errors import MAX_COMMAND_LENGTH
from rollwright.notation.lines import command_line
from rollwright.shapes import STORABLE, Input
from rollwright.text.rolls import USUAL_LENGTH


class Message(Input):
    """A chat message, and how to word the answer."""

    text: Annotated[str, Field(max_length=MAX_COMMAND_LENGTH), STORABLE]
    """The command as it was typed, such as `.ww 7+2 climb` or `asp4 vs 5`."""
    locale: Annotated[str, Field(max_length=100), STORABLE] | None = None
    """`en`, `zh-Hans`, `zh-Hant` or `ru`, for the answer. By default, `?locale=` or `Accept-Language`."""
    max_length: int = Field(default=USUAL_LENGTH, ge=1, le=1_000_000)
    """The most characters in the answer's `text`. The dice go first, then the label, never the outcome."""


class CommandRequest(DiceChoice, Message):
    """A command, and the dice to roll it with."""


class TableCommand(SingleRoll, Message):
    """A command to roll at a table. `.wwh` and `.rh` make a public roll private."""


TYPED_ROLL = EventType(
    "command",
    CommandAnswer,
    lambda words, event: command_line(words, event.data),
    public=tuple(CommandAnswer.model_fields),
    scorer=score_typed_roll,
)
