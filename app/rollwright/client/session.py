"""Who calls which server, and sending one request until it has an answer."""

import hmac
import json
import random
import re
import secrets
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Generic, Self, TypeVar
from urllib.parse import quote

import httpx
from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from rollwright.client.errors import RollwrightError, foreign_error, network_error, refusal_error
from rollwright.client.transports import AsyncTransport, BlockingTransport

Transport = TypeVar("Transport", bound=AsyncTransport | BlockingTransport)

FIRST_PAUSE_SECONDS = 0.5
LONGEST_PAUSE_SECONDS = 10
LONGEST_RETRY_AFTER = 60

_HARMLESS = ("/odds", "/price", "/stream-tickets")
_PLAIN_ID = re.compile(r"[\w.:-]{1,64}", re.ASCII)  # the server replaces any other id
_PASSING_STATUSES = (None, 408, 429, 502, 503, 504)
# The server looks for a replay before it gives one of these, so no earlier try can have been carried out.
_CONCLUSIVE_STATUSES = (409, 412, 422)


@dataclass(frozen=True)
class Session(Generic[Transport]):
    transport: Transport
    url: str
    token: str | None = field(repr=False)
    locale: str | None
    retries: int
    timeout: float | None
    table_id: str | None = None
    member_id: str | None = None
    if_match: int | None = None
    idempotency_key: str | None = None
    seed_secret: str | None = field(default=None, repr=False)
    request_id: str | None = None
    dry_run: bool = False

    def __post_init__(self) -> None:
        if not _is_web_address(self.url):
            raise ValueError("Give the server's URL, such as http://localhost:8000.")
        if self.token is not None and not (self.token and all("!" <= each <= "~" for each in self.token)):
            raise ValueError("A token or key is ASCII with no spaces or line breaks, and is not empty.")
        if self.request_id is not None and not _PLAIN_ID.fullmatch(self.request_id):
            raise ValueError("A request id has 1 to 64 ASCII letters, digits or any of _.:-")
        if self.retries < 0:
            raise ValueError("Give `retries` of 0 or more.")

    def at_table(self, table_id: str, token: str | None) -> Self:
        token = self.token if token is None else token
        return replace(self, table_id=path_step(table_id), token=token, idempotency_key=None)

    def client_seed(self) -> str:
        if self.idempotency_key is None:
            return secrets.token_hex(16)
        if not self.seed_secret:
            raise ValueError(
                "A roll under your own key needs a seed that repeats and that the server cannot guess: "
                "give with_idempotency_key() a `seed_secret`, or give the roll a `client_seed`."
            )
        # The same key must bring the same body, even from another process. A key is scoped to a member
        # of a table, and so is its seed, or one roll would disclose another's.
        scope = json.dumps([self.table_id, self.member_id or self.token, self.idempotency_key])
        return hmac.new(self.seed_secret.encode(), scope.encode(), "sha256").hexdigest()[:32]

    def request(
        self, method: str, path: str, fields: dict[str, Any], body: bytes | None = None, keyed: bool = False
    ) -> httpx.Request:
        """`fields` are the query of a GET, and the body of any other that is given no `body`.

        A change at a table gets an idempotency key, and so does a request that is `keyed`.
        """
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        query, content = {"locale": self.locale}, None
        if method == "GET":
            query |= fields
        elif method != "DELETE":
            headers["Content-Type"] = "application/json"
            content = json.dumps(fields, default=_as_json, ensure_ascii=False, separators=(",", ":"))
        if self.table_id is not None:
            path = f"/v1/tables/{self.table_id}{path}"
        if self.member_id is not None:
            headers["Rollwright-Member"] = quote(self.member_id)
        if self.request_id is not None:
            headers["X-Request-Id"] = self.request_id
        if keyed or self.is_change(method, path):
            key = secrets.token_hex(16) if self.idempotency_key is None else self.idempotency_key
            headers["Idempotency-Key"] = quote(key)
            if self.if_match is not None:
                headers["If-Match"] = f'"{self.if_match}"'
            if self.dry_run:
                query["dry_run"] = "true"
        return self.transport.http.build_request(
            method,
            self.url.rstrip("/") + path,
            params={name: value for name, value in query.items() if value is not None},
            headers=headers,
            # A lone surrogate goes as its JSON escape, for the server to name the field.
            content=(content and content.encode(errors="backslashreplace")) if body is None else body,
            timeout=self.timeout,
        )

    def is_change(self, method: str, path: str) -> bool:
        return self.table_id is not None and method != "GET" and not path.endswith(_HARMLESS)

    async def send(
        self, request: httpx.Request, *, stream: str | None = None, once: bool = False, changes: bool = False
    ) -> httpx.Response:
        """A successful answer. With `stream`, a media type, its body is left for a `Body`.

        `once` is for a change that has no idempotency key: it is tried again only if it never left.
        `changes` is for one outside a table that is safe to try again. A roll without state is no change.
        """
        at_table = self.table_id is not None and "Idempotency-Key" in request.headers
        changes = not self.dry_run and (changes or once or at_table)
        in_doubt, failures = False, 0
        while True:
            try:
                return await self._try(request, stream)
            except RollwrightError as error:
                in_doubt |= changes and _may_have_been_done(error)
                may_retry = error.code == "unreachable" if once else is_passing(error)
                if not may_retry or failures >= self.retries or _asks_too_long(error):
                    error.in_doubt = in_doubt and error.status not in _CONCLUSIVE_STATUSES
                    raise
                await self.pause(failures, error.retry_after)
                failures += 1

    async def pause(self, failures: int, retry_after: float | None) -> None:
        backoff = min(FIRST_PAUSE_SECONDS * 2 ** min(failures, 16), LONGEST_PAUSE_SECONDS)
        # The jitter keeps clients that failed together from coming back together.
        await self.transport.sleep((retry_after or 0) + backoff * random.uniform(0.5, 1))

    async def _try(self, request: httpx.Request, stream: str | None) -> httpx.Response:
        try:
            response = await self.transport.send(request, stream=stream is not None)
        except httpx.RequestError as failure:
            raise network_error(failure) from failure
        if response.is_success and response.headers.get("content-type", "").startswith(stream or ""):
            return response
        async with Body(self.transport, response) as body:
            if response.is_success:
                raise foreign_error(response)
            raise refusal_error(response, b"".join([chunk async for chunk in body]))


class Body:
    """An answer's chunks. Not a generator: an ending loop closes nested ones at once, and they clash."""

    def __init__(self, transport: AsyncTransport | BlockingTransport, response: httpx.Response) -> None:
        self._read = transport.reader(response)
        self._close = partial(transport.close, response)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._close()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> bytes:
        try:
            chunk = await self._read()
        except httpx.RequestError as failure:
            raise network_error(failure) from failure
        if chunk is None:
            raise StopAsyncIteration
        return chunk


def is_passing(error: RollwrightError) -> bool:
    return error.status in _PASSING_STATUSES


def path_step(value: object) -> str:
    # Unchecked, `remove_member("..")` would delete the table.
    if not isinstance(value, str | int) or value in ("", ".", "..") or "/" in str(value):
        raise ValueError(
            f"{value!r:.60} is not an id: pass the `id` of a resource, or the `seq` of an event."
        )
    return quote(str(value))


def _is_web_address(url: str) -> bool:
    try:
        parsed = httpx.URL(url)
    except httpx.InvalidURL:
        return False
    return parsed.scheme in ("http", "https") and bool(parsed.host) and not (parsed.query or parsed.fragment)


def _may_have_been_done(error: RollwrightError) -> bool:
    return error.code == "no_answer" or (error.status or 0) >= 500


def _asks_too_long(error: RollwrightError) -> bool:
    return (error.retry_after or 0) > LONGEST_RETRY_AFTER


def _as_json(value: object) -> Any:
    if isinstance(value, BaseModel):  # in a patch, a field left out differs from a null
        return value.model_dump(mode="json", exclude_unset=True, exclude_computed_fields=True, warnings=False)
    return to_jsonable_python(value)
