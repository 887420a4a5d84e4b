"""A character's looks, and its saves against conditions, in words."""

from collections.abc import Sequence
from typing import Protocol

from rollwright.games.d10.rules.rest import D10SaveRoll
from rollwright.games.d10.rules.vocabularies import AILMENTS
from rollwright.games.d10.sheets import text
from rollwright.text.words import Words

_SAVES_SHOWN = 8


class Looks(Protocol):
    @property
    def condition(self) -> str | None: ...
    @property
    def dead(self) -> bool | None: ...
    @property
    def visible(self) -> Sequence[str] | None: ...


def looks_text(words: Words, looks: Looks, *, if_unhurt: bool = True) -> str:
    if looks.dead:
        return words.say("dead")
    is_told = looks.condition and (if_unhurt or looks.condition != "unhurt")
    visible = (AILMENTS.said(words, each) for each in looks.visible or () if each in AILMENTS.names)
    return words.series([words.say(text.CONDITIONS[str(looks.condition)]) if is_told else "", *visible])


def saves_text(words: Words, rolls: Sequence[D10SaveRoll]) -> str:
    """Empty if there are none."""
    successes = words.first_of([str(each.result.successes) for each in rolls], _SAVES_SHOWN)
    return successes and words.say("successes of saves: {successes}", successes=successes)
