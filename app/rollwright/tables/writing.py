"""The one write path: authenticate, lock, replay or execute the command, and remember the answer."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Any, Literal

from sqlalchemy import Connection, bindparam, delete, insert, select, tuple_

from rollwright.dice.sources import ManualDice, committed_dice
from rollwright.engine.commands import Command, Outcome, Prepared, Unlogged
from rollwright.engine.events import HiddenEvent
from rollwright.engine.formats import current_format, upgraded
from rollwright.engine.game import resource_kinds
from rollwright.engine.resources import Resource
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.shapes import Shape
from rollwright.store.precompiled import execute_precompiled
from rollwright.store.queries import AnyRow
from rollwright.store.schema import replays
from rollwright.tables.access import Bearer, authenticate
from rollwright.tables.compression import Compressor, expanded, payloads_in
from rollwright.tables.free_seat import require_gm_for_secrets
from rollwright.tables.log import get_event
from rollwright.tables.models.tables import TOKEN_REPLACED, WithSecret
from rollwright.tables.quota import require_under_quota
from rollwright.tables.stored import StoredTable
from rollwright.tables.storing import Stored, store

KEEP_REPLAYS = timedelta(hours=48)
_FORGET_AT_ONCE = 2000
_REMEMBER = insert(replays)
_RECALL = select(replays).where(
    replays.c.table_id == bindparam("table_id"),
    replays.c.member_id == bindparam("member_id"),
    replays.c.key == bindparam("key"),
)


@dataclass(frozen=True, slots=True)
class Change:
    """One request to change a table."""

    table_id: str
    bearer: Bearer
    command: Command[Any]
    answer: type[Shape] | Literal["event"] | None
    if_match: frozenset[str] | None
    idempotency_key: str | None
    fingerprint: bytes


def execute(
    table: StoredTable, command: Command[Any], quota: int | None = None, client_seed: str = ""
) -> Stored:
    """Carry a command out at a locked table. If it refuses, nothing has been written.

    A `client_seed` takes the place of the one in the command's request.
    """
    prepared, event_type = command.prepare(table), command.type.event
    if event_type is not TOKEN_REPLACED and not _frees_space(prepared):  # a leaked token can always be ended
        require_under_quota(table.row.size, quota)
    if isinstance(prepared, Unlogged):
        for statement in prepared.statements:
            table.connection.execute(statement)
        return Stored(None, prepared.answer)
    assert event_type
    if isinstance(prepared, Outcome):
        require_gm_for_secrets(table, prepared)
        return store(table, event_type, prepared)

    choice, client_seed = prepared.choice, client_seed or prepared.choice.client_seed
    if choice.faces is not None:
        if not table.may_send_faces:
            table.require_gm(msg("send `faces` while `manual_dice` is off"), "faces")
        with ManualDice(choice.faces) as dice:
            outcome = prepared.run(dice)
    else:
        try:
            outcome = prepared.run(committed_dice(table.secret, client_seed))
        except Refusal as refusal:  # its detail could tell of the next roll, so the caller must not get it
            raise AssertionError("A command refused after it was given dice") from refusal
    if choice.metadata:
        outcome = replace(outcome, metadata=choice.metadata)
    return store(table, event_type, outcome, client_seed if choice.faces is None else None)


def _frees_space(prepared: Prepared[Any]) -> bool:
    """Anything can still be deleted at a table that is full. A change that is not logged takes no space."""
    return bool(prepared.remove) if isinstance(prepared, Outcome) else isinstance(prepared, Unlogged)


def apply(connection: Connection, change: Change, quota: int | None = None) -> tuple[Shape | None, bool]:
    """The answer, and whether it is a replay."""
    row, viewer = authenticate(connection, change.table_id, change.bearer, lock=True)
    viewer.require_role(change.command.type.minimum_role)  # a replay needs the role too
    table = StoredTable(connection, row, viewer, change.if_match)
    # A duplicate in flight has waited for the lock, so it finds the first answer here.
    key = {"table_id": change.table_id, "member_id": viewer.member_id, "key": change.idempotency_key}
    if change.idempotency_key is not None and (found := execute_precompiled(connection, _RECALL, [key])):
        return _replay(table, change, found[0]), True
    stored = execute(table, change.command, quota)
    event, answer = stored.event, stored.answer if isinstance(change.answer, type) else None
    if change.idempotency_key is not None and (event or answer):  # a deleted table can keep no replay
        kept = answer.without_secret() if isinstance(answer, WithSecret) else answer
        text = kept and Compressor(connection, table.id).compressed(kept.model_dump_json(), payloads_in(kept))
        replay: dict[str, object] = {"fingerprint": change.fingerprint, "answer": text}
        replay |= {"seq": event.seq if event else 0, "at": datetime.now(UTC), "format": current_format()}
        execute_precompiled(connection, _REMEMBER, [key | replay])
    return event if change.answer == "event" else _shown(table, answer), False


def _shown(table: StoredTable, answer: Shape | None) -> Shape | None:
    return answer.shown_to(table.viewer) if isinstance(answer, Resource) else answer


def require_same_request(first: AnyRow, fingerprint: bytes) -> None:
    if first.fingerprint != fingerprint:
        detail = msg("This Idempotency-Key was used for another request: send a new key.")
        raise Refusal(Error.idempotency_mismatch, detail)


def _replay(table: StoredTable, change: Change, first: AnyRow) -> Shape | None:
    require_same_request(first, change.fingerprint)
    event = get_event(table, first.seq) if first.seq else None
    if not isinstance(change.answer, type):
        return event if change.answer else None
    kind = getattr(change.answer, "kind", "")  # a resource is kept as it is stored, and shown afresh
    shape = resource_kinds().get(kind, change.answer)
    text = expanded(table.connection, table.id, first.answer)
    answer = shape.model_validate_json(upgraded(kind, text, first.format), extra="ignore")
    if isinstance(event, HiddenEvent) or (
        isinstance(answer, Resource) and not table.viewer.sees(*answer.audience())
    ):
        raise Refusal(Error.not_found, msg("This was done, but you may no longer see it: ask a GM."))
    return _shown(table, answer)


def forget_old_replays(connection: Connection) -> bool:
    """Clear a batch of expired keys; true if more may be left."""
    key = (replays.c.table_id, replays.c.member_id, replays.c.key)
    expired = select(*key).where(replays.c.at < datetime.now(UTC) - KEEP_REPLAYS).limit(_FORGET_AT_ONCE)
    return connection.execute(delete(replays).where(tuple_(*key).in_(expired))).rowcount == _FORGET_AT_ONCE
