"""A caller with no table sends the same sheets with every roll, so each is checked and worked out once."""

import marshal
from collections.abc import Callable
from threading import Lock
from typing import Annotated, Any

from cachetools import LRUCache
from pydantic import WrapValidator

from rollwright.games.d10.rules.sheets import D10Sheet

_MOST_BYTES_IN_ALL = 1_000_000  # of the sheets as they were sent; as objects they take some 20 times that
_MOST_BYTES = 50_000
_WITHOUT_REFERENCES = 2  # later formats of `marshal` write equal values differently

_recent: LRUCache[bytes, tuple[D10Sheet, int]] = LRUCache(_MOST_BYTES_IN_ALL, lambda kept: kept[1])
_lock = Lock()


def _remembered(sent: Any, validate: Callable[[Any], D10Sheet]) -> D10Sheet:
    try:
        key = marshal.dumps(sent, _WITHOUT_REFERENCES)
    except ValueError:  # it holds shapes, and so did not come from JSON
        return validate(sent)
    with _lock:
        kept = _recent.get(key)
    if kept:
        return kept[0]
    sheet = validate(sent)
    if len(key) <= _MOST_BYTES:
        with _lock:
            _recent[key] = sheet, max(len(key), 500)  # even an empty sheet takes room
    return sheet


SentSheet = Annotated[D10Sheet, WrapValidator(_remembered)]
