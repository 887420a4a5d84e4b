"""Moving tables from one API key to another: all of them, or those of a chat platform's channels."""

from sqlalchemy import ColumnElement, Connection, delete, func, select, update

from rollwright.store.schema import MADE_A_TABLE, PairingCodeRow, TicketRow, game_tables, replays, resources
from rollwright.tables.models.tables import TableState


def shared_external_id(connection: Connection, old_hash: bytes, new_hash: bytes) -> str | None:
    """One that tables of both keys have. One key cannot have it twice."""
    of_old, of_new = (
        select(game_tables.c.external_id).filter_by(key_hash=key) for key in (old_hash, new_hash)
    )
    shared = of_old.where(game_tables.c.external_id.in_(of_new.correlate(None)))
    found: str | None = connection.scalar(shared.limit(1))
    return found


def move_tables(connection: Connection, old_hash: bytes, new_hash: bytes) -> int:
    """How many were moved. The old key's tickets and pairing codes end, and members' tokens stay."""
    moved = connection.execute(update(game_tables).filter_by(key_hash=old_hash).values(key_hash=new_hash))
    for rows in (TicketRow, PairingCodeRow):
        connection.execute(delete(rows).filter_by(bearer_hash=old_hash))
    of_its_new_tables = update(replays).filter_by(member_id=old_hash.hex()).where(MADE_A_TABLE)
    connection.execute(of_its_new_tables.values(member_id=new_hash.hex()))
    return moved.rowcount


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
