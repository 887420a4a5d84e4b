from contextlib import contextmanager

from starlette.testclient import TestClient

from rollwright.http.app import create_app
from rollwright.settings import Settings
from rollwright.starting.database import prepare_database
from rollwright.store.engines import open_engine
from tests.support.contract import check_against_schema
from tests.support.receivers import shared_receiver


@contextmanager
def app_client(database_url, **settings):
    """The app in this process, on a database built by the migrations."""
    usual = {"rate_limit": "off", "access_log": False, "webhook_hosts": shared_receiver().host}
    chosen = Settings(database_url=database_url, **usual | settings)
    prepare_database(chosen.database)
    with TestClient(create_app(chosen)) as client:
        client.event_hooks = {"response": [check_against_schema]}
        yield client


@contextmanager
def connected(client):
    """A transaction in the database of an app in this process."""
    engine = open_engine(client.app_state["services"].tables.database.url, writes=True)
    try:
        with engine.begin() as connection:
            yield connection
    finally:
        engine.dispose()
