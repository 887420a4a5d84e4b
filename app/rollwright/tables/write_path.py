"""The one write path: authenticate, lock, replay or execute the command, and remember the answer."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from sqlalchemy import Connection

from rollwright.dice.sources import ManualDice, committed_dice, seeded_dice
from rollwright.engine.commands import Command, Outcome, Prepared, Unlogged
from rollwright.engine.events import HiddenEvent
from rollwright.engine.formats import upgraded
from rollwright.engine.game import resource_kinds
from rollwright.engine.resources import Resource
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.shapes import Shape
from rollwright.store.precompiled import AnyRow
from rollwright.tables.access import Bearer, authenticate
from rollwright.tables.compression import Compressor, expanded, payloads_in
from rollwright.tables.free_seat import require_gm_for_secrets
from rollwright.tables.log import get_event
from rollwright.tables.models.devices import TOKEN_ENDED
from rollwright.tables.models.tables import TOKEN_REPLACED, WithSecret
from rollwright.tables.outcome_rows import Stored, store
from rollwright.tables.quota import require_under_quota
from rollwright.tables.replays import recall, remember, require_same_request
from rollwright.tables.stored_table import StoredTable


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
    table: StoredTable,
    command: Command[Any],
    quota: int | None = None,
    client_seed: str = "",
    dry_run: bool = False,
) -> Stored:
    """Carry a command out at a locked table. If it refuses, nothing has been written.

    A `client_seed` takes the place of the one in the command's request.
    A `dry_run` makes every check, and neither uses the table's secret nor writes. It needs no lock.
    """
    prepared, event_type = command.prepare(table), command.type.event
    # A leaked token can always be ended.
    if event_type not in (TOKEN_REPLACED, TOKEN_ENDED) and not _frees_space(prepared):
        require_under_quota(table.row.size, quota)
    if isinstance(prepared, Unlogged):
        for statement in () if dry_run else prepared.statements:
            table.connection.execute(statement)
        return Stored(None, prepared.answer)
    assert event_type
    if isinstance(prepared, Outcome):
        require_gm_for_secrets(table, prepared)
        return store(table, event_type, prepared, dry_run=dry_run)

    choice, client_seed = prepared.choice, client_seed or prepared.choice.client_seed
    if choice.faces is not None:
        if not table.may_send_faces:
            for_people = msg("Only a GM may enter physical dice for this roll.")
            table.require_gm(msg("send `faces` while `manual_dice` is off"), "faces", in_chat=for_people)
        with ManualDice(choice.faces) as dice:
            outcome = prepared.run(dice)
    else:
        # Storing makes checks too, so a dry run goes on, with fixed faces in place of the table's dice.
        try:
            outcome = prepared.run(seeded_dice("") if dry_run else committed_dice(table.secret, client_seed))
        except Refusal as refusal:  # its detail could tell of the next roll, so the caller must not get it
            raise AssertionError("A command refused after it was given dice") from refusal
    if choice.metadata:
        outcome = replace(outcome, metadata=choice.metadata)
    return store(table, event_type, outcome, client_seed if choice.faces is None else None, dry_run)


def _frees_space(prepared: Prepared[Any]) -> bool:
    """Anything can still be deleted at a table that is full. A change that is not logged takes no space."""
    return bool(prepared.remove) if isinstance(prepared, Outcome) else isinstance(prepared, Unlogged)


def apply(connection: Connection, change: Change, quota: int | None = None) -> tuple[Shape | None, bool]:
    """The answer, and whether it is a replay."""
    row, viewer = authenticate(connection, change.table_id, change.bearer, lock=True)
    viewer.require_role(change.command.type.minimum_role)  # a replay needs the role too
    table = StoredTable(connection, row, viewer, change.if_match)
    # A duplicate in flight has waited for the lock, so it finds the first answer here.
    key = {"member_id": viewer.member_id, "key": change.idempotency_key}
    if change.idempotency_key is not None and (first := recall(connection, table.id, key)):
        return _replay(table, change, first), True
    stored = execute(table, change.command, quota)
    event, answer = stored.event, stored.answer if isinstance(change.answer, type) else None
    if change.idempotency_key is not None and (event or answer):  # a deleted table can keep no replay
        kept = answer.without_secret() if isinstance(answer, WithSecret) else answer
        compressor = Compressor(connection, table.id)
        text = compressor.compressed(kept.model_dump_json(), payloads_in(kept)) if kept else None
        remember(connection, table.id, key, text, event.seq if event else 0, change.fingerprint)
    return event if change.answer == "event" else _shown(table, answer), False


def _shown(table: StoredTable, answer: Shape | None) -> Shape | None:
    return answer.shown_to(table.viewer) if isinstance(answer, Resource) else answer


def _replay(table: StoredTable, change: Change, first: AnyRow) -> Shape | None:
    require_same_request(first, change.fingerprint)
    event = get_event(table, first.seq) if first.seq else None
    if not isinstance(change.answer, type):
        return event if change.answer else None
    kind = getattr(change.answer, "kind", "")  # a resource is kept as it is stored, and shown afresh
    shape = resource_kinds().get(kind, change.answer)
    text = expanded(table.connection, table.id, first.answer)
    answer = shape.model_validate_json(upgraded(kind, text, first.format), extra="ignore")
    if isinstance(event, HiddenEvent) or (isinstance(answer, Resource) and not table.sees(answer)):
        raise Refusal(Error.not_found, msg("This was done, but you may no longer see it: ask a GM."))
    return _shown(table, answer)
