"""What the server, the texts and the verifier know of one type of event."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from types import ModuleType
from typing import Any, Generic

from rollwright.dice.sources import Dice
from rollwright.engine.event_texts import NAME_HIDDEN, D, Detail, EventText, sentence
from rollwright.engine.resources import Resource
from rollwright.engine.seen_shapes import pascal_case, shape_as_seen
from rollwright.engine.table import TableView
from rollwright.shapes import Shape

Json = dict[str, Any]
# Takes an event's `data`, its dice and, if the log shows it, its subject as it was before the event.
# Gives the fields that `data` must hold.
Scorer = Callable[[Json, Dice, Json | None], Json]
# Takes the table, and an event's subject as it is now and as an undo would leave it; None is no resource.
# Tells whether the caller could make that change by other commands. It may refuse instead, with the cause.
UndoCheck = Callable[[TableView, Any, Any], bool]


class Mismatch(Exception):
    """Why an event does not follow from its dice and the rules."""


@dataclass(frozen=True, eq=False)
class EventType(Generic[D]):
    name: str
    data: type[D]
    text: EventText[D]
    subject: str | None = None
    """The field of `data` with the resource that the event is about. Whoever sees that sees the event."""
    public: tuple[str, ...] = ()
    """What is left of `data` for a viewer who sees the event, but not every resource that it touched.

    A dot leads into an object or a list of them, as in `result.dice`. What is not listed stays hidden.
    A resource is shown only to those who may see it, even if it is listed.
    `KnownEvent` promises only what is listed, so list the fields even if the event touches no resource.
    """
    scorer: Scorer | None = None
    """Without one, the verifier checks only the dice."""
    players_undo: UndoCheck | None = None
    """Without one, only a GM may undo it."""

    @property
    def class_name(self) -> str:
        return "Known" + pascal_case(self.name)

    @cached_property
    def seen_data(self) -> type[Shape]:
        """The shape of `data` for any reader, in which each field that can be hidden is optional."""
        return shape_as_seen(self.data, self.public, f"{self.class_name}Data")


@dataclass(frozen=True)
class ResourceEvents:
    """Makes the types of the events about one kind of resource, which share a `subject` and `public`."""

    kind: type[Resource]
    subject: str
    public: tuple[str, ...]
    unnamed: str = NAME_HIDDEN
    """What a text calls a resource whose name is hidden."""

    def __call__(
        self, name: str, data: type[D], message: str, *details: Detail[D], undo: UndoCheck | None = None
    ) -> EventType[D]:
        """One whose text is a `sentence`."""
        text = sentence(self.subject, message, *details, unnamed=self.unnamed)
        return self.with_text(name, data, text, players_undo=undo)

    def with_text(self, name: str, data: type[D], text: EventText[D], **fields: Any) -> EventType[D]:
        usual: dict[str, Any] = {"subject": self.subject, "public": self.public}
        return EventType(f"{self.kind.kind}.{name}", data, text, **usual | fields)


def event_types_in(*modules: ModuleType) -> list[EventType[Any]]:
    values = (value for module in modules for value in vars(module).values())
    return list(dict.fromkeys(value for value in values if isinstance(value, EventType)))


def scored_by(rule: Callable[[Any, Dice], Shape], request: type[Shape]) -> Scorer:
    """The scorer of an event whose `result` is what this rule makes of its `request`."""
    return lambda data, dice, _: {"result": rule(request.read(data["request"]), dice)}


def scored_if_rolled(rule: Callable[[Any, Dice], Shape], request: type[Shape]) -> Scorer:
    """As `scored_by`, for an event whose `request` and `result` are both null if it needed no dice."""
    score = scored_by(rule, request)
    return lambda data, dice, _: {"result": None} if data["request"] is None else score(data, dice, None)
