"""A table that chat made has no person as GM at first. Whoever then takes the seat can read all secrets."""

from typing import Any

from sqlalchemy import Executable, select, update

from rollwright.engine.commands import Outcome
from rollwright.engine.resources import Resource
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.store.schema import chat_channels
from rollwright.tables.models.story import Note
from rollwright.tables.stored_table import StoredTable


def close_seat(table: StoredTable) -> Executable:
    """For whenever someone becomes a GM. The seat is never free again, even after that GM has left."""
    return update(chat_channels).filter_by(table_id=table.id).values(seat_is_free=False)


def require_gm_for_secrets(table: StoredTable, outcome: Outcome[Any]) -> None:
    """Refuse a new private note or resource while anyone in the channel could take the seat and read it."""

    def becomes_private(resource: Resource) -> bool:
        if resource.audience()[0] != "private":
            return False
        before = table.load(type(resource), resource.id)
        return before is None or before.audience()[0] != "private"

    is_private_note = isinstance(outcome.data, Note) and outcome.visibility == "private"
    if not (is_private_note or any(map(becomes_private, outcome.save))):
        return
    if table.connection.scalar(select(chat_channels.c.seat_is_free).filter_by(table_id=table.id)):
        detail = msg(
            "Nothing can be private yet, as anyone could become the GM and read it. "
            "The GM must first type `.gm` in the channel."
        )
        raise Refusal(Error.no_gm, detail)
