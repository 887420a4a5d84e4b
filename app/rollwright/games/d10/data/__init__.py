"""The parts of the rulebook that are data. Each file says what its fields mean."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def read_data(name: str) -> dict[str, dict[str, Any]]:
    """The entries of one TOML file, by their ids. `make translations` extracts the `name` of each."""
    return tomllib.loads((files(__package__) / f"{name}.toml").read_text(encoding="utf-8"))
