"""`.award`, `.buy` and `.approve`."""

import re
from typing import Any

from rollwright.engine.chat.commands import chat_command
from rollwright.engine.chat.conversation import Chat, not_understood
from rollwright.games.d10.characters.api import approve_d10_character
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.growth.api import award_d10_character, buy_d10_growth
from rollwright.games.d10.health.chat import on_the_character
from rollwright.games.d10.rules.sheets import D10Sheet
from rollwright.games.d10.rules.traits import ATTRIBUTES, SKILLS
from rollwright.games.d10.sheets.prices import BRANCHES_IN_D, PRICE, price_in
from rollwright.games.d10.typed_text import COMMA, SIGNED, TypedText, amounts_in, put_once
from rollwright.messages import msg
from rollwright.text.matching import same_name_in
from rollwright.text.typed_words import Keywords
from rollwright.text.words import translatable

_XP = "xp exp 经验 点经验 经验值 опыт опыта опытом"
_POINTS = "points point pts 点 分 点数 奖励点 奖励点数 积分 очко очка очков очки очками"
_BOOK_PRICE = re.compile(rf"(?=[dcbas]+\+[0-9]){PRICE.pattern}(?= [0-9]|$)")
_ONE_BRANCH = re.compile(r"(?<![-+0-9a-z])(?<![0-9] )[dcbas][级級]?支[线線]", re.IGNORECASE)
_GAINS = Keywords(
    {"xp": _XP, "points": _POINTS, "willpower": "wp willpower 意志 意志力 点意志力 св воли"}
    | {rank: f"{rank} {rank}支线 {rank}级支线" for rank in BRANCHES_IN_D}
)
_CURRENCIES = Keywords({"xp": _XP, "points": _POINTS})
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
    typed = TypedText(_ONE_BRANCH.sub(r"1\g<0>", text))
    price = price_in(found[0]) if (found := typed.take(_BOOK_PRICE)) else {}
    gains = amounts_in(typed.rest, _GAINS, hint) if typed.rest or not price else {}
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
        "`.buy dex points`: pay for an attribute in reward points"
    ),
    example=translatable(".buy str"),
    mention_means="actor",
)
def _buy(chat: Chat, text: str) -> None:
    character, typed = chat.character(StoredCharacter), TypedText(text)
    patch: dict[str, dict[str, Any]] = {"attributes": {}, "skills": {}, "specialties": {}}
    currency = None
    while not any(patch.values()) or (typed.rest and not (currency := typed.word(_CURRENCIES))):
        _add_purchase(patch, typed, character.sheet)
        typed.take(COMMA)
    typed.require_end()
    if currency == "points" and not patch["attributes"]:
        raise not_understood(msg("Points buy only attributes."))
    chat.run(buy_d10_growth.with_fields(character.id, sheet=patch, pay_attributes_with=currency or "xp"))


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
    "approve 批准 одобрить",
    help=translatable(
        "Infinite Horror: `.approve Mei`: a GM lets a draft play, if `bookkeeping` is `priced`"
    ),
    example=translatable(".approve Mei"),
    names_a_character=True,
)
def _approve(chat: Chat, text: str) -> None:
    on_the_character(approve_d10_character, chat, text)
