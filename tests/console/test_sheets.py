"""Editing a stored character."""

import pytest
from playwright.sync_api import expect

from tests.console.pages import answer, button, card, fill, manage, open_tab
from tests.console.stage import aspect
from tests.support.group import CHARACTERS


def test_only_a_gm_is_offered_an_npcs_upgrade(seat, group):
    group.gm.post(
        CHARACTERS, {"name": "Dog", "npc": True, "owner": group.ann.id, "aspects": [aspect("Nose", 2)]}
    )
    for member, offers in ((group.ann, 0), (group.gm, 1)):
        page = seat(member)
        open_tab(page, "Sheets")
        page.get_by_text("Manage").click()
        expect(button(page, "Edit")).to_be_visible()
        expect(button(page, "Upgrade")).to_have_count(offers)


@pytest.mark.parametrize(
    ("verb", "confirm", "typed", "expected"),
    [("Edit", "Save", {"Aspect": "Cloak"}, ("Cloak", 2)), ("Upgrade", "Upgrade", {"Rank": 3}, ("Coat", 3))],
)
def test_a_change_made_while_the_dialog_is_open_stays(seat, group, verb, confirm, typed, expected):
    sheet = {"name": "Vesper", "owner": group.ann.id, "aspects": [aspect("Coat", 2), aspect("Sword", 1)]}
    hero = group.gm.post(CHARACTERS, sheet)
    page, path = seat(group.ann), f"{CHARACTERS}/{hero['id']}"
    open_tab(page, "Sheets")
    manage(card(page, "Vesper"), verb)
    group.gm.patch(
        path, {"aspects": [{"id": hero["aspects"][0]["id"], "armor": True, "description": "Oiled"}]}
    )
    expect(card(page, "Vesper")).to_contain_text("Oiled")
    fill(page.locator(".aspect-row").first, typed)
    answer(page, confirm)
    coat = group.gm.get(path)["aspects"][0]
    assert [coat[name] for name in ("name", "rank", "armor", "description")] == [*expected, True, "Oiled"]


@pytest.mark.parametrize("maker", ["ann", "gm"], ids=["draft", "approved"])
def test_a_limit_follows_its_aspects_new_name(seat, group, maker):
    aspects = [aspect("Nerve", 3), aspect("Aim", 2, limited_by="Nerve")]
    getattr(group, maker).post(CHARACTERS, {"name": "Vesper", "owner": group.ann.id, "aspects": aspects})
    page = seat(group.ann)
    open_tab(page, "Sheets")
    manage(card(page, "Vesper"), "Edit")
    for name in ("", "Aim", "Aimless calm"):
        fill(page.locator(".aspect-row").first, {"Aspect": name})
    answer(page, "Save")
    expect(card(page, "Vesper")).to_contain_text("Limited by: Aimless calm")
