"""An opposed check between two sheets. Either side may fail with no roll, and then has no successes."""

from typing import Literal

from rollwright.dice.choice import DiceChoice
from rollwright.dice.sources import Dice, Source
from rollwright.games.d10.rules.checks import Opposition
from rollwright.games.d10.rules.odds_shapes import OpposedOdds
from rollwright.games.d10.rules.parts import D10Part
from rollwright.games.d10.rules.pools import Pool, PoolResult, roll_pool
from rollwright.games.d10.rules.sent_sheets import SentSheet
from rollwright.games.d10.rules.sheet_checks import D10Attempt, D10Roll, plan_check
from rollwright.games.d10.rules.values import Stats
from rollwright.metadata import Echo
from rollwright.refusal import Refusal
from rollwright.shapes import Shape, Text

_OPEN = D10Roll.model_construct(open=True, dc=None)


class D10SheetSide(D10Attempt):
    """A sheet, and what it rolls in an opposed check."""

    sheet: SentSheet
    """The sheet."""


class D10OpposedSheets(Opposition):
    """An opposed check between two sheets."""

    active: D10SheetSide
    """The side that acts, and rolls first."""
    passive: D10SheetSide
    """The side that resists. Its check has the tag `resisting`."""


class D10OpposedSheetsRequest(DiceChoice, D10OpposedSheets):
    """An opposed check between two sheets, and the dice to roll it with."""


class D10OpposedPools(Opposition):
    """The pools that an opposed check between two sheets comes to."""

    active: Pool | None
    """The active side's; null if it fails with no roll."""
    passive: Pool | None
    """The passive side's; null if it fails with no roll."""


class D10OpposedParts(Shape):
    """The working of each side."""

    active: list[D10Part]
    """The active side's."""
    passive: list[D10Part]
    """The passive side's."""


class D10OpposedOutcome(Shape):
    """What two sheets rolled against each other."""

    winner: Literal["active", "passive"]
    """The side that won."""
    margin: int
    """The active side's successes less the passive side's."""
    active: PoolResult | None
    """What the active side rolled; null if it fails with no roll."""
    passive: PoolResult | None
    """What the passive side rolled; null if it fails with no roll."""
    source: Source
    """Where the faces came from."""


class D10OpposedWorking(Shape):
    check: D10OpposedPools
    """The pools that it comes to."""
    parts: D10OpposedParts
    """How it comes to those."""


class D10OpposedSheetsResult(D10OpposedWorking):
    """A rolled opposed check between two sheets."""

    result: D10OpposedOutcome
    """What they rolled."""
    metadata: Echo = None
    text: Text = None
    """With `?locale=`: the working and the result in words, ready to post."""


class D10OpposedSheetsOdds(OpposedOdds, D10OpposedWorking):
    """The odds of an opposed check between two sheets, with its working."""


def plan_opposed(
    terms: Opposition,
    active: tuple[Stats, D10Attempt],
    passive: tuple[Stats, D10Attempt],
    help_dice: int = 0,
) -> D10OpposedWorking:
    """Unless the passive side spends willpower, no refusal depends on its sheet, which may be secret."""
    pool, parts = _side("active", *active, help_dice)
    against, its_parts = _side("passive", *passive, 0)
    return D10OpposedWorking(
        check=D10OpposedPools(active=pool, passive=against, ties=terms.ties, label=terms.label),
        parts=D10OpposedParts(active=parts, passive=its_parts),
    )


def plan_opposed_sheets(sides: D10OpposedSheets) -> D10OpposedWorking:
    active, passive = ((Stats(side.sheet), side) for side in (sides.active, sides.passive))
    return plan_opposed(sides, active, passive)


def _side(name: str, stats: Stats, attempt: D10Attempt, help_dice: int) -> tuple[Pool | None, list[D10Part]]:
    resists = name == "passive"
    is_out = stats.state == "dead" or (stats.is_down and not stats.awake and not attempt.save)
    if resists and is_out:
        return None, [D10Part(source="helpless", fails=True)]
    roll = _OPEN.replace(**dict(D10Attempt.part_of(attempt)))
    try:
        check, parts = plan_check(stats, roll, help_dice, tags=["resisting"] * resists, clamps=resists)
    except Refusal as refusal:
        raise refusal.under(name) from None
    return Pool.part_of(check) if check else None, parts


def resolve_opposed_pools(pools: D10OpposedPools, dice: Dice) -> D10OpposedOutcome:
    active, passive = (
        PoolResult(**roll_pool(pool, dice)) if pool else None for pool in (pools.active, pools.passive)
    )
    rolled, against = (side.successes if side else 0 for side in (active, passive))
    return D10OpposedOutcome(
        winner="active" if rolled >= pools.needed_against(against) else "passive",
        margin=rolled - against,
        active=active,
        passive=passive,
        source=dice.source,
    )
