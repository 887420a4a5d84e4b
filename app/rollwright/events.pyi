"""Events whose `data` is typed by their `type`.

Generated from the declarations by `make openapi`. Do not edit it.
"""

from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

from rollwright.engine.edits import FieldChange
from rollwright.engine.events import EventOf, HiddenEvent
from rollwright.engine.members import Member
from rollwright.games.aspects.characters.shapes import Character
from rollwright.games.aspects.conflicts.api import ConflictChange, ParticipantChange
from rollwright.games.aspects.conflicts.challenges import ChallengeChange
from rollwright.games.aspects.conflicts.rounds import RoundRolled
from rollwright.games.aspects.conflicts.shapes import Conflict
from rollwright.games.aspects.contests.api import ContestRoll
from rollwright.games.aspects.contests.moves import SheetRoll
from rollwright.games.aspects.upkeep.api import Activation, AppliedPoints, AppliedRanks, Award, RankAdjustment
from rollwright.games.d10.actions.api import ActionAdjustment, AppliedSuccesses, Resumption
from rollwright.games.d10.actions.shapes import Action
from rollwright.games.d10.catalogue.packs import D10PackChanges
from rollwright.games.d10.catalogue.shapes import D10Entry
from rollwright.games.d10.characters.conditions import D10ConditionRemoval, D10NewCondition
from rollwright.games.d10.characters.meters import D10MeterChange
from rollwright.games.d10.characters.shapes import D10Character
from rollwright.games.d10.checks.api import CheckRoll, OpposedRoll
from rollwright.games.d10.combats.events import D10StanceChoice
from rollwright.games.d10.combats.shapes import D10Combat, D10Fighter
from rollwright.games.d10.growth.api import D10Award, D10Gain
from rollwright.games.d10.growth.repairs import D10Repair
from rollwright.games.d10.health.api import D10WoundsChange
from rollwright.games.d10.prompts.api import D10AttackDeclared
from rollwright.games.d10.rules.actions import PeriodResult, Periods
from rollwright.games.d10.rules.checks import Check, CheckResult
from rollwright.games.d10.rules.damage import D10DamageStep
from rollwright.games.d10.rules.gene_lock import D10GeneLockResult, D10GeneLockRoll, D10Strain
from rollwright.games.d10.rules.initiative import D10Initiative, D10InitiativeResult
from rollwright.games.d10.rules.manoeuvres import D10ManoeuvreChoice
from rollwright.games.d10.rules.opposed_sheets import D10OpposedOutcome, D10OpposedParts, D10OpposedPools
from rollwright.games.d10.rules.parts import D10Part
from rollwright.games.d10.rules.price_shapes import D10PriceItem
from rollwright.games.d10.rules.rest import D10Recovery, D10Rest
from rollwright.games.d10.rules.sheet_checks import D10Roll
from rollwright.games.d10.rules.sheets import D10Cost
from rollwright.games.d10.rules.use_results import D10Changes
from rollwright.games.d10.rules.wounds import D10Track, D10Wounds
from rollwright.games.d10.scenes.films import D10Survivor
from rollwright.games.d10.scenes.upkeep import D10Upkeep
from rollwright.notation.answers import CommandAnswer
from rollwright.shapes import Shape
from rollwright.tables.models.devices import TokenChange
from rollwright.tables.models.events import AboutEvent, Disclosure
from rollwright.tables.models.invitations import Invitation
from rollwright.tables.models.story import Chapter, ChapterChange, Note
from rollwright.tables.models.tables import MemberChange, Table, TableCreated, TableImported, TableRestored

class KnownAspectsCharacterActivated(EventOf[KnownAspectsCharacterActivatedData]):
    type: Literal["aspects.character.activated"]

class KnownAspectsCharacterActivatedData(Shape):
    character: Character | None = ...
    request: Activation
    character_id: str | None = ...

class KnownAspectsCharacterAdjusted(EventOf[KnownAspectsCharacterAdjustedData]):
    type: Literal["aspects.character.adjusted"]

class KnownAspectsCharacterAdjustedData(Shape):
    character: Character | None = ...
    request: RankAdjustment
    applied: AppliedRanks | None = ...
    character_id: str | None = ...

class KnownAspectsCharacterApproved(EventOf[KnownAspectsCharacterApprovedData]):
    type: Literal["aspects.character.approved"]

class KnownAspectsCharacterApprovedData(Shape):
    character: Character | None = ...
    character_id: str | None = ...

class KnownAspectsCharacterAwarded(EventOf[KnownAspectsCharacterAwardedData]):
    type: Literal["aspects.character.awarded"]

class KnownAspectsCharacterAwardedData(Shape):
    character: Character | None = ...
    request: Award
    applied: AppliedPoints | None = ...
    character_id: str | None = ...

class KnownAspectsCharacterContested(EventOf[SheetRoll]):
    type: Literal["aspects.character.contested"]

class KnownAspectsCharacterCopied(EventOf[KnownAspectsCharacterCopiedData]):
    type: Literal["aspects.character.copied"]

class KnownAspectsCharacterCopiedData(Shape):
    character: Character | None = ...
    copies: list[str] | None = ...
    character_id: str | None = ...

class KnownAspectsCharacterCreated(EventOf[KnownAspectsCharacterCreatedData]):
    type: Literal["aspects.character.created"]

class KnownAspectsCharacterCreatedData(Shape):
    character: Character | None = ...
    character_id: str | None = ...

class KnownAspectsCharacterDeleted(EventOf[KnownAspectsCharacterDeletedData]):
    type: Literal["aspects.character.deleted"]

class KnownAspectsCharacterDeletedData(Shape):
    character: Character | None = ...
    character_id: str | None = ...

class KnownAspectsCharacterOfferWithdrawn(EventOf[KnownAspectsCharacterOfferWithdrawnData]):
    type: Literal["aspects.character.offer_withdrawn"]

class KnownAspectsCharacterOfferWithdrawnData(Shape):
    character: Character | None = ...
    offer: KnownAspectsCharacterOfferWithdrawnDataOffer
    character_id: str | None = ...

class KnownAspectsCharacterOfferWithdrawnDataOffer(Shape):
    id: str
    to: str
    use: Literal["help", "armor"]
    aspect: str | None = ...

class KnownAspectsCharacterOffered(EventOf[KnownAspectsCharacterOfferedData]):
    type: Literal["aspects.character.offered"]

class KnownAspectsCharacterOfferedData(Shape):
    character: Character | None = ...
    offer: KnownAspectsCharacterOfferedDataOffer
    character_id: str | None = ...

class KnownAspectsCharacterOfferedDataOffer(Shape):
    id: str
    to: str
    use: Literal["help", "armor"]
    aspect: str | None = ...

class KnownAspectsCharacterRested(EventOf[KnownAspectsCharacterRestedData]):
    type: Literal["aspects.character.rested"]

class KnownAspectsCharacterRestedData(Shape):
    character: Character | None = ...
    character_id: str | None = ...

class KnownAspectsCharacterRevised(EventOf[KnownAspectsCharacterRevisedData]):
    type: Literal["aspects.character.revised"]

class KnownAspectsCharacterRevisedData(Shape):
    character: Character | None = ...
    changes: list[FieldChange] | None = ...
    reason: str | None
    character_id: str | None = ...

class KnownAspectsCharacterUpdated(EventOf[KnownAspectsCharacterUpdatedData]):
    type: Literal["aspects.character.updated"]

class KnownAspectsCharacterUpdatedData(Shape):
    character: Character | None = ...
    changes: list[FieldChange] | None = ...
    character_id: str | None = ...

class KnownAspectsCharacterUpgraded(EventOf[KnownAspectsCharacterUpgradedData]):
    type: Literal["aspects.character.upgraded"]

class KnownAspectsCharacterUpgradedData(Shape):
    character: Character | None = ...
    price: int
    character_id: str | None = ...

class KnownAspectsConflictChallengeWithdrawn(EventOf[ChallengeChange]):
    type: Literal["aspects.conflict.challenge_withdrawn"]

class KnownAspectsConflictChallenged(EventOf[ChallengeChange]):
    type: Literal["aspects.conflict.challenged"]

class KnownAspectsConflictCreated(EventOf[ConflictChange]):
    type: Literal["aspects.conflict.created"]

class KnownAspectsConflictFinished(EventOf[ConflictChange]):
    type: Literal["aspects.conflict.finished"]

class KnownAspectsConflictJoined(EventOf[ParticipantChange]):
    type: Literal["aspects.conflict.joined"]

class KnownAspectsConflictLeft(EventOf[ParticipantChange]):
    type: Literal["aspects.conflict.left"]

class KnownAspectsConflictRound(EventOf[RoundRolled]):
    type: Literal["aspects.conflict.round"]

class KnownAspectsConflictUpdated(EventOf[KnownAspectsConflictUpdatedData]):
    type: Literal["aspects.conflict.updated"]

class KnownAspectsConflictUpdatedData(Shape):
    conflict: Conflict
    changes: list[FieldChange] | None = ...

class KnownAspectsContest(EventOf[ContestRoll]):
    type: Literal["aspects.contest"]

class KnownChapterCreated(EventOf[ChapterChange]):
    type: Literal["chapter.created"]

class KnownChapterEnded(EventOf[ChapterChange]):
    type: Literal["chapter.ended"]

class KnownChapterUpdated(EventOf[KnownChapterUpdatedData]):
    type: Literal["chapter.updated"]

class KnownChapterUpdatedData(Shape):
    chapter: Chapter
    changes: list[FieldChange] | None = ...

class KnownCommand(EventOf[CommandAnswer]):
    type: Literal["command"]

class KnownD10CharacterApproved(EventOf[KnownD10CharacterApprovedData]):
    type: Literal["d10.character.approved"]

class KnownD10CharacterApprovedData(Shape):
    character: D10Character | None = ...
    character_id: str | None = ...

class KnownD10CharacterAttacked(EventOf[KnownD10CharacterAttackedData]):
    type: Literal["d10.character.attacked"]

class KnownD10CharacterAttackedData(Shape):
    request: Check | None
    result: CheckResult | None
    parts: list[D10Part] | None = ...
    manoeuvres: list[D10ManoeuvreChoice] = ...
    user_changes: D10Changes | None = ...
    private_user_changes: D10Changes | None = ...
    gene_lock_chances: list[str] | None = ...
    condition: Literal["unhurt", "light", "moderate", "severe"]
    dead: bool = ...
    visible: list[str] = ...
    steps: list[D10DamageStep] | None = ...
    changes: D10Changes | None = ...
    private_changes: D10Changes | None = ...
    attacker: str
    defender: str
    weapon: str | None
    damage: int
    wound: Literal["bashing", "lethal", "aggravated"]
    state: Literal["up", "unconscious", "dying", "dead"] | None
    dealt: D10Wounds | None = ...
    sure_successes: int | None = ...
    rolls: list[KnownD10CharacterAttackedDataRolls] = ...
    defense: int | None = ...
    most: int | None = ...
    reduction: int | None = ...
    applied: D10Wounds | None = ...
    wounds: D10Track | None = ...

class KnownD10CharacterAttackedDataRolls(Shape):
    purpose: str
    request: Check | None
    result: CheckResult | None
    sure_successes: int | None = ...
    parts: list[D10Part] | None = ...
    against: str | None = ...
    most: int | None = ...

class KnownD10CharacterAwarded(EventOf[KnownD10CharacterAwardedData]):
    type: Literal["d10.character.awarded"]

class KnownD10CharacterAwardedData(Shape):
    character: D10Character | None = ...
    request: D10Award
    applied: D10Gain | None = ...
    character_id: str | None = ...

class KnownD10CharacterChecked(EventOf[KnownD10CharacterCheckedData]):
    type: Literal["d10.character.checked"]

class KnownD10CharacterCheckedData(Shape):
    request: Check | None
    result: CheckResult | None
    parts: list[D10Part] | None = ...
    character: str
    helping: str | None
    save: str | None = ...

class KnownD10CharacterConditionInflicted(EventOf[KnownD10CharacterConditionInflictedData]):
    type: Literal["d10.character.condition_inflicted"]

class KnownD10CharacterConditionInflictedData(Shape):
    character: D10Character | None = ...
    applied: int | None = ...
    request: D10NewCondition
    taken: D10Wounds | None = ...
    character_id: str | None = ...

class KnownD10CharacterConditionRemoved(EventOf[KnownD10CharacterConditionRemovedData]):
    type: Literal["d10.character.condition_removed"]

class KnownD10CharacterConditionRemovedData(Shape):
    character: D10Character | None = ...
    applied: int | None = ...
    request: D10ConditionRemoval
    character_id: str | None = ...

class KnownD10CharacterConditionResisted(EventOf[KnownD10CharacterConditionResistedData]):
    type: Literal["d10.character.condition_resisted"]

class KnownD10CharacterConditionResistedData(Shape):
    character: D10Character | None = ...
    applied: int | None = ...
    condition: str | None = ...
    request: Check | None
    result: CheckResult | None
    parts: list[D10Part] | None = ...
    character_id: str | None = ...

class KnownD10CharacterCopied(EventOf[KnownD10CharacterCopiedData]):
    type: Literal["d10.character.copied"]

class KnownD10CharacterCopiedData(Shape):
    character: D10Character | None = ...
    copies: list[str] | None = ...
    character_id: str | None = ...

class KnownD10CharacterCreated(EventOf[KnownD10CharacterCreatedData]):
    type: Literal["d10.character.created"]

class KnownD10CharacterCreatedData(Shape):
    character: D10Character | None = ...
    character_id: str | None = ...

class KnownD10CharacterDamaged(EventOf[KnownD10CharacterDamagedData]):
    type: Literal["d10.character.damaged"]

class KnownD10CharacterDamagedData(Shape):
    character: D10Character | None = ...
    request: D10WoundsChange
    applied: D10Wounds | None = ...
    steps: list[D10DamageStep] | None = ...
    character_id: str | None = ...

class KnownD10CharacterDeleted(EventOf[KnownD10CharacterDeletedData]):
    type: Literal["d10.character.deleted"]

class KnownD10CharacterDeletedData(Shape):
    character: D10Character | None = ...
    character_id: str | None = ...

class KnownD10CharacterGeneLockAdjusted(EventOf[KnownD10CharacterGeneLockAdjustedData]):
    type: Literal["d10.character.gene_lock_adjusted"]

class KnownD10CharacterGeneLockAdjustedData(Shape):
    character: D10Character | None = ...
    character_id: str | None = ...

class KnownD10CharacterGeneLockClosed(EventOf[KnownD10CharacterGeneLockClosedData]):
    type: Literal["d10.character.gene_lock_closed"]

class KnownD10CharacterGeneLockClosedData(Shape):
    character: D10Character | None = ...
    strain: D10Strain | None = ...
    rolls: list[KnownD10CharacterGeneLockClosedDataRolls]
    character_id: str | None = ...

class KnownD10CharacterGeneLockClosedDataRolls(Shape):
    condition: str | None = ...
    request: Check
    result: CheckResult

class KnownD10CharacterGeneLockTried(EventOf[KnownD10CharacterGeneLockTriedData]):
    type: Literal["d10.character.gene_lock_tried"]

class KnownD10CharacterGeneLockTriedData(Shape):
    character: D10Character | None = ...
    request: D10GeneLockRoll | None
    result: D10GeneLockResult | None
    is_first: bool | None = ...
    xp_lost: int | None = ...
    strain: D10Strain | None = ...
    character_id: str | None = ...

class KnownD10CharacterHealed(EventOf[KnownD10CharacterHealedData]):
    type: Literal["d10.character.healed"]

class KnownD10CharacterHealedData(Shape):
    character: D10Character | None = ...
    request: D10WoundsChange
    applied: D10Wounds | None = ...
    steps: list[D10DamageStep] | None = ...
    character_id: str | None = ...

class KnownD10CharacterMeditated(EventOf[KnownD10CharacterMeditatedData]):
    type: Literal["d10.character.meditated"]

class KnownD10CharacterMeditatedData(Shape):
    character: D10Character | None = ...
    meter: str | None = ...
    applied: int | None = ...
    request: Check | None
    result: CheckResult | None
    parts: list[D10Part] | None = ...
    character_id: str | None = ...

class KnownD10CharacterMeterChanged(EventOf[KnownD10CharacterMeterChangedData]):
    type: Literal["d10.character.meter_changed"]

class KnownD10CharacterMeterChangedData(Shape):
    character: D10Character | None = ...
    request: D10MeterChange
    applied: int | None = ...
    character_id: str | None = ...

class KnownD10CharacterOpposed(EventOf[KnownD10CharacterOpposedData]):
    type: Literal["d10.character.opposed"]

class KnownD10CharacterOpposedData(Shape):
    character: str
    opponent: str
    request: D10OpposedPools
    result: D10OpposedOutcome
    parts: D10OpposedParts | None = ...

class KnownD10CharacterPromptWithdrawn(EventOf[KnownD10CharacterPromptWithdrawnData]):
    type: Literal["d10.character.prompt_withdrawn"]

class KnownD10CharacterPromptWithdrawnData(Shape):
    character: D10Character | None = ...
    character_id: str | None = ...

class KnownD10CharacterPurchased(EventOf[KnownD10CharacterPurchasedData]):
    type: Literal["d10.character.purchased"]

class KnownD10CharacterPurchasedData(Shape):
    character: D10Character | None = ...
    cost: D10Cost | None = ...
    items: list[D10PriceItem] | None = ...
    character_id: str | None = ...

class KnownD10CharacterRefreshed(EventOf[KnownD10CharacterRefreshedData]):
    type: Literal["d10.character.refreshed"]

class KnownD10CharacterRefreshedData(Shape):
    entry: D10Entry | None = ...
    characters: list[str] | None = ...

class KnownD10CharacterRepaired(EventOf[KnownD10CharacterRepairedData]):
    type: Literal["d10.character.repaired"]

class KnownD10CharacterRepairedData(Shape):
    character: D10Character | None = ...
    request: D10Repair
    applied: int | None = ...
    conditions: dict[str, int] | None = ...
    aggravated: int | None = ...
    payer: str | None = ...
    cost: D10Cost | None = ...
    character_id: str | None = ...

class KnownD10CharacterRested(EventOf[KnownD10CharacterRestedData]):
    type: Literal["d10.character.rested"]

class KnownD10CharacterRestedData(Shape):
    character: D10Character | None = ...
    request: D10Rest
    applied: D10Recovery | None = ...
    upkeep: D10Upkeep | None = ...
    rolls: list[KnownD10CharacterRestedDataRolls] = ...
    character_id: str | None = ...

class KnownD10CharacterRestedDataRolls(Shape):
    condition: str | None = ...
    request: Check
    result: CheckResult

class KnownD10CharacterSpawned(EventOf[KnownD10CharacterSpawnedData]):
    type: Literal["d10.character.spawned"]

class KnownD10CharacterSpawnedData(Shape):
    character: D10Character | None = ...
    copies: list[str] | None = ...
    character_id: str | None = ...

class KnownD10CharacterStabilized(EventOf[KnownD10CharacterStabilizedData]):
    type: Literal["d10.character.stabilized"]

class KnownD10CharacterStabilizedData(Shape):
    character: D10Character | None = ...
    character_id: str | None = ...

class KnownD10CharacterStayedAwake(EventOf[KnownD10CharacterStayedAwakeData]):
    type: Literal["d10.character.stayed_awake"]

class KnownD10CharacterStayedAwakeData(Shape):
    character: D10Character | None = ...
    character_id: str | None = ...

class KnownD10CharacterTransferred(EventOf[KnownD10CharacterTransferredData]):
    type: Literal["d10.character.transferred"]

class KnownD10CharacterTransferredData(Shape):
    character: D10Character | None = ...
    recipient: D10Character | None = ...
    amount: D10Cost
    reason: str | None
    character_id: str | None = ...

class KnownD10CharacterUpdated(EventOf[KnownD10CharacterUpdatedData]):
    type: Literal["d10.character.updated"]

class KnownD10CharacterUpdatedData(Shape):
    character: D10Character | None = ...
    changes: list[FieldChange] | None = ...
    character_id: str | None = ...

class KnownD10CharacterUsed(EventOf[KnownD10CharacterUsedData]):
    type: Literal["d10.character.used"]

class KnownD10CharacterUsedData(Shape):
    manoeuvres: list[D10ManoeuvreChoice] = ...
    user_changes: D10Changes | None = ...
    private_user_changes: D10Changes | None = ...
    gene_lock_chances: list[str] | None = ...
    user: str
    ability: str | None
    weapon: str | None
    is_attack: bool
    request: Check | None
    result: CheckResult | None
    targets: list[KnownD10CharacterUsedDataTargets]
    parts: list[D10Part] | None = ...
    private_ability: str | None = ...

class KnownD10CharacterUsedDataTargets(Shape):
    condition: Literal["unhurt", "light", "moderate", "severe"]
    dead: bool = ...
    visible: list[str] = ...
    steps: list[D10DamageStep] | None = ...
    changes: D10Changes | None = ...
    private_changes: D10Changes | None = ...
    character: str
    rolls: list[KnownD10CharacterUsedDataTargetsRolls]
    affected: bool
    dealt: D10Wounds
    margin: int | None = ...

class KnownD10CharacterUsedDataTargetsRolls(Shape):
    purpose: str
    request: Check | None
    result: CheckResult | None
    sure_successes: int | None = ...
    parts: list[D10Part] | None = ...
    against: str | None = ...
    most: int | None = ...

class KnownD10Check(EventOf[CheckRoll]):
    type: Literal["d10.check"]

class KnownD10CombatCreated(EventOf[KnownD10CombatCreatedData]):
    type: Literal["d10.combat.created"]

class KnownD10CombatCreatedData(Shape):
    combat: D10Combat
    fighters: list[D10Fighter]
    upkeep: list[D10Upkeep]
    private_upkeep: list[D10Upkeep] | None = ...
    request: D10Initiative | None
    result: D10InitiativeResult | None

class KnownD10CombatDelayed(EventOf[KnownD10CombatDelayedData]):
    type: Literal["d10.combat.delayed"]

class KnownD10CombatDelayedData(Shape):
    combat: D10Combat
    fighters: list[D10Fighter]
    upkeep: list[D10Upkeep]
    private_upkeep: list[D10Upkeep] | None = ...

class KnownD10CombatFighterUpdated(EventOf[KnownD10CombatFighterUpdatedData]):
    type: Literal["d10.combat.fighter_updated"]

class KnownD10CombatFighterUpdatedData(Shape):
    combat: D10Combat
    fighters: list[D10Fighter]
    upkeep: list[D10Upkeep]
    private_upkeep: list[D10Upkeep] | None = ...

class KnownD10CombatFinished(EventOf[KnownD10CombatFinishedData]):
    type: Literal["d10.combat.finished"]

class KnownD10CombatFinishedData(Shape):
    combat: D10Combat
    fighters: list[D10Fighter]
    upkeep: list[D10Upkeep]
    private_upkeep: list[D10Upkeep] | None = ...

class KnownD10CombatInitiativeSet(EventOf[KnownD10CombatInitiativeSetData]):
    type: Literal["d10.combat.initiative_set"]

class KnownD10CombatInitiativeSetData(Shape):
    combat: D10Combat
    fighters: list[D10Fighter]
    upkeep: list[D10Upkeep]
    private_upkeep: list[D10Upkeep] | None = ...

class KnownD10CombatJoined(EventOf[KnownD10CombatJoinedData]):
    type: Literal["d10.combat.joined"]

class KnownD10CombatJoinedData(Shape):
    combat: D10Combat
    fighters: list[D10Fighter]
    upkeep: list[D10Upkeep]
    private_upkeep: list[D10Upkeep] | None = ...
    request: D10Initiative | None
    result: D10InitiativeResult | None

class KnownD10CombatLeft(EventOf[KnownD10CombatLeftData]):
    type: Literal["d10.combat.left"]

class KnownD10CombatLeftData(Shape):
    combat: D10Combat
    fighters: list[D10Fighter]
    upkeep: list[D10Upkeep]
    private_upkeep: list[D10Upkeep] | None = ...

class KnownD10CombatStanceTaken(EventOf[KnownD10CombatStanceTakenData]):
    type: Literal["d10.combat.stance_taken"]

class KnownD10CombatStanceTakenData(Shape):
    combat: D10Combat
    fighters: list[D10Fighter]
    upkeep: list[D10Upkeep]
    private_upkeep: list[D10Upkeep] | None = ...
    request: D10StanceChoice

class KnownD10CombatSurprised(EventOf[KnownD10CombatSurprisedData]):
    type: Literal["d10.combat.surprised"]

class KnownD10CombatSurprisedData(Shape):
    combat: D10Combat
    fighters: list[D10Fighter]
    upkeep: list[D10Upkeep]
    private_upkeep: list[D10Upkeep] | None = ...

class KnownD10CombatTurnEnded(EventOf[KnownD10CombatTurnEndedData]):
    type: Literal["d10.combat.turn_ended"]

class KnownD10CombatTurnEndedData(Shape):
    combat: D10Combat
    fighters: list[D10Fighter]
    upkeep: list[D10Upkeep]
    private_upkeep: list[D10Upkeep] | None = ...

class KnownD10EntryApproved(EventOf[KnownD10EntryApprovedData]):
    type: Literal["d10.entry.approved"]

class KnownD10EntryApprovedData(Shape):
    entry: D10Entry | None = ...

class KnownD10EntryCreated(EventOf[KnownD10EntryCreatedData]):
    type: Literal["d10.entry.created"]

class KnownD10EntryCreatedData(Shape):
    entry: D10Entry | None = ...

class KnownD10EntryDeleted(EventOf[KnownD10EntryDeletedData]):
    type: Literal["d10.entry.deleted"]

class KnownD10EntryDeletedData(Shape):
    entry: D10Entry | None = ...

class KnownD10EntryPackAdded(EventOf[KnownD10EntryPackAddedData]):
    type: Literal["d10.entry.pack_added"]

class KnownD10EntryPackAddedData(Shape):
    public: D10PackChanges
    private: D10PackChanges | None = ...

class KnownD10EntryUpdated(EventOf[KnownD10EntryUpdatedData]):
    type: Literal["d10.entry.updated"]

class KnownD10EntryUpdatedData(Shape):
    entry: D10Entry | None = ...
    changes: list[FieldChange] | None = ...

class KnownD10ExtendedActionAbandoned(EventOf[KnownD10ExtendedActionAbandonedData]):
    type: Literal["d10.extended_action.abandoned"]

class KnownD10ExtendedActionAbandonedData(Shape):
    action: Action | None = ...

class KnownD10ExtendedActionAdjusted(EventOf[KnownD10ExtendedActionAdjustedData]):
    type: Literal["d10.extended_action.adjusted"]

class KnownD10ExtendedActionAdjustedData(Shape):
    action: Action | None = ...
    request: ActionAdjustment
    applied: AppliedSuccesses | None = ...

class KnownD10ExtendedActionCreated(EventOf[KnownD10ExtendedActionCreatedData]):
    type: Literal["d10.extended_action.created"]

class KnownD10ExtendedActionCreatedData(Shape):
    action: Action | None = ...

class KnownD10ExtendedActionDeleted(EventOf[KnownD10ExtendedActionDeletedData]):
    type: Literal["d10.extended_action.deleted"]

class KnownD10ExtendedActionDeletedData(Shape):
    action: Action | None = ...

class KnownD10ExtendedActionPaused(EventOf[KnownD10ExtendedActionPausedData]):
    type: Literal["d10.extended_action.paused"]

class KnownD10ExtendedActionPausedData(Shape):
    action: Action | None = ...

class KnownD10ExtendedActionRestarted(EventOf[KnownD10ExtendedActionRestartedData]):
    type: Literal["d10.extended_action.restarted"]

class KnownD10ExtendedActionRestartedData(Shape):
    action: Action | None = ...

class KnownD10ExtendedActionResumed(EventOf[KnownD10ExtendedActionResumedData]):
    type: Literal["d10.extended_action.resumed"]

class KnownD10ExtendedActionResumedData(Shape):
    action: Action | None = ...
    request: Resumption
    applied: Resumption | None = ...

class KnownD10ExtendedActionRolled(EventOf[KnownD10ExtendedActionRolledData]):
    type: Literal["d10.extended_action.rolled"]

class KnownD10ExtendedActionRolledData(Shape):
    action: Action | None = ...
    request: Periods
    results: list[PeriodResult]
    character: str | None = ...
    parts: list[D10Part] | None = ...

class KnownD10ExtendedActionUpdated(EventOf[KnownD10ExtendedActionUpdatedData]):
    type: Literal["d10.extended_action.updated"]

class KnownD10ExtendedActionUpdatedData(Shape):
    action: Action | None = ...
    changes: list[FieldChange] | None = ...

class KnownD10FilmEnded(EventOf[KnownD10FilmEndedData]):
    type: Literal["d10.film.ended"]

class KnownD10FilmEndedData(Shape):
    upkeep: list[D10Upkeep]
    private_upkeep: list[D10Upkeep] | None = ...
    award: D10Cost
    name: str | None
    survivors: list[D10Survivor]
    private_survivors: list[D10Survivor] | None = ...

class KnownD10OpposedCheck(EventOf[OpposedRoll]):
    type: Literal["d10.opposed_check"]

class KnownD10PromptAttackDeclared(EventOf[D10AttackDeclared]):
    type: Literal["d10.prompt.attack_declared"]

class KnownD10PromptRollAsked(EventOf[KnownD10PromptRollAskedData]):
    type: Literal["d10.prompt.roll_asked"]

class KnownD10PromptRollAskedData(Shape):
    prompt: str
    roll: D10Roll
    characters: list[str]
    private_characters: list[str] | None = ...

class KnownD10SceneEnded(EventOf[KnownD10SceneEndedData]):
    type: Literal["d10.scene.ended"]

class KnownD10SceneEndedData(Shape):
    upkeep: list[D10Upkeep]
    private_upkeep: list[D10Upkeep] | None = ...

class KnownEventRevealed(EventOf[Disclosure]):
    type: Literal["event.revealed"]

class KnownEventUndone(EventOf[AboutEvent]):
    type: Literal["event.undone"]

class KnownInvitationCreated(EventOf[KnownInvitationCreatedData]):
    type: Literal["invitation.created"]

class KnownInvitationCreatedData(Shape):
    invitation: Invitation | None = ...

class KnownInvitationDeleted(EventOf[KnownInvitationDeletedData]):
    type: Literal["invitation.deleted"]

class KnownInvitationDeletedData(Shape):
    invitation: Invitation | None = ...

class KnownMemberAdded(EventOf[MemberChange]):
    type: Literal["member.added"]

class KnownMemberRemoved(EventOf[MemberChange]):
    type: Literal["member.removed"]

class KnownMemberTokenAdded(EventOf[TokenChange]):
    type: Literal["member.token_added"]

class KnownMemberTokenEnded(EventOf[TokenChange]):
    type: Literal["member.token_ended"]

class KnownMemberTokenReplaced(EventOf[MemberChange]):
    type: Literal["member.token_replaced"]

class KnownMemberUpdated(EventOf[KnownMemberUpdatedData]):
    type: Literal["member.updated"]

class KnownMemberUpdatedData(Shape):
    member: Member
    changes: list[FieldChange] | None = ...

class KnownNote(EventOf[Note]):
    type: Literal["note"]

class KnownTableCreated(EventOf[TableCreated]):
    type: Literal["table.created"]

class KnownTableImported(EventOf[TableImported]):
    type: Literal["table.imported"]

class KnownTableRestored(EventOf[TableRestored]):
    type: Literal["table.restored"]

class KnownTableUpdated(EventOf[KnownTableUpdatedData]):
    type: Literal["table.updated"]

class KnownTableUpdatedData(Shape):
    table: Table
    changes: list[FieldChange] | None = ...

KnownEvent: TypeAlias = (
    KnownAspectsCharacterActivated
    | KnownAspectsCharacterAdjusted
    | KnownAspectsCharacterApproved
    | KnownAspectsCharacterAwarded
    | KnownAspectsCharacterContested
    | KnownAspectsCharacterCopied
    | KnownAspectsCharacterCreated
    | KnownAspectsCharacterDeleted
    | KnownAspectsCharacterOfferWithdrawn
    | KnownAspectsCharacterOffered
    | KnownAspectsCharacterRested
    | KnownAspectsCharacterRevised
    | KnownAspectsCharacterUpdated
    | KnownAspectsCharacterUpgraded
    | KnownAspectsConflictChallengeWithdrawn
    | KnownAspectsConflictChallenged
    | KnownAspectsConflictCreated
    | KnownAspectsConflictFinished
    | KnownAspectsConflictJoined
    | KnownAspectsConflictLeft
    | KnownAspectsConflictRound
    | KnownAspectsConflictUpdated
    | KnownAspectsContest
    | KnownChapterCreated
    | KnownChapterEnded
    | KnownChapterUpdated
    | KnownCommand
    | KnownD10CharacterApproved
    | KnownD10CharacterAttacked
    | KnownD10CharacterAwarded
    | KnownD10CharacterChecked
    | KnownD10CharacterConditionInflicted
    | KnownD10CharacterConditionRemoved
    | KnownD10CharacterConditionResisted
    | KnownD10CharacterCopied
    | KnownD10CharacterCreated
    | KnownD10CharacterDamaged
    | KnownD10CharacterDeleted
    | KnownD10CharacterGeneLockAdjusted
    | KnownD10CharacterGeneLockClosed
    | KnownD10CharacterGeneLockTried
    | KnownD10CharacterHealed
    | KnownD10CharacterMeditated
    | KnownD10CharacterMeterChanged
    | KnownD10CharacterOpposed
    | KnownD10CharacterPromptWithdrawn
    | KnownD10CharacterPurchased
    | KnownD10CharacterRefreshed
    | KnownD10CharacterRepaired
    | KnownD10CharacterRested
    | KnownD10CharacterSpawned
    | KnownD10CharacterStabilized
    | KnownD10CharacterStayedAwake
    | KnownD10CharacterTransferred
    | KnownD10CharacterUpdated
    | KnownD10CharacterUsed
    | KnownD10Check
    | KnownD10CombatCreated
    | KnownD10CombatDelayed
    | KnownD10CombatFighterUpdated
    | KnownD10CombatFinished
    | KnownD10CombatInitiativeSet
    | KnownD10CombatJoined
    | KnownD10CombatLeft
    | KnownD10CombatStanceTaken
    | KnownD10CombatSurprised
    | KnownD10CombatTurnEnded
    | KnownD10EntryApproved
    | KnownD10EntryCreated
    | KnownD10EntryDeleted
    | KnownD10EntryPackAdded
    | KnownD10EntryUpdated
    | KnownD10ExtendedActionAbandoned
    | KnownD10ExtendedActionAdjusted
    | KnownD10ExtendedActionCreated
    | KnownD10ExtendedActionDeleted
    | KnownD10ExtendedActionPaused
    | KnownD10ExtendedActionRestarted
    | KnownD10ExtendedActionResumed
    | KnownD10ExtendedActionRolled
    | KnownD10ExtendedActionUpdated
    | KnownD10FilmEnded
    | KnownD10OpposedCheck
    | KnownD10PromptAttackDeclared
    | KnownD10PromptRollAsked
    | KnownD10SceneEnded
    | KnownEventRevealed
    | KnownEventUndone
    | KnownInvitationCreated
    | KnownInvitationDeleted
    | KnownMemberAdded
    | KnownMemberRemoved
    | KnownMemberTokenAdded
    | KnownMemberTokenEnded
    | KnownMemberTokenReplaced
    | KnownMemberUpdated
    | KnownNote
    | KnownTableCreated
    | KnownTableImported
    | KnownTableRestored
    | KnownTableUpdated
)

def known_event(event: EventOf[Any] | HiddenEvent | Mapping[str, Any] | str | bytes) -> KnownEvent | None: ...
