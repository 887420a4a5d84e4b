"""Reading the next events that a webhook is to send."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic_core import from_json
from sqlalchemy import Connection, or_, select

from rollwright.engine.viewers import Viewer
from rollwright.store.precompiled import AnyRow
from rollwright.store.schema import events, game_tables, webhooks
from rollwright.tables.epochs import epoch_at
from rollwright.tables.log import event_in
from rollwright.tables.projection import visible_events
from rollwright.tables.rendering import Rendered, rendered
from rollwright.text.words import words_for
from rollwright.webhooks.leases import THIS_WEBHOOK, Lease

_SEARCH_AT_ONCE = 1000
_PAGE_EVENTS = 32
_PAGE_BYTES = 50_000  # and one event more: all that a webhook holds at once
_WEBHOOK = select(webhooks, game_tables.c.seq.label("last_seq")).join(game_tables).where(*THIS_WEBHOOK)


@dataclass(frozen=True, slots=True)
class Pending:
    webhook: AnyRow
    place: int
    """Nothing up to this `seq` is left to send."""
    events: Sequence[Rendered] = ()
    epoch: str = ""
    """That of all these events."""


def next_pending(connection: Connection, lease: Lease) -> Pending | None:
    """None if it is deleted."""
    webhook = connection.execute(_WEBHOOK, lease.key).first()
    if webhook is None:
        return None
    after = max(lease.place, webhook.delivered_seq)
    if webhook.disabled or after >= webhook.last_seq:
        return Pending(webhook, after)
    until = min(webhook.last_seq, after + _SEARCH_AT_ONCE)
    # The empty id owns nothing. A player and a spectator see the same.
    viewer = Viewer(webhook.member_id or "", "gm" if webhook.sees_as_gm else "spectator")
    wanted = select(events).where(
        events.c.table_id == lease.table_id, events.c.seq.between(after + 1, until), visible_events(viewer)
    )
    if webhook.types:
        matches = (
            events.c.type.startswith(each[:-1], autoescape=True) if each[-1] == "*" else events.c.type == each
            for each in from_json(webhook.types)
        )
        wanted = wanted.where(or_(*matches))
    rows = connection.execute(wanted.order_by(events.c.seq).limit(1 if webhook.error else _PAGE_EVENTS)).all()
    if not rows:
        return Pending(webhook, until)
    epoch = epoch_at(connection, lease.table_id, rows[0].seq)
    if rows[1:] and epoch != epoch_at(connection, lease.table_id, rows[-1].seq):
        rows = rows[:1]
    words = words_for(webhook.locale) if webhook.locale or webhook.format == "discord" else None
    page, size = [], 0
    for row in rows:
        page.append(rendered(event_in(connection, row), viewer, words))
        if (size := size + len(page[-1].json)) > _PAGE_BYTES:
            break
    return Pending(webhook, rows[0].seq - 1, page, epoch)
