"""Wording the commands' refusals for chat, where a move has no fields and several characters take part."""

from collections.abc import Iterator
from contextlib import contextmanager

from rollwright.engine.chat.conversation import Chat, not_understood
from rollwright.games.aspects.characters.shapes import Character
from rollwright.games.aspects.errors import AspectsError
from rollwright.games.aspects.rules.ladder import TOP_RANK
from rollwright.messages import Message, msg
from rollwright.refusal import Error, Refusal

_FIELDS: dict[str | int, Message] = {
    "rank": msg("rank"),
    "ranks": msg("rank"),
    "overload": msg("overload"),
    "modifier": msg("modifier"),
    "damage": msg("damage"),
    "target": msg("target number"),
    "points": msg("award"),
    "aspects": msg("Aspects"),
    "cancel_with": msg("cancels with"),
}


def reworded(chat: Chat, refusal: Refusal) -> Message | None:
    chat.is_secret |= "cause" in refusal.facts  # it tells of a challenge's hidden move
    place, remedy = (refusal.facts.get("errors") or [(refusal.place, None)])[0]
    field = _FIELDS.get(place[-1]) if place else None
    if remedy and place[-1:] == ("rank",):
        return msg("A rank is from {least} to {most}", least=1, most=TOP_RANK)
    if field and remedy:
        return msg("{subject}: {statement}", subject=field, statement=remedy.for_people)
    if field and refusal.code is Error.forbidden:
        return msg("Only a GM may add this: {what}. Leave it out, or ask one.", what=field)
    if refusal.code is Error.not_found and place:
        return msg("This needs a sheet that you may not see.")
    if refusal.code is AspectsError.challenge_lapsed:
        return msg("{sentence} {next}", sentence=refusal.message, next=msg("Type `.def del`."))
    return None


@contextmanager
def about(name: str, *place: str) -> Iterator[None]:
    """Say whom a refusal at this place is about, where "this character" could be one of several."""
    try:
        yield
    except Refusal as refusal:
        if (refusal.place or ())[: len(place)] == place and refusal.code.status == 409:
            refusal.message = msg("“{name}”: {fault}", name=name, fault=refusal.message)
        raise


def approved(character: Character) -> Character:
    if not character.approved:
        detail = msg("“{name}” is a draft. A GM types: `.approve {name}`", name=character.name)
        raise Refusal(Error.not_approved, detail)
    return character


def require_no_roll_options(chat: Chat) -> None:
    """Refuse `.odds` or an `h` on what is not a roll, since it would be carried out, and in public."""
    if chat.wants_odds or chat.asks_to_hide:
        raise not_understood(msg("This is no roll, so it has no odds and cannot be hidden."))
