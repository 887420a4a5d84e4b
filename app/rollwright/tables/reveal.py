"""Showing everyone an event that was hidden."""

from pydantic_core import from_json
from sqlalchemy import update

from rollwright.engine.commands import Outcome
from rollwright.engine.events import Event
from rollwright.engine.routes import TABLE, Routes
from rollwright.engine.viewers import ANYONE
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.store.schema import EventRow
from rollwright.tables.event_types import EVENT_REVEALED, EVENT_UNDONE
from rollwright.tables.log import stored_event
from rollwright.tables.models.events import AboutEvent, Disclosure
from rollwright.tables.projection import project
from rollwright.tables.stored_table import StoredTable


@Routes(TABLE, "Events").command(
    "POST /events/{seq}/reveal", EVENT_REVEALED, [Error.not_hidden, Error.not_revealable], minimum_role="gm"
)
def reveal_event(table: StoredTable, seq: int) -> Outcome[Disclosure]:
    """Reveal a hidden event.

    Everyone then sees its request, result and proof, but still not the state of a private resource.
    """
    target = stored_event(table, seq)
    if target["revealed"] or target["visibility"] == "public":
        raise Refusal(
            Error.not_hidden, msg("Everyone can see this event already: there is nothing to reveal.")
        )
    if target["type"] == EVENT_UNDONE.name:
        detail = msg(
            "An undo is shown with what it undid: reveal event {seq}.", seq=from_json(target["data"])["seq"]
        )
        raise Refusal(Error.not_revealable, detail)
    shown = project({**target, "revealed": True}, ANYONE)
    assert isinstance(shown, Event)
    reveal = update(EventRow).filter_by(table_id=table.id).values(revealed=True)
    statements = [reveal.filter_by(seq=seq)]
    if target["undone"]:  # its undo is revealed too, or the others would think that it still stands
        its_undo = AboutEvent(seq=seq, type=shown.type).model_dump_json()
        statements.append(reveal.filter_by(type=EVENT_UNDONE.name, data=its_undo))
    about = shown.model_dump(include=set(Disclosure.model_fields)) | {"undone": target["undone"]}
    return Outcome(Disclosure.model_validate(shown.data | about), statements=statements)
