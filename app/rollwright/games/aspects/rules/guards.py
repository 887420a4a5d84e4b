"""Standing orders: how a character defends when nobody chooses for it."""

from rollwright.games.aspects.errors import ARMOR_IS_NEVER_ROLLED
from rollwright.games.aspects.rules.contests import cost_of_overload
from rollwright.games.aspects.rules.moves import Defence, Ref
from rollwright.games.aspects.rules.sheets import Sheet, SheetAspect
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.shapes import Input, Name


class Guard(Input):
    """How a character defends in a round that names none of its Aspects.

    Each field names one of its own Aspects. It is sent as an id or a name, and shown as the name.
    """

    aspect: Name | None = None
    """The Aspect to roll. With none, or while it is spent, the highest usable one is rolled."""
    armor: Name | None = None
    """The Aspect that takes the damage first; by default, the highest armour. Any other is for a GM."""
    cancel_with: Name | None = None
    """GM only: an Aspect that cancels the damage, if its rank is at least the winner's."""


def guard_on(sheet: Sheet, guard: Guard) -> Guard:
    """With the Aspects named as the sheet spells them. One that is spent now may be named for later."""
    names: dict[str, str] = {}
    for field, sent in guard.model_dump(exclude_none=True).items():
        aspect = sheet.aspect(sent, place := ("guard", field))
        if aspect.name in names.values():
            detail = msg("An Aspect takes part only once in a roll: name another.")
            raise Refusal(Error.invalid_request, detail, place)
        if field == "aspect" and aspect.armor:
            raise Refusal(Error.invalid_request, ARMOR_IS_NEVER_ROLLED, place)
        names[field] = aspect.name
    return Guard(**names)


def with_guard(defence: Defence, sheet: Sheet, guard: Guard) -> Defence:
    """A defence that names no Aspect, filled in. What the guard cannot do now is passed over."""
    if defence.names_an_aspect or not sheet.standing:
        return defence
    unused = {aspect.name: aspect for aspect in sheet.aspects if not sheet.why_spent(aspect)}
    rolled = unused.get(guard.aspect or "")
    if rolled is None or not _can_roll(rolled, defence.overload):
        rolled = sheet.best_defence(None)
    unused.pop(rolled.name, None)
    canceller = unused.pop(guard.cancel_with or "", None)
    armor = unused.get(guard.armor or "") or max(
        (each for each in unused.values() if each.armor), key=lambda each: each.current_rank, default=None
    )
    return defence.replace(
        aspect=rolled.id,
        armor=armor and Ref(character=defence.character, aspect=armor.id),
        cancel_with=canceller and Ref(character=defence.character, aspect=canceller.id),
    )


def _can_roll(aspect: SheetAspect, overload: int) -> bool:
    return not aspect.armor and cost_of_overload(overload, aspect.trump) <= aspect.current_rank
