"""The public Python API: these names, `models`, `events`, `verifier` and `asgi`. The rest is private."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rollwright import events, models
    from rollwright.client.clients import AsyncClient, AsyncTableClient, Client, TableClient
    from rollwright.client.errors import RollwrightError
    from rollwright.client.parsing import parse
    from rollwright.client.snapshots import TableSnapshot
    from rollwright.events import known_event
    from rollwright.verifier import verify

__all__ = [
    "AsyncClient",
    "AsyncTableClient",
    "Client",
    "RollwrightError",
    "TableClient",
    "TableSnapshot",
    "events",
    "known_event",
    "models",
    "parse",
    "verify",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Each name is loaded on first use, so that a program pays only for what it needs."""
        if name in ("events", "models", "verifier"):
            return import_module(f"rollwright.{name}")
        if name not in __all__:
            raise AttributeError(f"module 'rollwright' has no attribute {name!r}")
        homes = {
            "RollwrightError": "client.errors",
            "TableSnapshot": "client.snapshots",
            "known_event": "events",
            "parse": "client.parsing",
            "verify": "verifier",
        }
        return getattr(import_module(f"rollwright.{homes.get(name, 'client.clients')}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
