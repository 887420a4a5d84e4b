import json
import subprocess
from pathlib import Path

import pytest
from typer.testing import CliRunner

from rollwright import verify
from rollwright.cli import cli
from rollwright.engine.resources import Resource
from rollwright.verifier import BadEvent
from tests.released import RELEASES
from tests.support.apps import app_client
from tests.support.campaigns import as_member, assert_same_game, imported, play_with_secrets, send_import
from tests.support.group import ACTIONS, CHARACTERS, CHECKS, CONFLICTS, Caller, Group, assert_subset, refused
from tests.tour import API_KEY


def verified(caller):
    return verify(caller.send("GET", "/export").content)


def run_verify_mjs(node, path):
    script = Path(__file__).parents[1] / "proofs" / "verify.mjs"
    return subprocess.run([node, script, path], capture_output=True, text=True)


@pytest.mark.slow
def test_every_table_of_the_tour_moves_to_postgres_and_back(toured_exports, shared):
    for export in toured_exports:
        for backend in ("postgres", "sqlite"):
            moved = imported(shared(app_client, backend), export).get("/export")
            assert_same_game(moved, export)
            export = moved
        last = export["table"]["seq"]
        assert export["format"] == 1
        assert verify(json.dumps(export).encode()).new_chains[-2:] == (last - 1, last)


def test_a_resource_with_a_required_field_that_is_null_can_be_read_back():
    class Duel(Resource):
        turn: str | None

    duel = {"id": "a", "version": 1, "turn": None}
    assert Duel.read(duel).turn is None
    with pytest.raises(ValueError, match="Field required"):
        Duel.read(duel | {"version": None})


def test_each_member_sees_what_it_saw_and_play_goes_on(group):
    play_with_secrets(group)
    group.gm.post("/chapters", {"name": "One"})
    secret = group.ann.post("/notes", {"text": "Psst", "visibility": "private", "metadata": {"a": 1}})["seq"]
    code = group.gm.post("/invitations", {"role": "gm"})["code"]
    export = group.gm.get("/export", locale="ru")
    assert export["format"] == 1
    gm = imported(group.http, export)
    assert gm.id == group.gm.id
    for old in (group.gm, group.ann, group.bob, group.spectator):
        new = as_member(gm, old.id)
        assert_same_game(new.get("/export", locale="en"), old.get("/export", locale="en"))
        assert new.get("/statistics")["members"] == old.get("/statistics")["members"]
        told, retold = (each.send("GET", "/transcript").text for each in (old, new))
        assert retold.startswith(told)
        sheet = export["resources"][1]["id"]
        assert new.get("/events", resource=sheet)["items"] == old.get("/events", resource=sheet)["items"]
        refused(Caller(group.http, gm.table_id, old.token).send("GET"), 404)
    assert gm.get("/invitations")["items"] == []
    joined = group.http.post("/v1/invitations/accept", json={"code": code, "name": "Late"}).json()
    assert joined["table"]["id"] == group.id

    for seq in (secret, export["table"]["seq"] + 1):
        refused(gm.send("POST", f"/events/{seq}/undo"), 409, "not_undoable")
    gm.post(f"/events/{secret}/reveal")
    bob = Caller(group.http, gm.table_id, gm.post(f"/members/{group.bob.id}/token")["token"])
    [plot] = bob.get(ACTIONS)["items"]
    rolled = bob.post(f"{ACTIONS}/{plot['id']}/rolls")
    assert rolled["member_name"] == "Boris"
    gm.post(f"/events/{rolled['seq']}/undo")
    assert bob.get(f"{ACTIONS}/{plot['id']}") == plot | {"version": plot["version"] + 2}
    assert verified(bob).new_chains == verified(gm).new_chains == (export["table"]["seq"] + 1,)
    refused(
        gm.send(
            "POST", CHARACTERS, {"name": "A", "aspects": [{"name": "A", "rank": 1}], "external_id": "spy"}
        ),
        409,
    )


def test_both_verifiers_say_that_a_new_chain_begins(group, node, tmp_path):
    group.gm.post(CHECKS, {"pool": 3})
    gm = imported(group.http, group.gm.get("/export"))
    gm.post(CHECKS, {"pool": 3})
    export, path = gm.get("/export"), tmp_path / "export.json"
    path.write_text(json.dumps(export))
    assert "A new chain begins at event 3\nRolls checked: 2" in run_verify_mjs(node, path).stdout
    assert "imported at event 3: a new chain" in CliRunner().invoke(cli, ["verify", str(path)]).output

    # An import must not hide that the last roll before it was dropped.
    export["events"][1] |= {"type": "note", "data": {"text": "Nothing"}, "proof": None}
    path.write_text(json.dumps(export))
    assert "Event 3 is bad" in run_verify_mjs(node, path).stderr
    with pytest.raises(BadEvent, match="Event 3 is bad: the chain that it ends"):
        verify(path)


@pytest.mark.slow
@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_released_exports_import_and_show_a_player_the_same(release, client):
    for table in json.loads((release / "tables.json").read_text(encoding="utf-8")):
        of_gm, of_onlooker = table["exports"].values()
        gm = imported(client, of_gm)
        onlooker = as_member(gm, of_gm["members"][-1]["id"])
        for caller, before in ((gm, of_gm), (onlooker, of_onlooker)):
            after = caller.get("/export")
            assert_subset(after["resources"], before["resources"])
            assert_subset(after["events"][:-1], before["events"])
            for new, old in zip(after["events"], before["events"], strict=False):
                assert new.get("data") == old.get("data")
            assert verified(caller).new_chains


def as_first_release(export):
    added = ("owner", "undone", "member_name", "names", "metadata")
    events = [
        {name: value for name, value in event.items() if name not in added}
        | {
            "resources": [
                {name: each[name] for name in ("kind", "id", "version")} for each in event["resources"]
            ]
        }
        for event in export["events"]
    ]
    return {name: export[name] for name in ("format", "table", "members", "resources")} | {"events": events}


def test_what_the_first_release_left_out_is_worked_out(group):
    play_with_secrets(group)
    export = group.gm.get("/export")
    derived = imported(group.http, as_first_release(export)).get("/export")
    for new, old in zip(derived["events"], export["events"], strict=False):
        unused = {"owner": None} if old["visibility"] == "public" else {}
        assert new | unused == old | unused


def test_a_private_roll_with_two_owners_sheets_is_hidden_from_both(group):
    play_with_secrets(group)
    spy, _, knight, _ = (each["id"] for each in group.gm.get(CHARACTERS)["items"])
    seq = group.gm.post(f"{CHARACTERS}/{spy}/contests", {"defender": {"character": knight}})["seq"]
    gm = imported(group.http, as_first_release(group.gm.get("/export")))
    assert {as_member(gm, each.id).get(f"/events/{seq}")["type"] for each in (group.ann, group.bob)} == {
        "hidden"
    }


def test_the_spelling_of_an_export_does_not_matter(api):
    group = Group(api, name="無限恐怖 \\u0000 🎲")
    play_with_secrets(group)
    text = group.gm.send("GET", "/export").text
    export = json.loads(text)
    for spelling in (
        b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode(),
        json.dumps(export, indent=4, sort_keys=True).encode("utf-16"),
        json.dumps(json.loads(text, parse_int=float)).encode(),
    ):
        assert_same_game(imported(api, spelling).get("/export"), export)


def test_an_export_that_was_taken_during_play_imports(group):
    action = f"{ACTIONS}/{group.gm.post(ACTIONS, {'name': 'Novel', 'pool': 2, 'dc': 99})['id']}"
    earlier = group.gm.get("/export")
    group.gm.post(f"{action}/rolls")
    group.ann.post(CHARACTERS, {"name": "New", "aspects": [{"name": "A", "rank": 1}]})
    later = group.gm.get("/export")
    gm = imported(group.http, earlier | {name: later[name] for name in ("members", "resources")})
    gm.post(f"{action}/rolls")
    assert (verified(gm).checked, gm.get(CONFLICTS)["items"]) == (1, [])


def test_an_import_belongs_to_its_key(keyed_server):
    http, key = keyed_server.http, {"Authorization": f"Bearer {API_KEY}"}
    group = Group(http, headers=key, external_id="moving channel")
    export = group.gm.get("/export")
    refused(send_import(http, export), 401)
    refused(send_import(http, export, group.gm.headers), 401)
    refused(send_import(http, export, key), 409, "external_id_taken", "/table/external_id")
    group.gm.delete()
    gm = imported(http, export, key)
    assert http.get("/v1/tables?external_id=moving channel", headers=key).json()["items"] == [gm.get()]
    assert Caller(http, gm.table_id, API_KEY).get("/members/me")["id"] == gm.id
