"""What the TypeScript client must know of the schema as it runs. Its types come from openapi-typescript."""

import json

from tests.support.contract import operations, schema

HEADER = "// Generated from the schema by `make openapi`. Do not edit it.\n"


def _resolved(node):
    while "$ref" in node:
        _, _, section, name = node["$ref"].split("/")
        node = schema()["components"][section][name]
    return node


def _route(operation):
    parameters = {_resolved(each)["name"] for each in operation.get("parameters", [])}
    body = _resolved(operation.get("requestBody", {})).get("content", {}).get("application/json", {})
    fields = _resolved(body.get("schema", {})).get("properties", {})
    # The client takes the path's ids and the body's fields as one object.
    assert not [name for name in fields if f"{{{name}}}" in operation["path"]], operation["operationId"]
    keyed = "Idempotency-Key" in parameters
    answers = _resolved(operation["responses"].get("200", {})).get("content", {})
    facts = {
        "method": operation["method"],
        "path": operation["path"],
        "keyed": keyed,
        "random": next((name for name in ("client_seed", "retry_secret") if name in fields), None),
        "once": "201" in operation["responses"] and not keyed and "retry_secret" not in fields,
        "text": "text/plain" in answers,
        "dry": "dry_run" in parameters,
    }
    return "{ " + ", ".join(f"{name}: {json.dumps(fact)}" for name, fact in facts.items() if fact) + " }"


def operations_source():
    """Sorted, with one line for each, so that two branches' additions merge."""
    routes = "".join(f"  {name}: {_route(each)},\n" for name, each in sorted(operations().items()))
    types = "".join(
        f'  "{name}",\n' for name in sorted(schema()["components"]["schemas"]["KnownEventType"]["enum"])
    )
    return (
        f"{HEADER}\n"
        '/** @type {Record<import("./types.js").OperationId, import("./types.js").Route>} */\n'
        f"export const OPERATIONS = {{\n{routes}}};\n\n"
        f"export const EVENT_TYPES = [\n{types}];\n"
    )
