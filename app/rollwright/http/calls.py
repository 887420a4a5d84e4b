"""One request, with what its headers say and the services that can answer it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from starlette.requests import Request
from starlette.types import Receive, Scope

from rollwright.chat.service import Chats
from rollwright.engine.members import Role
from rollwright.http.headers import combined, entity_tags, unquoted
from rollwright.http.workers import Workers
from rollwright.messages import Message, msg
from rollwright.refusal import Refusal
from rollwright.settings import Settings
from rollwright.shapes import is_storable
from rollwright.tables.access import Bearer, hash_of, is_member_token, unauthorized
from rollwright.tables.service import Tables
from rollwright.tables.stored import StoredTable
from rollwright.turns import Scheduler
from rollwright.validation import invalid_fields

MAX_KEY_LENGTH = 255

T = TypeVar("T")

_TOKEN_NEEDED = "rollwright.token_needed"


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
    """The path, less the prefix that the app is served under."""
    path: str = scope["path"]
    return path.removeprefix(scope.get("root_path", ""))


class Call(Request):
    began_body = False
    sent: Any = None
    """The JSON body, once it is read."""

    def __init__(self, scope: Scope, receive: Receive) -> None:
        super().__init__(scope, receive)
        self._sent_headers: dict[bytes, bytes] = dict(scope["headers"])
        if len(self._sent_headers) < len(scope["headers"]):
            self._sent_headers = combined(scope["headers"])

    def header(self, name: bytes) -> str | None:
        """As `headers.get`, which searches and raises for each one that is missing."""
        value = self._sent_headers.get(name)
        return None if value is None else value.decode("latin-1")

    @property
    def services(self) -> Services:
        services: Services = self.scope["state"]["services"]
        return services

    @property
    def scheduler(self) -> Scheduler:
        return self.services.tables.database.scheduler

    def caller_at(self, route_name: str) -> Hashable:
        """Whose turn its work takes: its table's. Elsewhere, one address may be a bot for many groups."""
        return self.scope["path_params"].get("table_id") or (self.address, route_name)

    @property
    def table_id(self) -> str:
        table_id: str = self.path_params["table_id"]
        return table_id if is_storable(table_id) else ""

    @property
    def address(self) -> str:
        """The caller's, or the one that a trusted proxy forwarded."""
        address: str = (self.scope.get("client") or ("",))[0]
        return address

    @property
    def relied_on_token(self) -> bool:
        """Whether the call could succeed only with a valid token."""
        return _TOKEN_NEEDED in self.scope

    @property
    def token(self) -> str:
        """The token or API key; empty if there is none."""
        scheme, _, token = (self.header(b"authorization") or "").partition(" ")
        return token.strip() if scheme.lower() == "bearer" else ""

    @property
    def key_hash(self) -> bytes | None:
        token_hash = hash_of(self.token)
        return token_hash if token_hash in self.services.key_hashes else None

    def bearer(self) -> Bearer:
        if not (token := self.token):
            raise unauthorized()
        self.scope[_TOKEN_NEEDED] = True
        token_hash = hash_of(token)
        return Bearer(token_hash, token_hash in self.services.key_hashes, self.header(b"rollwright-member"))

    async def require_key_or_token(self) -> None:
        """The guard of the routes without state, which are open unless the server has API keys."""
        if not self.services.key_hashes or self.key_hash:
            return
        self.scope[_TOKEN_NEEDED] = True
        is_known = partial(is_member_token, token_hash=hash_of(self.token))
        if not self.token or not await self.services.tables.database.read(is_known):
            raise unauthorized(msg("an API key or a member's token"))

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
        return tags
