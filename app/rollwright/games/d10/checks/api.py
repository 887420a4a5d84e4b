"""Checks of a plain pool, without state and at a table."""

from rollwright.engine.commands import Roll
from rollwright.engine.events import SingleRoll
from rollwright.engine.routes import TABLE, Routes, answered_as
from rollwright.engine.table import TableView
from rollwright.games.d10.checks.roll_kinds import CHECK_ROLL, OPPOSED_ROLL, RULES
from rollwright.games.d10.rules.checks import (
    Batch,
    BatchResult,
    Check,
    CheckRequest,
    CheckResult,
    OpposedCheck,
    OpposedRequest,
    OpposedResult,
    resolve_batch,
    resolve_check,
    resolve_opposed,
)
from rollwright.refusal import Error
from rollwright.shapes import Shape
from rollwright.text.words import Words

AT_A_TABLE = Routes(f"{TABLE}/d10", "Rolls at a table")


class TableCheck(SingleRoll, Check):
    """A check to roll at a table."""


class TableOpposedCheck(SingleRoll, OpposedCheck):
    """An opposed check to roll at a table."""


@answered_as("CheckEvent")
class CheckRoll(Shape):
    """A check and its result."""

    request: Check
    """The check, with its defaults filled in."""
    result: CheckResult
    """What it rolled."""


@answered_as("OpposedEvent")
class OpposedRoll(Shape):
    """An opposed check and its result."""

    request: OpposedCheck
    """The check, with its defaults filled in."""
    result: OpposedResult
    """What it rolled."""


CHECK = CHECK_ROLL.event_type(CheckRoll)
OPPOSED_CHECK = OPPOSED_ROLL.event_type(OpposedRoll)


@RULES.query("POST /checks", with_text=CHECK_ROLL.with_text)
def roll_check(body: CheckRequest) -> CheckResult:
    """Roll a check."""
    with body.dice() as dice:
        return resolve_check(body, dice)


def _batch_with_text(words: Words, answer: BatchResult, batch: Batch) -> BatchResult:
    pairs = zip(answer.results, batch.checks, strict=True)
    return answer.replace(results=[CHECK_ROLL.with_text(words, result, check) for result, check in pairs])


@RULES.query("POST /checks/batch", [Error.faces_mismatch], with_text=_batch_with_text)
def roll_batch(body: Batch) -> BatchResult:
    """Roll up to 100 checks."""
    return resolve_batch(body)


@RULES.query("POST /opposed-checks", with_text=OPPOSED_ROLL.with_text)
def roll_opposed_check(body: OpposedRequest) -> OpposedResult:
    """Roll an opposed check."""
    with body.dice() as dice:
        return resolve_opposed(body, dice)


@AT_A_TABLE.command("POST /checks", CHECK)
def roll_table_check(table: TableView, body: TableCheck) -> Roll[CheckRoll]:
    """Roll a check at the table."""
    return CHECK_ROLL.roll_at_a_table(CheckRoll, body)


@AT_A_TABLE.command("POST /opposed-checks", OPPOSED_CHECK)
def roll_table_opposed_check(table: TableView, body: TableOpposedCheck) -> Roll[OpposedRoll]:
    """Roll an opposed check at the table."""
    return OPPOSED_ROLL.roll_at_a_table(OpposedRoll, body)
