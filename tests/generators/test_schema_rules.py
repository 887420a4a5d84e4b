"""The forms that client generators read rightly. These need no generator, so they are in the fast tier."""

import json
import re
from itertools import permutations
from pathlib import Path

import jsonschema_rs
import pytest

from rollwright.http.portable_schema import operations_in, schemas_in
from tests.support.contract import operations, schema, validate
from tests.support.group import CHECKS, Group

CONFIGS = Path(__file__).parents[2] / "openapi" / "generators"


def shapes():
    return schema()["components"]["schemas"]


def parts():
    """Every schema in the document, with the name of the component or operation that has it."""
    outermost = list(shapes().items())
    for name, operation in operations().items():
        bodies = [operation.get("requestBody", {}), *operation["responses"].values()]
        holders = [each for body in bodies for each in body.get("content", {}).values()]
        outermost += [(name, each["schema"]) for each in (*holders, *operation.get("parameters", ()))]
    return [(name, part) for name, shape in outermost for part in schemas_in(shape)]


def followed(shape):
    return shapes()[shape["$ref"].rpartition("/")[2]] if "$ref" in shape else shape


def test_any_of_only_makes_a_value_nullable():
    assert [
        name for name, part in parts() if part.get("anyOf", [0])[1:] not in ([], [{"type": "null"}])
    ] == []


def test_the_members_of_a_union_can_be_told_apart():
    def is_never_taken_for(sent, other):
        if sent["type"] != other["type"]:
            return (sent["type"], other["type"]) != ("integer", "number")
        fields = sent.get("properties", {})
        is_excluded = "not" in fields.get("type", {}) and other == shapes()["HiddenEvent"]
        return is_excluded or not fields.keys() >= set(other.get("required", ()))

    unions = [
        (name, part["oneOf"]) for name, part in parts() if "oneOf" in part and "discriminator" not in part
    ]
    assert {"EventOrHidden", "CheckEventOrHidden", "CommandAnswerOdds"} <= dict(unions).keys()
    for name, members in unions:
        assert all(is_never_taken_for(*pair) for pair in permutations(map(followed, members), 2)), name


def test_a_hidden_event_and_a_seen_one_each_fit_one_member(api):
    group = Group(api)
    hidden = group.gm.post(CHECKS, {"pool": 1, "visibility": "blind"})["seq"]
    for reader, fitting, other in (
        (group.gm, "Event", "HiddenEvent"),
        (group.spectator, "HiddenEvent", "Event"),
    ):
        event = reader.get(f"/events/{hidden}")
        validate(event, shapes()[fitting])
        with pytest.raises(jsonschema_rs.ValidationError):
            validate(event, shapes()[other])


def test_no_field_has_a_default_that_a_client_would_send():
    assert [name for name, shape in shapes().items() for part in schemas_in(shape) if "default" in part] == []
    assert shapes()["CheckRequest"]["properties"]["again"]["anyOf"][0]["x-default"] == 10
    visibility = shapes()["TableCheck"]["properties"]["visibility"]
    assert visibility["anyOf"][0]["x-default"] == "public"
    assert visibility["description"].endswith("Default: `public`.")


def test_a_number_that_may_pass_32_bits_says_so():
    for name, part in parts():
        if part.get("type") == "integer" and not {"format", "enum", "const"} & part.keys():
            assert part["maximum"] < 2**31, name
        assert part.get("type") != "number" or part["format"] == "double", name
    assert shapes()["Event"]["properties"]["seq"]["format"] == "int64"
    assert "format" not in shapes()["CheckRequest"]["properties"]["pool"]


def test_problems_and_headers_are_written_once():
    for operation in operations_in(schema()):
        for status, answer in operation["responses"].items():
            assert ("$ref" in answer) == (status >= "400")
            assert all("$ref" in header for header in answer.get("headers", {}).values())
    assert json.dumps(schema()).count('"name": "Rollwright-Member"') == 1
    forms = [json.dumps(each) for each in schema()["components"]["responses"].values()]
    assert len(set(forms)) == len(forms)


def test_there_is_one_webhook_for_all_events():
    assert list(schema()["webhooks"]) == ["event"]


def test_each_tag_is_described_and_says_its_game():
    tags = {tag["name"]: tag["description"] for tag in schema()["tags"]}
    assert list(tags)[:4] == ["d10", "Aspects", "Tables", "Extended actions"]
    assert tags.keys() == {tag for operation in operations().values() for tag in operation["tags"]}
    for name, description in tags.items():
        assert re.fullmatch(r"For (the \w+|every) game\. .+", description), (
            f"describe {name} in http/tags.toml"
        )
    assert tags["Extended actions"].startswith("For the d10 game.")
    assert tags["Characters"].startswith("For the Aspects game.")
    assert tags["Odds"].startswith("For every game.")


def test_the_introduction_can_be_followed(api):
    steps = re.findall(r"`POST (\S+)` \| `(.+)` \|", schema()["info"]["description"])
    assert len(steps) == 6
    ids, headers = {}, {}
    for path, body in steps:
        answer = (
            api.post(path.format(**ids), json=json.loads(body), headers=headers).raise_for_status().json()
        )
        if "token" in answer:
            ids["table_id"], headers["Authorization"] = answer["table"]["id"], f"Bearer {answer['token']}"
        ids["action_id"] = answer.get("id")


def test_go_has_another_name_for_each_shape_that_is_named_as_a_constructor():
    mapped = set(re.findall(r"^  (New\w+):", (CONFIGS / "go.yaml").read_text(), re.MULTILINE))
    assert mapped == {f"New{name}" for name in shapes()} & shapes().keys(), "mend openapi/generators/go.yaml"
