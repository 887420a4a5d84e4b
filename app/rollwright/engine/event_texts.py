"""What an event's text is made from, and the pieces that many texts share."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from rollwright.engine.events import AnyEvent
from rollwright.shapes import Shape
from rollwright.text.words import Words, escape_for_chat, translatable

D = TypeVar("D", bound=Shape)
Data = TypeVar("Data", covariant=True)

_LONGEST_REMARK = 300
NAME_HIDDEN = translatable("(name hidden)")


@dataclass(frozen=True, slots=True)
class SeenEvent(Generic[Data]):
    """An event as one reader may see it."""

    type: str
    data: Data
    """A field that is hidden from the reader is None, whatever its annotation says. Use only its fields."""
    names: Mapping[str, str]
    member_name: str | None
    target: AnyEvent | None = None
    """For an undo: what it undid."""


EventText = Callable[[Words, SeenEvent[D]], str]
# Gives remarks or clauses for a text. Those that are empty are left out.
Detail = Callable[[Words, SeenEvent[D]], Iterable[str]]


def name_in(words: Words, event: SeenEvent[Any], field: str, unnamed: str = NAME_HIDDEN) -> str:
    """The name of the resource in this field of `data` or, if that is hidden, any public name that it has."""
    resource = getattr(event.data, field)
    name = resource.name if resource else event.names.get(getattr(event.data, f"{field}_id", ""))
    return words.name(name) if name else words.say(unnamed)


def name_of(words: Words, event: SeenEvent[Any], resource_id: str | None) -> str:
    """The name, or the public name, of a resource that the event touched."""
    name = event.names.get(resource_id or "")
    return words.name(name) if name else words.say("someone unknown")


def amount_applied(words: Words, event: SeenEvent[Any], field: str) -> str:
    """A signed amount as it was applied, with the one asked for if that differs or is all that is known."""
    asked, applied = getattr(event.data.request, field), getattr(event.data.applied, field, None)
    if applied == asked != 0:
        return f"{applied:+}"
    if applied is None:
        return words.say("{asked} asked for", asked=f"{asked:+}")
    done = f"{applied:+}" if applied else words.say("unchanged")
    return words.series([done, words.say("{asked} asked for", asked=f"{asked:+}") if asked else ""])


def remark(typed: str) -> str:
    return escape_for_chat(typed if len(typed) <= _LONGEST_REMARK else typed[:_LONGEST_REMARK] + "…")


def reason(words: Words, event: SeenEvent[Any]) -> Iterator[str]:
    yield remark(event.data.request.reason or "")


def details_of(words: Words, event: SeenEvent[D], details: Iterable[Detail[D]]) -> Iterator[str]:
    return (each for detail in details for each in detail(words, event))


def sentence(field: str, message: str, *details: Detail[D], unnamed: str = NAME_HIDDEN) -> EventText[D]:
    """A message whose `{name}` is that of the resource in this field of `data`, with details in brackets."""

    def text(words: Words, event: SeenEvent[D]) -> str:
        said = words.say(message, name=name_in(words, event, field, unnamed))
        return words.aside(said, details_of(words, event, details))

    return text
