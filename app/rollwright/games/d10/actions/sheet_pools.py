"""Taking an extended action's pool from a character's sheet."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Any

from rollwright.engine.table import TableView
from rollwright.games.d10.actions.shapes import SheetTerms, StoredAction
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.errors import D10Error
from rollwright.games.d10.rules.actions import GIVEN_BY_A_SHEET, given_by
from rollwright.games.d10.rules.pools import Pool
from rollwright.games.d10.rules.sheet_checks import D10Part, D10Roll, plan_check
from rollwright.games.d10.rules.vocabularies import STATES
from rollwright.messages import msg
from rollwright.refusal import Refusal, bad_field
from rollwright.validation import validated

POOL_FIELDS = set(Pool.model_fields)
SHEET_FIELDS = set(SheetTerms.model_fields)
_WORKING = SHEET_FIELDS - {"character"}


@dataclass(frozen=True, slots=True)
class SheetPool:
    character: StoredCharacter
    roll: D10Roll
    given: dict[str, int]
    """The fields of `GIVEN_BY_A_SHEET`."""
    again: int
    """The lowest again value that its bonuses give, or 11."""
    parts: list[D10Part]

    def applied_to(self, action: StoredAction) -> StoredAction:
        """The action, rolling from this sheet on these terms from now on."""
        is_private = self.character.visibility == "private"
        return action.replace(
            **self.given,
            **self.roll.model_dump(include=_WORKING),
            character=self.character.id,
            private_sheet_of=self.character.owner if is_private else None,
        )


def chosen_sheet_pool(table: TableView, action: StoredAction, sent: dict[str, Any]) -> SheetPool:
    """The pool for the character and traits that were sent. The caller must be its owner or a GM.

    Fields that were left out come from the action, as the caller sees it. New traits drop its specialty.
    """
    terms = action.shown_to(table.viewer).model_dump(include=SHEET_FIELDS)
    if sent.get("traits", terms["traits"]) != terms["traits"]:
        terms["specialty"] = None
    terms |= sent
    if terms["character"] is None:
        detail = msg("`traits`, `specialty` and `modifier` are for a sheet: name a `character`.")
        raise bad_field(detail, "character")
    character = table.get(StoredCharacter, terms["character"], ("character",))
    table.require_owner(character, "character")
    if terms["traits"] is None:
        raise bad_field(msg("Name the `traits` that this character rolls."), "traits")
    return _sheet_pool(character, terms)


def own_sheet_pool(table: TableView, action: StoredAction, *, must_act: bool) -> SheetPool:
    """The pool for the action's own character. A caller who may not see the sheet gets a vague refusal."""
    character = table.load(StoredCharacter, str(action.character))
    if character:
        try:
            if must_act:
                require_can_work(character, action)
            return _sheet_pool(character, dict(action))
        except Refusal as refusal:
            if table.sees(character):
                refusal.place = None  # the request has no such field
                raise
    detail = msg("This action's character cannot roll it now: ask a GM, or name another or a `pool`.")
    raise Refusal(D10Error.cannot_roll, detail)


def require_can_work(character: StoredCharacter, action: StoredAction) -> None:
    character.require_can_act(stats := character.stats())
    stats.require_free_to("extended" if action.period.unit == "round" else "long_actions")


def require_no_own_pool(sent: Container[str]) -> None:
    for name in GIVEN_BY_A_SHEET:
        if name in sent:
            detail = msg("The sheet gives `{name}`: leave it out, or go without a `character`.", name=name)
            raise bad_field(detail, name)


def _sheet_pool(character: StoredCharacter, terms: dict[str, Any]) -> SheetPool:
    character.require_approved(("character",))
    roll = validated(D10Roll, {name: terms[name] for name in _WORKING}, is_new=False)
    check, parts = plan_check(character.stats(), roll.replace(again=11), tags=["extended"])
    if failing := next((part for part in parts if part.fails), None):
        state = STATES.names[failing.source]
        detail = msg("This character cannot do that now ({state}): end that first.", state=state)
        raise Refusal(D10Error.cannot_roll, detail, ("traits",))
    if check is None:
        detail = msg("An untrained mental skill rolls nothing: name other traits.")
        raise Refusal(D10Error.cannot_roll, detail, ("traits",))
    return SheetPool(character, roll, given_by(check), check.again, parts)
