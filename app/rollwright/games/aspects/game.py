"""All that the rest of Rollwright knows of this game."""

from rollwright.engine.game import Game
from rollwright.games.aspects.contests.roll_kinds import CONTEST_ROLL
from rollwright.games.aspects.errors import AspectsError
from rollwright.games.aspects.labels import LABELS
from rollwright.games.aspects.rules.pricing import VIOLATIONS
from rollwright.games.aspects.settings import AspectsSettings, AspectsSettingsPatch
from rollwright.text.words import translatable

FIELD_WORDS = {
    "rank": translatable("rank"),
    "current_rank": translatable("current rank"),
    "trump": translatable("trump"),
    "armor": translatable("armour"),
    "epic": translatable("epic"),
    "activated": translatable("activated"),
    "grants": translatable("tags"),
    "limited_by": translatable("limited by"),
    "harmed_only_by": translatable("harmed only by"),
    "access": translatable("access"),
    "access=mundane": translatable("mundane"),
    "access=ether": translatable("ether"),
    "access=empyrean": translatable("Empyrean Might"),
    "guard": translatable("when attacked"),
    "aspect": translatable("Aspect"),
    "cancel_with": translatable("cancels with"),
    "offers": translatable("offers"),
    "npc": translatable("NPC"),
    "template": translatable("template"),
    "templates": translatable("templates"),
    "template_name": translatable("template picked"),
    "budget": translatable("budget"),
    "spent": translatable("points spent"),
    "max_rank": translatable("highest rank"),
    "overload_crosses_access": translatable("overload may pass access"),
    "overload_needs_source": translatable("overload needs a source"),
}

GAME = Game(
    package=__package__,
    title="Aspects",
    rules_version=1,
    features=[
        *("contests.api", "contests.roll_kinds", "characters.api", "upkeep.api", "contests.from_sheets"),
        *("offers.api", "conflicts.api", "conflicts.challenges", "conflicts.rounds"),
        "characters.portable",
    ],
    rolls=[CONTEST_ROLL],
    dice_fields=("attacker", "defender", "dice", "helpers"),
    errors=list(AspectsError),
    violations=VIOLATIONS,
    field_words=FIELD_WORDS,
    labels=LABELS,
    settings=(AspectsSettings, AspectsSettingsPatch),
)
