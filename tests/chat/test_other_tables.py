from tests.support.aspects_chat import ranks_of
from tests.support.chat import Channel
from tests.support.group import D10_CHARACTERS


def test_a_person_copies_their_own_characters_from_their_other_tables(any_channel):
    home, away = any_channel, Channel(any_channel.http)
    old_gm, gm, ann = home.with_gm(), away.with_gm(), home.person("Ann")
    for text in (".pc new 林", ".st str9 dex3", ".weapon Colt gun 2", ".pc new Аня", ".asp set Бег 2"):
        ann(text)
    old_gm(".award 林 7xp")
    old_gm(".set name Secret club")
    gm(".set bookkeeping priced")
    there = away.person("Ann", ann.id)

    listed = there(".pc copy")
    assert listed.to(there).startswith("1. “林” (“Secret club”)\n2. “Аня” (“Secret club”)")
    assert "Secret" not in listed.channel
    for stranger in (away.person("Ann"), Channel(home.http, key="other-key").person("Ann", ann.id)):
        assert "no character at another table" in stranger(".pc copy 林").channel
    assert "has this name" in there.refused(".pc copy Ан")

    assert "`.approve 林`" in there("。角色複製林").channel
    [original], [copy] = (each.table.get(D10_CHARACTERS)["items"] for each in (home, away))
    assert (copy["sheet"], copy["purse"]["xp"], copy["approved"]) == (original["sheet"], 7, False)
    assert "name already" in there.refused(".pc copy 林")
    assert "draft" in there.refused(".ww str")
    gm(".approve 林")
    assert there(".ww str").types

    there(".pc new Анна")
    there(".персонаж копировать ２")
    assert ranks_of(away, "Анна") == {"Бег": 2}
    assert there(".undo").types == ["event.undone"]

    home.table.patch(f"{D10_CHARACTERS}/{original['id']}", {"name": "Mole", "visibility": "private"})
    hidden = there(".pc copy 1")
    assert ("Mole" in hidden.to(there), "Mole" in hidden.channel) == (True, False)

    [member] = [each for each in home.table.get("/members")["items"] if each["external_id"] == ann.id]
    home.table.delete(f"/members/{member['id']}")
    assert "no character at another table" in there.refused(".pc copy Аня")
