"""Base classes and field types shared by request bodies, rule types and stored JSON."""

import operator
import re
from collections.abc import Callable, Iterable
from functools import cache
from types import NoneType
from typing import Annotated, Any, ClassVar, Self, TypeVar, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    GetJsonSchemaHandler,
    PrivateAttr,
    model_validator,
)
from pydantic.json_schema import JsonSchemaValue
from pydantic_core import CoreSchema, PydanticCustomError

from rollwright.messages import Message, msg

_NULL_AND_FLOAT = frozenset({type(None), float})
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def is_storable(text: str) -> bool:
    """PostgreSQL takes neither NUL nor lone surrogates."""
    return UNSTORABLE.search(text) is None


def field_error(message: Message, *place: str | int) -> PydanticCustomError:
    """An error for a validator to raise; `place` leads from the validated value to the field at fault."""
    return PydanticCustomError("field_error", "{message}", {"message": message, "place": place})


def whole_number(value: Any) -> Any:
    """Read 7.0 as 7: Lua and Godot have no other way to send it."""
    return int(value) if type(value) is float and value.is_integer() else value


def open_set(*known: str, more: Callable[[], Iterable[str]] = tuple) -> Any:
    """Describe a string whose values may grow, so that generated clients do not reject new ones.

    `more` gives further values. It is called only when the schema is written.
    """

    def describe(schema: JsonSchemaValue) -> None:
        schema["x-extensible-enum"] = schema["examples"] = list(dict.fromkeys([*known, *more()]))

    return Field(json_schema_extra=describe)


def _storable(text: str) -> str:
    if not is_storable(text):
        raise field_error(msg("Remove the NUL character or lone surrogate from this text."))
    return text


def _not_blank(text: str) -> str:
    if text.isspace():
        raise field_error(msg("Send at least one character that is not a space."))
    return text


STORABLE = AfterValidator(_storable)
NOT_BLANK = AfterValidator(_not_blank)

Name = Annotated[str, Field(min_length=1, max_length=200), STORABLE, NOT_BLANK]
Label = Annotated[str, Field(max_length=200), STORABLE]
Description = Annotated[str, Field(max_length=4000), STORABLE]
Text = Annotated[str | None, Field(exclude_if=operator.not_)]  # made on the way out, and never stored
T = TypeVar("T")
MayBeAbsent = Annotated[T | None, Field(exclude_if=lambda value: value is None)]  # hidden from some readers
IfAny = Annotated[T, Field(exclude_if=operator.not_)]  # left out of the JSON while it is empty
Probability = Annotated[float, Field(ge=0, le=1)]


class Shape(BaseModel):
    """An immutable JSON object. Attribute docstrings become the schema's descriptions."""

    model_config = ConfigDict(
        frozen=True,
        defer_build=True,
        use_attribute_docstrings=True,
        json_schema_serialization_defaults_required=True,
    )

    @classmethod
    def __pydantic_init_subclass__(cls, **_: Any) -> None:
        # `Page[Table]` has no source, and pydantic would search every stack frame for its docstrings.
        cls.model_config["use_attribute_docstrings"] = not getattr(cls, "__parameters__", ())

    def replace(self, **changes: Any) -> Self:
        """A changed copy. Nothing is validated, so pass only values that a rule computed."""
        return self.model_copy(update=changes)

    @classmethod
    def read(cls, stored: Any) -> Self:
        """From stored JSON, which also has computed fields and those of any subclass."""
        return cls.model_validate(stored, extra="ignore")

    @classmethod
    def part_of(cls, larger: "Shape") -> Self:
        """This shape's own fields, taken from a validated one that extends it."""
        return cls.model_construct(**{name: getattr(larger, name) for name in cls.__pydantic_fields__})


class Explained(Shape):
    """A shape with an English `detail`, and a `text` that is filled in if the caller has a locale."""

    _message: Message | None = PrivateAttr(None)

    @classmethod
    def saying(cls, message: Message, **fields: Any) -> Self:
        explained = cls.model_validate({**fields, "detail": str(message)})
        explained._message = message
        return explained

    @property
    def message(self) -> Message:
        assert self._message, "make it with `saying`"
        return self._message


class Input(Shape):
    """A shape that callers send: exact types, no unknown fields, and null for a field left out."""

    model_config = ConfigDict(extra="forbid", strict=True)

    null_is_a_value: ClassVar[bool] = False

    @model_validator(mode="before")
    @classmethod
    def _read_as_sent(cls, sent: Any) -> Any:
        if type(sent) is not dict or _NULL_AND_FLOAT.isdisjoint(map(type, sent.values())):
            return sent
        return {
            name: whole_number(value)
            for name, value in sent.items()
            if value is not None or cls.null_is_a_value or name not in _left_out_by_null(cls)
        }

    @classmethod
    def __get_pydantic_json_schema__(cls, core: CoreSchema, handler: GetJsonSchemaHandler) -> JsonSchemaValue:
        reference = handler(core)
        schema = handler.resolve_ref_schema(reference)
        if handler.mode == "serialization":
            schema.pop("additionalProperties", None)  # answers may grow
        else:
            for name, field in schema["properties"].items():
                if name not in schema.get("required", ()):
                    schema["properties"][name] = _nullable(field)
        return reference


@cache
def _left_out_by_null(shape: Any) -> frozenset[str]:
    """All its fields but those that are required and may be null, as a resource's can be."""
    fields = shape.__pydantic_fields__.items()
    return frozenset(
        name for name, field in fields if not (field.is_required() and NoneType in get_args(field.annotation))
    )


def _nullable(field: JsonSchemaValue) -> JsonSchemaValue:
    # The default goes inside `anyOf`: beside it, type generators take the field for a required one.
    outer: JsonSchemaValue = {key: field.pop(key) for key in ("title", "description") if key in field}
    if "anyOf" not in field:
        return {"anyOf": [field, {"type": "null"}], **outer}
    if field.get("default") is None:
        field.pop("default", None)
    return {**field, **outer}


class Patch(Input):
    """An RFC 7396 merge patch: a field left out stays, and null restores the default."""

    null_is_a_value = True

    def changes(self) -> dict[str, Any]:
        return self.model_dump(exclude_unset=True)


def merged(target: Any, patch: Any) -> Any:
    """Apply an RFC 7396 merge patch to plain JSON values."""
    if not isinstance(patch, dict):
        return patch
    result = dict(target) if isinstance(target, dict) else {}
    for name, value in patch.items():
        if value is None:
            result.pop(name, None)
        else:
            result[name] = merged(result.get(name), value)
    return result


def is_model(annotation: Any) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, BaseModel)


def mentions(annotation: Any, base: type) -> bool:
    """Whether a value of this type can hold a `base`, at any depth."""
    if not is_model(annotation):
        return any(mentions(inner, base) for inner in get_args(annotation))
    return issubclass(annotation, base) or bool(fields_holding(annotation, base))


@cache
def fields_holding(shape: Any, base: type) -> list[str]:
    return [name for name, field in shape.model_fields.items() if mentions(field.annotation, base)]
