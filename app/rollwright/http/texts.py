"""`?locale=`: giving results, prices, events and problems their `text` on the way out."""

from contextlib import suppress
from typing import Any

from starlette.requests import ClientDisconnect

from rollwright.engine.events import AnyEvent, HiddenEvent
from rollwright.engine.routes import Route
from rollwright.http.bodies import read_json
from rollwright.http.calls import Call
from rollwright.notation.answers import CommandAnswer
from rollwright.notation.lines import with_texts
from rollwright.refusal import Refusal
from rollwright.shapes import Shape
from rollwright.tables.event_types import with_event_text, with_typed_roll_texts
from rollwright.tables.models.commands import Message
from rollwright.text.words import LOCALES, Words, words_for

LOCALE = {
    "name": "locale",
    "in": "query",
    "description": "Give each result, price, event and problem a `text` in this language. Tags such as "
    "`zh-TW` work too. For any other language it is `Accept-Language`, and then English.",
    "schema": {"type": "string", "x-extensible-enum": list(LOCALES)},
}
# These paths take a `locale` in the body too. A call that is refused early has only a small body read for it.
_WITH_LOCALE_IN_BODY = ("/commands", "/chat")
_SMALL_BODY_BYTES = 8192


def words_asked_for(call: Call) -> Words | None:
    """None unless the request has `?locale=`."""
    if not call.scope["query_string"] or "locale" not in call.query_params:
        return None
    return words_of(call)


def words_of(call: Call, locale: str | None = None) -> Words:
    in_query = call.query_params.get("locale") if call.scope["query_string"] else None
    return words_for(locale, in_query, call.header(b"accept-language"))


async def words_for_a_problem(call: Call) -> Words | None:
    """None unless the request has `?locale=`, or is a command, whose refusal is there to be posted."""
    if call.path.endswith(_WITH_LOCALE_IN_BODY):
        length = call.header(b"content-length") or ""
        if not call.began_body and length.isdecimal() and int(length) <= _SMALL_BODY_BYTES:
            with suppress(Refusal, ClientDisconnect):
                await read_json(call)
        return words_of(call, call.sent_locale)
    return words_asked_for(call)


def with_text(route: Route, call: Call, answer: Any, body: Shape | None) -> Any:
    if type(answer) is CommandAnswer and answer.text:
        return answer
    if isinstance(body, Message):
        return _with_command_text(call, answer, body)
    if (words := words_asked_for(call)) is None:
        return answer
    if route.with_text:
        return route.with_text(words, answer, body)
    return with_event_text(answer, words) if isinstance(answer, AnyEvent) else answer


def _with_command_text(call: Call, answer: CommandAnswer | AnyEvent, body: Message) -> Shape:
    """The answer to a typed roll has a text whether or not it was asked for."""
    words = words_of(call, body.locale)
    if isinstance(answer, CommandAnswer):
        return with_texts(words, answer, body.max_length)
    if isinstance(answer, HiddenEvent):
        return with_event_text(answer, words)
    event = with_typed_roll_texts(answer, words, body.max_length)
    return event if words_asked_for(call) else event.replace(text=None)
