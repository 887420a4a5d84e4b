"""Reading a price as the book and our replies write one: `DD+4600`, `C+1200 and 12XP`, `D級支線 500分`."""

import re
from collections import Counter

from rollwright.games.d10.sheets.prices import BRANCHES_IN_D
from rollwright.games.d10.typed_text import COMMA, TypedText, given_twice
from rollwright.notation.vocabulary import NUMERAL, number_in
from rollwright.text.typed_words import Keywords

XP = "xp exp 经验 点经验 经验值 点经验值 опыт опыта опытом"
POINTS = (
    "points point pts 点 分 点数 奖励点 奖励点数 点奖励点 点奖励点数 奖励分 积分 очко очка очков очки очками"
)
CURRENCY_WORDS = Keywords({"xp": XP, "points": POINTS})

_WORTH = BRANCHES_IN_D | dict(zip("дсва", BRANCHES_IN_D.values(), strict=False))
# A comma groups thousands where three digits follow it. `500,120xp` may be one amount or two.
_NUMBER = re.compile(
    r"(?:[0-9]{1,3}(?:,[0-9]{3}){1,3}(?! ?xp)|[0-9]{4,10}|[0-9]{1,3}(?!,[0-9]{3}))"
    r"(?![0-9]|\.[0-9]|,[0-9]{1,2}(?![0-9a-z]))"
)
_BRANCHES = re.compile(
    rf"(?:(?P<count>[0-9]{{1,9}}|{NUMERAL}(?=[个個])) ?[个個]?)?"
    r"(?P<letters>[dcbas]{1,20}|[дсва]{1,20})(?!(?!x[0-9])[a-zа-яё]|[0-9])"
    r"(?P<word>(?: ?[级級])? ?支[线線]|[级級])?(?(count)|(?: ?[x×*] ?(?P<times>[0-9]{1,9}))?)"
)
_NO_WORD = re.compile(r"$|[,;0-9]")
_REWARD = re.compile(r"(?:reward|наградн[а-я]{2}) ")
_JOINT = re.compile(r"\+|[和与與]|(?:and|и) ")


def take_price(
    typed: TypedText, *, is_alone: bool = False, needs_a_unit: bool = False
) -> dict[str, int] | None:
    """The fields of a `D10Cost`. It takes nothing unless a price is here.

    If it `is_alone`, no clause such as `3B` can follow, so spaces and commas may part its currencies too.
    With `needs_a_unit`, a bare number is points only beside a branch or a plus.
    """
    price, start, is_in_doubt = Counter[str](), typed.rest, False
    while True:
        rest = typed.rest
        is_joined = bool(price and typed.take(_JOINT))
        if is_alone and price and not is_joined:
            typed.take(COMMA)
        is_expected = is_joined or not price
        if branches := _branches(typed, is_expected or is_alone, is_joined=is_joined):
            price["branches"] += branches
            continue
        number = typed.take(_NUMBER)
        unit = number and (typed.take(_REWARD), typed.word(CURRENCY_WORDS))[1]
        if not (number and (unit or is_expected or (is_alone and typed.peek(_NO_WORD)))):
            break
        if (currency := unit or "points") in price:
            raise given_twice()
        price[currency] = int(number[0].replace(",", ""))
        is_in_doubt |= not (unit or is_joined or typed.peek(_JOINT))
    if needs_a_unit and is_in_doubt and "branches" not in price:
        price, rest = Counter(), start
    typed.skip_to(rest)
    return dict(price) or None


def _branches(typed: TypedText, is_likely: bool, *, is_joined: bool) -> int:
    if not (found := typed.peek(_BRANCHES)) or not (is_likely or found["word"]):
        return 0
    as_typed, after = typed.rest[: len(found[0])], typed.rest[len(found[0]) :].lstrip()
    count = found["count"] or found["times"]
    is_one_letter = len(set(found["letters"])) == 1 and not after
    # Otherwise it is a word or a name, such as `add`, `Sad` or the Russian `с`.
    if not (
        as_typed.isupper() or is_one_letter or count or found["word"] or is_joined or after[:1] in ("+", "＋")
    ):
        return 0
    typed.take(_BRANCHES)
    first, *others = map(_WORTH.__getitem__, found["letters"])
    return number_in(count or "1") * first + sum(others)
