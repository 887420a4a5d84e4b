"""Extended actions: as they are stored, shown, made and edited."""

from collections.abc import Callable
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from rollwright.engine.members import Member
from rollwright.engine.resources import Id, Owned, Resource, TablePage, Tagged, TagsPatch, Visibility
from rollwright.engine.viewers import Viewer
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.rules.actions import ActionState, ActionTerms, Deadline, Pace
from rollwright.games.d10.rules.pools import Again, Dc, PoolSize, SuccessModifier
from rollwright.games.d10.rules.sheet_checks import Modifier, RolledTraits
from rollwright.messages import msg
from rollwright.shapes import Input, Label, Name, field_error

MAX_COLLABORATORS = 100
Collaborators = Annotated[list[Id], Field(max_length=MAX_COLLABORATORS)]
_NO_WORKING = dict.fromkeys(("traits", "specialty", "modifier"))


class Period(Input):
    """How long one roll takes in the story."""

    amount: int = Field(default=1, ge=1, le=10_000)
    """How many units."""
    unit: Literal["round", "minute", "hour", "day", "week", "month"] = "round"
    """The unit."""
    label: Label | None = None
    """What texts call one period, such as "scene"."""


class SheetTerms(Input):
    character: Id | None = None
    """The d10 character from whose sheet the periods are rolled, in place of `pool`."""
    traits: RolledTraits | None = None
    """With a character: the ids of one or two attributes, or of one attribute and one skill."""
    specialty: Name | None = None
    """With a character: it adds a die if the sheet has it, and halves the skill if not."""
    modifier: Modifier | None = None
    """With a character: dice to add or, if negative, to take away."""


def _without_a_character() -> Visibility:
    return "public"


class NewAction(Tagged, SheetTerms, ActionTerms):
    """An extended action to start, with either a `pool`, or a `character` and `traits`."""

    pool: PoolSize | None = None  # type: ignore[assignment]
    """How many d10 to roll. 0 or less rolls one chance die."""
    name: Name
    """What is being done."""
    blunders: bool = Field(default_factory=bool)
    """Whether it can be blundered. The default is the table's setting, from which only a GM departs."""
    period: Period = Period()
    """How long one roll takes."""
    interruptible: bool = True
    """Whether it can be paused."""
    visibility: Visibility = Field(default_factory=_without_a_character)
    """`private` shows it to its owner and the GMs alone. By default it is its character's, or else public."""
    owner: Id | None = None
    """GM only: the member who owns it. By default, the caller."""
    locked: bool | None = None
    """GM only: whether its owner must roll it as it stands. By default, true if a GM makes it."""
    collaborators: Collaborators = []
    """The ids of the members who may roll it too. A private action has none."""

    @model_validator(mode="after")
    def _has_a_pool_or_a_sheet(self) -> Self:
        if (self.pool is None) == (self.character is None):
            raise field_error(msg("Send either `pool`, or `character` and `traits`."), "pool")
        return self


class _Action(Owned, SheetTerms, ActionState):
    kind = "d10.extended_action"
    noun = msg("action")

    name: Name
    """What is being done."""
    period: Period
    """How long one roll takes."""
    locked: bool
    """If true, only a GM changes the pool, resumes, restarts or deletes."""
    restart_of: str | None = None
    """The action that this one starts again."""
    collaborators: Collaborators = []
    """The members who may roll it, besides its owner."""


class Action(_Action):
    """An extended action.

    With a `character`, `pool`, `bonus_successes` and `lost_successes` are the last that its sheet gave.
    If that sheet is private, `traits`, `specialty` and `modifier` are null in events, and for those who
    may not see it.
    """


class StoredAction(_Action):
    private_sheet_of: Id | None = None
    """The owner of its character, if that was private when it was last rolled or named."""

    def shown_to(self, viewer: Viewer) -> Action:
        shown = Action.part_of(self)
        is_seen = self.private_sheet_of is None or viewer.sees("private", self.private_sheet_of)
        return shown if is_seen else shown.replace(**_NO_WORKING)

    def with_names(self, load: Callable[[type[Resource], str], Any]) -> Action:
        character = load(StoredCharacter, self.character) if self.character else None
        members = (load(Member, each) for each in self.collaborators)
        # A private sheet hides an edit's traits from others. Once it is deleted, they must be left out here.
        working = _NO_WORKING if self.private_sheet_of and not character else {}
        return Action.part_of(self).replace(
            **working,
            character=character and character.name,
            collaborators=[member.name for member in members if member],
        )

    def listed_status(self) -> str:
        return self.status

    def invariants(self) -> dict[str, bool]:
        goes_on = self.under_way and not self.ending_at(self.successes, self.ones, self.periods_elapsed)
        counts = {name: getattr(self, name) >= 0 for name in ("successes", "ones", "periods_elapsed")}
        return counts | {
            "status": goes_on or self.status in ("completed", "blundered", "expired", "abandoned"),
            "traits": (self.traits is None) == (self.character is None),
            "collaborators": self.visibility == "public" or not self.collaborators,
        }


class ActionList(TablePage[Action]):
    """A table's extended actions."""


class PoolChanges(Input):
    pool: PoolSize | None = None
    """How many d10 to roll."""
    again: Again | None = None
    """A die that shows this or more earns another die."""
    bonus_successes: SuccessModifier | None = None
    """Added to each roll that has a success."""
    lost_successes: SuccessModifier | None = None
    """Taken off each roll."""


class ActionPatch(TagsPatch, SheetTerms, PoolChanges):
    """Changes to an extended action. With a null `character` it goes back to a plain pool."""

    name: Name | None = None
    """What is being done."""
    dc: Dc | None = None
    """The DC is fixed: any other value is `dc_locked`."""
    deadline_periods: Deadline | None = None
    """GM only: the periods allowed, counted from the action's start. Null lifts the deadline."""
    collaborators: Collaborators | None = None
    """The whole list of members who may roll it too; for a GM if it is locked."""
    pace: Pace | None = None
    """GM only. The progress is kept."""
    step_dc: Dc | None = None
    """GM only: the successes that a roll needs at the repeated pace."""
    locked: bool | None = None
    """GM only: whether its owner must roll it as it stands."""
    owner: Id | None = None
    """GM only: the member who owns it."""
    visibility: Visibility | None = None
    """Who sees it from now on; for a GM if it is locked. Past events stay as they were."""
