"""A list for each kind of resource that a game has. Type checkers read `game_resources.pyi` instead."""

from typing import Any

from pydantic import Field, create_model

from rollwright.engine.game import resource_kinds
from rollwright.shapes import Shape

_lists: dict[str, Any] = {
    name.replace(".", "_"): (list[kind.shown_as()], Field(alias=name, description=f"The {kind.noun}s."))
    for name, kind in resource_kinds().items()
}
GameResources = create_model("GameResources", __base__=Shape, **_lists)
