"""Reading and writing lines over HTTP. The reader is imported late, to keep the client's import quick."""

from typing import Annotated, Literal

from pydantic import Field

from rollwright.engine.jobs import Job
from rollwright.games.d10.characters.entries import D10OneEntry
from rollwright.games.d10.rules.sheets import MAX_ENTRIES, D10Ability, D10Effect, D10Weapon
from rollwright.games.d10.sheets.api import SHEETS
from rollwright.refusal import Error
from rollwright.shapes import STORABLE, Input, Name, Shape
from rollwright.text.words import Words, words_for

MAX_LINE_LENGTH = 20_000

_LIGHT_LINE = 400


class D10LineText(Input):
    """A line to read."""

    line: Annotated[str, Field(min_length=1, max_length=MAX_LINE_LENGTH), STORABLE]
    """In any of the four languages, such as `Tough feat 4: Fortitude+level, Health+2`."""
    kind: Literal["ability", "weapon", "effect"] = "ability"
    """What it describes."""
    meters: list[Name] = Field(default_factory=list, max_length=MAX_ENTRIES, fail_fast=True)
    """The names of the sheet's meters, which a cost may then name with no `cost` before them."""


class D10Line(Shape):
    """An ability, a weapon or an effect, and its line."""

    line: str
    """In the language of `locale`, or else in English. It reads back as the same thing."""
    ability: D10Ability | None = None
    """If it is an ability."""
    weapon: D10Weapon | None = None
    """If it is a weapon."""
    effect: D10Effect | None = None
    """If it is an effect."""


def _with_line(words: Words, answer: D10Line, _: object = None) -> D10Line:
    from rollwright.games.d10.lines.writing import line_of

    entry = answer.ability or answer.weapon or answer.effect
    assert entry
    return answer.replace(line=line_of(words, entry))


@SHEETS.query("POST /lines/read", [Error.bad_command], with_text=_with_line)
def read_d10_line(body: D10LineText) -> Job[D10Line]:
    """Read the one-line text of an ability, a weapon or an effect.

    It is the text that chat's `.ability`, `.weapon` and `.buff` take. The answer has what it describes,
    and the line as it is usually written. A word that is not known is refused, with the nearest name.
    """
    from rollwright.games.d10.lines.reading import read_line

    def read() -> D10Line:
        entry = read_line(body.line, body.kind, body.meters)
        return _with_line(words_for(), D10Line.model_validate({"line": "", body.kind: entry}))

    return Job(read, len(body.line) <= _LIGHT_LINE)


@SHEETS.query("POST /lines/write", with_text=_with_line)
def write_d10_line(body: D10OneEntry) -> D10Line:
    """Write an ability, a weapon or an effect as one line of text.

    Send exactly one of the three. The line is safe to post in chat, and `lines/read` reads it back.
    """
    return _with_line(words_for(), D10Line(line="", **dict(body)))
