"""The d10 game's own codes: of errors, and of the rules that a sheet can break."""

from rollwright.refusal import ErrorCode

VIOLATIONS = (
    *("too_many_attribute_points", "too_many_skill_points", "too_many_specialties", "too_many_feat_levels"),
    *("above_cap", "below_minimum", "not_free", "specialty_of_branch", "specialty_untrained"),
    *("lowered", "not_in_film"),
)


class D10Error(ErrorCode):
    action_not_active = 409, "The action is not active"
    action_not_paused = 409, "The action is not paused"
    already_on_sheet = 409, "The sheet has an entry of that name"
    cannot_afford = 409, "The purse or the meter does not cover the price"
    cannot_roll = 409, "The sheet gives no roll"
    character_dead = 409, "The character is dead"
    character_down = 409, "The character is down"
    combat_over = 409, "The combat is over"
    dc_locked = 409, "The DC cannot change"
    entry_name_taken = 409, "The catalogue has an entry of that name"
    forbidden_by_state = 409, "A state of the character forbids it"
    gene_lock_closed = 409, "The gene lock is closed, or cannot be opened so"
    gene_lock_open = 409, "The gene lock is open already"
    in_combat = 409, "The character is in a combat"
    in_film = 409, "A film is under way"
    no_condition = 409, "The character does not have that condition"
    no_turn = 409, "It is nobody's turn"
    no_willpower = 409, "The character has no willpower left"
    not_a_monster = 409, "The entry is no monster"
    not_down = 409, "The character is up or awake"
    not_dying = 409, "The character is not dying"
    not_interruptible = 409, "The action cannot be paused"
    not_restartable = 409, "The action cannot be restarted"
    requirement_unmet = 409, "The character lacks what the entry requires"
    unknown_ability = 422, "The sheet has no such ability to use"
    prompt_lapsed = 409, "The declared attack can no longer be made"
    unknown_weapon = 422, "The sheet has no such weapon"
