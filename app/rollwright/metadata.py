"""A caller's own JSON, which is kept with a resource or an event, or sent back with a roll."""

import json
import operator
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from rollwright.messages import msg
from rollwright.shapes import field_error, is_storable

MAX_METADATA_BYTES = 4096
MAX_METADATA_DEPTH = 32


def _require_plain_json(value: Any, depth: int) -> None:
    if depth > MAX_METADATA_DEPTH:
        raise field_error(msg("Nest `metadata` at most {most} deep.", most=MAX_METADATA_DEPTH))
    if isinstance(value, str) and not is_storable(value):
        raise field_error(msg("Remove the NUL character or lone surrogate from `metadata`."))
    if isinstance(value, float) and not abs(value) < float("inf"):
        raise field_error(msg("A number in `metadata` is too large: send it as text."))
    if isinstance(value, dict | list):
        for inner in (*value, *value.values()) if isinstance(value, dict) else value:
            _require_plain_json(inner, depth + 1)


def small_json(metadata: dict[str, Any]) -> dict[str, Any]:
    _require_plain_json(metadata, 1)
    size = len(json.dumps(metadata, ensure_ascii=False, separators=(",", ":")).encode())
    if size > MAX_METADATA_BYTES:
        raise field_error(
            msg("`metadata` takes {size:,} bytes: keep it to {most:,}.", size=size, most=MAX_METADATA_BYTES)
        )
    return metadata


Metadata = Annotated[dict[str, Any], AfterValidator(small_json)]
Echo = Annotated[
    dict[str, Any] | None,
    Field(exclude_if=operator.not_, description="The `metadata` of a request without state, if it had any."),
]
