"""A whole game by chat: forward each message, and post the replies."""

from starlette.responses import Response

from rollwright.chat.conversation import Origin
from rollwright.chat.models import ChatAnswer, ChatMessage, TableChatMessage
from rollwright.engine.routes import TABLE, Routes
from rollwright.http.calls import Call
from rollwright.http.rate_limits import admit_chat
from rollwright.http.responding import (
    ACTING_AS,
    ANY_MEMBER,
    TABLE_ERRORS,
    header,
    json_response,
    raw_operation,
)
from rollwright.http.texts import words_asked_for, words_of
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.tables.access import unauthorized
from rollwright.tables.event_types import with_event_text


async def send_chat(call: Call, body: ChatMessage) -> Response:
    """Answer a message from a chat platform.

    The first command makes the channel's table and the sender's member. A command that is refused is
    a 200 too: its reply explains, and nothing changes. A reply to the channel holds no more than a
    spectator may see. Each channel has a rate limit of its own.
    """
    key_hash, chats = call.key_hash, call.services.chats
    assert key_hash
    admit_chat(call, place := f"user:{body.user.id}" if body.direct else f"channel:{body.channel}")
    if timed := call.scheduler.current:
        timed.caller = key_hash, place
    origin = _origin(call, body)
    if body.direct:
        return _response(call, *await chats.direct(key_hash, body.user.id, origin))
    return _response(call, *await chats.in_channel(key_hash, str(body.channel), origin))


async def send_table_chat(call: Call, body: TableChatMessage) -> Response:
    """Answer a line that a member typed.

    It is `POST /v1/chat` for a member's token, and gives only the channel's replies and the sender's own.
    """
    return _response(
        call, *await call.services.chats.at_table(call.table_id, call.bearer(), _origin(call, body))
    )


def _origin(call: Call, body: TableChatMessage) -> Origin:
    if body.message_id is None and (key := call.idempotency_key()):
        body = body.replace(message_id=key)
    words, public_url = words_of(call, body.locale), call.services.settings.public_url
    quota = call.services.tables.quota
    if isinstance(body, ChatMessage):
        return Origin(body, words, body.user, body.direct, public_url=public_url, quota=quota)
    bearer = call.bearer()
    own_token = None if bearer.is_key or bearer.acting_as else call.token
    return Origin(body, words, own_token=own_token, public_url=public_url, quota=quota)


def _response(call: Call, answer: ChatAnswer, is_replay: bool) -> Response:
    if words := words_asked_for(call):
        answer = answer.replace(events=[with_event_text(event, words) for event in answer.events])
    return json_response(answer, 200, {"Idempotent-Replayed": "true"} if is_replay else None)


def _require_key(call: Call) -> None:
    if not call.services.key_hashes:
        detail = msg("Chat needs an API key, and this server has none: set `ROLLWRIGHT_API_KEYS`.")
        raise Refusal(Error.unauthorized, detail)
    if call.key_hash is None:
        raise unauthorized(msg("an API key"))


def _require_token(call: Call) -> None:
    call.bearer()


_MESSAGE_ID = header("Idempotency-Key", "Stands in for `message_id`.")
_routes = Routes("", "Chat commands")

OPERATIONS = [
    raw_operation(
        _routes.add(
            "POST /v1/chat",
            send_chat,
            answer=ChatAnswer,
            errors=[Error.unauthorized, Error.rate_limited, Error.unavailable, Error.external_id_taken],
        ),
        {"security": [{"api_key": []}], "parameters": [_MESSAGE_ID]},
        guard=_require_key,
    ),
    raw_operation(
        _routes.add(f"POST {TABLE}/chat", send_table_chat, answer=ChatAnswer, errors=TABLE_ERRORS),
        ANY_MEMBER | {"parameters": [ACTING_AS, _MESSAGE_ID]},
        guard=_require_token,
    ),
]
