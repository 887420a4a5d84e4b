"""Finding characters and Aspects by the names at the start of what was typed."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import islice

from rollwright.engine.chat import names
from rollwright.engine.chat.conversation import Chat, unread
from rollwright.engine.table import Named
from rollwright.games.aspects.characters.shapes import Character
from rollwright.games.aspects.rules.sheets import SheetAspect
from rollwright.messages import msg, verbatim
from rollwright.notation.vocabulary import HAN
from rollwright.refusal import Error, Refusal
from rollwright.text.lookalikes import PLAIN_SIGNS
from rollwright.text.words import escape_for_chat

QUOTED = r'["«“「『][^"«»“”「」『』\n]{1,200}["»”」』]'
MOST_LISTED = 10
_LONGEST_NAME = 200
_MOST_MARKS = 8
# A name may end after a word, a number, a Chinese character or a sign.
_PIECE = re.compile(rf"[^\W\d{HAN}]+|\d+|\S")
_BETWEEN_NAMES = " \n,;:"


def tidy(text: str) -> str:
    """With plain signs and single spaces. Letters stay as they are, since new names are stored."""
    lines = unicodedata.normalize("NFKC", text).translate(PLAIN_SIGNS).splitlines()
    return "\n".join(" ".join(line.split()) for line in lines).strip()


def matches(candidates: Sequence[Named], text: str, *, longest: bool = False) -> tuple[list[Named], str]:
    """Those that a tidy text starts with, and the rest.

    A whole name goes before the start of a longer one, unless the `longest` reading is asked for.
    """
    if quoted := re.match(QUOTED, text):
        ends = [quoted.end()]
    else:
        ends = [piece.end() for piece in _PIECE.finditer(text, 0, _LONGEST_NAME)][::-1]
    readings = [
        (text[:end], text[end:].lstrip(_BETWEEN_NAMES))
        for end in ends
        if text[end - 1] not in f"{_BETWEEN_NAMES}@"
    ]
    found, rest = names.first_match(candidates, readings, longest=longest)
    return found, rest if found else text


def matches_after(mark: re.Pattern[str], candidates: Sequence[Named], text: str) -> tuple[list[Named], str]:
    """As `matches`, but a whole name may also come later, after the mark. Both are cut out of the text."""
    found, rest = matches(candidates, text)
    if found and not isinstance(found[0], names.CutShort):
        return found, rest
    for each in islice(mark.finditer(text.partition("#")[0]), _MOST_MARKS):
        later, after = matches(candidates, text[each.end() :])
        if later and not isinstance(later[0], names.CutShort):
            return later, f"{text[: each.start()]} {after}".strip()
    return found, rest


def take(chat: Chat, candidates: Sequence[Named], text: str) -> tuple[Named, str]:
    found, rest = matches(candidates, text)
    return chat.only(found, candidates), rest


def aspect_names(aspects: Iterable[SheetAspect]) -> list[Named]:
    return [Named("aspect", each.id, each.name) for each in aspects]


def take_aspect(chat: Chat, character: Character, text: str) -> tuple[SheetAspect, str]:
    """A sheet's only Aspect, armour aside, need not be named."""
    found, rest = matches(aspect_names(character.aspects), text, longest=True)
    if found:
        return character.aspect(chat.only(found, []).id, ()), rest
    if len(rolled := [each for each in character.aspects if not each.armor]) == 1:
        return rolled[0], text
    raise name_an_aspect(chat, character)


def name_an_aspect(chat: Chat, character: Character) -> Refusal:
    listed = chat.words.series(escape_for_chat(each.name) for each in character.aspects)
    detail = msg("Name an Aspect of “{name}”: {aspects}.", name=character.name, aspects=verbatim(listed))
    return Refusal(Error.not_found, detail)


def require_no_more(rest: str) -> None:
    if rest:
        raise unread(rest)
