"""The event of an attack."""

from pydantic import Field

from rollwright.engine.routes import answered_as
from rollwright.games.d10.checks.from_sheets import RolledFromSheets
from rollwright.games.d10.rules.use_results import D10TargetRoll
from rollwright.games.d10.rules.wounds import D10Track, D10Wounds, State, Wound
from rollwright.games.d10.uses.events import AboutATarget, AboutTheAction
from rollwright.shapes import IfAny, MayBeAbsent


@answered_as("D10AttackEvent")
class D10CharacterAttacked(AboutATarget, AboutTheAction, RolledFromSheets):
    """An attack, and what it did to the defender."""

    attacker: str
    """The attacker's id."""
    defender: str
    """The defender's id."""
    weapon: str | None
    """The weapon's name; null for a bare brawl, or if the attacker is private."""
    damage: int
    """The points of damage."""
    wound: Wound
    """Their kind or, if protections softened only some, the worst."""
    state: State | None
    """The defender's state afterwards; null if it is private."""
    dealt: MayBeAbsent[D10Wounds] = None
    """The same points, by their kinds."""
    sure_successes: MayBeAbsent[int] = None
    """The successes of a coup de grace, which rolls nothing."""
    rolls: IfAny[list[D10TargetRoll]] = Field(default_factory=list)
    """The defender's saves against conditions, whose dice follow the attack's."""
    defense: MayBeAbsent[int] = None
    """The dice that the defence took off. Shown as `parts` is."""
    most: MayBeAbsent[int] = None
    """The most damage, before reduction. Shown as `parts` is."""
    reduction: MayBeAbsent[int] = None
    """The damage taken off after that. Shown as `parts` is."""
    applied: MayBeAbsent[D10Wounds] = None
    """The damage that was not left over. Shown as `parts` is."""
    wounds: MayBeAbsent[D10Track] = None
    """The defender's health afterwards. Shown as `parts` is."""
