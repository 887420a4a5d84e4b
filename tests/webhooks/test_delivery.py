"""What a webhook sends, and to whom."""

import re
from pathlib import Path

import pytest
from standardwebhooks import Webhook, WebhookVerificationError

from rollwright.webhooks import pending
from tests.support.contract import schema, validate
from tests.support.group import ACTIONS, Group, refused
from tests.support.receivers import answer
from tests.webhooks.hooks import Hook, roll


def test_later_events_arrive_in_order_signed_and_as_the_schema_says(group, receiver):
    gm, spectator = group.gm, group.spectator
    hook, other = Hook(gm, receiver.inbox(), locale="ru"), Hook(gm, receiver.inbox())
    seqs = roll(gm, 3, label="Щит 盾")
    seqs.append(gm.post(f"/events/{seqs[0]}/undo")["seq"])
    assert hook.caught_up() == other.caught_up() == seqs
    for post, seq in zip(hook.inbox.posts, seqs, strict=True):
        event = Webhook(hook.secret).verify(post.body, post.headers)
        assert event == spectator.get(f"/events/{seq}", locale="ru")
        described = schema()["webhooks"]["event"]["post"]
        validate(event, described["requestBody"]["content"][post.headers["Content-Type"]]["schema"])
        assert {each["name"] for each in described["parameters"]} <= post.headers.keys()
        assert (post.headers["Rollwright-Table"], post.headers["Rollwright-Webhook"]) == (group.id, hook.id)
        with pytest.raises(WebhookVerificationError):
            Webhook(other.secret).verify(post.body, post.headers)
    assert other.inbox.posts[0].json == spectator.get(f"/events/{seqs[0]}")
    assert len({post.headers["webhook-id"] for post in hook.inbox.posts + other.inbox.posts}) == 8


def test_the_receiver_in_the_docs_works(api, receiver, capsys):
    page, names = (Path(__file__).parents[2] / "docs/webhooks.md").read_text(encoding="utf-8"), {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], names)
    gm = Group(api).gm
    hook = Hook(gm, receiver.inbox(answer(500)), types=["d10.*", "command"])
    roll(gm, faces=[8, 9])
    gm.post("/commands", {"text": "2d6"})
    assert hook.caught_up() == [2, 2, 3]
    for post in hook.inbox.posts:
        names["receive"](hook.secret, post.body, post.headers)
    assert capsys.readouterr().out == "GM 2\n"


def test_it_sees_what_its_member_sees(group, receiver):
    gm, ann, spectator = group.gm, group.ann, group.spectator
    hooks = {viewer: Hook(gm, receiver.inbox(), member=viewer.id) for viewer in (gm, ann)}
    hooks[spectator] = Hook(gm, receiver.inbox())
    [own], [blind] = roll(ann, visibility="private"), roll(ann, visibility="blind")
    action = gm.post(ACTIONS, {"name": "The plot", "pool": 3, "dc": 99, "visibility": "private"})
    rolled = gm.post(f"{ACTIONS}/{action['id']}/rolls")["seq"]
    assert [hook.caught_up() for hook in hooks.values()] == [[own, blind, rolled - 1, rolled], [own], []]

    reveal = gm.post(f"/events/{rolled}/reveal")
    assert hooks[spectator].caught_up() == [reveal["seq"]]
    assert hooks[spectator].inbox.posts[0].json == spectator.get(f"/events/{reveal['seq']}")
    assert b"The plot" not in hooks[spectator].inbox.posts[0].body

    gm.patch(f"/members/{ann.id}", {"role": "gm"})
    as_gm = Hook(gm, receiver.inbox(), member=ann.id)
    [secret] = roll(gm, visibility="blind")
    assert (secret in as_gm.caught_up(), secret in hooks[ann].caught_up()) == (True, False)
    for role in ("player", "gm"):  # a view narrows, and never widens
        gm.patch(f"/members/{ann.id}", {"role": role})
        assert roll(gm, visibility="blind")[0] not in as_gm.caught_up()


def test_types_choose_events_however_far_apart(group, receiver, monkeypatch):
    monkeypatch.setattr(pending, "_SEARCH_AT_ONCE", 2)
    gm, inbox = group.gm, receiver.inbox(answer(410))
    hook = Hook(gm, inbox, types=["d10.extended_action.*", "command"])
    everything = Hook(gm, receiver.inbox(), types=["*"])
    gm.post("/commands", {"text": "2d6"})
    hook.when(status="disabled")
    roll(gm, 5)
    gm.post(ACTIONS, {"name": "Work", "pool": 3, "dc": 9})
    roll(gm, 3)
    gm.post(f"{hook.path}/resume")
    assert hook.caught_up() == [2, 2, 8]
    assert everything.caught_up() == list(range(2, 12))


def test_a_removed_members_webhook_stops_for_good(group, receiver):
    gm, ann = group.gm, group.ann
    hook, witness = Hook(gm, receiver.inbox(), member=ann.id), Hook(gm, receiver.inbox())
    gm.delete(f"/members/{ann.id}")
    assert (hook.read()["status"], "was removed" in hook.read()["last_error"]) == ("disabled", True)
    refused(gm.send("POST", f"{hook.path}/resume"), 409, "webhook_member_removed")
    roll(gm)
    assert (witness.caught_up(), hook.inbox.posts) == ([3, 4], [])


@pytest.mark.parametrize("change", [("DELETE", None), ("PATCH", {"role": "player"})], ids=str)
def test_a_former_gms_webhook_stops_until_another_gm_resumes_it(group, receiver, change):
    gm, former = group.gm, group.join("Former", "gm")
    hook, witness = Hook(former, receiver.inbox(), member=gm.id), Hook(gm, receiver.inbox())
    hook.gm = gm
    assert gm.send(change[0], f"/members/{former.id}", change[1]).is_success
    roll(gm)
    assert (witness.caught_up(), hook.inbox.posts) == ([3, 4], [])
    assert "no longer a GM" in hook.read()["last_error"]
    assert gm.post(f"{hook.path}/resume")["status"] == "active"
    assert hook.caught_up() == [3, 4]


def test_a_deleted_webhook_sends_no_more_of_its_backlog(api, receiver):
    gm = Group(api).gm

    def delete_it(request):
        gm.delete(hook.path)
        answer(204)(request)

    hook = Hook(gm, receiver.inbox(answer(410), delete_it))
    roll(gm, 3)
    hook.when(status="disabled")
    gm.send("POST", f"{hook.path}/resume")
    witness = Hook(gm, receiver.inbox())
    for _ in range(5):
        assert roll(gm) == witness.caught_up()[-1:]
    assert hook.inbox.seqs == [2, 2]


def test_a_backlog_is_read_in_pages_and_a_demotion_narrows_what_was_read_already(group, receiver):
    gm, second = group.gm, group.join("Second", "gm")

    def demote(request):
        gm.patch(f"/members/{second.id}", {"role": "player"})
        answer(204)(request)

    hook = Hook(gm, receiver.inbox(answer(410), answer(204), demote), member=second.id, types=["d10.*"])
    before = roll(gm, 2, visibility="private")
    roll(gm, visibility="private")
    after = roll(gm, 35)
    hook.when(status="disabled")
    gm.post(f"{hook.path}/resume")
    hook.when(delivered_seq=after[-1] + 1)
    assert hook.inbox.seqs == [before[0], *before, *after]
