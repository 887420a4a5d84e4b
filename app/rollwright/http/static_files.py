"""Files that are served from memory, each with a validator and a compressed copy."""

import gzip
import hashlib
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from rollwright.http.calls import CALL, Call
from rollwright.http.compression import SMALLEST_COMPRESSED, asks_for_gzip
from rollwright.http.headers import is_unchanged

# Not `mimetypes`: on Windows it asks the registry, which may call a script plain text.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".svg": "image/svg+xml",
}


class StaticFile:
    """A browser keeps it, and asks each time whether it has changed, so an upgrade shows at once."""

    def __init__(self, content: bytes, media_type: str, headers: Mapping[str, str] = {}) -> None:
        self._content, self._media_type = content, media_type
        self._tag = hashlib.sha256(content).hexdigest()[:32]
        # The tag is weak because the compressed copy shares it.
        self._headers = {"ETag": f'W/"{self._tag}"', "Cache-Control": "no-cache", **headers}
        self._is_compressible = len(content) >= SMALLEST_COMPRESSED and media_type != "application/zip"
        if self._is_compressible:
            self._headers["Vary"] = "Accept-Encoding"

    @cached_property
    def _compressed(self) -> bytes:
        """This is done once, so it can afford the standard library's slower and tighter compression."""
        return gzip.compress(self._content, compresslevel=6, mtime=0)

    def response(self, request: Request) -> Response:
        call: Call = request.scope[CALL]
        if is_unchanged(call.header(b"if-none-match"), self._tag):
            return Response(None, 304, self._headers)
        if self._is_compressible and asks_for_gzip(call):
            headers = self._headers | {"Content-Encoding": "gzip"}
            return Response(self._compressed, 200, headers, self._media_type)
        return Response(self._content, 200, self._headers, self._media_type)


def files_in(folder: Path, prefix: str, headers: Mapping[str, str] = {}) -> dict[str, StaticFile]:
    """The scripts, styles and images of a folder, by their paths under the prefix."""
    return {
        prefix + path.relative_to(folder).as_posix(): StaticFile(path.read_bytes(), media_type, headers)
        for path in folder.rglob("*")
        if (media_type := _MEDIA_TYPES.get(path.suffix))
    }


def file_response(request: Request, files: Mapping[str, StaticFile]) -> Response:
    if not (file := files.get(request.scope[CALL].path)):
        raise HTTPException(404)
    return file.response(request)
