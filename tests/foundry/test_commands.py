"""Lines typed in Foundry's chat."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.group import Caller, Group
from tests.support.servers import Server

LEFT_ALONE = ["hello", "...well", "!!!", "/r 2d6", "/w Bob .ww 7", "/wisper Bob psst", "/ww 7"]


@pytest.fixture(scope="module")
def server(new_database):
    with Server(new_database("sqlite"), public_url="https://dice.example") as server:
        yield server


def lose_the_answer(route):
    route.fetch()
    route.abort()


def test_a_private_reply_shows_beside_a_collapsed_sidebar_and_leaves_the_log_working(world, server):
    group = Group(server.http)
    world.linked(group, server.url)
    ann = world.enter("Ann", sidebar="collapsed")
    token = ann.token
    ann.say(".link", ".r d6 jump")
    expect(ann.lines.filter(has_text=token)).to_have_count(1)
    expect(ann.lines.filter(has_text="jump")).to_have_count(1)

    ann.page.evaluate("chat.hidden = false; document.getElementById('chat-notifications').replaceChildren()")
    reply, roll = ann.lines.filter(has_text=token), ann.lines.filter(has_text="jump")
    reply.click(button="right")
    assert ann.page.locator("#chat").get_attribute("data-menu") is None
    ann.page.evaluate("ui.chat.updateTimestamps()")
    assert roll.locator("time").get_attribute("datetime")
    reply.locator(".message-delete").dispatch_event("click")
    expect(reply).to_have_count(0)


@pytest.mark.parametrize(
    ("generation", "mode"), [(13, ["rollMode", "gmroll"]), (14, ["messageMode", "blind"])]
)
def test_our_commands_go_to_the_table_and_other_lines_to_foundry(world, server, generation, mode):
    def note(request):
        if request.method == "POST" and "/chat?" in request.url:
            sent.append(request.post_data_json)

    group, sent = Group(server.http), []
    gm, ann = world.linked(group, server.url), world.enter("Ann", generation=generation)
    as_ann = Caller(server.http, group.id, ann.token)
    ann.page.on("request", note)
    said = [*LEFT_ALONE, ".net & co"]
    ann.say(*said)
    expect(gm.lines).to_have_count(1 + len(said))
    as_typed = said if generation == 13 else [f"<p>{line.replace('&', '&amp;')}</p>" for line in said]
    passed_on = {each["content"] for each in world.messages if "speaker" not in each}
    assert passed_on == {f"Foundry: {line}" for line in as_typed}
    assert [each["text"] for each in sent] == said[-1:]

    before = group.seq
    ann.page.route("**/chat?*", lose_the_answer, times=1)
    ann.say("。ｒ 2d6<7 jump", ".nn [[Mei]]", "!rh d6 sneak", ".ww 7 vs", ".link", ".help")
    expect(gm.lines.filter(has_text="`.help` and one of")).to_have_count(1)
    jump, _, sneak = as_ann.get("/events", after=before, locale="en")["items"]
    assert (jump["data"]["command"], sneak["member_name"]) == ("2d6<7", "[[Mei]]")
    assert jump["proof"]["client_seed"] == sent[1]["client_seed"] != sneak["proof"]["client_seed"]
    for text in (sneak["text"], jump["text"], "cannot be read", ann.token):
        expect(ann.lines.filter(has_text=text)).to_have_count(1)

    ann.page.evaluate("([key, value]) => game.settings.set('core', key, value)", mode)
    ann.say(".ww 7 ambush", ".rb d6 listen")
    expect(ann.lines.filter(has_text="ambush")).to_contain_text("roll mode is private")
    expect(gm.lines.last).to_contain_text("listen")
    assert (group.seq, group.gm.get(f"/events/{before + 4}")["visibility"]) == (before + 4, "blind")
    ann.page.route("**/chat?*", lambda route: route.abort())
    ann.say(".rh [[d6]] <b>lost</b>")
    expect(ann.lines.last).to_contain_text("This line failed: .rh [[d6]] <b>lost</b>")
    for secret in ("sneak", "ambush", "listen", "lost", ann.token):
        assert secret not in json.dumps(world.changes)
