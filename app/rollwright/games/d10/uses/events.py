"""The event of a use, the parts that it shares with that of an attack, and how its rolls are scored again."""

from collections.abc import Iterable
from typing import Any

from pydantic import Field

from rollwright.dice.sources import Dice
from rollwright.engine.event_types import Json, scored_if_rolled
from rollwright.engine.routes import answered_as
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.rules.checks import Check, CheckResult, resolve_check
from rollwright.games.d10.rules.damage import D10DamageStep
from rollwright.games.d10.rules.looks import looks_of
from rollwright.games.d10.rules.manoeuvres import D10ManoeuvreChoice
from rollwright.games.d10.rules.parts import D10Part
from rollwright.games.d10.rules.use_results import D10Changes, D10TargetRoll
from rollwright.games.d10.rules.uses import Hit
from rollwright.games.d10.rules.wounds import Condition, D10Wounds
from rollwright.games.d10.uses.table_use import Done, TableUse
from rollwright.shapes import IfAny, MayBeAbsent, Shape

_score_one = scored_if_rolled(resolve_check, Check)
PUBLIC_OF_AN_ACTION = ("manoeuvres", "user_changes", "gene_lock_chances")
PUBLIC_OF_A_TARGET = (
    *("rolls.purpose", "rolls.request", "rolls.result", "rolls.sure_successes"),
    *("dealt", "condition", "dead", "visible", "changes"),
)


class AboutTheAction(Shape):
    manoeuvres: IfAny[list[D10ManoeuvreChoice]] = Field(default_factory=list)
    """The manoeuvres, with the levels that they came to."""
    user_changes: MayBeAbsent[D10Changes] = None
    """What it paid and came under, if anything, and if it is public."""
    private_user_changes: MayBeAbsent[D10Changes] = None
    """The same, if it is private. Shown as `parts` is."""
    gene_lock_chances: MayBeAbsent[list[str]] = None
    """The ids of the public characters to whom it gave a chance to open the gene lock."""


class AboutATarget(Shape):
    condition: Condition
    """What others can tell of its wounds afterwards."""
    dead: bool = False
    """Whether it is dead, which everyone sees."""
    visible: IfAny[list[str]] = Field(default_factory=list)
    """The ids of its states and conditions that everyone sees, such as `prone` and `burning`."""
    steps: IfAny[list[D10DamageStep]] = Field(default_factory=list)
    """Each protection that changed the damage, in order. Shown as `parts` is."""
    changes: MayBeAbsent[D10Changes] = None
    """What changed on its sheet, if it is public."""
    private_changes: MayBeAbsent[D10Changes] = None
    """The same, if it is private. Shown as `parts` is."""


class D10UseTarget(AboutATarget):
    """What a use did to one character."""

    character: str
    """Its id."""
    rolls: list[D10TargetRoll]
    """Any attack on it and its saves, in the order of their dice."""
    affected: bool
    """Whether there was a margin."""
    dealt: D10Wounds
    """The damage that got through its protections."""
    margin: MayBeAbsent[int] = None
    """The user's successes that count, less its save. Shown as `parts` is."""


@answered_as("D10UseEvent")
class D10CharacterUsed(AboutTheAction):
    """A use of an ability or a manoeuvre, and what it did."""

    user: str
    """The user's id."""
    ability: str | None
    """The ability's name; null for a manoeuvre or a plain attack, or if the user is private."""
    weapon: str | None
    """The weapon's name; null if it has none, or if the user is private."""
    is_attack: bool
    """Whether it attacks each target."""
    request: Check | None
    """The user's one check for all the targets; null if it attacks each, or rolls nothing."""
    result: CheckResult | None
    """What that rolled."""
    targets: list[D10UseTarget]
    """One for each target, in order."""
    parts: MayBeAbsent[list[D10Part]] = None
    """The working of `request`. Only for a caller who may see every character in the event."""
    private_ability: MayBeAbsent[str] = None
    """The ability's name, if the user is private. Shown as `parts` is."""


def about_the_action(use: TableUse, done: Done) -> dict[str, Any]:
    fields: dict[str, Any] = {
        "manoeuvres": use.plan.action.manoeuvres,
        "gene_lock_chances": done.gene_lock_chances,
    }
    if (sheet := done.used.user).is_eventful:
        fields["user_changes" if use.user.visibility == "public" else "private_user_changes"] = (
            sheet.changes()
        )
    return fields


def about_a_target(target: StoredCharacter, hit: Hit, *, with_changes: bool = True) -> dict[str, Any]:
    fields = vars(looks_of(hit.sheet.stats)) | {"steps": hit.steps}
    if with_changes:
        fields["changes" if target.visibility == "public" else "private_changes"] = hit.sheet.changes()
    return fields


def score_use(data: Json, dice: Dice, _: Json | None) -> Json:
    own = _score_one(data, dice, None)
    return own | {"targets": [{"rolls": _scored(each["rolls"], dice)} for each in data["targets"]]}


def score_attack(data: Json, dice: Dice, _: Json | None) -> Json:
    own = _score_one(data, dice, None)
    return own | {"rolls": _scored(data["rolls"], dice)} if data.get("rolls") else own


def _scored(rolls: Iterable[Json], dice: Dice) -> list[Json]:
    return [_score_one(roll, dice, None) for roll in rolls]
