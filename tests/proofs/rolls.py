"""Every kind of roll at a table, and an evening's play that has them all."""

import tempfile
from pathlib import Path

from tests.support.apps import app_client
from tests.support.group import ACTIONS, CHARACTERS, CHECKS, CONFLICTS, Group

RECORDED = Path(__file__).with_name("recorded.json")


def _character(gm, name, **fields):
    aspects = [
        {"name": "Blade", "rank": 6},
        {"name": "Wits", "rank": 2},
        {"name": "Mail", "rank": 1, "armor": True},
    ]
    return gm.post(CHARACTERS, {"name": name, "npc": True, "aspects": aspects, **fields})["id"]


def _move(character):
    own = {"character": character}
    support = {"helpers": [own | {"aspect": "Wits"}], "armor": own | {"aspect": "Mail"}}
    return own | support | {"aspect": "Blade", "overload": 1}


def _round(gm):
    hero, wolf = _character(gm, "Hero"), _character(gm, "Wolf", visibility="private")
    sides = [{"name": "Us", "characters": [hero]}, {"name": "Them", "characters": [wolf]}]
    conflict = gm.post(CONFLICTS, {"name": "At the ford", "sides": sides})["id"]
    body = {"attacker": _move(hero) | {"modifier": 500}, "defender": _move(wolf), "damage": 3}
    return f"{CONFLICTS}/{conflict}/rounds", body


def _from_a_sheet(gm):
    body = {"aspect": "Blade", "overload": 2, "obstacle": {"rank": 8, "helpers": [{"rank": 1}]}}
    return f"{CHARACTERS}/{_character(gm, 'Ilya')}/contests", body


def action_rolls(gm, **fields):
    # What looks like a die in `metadata` is none.
    terms = {"name": "Dig", "pool": 5, "dc": 900, "metadata": {"dice": [{"sides": 6, "face": 7}]}}
    return f"{ACTIONS}/{gm.post(ACTIONS, terms | fields)['id']}/rolls"


_CONTEST = {"attacker": {"rank": 7, "helpers": [{"rank": 2}, {"rank": 10}]}, "defender": {"rank": 9}}

# By the type of its event: from a GM to the path and the body of a roll.
ROLLS = {
    "d10.check": lambda gm: (CHECKS, {"pool": 12, "again": 8, "dc": 3, "label": "爬牆"}),
    "d10.opposed_check": lambda gm: ("/d10/opposed-checks", {"active": {"pool": 6}, "passive": {"pool": 0}}),
    "d10.extended_action.rolled": lambda gm: (action_rolls(gm), {"periods": 3, "again": 9}),
    "aspects.contest": lambda gm: ("/aspects/contests", _CONTEST),
    "aspects.character.contested": _from_a_sheet,
    "aspects.conflict.round": _round,
    "command": lambda gm: ("/commands", {"text": "3#4d6kh3+d10000/2>=2500 loot"}),
}


def play_an_evening(group):
    """The `seq` of each event that tests look at, by name."""
    gm, ann, seqs = group.gm, group.ann, {}

    def post(name, caller, path, body=None):
        seqs[name] = caller.post(path, body)["seq"]

    for kind, prepare in ROLLS.items():
        path, body = prepare(gm)
        post(kind, gm, path, body | {"client_seed": f"無限:{kind}"})
    for text in ("2#7a9+1>=2", "asp4^1&2 vs 5", "5a10 vs 3a8", ".rh 2#d20"):
        post(text, gm, "/commands", {"text": text})
    gm.post(f"/events/{seqs['.rh 2#d20']}/reveal")
    post("physical", gm, CHECKS, {"pool": 2, "faces": [8, 1]})
    post("hidden", ann, CHECKS, {"pool": 3, "visibility": "blind"})
    post("revealed", gm, CHECKS, {"pool": 3, "visibility": "blind"})
    post("reveal", gm, f"/events/{seqs['revealed']}/reveal")
    post("private periods", gm, action_rolls(gm, visibility="private"), {"periods": 2})
    gm.post(f"/events/{seqs['private periods']}/reveal")

    path = action_rolls(gm, deadline_periods=5)
    post("first period", gm, path)
    post("undone", gm, path)
    gm.post(f"/events/{seqs['undone']}/undo")
    post("after the undo", gm, path)
    gm.post(path.replace("rolls", "adjustments"), {"successes": 4, "reason": "Help"})
    post("stopped early", gm, path, {"periods": 10})
    post("repeated", gm, action_rolls(gm, pace="repeated", step_dc=2))
    post("last", ann, CHECKS, {"pool": 4, "open": True})
    return seqs


# The evening's committed rolls: one of each kind, and those named after them.
COMMITTED = len(ROLLS) + 13

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, app_client(f"sqlite:///{folder}/evening.db") as client:
        played = Group(client)
        play_an_evening(played)
        RECORDED.write_bytes(played.gm.send("GET", "/export").content)
