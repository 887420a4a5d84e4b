"""Which of the schema's recorded examples must be recorded again.

The schema alone decides that. A comparison with a new tour would not do, since each new step changes what the
later ones find at their table, and so would replace examples that are still right.
"""

import json
import re
from copy import deepcopy
from functools import cache

import jsonschema_rs

from rollwright.http.event_schemas import ADDED_FIELDS
from rollwright.http.openapi import EXAMPLES
from rollwright.shapes import Shape
from tests.support.contract import checker_for, operations, schema


def recorded_examples():
    return {path.stem: json.loads(path.read_text(encoding="utf-8")) for path in EXAMPLES.glob("*.json")}


def outdated(examples):
    """The names of those whose operation is gone, or whose fields are no longer those of the schema."""
    check = checker_for(_exact_components())

    def fits(value, described):
        try:
            check(value, described.get("content", {}).get("application/json", {}).get("schema", {}))
        except jsonschema_rs.ValidationError:
            return False
        return True

    def is_current(example, operation):
        success = next(each for status, each in operation["responses"].items() if status.startswith("2"))
        return (
            example["path"].keys() == set(re.findall(r"{(\w+)}", operation["path"]))
            and fits(example["request"], operation.get("requestBody", {}))
            and fits(example["answer"], success)
        )

    return {
        name
        for name, example in examples.items()
        if name not in operations() or not is_current(example, operations()[name])
    }


def _subclasses(shape):
    return [shape, *(each for child in shape.__subclasses__() for each in _subclasses(child))]


@cache
def _always_written(name):
    """Some fields are left out while they are empty, and some are hidden from some readers."""
    shape = next(each for each in _subclasses(Shape) if each.__name__ == name)
    return set(shape.model_json_schema(mode="serialization").get("required", ()))


def _exact_components():
    """The schema lets an answer have more fields, and an old event fewer. An example may have neither."""
    shapes = deepcopy(schema()["components"]["schemas"])
    for name, added in json.loads(ADDED_FIELDS.read_bytes()).items():
        always_there = set(added) & _always_written(name)
        shapes[name]["required"] = [*shapes[name].get("required", ()), *always_there]
    for shape in shapes.values():
        if "properties" in shape:
            shape.setdefault("additionalProperties", False)
    # These two leave `data` open, so it is held to its type's shape.
    known = [shapes[each["$ref"].rpartition("/")[2]]["properties"] for each in shapes["KnownEvent"]["oneOf"]]
    for name in ("Event", "ExportedEvent"):
        shapes[name]["anyOf"] = [
            {"properties": {"type": each["type"], "data": each["data"]}} for each in known
        ]
    return {"schemas": shapes}
