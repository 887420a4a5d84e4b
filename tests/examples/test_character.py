"""The character screen, on a phone and from another origin, at the table that its guide makes."""

import re
import subprocess
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.support.group import COMBATS, D10_CHARACTERS, Caller

EXAMPLES = Path(__file__).parents[2] / "examples"
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True, "locale": "en-GB"}

expect.set_options(timeout=20_000)


@pytest.fixture
def game(node, new_page, site, sqlite_server):
    """Ann has signed in on her phone."""
    said = subprocess.check_output([node, EXAMPLES / "stairwell.js", sqlite_server.url], text=True)
    code, table_id, token = re.search(r"code: (\S+)\n.*/join/(\w+)/(\S+)", said).groups()
    gm, page = Caller(sqlite_server.http, table_id, token), new_page(**PHONE)
    mei, ghoul = (each["id"] for each in gm.get(D10_CHARACTERS)["items"])
    page.goto(f"{site}/character.html")
    join(page, code)
    expect(page.get_by_role("status")).to_have_text("live")
    expect(page.get_by_label("Health 8/8")).to_be_visible()
    expect(page.locator("body")).not_to_have_attribute("inert", "")  # it ignores taps just after Join
    return SimpleNamespace(
        page=page,
        gm=gm,
        ann=gm.get("/members")["items"][1]["id"],
        mei=mei,
        ghoul=ghoul,
        fighters=page.get_by_role("listitem"),
        button=lambda name: page.get_by_role("button", name=name),
    )


def join(page, code, name=""):
    expect(page.locator("body")).not_to_have_attribute("inert", "")
    page.get_by_label("code").fill(code)
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Join").tap()


def requests_of(page):
    """Gathers what the page asks of the API, less the browser's own CORS preflights."""
    asked = []
    page.on("request", lambda each: "/v1/" in each.url and asked.append(each.url.partition("?")[0]))
    return asked


def wound(game, amount):
    return game.gm.post(f"{D10_CHARACTERS}/{game.mei}/damage", {"lethal": amount})


def test_it_paints_after_one_call(game):
    held, asked = [], requests_of(game.page)
    game.page.route(re.compile(r"/v1/(?!.*/sync\?)"), lambda route: held.append(route))
    game.page.reload()
    expect(game.fighters).to_contain_text(["Lin Mei", "A shape"])
    expect(game.page.get_by_label("health 8/8")).to_be_visible()
    expect(game.button("End the turn")).to_be_visible()
    assert sum(url.endswith("/sync") for url in asked) == 1
    assert game.page.evaluate("document.documentElement.scrollWidth") == 390
    for route in held:
        route.abort()


def test_another_players_attack_costs_no_request(game, sqlite_server):
    added = game.gm.post("/members", {"name": "Bob", "role": "player"})
    bob = Caller(sqlite_server.http, game.gm.table_id, added["token"])
    sheet = {"attributes": {"strength": 5}, "skills": {"brawl": 5}}
    oleg = game.gm.post(
        D10_CHARACTERS, {"name": "<b>Oleg</b>", "owner": added["member"]["id"], "sheet": sheet}
    )
    [combat] = game.gm.get(COMBATS)["items"]
    game.gm.post(f"{COMBATS}/{combat['id']}/fighters", {"character": oleg["id"], "faces": [1]})
    shape = game.fighters.filter(has_text="A shape")
    expect(game.fighters.filter(has_text="<b>Oleg</b>")).to_be_visible()
    expect(shape).to_contain_text("unhurt", ignore_case=True)

    asked, attacks = requests_of(game.page), f"{D10_CHARACTERS}/{oleg['id']}/attacks"
    bob.post(attacks, {"defender": game.ghoul, "modifier": 100})  # too many dice to miss
    expect(game.page.get_by_role("log")).to_contain_text("attacks “A shape”")
    expect(shape).to_contain_text("wounded")
    assert asked == []


def test_its_buttons_play_and_follow_the_turn(game):
    game.button("Dexterity 4").tap()
    expect(game.page.get_by_role("log").locator("p").first).to_contain_text("Dexterity")
    game.button("Knife").tap()
    game.button("Attack").tap()
    expect(game.page.get_by_role("log")).to_contain_text("“Lin Mei” attacks “A shape” with “Knife”")
    game.button("End the turn").tap()
    expect(game.page.locator("[aria-current=true]")).to_contain_text("A shape")
    expect(game.button("End the turn")).to_be_hidden()
    assert game.gm.get("/events", type="d10.*")["items"][-2]["proof"]["client_seed"]


def test_a_double_tap_rolls_once(game):
    game.page.clock.install()
    game.page.clock.pause_at(time.time() + 5)  # so that the taps are close together on a slow machine too
    box, asked = game.button("Dexterity 4").bounding_box(), requests_of(game.page)
    for _ in range(2):
        game.page.touchscreen.tap(box["x"] + 9, box["y"] + 9)
        expect(game.page.get_by_role("log")).to_contain_text("Dexterity")
    game.gm.post("/notes", {"text": "That is all"})
    expect(game.page.get_by_role("log")).to_contain_text("That is all")
    assert len(asked) == 1


def test_lost_answers_cost_no_second_roll_and_no_code(game, site):
    page, seq = game.page, game.gm.get("")["seq"]

    def lose_answers(path, action):
        page.route(f"**{path}?*", lambda route: route.fetch() and route.abort())
        action()
        expect(page.get_by_role("alert")).to_contain_text("may have happened already")
        page.unroute_all()

    lose_answers("/checks", game.button("Dexterity 4").tap)
    with page.expect_response("**/checks?*") as answered:
        game.button("Try again").tap()
    assert answered.value.json()["seq"] == game.gm.get("")["seq"] == seq + 1

    code = game.gm.post("/members/me/pairing-codes")["code"]
    page.goto(f"{site}/character.html?second")
    lose_answers("/accept", lambda: join(page, code))
    join(page, code)
    expect(page.get_by_text("GM, GM")).to_be_visible()
    page.goto(f"{site}/character.html")
    expect(page.get_by_text("Ann, Player")).to_be_visible()


def test_it_is_right_after_going_offline_an_undo_and_a_promotion(game):
    page, gm = game.page, game.gm
    page.context.set_offline(True)
    expect(page.get_by_role("status")).to_have_text("offline")
    seq = wound(game, 3)["seq"]
    expect(page.get_by_label("Health 8/8")).to_be_visible()
    page.context.set_offline(False)
    expect(page.get_by_label("Health 5/8")).to_be_visible()
    expect(page.get_by_role("status")).to_have_text("live")

    gm.post(f"/events/{seq}/undo")
    expect(page.get_by_label("Health 8/8")).to_be_visible()

    expect(game.button("End the combat")).to_be_hidden()
    gm.patch(f"/members/{game.ann}", {"role": "gm"})
    expect(game.fighters).to_contain_text(["Lin Mei", "Ghoul"])
    expect(game.button("End the combat")).to_be_visible()
    gm.patch(f"/members/{game.ann}", {"role": "spectator"})
    expect(game.fighters).to_contain_text(["Lin Mei", "A shape"])
    expect(page.get_by_role("button", name=re.compile("End|Attack|Dexterity"))).to_have_count(0)

    followed = page.locator("main").inner_text()
    page.reload()
    expect(page.locator("main")).to_have_text(followed, use_inner_text=True)


def test_an_ended_seat_asks_for_a_code_and_an_invitation_gives_another(game):
    game.gm.delete(f"/members/{game.ann}")
    expect(game.page.get_by_role("alert")).to_contain_text("token")
    expect(game.fighters).to_have_count(0)
    code = game.gm.post("/invitations", {"role": "player"})["code"]
    join(game.page, code, "GM")
    expect(game.page.get_by_role("alert")).to_contain_text("pairing code")
    join(game.page, code, "Cy")
    expect(game.page.get_by_text("Cy, player")).to_be_visible()
