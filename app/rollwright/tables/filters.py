"""The values of filters. One that can never match is refused, or its empty page would pass for an answer."""

from difflib import get_close_matches
from typing import Any

from pydantic_core import from_json
from sqlalchemy import Connection, select
from sqlmodel import col

from rollwright.engine.members import Member
from rollwright.engine.resources import PageQuery, Resource
from rollwright.engine.viewers import Viewer
from rollwright.messages import Message, msg, verbatim
from rollwright.refusal import Refusal
from rollwright.store.schema import EventRow, ResourceRow, TouchRow
from rollwright.tables.event_types import ALL_KINDS, EVENT_TYPES
from rollwright.tables.models.events import EventQuery
from rollwright.tables.projection import visible_events, visible_rows
from rollwright.validation import invalid_fields, pointer_to


def types_matching(wanted: str, *place: str | int) -> list[str]:
    """The type with this name or, if it ends in `*`, those that start with it."""
    if wanted in EVENT_TYPES:
        return [wanted]
    if wanted.endswith("*") and (names := [name for name in EVENT_TYPES if name.startswith(wanted[:-1])]):
        return names
    starts = {f"{name.rpartition('.')[0]}.*" for name in EVENT_TYPES if "." in name}
    if guesses := get_close_matches(wanted[:50], [*EVENT_TYPES, *starts], n=1):
        raise _refusal(
            msg("No event has this type: did you mean `{name}`?", name=verbatim(guesses[0])), *place
        )
    raise _refusal(
        msg("No event has this type: see `KnownEventType` in the schema.").in_chat(
            msg("No event has this type.")
        ),
        *place,
    )


class Filters:
    """Checks one caller's filters. An id that is hidden from it is refused just like one that is made up."""

    def __init__(self, connection: Connection, table_id: str, viewer: Viewer) -> None:
        self._connection, self._table_id, self._viewer = connection, table_id, viewer

    def of_list(self, kind: type[Resource], query: PageQuery) -> dict[str, Any]:
        """The values that the columns of `resources` must have."""
        values = query.model_dump(exclude={"after", "limit"}, exclude_none=True)
        if "owner" in values:
            values["owner"] = self._member_id(values["owner"], "owner")
        if "status" in values and (known := kind.listed_statuses()) and values["status"] not in known:
            raise _refusal(
                msg(
                    "Send one of these: {values}.", values=verbatim(", ".join(f"`{each}`" for each in known))
                ),
                "status",
            )
        return values

    def of_log(self, query: EventQuery) -> EventQuery:
        """The same query, with an id in place of `me`."""
        if query.type == "hidden" and (query.member or query.resource):
            raise _refusal(
                msg("A hidden event shows no member and no resource: leave those filters out."), "type"
            )
        if query.type not in (None, "hidden"):
            types_matching(str(query.type), "type")
        for start, end in (("after", "before"), ("since", "until")):
            first, last = getattr(query, start), getattr(query, end)
            if first is not None and last is not None and first > last:
                raise _refusal(msg("This is earlier than `{start}`: swap the two.", start=start), end)
        if query.resource and not self._kind_of(query.resource):
            raise _refusal(
                msg("Nothing that you may see at this table has had this id: check it."), "resource"
            )
        return query.replace(member=self._member_id(query.member, "member")) if query.member else query

    def _member_id(self, sent: str, name: str) -> str | None:
        """A member who was removed still has events, and may still own things."""
        if sent == "me":
            return self._viewer.member_id
        if self._kind_of(sent) != Member.kind:
            raise _refusal(msg("No member of this table has had this id: send a member's id, or `me`."), name)
        return sent

    def _kind_of(self, resource_id: str) -> str | None:
        """That of a resource that the caller sees, now or in the log."""
        now = select(col(ResourceRow.kind)).filter_by(table_id=self._table_id, id=resource_id)
        now = now.where(col(ResourceRow.kind).in_(ALL_KINDS), visible_rows(self._viewer, ResourceRow))
        if kind := self._connection.scalar(now):
            return str(kind)
        earlier = select(col(EventRow.resources)).where(
            col(EventRow.table_id) == self._table_id,
            col(EventRow.seq) == TouchRow.seq,
            col(TouchRow.table_id) == self._table_id,
            col(TouchRow.resource_id) == resource_id,
            visible_events(self._viewer),
        )
        mentions = from_json(self._connection.scalar(earlier.limit(1)) or "[]")
        return next((each["kind"] for each in mentions if each["id"] == resource_id), None)


def _refusal(remedy: Message, *place: str | int) -> Refusal:
    return invalid_fields([(place, remedy)], f"{pointer_to(place)}: {remedy}")
