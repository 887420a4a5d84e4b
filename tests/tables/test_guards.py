"""Tries every table route of the schema as everyone who should not get through."""

from tests.support.contract import operations
from tests.support.group import Caller, Group, refused
from tests.support.servers import Server
from tests.tour import API_KEY, Tour

# Anything under a table that is named in none of these is for a GM alone.
FOR_SPECTATORS = ("/odds", "/upgrades/price", "/stream-tickets", "/pairing-codes")  # and every GET but these:
NEED_NO_KEY = {"accept_invitation", "get_service", "get_words"}
READ_BY_GMS = {"list_invitations", "get_invitation", "list_webhooks", "get_webhook"}
READ_BY_GMS |= {"export_character", "export_d10_character"}  # and by their owners
FOR_ANY_PLAYER = {
    "add_note",
    "roll_table_check",
    "roll_table_opposed_check",
    "roll_table_contest",
    "roll_table_command",
    "create_action",
    "create_character",
    "create_d10_character",
    "create_d10_entry",
    "import_character",
    "import_d10_character",
}


def test_every_table_route_is_guarded(database_url):
    tried, seats = set(), {}

    def try_as_others(tour, step):
        name, path = step.operation["operationId"], step.operation["path"]
        if "{table_id}" not in path:
            if path.startswith("/v1/") and name not in NEED_NO_KEY:
                refused(step.send(tour.http, None), 401)
            return
        tried.add(name)
        gm = Caller(tour.http, tour.table_id, tour.token)
        if gm.table_id not in seats:
            added = (gm.post("/members", {"name": role, "role": role}) for role in ("player", "spectator"))
            seats[gm.table_id] = [member["token"] for member in added]
        player, spectator = seats[gm.table_id]

        if name == "update_own_member":  # like leaving, it is open to all
            for token, role in ((player, "player"), (spectator, "spectator")):
                assert (
                    Caller(tour.http, gm.table_id, token).patch("/members/me", {"name": f"A {role}"})["role"]
                    == role
                )
        seq = gm.get()["seq"]
        refused(step.send(tour.http, None), 401)
        refused(step.send(tour.http, "rw_made_up"), 401)
        refused(step.send(tour.http, ticket), 401)
        refused(step.send(tour.http, stranger.token), 404)
        refused(step.send(tour.http, "other-key"), 404)
        if name == "send_table_chat":  # its refusals are replies
            assert tour.answer(step, spectator)["events"] == []
        elif (step.operation["method"] == "GET" and name not in READ_BY_GMS) or path.endswith(FOR_SPECTATORS):
            assert tour.answer(step, spectator)
            assert tour.answer(step, player)
        elif name == "end_own_token":  # it names a token of the GM's
            refused(step.send(tour.http, player), 404)
        elif name not in ("update_own_member", "leave_table"):
            refused(step.send(tour.http, spectator), 403)
            if name not in FOR_ANY_PLAYER:  # this player owns nothing
                refused(step.send(tour.http, player), 403)
        assert gm.get()["seq"] == seq, name

    with Server(database_url, api_keys=f"{API_KEY},other-key") as server:
        stranger = Group(server.http, headers={"Authorization": f"Bearer {API_KEY}"}).gm
        ticket = stranger.post("/stream-tickets")["ticket"]
        Tour(server.http, try_as_others).run()
    assert tried == {name for name, each in operations().items() if "{table_id}" in each["path"]}


def test_owning_a_thing_does_not_open_the_gms_routes(group):
    ann = group.ann
    ids = {
        "table_id": group.id,
        "member_id": ann.id,
        "seq": ann.post("/d10/checks", {"pool": 1, "visibility": "private"})["seq"],
        "action_id": ann.post("/d10/extended-actions", {"name": "A", "pool": 1, "dc": 9})["id"],
        "character_id": ann.post("/aspects/characters", {"name": "C", "aspects": [{"name": "A", "rank": 1}]})[
            "id"
        ],
    }
    for_a_gm = (
        "adjust_action approve_character award_points adjust_character rest_character revise_character "
        "copy_character reveal_event undo_event"
    )
    for name in [*for_a_gm.split(), "update_member", "remove_member", "replace_token"]:
        operation = operations()[name]
        refused(
            group.http.request(operation["method"], operation["path"].format(**ids), headers=ann.headers), 403
        )
