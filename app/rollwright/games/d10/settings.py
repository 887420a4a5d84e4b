"""The d10 game's house rules."""

from typing import Literal

from rollwright.engine.table import HouseRules, TableView
from rollwright.games.d10.rules.creation import D10Creation, D10CreationPatch
from rollwright.shapes import Patch

Bookkeeping = Literal["free", "priced"]


class D10Settings(HouseRules):
    """House rules for the d10 game."""

    blunders: bool = False
    """Whether new extended actions can be blundered."""
    bookkeeping: Bookkeeping = "free"
    """`free`: an owner changes anything on its sheet. `priced`: a GM approves it, and growth is bought."""
    creation: D10Creation = D10Creation()
    """The terms of a new character."""
    in_film: bool = False
    """During a film XP prices double, and nothing can be bought with points or branches."""
    player_vs_player: bool = False
    """Whether a player may attack another's character."""


class D10SettingsPatch(Patch):
    """Changes to the d10 game's settings."""

    blunders: bool | None = None
    """Whether new extended actions can be blundered."""
    bookkeeping: Bookkeeping | None = None
    """`free` or `priced`. Characters that are approved stay so."""
    creation: D10CreationPatch | None = None
    """Changes to the terms of a new character."""
    in_film: bool | None = None
    """Whether a film is under way."""
    player_vs_player: bool | None = None
    """Whether a player may attack another's character."""


def is_priced(table: TableView) -> bool:
    return table.settings(D10Settings).bookkeeping == "priced"
