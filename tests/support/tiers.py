"""The two tiers. `make test` runs the fast one, and `make test-slow` the tests that have the marker `slow`.

A test gets that marker here if it uses PostgreSQL or one of the fixtures in `TOOLS`.
"""

import shutil
from pathlib import Path

import pytest

from tests.support.needs import lacking
from tests.support.postgres import find_binaries

ROOT = Path(__file__).parents[2]
TOOLS = {"browser", "client_generator", "java", "nginx_program", "node", "postgres_binaries"}


@pytest.hookimpl(tryfirst=True)  # before `-m` picks tests
def pytest_collection_modifyitems(items):
    for item in items:
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        if TOOLS.intersection(item.fixturenames) or parameters.get("backend") == "postgres":
            item.add_marker("slow")


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since tests often wait for a server or a browser."""
    return (yield) + 1


@pytest.fixture(scope="session")
def postgres_binaries():
    """Their folder. A test that starts a `Cluster` of its own asks for this."""
    return find_binaries() or lacking("PostgreSQL's binaries")


@pytest.fixture(scope="session")
def node():
    return shutil.which("node") or lacking("Node.js")


@pytest.fixture(scope="session")
def node_modules(node):
    folder = ROOT / "node_modules"
    return folder if folder.exists() else lacking("node_modules: run `make node_modules`")


@pytest.fixture(scope="session")
def java():
    return (shutil.which("javac") and shutil.which("java")) or lacking("a JDK")


@pytest.fixture(scope="session")
def nginx_program():
    return shutil.which("nginx") or shutil.which("/usr/sbin/nginx") or lacking("nginx")


@pytest.fixture(scope="session")
def client_generator():
    """The folder of openapi-python-client's programs."""
    folder = ROOT / ".generator" / "bin"
    return folder if folder.exists() else lacking("openapi-python-client: run `make .generator`")
