"""SQL that a command builds only if it is really carried out."""

from collections.abc import Callable
from typing import Any

from sqlalchemy import Executable


def lazily(build: Callable[[], list[Executable]]) -> Any:
    """For an outcome's `statements`. `build` is called after the outcome's event and resources are stored.

    `sync` tries each command that has no body, for every caller, and building SQL costs more than the checks.
    """
    yield from build()
