"""Turning pydantic's errors into one refusal that names each field and the remedy."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from typing import Any, Literal, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from rollwright.messages import Message, msg, sentences
from rollwright.refusal import Error, Place, Refusal
from rollwright.shapes import is_model, merged

MAX_ERRORS = 20

Model = TypeVar("Model", bound=BaseModel)

_AN_ARRAY = msg("Send an array.")
_AN_OBJECT = msg("Send an object.")
# By pydantic's type of error, whose context gives the values. None quotes the input, which may be huge.
_REMEDIES = {
    "missing": msg("This field is required: send a value."),
    "int_type": msg("Send a whole number, without quotes.").in_chat(msg("Give a whole number.")),
    "int_parsing": msg("Send a whole number."),
    "int_parsing_size": msg("Send a smaller number."),
    "bool_type": msg("Send true or false, without quotes.").in_chat(msg("Give `on` or `off`.")),
    "string_type": msg("Send text, in quotes."),
    "string_unicode": msg("Remove the lone surrogate from this text."),
    "list_type": _AN_ARRAY,
    "is_instance_of": _AN_ARRAY,
    "sequence_str": _AN_ARRAY,
    "dict_type": _AN_OBJECT,
    "model_type": _AN_OBJECT,
    "greater_than_equal": msg("Send at least {ge}.").in_chat(msg("The number must be at least {ge}.")),
    "less_than_equal": msg("Send at most {le}.").in_chat(msg("The number must be at most {le}.")),
    "string_too_short": msg("Send at least one character."),
    "string_too_long": msg("Send at most {max_length} characters.").in_chat(
        msg("Use at most {max_length} characters.")
    ),
    "too_short": msg("Send at least {min_length} in this array."),
    "too_long": msg("Send at most {max_length} in this array.").in_chat(
        msg("There may be at most {max_length}.")
    ),
}


@dataclass(slots=True)
class Validation:
    """The `context` that `validated` gives to validators. Reading a stored row gives none."""

    is_new: bool
    """False if the value holds what was accepted earlier, to which a rule that has grown must not apply."""
    texts: set[str] = field(default_factory=set)
    length: int = 0

    def count(self, text: str) -> None:
        """For texts that are slow to read: `length` is that of the different ones so far."""
        if text not in self.texts:
            self.texts.add(text)
            self.length += len(text)


def validated(
    model: type[Model],
    sent: Any,
    place: Place = (),
    extra: Literal["ignore"] | None = None,
    *,
    is_new: bool = True,
) -> Model:
    """`sent` as a `model`, or `invalid_request` with places under `place`."""
    try:
        return model.model_validate(sent, extra=extra, context=Validation(is_new))
    except ValidationError as invalid:
        found = invalid.errors(include_url=False, include_input=False)
    errors = [
        ((*place, *error["loc"], *error.get("ctx", {}).get("place", ())), _remedy(model, error))
        for error in found
        if error["type"] != "default_factory_not_called"  # only follows from another error
    ][:MAX_ERRORS]
    first_place, first_remedy = errors[0]
    detail = f"{pointer_to(first_place) or 'The body'}: {first_remedy}"
    if len(errors) > 1:
        detail += " `errors` lists more."
    raise invalid_fields(errors, detail)


def invalid_fields(errors: Sequence[tuple[Place, Message]], detail: str) -> Refusal:
    """Its text names each field as `attacker.rank`, since chat takes a leading slash for a command."""
    named = [
        msg("`{field}`: {remedy}", field=".".join(map(str, place))[:200], remedy=remedy)
        if place
        else msg("The body: {remedy}", remedy=remedy)
        for place, remedy in errors
    ]
    return Refusal(Error.invalid_request, sentences(named).with_detail(detail), errors=errors)


def pointer_to(place: Place) -> str:
    """An RFC 6901 JSON Pointer, with overlong names cut."""
    return "".join("/" + str(step)[:200].replace("~", "~0").replace("/", "~1") for step in place)


def _remedy(model: type[BaseModel], error: ErrorDetails) -> Message:
    kind, context = error["type"], error.get("ctx", {})
    if kind == "field_error":
        own: Message = context["message"]
        return own
    if kind == "extra_forbidden":
        *outer, name = error["loc"]
        if close := get_close_matches(str(name)[:50].lower(), _fields_at(model, outer), n=1):
            return msg("There is no such field: did you mean `{name}`?", name=close[0])
        return msg("There is no such field: remove it.")
    if kind == "literal_error":
        one_of = msg("Send one of these: {values}.", values=context["expected"].replace(" or ", ", "))
        return one_of.in_chat(msg("Give one of these: {values}.")).with_detail(f"Send {context['expected']}.")
    if kind in _REMEDIES:
        return replace(_REMEDIES[kind], values=context)
    return msg("This value is not valid: see the schema.").with_detail(error["msg"])


def _fields_at(annotation: Any, place: list[str | int]) -> list[str]:
    if not is_model(annotation):
        return [name for inner in get_args(annotation) for name in _fields_at(inner, place)]
    names = [step for step in place if isinstance(step, str)]
    if not names:
        return list(annotation.model_fields)
    found = annotation.model_fields.get(names[0])
    return _fields_at(found.annotation, [*names[1:]]) if found else []


def patched(resource: Model, changes: dict[str, Any]) -> Model:
    """The resource after the changes, validated as a whole. A field set to null takes its default."""
    present = resource.model_dump(exclude_computed_fields=True)
    return validated(type(resource), merged(present, changes), is_new=False)
