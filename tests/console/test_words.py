"""The console's own texts in each language, and the server's."""

import json
import re

import pytest
from playwright.sync_api import expect

from rollwright.text.browser_words import console_words
from tests.console.pages import button, entry, field, fill
from tests.support.group import ACTIONS, CHECKS, Group

# Names, abbreviations that players use in every language, notation, and a tag that is typed as it is.
NOT_ENGLISH = {
    "Rollwright",
    "English",
    "API",
    "JSON",
    "curl",
    "NPC",
    "QR",
    "ST",
    "ww",
    "asp",
    "overload",
    "Discord",
}


def english_in(text):
    return set(re.findall(r"[A-Za-z]{2,}", re.sub(r"\{\w+\}|\b[0-9a-f]{32,}\b", "", text))) - NOT_ENGLISH


def test_no_translation_has_english_in_it():
    for message, translations in json.loads(console_words())["messages"].items():
        assert not english_in(str(translations)), message


@pytest.mark.parametrize(
    ("locale", "counted", "label"),
    [
        ("en", "0 dice, 1 die, 1.5 dice, 2 dice, 5 dice, 11 dice, 21 dice", "Roll"),
        ("ru", "0 костей, 1 кость, 1.5 кости, 2 кости, 5 костей, 11 костей, 21 кость", "Бросить"),
        ("zh-TW", "0 顆骰子, 1 顆骰子, 1.5 顆骰子, 2 顆骰子, 5 顆骰子, 11 顆骰子, 21 顆骰子", "擲骰"),
    ],
)
def test_plurals_contexts_and_a_message_that_is_not_translated_yet(visit, locale, counted, label):
    texts = visit("?sources", locale=locale).evaluate("""async () => {
        const { t, tn } = await import("./console/core/i18n.js");
        const counted = [0, 1, 1.5, 2, 5, 11, 21].map((n) => tn("{n} die", "{n} dice", n));
        return [counted.join(", "), t("verb|Roll"), t("verb|Greet {name}", { name: "{n} $&" })];
    }""")
    assert texts == [counted, label, "Greet {n} $&"]


def test_a_change_of_language_leaves_no_english(seat, sqlite_server):
    group = Group(sqlite_server.http, name="Стол", gm_name="Аня")
    group.gm.post(CHECKS, {"pool": 3})
    action = group.gm.post(ACTIONS, {"name": "Замок", "pool": 3, "dc": 9, "period": {"amount": 3}})
    page = seat(group.gm)
    expect(page.locator("main")).to_contain_text("3 rounds a roll")
    page.get_by_role("link", name="Roll", exact=True).click()
    fill(page, {"Dice pool": 3, "Difficulty (DC)": ""})
    expect(page.locator(".headline")).to_contain_text("1 success on average")
    button(page, "Roll").click()
    expect(page.locator(".outcomes")).to_contain_text("success")

    def check(ready):
        expect(page.locator("main")).to_contain_text(ready)
        assert not english_in(page.locator("#app").inner_text())
        assert not english_in(" ".join(box.input_value() for box in page.get_by_role("textbox").all()))

    field(page, "Language").select_option("ru")
    check("1 успех в среднем")
    page.get_by_role("link", name="Персонаж").click()
    check("13 костей")
    fill(page.locator(".aspect-row").first, {"Ранг": 9})
    check("Для ранга 9")
    page.get_by_role("link", name="Стол").click()
    page.locator(".proof summary").click()
    check("3 раунда на бросок")
    button(entry(page, 3), "Отменить").click()
    group.gm.patch(f"{ACTIONS}/{action['id']}", {"pool": 4})
    button(page.get_by_role("dialog"), "Отменить").click()
    expect(page.get_by_role("alert")).to_contain_text("пул: 3 → 4")
    assert not english_in(page.get_by_role("dialog").inner_text())


def test_a_refusal_and_a_warning_are_shown_in_the_servers_words(seat, group):
    page = seat(group.gm, locale="ru")

    def run(text):
        """Gives the server's own answer to the same command."""
        field(page, "Команда").fill(text)
        button(page, "Ввод").click()
        return group.http.post("/v1/commands", json={"text": text, "locale": "ru"}).json()

    def warns_once(text, scope):
        [warning] = run(text)["warnings"]
        expect(scope).to_contain_text(warning["text"])
        assert scope.inner_text().count(warning["text"]) == 1

    for text in ("2к6 атака +2", "шансы 7a10 атака +2", "7a10 атака сл 3"):
        warns_once(text, page.locator(".panel-log"))
    expect(entry(page, 3).locator(".notice")).to_contain_text("7a10>=3?")

    page.get_by_role("link", name="Бросок", exact=True).click()
    expect(page.locator(".panel-log")).to_be_hidden()
    warns_once("2к6 атака +2", page.locator(".outcomes"))
    refusal = run("1к0")
    expect(page.get_by_role("alert")).to_have_text(refusal["text"])
