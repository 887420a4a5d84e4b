"""Reading an export's file an item at a time, however it is spaced, ordered or encoded."""

import json
from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from typing import IO, Any

import ijson  # type: ignore[import-untyped]

from rollwright.importing.faults import invalid
from rollwright.messages import msg
from rollwright.verifier.faults import NotAnExport
from rollwright.verifier.reading import CHUNK_BYTES, as_utf8, with_whole_numbers, within_limits

# Of one member, resource or event. A roll of 40,000 dice, the largest, has a quarter of the values.
MAX_ITEM_BYTES = 16 * 1024 * 1024
MAX_ITEM_VALUES = 1_000_000

SINGLE_PARTS = ("format", "data_format", "table", "chat")
LISTS = ("members", "resources", "events")


def all_parts(file: IO[bytes]) -> Iterator[dict[str, list[Any]]]:
    """For each chunk of the file, the items that end in it, by their part. It checks the whole as JSON."""
    size = values = 0
    for chunk, found in _parse(file, {name: name for name in SINGLE_PARTS} | _prefixes(*LISTS)):
        if any(found.values()):
            size = values = 0
        size, values = size + len(chunk), values + sum(map(chunk.count, b",[{"))
        if size > MAX_ITEM_BYTES or values > MAX_ITEM_VALUES:
            raise invalid(msg("One member, resource or event is too large to be real."))
        yield found


def items_in(file: IO[bytes], name: str) -> Iterator[Any]:
    """The items of one list, in a file that has passed `all_parts`."""
    for _, found in _parse(file, _prefixes(name)):
        yield from found[name]


def plain(item: Any) -> Any:
    """An item with floats for the parser's `Decimal`s, if a database can hold it."""
    if isinstance(item, dict) and isinstance(item.get("seq", item.get("version")), Decimal):
        item = with_whole_numbers(item)
    try:
        text = json.dumps(item, default=float, allow_nan=False, ensure_ascii=False, separators=(",", ":"))
    except ValueError:
        raise invalid(msg("It has a number that is too large.")) from None
    if "\\u0000" in text.replace("\\\\", ""):
        raise invalid(msg("It has a NUL character."))
    return json.loads(text)


def _prefixes(*lists: str) -> dict[str, str]:
    return {name: f"{name}.item" for name in lists}


def _parse(file: IO[bytes], prefixes: dict[str, str]) -> Iterator[tuple[bytes, dict[str, list[Any]]]]:
    """A parser for each part keeps all the work in C."""
    file.seek(0)
    found = {name: ijson.sendable_list() for name in prefixes}
    parsers = {name: ijson.items_coro(found[name], prefix) for name, prefix in prefixes.items()}
    try:
        for chunk in within_limits(as_utf8(iter(partial(file.read, CHUNK_BYTES), b""))):
            for parser in parsers.values():
                parser.send(chunk)
            yield chunk, found
            for name, items in found.items():
                if items and name in SINGLE_PARTS:
                    del parsers[name]
                items.clear()
    except (ijson.JSONError, UnicodeError, ArithmeticError):
        raise invalid(msg("It is not valid JSON.")) from None
    except NotAnExport:
        raise invalid(msg("It nests too deeply, or has a huge number.")) from None
    try:
        for parser in parsers.values():
            parser.close()
    except ijson.JSONError:
        raise invalid(msg("It is empty or cut short: download it again.")) from None
