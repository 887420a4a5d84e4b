"""The source files that are derived from the declarations. `make openapi` writes them."""

import subprocess
import sys
from pathlib import Path

import rollwright
from rollwright.http.event_schemas import ADDED_FIELDS
from tests.generated import client, events, sdk

PACKAGE = Path(rollwright.__file__).parent
HEADER = '"""{about}\n\nGenerated from the declarations by `make openapi`. Do not edit it.\n"""\n\n'
SOURCES = {
    "models.py": (
        "The shapes of requests and answers: the service's own frozen pydantic models.",
        client.models_source,
    ),
    "client/routes.py": (
        "The clients' methods. Each is named as its operation, less `_table` on a table's client.",
        client.routes_source,
    ),
    "events.pyi": ("Events whose `data` is typed by their `type`.", events.stub_source),
}


def generated_files():
    """By path, what each should hold."""
    files = {ADDED_FIELDS: events.added_fields_text(), PACKAGE / "sdk/operations.js": sdk.operations_source()}
    for name, (about, source) in SOURCES.items():
        text = HEADER.format(about=about) + source()
        for command in (["check", "--select", "I,F401,RUF022", "--fix", "--quiet"], ["format"]):
            ruff = [sys.executable, "-m", "ruff", *command, "--stdin-filename", PACKAGE / name]
            text = subprocess.check_output(ruff, input=text, encoding="utf-8")
        files[PACKAGE / name] = text
    return files
