"""The game's events, and the kinds of resource that they change."""

from rollwright.engine.edit_texts import changes
from rollwright.engine.event_texts import Detail, reason, sentence
from rollwright.engine.event_types import D, EventType, event_types_in
from rollwright.games.d10 import character_events, combat_events, rolls
from rollwright.games.d10.models.action_events import (
    ActionAdjusted,
    ActionChange,
    ActionEdit,
    ActionResumed,
    ActionRolled,
)
from rollwright.games.d10.models.actions import StoredAction
from rollwright.games.d10.models.characters import StoredCharacter
from rollwright.games.d10.models.checks import CheckRoll, OpposedRoll
from rollwright.games.d10.models.combats import StoredCombat
from rollwright.games.d10.scorers import score_periods
from rollwright.games.d10.text import actions as text
from rollwright.text.words import translatable


def _of_action(name: str, data: type[D], message: str, *details: Detail) -> EventType[D]:
    words = sentence("action", message, *details, text.progress)
    return EventType(f"{StoredAction.kind}.{name}", data, words, "action", ("action", "request"))


CHECK = rolls.CHECK.event_type(CheckRoll)
OPPOSED_CHECK = rolls.OPPOSED_CHECK.event_type(OpposedRoll)

ACTION_CREATED = _of_action("created", ActionChange, translatable("The extended action {name} begins"))
ACTION_UPDATED = _of_action(
    "updated", ActionEdit, translatable("The extended action {name} is changed"), changes
)
ACTION_PAUSED = _of_action("paused", ActionChange, translatable("The extended action {name} is set aside"))
ACTION_RESUMED = _of_action(
    "resumed", ActionResumed, translatable("The extended action {name} is resumed"), text.resumed
)
ACTION_ADJUSTED = _of_action(
    "adjusted",
    ActionAdjusted,
    translatable("The GM adjusts the extended action {name}"),
    text.adjusted,
    reason,
)
ACTION_ABANDONED = _of_action(
    "abandoned", ActionChange, translatable("The extended action {name} is abandoned")
)
ACTION_RESTARTED = _of_action(
    "restarted", ActionChange, translatable("The extended action {name} starts again")
)
ACTION_DELETED = _of_action("deleted", ActionChange, translatable("The extended action {name} is deleted"))
ACTION_ROLLED = EventType(
    f"{StoredAction.kind}.rolled",
    ActionRolled,
    text.periods_rolled,
    "action",
    ("action", "request", "results", "character"),
    score_periods,
)


EVENT_TYPES = [*event_types_in(globals()), *character_events.EVENT_TYPES, *combat_events.EVENT_TYPES]
RESOURCES = [StoredAction, StoredCharacter, StoredCombat]
