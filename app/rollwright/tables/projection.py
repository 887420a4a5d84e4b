"""The one projection: what a viewer sees of resources and events, on every way out."""

from collections import deque
from collections.abc import Container
from typing import Any, cast

from pydantic_core import from_json
from sqlalchemy import ColumnElement, and_, or_, true
from sqlmodel import col

from rollwright.engine.event_types import EventType, Json
from rollwright.engine.events import AnyEvent, Event, HiddenEvent
from rollwright.engine.formats import upgraded
from rollwright.engine.resources import Resource
from rollwright.engine.seen_shapes import Paths, paths_under
from rollwright.engine.viewers import Viewer
from rollwright.shapes import fields_holding
from rollwright.store.schema import EventRow, ResourceRow
from rollwright.tables.event_types import EVENT_TYPES
from rollwright.tables.models.events import UndoWithTarget


def visible_rows(viewer: Viewer, rows: type[EventRow | ResourceRow]) -> ColumnElement[bool]:
    """`Viewer.sees`, as SQL."""
    if viewer.role == "gm":
        return true()
    own = and_(col(rows.visibility) == "private", col(rows.owner) == viewer.member_id)
    return or_(col(rows.visibility) == "public", own)


def visible_events(viewer: Viewer) -> ColumnElement[bool]:
    return or_(visible_rows(viewer, EventRow), col(EventRow.revealed))


def sees_event(viewer: Viewer, stored: Json) -> bool:
    return stored["revealed"] or viewer.sees(stored["visibility"], stored["owner"])


def sees_request_id(viewer: Viewer, stored: Json) -> bool:
    return viewer.role == "gm" or viewer.member_id == stored["member_id"]


def project(stored: Json, viewer: Viewer) -> AnyEvent:
    """A row of `events`, as this viewer may see it. `rendering._view_of` must know all that it depends on."""
    proof = stored["proof"] and from_json(stored["proof"])
    if not sees_event(viewer, stored):
        return HiddenEvent(seq=stored["seq"], at=stored["at"], proof=proof)
    fields = stored | visible_parts(stored, viewer) | {"proof": proof}
    if not sees_request_id(viewer, stored):
        fields["request_id"] = None
    if stored["caller_metadata"]:
        fields["metadata"] = from_json(stored["caller_metadata"])
    if "target" in stored:
        return UndoWithTarget.model_validate(fields | {"target": project(stored["target"], viewer)})
    return Event.model_validate(fields)


def visible_parts(stored: Json, viewer: Viewer) -> Json:
    """The `resources`, `names` and `data` of an event that this viewer sees."""
    data = from_json(upgraded(stored["type"], stored["data"], stored["format"]))
    seen, private = [], {}
    # Seeing an event, even a revealed one, does not open the private resources in it.
    for each in from_json(stored["resources"]):
        if viewer.sees(each["visibility"], each["owner"]):
            seen.append(each)
        else:
            private[each["id"]] = each.get("public_name")
    names = {each["id"]: each["name"] for each in seen if each.get("name")}
    if private:
        data = _public_data(EVENT_TYPES.get(stored["type"]), data, private)
        # A private resource that the rest of `data` does not refer to is left out, even with a public name.
        named = _referred_to_in(data, {each for each, name in private.items() if name})
        names |= {each: name for each, name in private.items() if each in named}
    return {"resources": seen, "names": names, "data": data}


def _referred_to_in(data: Json, ids: set[str]) -> set[str]:
    """Those ids that are a key or a value in it. Most are near the top, so it goes down a level at a time."""
    missing, parts = set(ids), deque[Any]([data])
    while missing and parts:
        if isinstance(part := parts.popleft(), str):
            missing.discard(part)
        elif isinstance(part, dict):
            missing.difference_update(part)
            parts.extend(part.values())
        elif isinstance(part, list):
            parts.extend(part)
    return ids - missing


def _public_data(event_type: EventType[Any] | None, data: Json, private: Container[str]) -> Any:
    if event_type is None:
        return {}
    # Only a type that can hold a resource needs a search for private ones, which would visit every die.
    holds_resources = fields_holding(cast(Any, event_type.data), Resource)
    return _listed_parts(data, event_type.public, private if holds_resources else ())


def _listed_parts(value: Any, paths: Paths, private: Container[str]) -> Any:
    """What these paths lead to, or with None all of it, less the private resources at any depth."""

    def is_private(part: Any) -> bool:
        return isinstance(part, dict) and "version" in part and part.get("id") in private

    if paths is None and not private:
        return value
    if isinstance(value, list):
        return [_listed_parts(item, paths, private) for item in value if not is_private(item)]
    if not isinstance(value, dict):
        return value if paths is None else None
    parts = {}
    for name, part in value.items():
        inner = paths and paths_under(name, paths)
        if inner != () and not is_private(part):
            parts[name] = _listed_parts(part, inner, private)
    return parts
