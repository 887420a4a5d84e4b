import asyncio
import inspect
from contextlib import ExitStack

import pytest

from rollwright import AsyncClient, AsyncTableClient, Client
from rollwright.client import session
from tests.client.proxy import Proxy
from tests.tour import API_KEY


class Awaited:
    """An async client behind the sync one's interface, so that each test runs on both."""

    def __init__(self, client, run):
        self._client, self._run = client, run

    def __getattr__(self, name):
        def call(*arguments, **keywords):
            result = getattr(self._client, name)(*arguments, **keywords)
            if isinstance(result, AsyncTableClient | AsyncClient):
                return Awaited(result, self._run)
            return self._each(result) if inspect.isasyncgen(result) else self._run(result)

        return call

    def _each(self, items):
        try:
            while (item := self._run(anext(items, None))) is not None:
                yield item
        finally:
            self._run(items.aclose())


@pytest.fixture(params=["sync", pytest.param("async", marks=pytest.mark.slow)])
def connect(request, monkeypatch):
    """Makes a client of each kind, with short pauses between its tries."""
    monkeypatch.setattr(session, "FIRST_PAUSE_SECONDS", 0.005)
    with ExitStack() as stack:
        loop = stack.enter_context(asyncio.Runner()).get_loop()  # ends it as `asyncio.run` would

        def run(work):
            return None if loop.is_closed() else loop.run_until_complete(work)

        def new(*arguments, **options):
            if request.param == "sync":
                return stack.enter_context(Client(*arguments, **options))
            client = Awaited(AsyncClient(*arguments, **options), run)
            stack.callback(client.aclose)
            return client

        yield new


@pytest.fixture
def proxy(keyed_server):
    with Proxy(keyed_server.url) as proxy:
        yield proxy


@pytest.fixture
def service(connect, proxy):
    """A client with an API key, behind the proxy."""
    return connect(proxy.url, API_KEY)


@pytest.fixture
def made(service):
    return service.create_table(name="Test")


@pytest.fixture
def table(service, made, proxy):
    """A new table as its GM, behind the proxy."""
    proxy.seen.clear()
    return service.table(made.table.id, made.token)
