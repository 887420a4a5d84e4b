"""How soon the console shows its first button on a slow link, and what it has fetched by then."""

import sys
import tempfile
import time
from statistics import median
from typing import Any, NamedTuple

from playwright.sync_api import Browser, sync_playwright

from tests.console.pages import PHONE
from tests.console.stage import Stage
from tests.support.browsers import launch
from tests.support.servers import Server

BYTES_A_SECOND = 1_600_000 / 8
LATENCY_MS = 150
TARGETS = {"first": 1.5, "second": 0.6}
EVENTS = 60

# The header's buttons do not count. The time is read after the frame that shows the button.
NOTE_THE_FIRST_BUTTON = """
window.firstButton = new Promise((resolve) => {
  new MutationObserver((_, observer) => {
    if (!document.querySelector("main button")) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
  }).observe(document, { childList: true, subtree: true });
});
"""
MEASURE = """async () => {
  const ms = await firstButton;
  const entries = ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type));
  const done = entries.filter((each) => each.responseEnd <= ms);
  return [ms / 1000, done.length, done.reduce((sum, each) => sum + each.transferSize, 0) / 1000];
}"""


class Visit(NamedTuple):
    seconds: float
    requests: float
    kilobytes: float


def two_visits(browser: Browser, url: str) -> list[Visit]:
    """Each is in a new tab of one new browser, so the second has only the cache and the stored seat."""
    visits = []
    phone: dict[str, Any] = PHONE
    with browser.new_context(locale="ru", **phone) as context:
        context.add_init_script(NOTE_THE_FIRST_BUTTON)
        for _ in TARGETS:
            with context.new_page() as page:
                network = context.new_cdp_session(page)
                network.send("Network.enable")
                speeds = {"downloadThroughput": BYTES_A_SECOND, "uploadThroughput": BYTES_A_SECOND / 2}
                network.send(
                    "Network.emulateNetworkConditions", {"offline": False, "latency": LATENCY_MS, **speeds}
                )
                page.goto(url, wait_until="commit")
                visits.append(Visit(*page.evaluate(MEASURE)))
    return visits


def main(rounds: int = 5) -> int:
    is_slow = False
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(f"sqlite:///{folder}/bench.db") as server,
        sync_playwright() as playwright,
    ):
        started = time.perf_counter()
        server.http.get("/").raise_for_status()
        seconds = time.perf_counter() - started
        print(f"The first request after a start puts the page together: {seconds:.2f} s.\n")
        stage, browser = Stage(server.http), launch(playwright)
        while stage.seq < EVENTS:
            stage.gm.post("/d10/checks", {"pool": 7})
        print("| Page | Visit | Seconds | Target | Requests | KB |\n|---|---|--:|--:|--:|--:|")
        for name, address in {
            "The front page": "/",
            "A table's link": f"/#/join/{stage.id}/{stage.ann.token}",
            "The front page, as separate files": "/?sources",
        }.items():
            pairs = [two_visits(browser, server.url + address) for _ in range(rounds)]
            for (which, target), visits in zip(TARGETS.items(), zip(*pairs, strict=True), strict=True):
                seconds, requests, kilobytes = map(median, zip(*visits, strict=True))
                goal = "" if "sources" in address else target
                is_slow |= bool(goal) and seconds > target
                print(f"| {name} | {which} | {seconds:.2f} | {goal} | {requests:.0f} | {kilobytes:.0f} |")
    return int(is_slow)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
