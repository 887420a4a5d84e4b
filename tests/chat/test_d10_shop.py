"""The catalogue and the purse by chat."""

import pytest

from rollwright.games.d10.rules.sheets import D10Cost
from rollwright.games.d10.sheets.price_reading import take_price
from rollwright.games.d10.sheets.prices import cost_text, price_notation
from rollwright.games.d10.typed_text import TypedText
from rollwright.text.words import LOCALES, words_for
from tests.support.chat import Channel
from tests.support.d10_chat import Party, character_in


def test_a_price_is_read_as_the_book_and_every_reply_writes_it():
    book = {"DD+4600": (0, 4600, 2), "ＡＡ＋10,800": (0, 10_800, 54), "C級支線+1200分": (0, 1200, 3)}
    book |= {"2個D 500點 12xp": (12, 500, 2), "500+d": (0, 500, 1), "В+3600": (0, 3600, 9), "D×2": (0, 0, 2)}
    for amounts in ((0, 1, 0), (12, 700, 0), (5, 0, 0), (25, 22, 17), (0, 0, 600), (3, 0, 1)):
        cost = D10Cost(**dict(zip(D10Cost.model_fields, amounts, strict=True)))
        texts = [price_notation(cost), *(cost_text(words_for(each), cost) for each in LOCALES)]
        book |= dict.fromkeys(texts, amounts)
    for text, amounts in book.items():
        price = take_price(typed := TypedText(text), is_alone=True, needs_a_unit=text != "1")
        assert (tuple(dict(D10Cost(**price)).values()), typed.rest) == (amounts, ""), text
    for no_price in ("Sad", "add 5xp", "с Аней", "500", "1.5 points", "500,120xp", "Cat"):
        assert take_price(typed := TypedText(no_price), is_alone=True, needs_a_unit=True) is None
        assert typed.rest == no_price


_SHOPPING = {
    "en": ".shop sample|.film end D+1000 and 20XP|.buy crowbar, Stubborn 2|.buy Lamplighter|.give 100 to Mei",
    "ru": ".магазин пример|.фильм конец D+1000 и 20XP|.купить Монтировку, Упрямство 2|.купить Фонарщик"
    "|.передать Mei 100 очков",
    "zh-Hans": ".商店 示例|.影片结束 D+1000和20XP|.购买 撬棍、倔强2级|.购买 掌灯人|.转让 100分给Mei",
    "zh-Hant": ".商店 範例|.影片 結束 D級支線 1000點 20經驗|.購買 撬棍，倔強２|.購買 掌燈人|.轉讓 Mei 100",
}


@pytest.mark.parametrize("locale", LOCALES)
def test_a_group_shops_in_its_own_language(channel, locale):
    channel.locale = locale
    party, texts = Party(channel), _SHOPPING[locale].split("|")
    party.lin(".st resolve2")
    party.lin(".hurt 1A 2L")
    for by, text in zip([party.gm] * 2 + [party.lin] * 3, texts, strict=True):
        heard = by(text)
        assert heard["events"], heard
    lin = party.character()
    assert lin["purse"] == {"xp": 11, "points": 0, "branches": 0}
    assert [(each["level"], each.get("rank")) for each in lin["sheet"]["abilities"]] == [
        (2, None),
        (None, "D"),
    ]
    assert (len(lin["sheet"]["weapons"]), party.character("Mei")["purse"]["points"]) == (1, 1100)
    assert len(party.lin(".ledger").channel.splitlines()) == 7

    other = Channel(channel.http, locale)
    other.with_gm()(party.gm(".shop export").to(party.gm))
    assert other.table.get("/d10/pack", lines="en") == channel.table.get("/d10/pack", lines="en")


def test_the_channel_learns_nothing_of_private_entries(channel):
    party = Party(channel)
    gm, lin = party.gm, party.lin
    gm(".shop add\n" + "\n".join(f"Charm{n} item: price {n}" for n in range(10)))
    before = [by(".shop list").channel for by in (gm, lin)], lin.refused(".buy Secret sword")
    gm.direct(".shop add Secret sword melee: 9L, private, price 0\nSecret ghoul monster: str9")
    assert ([by(".shop list").channel for by in (gm, lin)], lin.refused(".buy Secret sword")) == before
    for text in (".shop list", ".shop secret", ".shop export", ".shop del Sec", ".spawn Secret ghoul x2"):
        heard = gm(text)
        assert ("Secret" in heard.channel, "Secret" in heard.to(gm)) == (False, True), text
    assert character_in(channel, "Secret ghoul 2")["owner"] == party.character("Zombie")["owner"]


def test_a_slip_buys_and_awards_nothing(channel):
    party = Party(channel)
    gm, lin, mei = party.gm, party.lin, party.mei
    gm(".shop sample")
    gm(".award 900 points Lin")
    mei(".shop add Whip melee: 1B, price 1")
    assert mei(".shop add Whip melee: 2B, price 2 # <b>").channel.endswith("price 2 # ‹b›")
    assert "2 reward points, a proposal" in gm(".shop proposals").channel
    for by, text, said in (
        (lin, ".buy crow", "Type all of it: “Crowbar”"),
        (lin, ".buy Crowbar, Lamplighter", "This costs D+600"),
        (lin, ".buy Whip", "only a proposal"),
        (lin, ".shop del Whip", "another member's"),
        (lin, ".shop del Crowbar", "ask its owner or a GM"),
        (lin, ".give 5xp Mei", "XP never passes"),
        (lin, ".give 5 Zombie", "No such name"),
        (lin, ".repair Mei", "nothing of that to repair"),
        (gm, ".film end 1000", "its unit"),
        (gm, ".film end Sad", "No such name"),
        (gm, ".shop sample", "already"),
        (gm, ".shop add Rope item: price 5\nAxe melee: 3L, prise 3", "Line 2, “Axe melee”"),
    ):
        assert said in by.refused(text), text
    gm(".shop approve Whip")
    assert "· Whip Melee: 2B — 2 reward points" in lin(".shop").channel
    assert "Lamplighter" not in lin(".shop").channel
    mei(".hurt 3A")
    assert "“Lin” paid 400 reward points" in lin(".repair 2A Mei").channel
    assert "still has 1 aggravated" in gm(".film end 500 points unpaid Mei").channel
    assert [party.character(each)["purse"]["points"] for each in ("Lin", "Mei")] == [500, 500]
