"""What a character has earned and spent. It is stored with the character, so undo and export carry it."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field

from rollwright.games.d10.rules.price_shapes import CURRENCIES
from rollwright.games.d10.rules.sheets import D10Cost
from rollwright.shapes import IfAny, Shape, Text, open_set

Cause = Literal["opening", "award", "film", "purchase", "repair", "transfer", "gene_lock", "adjustment"]
MOST_LINES = 200
LONGEST_ABOUT = 100


class D10Sums(Shape):
    """An amount of each currency, with no limit."""

    xp: int = 0
    """Experience points."""
    points: int = 0
    """Reward points."""
    branches: int = 0
    """Branches, counted in D."""

    def plus(self, amounts: dict[str, int]) -> Self:
        return self.replace(**{name: getattr(self, name) + amount for name, amount in amounts.items()})


class D10LedgerLine(D10Sums):
    """One change of a purse. What was spent is below 0."""

    cause: Annotated[str, open_set(*get_args(Cause))]
    """`opening` is what the purse had before the first line, and `adjustment` a GM's edit of it."""
    about: IfAny[str | None] = None
    """What was bought, the reason for an award, or the other character."""
    traits: IfAny[list[str]] = Field(default_factory=list)
    """The ids of the attributes and skills that were raised."""
    private: IfAny[bool] = False
    """Whether the character was private then. If so, only its owner and the GMs get the last two fields."""
    text: Text = None
    """With `?locale=`: the line in words."""


class Ledger(Shape):
    lines: list[D10LedgerLine] = Field(default_factory=list, max_length=MOST_LINES)
    earned: D10Sums = D10Sums()
    spent: D10Sums = D10Sums()
    invested: D10Sums = D10Sums()
    """The part of `spent` that bought something."""

    def with_line(self, line: D10LedgerLine, purse: D10Cost) -> Self:
        """The line gets the amounts that bring the books into step with this purse, if they are not."""
        change = {
            name: getattr(purse, name) - getattr(self.earned, name) + getattr(self.spent, name)
            for name in CURRENCIES
        }
        if not any(change.values()):
            return self
        out = {name: max(-amount, 0) for name, amount in change.items()}
        return self.replace(
            lines=[*self.lines, line.replace(**change)][-MOST_LINES:],
            earned=self.earned.plus({name: max(amount, 0) for name, amount in change.items()}),
            spent=self.spent.plus(out),
            invested=self.invested.plus(out) if line.cause == "purchase" else self.invested,
        )

    def caught_up(self, purse: D10Cost) -> Self:
        """With a line for whatever was put in the purse by hand."""
        return self.with_line(D10LedgerLine(cause="adjustment" if self.lines else "opening"), purse)
