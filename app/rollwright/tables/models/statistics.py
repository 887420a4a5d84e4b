"""How a table's dice have fallen."""

from typing import Annotated, Self

from pydantic import model_validator

from rollwright.engine.events import Seq
from rollwright.messages import msg
from rollwright.shapes import Shape, field_error, open_set


class StatisticsQuery(Shape):
    after: Seq = 0
    """Only events after this `seq`."""
    before: Seq | None = None
    """Only events before this `seq`."""

    @model_validator(mode="after")
    def _starts_before_it_ends(self) -> Self:
        if self.before is not None and self.before < self.after:
            raise field_error(msg("This is earlier than `{start}`: swap the two.", start="after"), "before")
        return self


class DieStatistics(Shape):
    """The faces of one kind of die."""

    sides: int
    """How many sides it has."""
    source: Annotated[str, open_set("committed", "manual")]
    """The table's own dice and physical ones are counted apart."""
    count: int
    """How many were rolled, extra and dropped dice included."""
    faces: dict[str, int]
    """How often each face fell. Past 20 sides, faces that never fell are left out."""
    mean: float
    """The mean face. A fair die's tends to (sides + 1) / 2."""
    chi_square: float
    """Pearson's statistic against even faces, with sides - 1 degrees of freedom."""
    p_value: float | None
    """The chance that fair dice are at least this uneven; null with too few dice, or with one side."""
    more_needed: int
    """How many more dice a `p_value` needs: it takes five for each side."""


class MemberStatistics(Shape):
    """The dice of the rolls that one member sent."""

    member_id: str | None
    """The member, who may have left since."""
    dice: list[DieStatistics]
    """Each kind of die, by `source` and then by `sides`."""


class Statistics(Shape):
    """The dice that the caller may see, in the events from `first_seq` to `last_seq`."""

    dice: list[DieStatistics]
    """The whole table's: each kind of die, by `source` and then by `sides`."""
    members: list[MemberStatistics]
    """Each member who rolled, in the order of joining."""
    rolls: int
    """How many events had dice."""
    first_seq: int
    """The first event read."""
    last_seq: int
    """The last event read."""
    next: int | None
    """Null if all the events asked for were read. Otherwise, send it as `before` for the earlier ones."""
    as_of_seq: int
    """The table's last event."""
