"""Rollwright's public Python API: these names, and those in `rollwright.models`. `app` is not part of it."""

from rollwright import models
from rollwright._client.clients import AsyncClient, AsyncTableClient, Client, TableClient
from rollwright._client.errors import RollwrightError
from rollwright._client.parsing import parse

__all__ = ["AsyncClient", "AsyncTableClient", "Client", "RollwrightError", "TableClient", "models", "parse"]
