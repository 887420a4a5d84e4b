"""Node.js, and the tools that `make node_modules` installs."""

import shutil
from pathlib import Path

from tests.support.needs import lacking

NODE_MODULES = Path(__file__).parents[2] / "node_modules"


def node():
    return shutil.which("node") or lacking("Node.js")


def node_module(path):
    """A path inside node_modules, such as `.bin/tsc`."""
    node()
    found = NODE_MODULES / path
    return found if found.exists() else lacking(f"node_modules/{path}: run `make node_modules`")
