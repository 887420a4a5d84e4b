"""For an ASGI server of your own: `uvicorn --factory rollwright.asgi:create_app`."""

from fastapi import FastAPI

from rollwright.http import app
from rollwright.settings import Settings
from rollwright.starting.bot_keys import key_of, needs_the_bots_key
from rollwright.starting.database import prepare_database
from rollwright.starting.variables import require_no_misspelling

__all__ = ["create_app"]


def create_app() -> FastAPI:
    """The service, set up by the ROLLWRIGHT_* variables. It migrates the database first, as `serve` does."""
    require_no_misspelling()
    settings = Settings()
    prepare_database(settings.database)
    if needs_the_bots_key(settings):
        settings = settings.model_copy(update={"api_keys": [key_of("bot")]})
    return app.create_app(settings, telemetry=True)
