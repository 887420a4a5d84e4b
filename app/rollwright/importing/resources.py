"""Checking an export's table, members and resources, against each other and against its log."""

from collections import Counter
from typing import Any

from rollwright.engine.event_types import Json
from rollwright.engine.members import Member
from rollwright.engine.resources import Resource
from rollwright.importing.faults import checking, from_a_newer_release, impossible, invalid
from rollwright.importing.log import ImportedLog, no_such_member, upgraded_item
from rollwright.importing.reading import plain
from rollwright.importing.shapes import Identity, S, read_exactly
from rollwright.messages import msg
from rollwright.refusal import Place
from rollwright.tables.event_types import EXPORTED_KINDS
from rollwright.tables.models.tables import Table
from rollwright.validation import validated

_LARGEST_NUMBER = 2**53


def read_table(item: Any, data_format: int) -> Table:
    table = _read(Table, Table.kind, item, data_format)
    _require_possible(table)
    table.settings.require_valid()
    return table


class ImportedResources:
    """It comes after the log, and keeps the members and a few facts about each other resource."""

    def __init__(self, log: ImportedLog, data_format: int) -> None:
        self.members: list[Member] = []
        self._log = log
        self._data_format = data_format
        self._kinds: dict[str, str] = {}
        self._counts: Counter[str] = Counter()
        self._external_ids: set[tuple[str, str]] = set()
        self._needed: dict[tuple[str, str], Place] = {}
        self._partners: dict[tuple[tuple[str, str], tuple[str, str]], Place] = {}

    def add(self, part: str, index: int, item: Any) -> Resource:
        sent = plain(item)
        if not isinstance(sent, dict):
            raise impossible()
        kind = Member if part == "members" else EXPORTED_KINDS.get(str(sent.pop("kind", None)))
        if kind is None:
            raise from_a_newer_release("kind")
        resource = _read(kind, kind.kind, sent, self._data_format)
        _require_possible(resource)
        self._require_room(resource)
        self._require_in_step_with_the_log(resource)
        for needed_kind, needed_id in resource.depends_on():
            self._needed.setdefault((needed_kind.kind, needed_id), (part, index))
        for partner in resource.partners():
            self._partners[(resource.kind, resource.id), partner] = part, index
        if isinstance(resource, Member):
            self.members.append(resource)
        return resource

    def first_gm(self) -> Member:
        """Once all are added. It refuses if anything is missing."""
        for (kind, needed_id), place in self._needed.items():
            if self._kinds.get(needed_id) != kind:
                with checking(*place):
                    raise invalid(msg("It needs a resource that the export lacks."))
        for (one, other), place in self._partners.items():
            if (other, one) not in self._partners:
                with checking(*place):
                    raise invalid(msg("It names a resource that does not name it in turn."))
        with checking():
            for resource_id, seen in self._log.last_seen.items():
                is_exported = seen.kind in EXPORTED_KINDS or seen.kind == Member.kind
                if seen.surely_there and is_exported and resource_id not in self._kinds:
                    raise invalid(msg("It lacks the member or resource `{id}` of its log.", id=resource_id))
            if not (gms := [member for member in self.members if member.role == "gm"]):
                raise invalid(msg("A table needs a GM."), "members")
        return min(gms, key=lambda member: member.id)

    def _require_room(self, resource: Resource) -> None:
        if resource.id in self._kinds:
            raise invalid(msg("Another has this too."), "id")
        if resource.external_id is not None:
            if (resource.kind, resource.external_id) in self._external_ids:
                raise invalid(msg("Another has this too."), "external_id")
            self._external_ids.add((resource.kind, resource.external_id))
        self._kinds[resource.id] = resource.kind
        self._counts[resource.kind] += 1
        if self._counts[resource.kind] > (most := resource.most_at_a_table):
            raise invalid(msg("A table holds at most {most:,} of this kind.", most=most))

    def _require_in_step_with_the_log(self, resource: Resource) -> None:
        """It may be newer than the log, in an export that the first release made during play."""
        seen, owner = self._log.last_seen.get(resource.id), resource.audience()[1]
        if seen and (seen.kind != resource.kind or seen.version > resource.version):
            raise invalid(msg("The log has a later state of this."))
        if not self._log.had_member(owner) and self._kinds.get(owner or "") != Member.kind:
            raise no_such_member("owner")


def _read(shape: type[S], kind: str, sent: Json, data_format: int) -> S:
    return read_exactly(shape, upgraded_item(kind, sent, data_format))


def _require_possible(resource: Resource) -> None:
    validated(Identity, {"id": resource.id, "version": resource.version})
    _require_small_numbers(resource.model_dump(exclude={"metadata"}), ())
    for field, holds in resource.invariants().items():
        if not holds:
            raise impossible(field)


def _require_small_numbers(value: Any, place: Place) -> None:
    """Counters have no stated limit, but any program must be able to read them."""
    if isinstance(value, int) and abs(value) > _LARGEST_NUMBER:
        raise impossible(*place)
    if isinstance(value, dict | list):
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            _require_small_numbers(inner, (*place, step))
