"""What the game's fields are called, in the text of an edit."""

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
    "budget": translatable("budget"),
    "spent": translatable("points spent"),
    "max_rank": translatable("highest rank"),
    "overload_crosses_access": translatable("overload may pass access"),
    "overload_needs_source": translatable("overload needs a source"),
}
