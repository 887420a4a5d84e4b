"""Rewrites the schema in the forms that client generators read rightly. Each rule covers the whole schema."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

from fastapi.openapi.constants import REF_PREFIX

from rollwright.engine.seen_shapes import pascal_case

Json = dict[str, Any]

_NULL = {"type": "null"}
_HIDDEN = {"$ref": REF_PREFIX + "HiddenEvent"}
_INT32 = range(-(2**31), 2**31)


def make_portable(document: Json) -> None:
    shapes = document["components"]["schemas"]
    for name, shape in _outermost_schemas(document):
        for part in schemas_in(shape):
            _widen_number(part)
            part.pop("readOnly", None)  # a client would leave such a field out of an answer that it saves
        for field in shape.get("properties", {}).values():
            _move_default(field, is_sent=shape.get("additionalProperties") is False)
        for field_name, field in (shape.get("properties") or {"": shape}).items():
            for part in list(schemas_in(field)):
                _name_union(part, name + pascal_case(field_name), shapes)
    document["components"]["schemas"] = dict(sorted(shapes.items()))
    _share_parameters(document)


def operations_in(document: Json) -> list[Json]:
    return [operation for methods in document["paths"].values() for operation in methods.values()]


def schemas_in(shape: Json) -> Iterator[Json]:
    """This schema and those that are written inside it. References are not followed."""
    yield shape
    inner = [*shape.get("properties", {}).values(), *shape.get("anyOf", ()), *shape.get("oneOf", ())]
    for each in (*inner, shape.get("items"), shape.get("additionalProperties")):
        if isinstance(each, dict):
            yield from schemas_in(each)


def _outermost_schemas(document: Json) -> list[tuple[str, Json]]:
    found = list(document["components"]["schemas"].items())
    for operation in operations_in(document):
        name = pascal_case(operation["operationId"])
        found += [
            (name + pascal_case(each["name"]), each["schema"]) for each in operation.get("parameters", ())
        ]
        for answer in operation["responses"].values():
            found += [(f"{name}Answer", each["schema"]) for each in answer.get("content", {}).values()]
    return found


def _widen_number(shape: Json) -> None:
    """Without a format, generators choose 32 bits."""
    is_small = shape.get("minimum", 0) in _INT32 and shape.get("maximum", 2**31) in _INT32
    if shape.get("type") == "integer" and not (is_small or "enum" in shape or "const" in shape):
        shape["format"] = "int64"
    elif shape.get("type") == "number":
        shape["format"] = "double"


def _move_default(field: Json, *, is_sent: bool) -> None:
    """A generated client would send a `default`, and so override what a sheet or a combat says of a field.

    That of an object or an enum does not even compile. So each becomes `x-default`.
    """
    for part in (field, *field.get("anyOf", ())):
        default = part.pop("default", None)
        if default not in (None, {}, []):
            part["x-default"] = default
            if is_sent and not isinstance(default, dict):  # an object's own fields state theirs
                text = default if default and isinstance(default, str) else json.dumps(default)
                field["description"] = f"{field.get('description', '')} Default: `{text}`.".strip()


def _name_union(shape: Json, name: str, shapes: Json) -> None:
    """Generators merge the members of an `anyOf` into one class, so a union becomes a named `oneOf`."""
    members = [each for each in shape.get("anyOf", ()) if each != _NULL]
    if len(members) < 2:
        return
    union: Json = {"oneOf": members}
    if members[1:] == [_HIDDEN]:
        event = members[0]["$ref"].removeprefix(REF_PREFIX)
        # Any event has all the fields of a hidden one, so only its `type` tells them apart.
        shapes[event]["properties"]["type"]["not"] = {"enum": ["hidden"]}
        name = f"{event}OrHidden"
        union["description"] = "The event, or a `HiddenEvent` if the caller may not see it."
    union["title"] = name
    if shapes.setdefault(name, union) != union:
        raise TypeError(f"a union would be named {name}, as another shape is")
    reference = {"$ref": REF_PREFIX + name}
    shape.pop("title", None)
    shape |= {"anyOf": [reference, _NULL]} if _NULL in shape.pop("anyOf") else reference


def _share_parameters(document: Json) -> None:
    """Write each header, and each query parameter of many routes, once: in its commonest form."""
    lists = [operation["parameters"] for operation in operations_in(document) if "parameters" in operation]
    uses = Counter(json.dumps(each) for parameters in lists for each in parameters if each["in"] != "path")
    shared: Json = {}
    for text, times in uses.most_common():
        parameter = json.loads(text)
        if parameter["in"] == "header" or times > len(lists) / 4:
            shared.setdefault(parameter["name"], parameter)
    for parameters in lists:
        parameters[:] = [
            {"$ref": f"#/components/parameters/{each['name']}"} if shared.get(each["name"]) == each else each
            for each in parameters
        ]
    document["components"]["parameters"] = dict(sorted(shared.items()))
