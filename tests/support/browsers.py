"""The system's Chromium, driven by Playwright."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.support.needs import lacking

# The headless shell draws the same pages for half the work, as it opens no window around each.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


def launch(playwright, *flags):
    program = next(filter(None, map(shutil.which, _NAMES)), None)
    if program is None:
        lacking("Chromium on PATH")
    return playwright.chromium.launch(executable_path=program, args=[*_QUIET, *flags])


# Not for the session: Playwright keeps an event loop running in this thread, which breaks `asyncio.run`.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def new_page(browser):
    """Opens a page in a new context, with Playwright's options. A script error fails the test."""
    contexts, errors = [], []

    def new(**options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        return page

    yield new
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def page(new_page):
    return new_page()
