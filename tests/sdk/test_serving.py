"""The TypeScript client, as the server serves it."""

import json
from importlib.metadata import version

import pytest

from rollwright.http.console import SDK_FOLDER
from tests.support.apps import app_client
from tests.support.group import refused


@pytest.mark.parametrize("origins", ["*", "https://vtt.example"])
def test_any_origin_can_import_it_past_the_rate_limit(new_database, origins):
    with app_client(new_database("sqlite"), cors_origins=origins, rate_limit="2/hour") as client:
        for name in ("index.js", "client.js", "operations.js"):
            file = client.get(f"/sdk/{name}", headers={"Origin": "https://app.example"})
            assert file.content == (SDK_FOLDER / name).read_bytes()
            assert file.headers["content-type"].startswith("text/javascript")
            assert file.headers.get_list("access-control-allow-origin") == ["*"]
        assert (
            client.get("/sdk/operations.js", headers={"If-None-Match": file.headers["etag"]}).status_code
            == 304
        )
        refused(client.get("/sdk/package.json"), 404)


def test_the_package_has_the_version_of_the_release():
    assert json.loads((SDK_FOLDER / "package.json").read_bytes())["version"] == version("rollwright")
