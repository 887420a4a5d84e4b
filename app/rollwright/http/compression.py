"""gzip for the API's larger answers. Starlette's middleware would ignore `q=0`, and slow every request."""

import re
from functools import lru_cache

from isal import isal_zlib
from starlette.responses import Response

from rollwright.http.calls import Call

SMALLEST_COMPRESSED = 1024
"""In bytes. A shorter answer fits in one packet anyway."""

_CODING = re.compile(r"\s*(?:x-)?([\w*]+)\s*(?:;\s*q\s*=\s*([01](?:\.\d*)?)\s*)?", re.ASCII)
_GZIP_FORMAT = 16 + isal_zlib.MAX_WBITS


def asks_for_gzip(call: Call) -> bool:
    return _prefers_gzip((call.header(b"accept-encoding") or "")[:500])


@lru_cache(maxsize=256)
def _prefers_gzip(accept_encoding: str) -> bool:
    """As RFC 9110, 12.5.3 has it: `*` stands for each coding that is not named, and a weight of 0 refuses."""
    listed = filter(None, map(_CODING.fullmatch, accept_encoding.lower().split(",")))
    weights = {match[1]: float(match[2] or 1) for match in listed}
    gzip, identity = (weights.get(coding, weights.get("*", 0)) for coding in ("gzip", "identity"))
    return gzip > 0 and gzip >= identity


def compress(call: Call, response: Response) -> Response:
    """Changes a response that was made for this call, if the caller asks for gzip.

    An `ETag` stays as it is. It is the resource's version, and no cache may store an answer that has one.
    """
    response.raw_headers.append((b"vary", b"Accept-Encoding"))
    if asks_for_gzip(call):
        response.body = isal_zlib.compress(response.body, 1, _GZIP_FORMAT)
        response.headers["content-length"] = str(len(response.body))
        response.raw_headers.append((b"content-encoding", b"gzip"))
    return response
