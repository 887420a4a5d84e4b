"""The messages in the source, and the catalogue that each belongs in."""

import io
import tomllib
from contextlib import redirect_stderr
from functools import cache

from babel.messages.extract import extract_from_dir

from rollwright.text.browser_words import CONSOLE, FOUNDRY, in_lower_case, messages_in
from rollwright.text.words import server_folders

KEYWORDS = {"say": None, "translatable": None, "msg": None, "count": (1, 2), "msg_count": (1, 2)}


def _names_in_data(file, *_, options):
    """The `name` of each entry of a game's data file."""
    return [(1, None, entry["name"], []) for entry in tomllib.load(file).values() if "name" in entry]


def _extracted(folder, methods):
    with redirect_stderr(io.StringIO()):  # Babel warns about each f-string among a message's values
        return {message for _, _, message, _, _ in extract_from_dir(folder, methods, keywords=KEYWORDS)}


@cache
def messages_by_folder():
    """A game's catalogue has what the core lacks. The console's and Foundry's have what is left."""
    text, *games = server_folders()
    core = _extracted(text.parent, [("games/**", "ignore"), ("**.py", "python")])
    methods = [("**.py", "python"), ("data/*.toml", _names_in_data)]
    found = {text: core} | {game: _extracted(game, methods) - core for game in games}
    for folder in (CONSOLE, FOUNDRY):
        used, earlier = messages_in(folder), set().union(*found.values())
        known = used | earlier
        capitalised = {each for each in used if each != in_lower_case(each) and in_lower_case(each) in known}
        found[folder] = used - earlier - capitalised
    return found
