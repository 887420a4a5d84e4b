"""Offering an Aspect to another character, as help or as armour."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rollwright.engine.commands import Outcome, changed
from rollwright.engine.event_texts import SeenEvent, name_of
from rollwright.engine.members import Member
from rollwright.engine.resources import Id
from rollwright.engine.routes import answered_as
from rollwright.engine.table import TableView, new_part_id
from rollwright.games.aspects.characters.api import (
    ASPECT_USE,
    CHARACTER,
    CHARACTER_EVENTS,
    IN_PLAY,
    CharacterChange,
    player_could_edit,
)
from rollwright.games.aspects.characters.builds import require_gm_to_shield
from rollwright.games.aspects.characters.shapes import MAX_OFFERS, Character, Offer, OfferTerms, Use
from rollwright.games.aspects.conflicts.endings import active_conflicts, participant
from rollwright.games.aspects.errors import ARMOR_IS_NEVER_ROLLED, AspectsError
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal, bad_field
from rollwright.shapes import Input, MayBeAbsent, Name, Shape
from rollwright.text.words import Words, translatable


class NewOffer(Input):
    """An Aspect to offer."""

    aspect: Name | None = None
    """The Aspect's id or name. It may be left out if the character has only one."""
    to: Id
    """The character that may use it."""
    use: Use
    """`help`, among a move's `helpers`; or its `armor`. Only a GM offers as armour what is not marked so."""


class LoggedOffer(OfferTerms):
    """An offer, as an event shows it."""

    aspect: MayBeAbsent[str] = None
    """The Aspect's name. Only for a reader who may see both characters."""


class ReceivedOffer(Offer):
    """An offer that can be used now. A move names it by its `character` and `aspect`."""

    character: str
    """The id of the character that offers it."""
    public_name: str | None
    """That character's public name, for a caller who may not see its sheet."""
    rank: int
    """The rank at which it would help or shield."""


class Offers(Shape):
    """A character's offers, of up to 100 each way."""

    made: list[Offer]
    """Those that it has made, and nobody has used."""
    received: list[ReceivedOffer]
    """Those that it can use now. One from a private sheet is listed only for the two owners and the GMs."""


@answered_as("OfferEvent")
class OfferChange(CharacterChange):
    """A character that made an offer, or took one back."""

    offer: LoggedOffer
    """The offer."""


def _offer_text(message: str, words: Words, event: SeenEvent[OfferChange]) -> str:
    offer = event.data.offer
    giver, receiver = (name_of(words, event, each) for each in (event.data.character_id, offer.to))
    aspect = words.name(offer.aspect) if offer.aspect else ""
    return words.aside(words.say(message, giver=giver, receiver=receiver), [aspect])


def _offered(words: Words, event: SeenEvent[OfferChange]) -> str:
    if event.data.offer.use == "help":
        return _offer_text(translatable("{giver} offers help to {receiver}"), words, event)
    return _offer_text(translatable("{giver} offers armour to {receiver}"), words, event)


_EVENTS = replace(CHARACTER_EVENTS, public=("character", "character_id", "offer.id", "offer.to", "offer.use"))
OFFERED = _EVENTS.with_text("offered", OfferChange, _offered, players_undo=player_could_edit)
WITHDRAWN = _EVENTS.with_text(
    "offer_withdrawn",
    OfferChange,
    partial(_offer_text, translatable("{giver} takes back an offer to {receiver}")),
)


def _able_to_offer(table: TableView, character_id: str) -> Character:
    character = Character.in_play(table, character_id)
    character.require_any_usable(character.aspects, ("aspect",))
    return character


@IN_PLAY.after(_able_to_offer).command(
    "POST /offers", OFFERED, [*ASPECT_USE, AspectsError.already_offered, Error.limit_reached]
)
def create_offer(table: TableView, giver: Character, body: NewOffer) -> Outcome[OfferChange]:
    """Offer an Aspect to another character.

    Its owner may then name it in one roll. It must be a character that the caller sees, or one in a
    conflict with this one.
    """
    aspect, receiver = giver.aspect(body.aspect, ("aspect",)), _receiver(table, giver, body.to)
    if body.use == "help" and aspect.armor:
        raise bad_field(ARMOR_IS_NEVER_ROLLED, "use")
    if body.use == "armor" and not aspect.armor:
        require_gm_to_shield(table, "use")
    giver.require_usable(aspect, ("aspect",))
    if giver.offer_of(aspect.name, receiver.id, body.use):
        detail = msg("This Aspect is offered to that character already: offer it again once it is used.")
        raise Refusal(AspectsError.already_offered, detail)
    if max(len(giver.offers), len(list(_offers_to(table, receiver)))) >= MAX_OFFERS:
        detail = msg("A character has at most {most} offers each way: take one back first.", most=MAX_OFFERS)
        raise Refusal(Error.limit_reached, detail, limit=MAX_OFFERS)
    offer = Offer(id=new_part_id(), aspect=aspect.name, to=receiver.id, use=body.use)
    return _outcome(table, giver.replace(offers=[*giver.offers, offer]), offer)


@CHARACTER.query("GET /offers")
def list_offers(table: TableView, character_id: str) -> Offers:
    """List the offers that a character has made, and those that it can use now.

    To use a received offer, name its `character` and `aspect` among a move's `helpers` or as its `armor`. One
    whose Aspect is spent, or whose giver is out, is not listed as received.
    """
    character, received = table.get(Character, character_id), []
    for giver, offer in _offers_to(table, character):
        aspect = giver.named(offer.aspect)
        is_seen = table.controls(character) or table.sees(giver)
        if is_seen and aspect and giver.standing and not giver.why_spent(aspect):
            rank = (offer.use == "help" and giver.limit_on(aspect)) or aspect.current_rank
            received.append(
                ReceivedOffer(**dict(offer), character=giver.id, public_name=giver.public_name, rank=rank)
            )
    return Offers(made=character.offers, received=received)


def _offer(_: TableView, giver: Character, offer_id: str) -> Offer:
    if (offer := next((each for each in giver.offers if each.id == offer_id), None)) is None:
        raise Refusal(Error.not_found, msg("There is no such offer: it may have been used or taken back."))
    return offer


_OFFER = CHARACTER.by_part("/offers/{offer_id}", lambda giver: [each.id for each in giver.offers], _offer)


@_OFFER.command("DELETE", WITHDRAWN)
def withdraw_offer(table: TableView, giver: Character, offer: Offer) -> Outcome[OfferChange]:
    """Take an offer back.

    It is for the owner of the character that made the offer, or a GM. An offer that a roll has used is gone
    already, and is `not_found`.
    """
    return _outcome(table, giver.without_offer(offer), offer)


def _receiver(table: TableView, giver: Character, receiver_id: str) -> Character:
    if receiver_id == giver.id:
        raise bad_field(msg("A character needs no offer from itself: name another."), "to")
    if any(receiver_id in conflict.characters for conflict in active_conflicts(table, giver.id)):
        return participant(table, receiver_id)
    receiver = table.get(Character, receiver_id, ("to",))
    receiver.require_approved(("to",))
    return receiver


def _offers_to(table: TableView, receiver: Character) -> Iterator[tuple[Character, Offer]]:
    for status in ("standing", "out"):
        for giver in table.load_all(Character, status=status, mentioning=receiver.id):
            yield from ((giver, offer) for offer in giver.offers if offer.to == receiver.id)


def _outcome(table: TableView, giver: Character, offer: Offer) -> Outcome[OfferChange]:
    """Both owners must see the event. A private one is shown to only one player, so with two it is public."""
    receiver = table.load(Character, offer.to)
    parties = [giver, receiver] if receiver else [giver]
    owners = (table.load(Member, each.owner) for each in parties)
    players = {owner.id for owner in owners if owner and owner.role != "gm"}
    return replace(
        changed(OfferChange, giver, parties[1:], offer=LoggedOffer.part_of(offer)),
        visibility=giver.visibility if len(players) < 2 else "public",
        owner=min(players) if len(players) == 1 else None,
    )
