"""Checking one event: its secret, its dice and its score."""

from typing import Any, Literal

from pydantic import BaseModel

from rollwright.dice.finding import dice_in
from rollwright.dice.sources import Dice, ManualDice, commitment_to, committed_dice
from rollwright.engine.event_types import Json, Mismatch
from rollwright.engine.game import Game, game_of, roll_kinds
from rollwright.tables.event_types import EVENT_TYPES
from rollwright.tables.models.commands import TYPED_ROLL
from rollwright.tables.models.tables import TABLE_RESTORED
from rollwright.text.quoting import quoted
from rollwright.verifier.faults import blaming, require_same

Verdict = Literal["checked", "dice_only", "hidden", "physical", "no_roll"]

MOST_SIDES = 2**32


def check_event(event: Json | BaseModel) -> Verdict:
    """Check one event by itself, or raise `BadEvent`. For a reveal, the roll in it is checked.

    Whether its commitment is the one that the table showed beforehand is for the caller to compare.
    """
    fields = event.model_dump(mode="json") if isinstance(event, BaseModel) else event
    with blaming(fields.get("seq", 0)):
        return check_roll(revealed_in(fields) if fields["type"] == "event.revealed" else fields)


def revealed_in(reveal: Json) -> Json:
    """The copy in an `event.revealed`, as an event."""
    return {**reveal["data"], "data": reveal["data"]}


def check_roll(event: Json, earlier_subject: Json | None = None) -> Verdict:
    proof = event["proof"]
    if event["type"] == "hidden":
        return "no_roll" if proof is None else "hidden"
    data, game, version = event["data"], game_of_event(event), event["rules_version"]
    scorer = EVENT_TYPES[event["type"]].scorer if game else None
    # The rules' order of dice must not depend on the order of a document's keys.
    shown = dice_in(data, ("results", "result", *game.dice_fields) if game and scorer else None)

    if proof is not None:
        _check_faces(shown, _dice_of(proof))
    elif _says_committed(data):
        raise Mismatch("its dice are marked as committed, but it has no proof")
    if type(version) is not int or version < 1:
        raise Mismatch(f"there is no `rules_version` {quoted(version)}")
    if event["type"] == TABLE_RESTORED.name:
        if proof is None or shown:
            raise Mismatch("a restore must have a proof, and no dice")
        return "no_roll"
    if game and game.rules_version_meant_by(version) != game.rules_version:
        scorer = None
    if scorer:
        dice = ManualDice([die["face"] for die in shown]) if proof is None else _dice_of(proof)
        require_same(data, scorer(data, dice, earlier_subject), "/data")
    if proof is None:
        return "physical" if shown else "no_roll"
    return "checked" if scorer else "dice_only"


def game_of_event(event: Json) -> Game | None:
    """None for an event of no game, or one that only a newer server knows."""
    if event["type"] != TYPED_ROLL.name:
        return game_of(event["type"]) if event["type"] in EVENT_TYPES else None
    kinds = [each["kind"] for each in event["data"]["results"]]
    return game_of(kinds[0]) if all(kind in roll_kinds() for kind in kinds) else None


def _dice_of(proof: Json) -> Dice:
    secret = bytes.fromhex(proof["secret"])
    if len(secret) != 32 or commitment_to(secret) != proof["commitment"]:
        raise Mismatch("its secret is not the one that was committed to")
    if not isinstance(proof["client_seed"], str):
        raise Mismatch("its client seed is not text")
    return committed_dice(secret, proof["client_seed"])


def _check_faces(shown: list[Json], dice: Dice) -> None:
    for number, die in enumerate(shown, 1):
        sides = die["sides"]
        if type(sides) is not int or not 1 <= sides <= MOST_SIDES:
            raise Mismatch(f"die {number} has {quoted(sides)} sides")
        [face] = dice.roll(1, sides)
        if die["face"] != face:
            raise Mismatch(
                f"die {number}, a d{sides}, shows {quoted(die['face'])}, but the proof gives {face}"
            )


def _says_committed(value: Any) -> bool:
    if isinstance(value, list):
        return any(map(_says_committed, value))
    return isinstance(value, dict) and (
        value.get("source") == "committed" or _says_committed([value.get("result"), value.get("results")])
    )
