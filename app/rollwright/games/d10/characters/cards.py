"""A character as a card to read."""

from collections.abc import Iterator, Sequence

from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.field_words import FIELD_WORDS
from rollwright.games.d10.lines.reading import Entry
from rollwright.games.d10.lines.writing import line_of
from rollwright.games.d10.reader.stated import standing_part
from rollwright.games.d10.rules.manoeuvres import EFFECT_NAMES
from rollwright.games.d10.rules.sheets import D10Ability, D10Cost, D10Effect, D10Sheet
from rollwright.games.d10.rules.traits import ATTRIBUTES, DERIVED, SKILLS, is_branch
from rollwright.games.d10.rules.values import Stats
from rollwright.games.d10.sheets.prices import cost_text
from rollwright.games.d10.sheets.text import STATES, ailments_text, health_text, willpower_text, wounds_text
from rollwright.games.d10.typed_text import Trait
from rollwright.text.rolls import signed
from rollwright.text.words import Words, escape_for_chat

_USUAL = D10Sheet()
_MOST_LINES = 30
_ALWAYS_SHOWN = ("initiative", "speed", "base_defense")


def vitals_line(words: Words, character: StoredCharacter) -> str:
    stats = Stats(character.sheet)
    vitals = [health_text(words, stats.track, stats.state, character), willpower_text(words, stats.derived())]
    return words.about(words.name(character.name), words.series([*vitals, ailments_text(words, stats)]))


def card(words: Words, character: StoredCharacter) -> str:
    sheet, stats = character.sheet, Stats(character.sheet)
    skills = [each for each in stats.values if each in SKILLS or is_branch(each)]
    derived = [each for each in DERIVED if each not in ("health", "willpower")]
    rows = [
        map(Trait, ATTRIBUTES),
        (Trait(each) for each in skills if stats.values[each] or sheet.specialties.get(each)),
        (Trait(each) for each in derived if stats.values[each] or each in _ALWAYS_SHOWN),
        _other_numbers(sheet),
    ]
    lines = [
        vitals_line(words, character),
        *(words.series(value_text(words, stats, trait) for trait in row) for row in rows),
        entry_lines(words, "weapons", sheet.weapons),
        entry_lines(words, "effects", sheet.effects),
        entry_lines(words, "abilities", [each for each in sheet.abilities if not standing_part(each)]),
    ]
    if character.purse != D10Cost():
        lines.append(words.say("the purse has {purse}", purse=cost_text(words, character.purse)))
    return "\n".join(filter(None, lines))


def value_text(words: Words, stats: Stats, trait: Trait) -> str:
    return f"{trait.name(words)} {_amount(words, stats, trait)}"


def changes_text(words: Words, had: StoredCharacter, has: StoredCharacter) -> str:
    """Such as `Strength 3 → 4`. Initiative, speed and base defence are left out, as they only follow."""
    before, after = had.sheet, has.sheet
    old, new = Stats(before), Stats(after)
    keys = (key for key in old.values | new.values if key not in _ALWAYS_SHOWN)
    changed = []
    for trait in dict.fromkeys([*map(Trait, keys), *_other_numbers(before), *_other_numbers(after)]):
        if (was := _amount(words, old, trait)) != (now := _amount(words, new, trait)):
            changed.append(f"{trait.name(words)} {was} → {now}")
    for field in ("abilities", "weapons", "effects"):
        if names := _changed_names(getattr(before, field), getattr(after, field)):
            changed.append(words.aside(_word(words, field), [words.first_of([*map(words.name, names)], 10)]))
    changed += (
        _word(words, each)
        for each in ("conditions", "undead")
        if getattr(before, each) != getattr(after, each)
    )
    if had.description != has.description:
        changed.append(words.say("description"))
    if had.purse != has.purse:
        changed.append(words.say("the purse has {purse}", purse=cost_text(words, has.purse)))
    return words.series(changed)


def _changed_names(before: Sequence[Entry], after: Sequence[Entry]) -> list[str]:
    """Those that came, went or changed. An ability that only holds a value is told as that value."""
    old, new = (
        {each.name: each for each in entries if not (isinstance(each, D10Ability) and standing_part(each))}
        for entries in (before, after)
    )
    return [name for name in old | new if old.get(name) != new.get(name)]


def _amount(words: Words, stats: Stats, trait: Trait) -> str:
    sheet = stats.sheet
    if trait.field and trait.key not in getattr(sheet, trait.field):
        return words.say("none")
    value = trait.value(stats)
    if trait.field == "meters":
        return f"{value}/{sheet.meters[trait.key].max}"
    if trait == Trait("health"):
        state = STATES[stats.state] and words.say(STATES[stats.state])
        return words.aside(f"{stats.track.intact}/{value}", [wounds_text(words, stats.track), state])
    if trait == Trait("willpower"):
        return f"{stats.willpower_left}/{value}"
    if trait.field or trait.key in DERIVED or trait.key == "size":
        return str(value)
    base = sheet.attributes.get(trait.key, 1) if trait.key in ATTRIBUTES else sheet.skills.get(trait.key, 0)
    specialties = words.series(map(escape_for_chat, sheet.specialties.get(trait.key, ())))
    return words.aside(f"{base}{signed(value - base)}", [specialties])


def as_shown(words: Words, entry: Entry) -> Entry:
    """The rules' effects are stored under English names, and what was bought may be its own source."""
    if isinstance(entry, D10Ability) and entry.source == entry.name:
        return entry.replace(source=None)
    if isinstance(entry, D10Effect) and entry.name in EFFECT_NAMES:
        return entry.replace(name=words.render(EFFECT_NAMES[entry.name]))
    return entry


def entry_lines(words: Words, field: str, entries: Sequence[Entry], most: int = _MOST_LINES) -> str:
    """A title, and a line for each. Past `most` come only their names. Empty if there are none."""
    lines = [line_of(words, as_shown(words, each), with_description=False) for each in entries[:most]]
    others = words.series(words.name(each.name) for each in entries[most:])
    listed = "".join(f"\n· {line}" for line in [*lines, others] if line)
    return listed and words.about(_word(words, field), "").rstrip() + listed


def _other_numbers(sheet: D10Sheet) -> Iterator[Trait]:
    if sheet.size != _USUAL.size:
        yield Trait("size")
    for field in ("custom", "meters"):
        yield from (Trait(name, field) for name in getattr(sheet, field))


def _word(words: Words, field: str) -> str:
    return words.say(FIELD_WORDS[field]) if FIELD_WORDS[field] else ""
