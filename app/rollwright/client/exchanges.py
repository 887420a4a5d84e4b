"""What a method does: mostly one request, and more where a lost answer or a long list needs it."""

import json
import re
import secrets
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import httpx
from pydantic import BaseModel

from rollwright.client.errors import RollwrightError, foreign_error
from rollwright.client.parsing import reader_of
from rollwright.client.session import Body, Session, is_passing, path_step
from rollwright.client.snapshots import TableSnapshot, updated
from rollwright.dice.choice import Echoed
from rollwright.shapes import Shape
from rollwright.tables.models.sync import Sync
from rollwright.tables.models.tables import MemberWithToken

# The server sends a heartbeat every 15 seconds, so a feed that is silent for this long is dead.
FEED_SILENCE_SECONDS = 45.0
# The server answers an import only once it has checked every event.
IMPORT_SECONDS = 1800.0

Fields = dict[str, Any]


class FeedStart(Shape):
    after: int = 0
    """Start after this `seq`."""


class ExportFile(Shape):
    export: bytes | str | Path
    """A GM's export: its bytes, or its file's path."""


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    """Under the table, for a table's client."""
    answer: Any
    takes: type[BaseModel]

    @property
    def id_names(self) -> list[str]:
        return re.findall(r"{(\w+)}", self.path)

    def request(
        self, session: Session[Any], ids: Sequence[object], fields: Fields, keyed: bool = False
    ) -> httpx.Request:
        rolls = "client_seed" in self.takes.model_fields and fields.get("faces") is None
        if rolls and fields.get("client_seed") is None:
            fields = fields | {"client_seed": session.client_seed()}
        steps = dict(zip(self.id_names, map(path_step, ids), strict=True))
        keyed = keyed or issubclass(self.takes, Echoed)
        return session.request(self.method, self.path.format(**steps), fields, keyed=keyed)

    def read(self, response: httpx.Response, body: bytes) -> Any:
        try:
            answer = reader_of(self.answer)(None if response.status_code == 204 else json.loads(body))
        except json.JSONDecodeError:
            raise foreign_error(response) from None
        except ValueError as fault:
            raise foreign_error(response, fault) from None
        if not isinstance(answer, self.answer):
            raise foreign_error(response, "another shape of JSON")
        return answer


async def ask(session: Session[Any], route: Route, ids: Sequence[object], fields: Fields) -> Any:
    response = await session.send(route.request(session, ids, fields))
    return route.read(response, response.content)


async def join(session: Session[Any], route: Route, ids: Sequence[object], fields: Fields) -> Any:
    """Joining takes no idempotency key. Its tries share a `retry_secret`, and so get one seat."""
    secret = fields.get("retry_secret") or secrets.token_hex(32)
    request = route.request(session, ids, fields | {"retry_secret": secret})
    response = await session.send(request, changes=True)
    return route.read(response, response.content)


async def ask_and_wait(session: Session[Any], route: Route, ids: Sequence[object], fields: Fields) -> Any:
    """The server may hold the answer for `wait` seconds, which do not count towards the timeout."""
    if session.timeout is not None and isinstance(wait := fields.get("wait"), int):
        session = replace(session, timeout=session.timeout + wait)
    return await ask(session, route, ids, fields)


async def ask_with_a_key(session: Session[Any], route: Route, ids: Sequence[object], fields: Fields) -> Any:
    """For a change that is not under a table's path, so that trying it again is safe."""
    response = await session.send(route.request(session, ids, fields, keyed=True), changes=True)
    return route.read(response, response.content)


async def create_table(session: Session[Any], route: Route, ids: Sequence[object], fields: Fields) -> Any:
    """Only an API key has idempotency keys here, since nothing else could replace a lost token."""
    request = route.request(session, ids, fields, keyed=session.token is not None)
    response = await session.send(request, once=session.token is None, changes=True)
    made = route.read(response, response.content)
    if session.idempotency_key is not None:  # the first token may be in use
        return made
    gm = await _with_a_token(session.at_table(made.table.id, None), route, made)
    return made.replace(member=gm.member, token=gm.token)


async def ask_for_token(session: Session[Any], route: Route, ids: Sequence[object], fields: Fields) -> Any:
    answer = await ask(session, route, ids, fields)
    return answer if session.idempotency_key is not None else await _with_a_token(session, route, answer)


async def _with_a_token(session: Session[Any], route: Route, answer: Any) -> Any:
    """A replay has no token. If the key was made for this call, nobody has seen that token: get another."""
    renewal = Route("POST", "/members/{member_id}/token", MemberWithToken, route.takes)
    for _ in range(session.retries):
        if answer.token is None:
            try:
                answer = await ask(replace(session, if_match=None), renewal, [answer.member.id], {})
            except RollwrightError as error:
                error.in_doubt = True  # whatever became of the renewal, the change itself was made
                raise
    return answer


async def ask_for_secret(
    made: str, secret: str, session: Session[Any], route: Route, ids: Sequence[object], fields: Fields
) -> Any:
    """A replay lacks the secret. If the key was made for this call, nobody has seen it: start again.

    `made` and `secret` are the fields of the answer.
    """
    answer = await ask(session, route, ids, fields)
    for _ in range(session.retries if session.idempotency_key is None else 0):
        if getattr(answer, secret) is None:
            lost = f"{route.path}/{path_step(getattr(answer, made).id)}"
            await session.send(replace(session, if_match=None).request("DELETE", lost, {}))
            answer = await ask(session, route, ids, fields)
    return answer


async def ask_for_pairing_code(
    session: Session[Any], route: Route, ids: Sequence[object], fields: Fields
) -> Any:
    """A replay has no code. The lost one expires by itself, so ask for another."""
    answer = await ask(session, route, ids, fields)
    for _ in range(session.retries if session.idempotency_key is None else 0):
        if answer.code is None:
            answer = await ask(session, route, ids, fields)
    return answer


async def upload_export(session: Session[Any], route: Route, ids: Sequence[object], fields: Fields) -> Any:
    if fields.keys() != {"export"}:
        raise TypeError("import_table() takes one keyword, `export`.")
    export = fields["export"]
    content = export if isinstance(export, bytes) else Path(export).read_bytes()  # noqa: ASYNC240
    request = session.request(route.method, route.path, {}, content)
    if session.timeout is not None:
        request.extensions["timeout"]["read"] = max(session.timeout, IMPORT_SECONDS)
    response = await session.send(request, once=True)
    return route.read(response, response.content)


async def delete_table(session: Session[Any], route: Route, ids: Sequence[object], fields: Fields) -> None:
    """The table takes its tokens and keys with it, so a retry is refused and not replayed."""
    # Once the token is known to open the table, such a refusal can be told from a wrong token or id.
    await session.send(session.request("GET", "", {}))
    try:
        await ask(session, route, ids, fields)
    except RollwrightError as error:
        if not (error.in_doubt and error.code in ("unauthorized", "not_found")):
            raise


async def each_item(session: Session[Any], route: Route, fields: Fields) -> AsyncGenerator[Any]:
    backwards = fields.get("before") is not None and fields.get("after") is None
    while True:
        page = await ask(session, route, (), fields)
        for item in reversed(page.items) if backwards else page.items:
            yield item
        if page.next is None:
            return
        fields = fields | {"before" if backwards else "after": page.next}


async def each_chunk(
    session: Session[Any], route: Route, fields: Fields, media_type: str = "application/json"
) -> AsyncGenerator[bytes]:
    response = await session.send(route.request(session, (), fields), stream=media_type)
    async with Body(session.transport, response) as body:
        async for chunk in body:
            yield chunk


def each_event(session: Session[Any], route: Route, fields: Fields) -> AsyncGenerator[Any]:
    return _follow(session, route, fields, (b"", b"message"), lambda event: ({"after": event.seq}, event))


def each_snapshot(session: Session[Any], route: Route, fields: Fields) -> AsyncGenerator[Any]:
    snapshot: TableSnapshot | None = None

    def take(answer: Sync) -> tuple[Fields, TableSnapshot | None]:
        nonlocal snapshot
        snapshot = updated(snapshot, answer)
        place = {"since": answer.as_of_seq, "epoch": answer.epoch, "cursor": answer.next}
        return place, snapshot if answer.next is None else None  # half a table is never shown

    return _follow(session, replace(route, answer=Sync), {"sync": "true"}, (b"sync",), take)


async def _follow(
    session: Session[Any],
    route: Route,
    query: Fields,
    message_names: Sequence[bytes],
    take: Callable[[Any], tuple[Fields, Any]],
) -> AsyncGenerator[Any]:
    """Once it has been open, it comes back for as long as it takes. Only a lasting refusal ends it.

    `take` gets each message. It gives the query that resumes after that, and any item to yield.
    """
    opened, failures = False, 0
    while True:
        request = route.request(session, (), query)
        request.extensions["timeout"] = httpx.Timeout(session.timeout, read=FEED_SILENCE_SECONDS).as_dict()
        retry_after = None
        try:
            response = await session.send(request, stream="text/event-stream")
            opened, failures, messages = True, 0, _Messages(*message_names)
            async with Body(session.transport, response) as body:
                async for chunk in body:
                    for message in messages.ended_by(chunk):
                        place, item = take(route.read(response, message))
                        query = query | place
                        if item is not None:
                            yield item
        except RollwrightError as error:
            if not (opened and is_passing(error)):
                raise
            retry_after = error.retry_after
        session = replace(session, retries=0)  # from here on, this loop does the retrying
        await session.pause(failures, retry_after)
        failures += 1


# By the operation's id, for those that take more than one plain request.
EXCHANGES: dict[str, Callable[[Session[Any], Route, Sequence[object], Fields], Awaitable[Any]]] = {
    "send_chat": ask_with_a_key,
    "create_table": create_table,
    "import_table": upload_export,
    "delete_table": delete_table,
    "accept_invitation": join,
    "sync_table": ask_and_wait,
    "create_pairing_code": ask_for_pairing_code,
    "add_member": ask_for_token,
    "replace_token": ask_for_token,
    "create_invitation": partial(ask_for_secret, "invitation", "code"),
    "create_webhook": partial(ask_for_secret, "webhook", "secret"),
}
STREAM_EXCHANGES: dict[str, Callable[[Session[Any], Route, Fields], AsyncGenerator[Any]]] = {
    "export_table": each_chunk,
    "get_transcript": partial(each_chunk, media_type="text/"),
    "stream_events": each_event,
    "watch": each_snapshot,
}


class _Messages:
    """Server-sent events, from bytes: httpx's own lines would also break at a label's U+2028."""

    def __init__(self, *names: bytes) -> None:
        self._names = names
        self._rest = b""
        self._data: list[bytes] = []
        self._name = b""

    def ended_by(self, chunk: bytes) -> Iterator[bytes]:
        *lines, self._rest = (self._rest + chunk).split(b"\n")
        for line in lines:
            if line.startswith(b"data:"):
                self._data.append(line.removeprefix(b"data:"))
            elif line.startswith(b"event:"):
                self._name = line.removeprefix(b"event:").strip()
            elif not line.strip():
                if self._data and self._name in self._names:  # a newer server may send other messages too
                    yield b"\n".join(self._data)
                self._data, self._name = [], b""
