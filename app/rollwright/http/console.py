"""The console and the TypeScript client, served from memory.

The console is one page that holds its styles, words and scripts. So it costs one request, and a browser can
never mix two releases, or ask a replica for a part that only another one has. The page is put together
when it is first asked for, which keeps that work out of the server's start.
"""

import base64
import hashlib
import json
import posixpath
import re
from functools import cache
from importlib.metadata import version
from pathlib import Path
from threading import Lock

from starlette.requests import Request
from starlette.responses import Response

from rollwright.http.routes.about import labels_in
from rollwright.http.static_files import StaticFile, file_response, files_in
from rollwright.text.browser_words import CONSOLE, console_words
from rollwright.text.words import LOCALES, words_for

SDK_FOLDER = CONSOLE.with_name("sdk")

_STYLESHEET = re.compile(r' *<link rel="stylesheet" href="(.*?)">\n')
_IMPORT_MAP = re.compile(r'<script type="importmap">(.*?)</script>', re.DOTALL)
_SCRIPT = re.compile(r'<script type="module" src="(.*?)"></script>')
_PUTTING_TOGETHER = Lock()


def _page(html: str, scripts: str, styles: str) -> StaticFile:
    """Only the scripts and styles that are named may run, and no text can become markup."""
    policy = (
        f"default-src 'none'; script-src {scripts}; style-src {styles}; "
        "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'; trusted-types 'none'"
    )
    headers = {"Content-Security-Policy": policy, "Referrer-Policy": "no-referrer"}
    return StaticFile(html.encode(), "text/html", headers)


def _hash_of(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


@cache
def _html_with_words() -> str:
    data = json.loads(console_words()) | {
        "labels": {locale: labels_in(words_for(locale)).labels for locale in LOCALES},
        "version": version("rollwright"),
    }
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", r"\u003c")
    html = (CONSOLE / "index.html").read_text(encoding="utf-8")
    return html.replace('id="words">', f'id="words">{text}')


@cache
def _page_of_sources() -> StaticFile:
    """The browser loads each file as it is written, so its debugger shows real names and lines."""
    [import_map] = _IMPORT_MAP.findall(html := _html_with_words())
    return _page(html, f"'self' {_hash_of(import_map)}", "'self'")


@cache
def _whole_page() -> StaticFile:
    html = _html_with_words()
    [import_map] = _IMPORT_MAP.findall(html)
    scripts = _scripts(_SCRIPT.findall(html), json.loads(import_map)["imports"])
    style, in_order = _style(_STYLESHEET.findall(html)), iter(scripts)
    html = _IMPORT_MAP.sub(lambda _: f"<style>{style}</style>", _STYLESHEET.sub("", html))
    html = _SCRIPT.sub(lambda _: f"<script>{next(in_order)}</script>", html)
    return _page(html, " ".join(map(_hash_of, scripts)), _hash_of(style))


def _scripts(entries: list[str], import_map: dict[str, str]) -> list[str]:
    from rollwright.http.bundling import bundle

    def resolve(specifier: str, importer: Path) -> Path:
        if specifier.startswith("."):
            return (importer.parent / specifier).resolve()
        package, slash, name = specifier.rpartition("/")
        return (CONSOLE.parent / (import_map.get(specifier) or import_map[package + slash] + name)).resolve()

    scripts = bundle([(CONSOLE.parent / entry).resolve() for entry in entries], resolve)
    # Either would end the element early. They can stand only in a literal, where the escape means the same.
    return [re.sub("(?i)<(?=/script|!--)", r"\\x3c", script) for script in scripts]


def _style(addresses: list[str]) -> str:
    def rules_in(address: str) -> str:
        css = (CONSOLE.parent / address).read_text(encoding="utf-8")
        folder = posixpath.dirname(address)
        css = re.sub(r'(?<=url\(")\.[^"]*', lambda url: posixpath.normpath(f"{folder}/{url[0]}"), css)
        return re.sub(r"(?s)/\*.*?\*/|\n\s*", " ", css)

    return "".join(map(rules_in, addresses))


def console_page(request: Request) -> Response:
    """Not async, as the first call takes a moment that other requests need not wait for."""
    with _PUTTING_TOGETHER:
        page = _page_of_sources() if "sources" in request.query_params else _whole_page()
    return page.response(request)


@cache
def _files() -> dict[str, StaticFile]:
    return files_in(CONSOLE, "/console/", {"Content-Security-Policy": "default-src 'none'"}) | {
        f"/sdk/{path.name}": StaticFile(path.read_bytes(), "text/javascript")
        for path in SDK_FOLDER.glob("*.js")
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
