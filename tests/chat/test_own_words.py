"""Both games as their Russian and Chinese players type them."""

import re

import pytest

from rollwright.chat.commands import COMMANDS
from rollwright.engine.chat.names import matches_in_any_case
from rollwright.engine.table import Named
from rollwright.text.words import LOCALES, words_for
from tests.support.aspects_chat import ranks_of, seed_the_dice, sheet_of
from tests.support.d10_chat import character_in, examples_in

_DECLINED = {
    "Голем": "Голема, голему, Големом",
    "Голем 2": "Голема 2, Голему2",
    "Иван": "Ивана, Ивану",
    "Андрей": "Андрея, Андреем",
    "Мария": "Марии, Марию, Марией",
    "Пёс": "Пса, псом",
    "Лев": "Льва",
    "Боец": "Бойцу",
    "Огонь": "Огня, Огнём",
    "Тень": "Тени, Тенью",
    "Пламя": "Пламенем",
    "Маг": "Мага, Магом",
    "Магия": "Магией, Магию",
    "Серый Волк": "Серого Волка, серым волком",
    "Острые когти": "Острыми когтями",
    "Меч-кладенец": "Мечом-кладенцом",
    "Удар тьмы": "Ударом тьмы",
}


def test_a_name_is_found_in_each_case_and_no_other_is():
    known = [Named("character", name, name) for name in _DECLINED]
    for name, forms in _DECLINED.items():
        for form in forms.split(", "):
            assert [each.name for each in matches_in_any_case(known, form)] == [name], form
    for other in ("Големов", "Голема 3", "Ива", "Магистр", "Волка", "«Голема»", "@Ивана"):
        assert matches_in_any_case(known, other) == [], other


def test_an_ending_that_fits_two_names_is_refused_with_both(channel):
    gm = channel.with_gm()
    for name in ("Александр", "Александра", "Аня", "Анисим"):
        assert gm(f".npc «{name}» asp Физик 2").types
    assert "“Александр”, “Александра”" in gm.refused(".урон 1 Александру")
    assert "“Аня”, “Анисим”" in gm.refused(".npc del Ани")
    assert "in quotes" in gm.refused(".as Аня .купить Физика 3")
    gm(".урон 1 Александра")  # a name as it is written is no guess
    assert [ranks_of(channel, name)["Физик"] for name in ("Александр", "Александра")] == [2, 1]


def test_a_known_name_with_an_ending_makes_nothing_new(channel):
    gm, boris, anya = channel.with_gm(), channel.person("Боря"), channel.person("Аня")
    boris(".asp set Борис: Сила 3"), anya(".st сила3 мана 5/5")
    gm(".npc Серый Волк asp Клыки 3"), gm(".ri 12 Стражник")
    for person, text, meant in (
        (gm, ".npc Серого Волка Клыки 4", "Серый Волк"),
        (gm, ".ri 10 Стражника", "Стражник"),
        (boris, ".asp set Силу 4", "Сила"),
        (boris, ".asp set Бориса: Сила 4", "Борис"),
        (anya, ".st ману 4", "мана"),
    ):
        assert f"may mean “{meant}”" in person.refused(text), text
    assert "did you mean Strength" in anya.refused(".st силу 4")
    assert gm(".ri 10 «Стражника»").types and boris(".asp set «Силу» 1").types and anya(".st «ману» 4").types
    boris(".pc new Бориса")
    assert boris(".asp set Бориса: Сила 4").types == ["aspects.character.created"]


def test_a_fight_is_started_and_rolled_in_plain_russian(channel):
    gm, anya, boris = channel.with_gm(), channel.person("Анна"), channel.person("Боря")
    anya(".асп задать Аня: Бег 2"), boris(".асп задать Борис: Меч 3"), gm(".нип Оборотень Клыки 3")
    assert len(gm(".одобрить всех").types) == 2
    assert "No draft" in gm.refused(".одобрить всех")
    for sender, text in ((anya, ".бросок Бег против 3"), (gm, ".р Бегом против 3 @Анна")):
        assert "Бег 2d6" in sender(text).channel, text
    for verb, is_shown in ((".rh", True), (".rb", False)):
        heard = anya(f"{verb} Бег против 3")
        assert ("Бег" in heard.channel, "Бег" in heard.to(anya)) == (False, is_shown)
    anya.refused(".r 3# Бег против 3"), boris.refused(".бросок Меч против 3 @Анна")
    assert "“Аня” vs “Оборотень”" in gm(".бой Аня с Оборотнем").channel
    gm.refused(".бой добавить Борис с Аней"), gm(".бой конец")
    assert "“Аня”, “Борис” vs “Оборотень”" in gm(".бой Аня с Борисом против Оборотня").channel


def test_chinese_needs_no_spaces_around_names_where_that_leaves_one_reading(channel):
    gm = channel.with_gm()
    channel.person("林")(".st 耐力9"), channel.person("梅")(".st 耐力9"), gm(".npc 僵尸 耐力9 x2")

    def changed(text):
        return [each["data"]["character"]["name"] for each in gm(text)["events"]]

    assert changed("。伤害林3L") == changed("。伤害1L林") == changed("。奖励 林 十二个D支线") == ["林"]
    assert character_in(channel, "林")["purse"]["branches"] == 12
    for text in ("。伤害林和梅1B", "。奖励 林 梅 5经验", "。奖励全员5经验", "。奖励 林与梅 各5经验"):
        assert changed(text) == ["林", "梅"], text
    for text in ("。伤害僵尸23L", "。伤害林和尚1B", "。怪物 别名 僵尸和尚 影子"):
        gm.refused(text)
    assert len(gm("。参战 林和梅").types) == 2
    assert gm("。先攻 结束回合").types == ["d10.combat.turn_ended"]
    assert "The combat is over" in gm("。先攻 结束战斗").channel


def test_an_evening_of_aspects_in_russian(channel):
    channel.locale = "ru"
    gm, anya, boris = channel.with_gm(), channel.person("Анна"), channel.person("Боря")
    gm(".правило доступ эмпирейский")
    anya(".асп создать Аня: Телекинез 7, Бег 2 (ограничен Телекинез)")
    assert anya(".асп переименовать Телекинез в Сила мысли").types
    assert sheet_of(channel, "Аня")["aspects"][1]["limited_by"] == "Сила мысли"
    boris(".асп задать Борис: Огненный меч 3, Огонь 1, Щит 1 броня")
    assert len(gm(".одобрить Аню и Бориса").types) == 2
    assert "`.асп лист`" in anya.refused(".лист")
    gm.direct(".нип Призрак Холод 1")
    gm(".нип Волк Клыки 1 x2")

    assert "ведущий" in anya.refused(".асп Бегом против Бориса")
    assert "победа: 100,0%" in anya(".шансы Силой мысли против Огня Бориса").channel
    assert "Призрак" not in anya.refused(".шансы Бег против Призрака")
    assert "«Призрак»: Холод 1d6" in gm(".за Аню .асп Бегом против Призрака").channel
    assert "«Призрак»: Холод 1d6" in gm(".за Призрака .асп против Ани").channel
    gm(".за Аню .асп Силой мысли против Огня Бориса с уроном 1")
    assert ranks_of(channel, "Борис") == {"Огненный меч": 3, "Огонь": 1, "Щит": 0}
    boris(".предложить Ане Огонь")
    helped = anya(".асп Бегом с помощью Огня Бориса с перегрузкой на 1 против сложности 9").channel
    assert "при сложности 9" in helped and "& Огонь («Борис»)" in helped and "Бег 3d6" in helped

    assert gm(".бой Аня против Волка*").types == ["aspects.conflict.created"]
    anya(".атакую Силой мысли по Волку 2"), anya(".атака Силой мысли Волка")
    assert anya(".бой").channel.endswith("«Волк» (выбыл)\n«Волк 2» (выбыл)\n«Волк 3»")
    assert gm.direct(".нип список") == "«Призрак», «Волк» (выбыл), «Волк 2» (выбыл), «Волк 3»"
    assert "Бой окончен" in anya(".атака Силой мысли").channel

    assert len(gm(".награда всем по 2 кости").types) == 2
    gm(".правило шаблон Воля 1")
    assert "Воля 1" in gm.refused(".правило шаблон Воля")  # it lists, and makes no character
    assert gm(".правило шаблон нет").types == ["table.updated"]
    assert "только ведущ" in anya.refused(".асп доступ эфир").lower()
    gm(".за Бориса .асп доступ эфир"), boris(".асп переименовать Огонь в Пламя")
    assert sheet_of(channel, "Борис")["access"] == "ether" and "Пламя" in ranks_of(channel, "Борис")
    assert "Бег 1" in gm.refused(".урон 1 Никому")  # the example is of this game


def test_an_evening_of_the_d10_game_in_chinese(channel, monkeypatch):
    seed_the_dice(monkeypatch, 1)
    channel.locale = "zh-CN"
    gm, lin, mei = channel.with_gm(), channel.person("林"), channel.person("梅")
    lin("。录卡 力量3运动2白刃3"), mei("。录卡 力量1运动1"), lin("。武器 长刀 白刃 3L")

    planned = lin.refused("。概率 。延长 新建 挖洞 力量+运动 难度30 期限20")
    action = lin("。延长 新建 挖洞 力量+运动 难度30 期限20")["events"][0]["data"]["action"]
    odds = channel.table.get(f"/d10/extended-actions/{action['id']}/odds")
    assert lin.refused("。概率 。延长 挖洞") == planned
    assert f"成功：{odds['completed']:.1%}，超过期限：{odds['expired']:.1%}；第" in planned
    assert "没有概率" in lin.refused("。概率 。延长 暂停 挖洞")
    mei.refused("。延长 挖洞"), lin("。延长 协作 挖洞 @梅")
    assert "力量 1，运动 1 = 2a10" in mei("。延长挖洞2次").channel
    assert "力量 3，运动 2 = 5a10" in lin("。延长 挖洞").channel
    assert "成功数+2" in gm("。延长 调整 挖洞 +2").channel
    assert "20 → 无" in gm("。延长 期限 挖洞 无").channel
    lin.refused("。延长 期限 挖洞 30"), gm.refused("。延长 调整 挖洞 2")

    gm("。怪物 僵尸 耐力9 x1"), gm("。参战 僵尸*"), lin("。参战")
    for text in ("。攻击僵尸2长刀爆意志", "。攻击 僵尸2 用长刀", ".атака по 僵尸2 с 长刀"):
        assert "用“长刀”攻击“僵尸 2”" in lin(text).channel, text
    lin.refused("。攻击僵尸王长刀")
    gm("。伤害 30A 僵尸2")
    assert gm.direct("。怪物 列表") == "“僵尸”，“僵尸 2”（死亡）"
    purse = gm("。奖励 林 D支线 1000点")["events"][0]["data"]["character"]["purse"]
    assert (purse["branches"], purse["points"]) == (1, 1000)
    assert "力量 3 = 3a10" in lin(".проверка силы").channel


def test_russian_help_gives_each_command_by_its_russian_name():
    for name, of_that_name in COMMANDS.by_name.items():
        for _, command in of_that_name if name != "lang" else ():  # anyone must be able to type `.lang en`
            for text in examples_in(words_for("ru").say(command.help)):
                assert COMMANDS.command_in(text), text
                assert re.match(r"\.([а-я]|ww[hb]?\b|r )", text), text


@pytest.mark.parametrize("locale", LOCALES)
def test_help_is_of_the_game_that_is_played_and_in_its_language(channel, locale):
    channel.locale, ann = locale, channel.person("Ann")
    both = ann(".help").channel
    listed = both.splitlines()[-1].rpartition("`")[2].split()[3:]
    assert len(listed) > len(COMMANDS.by_name) - 4
    assert all(each.isascii() == (locale == "en") for each in listed)
    assert [each for each in listed if ann(f".help {each}").channel == both] == []
    attacks, rules = ann(".help atk").channel, ann(".set").channel

    ann(".asp set Running 2")
    own = ann(".help").channel
    other = ann(re.findall("`(.+)`", own.splitlines()[-1])[0]).channel
    join = words_for(locale).say(".ri")
    assert join in both and join not in own and join in other
    assert len(ann(".help atk").channel) < len(attacks) and len(ann(".set").channel) < len(rules)
