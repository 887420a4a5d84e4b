"""Scenes, rests, meditation, asked rolls and the gene lock, in chat."""

import pytest

from tests.support.d10 import D10_CHARACTERS, effect
from tests.support.d10_chat import Party, data_of


@pytest.fixture
def party(channel):
    return Party(channel)


def edit(party, **sheet):
    party.channel.table.patch(f"{D10_CHARACTERS}/{party.character()['id']}", {"sheet": sheet})


def test_a_gm_ends_a_scene_and_a_film_in_each_language(party):
    for typed in (".scene end", "。場景 結束", ".сцена конец Lin, Mei"):
        edit(party, effects=[effect("Haste", 3)])
        assert "“Lin”: the effect “Haste” ends" in party.gm(typed).channel
    assert "GM" in party.lin.refused(".scene end")
    party.gm.refused(".film")
    party.lin(".ri")
    edit(party, effects=[effect("Haste", 3)])
    assert ".init clr" in party.gm.refused(".scene end")
    assert party.gm(".init clr").channel == "The combat is over.\n“Lin”: the effect “Haste” ends"
    assert party.gm(".影片结束").types == ["d10.film.ended"]
    assert "only just ended" in party.gm.refused(".фильм конец")


@pytest.mark.parametrize(
    "typed", [".rest 15m mind binding", "。休息15分鐘精神束縛", ".rest 15m mind binding Lin"]
)
def test_a_rest_saves_against_the_condition_that_it_names(party, typed):
    edit(party, conditions={"fear": {"stacking": 9}, "mind_binding": {"fixed": 1}})
    assert [each["condition"] for each in data_of(party.lin(typed))["rolls"]] == ["mind_binding"]


def test_a_gms_all_is_the_party(party):
    assert (
        party.gm(".rest 8h all").types == party.gm(".休息 8小時 全員").types == ["d10.character.rested"] * 2
    )
    party.lin.refused(".rest 8h all")
    party.gm(".ask Lin Mei will")
    party.gm.refused(".answer all")
    assert party.gm(".as Lin .answer all").types == ["d10.character.checked"]


def test_meditation(party):
    assert data_of(party.lin(".meditate MANA str+dex"))["request"]["pool"] == 5
    for typed in (".meditate", ".meditate chi", ".meditate mana str+dex+2"):
        party.lin.refused(typed)
    edit(party, meters={"mana": {"formula": "strength + resolve"}})
    assert data_of(party.lin(".冥想"))["request"]["pool"] == 4


def test_a_gm_asks_and_the_players_answer(party):
    party.lin.refused(".ask all will")
    assert "“Lin”, “Mei”: Dexterity + Athletics +1 (DC 2)" in party.gm(".ask all dex+athletics+1 dc2").channel
    party.gm(".要求 盲骰 Mei 意志")
    assert party.lin(".ask list").channel.count("Athletics") == 2
    party.lin.refused(".answer 2")
    assert data_of(party.lin(".ответ wp"))["request"]["pool"] == 9
    assert "Nothing waits" in party.lin.refused(".answer")
    party.mei(".answer all")
    assert party.character("Mei")["prompts"] == []
    party.gm(".undo")
    assert len(party.character("Mei")["prompts"]) == 2
    party.gm(".ask del Mei")
    assert party.character("Mei")["prompts"] == []
    for typed in (".ask all", ".ask Lin will wp", ".ask Bob will", ".ask Lin str+dex+sta", ".ask del Lin"):
        party.gm.refused(typed)


def test_a_defender_answers_declared_attacks(party):
    attack = f"{D10_CHARACTERS}/{party.character('Zombie')['id']}/declared-attacks"
    for _ in range(2):
        party.channel.table.post(attack, {"defender": party.character()["id"], "modifier": -20})
    heard = party.lin(".answer all wp 0")
    assert heard.types == ["d10.character.attacked"] * 2
    assert "willpower 0/2" in heard.channel


def test_the_gene_lock(party):
    assert party.lin(".gene").channel == "The gene lock of “Lin”: never opened"
    for typed in (".gene open", ".gene chance", ".gene close", ".gene opne"):
        party.lin.refused(typed)
    party.gm(".gene chance Lin, Mei")
    assert data_of(party.mei("。基因鎖 開啟"))["request"] == {"stage": 1, "bonus": 0}
    party.gm(".gene set 2 18 Lin")
    assert "Dexterity or Stamina" in party.lin.refused(".gene open int")
    assert "stage 2 is open" in party.lin(".ген открыть dex").channel
    assert party.character()["derived"]["values"]["dexterity"] == 8
    assert party.lin(".gene close").channel == "Lin: “Lin” closes the gene lock"


def test_one_who_has_had_first_aid_is_no_longer_called_dying(party):
    assert "dying" in party.lin(".hurt 7L").channel
    party.mei(".aid Lin")
    card = party.lin(".st show").channel
    assert ("dying" in card, "stable" in card) == (False, True)
