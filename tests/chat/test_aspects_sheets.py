import pytest

from rollwright.games.aspects.characters.sheet_reading import read_sheet
from rollwright.refusal import Refusal
from tests.support.aspects_chat import cast_at, ranks_of, sheet_of

PLAIN = [("Телекинез", 4, {}), ("Бег по стенам", 2, {})]
TRUMP = [("Телекинез", 4, {"trump": True}), ("Бег по стенам", 2, {})]
READINGS = {
    "Телекинез 4, Бег по стенам 2": PLAIN,
    "Телекинез 4 Бег по стенам 2.": PLAIN,
    "Телекинез4Бег по стенам2": PLAIN,
    "Телекинез: 4; Бег  по\u00a0стенам = 2": PLAIN,
    "Телекинез (4) / Бег по стенам — 2": PLAIN,
    "Телекинез-4，Бег по стенам - ２": PLAIN,
    "\ufeffАспекты:\r\n\r\n- Телекинез ранг 4\r\n• Бег по стенам 2 ранга\r\n": PLAIN,
    "1. Телекинез\t4\n2) «Бег по стенам» 2": PLAIN,
    "Телекинез 4 КОЗЫРЬ, Бег по стенам 2": TRUMP,
    "Телекинез 4, козырь, Бег по стенам 2": TRUMP,
    "Телекинез 4 (козырь) Бег по стенам 2": TRUMP,
    "Телекинез (козырь) 4, Бег по стенам 2": TRUMP,
    "Козырь: Телекинез 4\nБег по стенам 2": TRUMP,
    "козырной Телекинез 4, Бег по стенам 2": TRUMP,
    "念力４級王牌、斗篷1（護甲）": [("念力", 4, {"trump": True}), ("斗篷", 1, {"armor": True})],
    "盔甲2，斗篷1（盔甲）": [("盔甲", 2, {}), ("斗篷", 1, {"armor": True})],
    "Меч 3 Броня 2": [("Меч", 3, {}), ("Броня", 2, {})],
    "Меч 3, Броня предков 2 броня эпический": [
        ("Меч", 3, {}),
        ("Броня предков", 2, {"armor": True, "epic": True}),
    ],
    'AK-47 3, "Catch 22, twice" 1': [("AK-47", 3, {}), ("Catch 22, twice", 1, {})],
    "Sword 3 (limit Strength, grants silver, an heirloom)": [
        ("Sword", 3, {"limited_by": "Strength", "grants": ["silver"], "description": "an heirloom"})
    ],
}


@pytest.mark.parametrize("text", READINGS)
def test_aspects_are_read_as_people_list_them(text):
    for title, name in (("", None), ("Аня Иванова:\n", "Аня Иванова"), ("Имя: Аня\n", "Аня")):
        found, aspects = read_sheet(title + text)
        assert (found, [(each.name, each.rank, each.fields) for each in aspects]) == (name, READINGS[text])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "List the Aspects"),
        ("Аня\nБег 2", "“Аня” is not"),
        ("Бег 2, Сила", "“Сила” is not"),
        ("Бег 2d6", "“d6” is not"),
        ("Бег 2,5", "“5” is not"),
        ("Бег 2.5", "“.5” is not"),
        ("Бег 1/2", "“2” is not"),
        ("Бег [2]", "is not"),
        ("4 Телекинез, 2 Бег", "is not"),
        ("Меч 3 козырь Бег 2", "Put a comma"),
        ("Меч 3 козырб", "“козырб” is not"),
        ("Ёж 3, еж 2", "listed twice"),
        (" ".join(f"a{'b' * n} 1" for n in range(101)), "at most 100"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_in_doubt_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_sheet(text)


def test_a_draft_is_edited_with_its_price_until_it_is_approved(channel):
    gm, ann = channel.with_gm(), channel.person("Ann")
    gm(".set budget 12")
    assert ann(".asp set Telekinesis 4 trump, Running 2").channel == (
        "“Ann”: Telekinesis 4 (trump), Running 2\nPrice: 10 points, 2 points left\n"
        "It is a draft. A GM types: `.approve Ann`"
    )
    assert "1 over the budget" in ann.refused(".asp set Swimming 3")
    assert "A rank is from 1 to 10" in ann.refused(".asp set Swimming 11")
    assert "is the dash a minus?" in ann.refused(".asp set Running-1")
    assert "`.approve Ann`" in ann.refused(".asp Running vs 1")
    assert "no odds" in ann.refused(".odds .asp set Running 1")
    assert "To make it armour" in ann(".asp set TELEKINESIS 3 plain, running+1, Heavy armour 1").channel
    assert ann(".asp del heavy armour").channel.startswith("“Ann”: Telekinesis 3, Running 3\nPrice: 6 points")
    assert "ask a GM" in ann.refused(".approve")
    assert "End with the whole name" in gm.refused(".approve Nobody")
    assert gm(".approve ann").types == ["aspects.character.approved"]
    assert "grows by `.buy`" in ann.refused(".asp set Running 4")
    assert gm(".as Ann .asp set Running 1").types == ["aspects.character.revised"]
    assert "“Boris:”" in gm.refused(".as Ann .asp set Boris: Running 2")
    assert (
        ann(".asp").channel
        == gm(".asp show a").channel
        == ("“Ann”: Telekinesis 3, Running 1\nPrice: 4 points, 8 points left")
    )


def test_a_gm_keeps_templates_by_name_and_a_player_picks_one(channel):
    gm, ann = channel.with_gm(), channel.person("Ann")
    assert "no templates" in ann(".asp template").channel
    for text in (
        ".asp template Psion: Psi 3 trump, Will 2",
        "。特質 範本 獵人：弓３",
        ".асп шаблон общий: Бег 1",
    ):
        assert gm(text).types == ["table.updated"]
    assert ann(".asp templates").channel.startswith(
        "“Psion”: Psi 3 (trump), Will 2\n“獵人”: 弓 3\nFor those who pick none: Бег 1"
    )
    assert "Psion, 獵人" in ann.refused(".asp template Psi")
    assert "Only a GM" in ann.refused(".asp template Psion: Psi 9")
    assert "GM" in ann.refused(".asp template del Psion")
    assert "colon" in gm.refused(".asp template Mage Fire 2")
    assert "replaced whole" in gm.refused(".asp template Psion: Will + 1")

    assert "Price: 0 points, template: “Psion”" in ann(".asp template Anya: PSION").channel
    ann(".asp set Swim 2")
    ann(".特质模板猎人")
    assert ranks_of(channel, "Anya") == {"Swim": 2, "弓": 3}
    gm(".approve Anya")
    assert "keeps its template" in ann.refused(".asp template psion")
    assert "`.asp template`" in channel.person("Bob")(".asp set Swim 1").channel

    for text in (".asp template psion: Psi 1", ".asp template del 猎人", ".asp template del default"):
        gm(text)
    assert ann(".asp template").channel.startswith("“Psion”: Psi 1\nPick one")


def test_the_template_is_raised_in_any_spelling_and_stays(channel):
    gm, ann = channel.with_gm(), channel.person("Ann")
    channel.table.patch(
        "", {"settings": {"aspects": {"template": [{"name": "Чутьё", "rank": 1, "trump": True}]}}}
    )
    assert ann(".asp set чутье 2, Бег 1").channel.startswith("“Ann”: Чутьё 2 (trump), Бег 1\nPrice: 3 points")
    assert "template cannot be removed" in ann.refused(".asp del чутье")
    gm(".npc Серый волк асп Клыки 2")
    assert ranks_of(channel, "Серый волк") == {"Клыки": 2}


def test_npcs_are_private_and_are_copied_renamed_and_deleted(channel):
    cast = cast_at(channel)
    heard = cast.gm(".npc golem Clay 2 (grants earth)")
    assert (heard.to(cast.gm), "Clay" in heard.channel) == (
        "“Golem”: Clay 2 (tags: earth), Shell 2 (armour)",
        False,
    )
    assert "Harmed only by: silver, fire" in cast.gm(".as Golem .asp weak silver, fire").to(cast.gm)
    for text in (
        ".npc Golem x2",
        ".npc alias Golem 2 Shadow",
        ".npc del Golem 3",
        ".as Golem .asp weak none",
    ):
        assert cast.gm(text).types
    copy = sheet_of(channel, "Golem 2")
    assert (copy["public_name"], copy["harmed_only_by"]) == ("Shadow", ["silver", "fire"])
    assert sheet_of(channel, "Golem")["harmed_only_by"] == []
    # This names the copy, and must not be taken for 2 ranks off the first.
    assert "number of ranks" in cast.gm.refused(".hurt Golem 2")


def test_harm_rest_awards_and_purchases(channel):
    gm, ann = channel.with_gm(), channel.person("Ann")
    gm(".set budget 12")
    ann(".asp set Anya: Telekinesis 4, Running 2, Amulet 1 epic")
    gm(".approve Anya")
    for person, text, reply in [
        (gm, ".hurt Running 1 Anya", "“Anya”: Running 2 → 1"),
        (gm, ".hurt Anya 5 running", "“Anya” (out): Running 1 → 0"),
        (gm, ".heal running 1 anya", "“Anya”: Running 0 → 1"),
        (ann, ".asp epic Amulet it glows", "Epic activation by the character “Anya” (“Amulet”: it glows)"),
        (gm, ".rest Anya", "Rested. “Anya”: Telekinesis 4, Running 2, Amulet 1"),
        (gm, ".award 3xp Anya", "Award for “Anya”: +3 points (8 points left)"),
        (ann, ".buy running", "“Anya” buys Running 3 for 1 point (7 points left)"),
        (ann, '.buy telekinesis+1, "Run" 2', "“Anya” buys Telekinesis 5, Run 2 for 3 points (4 points left)"),
        (gm, ".award -9 Anya", "Award for “Anya”: -4 points (0 points left)"),
    ]:
        assert person(text).channel == reply
    for person, text, cause in [
        (ann, ".heal Running 1", "ask a GM"),
        (gm, ".hurt 1 Anya", "Name an Aspect of “Anya”: Telekinesis, Running, Amulet, Run."),
        (gm, ".hurt Running -1 Anya", "number of ranks"),
        (gm, ".hurt Running 31 Anya", "rank: The number must be at least -30."),
        (gm, ".rest Anya 2", "“2”"),
        (gm, ".award Anya 3 for Boris", "“for Boris”"),
        (ann, ".buy Swimming", "its new rank"),
        (ann, ".buy Running 3", "has this already"),
        (ann, ".buy ru", "Several have this name"),
        (ann, ".buy Running", "over the budget"),
    ]:
        assert cause in person.refused(text)


def test_a_contest_from_the_sheet(channel):
    cast = cast_at(channel)
    ann, gm = cast.ann, cast.gm
    for text, expected in {
        ".asp tel vs 1": {"attacker.aspect": "Telekinesis", "defender.rank": 1, "defender.as_target": False},
        "。特質 ＴＥＬ＠３": {"defender.rank": 3, "defender.as_target": True},
        ".асп tel с помощью run сл 14 через стену": {"target": 14, "label": "через стену"},
        ".asp tel+run≥9 # 2 walls": {"target": 9, "label": "2 walls"},
    }.items():
        request = ann(text)["events"][0]["data"]["request"]
        for path, value in expected.items():
            side, _, field = path.rpartition(".")
            assert (request[side] if side else request)[field] == value, text
    lines = ann(".asp Telekinesis^1 vs 1").channel.splitlines()
    assert lines[0].startswith("“Anya”: success, ")
    assert lines[1] == "“Anya”: Telekinesis 7 → 6 (overload)"
    assert [line.split(" [")[0] for line in lines[2:]] == ["· Telekinesis 8d10", "· Obstacle 1d6"]
    assert "Cloak 1 → 0 (damage)" in gm(".as Anya .asp Running -50 vs 1 damage 1").channel
    with channel.unchanged():
        assert ann(".odds Running >=7").channel == "“Anya”: win: 58.3%, loss: 41.7%"
    assert ann(".asp4 vs 5").types == ann(".asp 4 vs 5").types != ann(".asp run vs 5").types
    private, blind = ann(".asph run vs 1"), ann(".aspb run vs 1")
    assert private.channel == blind.channel == "Ann rolls in secret."
    assert (private.to(ann), blind.to(ann), "2d6" in blind.to(gm)) == (private.to(gm), "", True)
    for text, cause in {
        ".asp Running": "Add an opponent",
        ".asp vs 3": "Name an Aspect of “Anya”",
        ".asp Flying vs 3": "Name an Aspect of “Anya”",
        ".asp Running vs 3 +2": "“+2”",
        ".asp Running vs 3 vs 4": "“vs 4”",
        ".asp Running^1^1 vs 3": "“^1 vs 3”",
        ".asp Running+2 vs 3": "Only a GM may add this: modifier",
        ".asp Cloak vs 3": "Armour only takes damage",
    }.items():
        assert cause in ann.refused(text)
