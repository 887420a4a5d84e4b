"""A copy of a table that the answers of `sync` keep right."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from rollwright.engine.events import AnyEvent
from rollwright.engine.members import Member
from rollwright.engine.resources import Resource
from rollwright.tables.models.sync import Sync
from rollwright.tables.models.tables import Table

KEPT_EVENTS = 200

R = TypeVar("R", bound=Resource)


@dataclass(frozen=True)
class TableSnapshot:
    """All of a table that the caller may see, at one place in its log. Get it from `TableClient.watch`."""

    table: Table
    me: Member
    resources: Mapping[str, Resource] = field(default_factory=dict)
    """By id."""
    allowed: Mapping[str, list[str]] = field(default_factory=dict)
    """By the id of the table or of a resource: the ids of the operations that the caller may send."""
    events: tuple[AnyEvent, ...] = ()
    """The latest ones, oldest first."""

    def all(self, kind: type[R]) -> list[R]:
        """The resources of one kind, such as `models.D10Character`, oldest first."""
        found = (each for each in self.resources.values() if isinstance(each, kind))
        return sorted(found, key=lambda each: each.id)


def updated(before: TableSnapshot | None, answer: Sync) -> TableSnapshot:
    if before is None or answer.whole:
        before = TableSnapshot(answer.table, answer.me)
    resources = {**before.resources, **{each.id: each for _, listed in answer.resources for each in listed}}
    allowed = {**before.allowed, **answer.allowed}
    for gone in answer.gone:
        resources.pop(gone, None)
        allowed.pop(gone, None)
    events = (*before.events, *answer.events)[-KEPT_EVENTS:]
    return TableSnapshot(answer.table, answer.me, resources, allowed, events)
