"""Resources to stored JSON and back. Parsing a sheet costs more than rolling it, so recent ones are kept."""

from rollwright.engine.formats import current_format, upgraded
from rollwright.engine.resources import R, Resource
from rollwright.tables.recent import RecentCache

_MOST_CHARACTERS = 1_000_000  # about 10 MB of ordinary sheets
_LONGEST_KEPT = 50_000


# Resources by their JSON. They are immutable and the text is the key, so none can be stale.
_recent = RecentCache[str, Resource](_MOST_CHARACTERS, lambda payload, _: len(payload))


def from_payload(kind: type[R], payload: str, stored_format: int) -> R:
    # Computed fields are stored too.
    return kind.model_validate_json(upgraded(kind.kind, payload, stored_format), extra="ignore")


def from_recent_payload(kind: type[R], payload: str) -> R:
    """For a resource in the current format that is likely to be read again, unlike those of a list."""
    if type(resource := _recent.entries.get(payload)) is not kind:
        _keep(payload, resource := from_payload(kind, payload, current_format()))
    return resource


def to_payload(resource: Resource, in_place_of: str | None) -> str:
    _keep(payload := resource.model_dump_json(), resource, in_place_of)
    return payload


def _keep(payload: str, resource: Resource, in_place_of: str | None = None) -> None:
    if len(payload) <= _LONGEST_KEPT:
        _recent.keep(payload, resource, in_place_of)
