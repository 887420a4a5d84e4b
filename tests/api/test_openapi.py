import re
from pathlib import Path

import pytest

from rollwright.http.openapi import schema_text
from tests.support.contract import operations, schema, validate
from tests.support.examples import outdated, recorded_examples
from tests.support.servers import Server, run_cli
from tests.tour import API_KEY, Tour

COMMITTED = Path(__file__).parents[2] / "openapi" / "openapi.json"


def test_the_committed_schema_is_current(api):
    assert COMMITTED.read_text(encoding="utf-8") == schema_text(), "run `make openapi`"
    assert api.get("/openapi.json").text == schema_text()
    assert schema()["openapi"] == "3.1.0"


@pytest.mark.slow
def test_the_command_writes_the_schema(tmp_path):
    assert run_cli("openapi", "--output", tmp_path / "new" / "schema.json").returncode == 0
    assert (tmp_path / "new" / "schema.json").read_text(encoding="utf-8") == schema_text()


def test_every_operation_has_a_real_example(database_url):
    with Server(database_url, api_keys=API_KEY) as server:
        played = Tour(server.http).run()
    assert played.keys() == operations().keys(), "call each operation in tests/tour"
    assert outdated(played) == set()
    recorded = recorded_examples()
    assert (recorded.keys(), outdated(recorded)) == (played.keys(), set()), "run `make openapi`"


@pytest.mark.parametrize(
    ("name", "change", "is_outdated"),
    [
        ("get_d10_character", lambda example: example["answer"]["sheet"]["skills"].update(drive=1), False),
        ("list_actions", lambda example: example["answer"]["items"].clear(), False),
        ("get_table", lambda example: example["answer"].update(dropped=1), True),
        ("get_table", lambda example: example["answer"].pop("seq"), True),
        ("get_table", lambda example: example["answer"]["settings"]["d10"].pop("in_film"), True),
        ("get_table", lambda example: example["path"].clear(), True),
        ("get_event", lambda example: example["answer"]["data"]["result"].pop("margin"), True),
        ("export_table", lambda example: example["answer"]["events"][0]["data"].update(dropped=1), True),
        ("roll_check", lambda example: example["request"].update(dropped=1), True),
    ],
)
def test_an_example_is_outdated_by_other_fields_but_not_by_another_state(name, change, is_outdated):
    example = recorded_examples()[name]
    change(example)
    assert outdated({name: example, "gone": example}) == ({name, "gone"} if is_outdated else {"gone"})


@pytest.mark.parametrize("operation", operations().values(), ids=operations())
def test_an_operation_is_described(operation):
    assert operation["summary"]
    assert operation["description"]
    assert all(parameter["description"] for parameter in operation.get("parameters", ()))
    assert "application/problem+json" in operation["responses"]["default"]["content"]
    successes = [answer for status, answer in operation["responses"].items() if status.startswith("2")]
    for described in (operation.get("requestBody", {}), *successes):
        for media_type, content in described.get("content", {}).items():
            is_stream = media_type == "text/event-stream"  # its schema is that of one message
            validate(content["example"], {"type": "string"} if is_stream else content["schema"])


def test_every_field_has_a_description():
    shapes = schema()["components"]["schemas"]
    bare = [
        f"{shape}.{name}"
        for shape, described in shapes.items()
        for name, field in described.get("properties", {}).items()
        if not field.get("description")
    ]
    assert bare == []
    assert [name for name in shapes if not name.isalnum() or shapes[name]["title"] != name] == []


def test_the_docs_page_needs_no_cdn(api):
    page = api.get("/docs").text
    assert not re.search(r"https?://", page)
    assets = re.findall(r'(?:src|href)="([^"]+)"', page)
    assert "docs/docs.js" in assets
    assert all(api.get(f"/{asset}").status_code == 200 for asset in assets)
