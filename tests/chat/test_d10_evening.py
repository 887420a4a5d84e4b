from datetime import UTC, datetime, timedelta

import pytest

from rollwright.chat.conversation import Conversation
from rollwright.games.d10.chat import CHAT
from rollwright.text.words import LOCALES, words_for
from tests.support.aspects_chat import seed_the_dice
from tests.support.clocks import clock_at
from tests.support.d10_chat import character_in, examples_in


@pytest.fixture(autouse=True)
def unhurried():
    """Every event seems a minute old, as people take longer than these tests to end a turn."""
    with clock_at(datetime.now(UTC) - timedelta(minutes=1)):
        yield


def test_an_evening_from_an_empty_channel_to_its_transcript(any_channel):
    any_channel.locale = "zh-TW"
    gm, lin, mei = any_channel.with_gm("老王"), any_channel.person("小林"), any_channel.person("小梅")
    evening = [
        (gm, ".log new 第一夜", "chapter.created"),
        (lin, "。st 林-力量3 敏捷3 耐力3 運動3(攀爬) 槍械3 盔甲1", "d10.character.created"),
        (mei, ".st 姓名：梅\n智力 3\n醫學 2\n運動 1", "d10.character.created"),
        (lin, ".weapon 手槍 gun 3 破甲1", "d10.character.updated"),
        (mei, ".ww 敏捷+運動 for 林", "d10.character.checked"),
        (lin, ".ww 敏捷+運動(攀爬) dc3 翻牆", "d10.character.checked"),
        (mei, ".wwb 感知", "hidden"),
        (gm, ".npc 屍王 力量3 肉搏2 耐力5", "d10.character.created"),
        (gm, ".npc alias 屍王 黑影", "d10.character.updated"),
        (lin, ".buff 祝福 力量+2 2回合", "d10.character.updated"),
        (gm, ".ri 屍王", "d10.combat.created"),
        (lin, ".ri", "d10.combat.joined"),
        (mei, ".ri", "d10.combat.joined"),
        (lin, ".atk 黑影 手槍 +2 wp", "d10.character.attacked"),
        (gm, ".as 屍王 .atk 林", "d10.character.attacked"),
        *[(gm, ".init end", "d10.combat.turn_ended")] * 6,
        (gm, ".hurt 5L 1A 梅", "d10.character.damaged"),
        (lin, ".aid 梅", "d10.character.stabilized"),
        (gm, ".init clr", "d10.combat.finished"),
        (gm, ".award 20xp 200點 梅", "d10.character.awarded"),
        (mei, ".rest 影片之間", "d10.character.rested"),
        (mei, ".buy 智力", "d10.character.purchased"),
        (mei, ".ea new 解藥 智力+醫學 dc15", "d10.extended_action.created"),
        (mei, ".ea 解藥", "d10.extended_action.rolled"),
        (gm, ".log end", "chapter.ended"),
    ]
    heard_by_all = []
    for person, text, event in evening:
        heard = person(text)
        assert heard.types == [event], (text, heard["replies"])
        heard_by_all.append(heard.channel)
    assert all(heard_by_all)
    assert "效果「祝福」結束" in "".join(heard_by_all)
    healed = character_in(any_channel, "梅")
    assert (healed["derived"]["wounds"]["intact"], healed["sheet"]["attributes"]) == (6, {"intelligence": 4})

    transcript = lin(".log get").to(lin)
    for told in ("第一夜", "翻牆", "「林」用「手槍」攻擊「黑影」", "「解藥」"):
        assert told in transcript
    assert "屍王" not in transcript + "".join(heard_by_all)


@pytest.mark.parametrize("locale", LOCALES)
def test_help_alone_leads_to_a_first_fight(channel, locale, monkeypatch):
    seed_the_dice(monkeypatch, 1)  # a lucky first attack would knock the zombie down
    channel.locale = locale
    steps = words_for(locale).say(CHAT.quick_start)
    gm, player = channel.person("Gil"), channel.person(examples_in(steps)[-2].split()[-1])
    assert steps in player(".help").channel
    done = [
        event
        for line in steps.splitlines()
        for text in examples_in(line)
        for event in (gm if line[0] in "24" or text == words_for(locale).say(".init end") else player)(
            text
        ).types
    ]
    assert [event.partition(".")[2] for event in done] == [
        *("character.created", "character.checked", "updated", "character.created"),
        *("combat.created", "combat.joined", "character.attacked", "combat.turn_ended"),
        *("character.attacked", "combat.turn_ended"),
    ]


# What an example takes for granted. A name in braces is that of the examples in each language.
_NEEDS = {
    "atk": [".weapon {pistol} gun 3"],
    "cond": [".award 9999 points", ".cond burning 60"],
    "use": [".ability {fireball}: roll int, Reflex", ".ability {blessing}: str+1, scene", ".use drop prone"],
    "meditate": [".st {mana}=int+resolve"],
    "gene": [".npc {lin} str2"],
    "aid": [".hurt 5L 1A {mei}"],
    "awake": [".hurt 6L"],
    "buy": [".award 99xp 9999 points 1D", ".shop sample", ".st resolve2"],
    "give": [".award D+500"],
    "shop": [".shop sample", ".award 999 points"],
    "spawn": [".shop add {ghoul} monster: str3"],
    "init": [".ri 90 A, 80 B, {zombie}"],
    "end": [".ri"],
    "stance": [".ri"],
    "ww": [".st str3"],
}
# Their examples depend on dice or on what went before, so they need only be understood.
_ONLY_READ = ("answer", "ask", "gene", "scene", "film", "shop", "repair")
_ONLY_MENTIONED = (".wwh", ".wwb", ".answer", ".ответ")
_NAMES = {
    "en": {
        "lin": "Lin",
        "mei": "Mei",
        "ghoul": "Ghoul",
        "zombie": "Zombie",
        "pistol": "Pistol",
        "mana": "Mana",
        "fireball": "Fireball",
        "blessing": "Blessing",
    },
    "zh-Hans": {
        "lin": "林",
        "mei": "梅",
        "ghoul": "尸鬼",
        "zombie": "僵尸",
        "pistol": "手枪",
        "mana": "魔力",
        "fireball": "火球术",
        "blessing": "祝福",
    },
    "ru": {
        "lin": "Лин",
        "mei": "Аня",
        "ghoul": "Упырь",
        "zombie": "Зомби",
        "pistol": "Пистолет",
        "mana": "Мана",
        "fireball": "Файербол",
        "blessing": "Благословение",
    },
}


@pytest.mark.slow
@pytest.mark.parametrize("locale", LOCALES)
def test_every_example_works(channel, locale, monkeypatch):
    """Each command starts from the same table: what it did is undone."""
    channel.locale, words, names = locale, words_for(locale), _NAMES.get(locale, _NAMES["zh-Hans"])
    gm, mei = channel.with_gm(), channel.person(names["mei"])
    gm(".set bookkeeping priced")
    gm(".st str2 brawl1")
    gm(f".npc {names['zombie']} str3 sta50")
    mei(".st str2")
    refusals = []
    monkeypatch.setattr(Conversation, "refuse", lambda _, refusal, example: refusals.append(refusal))

    def play(texts):
        changes = 0
        for text in texts:
            heard = gm(text)
            if command.name in _ONLY_READ:
                refusals[:] = [each for each in refusals if each.code.name == "bad_command"]
            assert heard["handled"] and not refusals, (text, refusals)
            changes += bool(heard["events"])
        return changes

    for command in CHAT.commands:
        needs = [".approve {mei}"] * (command.name != "approve") + _NEEDS.get(command.name, [])
        uses = [each for each in examples_in(words.say(command.help)) if each not in _ONLY_MENTIONED]
        example = words.say(command.example)
        runs = [[each] for each in uses] if command.name == "ri" else [uses]  # nobody joins twice
        for texts in runs if example in uses else [*runs, [example]]:
            play([".undo"] * play([each.format(**names) for each in needs] + texts))
