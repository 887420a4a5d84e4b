"""Single checks: plain, open, opposed and in batches."""

from typing import Any, Literal, Self

from pydantic import Field, model_validator

from rollwright.dice.choice import DiceChoice, Echoed
from rollwright.dice.sources import Dice, Source, require_few_enough
from rollwright.games.d10.rules.pools import Dc, Pool, PoolResult, roll_pool
from rollwright.messages import msg
from rollwright.metadata import Echo
from rollwright.refusal import Refusal
from rollwright.shapes import Input, Label, Shape, Text, field_error


class Goal(Input):
    open: bool = False
    """An open check has no DC: its successes are the result."""
    dc: Dc | None = Field(default_factory=lambda check: None if check.get("open") else 1)
    """The successes needed: 1 by default, and none for an open check."""
    label: Label | None = None
    """What the roll is for."""

    @model_validator(mode="after")
    def _open_has_no_dc(self) -> Self:
        if self.open and self.dc is not None:
            raise field_error(msg("An open check has no DC: leave out either `dc` or `open`."), "dc")
        return self


class Check(Goal, Pool):
    """One roll of a pool, against a DC or open."""


class CheckResult(PoolResult):
    """A rolled check."""

    success: bool | None
    """Whether the successes reach the DC; null if open."""
    margin: int | None
    """Successes less the DC; null if open."""
    dc: int | None
    """The DC; null if open."""
    source: Source
    """Where the faces came from."""
    label: str | None = None
    """The request's label."""
    metadata: Echo = None
    text: Text = None
    """With `?locale=`: the result in words, ready to post."""


class Opposition(Input):
    ties: Literal["active", "passive"] = "active"
    """Who wins on equal successes. 0 against 0 always goes to the passive side."""
    label: Label | None = None
    """What the roll is for."""

    def needed_against(self, passive_successes: int) -> int:
        """The successes with which the active side wins."""
        return passive_successes + 1 if self.ties == "passive" else max(passive_successes, 1)


class OpposedCheck(Opposition):
    """Two pools, where the passive side's successes are the active side's DC."""

    active: Pool
    """The side that acts, and rolls first."""
    passive: Pool
    """The side that resists."""


class OpposedResult(Shape):
    """A rolled opposed check."""

    winner: Literal["active", "passive"]
    """The side that won."""
    margin: int
    """The active side's successes less the passive side's."""
    active: PoolResult
    """What the active side rolled."""
    passive: PoolResult
    """What the passive side rolled."""
    source: Source
    """Where the faces came from."""
    label: str | None = None
    """The request's label."""
    metadata: Echo = None
    text: Text = None
    """With `?locale=`: the result in words, ready to post."""


class CheckRequest(DiceChoice, Check):
    """A check, and the dice to roll it with."""


class OpposedRequest(DiceChoice, OpposedCheck):
    """An opposed check, and the dice to roll it with."""


class Batch(Echoed):
    """Independent checks, of at most 20,000 dice in all."""

    checks: list[CheckRequest] = Field(min_length=1, max_length=100)
    """The checks, each with its own `seed` or `faces`."""


class BatchResult(Shape):
    """A rolled batch."""

    results: list[CheckResult]
    """One result for each check, in order."""
    metadata: Echo = None


def roll_against(pool: Pool, dc: int | None, dice: Dice) -> dict[str, Any]:
    """The fields of a `CheckResult`."""
    rolled = roll_pool(pool, dice)
    margin = None if dc is None else rolled["successes"] - dc
    rolled.update(success=None if margin is None else margin >= 0, margin=margin, dc=dc, source=dice.source)
    return rolled


def resolve_check(check: Check, dice: Dice) -> CheckResult:
    return CheckResult(**roll_against(check, check.dc, dice), label=check.label)


def resolve_opposed(check: OpposedCheck, dice: Dice) -> OpposedResult:
    active = PoolResult(**roll_pool(check.active, dice))
    passive = PoolResult(**roll_pool(check.passive, dice))
    return OpposedResult(
        winner="active" if active.successes >= check.needed_against(passive.successes) else "passive",
        margin=active.successes - passive.successes,
        active=active,
        passive=passive,
        source=dice.source,
        label=check.label,
    )


def resolve_batch(batch: Batch) -> BatchResult:
    require_few_enough(sum(check.size for check in batch.checks), ("checks",))
    results: dict[int, CheckResult] = {}
    # Physical dice go first: only they can be refused, and no refusal may follow a random die.
    for index, check in sorted(enumerate(batch.checks), key=lambda item: item[1].faces is None):
        try:
            with check.dice() as dice:
                results[index] = check.echoed_on(resolve_check(check, dice))
        except Refusal as refusal:
            raise refusal.under("checks", index) from None
    return BatchResult(results=[results[index] for index in range(len(results))])
