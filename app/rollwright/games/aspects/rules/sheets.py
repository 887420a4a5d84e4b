"""A character sheet: the ranks bought, and the ranks now in force."""

from typing import Self

from pydantic import computed_field

from rollwright.games.aspects.errors import AspectsError
from rollwright.games.aspects.rules.ladder import Access
from rollwright.games.aspects.rules.pricing import Aspect, Tags, name_key
from rollwright.messages import Message, msg
from rollwright.refusal import Error, Place, Refusal
from rollwright.shapes import Input, Name


class SheetAspect(Aspect):
    """An Aspect on a sheet."""

    id: str
    """An opaque id, which survives a change of name."""
    current_rank: int
    """The rank left after damage and exhaustion, from 0 to the rank bought."""
    activated: bool = False
    """Whether this epic Aspect has been used."""


class Sheet(Input):
    """What the rules know of a character."""

    name: Name
    """The character's name."""
    aspects: list[SheetAspect]
    """Its Aspects."""
    harmed_only_by: Tags = []
    """If not empty, it takes damage only from a winner who has one of these tags."""
    access: Access | None = None
    """How high it may buy ranks and overload. An NPC is not held to it."""
    npc: bool = False
    """An NPC is held to no access, budget or template, and players may attack it."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def standing(self) -> bool:
        """False once any Aspect, armour aside, is at 0."""
        return all(aspect.current_rank > 0 or aspect.armor for aspect in self.aspects)

    @property
    def tags(self) -> set[str]:
        return {name_key(tag) for aspect in self.aspects if aspect.current_rank for tag in aspect.grants}

    def is_immune_to(self, other: "Sheet") -> bool:
        return bool(self.harmed_only_by) and other.tags.isdisjoint(map(name_key, self.harmed_only_by))

    def lookup(self, id_or_name: str) -> SheetAspect | None:
        by_id = (aspect for aspect in self.aspects if aspect.id == id_or_name)
        return next(by_id, None) or self.named(id_or_name)

    def named(self, name: str) -> SheetAspect | None:
        key = name_key(name)
        return next((aspect for aspect in self.aspects if name_key(aspect.name) == key), None)

    def aspect(self, id_or_name: str | None, place: Place) -> SheetAspect:
        if id_or_name is None:
            if len(self.aspects) > 1:
                raise Refusal(
                    Error.invalid_request, msg("This character has several Aspects: name one."), place
                )
            return self.aspects[0]
        if (found := self.lookup(id_or_name)) is None:
            raise Refusal(
                AspectsError.unknown_aspect,
                msg("The sheet has no such Aspect: send an id or a name from it."),
                place,
            )
        return found

    def limit_on(self, aspect: SheetAspect) -> int | None:
        """The current rank of its limiter, if that holds it back."""
        limiter = self.named(aspect.limited_by) if aspect.limited_by else None
        return limiter.current_rank if limiter and limiter.current_rank < aspect.current_rank else None

    def why_spent(self, aspect: SheetAspect) -> Message | None:
        if aspect.current_rank == 0:
            return msg("is at 0")
        if aspect.activated:
            return msg("has been activated")
        return msg("has a limiter at 0") if self.limit_on(aspect) == 0 else None

    def require_usable(self, aspect: SheetAspect, place: Place) -> None:
        if why := self.why_spent(aspect):
            raise Refusal(
                AspectsError.aspect_spent,
                msg("This Aspect {why}: use another until a GM restores it.", why=why),
                place,
            )
        self.require_standing(place)

    def require_any_usable(self, aspects: list[SheetAspect], place: Place) -> None:
        self.require_usable(min(aspects, key=lambda aspect: bool(self.why_spent(aspect))), place)

    def require_can_roll(self, place: Place) -> None:
        self.require_any_usable([aspect for aspect in self.aspects if not aspect.armor], place)

    def require_can_activate(self) -> None:
        if not (epics := [aspect for aspect in self.aspects if aspect.epic]):
            raise _not_epic()
        self.require_any_usable(epics, ("aspect",))

    def require_standing(self, place: Place | None = None) -> None:
        if not self.standing:
            raise Refusal(
                AspectsError.character_out, msg("This character is out until a GM heals it."), place
            )

    @property
    def is_cornered(self) -> bool:
        """Standing, with all its Aspects spent. It defends with one all the same, or it could never lose."""
        return self.standing and all(aspect.armor or self.why_spent(aspect) for aspect in self.aspects)

    def best_defence(self, place: Place | None) -> SheetAspect:
        """Its highest Aspect that can be rolled; the first on the sheet among equals."""
        self.require_standing(place)
        return max(
            (aspect for aspect in self.aspects if not aspect.armor),
            key=lambda aspect: (not self.why_spent(aspect), self.limit_on(aspect) or aspect.current_rank),
        )

    def with_aspect(self, changed: SheetAspect) -> Self:
        return self.replace(aspects=[changed if each.id == changed.id else each for each in self.aspects])

    def adjusted(self, aspect_id: str, ranks: int) -> Self:
        """Healed or harmed, between 0 and the rank bought."""
        aspect = self.aspect(aspect_id, ())
        current_rank = max(0, min(aspect.current_rank + ranks, aspect.rank))
        return self.with_aspect(aspect.replace(current_rank=current_rank))

    def rested(self) -> Self:
        return self.replace(
            aspects=[aspect.replace(current_rank=aspect.rank, activated=False) for aspect in self.aspects]
        )

    def after_activating(self, aspect: SheetAspect) -> Self:
        if not aspect.epic:
            raise _not_epic()
        self.require_usable(aspect, ("aspect",))
        return self.with_aspect(aspect.replace(activated=True))


def _not_epic() -> Refusal:
    return Refusal(AspectsError.not_epic, msg("Only an epic Aspect can be activated: name one."), ("aspect",))
