"""What a person is told when a command cannot be carried out as typed."""

import pytest

from tests.support.chat import Channel, chat_app
from tests.support.d10_chat import Party


@pytest.fixture(scope="module")
def party(shared):
    """No test here changes it."""
    party = Party(Channel(shared(chat_app, "sqlite")))
    party.gm(".ri 12 Guard, Zombie")
    party.ann = party.channel.person("Ann")
    party.ann(".asp set Anya: Running 2")
    return party


@pytest.mark.parametrize(
    ("who", "text", "said"),
    [
        ("gm", ".set budget x", "Gil: budget: Give a whole number.\nExample: .set budget 12"),
        ("gm", ".set blunders 3", "Give one of: on, off"),
        ("gm", ".set bookkeeping x", "Give one of: free, priced"),
        ("gm", ".npc Zombie x300", "The number must be at most 50."),
        ("gm", ".hurt -1L Lin", "Gil: lethal wounds: The number must be at least 0."),
        ("gm", ".atk Lin", "start with `.as` and its name.\nExample: .as Zombie .atk Lin"),
        ("gm", ".ww str+brawl", "start with `.as`"),
        ("gm", ".as Zombie .nn Zed", "give it without `.as`"),
        ("gm", ".as Zombie .pc new Zed", "give it without `.as`"),
        ("gm", ".odds .as Zombie .hurt 3L", "Only a check or an attack has odds."),
        ("gm", ".link Lin", "takes nothing after it"),
        ("lin", ".ri +2 Cat", "Lin: Only a GM adds a fighter with no sheet. `.ri` rolls for you."),
        ("lin", ".atk Guard", "This fighter has no sheet"),
        ("lin", ".atk Mei", "Example: .set player_vs_player on"),
        ("lin", ".odds .st str5", "Only a check or an attack has odds."),
        ("lin", ".buff Haste dex+2 0 rounds", "Lin: rounds: The number must be at least 1."),
        ("lin", ".pc new Bo\n.st str3", "Send each command as a message of its own."),
        ("lin", ".ww str\n.ww dex", "Send each command as a message of its own."),
        ("lin", ".nn ＧＩＬ", "Someone here has this name"),
        ("lin", ".as Mei .ww sta", "another member's"),
        ("lin", ".odds .as Mei .ww sta", "another member's"),
        ("ann", ".asp set Sword 2 (limit Strength)", "The Aspect that limits it is not in this build"),
    ],
)
def test_a_refusal_is_in_a_players_words(party, who, text, said):
    reply = getattr(party, who).refused(text)
    assert said in reply
    assert "Send at" not in reply and "settings." not in reply


@pytest.mark.parametrize(
    "text",
    [".as {} .r", ".odds .as {} .ww str", ".st show {}", ".hurt 1L {}", ".aid {}", ".pc del {}", ".ri {}"],
)
def test_a_guess_at_a_private_name_is_answered_as_a_wrong_one_is(party, text):
    assert party.lin(text.format("Zombie"))["replies"] == party.lin(text.format("Nobody"))["replies"]


def test_odds_may_come_before_as_and_any_player_reads_a_public_card(party):
    with party.channel.unchanged():
        odds = party.gm(".odds .as Zombie .atk Lin")["replies"]
        assert odds == party.gm(".as Zombie .odds .atk Lin")["replies"]
        assert "mean damage" in odds[0]["text"]
        assert "Strength 3" in party.ann(".st show Lin").channel


def test_names_that_are_alike_and_priced_sheets_have_a_next_step(channel):
    party = Party(channel)
    assert party.gm(".npc new Bat str1").to(party.gm).startswith("The character “Bat” is made")
    party.mei(".pc rename Bat")
    assert "`.npc alias`" in party.gm.refused(".ri Bat")
    party.gm(".set bookkeeping priced")
    assert party.lin.refused(".st str+1").endswith("only a GM makes this change. `.buy` raises a trait.")
    assert party.lin.refused(".rest 8h").endswith("while bookkeeping is priced: ask one.")


def test_only_a_reply_that_the_feed_repeats_has_a_seq(channel):
    party = Party(channel)
    for person, text, has_seq in [
        (party.lin, ".nn Lynn", True),
        (party.gm, ".gm Lynn", True),
        (party.lin, ".ww str+brawl", True),
        (party.lin, ".ww str+dex+brawl", False),
        (party.lin, ".weapon Pistol gun 3", False),
        (party.gm, ".as Zombie .r d6", False),
        (party.mei, ".pc new Anya", False),
        (party.mei, ".asp set Running 2", False),
        (party.gm, ".approve Anya", True),
    ]:
        heard = person(text)
        [reply] = heard["replies"]
        assert reply["seq"] == (heard["events"][0]["seq"] if has_seq else None), text
