"""Typed rolls, such as `.ww 7`, at a table."""

from rollwright.engine.commands import Outcome, Roll
from rollwright.engine.routes import TABLE, Routes
from rollwright.engine.table import TableView
from rollwright.notation.answers import CommandAnswer
from rollwright.notation.reading import read_command
from rollwright.refusal import Error
from rollwright.tables.models.commands import TYPED_ROLL, TableCommand


@Routes(TABLE, "Chat commands").command("POST /commands", TYPED_ROLL, [Error.bad_command])
def roll_table_command(table: TableView, body: TableCommand) -> Roll[CommandAnswer]:
    """Roll a chat command at the table.

    It writes one event, with one proof for all repeats, and `data.text` is the line to post.
    `odds` before a command answers 200, writes nothing, and is open to spectators.
    """
    typed = read_command(body.text)
    visibility = "private" if typed.private and body.visibility == "public" else body.visibility
    return Roll(
        body, lambda dice: Outcome(typed.roll(dice), visibility=visibility, roll_kind=typed.kind.name)
    )
