"""`.offer` and `.guard`: what is settled before a roll."""

from typing import Any

from rollwright.engine.chat.commands import chat_command
from rollwright.engine.chat.conversation import Chat, not_understood
from rollwright.engine.chat.several import names_one_of
from rollwright.engine.chat.words import CLEAR, DELETE, LIST
from rollwright.engine.event_texts import SeenEvent, name_of
from rollwright.engine.table import any_private
from rollwright.games.aspects.characters.api import update_character
from rollwright.games.aspects.characters.cards import guard_line
from rollwright.games.aspects.characters.shapes import Character, Offer
from rollwright.games.aspects.chat_refusals import approved
from rollwright.games.aspects.conflicts.chat import fighters
from rollwright.games.aspects.contests.move_reading import read_move
from rollwright.games.aspects.offers import api
from rollwright.games.aspects.typed_names import require_no_more, take, take_aspect, tidy
from rollwright.messages import msg
from rollwright.text.typed_words import Keywords
from rollwright.text.words import Words, escape_for_chat, translatable

_SECOND_WORDS = Keywords({"del": DELETE, "list": LIST})


@chat_command(
    "offer 支援 предложить",
    help=translatable(
        "`.offer Boris Running`: Boris may use your Aspect in one roll, as help or as armour\n"
        "`.offer`: the offers made and received. `.offer del Boris`: take yours back"
    ),
    example=translatable(".offer Boris Running"),
    takes_an_actor=lambda chat, text: names_one_of(chat.visible(Character), text),
)
def offer(chat: Chat, text: str) -> None:
    giver = approved(chat.character(Character))
    word, rest = _SECOND_WORDS.at_start(text := tidy(text))
    if word == "del":
        _take_back(chat, giver, rest)
        return
    if not rest:
        _list(chat, giver)
        return
    receiver, rest = take(chat, chat.targets(Character), text)
    aspect, rest = take_aspect(chat, giver, rest)
    require_no_more(rest)
    fields = {"aspect": aspect.id, "to": receiver.id, "use": "armor" if aspect.armor else "help"}

    known_name = giver.name if giver.visibility == "public" else fighters(chat.table).get(giver.id)

    def tell(words: Words, event: SeenEvent[api.OfferChange]) -> str:
        names = known_name, event.data.offer.aspect
        typed = _clause(words, aspect.armor, " ".join(filter(None, names)) or "…")
        hint = words.say(
            "{name}, add to one roll: `{typed}`", name=name_of(words, event, receiver.id), typed=typed
        )
        return f"{api.OFFERED.text(words, event)}\n{hint}"

    chat.run(api.create_offer.with_fields(giver.id, **fields), tell, has_extra_text=True)


def _clause(words: Words, is_armor: bool, name: str) -> str:
    return f"{words.say('armour') if is_armor else '&'} {escape_for_chat(name)}"


def _take_back(chat: Chat, giver: Character, text: str) -> None:
    offers = giver.offers
    if text:
        receiver, rest = take(chat, chat.targets(Character), text)
        offers = [each for each in offers if each.to == receiver.id]
        if rest:
            aspect, rest = take_aspect(chat, giver, rest)
            offers = [each for each in offers if each.aspect == aspect.name]
        require_no_more(rest)
    if not offers:
        raise not_understood(msg("There is no such offer: it may have been used or taken back."))
    for each in offers:
        chat.run(api.withdraw_offer(giver.id, each.id))


def _list(chat: Chat, character: Character) -> None:
    words, offers = chat.words, api.list_offers(chat.table, character.id)
    known = {each.id: each for each in chat.targets(Character)}
    others = [*(each.to for each in offers.made), *(each.character for each in offers.received)]
    sheets = [character, *filter(None, (chat.table.load(Character, each) for each in others))]

    def made(offer: Offer) -> str:
        to = words.name(known[offer.to].name) if offer.to in known else words.say("someone unknown")
        return f"{escape_for_chat(offer.aspect)} → {to}"

    received = [
        _clause(words, each.use == "armor", f"{giver.name} {each.aspect}" if giver else each.aspect)
        for each in offers.received
        for giver in [known.get(each.character)]
    ]
    lines = {
        words.say("offers made"): words.series(map(made, offers.made)),
        words.say("can add to a roll"): words.series(f"`{each}`" for each in received),
    }
    said = words.clauses(words.about(title, listed) for title, listed in lines.items() if listed)
    said = said or words.say("no offers")
    chat.say(words.about(words.name(character.name), said), secret=any_private(sheets))


@chat_command(
    "guard 戒备 оборона",
    help=translatable(
        "`.guard Running`, `.guard Running armour Cloak`: your usual defence\n"
        "`.guard`: show it. `.guard clr`: back to the highest Aspect"
    ),
    example=translatable(".guard Running"),
    mention_means="actor",
)
def guard(chat: Chat, text: str) -> None:
    character = chat.character(Character)
    if not text:
        chat.say_about(character, guard_line(chat.words, character))
        return
    is_cleared = Keywords({True: f"{CLEAR} {DELETE}"}).get(text)
    guard = None if is_cleared else _read_guard(chat, character, text)
    edit = update_character.with_fields(character.id, guard=guard)
    chat.run(edit, lambda words, event: guard_line(words, event.data.character))


def _read_guard(chat: Chat, character: Character, text: str) -> dict[str, Any]:
    move, _ = read_move(chat, character, tidy(text))
    refs = {name: move.pop(name) for name in ("armor", "cancel_with") if name in move}
    if len(move) > 2 or any(ref and ref["character"] != character.id for ref in refs.values()):
        raise not_understood(msg("A guard has only the character's own Aspect and armour."))
    rolled = {"aspect": move["aspect"]} if move["aspect"] else {}
    return rolled | {name: ref and ref["aspect"] for name, ref in refs.items()}
