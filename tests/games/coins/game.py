from rollwright.engine.game import Game
from tests.games.coins.rolls import FLIP
from tests.games.coins.rules import CoinsError, CoinsSettings, CoinsSettingsPatch


def silver_to_gold(kind_or_type, payload):
    """Format 1 counted ten silver for each gold."""
    purse = payload if kind_or_type == "coins.purse" else payload.get("purse", {})
    if "silver" in purse:
        purse["gold"] = purse.pop("silver") // 10
    return payload


GAME = Game(
    package=__package__,
    title="coins",
    rules_version=7,
    features=["purses"],
    rolls=[FLIP],
    errors=list(CoinsError),
    settings=(CoinsSettings, CoinsSettingsPatch),
    upgrades={1: silver_to_gold},
)
