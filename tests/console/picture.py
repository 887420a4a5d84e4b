"""Takes docs/console.png again: `python -m tests.console.picture`."""

import base64
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.console.pages import open_link, with_faces
from tests.console.stage import Stage
from tests.support.browsers import launch
from tests.support.servers import Server

PICTURE = Path(__file__).parents[2] / "docs/console.png"
FRAME = """
<body style="margin:0; padding:28px; display:flex; gap:28px; align-items:center; background:#3d2f86">
<img style="border-radius:12px" src="{}">
<img style="border-radius:26px; border:7px solid #08070d" src="{}">
"""


def shot(page):
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    return "data:image/png;base64," + base64.b64encode(page.screenshot()).decode()


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(f"sqlite:///{folder}/db") as server,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright, "--disable-lcd-text")

        def window(width, height, **options):
            return browser.new_page(
                viewport={"width": width, "height": height}, reduced_motion="reduce", **options
            )

        stage = Stage(server.http)
        laptop = open_link(window(1140, 1010, locale="en-GB"), server.url, stage.gm)
        stage.play_on()
        expect(laptop.locator(".proof")).to_have_count(3)
        expect(laptop.get_by_text("Rounds so far: 1")).to_be_visible()

        phone = window(370, 920, locale="zh-TW", color_scheme="dark")
        phone.goto(server.url)
        with_faces(phone, "d10/checks", 10, 3, 8, 1, 6, 9, 4)
        phone.locator("[role=spinbutton]").first.fill("6")
        phone.locator(".button.large").dispatch_event("click")
        expect(phone.locator(".last-roll")).to_be_visible()
        phone.evaluate("document.activeElement.blur()")
        phone.wait_for_timeout(500)  # for the console's own scrolling
        phone.evaluate("scrollBy(0, document.querySelector('.two-columns').getBoundingClientRect().top - 14)")

        frame = window(1608, 1066)
        frame.set_content(FRAME.format(shot(laptop), shot(phone)))
        frame.screenshot(path=PICTURE)


if __name__ == "__main__":
    main()
