"""Bring each catalogue in line with the source. A new message gets an empty translation, to be filled in."""

import re

from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po

from rollwright.text.browser_words import translation_of, translations_in
from rollwright.text.words import LOCALES, catalogue_path, server_folders
from tests.translations import messages_by_folder


def split_context(message):
    if isinstance(message, tuple):
        context, one = split_context(message[0])
        return context, (one, message[1])
    return re.fullmatch(r"(?:([a-z ]+)\|)?(.*)", message, re.DOTALL).groups()


for locale in LOCALES[1:]:
    known = {
        message: text
        for folder in messages_by_folder()
        for message, text in translations_in(folder, locale).items()
        if any(text)
    }
    for folder, messages in messages_by_folder().items():
        if not messages:
            continue
        catalogue = Catalog(locale.replace("-", "_"))
        for message in sorted(messages, key=str):
            context, english = (None, message) if folder in server_folders() else split_context(message)
            catalogue.add(english, translation_of(message, known), context=context).flags.clear()
        # Babel's own header has the time of writing, which would change the file on every run.
        header = (
            f'# Translated by a language model.\nmsgid ""\nmsgstr ""\n"Language: {catalogue.locale}\\n"\n'
            f'"Content-Type: text/plain; charset=utf-8\\n"\n"Plural-Forms: {catalogue.plural_forms}\\n"\n\n'
        )
        path = catalogue_path(folder, locale)
        path.parent.mkdir(exist_ok=True)
        with path.open("wb") as file:
            file.write(header.encode())
            write_po(file, catalogue, width=0, omit_header=True, sort_output=True)
        if missing := sum(not translation_of(message, known) for message in messages):
            print(f"{path}: {missing} to translate")
