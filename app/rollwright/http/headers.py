"""Request headers: how the schema describes them, and their syntax."""

import re
from collections.abc import Iterable
from typing import Any

MAX_KEY_LENGTH = 255

# Compressing proxies weaken a tag or add their coding to it. A bare version is taken too.
_ENTITY_TAG = r'(?:W/)?"([^"]*?)(?:[-;]-?(?:gzip|br|zstd|deflate))?"|(\d+)'
_LISTED_TAG = re.compile(rf"(?:{_ENTITY_TAG})[ \t]*(?:,[ \t,]*|$)")
_QUOTED = re.compile(r'"((?:[^"\\]|\\["\\])*)"')


def header(name: str, description: str, **schema: Any) -> dict[str, Any]:
    return {"name": name, "in": "header", "description": description, "schema": {"type": "string", **schema}}


ACTING_AS = header("Rollwright-Member", "For a GM: the id of the member to act as, with its rights and view.")
IF_MATCH = header("If-Match", "Refuse the change unless the resource still has this ETag's version.")
IF_NONE_MATCH = header(
    "If-None-Match", "Answer 304, with no body, if the caller would get the same ETag again."
)
IDEMPOTENCY_KEY = header(
    "Idempotency-Key",
    "Any unique text. The same request with the same key gets the first answer again, for 48 hours.",
    minLength=1,
    maxLength=MAX_KEY_LENGTH,
)
REPEATABLE_DICE = IDEMPOTENCY_KEY | {
    "description": "Any unique text. The same credential, route, key and body get the same dice again. "
    "The key never expires, and with another body it rolls anew."
}
DRY_RUN = {
    "name": "dry_run",
    "in": "query",
    "description": "Only check the request: 204 if it would be accepted, or else the same refusal. "
    "It stores nothing, draws no die and ignores `Idempotency-Key`.",
    "schema": {"type": "boolean"},
}


def combined(lines: Iterable[tuple[bytes, bytes]]) -> dict[bytes, bytes]:
    """Lines of one name are one list (RFC 9110, 5.3). Of `Content-Type`, browsers take the last."""
    values: dict[bytes, dict[bytes, None]] = {}
    for name, value in lines:
        if name == b"content-type":
            values.pop(name, None)
        values.setdefault(name, {})[value] = None
    return {name: b", ".join(distinct) for name, distinct in values.items()}


def entity_tags(text: str) -> frozenset[str]:
    """The listed tags as we made them, without quotes; none if the list is malformed."""
    tags, position = set(), len(text) - len(text.lstrip(" \t,"))
    while tag := _LISTED_TAG.match(text, position):
        tags.add(tag[2] or tag[1])
        position = tag.end()
    return frozenset(tags if position == len(text) else ())


def version_in(tag: str) -> str:
    """A resource's tag without any digest of the caller's view: a change depends on the version alone."""
    return re.sub(r"-[0-9a-f]{12}$", "", tag)


def is_unchanged(if_none_match: str | None, tag: str) -> bool:
    """Whether the caller already has the answer with this tag."""
    return if_none_match is not None and (if_none_match == "*" or tag in entity_tags(if_none_match))


def unquoted(text: str) -> str:
    """A structured string (RFC 9651) loses its quotes and escapes. Other text stays as it is."""
    quoted = _QUOTED.fullmatch(text)
    return re.sub(r"\\(.)", r"\1", quoted[1]) if quoted else text
