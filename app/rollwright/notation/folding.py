"""Reading a command's characters as what they look like, and finding them again in what was typed."""

import re

from rollwright.text.lookalikes import FOLDED, LOOKALIKES

_TABLE = str.maketrans(FOLDED)
_SPACING = rf"[\s{LOOKALIKES['']}]"
# Where the folded text is longer or shorter than what was typed.
_UNEVEN = re.compile(
    rf"{_SPACING}{{2,}}|^\s|[{''.join(typed for typed, meant in FOLDED.items() if len(meant) != 1)}]"
)


def fold(typed: str) -> str:
    """The text in lower case and ASCII signs, with single spaces between words and none around them."""
    return " ".join(typed.translate(_TABLE).split())


def origin_of(typed: str, position: int) -> int:
    """Where this character of the folded text is in `typed`."""
    for run in _UNEVEN.finditer(typed):
        if position < run.start():
            break
        is_space = run.start() and run[0].translate(_TABLE).isspace()
        length = 1 if is_space else len(fold(run[0]))
        if position < run.start() + length:
            return run.start()
        position += len(run[0]) - length
    return position
