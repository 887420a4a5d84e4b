"""What a game has made of all the resources of one kind, such as an index, kept until one of them changes.

The log tells whether any has: only the kind's own events and an undo may change it. The time of the last
such event is part of the stamp, since a rollback or a restore uses its `seq` again.
"""

from collections.abc import Callable
from functools import cache
from hashlib import blake2b
from threading import Lock
from typing import Any, NamedTuple

from cachetools import LRUCache
from sqlalchemy import Connection, bindparam, func, select

from rollwright.engine.resources import R, Resource
from rollwright.store.precompiled import Statement, execute_precompiled
from rollwright.store.schema import events, resources
from rollwright.tables.event_types import EVENT_TYPES, EVENT_UNDONE
from rollwright.tables.payloads import from_payload

_MOST_SUMMARIES = 30_000

_PAYLOADS = (
    select(resources.c.payload, resources.c.format)
    .where(resources.c.table_id == bindparam("at_table"), resources.c.kind == bindparam("of_kind"))
    .order_by(resources.c.id)
)


class _Kept(NamedTuple):
    stamp: object
    summaries: dict[bytes, Any]
    """By the hash of each resource's JSON, so that a change to one has no other parsed again."""
    digest: Any


_kept: LRUCache[tuple[object, ...], _Kept] = LRUCache(_MOST_SUMMARIES, lambda each: len(each.summaries) + 1)
_kept_lock = Lock()


def digest_of(
    connection: Connection,
    table_id: str,
    kind: type[R],
    summarize: Callable[[R], Any],
    gather: Callable[[list[Any]], Any],
) -> Any:
    key, place = (table_id, summarize, gather), {"at_table": table_id}
    stamp = set(execute_precompiled(connection, _last_changes(kind), [place]))
    with _kept_lock:
        kept = _kept.get(key)
    if kept and kept.stamp == stamp:
        return kept.digest
    known, summaries = kept.summaries if kept else {}, {}
    for payload, stored_format in connection.execute(_PAYLOADS, place | {"of_kind": kind.kind}):
        mark = blake2b(payload.encode(), digest_size=16).digest()
        summaries[mark] = known.get(mark) or summarize(from_payload(kind, payload, stored_format))
    kept = _Kept(stamp, summaries, gather(list(summaries.values())))
    with _kept_lock:
        _kept[key] = kept
    return kept.digest


@cache
def _last_changes(kind: type[Resource]) -> Statement:
    """The last event of each type that may change this kind. Each is one step in an index."""
    types = [name for name in EVENT_TYPES if name.startswith(f"{kind.kind}.")] + [EVENT_UNDONE.name]
    log = events.alias()
    last = select(func.max(log.c.seq)).where(log.c.table_id == bindparam("at_table"))
    seqs = [last.where(log.c.type == name).scalar_subquery() for name in types]
    return select(events.c.seq, events.c.at).where(
        events.c.table_id == bindparam("at_table"), events.c.seq.in_(seqs)
    )
