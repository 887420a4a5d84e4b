"""All that the rest of Rollwright knows of this game."""

from rollwright.engine.game import Game
from rollwright.games.aspects.contests.roll_kinds import CONTEST_ROLL
from rollwright.games.aspects.errors import AspectsError
from rollwright.games.aspects.field_words import FIELD_WORDS
from rollwright.games.aspects.rules.pricing import VIOLATIONS
from rollwright.games.aspects.settings import AspectsSettings, AspectsSettingsPatch

GAME = Game(
    package=__package__,
    title="Aspects",
    rules_version=1,
    features=[
        *("contests.api", "contests.roll_kinds", "characters.api", "upkeep.api", "contests.from_sheets"),
        *("offers.api", "conflicts.api", "conflicts.challenges", "conflicts.rounds"),
    ],
    rolls=[CONTEST_ROLL],
    dice_fields=("attacker", "defender", "dice", "helpers"),
    errors=list(AspectsError),
    violations=VIOLATIONS,
    field_words=FIELD_WORDS,
    settings=(AspectsSettings, AspectsSettingsPatch),
)
