"""An edit's changes in words."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from rollwright.engine.edits import FieldChange, Scalar
from rollwright.engine.event_texts import SeenEvent
from rollwright.engine.game import games
from rollwright.text.words import Words, translatable

_MOST_IN_A_TEXT = 8
# The words for fields, and after `=` for values. A game adds its own, as its `field_words`.
_WORDS = {
    "name": translatable("name"),
    "public_name": translatable("public name"),
    "description": translatable("description"),
    "metadata": translatable("metadata"),
    "external_id": translatable("external id"),
    "owner": translatable("owner"),
    "visibility": translatable("visibility"),
    "visibility=public": translatable("public"),
    "visibility=private": translatable("private"),
    "role": translatable("role"),
    "role=gm": translatable("GM"),
    "role=player": translatable("player"),
    "role=spectator": translatable("spectator"),
    "settings": translatable("house rules"),
    "manual_dice": translatable("physical dice"),
}


@cache
def field_words() -> dict[str, str]:
    """A step of a path that has an empty word is left out."""
    return _WORDS | {
        step: word for game in games() for step, word in {game.name: "", **game.field_words}.items()
    }


def changes(words: Words, event: SeenEvent[Any]) -> Iterator[str]:
    listed = event.data.changes or []
    yield from (_change(words, each) for each in listed[:_MOST_IN_A_TEXT])
    if len(listed) > _MOST_IN_A_TEXT:
        yield words.say("and more")


def _change(words: Words, change: FieldChange) -> str:
    known = field_words()
    steps = (
        words.say(known[step]) if step in known else words.name(step)
        for step in change.path
        if known.get(step) != ""
    )
    place, what = words.series(steps), _what_happened(words, change.path[-1], change.before, change.after)
    return words.about(place, what) if place else what


def _what_happened(words: Words, field: str, before: Scalar, after: Scalar) -> str:
    if before is None and after is True:
        return words.say("added")
    if before is True and after is None:
        return words.say("removed")
    if field in ("description", "metadata", "external_id") or repr(before) == repr(after):
        return words.say("edited")
    return f"{value_text(words, field, before)} → {value_text(words, field, after)}"


def value_text(words: Words, field: str, value: Scalar) -> str:
    if isinstance(value, bool):
        return words.say("on") if value else words.say("off")
    if isinstance(value, str):
        word = field_words().get(f"{field}={value}")
        return words.say(word) if word else words.name(value)
    return words.say("none") if value is None else str(value)
