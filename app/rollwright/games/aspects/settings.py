"""The Aspects game's house rules."""

from rollwright.engine.table import HouseRules
from rollwright.games.aspects.rules.ladder import TOP_RANK, Access, Rank
from rollwright.games.aspects.rules.pricing import Aspects, Budget, require_sound_template
from rollwright.refusal import Place
from rollwright.shapes import Patch


class AspectsSettings(HouseRules):
    """House rules for the Aspects game."""

    budget: Budget | None = None
    """The points of a new character; left out, there is no limit."""
    max_rank: Rank = TOP_RANK
    """The highest rank that may be bought."""
    template: Aspects = []
    """The Aspects that a new character gets for free."""
    access: Access = "ether"
    """The access of a new character."""
    overload_crosses_access: bool = False
    """Whether overload may lift a roll past the character's access."""
    overload_needs_source: bool = False
    """Whether overload needs an Aspect that grants the tag `overload`."""

    def require_valid(self, place: Place) -> None:
        require_sound_template(self.template, (*place, "template"))


class AspectsSettingsPatch(Patch):
    """Changes to the Aspects game's settings. Characters keep the budget, template and access they have."""

    budget: Budget | None = None
    """The points of a new character."""
    max_rank: Rank | None = None
    """The highest rank that may be bought."""
    template: Aspects | None = None
    """Replaces the whole template."""
    access: Access | None = None
    """The access of a new character."""
    overload_crosses_access: bool | None = None
    """Whether overload may lift a roll past the character's access."""
    overload_needs_source: bool | None = None
    """Whether overload needs an Aspect that grants the tag `overload`."""
