import json
import re
from string import Formatter

import pytest

from rollwright.text.browser_words import (
    CONSOLE,
    FOUNDRY,
    console_words,
    foundry_words,
    messages_in,
    scripts_in,
    translations_in,
)
from rollwright.text.words import LOCALES, words_for
from tests.translations import messages_by_folder


def fields_of(message):
    return {name for _, name, _, _ in Formatter().parse(message) if name}


@pytest.mark.parametrize("locale", LOCALES[1:])
def test_every_message_exists_in_every_language(locale):
    merged = {}
    for folder, messages in messages_by_folder().items():
        translations = translations_in(folder, locale)
        assert translations.keys() == messages, "run `make translations`"
        for message, translated in translations.items():
            plural = isinstance(message, tuple)
            texts = translated if plural else [translated]
            assert len(texts) == (3 if plural and locale == "ru" else 1)
            assert all(texts), message
            assert all(fields_of(text) == fields_of(message[0] if plural else message) for text in texts), (
                message
            )
            assert merged.setdefault(message, translated) == translated, "two games differ in this message"
    assert merged


@pytest.mark.parametrize("folder", [CONSOLE, FOUNDRY], ids=lambda folder: folder.name)
def test_a_script_gives_each_message_as_a_literal(folder):
    """Any other is not extracted, and so would stay in English."""
    computed = re.compile(r'\b(?:t|tn)\((?!\s*"(?:[^"\\]|\\.)*"\s*[,)]).*')
    assert [call for path in scripts_in(folder) for call in computed.findall(path.read_text("utf-8"))] == []


def test_the_console_gets_its_own_messages_and_the_servers_translations():
    served = json.loads(console_words())
    russian = {message: texts[served["locales"].index("ru")] for message, texts in served["messages"].items()}
    assert len(russian) == len(messages_in(CONSOLE)), "a plural and a plain message need contexts to differ"
    assert all(all(texts) for texts in served["messages"].values())
    assert russian["Surprise round"] == words_for("ru").say("Surprise round") == "Раунд внезапности"
    assert (russian["Trump"], words_for("ru").say("trump")) == ("Козырь", "козырь")
    assert (russian["Roll"], russian["verb|Roll"]) == ("Бросок", "Бросить")
    assert russian["{n} die"] == ["{n} кость", "{n} кости", "{n} костей"]
    assert "Division by zero is not possible" not in russian


def test_foundry_gets_a_key_with_no_dot_for_each_message():
    english, russian = (json.loads(foundry_words(locale))["ROLLWRIGHT"] for locale in ("en", "ru"))
    assert set(english.values()) == messages_in(FOUNDRY)
    assert russian["The table answers again"] == "Стол снова отвечает."
