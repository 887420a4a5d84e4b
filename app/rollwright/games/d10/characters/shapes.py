"""Characters of the d10 game: as they are stored, shown, made and edited."""

from typing import Self, get_args

from pydantic import Field

from rollwright.engine.characters import (
    AnyCharacter,
    CharacterPatchFields,
    Described,
    NewCharacterFields,
    usual_visibility,
)
from rollwright.engine.resources import Id, Owned, TablePage, Visibility
from rollwright.engine.viewers import Viewer
from rollwright.games.d10.errors import D10Error
from rollwright.games.d10.growth.ledger import Ledger
from rollwright.games.d10.prompts.shapes import MAX_PROMPTS, D10Prompt, StoredPrompt
from rollwright.games.d10.rules.attacks import Count, D10Guard
from rollwright.games.d10.rules.sheet_checks import MAX_HELP_DICE
from rollwright.games.d10.rules.sheet_patches import D10SheetPatch
from rollwright.games.d10.rules.sheets import Amount, D10Cost, D10Sheet
from rollwright.games.d10.rules.values import D10Derived, Stats
from rollwright.games.d10.rules.vitals import Vitals
from rollwright.games.d10.rules.wounds import State
from rollwright.messages import msg
from rollwright.refusal import Place, Refusal
from rollwright.shapes import IfAny, Input, Patch, Shape


class _Guarded(Input):
    guard: D10Guard = Field(default_factory=D10Guard)
    """What it spends on each attack on it, as far as it has any."""
    npc: bool = False
    """GM only: any player may attack an NPC."""


class NewD10Character(_Guarded, NewCharacterFields):
    """A character to make. Under `priced` bookkeeping, a player's is a draft until a GM approves it."""

    sheet: D10Sheet
    """Its sheet."""
    visibility: Visibility = Field(default_factory=usual_visibility)
    """`private` shows it to its owner and the GMs alone. It is the default with a `public_name`."""
    purse: D10Cost = Field(default_factory=D10Cost)
    """GM only: what it has to spend."""


class _Character(Owned, Vitals, _Guarded, Described):
    kind = "d10.character"

    approved: bool
    """False for a draft, which nobody can use."""
    imported: IfAny[bool] = False
    """Whether it came from another table."""
    combat: str | None = None
    """The active combat that it is in."""


class D10Character(_Character):
    """A character and its sheet."""

    derived: D10Derived
    """What follows from its sheet."""
    awake: bool
    """Whether it is conscious though it is down, because it paid willpower or regained some."""
    help_dice: int
    """The dice that helpers have waiting for its next check of the traits that they rolled."""
    prompts: list[D10Prompt] = []
    """The rolls and defences that it is asked for, the oldest first."""


class WaitingHelp(Shape):
    helper: str
    traits: list[str]
    """Their match keys, sorted."""
    dice: int


class StoredCharacter(AnyCharacter, _Character):
    """Who helps it and whom it helps are never shown, since either may be a private character."""

    help: list[WaitingHelp] = []
    helping: str | None = None
    """The last character that it helped."""
    prompts: list[StoredPrompt] = []
    ledger: IfAny[Ledger | None] = None
    bought: IfAny[dict[str, str]] = Field(default_factory=dict)
    """By the id of an entry of the catalogue, the name of its copy on the sheet."""

    def shown_to(self, viewer: Viewer) -> D10Character:
        return D10Character.model_construct(
            **{name: getattr(self, name) for name in _Character.model_fields},
            derived=self.stats().derived(),
            awake=self.is_awake,
            prompts=[D10Prompt.part_of(each) for each in self.prompts],
            help_dice=dice_of(self.help),
        )

    def listed_status(self) -> str:
        return Stats(self.sheet).state if self.approved else "draft"

    @classmethod
    def listed_statuses(cls) -> list[str]:
        return ["draft", *get_args(State)]

    def partners(self) -> list[tuple[str, str]]:
        return [] if self.combat is None else [("d10.combat", self.combat)]

    def invariants(self) -> dict[str, bool]:
        counts = {
            name: getattr(self, name) >= 0 for name in ("awake_minutes", "rested_minutes", "copies_made")
        }
        return counts | {
            "help": all(each.dice > 0 for each in self.help),
            "prompts": len({each.id for each in self.prompts}) == len(self.prompts) <= MAX_PROMPTS
            and all((each.roll is None) != (each.attacker is None) for each in self.prompts),
        }

    @property
    def has_been_played(self) -> bool:
        """Here or at another table. If so, it is no longer held to the terms of a new character."""
        return self.approved or self.imported

    def without_prompts(self) -> Self:
        return self.replace(prompts=[]) if self.prompts else self

    def require_in_no_combat(self, place: Place | None = None) -> None:
        if self.combat:
            detail = msg("This character is in a combat: have a GM take it out first.")
            raise Refusal(D10Error.in_combat, detail, place)


SAVED_ROLLS = "saved_rolls"
"""Their key in a character's `metadata`."""


def saved_rolls(character: StoredCharacter) -> dict[str, str]:
    """A program may have put anything under that key."""
    saved = character.metadata.get(SAVED_ROLLS)
    items = saved.items() if isinstance(saved, dict) else ()
    return {name: roll for name, roll in items if isinstance(roll, str)}


def dice_of(waiting: list[WaitingHelp]) -> int:
    return min(sum(each.dice for each in waiting), MAX_HELP_DICE)


class D10CharacterList(TablePage[D10Character]):
    """A table's d10 characters."""


class D10GuardPatch(Patch):
    """Changes to what a character spends on each attack on it."""

    willpower: bool | None = None
    """Whether to spend 1 willpower for 3 more defence."""
    successes: Count | None = None
    """How many defence successes to use; null for all."""


class D10CostPatch(Patch):
    """The amounts to set."""

    xp: Amount | None = None
    """Experience points."""
    points: Amount | None = None
    """Reward points."""
    branches: Amount | None = None
    """Branches, counted in D."""


class D10CharacterPatch(CharacterPatchFields):
    """Changes to a character."""

    sheet: D10SheetPatch | None = None
    """Changes to its sheet. Once a `priced` table has approved it, its owner only spends and takes harm."""
    guard: D10GuardPatch | None = None
    """Changes to its guard."""
    visibility: Visibility | None = None
    """Who sees it from now on. Past events stay as they were."""
    owner: Id | None = None
    """GM only: the member who plays it."""
    purse: D10CostPatch | None = None
    """GM only."""
