import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.group import CHECKS, Group

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def join(page, sqlite_server):
    """Opens the page on an origin of its own, and joins."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=EXAMPLES)) as site:
        threading.Thread(target=site.serve_forever, args=[0.01], daemon=True).start()

        def join(table_id, token):
            page.goto(f"http://localhost:{site.server_port}/tabletop.html")
            for label, value in {"Server": sqlite_server.url, "Table id": table_id, "Token": token}.items():
                page.get_by_label(label).fill(value)
            page.get_by_role("button", name="Join").click()

        yield join
        site.shutdown()


def test_it_rolls_and_follows_the_feed(page, join, sqlite_server):
    group, lines, urls = Group(sqlite_server.http), page.get_by_role("listitem"), []
    page.on("request", lambda request: urls.append(request.url))
    join(group.id, group.ann.token)
    expect(lines).to_have_text(["member.added", "table.created"], timeout=30_000)

    page.get_by_label("Label").fill("<b>爬牆</b>")
    page.get_by_role("button", name="Roll").click()
    expect(lines).to_have_count(3, timeout=30_000)
    event = group.gm.get("/events/3")
    faces = " ".join(str(die["face"]) for die in event["data"]["result"]["dice"])
    expect(lines.first).to_contain_text(f"<b>爬牆</b>: {faces},")
    assert event["member_id"] == group.ann.id and event["proof"]["client_seed"]

    group.gm.post(CHECKS, {"pool": 1, "visibility": "blind"})
    expect(lines.first).to_have_text("hidden", timeout=30_000)
    assert any("?ticket=" in url for url in urls)
    assert not any(group.ann.token in url for url in urls)


def test_it_can_read_a_problem(page, join, sqlite_server):
    join(Group(sqlite_server.http).id, "wrong")
    expect(page.get_by_role("status")).to_contain_text("token that is still valid", timeout=30_000)
