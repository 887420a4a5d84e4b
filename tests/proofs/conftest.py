import json

import pytest

from tests.proofs.rolls import play_an_evening
from tests.support.group import Group


class Evening:
    """A played table. `export` is a player's, which a test may change."""

    def __init__(self, group, seqs, raw):
        self.group, self.seqs, self.raw, self.export = group, seqs, raw, json.loads(raw)

    def event(self, name):
        return self.export["events"][self.seqs[name] - 1]

    def encoded(self):
        return json.dumps(self.export).encode()


@pytest.fixture(scope="session")
def played(api):
    group = Group(api)
    return group, play_an_evening(group), group.ann.send("GET", "/export").content


@pytest.fixture
def evening(played):
    return Evening(*played)
