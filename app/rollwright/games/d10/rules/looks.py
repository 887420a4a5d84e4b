"""What anyone can tell of a character by looking at it, even if its sheet is private."""

from rollwright.games.d10.rules.values import Stats
from rollwright.games.d10.rules.wounds import Condition
from rollwright.shapes import Shape

VISIBLE_STATES = ("unconscious", "asleep", "stone", "frozen", "held", "airborne", "prone")
VISIBLE_CONDITIONS = ("burning", "bleeding", "entanglement")


class D10Looks(Shape):
    """What anyone can see of a character."""

    condition: Condition
    """How hurt it looks."""
    dead: bool
    """Whether it is dead."""
    visible: list[str]
    """The ids of its states and conditions that show, such as `prone` and `burning`. The dead have none."""


def looks_of(stats: Stats) -> D10Looks:
    is_dead = stats.state == "dead"
    return D10Looks(condition=stats.track.condition, dead=is_dead, visible=[] if is_dead else _visible(stats))


def _visible(stats: Stats) -> list[str]:
    states = {*stats.states, "unconscious"} if stats.is_down and not stats.awake else stats.states
    return [each for each in VISIBLE_STATES if each in states] + [
        each for each in VISIBLE_CONDITIONS if each in stats.conditions
    ]
