"""Finding things as a person does: by their role and their words."""

from contextlib import contextmanager
from functools import partial

from playwright.sync_api import expect

from tests.support.servers import wait_for

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}


def open_link(page, url, member):
    page.goto(f"{url}/#/join/{member.table_id}/{member.token}")
    expect(live_badge(page)).to_be_visible()
    expect(page.locator(".panel-log > h2")).to_be_attached()  # the closed panels are drawn a moment later
    return page


def live_badge(page):
    return page.locator(".table-heading .badge.good")


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def field(scope, name):
    return scope.get_by_label(name, exact=True).filter(visible=True)


def card(page, name):
    return page.get_by_role("article", name=name, exact=True)


def open_tab(page, tab):
    page.locator(".tabs").get_by_role("button", name=tab).click()


def entry(page, seq):
    return page.locator(".entry").filter(has_text=f"#{seq} ·")


def manage(scope, name):
    """Press one of a card's folded buttons."""
    fold = scope.get_by_text("Manage")
    if not fold.evaluate("summary => summary.parentElement.open"):
        fold.click()
    button(scope, name).click()


def fill(scope, values):
    for name, value in values.items():
        box = field(scope, name)
        if isinstance(value, bool):
            box.set_checked(value)
        elif box.evaluate("box => box.tagName") == "SELECT":
            box.select_option(label=value)
        else:
            box.fill(str(value))


def answer(page, verb, values=None):
    """Fill in the open dialog, and see it accepted."""
    dialog = page.get_by_role("dialog")
    fill(dialog, values or {})
    button(dialog, verb).click()
    expect(button(dialog, verb)).to_be_hidden()


def command(page, text):
    field(page, "Command").fill(text)
    button(page, "Run").click()


def faces(scope):
    return [int(face) for face in scope.locator(".die .face").all_text_contents()]


def with_faces(page, path, *rolled):
    """The server still scores the roll, on these dice."""
    page.route(
        f"**/v1/{path}?*",
        lambda route: route.continue_(post_data=route.request.post_data_json | {"faces": rolled}),
    )


_IS_UNCOVERED = """element => {
    const {x, y, width, height} = element.getBoundingClientRect();
    const top = document.elementFromPoint(x + width / 2, y + height / 2);
    return element.contains(top) || top.contains(element);
}"""


def on_screen(*locators):
    """Each is wholly in the window, and nothing covers its middle once the page has scrolled to it."""
    for locator in locators:
        expect(locator).to_be_in_viewport(ratio=0.99)
        wait_for(partial(locator.evaluate, _IS_UNCOVERED), seconds=2)


def middle(locator):
    """First wait for every answer that may move it: a tap on a point does not follow the control."""
    locator.click(trial=True)
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@contextmanager
def frozen(page):
    """The page's time stands still, so however slow the test is, its taps come in quick succession."""
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    yield
    page.clock.resume()


def sent_to(page, ending):
    """A list that gathers the bodies of the page's requests to a path, other than GET."""
    bodies = []

    def note(request):
        if request.method != "GET" and request.url.partition("?")[0].endswith(ending):
            bodies.append(request.post_data_json)

    page.on("request", note)
    return bodies


@contextmanager
def losing_the_answer(page, path):
    """The server gets the block's request, and then the network is down until the page has given up."""

    def lose(route):
        route.fetch()
        route.abort()

    page.clock.install()
    page.route(f"**{path}*", lose, times=1)
    page.context.set_offline(True)
    yield
    retry = button(page, "Try again")
    wait_for(lambda: page.clock.fast_forward(400) or retry.is_visible())
    page.context.set_offline(False)


def unfold(scope, title):
    scope.locator("summary", has_text=title).last.click()


def double_tap(page, control):
    point = middle(control)
    with frozen(page):
        for _ in range(2):
            page.mouse.click(*point)


def tab_to(target):
    expect(target).to_be_visible()
    for _ in range(40):
        target.page.keyboard.press("Tab")
        if target.evaluate("element => element === document.activeElement"):
            return
    raise AssertionError(f"Tab never reaches {target}")
