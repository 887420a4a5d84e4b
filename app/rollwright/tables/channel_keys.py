"""Finding the API key that a chat platform's channels belong to, and giving them to another."""

from sqlalchemy import ColumnElement, Connection, func, select, update

from rollwright.store.schema import game_tables, resources
from rollwright.tables.models.tables import TableState


def keys_with_channels(connection: Connection, platform: str) -> list[bytes]:
    """The hashes of the keys that have tables for the platform's channels, the latest in use first."""
    keys = select(game_tables.c.key_hash).where(game_tables.c.key_hash.is_not(None), _is_on(platform))
    by_use = keys.group_by(game_tables.c.key_hash).order_by(func.max(game_tables.c.used_at).desc())
    return list(connection.scalars(by_use))


def move_channels(connection: Connection, platform: str, old_hash: bytes, new_hash: bytes) -> int:
    """How many were moved. The old key keeps its other tables."""
    of_old_key = update(game_tables).filter_by(key_hash=old_hash).where(_is_on(platform))
    return connection.execute(of_old_key.values(key_hash=new_hash)).rowcount


def _is_on(platform: str) -> ColumnElement[bool]:
    """A table that its channel has left has the channel's id only in its state."""
    state = select(resources.c.id).filter_by(table_id=game_tables.c.id, kind=TableState.kind)
    return state.where(resources.c.external_id.startswith(f"{platform}:")).exists()
