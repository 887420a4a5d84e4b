import pytest

from tests.support.group import ACTIONS, CHARACTERS, CONFLICTS, refused

ACTION_ODDS = "/v1/d10/extended-actions/odds"
CONTEST_ODDS = "/v1/aspects/contests/odds"
NOVEL = {"pool": 3, "dc": 4, "deadline_periods": 6, "blunders": True}


@pytest.mark.parametrize(
    ("body", "pointer", "limit"),
    [
        ({"pool": 201, "dc": 5}, "/pool", 200),
        ({"pool": 5, "dc": 1001}, "/dc", 1000),
        ({"pool": 5, "dc": 101, "blunders": True}, "/dc", 100),
        ({"pool": 5, "dc": 1001, "blunders": True, "pace": "repeated"}, "/dc", 1000),
    ],
)
def test_an_action_is_admitted_up_to_its_limit(api, body, pointer, limit):
    problem = refused(api.post(ACTION_ODDS, json=body), 422, "invalid_request", pointer)
    assert problem["limit"] == limit
    assert f"{limit:,}" in problem["detail"]
    assert api.post(ACTION_ODDS, json=body | {pointer[1:]: limit}).status_code == 200


@pytest.mark.parametrize(
    ("path", "body", "code", "pointer"),
    [
        ("/v1/d10/checks/odds", {"pool": 3, "seed": "x"}, "invalid_request", "/seed"),
        ("/v1/d10/checks/odds", {"pool": 3, "faces": [1, 2, 3]}, "invalid_request", "/faces"),
        (ACTION_ODDS, {"pool": 3, "dc": 5, "ones": -1}, "invalid_request", "/ones"),
        (
            CONTEST_ODDS,
            {"attacker": {"rank": 2}, "defender": {"rank": 2, "overload": 3}},
            "overload_too_high",
            "/defender/overload",
        ),
        (
            "/v1/aspects/conflicts/odds",
            {"attacker": {"rank": 7, "access": "ether"}, "defender": {"rank": 2}},
            "needs_access",
            "/attacker/rank",
        ),
    ],
)
def test_what_cannot_be_rolled_has_no_odds(api, path, body, code, pointer):
    refused(api.post(path, json=body), 422, code, pointer)


def start(caller, **fields):
    return f"{ACTIONS}/{caller.post(ACTIONS, {'name': 'Novel', **NOVEL, **fields})['id']}"


def test_a_stored_action_has_the_odds_of_where_it_stands(group):
    action, spectator = start(group.gm), group.spectator
    group.gm.post(f"{action}/rolls", {"faces": [8, 1, 1]})
    totals = {"successes": 1, "ones": 2, "periods_elapsed": 1}
    expected = group.http.post(ACTION_ODDS, json=NOVEL | totals).json()
    assert [row["period"] for row in expected["by_period"]] == [2, 3, 4, 5, 6]
    with group.unchanged():
        assert spectator.get(f"{action}/odds") == expected
    group.gm.post(f"{action}/pause")
    assert spectator.get(f"{action}/odds") == expected
    group.gm.post(f"{action}/abandon")
    refused(spectator.send("GET", f"{action}/odds"), 409, "action_not_active")


@pytest.mark.parametrize(
    ("faces", "ending"), [([8, 8, 1], "completed"), ([8, 1, 1], "blundered"), ([8, 2, 1], "expired")]
)
def test_a_stored_action_that_has_ended_is_certain(group, faces, ending):
    action = start(group.gm, dc=2, deadline_periods=1)
    group.gm.post(f"{action}/rolls", {"faces": faces})
    nothing = {"completed": 0, "blundered": 0, "expired": 0, "endless": 0, "by_period": []}
    assert group.gm.get(f"{action}/odds") == nothing | {ending: 1}


def test_a_stored_action_past_the_limit_is_refused(group):
    problem = refused(group.gm.send("GET", f"{start(group.gm, dc=101)}/odds"), 422, "invalid_request")
    assert (problem["limit"], problem["errors"]) == (100, [])


def test_a_private_action_keeps_its_odds_private(group):
    action = start(group.ann, blunders=False, visibility="private")
    assert group.ann.get(f"{action}/odds") == group.gm.get(f"{action}/odds")
    refused(group.bob.send("GET", f"{action}/odds"), 404, "not_found")


def fight(group, troll_visibility="public"):
    """A conflict's path, and a round in it."""
    aspects = [{"name": "Blade", "rank": 4}, {"name": "Wits", "rank": 2}]
    knight = group.gm.post(CHARACTERS, {"name": "Knight", "aspects": aspects, "owner": group.ann.id})["id"]
    npc = {"name": "Troll", "npc": True, "aspects": [{"name": "Club", "rank": 5}]}
    troll = group.gm.post(CHARACTERS, npc | {"visibility": troll_visibility})["id"]
    sides = [{"name": "Road", "characters": [knight]}, {"name": "Bridge", "characters": [troll]}]
    conflict = group.gm.post(CONFLICTS, {"name": "The toll", "sides": sides})["id"]
    helpers = [{"character": knight, "aspect": "Wits"}]
    attack = {"character": knight, "aspect": "Blade", "overload": 1, "helpers": helpers}
    return f"{CONFLICTS}/{conflict}", {"attacker": attack, "defender": {"character": troll}}


def test_a_preview_has_the_odds_of_the_round_that_is_then_rolled(group):
    (conflict, moves), spectator = fight(group), group.spectator
    for rank in (4, 2):  # the first round is lost, and its overload paid
        attacker = {"rank": rank, "overload": 1, "helpers": [{"rank": 2}]}
        expected = group.http.post(CONTEST_ODDS, json={"attacker": attacker, "defender": {"rank": 5}}).json()
        with group.unchanged():
            assert spectator.succeed("POST", 200, f"{conflict}/rounds/odds", moves) == expected
        group.gm.post(f"{conflict}/rounds", moves | {"faces": [1] * (rank + 3) + [6] * 5})
    refused(spectator.send("POST", f"{conflict}/rounds/odds", moves), 409, "conflict_over")


def test_a_preview_tells_nothing_of_a_private_sheet(group):
    conflict, moves = fight(group, "private")
    assert group.gm.send("POST", f"{conflict}/rounds/odds", moves).status_code == 200
    for caller in (group.ann, group.spectator):
        refused(caller.send("POST", f"{conflict}/rounds/odds", moves), 404, "not_found")


def test_a_preview_refuses_what_the_round_refuses(group):
    conflict, moves = fight(group)
    for change in ({"overload": 3}, {"overload": 9}, {"aspect": "Axe"}, moves["defender"]):
        body = moves | {"attacker": moves["attacker"] | change}
        problem = refused(group.gm.send("POST", f"{conflict}/rounds", body), 422)
        assert group.gm.send("POST", f"{conflict}/rounds/odds", body).json() == problem
