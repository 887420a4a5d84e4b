"""A channel with the cast of the Aspects game's help."""

import random
import re
from types import SimpleNamespace

from rollwright.tables import lifecycle, outcome_rows
from tests.support.group import CHARACTERS


def seed_the_dice(monkeypatch, seed):
    source = random.Random(seed)
    for module in (outcome_rows, lifecycle):
        monkeypatch.setattr(module, "new_secret", lambda: source.randbytes(32))


def commands_in(help_text):
    return re.findall(r"`(\.[^`]+)`", help_text)


def sheet_of(channel, name):
    return next(each for each in channel.table.get(CHARACTERS)["items"] if each["name"] == name)


def ranks_of(channel, name):
    return {each["name"]: each["current_rank"] for each in sheet_of(channel, name)["aspects"]}


def cast_at(channel):
    """Anya's Telekinesis, 7d8, always beats the Golem's 1d6."""
    gm, ann, bob = channel.with_gm(), channel.person("Ann"), channel.person("Bob")
    for person, text in [
        (gm, ".set access empyrean"),
        (gm, ".npc Golem asp Clay 1, Shell 2 armour"),
        (ann, ".asp set Anya: Telekinesis 7, Running 2, Cloak 1 armour"),
        (bob, ".asp set Boris: Sword fighting 3, Running 1, Shield 2 armour"),
        (gm, ".approve Anya"),
        (gm, ".approve Boris"),
    ]:
        assert person(text).types, text
    return SimpleNamespace(gm=gm, ann=ann, bob=bob, channel=channel)
