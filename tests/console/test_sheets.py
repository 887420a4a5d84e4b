"""Editing a stored character."""

from playwright.sync_api import expect

from tests.console.pages import button, turn_to
from tests.console.stage import aspect
from tests.support.group import CHARACTERS


def test_only_a_gm_is_offered_an_npcs_upgrade(seat, group):
    group.gm.post(
        CHARACTERS, {"name": "Dog", "npc": True, "owner": group.ann.id, "aspects": [aspect("Nose", 2)]}
    )
    for member, offers in ((group.ann, 0), (group.gm, 1)):
        page = seat(member)
        turn_to(page, "Sheets")
        page.get_by_text("Manage").click()
        expect(button(page, "Edit")).to_be_visible()
        expect(button(page, "Upgrade")).to_have_count(offers)
