"""A whole number that is typed as a sum, which may have dice: the `1d4+1` of `.st mana+1d4+1`."""

from typing import NamedTuple, Protocol, runtime_checkable

from rollwright.messages import msg
from rollwright.notation.errors import CommandError
from rollwright.notation.games import grammar
from rollwright.notation.parser import CommandParser
from rollwright.refusal import Error, Refusal


@runtime_checkable
class Summed(Protocol):
    """The request of a roll that has a total."""

    def extremes(self) -> tuple[int, int]: ...


class Amount(NamedTuple):
    least: int
    most: int
    roll: str | None = None
    """None if it has no dice."""


def read_amount(text: str) -> Amount:
    """Its least and greatest values let a command make every check before a die is drawn."""
    parser = CommandParser(f".r {text}", grammar())
    try:
        value = parser.first_sum().evaluate([])[0]
        if parser.position == len(parser.text):
            if value is not None:
                return Amount(value, value)
            if isinstance(request := parser.request(), Summed) and "repeat" not in parser.head:
                return Amount(*request.extremes(), text)
        cause = msg("This part is not understood")
    except CommandError as error:
        cause = error.cause
    detail = msg("“{part}” is no sum of numbers and plain dice. {cause}.", part=text[:40], cause=cause)
    raise Refusal(Error.bad_command, detail)
