"""The OpenAPI schema: FastAPI's, with our problems, headers and recorded examples."""

import json
import warnings
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import FastAPI
from fastapi.openapi.constants import REF_PREFIX
from fastapi.openapi.utils import get_openapi
from fastapi.routing import iter_route_contexts
from fastapi.utils import deep_dict_update
from pydantic_core import to_json

from rollwright.engine.resources import Resource
from rollwright.http.event_schemas import add_known_events, route_with_every_event
from rollwright.http.operations import Operation, answer_extends
from rollwright.http.problems import MEDIA_TYPE, all_error_codes
from rollwright.http.routes import OPERATIONS
from rollwright.refusal import ErrorCode
from rollwright.shapes import whole_number
from rollwright.tables.models.problems import Problem

# Real requests and answers, recorded by `make openapi`.
EXAMPLES = Path(__file__).with_name("examples")

_VERSION = version("rollwright")
_ABOUT = """\
A referee for two role-playing games: the d10 pools of Infinite Horror, and a ladder of ranked Aspects.

- Bodies are JSON in UTF-8, of at most 1 MiB. An unknown field is refused, and `null` means "left out".
- A request rolls at most 20,000 dice, extra dice aside.
- Answers may gain fields. Event types, error codes, statuses, roles and `source` may gain values.
- Every error is an RFC 9457 problem with a stable `code`.
"""

_SECURITY_SCHEMES = {
    "token": {"type": "http", "scheme": "bearer", "description": "A member's token."},
    "api_key": {"type": "http", "scheme": "bearer", "description": "One of `ROLLWRIGHT_API_KEYS`."},
    "ticket": {"type": "apiKey", "in": "query", "name": "ticket", "description": "A stream ticket."},
}


class DescribedApp(FastAPI):
    """An app whose `openapi()` has our operations in full, and a user's routes as FastAPI describes them."""

    def __init__(self, **options: Any) -> None:
        # `pages.py` serves the schema, and docs that need no CDN.
        super().__init__(
            title="Rollwright", version=_VERSION, description=_ABOUT, openapi_url=None, **options
        )
        self._routes_described = 0
        self._text: tuple[object, str, bytes] = None, "", b""

    def openapi(self) -> dict[str, Any]:
        routes = list(iter_route_contexts(self.routes))
        if self.openapi_schema and self._routes_described == len(routes):
            return self.openapi_schema
        # The two are described apart, or a user's model named `Table` would change the name of ours.
        ours: dict[str, Any] = json.loads(
            _describe(tuple(each.route for each in routes if isinstance(each.route, Operation)))
        )
        schema = get_openapi(
            title=self.title,
            version=self.version,
            description=self.description,
            servers=self.servers,
            tags=self.openapi_tags,
            routes=[each for each in routes if not isinstance(each.route, Operation)],
            webhooks=self.webhooks.routes,
        )
        taken = ours["components"]["schemas"].keys() & schema.get("components", {}).get("schemas", {})
        schema = _with_names(schema, {name: f"App{name}" for name in taken})
        deep_dict_update(ours, schema)
        self.openapi_schema, self._routes_described = ours, len(routes)
        return ours

    def openapi_json(self, prefix: str = "") -> bytes:
        """The schema of the app when it is under a prefix. Indenting is slow, so the last text is kept."""
        schema, (last_schema, last_prefix, text) = self.openapi(), self._text
        if schema is not last_schema or prefix != last_prefix:
            servers = {"servers": [{"url": prefix}]} if prefix else {}
            text = json.dumps(servers | schema, ensure_ascii=False, indent=2).encode() + b"\n"
            self._text = schema, prefix, text
        return text


def schema_text() -> str:
    return DescribedApp(routes=OPERATIONS).openapi_json().decode()


@cache
def _describe(operations: tuple[Operation, ...]) -> bytes:
    """This takes seconds, so a process does it once. It gives JSON, so that each app has its own copy."""
    # FastAPI silences this itself, but not for a model that is built later.
    warnings.filterwarnings("ignore", "The 'alias' attribute with value 'body'")
    schema = get_openapi(
        title="Rollwright",
        version="",
        description=_ABOUT,
        routes=operations,
        webhooks=[route_with_every_event()],
    )
    add_known_events(schema)
    shapes = schema["components"]["schemas"]
    del shapes["HTTPValidationError"], shapes["ValidationError"]
    problem = Problem.model_json_schema(mode="serialization", ref_template=REF_PREFIX + "{model}")
    problem["properties"]["code"]["x-extensible-enum"] = sorted(code.name for code in all_error_codes())
    shapes |= problem.pop("$defs") | {"Problem": problem}
    schema["components"] = {"schemas": dict(sorted(shapes.items())), "securitySchemes": _SECURITY_SCHEMES}
    # A shape that is both sent and answered has two schemas; the plain name goes to the answer's.
    schema = _with_names(schema, {name: name.removesuffix("-Output").replace("-", "") for name in shapes})
    for component, shape in schema["components"]["schemas"].items():
        shape["title"] = component  # generators name their classes by it, and drop those that share one
        for name, field in shape.get("properties", {}).items():
            field.pop("title", None)
            if name not in shape.get("required", ()) and shape.get("additionalProperties") is not False:
                field.pop("default", None)  # type generators would promise a field that answers may omit
    for operation in operations:
        _complete(schema["paths"][operation.path][operation.route.method.lower()], operation)
    return to_json(schema)


def _with_names(schema: dict[str, Any], names: dict[str, str]) -> dict[str, Any]:
    """A copy with components renamed. FastAPI has no way to take a schema generator that would name them."""
    references = {REF_PREFIX + old: REF_PREFIX + new for old, new in names.items()}

    def mend(part: dict[str, Any]) -> dict[str, Any]:
        for key, value in part.items():
            if isinstance(value, str):  # a `$ref`, or an entry of a discriminator's mapping
                part[key] = references.get(value, value)
            elif key in ("minimum", "maximum"):  # FastAPI turns these into floats
                part[key] = whole_number(value)
        return part

    copy: dict[str, Any] = json.loads(to_json(schema), object_hook=mend)
    if shapes := copy.get("components", {}).get("schemas"):
        copy["components"]["schemas"] = {names.get(name, name): shape for name, shape in shapes.items()}
    return copy


def _complete(described: dict[str, Any], operation: Operation) -> None:
    success = described["responses"][str(operation.status)]
    success["description"] = {200: "The answer.", 201: "Done, and stored.", 204: "Done."}[operation.status]
    if len(success.get("content", ())) > 1:
        del success["content"]["application/json"]
    if operation.body_type:
        described["requestBody"]["required"] = any(
            f.is_required() for f in operation.body_type.model_fields.values()
        )
    if headers := _answer_headers(described, operation):
        success["headers"] = {
            name: {"description": text, "schema": {"type": "string"}} for name, text in headers.items()
        }
    successes = {status: each for status, each in described["responses"].items() if status < "400"}
    described["responses"] = successes | _problems(operation)

    if (recorded := EXAMPLES / f"{operation.name}.json").exists():
        example = json.loads(recorded.read_text(encoding="utf-8"))
        for parameter in described.get("parameters", ()):
            if parameter["in"] == "path":
                parameter["example"] = example["path"][parameter["name"]]
        if "requestBody" in described:
            described["requestBody"]["content"]["application/json"]["example"] = example["request"]
        for content in success.get("content", {}).values():
            content["example"] = example["answer"]


def _answer_headers(described: dict[str, Any], operation: Operation) -> dict[str, str]:
    headers = {}
    if answer_extends(operation.route, Resource):
        headers["ETag"] = "The resource's version, for `If-Match`."
    if operation.route.creates:
        headers["Location"] = "The path of what was made."
    if any(parameter["name"] == "Idempotency-Key" for parameter in described.get("parameters", ())):
        headers["Idempotent-Replayed"] = "`true` if this is the first answer again."
    return headers


def _problems(operation: Operation) -> dict[str, Any]:
    codes_by_status: dict[int, list[ErrorCode]] = {}
    for code in all_error_codes():
        if code in operation.errors:
            codes_by_status.setdefault(code.status, []).append(code)
    content = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
    problems: dict[str, Any] = {}
    for status, codes in sorted(codes_by_status.items()):
        description = " ".join(f"`{code.name}`: {code.title}." for code in codes)
        problems[str(status)] = {"description": description, "content": content}
        if status in (429, 503):
            retry_after = {"description": "The seconds to wait.", "schema": {"type": "integer"}}
            problems[str(status)]["headers"] = {"Retry-After": retry_after}
    return problems | {"default": {"description": "Any other problem.", "content": content}}
