"""The `discord` format, against a receiver that answers as Discord's reference says."""

import json
import re

import httpx
import pytest

from rollwright.refusal import Refusal
from rollwright.webhooks import discord
from tests.support.group import CHECKS, Group
from tests.support.receivers import answer
from tests.webhooks.hooks import Hook, roll


@pytest.fixture
def gm(api):
    return Group(api).gm


def content_of(text):
    return json.loads(discord.message(text))["content"]


def test_it_posts_the_text_with_no_mention_and_no_markup(api, receiver):
    group = Group(api)
    ann = group.join("# __Ann__ @everyone")
    english, russian = (
        Hook(group.gm, receiver.inbox(), format="discord", locale=each) for each in (None, "ru")
    )
    label = "||a|| `b` ~~c~~ <@1> [d](https://e.example) \\"
    seq = ann.post(CHECKS, {"pool": 2, "label": label})["seq"]
    assert english.caught_up() == russian.caught_up() == [seq]
    for hook, locale in ((english, "en"), (russian, "ru")):
        sent = hook.inbox.posts[0].json
        assert sent == {"content": sent["content"], "allowed_mentions": {"parse": []}, "flags": 4}
        assert re.sub(r"\\(.)", r"\1", sent["content"]) == ann.get(f"/events/{seq}", locale=locale)["text"]
    content = english.inbox.posts[0].json["content"]
    assert content.startswith(r"\# \_\_Ann\_\_ ＠everyone: ")
    assert r"(\|\|a\|\| \`b\` \~\~c\~\~ ‹＠1› ［d］(https\://e.example) \\)" in content


def test_a_line_tells_what_the_players_did_not_see_and_what_no_longer_stands(gm, receiver):
    of_gms, of_all = (Hook(gm, receiver.inbox(), format="discord", member=each) for each in (gm.id, None))
    seq = gm.post("/notes", {"text": "A trap.", "visibility": "private"})["seq"]
    gm.post(f"/events/{seq}/undo")
    of_gms.caught_up(), of_all.caught_up()
    gm.post(f"/events/{seq}/reveal")
    of_gms.caught_up(), of_all.caught_up()
    revealed = f"Event {seq} is revealed. GM: A trap. (undone)"
    assert [post.json["content"] for post in of_all.inbox.posts] == [revealed]
    assert [post.json["content"] for post in of_gms.inbox.posts] == [
        "GM: A trap. (private)",
        f"Event {seq} is undone (GM: A trap.) (private)",
        revealed,
    ]


@pytest.mark.parametrize(
    ("text", "content"),
    [
        ("GM: 2#1d6*2: [3] → 6 | [1] → 2", r"GM: 2#1d6\*2: [3] → 6 | [1] → 2"),
        (" - item", r"\- item"),
        ("-# small", r"\-# small"),
        ("1. first", r"1\. first"),
        (":skull: 0.5", r"\:skull: 0.5"),
    ],
)
def test_only_what_would_be_markup_is_escaped(text, content):
    assert content_of(text) == content


@pytest.mark.parametrize("filler", ["x", "_", "\\", "🎲", "盾_"])
def test_a_long_text_fits_and_keeps_its_outcome(filler):
    content = content_of(f"Ann: {filler * 3000} → success")
    assert 1990 <= len(content.encode("utf-16-le")) // 2 <= 2000
    assert re.fullmatch(r"Ann: (\\.|[^\\_])+…(\\.|[^\\_])+ → success", content)
    assert content_of("x" * 2000) == "x" * 2000


def test_it_keeps_to_the_rate_limit(gm, receiver):
    limited = answer(429, body=b'{"message": "You are being rate limited.", "retry_after": 0.25}')
    used_up = answer(204, {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset-After": 0.25})
    hook = Hook(gm, receiver.inbox(limited, used_up, answer(429, body=b"<html>")), format="discord")
    roll(gm, 2)
    assert hook.caught_up() == [2, 2, 3, 3]
    first, second, third, _ = (post.at for post in hook.inbox.posts)
    assert min(second - first, third - second) >= 0.25


@pytest.mark.parametrize("status", [401, 404])
def test_a_webhook_that_discord_does_not_know_is_not_tried_again(gm, receiver, status):
    hook = Hook(gm, receiver.inbox(answer(status)), format="discord")
    roll(gm)
    assert hook.when(status="disabled")["last_error"].startswith(
        f"Discord answered {status}: its webhook was deleted"
    )


def test_a_forums_webhook_says_that_it_needs_a_thread(gm, receiver):
    hook = Hook(gm, receiver.inbox(answer(400, body=b'{"message": "", "code": 220001}')), format="discord")
    roll(gm)
    assert "`?thread_id=`" in hook.when(status="disabled")["last_error"]
    [post] = hook.inbox.posts
    headers = {name.lower(): value for name, value in post.headers.items()}
    assert re.fullmatch(r"DiscordBot \(https://\S+, [\d.]+\) Rollwright/\S+", headers["user-agent"])


def test_discords_own_urls_get_a_version_and_are_checked():
    """These are only parsed."""
    for path in ("/api/webhooks/12/a-B_c", "/api/v6/webhooks/12/a-B_c/"):
        pasted = httpx.URL(f"https://canary.discord.com{path}?thread_id=3")
        discord.require_fitting(pasted, "discord")
        posted = "https://canary.discord.com/api/v10/webhooks/12/a-B_c?thread_id=3&wait=true"
        assert discord.url_to_post_to(pasted) == posted
    with pytest.raises(Refusal, match="only the format `discord`"):
        discord.require_fitting(pasted, "event")
    for url in ("https://discord.com./channels/1/2", "http://discord.com/api/webhooks/12/abc"):
        with pytest.raises(Refusal, match="no webhook's URL"):
            discord.require_fitting(httpx.URL(url), "discord")
    other = httpx.URL("https://chat.example/api/webhooks/12/abc")
    assert discord.url_to_post_to(other) == other
