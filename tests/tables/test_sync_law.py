"""For every caller, a whole answer plus each later one equals a fresh whole answer."""

import json
from collections import Counter
from random import Random

import pytest

from rollwright.tables import sync
from rollwright.tables.secret_rotation import retire_secret
from tests.released import RELEASES
from tests.released.test_stored_data_opens import restore
from tests.support.apps import app_client, connected
from tests.support.d10 import PISTOL, Character, Combat, sheet
from tests.support.group import ACTIONS, CHARACTERS, CHECKS, COMBATS, CONFLICTS, D10_CHARACTERS, Caller
from tests.support.screens import Screen
from tests.support.servers import Server
from tests.support.sheets import Sheet, aspects, conflict_of
from tests.tour import API_KEY, Tour

ROLES = ("gm", "player", "spectator")
OWNED = {"d10.character": D10_CHARACTERS, "d10.extended_action": ACTIONS, "aspects.character": CHARACTERS}
LISTS = OWNED | {
    "d10.combat": COMBATS,
    "aspects.conflict": CONFLICTS,
    "member": "/members",
    "chapter": "/chapters",
    "invitation": "/invitations",
}


class Meddler:
    """A GM who makes random changes of the kinds that alter who sees what. Some are refused."""

    def __init__(self, gm, random):
        self.gm, self.random, self.screen, self.done = gm, random, Screen(gm), Counter()

    def ids(self, *kinds):
        return [each for each, (kind, _) in self.screen.view["resources"].items() if kind in kinds]

    def pick(self, *kinds):
        return self.random.choice(self.ids(*kinds) or ["none"])

    def path(self, *kinds):
        kind, _ = self.screen.view["resources"].get(picked := self.pick(*kinds), (kinds[0], None))
        return f"{LISTS[kind]}/{picked}"

    def requests(self):
        choice, seq = self.random.choice, self.screen.view["as_of_seq"]
        shown = {"visibility": choice(["public", "private"])}
        owned = shown | {"owner": self.pick("member")}
        other = choice([each for each in self.ids("member") if each != self.gm.id] or ["none"])
        character, combat = self.pick("d10.character"), self.path("d10.combat")
        linked = {"name": "Climb", "character": character, "traits": ["strength"], "dc": 9}
        duel = {
            "attacker": {"character": self.pick("aspects.character")},
            "defender": self.pick("aspects.character"),
        }
        sides = [{"name": each, "characters": [each]} for each in self.ids("aspects.character")]
        rules = {"bookkeeping": choice(["free", "priced"]), "in_film": choice([True, False])}
        return {
            "visibility": ("PATCH", self.path(*OWNED), shown),
            "owner": ("PATCH", self.path(*OWNED), {"owner": self.pick("member")}),
            "both": ("PATCH", self.path(*OWNED), owned),
            "role": ("PATCH", f"/members/{other}", {"role": choice(ROLES)}),
            "undo": ("POST", f"/events/{seq - choice([0, 0, 0, 1, 2])}/undo"),
            "reveal": ("POST", f"/events/{max(seq - choice(range(6)), 1)}/reveal"),
            "delete": ("DELETE", self.path("d10.character", "aspects.character", "invitation")),
            "character": ("POST", D10_CHARACTERS, {"name": f"No. {seq}", "sheet": {}, **owned}),
            "action": ("POST", ACTIONS, linked | owned),
            "damage": ("POST", f"{D10_CHARACTERS}/{character}/damage", {"lethal": choice([1, 9])}),
            "fighter": ("POST", f"{combat}/fighters", {"character": character, "faces": [choice([1, 9])]}),
            "turn": ("POST", f"{combat}/next"),
            "challenge": ("POST", f"{self.path('aspects.conflict')}/challenges", duel),
            "conflict": ("POST", CONFLICTS, {"name": "Duel", "sides": sides}),
            "finish": ("POST", f"{self.path('aspects.conflict')}/finish", {}),
            "roll": ("POST", CHECKS, {"pool": 1, "visibility": "blind"}),
            "invite": ("POST", "/invitations", {"role": "player"}),
            "chapter": ("POST", "/chapters", {"name": "Later"}),
            "settings": ("PATCH", "", {"settings": {"d10": rules, "manual_dice": choice([True, False])}}),
        }

    def meddle(self):
        self.screen.catch_up()
        requests = self.requests()
        name = self.random.choices(list(requests), [1 / (1 + self.done[each]) ** 2 for each in requests])[0]
        response = self.gm.send(*requests[name])
        assert response.status_code < 500
        self.done[name] += response.is_success
        return requests.keys()


def assert_equals_the_lists(screen):
    """The law alone would hold for a `sync` that showed everyone everything, or nothing."""
    held = screen.catch_up()["resources"].values()
    for kind, path in LISTS.items():
        listed = screen.caller.send("GET", path).json().get("items", [])
        assert sorted((each for of, each in held if of == kind), key=lambda each: each["id"]) == listed


@pytest.mark.parametrize("most_resources", [sync.MOST_RESOURCES, 7])
def test_the_law_holds_through_random_changes(group, monkeypatch, most_resources):
    monkeypatch.setattr(sync, "MOST_RESOURCES", most_resources)
    gm, ann, bob, random = group.gm, group.ann, group.bob, Random(most_resources)
    lin = Character(ann, sheet(firearms=3, weapons=[PISTOL]))
    foe = Character(gm, name="Ghoul", public_name="Shape", npc=True, visibility="private")
    Combat(gm, [lin, foe], [9, 1])
    conflict_of(group, *([Sheet(group, aspects(Blade=2), each)] for each in (ann, bob)))
    screens = [Screen(each) for each in (ann, bob, group.spectator, group.join("Gil", "gm"))]
    meddler = Meddler(gm, random)
    for turn in range(90):
        kinds_of_change = meddler.meddle()
        if turn == 60:
            with connected(group.http) as connection:
                retire_secret(connection, group.id)
        # Screens fall behind by different amounts, and play goes on between the parts of an answer.
        random.choice(screens).step()
        if turn % 2:
            random.choice(screens).assert_law()
    for screen in (*screens, meddler.screen):
        screen.assert_law()
        assert_equals_the_lists(screen)
        assert screen.deltas > 10
    assert (+meddler.done).keys() == kinds_of_change


@pytest.mark.slow
@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_delta_can_start_anywhere_in_a_log_of_an_earlier_release(release, new_database, tmp_path):
    restore(release, database_url := new_database("sqlite"), tmp_path)
    deltas = 0
    with app_client(database_url) as client:
        for table in json.loads((release / "tables.json").read_text(encoding="utf-8")):
            for token in table["exports"]:
                whole = (caller := Caller(client, table["id"], token)).get("/sync")
                for since in range(1, whole["as_of_seq"], 3):
                    answer = caller.get("/sync", since=since, epoch=whole["epoch"])
                    deltas += not answer["whole"]
                    for kind, items in answer["resources"].items():
                        assert all(each in whole["resources"][kind] for each in items)
                    assert whole["allowed"].keys().isdisjoint(answer["gone"])
    assert deltas > 10


@pytest.mark.slow
def test_the_law_holds_through_every_operation(database_url):
    screens, random = {}, Random(1)

    def look(gm):
        """As every member, after each event."""
        for member in gm.get("/members")["items"]:
            caller = Caller(gm.http, gm.table_id, gm.token, acting_as=member["id"])
            screens.setdefault((gm.table_id, member["id"]), Screen(caller)).assert_law()

    def before(tour, step):
        gm = Caller(tour.http, tour.table_id, tour.token)
        if not tour.token or not (table := gm.send("GET")).is_success:
            return
        if table.json()["seq"] == 1:
            for role in ROLES[1:]:
                gm.post("/members", {"name": f"A {role}", "role": role})
        elif table.json()["seq"] != seen.get(gm.table_id):
            seen[gm.table_id] = table.json()["seq"]
            look(gm)
        if step.operation["operationId"] == "create_table":  # the tour is done with this table
            gm.id = gm.get("/members/me")["id"]
            meddler = Meddler(gm, random)
            for _ in range(10):
                meddler.meddle()
                look(gm)

    seen = {}
    with Server(database_url, api_keys=API_KEY) as server:
        Tour(server.http, before).run()
    assert sum(each.deltas for each in screens.values()) > 300
