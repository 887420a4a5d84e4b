"""Reading answers into the service's models, as leniently as a newer server needs.

Answers echo requests and settings, whose models refuse unknown fields, unknown choices and numbers past
today's limits. So the models are built from their annotations here, and their validators never run.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, cast, get_args, get_origin

from pydantic import BaseModel

from rollwright.shapes import is_model

Model = TypeVar("Model", bound=BaseModel)
Reader = Callable[[Any], Any]

_JSON_TYPES = {str: (str,), bool: (bool,), int: (int,), float: (float, int), NoneType: (NoneType,)}


class Unfamiliar(BaseModel, extra="allow", frozen=True):
    """An object of a kind that this version does not know. Its fields are attributes, as plain JSON."""


def parse(model: type[Model], answer: Mapping[str, Any] | str | bytes) -> Model:
    """Read part of an answer, such as an event's `data`, as one of `rollwright.models`.

    Unknown fields are dropped and unknown values kept. `ValueError` means that it has another shape.
    """
    return cast(Model, reader_of(model)(json.loads(answer) if isinstance(answer, str | bytes) else answer))


@cache
def reader_of(annotation: Any) -> Reader:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return reader_of(arguments[0])
    if origin in (Union, UnionType):
        return _union_reader([_bare(argument) for argument in arguments])
    if origin in (list, Sequence):
        read_item = reader_of(arguments[0])
        return lambda value: [read_item(item) for item in _expect(value, list)]
    if origin in (dict, Mapping):
        read_value = reader_of(arguments[1])
        return lambda value: {key: read_value(item) for key, item in _expect(value, dict).items()}
    if is_model(annotation):
        return _model_reader(annotation)
    if annotation is datetime:
        return lambda value: datetime.fromisoformat(_expect(value, str))
    if annotation in _JSON_TYPES:
        return lambda value: _expect(value, *_JSON_TYPES[annotation])
    return lambda value: value


def _model_reader(model: type[BaseModel]) -> Reader:
    fields = {field.alias or name: field for name, field in model.model_fields.items()}
    readers = {name: reader_of(cast(Any, field.annotation)) for name, field in fields.items()}
    required = _required(model)
    keeps_unknown = model.model_config.get("extra") == "allow"

    def read(value: Any) -> BaseModel:
        if missing := required - _expect(value, Mapping).keys():
            raise ValueError(f"{model.__name__} lacks `{min(missing)}`")
        built = model.model_construct(
            **{name: readers[name](value[name]) for name in value if name in readers}
        )
        if keeps_unknown:
            built.__pydantic_extra__ = {name: value[name] for name in value if name not in readers}
        return built

    return read


def _union_reader(members: list[Any]) -> Reader:
    if NoneType in members:
        read_present = _union_reader([member for member in members if member is not NoneType])
        return lambda value: None if value is None else read_present(value)
    if len(members) == 1:
        return reader_of(members[0])
    # Tagged members first, so that `hidden` is never taken for the type of an ordinary event.
    members = sorted(members, key=lambda member: (not _tags(member), -len(_required(member))))
    choices = [(_tags(member), _required(member), reader_of(member)) for member in members]
    read_unfamiliar = reader_of(Unfamiliar)

    def read(value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        for tags, required, read_member in choices:
            if required <= value.keys() and all(value.get(name) in tags[name] for name in tags):
                return read_member(value)
        return read_unfamiliar(value)

    return read


def _tags(member: Any) -> dict[str, tuple[Any, ...]]:
    """The fields that tell this member of a union from the others, with their values."""
    fields = member.model_fields if is_model(member) else {}
    return {
        name: get_args(field.annotation)
        for name, field in fields.items()
        if name in ("type", "kind") and get_origin(field.annotation) is Literal
    }


def _required(member: Any) -> set[str]:
    fields = member.model_fields if is_model(member) else {}
    return {field.alias or name for name, field in fields.items() if field.is_required()}


def _bare(annotation: Any) -> Any:
    return get_args(annotation)[0] if get_origin(annotation) is Annotated else annotation


def _expect(value: Any, *types: type) -> Any:
    if not isinstance(value, types):
        raise ValueError(f"expected {types[0].__name__}, not {type(value).__name__}")
    return value
