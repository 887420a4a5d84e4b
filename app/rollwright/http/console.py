"""The files of the console and the TypeScript client. They are small, so they are served from memory."""

import base64
import hashlib
import re
from functools import cache
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response

from rollwright.http.static_files import StaticFile, file_response, files_in
from rollwright.text.browser_words import console_words

_FOLDER = Path(__file__).parents[1] / "console"
SDK_FOLDER = _FOLDER.with_name("sdk")


def _policy(page: str) -> str:
    """Only the console's own files and its import map may run, and no text can become markup."""
    [import_map] = re.findall(r'<script type="importmap">(.*?)</script>', page, re.DOTALL)
    digest = base64.b64encode(hashlib.sha256(import_map.encode()).digest()).decode()
    return (
        f"default-src 'none'; script-src 'self' 'sha256-{digest}'; style-src 'self'; "
        "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'; trusted-types 'none'"
    )


@cache
def _files() -> dict[str, StaticFile]:
    page = (_FOLDER / "index.html").read_text(encoding="utf-8")
    headers = {"Content-Security-Policy": _policy(page), "Referrer-Policy": "no-referrer"}
    return {
        "/": StaticFile(page.encode(), "text/html", headers),
        **files_in(_FOLDER, "/console/", headers),
        "/console/words.json": StaticFile(console_words(), "application/json", headers),
        **{
            f"/sdk/{path.name}": StaticFile(path.read_bytes(), "text/javascript", headers)
            for path in SDK_FOLDER.glob("*.js")
        },
    }


async def console_file(request: Request) -> Response:
    return file_response(request, _files())


async def sdk_file(request: Request) -> Response:
    """Any origin may import the client, so that a page which CORS keeps from the API can say so."""
    return for_any_origin(request, await console_file(request))


def for_any_origin(request: Request, response: Response) -> Response:
    if "*" not in request.state.services.settings.cors_origins:  # else the middleware says so
        response.headers["Access-Control-Allow-Origin"] = "*"
    return response
