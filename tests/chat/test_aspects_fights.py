from concurrent.futures import ThreadPoolExecutor

import pytest

from rollwright import verify
from rollwright.games.aspects.chat import CHAT
from rollwright.text.words import LOCALES, words_for
from tests.support.aspects_chat import cast_at, commands_in, ranks_of, sheet_of
from tests.support.group import CHARACTERS, CONFLICTS

ROUND = "aspects.conflict.round"


@pytest.fixture
def cast(channel):
    cast = cast_at(channel)
    assert cast.gm(".fight Anya, Boris vs Golem").channel == (
        "Fight! “Anya”, “Boris” vs “Golem”\nTo attack: `.atk Golem` and an Aspect"
    )
    return cast


def request_of(heard):
    return heard["events"][0]["data"]["request"]


def test_an_evening_from_an_empty_channel_to_its_transcript(any_channel):
    gm, ann, bob = (any_channel.person(name) for name in ("Гена", "Аня", "Боря"))
    for person, text, reply in [
        (gm, ".gm", "Гена"),
        (gm, ".lang ru", ""),
        (gm, ".set access empyrean", ""),
        (gm, ".set budget 12", "12"),
        (gm, ".log new Брод", "Брод"),
        (ann, ".asp set Телекинез 7, Бег 2, Плащ 1 броня", "Цена: 11 костей, остаток: 1 кость"),
        (bob, ".аспект задать Борис: Бой на мечах 3", "`.одобрить Борис`"),
        (gm, ".approve Аня", "одобрен"),
        (gm, ".одобрить борис", "одобрен"),
        (gm, ".npc Голем asp Глина 1, Панцирь 1 броня", "лично"),
        (ann, ".asp телек против 1 через реку", "«Аня»: успех"),
        (gm, ".бой Аня и Борис против Голем", "Бой! «Аня», «Борис» против «Голем»"),
        (gm, ".as Голем .atk Аня +100", "`.защита Телекинез`, `.защита Бег` или просто `.защита`"),
        (ann, ".защита бег", "Раунд 1: побеждает «Голем»"),
        (bob, ".offer Аня", "`& Борис Бой на мечах`"),
        (ann, ".atk Голем Телекинез & Борис Бой на мечах", "«Голем»: Панцирь 1 → 0 (урон)"),
        (ann, ".атака тел^1", "Бой окончен. Победа: «Аня», «Борис»"),
        (ann, ".asp", "«Аня»: Телекинез 6/7, Бег 2, Плащ 0/1 (броня)"),
        (gm, ".rest Аня", "Телекинез 7, Бег 2, Плащ 1"),
        (gm, ".award 2 кости Аня", "остаток: 3 кости"),
        (ann, ".buy Плавание 3", "остаток: 0 костей"),
        (gm, ".log end", "Брод"),
    ]:
        assert reply in person(text).channel, text
    transcript = "\n".join(each["text"] for each in ann(".log get")["replies"])
    for told in ("Брод", "через реку", "раунд 3", "побеждает сторона «Аня, Борис»", "Плавание 3"):
        assert told in transcript
    assert verify(any_channel.table.send("GET", "/export").content).checked == 4


@pytest.mark.slow
@pytest.mark.parametrize("locale", LOCALES)
def test_the_help_leads_to_a_first_fight_and_each_of_its_examples_works(channel, locale):
    channel.locale, words = locale, words_for(locale)
    gm, ann, bob = (channel.person(name) for name in ("Gil", "Ann", "Bob"))
    quick_start = words.say(CHAT.quick_start)
    assert quick_start in ann(".help").channel
    for english, text in zip(commands_in(CHAT.quick_start), commands_in(quick_start), strict=True):
        heard = (ann if english.startswith((".asp", ".atk")) else gm)(text)
        assert heard.types, text
    assert heard.types == [ROUND]

    uses = {each.name: commands_in(words.say(each.help)) for each in CHAT.commands}
    golem, anya = (each["name"] for each in channel.table.get(CHARACTERS)["items"])
    boris, wolf = uses["offer"][0].split()[1], uses["fight"][2].split()[2]
    if locale == "ru":  # the examples have their case endings
        boris, wolf = "Борис", "Волк"
    attack, offer = f".as {golem} .atk {anya}", uses["offer"][0]
    for person, text in [
        (gm, ".undo"),
        (gm, f".as {anya} {uses['asp'][1]}"),
        (bob, f".asp set {boris}: Axe 2"),
        (gm, f".approve {boris}"),
        (gm, f".npc {wolf} asp Fangs 2"),
        (gm, f".fight add {boris} vs {golem}"),
    ]:
        assert person(text).types, text

    def before(text):
        """What the example, as it is in English, takes for granted."""
        if text.startswith(".def"):
            return [attack]
        if text.startswith(".asp template del"):
            return [words.say(".asp template psion: Telekinesis 3, Will 2")]
        if text.startswith(".offer del"):
            return [f".as {anya} {offer}"]
        if text.startswith(".fight") and " vs " in text and " add " not in text:
            return [".fight end"]
        return {
            ".atk del": [
                f".fight del {boris}",
                f".fight add {boris} vs {anya}",
                f".as {anya} .atk {boris} {telekinesis}",
            ],
            ".guard clr": [f".as {anya} {uses['guard'][0]}"],
        }.get(text, [])

    telekinesis = uses["atk"][0].split()[2]
    for command in CHAT.commands:
        examples = dict(zip(commands_in(command.help), uses[command.name], strict=True))
        for english, text in (examples | {command.example: words.say(command.example)}).items():
            # Only a mention; only for a draft; typed above.
            if english in (".buy", ".asp template psion") or command.name == "approve":
                continue
            steps = [gm(each) for each in [*before(english), f".as {anya} {text}"]]
            if not steps[-1].types:  # a refusal has the sender's name before it
                assert english.split()[1:2] in ([], ["show"], ["template"]), (text, steps[-1])
                assert "Gil" not in steps[-1].channel, text
            for event in reversed([event for heard in steps for event in heard["events"]]):
                channel.table.post(f"/events/{event['seq']}/undo")


def test_a_player_attacks_an_npc_at_once(cast):
    lines = cast.ann(".atk gol tel^1 & running # a shove").channel.splitlines()
    assert (lines[0].startswith("Round 1: “Anya” wins, "), lines[0].endswith("(a shove)")) == (True, True)
    assert lines[1:3] == ["“Golem”: Shell 2 → 1 (damage)", "“Anya”: Telekinesis 7 → 6 (overload)"]
    assert [line.split(" [")[0] for line in lines[3:]] == [
        "· “Anya”: Telekinesis 8d10",
        "· “Golem”: Clay 1d6",
    ]
    assert request_of(cast.ann(".atk run"))["attacker"]["armor"]["aspect"] == "Cloak"
    cast.gm(".undo")
    assert request_of(cast.ann(".atk run armour none"))["attacker"]["armor"] is None
    cast.gm(".undo")
    for text, cause in {
        ".atk Golem": "Name an Aspect of “Anya”",
        ".atk Boris Running": "First name whom to attack: “Golem”.",
        ".atk Golem Running vs 3": "“vs 3”",
        ".atk Golem Running damage 2": "Only a GM may add this: damage",
        ".atk Golem Running & Boris Sword": "ask its owner to offer it",
        ".atk Golem Running & Golem Clay": "Name an Aspect that is offered to you",
        ".odds .atk Golem Running": "a sheet that you may not see",
        ".as Boris .atk Golem Running": "another member's",
    }.items():
        assert cause in cast.ann.refused(text)
    odds = cast.gm(".as Golem .odds .atk Anya")
    assert (odds.to(cast.gm).startswith("“Golem”: "), "%" in odds.channel) == (True, False)
    cast.gm(".as Golem .asp weak silver")
    assert "“Golem”: cannot be harmed this way" in cast.gm(".as Anya .atk tel +9").channel


def test_a_player_is_challenged_and_answers(cast):
    gm, ann, bob = cast.gm, cast.ann, cast.bob
    prompt = "“Golem” attacks! “Anya”, answer: `.def Telekinesis`, `.def Running`, or just `.def`"
    assert gm(".as Golem .atk Anya +100").channel == prompt
    assert "earlier attacks are answered first" in gm(".as Golem .atk Anya +100").channel
    assert bob(".fight").channel == (
        "Fight, round 1\n“Anya”: Telekinesis 7, Running 2, Cloak 1\n"
        "“Boris”: Sword fighting 3, Running 1, Shield 2\n"
        f"— vs —\n“Golem”\n{prompt}\n{prompt}"
    )
    assert "No attack waits for your answer" in bob.refused(".def")
    assert "`.as Anya .def`" in gm.refused(".def")
    assert "Only the challenger or a GM" in ann.refused(".def del")
    first = ann(".def Running").channel
    assert ("“Anya”: Cloak 1 → 0 (damage)" in first, first.endswith(prompt)) == (True, True)
    assert ann(".guard running").channel == ann(".guard").channel == "“Anya” defends with: Running"
    assert "“Anya”: Running 2 → 1 (damage)" in ann(".def").channel
    assert ann(".guard clr").channel == "“Anya” defends with: the highest Aspect"
    assert "only the character's own" in ann.refused(".guard Running^1")
    gm(".as Golem .atk Boris")
    assert "no odds" in gm.refused(".as Golem .odds .atk del")
    assert gm(".as Golem .atk del").channel == "The attack is withdrawn: “Golem” vs “Boris”"


def test_a_move_sent_in_private_stays_hidden_until_it_is_answered(channel):
    cast = cast_at(channel)
    cast.gm(".fight Anya vs Boris")
    cast.ann.direct(".atk Boris Running^2")
    assert cast.bob(".odds .def sword").channel.endswith("(if the attack is a plain “Telekinesis”)")
    exact = cast.gm(".as Boris .odds .def sword")
    assert ("%" in exact.to(cast.gm), "%" in exact.channel) == (True, False)
    cast.gm(".hurt Running 1 Anya")
    assert cast.bob.refused(".def").endswith("the attacker may make another. Type `.def del`.")
    told = cast.gm(".as Boris .def")
    assert ("Overloading by 2" in told.to(cast.gm), "Overload" in told.channel) == (True, False)
    assert cast.bob(".def del").types == ["aspects.conflict.challenge_withdrawn"]


def test_an_offer_is_used_once_and_undo_gives_it_back(cast):
    gm, ann, bob = cast.gm, cast.ann, cast.bob
    assert bob(".offer Anya running").channel == (
        "“Boris” offers help to “Anya” (“Running”)\n“Anya”, add to one roll: `& Boris Running`"
    )
    assert bob(".offer Anya shield").channel.endswith("`armour Boris Shield`")
    listed = "“Anya”: can add to a roll: `& Boris Running`, `armour Boris Shield`"
    assert ann(".offer").channel == listed
    boris = sheet_of(cast.channel, "Boris")["id"]
    for support in ("& Boris Running armour Boris Shield", "& boris armour shield"):
        move = request_of(ann(f".atk Golem tel {support}"))["attacker"]
        assert move["helpers"][0]["character"] == move["armor"]["character"] == boris
        assert ann(".offer").channel == "“Anya”: no offers"
        assert "ask its owner to offer it" in ann.refused(".atk Golem tel & Boris Running")
        gm(".undo")
        assert ann(".offer").channel == listed
    bob(".offer del Anya shield")
    assert bob(".offer").channel == "“Boris”: offers made: Running → “Anya”"
    bob(".offer del")
    assert "no such offer" in bob.refused(".offer del")


def test_two_answers_at_once_roll_once(any_channel):
    cast = cast_at(any_channel)
    cast.gm(".fight Anya vs Golem")
    cast.gm(".as Golem .atk Anya")
    conflict = any_channel.table.get(CONFLICTS)["items"][0]
    path = f"{CONFLICTS}/{conflict['id']}/challenges/{conflict['challenges'][0]['id']}/answer"
    answers = [
        lambda: cast.ann(".def tel").types == [ROUND],
        lambda: cast.gm(".as Anya .def").types == [ROUND],
        lambda: any_channel.table.send("POST", path).status_code == 201,
    ]
    with ThreadPoolExecutor(6) as pool:
        assert sum(pool.map(lambda answer: answer(), answers * 2)) == 1
    assert ranks_of(any_channel, "Golem") == {"Clay": 1, "Shell": 1}


def test_who_is_in_a_fight_and_how_it_ends(cast):
    gm, ann, bob = cast.gm, cast.ann, cast.bob
    gm(".npc Grey Wolf asp Fangs 2")
    gm(".npc alias Grey Wolf Shadow")
    assert "ask a GM" in ann.refused(".fight Anya vs Boris")
    assert "`.fight end` ends it" in gm.refused(".fight Anya vs Boris")
    assert "two sides" in gm.refused(".fight add Grey Wolf")
    assert gm(".fight add grey wolf vs Anya").channel == "“Shadow” joins the fight."
    assert "“Golem”, “Shadow”" in ann.refused(".atk Running")
    assert "another member's" in bob.refused(".fight del Anya")
    assert bob(".fight leave").channel == "“Boris” leaves the fight."
    assert "`.fight add Boris vs`" in bob.refused(".atk Golem Running")
    assert gm(".hurt 1 Golem").channel == "Gil: The answer is sent in private."
    assert "“Golem”: This character is out" in ann.refused(".atk Golem Running")
    assert gm(".hurt 2 Shadow").channel == "The fight is over. Victory: “Anya”"
    assert "No fight is on" in ann.refused(".atk Shadow Running")
    gm(".undo")
    assert gm(".fight end grey wolf").channel == "The fight is over. Victory: “Golem”, “Shadow”"
    gm(".undo")
    assert gm(".fight end").channel == "The fight is over."
    assert "“Golem”: This character is out" in gm.refused(".fight Anya vs Golem")


def test_the_channel_hears_that_a_private_undo_renews_the_fight(cast):
    assert "The fight is over" in cast.gm(".hurt Clay 1 Golem").channel
    assert cast.gm(".undo").channel == "The fight is on again."


def test_an_npcs_offer_is_named_as_its_receiver_can_type_it(cast):
    cast.gm(".npc Dragon asp Lore 2")
    cast.gm(".npc alias Dragon Stranger")
    assert "`& Lore`" in cast.gm(".as Dragon .offer Anya Lore").to(cast.gm)
    assert cast.ann(".asp Telekinesis & Lore vs 3").types
    cast.gm(".fight add Dragon vs Anya")
    assert "`& Stranger Lore`" in cast.gm(".as Dragon .offer Anya Lore").to(cast.gm)
    assert "`.fight` shows the sides" in cast.ann.refused(".atk Golem Telekinesis & Stranger Lore")
