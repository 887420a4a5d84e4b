import random

import pytest

from rollwright.text.words import LOCALES
from tests.support.d10_chat import Party, character_in, data_of
from tests.support.d10_entries import RandomEntries


@pytest.fixture
def party(channel):
    return Party(channel)


def test_the_first_sheet_makes_a_character_and_shows_how_it_was_read(channel):
    lin = channel.person("Lin")
    assert "is not understood" in lin(".st hello there").channel
    assert lin(".st str3 athletics3(climb) armor2 mana 3/5 strenght: 2").channel.splitlines() == [
        "The character “Lin” is made",
        "“Lin”: health 6/6, willpower 2/2",
        "Strength 3, Dexterity 1, Stamina 1, Intelligence 1, Perception 1, Resolve 1, Presence 1, "
        "Manipulation 1, Composure 1",
        "Athletics 3 (climb)",
        "Initiative 2, Speed 9, Base Defence 1, Armour 2",
        "strenght 2, mana 3/5",
        "No trait has these names, so they are numbers of your own: “strenght”",
        "⚠ “strenght” is kept as a number of its own: did you mean Strength?",
    ]


def test_a_pasted_name_picks_or_makes_that_character(channel):
    ann = channel.person("Ann")
    ann("。ＳＴ 林-力量3敏捷2")
    ann(".st name: Mei\nstr 4")
    assert ann(".st 林-敏捷5").channel == "“林”: Dexterity 2 → 5"
    assert ann(".st show str").channel == "“林”: Strength 3"
    assert "⚠ The name “Bo” in this text is left out." in ann(".as Mei .st Bo-str2\ndex2").channel
    assert "Nothing is saved. The name “Bo”" in ann.refused(".as Mei .st Bo-str3")
    assert "has this name already" in channel.person("Bob").refused(".st 林-力量1")


def test_changing_showing_and_removing(party):
    lin = party.lin
    assert lin(".st 力量+1 意志力-1 mana-3").channel == (
        "“Lin”: Strength 3 → 4, Willpower 2/2 → 1/2, mana 5/5 → 2/5"
    )
    assert lin(".st str4").channel == "“Lin”: Nothing changes."
    assert lin.refused(".st athletics") == "“Lin”: Athletics 3 (climb)"
    assert lin.refused(".st show 意志, LUCK") == "“Lin”: Willpower 1/2, luck 4"
    assert lin.refused(".st show mei").startswith("“Mei”: health 8/8")
    for text in (
        ".st del stealth",
        ".st del luck nonsense",
        ".st del",
        ".st clr str",
        ".st show reflex",
    ):
        assert "Example" in lin.refused(text)

    lin(".st armor2")
    lin(".st del athletics(CLIMB) str, luck mana 盔甲 cooking")
    sheet = party.sheet()
    assert (sheet["attributes"], sheet["skills"]) == (
        {"dexterity": 2},
        {"athletics": 3, "brawl": 2, "firearms": 2},
    )
    assert not any(sheet[field] for field in ("specialties", "custom", "meters", "abilities"))
    assert lin(".st clr").channel == "The sheet of “Lin” is blank again."
    assert party.sheet()["skills"] == {}


@pytest.mark.parametrize("locale", LOCALES)
def test_an_export_makes_the_same_character(channel, locale):
    channel.locale = locale
    gm = channel.person("GM")
    gm(".gm")
    gm(".st Lin-str3")
    sheet = RandomEntries(random.Random(locale)).sheet().model_dump()
    sheet["effects"].append({"name": "Ward", "rounds": 2, "counted_by": character_in(channel, "Lin")["id"]})
    whole = {"sheet": sheet, "description": "Tall.\nQuiet.", "purse": {"xp": 3, "points": 500, "branches": 4}}
    path = f"/d10/characters/{character_in(channel, 'Lin')['id']}"
    assert channel.table.send("PATCH", path, whole).status_code == 200
    before, text = character_in(channel, "Lin"), gm(".st export").channel
    assert ("⚠" in text, before["id"] in text) == (False, False)
    before["sheet"]["effects"][-1].pop("counted_by")
    for meanwhile in (".st str9 luck:1 Feats: Tough 2", ".pc del Lin"):
        assert gm(meanwhile).types
        assert "⚠" not in gm(text).channel
        after = character_in(channel, "Lin")
        assert [after[each] for each in (*whole, "derived")] == [before[each] for each in (*whole, "derived")]


@pytest.mark.parametrize("bookkeeping", ["free", "priced"])
def test_a_players_export_brings_its_purse_and_its_saved_rolls(channel, bookkeeping):
    gm, ann = channel.person("GM"), channel.person("Ann")
    gm(".gm")
    gm(".st Lin-str9 xp 3")
    gm(".st &hit=2d6*str &sneak=dex+stealth")
    before, text = character_in(channel, "Lin"), gm(".st export").channel
    copy = channel.table.get(f"/d10/characters/{before['id']}/export")
    assert (
        channel.table.post("/d10/characters/imports", copy | {"name": "Twin"})["metadata"]
        == before["metadata"]
    )
    gm(".pc del Lin")
    channel.table.send("PATCH", "", {"settings": {"d10": {"bookkeeping": bookkeeping}}}).raise_for_status()
    assert "⚠" not in ann(text).channel
    after, carried = character_in(channel, "Lin"), ("derived", "purse", "metadata")
    assert [after[each] for each in carried] == [before[each] for each in carried]
    assert (after["imported"], after["approved"]) == (True, bookkeeping == "free")
    assert "Only a GM sets a purse" in ann(text.replace("3XP", "30XP")).channel


def test_a_bare_title_names_a_first_character_and_makes_no_second(channel):
    ann = channel.person("Ann")
    ann(".st Anna Weber\nStrength 2")
    assert "The name “Today” in this text is left out." in ann(".st Today\nStrength 3").channel
    assert character_in(channel, "Anna Weber")["sheet"]["attributes"] == {"strength": 3}


def test_a_description_is_added_to_and_only_a_gm_sets_a_purse(party):
    lin = party.lin
    lin(".st Age: 30\nBackground: A nurse.")
    assert lin(".st age 31").channel == "“Lin”: description\nKept in the description: “age: 31”"
    assert character_in(party.channel, "Lin")["description"] == "Background: A nurse.\nage: 31"
    assert "Nothing is saved. Only a GM sets a purse" in lin.refused(".st str5 xp 12")
    assert lin(".st Weapon: Axe 3L\nPurse: D+500").channel.splitlines() == [
        "“Lin”: weapons (“Axe”)",
        "⚠ Only a GM sets a purse: ask one to make it D+500.",
    ]
    assert character_in(party.channel, "Lin")["purse"] == {"xp": 0, "points": 0, "branches": 0}


def test_weapons(party):
    lin = party.lin
    assert lin(".weapon 手槍 gun 3 破甲1").channel == "“Lin” now has 手槍 gun: 3L, piercing 1, high speed 5"
    lin(".weapon 手枪 ＧＵＮ 4")
    lin('.weapon "Long whip" melee 1B speed2 a9 touch bonus1 (whips)')
    gun, whip = party.sheet()["weapons"]
    assert (gun["damage"], gun["piercing"]) == (4, 0)
    read = {"wound": "bashing", "high_speed": 2, "again": 9, "touch": True, "bonus_successes": 1}
    assert whip == whip | read | {"name": "Long whip", "kind": "melee", "damage": 1, "specialty": "whips"}
    for text in (
        "Axe",
        "Axe 3",
        "Axe melee 3 4",
        "Axe melee shiny",
        "Axe melee 1.5",
        "Axe melee a7",
        "del Axe",
    ):
        assert "Example" in lin.refused(f".weapon {text}")
    assert lin(".weapon del long whip").channel == "“Lin” no longer has “Long whip”"
    assert lin(".weapon").channel == "“Lin”, weapons:\n· 手枪 gun: 4L, high speed 5"


def test_effects(party):
    lin = party.lin
    assert lin(".buff 祝福 力量+2 耐力+1 3回合").channel.splitlines() == [
        "“Lin” now has 祝福: Strength+2, Stamina+1, 3 rounds",
        "“Lin”: health 7/7, willpower 2/2",
    ]
    assert lin(".st show str").channel == "“Lin”: Strength 3+2"
    for text in (
        "str+2",
        "Curse str2",
        "Curse str-1 3",
        "Curse luck-1",
        "Curse 1 round 2 rounds",
    ):
        assert "Example" in lin.refused(f".buff {text}")
    lin(".buff del 祝福")
    assert lin(".buff").channel == "“Lin”: none"


def test_wounds_and_rest(party):
    lin, gm = party.lin, party.gm
    assert lin(".hurt 2 L").channel == "“Lin” takes damage (2 lethal; health 4/6 (2 lethal))"
    assert data_of(lin(".受傷 1點衝擊，1Ａ"))["applied"] == {"bashing": 1, "lethal": 0, "aggravated": 1}
    assert data_of(gm(".heal 1l lin"))["applied"]["lethal"] == 1
    assert data_of(lin(".rest 2d 15m"))["request"]["minutes"] == 2 * 24 * 60 + 15
    assert data_of(gm(".rest film Lin"))["request"]["between_films"]
    assert party.sheet()["wounds"] == {"bashing": 0, "lethal": 0, "aggravated": 1}

    assert "kind of wound" in lin.refused(".hurt 3")
    assert "twice" in lin.refused(".hurt 1L 1L")
    assert "Say how long" in lin.refused(".rest 2d -1h")
    assert "another member's" in lin.refused(".hurt 1L Mei")
    # A name that is not found must not turn into a wound of one's own.
    assert lin.refused(".hurt 3L Zombie") == lin.refused(".hurt 3L Nobody")


def test_the_dying_stay_awake_and_get_first_aid(party):
    party.gm(".hurt 7L 1A Mei")
    assert party.mei.refused(".ww str").endswith("Example: .awake")
    assert party.mei(".awake").types == ["d10.character.stayed_awake"]
    assert party.lin(".aid Mei").channel == "“Mei” gets first aid, and stops dying"


def test_awards_and_purchases(party):
    lin = party.lin
    assert "GM" in lin.refused(".award 5xp")
    assert "unit" in party.gm.refused(".award 5 Lin")
    party.gm(".award 60xp 1C 1D 1000 points Lin")
    party.gm(".award -10xp Lin")
    assert party.character()["purse"] == {"xp": 50, "points": 1000, "branches": 4}
    for text in ("str", "brawl+1(kicks), stealth2", "敏捷 點數", "athletics(swim)"):
        assert lin(f".buy {text}").types == ["d10.character.purchased"]
    sheet = party.sheet()
    assert sheet["attributes"] == {"strength": 4, "dexterity": 3}
    assert (sheet["skills"]["brawl"], sheet["skills"]["stealth"]) == (3, 2)
    assert sheet["specialties"] == {"athletics": ["climb", "swim"], "brawl": ["kicks"]}
    assert party.character()["purse"] == {"xp": 50 - 12 - 2 - 4, "points": 600, "branches": 4}
    for text in ("", "luck", "str str", "brawl points", "str points dex", "str 2", "str 50"):
        lin.refused(f".buy {text}")


def test_a_draft_waits_for_the_gm(channel):
    gm, lin = channel.with_gm(), channel.person("Lin")
    gm(".set bookkeeping priced")
    lin.refused(".st str9")
    assert "a draft" in lin(".st str2").channel
    assert "Example: .approve" in lin.refused(".ww str")
    lin.refused(".approve Lin")
    assert gm(".approve Lin").types == ["d10.character.approved"]
    assert "only a GM" in lin.refused(".st str+1")
