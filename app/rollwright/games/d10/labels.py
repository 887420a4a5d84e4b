"""What to call the values of the game's fields on a screen."""

from rollwright.games.d10.rules.traits import NAMES
from rollwright.text.labels import LabelSets
from rollwright.text.words import translatable

_SIDES = {"active": translatable("active side"), "passive": translatable("passive side")}

LABELS: LabelSets = {
    "trait": {trait: name.template for trait, name in NAMES.items()},
    "group": {
        "physical": translatable("Physical"),
        "mental": translatable("Mental"),
        "social": translatable("Social"),
        "general": translatable("General"),
        "defense": translatable("defence"),
    },
    "save": {
        "will": translatable("Will save"),
        "reflex": translatable("Reflex save"),
        "fortitude": translatable("Fortitude save"),
    },
    "state": {
        "up": translatable("Conscious"),
        "unconscious": translatable("unconscious"),
        "dying": translatable("dying"),
        "dead": translatable("dead"),
    },
    "condition": {
        "unhurt": translatable("unhurt"),
        "light": translatable("lightly wounded"),
        "moderate": translatable("moderately wounded"),
        "severe": translatable("severely wounded"),
    },
    "wound": {
        "bashing": translatable("Bashing"),
        "lethal": translatable("Lethal"),
        "aggravated": translatable("Aggravated"),
    },
    "stance": {"parry": translatable("Parry"), "full": translatable("Full defence")},
    "weapon.kind": {
        "brawl": translatable("Brawl"),
        "melee": translatable("Melee"),
        "thrown": translatable("Thrown"),
        "heavy_thrown": translatable("Heavy thrown"),
        "bow": translatable("bow"),
        "gun": translatable("gun"),
        "cannon": translatable("cannon"),
        "spell": translatable("spell"),
    },
    "combat.status": {"active": translatable("Under way"), "finished": translatable("Over")},
    "action.status": {
        "active": translatable("Under way"),
        "paused": translatable("paused"),
        "completed": translatable("completed"),
        "blundered": translatable("blundered"),
        "expired": translatable("Out of time"),
        "abandoned": translatable("abandoned"),
    },
    "pace": {"extended": translatable("extended"), "repeated": translatable("repeated")},
    "unit": {
        "round": translatable("unit|round"),
        "minute": translatable("unit|minute"),
        "hour": translatable("unit|hour"),
        "day": translatable("unit|day"),
        "week": translatable("unit|week"),
        "month": translatable("unit|month"),
    },
    "winner": _SIDES,
    "ties": _SIDES,
    "part.source": {
        "strength_legend": translatable("legendary Strength"),
        "resolve_legend": translatable("legendary Resolve"),
        "composure_legend": translatable("legendary Composure"),
        "specialty": translatable("specialty"),
        "missing_specialty": translatable("Missing specialty"),
        "untrained": translatable("untrained"),
        "no_training": translatable("untrained"),
        "down": translatable("no reflex save while down"),
        "modifier": translatable("dice modifier"),
        "spent_willpower": translatable("willpower spent"),
        "help": translatable("help from others"),
        "weapon": translatable("weapon"),
        "defense": translatable("defence"),
    },
    "price.kind": {
        "attribute": translatable("Attribute"),
        "skill": translatable("Skill"),
        "specialties": translatable("specialties"),
        "feat": translatable("Feat"),
        "ability": translatable("Ability"),
    },
    "pay_attributes_with": {"xp": translatable("XP"), "points": translatable("reward points")},
    "bookkeeping": {"free": translatable("free"), "priced": translatable("priced")},
}
