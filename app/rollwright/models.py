"""The shapes of requests and answers: the service's own frozen pydantic models."""

from typing import TYPE_CHECKING

from rollwright.chat.models import (
    ChatAnswer as ChatAnswer,
    ChatMessage as ChatMessage,
    ChatReply as ChatReply,
    ChatUser as ChatUser,
    TableChatMessage as TableChatMessage,
)
from rollwright.dice.sources import Die as Die
from rollwright.engine.edits import FieldChange as FieldChange
from rollwright.engine.events import (
    Commitments as Commitments,
    Event as Event,
    HiddenEvent as HiddenEvent,
    Proof as Proof,
    Touched as Touched,
)
from rollwright.engine.members import Member as Member
from rollwright.engine.resources import OwnedQuery as OwnedQuery, PageQuery as PageQuery
from rollwright.engine.violations import Violation as Violation
from rollwright.games.aspects.models.challenges import (
    Challenge as Challenge,
    ChallengeAnswer as ChallengeAnswer,
    ChallengeAnswerRequest as ChallengeAnswerRequest,
    ChallengeOdds as ChallengeOdds,
    NewChallenge as NewChallenge,
)
from rollwright.games.aspects.models.character_events import (
    Activation as Activation,
    ActivationEvent as ActivationEvent,
    AppliedPoints as AppliedPoints,
    AppliedRanks as AppliedRanks,
    Award as Award,
    AwardEvent as AwardEvent,
    CharacterActivated as CharacterActivated,
    CharacterAdjusted as CharacterAdjusted,
    CharacterAwarded as CharacterAwarded,
    CharacterChange as CharacterChange,
    CharacterCopied as CharacterCopied,
    CharacterEvent as CharacterEvent,
    CharacterRevised as CharacterRevised,
    CharacterUpgraded as CharacterUpgraded,
    Copies as Copies,
    CopiesEvent as CopiesEvent,
    OfferChange as OfferChange,
    OfferEvent as OfferEvent,
    RankAdjustment as RankAdjustment,
    RankAdjustmentEvent as RankAdjustmentEvent,
    Revision as Revision,
    RevisionEvent as RevisionEvent,
    Upgrade as Upgrade,
    UpgradeEvent as UpgradeEvent,
)
from rollwright.games.aspects.models.characters import (
    AspectChange as AspectChange,
    AspectPatch as AspectPatch,
    Character as Character,
    CharacterList as CharacterList,
    CharacterPatch as CharacterPatch,
    GuardPatch as GuardPatch,
    NewCharacter as NewCharacter,
)
from rollwright.games.aspects.models.conflicts import (
    ChallengeChange as ChallengeChange,
    ChallengeEvent as ChallengeEvent,
    Conflict as Conflict,
    ConflictChange as ConflictChange,
    ConflictEvent as ConflictEvent,
    ConflictList as ConflictList,
    ConflictPatch as ConflictPatch,
    ConflictQuery as ConflictQuery,
    Finish as Finish,
    NewConflict as NewConflict,
    Participant as Participant,
    ParticipantChange as ParticipantChange,
    ParticipantEvent as ParticipantEvent,
    Round as Round,
    RoundEvent as RoundEvent,
    RoundRequest as RoundRequest,
    RoundRolled as RoundRolled,
)
from rollwright.games.aspects.models.contests import (
    CharacterContest as CharacterContest,
    CharacterContestTerms as CharacterContestTerms,
    ContestEvent as ContestEvent,
    ContestRoll as ContestRoll,
    SheetContestEvent as SheetContestEvent,
    SheetRoll as SheetRoll,
    TableContest as TableContest,
)
from rollwright.games.aspects.models.offers import (
    LoggedOffer as LoggedOffer,
    NewOffer as NewOffer,
    Offer as Offer,
    Offers as Offers,
    ReceivedOffer as ReceivedOffer,
)
from rollwright.games.aspects.models.settings import (
    AspectsSettings as AspectsSettings,
    AspectsSettingsPatch as AspectsSettingsPatch,
)
from rollwright.games.aspects.rolls import RolledContest as RolledContest
from rollwright.games.aspects.rules.conflicts import ConflictSide as ConflictSide
from rollwright.games.aspects.rules.contests import (
    Contest as Contest,
    ContestRequest as ContestRequest,
    ContestResult as ContestResult,
    Defender as Defender,
    Helper as Helper,
    HelperResult as HelperResult,
    Side as Side,
    SideResult as SideResult,
)
from rollwright.games.aspects.rules.guards import (
    Guard as Guard,
)
from rollwright.games.aspects.rules.ladder import Ladder as Ladder, Rung as Rung
from rollwright.games.aspects.rules.moves import (
    Defence as Defence,
    Loss as Loss,
    Move as Move,
    Ref as Ref,
    SheetContest as SheetContest,
    SheetDefender as SheetDefender,
    SheetHelper as SheetHelper,
    SheetSide as SheetSide,
    Used as Used,
)
from rollwright.games.aspects.rules.odds_shapes import (
    ContestOdds as ContestOdds,
    Duel as Duel,
    DuelAttacker as DuelAttacker,
    DuelDefender as DuelDefender,
    DuelOdds as DuelOdds,
    OverloadAdvice as OverloadAdvice,
)
from rollwright.games.aspects.rules.pricing import (
    Aspect as Aspect,
    Build as Build,
    Price as Price,
    PriceItem as PriceItem,
)
from rollwright.games.aspects.rules.sheets import SheetAspect as SheetAspect
from rollwright.games.d10.models.action_events import (
    ActionAdjusted as ActionAdjusted,
    ActionAdjustedEvent as ActionAdjustedEvent,
    ActionAdjustment as ActionAdjustment,
    ActionChange as ActionChange,
    ActionEvent as ActionEvent,
    ActionResumed as ActionResumed,
    ActionResumedEvent as ActionResumedEvent,
    ActionRolled as ActionRolled,
    ActionRolledEvent as ActionRolledEvent,
    ActionRolls as ActionRolls,
    AppliedSuccesses as AppliedSuccesses,
    Resumption as Resumption,
)
from rollwright.games.d10.models.actions import (
    Action as Action,
    ActionList as ActionList,
    ActionPatch as ActionPatch,
    NewAction as NewAction,
    Period as Period,
)
from rollwright.games.d10.models.character_events import (
    D10Award as D10Award,
    D10AwardEvent as D10AwardEvent,
    D10CharacterAwarded as D10CharacterAwarded,
    D10CharacterChange as D10CharacterChange,
    D10CharacterCopied as D10CharacterCopied,
    D10CharacterEvent as D10CharacterEvent,
    D10CharacterGrown as D10CharacterGrown,
    D10CharacterRested as D10CharacterRested,
    D10Copies as D10Copies,
    D10CopiesEvent as D10CopiesEvent,
    D10Gain as D10Gain,
    D10Purchase as D10Purchase,
    D10PurchaseEvent as D10PurchaseEvent,
    D10RestEvent as D10RestEvent,
    D10WoundsChange as D10WoundsChange,
    D10WoundsChanged as D10WoundsChanged,
    D10WoundsEvent as D10WoundsEvent,
)
from rollwright.games.d10.models.character_rolls import (
    D10AttackEvent as D10AttackEvent,
    D10CharacterAttack as D10CharacterAttack,
    D10CharacterAttacked as D10CharacterAttacked,
    D10CharacterAttackRequest as D10CharacterAttackRequest,
    D10CharacterCheck as D10CharacterCheck,
    D10CharacterChecked as D10CharacterChecked,
    D10CharacterCheckRequest as D10CharacterCheckRequest,
    D10CheckEvent as D10CheckEvent,
)
from rollwright.games.d10.models.characters import (
    D10Character as D10Character,
    D10CharacterList as D10CharacterList,
    D10CharacterPatch as D10CharacterPatch,
    D10CostPatch as D10CostPatch,
    D10GuardPatch as D10GuardPatch,
    NewD10Character as NewD10Character,
)
from rollwright.games.d10.models.checks import (
    CheckEvent as CheckEvent,
    CheckRoll as CheckRoll,
    OpposedEvent as OpposedEvent,
    OpposedRoll as OpposedRoll,
    TableCheck as TableCheck,
    TableOpposedCheck as TableOpposedCheck,
)
from rollwright.games.d10.models.combats import (
    D10Combat as D10Combat,
    D10CombatChange as D10CombatChange,
    D10CombatEvent as D10CombatEvent,
    D10CombatList as D10CombatList,
    D10CombatQuery as D10CombatQuery,
    D10Delay as D10Delay,
    D10Fighter as D10Fighter,
    D10FightersJoined as D10FightersJoined,
    D10JoinEvent as D10JoinEvent,
    D10Joining as D10Joining,
    D10StanceChoice as D10StanceChoice,
    D10StanceEvent as D10StanceEvent,
    D10StanceTaken as D10StanceTaken,
    D10Upkeep as D10Upkeep,
    NewD10Combat as NewD10Combat,
    NewD10Fighter as NewD10Fighter,
)
from rollwright.games.d10.models.settings import (
    D10Settings as D10Settings,
    D10SettingsPatch as D10SettingsPatch,
)
from rollwright.games.d10.reader.shapes import (
    D10SheetReading as D10SheetReading,
    D10SheetText as D10SheetText,
    D10Warning as D10Warning,
)
from rollwright.games.d10.rolls import RolledCheck as RolledCheck, RolledOpposed as RolledOpposed
from rollwright.games.d10.rules.actions import PeriodResult as PeriodResult, Periods as Periods
from rollwright.games.d10.rules.attacks import (
    D10Attack as D10Attack,
    D10AttackOdds as D10AttackOdds,
    D10AttackRequest as D10AttackRequest,
    D10AttackResult as D10AttackResult,
    D10DamageOdds as D10DamageOdds,
    D10Defense as D10Defense,
    D10Guard as D10Guard,
)
from rollwright.games.d10.rules.checks import (
    Batch as Batch,
    BatchResult as BatchResult,
    Check as Check,
    CheckRequest as CheckRequest,
    CheckResult as CheckResult,
    OpposedCheck as OpposedCheck,
    OpposedRequest as OpposedRequest,
    OpposedResult as OpposedResult,
)
from rollwright.games.d10.rules.creation import (
    D10Creation as D10Creation,
    D10CreationPatch as D10CreationPatch,
)
from rollwright.games.d10.rules.initiative import (
    D10Initiative as D10Initiative,
    D10InitiativeResult as D10InitiativeResult,
)
from rollwright.games.d10.rules.odds_shapes import (
    ActionOdds as ActionOdds,
    ActionOddsRequest as ActionOddsRequest,
    CheckOdds as CheckOdds,
    OpposedOdds as OpposedOdds,
    PeriodOdds as PeriodOdds,
    SuccessOdds as SuccessOdds,
)
from rollwright.games.d10.rules.pools import Pool as Pool, PoolDie as PoolDie, PoolResult as PoolResult
from rollwright.games.d10.rules.price_shapes import (
    D10Build as D10Build,
    D10PointsLeft as D10PointsLeft,
    D10Price as D10Price,
    D10PriceItem as D10PriceItem,
)
from rollwright.games.d10.rules.sheet_checks import (
    D10Part as D10Part,
    D10SheetCheck as D10SheetCheck,
    D10SheetCheckOdds as D10SheetCheckOdds,
    D10SheetCheckRequest as D10SheetCheckRequest,
    D10SheetCheckResult as D10SheetCheckResult,
)
from rollwright.games.d10.rules.sheet_patches import (
    D10MeterPatch as D10MeterPatch,
    D10SheetPatch as D10SheetPatch,
    D10WoundsPatch as D10WoundsPatch,
)
from rollwright.games.d10.rules.sheets import (
    D10Ability as D10Ability,
    D10Bonus as D10Bonus,
    D10Cost as D10Cost,
    D10Effect as D10Effect,
    D10Meter as D10Meter,
    D10Sheet as D10Sheet,
    D10Weapon as D10Weapon,
)
from rollwright.games.d10.rules.values import D10Derivation as D10Derivation, D10Derived as D10Derived
from rollwright.games.d10.rules.vitals import D10Recovery as D10Recovery, D10Rest as D10Rest
from rollwright.games.d10.rules.wounds import D10Track as D10Track, D10Wounds as D10Wounds
from rollwright.games.d10.text.trait_list import D10Trait as D10Trait, D10Traits as D10Traits
from rollwright.games.plain.rules import (
    Handful as Handful,
    PlainDie as PlainDie,
    PlainResult as PlainResult,
    PlainRoll as PlainRoll,
    RolledPlain as RolledPlain,
)
from rollwright.notation.answers import CommandAnswer as CommandAnswer, CommandWarning as CommandWarning
from rollwright.tables.models.chat_state import (
    ChatSeat as ChatSeat,
    ChatState as ChatState,
    RemovedUser as RemovedUser,
)
from rollwright.tables.models.commands import (
    CommandEvent as CommandEvent,
    CommandRequest as CommandRequest,
    TableCommand as TableCommand,
)
from rollwright.tables.models.events import (
    AboutEvent as AboutEvent,
    Disclosure as Disclosure,
    EventPage as EventPage,
    EventQuery as EventQuery,
    ExportedEvent as ExportedEvent,
    ExportedTouch as ExportedTouch,
    RevealEvent as RevealEvent,
    Ticket as Ticket,
    UndoEvent as UndoEvent,
)
from rollwright.tables.models.health import Health as Health
from rollwright.tables.models.invitations import (
    Acceptance as Acceptance,
    Invitation as Invitation,
    InvitationList as InvitationList,
    InvitationWithCode as InvitationWithCode,
    NewInvitation as NewInvitation,
)
from rollwright.tables.models.problems import FieldError as FieldError, Problem as Problem
from rollwright.tables.models.statistics import (
    DieStatistics as DieStatistics,
    MemberStatistics as MemberStatistics,
    Statistics as Statistics,
    StatisticsQuery as StatisticsQuery,
)
from rollwright.tables.models.story import (
    Chapter as Chapter,
    ChapterChange as ChapterChange,
    ChapterEvent as ChapterEvent,
    ChapterList as ChapterList,
    ChapterPatch as ChapterPatch,
    ChapterQuery as ChapterQuery,
    NewChapter as NewChapter,
    NewNote as NewNote,
    Note as Note,
    NoteEvent as NoteEvent,
    TranscriptQuery as TranscriptQuery,
)
from rollwright.tables.models.tables import (
    Export as Export,
    MemberList as MemberList,
    MemberPatch as MemberPatch,
    MemberWithToken as MemberWithToken,
    NewMember as NewMember,
    NewTable as NewTable,
    OwnName as OwnName,
    Table as Table,
    TableList as TableList,
    TablePatch as TablePatch,
    TableSettings as TableSettings,
    TableSettingsPatch as TableSettingsPatch,
    TableWithToken as TableWithToken,
)
from rollwright.webhooks.models import (
    NewWebhook as NewWebhook,
    Webhook as Webhook,
    WebhookList as WebhookList,
    WebhookQuery as WebhookQuery,
    WebhookWithSecret as WebhookWithSecret,
)

if not TYPE_CHECKING:
    __all__ = sorted(name for name, value in globals().items() if isinstance(value, type))
