"""What a visit fetches, and what a browser runs after an upgrade."""

import shutil
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

import rollwright
from tests.console.pages import button, field, live_badge
from tests.support.group import Group
from tests.support.servers import ROLLWRIGHT, Server

CHANGES = {
    "console/main.js": 'document.body.dataset.script = "new";',
    "sdk/client.js": 'document.body.dataset.client = "new";',
    "console/styles/theme.css": "body { --release: new; }",
}
WHAT_RUNS = """() => [
    document.body.dataset.script, document.body.dataset.client,
    getComputedStyle(document.body).getPropertyValue("--release"),
]"""


def next_release(folder):
    """The command that runs a copy of the package, with another version and three changed files."""
    installed = Path(rollwright.__file__).parent
    package = shutil.copytree(installed, folder / "app/rollwright")
    (folder / "alembic").symlink_to(installed.parents[1] / "alembic")
    for name, addition in CHANGES.items():
        with (package / name).open("a", encoding="utf-8") as file:
            file.write(addition)
    (about := package.with_name("rollwright-99.0.dist-info")).mkdir()
    (about / "METADATA").write_text("Name: rollwright\nVersion: 99.0\n", encoding="utf-8")
    return ["env", f"PYTHONPATH={package.parent}", ROLLWRIGHT]


def test_a_table_opens_with_no_file_but_the_page_and_one_sync(visit, group, sqlite_server):
    page, asked = visit(None), []
    page.on("request", lambda request: asked.append(urlsplit(request.url).path))
    page.goto(f"{sqlite_server.url}/#/join/{group.id}/{group.ann.token}")
    expect(live_badge(page)).to_be_visible()
    assert {path for path in asked if not path.startswith("/v1/")} == {"/", "/console/icon.svg"}
    assert asked.count(f"/v1/tables/{group.id}/sync") == 1


def test_an_upgrade_leaves_no_stale_file_in_use(seat, new_database, tmp_path):
    database = new_database("sqlite")
    with Server(database) as old:
        page = seat(Group(old.http).ann, old.url)
        address = page.url
        field(page, "Command").fill("half typed")
        (cached := page.context.new_page()).goto(address)
        assert cached.evaluate("performance.getEntriesByType('navigation')[0].transferSize") < 1000
        cached.close()

    new = Server(database, program=next_release(tmp_path))
    new.port = old.port
    with new:
        (tab := page.context.new_page()).goto(address)
        assert tab.evaluate(WHAT_RUNS) == ["new"] * 3

        expect(page.get_by_text("The server has been upgraded")).to_be_visible()
        expect(field(page, "Command")).to_have_value("half typed")
        with page.expect_navigation():
            button(page, "Reload").click()
        expect(live_badge(page)).to_be_visible()
        assert page.evaluate(WHAT_RUNS) == ["new"] * 3
        expect(page.get_by_text("The server has been upgraded")).to_be_hidden()
