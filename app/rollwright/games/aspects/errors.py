"""The Aspects game's own error codes."""

from rollwright.messages import msg
from rollwright.refusal import ErrorCode

ARMOR_IS_NEVER_ROLLED = msg("Armour is never rolled: name it as `armor`.").in_chat(
    msg("Armour only takes damage, and is never rolled: name another Aspect.")
)


class AspectsError(ErrorCode):
    already_offered = 409, "The Aspect is offered already"
    aspect_spent = 409, "The Aspect is spent"
    challenge_lapsed = 409, "The challenge no longer holds"
    character_out = 409, "The character is out"
    conflict_over = 409, "The conflict is over"
    in_conflict = 409, "The character is in a conflict"
    needs_access = 422, "The rank needs more access"
    not_epic = 422, "The Aspect is not epic"
    overload_needs_source = 422, "Overload needs a source"
    overload_too_high = 422, "The overload costs too much"
    unknown_aspect = 422, "The sheet has no such Aspect"
