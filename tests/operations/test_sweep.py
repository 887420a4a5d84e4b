"""`make bench-sweep` leaves nothing out, and each of its inputs works."""

from typer.main import get_command

from bench.sweep import chat, cli, operations
from bench.sweep.meter import metered
from rollwright.chat.commands import COMMANDS
from rollwright.cli import cli as declared_cli
from rollwright.http.routes import OPERATIONS


def test_it_plays_every_operation_and_its_whole_chat(tmp_path):
    played = []
    with metered(f"sqlite:///{tmp_path}/sweep.db") as (http, _):
        operations.play(http, 1, played.append)
        chat.play(http, 1, played.append)
    assert {each.name for each in OPERATIONS} - set(played) == set()


def test_its_chat_has_every_command_of_every_game():
    declared = {(game and game.name, name) for name, found in COMMANDS.by_name.items() for game, _ in found}
    typed = {(game, command.name) for game, _, text in chat.lines() if (command := COMMANDS.command_in(text))}
    assert declared - typed - {(None, name) for _, name in typed} == set()


def test_it_runs_every_rollwright_command():
    def names(group):
        for name, command in group.commands.items():
            yield from (
                (f"{name} {each}" for each in names(command)) if hasattr(command, "commands") else [name]
            )

    assert set(names(get_command(declared_cli))) == {*cli.RUNS, *cli.SERVERS}
