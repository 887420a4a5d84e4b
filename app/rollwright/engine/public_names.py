"""A character is given a public name to keep its own from the players, so it is private by default."""

from typing import Any

from rollwright.engine.resources import Visibility


def usual_visibility(sent: dict[str, Any]) -> Visibility:
    """For a new character whose request does not say."""
    return "private" if sent.get("public_name") else "public"


def with_usual_visibility(changes: dict[str, Any], public_name_before: str | None) -> dict[str, Any]:
    """An edit that gives a character its first public name makes it private, unless it says otherwise."""
    is_first = changes.get("public_name") and not public_name_before
    return {"visibility": "private"} | changes if is_first else changes
