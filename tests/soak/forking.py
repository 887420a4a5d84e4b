"""`rollwright serve`, forked anew after each SIGKILL from a parent that has done the slow imports.

The parent opens no database and serves nothing, so each server starts with only what is stored.
"""

import gc
import os
import signal
import sys
from functools import cache

import httpx
import psycopg  # noqa: F401
import sqlalchemy.dialects.postgresql.psycopg
import sqlalchemy.dialects.sqlite  # noqa: F401
import uvloop  # noqa: F401
from sqlalchemy.orm import configure_mappers

import rollwright.server
import rollwright.store.migrations
import rollwright.webhooks.posting  # noqa: F401
from rollwright.cli import main
from rollwright.shapes import Shape
from rollwright.webhooks import timing


def build_shapes(base):
    for shape in base.__subclasses__():
        shape.model_rebuild(raise_errors=False)
        build_shapes(shape)


# The lease of a killed server must run out within the life of the next. Only one server runs at a time.
timing.LEASE = timing.SWEEP = 0.1
build_shapes(Shape)
configure_mappers()
httpx.create_ssl_context = cache(httpx.create_ssl_context)
httpx.create_ssl_context()
gc.freeze()

while child := os.fork():
    signal.signal(signal.SIGTERM, lambda *_: os.kill(child, signal.SIGTERM))
    if (code := os.waitstatus_to_exitcode(os.wait()[1])) != -signal.SIGKILL:
        sys.exit(code)
signal.signal(signal.SIGTERM, signal.SIG_DFL)
main()
