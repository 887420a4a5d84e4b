"""A whole character as a text that the reader reads back, and a blank one to fill in."""

from collections.abc import Iterable, Iterator

from rollwright.games.d10.field_words import FIELD_WORDS
from rollwright.games.d10.lines.writing import Writer, line_of
from rollwright.games.d10.reader.lists import LINE_BREAK
from rollwright.games.d10.reader.titles import title_in
from rollwright.games.d10.rules.sheets import USUAL_SIZE, D10Cost, D10Meter, D10Sheet
from rollwright.games.d10.rules.traits import ATTRIBUTE_GROUPS, ATTRIBUTES, NAMES, SKILL_GROUPS
from rollwright.games.d10.rules.values import Stats
from rollwright.games.d10.sheets.prices import price_notation
from rollwright.text.words import Words, escape_for_chat


def sheet_text(
    words: Words, name: str, description: str | None, sheet: D10Sheet, purse: D10Cost, saved_rolls: str = ""
) -> str:
    """Every line has a title, so a text that a chat service splits can be sent back part by part."""
    writer = Writer(words)
    abilities = [each.replace(description=_on_one_line(each.description)) for each in sheet.abilities]
    values: list[tuple[str, Iterable[str | None]]] = [
        ("whole", [escape_for_chat(name)]),
        # It is in the first part, since a player brings a purse only with a new character.
        ("purse", [price_notation(purse) if purse != D10Cost() else None]),
        ("description", [_on_one_line(description)]),
        ("creature", [words.say("undead") if sheet.undead else None]),
        ("attributes", ["; ".join(_attributes(words, sheet))]),
        ("skills", ["; ".join(_skills(writer, sheet))]),
        ("numbers", ["; ".join(f"{writer.quoted(name)}: {value}" for name, value in sheet.custom.items())]),
        ("pool", [pool_text(writer, *each) for each in sheet.meters.items()]),
        ("ability", [line_of(words, each) for each in abilities]),
        ("weapon", [line_of(words, each) for each in sheet.weapons]),
        ("effect", [line_of(words, each) for each in sheet.effects]),
        ("conditions", [words.series(_conditions(writer, sheet))]),
        ("state", ["; ".join(_state(words, sheet))]),
        ("rolls", [saved_rolls]),
    ]
    return "\n".join(
        words.about(title_in(words, title), each) for title, lines in values for each in lines if each
    )


def blank_text(words: Words) -> str:
    def fields(names: Iterable[str]) -> str:
        return "; ".join(words.about(each, "") for each in names).rstrip()

    groups = [*ATTRIBUTE_GROUPS.values(), *SKILL_GROUPS.values()]
    rows = [
        [words.say("title|Name")],
        [title_in(words, "description")],
        *([words.render(name) for name in group.values()] for group in groups),
        [words.render(NAMES[each]) for each in ("size", "armor")],
        *([title_in(words, each)] for each in ("pool", "feats", "weapon")),
    ]
    return "\n".join(map(fields, rows))


def _on_one_line(description: str | None) -> str | None:
    return description and escape_for_chat(LINE_BREAK.join(description.splitlines()))


def _attributes(words: Words, sheet: D10Sheet) -> Iterator[str]:
    yield from (f"{words.render(NAMES[each])} {sheet.attributes.get(each, 1)}" for each in ATTRIBUTES)
    if sheet.size != USUAL_SIZE:
        yield f"{words.render(NAMES['size'])} {sheet.size}"


def _skills(writer: Writer, sheet: D10Sheet) -> Iterator[str]:
    for skill in sheet.skills | sheet.specialties:
        family, _, branch = skill.partition(":")
        name = writer.words.render(NAMES[family]) + (branch and f"-{writer.quoted(branch)}")
        specialties = ",".join(map(writer.quoted, sheet.specialties.get(skill, ())))
        yield f"{name} {sheet.skills.get(skill, 0)}" + (specialties and f"({specialties})")


def pool_text(writer: Writer, name: str, meter: D10Meter, *, is_on_a_sheet: bool = True) -> str:
    """Only a sheet gives a formula its numbers."""
    most = max(meter.max, 0)  # earlier releases stored any two numbers
    parts = [
        writer.quoted(name),
        (is_on_a_sheet or not meter.formula) and f"{min(max(meter.current, 0), most)}/{most}",
        meter.formula and f"= {writer.formula(meter.formula)}",
        meter.refill != "never" and writer.words.say(FIELD_WORDS[f"refill={meter.refill}"]),
    ]
    return " ".join(each for each in parts if each)


def _conditions(writer: Writer, sheet: D10Sheet) -> Iterator[str]:
    for condition, points in sheet.conditions.items():
        name = writer.word("condition", condition)
        yield f"{name} {points.fixed}" if points.fixed else ""
        yield f"{name} {points.stacking} {writer.word('keyword', 'stacks')}" if points.stacking else ""


def _state(words: Words, sheet: D10Sheet) -> Iterator[str]:
    if sheet.willpower_spent:
        stats = Stats(sheet)
        yield f"{words.render(NAMES['willpower'])} {stats.willpower_left}/{stats.values['willpower']}"
    if (wounds := sheet.wounds).total:
        yield f"{wounds.bashing}B/{wounds.lethal}L/{wounds.aggravated}A"
