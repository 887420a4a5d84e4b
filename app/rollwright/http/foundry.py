"""The Foundry VTT module. Its manifest names this server, from which Foundry installs and updates it."""

import io
import json
import zipfile
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from starlette.requests import Request
from starlette.responses import Response

from rollwright.http.console import SDK_FOLDER, for_any_origin
from rollwright.http.static_files import StaticFile
from rollwright.settings import Settings
from rollwright.text.browser_words import foundry_words
from rollwright.text.words import LOCALES

_FOLDER = Path(__file__).parents[1] / "foundry"
_SHIPPED = ("scripts/*.js", "*.css")


@cache
def _manifest_without_addresses() -> dict[str, Any]:
    return {**json.loads((_FOLDER / "module.json").read_bytes()), "version": version("rollwright")}


@cache
def _zip_without_manifest() -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for path in sorted(path for pattern in _SHIPPED for path in _FOLDER.glob(pattern)):
            _add(archive, path.relative_to(_FOLDER).as_posix(), path.read_bytes())
        for path in sorted(SDK_FOLDER.glob("*.js")):
            _add(archive, f"sdk/{path.name}", path.read_bytes())
        for locale in LOCALES:
            _add(archive, f"lang/{locale}.json", foundry_words(locale))
    return packed.getvalue()


def _add(archive: zipfile.ZipFile, name: str, content: bytes) -> None:
    entry = zipfile.ZipInfo(name)  # with a fixed date, so that every replica serves the same bytes
    entry.external_attr = 0o100644 << 16
    archive.writestr(entry, content, zipfile.ZIP_DEFLATED)


def _manifest(request: Request) -> bytes:
    settings: Settings = request.state.services.settings
    server = settings.public_url or str(request.base_url).rstrip("/")
    addresses = {
        "url": server,
        "manifest": f"{server}/foundry/module.json",
        "download": f"{server}/foundry/module.zip",
    }
    return json.dumps(_manifest_without_addresses() | addresses, indent=2).encode()


async def foundry_manifest(request: Request) -> Response:
    """Any origin may read it, which lets the module tell a CORS refusal from a wrong address."""
    return for_any_origin(request, StaticFile(_manifest(request), "application/json").response(request))


async def foundry_zip(request: Request) -> Response:
    with zipfile.ZipFile(packed := io.BytesIO(_zip_without_manifest()), "a") as archive:
        _add(archive, "module.json", _manifest(request))
    return StaticFile(packed.getvalue(), "application/zip").response(request)
