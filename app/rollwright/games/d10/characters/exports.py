"""`.st export`: a character as a message that makes it again."""

import json
from typing import Any

from rollwright.engine.chat.commands import LONGEST_SHEET
from rollwright.games.d10.characters.saved_rolls import as_typed
from rollwright.games.d10.characters.shapes import StoredCharacter, saved_rolls
from rollwright.games.d10.field_words import FIELD_WORDS
from rollwright.games.d10.reader.sheets import read_sheet
from rollwright.games.d10.reader.writing import sheet_text
from rollwright.games.d10.rules.sheets import D10Sheet
from rollwright.games.d10.rules.traits import ATTRIBUTES
from rollwright.refusal import Refusal
from rollwright.text.rolls import WARNING_SIGN
from rollwright.text.words import Words, escape_for_chat


def export(words: Words, character: StoredCharacter) -> str:
    """The text is read back here, so that a warning can name whatever it fails to carry."""
    rolls = as_typed(saved_rolls(character))
    text = sheet_text(words, character.name, character.description, character.sheet, character.purse, rolls)
    try:
        back = _comparable(read_sheet(text).sheet)
    except Refusal:
        back = {}
    left_out = dict.fromkeys(
        words.say(FIELD_WORDS[field]) if FIELD_WORDS[field] else words.say("some numbers")
        for field, wanted in _comparable(character.sheet).items()
        if back.get(field) != wanted
    )
    warnings = [words.say("This text does not carry all of these: {parts}", parts=words.series(left_out))]
    warnings *= bool(left_out)
    if len(text) > LONGEST_SHEET:
        warnings.append(
            words.say("It is too long for one message: send it in parts, with `.st` before each.")
        )
    return "\n".join([f".st {text}", *(f"{WARNING_SIGN} {each}" for each in warnings)])


def _comparable(sheet: D10Sheet) -> dict[str, Any]:
    """With no ids, no entries that say nothing, and no difference in spaces or in signs that chat escapes."""
    fields = sheet.model_dump(exclude={"effects": {"__all__": {"counted_by"}}}) | {
        "attributes": dict.fromkeys(ATTRIBUTES, 1) | sheet.attributes,
        "skills": {skill: base for skill, base in sheet.skills.items() if base},
        "specialties": {skill: names for skill, names in sheet.specialties.items() if names},
    }
    return {
        field: "".join(escape_for_chat(json.dumps(value, ensure_ascii=False, sort_keys=True)).split())
        for field, value in fields.items()
    }
