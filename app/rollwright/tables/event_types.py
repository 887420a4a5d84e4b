"""All types of event and kinds of resource, the two events about other events, and any event's text."""

from itertools import chain
from typing import Any

from rollwright.engine.event_texts import SeenEvent
from rollwright.engine.event_types import EventType, Json, event_types_in
from rollwright.engine.events import AnyEvent, Event
from rollwright.engine.game import games, resource_kinds
from rollwright.engine.members import Member
from rollwright.engine.resources import Resource
from rollwright.notation.answers import CommandAnswer
from rollwright.notation.lines import with_texts
from rollwright.shapes import Shape
from rollwright.tables.models import commands, devices, invitations, story, tables
from rollwright.tables.models.commands import TYPED_ROLL
from rollwright.tables.models.events import AboutEvent, Disclosure
from rollwright.text.rolls import USUAL_LENGTH
from rollwright.text.words import Words, escape_for_chat


def _undone(words: Words, event: SeenEvent[AboutEvent]) -> str:
    undone = words.say("Event {seq} is undone", seq=event.data.seq)
    return words.aside(undone, [event_text(words, event.target)] if event.target else [])


def revealed_text(words: Words, copy: Disclosure) -> str:
    """The text of the event that a reveal holds a copy of."""
    data = _typed(copy.type, copy.model_extra)
    return seen_event_text(words, SeenEvent(copy.type, data, copy.names, copy.member_name))


def _revealed(words: Words, event: SeenEvent[Disclosure]) -> str:
    """It says if the event was undone, because those who follow the log were not sent the hidden undo."""
    text = words.aside(revealed_text(words, event.data), [words.say("undone")] if event.data.undone else [])
    return words.say("Event {seq} is revealed. {event}", seq=event.data.seq, event=text)


EVENT_UNDONE = EventType("event.undone", AboutEvent, _undone, public=("seq", "type"))
EVENT_REVEALED = EventType("event.revealed", Disclosure, _revealed, public=tuple(Disclosure.model_fields))
_OF_NO_GAME = [*event_types_in(tables, devices, invitations, story, commands), EVENT_UNDONE, EVENT_REVEALED]
EVENT_TYPES = {each.name: each for each in chain(_OF_NO_GAME, *(game.events for game in games()))}


# What an export's `resources` holds. An invitation is left out, since its code works on this server alone.
EXPORTED_KINDS: dict[str, type[Resource]] = resource_kinds() | {story.Chapter.kind: story.Chapter}
ALL_KINDS = EXPORTED_KINDS | {kind.kind: kind for kind in (tables.TableState, Member, invitations.Invitation)}


def as_seen(event: Event, whole_data: Shape | None = None) -> SeenEvent[Any]:
    """With typed data. If nothing in it is hidden, `whole_data` saves reading it from JSON again."""
    data = whole_data or _typed(event.type, event.data)
    return SeenEvent(event.type, data, event.names, event.member_name, getattr(event, "target", None))


def _typed(type_name: str, data: Json | None) -> Shape | None:
    return EVENT_TYPES[type_name].seen_data.read(data) if type_name in EVENT_TYPES else None


def event_text(words: Words, event: AnyEvent) -> str:
    return seen_event_text(words, as_seen(event)) if isinstance(event, Event) else words.say("A hidden event")


def seen_event_text(words: Words, event: SeenEvent[Any]) -> str:
    if (event_type := EVENT_TYPES.get(event.type)) is None:
        return words.say("Something happened at the table")
    text = event_type.text(words, event)
    return with_roller(words, event.member_name, text) if event_type.scorer else text


def with_roller(words: Words, member_name: str | None, text: str, max_length: int = USUAL_LENGTH) -> str:
    """The text of a roll, after the name of whoever rolled it if that still fits."""
    named = words.about(escape_for_chat(member_name), text) if member_name else text
    return named if len(named) <= max_length else text


def with_event_text(event: AnyEvent, words: Words | None) -> AnyEvent:
    """It comes after the projection, so the text tells only what the viewer sees."""
    if words is None:
        return event
    if isinstance(event, Event) and event.type == TYPED_ROLL.name:
        return with_typed_roll_texts(event, words)
    return event.replace(text=event_text(words, event))


def with_typed_roll_texts(event: Event, words: Words, max_length: int = USUAL_LENGTH) -> Event:
    """Its `data` gets texts too. The other fields stay as they were stored."""
    answer = with_texts(words, CommandAnswer.read(event.data), max_length)
    data = event.data | answer.model_dump(include={"text", "warnings"} if answer.warnings else {"text"})
    return event.replace(text=with_roller(words, event.member_name, str(answer.text), max_length), data=data)
