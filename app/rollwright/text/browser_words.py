"""The words of the console and the Foundry module, served from the same catalogues as the server's own.

Their scripts call `t("English")`, `tn("one", "many", n)` and `translatable("English")`. A message may start
with a context, as in `verb|Roll`, which its catalogue keeps as a `msgctxt`.
"""

import json
import re
from collections.abc import Mapping
from pathlib import Path

from rollwright.text.words import LOCALES, catalogue_path, server_folders

CONSOLE = Path(__file__).parents[1] / "console"
FOUNDRY = Path(__file__).parents[1] / "foundry"

Text = str | tuple[str, ...]
"""A message or a translation. One that depends on a number is a tuple of its forms."""

# Babel's extractor for JavaScript misses a call among the arguments of another.
_LITERAL = r'"(?:[^"\\]|\\.)*"'
_CALL = re.compile(rf"\b(?:t|translatable)\(\s*({_LITERAL})|\btn\(\s*({_LITERAL}),\s*({_LITERAL})")


def scripts_in(folder: Path) -> list[Path]:
    return [path for path in folder.rglob("*.js") if not path.is_relative_to(folder / "vendor")]


def messages_in(folder: Path) -> set[Text]:
    return {
        json.loads(plain) if plain else (json.loads(one), json.loads(many))
        for path in scripts_in(folder)
        for plain, one, many in _CALL.findall(path.read_text(encoding="utf-8"))
    }


def translations_in(folder: Path, locale: str) -> dict[Text, Text]:
    """One catalogue, with each context written before its message."""
    from babel.messages.pofile import read_po

    if not (path := catalogue_path(folder, locale)).is_file():
        return {}
    found: dict[Text, Text] = {}
    with path.open("rb") as file:
        for entry in read_po(file, abort_invalid=True):
            context = f"{entry.context}|" if entry.context else ""
            if entry.pluralizable:
                found[context + entry.id[0], entry.id[1]] = tuple(entry.string or ())
            elif entry.id:
                found[f"{context}{entry.id}"] = str(entry.string)
    return found


def in_lower_case(message: Text) -> Text:
    return message[:1].lower() + message[1:] if isinstance(message, str) else message


def translation_of(message: Text, translations: Mapping[Text, Text]) -> Text | None:
    """A label such as `Trump` has no entry of its own if `trump` has one. It is that word with a capital."""
    if (own := translations.get(message)) and all(own):
        return own
    word = translations.get(in_lower_case(message))
    return word[0].upper() + word[1:] if word and isinstance(word, str) else None


def console_words() -> bytes:
    """The console's messages, as JSON. A translation that is missing is null, and English is shown."""
    catalogues = [_all_translations(locale) for locale in LOCALES[1:]]
    messages = {
        message if isinstance(message, str) else message[0]: [
            translation_of(message, each) for each in catalogues
        ]
        for message in messages_in(CONSOLE)
    }
    return _as_json({"locales": LOCALES[1:], "messages": messages})


def foundry_words(locale: str) -> bytes:
    """A language file of the module. Its keys are those that `translatable` gives in `scripts/page.js`."""
    translations = _all_translations(locale)
    messages = {
        str(message).replace(".", ""): translation_of(message, translations) or message
        for message in messages_in(FOUNDRY)
    }
    return _as_json({"ROLLWRIGHT": messages})


def _all_translations(locale: str) -> dict[Text, Text]:
    folders = (*server_folders(), CONSOLE, FOUNDRY)
    return {message: text for folder in folders for message, text in translations_in(folder, locale).items()}


def _as_json(words: object) -> bytes:
    """Sorted, so that every replica serves the same bytes."""
    return json.dumps(words, ensure_ascii=False, separators=(",", ":"), sort_keys=True).encode()
