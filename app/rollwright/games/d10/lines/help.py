"""The topics of `.help` that list the game's words."""

from collections.abc import Callable, Iterable, Mapping

from rollwright.games.d10.lines.vocabulary import VOCABULARIES, Role, spelling
from rollwright.games.d10.rules.manoeuvres import MANOEUVRES, manoeuvre_rules
from rollwright.games.d10.rules.traits import ATTRIBUTES, DERIVED, SAVES, SKILLS
from rollwright.games.d10.rules.vocabularies import STATES
from rollwright.text.words import Words


def _listed(words: Words, role: Role, ids: Iterable[str] | None = None) -> str:
    return words.series(spelling(words, role, each) for each in ids or VOCABULARIES[role].names)


def _traits(words: Words) -> str:
    return words.say(
        "Attributes: {attributes}\nSkills: {skills}\nSaves: {saves}\nOther values: {values}",
        attributes=_listed(words, "value", ATTRIBUTES),
        skills=_listed(words, "value", SKILLS),
        saves=_listed(words, "save"),
        values=_listed(words, "value", DERIVED),
    )


def _tags(words: Words) -> str:
    implied = {*ATTRIBUTES, *SKILLS, *SAVES, *VOCABULARIES["condition"].names}
    return words.say(
        "Each attribute, skill, save and condition is a tag, and so are: {tags}\n"
        "To give a roll a tag that the story decides, add `tags` and its name.",
        tags=_listed(words, "tag", [each for each in VOCABULARIES["tag"].names if each not in implied]),
    )


def _conditions(words: Words) -> str:
    return words.say(
        "Conditions, which have points: {conditions}\nStates: {states}\n`.help cond` shows how to give them.",
        conditions=_listed(words, "condition"),
        states=_listed(words, "state", [each for each in STATES.names if not each.startswith("gene_lock")]),
    )


def _lines(words: Words) -> str:
    return words.say(
        "A line has a name, a kind, a colon, and then parts such as these:\n"
        "Bonuses: `Strength+2`, `Athletics+2 dice`, `Fortitude+level`, `attack piercing+2`\n"
        "Protections: `hardness 3`, `resistance fire 5`, `immune fear`\n"
        "Costs and rolls: `cost Mana 3`, `Intelligence+Occult+4`, `strike Sword+2`\n"
        "Targets: `area Reflex`, `resisted by Strength+Athletics`\n"
        "Results: `fire L`, `paralysis margin/2 stacks`, `heals margin B`, `effect (prone, 1 round)`\n"
        "Kinds: {kinds}\nDamage: {types}\nProtections: {protections}",
        kinds=_listed(words, "kind"),
        types=_listed(words, "type"),
        protections=_listed(words, "protection"),
    )


def _manoeuvres(words: Words) -> str:
    def listed(riding: bool) -> str:
        rules = manoeuvre_rules().items()
        return words.series(MANOEUVRES.said(words, each) for each, rule in rules if rule.rides == riding)

    return words.say(
        "After the weapon in `.atk`: {riding}\nActions of their own, in `.atk` or `.use`: {others}\n"
        "A number after one gives the dice of an all-out attack or a charge, the turns of aim, "
        "or cover from 1 to 3.",
        riding=listed(True),
        others=listed(False),
    )


HELP_TOPICS: Mapping[str, Callable[[Words], str]] = {
    "traits skills attributes 属性 技能 характеристики навыки": _traits,
    "tags 标签 теги": _tags,
    "conditions states 不良状态 состояния": _conditions,
    "manoeuvres maneuvers 战术动作 战术 манёвры приёмы": _manoeuvres,
    "lines line 写法 строки": _lines,
}
