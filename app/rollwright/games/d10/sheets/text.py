"""Sheets and their checks in words."""

from collections.abc import Sequence

from rollwright.games.d10.checks.text import check_summary
from rollwright.games.d10.labels import PART_SOURCES
from rollwright.games.d10.notation.writing import check_notation
from rollwright.games.d10.reader.shapes import D10SheetReading
from rollwright.games.d10.rules.checks import Check, CheckResult
from rollwright.games.d10.rules.manoeuvres import EFFECT_NAMES, MANOEUVRES
from rollwright.games.d10.rules.sheet_checks import D10Part, D10Roll, D10SheetCheckResult
from rollwright.games.d10.rules.tags import TAGS
from rollwright.games.d10.rules.traits import NAMES, trait_name
from rollwright.games.d10.rules.values import D10Derived, Stats
from rollwright.games.d10.rules.vitals import Vitals
from rollwright.games.d10.rules.vocabularies import AILMENTS
from rollwright.games.d10.rules.wounds import WOUNDS, D10Track, D10Wounds
from rollwright.shapes import Shape
from rollwright.text.rolls import USUAL_LENGTH, roll_line, signed
from rollwright.text.words import Words, translatable

STATES = {
    "up": "",
    "unconscious": translatable("unconscious"),
    "dying": translatable("dying"),
    "dead": translatable("dead"),
}
CONDITIONS = {
    "unhurt": translatable("unhurt"),
    "light": translatable("lightly wounded"),
    "moderate": translatable("moderately wounded"),
    "severe": translatable("severely wounded"),
}
_WOUNDS = {
    "bashing": translatable("{n} bashing"),
    "lethal": translatable("{n} lethal"),
    "aggravated": translatable("{n} aggravated"),
}
_SOURCES = PART_SOURCES | {
    "specialty": translatable("specialty {name}"),
    "missing_specialty": translatable("no specialty {name}"),
}
_LEVELS = {"heavy": translatable("level|heavy"), "ruin": translatable("level|ruin")}
_ROOM_FOR_A_SENTENCE = 900  # two names and a weapon's, with what follows from the roll


def wounds_text(words: Words, wounds: D10Wounds | D10Track) -> str:
    """Empty if there are none."""
    return words.series(words.say(_WOUNDS[kind], n=n) for kind in WOUNDS if (n := getattr(wounds, kind)))


def damage_text(words: Words, wounds: D10Wounds) -> str:
    listed = wounds_text(words, wounds)
    return words.say("damage {wounds}", wounds=listed) if listed else words.say("no damage")


def health_text(words: Words, track: D10Track, state: str, vitals: Vitals | None = None) -> str:
    """With `vitals`, it also tells of first aid and of staying conscious."""
    health = track.intact + track.wounds.total
    left = words.say("health {intact}/{health}", intact=track.intact, health=health)
    is_awake = bool(vitals and vitals.is_awake)
    told = translatable("stable") if vitals and vitals.stable else STATES[state]
    remarks = [
        words.say(told) if told and not (is_awake and state == "unconscious") else "",
        words.say("down but conscious") if is_awake else "",
    ]
    return words.series([words.aside(left, [wounds_text(words, track)]), *remarks])


def willpower_text(words: Words, derived: D10Derived) -> str:
    return words.say("willpower {left}/{most}", left=derived.willpower_left, most=derived.values["willpower"])


def ailments_text(words: Words, had: D10Derived | Stats) -> str:
    """Such as `paralysis 3 (heavy), held`. Empty if there are none."""
    conditions = (
        words.aside(f"{AILMENTS.said(words, each)} {now.points}", [level_text(words, now.level)])
        for each, now in had.conditions.items()
    )
    return words.series([*conditions, *(AILMENTS.said(words, each) for each in had.states)])


def level_text(words: Words, level: str | None) -> str:
    return words.say(_LEVELS[level]).rpartition("|")[2] if level in _LEVELS else ""


def working_text(words: Words, parts: Sequence[D10Part]) -> str:
    return words.series(_part(words, part) for part in parts)


def roll_text(words: Words, check: Check | None, result: CheckResult | None, parts: Sequence[D10Part]) -> str:
    """`parts` is empty for a reader who may not see the working."""
    working = working_text(words, parts)
    if check is None or result is None:
        return words.aside(words.say("fails with no roll"), [working])
    title = " = ".join(filter(None, [working, check_notation(check)]))
    summaries = [check_summary(words, check, result)]
    return roll_line(words, title, check.label, summaries, USUAL_LENGTH - _ROOM_FOR_A_SENTENCE)


def derived_with_text(words: Words, derived: D10Derived, _: Shape) -> D10Derived:
    others = (
        f"{words.render(NAMES[trait])} {derived.values[trait]}"
        for trait in ("initiative", "speed", "base_defense")
    )
    health = health_text(words, derived.wounds, derived.state)
    clauses = [health, willpower_text(words, derived), words.series(others), ailments_text(words, derived)]
    return derived.replace(text=words.clauses(clauses))


def reading_with_text(words: Words, reading: D10SheetReading, _: Shape) -> D10SheetReading:
    return reading.replace(warnings=list(map(words.with_text, reading.warnings)))


def check_with_text(words: Words, rolled: D10SheetCheckResult, roll: D10Roll) -> D10SheetCheckResult:
    text = roll_text(words, rolled.check, rolled.result, rolled.parts)
    return rolled.replace(text=words.about(save_text(words, roll.save), text) if roll.save else text)


def save_text(words: Words, save: str) -> str:
    return words.say("{save} save", save=words.render(NAMES[save]))


def _part(words: Words, part: D10Part) -> str:
    if part.source == "manoeuvre":
        return _given(words, MANOEUVRES.said(words, str(part.name)), part)
    if part.source == "effect" and part.name in EFFECT_NAMES:
        return _given(words, words.render(EFFECT_NAMES[part.name]), part)
    if part.source in ("ability", "effect"):
        return _given(words, words.name(part.name or ""), part)
    if part.source in AILMENTS.names:
        return _given(words, AILMENTS.said(words, part.source), part)
    if part.source == "size":
        return _given(words, words.render(NAMES["size"]), part)
    if part.source not in _SOURCES:
        return f"{words.render(trait_name(part.source))} {part.dice}"
    if not (part.dice or part.bonus_successes) and part.source in ("weapon", "defense"):
        return ""
    if not part.dice and part.source == "modifier":  # only bonus successes, which the check shows
        return ""
    return f"{words.say(_SOURCES[part.source], name=words.name(part.name or ''))} {signed(part.dice)}".strip()


def _given(words: Words, source: str, part: D10Part) -> str:
    """What an ability, an effect, size, a condition or a state does to a check."""
    remarks = []
    if part.bonus_successes:
        remarks.append(
            words.count("with {n} bonus success", "with {n} bonus successes", part.bonus_successes)
        )
    if part.lost_successes:
        remarks.append(words.count("{n} success lost", "{n} successes lost", part.lost_successes))
    if part.halves:
        remarks.append(words.say("successes halved"))
    if part.needs_tag:
        remarks.append(words.say("left out, with no tag “{tag}”", tag=TAGS.said(words, part.needs_tag)))
    return words.aside(f"{source} {signed(part.dice)}".strip(), remarks)
