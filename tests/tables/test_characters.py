import pytest

from tests.support.group import CHARACTERS, Group, assert_subset, refused
from tests.support.sheets import Sheet, aspects


@pytest.fixture
def group(client):
    return Group(client, {"aspects": {"budget": 8, "template": aspects(Psi=2)}})


def codes(response):
    return [violation["code"] for violation in refused(response, 422, "invalid_build")["violations"]]


def test_a_draft_is_edited_freely_and_used_only_once_approved(group):
    ann = group.ann
    draft = ann.post(CHARACTERS, {"name": "Ilya", "aspects": aspects(Blade=3)})
    expected = {"approved": False, "spent": 3, "remaining": 5, "access": "ether", "standing": True}
    assert_subset(draft, expected | {"aspects": [{"name": "Blade", "current_rank": 3}, {"name": "Psi"}]})
    path, [blade, psi] = f"{CHARACTERS}/{draft['id']}", draft["aspects"]
    for route, body in (
        ("contests", {"aspect": "Blade", "target": 3}),
        ("upgrades", {"aspects": aspects(Blade=4)}),
    ):
        refused(ann.send("POST", f"{path}/{route}", body), 409, "not_approved")

    edited = ann.patch(path, {"aspects": [{"id": blade["id"], "name": "Sword", "rank": 2}, *aspects(Bow=4)]})
    assert_subset(
        edited, {"spent": 6, "aspects": [{"id": blade["id"], "current_rank": 2}, {"name": "Bow"}, psi]}
    )
    assert ann.patch(path, {"aspects": aspects(Psi=5)})["spent"] == 3
    assert codes(ann.send("PATCH", path, {"aspects": aspects(Bow=7, Axe=1)})) == [
        "over_budget",
        "needs_access",
    ]
    assert codes(group.gm.send("PATCH", path, {"budget": 2})) == ["over_budget"]
    assert group.gm.post(f"{path}/approve")["data"]["character"]["approved"] is True
    refused(group.gm.send("POST", f"{path}/approve"), 409, "already_approved")


@pytest.mark.parametrize("field", [{"budget": 99}, {"access": "empyrean"}, {"template": []}, {"npc": True}])
def test_a_player_gives_itself_nothing(group, field):
    body = {"name": "Ilya", "aspects": aspects(Blade=1)}
    refused(group.ann.send("POST", CHARACTERS, body | field), 403, pointer=f"/{next(iter(field))}")
    draft = group.ann.post(CHARACTERS, body)
    refused(group.ann.send("PATCH", f"{CHARACTERS}/{draft['id']}", field), 403)


def test_null_does_not_lift_a_players_budget(group):
    sheet = Sheet(group, aspects(Blade=1), group.ann, budget=1)
    refused(group.ann.send("PATCH", sheet.path, {"budget": None}), 403)


def test_an_npc_is_held_to_no_budget_access_or_template(group):
    npc = group.gm.get(Sheet(group, aspects(Maw=10), npc=True).path)
    assert_subset(npc, {"approved": True, "remaining": None, "aspects": [{"name": "Maw"}]})


def test_once_approved_its_owner_edits_only_words(group):
    sheet = Sheet(group, aspects(Fire={"rank": 2, "limited_by": "Psi"}), group.ann)
    fire, psi = (aspect["id"] for aspect in group.ann.get(sheet.path)["aspects"])
    sheet.harm("Psi", 1)
    edited = group.ann.patch(sheet.path, {"aspects": [{"id": psi, "name": "Mind", "description": "Old"}]})
    assert_subset(
        edited, {"spent": 2, "aspects": [{"limited_by": "Mind"}, {"name": "Mind", "current_rank": 1}]}
    )
    assert (
        group.ann.patch(sheet.path, {"aspects": [{"id": psi, "description": None}]})["aspects"][1][
            "description"
        ]
        is None
    )

    refused(
        group.ann.send("PATCH", sheet.path, {"aspects": [{"id": psi, "rank": 3}]}), 409, "already_approved"
    )
    assert "duplicate_name" in codes(
        group.ann.send("PATCH", sheet.path, {"aspects": [{"id": psi, "name": "FIRE"}]})
    )
    refused(group.ann.send("PATCH", sheet.path, {"harmed_only_by": ["silver"]}), 403)
    for change in ({"armor": True}, {"epic": True}, {"grants": ["overload"]}, {"limited_by": None}):
        refused(group.ann.send("PATCH", sheet.path, {"aspects": [{"id": fire, **change}]}), 403)
        [(name, value)] = change.items()
        assert group.gm.patch(sheet.path, {"aspects": [{"id": fire, **change}]})["aspects"][0][name] == value


def test_upgrades_spend_the_points_left_and_heal_nothing(group):
    sheet = Sheet(group, aspects(Blade={"rank": 3, "trump": True, "description": "Old"}), group.ann)
    upgrades = f"{sheet.path}/upgrades"
    sheet.harm("Blade", 2)
    upgrade = {"aspects": aspects(blade=4, Bow=1)}
    assert codes(group.ann.send("POST", upgrades, upgrade)) == ["over_budget"]
    group.gm.post(f"{sheet.path}/awards", {"points": 2, "reason": "Well played"})
    data = group.ann.post(upgrades, upgrade)["data"]
    blade = {"name": "Blade", "rank": 4, "current_rank": 2, "trump": True, "description": "Old"}
    assert_subset(
        data, {"price": 3, "character": {"spent": 9, "remaining": 1, "aspects": [blade, {}, {"name": "Bow"}]}}
    )

    assert codes(group.ann.send("POST", upgrades, {"aspects": aspects(Blade=3)})) == ["below_template"]
    refused(group.ann.send("POST", upgrades, {"aspects": aspects(Mail={"rank": 1, "armor": True})}), 403)
    refused(group.ann.send("POST", upgrades, {"aspects": aspects(Bow=2, bow=2)}), 422, pointer="/aspects/1")
    refused(group.ann.send("POST", upgrades, {"aspects": [{"name": "New"}]}), 422, pointer="/aspects/0/rank")
    sheet.harm("Bow", 1)
    refused(group.ann.send("POST", upgrades, {"aspects": aspects(Bow=2)}), 409, "character_out")


def test_harm_and_healing_stay_between_0_and_the_rank_bought(group):
    sheet = Sheet(group, aspects(Blade=3, Mail={"rank": 1, "armor": True}))
    assert sheet.harm("Mail", 5)["data"]["character"]["standing"] is True
    assert sheet.harm("Blade", 5)["data"]["character"]["standing"] is False
    for aspect in ("Blade", "Psi"):
        contest = group.gm.send("POST", f"{sheet.path}/contests", {"aspect": aspect, "target": 1})
        refused(contest, 409, "character_out")
    sheet.harm("Blade", -9)
    assert sheet.ranks == {"Blade": 3, "Mail": 0, "Psi": 2}


def test_an_epic_aspect_is_activated_once_until_rest(group):
    sheet = Sheet(group, aspects(Phoenix={"rank": 2, "epic": True}), group.ann)
    activations, body = f"{sheet.path}/activations", {"aspect": "phoenix", "effect": "Fire falls"}
    refused(group.ann.send("POST", activations, body | {"aspect": "Psi"}), 422, "not_epic")
    assert group.ann.post(activations, body)["data"]["request"] == body | {"aspect": "Phoenix"}
    refused(group.ann.send("POST", activations, body), 409, "aspect_spent")
    sheet.harm("Psi", 2)
    group.gm.post(f"{sheet.path}/rest")
    assert group.ann.post(activations, body)["data"]["character"]["aspects"][1]["current_rank"] == 2


def test_a_contest_from_the_sheet_costs_overload_and_no_damage(group):
    sheet = Sheet(group, aspects(Blade=3), group.ann)
    body = {"aspect": "Blade", "overload": 1, "helpers": [sheet("Psi")], "obstacle": {"rank": 6}}
    data = group.gm.post(f"{sheet.path}/contests", body | {"faces": [1] * 4 + [6, 5] + [6] * 6})["data"]
    assert_subset(data["result"], {"winner": "defender", "attacker": {"total": 10, "damage_taken": 0}})
    assert_subset(data["losses"], [{"aspect": "Blade", "cause": "overload", "ranks": 1, "rank_after": 2}])
    assert sheet.ranks == {"Blade": 2, "Psi": 2}


def test_a_contest_from_the_sheet_is_refused_by_name(group):
    mine, bobs = Sheet(group, aspects(Blade=6), group.ann), Sheet(group, aspects(Bow=1), group.bob)
    for body, status, code, pointer in [
        ({"aspect": None}, 422, "invalid_request", "/aspect"),
        ({"aspect": "Axe"}, 422, "unknown_aspect", "/aspect"),
        ({"helpers": [mine("blade")]}, 422, "invalid_request", "/helpers/0/aspect"),
        ({"helpers": [bobs("Bow")]}, 403, "forbidden", "/helpers/0/character"),
        ({"target": None, "defender": bobs("Bow")}, 403, "forbidden", "/defender"),
        ({"modifier": 1}, 403, "forbidden", "/modifier"),
        ({"overload": 1}, 422, "needs_access", "/overload"),
        ({"aspect": "Psi", "overload": 3}, 422, "overload_too_high", "/overload"),
        (
            {"target": None, "obstacle": {"rank": 1, "overload": 2}},
            422,
            "overload_too_high",
            "/obstacle/overload",
        ),
        ({"obstacle": {"rank": 1}}, 422, "invalid_request", "/target"),
    ]:
        response = group.ann.send("POST", f"{mine.path}/contests", {"aspect": "Blade", "target": 9, **body})
        refused(response, status, code, pointer)


def test_the_table_decides_how_far_overload_goes(group):
    sheet = Sheet(group, aspects(Blade=6, Rage={"rank": 1, "grants": ["Overload"], "armor": True}))
    contests, body = f"{sheet.path}/contests", {"aspect": "Blade", "overload": 1, "target": 9}
    group.gm.patch(
        "", {"settings": {"aspects": {"overload_crosses_access": True, "overload_needs_source": True}}}
    )
    assert group.gm.post(contests, body)["data"]["result"]["attacker"]["notation"] == "7d8"
    sheet.harm("Rage", 1)
    refused(group.gm.send("POST", contests, body), 422, "overload_needs_source")


def test_a_justified_aspect_rolls_past_access_at_its_limiters_current_rank(group):
    build = aspects(Fire={"rank": 8, "limited_by": "Psi"})
    sheet = Sheet(group, build, access="mundane", budget=10, template=aspects(Psi=8))
    sheet.harm("Psi", 1)
    data = group.gm.post(f"{sheet.path}/contests", {"aspect": "Fire", "target": 9})["data"]
    assert_subset(
        data, {"request": {"attacker": {"rank": 8, "limit": 7}}, "result": {"attacker": {"notation": "7d8"}}}
    )


def test_a_drafts_list_is_replaced_whole(group):
    draft = group.ann.post(CHARACTERS, {"name": "Ilya", "aspects": aspects(blade={"rank": 3, "trump": True})})
    path, blade = f"{CHARACTERS}/{draft['id']}", draft["aspects"][0]["id"]
    plain = group.ann.patch(path, {"aspects": aspects(Blade=3)})
    assert_subset(plain, {"spent": 3, "aspects": [{"id": blade, "name": "Blade", "trump": False}, {}]})
    swapped = group.ann.patch(path, {"aspects": [*aspects(Blade=1), {"id": blade, "name": "Axe", "rank": 3}]})
    assert [aspect["id"] == blade for aspect in swapped["aspects"]] == [False, True, False]


def test_an_npc_is_no_way_around_the_budget(group):
    pet = Sheet(group, aspects(Maw=2), group.ann, npc=True)
    upgrade = ("POST", f"{pet.path}/upgrades", {"aspects": aspects(Maw=10)})
    refused(group.ann.send(*upgrade), 403)
    assert_subset(group.gm.patch(pet.path, {"npc": False}), {"access": "ether", "remaining": 6})
    assert codes(group.ann.send(*upgrade)) == ["over_budget", "needs_access"]


def test_a_restored_budget_keeps_the_awards_and_covers_what_is_spent(group):
    sheet = Sheet(group, aspects(Blade=3), budget=3)
    group.gm.post(f"{sheet.path}/awards", {"points": 5, "reason": "Well played"})
    assert group.gm.patch(sheet.path, {"budget": None})["budget"] == 13
    assert codes(group.gm.send("PATCH", sheet.path, {"budget": 2})) == ["over_budget"]
