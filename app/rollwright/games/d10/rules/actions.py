"""Extended actions: work that adds up successes over many periods."""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field, computed_field

from rollwright.dice.sources import Dice, require_few_enough
from rollwright.games.d10.errors import D10Error
from rollwright.games.d10.rules.checks import CheckResult, roll_against
from rollwright.games.d10.rules.pools import Dc, Pool
from rollwright.messages import msg
from rollwright.refusal import Refusal, bad_field
from rollwright.shapes import Label, open_set

MAX_DEADLINE = 10_000
# The fields of a pool that a sheet gives.
GIVEN_BY_A_SHEET = ("pool", "bonus_successes", "lost_successes", "luck", "halved")

Pace = Literal["extended", "repeated"]
Deadline = Annotated[int, Field(ge=1, le=MAX_DEADLINE)]
PeriodsAtOnce = Annotated[int, Field(ge=1, le=100)]
Status = Annotated[str, open_set("active", "paused", "completed", "blundered", "expired", "abandoned")]
_STATUS_NAMES = {
    "active": msg("active"),
    "paused": msg("paused"),
    "completed": msg("completed"),
    "blundered": msg("blundered"),
    "expired": msg("expired"),
    "abandoned": msg("abandoned"),
}


class ActionTerms(Pool):
    """What an extended action needs, and what can end it."""

    dc: Dc
    """The successes needed in all. It never changes."""
    deadline_periods: Deadline | None = None
    """The periods allowed."""
    blunders: bool = False
    """Whether the action is lost when its 1s reach the DC first."""
    pace: Pace = "extended"
    """`repeated` judges each roll against `step_dc`, and counts no 1s."""
    step_dc: Dc = 1
    """At the repeated pace, the successes that a roll needs to count."""

    @property
    def counts_ones(self) -> bool:
        return self.pace == "extended"

    def progress_for(self, successes: int) -> int:
        """What one roll's successes add toward the DC."""
        return 0 if self.pace == "repeated" and successes < self.step_dc else successes

    def ending_at(self, successes: int, ones: int, periods_elapsed: int) -> str | None:
        """The status that these totals end the action with, if they do."""
        if successes >= self.dc:
            return "completed"
        if self.blunders and self.counts_ones and ones >= self.dc:
            return "blundered"
        if self.deadline_periods is not None and periods_elapsed >= self.deadline_periods:
            return "expired"
        return None


class ActionState(ActionTerms):
    """An extended action as it stands."""

    interruptible: bool = True
    """Whether it can be paused."""
    status: Status = "active"
    """Where it stands. Only an active or paused action can go on."""
    successes: int = 0
    """The successes gathered."""
    ones: int = 0
    """The 1s rolled at the extended pace, with blunders on or off."""
    periods_elapsed: int = 0
    """The periods rolled or spent idle."""

    @property
    def under_way(self) -> bool:
        return self.status in ("active", "paused")

    @computed_field  # type: ignore[prop-decorator]
    @property
    def remaining(self) -> int:
        """The successes still needed."""
        return max(self.dc - self.successes, 0)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def blunder_warning(self) -> bool:
        """Whether blunders are on, the action is under way, and the 1s have reached half the DC."""
        return self.blunders and self.under_way and 2 * self.ones >= self.dc


class Periods(Pool):
    """The rolls of one request, with all that is needed to score them again."""

    periods: PeriodsAtOnce = 1
    """The most periods to roll."""
    step_dc: Dc | None = None
    """Each roll's own DC at the repeated pace; null at the extended pace."""
    label: Label | None = None
    """What these rolls are for."""


class PeriodResult(CheckResult):
    """One period's roll. It has a verdict only at the repeated pace."""

    period: int
    """The period's number, from 1."""


AnyAction = TypeVar("AnyAction", bound=ActionState)


def given_by(pool: Pool) -> dict[str, Any]:
    return {name: getattr(pool, name) for name in GIVEN_BY_A_SHEET}


def plan_periods(
    action: ActionState, periods: int, pool_changes: dict[str, int], label: str | None = None
) -> Periods:
    """Settle what will be rolled, and make every refusal, before a die is drawn."""
    require_active(action)
    repeated = action.pace == "repeated"
    if repeated and periods > 1:
        raise bad_field(msg("A repeated action takes one roll a request: leave out `periods`."), "periods")
    pool: dict[str, Any] = action.model_dump(include=set(Pool.model_fields)) | pool_changes
    plan = Periods(**pool, periods=periods, step_dc=action.step_dc if repeated else None, label=label)
    require_few_enough(plan.size * periods, ("periods",))
    return plan


def roll_periods(action: AnyAction, plan: Periods, dice: Dice) -> tuple[AnyAction, list[PeriodResult]]:
    results: list[PeriodResult] = []
    while action.status == "active" and len(results) < plan.periods:
        result = PeriodResult(**roll_against(plan, plan.step_dc, dice), period=action.periods_elapsed + 1)
        results.append(result)
        action = _settled(
            action.replace(
                successes=action.successes + action.progress_for(result.successes),
                ones=action.ones + (result.ones if action.counts_ones else 0),
                periods_elapsed=result.period,
            )
        )
    return action, results


def pause(action: AnyAction) -> AnyAction:
    require_active(action)
    if not action.interruptible:
        raise Refusal(
            D10Error.not_interruptible, msg("This action must be done in one go: roll on, or abandon it.")
        )
    return action.replace(status="paused")


def resume(action: AnyAction, idle_periods: int, progress_lost: int) -> AnyAction:
    require_paused(action)
    return adjust(action.replace(status="active"), -progress_lost, periods=idle_periods)


def adjust(action: AnyAction, successes: int, ones: int = 0, periods: int = 0) -> AnyAction:
    require_under_way(action)
    if action.deadline_periods is not None:  # it expires at its deadline, and no later
        periods = min(periods, action.deadline_periods - action.periods_elapsed)
    return _settled(
        action.replace(
            successes=max(action.successes + successes, 0),
            ones=max(action.ones + ones, 0),
            periods_elapsed=action.periods_elapsed + periods,
        )
    )


def on_new_terms(action: AnyAction) -> AnyAction:
    """For an action whose pool, pace or deadline has just been changed."""
    require_under_way(action)
    if action.deadline_periods is not None and action.deadline_periods <= action.periods_elapsed:
        detail = msg(
            "The deadline counts from the action's start: send more than {elapsed}, the periods so far.",
            elapsed=action.periods_elapsed,
        )
        raise bad_field(detail, "deadline_periods")
    return _settled(action)


def abandon(action: AnyAction) -> AnyAction:
    require_under_way(action)
    return action.replace(status="abandoned")


def restart(action: AnyAction) -> AnyAction:
    require_restartable(action)
    return action.replace(status="active", successes=0, ones=0, periods_elapsed=0)


def require_restartable(action: ActionState) -> None:
    if action.status not in ("blundered", "expired", "abandoned"):
        raise Refusal(
            D10Error.not_restartable,
            msg(
                "This action is {status}: only a blundered, expired or abandoned one can be restarted.",
                status=_STATUS_NAMES[action.status],
            ),
        )


def require_under_way(action: ActionState) -> None:
    if not action.under_way:
        remedy = msg("start a new one") if action.status == "completed" else msg("restart it")
        raise Refusal(
            D10Error.action_not_active,
            msg("This action is {status}: {remedy}.", status=_STATUS_NAMES[action.status], remedy=remedy),
        )


def require_active(action: ActionState) -> None:
    require_under_way(action)
    if action.status == "paused":
        raise Refusal(D10Error.action_not_active, msg("This action is paused: resume it first."))


def require_paused(action: ActionState) -> None:
    require_under_way(action)
    if action.status != "paused":
        raise Refusal(D10Error.action_not_paused, msg("This action is not paused: roll it as it is."))


def _settled(action: AnyAction) -> AnyAction:
    ending = action.ending_at(action.successes, action.ones, action.periods_elapsed)
    return action.replace(status=ending) if ending else action
