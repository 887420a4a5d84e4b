"""The public Python API: these names, `rollwright.models` and `rollwright.verifier`. `app` is not public."""

from rollwright import models
from rollwright._client.clients import AsyncClient, AsyncTableClient, Client, TableClient
from rollwright._client.errors import RollwrightError
from rollwright._client.parsing import parse
from rollwright.verifier import verify

__all__ = [
    "AsyncClient",
    "AsyncTableClient",
    "Client",
    "RollwrightError",
    "TableClient",
    "models",
    "parse",
    "verify",
]
