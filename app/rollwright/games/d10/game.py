"""All that the rest of Rollwright knows of this game."""

from rollwright.engine.game import Game
from rollwright.games.d10 import rolls
from rollwright.games.d10.errors import VIOLATIONS, D10Error
from rollwright.games.d10.models.settings import D10Settings, D10SettingsPatch
from rollwright.games.d10.text.fields import FIELD_WORDS

GAME = Game(
    package=__package__,
    title="d10",
    rules_version=1,
    rules_version_aliases={101: 1},  # release 0.2.0 gave some rolls of extended actions this number
    rolls=[rolls.CHECK, rolls.OPPOSED_CHECK],
    dice_fields=("active", "passive", "dice"),
    errors=list(D10Error),
    violations=VIOLATIONS,
    field_words=FIELD_WORDS,
    settings=(D10Settings, D10SettingsPatch),
)
