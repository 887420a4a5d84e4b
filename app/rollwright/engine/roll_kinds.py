"""A kind of roll that needs no table: how it is rolled, written as a command, and put into words."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, cast

from rollwright.dice.sources import Dice
from rollwright.engine.commands import Outcome, Roll
from rollwright.engine.event_texts import D, SeenEvent
from rollwright.engine.event_types import EventType, scored_by
from rollwright.engine.events import SingleRoll
from rollwright.engine.jobs import Job
from rollwright.shapes import Shape
from rollwright.text.rolls import RollSummary, roll_line
from rollwright.text.words import Words


@dataclass(frozen=True)
class OddsKind:
    shape: type[Shape]
    job: Callable[[Any], Job[Shape]]
    text: Callable[[Words, Any], tuple[str, list[str]]]
    """Gives the chances that decide the roll, and further figures."""


@dataclass(frozen=True)
class RollKind:
    rolled: type[Any]
    """A shape with a constant `kind`, a `request` and a `result`."""
    resolve: Callable[[Any, Dice], Shape]
    count_dice: Callable[[Any], int]
    """How many a request rolls at first."""
    notation: Callable[[Any], str]
    """Writes a request as the one command that reads back to it."""
    summary: Callable[[Words, Any, Any], RollSummary]
    odds: OddsKind | None = None
    warnings: Mapping[str, str] = field(default_factory=dict)
    """The message for each code with which its reader warns."""

    @cached_property
    def name(self) -> str:
        return str(self.rolled.model_fields["kind"].default)

    def shape_of(self, field: Literal["request", "result"]) -> type[Shape]:
        return cast(type[Shape], self.rolled.model_fields[field].annotation)

    def roll(self, request: Shape, dice: Dice) -> Any:
        return self.rolled(request=request, result=self.resolve(request, dice))

    def line(self, words: Words, request: Any, result: Shape) -> str:
        return roll_line(words, self.notation(request), request.label, [self.summary(words, request, result)])

    def with_text(self, words: Words, result: Shape, request: Shape) -> Shape:
        return result.replace(text=self.line(words, request, result))

    def event_type(self, data: type[D]) -> EventType[D]:
        """The event of this roll at a table. Its `data` has a `request` and a `result`."""

        def text(words: Words, event: SeenEvent[Any]) -> str:
            return self.line(words, event.data.request, event.data.result)

        scorer = scored_by(self.resolve, self.shape_of("request"))
        return EventType(self.name, data, text, public=("request", "result"), scorer=scorer)

    def roll_at_a_table(self, data: Callable[..., D], body: SingleRoll) -> Roll[D]:
        def run(dice: Dice) -> Outcome[D]:
            roll = data(request=self.shape_of("request").part_of(body), result=self.resolve(body, dice))
            return Outcome(roll, visibility=body.visibility)

        return Roll(body, run)
