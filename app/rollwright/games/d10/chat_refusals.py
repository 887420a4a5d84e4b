"""A refusal is worded for the API, so in chat it gets the command that is the next step."""

from dataclasses import replace

from rollwright.engine.chat.commands import ChatCommand
from rollwright.engine.chat.conversation import Chat
from rollwright.games.d10.errors import D10Error
from rollwright.messages import Message, msg, verbatim
from rollwright.refusal import Error, ErrorCode, Refusal

_NEXT_STEPS: dict[ErrorCode, Message] = {
    D10Error.character_down: msg(".awake"),
    D10Error.no_willpower: msg(".rest 8h"),
    D10Error.unknown_weapon: msg(".weapon Pistol gun 3 piercing1"),
    Error.not_approved: msg(".approve Mei"),
}
_NO_PVP = msg("Players do not attack each other at this table: ask a GM to turn on `player_vs_player`.")
_PRICED = msg("change `{name}` this way while bookkeeping is priced").template


def with_next_steps(command: ChatCommand) -> ChatCommand:
    def run(chat: Chat, text: str) -> None:
        try:
            command.run(chat, text)
        except Refusal as refusal:
            if refusal.code in _NEXT_STEPS:
                refusal.facts["example"] = _NEXT_STEPS[refusal.code]
            if getattr(refusal.message.values.get("what"), "template", None) == _PRICED:
                refusal.message = msg("At this table only a GM makes this change. `.buy` raises a trait.")
            if refusal.message == _NO_PVP:
                refusal.facts["example"] = verbatim(".set player_vs_player on")
            raise

    return replace(command, run=run)
