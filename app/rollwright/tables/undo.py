"""Putting back what an event changed."""

from itertools import chain

from pydantic_core import from_json
from sqlalchemy import bindparam, update
from sqlmodel import col, select

from rollwright.engine.commands import Outcome
from rollwright.engine.event_types import Json
from rollwright.engine.resources import Resource
from rollwright.engine.routes import TABLE, Routes
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.store.schema import EventRow, TouchRow, events, touches
from rollwright.tables.compression import expanded
from rollwright.tables.event_types import ALL_KINDS, EVENT_TYPES, EVENT_UNDONE
from rollwright.tables.log import TOUCH_OF_EVENT, last_import, stored_event
from rollwright.tables.models.events import AboutEvent
from rollwright.tables.models.story import NOTE
from rollwright.tables.models.tables import TABLE_RESTORED
from rollwright.tables.payloads import from_payload
from rollwright.tables.stored_table import StoredTable

FINAL_TYPES = ("table.created", "table.restored", "member.", "invitation.", "event.")
# The events that count as someone's last roll or change.
PLAY_TYPES = [name for name in EVENT_TYPES if not name.startswith((*FINAL_TYPES, NOTE.name, "chapter."))]

# What an event changed, in one statement, as a pack changes thousands of resources.
_own = touches.alias()
_NEWEST_FIRST = (
    select(touches.c.seq)
    .where(touches.c.table_id == _own.c.table_id, touches.c.resource_id == _own.c.resource_id)
    .order_by(touches.c.seq.desc())
    .limit(1)
)
_STANDING_LATER = _NEWEST_FIRST.join(events, TOUCH_OF_EVENT).where(
    touches.c.seq > _own.c.seq, ~events.c.undone, events.c.type != EVENT_UNDONE.name
)
_CHANGES = select(
    _own.c.resource_id,
    _own.c.before,
    _STANDING_LATER.label("blocker"),
    _NEWEST_FIRST.with_only_columns(touches.c.version).label("last_version"),
).where(
    _own.c.table_id == bindparam("at_table"),
    _own.c.resource_id.in_(bindparam("ids")),
    _own.c.seq == bindparam("of_event"),
    _own.c.changed,
)

_ERRORS = [
    Error.undo_blocked,
    Error.not_undoable,
    Error.already_undone,
    Error.external_id_taken,
    Error.limit_reached,
]


@Routes(TABLE, "Events").command("POST /events/{seq}/undo", EVENT_UNDONE, _ERRORS)
def undo_event(table: StoredTable, seq: int) -> Outcome[AboutEvent]:
    """Undo an event.

    What it changed is put back under a new version, unless a later event that still stands touched it.
    The log keeps both events. A player may undo only its own last event, if that drew no dice and the
    player could make the reverse change too.
    """
    target = stored_event(table, seq)
    if not table.is_gm:
        _require_own_last_event(table, target)
    if target["type"] == TABLE_RESTORED.name:
        raise Refusal(Error.not_undoable, msg("A restore from a backup cannot be undone."))
    if target["type"].startswith(FINAL_TYPES):
        detail = msg(
            "An undo, a reveal, an invitation, a change of members and a table's making cannot be undone."
        )
        raise Refusal(Error.not_undoable, detail)
    if seq <= last_import(table):
        raise Refusal(Error.not_undoable, msg("An import, and what came before it, cannot be undone."))
    if target["undone"]:
        raise Refusal(Error.already_undone, msg("This event is undone already."))
    restored: dict[str, Resource] = {}
    made: list[Resource] = []
    kinds = {each["id"]: ALL_KINDS[each["kind"]] for each in from_json(target["resources"])}
    found = table.connection.execute(_CHANGES, {"at_table": table.id, "of_event": seq, "ids": list(kinds)})
    changes = {each.resource_id: each for each in found}
    for resource_id, kind in kinds.items():
        if not (touch := changes.get(resource_id)):
            continue
        if touch.blocker:
            detail = msg(
                "Event {seq} touched the same {noun} later: undo that one first.",
                seq=touch.blocker,
                noun=kind.noun,
            )
            raise Refusal(Error.undo_blocked, detail, blocked_by=touch.blocker)
        if touch.before is None:
            made.append(table.get(kind, resource_id))  # a later removal would have blocked the undo
            continue
        before = expanded(table.connection, table.id, touch.before)
        restored[resource_id] = from_payload(kind, before, target["format"])
        if table.load(kind, resource_id) is None:
            table.require_room(kind)
            restored[resource_id] = restored[resource_id].replace(version=touch.last_version + 1)
    if not table.is_gm:
        _require_reversible(table, target, restored)
        if made:
            _require_nothing_since(table, seq)
    for resource in restored.values():
        for kind, needed_id in resource.depends_on():
            if needed_id not in restored and table.load(kind, needed_id) is None:
                detail = msg(
                    "This {noun} needs a {other} that was deleted: undo that first.",
                    noun=resource.noun,
                    other=kind.noun,
                )
                raise Refusal(Error.undo_blocked, detail)
    return Outcome(
        AboutEvent(seq=seq, type=target["type"]),
        save=list(restored.values()),
        remove=made,
        visibility=target["visibility"],
        owner=target["owner"],
        revealed=target["revealed"],
        statements=[update(EventRow).filter_by(table_id=table.id, seq=seq).values(undone=True)],
    )


def _require_own_last_event(table: StoredTable, target: Json) -> None:
    own = select(EventRow.seq).filter_by(table_id=table.id, member_id=table.viewer.member_id, undone=False)
    later = own.where(EventRow.seq > target["seq"], col(EventRow.type).in_(PLAY_TYPES))
    if target["member_id"] != table.viewer.member_id or table.connection.scalar(later.limit(1)):
        raise Refusal(Error.forbidden, msg("A player may undo only their own last change: ask a GM."))


def _require_nothing_since(table: StoredTable, seq: int) -> None:
    """An undo is final, so a second tap of `.undo` must not erase what the first one brought back."""
    own = select(EventRow.seq).filter_by(table_id=table.id, member_id=table.viewer.member_id)
    if table.connection.scalar(own.where(EventRow.seq > seq).limit(1)):
        detail = msg("This would erase for good what you made earlier. If you mean that, delete it instead.")
        raise Refusal(Error.forbidden, detail)


def _require_reversible(table: StoredTable, target: Json, restored: dict[str, Resource]) -> None:
    event_type = EVENT_TYPES[target["type"]]
    if (could_reverse := event_type.players_undo) and not _has_new_role(table, target):
        subject = from_json(target["data"])[event_type.subject]["id"]
        [kind] = (ALL_KINDS[each["kind"]] for each in from_json(target["resources"]) if each["id"] == subject)
        if could_reverse(table, table.load(kind, subject), restored.get(subject)):
            return
    if target["proof"]:
        raise Refusal(Error.forbidden, msg("Only a GM may undo a roll."))
    raise Refusal(
        Error.forbidden, msg("You could not make the reverse change yourself: ask a GM to undo it.")
    )


def _has_new_role(table: StoredTable, target: Json) -> bool:
    """A former GM's event may have changed what no player can."""
    since = select(TouchRow.seq).filter_by(table_id=table.id, resource_id=table.viewer.member_id)
    seqs = table.connection.scalars(since.where(TouchRow.seq > target["seq"])).all()
    changes = (from_json(stored_event(table, seq)["data"]).get("changes", ()) for seq in seqs)
    return any(change["path"] == ["role"] for change in chain.from_iterable(changes))
