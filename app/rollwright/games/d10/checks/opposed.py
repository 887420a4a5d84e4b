"""Opposed checks between two sheets, without state and at a table."""

from dataclasses import dataclass
from functools import partial

from rollwright.dice.sources import Dice
from rollwright.engine.characters import require_gm_for_faces
from rollwright.engine.commands import Outcome, Prepared, roll_if
from rollwright.engine.event_texts import SeenEvent, name_of
from rollwright.engine.event_types import EventType, scored_by
from rollwright.engine.events import TableDice
from rollwright.engine.jobs import Job
from rollwright.engine.resources import Id, RollVisibility
from rollwright.engine.routes import answered_as
from rollwright.engine.table import TableView
from rollwright.games.d10.characters.api import ALIVE, IN_PLAY, UNABLE_TO_ACT, to_save
from rollwright.games.d10.characters.shapes import StoredCharacter, dice_of
from rollwright.games.d10.checks.from_sheets import able_to_roll, after_rolling, help_for
from rollwright.games.d10.checks.roll_kinds import LIGHT_POOL
from rollwright.games.d10.checks.text import pool_dice, pool_remarks, successes
from rollwright.games.d10.errors import D10Error
from rollwright.games.d10.notation.writing import pool_notation
from rollwright.games.d10.rules import opposed_sheets as rules
from rollwright.games.d10.rules.checks import Opposition
from rollwright.games.d10.rules.sheet_checks import D10Attempt
from rollwright.games.d10.sheets.api import SHEETS
from rollwright.games.d10.sheets.text import working_text
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal, bad_field
from rollwright.shapes import MayBeAbsent, Shape
from rollwright.text.rolls import USUAL_LENGTH, first_that_fits, titled
from rollwright.text.words import Words

_OPPONENT = ("opponent",)
_SIDES = ("active", "passive")
_ERRORS = [*UNABLE_TO_ACT, D10Error.no_willpower]
_PLAIN = D10Attempt.model_construct()
_OPPONENTS_OWN_CHOICES = ("modifier", "bonus_successes", "willpower", "again", "tags", "specialty")
# A pool is public, so with a free choice of traits a player could read a private sheet one trait at a time.
_USUAL_PAIRS = [
    {"perception", "investigation"},
    {"perception", "empathy"},
    {"dexterity", "stealth"},
    {"dexterity", "athletics"},
    {"strength", "brawl"},
    {"strength", "athletics"},
    {"manipulation", "subterfuge"},
]


class D10CharacterOpposedCheck(Opposition):
    """A stored character's check against another's."""

    active: D10Attempt
    """What this character rolls. Help that waits for these traits is added, and used up."""
    opponent: Id
    """The character that resists."""
    passive: D10Attempt
    """What the opponent rolls. Only its owner or a GM sends more than `traits` or `save`."""
    visibility: RollVisibility | None = None
    """Who sees the roll. By default everyone, unless both characters are one member's and private."""


class D10CharacterOpposedCheckRequest(TableDice, D10CharacterOpposedCheck):
    """A stored character's check against another's, and the dice to roll it with."""


@answered_as("D10OpposedCheckEvent")
class D10CharacterOpposed(Shape):
    """An opposed check between two stored characters, and its result."""

    character: str
    """The id of the active character."""
    opponent: str
    """The id of the passive one."""
    request: rules.D10OpposedPools
    """The pools that it came to."""
    result: rules.D10OpposedOutcome
    """What they rolled."""
    parts: MayBeAbsent[rules.D10OpposedParts] = None
    """The working. Only for a caller who may see both characters."""


@dataclass(frozen=True, slots=True)
class _Told:
    names: dict[str, str]
    pools: rules.D10OpposedPools
    result: rules.D10OpposedOutcome
    parts: rules.D10OpposedParts | None

    def text(self, words: Words) -> str:
        winner = words.say("{side} wins", side=self.names[self.result.winner])
        if self.result.margin == 0:
            has_any = self.result.active and self.result.active.successes
            winner = words.aside(
                winner, [words.say("won on a tie") if has_any else words.say("nobody succeeded")]
            )
        title = titled(words, winner, self.pools.label)
        texts = (
            words.clauses([title, *(self._side(words, side, in_full) for side in _SIDES)])
            for in_full in (True, False)
        )
        return first_that_fits(texts, USUAL_LENGTH)

    def _side(self, words: Words, side: str, in_full: bool) -> str:
        pool, rolled = getattr(self.pools, side), getattr(self.result, side)
        working = working_text(words, getattr(self.parts, side)) if self.parts and in_full else ""
        if pool is None:
            return words.about(self.names[side], words.aside(words.say("fails with no roll"), [working]))
        score = words.aside(successes(words, rolled.successes), pool_remarks(words, pool, rolled))
        roll = " = ".join(filter(None, [working, pool_notation(pool)]))
        return words.about(self.names[side], f"{roll} {pool_dice(rolled) if in_full else '…'} → {score}")


def opposed_text(words: Words, event: SeenEvent[D10CharacterOpposed]) -> str:
    data = event.data
    names = {"active": name_of(words, event, data.character), "passive": name_of(words, event, data.opponent)}
    return _Told(names, data.request, data.result, data.parts).text(words)


def _with_text(words: Words, rolled: rules.D10OpposedSheetsResult, _: Shape) -> rules.D10OpposedSheetsResult:
    names = {"active": words.say("active side"), "passive": words.say("passive side")}
    return rolled.replace(text=_Told(names, rolled.check, rolled.result, rolled.parts).text(words))


OPPOSED = EventType(
    "d10.character.opposed",
    D10CharacterOpposed,
    opposed_text,
    public=("character", "opponent", "request", "result"),
    scorer=scored_by(rules.resolve_opposed_pools, rules.D10OpposedPools),
)


@SHEETS.query("POST /opposed-sheet-checks", [D10Error.no_willpower], with_text=_with_text)
def roll_d10_opposed_sheet_check(body: rules.D10OpposedSheetsRequest) -> rules.D10OpposedSheetsResult:
    """Roll one sheet's check against another's.

    It needs no table: each side has its `sheet`, and its `traits` or `save`. The active side rolls first, and
    a side that fails with no roll has no successes. Nothing is stored.
    """
    working = rules.plan_opposed_sheets(body)
    with body.dice() as dice:
        result = rules.resolve_opposed_pools(working.check, dice)
    return rules.D10OpposedSheetsResult(**dict(working), result=result)


@SHEETS.query("POST /opposed-sheet-checks/odds", [D10Error.no_willpower])
def get_d10_opposed_sheet_check_odds(body: rules.D10OpposedSheets) -> Job[rules.D10OpposedSheetsOdds]:
    """Work out the odds of one sheet's check against another's.

    It builds both pools just as the roll would, and gives each side's chance to win. No die is rolled.
    """
    return _odds_job(rules.plan_opposed_sheets(body))


@ALIVE.command("POST /opposed-checks", OPPOSED, _ERRORS)
def roll_d10_character_opposed_check(
    table: TableView, before: StoredCharacter, body: D10CharacterOpposedCheckRequest
) -> Prepared[D10CharacterOpposed]:
    """Roll a d10 character's check against another character's.

    The opponent is any character that the caller sees, or an NPC. Of a private one, others learn only the
    pool and the dice, and a player has it roll only a save or a usual pair, such as perception and
    investigation.
    """
    opponent = table.load(StoredCharacter, body.opponent)
    if not (opponent and opponent.npc and opponent.approved):
        opponent = table.get(StoredCharacter, body.opponent, _OPPONENT)
    if not table.controls(opponent):
        for name in _OPPONENTS_OWN_CHOICES:
            if getattr(body.passive, name) != getattr(_PLAIN, name):
                table.require_gm(msg("modify the roll of another member's character"), "passive", name)
    if not (table.sees(opponent) or body.passive.save or set(body.passive.traits or ()) in _USUAL_PAIRS):
        detail = msg(
            "These traits would tell of a private sheet: name a save or a usual pair, "
            "such as perception and investigation, or ask a GM to roll it."
        )
        raise Refusal(Error.forbidden, detail, ("passive", "traits"))
    require_gm_for_faces(table, body, [opponent])
    working = _plan(before, opponent, body)
    pools = working.check
    is_private = before.audience() == opponent.audience() == ("private", before.owner)

    def run(dice: Dice) -> Outcome[D10CharacterOpposed]:
        data = D10CharacterOpposed(
            character=before.id,
            opponent=opponent.id,
            request=pools,
            result=rules.resolve_opposed_pools(pools, dice),
            parts=working.parts,
        )
        characters = [
            after_rolling(before, body.active, help_for(before, body.active)) if pools.active else before,
            after_rolling(opponent, body.passive, []) if pools.passive else opponent,
        ]
        visibility = body.visibility or ("private" if is_private else "public")
        return Outcome(data, to_save(table, characters), visibility=visibility, owner=before.owner)

    return roll_if(bool(pools.active or pools.passive), body, run)


@IN_PLAY.query("POST /opposed-checks/odds", _ERRORS)
def get_d10_character_opposed_check_odds(
    table: TableView, character_id: str, body: D10CharacterOpposedCheck
) -> Job[rules.D10OpposedSheetsOdds]:
    """Preview a d10 character's check against another character's.

    It is open to any member who may see both sheets.
    """
    character = table.get(StoredCharacter, character_id)
    character.require_approved()
    return _odds_job(_plan(character, table.get(StoredCharacter, body.opponent, _OPPONENT), body))


def _plan(
    character: StoredCharacter, opponent: StoredCharacter, body: D10CharacterOpposedCheck
) -> rules.D10OpposedWorking:
    if opponent.id == character.id:
        raise bad_field(msg("A character cannot oppose itself: name another."), *_OPPONENT)
    opponent.require_approved(_OPPONENT)
    active, passive = (able_to_roll(character, body.active), body.active), (opponent.stats(), body.passive)
    return rules.plan_opposed(body, active, passive, dice_of(help_for(character, body.active)))


def _odds_job(working: rules.D10OpposedWorking) -> Job[rules.D10OpposedSheetsOdds]:
    from rollwright.games.d10.rules.sheet_odds import opposed_sheets_odds  # it loads numpy

    pools = filter(None, (working.check.active, working.check.passive))
    size = sum(pool.size + pool.bonus_successes for pool in pools)
    return Job(partial(opposed_sheets_odds, working), size <= LIGHT_POOL)
