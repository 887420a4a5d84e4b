"""The Aspects game's house rules."""

from typing import Annotated

from pydantic import Field

from rollwright.engine.table import HouseRules
from rollwright.games.aspects.rules.ladder import TOP_RANK, Access, Rank
from rollwright.games.aspects.rules.pricing import Aspects, Budget, require_sound_template
from rollwright.messages import msg
from rollwright.refusal import Place, bad_field
from rollwright.shapes import Input, Name, Patch
from rollwright.text.matching import match_key, same_name_in

MAX_TEMPLATES = 30
_MAX_ASPECTS_IN_TEMPLATES = 300
NO_TEMPLATES = msg("This table has no templates to pick from.")


class AspectsTemplate(Input):
    """What a character of one kind starts from."""

    aspects: Aspects = Field(min_length=1)
    """The Aspects that it gets for free."""


class AspectsSettings(HouseRules):
    """House rules for the Aspects game."""

    budget: Budget | None = None
    """The points of a new character; left out, there is no limit."""
    max_rank: Rank = TOP_RANK
    """The highest rank that may be bought."""
    template: Aspects = []
    """The Aspects that a new character gets for free, unless it picks one of `templates`."""
    templates: Annotated[dict[Name, AspectsTemplate], Field(max_length=MAX_TEMPLATES)] = {}
    """Up to 30 templates by name, with 300 Aspects in all. A new character may pick one."""
    access: Access = "ether"
    """The access of a new character."""
    overload_crosses_access: bool = False
    """Whether overload may lift a roll past the character's access."""
    overload_needs_source: bool = False
    """Whether overload needs an Aspect that grants the tag `overload`."""

    def require_valid(self, place: Place) -> None:
        require_sound_template(self.template, (*place, "template"))
        place, seen = (*place, "templates"), set()
        if sum(len(each.aspects) for each in self.templates.values()) > (most := _MAX_ASPECTS_IN_TEMPLATES):
            raise bad_field(msg("Keep the templates to {most} Aspects in all.", most=most), *place)
        for name, template in self.templates.items():
            if match_key(name) in seen:
                raise bad_field(msg("This name is used twice: keep one."), *place, name)
            seen.add(match_key(name))
            require_sound_template(template.aspects, (*place, name, "aspects"))

    def template_name(self, sent: str) -> str:
        """As the table spells it."""
        if name := same_name_in(self.templates, sent):
            return name
        if not self.templates:
            raise bad_field(NO_TEMPLATES, "template_name")
        detail = msg("This table has no such template. It has: “{names}”.", names=", ".join(self.templates))
        raise bad_field(detail, "template_name")


class AspectsSettingsPatch(Patch):
    """Changes to the Aspects game's settings. Characters keep the budget, template and access they have."""

    budget: Budget | None = None
    """The points of a new character."""
    max_rank: Rank | None = None
    """The highest rank that may be bought."""
    template: Aspects | None = None
    """Replaces the whole template."""
    templates: Annotated[dict[Name, AspectsTemplate | None], Field(max_length=2 * MAX_TEMPLATES)] | None = (
        None
    )
    """Templates to add or replace, by name. Null removes one, and those left out stay."""
    access: Access | None = None
    """The access of a new character."""
    overload_crosses_access: bool | None = None
    """Whether overload may lift a roll past the character's access."""
    overload_needs_source: bool | None = None
    """Whether overload needs an Aspect that grants the tag `overload`."""
