import copy
import subprocess
import sys
from pathlib import Path

import pytest

from rollwright.dice.finding import dice_in
from rollwright.dice.sources import commitment_to
from rollwright.engine.events import Event
from rollwright.games.d10.rules import checks
from rollwright.verifier import BadEvent, check_event, verify
from tests.proofs.rolls import COMMITTED, RECORDED, ROLLS

COMMANDS = ["2#7a9+1>=2", "asp4^1&2 vs 5", "5a10 vs 3a8", ".rh 2#d20"]
SHOWN = [*ROLLS, *COMMANDS, "revealed", "private periods", "undone", "stopped early", "repeated", "last"]


def rejected(evening, seq, reason=""):
    with pytest.raises(BadEvent) as raised:
        verify(evening.encoded())
    assert raised.value.seq == seq, raised.value
    assert reason in raised.value.reason


def leaves(value):
    """Each plain value, as its holder and its key there."""
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(inner, dict | list):
            yield from leaves(inner)
        else:
            yield value, key


def other_than(value):
    return not value if isinstance(value, bool) else value + 1 if isinstance(value, int) else f"{value}?"


def change_a_face(evening, name):
    *_, die = dice_in(evening.event(name)["data"])
    die["face"] = die["face"] % die["sides"] + 1


def swap_the_secret(evening, name):
    evening.event(name)["proof"]["secret"] = evening.event("first period")["proof"]["secret"]


def swap_the_secret_and_its_commitment(evening, name):
    evening.event(name)["proof"].update(secret="00" * 32, commitment=commitment_to(bytes(32)))


def drop(evening, name):
    evening.export["events"].remove(evening.event(name))


def drop_and_renumber(evening, name):
    drop(evening, name)
    for seq, event in enumerate(evening.export["events"], 1):
        event["seq"] = evening.export["table"]["seq"] = seq


FORGERIES = {
    change_a_face: "but the proof gives",
    swap_the_secret: "its secret is not",
    swap_the_secret_and_its_commitment: "its commitment is not",
    drop: "it is missing",
}


@pytest.mark.parametrize("name", SHOWN)
@pytest.mark.parametrize("forge", FORGERIES)
def test_a_forged_roll_is_named(evening, forge, name):
    forge(evening, name)
    rejected(evening, evening.seqs[name], FORGERIES[forge])


@pytest.mark.parametrize("name", [*SHOWN, "reveal"])
def test_no_part_of_a_score_can_be_changed(evening, name):
    event = evening.event(name)
    scores = {key: event["data"][key] for key in ("result", "results", "losses") if key in event["data"]}
    if event["type"] == "command":
        scores = [each["result"] for each in scores["results"]]
    places = [(holder, key) for holder, key in leaves(scores) if key != "sides"]
    assert len(places) >= 10
    for holder, key in places:
        true, holder[key] = holder[key], other_than(holder[key])
        with pytest.raises(BadEvent):
            check_event(event)
        holder[key] = true
    assert check_event(event) == check_event(Event.model_validate(event)) == "checked"


def test_a_changed_score_is_named(evening):
    evening.event("physical")["data"]["result"]["successes"] = 2
    rejected(evening, evening.seqs["physical"], "/data/result/successes is 2, but the rules give 1")
    evening.event("aspects.conflict.round")["data"]["losses"].pop()
    rejected(evening, evening.seqs["aspects.conflict.round"], "/data/losses has a length of 3")
    evening.event("d10.check")["data"]["request"]["dc"] = 4
    rejected(evening, evening.seqs["d10.check"], "/data/result/")


def test_a_changed_client_seed_is_found(evening):
    evening.event("d10.check")["proof"]["client_seed"] = "another"
    rejected(evening, evening.seqs["d10.check"], "but the proof gives")


def test_renumbering_does_not_hide_a_dropped_roll(evening):
    drop_and_renumber(evening, "last")
    rejected(evening, evening.seqs["repeated"], "not at the table's commitment")
    drop_and_renumber(evening, "hidden")
    rejected(evening, evening.seqs["hidden"], "its commitment is not")


def test_the_log_runs_from_the_tables_making_to_its_seq(evening):
    evening.export["table"]["seq"] -= 1
    rejected(evening, evening.seqs["last"], "log ends at")
    evening.export["events"][0]["data"]["table"]["commitment"] = "0" * 64
    rejected(evening, evening.seqs["d10.check"], "event 1 announced")
    evening.export["events"][0]["type"] = "table.updated"
    rejected(evening, 1, "must start with")
    evening.export["events"].clear()
    rejected(evening, 1, "missing")


def test_a_secret_cannot_serve_twice(evening):
    proof = evening.event("last")["proof"]
    evening.export["table"]["commitment"] = proof["next_commitment"] = proof["commitment"]
    rejected(evening, evening.seqs["last"], "keeps its secret")


@pytest.mark.parametrize("name", ROLLS)
@pytest.mark.parametrize("disguise", [{}, {"rules_version": 0}, {"type": "tarot.draw"}])
def test_a_stripped_proof_is_bad(evening, name, disguise):
    evening.event(name).update(disguise, proof=None)
    rejected(evening, evening.seqs[name], "no proof")


@pytest.mark.parametrize("total", ["successes", "ones", "periods_elapsed", "dc", "remaining", "status"])
@pytest.mark.parametrize("name", ["first period", "stopped early"])
def test_an_actions_totals_must_follow(evening, name, total):
    action = evening.event(name)["data"]["action"]
    action[total] = other_than(action[total])
    rejected(evening, evening.seqs[name], f"/data/action/{total}")


@pytest.mark.parametrize("disguise", [{"version": 9}, {"id": "another"}])
def test_an_action_cannot_slip_away_from_its_earlier_totals(evening, disguise):
    action = evening.event("d10.extended_action.rolled")["data"]["action"]
    action.update(disguise, successes=action["successes"] + 50, remaining=action["remaining"] - 50)
    rejected(evening, evening.seqs["d10.extended_action.rolled"], "skips a version")


def test_a_newer_servers_event_may_change_an_action(evening):
    evening.export["events"][evening.seqs["after the undo"]].update(type="scene.ended", data={})
    assert verify(evening.encoded()) == verify(evening.raw)


def test_an_action_stops_exactly_when_it_should(evening):
    event = evening.event("stopped early")
    assert len(event["data"]["results"]) == 3
    for deadline, reason in ((6, "rules give 4"), (4, "rules give 2"), (2, "not active")):
        event["data"]["action"]["deadline_periods"] = deadline
        with pytest.raises(BadEvent, match=reason):
            check_event(event)
    evening.event("private periods")["data"]["request"]["periods"] = 1
    rejected(evening, evening.seqs["private periods"], "it shows 2 periods")


def test_a_command_cannot_lose_or_vary_a_repeat(evening):
    results = evening.event("2#7a9+1>=2")["data"]["results"]
    results[1]["request"]["dc"] = 3
    rejected(evening, evening.seqs["2#7a9+1>=2"], "/data/results/1/request/dc")
    results.pop()
    rejected(evening, evening.seqs["2#7a9+1>=2"], '/data/command is "2#7a9+1>=2"')


def test_a_command_of_an_unknown_kind_gets_its_dice_checked(evening):
    evening.event("command")["data"]["results"][1].update(kind="tarot.draw", request={})
    assert verify(evening.encoded()).dice_only == 1


def test_a_command_past_the_limits_is_not_rolled_again(evening):
    results = evening.event("command")["data"]["results"]
    results[0]["request"]["steps"][0]["count"] = 20_000
    rejected(evening, evening.seqs["command"], "the rules refuse it")
    results += [{"kind": "dice"}] * 100
    rejected(evening, evening.seqs["command"], "more than 100 repeats")


def test_an_export_with_text_verifies(evening):
    with_text = evening.group.ann.send("GET", "/export", locale="ru").content
    assert b'"text":' in with_text
    assert verify(with_text) == verify(evening.raw)


def test_an_export_that_was_recorded_earlier_still_verifies():
    """Players keep exports. If this fails, the same dice now score or read differently.

    Give a new field a default. Otherwise undo that, or raise its game's `rules_version` and record again,
    with `python -m tests.proofs.rolls`.
    """
    report = verify(RECORDED)
    assert (report.dice_only, report.checked) == (0, COMMITTED)


def test_a_release_that_adds_a_field_to_a_result_verifies_old_exports(evening, monkeypatch):
    class Grown(checks.CheckResult):
        tens: int | None = None

    def grown(**fields):
        return Grown(**fields, tens=sum(die.face == 10 for die in Grown(**fields).dice))

    monkeypatch.setattr(checks, "CheckResult", grown)
    assert verify(RECORDED).checked == COMMITTED
    evening.event("last")["data"]["result"]["tens"] = -1
    rejected(evening, evening.seqs["last"], "/data/result/tens is -1")


@pytest.mark.parametrize(
    ("name", "part", "field"),
    [("d10.check", "result", "success"), ("d10.check", "result", "dice"), ("undone", "action", "dc")],
)
def test_a_field_that_was_always_there_cannot_be_dropped(evening, name, part, field):
    del evening.event(name)["data"][part][field]
    rejected(evening, evening.seqs[name], f"/data/{part}/{field} is missing")


def test_an_actions_total_cannot_be_dropped(evening):
    del evening.event("undone")["data"]["action"]["periods_elapsed"]
    rejected(evening, evening.seqs["undone"], "/data/action/periods_elapsed is missing")


def test_a_reveal_must_copy_its_event(evening):
    reveal = evening.event("reveal")
    other = evening.event("d10.check")
    reveal["data"].update(other["data"], proof=other["proof"])
    assert check_event(reveal) == "checked"
    rejected(evening, reveal["seq"], "what it reveals")


@pytest.mark.parametrize("name", ROLLS)
@pytest.mark.parametrize("disguise", [{"rules_version": 2}, {"type": "tarot.draw"}])
def test_other_rules_and_unknown_types_get_their_dice_checked(evening, name, disguise):
    evening.event(name).update(disguise)
    evening.event(name)["data"]["request"] = {"spread": "celtic"}
    report = verify(evening.encoded())
    assert (report.checked, report.dice_only) == (COMMITTED - 2, 1)
    change_a_face(evening, name)
    rejected(evening, evening.seqs[name], "but the proof gives")


@pytest.mark.parametrize("version", [0, None, "1"])
def test_a_score_cannot_hide_behind_rules_that_never_were(evening, version):
    evening.event("last")["rules_version"] = version
    rejected(evening, evening.seqs["last"], "there is no `rules_version`")


@pytest.mark.parametrize("junk", [None, -1, 2**40, "\x1b[2J", [], {}])
def test_junk_anywhere_gives_a_verdict_and_a_printable_line(evening, junk):
    reasons = []
    for name in ("aspects.conflict.round", "first period", "command", "reveal", "hidden"):
        event = copy.deepcopy(evening.event(name))
        for holder, key in [*leaves(event), (event, "proof"), *([(event, "data")] * ("data" in event))]:
            true, holder[key] = holder[key], junk
            try:
                check_event(event)
            except BadEvent as bad:
                reasons.append(bad.reason)
            holder[key] = true
    assert len(reasons) > 100
    assert all(reason.isprintable() for reason in reasons)


def test_the_verifier_loads_no_server():
    code = "import sys, rollwright.verifier; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "ijson" in loaded.split()
    assert not {"fastapi", "starlette", "sqlalchemy", "uvicorn", "rollwright.store"} & set(loaded.split())


def drop_the_last_roll(evening, _):
    drop_and_renumber(evening, "last")


@pytest.mark.parametrize("forge", [None, *FORGERIES, drop_and_renumber, drop_the_last_roll])
def test_a_verifier_in_javascript_agrees(evening, forge, node, tmp_path):
    if forge:
        forge(evening, "aspects.contest")
    export = tmp_path / "export.json"
    export.write_bytes(evening.encoded())
    theirs = subprocess.run(
        [node, Path(__file__).with_name("verify.mjs"), export], capture_output=True, text=True
    )
    if not forge:
        assert (theirs.returncode, theirs.stdout) == (0, f"Rolls checked: {verify(export).checked}\n")
        return
    with pytest.raises(BadEvent) as ours:
        verify(export)
    # Where the chain falls short, we name its last link, and the script the event that should follow.
    seq = ours.value.seq + (forge is drop_the_last_roll)
    assert theirs.returncode == 1
    assert theirs.stderr.startswith(f"Event {seq} is bad")
