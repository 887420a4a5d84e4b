import gc
import gettext
import os
import signal
from contextlib import ExitStack
from functools import cache
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, settings

from rollwright.engine.formats import current_format
from rollwright.http import problems
from rollwright.tables import outcome_rows, payloads
from rollwright.text.words import LOCALES, words_for
from tests.support.apps import app_client
from tests.support.group import Group
from tests.support.needs import lacking
from tests.support.postgres import Cluster, empty_database, find_binaries
from tests.support.servers import Server
from tests.support.translated import assert_translated
from tests.tour import API_KEY

pytest_plugins = ["tests.support.browsers", "tests.support.tiers"]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

# A developer's own settings must not reach the app under test.
GIVEN_POSTGRES = os.environ.get("ROLLWRIGHT_TEST_DATABASE_URL")
for name in [name for name in os.environ if name.startswith("ROLLWRIGHT_") and "_TEST_" not in name]:
    del os.environ[name]

# A shell starts a background job with Ctrl-C ignored, and the programs under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

# By default the collector would walk the app's models and pytest's items again and again.
gc.set_threshold(50_000)


def pytest_collection_finish():
    gc.freeze()


class Untranslated(gettext.NullTranslations):
    def gettext(self, message, *_):
        raise AssertionError(f"Babel did not extract {message!r}: move it out of its nested call")

    ngettext = gettext


@pytest.fixture(scope="session", autouse=True)
def no_english_fallback():
    """In this process, a message that no catalogue has fails its test."""
    for locale in LOCALES[1:]:
        words_for(locale)._messages.add_fallback(Untranslated())


@pytest.fixture(scope="session", autouse=True)
def every_refusal_translates():
    """In this process, each refusal that a test meets is also tried in every language."""
    problem_of = problems.problem_of

    def checked(refusal, words):
        if "text" not in refusal.facts:  # a command's own fault comes in its language already
            for locale in LOCALES:
                assert_translated(problem_of(refusal, words_for(locale)).model_dump(), locale)
        return problem_of(refusal, words)

    with patch.object(problems, "problem_of", checked):
        yield


@pytest.fixture(scope="session", autouse=True)
def stored_resources_read_back():
    """A process reuses what it saved without parsing it, which would hide a state that cannot be read."""

    def checked(resource, in_place_of):
        payload = payloads.to_payload(resource, in_place_of)
        assert payloads.from_payload(type(resource), payload, current_format()) == resource
        return payload

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(outcome_rows, "to_payload", checked)
        yield


@pytest.fixture(scope="session")
def resources():
    """Closes what is started once for many tests, in reverse order."""
    with ExitStack() as stack:
        yield stack


@pytest.fixture(scope="session")
def postgres_server(resources, pytestconfig):
    """Gives the URL of a PostgreSQL on which the tests may create databases."""

    @cache
    def url():
        assert pytestconfig.option.markexpr != "not slow", "This test uses PostgreSQL: mark it `slow`."
        if GIVEN_POSTGRES:
            return GIVEN_POSTGRES
        if not find_binaries():
            lacking("PostgreSQL's binaries, or ROLLWRIGHT_TEST_DATABASE_URL")
        return resources.enter_context(Cluster()).url

    return url


@pytest.fixture(scope="session")
def new_database(resources, postgres_server, tmp_path_factory):
    """Gives the URL of an empty database on "sqlite" or "postgres"."""

    def new(backend):
        if backend == "sqlite":
            return f"sqlite:///{tmp_path_factory.mktemp('db') / 'rollwright.db'}"
        return resources.enter_context(empty_database(postgres_server()))

    return new


@pytest.fixture(scope="session")
def shared(resources, new_database):
    """Starts an app or a server once for each backend. Tests that share one keep to their own tables."""
    return cache(lambda start, backend: resources.enter_context(start(new_database(backend))))


@pytest.fixture(params=["sqlite", "postgres"])
def backend(request):
    return request.param


@pytest.fixture
def database_url(new_database, backend):
    """An empty database of this test's own, on each backend."""
    return new_database(backend)


@pytest.fixture(scope="session")
def api(shared):
    """The app in this process, for the routes without state."""
    return shared(app_client, "sqlite")


@pytest.fixture
def client(shared, backend):
    """The app in this process, on each backend."""
    return shared(app_client, backend)


@pytest.fixture
def group(client):
    return Group(client)


@pytest.fixture
def server(shared, backend):
    """A real server process, on each backend."""
    return shared(Server, backend)


@pytest.fixture(scope="session")
def sqlite_server(shared):
    """A real server process, for tests to which the database is all one."""
    return shared(Server, "sqlite")


@pytest.fixture(scope="session")
def keyed_server(resources, new_database):
    """A real server process that needs `API_KEY`."""
    return resources.enter_context(Server(new_database("sqlite"), api_keys=API_KEY))
