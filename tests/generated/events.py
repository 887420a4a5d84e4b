"""The typed events for type checkers, and the fields that the events of earlier releases lack."""

import json
import re
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

from rollwright.engine.events import EventOf
from rollwright.engine.seen_shapes import PUBLIC_MODULE
from rollwright.tables.known_events import known_events, new_shapes
from tests.released import RELEASES
from tests.support.contract import schema

_STUB = """\

from collections.abc import Mapping
from typing import Any, TypeAlias

from rollwright.engine.events import HiddenEvent
{imports}

{classes}

KnownEvent: TypeAlias = {union}

def known_event(event: EventOf[Any] | HiddenEvent | Mapping[str, Any] | str | bytes) -> KnownEvent | None: ...
"""


def stub_source():
    imports = set()

    def written(annotation):
        origin, arguments = get_origin(annotation), get_args(annotation)
        if annotation is NoneType:
            return "None"
        if origin is Annotated:
            return written(arguments[0])
        if origin in (Union, UnionType):
            return " | ".join(dict.fromkeys(" | ".join(map(written, arguments)).split(" | ")))
        if origin is Literal:
            return f"{written(Literal)}[{', '.join(map(repr, arguments))}]"
        if origin:
            return f"{written(origin)}[{', '.join(map(written, arguments))}]"
        if annotation.__module__ not in ("builtins", PUBLIC_MODULE):
            imports.add(f"from {annotation.__module__} import {annotation.__name__}")
        return annotation.__name__

    def declared(name, shape):
        fields = shape.model_fields
        if issubclass(shape, EventOf):
            base = f"{written(EventOf)}[{written(fields['data'].annotation)}]"
            fields = {"type": fields["type"]}
        else:
            base = written(shape.__base__)
        lines = (
            f"    {each}: {written(field.annotation)}{'' if field.is_required() else ' = ...'}\n"
            for each, field in fields.items()
        )
        return f"class {name}({base}):\n{''.join(lines)}"

    classes = "\n".join(declared(name, shape) for name, shape in sorted(new_shapes().items()))
    union = " | ".join(sorted(shape.__name__ for shape in known_events().values()))
    return _STUB.format(imports="\n".join(sorted(imports)), classes=classes, union=union)


def added_fields_text():
    """Stored `data` is passed on as it was written, so it lacks the fields that its shapes gained later."""
    shapes = schema()["components"]["schemas"]
    in_data = set()

    def visit(part):
        for name in set(re.findall(r'#/components/schemas/(\w+)"', json.dumps(part))):
            if name not in in_data:
                in_data.add(name)
                visit(shapes[name])

    visit([shapes[shape.__name__]["properties"]["data"] for shape in known_events().values()])
    added = {}
    for release in RELEASES:
        released = json.loads((release / "openapi.json").read_bytes())["components"]["schemas"]
        for name in in_data & released.keys():
            if new := shapes[name].get("properties", {}).keys() - released[name].get("properties", {}).keys():
                added[name] = sorted({*new, *added.get(name, ())})
    return json.dumps(added, indent=2, sort_keys=True) + "\n"
