"""The game in `coins/` runs on a real server, and its bet holds the write path to its promises."""

import json
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx
import jsonschema_rs
import pytest
from sqlalchemy import text

import rollwright
from rollwright.dice.sources import committed_dice
from rollwright.engine.game import games
from rollwright.store.engines import open_engine
from rollwright.store.urls import parse_url
from tests.support.group import Group, refused
from tests.support.screens import Screen
from tests.support.servers import Server, run_cli

PURSES = "/coins/purses"
WITH_COINS = f"""
import sys
sys.path.insert(0, {str(Path(__file__).parents[2])!r})
from rollwright.games import GAMES
GAMES.append("tests.games.coins")
"""


@contextmanager
def coins_server(database_url):
    program = (sys.executable, "-c", f"{WITH_COINS}from rollwright.cli import main; main()")
    with (
        Server(database_url, program=program) as server,
        httpx.Client(base_url=server.url, timeout=60) as http,
    ):
        server.http, server.database_url = http, database_url  # its answers are not in our own schema
        yield server


@pytest.fixture
def server(shared, backend):
    return shared(coins_server, backend)


@pytest.fixture
def group(server):
    return Group(server.http)


@pytest.fixture
def bet(group):
    """Ann bets her purse against the GM's private one."""
    own = group.ann.post(PURSES, {"name": "Ann's"})
    other = group.gm.post(PURSES, {"name": "Hoard", "visibility": "private"})
    return lambda **body: group.ann.send(
        "POST", f"{PURSES}/{own['id']}/bets", {"against": other["id"], **body}
    )


def purses(group):
    return [(purse["gold"], purse["version"]) for purse in group.gm.get(PURSES)["items"]]


@pytest.mark.slow
def test_it_has_routes_settings_errors_and_a_schema(server):
    group = Group(server.http, {"coins": {"starting_gold": 0}})
    made = group.gm.send("POST", PURSES, {"name": "Empty"})
    assert made.headers["location"] == f"{group.gm.base}{PURSES}/{made.json()['id']}"
    body = {"against": made.json()["id"]}
    refused(group.gm.send("POST", f"{PURSES}/{made.json()['id']}/bets", body), 409, "purse_empty")
    refused(group.spectator.send("POST", PURSES, {"name": "Mine"}), 403)
    assert group.gm.patch("", {"settings": {"coins": {"starting_gold": None}}})["settings"]["coins"] == {
        "starting_gold": 3
    }
    assert [each["kind"] for each in group.gm.get("/export")["resources"]] == ["coins.purse"]
    schema = server.http.get("/openapi.json").json()
    conflict = schema["paths"]["/v1/tables/{table_id}/coins/purses/{purse_id}/bets"]["post"]["responses"][
        "409"
    ]
    assert "`purse_empty`" in str(schema["components"]["responses"][conflict["$ref"].rpartition("/")[2]])


def test_its_first_step_decides_who_is_allowed_to_bet(server):
    group = Group(server.http, {"coins": {"starting_gold": 0}})
    empty = group.ann.post(PURSES, {"name": "Empty"})["id"]
    group.gm.patch("", {"settings": {"coins": {"starting_gold": 1}}})
    full, others = (each.post(PURSES, {"name": "Full"})["id"] for each in (group.ann, group.bob))
    allowed = group.ann.get("/sync")["allowed"]
    assert (allowed[empty], allowed[full], allowed[others]) == ([], ["bet"], [])
    assert "create_purse" in allowed[group.id]


def test_two_draws_come_one_after_the_other_from_one_proof(group, bet):
    before = group.gm.get()
    event = bet(client_seed="mine").json()
    faces = committed_dice(bytes.fromhex(event["proof"]["secret"]), "mine").roll(2, 1000)
    assert [die["face"] for die in event["data"]["result"]["dice"]] == faces
    assert (event["seq"], event["proof"]["commitment"]) == (before["seq"] + 1, before["commitment"])
    assert event["rules_version"] == 7
    assert group.gm.get(f"/events/{event['seq']}", locale="ru")["text"].startswith("Ann: Выиграно бросков: ")


def test_a_resource_saved_twice_is_one_change_that_one_undo_reverses(group, bet):
    group.gm.patch("", {"settings": {"manual_dice": True}})
    event = bet(faces=[1, 3]).json()
    assert purses(group) == [(4, 2), (1, 2)]
    assert event["data"]["parties"][0]["purse"]["version"] == 2
    group.gm.post(f"/events/{event['seq']}/undo")
    assert purses(group) == [(3, 3), (3, 3)]


def test_sync_follows_its_kinds(group, bet):
    (screen := Screen(group.ann)).catch_up()
    assert bet().is_success
    assert screen.step()["resources"]["coins.purse"] == group.ann.get(PURSES)["items"] != []
    screen.assert_law()


def test_a_refusal_after_the_dice_stores_nothing_and_tells_nothing(group, bet):
    with group.unchanged():
        assert "won" not in refused(bet(sulk=True), 500, "internal_error")["detail"]


def test_only_what_is_listed_is_shown_at_any_depth(group, bet):
    seq = bet().json()["seq"]
    whole = group.gm.get(f"/events/{seq}")["data"]
    own, other = whole["parties"]
    assert (other["purse"]["name"], other["gold_before"], whole["gold_in_all"]) == ("Hoard", 3, 5)
    parties = [{"purse": own["purse"], "tosses_won": own["tosses_won"]}, {"tosses_won": other["tosses_won"]}]
    assert group.ann.get(f"/events/{seq}")["data"] == {"result": whole["result"], "parties": parties}
    assert "Hoard" not in json.dumps(group.ann.get("/export"))


@pytest.mark.slow
def test_its_events_join_the_known_ones_as_each_viewer_sees_them(shared):
    http = shared(coins_server, "sqlite").http
    group, components = Group(http), http.get("/openapi.json").json()["components"]
    own, other = (group.gm.post(PURSES, {"name": each, "visibility": each}) for each in ("public", "private"))
    seq = group.gm.post(f"{PURSES}/{own['id']}/bets", {"against": other["id"]})["seq"]
    views = [viewer.get(f"/events/{seq}") for viewer in (group.gm, group.spectator)]
    for event in views:
        jsonschema_rs.validate({"$ref": "#/components/schemas/KnownEvent", "components": components}, event)
    assert components["schemas"]["KnownCoinsBetData"]["required"] == ["result", "parties"]
    assert components["schemas"]["KnownCoinsBetDataParties"]["required"] == ["tosses_won"]
    assert components["schemas"]["KnownCoinsBetDataParties"]["properties"]["gold_won"]["type"] == "integer"
    script = f"""{WITH_COINS}
from rollwright import known_event
for data in (known_event(event).data for event in {views!r}):
    print(data.gold_in_all, *(party.purse and party.purse.name for party in data.parties))
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.splitlines() == ["5 public private", "None public None"]


@pytest.mark.slow
def test_the_client_calls_it_and_the_verifier_scores_it(shared):
    script = f"""{WITH_COINS}
import json, rollwright
client = rollwright.Client({shared(coins_server, "sqlite").url!r})
made = client.create_table(name="Coins")
table = client.table(made.table.id, made.token)
own, other = (table.call("create_purse", name=name) for name in "AB")
event = table.call("bet", own.id, against=other.id)
assert event.proof.client_seed and table.call("list_purses", limit=1).items == [event.data.parties[0].purse]
export = json.loads(b"".join(table.export()))
print(rollwright.verify(json.dumps(export).encode()).checked)
export["events"][-1]["data"]["result"]["won"] = 3
rollwright.verify(json.dumps(export).encode())
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "1\n", done.stderr
    assert "Event 4 is bad: /data/result/won is 3" in done.stderr


@pytest.mark.slow
def test_it_has_a_typed_roll(shared):
    http = shared(coins_server, "sqlite").http
    answer = http.post("/v1/commands", json={"text": ".r 2#FLIP 2 luck", "faces": [1, 2, 2, 2]}).json()
    assert answer["text"] == "2#flip2 (luck): [1,2] → 1 heads | [2,2] → 2 heads"
    problem = http.post("/v1/commands", json={"text": "flip 10"}).json()
    assert (problem["reason"], problem["position"], problem["example"]) == ("coins", 5, "flip3")
    assert Group(http).ann.post("/commands", {"text": "flip1"})["data"]["results"][0]["kind"] == "coins.flip"
    systems = "/bcdice/v2/game_system"
    assert re.match(http.get(f"{systems}/Coins").json()["command_pattern"], "flip1")
    assert http.get(f"{systems}/Coins/roll?command=flip1").json()["text"].startswith("(flip1) ＞ [")
    assert http.get(f"{systems}/DiceBot/roll?command=flip1").status_code == 400


def test_old_payloads_are_upgraded_wherever_they_are_read(server, group):
    key = {"Idempotency-Key": "purse"}
    purse = group.gm.post(PURSES, {"name": "Old"}, key)
    other = group.gm.post(PURSES, {"name": "Other"})
    bet = group.gm.post(f"{PURSES}/{other['id']}/bets", {"against": purse["id"], "faces": [2, 2]})
    engine = open_engine(parse_url(server.database_url), writes=True)
    with engine.begin() as connection:
        for table, column in (
            ("resources", "payload"),
            ("events", "data"),
            ("touches", "before"),
            ("replays", "answer"),
        ):
            as_silver = f"""replace("{column}", '"gold":3', '"silver":30')"""
            old_format = ", format = 1" if table != "touches" else ""
            statement = f'UPDATE {table} SET "{column}" = {as_silver}{old_format} WHERE table_id = :id'
            connection.execute(text(statement.replace(":3", r"\:3")), {"id": group.id})
    engine.dispose()
    assert purses(group)[0] == (3, 2)
    assert group.gm.get("/events/2")["data"] == {"purse": purse}
    assert group.gm.post(PURSES, {"name": "Old"}, key) == purse
    group.gm.post(f"/events/{bet['seq']}/undo")
    assert purses(group) == [(3, 3), (3, 3)]


def test_a_release_without_the_upgrade_refuses_the_newer_format(server, group):
    done = run_cli("serve", "--port", 0, database_url=server.database_url)
    assert done.returncode == 1
    assert re.fullmatch(
        r"rollwright: The database .* was written by a newer release: upgrade Rollwright\.\n", done.stderr
    )


def test_nothing_outside_a_game_names_its_events_or_routes():
    package = Path(rollwright.__file__).parent
    names = "|".join(game.name for game in games())
    naming = [
        str(path.relative_to(package))
        for path in package.rglob("*.py")
        if path.relative_to(package).parts[0] not in ("games", "client", "models.py")
        and re.search(
            rf"""["'](?:[\w/]*/)?({names})["'./]|\.({names})\b""",
            path.read_text(encoding="utf-8").replace("`d10.check`", "").replace("text/plain", ""),
        )
    ]
    assert naming == []
