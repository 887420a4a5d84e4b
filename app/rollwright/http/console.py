"""The files of the console and the TypeScript client. They are small, so they are served from memory."""

import base64
import hashlib
import re
from functools import cache
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from rollwright.http.calls import CALL, Call
from rollwright.http.headers import is_unchanged
from rollwright.text.browser_words import console_words

_FOLDER = Path(__file__).parents[1] / "console"
SDK_FOLDER = _FOLDER.with_name("sdk")
_PAGE = "index.html"

# Not `mimetypes`: on Windows it asks the registry, which may call a script plain text.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".svg": "image/svg+xml",
}


def _digest(content: bytes) -> str:
    return base64.b64encode(hashlib.sha256(content).digest()).decode()


def _policy(page: str) -> str:
    """Only the console's own files and its import map may run, and no text can become markup."""
    [import_map] = re.findall(r'<script type="importmap">(.*?)</script>', page, re.DOTALL)
    return (
        f"default-src 'none'; script-src 'self' 'sha256-{_digest(import_map.encode())}'; style-src 'self'; "
        "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'; trusted-types 'none'"
    )


@cache
def _files() -> dict[str, tuple[bytes, str, dict[str, str]]]:
    """By path: the content, its media type and its headers."""
    page = (_FOLDER / _PAGE).read_text(encoding="utf-8")
    headers = {
        "Cache-Control": "no-cache",
        "Content-Security-Policy": _policy(page),
        "Referrer-Policy": "no-referrer",
    }

    files = {"/": (page.encode(), "text/html")} | {
        f"/console/{path.relative_to(_FOLDER).as_posix()}": (path.read_bytes(), _MEDIA_TYPES[path.suffix])
        for path in _FOLDER.rglob("*")
        if path.suffix in _MEDIA_TYPES
    }
    files |= {
        f"/sdk/{path.name}": (path.read_bytes(), _MEDIA_TYPES[".js"]) for path in SDK_FOLDER.glob("*.js")
    }
    files["/console/words.json"] = (console_words(), _MEDIA_TYPES[".json"])
    return {path: (*file, headers | {"ETag": f'"{_digest(file[0])}"'}) for path, file in files.items()}


async def console_file(request: Request) -> Response:
    call: Call = request.scope[CALL]
    if call.path not in _files():
        raise HTTPException(404)
    content, media_type, headers = _files()[call.path]
    if is_unchanged(call.header(b"if-none-match"), headers["ETag"].strip('"')):
        return Response(status_code=304, headers=headers)
    return Response(content, media_type=media_type, headers=headers)


async def sdk_file(request: Request) -> Response:
    """Any origin may import the client, so that a page which CORS keeps from the API can say so."""
    return for_any_origin(request, await console_file(request))


def for_any_origin(request: Request, response: Response) -> Response:
    if "*" not in request.state.services.settings.cors_origins:  # else the middleware says so
        response.headers["Access-Control-Allow-Origin"] = "*"
    return response
