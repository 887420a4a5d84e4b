"""A fight in Infinite Horror, with a GM on a laptop and a player on a phone."""

from playwright.sync_api import expect

from tests.console.d10_stage import Party
from tests.console.pages import (
    PHONE,
    answer,
    button,
    card,
    double_tap,
    entry,
    field,
    fill,
    live_badge,
    losing_the_answer,
    manage,
    on_screen,
    open_tab,
    sent_to,
    tab_to,
    unfold,
)
from tests.support.group import COMBATS

FACES = "Faces of physical dice, in order"


def test_a_fight_with_private_foes(seat, sqlite_server):
    party = Party(sqlite_server.http)
    gm, ann = seat(party.gm), seat(party.ann, **PHONE)
    dialog = gm.get_by_role("dialog")

    open_tab(gm, "Sheets")
    button(gm, "New sheet").click()
    fill(
        dialog, {"Paste a sheet": "Name: Ghoul\nStrength 3, Brawl 2", "Private": True, "Public name": "Shade"}
    )
    expect(field(dialog, "Brawl")).to_have_value("2")
    answer(gm, "Create")
    manage(card(gm, "Ghoul"), "Copy")
    answer(gm, "Copy")
    expect(card(gm, "Ghoul 2")).to_contain_text("known as “Shade 2”")
    manage(card(gm, "Lin"), "Effects")
    button(dialog, "Add an effect").click()
    answer(gm, "Save", {"Effect": "Haste", "Rounds that it lasts": 2})

    open_tab(gm, "Scene")
    button(gm, "New combat").click()
    fill(dialog, {"Oleg": False, "Hound": True, "Ghoul": True})
    unfold(dialog, "More")
    fill(dialog.get_by_role("group", name="Surprised"), {"Hound": True})
    answer(gm, "Roll initiative", {FACES: "9 1 8"})
    fight, gms_fight = card(ann, "Combat"), card(gm, "Combat")
    order, acting = fight.locator(".order > li"), fight.locator("[aria-current]")
    expect(order).to_have_text(
        ["15LinHaste · 1 roundMana 4/6 Health 7/7 ", "10ShadeUnhurt", "3HoundFlat-footedHealth 41/41 "]
    )
    expect(fight.locator("header")).to_contain_text("Surprise round · Lin actsYour turn")
    [combat] = party.gm.get(COMBATS)["items"]
    path = f"{COMBATS}/{combat['id']}"

    # A target and a weapon are chosen, and the attack is made, by keyboard.
    attack, preview, last = button(fight, "Attack"), fight.locator(".preview"), fight.locator(".last-roll")
    tab_to(field(fight, "Shade"))
    ann.keyboard.press("ArrowRight")
    expect(preview).to_contain_text("Dexterity 4 + Firearms 2 + Weapon 2 = 8 dice")
    expect(preview).to_contain_text("94.2% to wound")
    ann.keyboard.press("ArrowLeft")
    expect(fight).to_contain_text("Its sheet is private, so there are no odds")
    tab_to(attack)
    ann.keyboard.press("Enter")
    expect(last).to_contain_text("Lin attacks Shade · Pistol")
    expect(attack).to_be_focused()
    on_screen(attack, last.locator(".dice"))
    expect(last.locator(".working")).to_have_count(0)
    expect(gms_fight.locator(".last-roll")).to_contain_text("− Defence 1 = 7 dice")
    expect(entry(ann, party.seq)).to_contain_text("Verified")
    ann.reload()
    expect(last).to_contain_text("Lin attacks Shade · Pistol")
    assert "Ghoul" not in ann.locator("#app").text_content()
    party.gm.post(f"/events/{party.seq}/undo")
    expect(last).to_be_hidden()
    ann.reload()  # the undone sheet must be in before the press: a newer one takes "Try again" away
    expect(live_badge(ann)).to_be_visible()

    field(fight, "Hound").check()
    fill(fight, {"Spend willpower": True})
    with losing_the_answer(ann, "/attacks?"):
        attack.tap()
    expect(last).to_contain_text("Lin attacks Hound")
    assert party.read(party.lin)["derived"]["willpower_left"] == 3
    field(fight, "Hex").check()
    attack.tap()
    expect(last).to_contain_text("Fails with no roll")

    # Neither page hears of what follows. An attack does not stop a turn's end, and a second end is refused.
    button(fight, "Parry").tap()
    expect(gms_fight.locator("[aria-current]")).to_contain_text("Parry")
    expect(acting).to_contain_text("Parry")
    for page in (ann, gm):
        page.route("**/sync?*", lambda route: route.abort())
        page.evaluate("dispatchEvent(new Event('online'))")  # which makes it connect again
        expect(live_badge(page)).to_be_hidden()
    party.do(party.oleg, "attacks", defender=party.hound, faces=[2])
    ends = sent_to(ann, "/next")
    with ann.expect_response(lambda answer: "/next?" in answer.url and answer.ok):
        double_tap(ann, button(fight, "End the turn"))
    button(gms_fight, "End the turn").click()
    expect(gms_fight.get_by_role("alert")).to_have_text("That turn is over already.")
    for page in (ann, gm):
        page.unroute("**/sync?*")
    expect(gm.locator(".entry").first).to_contain_text("the turn of “Ghoul”")
    expect(acting).to_contain_text("Shade")
    expect(button(fight, "End the turn")).to_have_count(0)
    assert len(ends) == 2

    # The GM overrules the defence, and the target that falls is not kept.
    expect(field(gms_fight, "Attacker")).to_have_value(party.gm.get(path)["order"][1]["character"])
    field(gms_fight, "Lin").check()
    unfold(gms_fight, "More")
    fill(gms_fight, {"Flat-footed": "Yes", FACES: "10 9 9 9 9 8"})
    button(gms_fight, "Attack").click()
    expect(last).to_contain_text("Shade attacks Lin")
    expect(last).to_contain_text("Bashing +5")
    expect(order.first).to_contain_text("Health 2/7")
    party.do(party.lin, "damage", bashing=2)
    expect(field(gms_fight, "Lin · Unconscious")).not_to_be_checked()
    expect(attack).to_have_count(0)

    button(gms_fight, "End the turn").click()
    expect(fight.locator("header")).to_contain_text("Round 1 · Lin acts")
    expect(order.first).not_to_contain_text("Haste")
    button(fight, "Delay").tap()
    answer(ann, "Delay")
    expect(order.locator(".initiative")).to_have_text(["10", "9", "3"])

    manage(gms_fight, "Add a fighter")
    answer(gm, "Add", {"Fighter": "Someone with no sheet", "Name": "The lift", "Initiative total": 1})
    manage(gms_fight, "Surprise")
    answer(gm, "Surprise", {"Fighter": "Lin"})
    manage(gms_fight, "Take out")
    answer(gm, "Take out", {"Fighter": "Hound"})
    expect(order).to_contain_text(["Shade", "Flat-footed", "The lift"])
    manage(gms_fight, "End the combat")
    answer(gm, "End the combat")
    expect(fight).to_contain_text("Over")
    expect(ann.locator(".alarm")).to_be_hidden()

    # Only those who see a private attacker's working learn its weapon.
    seq = party.do(party.zombie, "attacks", defender=party.hound, weapon="Claw")["seq"]
    expect(entry(gm, seq)).to_contain_text("Zombie attacks Hound · Claw")
    expect(entry(ann, seq)).to_contain_text("A shape attacks Hound")
    expect(entry(ann, seq)).not_to_contain_text("Claw")

    # A new combat is answered with no event, yet its dice must have used this browser's seed.
    gm.route(
        "**/combats?locale*",
        lambda route: route.continue_(post_data=route.request.post_data_json | {"client_seed": "mine"}),
    )
    button(gm, "New combat").click()
    answer(gm, "Roll initiative")
    expect(gm.locator(".alarm")).to_contain_text("did not use the seed")


def test_the_tracker_shows_a_shared_turn_and_what_anyone_sees(seat, sqlite_server):
    party = Party(sqlite_server.http)
    pack = {"character": party.zombie, "sharing": [party.hound]}
    party.gm.post(COMBATS, {"name": "Pack", "fighters": [pack]})
    party.do(party.zombie, "conditions", condition="burning")
    fight = card(seat(party.ann), "Pack")
    shape = fight.locator(".order > li", has_text="A shape")
    expect(fight.locator("[aria-current]")).to_have_count(2)
    expect(shape).to_contain_text("burning", ignore_case=True)
    party.do(party.zombie, "damage", aggravated=99)
    expect(shape).to_contain_text("dead", ignore_case=True)
    expect(shape).not_to_contain_text("wounded", ignore_case=True)
