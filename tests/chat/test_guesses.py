"""A message does what was meant, or nothing: names cut short, mentions, labels, and a turn ended twice."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from rollwright.chat.commands import COMMANDS
from rollwright.engine.chat.commands import ChatCommand
from rollwright.engine.members import Member
from rollwright.tables.members import update_member
from rollwright.tables.models.tables import MemberPatch
from tests.support.aspects_chat import cast_at, ranks_of, sheet_of
from tests.support.chat import Channel, chat_app
from tests.support.clocks import clock_at
from tests.support.d10 import turn_in
from tests.support.d10_chat import Party, data_of
from tests.support.group import COMBATS


@pytest.fixture(scope="module")
def party(shared):
    """Tests only roll at this table."""
    party = Party(Channel(shared(chat_app, "sqlite")))
    for text in (".weapon Pistol gun 3", ".buff Blessing str+2", ".ea new Novel 7 dc900"):
        assert party.lin(text).types
    for text in (".npc Ghoul str2", ".ri 12 Guard, Zombie"):
        assert party.gm(text).types
    return party


@pytest.fixture(scope="module")
def cast(shared):
    return cast_at(Channel(shared(chat_app, "sqlite")))


@pytest.mark.parametrize(
    ("who", "text", "whole"),
    [
        ("gm", ".npc del Gho", "Ghoul"),
        ("gm", ".npc alias Gho Shadow", "Ghoul"),
        ("gm", ".as Gho .st str5", "Ghoul"),
        ("gm", ".as Me .hurt 2L", "Mei"),
        ("gm", ".ri Gho", "Ghoul"),
        ("gm", ".init del Gua", "Guard"),
        ("gm", ".init surprise Zom", "Zombie"),
        ("mei", ".pc del M", "Mei"),
        ("lin", ".weapon del Pis", "Pistol"),
        ("lin", ".buff del Ble", "Blessing"),
        ("lin", ".ea drop Nov", "Novel"),
    ],
)
def test_the_start_of_a_name_changes_nothing(party, who, text, whole):
    assert f"Type all of it: “{whole}”." in getattr(party, who).refused(text)


@pytest.mark.parametrize(
    ("who", "text"),
    [
        ("gm", ".as Anya .asp del Run"),
        ("gm", ".hurt Run 1 Anya"),
        ("gm", ".fight An vs Golem"),
        ("gm", ".fight Anya vs Gol"),
        ("ann", ".guard Run"),
        ("ann", ".offer Bor Running"),
        ("ann", ".buy Run"),
    ],
)
def test_nor_does_it_in_the_aspects_game(cast, who, text):
    assert "The start of a name is not enough" in getattr(cast, who).refused(text)


def test_it_serves_for_rolls_and_look_ups(party, cast):
    assert party.lin.refused(".st show Me").startswith("“Mei”: health")
    for person, text in [
        (party.lin, ".atk Zom Pis"),
        (party.lin, ".ea Nov"),
        (party.gm, ".as Me .ww sta"),
        (party.gm, ".as Zom .r d6"),
        (cast.ann, ".asp tel vs 1"),
    ]:
        assert len(person(text).types) == 1, text


def test_a_new_command_cannot_forget_the_rules_of_names_and_mentions(channel, monkeypatch):
    def promote(chat, text):
        member, _ = chat.find_first(chat.visible(Member), text)
        chat.run(update_member(member.id, MemberPatch(role="gm")))

    careless = ChatCommand(spellings="link", run=promote, help="", example=".link", mention_means="member")
    assert COMMANDS.spellings  # so that neither of the reader's caches keeps the careless command
    monkeypatch.setattr(COMMANDS, "_read_again", COMMANDS._read)
    monkeypatch.setitem(COMMANDS.by_name, "link", [(None, careless)])
    gm = channel.with_gm()
    channel.person("Listener")(".r d6")
    assert "Type all of it: “Listener”" in gm.refused(".link liste")
    assert "A mention is read only" in gm.refused(".link Listener @Bob")
    assert gm(".link @listener").types == ["member.updated"]


def test_a_character_is_chosen_by_its_whole_name_and_a_number_is_never_cut(channel):
    gm = channel.with_gm()
    for text in (".st Lin-str2", ".st Mei-str3", ".npc Orc10 str3"):
        gm(text)
    assert "Type all of it" in gm.refused(".pc tag Li")
    assert "“Mei” (in use)" in gm(".pc list").channel
    assert "No such name" in gm.refused(".atk Orc1")


def test_a_copy_is_told_from_a_name_that_differs_only_by_its_space(channel):
    gm = channel.with_gm()
    gm(".npc Orc2 str2"), gm(".npc Orc str3 x1")
    assert data_of(gm(".hurt 1B orc 2"))["character"]["name"] == "Orc 2"
    assert data_of(gm(".npc del orc2"))["character"]["name"] == "Orc2"


def test_a_chapter_is_not_begun_twice(channel):
    gm = channel.with_gm()
    gm(".log new First night")
    assert "has this name already" in gm.refused(".log new first night")


@pytest.mark.parametrize("text", [".hurt @Abbot 1L", ".st @Talbot dex5", ".odds @Talbot dex"])
def test_a_person_is_not_taken_for_a_bot(party, text):
    assert "start with `.as`" in party.lin.refused(text)
    assert "success" in party.lin.refused("/odds@dice_bot dex")


def test_a_sheet_written_with_dashes_is_not_subtracted_from_itself(channel):
    ann = channel.person("Ann")
    ann(".st Сила - 4, Ловкость - 2")
    assert "Nothing changes" in ann.refused(".st Сила - 4, Ловкость - 2")
    assert "may be a minus" in ann.refused(".st Сила - 3, Ловкость - 2")
    assert "Strength 4 → 3, Willpower 2/2 → 1/2" in ann(".st str - 1 wp - 1").channel


def test_an_edit_of_several_lines_raises_nothing_that_it_may_spend(channel):
    ann = channel.person("Ann")
    ann(".st athletics2(climb) mana 5/8 ammo0")
    changed, *warnings = ann(".st mana - 6\nammo - 1\nathletics + 1(swim)").channel.splitlines()
    assert changed == "“Ann”: Athletics 2 (climb) → 3 (climb, swim)"
    assert ["may be a minus" in each for each in warnings] == [True, True]


@pytest.mark.slow
@pytest.mark.parametrize(
    "mention", ["@Mei", "＠梅", "@10001", "<@10001>", "[CQ:at,qq=10001]", "@😀", "@bob.smith"]
)
@pytest.mark.parametrize(
    "text", [".ww dex+athletics {}", ".st mana-2 {}", ".st str4\ndex3\n{}", ".buff {} str+1", ".nn Ann {}"]
)
def test_a_mention_is_never_dropped(party, text, mention):
    said = party.lin.refused(text.format(mention))
    assert "start with `.as`" in said or (mention == "@Mei" and "another member's" in said)


def test_a_mention_may_stand_for_a_whole_name_and_is_text_in_a_note(channel):
    party = Party(channel)
    assert data_of(party.gm(".hurt 1B @Mei"))["character"]["name"] == "Mei"
    assert "No such name" in party.gm.refused(".as @Me .ww sta")
    assert party.lin(".note ask @Mei").types == ["note"]
    assert party.lin(".st str4\nmail: lin@example.com").types == ["d10.character.updated"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (".ww dex+athletics 爬墙 爆意志", "part of the roll"),
        (".ww dex+athletics up the wall willpower", "part of the roll"),
        (".ww dex quickly + athletics", "part of the roll"),
        (".ww dex+athletics climb", "specialty in brackets"),
        (".ww dex+athletics race vs Mei", "After `vs`"),
        (".ww str+brawl 破甲3", "part of the roll"),
        (".ww str+brawl 高速2", "part of the roll"),
        (".ww dex+athletics 翻墙 @233", "part of the roll"),
        (".ww 7 爆意志", "part of the roll"),
        (".ww 7 加意志", "part of the roll"),
        (".ww dex через стену с волей", "part of the roll"),
        (".ww 7 climb dc3", "Example: .r 7a10>=3"),
        (".r d20 attack +5", "“+5” looks like part of the roll"),
        (".r 6d10>=8", "Example: .r 6a10"),
        (".atk Zombie Pistol grapple", "of this kind: close"),
        (".st athletics brawl4", "would lower a number"),
        (".st str4 dex", "Nothing is saved"),
        (".st str4 str5", "given twice"),
        (".st wp3 dex4", "Nothing is saved"),
        (".st hp 4/6", "`.hurt 2L`"),
        (".st strenght 4", "did you mean Strength"),
        (".st mana-消耗1", "give only a number"),
        (".buff clr", "does nothing in this command"),
        (".buff Blessing", "Blessing: Strength+2"),
    ],
)
def test_no_word_of_the_rules_is_dropped(party, text, cause):
    assert cause in party.lin.refused(text)


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ('.ww dex+athletics "climb vs Mei +2"', '"climb vs Mei +2"'),
        ('.ww dex+athletics "look for Mei"', '"look for Mei"'),
        ('.ww dex "no wp left"', '"no wp left"'),
        (".ww dex wp «room 2 willpower gone»", "«room 2 willpower gone»"),
        (".ww will against fear", "against fear"),
        (".atk Zombie Pistol # grapple", "grapple"),
        ('.r d20 "attack +5"', '"attack +5"'),
    ],
)
def test_any_words_can_still_be_a_label(party, text, label):
    data = data_of(party.lin(text))
    assert data.get("request", data)["label"] == label


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (".ri 12 Guard", "in the combat already"),
        (".ri 9 Cat, 8 CAT", "in the combat already"),
        (".ri +2 gho", "Type all of it"),
        (".ri 9 Cat +2", "one number before each name"),
        (".ri 9 Cat 8 Dog", "one number before each name"),
        (".init set Guard +2", "then its new initiative"),
        (".npc Ghoul Boss str4", "“Boss” is not understood"),
        (".npc Ghoul x2 str4", "put a colon"),
        (".set budget - 1", "no + or -"),
        (".set budget +2", "no + or -"),
    ],
)
def test_a_gms_slip_makes_no_double_and_changes_no_other(party, text, cause):
    assert cause in party.gm.refused(text)


def test_namesakes_from_the_console_go_by_their_initiative(channel):
    gm, guards = channel.with_gm(), [{"name": "Guard", "initiative": each} for each in (30, 12)]
    channel.table.post(COMBATS, {"name": "Fight", "fighters": guards})
    assert "“30 Guard”, “12 Guard”" in gm.refused(".init del Guard")
    assert [each["initiative"] for each in data_of(gm(".init del 12 Guard"))["combat"]["order"]] == [30]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (".asp set Running - 1", "is the dash a minus?"),
        (".asp set Running down 1", "more words than “Running”"),
        (".asp set Running加1", "more words than “Running”"),
        (".asp set Runing+1", "is not on the sheet"),
        (".asp set Sword 2 (это козырь)", "has a word of the rules"),
        (".asp weak list", "does nothing in this command"),
        (".asp Running vs 3 over the wall with overload", "put it before the opponent"),
        (".asp Running vs 3 через стену & Telekinesis", "put it before the opponent"),
    ],
)
def test_no_word_of_the_aspects_rules_is_dropped(cast, text, cause):
    assert cause in cast.gm.refused(f".as Anya {text}")


def test_aspects_take_a_spaced_plus_and_the_games_own_word_for_a_trump(channel):
    ann = channel.person("Ann")
    ann(".asp set Бег 2, Меч 1 двойная перегрузка, Лук с двойной перегрузкой 1")
    ann('.asp set Щит 1 (limited by Бег, "trump card")')
    ann(".asp set Бег + 1")
    assert ranks_of(channel, "Ann") == {"Бег": 3, "Меч": 1, "Лук": 1, "Щит": 1}
    _, sword, bow, shield = sheet_of(channel, "Ann")["aspects"]
    assert (sword["trump"], bow["trump"], shield["trump"]) == (True, True, False)
    assert (shield["limited_by"], shield["description"]) == ("Бег", "trump card")


def in_lins_turn(channel):
    """The order is Lin, Mei, A, B."""
    party = Party(channel)
    party.lin(".st dex100")
    party.mei(".st dex50")
    party.gm(".ri Lin, Mei, 2 A, 1 B")
    return party


def turn_at(channel):
    return turn_in(channel.table.get(COMBATS)["items"][0])[1]


def test_of_many_ends_at_once_one_ends_the_turn(any_channel):
    party = in_lins_turn(any_channel)
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda person: person(".init end"), [party.lin, party.gm] * 2))
    assert (sum(len(each.types) for each in answers), turn_at(any_channel)) == (1, "Mei")


def test_a_turn_that_has_just_begun_is_ended_only_by_one_who_clearly_means_it(channel):
    party = in_lins_turn(channel)
    party.lin(".init end")
    for text in (".init end", ".init delay 0", ".stance full"):
        assert "only just passed on" in party.gm.refused(text)
    for text in (".init end Lin", ".as Lin .init end"):
        assert "not this character's turn" in party.gm.refused(text)
    assert party.mei(".init end").types and turn_at(channel) == "A"
    assert party.gm(".init end a").types and turn_at(channel) == "B"
    party.gm(".r d6")
    with clock_at(datetime.now(UTC) - timedelta(seconds=6)):
        assert party.gm(".init end").types and turn_at(channel) == "Lin"
    assert party.gm(".init end").types and turn_at(channel) == "Mei"


def test_a_players_second_tap_does_not_end_the_turn_of_their_other_character(channel):
    ann = channel.person("Ann")
    for text in (".st Lin-dex100", ".st Mei-dex1", ".ri Lin, Mei", ".init end"):
        assert ann(text).types
    assert "only just passed on" in ann.refused(".init end")


@pytest.mark.parametrize("between", [[".st clr", ".undo"], [".pc del Ann", ".undo"], [".nn Annie"]])
def test_an_undo_too_many_does_not_erase_a_players_character(channel, between):
    ann = channel.person("Ann")
    for text in (".st str1", ".undo", ".st str3", *between):
        assert ann(text).types, text
    assert "erase for good" in ann.refused(".undo")


@pytest.mark.parametrize("order", [1, -1])
def test_two_people_who_undo_one_slip_undo_nothing_else(channel, order):
    gm, ann = channel.with_gm(), channel.person("Ann")
    ann(".st str3"), ann(".st str4"), ann(".st clr")
    first, second = [gm, ann][::order]
    assert first(".undo").types == ["event.undone"]
    assert "only just undone" in second.refused(".undo")
    second(".nn Noticed")
    assert "Strength: 3 → 4" in second(".undo").channel
