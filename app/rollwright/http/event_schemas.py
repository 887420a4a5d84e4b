"""The schema's typed events, and its `webhooks`."""

import json
from functools import reduce
from operator import or_
from pathlib import Path
from typing import Any

from fastapi.openapi.constants import REF_PREFIX
from fastapi.routing import APIRoute

from rollwright.engine.game import resource_kinds
from rollwright.http.headers import header
from rollwright.tables.known_events import known_events

# By component: the fields that events stored by an earlier release lack. `make openapi` writes it.
ADDED_FIELDS = Path(__file__).with_name("added_fields.json")

_HEADERS = [
    header("webhook-id", "The same on each attempt to deliver this event to this webhook."),
    header("webhook-timestamp", "When this attempt was made, in Unix seconds."),
    header("webhook-signature", "The signature of Standard Webhooks, under the webhook's secret."),
    header("Rollwright-Table", "The table's id."),
    header("Rollwright-Webhook", "The webhook's id, by which a receiver finds the secret."),
]
# One for all types of event, because generators make a method of each.
_DELIVERY = {
    "summary": "Receive an event",
    "description": "What the server posts to a webhook's URL. A later release may send new types of event.",
    "operationId": "receive_event",
    "security": [],
    "parameters": [each | {"required": True} for each in _HEADERS],
    "requestBody": {
        "required": True,
        "content": {"application/json": {"schema": {"$ref": REF_PREFIX + "KnownEvent"}}},
    },
    "responses": {
        "2XX": {"description": "It is delivered."},
        "410": {"description": "The webhook is disabled."},
        "default": {"description": "It is sent again, no sooner than any `Retry-After` says."},
    },
}


def route_with_every_event() -> APIRoute:
    """It makes FastAPI describe their shapes as those of answers. A request's would be strict."""
    return APIRoute("/events", lambda: None, response_model=reduce(or_, known_events().values()))


def add_known_events(schema: dict[str, Any]) -> None:
    shapes = schema["components"]["schemas"]
    references = {name: REF_PREFIX + shape.__name__ for name, shape in known_events().items()}
    shapes["KnownEvent"] = {
        "description": "An `Event` of a type in `KnownEventType`, with its `data` typed.",
        "oneOf": [{"$ref": reference} for reference in references.values()],
        "discriminator": {"propertyName": "type", "mapping": references},
    }
    shapes["KnownEventType"] = {
        "description": "The types of event that this release has. A later one may have more.",
        "type": "string",
        "enum": list(references),
    }
    for component in ("Touched", "ExportedTouch"):
        kind = shapes[component]["properties"]["kind"]
        kind["x-extensible-enum"] = kind["examples"] = [*kind["examples"], *resource_kinds()]
    for component, added in json.loads(ADDED_FIELDS.read_bytes()).items():
        if "required" in (shape := shapes.get(f"{component}-Output") or shapes.get(component, {})):
            shape["required"] = [name for name in shape["required"] if name not in added]
    _one_shape_for_exported_events(shapes)
    schema["webhooks"] = {"event": {"post": _DELIVERY}}


def _one_shape_for_exported_events(shapes: dict[str, Any]) -> None:
    """An `ExportedEvent` is an `Event` too, so no client could choose between them. One stands for both."""
    shapes["Export"]["properties"]["events"]["items"]["anyOf"].remove({"$ref": REF_PREFIX + "Event"})
    for for_a_gm, for_others in (("ExportedEvent", "Event"), ("ExportedTouch", "Touched")):
        shapes[for_a_gm]["required"] = shapes[for_others]["required"]
        shapes[for_a_gm]["description"] += f" Others get only the fields of `{for_others}`."
