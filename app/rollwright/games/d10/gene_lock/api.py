"""Opening and closing a character's gene lock, and a GM's changes to it."""

from collections.abc import Iterator

from rollwright.dice.sources import Dice
from rollwright.engine.commands import Outcome, Prepared, roll_if
from rollwright.engine.event_texts import SeenEvent, sentence
from rollwright.engine.event_types import scored_if_rolled
from rollwright.engine.events import TableDice
from rollwright.engine.routes import answered_as
from rollwright.engine.table import TableView
from rollwright.games.d10.characters.api import (
    CHARACTER_EVENTS,
    IN_PLAY,
    UNABLE_TO_ACT,
    D10CharacterChange,
    saved,
)
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.errors import D10Error
from rollwright.games.d10.growth.paying import booked
from rollwright.games.d10.health.rest import WITH_SAVES, score_saves
from rollwright.games.d10.health.text import saves_text
from rollwright.games.d10.rules.gene_lock import (
    NEVER_OPENED,
    D10GeneLock,
    D10GeneLockResult,
    D10GeneLockRoll,
    D10Strain,
    Proficiency,
    StageNumber,
    roll_gene_lock,
    stages,
)
from rollwright.games.d10.rules.gene_lock_opening import D10GeneLockChoice, attempted, plan_opening
from rollwright.games.d10.rules.rest import D10SaveRoll, after_pain_save, has_pain_save
from rollwright.games.d10.rules.upkeep import with_lock_closed
from rollwright.games.d10.rules.vitals import require_alive
from rollwright.games.d10.scenes.upkeep import strain_remarks
from rollwright.games.d10.sheets.prices import GAINS
from rollwright.messages import msg
from rollwright.refusal import Refusal, bad_field
from rollwright.shapes import Input
from rollwright.text.rolls import signed
from rollwright.text.words import Words, translatable


class D10GeneLockRequest(TableDice, D10GeneLockChoice):
    """How to open a gene lock, and the dice for its roll."""


class D10GeneLockClosing(TableDice):
    """The dice for the save against the pain of closing a gene lock."""


class D10GeneLockAdjustment(Input):
    """What to set. A field that is left out stays, but a new `stage` starts with no proficiency."""

    stage: StageNumber | None = None
    """The highest stage that it has opened."""
    proficiency: Proficiency | None = None
    """Its proficiency in that stage, up to the total that opens it."""
    chance: bool | None = None
    """Whether it may roll for free now."""


@answered_as("D10GeneLockTriedEvent")
class D10GeneLockTried(D10CharacterChange):
    """A character that has opened its gene lock, or tried to."""

    request: D10GeneLockRoll | None
    """The roll; null if it needed none."""
    result: D10GeneLockResult | None
    """What it rolled."""
    is_first: bool
    """Whether this stage has opened for the first time, for which the GM grants an extraordinary feat."""
    xp_lost: int
    """The stake of a forced attempt that failed."""
    strain: D10Strain | None
    """The harm of such a failure."""


@answered_as("D10GeneLockClosedEvent")
class D10GeneLockClosed(D10CharacterChange):
    """A character that has closed its gene lock."""

    strain: D10Strain
    """The harm that it did."""
    rolls: list[D10SaveRoll]
    """The save against `pain_to_save`, if there was one."""


def gene_lock_remarks(words: Words, lock: D10GeneLock) -> Iterator[str]:
    if lock.open:
        yield words.say("stage {stage} is open", stage=lock.open)
    if not lock.stage:
        yield words.say("never opened")
    elif lock.has_mastered(lock.stage):
        yield words.say("stage {stage} is mastered", stage=lock.stage)
    else:
        numbers = {"stage": lock.stage, "n": lock.proficiency, "most": stages()[lock.stage].opens_on}
        yield words.say("proficiency {n}/{most} in stage {stage}", **numbers)
    if lock.chance:
        yield words.say("it has a chance to open it")
    if lock.pain_due:
        yield words.say("{n} more pain, with a save when it rests or closes the lock", n=lock.pain_due)


def _lock(words: Words, event: SeenEvent[D10CharacterChange]) -> Iterator[str]:
    if character := event.data.character:
        yield from gene_lock_remarks(words, character.gene_lock or NEVER_OPENED)


def _attempt(words: Words, event: SeenEvent[D10GeneLockTried]) -> Iterator[str]:
    data = event.data
    if data.request and data.result:
        faces = " ".join(str(die.face) for die in data.result.dice)
        rolled = f"{len(data.result.dice)}d10 [{faces}]{signed(data.request.bonus)} = {data.result.total}"
        yield words.say("{rolled} against {needed}", rolled=rolled, needed=data.result.needed)
    if data.xp_lost:
        yield words.say(GAINS["xp"], amount=f"{-data.xp_lost:+}")
    if data.strain:
        yield from strain_remarks(words, data.strain)
    if data.is_first:
        yield words.say("the first time, so the GM grants an extraordinary feat")


def _tried_text(words: Words, event: SeenEvent[D10GeneLockTried]) -> str:
    has_failed = event.data.result and not event.data.result.success
    message = (
        translatable("{name} fails to open the gene lock")
        if has_failed
        else translatable("{name} opens the gene lock")
    )
    details = [_attempt] if has_failed else [_attempt, _lock]
    return sentence("character", message, *details, unnamed=CHARACTER_EVENTS.unnamed)(words, event)


def _closing(words: Words, event: SeenEvent[D10GeneLockClosed]) -> Iterator[str]:
    rolls, strain = event.data.rolls or [], event.data.strain
    yield saves_text(words, rolls)
    if strain:
        taken = max(strain.pain_to_save - sum(each.result.successes for each in rolls), 0)
        yield from strain_remarks(words, strain.replace(pain=strain.pain + taken))


TRIED = CHARACTER_EVENTS.with_text(
    "gene_lock_tried",
    D10GeneLockTried,
    _tried_text,
    public=(*CHARACTER_EVENTS.public, "result"),
    scorer=scored_if_rolled(roll_gene_lock, D10GeneLockRoll),
)
CLOSED = WITH_SAVES.with_text(
    "gene_lock_closed",
    D10GeneLockClosed,
    sentence("character", translatable("{name} closes the gene lock"), _closing, unnamed=WITH_SAVES.unnamed),
    scorer=score_saves,
)
ADJUSTED = CHARACTER_EVENTS(
    "gene_lock_adjusted", D10CharacterChange, translatable("The gene lock of {name} is changed"), _lock
)
_CANNOT_OPEN = [
    D10Error.gene_lock_closed,
    D10Error.gene_lock_open,
    D10Error.no_willpower,
    D10Error.cannot_afford,
]


def _with_a_way_to_open(table: TableView, character_id: str) -> StoredCharacter:
    require_alive((character := StoredCharacter.in_play(table, character_id)).stats())
    if not ((lock := character.gene_lock) and (lock.chance or lock.stage)):
        detail = msg("This gene lock has never opened: wait for a chance, which comes with mortal danger.")
        raise Refusal(D10Error.gene_lock_closed, detail)
    return character


def _with_a_lock_to_close(table: TableView, character_id: str) -> StoredCharacter:
    character = StoredCharacter.in_play(table, character_id)
    if not ((lock := character.gene_lock) and (lock.open or lock.pain_due)):
        raise Refusal(D10Error.gene_lock_closed, msg("This gene lock is closed already."))
    return character


@IN_PLAY.after(_with_a_way_to_open).command("POST /gene-lock/open", TRIED, [*UNABLE_TO_ACT, *_CANNOT_OPEN])
def open_d10_gene_lock(
    table: TableView, before: StoredCharacter, body: D10GeneLockRequest
) -> Prepared[D10GeneLockTried]:
    """Open a d10 character's gene lock, or roll to.

    With a `chance` it rolls for free, even while it is down. With none it opens a mastered stage, or with
    `force` stakes XP on a roll. What an open lock gives is an effect on the sheet, until it closes.
    """
    opening = plan_opening(before, body)

    def run(dice: Dice) -> Outcome[D10GeneLockTried]:
        character, result, strain = attempted(before, opening, dice)
        character = booked(before, character, "gene_lock")
        is_first = (
            bool(result and result.success) and opening.stage > (before.gene_lock or NEVER_OPENED).stage
        )
        fields = {"request": opening.roll, "result": result, "strain": strain, "is_first": is_first}
        return saved(
            table, D10GeneLockTried, character, xp_lost=before.purse.xp - character.purse.xp, **fields
        )

    return roll_if(opening.roll is not None, body, run)


@IN_PLAY.after(_with_a_lock_to_close, D10Error.gene_lock_closed).command("POST /gene-lock/close", CLOSED)
def close_d10_gene_lock(
    table: TableView, before: StoredCharacter, body: D10GeneLockClosing
) -> Prepared[D10GeneLockClosed]:
    """Close a d10 character's gene lock, and roll its save against the pain.

    If the lock has closed by itself, as with the scene, this rolls the save against its `pain_due`.
    """
    closed, upkeep = with_lock_closed(before)
    strain = upkeep.gene_lock_closed or D10Strain(pain=0, stamina_damage=0)
    strain = strain.replace(pain_to_save=(closed.gene_lock or NEVER_OPENED).pain_due)

    def run(dice: Dice) -> Outcome[D10GeneLockClosed]:
        character, rolls = after_pain_save(closed, dice)
        return saved(table, D10GeneLockClosed, character, strain=strain, rolls=rolls)

    return roll_if(has_pain_save(closed), body, run)


@IN_PLAY.command("POST /gene-lock/adjustments", ADJUSTED, [D10Error.gene_lock_open], minimum_role="gm")
def adjust_d10_gene_lock(
    table: TableView, before: StoredCharacter, body: D10GeneLockAdjustment
) -> Outcome[D10CharacterChange]:
    """Give a d10 character a chance to open its gene lock, or set its stage and proficiency.

    It is for a GM. Stage 3 has no roll, so this is how it is reached.
    """
    lock = before.gene_lock or NEVER_OPENED
    if body.stage not in (None, lock.stage):
        lock = lock.replace(proficiency=0)
    lock = lock.replace(**body.model_dump(exclude_none=True))
    if lock.open > lock.stage:
        raise Refusal(
            D10Error.gene_lock_open, msg("A higher stage is open: close the lock first."), ("stage",)
        )
    if lock.proficiency > (most := stages()[lock.stage].opens_on if lock.stage else 0):
        raise bad_field(msg("Proficiency in this stage goes up to {most}.", most=most), "proficiency")
    return saved(table, D10CharacterChange, before.replace(gene_lock=lock))
