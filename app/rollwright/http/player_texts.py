"""A refusal as a screen shows it to a player, who has never seen the API's fields."""

import re
from collections.abc import Iterator

from rollwright.chat.refusals import for_people
from rollwright.engine.edit_texts import field_words
from rollwright.messages import Message, msg
from rollwright.refusal import Refusal
from rollwright.text.words import Words

_IN_BACKTICKS = re.compile(r"`([^`]+)`")
_FIELD_NAME = re.compile(r"[a-z]\w*_\w+|[a-z]+")
_FOR_PROGRAMS = re.compile(r"\b(?:ids?|fields?|tokens?|schema|headers?|routes?|PATCH)\b(?![^{]*})")
_BY_STATUS = {
    401: msg("You are not signed in for this: open your link again."),
    403: msg("You may not do this here: ask a GM."),
    404: msg("This is no longer at the table, or you may not see it."),
}
_OTHERWISE = msg("This cannot be done as it was entered: change it, or ask a GM.")


def text_for_people(refusal: Refusal, words: Words) -> str:
    """Chat's wording, with the players' word for each field. If one has none, a general sentence."""
    message, known = for_people(refusal), field_words()
    parts = list(_parts_of(message))
    marked = {each.format(**part.values) for part in parts for each in _IN_BACKTICKS.findall(part.template)}
    if any(_FOR_PROGRAMS.search(part.template) for part in parts) or any(
        _FIELD_NAME.fullmatch(each) and not known.get(each) for each in marked
    ):
        return words.render(_BY_STATUS.get(refusal.code.status, _OTHERWISE))

    def quoted(found: re.Match[str]) -> str:
        word = known.get(found[1])
        return words.say("“{name}”", name=words.say(word) if word else found[1])

    text = words.render(message)
    return _IN_BACKTICKS.sub(quoted, text) if marked else text


def _parts_of(message: Message) -> Iterator[Message]:
    """Those that its sentence uses: a wording for people may leave a value out."""
    yield message
    for name, value in message.values.items():
        if isinstance(value, Message) and f"{{{name}}}" in message.template:
            yield from _parts_of(value)
