"""The prompt to roll for the gene lock, in the event of the hit that brought it."""

from collections.abc import Sequence
from typing import Any

from rollwright.engine.event_texts import SeenEvent
from rollwright.text.words import Words

_NAMES_SHOWN = 4
_LONGEST_NAME = 50


def chances_text(words: Words, event: SeenEvent[Any], offered: Sequence[str] | None) -> str:
    """Empty if nobody got a chance."""
    names = [words.name(event.names.get(each, "")[:_LONGEST_NAME]) for each in offered or ()]
    listed = words.first_of(names, _NAMES_SHOWN)
    return listed and words.say("A chance to open the gene lock, with `.gene open`: {names}", names=listed)
