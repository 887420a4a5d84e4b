"""All that the rest of Rollwright knows of this game."""

from rollwright.engine.game import Game
from rollwright.games.d10.checks.roll_kinds import CHECK_ROLL, OPPOSED_ROLL
from rollwright.games.d10.errors import VIOLATIONS, D10Error
from rollwright.games.d10.field_words import FIELD_WORDS
from rollwright.games.d10.labels import LABELS
from rollwright.games.d10.settings import D10Settings, D10SettingsPatch

GAME = Game(
    package=__package__,
    title="d10",
    rules_version=1,
    rules_version_aliases={101: 1},  # release 0.2.0 gave some rolls of extended actions this number
    features=[
        *(
            "checks.api",
            "checks.roll_kinds",
            "actions.api",
            "actions.rolls",
            "sheets.api",
            "characters.api",
            "characters.portable",
        ),
        *("health.api", "growth.api", "checks.from_sheets", "attacks.api", "combats.events", "combats.api"),
        *("health.rest", "scenes.api", "prompts.api", "gene_lock.api"),
        *("characters.meters", "characters.entries", "characters.willpower", "combats.fighters"),
        "lines.api",
        *("attacks.between_sheets", "uses.api", "uses.at_table"),
        *("characters.conditions", "checks.opposed"),
        *("growth.accounts", "growth.repairs", "scenes.films"),
        *("catalogue.api", "catalogue.shop", "catalogue.monsters", "catalogue.packs"),
    ],
    rolls=[CHECK_ROLL, OPPOSED_ROLL],
    dice_fields=("active", "passive", "dice", "targets", "rolls"),
    errors=list(D10Error),
    violations=VIOLATIONS,
    field_words=FIELD_WORDS,
    labels=LABELS,
    settings=(D10Settings, D10SettingsPatch),
)
