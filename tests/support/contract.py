"""Holds every answer that any test gets to the OpenAPI schema."""

import json
import re
from functools import cache

import jsonschema_rs

from rollwright.http.openapi import schema_text


@cache
def schema():
    return json.loads(schema_text())


def written_out(part, document):
    """A copy with the shared responses, headers and parameters in place of their references."""
    if isinstance(part, list):
        return [written_out(each, document) for each in part]
    if not isinstance(part, dict):
        return part
    if shared := re.fullmatch("#/components/(responses|headers|parameters)/(.+)", str(part.get("$ref"))):
        return written_out(document["components"][shared[1]][shared[2]], document)
    return {key: written_out(value, document) for key, value in part.items()}


@cache
def operations():
    """Each operation by its id, with its `method` and `path`."""
    return {
        operation["operationId"]: {**operation, "method": method.upper(), "path": path}
        for path, methods in written_out(schema()["paths"], schema()).items()
        for method, operation in methods.items()
    }


@cache
def _map_names():
    return {
        name
        for shape in schema()["components"]["schemas"].values()
        for name, field in shape.get("properties", {}).items()
        for form in field.get("anyOf", [field])
        if isinstance(form.get("additionalProperties"), dict) or "patternProperties" in form
    }


def with_new_field(value, new, name=None):
    """An answer as a newer server might give it. A map whose values have a type has no fields to add to."""
    if isinstance(value, list):
        return [with_new_field(each, new) for each in value]
    if not isinstance(value, dict) or name in _map_names():
        return value
    return {key: with_new_field(each, new, key) for key, each in value.items()} | new


@cache
def _patterns():
    by_parameters = sorted(operations().values(), key=lambda operation: operation["path"].count("{"))
    return [(re.compile(re.sub(r"{\w+}", "[^/]+", each["path"])), each) for each in by_parameters]


def checker_for(components):
    """Gives a function that raises unless a value has a shape, which may refer to these components."""
    registry = jsonschema_rs.Registry([("urn:api", {"components": components})])

    @cache
    def validator(shape):
        return jsonschema_rs.validator_for(json.loads(shape.replace('"#/', '"urn:api#/')), registry=registry)

    return lambda value, shape: validator(json.dumps(shape)).validate(value)


@cache
def _checker():
    return checker_for(schema()["components"])


def validate(value, shape):
    _checker()(value, shape)


def check_against_schema(response):
    method, path = response.request.method, response.request.url.path
    found = (each for pattern, each in _patterns() if each["method"] == method and pattern.fullmatch(path))
    if (operation := next(found, None)) is None:
        return
    described = operation["responses"].get(str(response.status_code))
    assert described, f"{operation['operationId']} answered {response.status_code}: {response.read()!r}"
    media_type = response.headers.get("content-type", "").partition(";")[0]
    if not media_type.endswith("json"):
        return
    answer = json.loads(response.read())
    validate(answer, described["content"][media_type]["schema"])
    if media_type == "application/problem+json":
        assert f"`{answer['code']}`" in described["description"], (
            f"{operation['operationId']} omits {answer['code']}"
        )
