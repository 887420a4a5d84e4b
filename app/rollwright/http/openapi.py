"""The OpenAPI schema: FastAPI's, with our problems, headers and recorded examples."""

import json
import warnings
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, get_args

from fastapi import FastAPI
from fastapi.openapi.constants import REF_PREFIX
from fastapi.openapi.utils import get_openapi
from fastapi.routing import iter_route_contexts
from fastapi.utils import deep_dict_update
from pydantic_core import to_json

from rollwright.engine.resources import Resource
from rollwright.http.event_schemas import add_known_events, route_with_every_event
from rollwright.http.headers import REPEATABLE_DICE
from rollwright.http.operations import Operation, answer_extends
from rollwright.http.portable_schema import make_portable
from rollwright.http.problems import MEDIA_TYPE, all_error_codes
from rollwright.http.routes import OPERATIONS
from rollwright.http.tags import described_tags
from rollwright.refusal import Error, ErrorCode
from rollwright.shapes import is_model, whole_number
from rollwright.tables.known_events import known_events
from rollwright.tables.models.problems import Problem

# Real requests and answers, recorded by `make openapi`.
EXAMPLES = Path(__file__).with_name("examples")

_VERSION = version("rollwright")
_INTRODUCTION = Path(__file__).with_name("introduction.md").read_text(encoding="utf-8")

_SECURITY_SCHEMES = {
    "token": {
        "type": "http",
        "scheme": "bearer",
        "description": "A member's token, from making a table or accepting an invitation.",
    },
    "api_key": {"type": "http", "scheme": "bearer", "description": "One of `ROLLWRIGHT_API_KEYS`."},
    "ticket": {"type": "apiKey", "in": "query", "name": "ticket", "description": "A stream ticket."},
}
_ANSWER_HEADERS = {
    name: {"description": description, "schema": {"type": kind}}
    for name, kind, description in (
        ("ETag", "string", "The resource's version, for `If-Match`."),
        ("Idempotent-Replayed", "string", "`true` if this is the first answer again."),
        ("Location", "string", "The path of what was made."),
        ("RateLimit", "string", "The requests that are left, as `r`, for the next `t` seconds."),
        ("RateLimit-Policy", "string", "The limit: `q` requests in `w` seconds."),
        ("Retry-After", "integer", "The seconds to wait."),
    )
}


class DescribedApp(FastAPI):
    """An app whose `openapi()` has our operations in full, and a user's routes as FastAPI describes them."""

    def __init__(self, **options: Any) -> None:
        # `pages.py` serves the schema, and docs that need no CDN.
        super().__init__(
            title="Rollwright", version=_VERSION, description=_INTRODUCTION, openapi_url=None, **options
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
        if self.servers:
            del ours["servers"]
        deep_dict_update(ours, schema)
        self.openapi_schema, self._routes_described = ours, len(routes)
        return ours

    def openapi_json(self, prefix: str = "") -> bytes:
        """The schema of the app when it is under a prefix. Indenting is slow, so the last text is kept."""
        schema, (last_schema, last_prefix, text) = self.openapi(), self._text
        if schema is not last_schema or prefix != last_prefix:
            servers = {"servers": [{"url": prefix}]} if prefix and not self.servers else {}
            text = json.dumps(schema | servers, ensure_ascii=False, indent=2).encode() + b"\n"
            self._text = schema, prefix, text
        return text


def schema_text() -> str:
    return DescribedApp(routes=OPERATIONS).openapi_json().decode()


@cache
def _describe(operations: tuple[Operation, ...]) -> bytes:
    """This takes seconds, so a process does it once. It gives JSON, so that each app has its own copy."""
    seen = set[type]()
    # FastAPI silences this itself, but not for a model that is built later.
    warnings.filterwarnings("ignore", "The 'alias' attribute with value 'body'")
    for shape in (
        *(each for operation in operations for each in (operation.body_type, operation.route.answer)),
        *known_events().values(),
    ):
        _build_innermost_first(shape, seen)
    schema = get_openapi(
        title="Rollwright",
        version="",
        description=_INTRODUCTION,
        servers=[{"url": "/"}],
        tags=described_tags(operations),
        routes=operations,
        webhooks=[route_with_every_event()],
    )
    add_known_events(schema)
    shapes = schema["components"]["schemas"]
    del shapes["HTTPValidationError"], shapes["ValidationError"]
    problem = Problem.model_json_schema(mode="serialization", ref_template=REF_PREFIX + "{model}")
    problem["properties"]["code"]["x-extensible-enum"] = sorted(code.name for code in all_error_codes())
    shapes |= problem.pop("$defs") | {"Problem": problem}
    schema["components"] |= {"securitySchemes": _SECURITY_SCHEMES, "headers": _ANSWER_HEADERS}
    # A shape that is both sent and answered has two schemas; the plain name goes to the answer's.
    schema = _with_names(schema, {name: name.removesuffix("-Output").replace("-", "") for name in shapes})
    for component, shape in schema["components"]["schemas"].items():
        shape["title"] = component  # generators name their classes by it, and drop those that share one
        for field in shape.get("properties", {}).values():
            field.pop("title", None)
    problems: dict[str, Any] = {}
    for operation in operations:
        described = schema["paths"][operation.path][operation.route.method.lower()]
        _complete(described, operation)
        described["responses"] |= _problems(operation, problems)
    schema["components"]["responses"] = dict(sorted(problems.items()))
    make_portable(schema)
    return to_json(schema)


def _build_innermost_first(annotation: Any, seen: set[type]) -> None:
    """pydantic reuses a model that is built. Any other it works out again for each route that holds it."""
    if not is_model(annotation):
        for inner in get_args(annotation):
            _build_innermost_first(inner, seen)
    elif annotation not in seen:
        seen.add(annotation)
        for field in annotation.model_fields.values():
            _build_innermost_first(field.annotation, seen)
        annotation.model_rebuild()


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
    if stream := success.get("content", {}).get("text/event-stream"):
        # Generators take this for the schema of each message's `data`.
        stream["schema"] = {
            "anyOf": [{"$ref": REF_PREFIX + name} for name in ("Event", "HiddenEvent", "Sync")]
        }
    if operation.body_type:
        described["requestBody"]["required"] = any(
            f.is_required() for f in operation.body_type.model_fields.values()
        )
    if headers := _answer_headers(described, operation):
        success["headers"] = _header_references(headers)
    described["responses"] = {
        status: each for status, each in described["responses"].items() if status < "400"
    }
    described.setdefault("security", [])

    if (recorded := EXAMPLES / f"{operation.name}.json").exists():
        example = json.loads(recorded.read_text(encoding="utf-8"))
        for parameter in described.get("parameters", ()):
            if parameter["in"] == "path":
                parameter["example"] = example["path"][parameter["name"]]
        if "requestBody" in described:
            described["requestBody"]["content"]["application/json"]["example"] = example["request"]
        for content in success.get("content", {}).values():
            content["example"] = example["answer"]


def _answer_headers(described: dict[str, Any], operation: Operation) -> list[str]:
    sent = [each["name"] for each in described.get("parameters", ()) if each != REPEATABLE_DICE]
    has = {
        "ETag": answer_extends(operation.route, Resource),
        "Location": operation.route.creates,
        "Idempotent-Replayed": "Idempotency-Key" in sent,
        **dict.fromkeys(("RateLimit", "RateLimit-Policy"), Error.rate_limited in operation.errors),
    }
    return [name for name in has if has[name]]


def _problems(operation: Operation, shared: dict[str, Any]) -> dict[str, Any]:
    """By status, references to responses that this adds to `shared`. Each is named by its error codes."""
    codes_by_status: dict[str, list[ErrorCode]] = {}
    for code in sorted(all_error_codes(), key=lambda code: (code.status, code.name)):
        if code in operation.errors:
            codes_by_status.setdefault(str(code.status), []).append(code)
    problems = {}
    codes_by_status["default"] = []
    for status, codes in codes_by_status.items():
        name = "-".join(code.name for code in codes) or "other"
        shared[name] = {
            "description": " ".join(f"`{code.name}`: {code.title}." for code in codes)
            or "Any other problem.",
            "content": {MEDIA_TYPE: {"schema": {"$ref": REF_PREFIX + "Problem"}}},
        }
        if status in ("429", "503"):
            shared[name]["headers"] = _header_references(["Retry-After"])
        problems[status] = {"$ref": f"#/components/responses/{name}"}
    return problems


def _header_references(names: list[str]) -> dict[str, Any]:
    return {name: {"$ref": f"#/components/headers/{name}"} for name in names}
