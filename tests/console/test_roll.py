"""The Roll and Build views."""

import json
import re
import shlex

from playwright.sync_api import expect

from tests.console.pages import answer, button, card, command, faces, field, fill, sent_to, with_faces
from tests.console.stage import seated_in
from tests.support.group import assert_subset


def test_the_odds_follow_the_inputs(visit):
    page = visit()
    fill(page, {"Dice pool": 1, "Difficulty (DC)": 1})
    expect(page.locator(".headline")).to_contain_text("30% to succeed")
    expect(page.locator(".columns li").first).to_contain_text("Successes 0: 70% exactly")
    field(page, "Dice pool").press("ArrowUp")
    expect(page.locator(".headline")).to_contain_text("51% to succeed")
    field(page, "Dice pool").clear()
    field(page, "Dice pool").press_sequentially("-1")
    expect(page.locator(".headline")).to_contain_text("Dramatic failure 10%")

    field(page, "Contest").check()
    fill(page.get_by_role("group", name="Attacker"), {"Rank": 1})
    field(page, "A number").check()
    fill(page, {"Target": 4})
    expect(page.locator(".headline")).to_contain_text("50% to win")
    fill(page, {"Overload": 5})
    expect(page.get_by_role("alert")).to_contain_text("overload by at most 1")


def test_a_roll_shows_each_die_and_explains_its_total(visit):
    page = visit()
    with_faces(page, "d10/checks", 10, 1, 10, 10, 4, 8)
    fill(page, {"Dice pool": 3, "Bonus successes": 2, "Lost successes": 1})
    field(page, "Dice pool").press("Enter")
    expect(page.locator(".sum")).to_have_text("4 on the dice − 1 lost + 2 bonus = 5 successes")
    assert [faces(chain) for chain in page.locator(".dice > span").all()] == [[10, 10, 8], [1], [10, 4]]
    expect(page.get_by_role("img", name="d10: 8, Success, extra die").locator(".icon")).to_be_visible()


def test_an_extended_action_is_rolled_period_by_period(visit):
    page = visit()
    field(page, "Extended").check()
    fill(page, {"Dice pool": 1, "Difficulty (DC)": 500, "Deadline, periods": 2})
    for seen in ("Period 1", "Out of time", "Period 1"):
        button(page, "Roll a period").click()
        expect(page.locator(".outcomes > li").first).to_contain_text(seen)


def test_the_command_line(visit):
    page = visit()
    for number, example in enumerate(page.locator(".examples button").all_text_contents(), 1):
        command(page, example)
        expect(page.locator(".outcomes > li")).to_have_count(number)
    command(page, "1d0")
    expect(page.get_by_role("alert")).to_contain_text("sides")
    expect(field(page, "Command")).to_have_value("1d0")
    field(page, "Language").select_option("zh-Hans")
    button(page, "执行").click()
    expect(page.get_by_role("alert")).to_contain_text("骰子面数")
    field(page, "指令").press("ArrowUp")
    expect(field(page, "指令")).to_have_value(example)


def test_the_builder_prices_and_its_curl_is_the_same_request(visit, sqlite_server):
    page = visit("#/build", permissions=["clipboard-read", "clipboard-write"])
    rows = page.locator(".aspect-row")
    expect(page.locator(".headline")).to_contain_text("13 points")
    fill(rows.nth(0), {"Aspect": ""})
    fill(rows.nth(1), {"Aspect": "It's $HOME", "Rank": 8, "Trump": True})
    expect(page.locator(".price strong")).to_have_text(["—", "20", "2"])
    expect(rows.nth(1).locator(".violation")).to_contain_text("needs empyrean access")
    expect(rows.nth(2).locator(".violation")).to_have_count(0)
    expect(page.locator(".price-summary .violation")).to_contain_text("budget")

    button(page, "Copy as curl").click()
    expect(button(page, "Copied")).to_be_visible()
    program, url, *_, body = shlex.split(page.evaluate("navigator.clipboard.readText()"))
    assert program == "curl"
    price = sqlite_server.http.post(url, json=json.loads(body)).json()
    assert (price["total"], price["items"][0]["name"]) == (22, "It's $HOME")

    field(page, "Language").select_option("ru")
    page.reload()
    expect(page.locator(".headline")).to_contain_text("22 кости")
    [_, too_high] = sqlite_server.http.post(url, json=json.loads(body), params={"locale": "ru"}).json()[
        "violations"
    ]
    assert "ранга 8" in too_high["text"]
    expect(rows.nth(1).locator(".violation")).to_have_text(too_high["text"])


def test_an_outage_is_shown_until_it_ends(visit):
    page = visit()
    expect(page.locator(".headline")).to_be_visible()
    page.context.set_offline(True)
    fill(page, {"Dice pool": 2, "Difficulty (DC)": 1})
    expect(page.get_by_role("alert")).to_contain_text("The server did not answer")
    page.context.set_offline(False)
    expect(page.locator(".headline")).to_contain_text("51%")


def test_an_extended_action_keeps_its_progress(visit):
    page = visit()
    field(page, "Extended").check()
    fill(page, {"Dice pool": 1, "Difficulty (DC)": 2, "Deadline, periods": 2, "Never": True})
    expect(page.locator(".headline")).to_contain_text("9% to finish")
    rolled = [8]
    page.route(
        "**/rolls?*",
        lambda route: route.continue_(post_data=route.request.post_data_json | {"faces": rolled}),
    )
    button(page, "Roll a period").click()
    expect(page.locator(".headline")).to_contain_text("30% to finish")
    expect(field(page, "Difficulty (DC)")).to_be_disabled()

    fill(page, {"Dice pool": 2})
    page.reload()
    expect(page.locator(".practice")).to_contain_text("1 / 2")
    expect(page.locator(".headline")).to_contain_text("51% to finish")
    rolled.append(3)
    button(page, "Roll a period").click()
    expect(page.locator(".outcomes > li")).to_contain_text([re.compile("Period 2.*Completed")])

    fill(page, {"Difficulty (DC)": 9})
    button(page, "Roll a period").click()
    expect(page.locator(".practice")).to_contain_text("1 / 9")
    button(page, "Abandon").click()
    answer(page, "Abandon")
    expect(field(page, "Difficulty (DC)")).to_be_enabled()

    page.get_by_role("link", name="Table").click()
    page.get_by_role("link", name="Practice").click()
    expect(card(page, "Practice")).to_contain_text("Abandoned")


def test_a_practice_table_is_replaced_once_deleted(visit, sqlite_server):
    page = visit()
    field(page, "Extended").check()
    button(page, "Roll a period").click()
    expect(page.locator(".outcomes")).to_contain_text("Period 1")
    seated_in(page, sqlite_server.http).delete()
    button(page, "Roll a period").click()
    expect(page.locator(".outcomes > li")).to_contain_text(["Period 1", "Period 1"])
    page.get_by_role("link", name="Table").click()
    expect(page.locator(".seat")).to_have_count(1)


def test_the_overload_advice_is_in_words_and_says_what_it_leaves_out(visit, sqlite_server):
    page = visit()
    field(page, "Contest").check()
    attacker, advice = page.get_by_role("group", name="Attacker"), page.locator(".advice")
    fill(attacker, {"Rank": 1})
    expect(advice).to_contain_text("Do not overload now")
    duel = {"attacker": {"rank": 6, "trump": True}, "defender": {"rank": 7}}
    best = sqlite_server.http.post("/v1/aspects/conflicts/odds", json=duel).json()["best_overload"]
    fill(attacker, {"Rank": 6, "Trump": True})
    fill(page.get_by_role("group", name="Defender"), {"Rank": 7})
    expect(advice).to_contain_text(f"Overload by {best} now")
    expect(advice).not_to_contain_text("leaves out")
    fill(attacker, {"Access": "Ether"})  # it reaches no higher than this rank
    expect(advice).to_contain_text("Do not overload now")
    button(attacker, "Add").click()
    expect(advice).to_contain_text("leaves out helpers, modifiers")


def test_a_raised_aspect_keeps_what_the_template_gave(visit):
    page = visit("#/build")
    prices, terms = sent_to(page, "/prices"), page.locator(".terms")
    terms.get_by_text("Template").click()
    for name in ("DUELLIST", "Cloak"):
        button(terms, "Add an Aspect").click()
        row = terms.locator(".aspect-row").last
        fill(row, {"Aspect": name})
        row.get_by_text("More").click()
        fill(row, {"Armour": True, "Tags that it grants, with commas": "silver"})
    fill(row, {"Rank": 2, "Limited by": "DUELLIST"})
    fill(terms.locator(".aspect-row").first, {"Limited by": "Cloak"})

    summary, raised = page.locator(".price-summary"), page.locator(".aspect-row").nth(1)
    expect(summary).to_contain_text("Rules broken: 2")
    expect(summary.locator(".violation")).to_contain_text(["Cloak"])
    expect(raised.locator("summary")).to_contain_text(re.compile("Armour.*silver"))
    assert_subset(prices[-1]["aspects"][1], {"rank": 3, "armor": True, "grants": ["silver"]})

    raised.get_by_text("More").click()
    with page.expect_request("**/prices?*") as request:
        fill(raised, {"Armour": False})
    assert_subset(request.value.post_data_json["aspects"][1], {"armor": False, "grants": ["silver"]})
