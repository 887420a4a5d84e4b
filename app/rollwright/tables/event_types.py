"""The events that belong to no game, and the list of all."""

from collections.abc import Iterator

from rollwright.engine.edit_texts import changes, field_words
from rollwright.engine.event_texts import Detail, sentence
from rollwright.engine.event_types import D, EventType, event_types_in
from rollwright.engine.events import AnyEvent, Event, HiddenEvent
from rollwright.engine.game import games
from rollwright.notation.answers import CommandAnswer, score_typed_roll
from rollwright.notation.lines import command_line, data_with_texts
from rollwright.tables.models.events import AboutEvent, Disclosure, UndoWithTarget
from rollwright.tables.models.invitations import InvitationChange
from rollwright.tables.models.story import ChapterChange, ChapterEdit, Note
from rollwright.tables.models.tables import (
    MemberChange,
    MemberEdit,
    TableCreated,
    TableEdit,
    TableImported,
    TableRestored,
)
from rollwright.text.rolls import USUAL_LENGTH
from rollwright.text.words import Words, escape_for_chat, translatable


def _role(words: Words, event: Event) -> Iterator[str]:
    yield words.say(field_words()["role=" + event.data["member"]["role"]])


def _of_member(name: str, data: type[D], message: str, *details: Detail) -> EventType[D]:
    return EventType(f"member.{name}", data, sentence("member", message, *details), "member", ("member",))


def _of_chapter(name: str, data: type[D], message: str, *details: Detail) -> EventType[D]:
    return EventType(f"chapter.{name}", data, sentence("chapter", message, *details), "chapter", ("chapter",))


def _of_invitation(name: str, message: str) -> EventType[InvitationChange]:
    return EventType(
        f"invitation.{name}", InvitationChange, lambda words, _: words.say(message), "invitation"
    )


def _note(words: Words, event: Event) -> str:
    text = escape_for_chat(event.data["text"])
    text = words.about(escape_for_chat(event.member_name), text) if event.member_name else text
    return text if len(text) <= USUAL_LENGTH else text[: USUAL_LENGTH - 1] + "…"


def _typed_roll(words: Words, event: Event) -> str:
    return command_line(words, CommandAnswer.read(event.data))


def _undone(words: Words, event: Event) -> str:
    undone = words.say("Event {seq} is undone", seq=event.data["seq"])
    return (
        words.aside(undone, [event_text(words, event.target)])
        if isinstance(event, UndoWithTarget)
        else undone
    )


def revealed_text(words: Words, reveal: Event) -> str:
    """The text of the copy that a reveal holds."""
    copy = Disclosure.read(reveal.data)
    return event_text(words, reveal.replace(type=copy.type, member_name=copy.member_name, names=copy.names))


def _revealed(words: Words, event: Event) -> str:
    """Whoever follows the log was not sent the hidden undo, and would think that the event stands."""
    text = words.aside(revealed_text(words, event), [words.say("undone")] if event.data["undone"] else [])
    return words.say("Event {seq} is revealed. {event}", seq=event.data["seq"], event=text)


TABLE_CREATED = EventType(
    "table.created",
    TableCreated,
    sentence("table", translatable("The table {name} is open")),
    "table",
    ("table", "member"),
)
TABLE_UPDATED = EventType(
    "table.updated",
    TableEdit,
    sentence("table", translatable("The table {name} is changed"), changes),
    "table",
    ("table",),
)
TABLE_IMPORTED = EventType(
    "table.imported",
    TableImported,
    sentence("table", translatable("The table {name} is imported, and a new chain of secrets begins")),
    "table",
    tuple(TableImported.model_fields),
)
TABLE_RESTORED = EventType(
    "table.restored",
    TableRestored,
    lambda words, _: words.say("The table has a new secret: its data was restored, moved or upgraded"),
)
MEMBER_ADDED = _of_member("added", MemberChange, translatable("{name} joins the table"), _role)
MEMBER_UPDATED = _of_member("updated", MemberEdit, translatable("The member {name} is changed"), changes)
MEMBER_REMOVED = _of_member("removed", MemberChange, translatable("{name} leaves the table"))
TOKEN_REPLACED = _of_member("token_replaced", MemberChange, translatable("{name} has a new token"))
INVITATION_CREATED = _of_invitation("created", translatable("An invitation is made"))
INVITATION_DELETED = _of_invitation("deleted", translatable("An invitation is deleted"))
CHAPTER_CREATED = _of_chapter("created", ChapterChange, translatable("The chapter {name} begins"))
CHAPTER_UPDATED = _of_chapter("updated", ChapterEdit, translatable("The chapter {name} is changed"), changes)
CHAPTER_ENDED = _of_chapter("ended", ChapterChange, translatable("The chapter {name} ends"))
NOTE = EventType("note", Note, _note, public=("text",))
TYPED_ROLL = EventType(
    "command", CommandAnswer, _typed_roll, public=tuple(CommandAnswer.model_fields), scorer=score_typed_roll
)
EVENT_UNDONE = EventType("event.undone", AboutEvent, _undone, public=("seq", "type"))
EVENT_REVEALED = EventType("event.revealed", Disclosure, _revealed, public=tuple(Disclosure.model_fields))

EVENT_TYPES = {
    each.name: each
    for each in (
        *event_types_in(globals()),
        *(event for game in games() for event in game.events),
    )
}


def event_text(words: Words, event: AnyEvent) -> str:
    if isinstance(event, HiddenEvent):
        return words.say("A hidden event")
    if event.type not in EVENT_TYPES:
        return words.say("Something happened at the table")
    event_type = EVENT_TYPES[event.type]
    text, is_roll = event_type.text(words, event), event_type.scorer is not None
    return with_roller(words, event, text) if is_roll else text


def with_roller(words: Words, event: Event, text: str, max_length: int = USUAL_LENGTH) -> str:
    """The text of a roll, after the name of whoever rolled it if that still fits."""
    named = words.about(escape_for_chat(event.member_name), text) if event.member_name else text
    return named if len(named) <= max_length else text


def with_event_text(event: AnyEvent, words: Words | None) -> AnyEvent:
    """It comes after the projection, so the text tells only what the viewer sees."""
    if words is None:
        return event
    text = event_text(words, event)
    if isinstance(event, Event) and event.type == TYPED_ROLL.name:
        return event.replace(text=text, data=data_with_texts(words, event.data))
    return event.replace(text=text)
