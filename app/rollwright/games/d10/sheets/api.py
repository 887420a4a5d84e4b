"""What can be asked about a sheet with no table. Odds import their rules when called, as those load numpy."""

from collections.abc import Container
from functools import cache, partial
from typing import Annotated

from rollwright.engine.jobs import Job
from rollwright.engine.routes import Routes
from rollwright.games.d10.checks.roll_kinds import LIGHT_POOL
from rollwright.games.d10.errors import D10Error
from rollwright.games.d10.reader.shapes import D10SheetReading, D10SheetText, D10StatedPurse
from rollwright.games.d10.rules import sheet_checks
from rollwright.games.d10.rules.checks import Check
from rollwright.games.d10.rules.damage import wounded
from rollwright.games.d10.rules.growth import price_growth
from rollwright.games.d10.rules.new_characters import judge_new
from rollwright.games.d10.rules.price_shapes import D10Build, D10Price
from rollwright.games.d10.rules.tags import TAGS
from rollwright.games.d10.rules.traits import ATTRIBUTES, DERIVED, FAMILIES, SKILLS
from rollwright.games.d10.rules.values import D10Derivation, D10Derived, Stats
from rollwright.games.d10.rules.vocabularies import CONDITIONS, STATES, Vocabulary
from rollwright.games.d10.sheets import text
from rollwright.games.d10.sheets.prices import price_with_text
from rollwright.games.d10.sheets.trait_names import ALIASES, names_of
from rollwright.shapes import Shape, open_set
from rollwright.text.words import LOCALES, words_for

SHEETS = Routes("/v1/d10", "d10 sheets")
_WILLPOWER = [D10Error.no_willpower]
_LIGHT_TEXT = 400


class D10Trait(Shape):
    """An attribute, a skill or a derived value."""

    id: str
    """What requests call it."""
    group: Annotated[str, open_set("physical", "mental", "social", "general", "defense")]
    """Its group."""
    family: bool
    """Whether only its branches are skills, with ids such as `crafts:cooking`."""
    names: dict[str, str]
    """Its name in each language, by locale."""
    aliases: list[str]
    """Other names that the sheet reader knows it by."""


class D10Term(Shape):
    """A condition, a state or a built-in tag."""

    id: str
    """What requests call it."""
    names: dict[str, str]
    """Its name in each language, by locale."""


class D10Traits(Shape):
    """Every trait, in the rulebook's order."""

    attributes: list[D10Trait]
    """The nine attributes."""
    skills: list[D10Trait]
    """The skills, and the two families of skills."""
    derived: list[D10Trait]
    """The values that follow from those and from bonuses."""
    conditions: list[D10Term]
    """The conditions, which are counted in points."""
    states: list[D10Term]
    """The states."""
    tags: list[D10Term]
    """The built-in tags of checks, besides the traits and the conditions."""


@SHEETS.query("GET /traits")
@cache
def list_d10_traits() -> D10Traits:
    """List the traits, conditions, states and tags, with their names in each language.

    These ids are what a sheet, a bonus and a check's `traits` use. The list is the same for every table, so
    read it once to label a character screen.
    """

    def listed(groups: dict[str, str]) -> list[D10Trait]:
        return [
            D10Trait(
                id=id, group=group, family=id in FAMILIES, names=names_of(id), aliases=ALIASES.get(id, [])
            )
            for id, group in groups.items()
        ]

    def terms(known: Vocabulary, left_out: Container[str] = ()) -> list[D10Term]:
        return [
            D10Term(id=id, names={locale: known.said(words_for(locale), id) for locale in LOCALES})
            for id in known.names
            if id not in left_out
        ]

    return D10Traits(
        attributes=listed(ATTRIBUTES),
        skills=listed(SKILLS),
        derived=listed(DERIVED),
        conditions=terms(CONDITIONS),
        states=terms(STATES),
        tags=terms(TAGS, {*ATTRIBUTES, *SKILLS, *CONDITIONS.names}),
    )


@SHEETS.query("POST /sheets/derive", with_text=text.derived_with_text)
def derive_d10_sheet(body: D10Derivation) -> D10Derived:
    """Work out a sheet's values, health and willpower.

    It gives what a stored character has as `derived`, with all bonuses counted, and stores nothing. With
    `damage`, it shows the sheet after taking that.
    """
    stats = Stats(body.sheet)
    return (wounded(stats, body.damage).stats if body.damage else stats).derived()


@SHEETS.query("POST /sheets/read", with_text=text.reading_with_text)
def read_d10_sheet(body: D10SheetText) -> Job[D10SheetReading]:
    """Read a pasted sheet.

    It takes the formats of SealDice, the rulebook, the forum's template and HKTRPG. Whatever is left out
    or in doubt gets a warning.
    """

    from rollwright.games.d10.reader.sheets import read_sheet  # its patterns would slow the client's import

    def read() -> D10SheetReading:
        reading = read_sheet(body.text, body.onto)
        return D10SheetReading(
            name=reading.name,
            sheet=reading.sheet,
            description=reading.description,
            purse=D10StatedPurse(**reading.purse) if reading.purse else None,
            warnings=reading.warnings,
        )

    return Job(read, body.onto is None and len(body.text) <= _LIGHT_TEXT)


@SHEETS.query("POST /prices", with_text=price_with_text)
def price_d10_sheet(body: D10Build) -> D10Price:
    """Judge a new character, or price growth.

    A sheet that breaks rules is still answered, and lists all its violations.
    """
    return price_growth(body.before, body) if body.before else judge_new(body.sheet, body.creation)


@SHEETS.query("POST /sheet-checks", _WILLPOWER, with_text=text.check_with_text)
def roll_d10_sheet_check(body: sheet_checks.D10SheetCheckRequest) -> sheet_checks.D10SheetCheckResult:
    """Roll a check or a save from a sheet, with its working.

    It needs no table: send the sheet, and the `traits` or the `save`. `parts` says where each die came from.
    Nothing is stored, so the caller takes any willpower that it spends off its own sheet.
    """
    check, parts = sheet_checks.plan_check(Stats(body.sheet), body, body.help_dice)
    with body.dice() as dice:
        return sheet_checks.D10SheetCheckResult(
            check=check, parts=parts, result=sheet_checks.resolve_if_rolled(check, dice)
        )


@SHEETS.query("POST /sheet-checks/odds", _WILLPOWER)
def get_d10_sheet_check_odds(body: sheet_checks.D10SheetCheck) -> Job[sheet_checks.D10SheetCheckOdds]:
    """Work out the odds of a check or a save from a sheet.

    It builds the pool just as the roll would, and gives that check and its working with the odds. No die is
    rolled.
    """
    return check_odds_job(Stats(body.sheet), body, body.help_dice)


def check_odds_job(
    stats: Stats, roll: sheet_checks.D10Roll, help_dice: int
) -> Job[sheet_checks.D10SheetCheckOdds]:
    from rollwright.games.d10.rules.sheet_odds import sheet_check_odds

    check, parts = sheet_checks.plan_check(stats, roll, help_dice)
    return Job(partial(sheet_check_odds, check, parts, roll.open), _is_light(check))


def _is_light(check: Check | None) -> bool:
    return check is None or check.size + check.bonus_successes <= LIGHT_POOL
