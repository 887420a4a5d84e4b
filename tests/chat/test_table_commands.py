"""The chat commands that belong to no game."""

import re

import pytest
from sqlalchemy import select

from rollwright.store.schema import replays
from rollwright.text.words import LOCALES, words_for
from tests.support.apps import connected
from tests.support.chat import PUBLIC_URL, Channel
from tests.support.group import Caller, refused


def test_undo_takes_back_the_last_roll_or_change_and_says_which(any_channel):
    gm, ann = any_channel.with_gm(), any_channel.person("Ann")
    assert "nothing to undo" in gm.refused(".undo")
    (
        ann(".r 1d1+4"),
        gm(".set budget 12"),
        gm(".log new Night"),
        ann("talk"),
        ann(".note a note"),
        ann(".nn Anna"),
    )
    assert "nothing after it" in gm.refused(".undo 3")
    assert "budget: none → 12" in gm(".undo").channel
    assert any_channel.table.get()["settings"]["aspects"]["budget"] is None
    assert gm(".undo").channel == "Gil undoes this: Ann: 1d1+4: 1[1]+4 → 5"
    assert "nothing to undo" in gm.refused(".undo")


def test_a_chapter_records_the_chat_while_it_is_on(any_channel):
    gm, ann = any_channel.with_gm(), any_channel.person("Ann")
    assert "No chapter" in gm.refused(".log on")
    assert "in the channel" in gm.refused(".log new Night", direct=True)
    assert "All chat here is recorded" in gm(".log new First night").channel
    said = ann("I open the door, @everyone", message_id="1")
    assert (said["handled"], said["replies"], said.types) == (False, [], ["note"])
    assert ann("I open the door, @everyone", message_id="1") == said
    assert ann("a" * 25_000).types == ["note"] * 3
    with any_channel.unchanged():
        ann(" "), ann("between us", direct=True)
    assert "player may not" in ann.refused(".log off")
    gm(".log off"), ann("off the record"), gm(".log on"), ann(".r 1d1"), gm.direct(".note the butler did it")
    assert gm(".log end").types == ["chapter.ended"]
    assert ann("good night").types == []

    heard = ann(".log get first")
    assert heard.channel == "Ann: The answer is sent in private."
    assert re.search(r"(?s)First night.*I open the door, ＠everyone.*Ann: 1d1", heard.to(ann))
    assert not re.search("off the record|butler|good night", heard.to(ann))
    assert "butler" in gm(".log get").to(gm)


def test_a_player_undoes_a_slip(any_channel):
    gm, ann = any_channel.with_gm(), any_channel.person("Ann")
    ann(".st str3 dex2")
    sheet = ann(".st show").channel
    for slip in (".st clr", ".pc del Ann", ".hurt 3L"):
        ann(slip), gm(".r d6"), ann(".note oops")
        assert ann(".undo").channel.startswith("Ann undoes this:")
        assert ann(".st show").channel == sheet
    ann(".st clr"), ann(".ww 5")
    assert "Only a GM may undo a roll" in ann.refused(".undo")
    assert "nothing to undo" in any_channel.person("Bob").refused(".undo")


def test_recording_ends_with_its_chapter(channel):
    gm = channel.with_gm()
    gm(".log new Dusk")
    heard = gm(".log new Night")
    assert "The chapter “Dusk” ends" in heard.channel
    channel.table.post(f"/chapters/{heard['events'][1]['data']['chapter']['id']}/end")
    assert gm("not recorded").types == []


def test_a_long_transcript_comes_whole_in_parts(channel):
    gm = channel.with_gm()
    gm(".log new Dusk"), gm("earlier"), gm(".log new Night")
    for number in range(30):
        gm(f"line{number}. " + "word " * 700)
    gm(".log new Dawn"), gm("later")
    parts = [gm(".log get Night", max_length=100_000).to(gm)]
    while more := re.search(r"`(.log more \d+)` sends the next part.$", parts[-1]):
        parts.append(gm.direct(more[1], max_length=100_000))
    assert len(parts) == 3
    assert re.findall(r"line(\d+)\.|earlier|later", "".join(parts)) == list(map(str, range(30)))
    assert "Give the number" in gm.refused(".log more")


@pytest.mark.parametrize(
    ("text", "path", "value"),
    [
        ("budget 12", "aspects.budget", 12),
        ("ＢＵＤＧＥＴ＝１２", "aspects.budget", 12),
        ("aspects.max_rank: 4", "aspects.max_rank", 4),
        ("player vs player вкл", "d10.player_vs_player", True),
        ("physical dice 開", "manual_dice", True),
        ("bookkeeping Priced", "d10.bookkeeping", "priced"),
        ("доступ Эмпирейское Могущество", "aspects.access", "empyrean"),
        ("учёт: по ценам", "d10.bookkeeping", "priced"),
        ("玩家可互相攻擊開", "d10.player_vs_player", True),
        ("属性上限6", "d10.creation.attribute_cap", 6),
        ("skill_cap 4", "d10.creation.skill_cap", 4),
    ],
)
def test_a_house_rule_is_set(channel, text, path, value):
    gm = channel.with_gm()
    assert gm(f".set {text}").types == ["table.updated"]
    found = channel.table.get()["settings"]
    for step in path.split("."):
        found = found[step]
    assert found == value
    assert gm(f".set {text}").channel == "Gil: Nothing changes."


@pytest.mark.parametrize("locale", LOCALES)
def test_each_house_rule_is_set_by_the_words_that_list_it(channel, locale):
    gm = Channel(channel.http, locale).with_gm()
    for line in gm(".set").channel.splitlines():
        title, value = re.fullmatch(r"(.+?)[:：] ?(.+?)(?: ?[(（].+)?", line).groups()
        assert gm(f".set {title} {value}").channel.endswith(words_for(locale).say("Nothing changes.")), line


def test_a_bad_house_rule_is_refused(channel):
    gm, ann = channel.with_gm(), channel.person("Ann")
    ann(".r")
    assert "player may not" in ann.refused(".set budget 12")
    assert "`.set` lists" in gm.refused(".set bugdet 12")
    assert "at most 10" in gm.refused(".set max_rank 11")


def test_the_channels_language_goes_before_the_bots(any_channel):
    ann = any_channel.with_gm("Ann")
    assert ann(".rh d6", locale="ru").channel == "Ann бросает втайне."
    assert ann(".lang ZH_tw")["locale"] == "zh-Hant"
    assert ann(".rh d6", locale="ru").channel == "Ann擲了暗骰。"
    assert "`zh-TW`" in ann.refused(".lang fr")


def test_a_silent_bot_hears_only_its_own_switch(any_channel):
    gm, ann = any_channel.with_gm(), any_channel.person("Ann")
    ann(".r"), gm(".log new Night")
    assert "player may not" in ann.refused(".bot off")
    assert "silent" in ann(".bot off", admin=True).channel
    with any_channel.unchanged():
        assert not any(gm(text)["handled"] for text in (".r", ".help", "talk"))
    assert "1d100" in ann.direct(".r")
    gm(".bot on")
    assert ann(".r").types == ["command"]


def test_a_link_ends_the_earlier_one_and_is_never_stored(any_channel):
    ann = any_channel.person("Ann")
    first, second = ann(".link"), ann(".link", message_id="1")
    old, new = (
        Caller(any_channel.http, *re.search(rf"{PUBLIC_URL}/#/join/(\w+)/(\S+)", each.to(ann)).groups())
        for each in (first, second)
    )
    assert "/join/" not in second.channel
    refused(old.send("GET"), 401)
    assert new.get("/members/me")["name"] == "Ann"
    assert "only once" in ann(".link", message_id="1").to(ann)
    with connected(any_channel.http) as connection:
        [kept] = connection.scalars(select(replays.c.answer).filter_by(table_id=any_channel.table_id))
    assert new.token not in kept


def test_odds_roll_nothing(channel):
    ann = channel.person("Ann")
    ann(".r")
    with channel.unchanged():
        assert ann(".odds .ww 1a11 dc1").channel.startswith("Ann: odds 1a11>=1: success: 30.0%")


@pytest.mark.parametrize(
    "text", [".ww 7+", ".r 1d0", ".odds 2#7a10", ".asp4 vs", ".rh d6 d8", ".r " + "1+" * 400]
)
def test_a_refused_rolls_example_works_in_chat(channel, text):
    ann = channel.person("Ann")
    ann(".r")
    example = ann.refused(text).rpartition("Example: ")[2]
    heard = ann(example)
    assert heard["handled"]
    assert "Example" not in heard.channel
