"""A whole game by chat: forward each message, and post the replies."""

from dataclasses import replace

from rollwright.chat.conversation import Origin
from rollwright.chat.joining import name_of
from rollwright.chat.models import ChatAnswer, ChatMessage, ChatTables, ChatTablesQuery, TableChatMessage
from rollwright.engine.routes import TABLE
from rollwright.http.access import MEMBER, api_key
from rollwright.http.calls import Call
from rollwright.http.headers import header
from rollwright.http.operations import Endpoints
from rollwright.http.texts import words_asked_for, words_of
from rollwright.messages import msg
from rollwright.refusal import Error
from rollwright.tables.event_types import with_event_text

OPERATIONS = Endpoints("", "Chat commands")

_KEY = api_key(msg("Chat needs an API key, and this server has none: set `ROLLWRIGHT_API_KEYS`."))
_MESSAGE_ID = header("Idempotency-Key", "Stands in for `message_id`.")


@OPERATIONS.add("POST /v1/chat", _KEY, errors=[Error.external_id_taken], headers=[_MESSAGE_ID])
async def send_chat(call: Call, body: ChatMessage) -> ChatAnswer:
    """Answer a message from a chat platform.

    The first command makes the channel's table and the sender's member. A command that is refused is
    a 200 too: its reply explains, and nothing changes. A reply to the channel holds no more than a
    spectator may see. Each channel has a rate limit of its own.
    """
    key_hash, chats = call.key_hash, call.services.chats
    assert key_hash
    place = f"user:{body.user.id}" if body.direct else f"channel:{body.channel}"
    if call.admit_channel:
        call.admit_channel(place)
    if timed := call.scheduler.current:
        timed.caller = key_hash, place
    origin = _origin(call, body)
    if body.direct:
        return _answer(call, *await chats.direct(key_hash, body.user.id, origin))
    return _answer(call, *await chats.in_channel(key_hash, str(body.channel), origin))


@OPERATIONS.add("GET /v1/chat/tables", _KEY)
async def list_chat_tables(call: Call, query: ChatTablesQuery) -> ChatTables:
    """List the tables at which someone plays by chat.

    A bot can tell its players from strangers by it, as when someone asks to be its friend.
    """
    assert call.key_hash
    return ChatTables(tables=await call.services.chats.tables_of(call.key_hash, query.user))


@OPERATIONS.add(f"POST {TABLE}/chat", replace(MEMBER, role=None), headers=[_MESSAGE_ID])
async def send_table_chat(call: Call, body: TableChatMessage) -> ChatAnswer:
    """Answer a line that a member typed.

    It is `POST /v1/chat` for a member's token, and gives only the channel's replies and the sender's own.
    """
    return _answer(
        call, *await call.services.chats.at_table(call.table_id, call.bearer(), _origin(call, body))
    )


def _origin(call: Call, body: TableChatMessage) -> Origin:
    if body.message_id is None and (key := call.idempotency_key()):
        body = body.replace(message_id=key)
    words, public_url = words_of(call, body.locale), call.services.settings.public_url
    quota = call.services.tables.quota
    if isinstance(body, ChatMessage):
        return Origin(
            body,
            words,
            body.user,
            body.direct,
            public_url=public_url,
            quota=quota,
            mentioned={each.id: name_of(each) for each in body.mentions},
            is_late=body.late,
            takes_files=body.files,
        )
    bearer = call.bearer()
    own_token = None if bearer.is_key or bearer.acting_as else call.token
    return Origin(body, words, own_token=own_token, public_url=public_url, quota=quota)


def _answer(call: Call, answer: ChatAnswer, is_replay: bool) -> ChatAnswer:
    if words := words_asked_for(call):
        answer = answer.replace(events=[with_event_text(event, words) for event in answer.events])
    call.is_replay = is_replay
    return answer
