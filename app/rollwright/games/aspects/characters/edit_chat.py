"""`.asp rename` and `.asp access`: the changes to a sheet that have no price."""

import re

from rollwright.engine.chat.conversation import Chat, new_name, not_understood
from rollwright.games.aspects.characters.api import update_character
from rollwright.games.aspects.characters.shapes import Character
from rollwright.games.aspects.labels import LABELS
from rollwright.games.aspects.rules.pricing import Aspect
from rollwright.games.aspects.typed_names import aspect_names, take, tidy
from rollwright.messages import msg, verbatim
from rollwright.text.matching import match_key
from rollwright.text.words import LOCALES, words_for

_INTO = re.compile(r"^(?:(?:to|в|на) |[为為→=]|->) ?", re.IGNORECASE)


def rename_aspect(chat: Chat, text: str) -> None:
    character = chat.character(Character)
    chosen, rest = take(chat, aspect_names(character.aspects), tidy(text))
    name = new_name(_INTO.sub("", rest))
    aspects = [{"id": chosen.id, "name": name}]
    if not character.approved:  # a draft takes its whole list
        aspects = [Aspect.part_of(each).model_dump() | {"id": each.id} for each in character.aspects]
        for each in aspects:
            each |= {field: name for field in ("name", "limited_by") if each[field] == chosen.name}
    chat.run(update_character.with_fields(character.id, aspects=aspects))


def set_access(chat: Chat, text: str) -> None:
    for access, word in LABELS["access"].items():
        if match_key(text) in (access, *(match_key(words_for(each).say(word)) for each in LOCALES)):
            chat.run(update_character.with_fields(chat.character(Character).id, access=access))
            return
    choices = chat.words.series(map(chat.words.say, LABELS["access"].values()))
    raise not_understood(msg("Give one of: {choices}", choices=verbatim(choices)))
