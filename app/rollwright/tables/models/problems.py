"""The shape of every error answer."""

from pydantic import Field

from rollwright.engine.violations import Violation
from rollwright.shapes import Explained, Shape, Text


class FieldError(Explained):
    """One fault in a request."""

    pointer: str
    """A JSON Pointer into the body, such as `/attacker/rank`; for a parameter or a header, its name."""
    detail: str
    """What to change."""
    text: Text = None
    """With a locale: what to change, in that language."""


class Problem(Shape):
    """An RFC 9457 problem. Some codes add plain facts, such as `retry_after` or `blocked_by`."""

    model_config = {"extra": "allow"}

    type: str
    """A URN that ends in the code."""
    title: str
    """The same short words for every problem with this code."""
    status: int
    """The HTTP status."""
    detail: str
    """What to change."""
    code: str
    """A stable name for programs to test. New codes may appear."""
    errors: list[FieldError] = []
    """The fields at fault, if any."""
    violations: list[Violation] = Field(default=[], exclude_if=lambda violations: not violations)
    """With `invalid_build`: every rule that the build breaks."""
    text: Text = None
    """With a locale: a line to post. `bad_command` always has one, with `position` (from 0), `reason` and
    `example`."""
    for_people: Text = None
    """With a locale, if `text` speaks of fields or ids: what a screen shows a player instead."""
