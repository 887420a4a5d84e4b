import re
import tomllib
from functools import cache
from pathlib import Path

import pytest

from rollwright.text.browser_words import translations_in
from rollwright.text.words import LOCALES
from tests.translations import messages_by_folder

GLOSSARY = tomllib.loads(Path(__file__).with_name("glossary.toml").read_text(encoding="utf-8"))


@cache
def english_and_translated(locale):
    return [
        [text if isinstance(text, str) else "\n".join(text) for text in pair]
        for folder in messages_by_folder()
        for pair in translations_in(folder, locale).items()
    ]


@pytest.mark.parametrize(
    ("thing", "locale"), [(thing, each) for thing in GLOSSARY for each in GLOSSARY[thing] if each in LOCALES]
)
def test_a_thing_has_one_term(thing, locale):
    term, *synonyms = GLOSSARY[thing][locale]
    about = re.compile(GLOSSARY[thing].get("english", ""), re.IGNORECASE)
    texts = [text for english, text in english_and_translated(locale) if about.search(english)]

    def using(word):
        return [text for text in texts if re.search(f"(?<![а-яё]){word}", text, re.IGNORECASE)]

    assert using(term)
    for synonym in synonyms:
        assert not using(synonym), f"write {term} for {thing}, and not {synonym}"
