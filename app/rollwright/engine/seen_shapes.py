"""The shape of an event's `data` as any reader may get it: each field that can be hidden is optional."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache, reduce
from operator import or_
from types import UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin, get_type_hints

from pydantic import Field, create_model
from pydantic.fields import FieldInfo
from pydantic.json_schema import SkipJsonSchema

from rollwright.engine.resources import Resource
from rollwright.shapes import Shape, is_model

PUBLIC_MODULE = "rollwright.events"
# Paths of an event type's `public` list, from some part of `data` on; None for all of that part.
Paths = tuple[str, ...] | None
_UNSENT_NONE = Annotated[None, SkipJsonSchema()]  # in JSON, the field is missing and not null
_S = TypeVar("_S", bound=Shape)


def _as_seen(annotation: Any, paths: Paths, name: str) -> Any:
    """The type of this part of `data` for any viewer: the same, or a new one with this name."""
    if is_model(annotation):
        return shape_as_seen(annotation, paths, name)
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        inner = _as_seen(arguments[0], paths, name)
        return annotation if inner == arguments[0] else inner
    if origin in (Union, UnionType):
        numbered = sum(map(is_model, arguments)) > 1
        members = [
            _as_seen(each, paths, f"{name}{at}" if numbered else name) for at, each in enumerate(arguments, 1)
        ]
        return annotation if tuple(members) == arguments else reduce(or_, members)
    if origin in (list, Sequence):
        return origin[_as_seen(arguments[0], paths, name)]
    if origin in (dict, Mapping):
        return origin[arguments[0], Any if paths else _as_seen(arguments[1], None, name)]
    return annotation


def shape_as_seen(shape: type[Shape], paths: Paths, name: str) -> type[Shape]:
    fields = shape.model_fields | {
        field_name: FieldInfo(annotation=_type_of(field.wrapped_property), description=field.description)
        for field_name, field in shape.model_computed_fields.items()
    }
    seen: dict[str, Any] = {}
    changed = False
    for field_name, field in fields.items():
        inner = paths_under(field_name, paths)
        annotation = _as_seen(field.annotation, inner or None, name + pascal_case(field_name))
        # A computed field of `data` is stored with it, so an event from before that field lacks it.
        is_computed = paths is not None and field_name in shape.model_computed_fields
        if inner == () or is_computed or _may_be_private(field.annotation):
            absent = Field(None, description=field.description, exclude_if=lambda value: value is None)
            seen[field_name], changed = (annotation | _UNSENT_NONE, absent), True
        else:
            seen[field_name] = annotation, field
            changed |= annotation != field.annotation
    if not changed:
        return shape
    doc = f"`{shape.__name__}`, where a field that is not required may be hidden from the reader."
    return new_shape(name, doc, Shape, seen)


def _type_of(computed: Any) -> Any:
    return get_type_hints(getattr(computed, "fget", None) or computed.func, include_extras=True)["return"]


@lru_cache(maxsize=1024)
def paths_under(field_name: str, paths: Paths) -> Paths:
    """None if the whole field is public, and empty if none of it is."""
    if paths is None or field_name in paths:
        return None
    return tuple(path.removeprefix(f"{field_name}.") for path in paths if path.startswith(f"{field_name}."))


def _may_be_private(annotation: Any) -> bool:
    """False for a list, because a private resource is just left out of one."""
    if get_origin(annotation) in (Annotated, Union, UnionType):
        return any(map(_may_be_private, get_args(annotation)))
    is_resource = is_model(annotation) and issubclass(annotation, Resource)
    return is_resource and annotation.audience is not Resource.audience


def new_shape(name: str, doc: str, base: type[_S], fields: dict[str, Any]) -> type[_S]:
    no_source = {"use_attribute_docstrings": False}
    return create_model(
        name, __doc__=doc, __base__=base, __module__=PUBLIC_MODULE, __cls_kwargs__=no_source, **fields
    )


def pascal_case(name: str) -> str:
    return "".join(word.capitalize() for word in re.split(r"[\W_]", name))
