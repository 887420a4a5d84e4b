"""A stored character's use of an ability or a manoeuvre on others."""

from functools import partial
from typing import Self

from pydantic import Field, model_validator

from rollwright.dice.sources import Dice
from rollwright.engine.characters import require_gm_for_faces
from rollwright.engine.commands import Outcome, Prepared, roll_if
from rollwright.engine.event_types import EventType
from rollwright.engine.events import TableDice
from rollwright.engine.jobs import Job
from rollwright.engine.resources import Id
from rollwright.engine.table import TableView
from rollwright.games.d10.characters.api import IN_PLAY, UNABLE_TO_ACT
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.rules.attacks import D10Defense
from rollwright.games.d10.rules.use_requests import MAX_TARGETS, D10UseOdds, D10UseOptions
from rollwright.games.d10.uses.api import USE_ERRORS, use_odds_job
from rollwright.games.d10.uses.events import (
    PUBLIC_OF_A_TARGET,
    PUBLIC_OF_AN_ACTION,
    D10CharacterUsed,
    D10UseTarget,
    about_a_target,
    about_the_action,
    score_use,
)
from rollwright.games.d10.uses.table_use import TableUse, able_to_act, action_of, open_targets, require_others
from rollwright.games.d10.uses.text import use_text
from rollwright.messages import msg
from rollwright.refusal import Place
from rollwright.shapes import field_error

_ERRORS = [*UNABLE_TO_ACT, *USE_ERRORS]


class D10CharacterUse(D10UseOptions):
    """One stored character's use of an ability or a manoeuvre."""

    targets: list[Id] = Field(default_factory=list, max_length=MAX_TARGETS, fail_fast=True)
    """The targets' ids, in the order in which they roll. The user may be one, unless it attacks."""
    defense: D10Defense | None = None
    """GM only. For each target, a field that is sent replaces what its guard and its combat would give."""

    @model_validator(mode="after")
    def _each_target_once(self) -> Self:
        for at, target in enumerate(self.targets):
            if target in self.targets[:at]:
                raise field_error(msg("This target is named twice: name it once."), "targets", at)
        return self

    def places(self) -> dict[str, Place]:
        return {target: ("targets", at) for at, target in enumerate(self.targets)}


class D10CharacterUseRequest(TableDice, D10CharacterUse):
    """A use, and the dice to roll it with."""


USED = EventType(
    "d10.character.used",
    D10CharacterUsed,
    use_text,
    public=(
        *("user", "ability", "weapon", "is_attack", "request", "result", *PUBLIC_OF_AN_ACTION),
        *(f"targets.{path}" for path in ("character", "affected", *PUBLIC_OF_A_TARGET)),
    ),
    scorer=score_use,
)


@IN_PLAY.after(able_to_act).command("POST /uses", USED, _ERRORS)
def use_d10_ability(
    table: TableView, user: StoredCharacter, body: D10CharacterUseRequest
) -> Prepared[D10CharacterUsed]:
    """Use an ability or a manoeuvre of a d10 character, on up to 100 targets.

    It pays the costs, rolls the check or the attacks and each save, and changes the sheets, in one event.
    What can harm another player's character needs `player_vs_player`.
    """
    table.require_gm_to_change({"defense": None}, {"defense": body.defense})
    action = action_of(user, body, body.ability, body.weapon)
    require_others(user, action, body.places())
    targets = open_targets(table, action, body.places())
    require_gm_for_faces(table, body, targets)
    use = TableUse(table, user, action, body, targets, dict.fromkeys(body.targets, body.defense))
    return roll_if(use.has_dice, body, partial(use_outcome, use))


@IN_PLAY.query("POST /uses/odds", _ERRORS)
def get_d10_character_use_odds(table: TableView, character_id: str, body: D10CharacterUse) -> Job[D10UseOdds]:
    """Preview a d10 character's use of an ability or a manoeuvre.

    It is open to any member who may see the user's sheet and every target's.
    """
    user = table.get(StoredCharacter, character_id)
    targets = [table.get(StoredCharacter, target, place) for target, place in body.places().items()]
    for target, place in zip(targets, body.places().values(), strict=True):
        target.require_approved(place)
    action = action_of(user, body, body.ability, body.weapon)
    require_others(user, action, body.places())
    use = TableUse(table, user, action, body, targets, dict.fromkeys(body.targets, body.defense))
    return use_odds_job(use.plan)


def use_outcome(use: TableUse, dice: Dice) -> Outcome[D10CharacterUsed]:
    done, action, roll = use.roll(dice), use.plan.action, use.plan.roll
    ability, is_public = (
        action.main.ability.name if action.main.ability else None,
        use.user.visibility == "public",
    )
    data = D10CharacterUsed(
        user=use.user.id,
        ability=ability if is_public else None,
        private_ability=None if is_public else ability,
        weapon=action.weapon_name if is_public else None,
        is_attack=action.weapon is not None,
        request=roll.check if roll else None,
        result=done.used.result,
        parts=roll.parts if roll else [],
        targets=[
            D10UseTarget(
                character=target.id,
                rolls=hit.rolls,
                affected=hit.margin > 0,
                dealt=hit.dealt,
                margin=hit.margin,
                **about_a_target(target, hit),
            )
            for target, hit in zip(use.targets, done.used.hits, strict=True)
        ],
        **about_the_action(use, done),
    )
    return use.outcome(data, done.save)
