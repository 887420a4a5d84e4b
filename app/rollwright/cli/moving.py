"""`rollwright admin import` and `rekey`: bringing a table here, and moving tables to another key."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rollwright.cli.common import Failure, migrated_engine, remove_rows, transaction
from rollwright.text.quoting import quoted

if TYPE_CHECKING:
    from sqlalchemy import Connection, Engine

    from rollwright.importing.steps import Import


def import_table(
    file: Annotated[Path, typer.Argument(help="A GM's export, of any size.")],
    key: Annotated[bool, typer.Option("--key", help="Give it to the API key on standard input.")] = False,
) -> None:
    """Make a table from an export, and print its id and its first GM's token."""
    from rollwright.importing.steps import Import

    key_hash = _read_keys("The API key")[0] if key else None
    with migrated_engine(writes=True) as engine, file.open("rb") as export:
        if not export.seekable():
            raise Failure("An export is read more than once: save it to a file, and name that.")
        job = Import(export, key_hash, by_operator=True)
        _run(job, engine)
    assert job.made
    table, gm = job.made.table, job.made.member
    typer.echo(f"Imported {quoted(table.name)}. Its id, and the token of {quoted(gm.name)}:", err=True)
    typer.echo(f"{table.id}\n{job.made.token}")


def _run(job: "Import", engine: "Engine") -> None:
    from rich.console import Console
    from rich.progress import Progress

    def write(work: Callable[["Connection"], object]) -> object:
        with engine.begin() as connection:
            return work(connection)

    console = Console(stderr=True)
    try:
        with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
            task = bar.add_task("Importing", total=None)
            for work in filter(None, job.steps()):
                write(work)
                bar.update(task, completed=job.items_done, total=job.items.total())
    except BaseException:  # Ctrl-C too
        write(job.give_up)
        remove_rows(engine, job.table_id)
        raise


def rekey() -> None:
    """Move an API key's tables to a new key. It reads the old and the new one as two lines of input."""
    from rollwright.tables.api_keys import move_tables, shared_external_id

    old, new = _read_keys("The old API key", "The new API key")
    if old == new:
        raise Failure("The two keys are the same: give the old one, then the new one.")
    with transaction(writes=True) as connection:
        if (taken := shared_external_id(connection, old, new)) is not None:
            raise Failure(f"Both keys have a table with the external id {quoted(taken)}: delete one of them.")
        if not (moved := move_tables(connection, old, new)):
            raise Failure("The old key has no tables: give the old one first, then the new one.")
    typer.echo(f"Tables moved: {moved:,}. Put the new key in ROLLWRIGHT_API_KEYS, in place of the old.")


def _read_keys(*prompts: str) -> list[bytes]:
    """Their hashes. As an argument, a key would show in the process list and the shell's history."""
    from rollwright.settings import is_usable_key
    from rollwright.tables.access import hash_of

    if sys.stdin.isatty():
        lines = [typer.prompt(prompt, hide_input=True, err=True) for prompt in prompts]
    else:
        lines = sys.stdin.buffer.read().decode("utf-8-sig", errors="replace").splitlines()
    keys = [line.strip() for line in lines if line.strip()]
    if len(keys) != len(prompts):
        wanted = ", then ".join(prompt.replace("The", "the") for prompt in prompts)
        raise Failure(f"The input must have one key a line: {wanted}.")
    if not all(map(is_usable_key, keys)):
        raise Failure("A key is printable ASCII, with no spaces or commas.")
    return list(map(hash_of, keys))
