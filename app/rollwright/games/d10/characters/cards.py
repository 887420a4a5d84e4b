"""A character as a card to read, and as a line that `.st` reads back."""

from collections.abc import Iterator, Sequence

from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.field_words import FIELD_WORDS
from rollwright.games.d10.lines.reading import Entry
from rollwright.games.d10.lines.writing import line_of
from rollwright.games.d10.reader.labels import unheld_meaning
from rollwright.games.d10.reader.scanning import scan_sheet
from rollwright.games.d10.reader.sheets import read_sheet
from rollwright.games.d10.rules.manoeuvres import EFFECT_NAMES
from rollwright.games.d10.rules.sheets import D10Cost, D10Effect, D10Sheet
from rollwright.games.d10.rules.traits import ATTRIBUTES, DERIVED, SKILLS, is_branch
from rollwright.games.d10.rules.values import Stats
from rollwright.games.d10.sheets.prices import cost_text
from rollwright.games.d10.sheets.text import STATES, ailments_text, health_text, willpower_text, wounds_text
from rollwright.games.d10.sheets.trait_names import find_trait
from rollwright.games.d10.typed_text import Trait
from rollwright.text.rolls import WARNING_SIGN, signed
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
        entry_lines(words, "abilities", [each for each in sheet.abilities if not find_trait(each.name)]),
    ]
    if character.purse != D10Cost():
        lines.append(words.say("the purse has {purse}", purse=cost_text(words, character.purse)))
    return "\n".join(filter(None, lines))


def value_text(words: Words, stats: Stats, trait: Trait) -> str:
    return f"{trait.name(words)} {_amount(words, stats, trait)}"


def changes_text(words: Words, before: D10Sheet, after: D10Sheet) -> str:
    """Such as `Strength 3 → 4`. Initiative, speed and base defence are left out, as they only follow."""
    old, new = Stats(before), Stats(after)
    keys = (key for key in old.values | new.values if key not in _ALWAYS_SHOWN)
    changed = []
    for trait in dict.fromkeys([*map(Trait, keys), *_other_numbers(before), *_other_numbers(after)]):
        if (was := _amount(words, old, trait)) != (now := _amount(words, new, trait)):
            changed.append(f"{trait.name(words)} {was} → {now}")
    return words.series(changed)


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
    """The effects that the rules give are stored under English names."""
    if isinstance(entry, D10Effect) and entry.name in EFFECT_NAMES:
        return entry.replace(name=words.render(EFFECT_NAMES[entry.name]))
    return entry


def entry_lines(words: Words, field: str, entries: Sequence[Entry], most: int = _MOST_LINES) -> str:
    """A title, and a line for each. Past `most` come only their names. Empty if there are none."""
    lines = [line_of(words, as_shown(words, each), with_description=False) for each in entries[:most]]
    others = words.series(words.name(each.name) for each in entries[most:])
    listed = "".join(f"\n· {line}" for line in [*lines, others] if line)
    return listed and words.about(_word(words, field), "").rstrip() + listed


def export(words: Words, sheet: D10Sheet) -> str:
    """The line is read back here, so that a warning can name whatever it fails to carry."""
    # `.st` would refuse the whole line for one name that it cannot read.
    line = ".st " + "; ".join(each for each in _exported(words, sheet) if _reads_back(each))
    back, wanted = _comparable(read_sheet(line).sheet), _comparable(sheet)
    left_out = dict.fromkeys(
        _word(words, field) or words.say("some numbers") for field in wanted if back[field] != wanted[field]
    )
    if not left_out:
        return line
    return f"{line}\n{WARNING_SIGN} " + words.say(
        "This line leaves out: {parts}", parts=words.series(left_out)
    )


def _reads_back(part: str) -> bool:
    scanned = scan_sheet(part)
    is_unheld = any(unheld_meaning(entry.name) for _, entry in scanned.entries.values())
    return not (scanned.warnings.count or is_unheld)


def _exported(words: Words, sheet: D10Sheet) -> Iterator[str]:
    standing = [each for each in sheet.abilities if find_trait(each.name) in DERIVED]
    stats = Stats(sheet.replace(abilities=standing, effects=[]))
    for key in (*ATTRIBUTES, *sheet.skills | dict.fromkeys(sheet.specialties, 0)):
        specialties = ",".join(map(escape_for_chat, sheet.specialties.get(key, ())))
        yield f"{Trait(key).name(words)} {stats.value(key)}" + (specialties and f"({specialties})")
    for trait in _other_numbers(sheet):  # after a colon, a minus is no change
        is_in_bounds = trait.field != "meters" or 0 <= trait.value(stats) <= sheet.meters[trait.key].max
        if is_in_bounds:
            yield f"{trait.name(words)}: {_amount(words, stats, trait)}"
    for each in standing:
        yield f"{escape_for_chat(each.name)} {stats.values[str(find_trait(each.name))]}"
    if sheet.willpower_spent:
        yield value_text(words, stats, Trait("willpower"))
    if (wounds := sheet.wounds).total:
        yield f"{wounds.bashing}B/{wounds.lethal}L/{wounds.aggravated}A"


def _comparable(sheet: D10Sheet) -> dict[str, object]:
    return dict(sheet) | {
        "attributes": dict.fromkeys(ATTRIBUTES, 1) | sheet.attributes,
        "skills": {skill: base for skill, base in sheet.skills.items() if base},
        "specialties": {skill: names for skill, names in sheet.specialties.items() if names},
    }


def _other_numbers(sheet: D10Sheet) -> Iterator[Trait]:
    if sheet.size != _USUAL.size:
        yield Trait("size")
    for field in ("custom", "meters"):
        yield from (Trait(name, field) for name in getattr(sheet, field))


def _word(words: Words, field: str) -> str:
    return words.say(FIELD_WORDS[field]) if FIELD_WORDS[field] else ""
