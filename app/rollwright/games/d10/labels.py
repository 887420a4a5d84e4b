"""What to call the values of the game's fields on a screen."""

from rollwright.games.d10.rules.damage_shapes import DAMAGE_TYPES, PROTECTION_KINDS
from rollwright.games.d10.rules.manoeuvres import EFFECT_NAMES, MANOEUVRES
from rollwright.games.d10.rules.tags import TAGS
from rollwright.games.d10.rules.traits import NAMES
from rollwright.games.d10.rules.vocabularies import AILMENTS, CONDITIONS, STATES
from rollwright.text.labels import LabelSets
from rollwright.text.words import translatable

_SIDES = {"active": translatable("active side"), "passive": translatable("passive side")}

PART_SOURCES = {
    "strength_legend": translatable("legendary Strength"),
    "resolve_legend": translatable("legendary Resolve"),
    "composure_legend": translatable("legendary Composure"),
    "untrained": translatable("untrained"),
    "no_training": translatable("untrained"),
    "down": translatable("no reflex save while down"),
    "modifier": translatable("dice modifier"),
    "spent_willpower": translatable("willpower spent"),
    "help": translatable("help from others"),
    "weapon": translatable("weapon"),
    "defense": translatable("defence"),
    "high_speed": translatable("high speed"),
    "target_state": translatable("the target's state"),
}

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
        "usual": translatable("the usual save"),
    },
    "tag": TAGS.labels(),
    "points.condition": AILMENTS.labels(),
    "condition.level": {
        "light": translatable("level|light"),
        "heavy": translatable("level|heavy"),
        "ruin": translatable("level|ruin"),
    },
    "save_against": CONDITIONS.labels(),
    "states": STATES.labels(),
    "immunities": AILMENTS.labels(),
    "visible": AILMENTS.labels(),
    "types": DAMAGE_TYPES.labels(),
    "against": DAMAGE_TYPES.labels(),
    "protection.kind": PROTECTION_KINDS.labels(),
    "step.kind": PROTECTION_KINDS.labels(),
    "manoeuvre.id": MANOEUVRES.labels(),
    "effect": {name: name for name in EFFECT_NAMES},
    "purpose": {
        "attack": translatable("attack roll"),
        "check": translatable("contest roll"),
        "save": translatable("tag|save"),
        "resistance": translatable("resisting roll"),
        "condition_save": translatable("tag|save"),
    },
    "ability.kind": {
        "feat": translatable("Feat"),
        "spell": translatable("spell"),
        "technique": translatable("technique"),
        "item": translatable("ability|item"),
        "bloodline": translatable("bloodline"),
        "modification": translatable("modification"),
        "eye": translatable("eye art"),
        "cultivation": translatable("cultivation"),
        "grimoire": translatable("grimoire"),
        "title": translatable("ability|title"),
    },
    "refill": {
        "turn": translatable("each turn"),
        "scene": translatable("each scene"),
        "day": translatable("each day"),
        "film": translatable("each film"),
        "never": translatable("refill|never"),
    },
    "until": {"scene": translatable("until the scene ends"), "film": translatable("until the film ends")},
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
        **PART_SOURCES,
        "specialty": translatable("specialty"),
        "missing_specialty": translatable("Missing specialty"),
        "ability": translatable("Ability"),
        "effect": translatable("source|effect"),
        "manoeuvre": translatable("manoeuvre"),
        "size": NAMES["size"].template,
        **AILMENTS.labels(),
    },
    "price.kind": {
        "attribute": translatable("Attribute"),
        "skill": translatable("Skill"),
        "specialties": translatable("specialties"),
        "free_specialty": translatable("specialty"),
        "feat": translatable("Feat"),
        "ability": translatable("Ability"),
    },
    "pay_attributes_with": {"xp": translatable("XP"), "points": translatable("reward points")},
    "bookkeeping": {"free": translatable("free"), "priced": translatable("priced")},
}
