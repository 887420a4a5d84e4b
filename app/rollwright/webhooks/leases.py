"""A webhook's place in the log, and the lease that lets one process at a time move it on.

Times are the database's, so the replicas' clocks need not agree.
"""

import random
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cache
from typing import Any

from sqlalchemy import ColumnElement, Connection, Double, Update, bindparam, literal_column, select, update

from rollwright.store.precompiled import AnyRow, first_row
from rollwright.store.queries import AnySelect
from rollwright.store.schema import game_tables, webhooks
from rollwright.webhooks import timing

NOT_FAILING = {
    "disabled": False,
    "error": None,
    "error_at": None,
    "failures": 0,
    "failing_since": None,
    "retry_at": 0,
}
_RELEASED = {"lease": None, "leased_until": 0}
_UNIX_TIME = {
    "sqlite": "((julianday('now') - 2440587.5) * 86400)",
    "postgresql": "date_part('epoch', clock_timestamp())",
}
THIS_WEBHOOK = (webhooks.c.table_id == bindparam("at_table"), webhooks.c.id == bindparam("with_id"))
_UPDATE = update(webhooks).where(*THIS_WEBHOOK)


@dataclass(frozen=True, slots=True)
class Attempt:
    """How the posting of one event ended."""

    error: str | None = None
    wait: float = 0
    """The seconds for which the receiver asked to be left alone."""
    is_final: bool = False


@dataclass(slots=True)
class Lease:
    """One run of deliveries to one webhook. Each method is one transaction."""

    table_id: str
    webhook_id: str
    place: int = 0
    """Every event up to this one is dealt with, though the database may not say so yet."""
    token: str = field(default_factory=lambda: secrets.token_hex(8))
    is_held: bool = False

    @property
    def key(self) -> dict[str, str]:
        return {"at_table": self.table_id, "with_id": self.webhook_id}

    def advance(self, connection: Connection, hold: bool) -> bool:
        """Store the place, and take or renew the lease if `hold`. True if the next event may be sent."""
        row = self._locked_row(connection)
        is_free = row and max(row.leased_until, row.retry_at) <= row.now and row.delivered_seq <= self.place
        # A lease that has vanished from the row may have gone in a restore, and then the place is too far on.
        if row is None or not (row.lease == self.token if self.is_held else is_free):
            return False
        self.is_held = hold = hold and not row.disabled
        held = {"lease": self.token, "leased_until": row.now + timing.LEASE} if hold else _RELEASED
        connection.execute(_UPDATE, self.key | self._progress(row) | held)
        return hold

    def renew(self, connection: Connection, sees_as_gm: bool) -> bool:
        """Store the place after a delivery. True if an event that was read ahead in this view may go."""
        values = {"place": self.place, "token": self.token, "seconds": timing.LEASE, "view": sees_as_gm}
        return first_row(connection, _renewal(connection.dialect.name), **self.key, **values) is not None

    def release(self, connection: Connection, attempt: Attempt) -> float | None:
        """Store the place and the last attempt. Gives the seconds until the next; None if it is given up."""
        row, self.is_held = self._locked_row(connection), False
        if row is None or row.lease != self.token:
            return 0
        changes, wait, given_up = self._progress(row) | _RELEASED, attempt.wait, False
        if attempt.error and not row.disabled:
            since = row.failing_since or row.now
            given_up = attempt.is_final or row.now - since >= timing.DISABLE_AFTER
            wait = max(wait, _backoff(row.failures))
            changes |= {
                "disabled": given_up,
                "error": attempt.error,
                "error_at": datetime.fromtimestamp(row.now, UTC),
                "failures": row.failures + 1,
                "failing_since": since,
            }
        connection.execute(_UPDATE, self.key | changes | {"retry_at": row.now + wait})
        return None if given_up else wait

    def _progress(self, row: AnyRow) -> dict[str, Any]:
        has_recovered = self.place > row.delivered_seq and not row.disabled
        return {"delivered_seq": self.place} | (NOT_FAILING if has_recovered else {})

    def _locked_row(self, connection: Connection) -> AnyRow | None:
        return connection.execute(_row_with_the_time(connection.dialect.name), self.key).first()


def due_webhooks(connection: Connection, table_ids: Sequence[str] | None) -> Sequence[AnyRow]:
    """Those of these tables, or of all, that are behind their log, and neither held, waiting nor disabled."""
    statement = _due(connection.dialect.name, table_ids is None)
    return connection.execute(statement, {"table_ids": table_ids}).all()


def _backoff(failures: int) -> float:
    return min(timing.FIRST_RETRY * 2.0 ** min(failures, 30), timing.LONGEST_RETRY) * random.uniform(0.8, 1)


def _now(dialect: str) -> ColumnElement[float]:
    return literal_column(_UNIX_TIME[dialect], Double)


@cache
def _row_with_the_time(dialect: str) -> AnySelect:
    return select(webhooks, _now(dialect).label("now")).where(*THIS_WEBHOOK).with_for_update()


@cache
def _renewal(dialect: str) -> Update:
    is_unchanged = webhooks.c.lease == bindparam("token"), webhooks.c.sees_as_gm == bindparam("view")
    until = _now(dialect) + bindparam("seconds")
    return (
        _UPDATE.where(*is_unchanged, ~webhooks.c.disabled)
        .values(delivered_seq=bindparam("place"), leased_until=until, **NOT_FAILING)
        .returning(webhooks.c.id)
    )


@cache
def _due(dialect: str, of_all_tables: bool) -> AnySelect:
    statement = select(webhooks.c.table_id, webhooks.c.id, webhooks.c.url).where(
        game_tables.c.id == webhooks.c.table_id,
        game_tables.c.seq > webhooks.c.delivered_seq,
        ~webhooks.c.disabled,
        webhooks.c.leased_until <= (now := select(_now(dialect)).scalar_subquery()),
        webhooks.c.retry_at <= now,
    )
    changed = webhooks.c.table_id.in_(bindparam("table_ids", expanding=True))
    return statement if of_all_tables else statement.where(changed)
