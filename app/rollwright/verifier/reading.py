"""Reading an export as a stream, however it is spaced, ordered or encoded."""

import codecs
import json
import sys
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import accumulate, chain
from typing import Any

import ijson  # type: ignore[import-untyped]

from rollwright.engine.event_types import Json
from rollwright.text.quoting import quoted
from rollwright.verifier.faults import NotAnExport

FORMATS = (1, 2)  # they have the same layout; release 0.2.0 wrote 2 for a table that was imported
CHUNK_BYTES = 2**16

_MOST_DEPTH = 100
_STEPS = dict(zip(b"[{]}", (1, 1, -1, -1), strict=True))
_NO_STEP = bytes(set(range(256)) - set(_STEPS))
_TOO_MANY_DIGITS = b"0" * (sys.int_info.default_max_str_digits + 1)
_DIGITS_AS_ZERO = bytes.maketrans(b"123456789", b"0" * 9)


class ExportReader:
    """Holds one chunk's events at a time. `format` and `table` may come before the events or after them."""

    def __init__(self, chunks: Iterable[bytes]) -> None:
        self._found = {prefix: ijson.sendable_list() for prefix in ("format", "table", "events.item")}
        self.events = self._read(chunks)

    @property
    def last_seq(self) -> int | None:
        """Where the log should end, if that has been read yet."""
        return self.table()["seq"] if self._found["format"] and self._found["table"] else None

    def table(self) -> Json:
        """The table's `seq` and `commitment`, for which the rest of the events may have to be skipped."""
        while not (self._found["format"] and self._found["table"]):
            if next(self.events, self) is self:
                break
        if not (self._found["format"] and self._found["table"]):
            raise NotAnExport("This is not a table's export: it lacks `format` or `table`.")
        version = with_whole_numbers(self._found["format"][0])
        if type(version) is not int or version < 1:
            raise NotAnExport(f"This is not a table's export: its `format` is {quoted(version)}, not 1 or 2.")
        if version not in FORMATS:
            raise NotAnExport(f"This export has format {quoted(version)}: upgrade Rollwright.")
        match self._found["table"][0]:
            case {"seq": seq, "commitment": str(commitment)} if type(with_whole_numbers(seq)) is int:
                return {"seq": int(seq), "commitment": commitment}
        raise NotAnExport("This is not a table's export: its `table` lacks a `seq` or a `commitment`.")

    def _read(self, chunks: Iterable[bytes]) -> Iterator[Any]:
        # A parser for each part keeps all the work in C. Two of them retire once they have found theirs.
        parsers = {prefix: ijson.items_coro(found, prefix) for prefix, found in self._found.items()}
        events = self._found["events.item"]
        try:
            for chunk in within_limits(as_utf8(chunks)):
                for prefix, parser in parsers.items():
                    if not self._found[prefix]:
                        parser.send(chunk)
                for event in events:
                    is_rewritten = isinstance(event, dict) and isinstance(event.get("seq"), Decimal)
                    yield with_whole_numbers(event) if is_rewritten else event
                events.clear()
        except (ijson.JSONError, UnicodeError, ArithmeticError):
            raise NotAnExport("This is not a table's export: it is not valid JSON.") from None
        try:
            parsers["events.item"].close()
        except ijson.JSONError:
            raise NotAnExport("This export is empty or cut short: download it again.") from None


def with_whole_numbers(value: Any) -> Any:
    """A tool with one type of number, such as Godot or Lua, saves every 7 as 7.0."""
    if isinstance(value, list):
        return list(map(with_whole_numbers, value))
    if isinstance(value, dict):
        return {name: with_whole_numbers(part) for name, part in value.items()}
    is_whole = isinstance(value, Decimal) and -(2**63) < value < 2**63 and value == int(value)
    return int(value) if is_whole else value


def as_utf8(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Editors add a BOM, and Windows PowerShell saves UTF-16."""
    rest, start = iter(chunks), b""
    while len(start) < 4 and (chunk := next(rest, None)) is not None:
        start += chunk
    decoder = codecs.getincrementaldecoder(json.detect_encoding(start))()
    for chunk in chain([start], rest):
        for offset in range(0, len(chunk), CHUNK_BYTES):
            if text := decoder.decode(chunk[offset : offset + CHUNK_BYTES]):
                yield text.encode()


def within_limits(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """ijson 3.6 crashes on an integer too long for Python, and needs memory by the square of the depth."""
    escape, in_string, depth, digits = b"", False, 0, b""
    for chunk in chunks:
        text = (escape + chunk).replace(b"\\\\", b"").replace(b'\\"', b"")
        escape = b"\\" if text.endswith(b"\\") else b""
        parts = text.split(b'"')
        bare = b"".join(parts[in_string::2])  # all that is outside strings
        in_string ^= len(parts) % 2 == 0
        depths = list(accumulate(map(_STEPS.__getitem__, bare.translate(None, _NO_STEP)), initial=depth))
        depth, digits = depths[-1], digits[-len(_TOO_MANY_DIGITS) :] + bare.translate(_DIGITS_AS_ZERO)
        if max(depths) > _MOST_DEPTH or _TOO_MANY_DIGITS in digits:
            raise NotAnExport("This is not a table's export: it nests too deeply, or has a huge number.")
        yield chunk
