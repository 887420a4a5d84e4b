"""`rollwright admin`: what the operator can do without a token."""

from datetime import UTC, datetime
from typing import Annotated

import typer

from rollwright.cli import moving
from rollwright.cli.common import migrated_engine, remove_rows, transaction
from rollwright.text.quoting import quoted

commands = typer.Typer(help="Look after the tables in ROLLWRIGHT_DATABASE_URL.", no_args_is_help=True)

TableId = Annotated[str, typer.Argument(help="The table's id, from `rollwright admin tables`.")]


@commands.command()
def tables() -> None:
    """List the tables: id, day made, day of the last change, events, megabytes and name."""
    from rollwright.tables.lifecycle import all_tables

    with transaction(writes=False) as connection:
        for row, state in all_tables(connection):
            used_at = datetime.fromtimestamp(row.used_at, UTC)
            days = f"{state.created_at:%Y-%m-%d}  {used_at:%Y-%m-%d}"
            typer.echo(f"{row.id}  {days}  {row.seq:>8}  {row.size / 10**6:>9.3f}  {quoted(state.name)}")


@commands.command()
def token(
    table_id: TableId,
    member: Annotated[str | None, typer.Option(help="A member's id; by default, the earliest GM.")] = None,
) -> None:
    """Print a new token for a GM who lost theirs. The old one ends."""
    from rollwright.tables.lifecycle import lock_table
    from rollwright.tables.members import earliest_gm_id, replace_token
    from rollwright.tables.models.tables import MemberWithToken
    from rollwright.tables.write_path import execute

    with transaction(writes=True) as connection:
        table = lock_table(connection, table_id)
        issued = execute(table, replace_token(member or earliest_gm_id(table))).answer
    assert isinstance(issued, MemberWithToken)
    typer.echo(f"The new token of {quoted(issued.member.name)}:", err=True)
    typer.echo(issued.token)


@commands.command()
def delete(
    table_id: TableId, yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False
) -> None:
    """Delete a table and all that it holds."""
    from rollwright.tables.lifecycle import delete_table, lock_table
    from rollwright.tables.write_path import execute

    with migrated_engine(writes=True) as engine:
        with engine.begin() as connection:
            name = quoted(lock_table(connection, table_id).state.name)
        if not yes:  # asked with no lock held
            typer.confirm(f"Delete {name} for good?", abort=True)
        with engine.begin() as connection:
            execute(lock_table(connection, table_id), delete_table())
        remove_rows(engine, table_id)
    typer.echo(f"Deleted {name}.")


commands.command("import")(moving.import_table)
commands.command()(moving.rekey)
