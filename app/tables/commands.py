"""Chat commands at a table."""

from app.notation.reading import read_command
from app.notation.running import roll
from app.tables.models.commands import TableCommand
from app.tables.play import Play
from app.tables.views import Shown


def roll_table_command(play: Play, body: TableCommand) -> Shown:
    """Roll a chat command at the table.

    It writes one event, with one proof for all repeats, and `data.text` is the line to post.
    `odds` before a command answers 200, writes nothing, and is open to spectators.
    """
    command = read_command(body.text)
    visibility = "private" if command.private and body.visibility == "public" else body.visibility
    return play.record("command", roll(command, play.dice(body)), visibility)
