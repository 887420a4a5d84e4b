"""Changing willpower by an amount."""

from tests.support.d10 import PRICED, Character, sheet
from tests.support.group import Group, refused


def test_each_amount_counts_and_willpower_stays_within_its_bounds(group):
    lin = Character(group.ann, sheet(resolve=2, composure=2))
    for amount, left in ((-1, 3), (-2, 1), (9, 4)):
        assert lin.send("willpower-changes", amount=amount).json()["derived"]["willpower_left"] == left
    with group.unchanged():
        refused(lin.send("willpower-changes", amount=-5), 409, "no_willpower", pointer="/amount")


def test_under_priced_bookkeeping_only_a_gm_refills(api):
    priced = Group(api, PRICED)
    lin = Character(priced.ann)
    lin.do("approve", priced.gm)
    lin.send("willpower-changes", amount=-1)
    refused(lin.send("willpower-changes", amount=1), 403, pointer="/amount")
    assert lin.derived["willpower_left"] == 1
    lin.send("willpower-changes", priced.gm, amount=1)
    assert lin.derived["willpower_left"] == 2
