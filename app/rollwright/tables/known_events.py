"""A class for each type of event, whose `data` allows for all that the projection may leave out."""

from functools import cache
from typing import Any, Literal, get_args

from pydantic import Field

from rollwright.engine.event_types import EventType
from rollwright.engine.events import EventOf
from rollwright.engine.seen_shapes import PUBLIC_MODULE, new_shape
from rollwright.shapes import Shape, is_model
from rollwright.tables.event_types import EVENT_TYPES


@cache
def known_events() -> dict[str, type[EventOf[Any]]]:
    """By type. `d10.check` is `KnownD10Check`."""
    return {name: _known_event(event_type) for name, event_type in EVENT_TYPES.items()}


def new_shapes() -> dict[str, type[Shape]]:
    """By name: the known events, and the shapes that were made for their `data`."""
    found: dict[str, type[Shape]] = {}

    def visit(annotation: Any) -> None:
        if is_model(annotation) and annotation.__module__ == PUBLIC_MODULE:
            found[annotation.__name__] = annotation
            for field in annotation.model_fields.values():
                visit(field.annotation)
        for inner in get_args(annotation):
            visit(inner)

    for shape in known_events().values():
        visit(shape)
    return found


def _known_event(event_type: EventType[Any]) -> type[EventOf[Any]]:
    fields = {"type": (Literal[event_type.name], Field(description="What happened."))}
    base = EventOf[event_type.seen_data]  # type: ignore[name-defined]
    return new_shape(event_type.class_name, f"`{event_type.name}`.", base, fields)
