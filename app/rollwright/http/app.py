"""The application. Nothing opens on import."""

import asyncio
import signal
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from types import FrameType

from fastapi import FastAPI
from fastapi.telemetry import TelemetryConfig
from starlette.exceptions import HTTPException
from starlette.routing import Route

from rollwright.chat.service import Chats
from rollwright.http.bcdice.routes import BCDICE_ROUTES
from rollwright.http.calls import Services
from rollwright.http.metrics import count_webhook_attempt, metrics
from rollwright.http.middleware import ServiceMiddleware
from rollwright.http.openapi import DescribedApp
from rollwright.http.pages import page_routes
from rollwright.http.routes import OPERATIONS
from rollwright.http.routing import routing_problem
from rollwright.http.tracing import hide_ticket
from rollwright.http.workers import Workers
from rollwright.settings import Settings
from rollwright.tables.access import hash_of
from rollwright.tables.service import Tables
from rollwright.webhooks.delivery import Deliveries

_NO_TELEMETRY: TelemetryConfig = {"tracing": False, "metrics": False, "logs": False}


def create_app(settings: Settings | None = None, telemetry: bool = False) -> FastAPI:
    """The app, for a database that is migrated already.

    With `telemetry`, FastAPI looks for OpenTelemetry's providers on each request.
    """
    chosen = settings or Settings()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[dict[str, Services]]:
        workers = Workers(chosen.odds_threads, chosen.odds_queue)
        tables = Tables(chosen)
        deliveries = Deliveries(tables.database, chosen.webhook_hosts, count_webhook_attempt)
        tables.on_change = deliveries.wake
        async with tables.running(), deliveries.running(), workers.running():
            _on_exit_signal(tables.feed.close)
            key_hashes = frozenset(map(hash_of, chosen.api_keys))
            yield {"services": Services(chosen, tables, key_hashes, workers, Chats(tables, workers.run))}

    app = DescribedApp(
        routes=[*BCDICE_ROUTES, *OPERATIONS, Route("/metrics", metrics), *page_routes()],
        lifespan=lifespan,
        exception_handlers={HTTPException: routing_problem},
        telemetry={"exclude": hide_ticket} if telemetry else _NO_TELEMETRY,
        redirect_slashes=False,
    )
    app.add_middleware(ServiceMiddleware, chosen, app.router)
    return app


def _on_exit_signal(callback: Callable[[], None]) -> None:
    """uvicorn waits for open answers before it ends the lifespan, so feeds must hear of the signal itself."""
    if threading.current_thread() is not threading.main_thread():
        return
    loop = asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        if callable(servers_own := signal.getsignal(number)):

            def handle(
                number: int, frame: FrameType | None, then: Callable[..., object] = servers_own
            ) -> None:
                loop.call_soon_threadsafe(callback)
                then(number, frame)

            signal.signal(number, handle)
