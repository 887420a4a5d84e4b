"""Messages that were once misread, in tests/cases/chat/messages.json.

On a fresh table, each case sends its `setup`, and then its `text` as `user`. `events` has a subset of each
event that the text must make, and the replies must hold each text of `says`.
"""

import json
from pathlib import Path

import pytest

from tests.support.group import assert_subset

CASES = json.loads((Path(__file__).parent.parent / "cases/chat/messages.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES, ids=[f"{at} {case['kind']}" for at, case in enumerate(CASES)])
def test_a_message_does_what_was_meant_or_nothing(channel, case):
    people = {name: channel.person(name) for name in (case["user"], *(name for name, _ in case["setup"]))}
    for name, text in case["setup"]:
        people[name](text)
    heard = people[case["user"]](case["text"])
    assert_subset(heard["events"], case["events"])
    said = "\n".join(reply["text"] for reply in heard["replies"])
    assert [each for each in case["says"] if each not in said] == [], said
    for event in heard["events"]:  # no case means a number of the user's own
        character = event["data"].get("character")
        assert not (isinstance(character, dict) and character.get("sheet", {}).get("custom"))
