"""The clients' methods. Each is named as its operation, less `_table` on a table's client.

Generated from the declarations by `make openapi`. Do not edit it.
"""

from types import NoneType

from rollwright import models as m
from rollwright.client.exchanges import ExportFile, FeedStart
from rollwright.client.methods import Caller, Method, Nothing, Stream, all_pages, by_id, by_seq, either
from rollwright.client.session import Transport


class ServiceRoutes(Caller[Transport]):
    roll_check = Method("roll_check", "POST /v1/d10/checks", m.CheckRequest, m.CheckResult)
    roll_batch = Method("roll_batch", "POST /v1/d10/checks/batch", m.Batch, m.BatchResult)
    roll_opposed_check = Method(
        "roll_opposed_check", "POST /v1/d10/opposed-checks", m.OpposedRequest, m.OpposedResult
    )
    get_check_odds = Method("get_check_odds", "POST /v1/d10/checks/odds", m.Check, m.CheckOdds)
    get_opposed_check_odds = Method(
        "get_opposed_check_odds", "POST /v1/d10/opposed-checks/odds", m.OpposedCheck, m.OpposedOdds
    )
    get_extended_action_odds = Method(
        "get_extended_action_odds", "POST /v1/d10/extended-actions/odds", m.ActionOddsRequest, m.ActionOdds
    )
    list_d10_traits = Method("list_d10_traits", "GET /v1/d10/traits", Nothing, m.D10Traits)
    derive_d10_sheet = Method("derive_d10_sheet", "POST /v1/d10/sheets/derive", m.D10Derivation, m.D10Derived)
    read_d10_sheet = Method("read_d10_sheet", "POST /v1/d10/sheets/read", m.D10SheetText, m.D10SheetReading)
    price_d10_sheet = Method("price_d10_sheet", "POST /v1/d10/prices", m.D10Build, m.D10Price)
    roll_d10_sheet_check = Method(
        "roll_d10_sheet_check", "POST /v1/d10/sheet-checks", m.D10SheetCheckRequest, m.D10SheetCheckResult
    )
    get_d10_sheet_check_odds = Method(
        "get_d10_sheet_check_odds", "POST /v1/d10/sheet-checks/odds", m.D10SheetCheck, m.D10SheetCheckOdds
    )
    read_d10_line = Method("read_d10_line", "POST /v1/d10/lines/read", m.D10LineText, m.D10Line)
    write_d10_line = Method("write_d10_line", "POST /v1/d10/lines/write", m.D10OneEntry, m.D10Line)
    roll_d10_attack = Method("roll_d10_attack", "POST /v1/d10/attacks", m.D10AttackRequest, m.D10AttackResult)
    get_d10_attack_odds = Method(
        "get_d10_attack_odds", "POST /v1/d10/attacks/odds", m.D10Attack, m.D10AttackOdds
    )
    list_d10_manoeuvres = Method("list_d10_manoeuvres", "GET /v1/d10/manoeuvres", Nothing, m.D10Manoeuvres)
    damage_d10_sheet = Method(
        "damage_d10_sheet", "POST /v1/d10/damage", m.D10DamageRequest, m.D10DamageResult
    )
    roll_d10_use = Method("roll_d10_use", "POST /v1/d10/uses", m.D10SheetUseRequest, m.D10UseResult)
    get_d10_use_odds = Method("get_d10_use_odds", "POST /v1/d10/uses/odds", m.D10SheetUse, m.D10UseOdds)
    roll_d10_opposed_sheet_check = Method(
        "roll_d10_opposed_sheet_check",
        "POST /v1/d10/opposed-sheet-checks",
        m.D10OpposedSheetsRequest,
        m.D10OpposedSheetsResult,
    )
    get_d10_opposed_sheet_check_odds = Method(
        "get_d10_opposed_sheet_check_odds",
        "POST /v1/d10/opposed-sheet-checks/odds",
        m.D10OpposedSheets,
        m.D10OpposedSheetsOdds,
    )
    read_d10_pack = Method("read_d10_pack", "POST /v1/d10/packs/read", m.D10PackText, m.D10Pack)
    roll_contest = Method("roll_contest", "POST /v1/aspects/contests", m.ContestRequest, m.ContestResult)
    get_ladder = Method("get_ladder", "GET /v1/aspects/ladder", Nothing, m.Ladder)
    get_contest_odds = Method("get_contest_odds", "POST /v1/aspects/contests/odds", m.Contest, m.ContestOdds)
    price_aspects = Method("price_aspects", "POST /v1/aspects/prices", m.Build, m.Price)
    get_duel_odds = Method("get_duel_odds", "POST /v1/aspects/conflicts/odds", m.Duel, m.DuelOdds)
    roll_command = Method("roll_command", "POST /v1/commands", m.CommandRequest, m.CommandAnswer)
    send_chat = Method("send_chat", "POST /v1/chat", m.ChatMessage, m.ChatAnswer)
    list_chat_tables = Method("list_chat_tables", "GET /v1/chat/tables", m.ChatTablesQuery, m.ChatTables)
    create_table = Method("create_table", "POST /v1/tables", m.NewTable, m.TableWithToken)
    list_tables = Method("list_tables", "GET /v1/tables", m.PageQuery, m.TableList)
    iter_tables = all_pages(list_tables)
    accept_invitation = Method(
        "accept_invitation", "POST /v1/invitations/accept", m.Acceptance, m.TableWithToken
    )
    import_table = Method("import_table", "POST /v1/tables/import", ExportFile, m.TableWithToken)
    get_service = Method("get_service", "GET /v1", Nothing, m.ServiceInfo)
    get_words = Method("get_words", "GET /v1/words", Nothing, m.Labels)
    check_health = Method("check_health", "GET /healthz", Nothing, m.Health)
    check_readiness = Method("check_readiness", "GET /readyz", Nothing, m.Health)


class TableRoutes(Caller[Transport]):
    roll_check = Method(
        "roll_table_check", "POST /d10/checks", m.TableCheck, either(m.CheckEvent, m.HiddenEvent)
    )
    roll_opposed_check = Method(
        "roll_table_opposed_check",
        "POST /d10/opposed-checks",
        m.TableOpposedCheck,
        either(m.OpposedEvent, m.HiddenEvent),
    )
    create_action = Method("create_action", "POST /d10/extended-actions", m.NewAction, m.Action)
    list_actions = Method("list_actions", "GET /d10/extended-actions", m.OwnedQuery, m.ActionList)
    iter_actions = all_pages(list_actions)
    get_action = Method("get_action", "GET /d10/extended-actions/{action_id}", by_id(Nothing), m.Action)
    update_action = Method(
        "update_action", "PATCH /d10/extended-actions/{action_id}", by_id(m.ActionPatch), m.Action
    )
    delete_action = Method(
        "delete_action", "DELETE /d10/extended-actions/{action_id}", by_id(Nothing), NoneType
    )
    pause_action = Method(
        "pause_action", "POST /d10/extended-actions/{action_id}/pause", by_id(Nothing), m.ActionEvent
    )
    resume_action = Method(
        "resume_action",
        "POST /d10/extended-actions/{action_id}/resume",
        by_id(m.Resumption),
        m.ActionResumedEvent,
    )
    adjust_action = Method(
        "adjust_action",
        "POST /d10/extended-actions/{action_id}/adjustments",
        by_id(m.ActionAdjustment),
        m.ActionAdjustedEvent,
    )
    abandon_action = Method(
        "abandon_action", "POST /d10/extended-actions/{action_id}/abandon", by_id(Nothing), m.ActionEvent
    )
    restart_action = Method(
        "restart_action", "POST /d10/extended-actions/{action_id}/restart", by_id(Nothing), m.Action
    )
    roll_action = Method(
        "roll_action",
        "POST /d10/extended-actions/{action_id}/rolls",
        by_id(m.ActionRolls),
        m.ActionRolledEvent,
    )
    get_action_odds = Method(
        "get_action_odds", "GET /d10/extended-actions/{action_id}/odds", by_id(Nothing), m.ActionOdds
    )
    create_d10_character = Method(
        "create_d10_character", "POST /d10/characters", m.NewD10Character, m.D10Character
    )
    list_d10_characters = Method(
        "list_d10_characters", "GET /d10/characters", m.OwnedQuery, m.D10CharacterList
    )
    iter_d10_characters = all_pages(list_d10_characters)
    get_d10_character = Method(
        "get_d10_character", "GET /d10/characters/{character_id}", by_id(Nothing), m.D10Character
    )
    update_d10_character = Method(
        "update_d10_character",
        "PATCH /d10/characters/{character_id}",
        by_id(m.D10CharacterPatch),
        m.D10Character,
    )
    delete_d10_character = Method(
        "delete_d10_character", "DELETE /d10/characters/{character_id}", by_id(Nothing), NoneType
    )
    approve_d10_character = Method(
        "approve_d10_character",
        "POST /d10/characters/{character_id}/approve",
        by_id(Nothing),
        m.D10CharacterEvent,
    )
    copy_d10_character = Method(
        "copy_d10_character",
        "POST /d10/characters/{character_id}/copies",
        by_id(m.D10Copies),
        m.D10CopiesEvent,
    )
    export_d10_character = Method(
        "export_d10_character",
        "GET /d10/characters/{character_id}/export",
        by_id(Nothing),
        m.D10PortableCharacter,
    )
    import_d10_character = Method(
        "import_d10_character", "POST /d10/characters/imports", m.D10PortableCharacter, m.D10Character
    )
    damage_d10_character = Method(
        "damage_d10_character",
        "POST /d10/characters/{character_id}/damage",
        by_id(m.D10DamageChange),
        m.D10WoundsEvent,
    )
    heal_d10_character = Method(
        "heal_d10_character",
        "POST /d10/characters/{character_id}/healing",
        by_id(m.D10WoundsChange),
        m.D10WoundsEvent,
    )
    give_d10_first_aid = Method(
        "give_d10_first_aid",
        "POST /d10/characters/{character_id}/first-aid",
        by_id(Nothing),
        m.D10CharacterEvent,
    )
    keep_d10_character_awake = Method(
        "keep_d10_character_awake",
        "POST /d10/characters/{character_id}/stay-awake",
        by_id(Nothing),
        m.D10CharacterEvent,
    )
    award_d10_character = Method(
        "award_d10_character",
        "POST /d10/characters/{character_id}/awards",
        by_id(m.D10Award),
        m.D10AwardEvent,
    )
    buy_d10_growth = Method(
        "buy_d10_growth",
        "POST /d10/characters/{character_id}/purchases",
        by_id(m.D10Purchase),
        m.D10PurchaseEvent,
    )
    roll_d10_character_check = Method(
        "roll_d10_character_check",
        "POST /d10/characters/{character_id}/checks",
        by_id(m.D10CharacterCheckRequest),
        either(m.D10CheckEvent, m.HiddenEvent),
    )
    get_d10_character_check_odds = Method(
        "get_d10_character_check_odds",
        "POST /d10/characters/{character_id}/checks/odds",
        by_id(m.D10CharacterCheck),
        m.D10SheetCheckOdds,
    )
    roll_d10_character_attack = Method(
        "roll_d10_character_attack",
        "POST /d10/characters/{character_id}/attacks",
        by_id(m.D10CharacterAttackRequest),
        m.D10AttackEvent,
    )
    get_d10_character_attack_odds = Method(
        "get_d10_character_attack_odds",
        "POST /d10/characters/{character_id}/attacks/odds",
        by_id(m.D10CharacterAttack),
        m.D10AttackOdds,
    )
    create_d10_combat = Method("create_d10_combat", "POST /d10/combats", m.NewD10Combat, m.D10Combat)
    list_d10_combats = Method("list_d10_combats", "GET /d10/combats", m.D10CombatQuery, m.D10CombatList)
    iter_d10_combats = all_pages(list_d10_combats)
    get_d10_combat = Method("get_d10_combat", "GET /d10/combats/{combat_id}", by_id(Nothing), m.D10Combat)
    end_d10_turn = Method(
        "end_d10_turn", "POST /d10/combats/{combat_id}/next", by_id(Nothing), m.D10CombatEvent
    )
    delay_d10_turn = Method(
        "delay_d10_turn", "POST /d10/combats/{combat_id}/delay", by_id(m.D10Delay), m.D10CombatEvent
    )
    take_d10_stance = Method(
        "take_d10_stance", "POST /d10/combats/{combat_id}/stance", by_id(m.D10StanceChoice), m.D10StanceEvent
    )
    add_d10_fighter = Method(
        "add_d10_fighter", "POST /d10/combats/{combat_id}/fighters", by_id(m.D10Joining), m.D10JoinEvent
    )
    finish_d10_combat = Method(
        "finish_d10_combat", "POST /d10/combats/{combat_id}/finish", by_id(Nothing), m.D10CombatEvent
    )
    rest_d10_character = Method(
        "rest_d10_character",
        "POST /d10/characters/{character_id}/rest",
        by_id(m.D10RestInput),
        m.D10RestEvent,
    )
    meditate_d10_character = Method(
        "meditate_d10_character",
        "POST /d10/characters/{character_id}/meditations",
        by_id(m.D10Meditation),
        m.D10MeditationEvent,
    )
    end_d10_scene = Method("end_d10_scene", "POST /d10/scene/end", m.D10Cast, m.D10SceneEvent)
    ask_d10_rolls = Method(
        "ask_d10_rolls", "POST /d10/prompts", m.NewD10Prompts, either(m.D10RollsAskedEvent, m.HiddenEvent)
    )
    declare_d10_attack = Method(
        "declare_d10_attack",
        "POST /d10/characters/{character_id}/declared-attacks",
        by_id(m.D10CharacterAttack),
        m.D10AttackDeclaredEvent,
    )
    answer_d10_roll = Method(
        "answer_d10_roll",
        "POST /d10/characters/{character_id}/prompts/{prompt_id}/roll",
        by_id(by_id(m.D10RollAnswer)),
        either(m.D10CheckEvent, m.HiddenEvent),
    )
    answer_d10_attack = Method(
        "answer_d10_attack",
        "POST /d10/characters/{character_id}/prompts/{prompt_id}/defense",
        by_id(by_id(m.D10DefenseAnswer)),
        m.D10AttackEvent,
    )
    withdraw_d10_prompt = Method(
        "withdraw_d10_prompt",
        "DELETE /d10/characters/{character_id}/prompts/{prompt_id}",
        by_id(by_id(Nothing)),
        NoneType,
    )
    open_d10_gene_lock = Method(
        "open_d10_gene_lock",
        "POST /d10/characters/{character_id}/gene-lock/open",
        by_id(m.D10GeneLockRequest),
        m.D10GeneLockTriedEvent,
    )
    close_d10_gene_lock = Method(
        "close_d10_gene_lock",
        "POST /d10/characters/{character_id}/gene-lock/close",
        by_id(m.D10GeneLockClosing),
        m.D10GeneLockClosedEvent,
    )
    adjust_d10_gene_lock = Method(
        "adjust_d10_gene_lock",
        "POST /d10/characters/{character_id}/gene-lock/adjustments",
        by_id(m.D10GeneLockAdjustment),
        m.D10CharacterEvent,
    )
    change_d10_meter = Method(
        "change_d10_meter",
        "POST /d10/characters/{character_id}/meter-changes",
        by_id(m.D10MeterChange),
        m.D10MeterChangedEvent,
    )
    add_to_d10_sheet = Method(
        "add_to_d10_sheet",
        "POST /d10/characters/{character_id}/additions",
        by_id(m.D10Addition),
        m.D10Character,
    )
    remove_from_d10_sheet = Method(
        "remove_from_d10_sheet",
        "POST /d10/characters/{character_id}/removals",
        by_id(m.D10Removal),
        m.D10Character,
    )
    change_d10_willpower = Method(
        "change_d10_willpower",
        "POST /d10/characters/{character_id}/willpower-changes",
        by_id(m.D10WillpowerChange),
        m.D10Character,
    )
    remove_d10_fighter = Method(
        "remove_d10_fighter",
        "DELETE /d10/combats/{combat_id}/fighters/{fighter_id}",
        by_id(by_id(Nothing)),
        NoneType,
    )
    surprise_d10_fighter = Method(
        "surprise_d10_fighter",
        "POST /d10/combats/{combat_id}/fighters/{fighter_id}/surprise",
        by_id(by_id(Nothing)),
        m.D10CombatEvent,
    )
    set_d10_initiative = Method(
        "set_d10_initiative",
        "POST /d10/combats/{combat_id}/fighters/{fighter_id}/initiative",
        by_id(by_id(m.D10NewInitiative)),
        m.D10CombatEvent,
    )
    update_d10_fighter = Method(
        "update_d10_fighter",
        "PATCH /d10/combats/{combat_id}/fighters/{fighter_id}",
        by_id(by_id(m.D10FighterPatch)),
        m.D10Combat,
    )
    use_d10_ability = Method(
        "use_d10_ability",
        "POST /d10/characters/{character_id}/uses",
        by_id(m.D10CharacterUseRequest),
        m.D10UseEvent,
    )
    get_d10_character_use_odds = Method(
        "get_d10_character_use_odds",
        "POST /d10/characters/{character_id}/uses/odds",
        by_id(m.D10CharacterUse),
        m.D10UseOdds,
    )
    inflict_d10_condition = Method(
        "inflict_d10_condition",
        "POST /d10/characters/{character_id}/conditions",
        by_id(m.D10NewCondition),
        m.D10ConditionEvent,
    )
    remove_d10_condition = Method(
        "remove_d10_condition",
        "POST /d10/characters/{character_id}/condition-removals",
        by_id(m.D10ConditionRemoval),
        m.D10ConditionRemovalEvent,
    )
    roll_d10_condition_save = Method(
        "roll_d10_condition_save",
        "POST /d10/characters/{character_id}/condition-saves",
        by_id(m.D10ConditionSave),
        m.D10ConditionSaveEvent,
    )
    roll_d10_character_opposed_check = Method(
        "roll_d10_character_opposed_check",
        "POST /d10/characters/{character_id}/opposed-checks",
        by_id(m.D10CharacterOpposedCheckRequest),
        either(m.D10OpposedCheckEvent, m.HiddenEvent),
    )
    get_d10_character_opposed_check_odds = Method(
        "get_d10_character_opposed_check_odds",
        "POST /d10/characters/{character_id}/opposed-checks/odds",
        by_id(m.D10CharacterOpposedCheck),
        m.D10OpposedSheetsOdds,
    )
    get_d10_ledger = Method(
        "get_d10_ledger", "GET /d10/characters/{character_id}/ledger", by_id(Nothing), m.D10Ledger
    )
    transfer_d10_rewards = Method(
        "transfer_d10_rewards",
        "POST /d10/characters/{character_id}/transfers",
        by_id(m.D10Transfer),
        m.D10TransferEvent,
    )
    repair_d10_condition = Method(
        "repair_d10_condition",
        "POST /d10/characters/{character_id}/repairs",
        by_id(m.D10Repair),
        m.D10RepairEvent,
    )
    price_d10_repair = Method(
        "price_d10_repair",
        "GET /d10/characters/{character_id}/repairs/price",
        by_id(m.D10RepairQuery),
        m.D10RepairPrice,
    )
    end_d10_film = Method("end_d10_film", "POST /d10/film/end", m.D10FilmEnd, m.D10FilmEvent)
    create_d10_entry = Method("create_d10_entry", "POST /d10/entries", m.NewD10Entry, m.D10Entry)
    list_d10_entries = Method("list_d10_entries", "GET /d10/entries", m.D10EntryQuery, m.D10EntryList)
    iter_d10_entries = all_pages(list_d10_entries)
    get_d10_entry = Method("get_d10_entry", "GET /d10/entries/{entry_id}", by_id(Nothing), m.D10Entry)
    update_d10_entry = Method(
        "update_d10_entry", "PATCH /d10/entries/{entry_id}", by_id(m.D10EntryPatch), m.D10Entry
    )
    delete_d10_entry = Method("delete_d10_entry", "DELETE /d10/entries/{entry_id}", by_id(Nothing), NoneType)
    approve_d10_entry = Method(
        "approve_d10_entry", "POST /d10/entries/{entry_id}/approve", by_id(Nothing), m.D10EntryEvent
    )
    list_d10_offers = Method(
        "list_d10_offers", "GET /d10/characters/{character_id}/shop", by_id(m.D10ShopQuery), m.D10Shop
    )
    iter_d10_offers = all_pages(list_d10_offers)
    refresh_d10_entry = Method(
        "refresh_d10_entry", "POST /d10/entries/{entry_id}/refresh", by_id(Nothing), m.D10RefreshEvent
    )
    spawn_d10_monsters = Method(
        "spawn_d10_monsters", "POST /d10/entries/{entry_id}/spawns", by_id(m.D10Spawn), m.D10CopiesEvent
    )
    get_d10_pack = Method("get_d10_pack", "GET /d10/pack", m.D10PackQuery, m.D10Pack)
    add_d10_pack = Method("add_d10_pack", "POST /d10/pack", m.NewD10Pack, m.D10PackEvent)
    roll_contest = Method(
        "roll_table_contest", "POST /aspects/contests", m.TableContest, either(m.ContestEvent, m.HiddenEvent)
    )
    create_character = Method("create_character", "POST /aspects/characters", m.NewCharacter, m.Character)
    list_characters = Method("list_characters", "GET /aspects/characters", m.OwnedQuery, m.CharacterList)
    iter_characters = all_pages(list_characters)
    get_character = Method(
        "get_character", "GET /aspects/characters/{character_id}", by_id(Nothing), m.Character
    )
    update_character = Method(
        "update_character", "PATCH /aspects/characters/{character_id}", by_id(m.CharacterPatch), m.Character
    )
    delete_character = Method(
        "delete_character", "DELETE /aspects/characters/{character_id}", by_id(Nothing), NoneType
    )
    approve_character = Method(
        "approve_character",
        "POST /aspects/characters/{character_id}/approve",
        by_id(Nothing),
        m.CharacterEvent,
    )
    upgrade_character = Method(
        "upgrade_character",
        "POST /aspects/characters/{character_id}/upgrades",
        by_id(m.Upgrade),
        m.UpgradeEvent,
    )
    revise_character = Method(
        "revise_character",
        "POST /aspects/characters/{character_id}/revisions",
        by_id(m.Revision),
        m.RevisionEvent,
    )
    price_upgrade = Method(
        "price_upgrade",
        "POST /aspects/characters/{character_id}/upgrades/price",
        by_id(m.Upgrade),
        m.SheetPrice,
    )
    price_revision = Method(
        "price_revision",
        "POST /aspects/characters/{character_id}/revisions/price",
        by_id(m.Revision),
        m.SheetPrice,
    )
    copy_character = Method(
        "copy_character", "POST /aspects/characters/{character_id}/copies", by_id(m.Copies), m.CopiesEvent
    )
    award_points = Method(
        "award_points", "POST /aspects/characters/{character_id}/awards", by_id(m.Award), m.AwardEvent
    )
    adjust_character = Method(
        "adjust_character",
        "POST /aspects/characters/{character_id}/adjustments",
        by_id(m.RankAdjustment),
        m.RankAdjustmentEvent,
    )
    rest_character = Method(
        "rest_character", "POST /aspects/characters/{character_id}/rest", by_id(Nothing), m.CharacterEvent
    )
    activate_aspect = Method(
        "activate_aspect",
        "POST /aspects/characters/{character_id}/activations",
        by_id(m.Activation),
        m.ActivationEvent,
    )
    roll_character_contest = Method(
        "roll_character_contest",
        "POST /aspects/characters/{character_id}/contests",
        by_id(m.CharacterContest),
        either(m.SheetContestEvent, m.HiddenEvent),
    )
    get_character_contest_odds = Method(
        "get_character_contest_odds",
        "POST /aspects/characters/{character_id}/contests/odds",
        by_id(m.CharacterContestTerms),
        m.ContestOdds,
    )
    create_offer = Method(
        "create_offer", "POST /aspects/characters/{character_id}/offers", by_id(m.NewOffer), m.OfferEvent
    )
    list_offers = Method(
        "list_offers", "GET /aspects/characters/{character_id}/offers", by_id(Nothing), m.Offers
    )
    withdraw_offer = Method(
        "withdraw_offer",
        "DELETE /aspects/characters/{character_id}/offers/{offer_id}",
        by_id(by_id(Nothing)),
        NoneType,
    )
    create_conflict = Method("create_conflict", "POST /aspects/conflicts", m.NewConflict, m.Conflict)
    list_conflicts = Method("list_conflicts", "GET /aspects/conflicts", m.ConflictQuery, m.ConflictList)
    iter_conflicts = all_pages(list_conflicts)
    get_conflict = Method("get_conflict", "GET /aspects/conflicts/{conflict_id}", by_id(Nothing), m.Conflict)
    update_conflict = Method(
        "update_conflict", "PATCH /aspects/conflicts/{conflict_id}", by_id(m.ConflictPatch), m.Conflict
    )
    add_participant = Method(
        "add_participant",
        "POST /aspects/conflicts/{conflict_id}/participants",
        by_id(m.Participant),
        m.ParticipantEvent,
    )
    remove_participant = Method(
        "remove_participant",
        "DELETE /aspects/conflicts/{conflict_id}/participants/{character_id}",
        by_id(by_id(Nothing)),
        NoneType,
    )
    finish_conflict = Method(
        "finish_conflict", "POST /aspects/conflicts/{conflict_id}/finish", by_id(m.Finish), m.ConflictEvent
    )
    create_challenge = Method(
        "create_challenge",
        "POST /aspects/conflicts/{conflict_id}/challenges",
        by_id(m.NewChallenge),
        m.ChallengeEvent,
    )
    answer_challenge = Method(
        "answer_challenge",
        "POST /aspects/conflicts/{conflict_id}/challenges/{challenge_id}/answer",
        by_id(by_id(m.ChallengeAnswerRequest)),
        m.RoundEvent,
    )
    get_challenge_odds = Method(
        "get_challenge_odds",
        "POST /aspects/conflicts/{conflict_id}/challenges/{challenge_id}/answer/odds",
        by_id(by_id(m.ChallengeAnswer)),
        m.ChallengeOdds,
    )
    withdraw_challenge = Method(
        "withdraw_challenge",
        "DELETE /aspects/conflicts/{conflict_id}/challenges/{challenge_id}",
        by_id(by_id(Nothing)),
        NoneType,
    )
    roll_round = Method(
        "roll_round", "POST /aspects/conflicts/{conflict_id}/rounds", by_id(m.RoundRequest), m.RoundEvent
    )
    get_round_odds = Method(
        "get_round_odds", "POST /aspects/conflicts/{conflict_id}/rounds/odds", by_id(m.Round), m.ContestOdds
    )
    export_character = Method(
        "export_character",
        "GET /aspects/characters/{character_id}/export",
        by_id(Nothing),
        m.PortableCharacter,
    )
    import_character = Method(
        "import_character", "POST /aspects/characters/imports", m.PortableCharacter, m.Character
    )
    roll_command = Method(
        "roll_table_command",
        "POST /commands",
        m.TableCommand,
        either(either(m.CommandEvent, m.HiddenEvent), m.CommandAnswer),
    )
    send_chat = Method("send_table_chat", "POST /chat", m.TableChatMessage, m.ChatAnswer)
    list_events = Method("list_events", "GET /events", m.EventQuery, m.EventPage)
    iter_events = all_pages(list_events)
    sync = Method("sync_table", "GET /sync", m.SyncQuery, m.Sync)
    stream_events = Stream("stream_events", "GET /events/stream", FeedStart, either(m.Event, m.HiddenEvent))
    get_event = Method("get_event", "GET /events/{seq}", by_seq(Nothing), either(m.Event, m.HiddenEvent))
    create_stream_ticket = Method("create_stream_ticket", "POST /stream-tickets", Nothing, m.Ticket)
    export = Stream("export_table", "GET /export", Nothing, bytes)
    get_statistics = Method("get_statistics", "GET /statistics", m.StatisticsQuery, m.Statistics)
    get_transcript = Stream("get_transcript", "GET /transcript", m.TranscriptQuery, bytes)
    create_webhook = Method("create_webhook", "POST /webhooks", m.NewWebhook, m.WebhookWithSecret)
    list_webhooks = Method("list_webhooks", "GET /webhooks", m.WebhookQuery, m.WebhookList)
    iter_webhooks = all_pages(list_webhooks)
    get_webhook = Method("get_webhook", "GET /webhooks/{webhook_id}", by_id(Nothing), m.Webhook)
    resume_webhook = Method("resume_webhook", "POST /webhooks/{webhook_id}/resume", by_id(Nothing), m.Webhook)
    delete_webhook = Method("delete_webhook", "DELETE /webhooks/{webhook_id}", by_id(Nothing), NoneType)
    reveal_event = Method("reveal_event", "POST /events/{seq}/reveal", by_seq(Nothing), m.RevealEvent)
    undo_event = Method("undo_event", "POST /events/{seq}/undo", by_seq(Nothing), m.UndoEvent)
    add_note = Method("add_note", "POST /notes", m.NewNote, m.NoteEvent)
    create_chapter = Method("create_chapter", "POST /chapters", m.NewChapter, m.Chapter)
    list_chapters = Method("list_chapters", "GET /chapters", m.ChapterQuery, m.ChapterList)
    iter_chapters = all_pages(list_chapters)
    get_chapter = Method("get_chapter", "GET /chapters/{chapter_id}", by_id(Nothing), m.Chapter)
    update_chapter = Method(
        "update_chapter", "PATCH /chapters/{chapter_id}", by_id(m.ChapterPatch), m.Chapter
    )
    end_chapter = Method("end_chapter", "POST /chapters/{chapter_id}/end", by_id(Nothing), m.ChapterEvent)
    get = Method("get_table", "GET", Nothing, m.Table)
    update = Method("update_table", "PATCH", m.TablePatch, m.Table)
    delete = Method("delete_table", "DELETE", Nothing, NoneType)
    add_member = Method("add_member", "POST /members", m.NewMember, m.MemberWithToken)
    list_members = Method("list_members", "GET /members", m.PageQuery, m.MemberList)
    iter_members = all_pages(list_members)
    get_own_member = Method("get_own_member", "GET /members/me", Nothing, m.Member)
    update_own_member = Method("update_own_member", "PATCH /members/me", m.OwnName, m.Member)
    leave = Method("leave_table", "DELETE /members/me", Nothing, NoneType)
    get_member = Method("get_member", "GET /members/{member_id}", by_id(Nothing), m.Member)
    update_member = Method("update_member", "PATCH /members/{member_id}", by_id(m.MemberPatch), m.Member)
    remove_member = Method("remove_member", "DELETE /members/{member_id}", by_id(Nothing), NoneType)
    replace_token = Method(
        "replace_token", "POST /members/{member_id}/token", by_id(Nothing), m.MemberWithToken
    )
    list_own_tokens = Method("list_own_tokens", "GET /members/me/tokens", m.Paging, m.TokenList)
    iter_own_tokens = all_pages(list_own_tokens)
    end_own_token = Method("end_own_token", "DELETE /members/me/tokens/{token_id}", by_id(Nothing), NoneType)
    create_pairing_code = Method(
        "create_pairing_code", "POST /members/me/pairing-codes", Nothing, m.PairingCode
    )
    create_invitation = Method(
        "create_invitation", "POST /invitations", m.NewInvitation, m.InvitationWithCode
    )
    list_invitations = Method("list_invitations", "GET /invitations", m.PageQuery, m.InvitationList)
    iter_invitations = all_pages(list_invitations)
    get_invitation = Method(
        "get_invitation", "GET /invitations/{invitation_id}", by_id(Nothing), m.Invitation
    )
    delete_invitation = Method(
        "delete_invitation", "DELETE /invitations/{invitation_id}", by_id(Nothing), NoneType
    )
