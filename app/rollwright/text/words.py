"""The four languages: choosing one, and its messages."""

import gettext
import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from typing import Any, TypeVar

from rollwright.games import GAMES
from rollwright.messages import Message, without_context
from rollwright.shapes import Explained

E = TypeVar("E", bound=Explained)

LOCALES = ("en", "zh-Hans", "zh-Hant", "ru")

_TRADITIONAL = {"hant", "tw", "hk", "mo", "cht"}
_WEIGHTED = re.compile(r"\s*([\w-]+)[^;]*(?:;\s*q=([01](?:\.\d*)?))?", re.ASCII | re.IGNORECASE)

# Chat services make mentions and markup of these, so each becomes a character that only looks like it.
_LOOKALIKES = str.maketrans("@*<>＜＞[]&", "＠＊‹›‹›［］＆")
_BRACKETED_MENTION = re.compile(r"\((met|rol|chn)\)", re.IGNORECASE)
_BREAKS_A_LINE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]+")


def translatable(message: str) -> str:
    """Mark a message for the catalogues. `Words.say` translates it when the language is known."""
    return message


def on_one_line(typed: str) -> str:
    """With no line break, and no character that a terminal would obey or that turns the text round."""
    return _BREAKS_A_LINE.sub(" ", typed)


def escape_for_chat(typed: str) -> str:
    """A user's text, fit to be posted: on one line, and with no mention or HTML in it."""
    return _BRACKETED_MENTION.sub(lambda found: f"（{found[1]}）", on_one_line(typed).translate(_LOOKALIKES))


class Words:
    """One language. English is the source, so it needs no catalogue."""

    def __init__(self, locale: str) -> None:
        self.locale = locale
        self._messages = gettext.NullTranslations() if locale == "en" else _catalogue(locale)
        self._translated = cache(lambda message: without_context(self._messages.gettext(message)))

    def say(self, message: str, /, **values: object) -> str:
        return self._translated(message).format_map(values)

    def count(self, one: str, many: str, n: int, /, **values: object) -> str:
        return self._messages.ngettext(one, many, abs(n)).format(n=n, **values)

    def render(self, message: Message) -> str:
        """The message in this language, and safe to post."""
        if not message.template:
            return str(message)
        values = {name: self._value(value) for name, value in message.values.items()}
        if message.plural:
            return self.count(message.template, message.plural, values.pop("n"), **values)
        return self.say(message.template, **values)

    def with_text(self, explained: E) -> E:
        return explained.replace(text=self.render(explained.message))

    def _value(self, value: Any) -> Any:
        if isinstance(value, Message):
            return self.render(value)
        return escape_for_chat(value) if isinstance(value, str) else value

    def about(self, subject: str, statement: str) -> str:
        return self.say("{subject}: {statement}", subject=subject, statement=statement)

    def aside(self, text: str, remarks: Iterable[str]) -> str:
        joined = remarks and self.clauses(remarks)
        return self.say("{text} ({remarks})", text=text, remarks=joined) if joined else text

    def clauses(self, clauses: Iterable[str]) -> str:
        return self.say("; ").join(filter(None, clauses))

    def series(self, items: Iterable[str]) -> str:
        return self.say(", ").join(filter(None, items))

    def first_of(self, items: Sequence[str], most: int) -> str:
        """A series that ends in "…" if it has more items than that."""
        return self.series([*items[:most], "…" if len(items) > most else ""])

    def name(self, typed: str) -> str:
        return self.say("“{name}”", name=escape_for_chat(typed))


def words_for(*choices: str | None) -> Words:
    """The first language that we have, else English. Each choice is a tag, or an `Accept-Language` list."""
    for choice in choices:
        if choice and (locale := _best_locale(choice[:500])):
            return _words(locale)
    return _words("en")


@lru_cache(maxsize=256)
def _best_locale(choice: str) -> str | None:
    return next(filter(None, map(locale_of, _by_preference(choice))), None)


def locale_of(tag: str) -> str | None:
    language, *rest = re.split("[-_.]", tag.lower())
    if language == "zh":
        return "zh-Hant" if "hans" not in rest and _TRADITIONAL.intersection(rest) else "zh-Hans"
    return language if language in LOCALES else None


def _by_preference(choice: str) -> list[str]:
    found = filter(None, map(_WEIGHTED.match, choice.split(",")))
    weighted = [(match[1], float(match[2] or 1)) for match in found]
    return [tag for tag, weight in sorted(weighted, key=lambda each: -each[1]) if weight]


@cache
def _words(locale: str) -> Words:
    return Words(locale)


def server_folders() -> list[Path]:
    """The folders whose catalogues have the server's messages: the core's, and then each game's."""
    return [Path(str(files(package))) for package in ("rollwright.text", *GAMES)]


def catalogue_path(folder: Path, locale: str) -> Path:
    return folder / "locales" / f"{locale.replace('-', '_')}.po"


def _catalogue(locale: str) -> gettext.NullTranslations:
    """Compiled in memory, so that neither a checkout nor a wheel needs a build step."""
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po
    from babel.support import Translations

    merged = Translations()
    for folder in server_folders():
        if (source := catalogue_path(folder, locale)).is_file():
            compiled = BytesIO()
            write_mo(compiled, read_po(BytesIO(source.read_bytes())))
            part = Translations(BytesIO(compiled.getvalue()))
            merged = merged.merge(part) if merged.info() else part
    return merged
