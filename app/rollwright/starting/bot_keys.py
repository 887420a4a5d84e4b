"""The API keys that `rollwright bot` and `rollwright chat` keep for the servers inside them."""

import logging
import os
import secrets
import tempfile
from pathlib import Path

from platformdirs import user_data_path

from rollwright.bot.settings import BotSettings
from rollwright.settings import Settings, is_usable_key
from rollwright.store.engines import StoreError, opened
from rollwright.store.other_users import is_in_use
from rollwright.store.urls import is_sqlite
from rollwright.tables.access import hash_of
from rollwright.tables.api_keys import keys_with_channels, move_channels

log = logging.getLogger("rollwright.keys")


def key_of(command: str) -> str:
    """The one in ROLLWRIGHT_BOT_KEY, or else the one in the command's file."""
    given = BotSettings().bot_key
    key = given or kept_key(key_path(command))
    if not (key and is_usable_key(key)):
        source = "ROLLWRIGHT_BOT_KEY" if given else key_path(command)
        raise StoreError(f"{source} must hold one key, in ASCII with no spaces or commas.")
    return key


def take_over_channels(platform: str, key: str, settings: Settings) -> None:
    """A backup has no key. So a key with no channels on the platform gets those of the key last in use.

    A key in ROLLWRIGHT_API_KEYS is another program's, and keeps its own.
    """
    url = settings.database
    with opened(url, writes=False) as engine, engine.begin() as connection:
        owners = keys_with_channels(connection, platform)
    listed = set(map(hash_of, settings.api_keys))
    lost = [owner for owner in owners if owner not in listed]
    if hash_of(key) in owners or not lost:
        return
    if is_in_use(url):
        raise StoreError(
            "This database has games under another key, and a running server may be using that key. To go on "
            "with them, stop that server first. To leave them to it, list its key in ROLLWRIGHT_API_KEYS."
        )
    with opened(url, writes=True) as engine, engine.begin() as connection:
        moved = move_channels(connection, platform, lost[0], hash_of(key))
    log.warning(
        "The earlier key for %s is not here. Games that go on under the present one: %s", platform, moved
    )


def needs_the_bots_key(settings: Settings) -> bool:
    """Whether a server with no keys would lay open a database that the bot keeps closed."""
    if settings.api_keys:
        return False
    url, file = settings.database, key_path("bot")
    if is_sqlite(url) and Path(url.database or "").parent == file.parent and file.exists():
        return True
    with opened(url, writes=False) as engine, engine.begin() as connection:
        return any(keys_with_channels(connection, platform) for platform in BotSettings().platforms)


def key_path(name: str) -> Path:
    return user_data_path("rollwright", appauthor=False) / f"{name}.key"


def kept_key(path: Path) -> str:
    """Made on first use. Tables belong to it, so it is on the disk, whole, before it makes any."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as new:  # with mode 600
            new.write(secrets.token_urlsafe(32) + "\n")
            new.flush()
            os.fsync(new.fileno())
        try:
            path.hardlink_to(new.name)  # unlike a rename, it cannot replace another process's key
        except FileExistsError:
            pass
        finally:
            Path(new.name).unlink()
    return path.read_text(encoding="utf-8", errors="replace").strip()
