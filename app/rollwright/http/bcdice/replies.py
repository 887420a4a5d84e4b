"""What the protocol answers to a roll, and how its text is laid out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypedDict

from rollwright.dice.sources import Dice

SEPARATOR = " ＞ "


class Unsupported(Exception):
    """The protocol's failure. Its 400 is routine, since clients send ordinary chat too."""

    def __init__(self, reason: str = "unsupported command", status: int = 400) -> None:
        super().__init__(reason)
        self.reason, self.status = reason, status


class Rand(TypedDict):
    kind: str
    sides: int
    value: int


@dataclass(kw_only=True, slots=True)
class Reply:
    ok: bool = True
    text: str
    secret: bool = False
    success: bool = False
    failure: bool = False
    critical: bool = False
    fumble: bool = False
    rands: Sequence[Rand] = ()


class Line(NamedTuple):
    """One roll."""

    text: str
    success: bool | None = None
    fumble: bool = False


class NotedDice(Dice):
    """Dice that keep each face, for `rands`."""

    def __init__(self, dice: Dice) -> None:
        self.source = dice.source
        self.rands: list[Rand] = []
        self.has_d66 = False
        """In a sum, BCDice reads a die of 66 sides as two d6."""
        self._dice = dice

    def roll(self, count: int, sides: int) -> list[int]:
        if sides == 66 and self.has_d66:
            return [10 * first + second for first, second in (self.roll(2, 6) for _ in range(count))]
        faces = self._dice.roll(count, sides)
        self.rands += [{"kind": "normal", "sides": sides, "value": face} for face in faces]
        return faces


def segments(*parts: object) -> str:
    """Foundry's total is the last segment that starts with an integer, so none after the total may."""
    return SEPARATOR.join([str(part) for part in parts if part or part == 0])


def reply_of(lines: list[Line], dice: NotedDice, secret: bool) -> Reply:
    reply = Reply(text=lines[0].text, secret=secret, success=True, failure=True, rands=dice.rands)
    if len(lines) > 1:
        reply.text = "\n\n".join(f"#{number}\n{line.text}" for number, line in enumerate(lines, 1))
    for line in lines:
        reply.success &= line.success is True
        reply.failure &= line.success is False or line.fumble
        reply.fumble |= line.fumble
    return reply
