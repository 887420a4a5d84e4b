"""What the server, the texts and the verifier know of one type of event."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from rollwright.dice.sources import Dice
from rollwright.engine.events import Event
from rollwright.shapes import Shape
from rollwright.text.words import Words

Json = dict[str, Any]
D = TypeVar("D", bound=Shape)
EventText = Callable[[Words, Event], str]
# Takes an event's `data`, its dice and, if the log shows it, its subject as it was before the event.
# Gives the fields that `data` must hold.
Scorer = Callable[[Json, Dice, Json | None], Json]
# Takes the table, and an event's subject as it is now and as an undo would leave it; None is no resource.
# Tells whether the caller could make that change by other commands. It may refuse instead, with the cause.
ReverseCheck = Callable[[Any, Any, Any], bool]


class Mismatch(Exception):
    """Why an event does not follow from its dice and the rules."""


@dataclass(frozen=True)
class EventType(Generic[D]):
    name: str
    data: type[D]
    text: EventText
    subject: str | None = None
    """The field of `data` with the resource that the event is about. Whoever sees that sees the event."""
    public: Sequence[str] = ()
    """What is left of `data` for a viewer who sees the event, but not every resource that it touched.

    A dot leads into an object or a list of them, as in `result.dice`. What is not listed stays hidden.
    A resource is shown only to those who may see it, even if it is listed.
    `KnownEvent` promises only what is listed, so list the fields even if the event touches no resource.
    """
    scorer: Scorer | None = None
    """Without one, the verifier checks only the dice."""


def event_types_in(names: Mapping[str, object]) -> list[EventType[Any]]:
    return [each for each in names.values() if isinstance(each, EventType)]


def scored_by(rule: Callable[[Any, Dice], Shape], request: type[Shape]) -> Scorer:
    """The scorer of an event whose `result` is what this rule makes of its `request`."""
    return lambda data, dice, _: {"result": rule(request.read(data["request"]), dice)}
