"""Random commands and undos, against the app on each database."""

import pytest
from hypothesis import settings, strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from tests.support.group import ACTIONS, Group
from tests.support.sheets import Sheet, armor, aspects, challenge, conflict_of

PRICES = [0, 1, 2, 3, 4, 5, 6, 8, 10, 12, 14]
BUDGET = 9

who = st.integers(0, 3)
names = st.sampled_from(["Blade", "Luck"])
small = st.integers(0, 2)


class Evening(RuleBasedStateMachine):
    def __init__(self, client):
        super().__init__()
        group = Group(client, {"aspects": {"budget": BUDGET}})
        self.gm, self.players = group.gm, [group.join(name) for name in "ABCD"]
        self.sheets = [Sheet(group, aspects(Blade=3, Luck=2, Mail=armor(1)), each) for each in self.players]
        self.conflict = conflict_of(group, self.sheets[::2], self.sheets[1::2])
        terms = {"name": "A", "pool": 1, "dc": 4, "blunders": True}
        self.action = f"{ACTIONS}/{self.gm.post(ACTIONS, terms)['id']}"
        for who, sheet in enumerate(self.sheets):  # so that a short run has something to answer, and with
            ally, foe = self.sheets[(who + 2) % 4], self.sheets[(who + 1) % 4]
            sheet.offer(self.players[who], *(("Luck", ally) if who < 2 else ("Mail", ally, "armor")))
            challenge(self.gm, self.conflict, sheet("Blade", modifier=99), foe)
        self.seq, self.state, self.versions = 0, {}, {}
        self.standing_events = []  # each one's seq, and the state before it
        self.look()

    def look(self):
        export = self.gm.get("/export")
        self.seq = export["table"]["seq"]
        assert [event["seq"] for event in export["events"]] == list(range(1, self.seq + 1))
        before, self.state = self.state, {resource.pop("id"): resource for resource in export["resources"]}
        for id_, resource in self.state.items():
            version = resource.pop("version")
            assert version >= self.versions.get(id_, 0) + (resource != before.get(id_))
            self.versions[id_] = version

    def send(self, method, path, body=None, by=None):
        seq, before = self.seq, self.state
        response = (self.gm if by is None else self.players[by]).send(method, path, body)
        self.look()
        if method == "PATCH" and response.is_success and self.state == before:
            assert self.seq == seq
        elif response.is_success:
            assert self.seq == seq + 1
            self.standing_events.append((self.seq, before))
        else:
            assert response.status_code in (404, 409, 422) or (response.status_code == 403 and by is not None)
            assert (self.seq, self.state) == (seq, before)
        return response

    @property
    def challenges(self):
        return self.state[self.conflict.rpartition("/")[2]]["challenges"]

    @rule(
        who=who,
        name=names,
        overload=small,
        damage=small,
        armor=st.booleans(),
        modifier=st.sampled_from([-99, 99]),
    )
    def fight(self, who, name, overload, damage, armor, modifier):
        # The modifier settles the winner, so that a failure can be replayed.
        attacker, ally, defender = (self.sheets[(who + step) % 4] for step in (0, 2, 1))
        move = attacker(name, overload=overload, modifier=modifier, armor=ally("Mail") if armor else None)
        self.send(
            "POST", f"{self.conflict}/rounds", {"attacker": move, "defender": defender(), "damage": damage}
        )

    @rule(who=who, name=names, helped=st.booleans(), modifier=st.sampled_from([-99, 99]))
    def challenge(self, who, name, helped, modifier):
        attacker, ally, defender = (self.sheets[(who + step) % 4] for step in (0, 2, 1))
        move = attacker(name, helpers=[ally("Luck")] * helped, modifier=modifier)
        self.send("POST", f"{self.conflict}/challenges", {"attacker": move, "defender": defender.id})

    @rule(choice=st.sampled_from(["guard", "help", "armor", "withdraw"]))
    def answer(self, choice):
        if not (waiting := self.challenges):
            return
        path = f"{self.conflict}/challenges/{waiting[0]['id']}"
        who = [sheet.id for sheet in self.sheets].index(waiting[0]["defender"])
        if choice == "withdraw":
            self.send("DELETE", path)
            return
        defender, ally = self.sheets[who], self.sheets[(who + 2) % 4]
        moves = {
            "guard": None,
            "help": defender(helpers=[ally("Luck")]),
            "armor": defender(armor=ally("Mail")),
        }
        offered = self.offers_of(ally, choice)
        response = self.send("POST", f"{path}/answer", {"defender": moves[choice]}, by=who)
        if choice == "guard" and not response.is_success:
            assert response.json()["code"] in ("challenge_lapsed", "character_out")
        elif choice != "guard" and response.is_success:
            assert (len(offered), self.offers_of(ally, choice)) == (1, [])

    def offers_of(self, sheet, use):
        return [each for each in self.state.get(sheet.id, {}).get("offers", ()) if each["use"] == use]

    @rule(who=who, use=st.sampled_from(["help", "armor"]))
    def offer(self, who, use):
        offer = {
            "aspect": "Luck" if use == "help" else "Mail",
            "to": self.sheets[(who + 2) % 4].id,
            "use": use,
        }
        self.send("POST", f"{self.sheets[who].path}/offers", offer, by=who)

    @rule(
        who=who, guard=st.dictionaries(st.sampled_from(["aspect", "armor", "cancel_with"]), names | st.none())
    )
    def guard(self, who, guard):
        self.send("PATCH", self.sheets[who].path, {"guard": guard})

    @rule(who=who, ranks=st.dictionaries(names, st.integers(1, 4), min_size=1), mail=st.booleans())
    def revise(self, who, ranks, mail):
        build = aspects(**ranks) + aspects(Mail=armor(1)) * mail
        self.send("POST", f"{self.sheets[who].path}/revisions", {"aspects": build})

    @rule(who=who, name=names, overload=small)
    def contest(self, who, name, overload):
        self.send(
            "POST", f"{self.sheets[who].path}/contests", {"aspect": name, "overload": overload, "target": 9}
        )

    @rule(who=who, name=names | st.just("Bow"), rank=st.integers(1, 6), trump=st.booleans())
    def upgrade(self, who, name, rank, trump):
        self.send(
            "POST",
            f"{self.sheets[who].path}/upgrades",
            {"aspects": [{"name": name, "rank": rank, "trump": trump}]},
        )

    @rule(who=who, points=st.integers(-4, 4))
    def award(self, who, points):
        self.send("POST", f"{self.sheets[who].path}/awards", {"points": points, "reason": ""})

    @rule(who=who, name=names, ranks=st.integers(-4, 4))
    def adjust(self, who, name, ranks):
        self.send(
            "POST", f"{self.sheets[who].path}/adjustments", {"aspect": name, "ranks": ranks, "reason": ""}
        )

    @rule(who=who, what=st.sampled_from(["rest", "leave", "join", "delete"]))
    def come_and_go(self, who, what):
        sheet, participants = self.sheets[who], f"{self.conflict}/participants"
        requests = {
            "rest": ("POST", f"{sheet.path}/rest"),
            "leave": ("DELETE", f"{participants}/{sheet.id}"),
            "join": ("POST", participants, sheet(side=who % 2)),
            "delete": ("DELETE", sheet.path),
        }
        self.send(*requests[what])

    @rule(
        step=st.sampled_from(["rolls", "pause", "resume", "abandon", "restart"]),
        face=st.sampled_from([1, 5, 8]),
    )
    def work(self, step, face):
        self.send("POST", f"{self.action}/{step}", {"faces": [face]} if step == "rolls" else None)

    @rule(ones=st.integers(-2, 2), periods=small, deadline=st.none() | st.integers(1, 4))
    def change_the_terms(self, ones, periods, deadline):
        self.send("PATCH", self.action, {"deadline_periods": deadline})
        self.send("POST", f"{self.action}/adjustments", {"ones": ones, "periods": periods, "reason": ""})

    @rule(steps=st.integers(1, 3))
    def undo(self, steps):
        for _ in range(min(steps, len(self.standing_events))):
            seq, before = self.standing_events.pop()
            self.gm.post(f"/events/{seq}/undo")
            self.look()
            assert self.state == before

    @invariant()
    def an_active_conflict_has_someone_standing_on_each_side(self):
        conflict = self.state[self.conflict.rpartition("/")[2]]
        if conflict["status"] == "active":
            assert all(
                any(self.state[id_]["standing"] for id_ in side["characters"]) for side in conflict["sides"]
            )

    @invariant()
    def challenges_are_between_the_sides_of_an_active_conflict(self):
        conflict = self.gm.get(self.conflict) if self.challenges else {"challenges": []}
        for each in conflict["challenges"]:
            rivals = {each["attacker"], each["defender"]}
            assert conflict["status"] == "active"
            assert all(len(rivals & set(side["characters"])) == 1 for side in conflict["sides"])

    @invariant()
    def an_action_under_way_has_not_reached_an_end(self):
        action = self.state[self.action.rpartition("/")[2]]
        if action["status"] in ("active", "paused"):
            assert 0 <= action["ones"] < action["dc"]
            assert action["periods_elapsed"] < (action["deadline_periods"] or 99)

    @invariant()
    def ranks_and_points_add_up(self):
        for sheet in (each for each in self.state.values() if each["kind"] == "aspects.character"):
            assert all(0 <= aspect["current_rank"] <= aspect["rank"] for aspect in sheet["aspects"])
            assert sheet["spent"] == sum(
                PRICES[aspect["rank"]] * (1 + aspect["trump"]) for aspect in sheet["aspects"]
            )
            assert sheet["spent"] + sheet["remaining"] == sheet["budget"] == BUDGET + sheet["awarded"]
            assert sheet["remaining"] >= 0
            named = {*sheet["guard"].values(), *(offer["aspect"] for offer in sheet["offers"])}
            assert named <= {None, *(aspect["name"] for aspect in sheet["aspects"])}


@pytest.mark.slow
def test_any_evening_keeps_its_books(client):
    run_state_machine_as_test(
        lambda: Evening(client), settings=settings(max_examples=12, stateful_step_count=25)
    )
