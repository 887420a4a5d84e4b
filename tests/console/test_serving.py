import re
from pathlib import Path

import pytest

import rollwright
from rollwright.engine.routes import declared_routes
from rollwright.text.browser_words import scripts_in
from tests.support.apps import app_client
from tests.support.group import refused

FOLDER = Path(rollwright.__file__).with_name("console")


def test_the_page_has_a_strict_policy(api):
    page = api.get("/")
    assert page.headers["content-type"] == "text/html; charset=utf-8"
    policy = page.headers["content-security-policy"]
    assert policy.startswith("default-src 'none';")
    assert "require-trusted-types-for 'script'" in policy
    assert not re.search(r"unsafe|\*|https?:|data:", policy)
    assert re.search(r"script-src( 'sha256-[^ ]+')+; style-src 'sha256-[^ ]+';", policy)


def test_the_page_is_small_enough_for_a_slow_link(api):
    """At 1.6 Mbit/s this is one second, of the 1.5 that a table's link may take."""
    assert int(api.get("/", headers={"Accept-Encoding": "gzip"}).headers["content-length"]) < 200_000


def test_every_button_waits_for_an_operation_that_can_be_allowed(api):
    """One that `allowed` never lists would hide its button from everyone."""
    sources = "".join(path.read_text("utf-8") for path in scripts_in(FOLDER))
    named = set(
        re.findall(r'\b(?:may|offers|opens|sends|confirms|deleteButton|hideOrShow)\(\s*"(\w+)"', sources)
    )
    assert "add_note" in named
    assert named - {route.name for route in declared_routes() if route.command} == set()


def test_every_set_of_labels_that_a_screen_names_exists(api):
    sources = "".join(path.read_text("utf-8") for path in scripts_in(FOLDER))
    served = {key.rpartition(".")[0] for key in api.get("/v1/words").json()["labels"]}
    own = re.findall(r'"?([\w.]+)"?: ', (FOLDER / "core/labels.js").read_text("utf-8"))
    named = set(re.findall(r'\bterms?\(\s*"(.*?)"', sources))
    assert "role" in named
    assert named - served - set(own) == set()


@pytest.mark.parametrize(
    ("name", "media_type"),
    [
        ("main.js", "text/javascript"),
        ("vendor/preact/preact.mjs", "text/javascript"),
        ("styles/theme.css", "text/css"),
        ("icon.svg", "image/svg+xml"),
    ],
)
def test_a_file_has_its_type(api, name, media_type):
    file = api.get(f"/console/{name}")
    assert file.content == (FOLDER / name).read_bytes()
    assert file.headers["content-type"].partition(";")[0] == media_type
    assert file.headers["x-content-type-options"] == "nosniff"


@pytest.mark.parametrize("path", ["/", "/console/main.js", "/?sources"])
def test_a_cached_copy_is_revalidated(api, path):
    first = api.get(path)
    assert first.headers["cache-control"] == "no-cache"
    for tag in (first.headers["etag"], first.headers["etag"].removeprefix("W/")):
        again = api.get(path, headers={"If-None-Match": tag})
        assert (again.status_code, again.content) == (304, b"")
    assert api.get(path, headers={"If-None-Match": '"older"'}).content == first.content


@pytest.mark.parametrize(
    "path", ["/roll", "/console/", "/console/none.js", "/console/types.d.ts", "/console/%2e%2e/main.py"]
)
def test_an_unknown_path_is_a_problem(api, path):
    refused(api.get(path), 404, "not_found")


def test_the_page_takes_no_post(api):
    refused(api.post("/"), 405, "method_not_allowed")


def test_its_files_do_not_use_up_the_rate_limit(new_database):
    with app_client(new_database("sqlite"), rate_limit="2/hour") as client:
        assert [client.get("/console/main.js").status_code for _ in range(3)] == [200] * 3
        assert [client.get("/v1/aspects/ladder").status_code for _ in range(3)] == [200, 200, 429]
