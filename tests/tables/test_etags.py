"""An ETag differs whenever the caller's view does, and `If-Match` goes by its version."""

from tests.support.d10 import Character, Combat
from tests.support.group import ACTIONS, CHECKS, COMBATS, Group, refused
from tests.support.servers import restore_table


def test_a_combat_that_is_shown_differently_after_a_promotion_has_another_etag(group):
    gm, ann = group.gm, group.ann
    foe = Character(gm, name="Ghoul", public_name="Shape", npc=True, visibility="private")
    path = Combat(gm, [foe], [5]).path
    as_player = ann.send("GET", path)
    assert as_player.headers["etag"] == '"1"'  # it does not tell that something is hidden
    gm.patch(f"/members/{ann.id}", {"role": "gm"})
    as_gm = ann.send("GET", path, None, {"If-None-Match": '"1"'})
    assert (as_gm.status_code, as_gm.json()["order"][0]["name"]) == (200, "Ghoul")
    tag = as_gm.headers["etag"]
    for sent in (tag, f'W/{tag[:-1]}-gzip"'):
        assert ann.send("GET", path, None, {"If-None-Match": sent}).status_code == 304
    gm.patch(f"/members/{ann.id}", {"role": "player"})
    assert ann.get(path, None, {"If-None-Match": tag}) == as_player.json()

    gm.post(f"{path}/next", None, {"If-Match": f'{tag[:-1]}-gzip"'})
    refused(gm.send("POST", f"{path}/next", None, {"If-Match": tag}), 412, "stale_version")
    gm.post(f"{path}/next", None, {"If-Match": '"2"'})


def test_a_change_and_its_replay_answer_with_the_etag_that_a_read_gives(group):
    gm = group.gm
    foe = Character(gm, name="Ghoul", npc=True, visibility="private")
    body = {"name": "Fight", "fighters": [{"character": foe.id}]}
    made, again = (gm.send("POST", COMBATS, body, {"Idempotency-Key": "k"}) for _ in range(2))
    read = gm.send("GET", f"{COMBATS}/{made.json()['id']}")
    assert made.headers["etag"] == again.headers["etag"] == read.headers["etag"] != '"1"'
    assert gm.send("GET", foe.path).headers["etag"] == f'"{foe.get()["version"]}"'


def test_a_tables_etag_follows_its_log_and_still_serves_if_match(group):
    gm = group.gm
    gm.post(CHECKS, {"pool": 1})
    tag = gm.send("GET").headers["etag"]
    assert gm.send("GET", "", None, {"If-None-Match": tag}).status_code == 304
    gm.post(CHECKS, {"pool": 1})
    assert gm.get("", None, {"If-None-Match": tag})["seq"] == 3
    assert gm.patch("", {"name": "New"}, {"If-Match": tag})["version"] == 2


def test_a_tag_from_before_a_restore_matches_nothing_after_it(server):
    gm = Group(server.http).gm
    path = f"{ACTIONS}/{gm.post(ACTIONS, {'name': 'Novel', 'pool': 2, 'dc': 9})['id']}"
    before = {"If-None-Match": gm.send("GET", path).headers["etag"]}
    assert gm.send("GET", path, None, before).status_code == 304
    restore_table(server, gm.table_id)
    after = gm.send("GET", path, None, before)
    assert after.status_code == 200
    assert gm.send("GET", path, None, {"If-None-Match": after.headers["etag"]}).status_code == 304
    assert gm.patch(path, {"name": "Poem"}, {"If-Match": after.headers["etag"]})["version"] == 2
