"""`/docs`, in a real browser."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.tour import API_KEY

DESKTOP, PHONE = {"width": 1280, "height": 720}, {"width": 390, "height": 800}
ACTIONS = "POST /v1/tables/{table_id}/d10/extended-actions"
JOBS = [
    "POST /v1/d10/checks",
    "POST /v1/aspects/contests",
    "POST /v1/aspects/prices",
    "POST /v1/tables",
    ACTIONS,
]
widths = pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])


@pytest.fixture
def open_docs(new_page):
    """A request to another host, or anything that the page's policy blocks, fails the test."""
    faults = []

    def open_docs(server, viewport=DESKTOP):
        page = new_page(viewport=viewport)
        page.set_default_timeout(60_000)
        page.on("request", lambda request: request.url.startswith(server.url) or faults.append(request.url))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.goto(f"{server.url}/docs")
        link(page, ACTIONS).wait_for()
        return page

    yield open_docs
    assert faults == []


def link(page, route):
    return page.get_by_role("link", name=route, exact=True)


def try_out(page, route):
    """Follows the introduction's link, and sends the example as it stands."""
    page.evaluate("location.hash = 'overview'")
    link(page, route).click()
    with page.expect_response(lambda response: "/v1/" in response.url) as answered:
        page.get_by_role("button", name="TRY", exact=True).click()
    assert answered.value.ok, answered.value.text()
    page.get_by_text(re.compile(f"Response Status: .*{answered.value.status}")).wait_for()
    return answered.value.json()


def bytes_loaded(page):
    return page.evaluate("performance.getEntries().reduce((sum, each) => sum + (each.transferSize ?? 0), 0)")


@widths
def test_the_first_screen_has_the_main_jobs_and_how_to_get_a_token(open_docs, sqlite_server, viewport):
    page = open_docs(sqlite_server, viewport)
    for shown in (*(link(page, route) for route in JOBS), page.get_by_text("Getting a token")):
        expect(shown).to_be_in_viewport(ratio=1)
    assert page.locator("main").evaluate("main => main.scrollWidth <= main.clientWidth")


def test_it_is_light_and_a_second_visit_loads_nothing_again(open_docs, sqlite_server):
    page = open_docs(sqlite_server)
    assert 200_000 < bytes_loaded(page) < 450_000
    page.reload()
    link(page, ACTIONS).wait_for()
    assert bytes_loaded(page) < 5000


@widths
def test_search_finds_a_summary_a_path_an_id_and_a_description(open_docs, sqlite_server, viewport):
    page = open_docs(sqlite_server, viewport)
    if viewport == PHONE:
        page.get_by_role("button", name="☰").click()
    found = page.locator(".nav-bar-path:visible")
    for typed, summary in {
        "Describe THIS ": "Describe this server",
        "/aspects/ladder": "Read the ladder of ranks",
        "check_readiness": "Tell whether the database answers",
        "labels change only": "Get a label for each status",
    }.items():
        page.get_by_placeholder("Filter").fill(typed)
        expect(found).to_have_text([re.compile(summary)])
    found.click()
    expect(page.locator("main").get_by_text("labels change only")).to_be_in_viewport()
    expect(page.locator("main").get_by_text("Operation id: get_words")).to_be_in_viewport()


@widths
def test_the_main_jobs_can_be_tried_without_typing(open_docs, sqlite_server, viewport):
    page = open_docs(sqlite_server, viewport)
    check, contest, price, table, action = (try_out(page, route) for route in JOBS)
    assert (check["successes"], contest["source"], table["table"]["name"]) == (2, "seeded", "Friday night")
    assert price["total"] > 0
    rolled = try_out(page, f"{ACTIONS}/{{action_id}}/rolls")
    assert rolled["data"]["action"]["id"] == action["id"]
    assert table["token"] not in json.dumps(page.context.storage_state()) + page.url


def test_a_server_with_keys_can_be_tried_too(open_docs, keyed_server):
    page = open_docs(keyed_server)
    page.locator("#link-auth").click()
    field = page.locator("input.api_key")
    field.fill(API_KEY)
    field.locator("+ button").click()
    try_out(page, "POST /v1/tables")
    assert try_out(page, ACTIONS)["status"] == "active"
