import copy
import json
import shutil
import subprocess
import sys
import tracemalloc
from pathlib import Path

import pytest

from app.dice.finding import dice_in
from app.dice.sources import commitment_to
from app.tables.models.events import Event
from rollwright.verifier import BadEvent, NotAnExport, check_event, verify
from tests.proofs.logs import long_export
from tests.proofs.rolls import COMMITTED, ROLLS
from tests.support.needs import lacking

SHOWN = [*ROLLS, "revealed", "private periods", "undone", "stopped early", "repeated", "last"]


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
    places = [(holder, key) for holder, key in leaves(scores) if key != "sides"]
    assert len(places) > 10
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


def test_an_action_stops_exactly_when_it_should(evening):
    event = evening.event("stopped early")
    assert len(event["data"]["results"]) == 3
    for deadline, reason in ((6, "rules give 4"), (4, "rules give 2"), (2, "not active")):
        event["data"]["action"]["deadline_periods"] = deadline
        with pytest.raises(BadEvent, match=reason):
            check_event(event)
    evening.event("private periods")["data"]["request"]["periods"] = 1
    rejected(evening, evening.seqs["private periods"], "it shows 2 periods")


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


def rebuilt(value, change):
    if isinstance(value, list):
        return [rebuilt(item, change) for item in value]
    if isinstance(value, dict):
        return change({name: rebuilt(item, change) for name, item in value.items()})
    return value


SPELLINGS = {
    "indented": lambda export: json.dumps(export, indent=4).replace("\n", "\r\n").encode(),
    "minified": lambda export: json.dumps(export, separators=(",", ":"), ensure_ascii=False).encode(),
    "sorted": lambda export: json.dumps(export, sort_keys=True).encode(),
    "reversed": lambda export: json.dumps(
        rebuilt(export, lambda each: dict(reversed(each.items())))
    ).encode(),
    "bom": lambda export: json.dumps(export, ensure_ascii=False).encode("utf-8-sig"),
    "utf-16": lambda export: json.dumps(export, ensure_ascii=False).encode("utf-16"),
    "brackets in text": lambda export: json.dumps({"note": '\\"[[' * 200 + "7" * 5000} | export).encode(),
    "newer": lambda export: json.dumps(
        rebuilt(export, lambda each: each | {"text": "?", "omen": [10**30, 0.5]})
    ).encode(),
}


@pytest.mark.parametrize("spell", SPELLINGS.values(), ids=SPELLINGS)
def test_the_spelling_of_an_export_does_not_matter(evening, spell):
    spelled = spell(evening.export)
    trickle = (spelled[at : at + 3] for at in range(0, len(spelled), 3))
    assert verify(spelled) == verify(trickle) == verify(evening.raw)
    change_a_face(evening, "last")
    with pytest.raises(BadEvent, match=f"Event {evening.seqs['last']} "):
        verify(spell(evening.export))


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "empty"),
        (b"<html>", "not valid JSON"),
        (b"\x1f\x8b\x08\x00\xff", "not valid JSON"),
        (b"[1, 2]", "lacks"),
        (b'{"events": [1], "table": "oak", "format": 1}', "lacks"),
        (b'{"status": 401, "code": "unauthorized"}', "lacks"),
        (b'{"format": 2, "table": {"seq": 1, "commitment": ""}, "events": [{}]}', "format 2"),
        (b'{"format": 1e99999999999999999999}', "not valid JSON"),
        pytest.param(b'{"format": %b}' % (b"9" * 5000), "huge number", id="a huge number"),
        pytest.param(b'["\\\\", ' + b"[" * 5000, "too deeply", id="deep nesting"),
    ],
)
def test_another_document_is_no_export(content, reason):
    with pytest.raises(NotAnExport, match=reason):
        verify(content)


def test_an_export_must_be_whole_and_alone(evening):
    for length in (1, 30, len(evening.raw) // 2, len(evening.raw) - 2):
        with pytest.raises(NotAnExport, match="cut short"):
            verify(evening.raw[:length])
    with pytest.raises(NotAnExport, match="not valid JSON"):
        verify(evening.raw * 2)


@pytest.mark.parametrize("junk", [None, -1, 2**40, "\x1b[2J", [], {}])
def test_junk_anywhere_gives_a_verdict_and_a_printable_line(evening, junk):
    reasons = []
    for name in ("aspects.conflict.round", "first period", "reveal", "hidden"):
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


def test_memory_does_not_grow_with_the_log():
    def peak(rolls):
        chunks = list(long_export(rolls))
        tracemalloc.start()
        try:
            assert verify(chunks).checked == rolls
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(2000) < peak(200) + 50_000


def test_the_verifier_loads_no_server():
    code = "import sys, rollwright.verifier; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "ijson" in loaded.split()
    assert not {"fastapi", "starlette", "sqlalchemy", "uvicorn", "app.store"} & set(loaded.split())


def drop_the_last_roll(evening, _):
    drop_and_renumber(evening, "last")


@pytest.mark.parametrize("forge", [None, *FORGERIES, drop_and_renumber, drop_the_last_roll])
def test_a_verifier_in_javascript_agrees(evening, forge, tmp_path):
    node = shutil.which("node") or lacking("node")
    if forge:
        forge(evening, "aspects.contest")
    export = tmp_path / "export.json"
    export.write_bytes(evening.encoded())
    try:
        ours = (0, f"ok {verify(export).checked}\n")
    except BadEvent as bad:
        ours = (1, f"bad {bad.seq}\n")
    theirs = subprocess.run(
        [node, Path(__file__).with_name("verify.mjs"), export], capture_output=True, text=True
    )
    assert (theirs.returncode, theirs.stdout) == ours
    assert theirs.returncode == bool(forge)
