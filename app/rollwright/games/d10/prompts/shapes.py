"""What a character is asked for: as it is stored and shown."""

from typing import Any

from rollwright.engine.resources import RollVisibility
from rollwright.games.d10.rules.sheet_checks import D10Roll
from rollwright.shapes import Shape

MAX_PROMPTS = 100


class D10Prompt(Shape):
    """A roll that a GM has asked for, or a declared attack that waits for its defender's choices."""

    id: str
    """The prompt's id."""
    roll: D10Roll | None = None
    """What to roll; null for an attack."""
    visibility: RollVisibility | None = None
    """Who will see that roll; null for whoever sees the character."""
    attacker: str | None = None
    """The id of the character that attacks; null for a roll."""


class StoredPrompt(D10Prompt):
    attack: dict[str, Any] = {}
    """The attack's request, which is never shown because the attacker may be private."""
