"""`rollwright serve` and `rollwright openapi`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rollwright.cli.common import Failure, from_environment, migrated_settings, plain_failures

if TYPE_CHECKING:
    from socket import socket

Host = Annotated[str, typer.Option(help="The address to listen on.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="The port; 0 takes a free one.")]


def listening(host: str, port: int) -> tuple["socket", str]:
    """The socket, and its URL."""
    from rollwright import server

    try:
        listener = server.listen(host, port)
    except (OSError, UnicodeError) as error:
        raise Failure(
            f"Cannot listen on {host} port {port}: {error}. Choose another --host or --port."
        ) from None
    return listener, f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"


def serve(
    host: Host = "127.0.0.1",
    port: Port = 8000,
    workers: Annotated[int, typer.Option(min=1, help="How many processes serve.")] = 1,
) -> None:
    """Migrate the database, and serve."""
    from rollwright import server
    from rollwright.settings import is_loopback
    from rollwright.starting.bot_keys import key_of, key_path, needs_the_bots_key
    from rollwright.store.urls import describe

    settings = migrated_settings()
    with plain_failures():
        if needs_the_bots_key(settings):
            settings = settings.model_copy(update={"api_keys": [from_environment(lambda: key_of("bot"))]})
            where = f"ROLLWRIGHT_BOT_KEY, or else {key_path('bot')}"
            typer.echo(f"This is a bot's database, so the API needs the bot's key ({where}).", err=True)
    listener, address = listening(host, port)
    if not (settings.may_listen_widely or is_loopback(listener.getsockname()[0])):
        listener.close()
        raise Failure(
            f"With no API keys, anyone who reaches {host} could make tables. "
            "Set ROLLWRIGHT_API_KEYS or, if that is meant, ROLLWRIGHT_ALLOW_KEYLESS=true."
        )
    typer.echo(f"Rollwright is at {address}\nDatabase: {describe(settings.database)}\nDocs: {address}/docs")
    server.serve(listener, workers, settings)


def openapi(
    output: Annotated[Path, typer.Option("--output", "-o", help="The file to write, or - to print.")] = Path(
        "openapi/openapi.json"
    ),
) -> None:
    """Write the OpenAPI schema."""
    from rollwright.http.openapi import schema_text

    schema = schema_text().encode()
    if str(output) == "-":
        typer.echo(schema, nl=False)
        return
    with plain_failures():
        output.parent.mkdir(parents=True, exist_ok=True)
        output.write_bytes(schema)
    typer.echo(f"Wrote {output}")
