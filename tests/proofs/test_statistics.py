import re
from collections import Counter

import pytest

from rollwright.dice.fairness import chi_square, p_value
from rollwright.tables import statistics
from tests.proofs.rolls import ROLLS
from tests.support.group import CHECKS, assert_subset, refused

STATISTICS = "/statistics"


def counts(answer):
    return Counter(
        (kind["sides"], int(face)) for kind in answer["dice"] for face in Counter(kind["faces"]).elements()
    )


def totals(caller, **query):
    """How many dice each member has rolled."""
    answer = caller.get(STATISTICS, **query)
    assert sum(map(counts, answer["members"]), Counter()) == counts(answer)
    return {member["member_id"]: counts(member).total() for member in answer["members"]}


def roll(caller, dice, **fields):
    return caller.post(CHECKS, {"pool": dice, "again": 11, **fields})["seq"]


# From scipy.stats.chi2.sf.
@pytest.mark.parametrize(
    ("statistic", "degrees", "expected"),
    [
        (0, 9, 1.0),
        (0.001, 1, 0.9747728793699604),
        (3.841458820694124, 1, 0.05),
        (2, 2, 0.36787944117144245),
        (11.07, 5, 0.050009618622405425),
        (4.2, 9, 0.8977625971214902),
        (150, 9, 8.819629954805395e-28),
        (30.144, 19, 0.04999416799668142),
        (123.2, 99, 0.05016009701936942),
        (10100, 9998, 0.23465778637119802),
        (9000, 9999, 0.999999999999866),
        (10400, 9999, 0.002529171478189963),
        (90000, 9999, 0.0),
    ],
)
def test_known_p_values(statistic, degrees, expected):
    assert p_value(statistic, degrees) == pytest.approx(expected, rel=1e-9, abs=0)


def test_faces_that_never_fell_count_against_a_die():
    assert chi_square([30], 6) == 25**2 / 5 + 5 * 5


def test_a_known_sample(group):
    faces = {"1": 5, "2": 8, "3": 9, "4": 8, "5": 10, "6": 20}
    contest = {"attacker": {"rank": 6, "helpers": [{"rank": 6}] * 9}, "target": 1}
    group.gm.post("/aspects/contests", contest | {"faces": [int(face) for face in Counter(faces).elements()]})
    kind = {"sides": 6, "source": "manual", "count": 60, "faces": faces, "mean": 250 / 60, "more_needed": 0}
    dice = [kind | {"chi_square": 13.4, "p_value": 0.01990522033477438}]
    members = [{"member_id": group.gm.id, "dice": dice}]
    window = {"first_seq": 1, "last_seq": 2, "next": None, "as_of_seq": 2}
    assert_subset(group.gm.get(STATISTICS), {"dice": dice, "members": members, "rolls": 1, **window})


def test_too_few_dice_have_no_p_value(group):
    assert_subset(group.gm.get(STATISTICS), {"dice": [], "members": [], "rolls": 0})
    roll(group.gm, 49)
    assert_subset(group.gm.get(STATISTICS)["dice"], [{"p_value": None, "more_needed": 1}])
    roll(group.gm, 1)
    assert 0 < group.gm.get(STATISTICS)["dice"][0]["p_value"] <= 1


def test_the_smallest_and_the_largest_die(group):
    group.gm.post("/commands", {"text": "5d1+3d10000", "faces": [1] * 5 + [10_000, 7, 7]})
    one, large = group.gm.get(STATISTICS)["dice"]
    assert_subset(one, {"faces": {"1": 5}, "chi_square": 0.0, "p_value": None, "more_needed": 0})
    assert (large["faces"], large["more_needed"]) == ({"7": 2, "10000": 1}, 49_997)


def test_every_die_of_every_kind_of_roll_counts(group):
    fell = Counter()
    for prepare in ROLLS.values():
        answer = group.gm.send("POST", *prepare(group.gm)).text
        fell.update((int(s), int(f)) for s, f in re.findall(r'"sides":(\d+),"face":(\d+)', answer))
    del fell[6, 7]  # in an action's metadata
    answer = group.spectator.get(STATISTICS)
    assert (counts(answer), answer["rolls"]) == (fell, len(ROLLS))


def test_only_rolls_that_the_caller_sees_count_and_a_reveal_counts_once(group):
    gm, ann, bob = group.gm, group.ann, group.bob
    roll(bob, 1)
    roll(ann, 2, visibility="private")
    blind = roll(ann, 4, visibility="blind")
    assert totals(gm) == {ann.id: 6, bob.id: 1}
    assert totals(ann) == totals(gm.acting_as(ann)) == {ann.id: 2, bob.id: 1}
    assert totals(bob) == totals(group.spectator) == {bob.id: 1}
    gm.post(f"/events/{blind}/reveal")
    assert totals(gm) == totals(ann) == {ann.id: 6, bob.id: 1}
    assert totals(bob) == {ann.id: 4, bob.id: 1}


def test_undone_rolls_and_past_members_count_and_physical_dice_count_apart(group):
    group.gm.post(f"/events/{roll(group.ann, 3)}/undo")
    group.gm.delete(f"/members/{group.ann.id}")
    roll(group.gm, 2, faces=[10, 10])
    assert totals(group.gm) == {group.gm.id: 2, group.ann.id: 3}
    physical = {"source": "manual", "count": 2, "faces": {"1": 0, "10": 2}}
    assert_subset(group.gm.get(STATISTICS)["dice"], [{"source": "committed", "count": 3}, physical])


def test_after_and_before_choose_the_events(group):
    gm = group.gm
    first, _, last = (roll(gm, dice) for dice in (1, 2, 4))
    assert totals(gm, after=first) == {gm.id: 6}
    assert totals(gm, before=last) == {gm.id: 3}
    assert totals(gm, after=first, before=last) == {gm.id: 2}
    assert totals(gm, after=2**53) == totals(gm, before=0) == {}
    refused(gm.send("GET", STATISTICS, after=-1), 422, pointer="/after")


@pytest.mark.parametrize(
    "limits",
    [
        {"rollwright.tables.statistics.WINDOW_EVENTS": 5},
        {"rollwright.tables.statistics.WINDOW_COUNTS": 1},
        {
            "rollwright.tables.statistics.WINDOW_CHARACTERS": 1000,
            "rollwright.store.queries.PAGE_CHARACTERS": 100,
        },
    ],
)
def test_the_windows_of_a_long_log_add_up(group, monkeypatch, limits):
    for dice in range(1, 12):
        roll(group.gm, dice)
    whole = group.gm.get(STATISTICS)
    monkeypatch.setattr(statistics, "_PAGE", 2)
    for name, value in limits.items():
        monkeypatch.setattr(name, value)
    windows = [group.gm.get(STATISTICS)]
    while before := windows[-1]["next"]:
        windows.append(group.gm.get(STATISTICS, before=before))
    assert len(windows) >= 3
    assert sum(map(counts, windows), Counter()) == counts(whole)
    assert [seq for each in windows[::-1] for seq in range(each["first_seq"], each["last_seq"] + 1)] == [
        *range(1, 13)
    ]
