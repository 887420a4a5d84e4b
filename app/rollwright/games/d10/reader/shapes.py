"""A text to read, and what was read from it."""

from typing import Annotated

from pydantic import Field

from rollwright.games.d10.rules.sheets import D10Sheet
from rollwright.shapes import STORABLE, Explained, Input, MayBeAbsent, Shape, Text, open_set

_CODES = (
    *("not_understood", "given_twice", "misspelt_trait", "derived_differs", "wound_kind_unknown"),
    *("out_of_range", "needs_branch", "nothing_read", "more_warnings"),
    *("other_edition", "kept_as_text", "weapon_kind_unknown"),
)


class D10SheetText(Input):
    """A sheet as someone has it written."""

    text: Annotated[str, Field(max_length=50_000), STORABLE]
    """Names and numbers, in lines or run together, in English, Chinese or Russian."""
    onto: D10Sheet | None = None
    """A sheet to bring up to date. What the text leaves out stays, and `Strength+1` changes a number."""


class D10Warning(Explained):
    """Something in the text that was left out, or that may not mean what was read."""

    code: Annotated[str, open_set(*_CODES)]
    """What sort of thing it is."""
    line: int
    """The line of the text, from 1."""
    detail: str
    """What was found, and what became of it."""
    text: Text = None
    """With `?locale=`: the same, ready to post."""


class D10StatedPurse(Shape):
    """The currencies that a text gives. It is a `PATCH` of a purse, so the others are absent."""

    xp: MayBeAbsent[int] = None
    """Experience points."""
    points: MayBeAbsent[int] = None
    """Reward points."""
    branches: MayBeAbsent[int] = None
    """Branches, counted in D."""


class D10SheetReading(Shape):
    """The sheet in a text."""

    name: str | None
    """The character's name, if the text gives one."""
    sheet: D10Sheet
    """The sheet."""
    description: str | None = None
    """What the text says that is no number, such as an age or a background."""
    purse: D10StatedPurse | None = None
    """The XP, reward points and branches, if the text gives any. Only a GM may set a character's."""
    warnings: list[D10Warning]
    """What a person should check: the first 100, with what was lost at the top."""
