"""The clients that users make. Their methods are generated, in `routes`."""

from copy import copy
from dataclasses import replace
from typing import Any, ClassVar, Generic, Self, TypeVar

import httpx

from rollwright.client.methods import Nothing, Stream
from rollwright.client.routes import ServiceRoutes, TableRoutes
from rollwright.client.session import Session, Transport
from rollwright.client.snapshots import TableSnapshot
from rollwright.client.transports import AsyncTransport, BlockingTransport

# Each open feed holds a connection, so a cap on them would starve the other calls.
_LIMITS = httpx.Limits(max_connections=None, max_keepalive_connections=20)


class _AtTable(TableRoutes[Transport]):
    watch = Stream("watch", "GET /events/stream", Nothing, TableSnapshot)

    def acting_as(self, member_id: str) -> Self:
        """For a GM or an API key: a copy with just that member's rights and view."""
        if not isinstance(member_id, str):  # a None would leave the GM's rights in place
            raise TypeError("acting_as() takes a member's id.")
        return type(self)(replace(self._session, member_id=member_id))

    def if_match(self, version: int) -> Self:
        """A copy whose change is refused as `stale_version` unless the resource still has this version."""
        return type(self)(replace(self._session, if_match=version))

    def with_idempotency_key(self, key: str, *, seed_secret: str | None = None) -> Self:
        """A copy for one change, which is made once however often, and by whichever process, it is sent.

        A roll's `client_seed` is derived from the key and `seed_secret`: random text that you keep
        across restarts. It is never sent, so the server cannot foresee the roll.
        """
        return type(self)(replace(self._session, idempotency_key=key, seed_secret=seed_secret))

    def dry_run(self) -> Self:
        """A copy whose changes are only checked: each returns None, or raises its refusal."""
        return type(self)(replace(self._session, dry_run=True))

    def with_request_id(self, request_id: str) -> Self:
        """A copy whose events carry this `request_id`, so that you know them when the feed brings them."""
        return type(self)(replace(self._session, request_id=request_id))

    def with_locale(self, locale: str | None) -> Self:
        """A copy whose results and events have `text` in this language."""
        return type(self)(replace(self._session, locale=locale))


class TableClient(_AtTable[BlockingTransport]):
    """The routes of one table. Get it from `Client.table`."""

    _blocks = True


class AsyncTableClient(_AtTable[AsyncTransport]):
    """The routes of one table. Get it from `AsyncClient.table`."""


Http = TypeVar("Http", httpx.Client, httpx.AsyncClient)


class _Service(ServiceRoutes[Transport], Generic[Transport, Http]):
    _http_and_transport: ClassVar[tuple[Any, Any]]

    def __init__(
        self,
        url: str,
        token: str | None = None,
        *,
        locale: str | None = None,
        retries: int = 4,
        timeout: float | None = 30,
        http: Http | None = None,
    ) -> None:
        new_http, wrap = self._http_and_transport
        transport = wrap(http or new_http(limits=_LIMITS))
        super().__init__(Session(transport, url, token, locale, retries, timeout))
        self._owns_http = http is None

    def with_idempotency_key(self, key: str) -> Self:
        """A copy for one roll, chat message or new table. The same roll always gets the same dice."""
        keyed = copy(self)
        keyed._session, keyed._owns_http = replace(self._session, idempotency_key=key), False
        return keyed


class Client(_Service[BlockingTransport, httpx.Client]):
    """A Rollwright server. Threads may share one.

    `token` is an API key or a member's token. With a `locale`, results and events have `text`.
    `http` is your own httpx client, for proxies, certificates or hooks; closing it is left to you.
    """

    _blocks = True
    _http_and_transport = httpx.Client, BlockingTransport

    def table(self, table_id: str, token: str | None = None) -> TableClient:
        """One table, as the member with this token; by default, with the client's own token or key."""
        return TableClient(self._session.at_table(table_id, token))

    def close(self) -> None:
        if self._owns_http:
            self._session.transport.http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class AsyncClient(_Service[AsyncTransport, httpx.AsyncClient]):
    """`Client` for asyncio: the same arguments and methods, awaited."""

    _http_and_transport = httpx.AsyncClient, AsyncTransport

    def table(self, table_id: str, token: str | None = None) -> AsyncTableClient:
        """One table, as the member with this token; by default, with the client's own token or key."""
        return AsyncTableClient(self._session.at_table(table_id, token))

    async def aclose(self) -> None:
        if self._owns_http:
            await self._session.transport.http.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()
