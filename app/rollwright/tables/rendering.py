"""Events as the JSON that readers get. Each is worked out once for each view and language."""

from collections.abc import Hashable
from typing import NamedTuple

from pydantic_core import from_json, to_json

from rollwright.engine.event_types import Json
from rollwright.engine.events import Event
from rollwright.engine.viewers import Viewer
from rollwright.tables.event_types import with_event_text
from rollwright.tables.projection import project, sees_event, sees_request_id
from rollwright.tables.recent import RecentCache
from rollwright.text.words import Words

MOST_BYTES = 32 * 1024 * 1024
_BYTES_OF_AN_ENTRY = 600


class Rendered(NamedTuple):
    seq: int
    json: bytes
    text: str | None
    is_private: bool


_recent = RecentCache[Hashable, Rendered](
    MOST_BYTES, lambda _, event: len(event.json) + 2 * len(event.text or "") + _BYTES_OF_AN_ENTRY
)


def rendered(stored: Json, viewer: Viewer, words: Words | None) -> Rendered:
    # The time tells apart two events that got one `seq`, before and after a restore from a backup.
    view = stored["table_id"], stored["seq"], stored["at"], _view_of(stored, viewer), words and words.locale
    if (found := _recent.entries.get(view)) is None:
        event = with_event_text(project(stored, viewer), words)
        is_private = isinstance(event, Event) and event.visibility != "public" and not event.revealed
        found = Rendered(event.seq, event.__pydantic_serializer__.to_json(event), event.text, is_private)
        _recent.keep(view, found)
    return found


def page_json(events: list[Rendered], next_seq: int | None, as_of_seq: int) -> bytes:
    """An `EventPage`."""
    items = b",".join([event.json for event in events])
    return b'{"items":[%b],"next":%b,"as_of_seq":%d}' % (items, to_json(next_seq), as_of_seq)


def _view_of(stored: Json, viewer: Viewer) -> Hashable:
    """All that the projection takes from the viewer, and from the parts of a row that can change."""
    if not sees_event(viewer, stored):
        return None
    touched = from_json(stored["resources"])
    unseen = tuple(each["id"] for each in touched if not viewer.sees(each["visibility"], each["owner"]))
    target = "target" in stored and _view_of(stored["target"], viewer)
    return stored["revealed"], unseen, sees_request_id(viewer, stored), target
