generatorName: swift6
additionalProperties:
  projectName: Rollwright
  oneOfUnknownDefaultCase: true
