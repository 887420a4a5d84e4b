"""`rollwright verify`: checking a table's dice from its export."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from rollwright.cli.common import Failure

if TYPE_CHECKING:
    from rollwright.verifier.log import Progress

_EVENTS_PER_REDRAW = 200
_EVENTS_PER_LINE = 5000


def verify(
    export: Annotated[
        str, typer.Argument(metavar="FILE_OR_URL", help="An export, - for standard input, or a table's URL.")
    ],
    token: Annotated[
        str, typer.Option(envvar="ROLLWRIGHT_TOKEN", help="A member's token, for a URL.", show_default=False)
    ] = "",
) -> None:
    """Check a table's log: the chain of commitments, the numbering, every die and every score.

    Exits with 0 if all holds, and otherwise with 1, naming the first bad event.
    """
    from rollwright import verifier

    try:
        with _progress() as progress:
            report = verifier.verify(_source(export, token.strip()), progress)
    except (verifier.BadEvent, verifier.NotAnExport) as fault:
        raise Failure(str(fault)) from None
    except OSError as error:
        raise Failure(f"Cannot read {export!r}: {error.strerror}.") from None

    typer.echo(f"OK: events 1 to {report.events} hold, and end at commitment {report.commitment}")
    for seq in report.new_chains:
        typer.echo(f"The table was imported at event {seq}: a new chain of secrets begins there")
    for seq in report.restores:
        typer.echo(f"The database was restored, moved or upgraded at event {seq}, which uses up a secret")
    typer.echo(f"Rolls checked: {report.checked:,}")
    if report.dice_only:
        typer.echo(f"Rolls with only their dice checked: {report.dice_only:,} (other rules, or a newer type)")
    typer.echo(f"Rolls not checked: {report.hidden:,} hidden, {report.physical:,} physical")


def _source(export: str, token: str) -> str | Iterator[bytes]:
    if export.lower().startswith(("http://", "https://")):
        return _download(export, token)
    return iter(partial(sys.stdin.buffer.read, 2**16), b"") if export == "-" else export


def _download(table_url: str, token: str) -> Iterator[bytes]:
    import httpx

    from rollwright.text.quoting import quoted

    if not (token and token.isascii() and token.isprintable()):
        raise Failure("A URL needs a member's token: set ROLLWRIGHT_TOKEN, or pass --token.")
    try:
        table = httpx.URL(table_url)
        url = table.copy_with(path=table.path.rstrip("/").removesuffix("/export") + "/export")
        with httpx.stream("GET", url, headers={"Authorization": f"Bearer {token}"}, timeout=60) as response:
            if response.status_code != 200:
                remedy = "check that the URL ends in /v1/tables/ID"
                with suppress(ValueError, LookupError, TypeError):
                    response.read()
                    remedy = quoted(response.json()["detail"])
                raise Failure(f"The server answered {response.status_code}: {remedy}")
            yield from response.iter_bytes()
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
        raise Failure(f"Cannot download the export: {str(error) or type(error).__name__}") from None


@contextmanager
def _progress() -> Iterator["Progress"]:
    """On standard error: one line that is redrawn on a terminal, and otherwise a line now and then."""
    on_terminal, width = sys.stderr.isatty(), 0

    def show(done: int, total: int | None) -> None:
        nonlocal width
        if done % (_EVENTS_PER_REDRAW if on_terminal else _EVENTS_PER_LINE) == 0:
            line = f"Checked {done:,} of {total:,} events" if total else f"Checked {done:,} events"
            typer.echo(f"\r{line}" if on_terminal else line, nl=not on_terminal, err=True)
            width = len(line)

    try:
        yield show
    finally:
        if on_terminal and width:
            typer.echo(f"\r{' ' * width}\r", nl=False, err=True)
