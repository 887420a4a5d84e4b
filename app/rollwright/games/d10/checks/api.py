"""Checks of a plain pool, without state and at a table."""

from rollwright.engine.commands import Roll
from rollwright.engine.events import SingleRoll
from rollwright.engine.routes import TABLE, Routes, answered_as
from rollwright.engine.table import TableView
from rollwright.games.d10.checks.roll_kinds import CHECK_ROLL, OPPOSED_ROLL, RULES
from rollwright.games.d10.rules import checks as rules
from rollwright.refusal import Error
from rollwright.shapes import Shape
from rollwright.text.words import Words

AT_A_TABLE = Routes(f"{TABLE}/d10", "Rolls at a table")


class TableCheck(SingleRoll, rules.Check):
    """A check to roll at a table."""


class TableOpposedCheck(SingleRoll, rules.OpposedCheck):
    """An opposed check to roll at a table."""


@answered_as("CheckEvent")
class CheckRoll(Shape):
    """A check and its result."""

    request: rules.Check
    """The check, with its defaults filled in."""
    result: rules.CheckResult
    """What it rolled."""


@answered_as("OpposedEvent")
class OpposedRoll(Shape):
    """An opposed check and its result."""

    request: rules.OpposedCheck
    """The check, with its defaults filled in."""
    result: rules.OpposedResult
    """What it rolled."""


CHECK = CHECK_ROLL.event_type(CheckRoll)
OPPOSED_CHECK = OPPOSED_ROLL.event_type(OpposedRoll)


@RULES.query("POST /checks", with_text=CHECK_ROLL.with_text)
def roll_check(body: rules.CheckRequest) -> rules.CheckResult:
    """Roll a check.

    It needs no table, and stores nothing. The answer has every die, the successes and, unless the check is
    open, whether they reach the DC. A `seed` makes the roll repeatable, and `faces` scores physical dice.
    """
    with body.dice() as dice:
        return rules.resolve_check(body, dice)


def _batch_with_text(words: Words, answer: rules.BatchResult, batch: rules.Batch) -> rules.BatchResult:
    pairs = zip(answer.results, batch.checks, strict=True)
    return answer.replace(results=[CHECK_ROLL.with_text(words, result, check) for result, check in pairs])


@RULES.query("POST /checks/batch", [Error.faces_mismatch], with_text=_batch_with_text)
def roll_batch(body: rules.Batch) -> rules.BatchResult:
    """Roll up to 100 checks.

    Each check is as for `POST /v1/d10/checks`, with its own `seed` or `faces`, and the results come in the
    same order. If one check is refused, the whole batch is. It takes at most 20,000 dice in all.
    """
    return rules.resolve_batch(body)


@RULES.query("POST /opposed-checks", with_text=OPPOSED_ROLL.with_text)
def roll_opposed_check(body: rules.OpposedRequest) -> rules.OpposedResult:
    """Roll an opposed check.

    Both pools are rolled, the active side first, and the one with more successes wins. `ties` says who wins
    on equal successes, but 0 against 0 always goes to the passive side. Nothing is stored.
    """
    with body.dice() as dice:
        return rules.resolve_opposed(body, dice)


@AT_A_TABLE.command("POST /checks", CHECK)
def roll_table_check(table: TableView, body: TableCheck) -> Roll[CheckRoll]:
    """Roll a check at the table.

    It rolls a plain pool with the table's committed dice, and logs it with a proof. `visibility` makes it
    private or blind. To take the pool from a sheet, use the character's `checks`.
    """
    return CHECK_ROLL.roll_at_a_table(CheckRoll, body)


@AT_A_TABLE.command("POST /opposed-checks", OPPOSED_CHECK)
def roll_table_opposed_check(table: TableView, body: TableOpposedCheck) -> Roll[OpposedRoll]:
    """Roll an opposed check at the table.

    Both pools are rolled in one event, under one proof. It reads and changes no character.
    """
    return OPPOSED_ROLL.roll_at_a_table(OpposedRoll, body)
