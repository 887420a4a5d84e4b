"""Players learn only an NPC's alias, or a name that the GM typed whole in the channel."""

import pytest

from tests.support.aspects_chat import cast_at
from tests.support.d10_chat import Party
from tests.support.group import COMBATS

MAYOR = '"Mayor the Werewolf"'


def all_that_is_told_to(player):
    heard = [player(".init"), player(".fight"), player(".log get")]
    return "".join(reply["text"] for each in heard for reply in each["replies"])


@pytest.mark.parametrize(
    "text", [".ri May", ".as May .ri", ".as May .atk Lin", ".as Lin .atk May", ".as May .r d6"]
)
@pytest.mark.parametrize("public_name", [None, "Mayor the Werewolf"], ids=["unnamed", "going by its name"])
def test_the_start_of_a_name_does_not_tell_the_rest(channel, text, public_name):
    party = Party(channel)
    party.gm.direct(f".npc {MAYOR} str3")
    mayor = party.character("Mayor the Werewolf")
    channel.table.patch(f"/d10/characters/{mayor['id']}", {"public_name": public_name})
    assert "Werewolf" not in party.gm(text).channel + all_that_is_told_to(party.lin)


def test_nor_does_what_is_done_in_private_or_in_the_console(channel):
    party = Party(channel)
    party.gm.direct(f".npc {MAYOR} str3")
    party.gm.direct(f".npc {MAYOR} x1")
    assert "`.npc alias` gives it one" in party.gm.direct(f".ri {MAYOR}")
    combat, copy = channel.table.get(COMBATS)["items"][0], party.character("Mayor the Werewolf 2")
    channel.table.post(f"{COMBATS}/{combat['id']}/fighters", {"character": copy["id"]})
    party.gm(".ri Zombie")
    party.gm.direct(".as Zombie .pc rename Werewolf cub")
    told = all_that_is_told_to(party.lin)
    assert ("“Zombie”" in told, "someone unknown" in told, "Werewolf" in told) == (True, True, False)


@pytest.mark.parametrize("text", [".ri mayor the werewolf", ".as Mayor the Werewolf .ri"])
def test_a_name_that_is_typed_whole_in_the_channel_is_the_one_that_players_use(channel, text):
    party = Party(channel)
    party.gm.direct(f".npc {MAYOR} str3")
    assert "“Mayor the Werewolf”" in party.gm(text).channel
    assert party.lin(".atk May").types == party.gm(".as May .atk Lin").types == ["d10.character.attacked"]


def test_the_same_holds_in_the_aspects_game(channel):
    cast = cast_at(channel)
    cast.gm.direct(".npc Mayor the Werewolf asp Fangs 2")
    assert "Werewolf" not in cast.gm(".fight Anya vs May").channel + all_that_is_told_to(cast.ann)
    assert "“Anya” vs “Mayor the Werewolf”" in cast.gm(".fight Anya vs Mayor the Werewolf").channel
