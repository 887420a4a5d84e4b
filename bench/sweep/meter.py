"""The app in this process, behind an httpx client that reads the processor's clock around each request."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager

import httpx

from rollwright.http.app import create_app
from rollwright.settings import Settings
from rollwright.starting.database import prepare_database
from tests.support.receivers import shared_receiver
from tests.tour import API_KEY


class Meter(httpx.BaseTransport):
    """`seconds` is the last request's time in all threads. httpx's ASGI transport would add its own work."""

    def __init__(self, app, loop: asyncio.AbstractEventLoop, state: dict) -> None:
        self.app, self.loop, self.state, self.seconds = app, loop, state, 0.0

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        scope = {
            "type": "http",
            "http_version": "1.1",
            "scheme": "http",
            "method": request.method,
            "path": request.url.path,
            "raw_path": request.url.path.encode(),
            "query_string": request.url.query,
            "headers": [(name.lower(), value) for name, value in request.headers.raw],
            "client": ("127.0.0.1", 1),
            "state": dict(self.state),
        }
        start, *chunks = self.loop.run_until_complete(self._exchange(scope, request.read()))
        body = httpx.ByteStream(b"".join(each.get("body", b"") for each in chunks))
        return httpx.Response(start["status"], headers=start["headers"], stream=body)

    async def _exchange(self, scope: dict, body: bytes) -> list[dict]:
        received, sent = asyncio.Queue(), []
        received.put_nowait({"type": "http.request", "body": body})

        async def send(message: dict) -> None:
            sent.append(message)
            if scope["path"].endswith("/stream") and b"data: " in message.get("body", b""):
                received.put_nowait({"type": "http.disconnect"})

        began = time.process_time()
        await self.app(scope, received.get, send)
        self.seconds = time.process_time() - began
        return sent


@contextmanager
def metered(database_url: str) -> Iterator[tuple[httpx.Client, Meter]]:
    settings = Settings(
        database_url=database_url,
        api_keys=API_KEY,
        rate_limit="off",
        access_log=False,
        bcdice_public=True,
        webhook_hosts=shared_receiver().host,
        public_url="https://dice.example",
    )
    prepare_database(settings.database)
    app = create_app(settings)
    lifespan = app.router.lifespan_context(app)
    with asyncio.Runner() as runner:
        loop = runner.get_loop()
        meter = Meter(app, loop, loop.run_until_complete(lifespan.__aenter__()))
        try:
            yield httpx.Client(transport=meter, base_url="http://127.0.0.1"), meter
        finally:
            loop.run_until_complete(lifespan.__aexit__(None, None, None))
