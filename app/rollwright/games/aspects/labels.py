"""What to call the values of the game's fields on a screen."""

from rollwright.text.labels import LabelSets
from rollwright.text.words import translatable

_ACCESS = {
    "mundane": translatable("mundane"),
    "ether": translatable("ether"),
    "empyrean": translatable("Empyrean Might"),
}

LABELS: LabelSets = {
    "access": _ACCESS,
    "required_access": _ACCESS,
    "winner": {
        "attacker": translatable("attacker"),
        "defender": translatable("defender"),
        "tie": translatable("tie"),
    },
    "conflict.status": {"active": translatable("Under way"), "finished": translatable("Over")},
    "conflict.outcome": {
        "victory": translatable("Victory"),
        "draw": translatable("tie"),
        "stopped": translatable("Stopped"),
    },
    "offer.use": {"help": translatable("Help"), "armor": translatable("armour")},
    "loss.cause": {"damage": translatable("damage"), "overload": translatable("overload")},
}
