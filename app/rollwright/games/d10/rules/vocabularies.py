"""Closed sets of ids, such as the conditions, and finding one by any of its names."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from functools import cached_property
from typing import Annotated, Self

from pydantic import AfterValidator

from rollwright.games.d10.data import read_data
from rollwright.games.d10.sheets.trait_names import name_key
from rollwright.messages import Message, msg
from rollwright.shapes import field_error, is_storable, open_set
from rollwright.text.words import LOCALES, Words, words_for


class Vocabulary:
    """Some ids, each with a name that the catalogues translate."""

    def __init__(self, names: Mapping[str, Message], aliases: Mapping[str, Sequence[str]] = {}) -> None:
        self.names, self.aliases = dict(names), dict(aliases)

    @classmethod
    def of_data(cls, file: str) -> Self:
        entries = read_data(file)
        return cls(
            {each: Message(entry["name"], {}) for each, entry in entries.items()},
            {each: entry.get("aliases", ()) for each, entry in entries.items()},
        )

    @cached_property
    def ids_by_key(self) -> dict[str, str]:
        """Where two have one name, an id comes before a name, and then the earlier before the later."""
        found = {name_key(each): each for each in self.names}
        for each in self.names:
            translated = [self.said(words_for(locale), each) for locale in LOCALES]
            for spelling in (*translated, *self.aliases.get(each, ())):
                found.setdefault(name_key(spelling), each)
        return found

    def labels(self) -> dict[str, str]:
        return {each: name.template for each, name in self.names.items()}

    def said(self, words: Words, each: str) -> str:
        """Its name, without the context that one such as `tag|area` has for its translators."""
        return words.render(self.names[each]).rpartition("|")[2]

    def find(self, typed: str) -> str | None:
        """Case, width, spaces, the language and simplified or traditional forms do not matter."""
        return typed if typed in self.names else self.ids_by_key.get(name_key(typed))

    def nearest(self, typed: str) -> str:
        return self.ids_by_key[get_close_matches(name_key(typed[:50]), self.ids_by_key, n=1, cutoff=0)[0]]

    def require(self, sent: str, *place: str | int) -> str:
        """For a field that takes only ids."""
        if sent in self.names:
            return sent
        typed = sent[:200] if is_storable(sent) else ""
        meant = self.find(typed) or self.nearest(typed)
        remedy = msg("There is no such name: did you mean `{id}`?", id=meant, name=self.names[meant])
        raise field_error(remedy.in_chat(msg("There is no such name: did you mean {name}?")), *place)


CONDITIONS = Vocabulary.of_data("conditions")
STATES = Vocabulary.of_data("states")
AILMENTS = Vocabulary(CONDITIONS.names | STATES.names, CONDITIONS.aliases | STATES.aliases)

AilmentId = Annotated[str, AfterValidator(lambda sent: AILMENTS.require(sent)), open_set(*AILMENTS.names)]
ConditionId = Annotated[
    str, AfterValidator(lambda sent: CONDITIONS.require(sent)), open_set(*CONDITIONS.names)
]
StateId = Annotated[str, AfterValidator(lambda sent: STATES.require(sent)), open_set(*STATES.names)]
