"""What a browser opens: the console, the interactive docs and their schema, and the Foundry module."""

from functools import cache, lru_cache
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from rollwright.http.console import console_file, console_page, sdk_file
from rollwright.http.foundry import foundry_manifest, foundry_zip
from rollwright.http.static_files import StaticFile, file_response, files_in

_DOCS = Path(__file__).with_name("docs_page")
# The reader types tokens into this page, so only its own scripts may run. It may call any server, since an
# app that is built on ours can name others in its schema.
_DOCS_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; connect-src *; "
    "base-uri 'none'; frame-ancestors 'none'"
)


@lru_cache(maxsize=1)
def _schema_file(text: bytes) -> StaticFile:
    return StaticFile(text, "application/json")


def _schema(request: Request) -> Response:
    return _schema_file(request.app.openapi_json(request.scope.get("root_path", ""))).response(request)


@cache
def _docs_files() -> dict[str, StaticFile]:
    page = (_DOCS / "index.html").read_bytes()
    return files_in(_DOCS, "/docs/") | {
        "/docs": StaticFile(page, "text/html", {"Content-Security-Policy": _DOCS_POLICY})
    }


def _docs(request: Request) -> Response:
    return file_response(request, _docs_files())


def page_routes() -> list[BaseRoute]:
    return [
        Route("/", console_page),
        Route("/console/{name:path}", console_file),
        Route("/sdk/{name:path}", sdk_file),
        Route("/foundry/module.json", foundry_manifest),
        Route("/foundry/module.zip", foundry_zip),
        Route("/openapi.json", _schema),
        Route("/docs", _docs),
        Route("/docs/{name:path}", _docs),
    ]
