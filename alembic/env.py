"""Runs migrations on the connection that the server passes in, or else on ROLLWRIGHT_DATABASE_URL."""

from alembic import context
from sqlalchemy import Connection

from rollwright.settings import Settings
from rollwright.store import copy_ids  # noqa: F401 (it adds its table to the metadata)
from rollwright.store.engines import open_engine
from rollwright.store.schema import metadata


def migrate(connection: Connection) -> None:
    context.configure(connection, target_metadata=metadata, render_as_batch=True, transactional_ddl=True)
    context.run_migrations()


if given := context.config.attributes.get("connection"):
    migrate(given)
else:
    with open_engine(Settings().database, writes=True).begin() as own:
        migrate(own)
