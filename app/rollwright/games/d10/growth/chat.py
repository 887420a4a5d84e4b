"""`.award`, `.buy`, `.give`, `.repair`, `.ledger` and `.approve`."""

import re
from functools import partial
from typing import Any

from rollwright.engine.chat.commands import chat_command
from rollwright.engine.chat.conversation import Chat, not_understood
from rollwright.engine.chat.names import first_match, name_first
from rollwright.engine.chat.party import drafts_among
from rollwright.engine.chat.several import names_one_of
from rollwright.games.d10.catalogue.chat import entries_to_buy
from rollwright.games.d10.characters.api import approve_d10_character
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.growth.accounts import ledger_line_text, ledger_of, sums_text, transfer_d10_rewards
from rollwright.games.d10.growth.api import award_d10_character, buy_d10_growth
from rollwright.games.d10.growth.repairs import repair_d10_condition
from rollwright.games.d10.health.chat import on_the_character
from rollwright.games.d10.lines.vocabulary import WOUND_SPELLINGS
from rollwright.games.d10.rules.sheets import D10Sheet
from rollwright.games.d10.rules.traits import ATTRIBUTES, SKILLS
from rollwright.games.d10.sheets.price_reading import CURRENCY_WORDS, POINTS, XP, take_price
from rollwright.games.d10.sheets.prices import BRANCHES_IN_D, cost_text
from rollwright.games.d10.typed_text import COMMA, SIGNED, TypedText, amounts_in, put_once
from rollwright.messages import msg, sentences
from rollwright.refusal import Refusal
from rollwright.text.matching import same_name_in
from rollwright.text.typed_words import Keywords
from rollwright.text.words import translatable

_ONE_BRANCH = re.compile(r"(?<![-+0-9a-z个個])(?<![0-9] )[dcbas][级級]?支[线線]", re.IGNORECASE)
_EACH = re.compile("^(?:各|每人|по )", re.IGNORECASE)
_GAINS = Keywords(
    {"xp": XP, "points": POINTS, "willpower": "wp willpower 意志 意志力 点意志力 св воли"}
    | {rank: f"{rank} {rank}支线 {rank}级支线" for rank in BRANCHES_IN_D}
)
_TO = Keywords({True: "to for 给 为 для за"})
_AGGRAVATED = Keywords({True: WOUND_SPELLINGS["aggravated"]})
_LINES_SHOWN = 12
_BETWEEN_SPECIALTIES = re.compile(r"\s*[,，、;；/]\s*")


@chat_command(
    "award 奖励 награда",
    help=translatable(
        "Infinite Horror: "
        "`.award 5xp Mei`, `.award 1C 1000 points Mei`, `.award 1wp Mei`: "
        "a GM gives XP, branches, points or willpower. A minus takes them"
    ),
    example=translatable(".award 5xp Mei"),
    names_a_character=True,
)
def _award(chat: Chat, text: str) -> None:
    hint = msg("Give each number its unit: xp, points, wp, or a branch from D to S.")
    typed = TypedText(_ONE_BRANCH.sub(r"1\g<0>", _EACH.sub("", text)))
    price = take_price(typed, is_alone=True, needs_a_unit=True) or {}
    gains = amounts_in(typed.rest.lstrip(",，"), _GAINS, hint) if typed.rest or not price else {}
    branches = price.pop("branches", 0) + sum(
        gains.pop(rank, 0) * worth for rank, worth in BRANCHES_IN_D.items()
    )
    for currency in filter(price.get, price):
        put_once(gains, currency, price[currency])
    chat.run(award_d10_character.with_fields(chat.character(StoredCharacter).id, **gains, branches=branches))


@chat_command(
    "buy 购买 купить",
    help=translatable(
        "Infinite Horror:\n"
        "`.buy str`, `.buy brawl+2`: raise a trait, and pay in XP\n`.buy brawl(kicks)`: a specialty\n"
        "`.buy dex points`: pay for an attribute in reward points\n"
        "`.buy Crowbar`, `.buy Stubborn 2`, `.buy Lamplighter`: from `.shop`, "
        "an entry, a feat's level, or a ladder's next rank"
    ),
    example=translatable(".buy str"),
    mention_means="actor",
)
def _buy(chat: Chat, text: str) -> None:
    """A trait goes before an entry of the same name, which is then bought in quotes."""
    character = chat.character(StoredCharacter)
    try:
        purchases = [_growth_in(TypedText(text), character)]
    except Refusal as refusal:
        purchases = [{"entry": each, "level": level} for each, level in entries_to_buy(chat, character, text)]
        if not purchases:
            if text and not TypedText(text).trait(character.sheet):
                refusal.message = sentences([refusal.message, msg("`.shop` lists what else can be bought.")])
            raise
    for each in purchases:
        chat.run(buy_d10_growth.with_fields(character.id, **each))


def _growth_in(typed: TypedText, character: StoredCharacter) -> dict[str, Any]:
    patch: dict[str, dict[str, Any]] = {"attributes": {}, "skills": {}, "specialties": {}}
    currency = None
    while not any(patch.values()) or (typed.rest and not (currency := typed.word(CURRENCY_WORDS))):
        _add_purchase(patch, typed, character.sheet)
        typed.take(COMMA)
    typed.require_end()
    if currency == "points" and not patch["attributes"]:
        raise not_understood(msg("Points buy only attributes."))
    return {"sheet": patch, "pay_attributes_with": currency or "xp"}


def _add_purchase(patch: dict[str, dict[str, Any]], typed: TypedText, sheet: D10Sheet) -> None:
    key, is_own = typed.require_trait(sheet)
    if is_own or not (key in ATTRIBUTES or key.partition(":")[0] in SKILLS):
        raise not_understood(msg("Only attributes, skills and specialties are bought here."))
    field = "attributes" if key in ATTRIBUTES else "skills"
    old = getattr(sheet, field).get(key, int(key in ATTRIBUTES))
    step = typed.number(SIGNED)
    base = typed.number() if step is None else old + step
    if specialties := typed.in_brackets():
        had = sheet.specialties.get(key, [])
        new = [each for each in _BETWEEN_SPECIALTIES.split(specialties) if not same_name_in(had, each)]
        put_once(patch["specialties"], key, had + new)
    if base is not None or not specialties:
        put_once(patch[field], key, old + 1 if base is None else base)


@chat_command(
    "give 转让 转账 передать",
    help=translatable("Infinite Horror: `.give D+500 Mei`: pass branches and points to a teammate"),
    example=translatable(".give D+500 Mei"),
    takes_an_actor=lambda chat, text: names_one_of(chat.visible(StoredCharacter), text),
)
def _give(chat: Chat, text: str) -> None:
    giver, characters = chat.character(StoredCharacter), chat.visible(StoredCharacter)
    typed = TypedText(text)
    if price := take_price(typed, is_alone=True):
        teammate = chat.find(characters, _without_to(chat, typed.rest))
    else:
        teammate, rest = chat.find_first(characters, _without_to(chat, text))
        price = take_price(typed := TypedText(rest), is_alone=True)
        typed.require_end()
    if not price:
        raise not_understood(msg("Give some points or branches."))
    if price.pop("xp", 0):
        raise not_understood(msg("XP never passes to another character."))
    chat.run(transfer_d10_rewards.with_fields(giver.id, to=teammate.id, **price))


def _without_to(chat: Chat, text: str) -> str:
    """`to Mei`, unless the word is the start of a name."""
    is_a_name = first_match(chat.visible(StoredCharacter), list(name_first(text))[:1])[0]
    return text if is_a_name else _TO.at_start(text)[1]


@chat_command(
    "repair 修复 исцелить",
    help=translatable(
        "Infinite Horror, between films: `.repair`: pay for your aggravated wounds and conditions\n"
        "`.repair Mei`, `.repair 2A Mei`: pay for hers, or for two of her wounds"
    ),
    example=translatable(".repair Mei"),
)
def _repair(chat: Chat, text: str) -> None:
    payer, typed = chat.character(StoredCharacter).id, TypedText(text)
    wounds = typed.number()
    if wounds is not None and not typed.word(_AGGRAVATED):
        raise not_understood(msg("Only aggravated wounds have a price, as in `2A`."))
    repair = partial(repair_d10_condition.with_fields, payer, aggravated=wounds)
    if not typed.rest:
        chat.run(repair())
        return
    patients = chat.find_several(chat.visible(StoredCharacter), _without_to(chat, typed.rest))
    chat.for_each(patients, lambda each: chat.run(repair(patient=each.id)))


@chat_command(
    "ledger 账本 счёт",
    help=translatable("Infinite Horror: `.ledger`, `.ledger Mei`: what a character has earned and spent"),
    example=translatable(".ledger Mei"),
    names_a_character=True,
)
def _ledger(chat: Chat, text: str) -> None:
    TypedText(text).require_end(msg("No such name is here."))
    character, words = chat.character(StoredCharacter), chat.words
    ledger = ledger_of(character, with_secrets=character.visibility != "public")
    sums = words.say(
        "{name} has {purse}. In all it got {earned}, and paid {spent}. A revival would cost {revival}.",
        name=words.name(character.name),
        purse=cost_text(words, ledger.purse),
        **{each: sums_text(words, getattr(ledger, each)) for each in ("earned", "spent", "revival")},
    )
    lines = [f"· {ledger_line_text(words, each)}" for each in ledger.lines[-_LINES_SHOWN:]]
    chat.say_about(character, "\n".join([sums, *["…"] * (len(ledger.lines) > _LINES_SHOWN), *lines]))


@chat_command(
    "approve 批准 одобрить",
    help=translatable(
        "Infinite Horror: `.approve Mei`: a GM lets a draft play, if `bookkeeping` is `priced`"
    ),
    example=translatable(".approve Mei"),
    names_a_character=True,
    all_means=drafts_among,
)
def _approve(chat: Chat, text: str) -> None:
    on_the_character(approve_d10_character, chat, text)
