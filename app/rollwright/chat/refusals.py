"""A refusal is worded for a program that sends fields. This gives its wording for a person who types."""

from rollwright.engine.edit_texts import field_words
from rollwright.messages import Message, msg, sentences
from rollwright.refusal import Error, Place, Refusal


def for_people(refusal: Refusal) -> Message:
    if refusal.code is Error.invalid_request and (errors := refusal.facts.get("errors")):
        return sentences([_about(place, remedy) for place, remedy in errors])
    return refusal.message.for_people


def _about(place: Place, remedy: Message) -> Message:
    """A general remedy, such as "Give a whole number", names its field if players have a word for that."""
    word = field_words().get(str(place[-1])) if place and remedy.people_template else None
    if not word:
        return remedy.for_people
    return msg("{subject}: {statement}", subject=Message(word, {}), statement=remedy.for_people)
