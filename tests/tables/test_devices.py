import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from threading import Barrier

import pytest
from sqlalchemy import func, select, update

from rollwright.store.schema import game_tables, metadata
from rollwright.tables.access import hash_of
from rollwright.tables.api_keys import move_tables
from rollwright.tables.feed import MAX_FEEDS_PER_MEMBER
from rollwright.tables.pairing import read_pairing_code
from rollwright.tables.secret_rotation import retire_secret
from tests.support.apps import app_client, connected
from tests.support.campaigns import as_member, imported
from tests.support.chat import CHAT_KEY, Channel, chat_app
from tests.support.clocks import clock_at
from tests.support.group import ACTIONS, CHECKS, Caller, Group, refused
from tests.support.screens import Screen

CODES, TOKENS = "/members/me/pairing-codes", "/members/me/tokens"
SECRET = "s" * 32


def accept(http, code, **more):
    return http.post("/v1/invitations/accept", json={"code": code, **more})


def code_of(caller):
    return caller.post(CODES)["code"]


def paired(caller, **more):
    """Another device of the caller's member."""
    answer = accept(caller.http, code_of(caller), **more)
    assert answer.status_code == 201, answer.text
    return Caller(caller.http, caller.table_id, answer.json()["token"], answer.json()["member"]["id"])


def path_of_token(caller):
    [current] = (each for each in caller.get(TOKENS)["items"] if each["current"])
    return f"{TOKENS}/{current['id']}"


def assert_signed_out(*callers):
    for caller in callers:
        refused(caller.send("GET"), 401)


def rows_in(group, name):
    with connected(group.http) as connection:
        rows = metadata.tables[name]
        return connection.scalar(select(func.count()).select_from(rows).filter_by(table_id=group.id))


@pytest.fixture
def keyed(shared, backend):
    return shared(chat_app, backend)


def test_a_code_gives_the_same_member_another_token_once(group):
    sam, bob, seq = group.spectator, group.bob, group.seq
    made = sam.post(CODES)
    assert made.keys() == {"code", "expires_at"}
    assert re.fullmatch("[0-9A-HJKMNP-TV-Z]{10}", made["code"])
    assert group.seq == seq

    joined = accept(group.http, made["code"], device="Phone", name="Ignored").json()
    phone = Caller(group.http, group.id, joined["token"])
    assert phone.get("/members/me") == sam.get("/members/me") == joined["member"]
    assert joined["member"]["name"] == "Sam"
    assert joined["table"] == sam.get()
    first, second = phone.get(TOKENS)["items"]
    assert [(each["device"], each["current"]) for each in (first, second)] == [(None, False), ("Phone", True)]
    page = phone.get(TOKENS, limit=1)
    assert page["items"] + phone.get(TOKENS, after=page["next"])["items"] == [first, second]

    event = sam.get(f"/events/{seq + 1}", locale="en")
    assert (event["type"], event["member_id"]) == ("member.token_added", sam.id)
    assert (event["data"]["token_id"], event["text"]) == (second["id"], "“Sam” signs in on another device")
    assert bob.get(f"/events/{seq + 1}")["type"] == "hidden"
    with group.unchanged():
        assert refused(accept(group.http, made["code"]), 404) == refused(accept(group.http, "0" * 10), 404)
        refused(group.gm.send("POST", f"/events/{seq + 1}/undo"), 409, "not_undoable")
        assert_signed_out(Caller(group.http, group.id, code_of(sam)))


@pytest.mark.parametrize(
    "typed",
    [
        "01abk3xpvy",
        " 01ABK-3XPVY\r\n",
        "01 ab k3 xp vy.",
        "０１ＡＢＫ－３ｘｐｖｙ　",
        "OlABK\N{EN DASH}3XPUY",
        "oIABKー3XPVY",
        "\N{ZERO WIDTH SPACE}`01ABK_3XPVY`",
        "о1АВК ЗХРVУ",  # mostly Cyrillic
        "ΟΙΑΒΚ3ΧΡVΥ",  # mostly Greek
    ],
)
def test_a_code_is_read_as_people_type_it(typed):
    assert read_pairing_code(typed) == "01ABK3XPVY"


@pytest.mark.parametrize(
    "typed", ["", "01ABK3XPV", "01ABK3XPVYY", "01ABK3XPVЖ", "01ABK3XPVYЖ", "rw_" + "a" * 43]
)
def test_what_cannot_be_a_code_is_told_so(api, typed):
    assert "10 Latin letters" in refused(accept(api, typed), 404, pointer="/code")["detail"]


def test_a_retry_gets_the_same_token_however_the_code_is_typed(group):
    code = code_of(group.ann)
    joined = accept(group.http, f"{code[:5]} - {code[5:]}".lower(), retry_secret=SECRET).json()
    with group.unchanged():
        assert accept(group.http, code, retry_secret=SECRET).json() == joined
        refused(accept(group.http, code, retry_secret="t" * 32), 404)
    group.ann.delete(path_of_token(Caller(group.http, group.id, joined["token"])))
    refused(accept(group.http, code, retry_secret=SECRET), 404)


def test_a_code_ends_with_its_time_a_restore_or_its_table(group):
    before = datetime.now(UTC)
    made, restored = group.ann.post(CODES), code_of(group.ann)
    ends = datetime.fromisoformat(made["expires_at"])
    assert before <= ends - timedelta(minutes=10) <= datetime.now(UTC)
    with clock_at(ends):
        refused(accept(group.http, made["code"]), 404)
    with clock_at(ends - timedelta(seconds=1)):
        assert accept(group.http, made["code"]).status_code == 201
    with connected(group.http) as connection:
        retire_secret(connection, group.id)
    refused(accept(group.http, restored), 404)
    phone, last = paired(group.ann), code_of(group.ann)
    group.gm.delete()
    refused(accept(group.http, last), 404)
    assert_signed_out(phone)


def test_codes_and_tokens_are_bounded_and_a_refusal_uses_no_code_up(group):
    ann, bobs = group.ann, code_of(group.bob)
    oldest, *latest = (code_of(ann) for _ in range(11))
    assert rows_in(group, "pairing_codes") == 11
    refused(accept(group.http, oldest), 404)
    assert {accept(group.http, code).status_code for code in (bobs, *latest)} == {201}
    *_, last = (paired(ann) for _ in range(9))
    code = code_of(ann)
    with group.unchanged():
        assert refused(accept(group.http, code), 409, "limit_reached")["limit"] == 20
        refused(accept(group.http, code, another_person=True), 422, pointer="/another_person")
        refused(accept(group.http, code, external_id="ann"), 422, pointer="/external_id")
    last.delete(path_of_token(last))
    assert accept(group.http, code).status_code == 201
    with connected(group.http) as connection:
        connection.execute(update(game_tables).filter_by(id=group.id).values(size=10**9))
    refused(accept(group.http, code_of(group.bob)), 409, "quota_exceeded")
    ann.delete(path_of_token(ann))


def test_a_transcript_leaves_devices_out(group):
    ann = group.ann
    story = ann.send("GET", "/transcript").text
    ann.delete(path_of_token(paired(ann)))
    assert ann.send("GET", "/transcript").text == story


def test_a_members_devices_share_its_feeds(sqlite_server):
    group = Group(sqlite_server.http)
    sam, phone, seq = group.spectator, paired(group.spectator), group.seq
    with ExitStack() as stack:
        feeds = [stack.enter_context(sam.stream(after=seq)) for _ in range(MAX_FEEDS_PER_MEMBER)]
        refused(phone.send("GET", "/sync", since=seq, wait=1), 429)
        feeds.append(stack.enter_context(group.gm.stream(after=seq)))


def test_no_row_or_export_holds_a_code_and_a_dry_run_makes_none(group):
    ann, key = group.ann, {"Idempotency-Key": "pair"}
    ann.succeed("POST", 204, CODES, dry_run=True)
    assert rows_in(group, "pairing_codes") == 0
    made, phone = ann.post(CODES, None, key), paired(ann)
    assert ann.post(CODES, None, key) == made | {"code": None}
    with connected(group.http) as connection:
        tables = (table for table in metadata.sorted_tables if "table_id" in table.c)
        rows = [connection.execute(select(table).filter_by(table_id=group.id)).all() for table in tables]
    stored = repr([tuple(row) for each in rows for row in each]) + json.dumps(group.gm.get("/export"))
    assert repr(hash_of(made["code"])) in stored
    assert made["code"] not in stored
    assert phone.token not in stored


def test_guesses_are_limited_by_address(new_database):
    settings = {"rate_limit": "1000/minute", "rate_limit_invitations": "2/hour"}
    with app_client(new_database("sqlite"), **settings) as client:
        code = code_of(Group(client).gm)
        assert [accept(client, each).status_code for each in ("0" * 10, "1" * 10, code)] == [404, 404, 429]


@pytest.mark.parametrize(("secret", "tokens"), [(None, 1), (SECRET, 8)], ids=["strangers", "retries"])
def test_a_code_signs_one_device_in_of_many_at_once(server, secret, tokens):
    gm, start = Group(server.http).gm, Barrier(8)
    code = code_of(gm)

    def race(_):
        start.wait()
        return accept(server.http, code, retry_secret=secret)

    with ThreadPoolExecutor(8) as threads:
        answers = list(threads.map(race, range(8)))
    assert sorted(each.status_code for each in answers) == [201] * tokens + [404] * (8 - tokens)
    assert len(gm.get(TOKENS)["items"]) == 2
    assert code not in server.log


def test_an_ended_token_takes_its_feed_ticket_and_codes_and_no_others(server):
    group = Group(server.http)
    laptop, phone = group.ann, paired(group.ann)
    lost_code, kept_code = code_of(phone), code_of(laptop)
    lost_ticket, kept_ticket = (each.post("/stream-tickets")["ticket"] for each in (phone, laptop))
    nobody, seq, path = Caller(server.http, group.id, None), group.seq, path_of_token(phone)
    refused(group.bob.send("DELETE", path), 404)
    with (
        phone.stream(after=seq + 1) as by_token,
        nobody.stream(after=seq + 1, ticket=lost_ticket) as by_ticket,
        nobody.stream(after=seq + 1, ticket=kept_ticket) as kept,
    ):
        laptop.delete(path)
        assert next(kept)["type"] == "member.token_ended"
        assert list(by_token) == list(by_ticket) == []
    assert_signed_out(phone)
    refused(nobody.send("GET", "/events/stream", ticket=lost_ticket), 401)
    refused(accept(server.http, lost_code), 404)
    refused(laptop.send("DELETE", path), 404)
    assert accept(server.http, kept_code).status_code == 201


@pytest.mark.parametrize("how", ["replaced", "removed", "left"])
def test_all_of_a_members_tokens_tickets_and_codes_end_together(group, how):
    ann, phone, bobs_phone = group.ann, paired(group.ann), paired(group.bob)
    codes = [code_of(each) for each in (ann, phone, group.gm.acting_as(ann))]
    phone.post("/stream-tickets")
    if how == "replaced":
        new = Caller(group.http, group.id, group.gm.post(f"/members/{ann.id}/token")["token"])
        assert len(new.get(TOKENS)["items"]) == 1
    elif how == "removed":
        group.gm.delete(f"/members/{ann.id}")
    else:
        phone.delete("/members/me")
    assert_signed_out(ann, phone)
    assert {accept(group.http, code).status_code for code in codes} == {404}
    assert rows_in(group, "tickets") == rows_in(group, "pairing_codes") == 0
    assert bobs_phone.get()


def test_every_device_has_the_members_present_role_and_name(group):
    phone = paired(group.ann)
    group.gm.patch(f"/members/{phone.id}", {"name": "Anna"})
    assert phone.post(CHECKS, {"pool": 1})["member_name"] == "Anna"
    group.gm.patch(f"/members/{phone.id}", {"role": "spectator"})
    refused(phone.send("POST", CHECKS, {"pool": 1}), 403)
    refused(phone.acting_as(group.gm).send("POST", CODES), 403)


@pytest.mark.parametrize(
    "change", [("DELETE", None), ("PATCH", {"role": "player"})], ids=["removed", "demoted"]
)
def test_what_a_gm_paired_for_others_ends_with_its_role(group, change):
    gm, rogue, helper = group.gm, group.join("Rogue", "gm"), group.join("Helper", "gm")
    as_helper = paired(rogue.acting_as(helper))
    paired_again, by_way_of_helper = paired(as_helper), paired(as_helper.acting_as(group.ann))
    codes = [code_of(rogue.acting_as(gm)), code_of(paired_again)]
    own, honest = paired(rogue), paired(gm.acting_as(group.ann))
    assert [each["gm_ids"] for each in group.ann.get(TOKENS)["items"]] == [[], [rogue.id, helper.id], [gm.id]]
    assert gm.get(f"/events/{group.seq}")["data"]["gm_ids"] == [gm.id]

    assert gm.send(change[0], f"/members/{rogue.id}", change[1]).is_success
    assert_signed_out(as_helper, paired_again, by_way_of_helper)
    assert {accept(group.http, code).status_code for code in codes} == {404}
    assert honest.get() == helper.get() == group.ann.get()
    assert own.send("GET").status_code == (401 if change[0] == "DELETE" else 200)


def test_a_table_is_never_left_with_no_gm_signed_in(group):
    gm, ann = group.gm, group.ann
    with group.unchanged():
        refused(gm.send("DELETE", "/members/me"), 409, "last_gm")
        refused(gm.send("DELETE", path_of_token(gm)), 409, "last_gm")
    phone = paired(gm)
    phone.delete(path_of_token(phone))

    # Ann has lost her first token, is signed in by the GM, and then takes the table over.
    new_phone = paired(gm.acting_as(ann))
    gm.patch(f"/members/{ann.id}", {"role": "gm"})
    with group.unchanged():
        assert "replace the token" in refused(gm.send("DELETE", "/members/me"), 409, "last_gm")["detail"]
        refused(new_phone.send("PATCH", f"/members/{gm.id}", {"role": "player"}), 409, "last_gm")
    ann.succeed("DELETE", 204, f"/members/{gm.id}", dry_run=True)  # her first token would stay
    own = Caller(group.http, group.id, new_phone.post(f"/members/{ann.id}/token")["token"])
    gm.delete("/members/me")
    assert [each["name"] for each in own.get("/members")["items"]] == ["Ann"]


def test_sync_keeps_up_with_what_the_gms_tokens_allow(group):
    gm, other = group.gm, group.join("Other", "gm")
    screens = [Screen(each) for each in (gm, group.ann)]

    def may_leave():
        for screen in screens:
            screen.assert_law()
        return "leave_table" in screens[0].view["allowed"][group.id]

    assert may_leave()
    joined = accept(group.http, code_of(gm.acting_as(other))).json()
    assert joined["member"] == other.get("/members/me")
    assert not may_leave()
    other.delete(path_of_token(Caller(group.http, group.id, joined["token"])))
    assert may_leave()


def test_a_member_leaves_and_what_it_owned_stays(group):
    ann, action = group.ann, group.ann.post(ACTIONS, {"name": "Climb", "pool": 1, "dc": 9})
    group.spectator.delete("/members/me")
    ann.delete("/members/me")
    last = group.gm.get(f"/events/{group.seq}")
    assert (last["type"], last["member_id"], last["member_name"]) == ("member.removed", ann.id, "Ann")
    assert [each["id"] for each in group.gm.get("/members")["items"]] == [group.gm.id]
    assert group.gm.get(f"{ACTIONS}/{action['id']}") == action


def test_an_import_keeps_the_events_and_none_of_the_tokens(group):
    other, phone = group.join("Other", "gm"), paired(group.gm.acting_as(group.ann), device="Phone")
    phone.delete(path_of_token(phone))
    group.bob.delete("/members/me")
    export = group.gm.get("/export")
    gm = imported(group.http, export)
    assert gm.get("/export")["events"][:-1] == export["events"]
    assert [each["current"] for each in gm.get(TOKENS)["items"]] == [True]
    assert as_member(gm, other.id).get(TOKENS)["items"] == []
    refused(gm.send("DELETE", "/members/me"), 409, "last_gm")  # the other GM could not get in
    assert paired(as_member(gm, group.ann.id)).get("/members/me") == group.ann.get("/members/me")


def test_a_member_sets_its_own_metadata_and_nothing_that_gives_rights(group):
    sam = group.spectator
    sam.patch("/members/me", {"metadata": {"colour": "teal", "user": "u1"}})
    member = sam.patch("/members/me", {"metadata": {"colour": None}})
    assert (member["name"], member["metadata"]) == ("Sam", {"user": "u1"})
    with group.unchanged():
        for field, value in (
            ("role", "gm"),
            ("external_id", "x"),
            ("name", None),
            ("metadata", {"a": "x" * 4090}),
        ):
            refused(sam.send("PATCH", "/members/me", {field: value}), 422, pointer=f"/{field}")


def test_an_api_key_pairs_its_members_and_keeps_their_external_ids_to_itself(new_database):
    with chat_app(new_database("sqlite")) as http:
        group = Group(http, headers={"Authorization": f"Bearer {CHAT_KEY}"})
        key = Caller(http, group.id, CHAT_KEY)
        code = key.post("/invitations", {"role": "player"})["code"]
        refused(accept(http, code, name="Mei", external_id="qq:1"), 403, pointer="/external_id")
        mei = accept(http, code, name="Mei").json()["member"]
        group.gm.delete(path_of_token(group.gm))  # the key still runs the table
        phone, unused = paired(as_member(key, mei["id"])), code_of(key)
        assert phone.get("/members/me") == mei
        with connected(http) as connection:
            move_tables(connection, hash_of(CHAT_KEY), hash_of("other-key"))
        refused(accept(http, unused), 404)
        assert phone.get()


def test_in_chat_a_new_link_ends_paired_devices_and_who_leaves_can_come_back(keyed):
    channel = Channel(keyed)
    gil, ann = channel.with_gm(), channel.person("Ann")

    def linked(person):
        said = person(".link").to(person)
        return said, Caller(keyed, *re.search(r"/#/join/(\w+)/(\S+)", said).groups())

    said, browser = linked(ann)
    assert "paired" not in said
    phone = paired(browser)
    said, browser = linked(ann)
    assert "paired devices are signed out" in said
    assert_signed_out(phone)
    browser.delete("/members/me")
    assert len(ann(".r 1d6")["events"]) == 1
    refused(linked(gil)[1].send("DELETE", "/members/me"), 409, "last_gm")  # only the bot would be left
