"""Clients from openapi-generator: each compiles, plays against a real server, and loses no field."""

import hashlib
import json
import os
import re
from datetime import datetime

import pytest

from tests.client.proxy import Proxy, answer
from tests.generators.languages import (
    BUILDERS,
    IN_CI,
    SCHEMA,
    compile_typescript,
    generate,
    is_flattened,
    node_tool,
    run,
)
from tests.support.contract import operations, schema, with_new_field
from tests.support.examples import recorded_examples

pytestmark = pytest.mark.slow

PLAYED = """\
check 2
table Пятница 盾 (?P<commitment>[0-9a-f]{64})
public 4 mine (?P<secret>[0-9a-f]{64})
blind hidden 4
sync Mei 2 4 1
delta Saturday 1
error 422 invalid_request
"""


def assert_played(output):
    assert (played := re.fullmatch(PLAYED, output)), output
    assert hashlib.sha256(bytes.fromhex(played["secret"])).hexdigest() == played["commitment"]


def from_a_newer_server(exchange):
    with exchange.upstream() as response:
        body = json.dumps(with_new_field(json.loads(response.read()), {"from_the_future": {"new": [True]}}))
    answer(response.status_code, body, {"Content-Type": response.headers["content-type"]})(exchange)


def samples():
    """Shapes' names with their JSON: the recorded requests, answers and events, and each empty patch."""
    found = [(name, {}) for name in schema()["components"]["schemas"] if name.endswith("Patch")]
    known = schema()["components"]["schemas"]["KnownEventType"]["enum"]
    for name, example in recorded_examples().items():
        operation = operations()[name]
        success = next(each for status, each in operation["responses"].items() if status.startswith("2"))
        for described, value in (
            (operation.get("requestBody", {}), example["request"]),
            (success, example["answer"]),
        ):
            if content := described.get("content", {}).get("application/json"):
                found.append((content["schema"]["$ref"].rpartition("/")[2], value))
            if isinstance(value, dict) and value.get("type") in known:
                found.append(("KnownEvent", value))
    return found


def differences(before, after, place):
    """What a client lost, changed, or added to a request. Outside a patch, an empty value counts as none."""
    if isinstance(before, dict) and isinstance(after, dict):
        for name, value in before.items():
            yield from differences(value, after.get(name), f"{place}.{name}")
        is_request = (
            schema()["components"]["schemas"][place.partition(".")[0]].get("additionalProperties") is False
        )
        for name in after.keys() - before.keys() if is_request else ():
            if place.endswith("Patch") or after[name] not in (None, [], {}):
                yield f"{place} gained {name}"
    elif isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
        for pair in zip(before, after, strict=True):
            yield from differences(*pair, f"{place}[]")
    elif before != after and (before, after) != (None, []) and not is_same_time(before, after):
        yield f"{place} was {before!r:.80}, and is {after!r:.80}"


def is_same_time(before, after):
    """JavaScript keeps only milliseconds."""
    try:
        return abs(datetime.fromisoformat(before) - datetime.fromisoformat(after)).total_seconds() < 0.001
    except (TypeError, ValueError):
        return False


# One test for each language, since tests of one build could go to several processes.
@pytest.mark.parametrize("language", BUILDERS if os.environ.get("ALL_LANGUAGES") else IN_CI)
def test_a_client_compiles_plays_and_loses_nothing(language, tmp_path, sqlite_server):
    sent = samples()
    generate(language, tmp_path)
    command = BUILDERS[language](tmp_path, sorted({name for name, _ in sent}))

    assert_played(run(*command, sqlite_server.url))
    with Proxy(sqlite_server.url) as proxy:
        proxy.usually = from_a_newer_server
        assert_played(run(*command, proxy.url))
    assert [json.loads(each.body) for each in proxy.seen if each.method == "PATCH"] == [{"name": "Saturday"}]

    lines = run(
        *command, stdin="".join(f"{name}\t{json.dumps(value)}\n" for name, value in sent)
    ).splitlines()
    pairs = zip(sent, map(json.loads, lines), strict=True)
    lost = {each for (name, value), again in pairs for each in differences(value, again, name)}
    if is_flattened(language):  # these keep only the declared fields of an open shape
        lost = {
            each
            for each in lost
            if not each.startswith(("RevealEvent.data.request ", "RevealEvent.data.result "))
        }
    assert not lost, "\n".join(sorted(lost))


def test_hey_api_types_the_feed_and_follows_it(tmp_path, sqlite_server):
    config = {"input": str(SCHEMA), "output": {"path": "api", "module": {"extension": ".js"}}}
    (tmp_path / "openapi-ts.config.mjs").write_text(f"export default {json.dumps(config)};")
    run(node_tool("openapi-ts"), "--no-log-file", cwd=tmp_path)
    assert run(*compile_typescript(tmp_path, "follow.ts"), sqlite_server.url) == "1 table.created\n"


def test_redocly_finds_no_error():
    quiet = {"REDOCLY_TELEMETRY": "off", "REDOCLY_SUPPRESS_UPDATE_NOTICE": "true"}
    report = json.loads(run(node_tool("redocly"), "lint", "--format", "json", SCHEMA, **quiet))
    assert report["totals"]["errors"] == 0
