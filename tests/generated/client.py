"""The Python client's methods, and the models that they take and give."""

from functools import reduce
from typing import get_args

from pydantic import BaseModel

from rollwright.engine.events import AnyEvent, Event, EventOf
from rollwright.engine.routes import TABLE
from rollwright.http.routes import OPERATIONS
from rollwright.notation.answers import CommandAnswer
from rollwright.tables.models.problems import Problem
from rollwright.tables.models.tables import Export

# Where the client takes or gives something other than the JSON that the route declares.
TAKES = {"import_table": "ExportFile", "stream_events": "FeedStart"}
STREAMS = {"export_table": bytes, "get_transcript": bytes, "stream_events": AnyEvent}
ALSO_ANSWERS = {"roll_table_command": CommandAnswer}

_ROUTES = """\
from types import NoneType

from rollwright import models as m
from rollwright.client.exchanges import ExportFile, FeedStart
from rollwright.client.methods import Caller, Method, Nothing, Stream, all_pages, by_id, by_seq, either
from rollwright.client.session import Transport

class ServiceRoutes(Caller[Transport]):
{service}

class TableRoutes(Caller[Transport]):
{table}
"""


# `EventOf[{data}]` as the base would make pydantic build two classes for each, and slow the import down.
_EVENT_CLASS = '''\
class {name}(EventOf[Any], use_attribute_docstrings=False):
    """{doc}"""

    data: {data}
'''


def _takes(route):
    return TAKES.get(route.name) or route.parameters.get("body") or route.parameters.get("query") or "Nothing"


def _gives(route):
    """The members of its union."""
    answer = STREAMS.get(route.name) or route.answer or "NoneType"
    return [*(get_args(answer) or [answer]), *filter(None, [ALSO_ANSWERS.get(route.name)])]


def _written(shape):
    return shape if isinstance(shape, str) else "bytes" if shape is bytes else f"m.{shape.__name__}"


def _methods(route):
    name = route.name.replace("_table", "") if route.path.startswith(TABLE) else route.name
    takes = _written(_takes(route))
    for id_name in route.id_names:
        takes = f"by_seq({takes})" if id_name == "seq" else f"by_id({takes})"
    gives = reduce(lambda first, second: f"either({first}, {second})", map(_written, _gives(route)))
    path = f"{route.method} {route.path.removeprefix(TABLE)}".strip()
    kind = "Stream" if route.name in STREAMS else "Method"
    yield f'    {name} = {kind}("{route.name}", "{path}", {takes}, {gives})'
    if {"items", "next"} <= getattr(route.answer, "model_fields", {}).keys():
        yield f"    {name.replace('list_', 'iter_')} = all_pages({name})"


def routes_source():
    lines = {"service": [], "table": []}
    for route in (operation.route for operation in OPERATIONS):
        lines["table" if route.path.startswith(TABLE) else "service"] += _methods(route)
    return _ROUTES.format(**{name: "\n".join(methods) for name, methods in lines.items()})


def models_source():
    shapes = {}

    def visit(annotation):
        if not (isinstance(annotation, type) and issubclass(annotation, BaseModel)):
            for inner in get_args(annotation):
                visit(inner)
        elif shapes.setdefault(annotation.__name__, annotation) is not annotation:
            raise TypeError(f"Two shapes are named {annotation.__name__}")
        else:
            for field in annotation.model_fields.values():
                visit(field.annotation)

    visit(Problem | Export)
    for operation in OPERATIONS:
        for shape in (_takes(operation.route), *_gives(operation.route)):
            visit(shape)

    imports, classes = ["from typing import Any", "from rollwright.engine.events import EventOf"], []
    for name, shape in sorted(shapes.items()):
        if issubclass(shape, EventOf) and not issubclass(shape, Event):  # it is derived, so it has no source
            data = shape.model_fields["data"].annotation.__name__
            classes.append(_EVENT_CLASS.format(name=name, doc=shape.__doc__, data=data))
        else:
            imports.append(f"from {shape.__module__} import {name}")
    return "\n".join([*imports, "", f"__all__ = {sorted(shapes)}", *classes])
