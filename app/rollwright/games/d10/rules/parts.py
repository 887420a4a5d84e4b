"""The lines of a check's working."""

from collections.abc import Sequence
from typing import Annotated

from rollwright.games.d10.rules.vocabularies import CONDITIONS, STATES
from rollwright.shapes import IfAny, Shape, open_set

_NO_ROLL = ("no_training", "down")
_SOURCES = (
    *("strength_legend", "resolve_legend", "composure_legend", "specialty", "missing_specialty", "untrained"),
    *(*_NO_ROLL, "modifier", "spent_willpower", "help", "weapon", "defense", "ability", "effect", "size"),
    *("manoeuvre", "high_speed", "target_state"),
    *CONDITIONS.names,
    *STATES.names,
)


class D10Part(Shape):
    """One line of a check's working. The parts add up to the check."""

    source: Annotated[str, open_set(*_SOURCES)]
    """The id of a trait, a condition or a state, or another reason. `no_training` and `down` mean no roll."""
    name: str | None = None
    """The name of the specialty, weapon, ability or effect, or a manoeuvre's id; null for bare hands."""
    dice: int = 0
    """The dice that it adds or takes."""
    bonus_successes: int = 0
    """The bonus successes that it adds or takes."""
    lost_successes: int = 0
    """The successes that it costs."""
    halves: IfAny[bool] = False
    """True for a state that halves the successes."""
    fails: IfAny[bool] = False
    """True for a state in which the check fails with no roll."""
    needs_tag: IfAny[str | None] = None
    """For a condition that was left out: the tag with which it would count."""


def is_rolled(parts: Sequence[D10Part]) -> bool:
    return not any(part.fails or part.source in _NO_ROLL for part in parts)
