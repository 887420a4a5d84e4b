import json
import re

from tests.support.apps import app_client
from tests.support.contract import schema
from tests.support.foundry import installed_module


def test_the_manifest_names_this_server_and_every_language_has_every_word(sqlite_server):
    files = installed_module(sqlite_server)
    manifest = json.loads(files["module.json"])
    assert (manifest["id"], manifest["version"]) == ("rollwright", schema()["info"]["version"])
    assert manifest["manifest"] == f"{sqlite_server.url}/foundry/module.json"
    assert manifest["compatibility"] == {"minimum": "13", "verified": "13"}
    english, *others = (
        {
            key: sorted(re.findall(r"\{\w+\}", text))
            for key, text in json.loads(files[each["path"]])["ROLLWRIGHT"].items()
        }
        for each in manifest["languages"]
    )
    assert others == [english] * 3


def test_behind_a_proxy_it_names_the_public_url(new_database):
    with app_client(new_database("sqlite"), public_url="https://example.test/dice/") as client:
        manifest = client.get("/foundry/module.json").json()
    assert manifest["download"] == "https://example.test/dice/foundry/module.zip"
