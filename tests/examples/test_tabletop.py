import pytest
from playwright.sync_api import expect

from tests.support.group import CHECKS, Group


@pytest.fixture
def join(page, site):
    def join(table_id, token):
        page.goto(f"{site}/tabletop.html")
        for label, value in {"Table id": table_id, "Token": token}.items():
            page.get_by_label(label).fill(value)
        page.get_by_role("button", name="Join").click()

    return join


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
