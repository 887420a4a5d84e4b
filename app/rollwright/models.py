"""The shapes of requests and answers: the service's own frozen pydantic models.

Generated from the declarations by `make openapi`. Do not edit it.
"""

from typing import Any

from rollwright.chat.models import (
    ChatAnswer,
    ChatFile,
    ChatMessage,
    ChatPerson,
    ChatPing,
    ChatReply,
    ChatTables,
    ChatTablesQuery,
    ChatUser,
    TableChatMessage,
)
from rollwright.dice.sources import Die
from rollwright.engine.edits import FieldChange
from rollwright.engine.events import Commitments, Event, EventOf, HiddenEvent, Proof, Touched
from rollwright.engine.members import Member
from rollwright.engine.resources import OwnedQuery, PageQuery, Paging
from rollwright.engine.violations import Violation
from rollwright.games.aspects.characters.api import (
    CharacterChange,
    CharacterCopied,
    CharacterRevised,
    CharacterUpgraded,
    Copies,
    Revision,
    SheetPrice,
    Upgrade,
)
from rollwright.games.aspects.characters.portable import PortableAspect, PortableCharacter
from rollwright.games.aspects.characters.shapes import (
    AspectChange,
    AspectPatch,
    Character,
    CharacterList,
    CharacterPatch,
    GuardPatch,
    NewCharacter,
    Offer,
)
from rollwright.games.aspects.conflicts.api import ConflictChange, Finish, Participant, ParticipantChange
from rollwright.games.aspects.conflicts.challenges import (
    ChallengeAnswer,
    ChallengeAnswerRequest,
    ChallengeChange,
    ChallengeOdds,
)
from rollwright.games.aspects.conflicts.rounds import Round, RoundRequest, RoundRolled
from rollwright.games.aspects.conflicts.shapes import (
    Challenge,
    Conflict,
    ConflictList,
    ConflictPatch,
    ConflictQuery,
    NewChallenge,
    NewConflict,
)
from rollwright.games.aspects.contests.api import ContestRoll, TableContest
from rollwright.games.aspects.contests.from_sheets import CharacterContest, CharacterContestTerms
from rollwright.games.aspects.contests.moves import SheetRoll
from rollwright.games.aspects.contests.roll_kinds import RolledContest
from rollwright.games.aspects.offers.api import LoggedOffer, NewOffer, OfferChange, Offers, ReceivedOffer
from rollwright.games.aspects.rules.conflicts import ConflictSide
from rollwright.games.aspects.rules.contests import (
    Contest,
    ContestRequest,
    ContestResult,
    Defender,
    Helper,
    HelperResult,
    Side,
    SideResult,
    Used,
)
from rollwright.games.aspects.rules.guards import Guard
from rollwright.games.aspects.rules.ladder import Ladder, Rung
from rollwright.games.aspects.rules.moves import (
    Defence,
    Loss,
    Move,
    Ref,
    SheetContest,
    SheetDefender,
    SheetHelper,
    SheetSide,
)
from rollwright.games.aspects.rules.odds_shapes import (
    ContestOdds,
    Duel,
    DuelAttacker,
    DuelDefender,
    DuelOdds,
    OverloadAdvice,
)
from rollwright.games.aspects.rules.pricing import Aspect, Build, Price, PriceItem
from rollwright.games.aspects.rules.sheets import SheetAspect
from rollwright.games.aspects.settings import AspectsSettings, AspectsSettingsPatch, AspectsTemplate
from rollwright.games.aspects.upkeep.api import (
    Activation,
    AppliedPoints,
    AppliedRanks,
    Award,
    CharacterActivated,
    CharacterAdjusted,
    CharacterAwarded,
    RankAdjustment,
)
from rollwright.games.d10.actions.api import (
    ActionAdjusted,
    ActionAdjustment,
    ActionChange,
    ActionResumed,
    AppliedSuccesses,
    Resumption,
)
from rollwright.games.d10.actions.rolls import ActionRolled, ActionRolls
from rollwright.games.d10.actions.shapes import Action, ActionList, ActionPatch, NewAction, Period
from rollwright.games.d10.attacks.api import D10CharacterAttack, D10CharacterAttackRequest
from rollwright.games.d10.attacks.events import D10CharacterAttacked
from rollwright.games.d10.catalogue.api import D10EntryChange, D10EntryQuery
from rollwright.games.d10.catalogue.monsters import D10Spawn
from rollwright.games.d10.catalogue.offers import D10Obstacle
from rollwright.games.d10.catalogue.packs import (
    D10Pack,
    D10PackAdded,
    D10PackChanges,
    D10PackQuery,
    D10PackText,
    NewD10Pack,
)
from rollwright.games.d10.catalogue.shapes import (
    D10Entry,
    D10EntryList,
    D10EntryPatch,
    D10LeastTrait,
    D10PackEntry,
    D10Requirements,
    NewD10Entry,
)
from rollwright.games.d10.catalogue.shop import D10CharactersRefreshed, D10Offer, D10Shop, D10ShopQuery
from rollwright.games.d10.characters.api import D10CharacterChange, D10CharacterCopied, D10Copies
from rollwright.games.d10.characters.conditions import (
    D10ConditionInflicted,
    D10ConditionRemoval,
    D10ConditionRemoved,
    D10ConditionResisted,
    D10ConditionSave,
    D10NewCondition,
)
from rollwright.games.d10.characters.entries import D10Addition, D10OneEntry, D10Removal
from rollwright.games.d10.characters.meters import D10MeterChange, D10MeterChanged
from rollwright.games.d10.characters.portable import D10PortableCharacter
from rollwright.games.d10.characters.shapes import (
    D10Character,
    D10CharacterList,
    D10CharacterPatch,
    D10CostPatch,
    D10GuardPatch,
    NewD10Character,
)
from rollwright.games.d10.characters.willpower import D10WillpowerChange
from rollwright.games.d10.checks.api import CheckRoll, OpposedRoll, TableCheck, TableOpposedCheck
from rollwright.games.d10.checks.from_sheets import (
    D10CharacterCheck,
    D10CharacterChecked,
    D10CharacterCheckRequest,
)
from rollwright.games.d10.checks.opposed import (
    D10CharacterOpposed,
    D10CharacterOpposedCheck,
    D10CharacterOpposedCheckRequest,
)
from rollwright.games.d10.checks.roll_kinds import RolledCheck, RolledOpposed
from rollwright.games.d10.combats.api import D10Delay
from rollwright.games.d10.combats.events import (
    D10CombatChange,
    D10FightersJoined,
    D10StanceChoice,
    D10StanceTaken,
)
from rollwright.games.d10.combats.fighters import D10FighterPatch, D10NewInitiative
from rollwright.games.d10.combats.shapes import (
    D10Combat,
    D10CombatList,
    D10CombatQuery,
    D10Fighter,
    D10Joining,
    NewD10Combat,
    NewD10Fighter,
)
from rollwright.games.d10.gene_lock.api import (
    D10GeneLockAdjustment,
    D10GeneLockClosed,
    D10GeneLockClosing,
    D10GeneLockRequest,
    D10GeneLockTried,
)
from rollwright.games.d10.growth.accounts import D10Ledger, D10RewardsTransferred, D10Transfer
from rollwright.games.d10.growth.api import (
    D10Award,
    D10CharacterAwarded,
    D10CharacterGrown,
    D10Gain,
    D10Purchase,
)
from rollwright.games.d10.growth.ledger import D10LedgerLine, D10Sums
from rollwright.games.d10.growth.repairs import (
    D10CharacterRepaired,
    D10Repair,
    D10RepairPrice,
    D10RepairQuery,
)
from rollwright.games.d10.health.api import D10DamageChange, D10WoundsChange, D10WoundsChanged
from rollwright.games.d10.health.rest import (
    D10CharacterMeditated,
    D10CharacterRested,
    D10Meditation,
    D10RestInput,
)
from rollwright.games.d10.lines.api import D10Line, D10LineText
from rollwright.games.d10.prompts.api import (
    D10AttackDeclared,
    D10DefenseAnswer,
    D10RollAnswer,
    D10RollsAsked,
    NewD10Prompts,
)
from rollwright.games.d10.prompts.shapes import D10Prompt
from rollwright.games.d10.reader.shapes import D10SheetReading, D10SheetText, D10StatedPurse, D10Warning
from rollwright.games.d10.rules.actions import PeriodResult, Periods
from rollwright.games.d10.rules.attacks import (
    D10Attack,
    D10AttackOdds,
    D10AttackRequest,
    D10AttackResult,
    D10DamageOdds,
    D10Defense,
    D10Guard,
)
from rollwright.games.d10.rules.checks import (
    Batch,
    BatchResult,
    Check,
    CheckRequest,
    CheckResult,
    OpposedCheck,
    OpposedRequest,
    OpposedResult,
)
from rollwright.games.d10.rules.conditions import D10Condition, D10ConditionPoints
from rollwright.games.d10.rules.creation import D10Creation, D10CreationPatch
from rollwright.games.d10.rules.damage import D10Damage, D10DamageRequest, D10DamageResult, D10DamageStep
from rollwright.games.d10.rules.damage_shapes import D10Protection
from rollwright.games.d10.rules.gene_lock import D10GeneLock, D10GeneLockResult, D10GeneLockRoll, D10Strain
from rollwright.games.d10.rules.gifts import D10Bonus, D10CheckBonus, D10Effect
from rollwright.games.d10.rules.initiative import D10Initiative, D10InitiativeResult
from rollwright.games.d10.rules.manoeuvres import D10ManoeuvreChoice
from rollwright.games.d10.rules.odds_shapes import (
    ActionOdds,
    ActionOddsRequest,
    CheckOdds,
    OpposedOdds,
    PeriodOdds,
    SuccessOdds,
)
from rollwright.games.d10.rules.opposed_sheets import (
    D10OpposedOutcome,
    D10OpposedParts,
    D10OpposedPools,
    D10OpposedSheets,
    D10OpposedSheetsOdds,
    D10OpposedSheetsRequest,
    D10OpposedSheetsResult,
    D10SheetSide,
)
from rollwright.games.d10.rules.parts import D10Part
from rollwright.games.d10.rules.pools import Pool, PoolDie, PoolResult
from rollwright.games.d10.rules.price_shapes import D10Build, D10PointsLeft, D10Price, D10PriceItem
from rollwright.games.d10.rules.rest import D10Recovery, D10Rest, D10SaveRoll
from rollwright.games.d10.rules.sheet_checks import (
    D10Attempt,
    D10Roll,
    D10SheetCheck,
    D10SheetCheckOdds,
    D10SheetCheckRequest,
    D10SheetCheckResult,
)
from rollwright.games.d10.rules.sheet_patches import (
    D10ConditionPointsPatch,
    D10MeterPatch,
    D10SheetPatch,
    D10WoundsPatch,
)
from rollwright.games.d10.rules.sheets import D10Ability, D10Cost, D10Meter, D10Sheet, D10Weapon
from rollwright.games.d10.rules.use_requests import (
    D10SheetUse,
    D10SheetUseRequest,
    D10TargetOdds,
    D10TargetResult,
    D10UseOdds,
    D10UseResult,
)
from rollwright.games.d10.rules.use_results import D10Changes, D10Inflicted, D10Paid, D10TargetRoll
from rollwright.games.d10.rules.use_shapes import (
    D10Healing,
    D10Infliction,
    D10MeterCost,
    D10Use,
    D10UseAttack,
    D10UseCheck,
    D10UseDamage,
    D10UseEffect,
)
from rollwright.games.d10.rules.values import D10Derivation, D10Derived
from rollwright.games.d10.rules.wounds import D10Track, D10Wounds
from rollwright.games.d10.scenes.api import D10Cast, D10SceneEnded
from rollwright.games.d10.scenes.films import D10FilmEnd, D10FilmEnded, D10Survivor
from rollwright.games.d10.scenes.upkeep import D10Upkeep
from rollwright.games.d10.settings import D10Settings, D10SettingsPatch
from rollwright.games.d10.sheets.api import D10Term, D10Trait, D10Traits
from rollwright.games.d10.uses.api import D10Manoeuvre, D10Manoeuvres
from rollwright.games.d10.uses.at_table import D10CharacterUse, D10CharacterUseRequest
from rollwright.games.d10.uses.events import D10CharacterUsed, D10UseTarget
from rollwright.games.plain.rules import Handful, PlainDie, PlainResult, PlainRoll, RolledPlain
from rollwright.notation.answers import CommandAnswer, CommandWarning
from rollwright.tables.models.about import GameInfo, Labels, RateLimitPolicy, ServiceInfo, ServiceLimits
from rollwright.tables.models.chat_state import ChatSeat, ChatState, RemovedUser
from rollwright.tables.models.commands import CommandRequest, TableCommand
from rollwright.tables.models.devices import PairingCode, TokenInfo, TokenList
from rollwright.tables.models.events import (
    AboutEvent,
    Disclosure,
    EventPage,
    EventQuery,
    ExportedEvent,
    ExportedTouch,
    Ticket,
)
from rollwright.tables.models.health import Health
from rollwright.tables.models.invitations import (
    Acceptance,
    Invitation,
    InvitationList,
    InvitationWithCode,
    NewInvitation,
)
from rollwright.tables.models.problems import FieldError, Problem
from rollwright.tables.models.statistics import DieStatistics, MemberStatistics, Statistics, StatisticsQuery
from rollwright.tables.models.story import (
    Chapter,
    ChapterChange,
    ChapterList,
    ChapterPatch,
    ChapterQuery,
    NewChapter,
    NewNote,
    Note,
    TranscriptQuery,
)
from rollwright.tables.models.sync import Sync, SyncQuery, SyncResources
from rollwright.tables.models.tables import (
    Export,
    MemberList,
    MemberPatch,
    MemberWithToken,
    NewMember,
    NewTable,
    OwnName,
    Table,
    TableList,
    TablePatch,
    TableSettings,
    TableSettingsPatch,
    TableWithToken,
)
from rollwright.webhooks.models import NewWebhook, Webhook, WebhookList, WebhookQuery, WebhookWithSecret

__all__ = [
    "AboutEvent",
    "Acceptance",
    "Action",
    "ActionAdjusted",
    "ActionAdjustedEvent",
    "ActionAdjustment",
    "ActionChange",
    "ActionEvent",
    "ActionList",
    "ActionOdds",
    "ActionOddsRequest",
    "ActionPatch",
    "ActionResumed",
    "ActionResumedEvent",
    "ActionRolled",
    "ActionRolledEvent",
    "ActionRolls",
    "Activation",
    "ActivationEvent",
    "AppliedPoints",
    "AppliedRanks",
    "AppliedSuccesses",
    "Aspect",
    "AspectChange",
    "AspectPatch",
    "AspectsSettings",
    "AspectsSettingsPatch",
    "AspectsTemplate",
    "Award",
    "AwardEvent",
    "Batch",
    "BatchResult",
    "Build",
    "Challenge",
    "ChallengeAnswer",
    "ChallengeAnswerRequest",
    "ChallengeChange",
    "ChallengeEvent",
    "ChallengeOdds",
    "Chapter",
    "ChapterChange",
    "ChapterEvent",
    "ChapterList",
    "ChapterPatch",
    "ChapterQuery",
    "Character",
    "CharacterActivated",
    "CharacterAdjusted",
    "CharacterAwarded",
    "CharacterChange",
    "CharacterContest",
    "CharacterContestTerms",
    "CharacterCopied",
    "CharacterEvent",
    "CharacterList",
    "CharacterPatch",
    "CharacterRevised",
    "CharacterUpgraded",
    "ChatAnswer",
    "ChatFile",
    "ChatMessage",
    "ChatPerson",
    "ChatPing",
    "ChatReply",
    "ChatSeat",
    "ChatState",
    "ChatTables",
    "ChatTablesQuery",
    "ChatUser",
    "Check",
    "CheckEvent",
    "CheckOdds",
    "CheckRequest",
    "CheckResult",
    "CheckRoll",
    "CommandAnswer",
    "CommandEvent",
    "CommandRequest",
    "CommandWarning",
    "Commitments",
    "Conflict",
    "ConflictChange",
    "ConflictEvent",
    "ConflictList",
    "ConflictPatch",
    "ConflictQuery",
    "ConflictSide",
    "Contest",
    "ContestEvent",
    "ContestOdds",
    "ContestRequest",
    "ContestResult",
    "ContestRoll",
    "Copies",
    "CopiesEvent",
    "D10Ability",
    "D10Addition",
    "D10Attack",
    "D10AttackDeclared",
    "D10AttackDeclaredEvent",
    "D10AttackEvent",
    "D10AttackOdds",
    "D10AttackRequest",
    "D10AttackResult",
    "D10Attempt",
    "D10Award",
    "D10AwardEvent",
    "D10Bonus",
    "D10Build",
    "D10Cast",
    "D10Changes",
    "D10Character",
    "D10CharacterAttack",
    "D10CharacterAttackRequest",
    "D10CharacterAttacked",
    "D10CharacterAwarded",
    "D10CharacterChange",
    "D10CharacterCheck",
    "D10CharacterCheckRequest",
    "D10CharacterChecked",
    "D10CharacterCopied",
    "D10CharacterEvent",
    "D10CharacterGrown",
    "D10CharacterList",
    "D10CharacterMeditated",
    "D10CharacterOpposed",
    "D10CharacterOpposedCheck",
    "D10CharacterOpposedCheckRequest",
    "D10CharacterPatch",
    "D10CharacterRepaired",
    "D10CharacterRested",
    "D10CharacterUse",
    "D10CharacterUseRequest",
    "D10CharacterUsed",
    "D10CharactersRefreshed",
    "D10CheckBonus",
    "D10CheckEvent",
    "D10Combat",
    "D10CombatChange",
    "D10CombatEvent",
    "D10CombatList",
    "D10CombatQuery",
    "D10Condition",
    "D10ConditionEvent",
    "D10ConditionInflicted",
    "D10ConditionPoints",
    "D10ConditionPointsPatch",
    "D10ConditionRemoval",
    "D10ConditionRemovalEvent",
    "D10ConditionRemoved",
    "D10ConditionResisted",
    "D10ConditionSave",
    "D10ConditionSaveEvent",
    "D10Copies",
    "D10CopiesEvent",
    "D10Cost",
    "D10CostPatch",
    "D10Creation",
    "D10CreationPatch",
    "D10Damage",
    "D10DamageChange",
    "D10DamageOdds",
    "D10DamageRequest",
    "D10DamageResult",
    "D10DamageStep",
    "D10Defense",
    "D10DefenseAnswer",
    "D10Delay",
    "D10Derivation",
    "D10Derived",
    "D10Effect",
    "D10Entry",
    "D10EntryChange",
    "D10EntryEvent",
    "D10EntryList",
    "D10EntryPatch",
    "D10EntryQuery",
    "D10Fighter",
    "D10FighterPatch",
    "D10FightersJoined",
    "D10FilmEnd",
    "D10FilmEnded",
    "D10FilmEvent",
    "D10Gain",
    "D10GeneLock",
    "D10GeneLockAdjustment",
    "D10GeneLockClosed",
    "D10GeneLockClosedEvent",
    "D10GeneLockClosing",
    "D10GeneLockRequest",
    "D10GeneLockResult",
    "D10GeneLockRoll",
    "D10GeneLockTried",
    "D10GeneLockTriedEvent",
    "D10Guard",
    "D10GuardPatch",
    "D10Healing",
    "D10Inflicted",
    "D10Infliction",
    "D10Initiative",
    "D10InitiativeResult",
    "D10JoinEvent",
    "D10Joining",
    "D10LeastTrait",
    "D10Ledger",
    "D10LedgerLine",
    "D10Line",
    "D10LineText",
    "D10Manoeuvre",
    "D10ManoeuvreChoice",
    "D10Manoeuvres",
    "D10Meditation",
    "D10MeditationEvent",
    "D10Meter",
    "D10MeterChange",
    "D10MeterChanged",
    "D10MeterChangedEvent",
    "D10MeterCost",
    "D10MeterPatch",
    "D10NewCondition",
    "D10NewInitiative",
    "D10Obstacle",
    "D10Offer",
    "D10OneEntry",
    "D10OpposedCheckEvent",
    "D10OpposedOutcome",
    "D10OpposedParts",
    "D10OpposedPools",
    "D10OpposedSheets",
    "D10OpposedSheetsOdds",
    "D10OpposedSheetsRequest",
    "D10OpposedSheetsResult",
    "D10Pack",
    "D10PackAdded",
    "D10PackChanges",
    "D10PackEntry",
    "D10PackEvent",
    "D10PackQuery",
    "D10PackText",
    "D10Paid",
    "D10Part",
    "D10PointsLeft",
    "D10PortableCharacter",
    "D10Price",
    "D10PriceItem",
    "D10Prompt",
    "D10Protection",
    "D10Purchase",
    "D10PurchaseEvent",
    "D10Recovery",
    "D10RefreshEvent",
    "D10Removal",
    "D10Repair",
    "D10RepairEvent",
    "D10RepairPrice",
    "D10RepairQuery",
    "D10Requirements",
    "D10Rest",
    "D10RestEvent",
    "D10RestInput",
    "D10RewardsTransferred",
    "D10Roll",
    "D10RollAnswer",
    "D10RollsAsked",
    "D10RollsAskedEvent",
    "D10SaveRoll",
    "D10SceneEnded",
    "D10SceneEvent",
    "D10Settings",
    "D10SettingsPatch",
    "D10Sheet",
    "D10SheetCheck",
    "D10SheetCheckOdds",
    "D10SheetCheckRequest",
    "D10SheetCheckResult",
    "D10SheetPatch",
    "D10SheetReading",
    "D10SheetSide",
    "D10SheetText",
    "D10SheetUse",
    "D10SheetUseRequest",
    "D10Shop",
    "D10ShopQuery",
    "D10Spawn",
    "D10StanceChoice",
    "D10StanceEvent",
    "D10StanceTaken",
    "D10StatedPurse",
    "D10Strain",
    "D10Sums",
    "D10Survivor",
    "D10TargetOdds",
    "D10TargetResult",
    "D10TargetRoll",
    "D10Term",
    "D10Track",
    "D10Trait",
    "D10Traits",
    "D10Transfer",
    "D10TransferEvent",
    "D10Upkeep",
    "D10Use",
    "D10UseAttack",
    "D10UseCheck",
    "D10UseDamage",
    "D10UseEffect",
    "D10UseEvent",
    "D10UseOdds",
    "D10UseResult",
    "D10UseTarget",
    "D10Warning",
    "D10Weapon",
    "D10WillpowerChange",
    "D10Wounds",
    "D10WoundsChange",
    "D10WoundsChanged",
    "D10WoundsEvent",
    "D10WoundsPatch",
    "Defence",
    "Defender",
    "Die",
    "DieStatistics",
    "Disclosure",
    "Duel",
    "DuelAttacker",
    "DuelDefender",
    "DuelOdds",
    "Event",
    "EventPage",
    "EventQuery",
    "Export",
    "ExportedEvent",
    "ExportedTouch",
    "FieldChange",
    "FieldError",
    "Finish",
    "GameInfo",
    "Guard",
    "GuardPatch",
    "Handful",
    "Health",
    "Helper",
    "HelperResult",
    "HiddenEvent",
    "Invitation",
    "InvitationList",
    "InvitationWithCode",
    "Labels",
    "Ladder",
    "LoggedOffer",
    "Loss",
    "Member",
    "MemberList",
    "MemberPatch",
    "MemberStatistics",
    "MemberWithToken",
    "Move",
    "NewAction",
    "NewChallenge",
    "NewChapter",
    "NewCharacter",
    "NewConflict",
    "NewD10Character",
    "NewD10Combat",
    "NewD10Entry",
    "NewD10Fighter",
    "NewD10Pack",
    "NewD10Prompts",
    "NewInvitation",
    "NewMember",
    "NewNote",
    "NewOffer",
    "NewTable",
    "NewWebhook",
    "Note",
    "NoteEvent",
    "Offer",
    "OfferChange",
    "OfferEvent",
    "Offers",
    "OpposedCheck",
    "OpposedEvent",
    "OpposedOdds",
    "OpposedRequest",
    "OpposedResult",
    "OpposedRoll",
    "OverloadAdvice",
    "OwnName",
    "OwnedQuery",
    "PageQuery",
    "Paging",
    "PairingCode",
    "Participant",
    "ParticipantChange",
    "ParticipantEvent",
    "Period",
    "PeriodOdds",
    "PeriodResult",
    "Periods",
    "PlainDie",
    "PlainResult",
    "PlainRoll",
    "Pool",
    "PoolDie",
    "PoolResult",
    "PortableAspect",
    "PortableCharacter",
    "Price",
    "PriceItem",
    "Problem",
    "Proof",
    "RankAdjustment",
    "RankAdjustmentEvent",
    "RateLimitPolicy",
    "ReceivedOffer",
    "Ref",
    "RemovedUser",
    "Resumption",
    "RevealEvent",
    "Revision",
    "RevisionEvent",
    "RolledCheck",
    "RolledContest",
    "RolledOpposed",
    "RolledPlain",
    "Round",
    "RoundEvent",
    "RoundRequest",
    "RoundRolled",
    "Rung",
    "ServiceInfo",
    "ServiceLimits",
    "SheetAspect",
    "SheetContest",
    "SheetContestEvent",
    "SheetDefender",
    "SheetHelper",
    "SheetPrice",
    "SheetRoll",
    "SheetSide",
    "Side",
    "SideResult",
    "Statistics",
    "StatisticsQuery",
    "SuccessOdds",
    "Sync",
    "SyncQuery",
    "SyncResources",
    "Table",
    "TableChatMessage",
    "TableCheck",
    "TableCommand",
    "TableContest",
    "TableList",
    "TableOpposedCheck",
    "TablePatch",
    "TableSettings",
    "TableSettingsPatch",
    "TableWithToken",
    "Ticket",
    "TokenInfo",
    "TokenList",
    "Touched",
    "TranscriptQuery",
    "UndoEvent",
    "Upgrade",
    "UpgradeEvent",
    "Used",
    "Violation",
    "Webhook",
    "WebhookList",
    "WebhookQuery",
    "WebhookWithSecret",
]


class ActionAdjustedEvent(EventOf[Any], use_attribute_docstrings=False):
    """`d10.extended_action.adjusted`."""

    data: ActionAdjusted


class ActionEvent(EventOf[Any], use_attribute_docstrings=False):
    """`d10.extended_action.paused` or `.abandoned`."""

    data: ActionChange


class ActionResumedEvent(EventOf[Any], use_attribute_docstrings=False):
    """`d10.extended_action.resumed`."""

    data: ActionResumed


class ActionRolledEvent(EventOf[Any], use_attribute_docstrings=False):
    """`d10.extended_action.rolled`."""

    data: ActionRolled


class ActivationEvent(EventOf[Any], use_attribute_docstrings=False):
    """`aspects.character.activated`."""

    data: CharacterActivated


class AwardEvent(EventOf[Any], use_attribute_docstrings=False):
    """`aspects.character.awarded`."""

    data: CharacterAwarded


class ChallengeEvent(EventOf[Any], use_attribute_docstrings=False):
    """`aspects.conflict.challenged`."""

    data: ChallengeChange


class ChapterEvent(EventOf[Any], use_attribute_docstrings=False):
    """`chapter.ended`."""

    data: ChapterChange


class CharacterEvent(EventOf[Any], use_attribute_docstrings=False):
    """`aspects.character.approved` or `.rested`."""

    data: CharacterChange


class CheckEvent(EventOf[Any], use_attribute_docstrings=False):
    """`d10.check`."""

    data: CheckRoll


class CommandEvent(EventOf[Any], use_attribute_docstrings=False):
    """`command`."""

    data: CommandAnswer


class ConflictEvent(EventOf[Any], use_attribute_docstrings=False):
    """`aspects.conflict.finished`."""

    data: ConflictChange


class ContestEvent(EventOf[Any], use_attribute_docstrings=False):
    """`aspects.contest`."""

    data: ContestRoll


class CopiesEvent(EventOf[Any], use_attribute_docstrings=False):
    """`aspects.character.copied`."""

    data: CharacterCopied


class D10AttackDeclaredEvent(EventOf[Any], use_attribute_docstrings=False):
    """`d10.prompt.attack_declared`."""

    data: D10AttackDeclared


class D10AttackEvent(EventOf[Any], use_attribute_docstrings=False):
    """`d10.character.attacked`."""

    data: D10CharacterAttacked


class D10AwardEvent(EventOf[Any], use_attribute_docstrings=False):
    """`d10.character.awarded`."""

    data: D10CharacterAwarded


class D10CharacterEvent(EventOf[Any], use_attribute_docstrings=False):
    """`d10.character.approved`, `.stabilized`, `.stayed_awake` or `.gene_lock_adjusted`."""

    data: D10CharacterChange


class D10CheckEvent(EventOf[Any], use_attribute_docstrings=False):
    """`d10.character.checked`."""

    data: D10CharacterChecked


class D10CombatEvent(EventOf[Any], use_attribute_docstrings=False):
    """`d10.combat.turn_ended`, `.delayed`, `.finished`, `.surprised` or `.initiative_set`."""

    data: D10CombatChange


class D10ConditionEvent(EventOf[Any], use_attribute_docstrings=False):
    """`d10.character.condition_inflicted`."""

    data: D10ConditionInflicted


class D10ConditionRemovalEvent(EventOf[Any], use_attribute_docstrings=False):
    """`d10.character.condition_removed`."""

    data: D10ConditionRemoved


class D10ConditionSaveEvent(EventOf[Any], use_attribute_docstrings=False):
    """`d10.character.condition_resisted`."""

    data: D10ConditionResisted


class D10CopiesEvent(EventOf[Any], use_attribute_docstrings=False):
    """`d10.character.copied` or `.spawned`."""

    data: D10CharacterCopied


class D10EntryEvent(EventOf[Any], use_attribute_docstrings=False):
    """`d10.entry.approved`."""

    data: D10EntryChange


class D10FilmEvent(EventOf[Any], use_attribute_docstrings=False):
    """`d10.film.ended`."""

    data: D10FilmEnded


class D10GeneLockClosedEvent(EventOf[Any], use_attribute_docstrings=False):
    """`d10.character.gene_lock_closed`."""

    data: D10GeneLockClosed


class D10GeneLockTriedEvent(EventOf[Any], use_attribute_docstrings=False):
    """`d10.character.gene_lock_tried`."""

    data: D10GeneLockTried


class D10JoinEvent(EventOf[Any], use_attribute_docstrings=False):
    """`d10.combat.joined`."""

    data: D10FightersJoined


class D10MeditationEvent(EventOf[Any], use_attribute_docstrings=False):
    """`d10.character.meditated`."""

    data: D10CharacterMeditated


class D10MeterChangedEvent(EventOf[Any], use_attribute_docstrings=False):
    """`d10.character.meter_changed`."""

    data: D10MeterChanged


class D10OpposedCheckEvent(EventOf[Any], use_attribute_docstrings=False):
    """`d10.character.opposed`."""

    data: D10CharacterOpposed


class D10PackEvent(EventOf[Any], use_attribute_docstrings=False):
    """`d10.entry.pack_added`."""

    data: D10PackAdded


class D10PurchaseEvent(EventOf[Any], use_attribute_docstrings=False):
    """`d10.character.purchased`."""

    data: D10CharacterGrown


class D10RefreshEvent(EventOf[Any], use_attribute_docstrings=False):
    """`d10.character.refreshed`."""

    data: D10CharactersRefreshed


class D10RepairEvent(EventOf[Any], use_attribute_docstrings=False):
    """`d10.character.repaired`."""

    data: D10CharacterRepaired


class D10RestEvent(EventOf[Any], use_attribute_docstrings=False):
    """`d10.character.rested`."""

    data: D10CharacterRested


class D10RollsAskedEvent(EventOf[Any], use_attribute_docstrings=False):
    """`d10.prompt.roll_asked`."""

    data: D10RollsAsked


class D10SceneEvent(EventOf[Any], use_attribute_docstrings=False):
    """`d10.scene.ended`."""

    data: D10SceneEnded


class D10StanceEvent(EventOf[Any], use_attribute_docstrings=False):
    """`d10.combat.stance_taken`."""

    data: D10StanceTaken


class D10TransferEvent(EventOf[Any], use_attribute_docstrings=False):
    """`d10.character.transferred`."""

    data: D10RewardsTransferred


class D10UseEvent(EventOf[Any], use_attribute_docstrings=False):
    """`d10.character.used`."""

    data: D10CharacterUsed


class D10WoundsEvent(EventOf[Any], use_attribute_docstrings=False):
    """`d10.character.damaged` or `.healed`."""

    data: D10WoundsChanged


class NoteEvent(EventOf[Any], use_attribute_docstrings=False):
    """`note`."""

    data: Note


class OfferEvent(EventOf[Any], use_attribute_docstrings=False):
    """`aspects.character.offered`."""

    data: OfferChange


class OpposedEvent(EventOf[Any], use_attribute_docstrings=False):
    """`d10.opposed_check`."""

    data: OpposedRoll


class ParticipantEvent(EventOf[Any], use_attribute_docstrings=False):
    """`aspects.conflict.joined`."""

    data: ParticipantChange


class RankAdjustmentEvent(EventOf[Any], use_attribute_docstrings=False):
    """`aspects.character.adjusted`."""

    data: CharacterAdjusted


class RevealEvent(EventOf[Any], use_attribute_docstrings=False):
    """`event.revealed`."""

    data: Disclosure


class RevisionEvent(EventOf[Any], use_attribute_docstrings=False):
    """`aspects.character.revised`."""

    data: CharacterRevised


class RoundEvent(EventOf[Any], use_attribute_docstrings=False):
    """`aspects.conflict.round`."""

    data: RoundRolled


class SheetContestEvent(EventOf[Any], use_attribute_docstrings=False):
    """`aspects.character.contested`."""

    data: SheetRoll


class UndoEvent(EventOf[Any], use_attribute_docstrings=False):
    """`event.undone`."""

    data: AboutEvent


class UpgradeEvent(EventOf[Any], use_attribute_docstrings=False):
    """`aspects.character.upgraded`."""

    data: CharacterUpgraded
