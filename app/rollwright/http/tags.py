"""The schema's tags, each with its description and its game."""

import tomllib
from pathlib import Path
from typing import Any

from rollwright.engine.game import games
from rollwright.http.operations import Operation

_TAGS: dict[str, str] = tomllib.loads(Path(__file__).with_name("tags.toml").read_text(encoding="utf-8"))


def described_tags(operations: tuple[Operation, ...]) -> list[dict[str, Any]]:
    """A tag is for a game if that game declares all its routes."""
    game_of = {route.name: game.title for game in games() for route in game.routes}
    titles: dict[str, set[str | None]] = {tag: set() for tag in _TAGS}
    for operation in operations:
        titles.setdefault(operation.route.tag, set()).add(game_of.get(operation.name))
    return [
        {"name": tag, "description": f"For {_which_game(of_tag)}. {_TAGS.get(tag, '')}".strip()}
        for tag, of_tag in titles.items()
        if of_tag
    ]


def _which_game(titles: set[str | None]) -> str:
    title, *others = titles
    return f"the {title} game" if title and not others else "every game"
