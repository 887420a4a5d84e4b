"""What to call the values of fields that belong to no game. Each game lists its own in `Game.labels`."""

from collections.abc import Mapping

from rollwright.text.words import Words, translatable

LabelSets = Mapping[str, Mapping[str, str]]
"""For each field, the message of each of its values. A set's name ends with the name of its field."""

LABELS: LabelSets = {
    "role": {
        "gm": translatable("GM"),
        "player": translatable("player"),
        "spectator": translatable("spectator"),
    },
    "visibility": {
        "public": translatable("public"),
        "private": translatable("private"),
        "blind": translatable("Blind"),
    },
    "dice.source": {
        "random": translatable("Random dice"),
        "seeded": translatable("Dice from a seed"),
        "manual": translatable("Physical dice"),
        "committed": translatable("Provable dice"),
    },
    "chapter.status": {"active": translatable("Under way"), "finished": translatable("chapter|Over")},
    "webhook.format": {"event": translatable("A service"), "discord": translatable("Discord")},
    "webhook.status": {
        "active": translatable("webhook|Active"),
        "failing": translatable("Failing"),
        "disabled": translatable("Disabled"),
    },
}


def label(words: Words, message: str) -> str:
    """With a capital, and without the context that a message such as `unit|day` has for its translators."""
    text = words.say(message).rpartition("|")[2]
    return text[0].upper() + text[1:]
