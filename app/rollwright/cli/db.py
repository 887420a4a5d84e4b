"""`rollwright db`: upgrading, backing up, restoring and moving the database."""

from pathlib import Path
from typing import Annotated

import typer

from rollwright.cli.common import Failure, load_settings, migrated_settings, plain_failures

commands = typer.Typer(help="Look after the database in ROLLWRIGHT_DATABASE_URL.", no_args_is_help=True)


@commands.command()
def upgrade() -> None:
    """Migrate the database to this release. `serve` does this too."""
    from rollwright.store.urls import describe

    typer.echo(f"{describe(migrated_settings().database)} is up to date.")


@commands.command()
def backup(file: Annotated[Path, typer.Argument(help="The new file to write.")]) -> None:
    """Back up a SQLite database. The server may keep running."""
    from rollwright.store.backups import back_up

    with plain_failures():
        back_up(load_settings().database, file)
    typer.echo(f"Wrote {file}")


@commands.command()
def restore(
    file: Annotated[
        Path | None, typer.Argument(help="A SQLite backup, to restore into a new database.")
    ] = None,
    in_place: Annotated[
        bool, typer.Option("--in-place", help="A whole disk or machine is back from a snapshot.")
    ] = False,
) -> None:
    """Check a backup and restore it, with a new secret for each table."""
    from rollwright.store.backups import existing_file
    from rollwright.store.migrations import upgrade
    from rollwright.store.urls import describe, is_sqlite
    from rollwright.tables.secret_rotation import mark_as_restored, restore_file, retire_restored_secrets

    if in_place == (file is not None):
        raise Failure("Name a SQLite backup or, if the data is back already, pass --in-place instead.")
    url = load_settings().database
    with plain_failures():
        if file:
            restore_file(file, url)
        else:
            if is_sqlite(url):  # an empty file made here would be in the way of the restore that was meant
                existing_file(url, "restore in place")
            upgrade(url)
            mark_as_restored(url)
        count = retire_restored_secrets(url)
    if in_place and not count:
        raise Failure(
            f"{describe(url)} has no tables: restore the data first, or check ROLLWRIGHT_DATABASE_URL."
        )
    typer.echo(f"Tables restored in {describe(url)}, each with a new secret: {count:,}.")


@commands.command()
def compact() -> None:
    """Shrink a SQLite file, and let it shrink by itself from now on. Stop the server first."""
    from rich.filesize import decimal

    from rollwright.store import space

    with plain_failures():
        before, after = space.compact(load_settings().database)
    typer.echo(f"The file had {decimal(before)}, and now has {decimal(after)}.")


@commands.command()
def copy(to: Annotated[str, typer.Option(help="The URL of an empty PostgreSQL database.")]) -> None:
    """Copy everything from SQLite to PostgreSQL. Stop the server first."""
    from rich.console import Console
    from rich.progress import Progress

    from rollwright.store.copying import copy_to_postgres
    from rollwright.store.urls import describe, parse_url

    source = load_settings().database
    try:
        target = parse_url(to)
    except ValueError as error:
        raise Failure(f"--to is not valid: {error}.") from None
    console = Console(stderr=True)
    with plain_failures(), Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Copying", total=None)
        rows = copy_to_postgres(
            source, target, lambda done, total: bar.update(task, completed=done, total=total)
        )
    typer.echo(f"Copied {rows:,} rows to {describe(target)}. Now point ROLLWRIGHT_DATABASE_URL at it.")
