"""The same odds as icepool programs, written from the rules' text and sharing no code with the app.

Each makes its dice anew, as icepool keeps a die's sums on the die.
"""

from functools import cache

from icepool import Again, Die, Reroll, Vector

# icepool cuts explosions off at a depth. These leave out about 1e-13 of a die.
DEPTH = {8: 24, 9: 18, 10: 12, 11: 0}
SIDES = {7: 8, 8: 10, 9: 12, 10: 20}


def _pool(pool, again, worth):
    success_from, again = (8, again) if pool > 0 else (10, max(again, 10))
    faces = [(face, worth(int(face >= success_from), int(face == 1))) for face in range(1, 11)]
    outcomes = [value + Again if face >= again else value for face, value in faces]
    return max(pool, 1) @ Die(outcomes, again_depth=DEPTH[again], again_end=worth(0, 0))


def _final(rolled, pool, bonus_successes=0, lost_successes=0):
    left = rolled - lost_successes
    return left + (bonus_successes if pool > 0 else 0) if left > 0 else 0


def successes(pool, again=10, **modifiers):
    rolled = _pool(pool, again, lambda success, _: success)
    return rolled.map(lambda count: _final(count, pool, **modifiers)) if modifiers else rolled


def area(pool, most, save, resistance):
    """The chance of a margin against one save, and the mean damage."""
    margin = successes(pool).clip(max_outcome=most) - successes(save)
    damage = (margin - resistance).clip(min_outcome=0)
    return {"affected": float(margin.probability(">", 0)), "mean_damage": float(damage.mean())}


def action(pool, dc, deadline_periods, again=10, successes=0, ones=0, **modifiers):
    """With blunders on."""
    roll = _pool(pool, again, lambda *worth: Vector(worth))
    roll = roll.map(lambda count, ones: (min(_final(count, pool, **modifiers), dc), ones), star=True)

    def period(state, rolled):
        if max(state) >= dc:
            return state
        gathered, blunders = state[0] + rolled[0], state[1] + rolled[1]
        return (dc, 0) if gathered >= dc else (0, dc) if blunders >= dc else (gathered, blunders)

    end = Die([(successes, ones)]).map(period, roll, star=False, repeat=deadline_periods)
    completed, blundered = end.probability((dc, 0)), end.probability((0, dc))
    return {
        "completed": float(completed),
        "blundered": float(blundered),
        "expired": float(1 - completed - blundered),
    }


def _die(rank):
    return Die(range(1, SIDES.get(min(rank, 10), 6) + 1))


def total(rank, helpers=()):
    rolled = min(rank, 10) @ _die(rank)
    for helper in helpers:
        rolled += helper @ _die(helper).map(lambda face: face if face >= 6 else 0)
    return rolled + 5 * (rank - 10) if rank > 10 else rolled


def contest(attack, defence):
    sign = (attack - defence).sign()
    names = {"attacker": 1, "defender": -1, "tie": 0}
    return {name: float(sign.probability(outcome)) for name, outcome in names.items()}


def duel(attacker, defender):
    """With no overload."""
    dice = cache(total)

    def fight(ours, theirs):
        if not (ours and theirs):
            return ours, theirs
        after = {1: (ours, theirs - 1), -1: (ours - 1, theirs), 0: Reroll}
        return (dice(ours) - dice(theirs)).sign().map(after)

    end = Die([(attacker, defender)]).map(cache(fight), star=True, repeat="inf")
    return {"attacker": float((end.marginals[1] == 0).probability(True))}
