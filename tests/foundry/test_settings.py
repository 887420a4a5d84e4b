"""Linking a world, and what the settings screen says when something is wrong."""

import socket

from playwright.sync_api import expect

from tests.support.group import Caller, Group, refused
from tests.support.servers import Server


def test_it_names_what_is_wrong_with_an_address(world, sqlite_server, keyed_server, new_database):
    gm = world.enter("GM Vera")

    def says(address, fault):
        gm.submit("The server's address", address)
        expect(gm.faults).to_contain_text(fault)
        expect(gm.screen.get_by_label("The server's address")).to_have_value(address)

    for address in ("dice example", "ftp://localhost", "http://me:secret@localhost"):
        says(address, "Write the server's address")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        closed = f"http://127.0.0.1:{taken.getsockname()[1]}"
    says(closed, f"Nothing answers at {closed}. Check")
    says(f"http://127.0.0.1:{world.server_port}", "but not Rollwright")
    says(f"{sqlite_server.url}/v1", "but not Rollwright")
    says(keyed_server.url, "only with an API key")
    with Server(new_database("sqlite"), cors_origins="https://vtt.example") as strict:
        says(strict.url, f"must add {world.url} to ROLLWRIGHT_CORS_ORIGINS")
        group = Group(strict.http)
        gm.paste(f"{strict.url}/#/join/{group.id}/{group.gm.token}")
        expect(gm.faults).to_contain_text("(CORS)")

    gm.open_settings()
    expect(gm.screen.get_by_label("The server's address")).to_have_value(sqlite_server.url)
    gm.submit("The server's address", f" 127.0.0.1：{sqlite_server.port}/foundry/module.json ")
    found = [
        f"answers at {sqlite_server.url}.",
        "linked to the table “Friday night”",
        "You are GM Vera, a GM",
    ]
    expect(gm.screen.get_by_role("status")).to_contain_text(found)
    expect(gm.screen).to_contain_text("users on other computers cannot reach it")


def test_it_names_what_is_wrong_with_a_token_and_puts_it_right(world, group, sqlite_server):
    def link(token, table=group.id):
        return f"{sqlite_server.url}/#/join/{table}/{token}"

    gm, ann = world.enter("GM Vera"), world.enter("Ann")
    ann.open_settings()
    expect(ann.screen).to_have_text("This world is not linked to a table yet. A GM can link it here.")
    for pasted, fault in {
        link(group.gm.token)[:-1]: "not a member's whole link",
        link("rw_" + "x" * 43): "does not accept this token",
        link(group.join("Cy").token): "Only the token of one of the table's GMs",
    }.items():
        gm.paste(pasted)
        expect(gm.faults).to_contain_text(fault)
    gm.paste(f"<{link(group.gm.token)}>.")
    expect(gm.screen).to_contain_text("This world is linked")
    ann_id = Caller(group.http, group.id, ann.token).get("/members/me")["id"]

    # The same browser with another user has another token, and the same user in another browser has none.
    tokens = {ann.token, world.enter("Bob", ann.page).token}
    assert len(tokens) == 2
    ann = world.enter("Ann")
    expect(ann.lines.last).to_contain_text("You joined the table in another browser")
    other = Group(group.http)
    ann.paste(link(other.gm.token, other.id))
    expect(ann.faults.last).to_contain_text("for another table")
    ann.paste(link(group.gm.post(f"/members/{ann_id}/token")["token"]))
    expect(ann.screen).to_contain_text("You are Ann, a player")

    first = world.link
    group.gm.delete(f"/members/{ann_id}")
    group.gm.delete(f"/invitations/{first['invitation']}")
    ann.press("Check again")
    expect(ann.faults).to_contain_text("does not accept this token")
    ann.press("Join as a new player")
    expect(ann.faults.last).to_contain_text("invitation is used up or deleted")
    gm.press("Link again")
    ann.page.wait_for_function("id => game.settings.get('rollwright', 'link').id !== id", arg=first["id"])
    refused(Caller(group.http, group.id, first["token"]).send("GET"), 401)
    ann.press("Join as a new player")
    expect(ann.screen).to_contain_text("You are Ann, a player")

    world.change(by="Bob", flag="rollwright.posted", value={"link": world.link["id"], "seq": 1000})
    ann.page.wait_for_function("game.users[2].getFlag('rollwright', 'posted')?.seq === 1000")
    ann.press("Check again")
    expect(ann.faults).to_contain_text("as after a restored backup")
    group.gm.delete(f"/members/{world.link['spectator']}")
    ann.press("Check again")
    expect(ann.faults).to_contain_text("its spectator “Foundry VTT” was removed")
    expect(gm.lines.last).to_contain_text("A GM must link the world again")
    gm.press("Unlink")
    expect(gm.screen).to_contain_text("not linked to a table yet")
    expect(gm.faults).to_have_count(0)
    assert group.gm.get("/invitations")["items"] == []


def test_a_user_whose_name_is_taken_pairs_or_joins_as_another(world, group, gm):
    codes = [each.post("/members/me/pairing-codes")["code"] for each in (Group(group.http).gm, group.ann)]
    ann = world.enter("Ann")
    expect(ann.lines.filter(has_text="is called Ann already")).to_have_count(1)
    ann.submit("Pairing code", codes[0])
    expect(ann.faults.last).to_contain_text("for another table")
    ann.submit("Pairing code", codes[1].lower())
    expect(ann.screen).to_contain_text("You are Ann, a player")
    assert Caller(group.http, group.id, ann.token).get("/members/me")["id"] == group.ann.id

    group.join("Bob")
    bob = world.enter("Bob")
    bob.open_settings()
    bob.press("Join as a new player")
    expect(bob.screen).to_contain_text("You are Bob (2), a player")
