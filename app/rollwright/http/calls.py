"""One request, with what its headers say and the services that can answer it."""

import hashlib
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TypeVar
from urllib.parse import quote

from starlette.requests import Request
from starlette.types import Receive, Scope

from rollwright.chat.service import Chats
from rollwright.engine.viewers import Role
from rollwright.http.headers import MAX_KEY_LENGTH, combined, entity_tags, unquoted, version_in
from rollwright.http.workers import Workers
from rollwright.messages import Message, msg
from rollwright.refusal import Refusal
from rollwright.settings import Settings
from rollwright.shapes import is_storable
from rollwright.tables.access import Bearer, hash_of, unauthorized
from rollwright.tables.service import Tables
from rollwright.tables.stored_table import StoredTable
from rollwright.validation import invalid_fields

CALL = "rollwright.call"
"""The key of a request's `Call` in its scope."""

T = TypeVar("T")


@dataclass(frozen=True)
class Services:
    settings: Settings
    tables: Tables
    key_hashes: frozenset[bytes]
    workers: Workers
    chats: Chats


def bad_parameter(name: str, remedy: Message) -> Refusal:
    return invalid_fields([((name,), remedy)], f"{name[:200]}: {remedy}")


def route_path(scope: Scope) -> str:
    """The path as the router sees it: less the whole segments of any prefix that the app is served under."""
    path: str = scope["path"]
    rest = path.removeprefix(scope.get("root_path", ""))
    return rest if rest[:1] in "/" else path


@cache
def key_id_of(key_hash: bytes) -> str:
    """An API key's name in the log and the metrics. The hash is slow, so that it helps nobody guess a key."""
    return hashlib.scrypt(key_hash, salt=b"rollwright key id", n=2**14, r=8, p=1, dklen=4).hex()


class Call(Request):
    operation = "other"
    """The route's name in the metrics and the log. A path will not do, as callers can invent any number."""
    began_body = False
    sent_locale: str | None = None
    """The JSON body's `locale`, once that is read, and before it is validated."""
    relied_on_token = False
    """Whether the call could succeed only with a valid token."""
    admit_channel: Callable[[str], None] | None = None
    """The rate limit of a key's chat message, which waits until the body has named the channel."""
    requests_left: float = math.inf
    rate_headers: Sequence[tuple[bytes, bytes]] = ()
    """Both tell of the rate limit that is nearest to refusing this caller."""
    location: str | None = None
    etag: str | None = None
    is_replay = False
    is_dry_run = False

    def __init__(self, scope: Scope, receive: Receive) -> None:
        super().__init__(scope, receive)
        try:
            self.services: Services = scope["state"]["services"]
        except KeyError:
            raise RuntimeError("Rollwright has not started: pass its lifespan on to your app.") from None
        self.scheduler = self.services.tables.database.scheduler
        self.path = route_path(scope)
        self.address: str = (scope.get("client") or ("",))[0]
        """The caller's, or the one that a trusted proxy forwarded."""
        self._sent_headers: dict[bytes, bytes] = dict(scope["headers"])
        if len(self._sent_headers) < len(scope["headers"]):
            self._sent_headers = combined(scope["headers"])
        scheme, _, token = (self.header(b"authorization") or "").partition(" ")
        self.token = token.strip() if scheme.lower() == "bearer" else ""
        """The token or API key; empty if there is none."""
        self.token_hash = hash_of(self.token) if self.token else b""
        self.key_hash = self.token_hash if self.token_hash in self.services.key_hashes else None
        self.key_id = key_id_of(self.key_hash) if self.key_hash else None

    def header(self, name: bytes) -> str | None:
        """As `headers.get`, which is slower: it searches a list, and raises for a missing name."""
        value = self._sent_headers.get(name)
        return None if value is None else value.decode("latin-1")

    @property
    def table_id(self) -> str:
        table_id: str = self.path_params["table_id"]
        return table_id if is_storable(table_id) else ""

    def bearer(self) -> Bearer:
        if not self.token:
            raise unauthorized()
        self.relied_on_token = True
        return Bearer(self.token_hash, bool(self.key_hash), self.header(b"rollwright-member"))

    def set_location(self, path: str) -> None:
        """Give the answer a `Location`, under the prefix that the app is served at."""
        self.location = quote(self.scope.get("root_path", "")) + path

    async def read(self, query: Callable[[StoredTable], T]) -> T:
        return await self.services.tables.read(self.table_id, self.bearer(), query)

    async def require_role(self, minimum_role: Role) -> None:
        await self.read(lambda table: table.viewer.require_role(minimum_role))

    def idempotency_key(self) -> str | None:
        if (header := self.header(b"idempotency-key")) is None:
            return None
        if not 1 <= len(key := unquoted(header)) <= MAX_KEY_LENGTH:
            raise bad_parameter(
                "Idempotency-Key", msg("Send 1 to {most} characters, such as a UUID.", most=MAX_KEY_LENGTH)
            )
        return key

    def if_match(self) -> frozenset[str] | None:
        """The versions that the caller expects; None for any."""
        header = self.header(b"if-match")
        if header is None or header == "*":
            return None
        if not (tags := entity_tags(header)):
            raise bad_parameter("If-Match", msg('Send the resource\'s ETag, such as "3".'))
        return frozenset(map(version_in, tags))
