"""Making, reading, changing and deleting tables."""

import secrets
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import NamedTuple

from sqlalchemy import Connection, null
from sqlmodel import select

from rollwright.engine.commands import Outcome, Unlogged
from rollwright.engine.events import Event
from rollwright.engine.members import Member
from rollwright.engine.resources import PageQuery
from rollwright.engine.routes import TABLE, Routes
from rollwright.engine.table import id_made_at
from rollwright.engine.viewers import OPERATOR, Viewer
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.store.precompiled import AnyRow
from rollwright.store.queries import insert_if_new, lock_name, take_page
from rollwright.store.schema import IS_REACHABLE, MADE_A_TABLE, ResourceRow, TableRow, replays
from rollwright.tables.access import new_token, no_such_table
from rollwright.tables.lazy_statements import lazily
from rollwright.tables.log import get_event
from rollwright.tables.members import admission_of
from rollwright.tables.models import tables as models
from rollwright.tables.outcome_rows import new_secret, store
from rollwright.tables.payloads import from_payload
from rollwright.tables.removal import deletion_of
from rollwright.tables.replays import remember, require_same_request
from rollwright.tables.stored_table import StoredTable, table_of
from rollwright.validation import patched

_THE_TABLE = Routes(TABLE, "Tables")

_WITH_STATES = (
    select(TableRow, ResourceRow.payload, ResourceRow.format)
    .where(IS_REACHABLE, ResourceRow.table_id == TableRow.id, ResourceRow.kind == models.TableState.kind)
    .order_by(TableRow.id)
)


def new_table_id() -> str:
    """Ids sort in the order of making, so they serve as cursors."""
    return f"{time.time_ns() // 1000:014x}{secrets.token_hex(9)}"


def open_table(
    connection: Connection, table_id: str, body: models.NewTable, key_hash: bytes | None
) -> models.TableWithToken:
    body.settings.require_valid()
    gm, token, secret = (
        Member(id=id_made_at(1), version=1, name=body.gm_name, role="gm"),
        new_token(),
        new_secret(),
    )
    owned_by = {"key_hash": key_hash, "external_id": body.external_id, "first_gm_id": gm.id}
    if not insert_if_new(connection, TableRow, id=table_id, seq=0, secret=secret, **owned_by):
        detail = msg("Another table of this API key has this `external_id`: find it with GET /v1/tables.")
        raise Refusal(Error.external_id_taken, detail, ("external_id",))
    table = lock_table(connection, table_id, Viewer(gm.id, "gm", gm.name))
    fields = body.model_dump(exclude={"gm_name"})
    state = models.TableState(**fields, id=table_id, version=1, created_at=datetime.now(UTC))
    data = models.TableCreated(table=table_of(state, 1, secret), member=gm)
    store(table, models.TABLE_CREATED, Outcome(data, [state, gm], statements=admission_of(table, gm, token)))
    return models.TableWithToken(table=data.table, member=gm, token=token)


class Attempt(NamedTuple):
    """An API key's request with an idempotency key."""

    key_hash: bytes
    idempotency_key: str
    fingerprint: bytes


def open_table_once(
    connection: Connection, table_id: str, body: models.NewTable, attempt: Attempt
) -> models.TableWithToken:
    """A replay is read from the table's first event, and has no token."""
    # There is no row to lock yet, so a duplicate in flight waits here.
    lock_name(connection, attempt.key_hash + attempt.idempotency_key.encode())
    key = {"member_id": attempt.key_hash.hex(), "key": attempt.idempotency_key}
    if first := connection.execute(replays.select().filter_by(**key).where(MADE_A_TABLE)).first():
        require_same_request(first, attempt.fingerprint)
        created = get_event(lock_table(connection, first.table_id), 1)
        assert isinstance(created, Event)
        return models.TableWithToken.read(created.data | {"token": None})
    made = open_table(connection, table_id, body, attempt.key_hash)
    remember(connection, table_id, key, None, seq=1, fingerprint=attempt.fingerprint)
    return made


def lock_table(connection: Connection, table_id: str, viewer: Viewer = OPERATOR) -> StoredTable:
    """With no token: for the table's maker, and for the server's operator."""
    found = select(TableRow, null().label("bearer_hash")).filter_by(id=table_id).where(IS_REACHABLE)
    row = connection.execute(found.with_for_update()).first()
    if row is None:
        raise no_such_table()
    return StoredTable(connection, row, viewer)


def all_tables(connection: Connection) -> Iterator[tuple[AnyRow, models.TableState]]:
    """For the operator."""
    for row in connection.execute(_WITH_STATES, execution_options={"yield_per": 100}):
        yield row, from_payload(models.TableState, row.payload, row.format)


def tables_of(connection: Connection, key_hash: bytes, query: PageQuery) -> models.TableList:
    statement = _WITH_STATES.where(TableRow.key_hash == key_hash, TableRow.id > (query.after or ""))
    if query.external_id is not None:
        statement = statement.where(TableRow.external_id == query.external_id)
    rows, more = take_page(connection, statement, query.limit, lambda row: len(row.payload))
    return models.TableList(
        items=[
            table_of(from_payload(models.TableState, row.payload, row.format), row.seq, row.secret)
            for row in rows
        ],
        next=rows[-1].id if more else None,
    )


@_THE_TABLE.query("GET")
def get_table(table: StoredTable) -> models.Table:
    """Read the table.

    It has the house rules, the `seq` of the last event, and the commitment to the next roll's secret.
    """
    return table_of(table.state, table.last_seq, table.secret)


@_THE_TABLE.command(
    "PATCH", models.TABLE_UPDATED, [Error.invalid_build], minimum_role="gm", answers_with=models.Table
)
def update_table(table: StoredTable, body: models.TablePatch) -> Outcome[models.TableEdit]:
    """Change the table's name or settings.

    The body merges as in RFC 7396: null restores a default.
    """
    state = patched(table.get_for_update(models.TableState, table.id), body.changes())
    state.settings.require_valid()
    return Outcome(models.TableEdit(table=table_of(state, table.last_seq + 1, table.secret)), [state])


@_THE_TABLE.command("DELETE", None, minimum_role="gm")
def delete_table(table: StoredTable) -> Unlogged:
    """Delete the table and all that it holds.

    This cannot be undone. Its tokens and idempotency keys go too, so a retry is `unauthorized`.
    """
    table.require_version(table.state)
    return Unlogged(lazily(lambda: deletion_of(table.id)))
