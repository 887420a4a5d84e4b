"""Who is a GM, who is a member, and who stays out."""

import json
from pathlib import Path

import pytest
from sqlalchemy import select

from rollwright.engine.members import Member
from rollwright.store.schema import webhooks
from tests.released.test_stored_data_opens import restore
from tests.support.apps import connected
from tests.support.chat import CHAT_KEY, Channel, chat_app
from tests.support.group import D10_CHARACTERS, Group, refused


def member_of(person):
    [member] = person.channel.table.get("/members", external_id=person.id)["items"]
    return member


def move_by_export(channel):
    export = channel.table.get("/export")
    channel.table.delete()
    made = channel.http.post("/v1/tables/import", json=export, headers=channel.table.headers)
    channel.table_id = made.raise_for_status().json()["table"]["id"]


def test_once_a_person_is_gm_only_a_gm_gives_a_seat(any_channel):
    ann, bob, cy = (any_channel.person(name) for name in ("Ann", "Bob", "Listener"))
    bob(".r"), cy(".r")
    assert "`.gm` in the channel" in bob.refused(".reveal")
    assert "only a GM can give" in bob.refused(".gm", direct=True, admin=True)
    assert bob(".gm list").channel == "GM: none"
    assert ann(".gm").channel == ann(".gm list").channel == "GM: Ann"
    assert "only a GM can give" in bob.refused(".gm", admin=True)
    assert "player may not" in bob.refused(".gm Bob", admin=True)
    assert "“Listener”" in ann.refused(".gm listen")
    assert "No such name" in ann.refused(".gm Rollwright")
    assert ann(".gm listener").channel == "Listener is a GM too."
    assert ann(".gm listener").channel == "GM: Listener, Ann"


def test_a_seat_is_given_up_or_taken_away(channel):
    gm, ann, bob = channel.with_gm(), channel.person("Ann"), channel.person("Bob")
    ann(".r"), bob(".r")
    assert "only GM" in gm.refused(".gm del")
    assert "only GM" in gm.refused(".member del Gil")
    assert "player may not" in ann.refused(".gm del Gil", admin=True)
    gm(".gm Ann"), gm(".gm add Bob")
    assert gm(".gm del Ann").channel == "Ann is no longer a GM.\nGM: Gil, Bob"
    assert gm(".gm del").channel == "Gil is no longer a GM.\nGM: Bob"
    assert "only a GM can give" in gm.refused(".gm", admin=True)
    assert gm(".gm list").channel == "GM: Bob"


@pytest.mark.parametrize("is_moved", [False, True])
@pytest.mark.parametrize("leaves_by", ["demotion", "removal"])
def test_a_seat_is_not_free_again_when_its_gm_has_gone(any_channel, leaves_by, is_moved):
    ann = any_channel.person("Ann")
    ann(".r")
    path = f"/members/{member_of(ann)['id']}"
    any_channel.table.patch(path, {"role": "gm"})
    any_channel.table.patch(
        path, {"role": "player"}
    ) if leaves_by == "demotion" else any_channel.table.delete(path)
    if is_moved:
        move_by_export(any_channel)
    assert "only a GM can give" in any_channel.person("Bob").refused(".gm", admin=True)


def test_a_table_that_chat_did_not_make_gives_no_seat(channel):
    group = Group(channel.http, headers={"Authorization": f"Bearer {CHAT_KEY}"}, external_id=channel.id)
    ann = channel.person("Ann")
    group.join("Known", "spectator", external_id=ann.id)
    channel.table_id = group.id
    assert ann.refused(".r").startswith("Known: A spectator may not")
    assert "only a GM can give" in channel.person("Bob").refused(".gm", admin=True)
    ann.refused(".table new Mine", admin=True)


def test_nothing_is_private_until_there_is_a_gm(any_channel):
    ann = any_channel.person("Ann")
    ann(".st str3")
    for text in (".note my real name", ".ea new Plot 5 dc9"):
        assert "anyone could become the GM" in ann.refused(text, direct=True)
    [character] = any_channel.table.get(D10_CHARACTERS)["items"]
    with any_channel.unchanged():
        for method, path, body in (
            ("PATCH", f"{D10_CHARACTERS}/{character['id']}", {}),
            ("POST", D10_CHARACTERS, {"name": "Spy", "sheet": {}}),
            ("POST", "/notes", {"text": "secret"}),
        ):
            refused(any_channel.table.send(method, path, body | {"visibility": "private"}), 409, "no_gm")
    warning = "Whoever becomes the GM will see this roll."
    assert warning in ann(".rh d6").channel
    assert warning in ann.direct(".r d6")
    assert warning not in ann(".r d6").channel

    move_by_export(any_channel)
    any_channel.with_gm()
    assert "written" in ann.direct(".note my real name")
    assert warning not in ann(".rh d6").channel


def test_an_admin_starts_a_new_table_and_can_go_back(any_channel):
    gm, admin = any_channel.with_gm(), any_channel.person("Ada")
    (
        gm(".set name Old"),
        gm(".lang zh-CN"),
        gm(".lang en"),
        gm.direct(".note the butler did it"),
        gm(".log new One"),
    )
    old = any_channel.table_id
    assert "player may not" in admin.refused(".table new Second")
    assert "name is missing" in admin.refused(".table new", admin=True)

    moved = admin(".table new Second", admin=True, message_id="1")
    assert moved["table"] != old
    assert admin(".table new Second", admin=True, message_id="1") == moved
    assert "already" in admin(".table new second", admin=True).channel
    assert (admin(".gm")["table"], admin(".table").channel) == (
        moved["table"],
        "1. “Old”\n2. “Second” (in use)",
    )
    assert "butler" not in admin(".log get").to(admin)
    assert "butler" in any_channel.table.send("GET", "/transcript").text

    assert admin(".table 1", admin=True)["table"] == old
    assert admin(".gm list").channel == "GM: Gil"
    assert admin("this is not recorded").types == []


def test_a_removed_member_stays_out_until_a_gm_lets_them_back(any_channel):
    gm, ann = any_channel.with_gm(), any_channel.person("Ann")
    ann(".r")
    secret = ann(".rh 1d1+776", message_id="1")
    assert "player may not" in ann.refused(".member del Gil")
    gm.refused(".member del An")
    assert gm(".member del Ann").types == ["member.removed"]
    assert "→ 777" in secret.to(ann)
    again = ann(".rh 1d1+776", message_id="1")
    assert (again.to(ann), again.types) == ("", ["hidden"])
    assert "in your group" in ann.direct(".r")
    assert "silent" in ann(".bot off", admin=True).channel
    gm(".bot on"), gm(".log new Night"), ann("let me in")
    move_by_export(any_channel)
    assert "You were removed" in ann.refused(".r")
    assert gm(".member list").channel == "Gil: Gil"

    assert gm(".member add ann").types == ["member.added"]
    assert ann(".r").types == ["command"]
    gm.refused(".member add Ann")


def test_a_bystander_is_recorded_and_takes_no_seat(any_channel, monkeypatch):
    gm, ann = any_channel.with_gm(), any_channel.person("Ann")
    ann(".r"), gm(".log new Night")
    any_channel.table.patch(f"/members/{member_of(ann)['id']}", {"role": "spectator"})
    monkeypatch.setattr(Member, "most_at_a_table", 4)
    for number in range(5):
        [note] = any_channel.person(f"Lurker {number}")("hello")["events"]
        assert (note["member_id"], note["member_name"]) == (None, f"Lurker {number}")
    any_channel.person("gil")("I am the GM"), ann("only watching")
    assert any_channel.person("Newcomer")(".r").types == ["command"]
    assert "`.member del`" in any_channel.person("One too many").refused(".r")

    move_by_export(any_channel)
    transcript = gm(".log get").to(gm)
    assert all(
        line in transcript for line in ("Lurker 4: hello", "gil (2): I am the GM", "Ann: only watching")
    )


def test_a_full_table_says_that_it_has_stopped_recording(new_database):
    with chat_app(new_database("sqlite"), table_quota="1MB") as http:
        gm = Channel(http).with_gm()
        gm(".log new Night"), gm("x" * 600_000), gm("x" * 600_000)
        assert gm("one more").channel.startswith("The recording has stopped.")
        assert gm("and another")["replies"] == []


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["Gil", "ｇｉｌ", "G il", "Gil\u200b", "G\u2060il", "Gil\ufe0f", "Gil\u3164"]
)
def test_a_newcomer_cannot_pass_for_someone(channel, name):
    channel.with_gm("Gil")
    twin = channel.person(name)
    assert twin(".r 1d1").channel == f"{name} (2): 1d1: 1[1] → 1"
    assert "Someone here has this name" in twin.refused(f".nn {name}")
    for text in (f".pc new {name}", f".st {name}-str2"):
        assert "Someone here has this name" in twin.refused(text)
    made = {"name": name, "sheet": {}, "owner": member_of(twin)["id"]}
    channel.table.post("/d10/characters", made)
    assert twin(f".as {name} .r 1d1").channel.startswith(f"{name} (2): ")
    as_twin = {"Rollwright-Member": member_of(twin)["id"]}
    refused(channel.table.send("PATCH", "/members/me", {"name": name}, as_twin), 409, "name_taken")


def test_an_import_keeps_the_language_and_the_active_characters(any_channel):
    gm, ann = any_channel.with_gm(), any_channel.person("Ann")
    for text in (".pc new Lin", ".st str2", ".pc new Mei", ".st str3", ".pc tag Lin", ".lang ru"):
        ann(text)
    gm(".log new Night"), gm(".pc new Later")
    before = ann(".pc list").channel, ann.direct(".st show"), any_channel.table.get("/export")["chat"]
    move_by_export(any_channel)
    assert (
        ann(".pc list").channel,
        ann.direct(".st show"),
        any_channel.table.get("/export")["chat"],
    ) == before
    assert (ann(".r")["locale"], ann("still recorded").types) == ("ru", ["note"])


def test_an_upgrade_closes_what_0_2_0_left_open(database_url, tmp_path):
    """That release wrote this database. Each channel is named for what became of its GM's seat."""
    made = Path(__file__).with_name("made_by_0_2_0")
    restore(made, database_url, tmp_path)
    with chat_app(database_url) as http:
        for name in ("free", "taken", "demoted", "removed"):
            channel = Channel(http)
            channel.id = name
            assert (channel.person("Bob")(".gm", admin=True).channel == "GM: Bob") == (name == "free")
        for maker, code in json.loads((made / "codes.json").read_bytes()).items():
            accepted = http.post("/v1/invitations/accept", json={"code": code, "name": maker.upper() + "!"})
            assert accepted.status_code == {"gone": 404, "present": 201}[maker]
        with connected(http) as connection:
            views = connection.execute(select(webhooks.c.url, webhooks.c.sees_as_gm)).all()
    assert {url.rpartition("/")[2]: is_gm for url, is_gm in views} == {
        "promoted-before": True,
        "promoted-after": False,
    }


def test_a_former_gm_loses_the_npcs_that_they_made(channel):
    gm, eve = channel.with_gm(), channel.person("Eve")
    assert "must first give any command" in gm.refused(".gm Eve")
    eve(".help"), gm(".gm Eve")
    for text in (".npc Traitor str2 x1", ".npc Wight asp Chill 2"):
        assert eve(text, direct=True).types
    gm(".gm del Eve")
    for text in (".npc Traitor str9", ".as Traitor .ww str ambush"):
        assert gm(text, direct=True).types
    for text in (".st show Traitor", ".st show Traitor 2", ".asp show Wight", ".pc del Traitor"):
        assert "No such name" in eve.refused(text, direct=True)
    assert "ambush" not in eve.direct(".log get")
