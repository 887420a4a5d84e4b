"""The answer of `GET T/sync`. It is read in one transaction, so all of it is true of one `seq`.

A delta compares each resource that the new events touched with its state at `since`, both as the caller
is shown them. Nothing that is hidden from the caller can therefore choose what a delta holds.
"""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from importlib.metadata import version
from itertools import chain
from typing import NamedTuple

from pydantic_core import from_json, to_json
from sqlmodel import col, select

from rollwright.engine.event_types import Json
from rollwright.engine.members import Member
from rollwright.engine.resources import Resource
from rollwright.store.schema import ResourceRow
from rollwright.tables.allowed import affected_resources, allowed_operations
from rollwright.tables.epochs import epoch_at
from rollwright.tables.event_types import ALL_KINDS
from rollwright.tables.log import earlier_states, page_of_events, rows_between, state_at
from rollwright.tables.models.events import EventQuery
from rollwright.tables.models.sync import SyncPlace
from rollwright.tables.models.tables import TABLE_IMPORTED, TableState
from rollwright.tables.projection import sees_event, visible_rows
from rollwright.tables.rendering import Rendered, rendered
from rollwright.tables.stored_table import StoredTable, table_of
from rollwright.text.words import Words

MOST_RESOURCES = 1000
MOST_RESOURCE_BYTES = 2_000_000
MOST_EVENTS_BEHIND = 1000
MOST_BULK_AT_FIRST = 50
LATEST_EVENTS = 50

_READ_AT_ONCE = 100
_LISTED_KINDS = [name for name in ALL_KINDS if name != TableState.kind]
# An id starts with a `seq` in hexadecimal, so a cursor that starts with this sorts after every id.
_BULK = "fff"
_RELEASE = version("rollwright")


class SyncAnswer(NamedTuple):
    json: bytes
    """A `Sync`."""
    place: SyncPlace
    """What a caller has once it has applied this answer."""
    is_news: bool
    is_whole: bool


@dataclass
class _Contents:
    events: list[Rendered]
    whole: bool = False
    sent: list[tuple[Resource, bytes]] = field(default_factory=list)
    """Each resource as it is stored, and as the caller is shown it."""
    size: int = 0
    gone: list[str] = field(default_factory=list)
    relisted: list[Resource] = field(default_factory=list)
    """Those of which only `allowed` is sent."""

    def send(self, resource: Resource, shown: bytes) -> None:
        self.sent.append((resource, shown))
        self.size += len(shown)

    @property
    def is_full(self) -> bool:
        return len(self.sent) >= MOST_RESOURCES or self.size >= MOST_RESOURCE_BYTES


def sync_answer(table: StoredTable, place: SyncPlace, words: Words | None) -> SyncAnswer:
    restore = epoch_at(table.connection, table.id, table.last_seq)
    epoch = _epoch(table, restore)
    # Without an epoch, a `since` could be from before a restore.
    is_same_log = place.epoch == epoch if place.epoch else not restore
    contents = (is_same_log and _delta(table, place, words)) or _start_again(table, words)
    cursor = None
    if contents.whole or place.cursor:
        cursor = _send_unsent(table, contents, "" if contents.whole else str(place.cursor))
    reached = SyncPlace.model_construct(since=table.last_seq, epoch=epoch, cursor=cursor)
    return SyncAnswer(
        _written(table, contents, reached), reached, _is_news(table, place, epoch), contents.whole
    )


def news_for(table: StoredTable, place: SyncPlace, words: Words | None) -> SyncAnswer | None:
    """As `sync_answer`, but None if the caller is up to date."""
    if place.since == table.last_seq:
        epoch = _epoch(table, epoch_at(table.connection, table.id, table.last_seq))
        if not _is_news(table, place, epoch):
            return None
    return sync_answer(table, place, words)


def _is_news(table: StoredTable, place: SyncPlace, epoch: str) -> bool:
    return place.since != table.last_seq or place.cursor is not None or (place.epoch or epoch) != epoch


def _epoch(table: StoredTable, restore: str) -> str:
    """A cache is void at an imported copy of its table too, and under a release that may show more."""
    return hashlib.sha256(f"{table.id} {restore} {_RELEASE}".encode()).hexdigest()[:16]


def _start_again(table: StoredTable, words: Words | None) -> _Contents:
    latest = EventQuery(before=table.last_seq + 1, limit=LATEST_EVENTS)
    return _Contents(page_of_events(table, latest, words)[0], whole=True, relisted=[table.state])


def _delta(table: StoredTable, place: SyncPlace, words: Words | None) -> _Contents | None:
    """What has changed among the resources that the caller was sent. None if it must start again."""
    if place.since is None or not 0 <= (behind := table.last_seq - place.since) <= MOST_EVENTS_BEHIND:
        return None
    rows = rows_between(table, place.since, table.last_seq + 1, behind) if behind else []
    # Very large events do not all fit, and those that an import brought keep no earlier states.
    if len(rows) < behind or any(row["type"] == TABLE_IMPORTED.name for row in rows):
        return None
    touched = _touched_by(rows)
    if table.viewer.member_id in touched and _had_another_role(table, place.since):
        return None

    def was_sent(kind: type[Resource], resource_id: str) -> bool:
        return kind is TableState or place.cursor is None or _cursor_at(kind, resource_id) <= place.cursor

    contents = _Contents([rendered(row, table.viewer, words) for row in rows])
    changed: list[Resource] = []
    for resource_id, kind in sorted(touched.items()):
        before, now = state_at(table, kind, resource_id, place.since), table.load(kind, resource_id)
        if (shown := _shown(table, now)) == _shown(table, before):
            continue
        changed += filter(None, (before, now))
        if kind is TableState or not was_sent(kind, resource_id):
            continue
        if contents.is_full:
            return None
        if now and shown:
            contents.send(now, shown)
        else:
            contents.gone.append(resource_id)
    listed = {each.id for each, _ in contents.sent}
    for other in _with_new_lists(table, changed, rows):
        if was_sent(type(other), other.id) and other.id not in listed:
            if len(listed) >= MOST_RESOURCES:
                return None
            listed.add(other.id)
            contents.relisted.append(other)
    return contents


def _with_new_lists(table: StoredTable, changed: list[Resource], rows: list[Json]) -> Iterable[Resource]:
    """The resources whose `allowed` may differ. `changed` has each changed one as it was, and as it is."""
    if any(isinstance(each, TableState) and each.settings != table.state.settings for each in changed):
        return chain([table.state], _visible_after(table, "", in_bulk=False))
    # A member's tokens decide whether the other GMs may leave, and their events change no resource.
    in_view = _touched_by([row for row in rows if sees_event(table.viewer, row)])
    members = (table.load(Member, each) for each, kind in in_view.items() if kind is Member)
    return affected_resources(table, [*changed, *filter(None, members)])


def _touched_by(rows: list[Json]) -> dict[str, type[Resource]]:
    mentions = (each for row in rows for each in from_json(row["resources"]))
    return {each["id"]: ALL_KINDS[each["kind"]] for each in mentions if each["kind"] in ALL_KINDS}


def _had_another_role(table: StoredTable, since: int) -> bool:
    """Or none, if it had yet to join."""
    states = earlier_states(table, Member, str(table.viewer.member_id), since)
    return any(member is None or member.role != table.viewer.role for member in states)


def _shown(table: StoredTable, resource: Resource | None) -> bytes | None:
    return to_json(resource.shown_to(table.viewer)) if resource and table.sees(resource) else None


def _cursor_at(kind: type[Resource], resource_id: str) -> str:
    return _BULK * kind.is_in_bulk + resource_id


def _send_unsent(table: StoredTable, contents: _Contents, cursor: str) -> str | None:
    """Add the resources after this cursor, as many as fit. Gives the cursor for the rest, if any is left."""
    has_only_bulk = cursor.startswith(_BULK)
    others = () if has_only_bulk else _visible_after(table, cursor, in_bulk=False)
    bulk = _visible_after(table, cursor.removeprefix(_BULK) if has_only_bulk else "", in_bulk=True)
    bulk_sent = 0
    for count, resource in enumerate(chain(others, bulk)):
        # The answer that completes the other kinds is kept short, since a screen waits for it.
        if count and (contents.is_full or (bulk_sent == MOST_BULK_AT_FIRST and not has_only_bulk)):
            return cursor
        contents.send(resource, to_json(resource.shown_to(table.viewer)))
        cursor, bulk_sent = _cursor_at(type(resource), resource.id), bulk_sent + resource.is_in_bulk
    return None


def _visible_after(table: StoredTable, after: str, *, in_bulk: bool) -> Iterator[Resource]:
    keys = select(ResourceRow.kind, ResourceRow.id).where(
        ResourceRow.table_id == table.id,
        col(ResourceRow.kind).in_([name for name in _LISTED_KINDS if ALL_KINDS[name].is_in_bulk == in_bulk]),
        ResourceRow.id > after,
        visible_rows(table.viewer, ResourceRow),
    )
    one_too_many = keys.order_by(ResourceRow.id).limit(MOST_RESOURCES + 1)
    found = table.connection.execute(one_too_many).all()
    for start in range(0, len(found), _READ_AT_ONCE):
        kinds = {resource_id: ALL_KINDS[kind] for kind, resource_id in found[start : start + _READ_AT_ONCE]}
        table.preload(kinds)
        yield from (table.get(kind, resource_id) for resource_id, kind in kinds.items())


def _written(table: StoredTable, contents: _Contents, reached: SyncPlace) -> bytes:
    """The resources and the events are JSON already, so the answer is joined from its parts."""
    by_kind: dict[str, list[bytes]] = {kind: [] for kind in _LISTED_KINDS}
    for resource, shown in contents.sent:
        by_kind[resource.kind].append(shown)
    listed = [*contents.relisted, *(resource for resource, _ in contents.sent)]
    plain = {
        "as_of_seq": reached.since,
        "epoch": reached.epoch,
        "whole": contents.whole,
        "next": reached.cursor,
        "table": table_of(table.state, table.last_seq, table.secret),
        "me": table.get(Member, str(table.viewer.member_id)),
        "gone": contents.gone,
        "allowed": allowed_operations(table, listed),
    }
    return b'%b,"resources":{%b},"events":[%b]}' % (
        to_json(plain).removesuffix(b"}"),
        b",".join(b"%b:[%b]" % (to_json(kind), b",".join(items)) for kind, items in by_kind.items()),
        b",".join(event.json for event in contents.events),
    )
