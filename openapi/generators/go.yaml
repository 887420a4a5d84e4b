generatorName: go
gitHost: example.com # the module is example.com/you/rollwright
gitUserId: you
gitRepoId: rollwright
additionalProperties:
  packageName: rollwright
  disallowAdditionalPropertiesIfNotPresent: false # answers may gain fields
  enumClassPrefix: true
  useOneOfDiscriminatorLookup: true
# The constructor of `Table` is `NewTable`, so the request of that name needs another.
modelNameMappings:
  NewAction: ActionCreation
  NewChallenge: ChallengeCreation
  NewChapter: ChapterCreation
  NewCharacter: CharacterCreation
  NewConflict: ConflictCreation
  NewD10Character: D10CharacterCreation
  NewD10Combat: D10CombatCreation
  NewD10Entry: D10EntryCreation
  NewD10Fighter: D10FighterCreation
  NewD10Pack: D10PackCreation
  NewInvitation: InvitationCreation
  NewMember: MemberCreation
  NewNote: NoteCreation
  NewOffer: OfferCreation
  NewTable: TableCreation
  NewWebhook: WebhookCreation
